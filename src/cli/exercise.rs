//! `foglio exercise`

use std::io::{self, Write};
use std::path::PathBuf;

use foglio::Workbook;
use foglio::teach::{Hints, handout};
use serde_json::json;

use super::flags::Common;
use super::input::{self, is_same_file, is_stream};
use super::output::{self, Outcome, Status};
use super::words::{message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio exercise solved.xlsx -o handout.xlsx")]
pub struct Exercise {
    /// Your solved copy, with a sheet named Marking or Correzione
    solved: PathBuf,
    /// Where to write the copy for pupils
    #[arg(short, long, value_name = "HANDOUT")]
    output: PathBuf,
    /// Leave out the sheet on which pupils can ask for your hints
    #[arg(long)]
    no_hints: bool,
    /// The sheet of references that name none [default: the first]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
}

impl Exercise {
    pub fn run(self, common: &Common) -> Outcome {
        if is_same_file(&self.solved, &self.output) {
            let cause = message!(
                "this is the solved copy, which marking needs: give the handout another name",
                "questa è la copia risolta, che serve per correggere: dai un altro nome a quella \
                 per gli alunni"
            );
            return Err(wrong_call(cause).about(self.output.display()).into());
        }
        // The seed is that of `grade`, so that both find the same fault in a marking sheet.
        let options = common.options()?.seed(common.seed.unwrap_or(0));
        let solved = input::open_at(&self.solved, self.sheet.as_deref(), &options)?;
        let hints = if self.no_hints { Hints::LeftOut } else { Hints::OnRequest };
        let handout = handout(&solved, hints).map_err(|e| e.about(self.solved.display()))?;
        output::note(&handout.notes, common.lang);
        if is_stream(&self.output) {
            output::write_workbook(&handout.bytes)?;
            return Ok(Status::Fine);
        }
        let notes =
            Workbook::from_bytes(handout.bytes, &options)?.save_with_details(&self.output)?;
        output::note(&notes, common.lang);
        if common.json {
            let answers: Vec<_> = handout.answers.iter().map(ToString::to_string).collect();
            let line = json!({ "file": self.output.to_string_lossy(), "answers": answers });
            writeln!(io::stdout(), "{line}")?;
        }
        Ok(Status::Fine)
    }
}
