//! What every command prints the same way: JSON, errors, warnings, colour and progress.

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{self, Break, Continue};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use foglio::teach::{Progress, Slip};
use foglio::{Error, Lang, Rows, Value, Warning, Workbook};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::{Value as Json, json};

use super::hints::with_flag;
use super::words::{Pick, file_error, message, wrong_call};

/// The most warnings that are printed.
pub const WARNINGS: usize = 20;

/// The exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Fine = 0,
    /// A command such as `verify` or `check` found something wrong.
    Found = 1,
    Failed = 2,
}

/// Why a command stops early.
pub enum Failure {
    Error(Error),
    /// Whoever reads the output has seen enough, which is no fault.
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
            Self::Error(file_error(error))
        }
    }
}

pub fn json(value: &Value) -> Json {
    match value {
        // A whole number that is exact is written without `.0`.
        Value::Number(n) if n.fract() == 0.0 && n.abs() < 9e15 => json!(*n as i64),
        Value::Number(n) => json!(n),
        Value::Text(text) => json!(text),
        Value::Bool(b) => json!(b),
        Value::Error(error) => json!({ "error": error.to_string() }),
        Value::Array(rows) => {
            rows.iter().map(|row| row.iter().map(json).collect::<Json>()).collect()
        }
        _ => Json::Null,
    }
}

/// Values under their labels, such as the `"inputs"` of a line of JSON.
pub fn json_inputs(cells: impl IntoIterator<Item = (String, Value)>) -> Json {
    cells.into_iter().map(|(label, value)| (label, json(&value))).collect()
}

pub fn json_slips(slips: &[Slip]) -> Json {
    let one =
        |slip: &Slip| json!({"kind": slip.kind.name(), "message": slip.message.in_lang(Lang::En)});
    slips.iter().map(one).collect()
}

/// Writes [`json`] row by row, since a whole column as one tree would take gigabytes.
pub fn write_json(out: &mut impl Write, rows: Rows) -> io::Result<()> {
    if rows.len() == 1 {
        return write!(out, "{}", json(&rows.into()));
    }
    for (index, row) in rows.enumerate() {
        let values: Json = row.iter().map(json).collect();
        write!(out, "{}{values}", if index == 0 { '[' } else { ',' })?;
    }
    write!(out, "]")
}

/// A reader that has seen enough must not turn what was found into a success, so a closed pipe is
/// no failure here.
pub fn write_lines(out: impl Write, lines: Vec<String>) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    match lines.iter().try_for_each(|line| writeln!(out, "{line}")).and_then(|()| out.flush()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes a text file on standard output. A terminal gets nothing that could steer it.
pub fn write_text(bytes: &[u8]) -> Result<(), Failure> {
    let mut out = io::stdout().lock();
    if out.is_terminal() {
        let steers = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
        return Ok(write!(out, "{}", String::from_utf8_lossy(bytes).replace(steers, " "))?);
    }
    Ok(out.write_all(bytes).and_then(|()| out.flush())?)
}

/// Writes an .xlsx file on standard output, unless that is a terminal.
pub fn write_workbook(bytes: &[u8]) -> Result<(), Failure> {
    if io::stdout().is_terminal() {
        return Err(Failure::Error(wrong_call(message!(
            "an .xlsx file is not for a terminal: send standard output to a file or a pipe",
            "un file .xlsx non va su un terminale: manda lo standard output in un file o in una pipe"
        ))));
    }
    write_text(bytes)
}

/// Long work goes on for as long as its output can be written.
pub fn while_written(written: &io::Result<()>) -> ControlFlow<()> {
    if written.is_ok() { Continue(()) } else { Break(()) }
}

pub fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
}

/// A file's text with nothing in it that could steer a terminal or break a table's line.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Prints a line for the user on standard error, apart from the results.
pub fn remark(text: &str) {
    // If standard error is closed, there is nowhere left to tell.
    let _ = writeln!(io::stderr(), "{}", printable(text));
}

/// An error on one line.
pub fn error_line(error: &Error, lang: Lang) -> String {
    with_flag(&error.in_lang(lang), error.remedy(), lang)
}

/// A warning on one line.
pub fn warning_line(warning: &Warning, lang: Lang) -> String {
    with_flag(warning.message.in_lang(lang), warning.remedy, lang)
}

/// Prints an error on standard error, with a formula's fault underlined.
pub fn report(error: &Error, lang: Lang) -> Status {
    let renderer = if wants_colour(&io::stderr()) { Renderer::styled() } else { Renderer::plain() };
    let help = error.misreading().and_then(|misreading| misreading.help.as_ref());
    // The flag follows the help if there is any, and else the message.
    let help = help.map(|help| with_flag(help.in_lang(lang), error.remedy(), lang));
    let title =
        with_flag(error.message().in_lang(lang), error.remedy().filter(|_| help.is_none()), lang);
    let level = Level::ERROR.with_name(lang.pick("error", "errore"));
    let mut report = Group::with_title(level.primary_title(title));
    if let Some(misreading) = error.misreading().filter(|found| found.formula.len() < 10_000) {
        let underline = AnnotationKind::Primary.span(misreading.span.clone());
        report = report.element(Snippet::source(&misreading.formula).annotation(underline));
    }
    if let Some(help) = help {
        report = report.element(Level::HELP.with_name(lang.pick("help", "aiuto")).message(help));
    }
    // If standard error is closed, there is nowhere left to tell.
    let _ = writeln!(io::stderr(), "{}", renderer.render(&[report]));
    Status::Failed
}

pub fn warning(text: &str, lang: Lang) {
    remark(&format!("{}: {text}", lang.pick("warning", "avviso")));
}

/// Prints a workbook's warnings, such as the cells that kept their saved values.
pub fn warn(workbook: &Workbook) {
    let lang = workbook.lang();
    for found in workbook.warning_details().take(WARNINGS) {
        warning(&warning_line(&found, lang), lang);
    }
    if let more @ 1.. = workbook.warning_count().saturating_sub(WARNINGS) {
        let english = format!("and {more} more cells like these");
        warning(&lang.pick(english, format!("e altre {more} celle come queste")), lang);
    }
}

/// Prints what a saved file could not take.
pub fn note(notes: &[Warning], lang: Lang) {
    for note in notes {
        remark(&format!("{}: {}", lang.pick("note", "nota"), warning_line(note, lang)));
    }
}

/// A bar that shows only on a terminal.
pub fn progress(length: usize) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} {eta}");
    ProgressBar::new(length as u64)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

/// Moves a bar, as the callback of long work.
pub fn advance(bar: &ProgressBar, Progress { done, total, .. }: Progress) -> ControlFlow<()> {
    if bar.length() != Some(total) {
        bar.set_length(total);
    }
    bar.set_position(done);
    Continue(())
}
