//! `foglio explain`

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use foglio::teach::{Slip, explain, explain_values};
use foglio::{Result, Workbook};
use serde_json::json;

use super::flags::{Common, Input};
use super::input::{extension, is_stream};
use super::output::{self, Outcome, Status};
use super::steps;
use super::words::{file_error, message};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio explain --set 'A1={1,2,2,4}' 'COUNTIF(A1:D1,2)*10'")]
pub struct Explain {
    /// With or without a leading =; a lone cell stands for the formula in it
    formula: String,
    /// Also write a web page that steps back and forth, with the cells lit up on a grid; with - print only that
    #[arg(long, value_name = "OUT")]
    html: Option<PathBuf>,
    #[command(flatten)]
    input: Input,
}

impl Explain {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.input.open(common)?;
        if let Some(path) = &self.html {
            // On a copy, so that the page and the printed steps draw the same random numbers.
            let mut copy = workbook.clone();
            let page = explain(&mut copy, &self.formula)?.to_html(&mut copy);
            if is_stream(path) {
                output::write_text(page.as_bytes())?;
                output::warn(&copy);
                return Ok(Status::Fine);
            }
            write_page(path, &page, self.input.file.as_deref())
                .map_err(|error| error.about(path.display()))?;
        }
        print(&mut workbook, &self.formula, common.json)?;
        output::warn(&workbook);
        Ok(Status::Fine)
    }
}

/// Prints the steps on standard output.
pub fn print(workbook: &mut Workbook, formula: &str, as_json: bool) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    if as_json {
        let mut written = Ok(());
        explain_values(workbook, formula, |expression, value, slips| {
            written = write!(out, r#"{{"expression":{},"value":"#, json!(expression))
                .and_then(|()| output::write_json(&mut out, value))
                .and_then(|()| write_slips(&mut out, slips))
                .and_then(|()| writeln!(out, "}}"));
            output::while_written(&written)
        })?;
        written?;
    } else {
        let colour = output::wants_colour(&io::stdout());
        let lines = steps::lines(&explain(workbook, formula)?, width(), colour);
        lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.flush()?;
    Ok(Status::Fine)
}

/// The columns that a line may take.
fn width() -> usize {
    if io::stdout().is_terminal()
        && let Ok((width @ 1.., _)) = ratatui::crossterm::terminal::size()
    {
        return width.into();
    }
    steps::USUAL_WIDTH
}

/// A step without slips has no key for them.
fn write_slips(out: &mut impl Write, slips: &[Slip]) -> io::Result<()> {
    if slips.is_empty() {
        return Ok(());
    }
    write!(out, r#","slips":{}"#, output::json_slips(slips))
}

/// Never writes over a workbook. The one being explained is recognised by its content, since a
/// link can give it any name.
fn write_page(path: &Path, page: &str, explained: Option<&Path>) -> Result<()> {
    if path.is_file() {
        let extension = extension(path);
        let named_like_one =
            extension.starts_with("xl") || ["ods", "csv", "tsv"].contains(&&*extension);
        let content = std::fs::read(path).map_err(file_error)?;
        let is_same =
            |file: &Path| file.is_file() && std::fs::read(file).is_ok_and(|own| own == content);
        if named_like_one || explained.is_some_and(is_same) {
            return Err(file_error(message!(
                "this is a workbook: give the page another name",
                "questa è una cartella di lavoro: dai alla pagina un altro nome"
            )));
        }
    }
    std::fs::write(path, page).map_err(file_error)
}
