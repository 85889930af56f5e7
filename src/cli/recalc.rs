//! `foglio recalc`

use std::io;
use std::path::PathBuf;

use super::check;
use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status};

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
        let mut workbook = self.edits.open_with(&self.file, &options)?;
        let notes = workbook.save_with_details(&self.output)?;
        output::warn(&workbook);
        output::note(&notes, common.lang);
        let findings = if self.strict { workbook.errors()? } else { Vec::new() };
        let line = |finding| match common.json {
            true => check::as_json(&self.file, finding),
            false => check::as_text(finding, common.lang),
        };
        check::write_lines(io::stdout().lock(), findings.iter().map(line).collect())?;
        // The process is about to end, which frees a large workbook faster than its drop would.
        std::mem::forget(workbook);
        Ok(if findings.is_empty() { Status::Fine } else { Status::Found })
    }
}
