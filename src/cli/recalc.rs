//! `foglio recalc`

use std::io::{self, Write};
use std::path::PathBuf;

use foglio::{Finding, Lang, Workbook};
use serde_json::json;

use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status, printable};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio recalc budget.xlsx --set Rate=4% -o budget.xlsx")]
pub struct Recalc {
    file: PathBuf,
    /// Where to write, which may be FILE; a name that ends in .csv or .tsv gets one sheet's values
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Write as usual, then list the errors and what was not calculated, and exit with 1 if there is any
    #[arg(long)]
    strict: bool,
    /// Take plain formulas as typed in Excel 365, so that they work on whole ranges and spill
    #[arg(long)]
    dynamic: bool,
    /// Write in spite of a cycle, whose cells keep their saved value or get 0
    #[arg(long)]
    keep_going: bool,
    #[command(flatten)]
    edits: Edits,
}

impl Recalc {
    pub fn run(self, common: &Common) -> Outcome {
        let options = common.options()?.dynamic(self.dynamic).keep_going(self.keep_going);
        let mut workbook = Workbook::open_with(&self.file, &options)?;
        self.edits.apply(&mut workbook)?;
        let notes = workbook.save_with_details(&self.output)?;
        output::warn(&workbook);
        output::note(&notes, common.lang);
        let findings = if self.strict { workbook.errors()? } else { Vec::new() };
        let (file, mut out) =
            (self.file.to_string_lossy(), io::BufWriter::new(io::stdout().lock()));
        let print = |Finding { kind, cell, message, .. }: &Finding| {
            if common.json {
                let line = json!({ "file": file, "cell": **cell, "kind": kind.name(),
                    "severity": "error", "message": message.in_lang(Lang::En) });
                writeln!(out, "{line}")
            } else {
                writeln!(out, "{}", printable(&format!("{cell}: {}", message.in_lang(common.lang))))
            }
        };
        match findings.iter().try_for_each(print).and_then(|()| out.flush()) {
            // A reader that has seen enough must not turn the findings into a success.
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => return Err(error.into()),
            // The process is about to end, which frees a large workbook faster than its drop would.
            _ => std::mem::forget(workbook),
        }
        Ok(if findings.is_empty() { Status::Fine } else { Status::Found })
    }
}
