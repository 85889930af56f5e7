//! `foglio eval`

use std::io::{self, BufWriter, Write};

use foglio::Workbook;

use super::flags::{Common, Input};
use super::input;
use super::output::{self, Outcome, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio eval --set A1=20 'A1*2+2'")]
pub struct Eval {
    /// With or without a leading = [default: one a line from standard input]
    #[arg(value_name = "FORMULA")]
    formulas: Vec<String>,
    #[command(flatten)]
    input: Input,
}

impl Eval {
    pub fn run(self, common: &Common) -> Outcome {
        if self.formulas.is_empty() {
            input::refuse_stream(self.input.file.as_deref())?;
        }
        let (mut workbook, mut status) = (self.input.open(common)?, Status::Fine);
        let mut out = BufWriter::new(io::stdout().lock());
        let mut answer = |formula: &str| -> io::Result<()> {
            if let Err(error) = print(&mut out, &mut workbook, formula, common.json)? {
                status = output::report(&error, common.lang);
            }
            out.flush()
        };
        for formula in &self.formulas {
            answer(formula)?;
        }
        if self.formulas.is_empty() {
            for line in input::lines(io::stdin().lock(), common.limits()?) {
                let line = line?;
                if !line.trim().is_empty() {
                    answer(&line)?;
                }
            }
        }
        output::warn(&workbook);
        // The process is about to end, which frees a large workbook faster than its drop would.
        std::mem::forget(workbook);
        Ok(status)
    }
}

/// Gives a formula its line, even when it fails, which is for the caller to report. An array has a
/// line a row, with tabs between values.
pub fn print(
    out: &mut impl Write,
    workbook: &mut Workbook,
    formula: &str,
    json: bool,
) -> io::Result<foglio::Result<()>> {
    let lang = workbook.lang();
    match workbook.eval_rows(formula) {
        Ok(rows) if json => output::write_json(out, rows).and_then(|()| writeln!(out))?,
        Ok(rows) => {
            for row in rows {
                let values: Vec<_> = row.iter().map(|value| value.in_lang(lang)).collect();
                writeln!(out, "{}", values.join("\t"))?;
            }
        }
        Err(error) => {
            writeln!(out, "{}", if json { "null" } else { "" })?;
            return Ok(Err(error));
        }
    }
    Ok(Ok(()))
}
