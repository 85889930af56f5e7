//! What every command prints the same way: JSON, errors, warnings, colour and progress.

use std::io::{self, IsTerminal, Write};

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value as Json, json};

use super::hints::with_flag;
use crate::calc::Operand;
use crate::value::Scalar;
use crate::{Error, Workbook};

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// `verify`, `compare` or `grade` found something wrong.
    Found = 1,
    Failed = 2,
}

pub enum Failure {
    Error(Error),
    ClosedPipe,
}

pub type Outcome = Result<Status, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Error(error)
    }
}

impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        if error.kind() == io::ErrorKind::BrokenPipe {
            Self::ClosedPipe
        } else {
            Self::Error(Error::file(error))
        }
    }
}

pub fn json(value: &Scalar) -> Json {
    match value {
        Scalar::Blank => Json::Null,
        Scalar::Number(n) if n.fract() == 0.0 && n.abs() < 9e15 => json!(*n as i64),
        Scalar::Number(n) => json!(n),
        Scalar::Text(text) => json!(text.as_str()),
        Scalar::Bool(b) => json!(b),
        Scalar::Error(error) => json!({ "error": error.to_string() }),
    }
}

/// A formula's result: one value, or an array of rows.
pub fn json_result(result: &Operand) -> Json {
    match result {
        Operand::One(value) => json(value),
        Operand::Array(array) if result.size() == (1, 1) => json(array.get(0, 0)),
        Operand::Array(array) => (0..array.rows())
            .map(|r| (0..array.cols()).map(|c| json(array.get(r, c))).collect::<Json>())
            .collect(),
        _ => Json::Null,
    }
}

/// Writes [`json_result`] row by row, since a whole column as one tree would take gigabytes.
pub fn write_json(out: &mut impl Write, result: &Operand) -> io::Result<()> {
    let (Operand::Array(array), (2.., _)) = (result, result.size()) else {
        return write!(out, "{}", json_result(result));
    };
    for row in 0..array.rows() {
        let values: Json = (0..array.cols()).map(|col| json(array.get(row, col))).collect();
        write!(out, "{}{values}", if row == 0 { '[' } else { ',' })?;
    }
    write!(out, "]")
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A file's text with nothing in it that could steer a terminal or break a table's line.
pub fn printable(text: &str) -> String {
    text.chars().map(|c| if c.is_control() { ' ' } else { c }).collect()
}

/// Prints an error on standard error, with a formula's fault underlined.
pub fn report(error: &Error) -> Status {
    let renderer = if wants_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
    let (lang, misreading) = (crate::Lang::En, error.misreading());
    let help = misreading.and_then(|misreading| misreading.help.as_ref());
    // The flag follows the help if there is any, and else the message.
    let help = help.map(|help| with_flag(help.in_lang(lang), error.remedy(), lang));
    let remedy = error.remedy().filter(|_| help.is_none());
    let title = with_flag(error.message().in_lang(lang), remedy, lang);
    let mut report = annotate_snippets::Group::with_title(Level::ERROR.primary_title(title));
    if let Some(misreading) = misreading.filter(|misreading| misreading.formula.len() < 10_000) {
        let underline = AnnotationKind::Primary.span(misreading.span.clone());
        report = report.element(Snippet::source(&misreading.formula).annotation(underline));
    }
    report = report.elements(help.iter().map(|help| Level::HELP.message(help)));
    let _nowhere_left_to_tell = writeln!(io::stderr(), "{}", renderer.render(&[report]));
    Status::Failed
}

/// Names the cells that kept their saved values.
pub fn warn(workbook: &Workbook) {
    let warnings = workbook.warnings();
    let more = warnings
        .len()
        .checked_sub(21)
        .map(|more| format!("and {} more cells like these", more + 1));
    for line in warnings.into_iter().take(20).chain(more) {
        let _nowhere_left_to_tell = writeln!(io::stderr(), "warning: {}", printable(&line));
    }
}

/// A bar that shows only on a terminal.
pub fn progress(length: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {eta}");
    ProgressBar::new(length).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
