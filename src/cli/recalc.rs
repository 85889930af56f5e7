//! `foglio recalc`

use std::path::PathBuf;

use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio recalc budget.xlsx --set Rate=4% -o budget.xlsx")]
pub struct Recalc {
    file: PathBuf,
    /// Where to write, which may be FILE; a name that ends in .csv or .tsv gets one sheet's values
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    #[command(flatten)]
    edits: Edits,
}

impl Recalc {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.edits.open(Some(&self.file), common)?;
        let notes = workbook.save_with_details(&self.output)?;
        output::warn(&workbook);
        output::note(&notes, common.lang);
        // The process is about to end, which frees a large workbook faster than its drop would.
        std::mem::forget(workbook);
        Ok(Status::Fine)
    }
}
