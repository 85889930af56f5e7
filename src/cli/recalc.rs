//! `foglio recalc`

use std::io;
use std::path::PathBuf;

use foglio::{Saved, Workbook};
use serde_json::json;

use super::check;
use super::flags::{Common, Edits};
use super::input::{extension, is_stream};
use super::output::{self, Failure, Outcome, Status, printable};
use super::words::{message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio recalc budget.xlsx --set Rate=4% -o budget.xlsx")]
pub struct Recalc {
    /// The workbook; - is standard input
    file: PathBuf,
    /// Where to write, which may be FILE, or - for standard output; a name that ends in .csv or .tsv gets one sheet's values
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// What to write on standard output [default: csv if FILE is one, and else xlsx]
    #[arg(long, value_name = "FORMAT", conflicts_with = "all_sheets")]
    to: Option<Format>,
    /// Write each sheet's values as a CSV file, in the folder OUT
    #[arg(long)]
    all_sheets: bool,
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

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Xlsx,
    Csv,
}

impl Recalc {
    pub fn run(self, common: &Common) -> Outcome {
        self.check_output()?;
        let options = common.options()?.dynamic(self.dynamic).keep_going(self.keep_going);
        let mut workbook = self.edits.open_with(&self.file, &options)?;
        let mut notes = Vec::new();
        if self.all_sheets {
            self.write_sheets(&mut workbook, common.json)?;
        } else if is_stream(&self.output) {
            notes = self.write_stream(&mut workbook)?.notes;
        } else {
            notes = workbook.save_with_details(&self.output)?;
        }
        output::warn(&workbook);
        output::note(&notes, common.lang);
        let findings = if self.strict { workbook.errors()? } else { Vec::new() };
        let line = |finding| {
            if common.json {
                check::as_json(&self.file, finding)
            } else {
                check::as_text(finding, common.lang)
            }
        };
        let lines = findings.iter().map(line).collect();
        if is_stream(&self.output) {
            output::write_lines(io::stderr(), lines)?;
        } else {
            output::write_lines(io::stdout(), lines)?;
        }
        // The process is about to end, which frees a large workbook faster than its drop would.
        std::mem::forget(workbook);
        Ok(if findings.is_empty() { Status::Fine } else { Status::Found })
    }

    fn check_output(&self) -> foglio::Result<()> {
        let is_named_as_a_file =
            matches!(&*extension(&self.output), "csv" | "tsv" | "xlsx") && !self.output.is_dir();
        if self.all_sheets && (is_stream(&self.output) || is_named_as_a_file) {
            return Err(wrong_call(message!(
                "--all-sheets writes a file for each sheet: give -o a folder",
                "--all-sheets scrive un file per ogni foglio: indica una cartella con -o"
            )));
        }
        if self.to.is_some() && !is_stream(&self.output) {
            return Err(wrong_call(message!(
                "--to goes with -o -; a file's format is told by the end of its name",
                "--to va con -o -; il formato di un file dipende da come finisce il suo nome"
            )));
        }
        Ok(())
    }

    fn write_stream(&self, workbook: &mut Workbook) -> Result<Saved, Failure> {
        if self.to.map_or(workbook.is_csv(), |format| format == Format::Csv) {
            let saved = workbook.to_csv()?;
            return output::write_text(&saved.bytes).map(|()| saved);
        }
        let saved = workbook.to_xlsx()?;
        output::write_workbook(&saved.bytes).map(|()| saved)
    }

    /// Lists the files, since a sheet's name may have had to change.
    fn write_sheets(&self, workbook: &mut Workbook, as_json: bool) -> Result<(), Failure> {
        let files = workbook.save_sheets(&self.output)?;
        let line = |(file, sheet): (&PathBuf, &str)| {
            if as_json {
                json!({ "sheet": sheet, "file": file.to_string_lossy() }).to_string()
            } else {
                printable(&file.to_string_lossy())
            }
        };
        let lines = files.iter().zip(workbook.sheet_names()).map(line).collect();
        Ok(output::write_lines(io::stdout(), lines)?)
    }
}
