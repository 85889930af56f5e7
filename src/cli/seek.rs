//! `foglio seek`

use std::io::{self, Write};

use foglio::Value;
use foglio::teach::seek;
use serde_json::json;

use super::flags::{Common, Input};
use super::output::{self, Outcome, Status, printable};
use super::words::{Pick, message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio seek 'PMT(A1/12,360,-200000)' --to 1000 --by A1")]
pub struct Seek {
    /// With or without a leading =
    formula: String,
    /// The value that it is to have, as typed in a cell: 0, 12%, 2026-01-31
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    to: String,
    /// The cell to change. The search starts from its present value
    #[arg(long, value_name = "CELL")]
    by: String,
    #[command(flatten)]
    input: Input,
}

impl Seek {
    pub fn run(self, common: &Common) -> Outcome {
        let (mut workbook, lang) = (self.input.open(common)?, common.lang);
        let to = self.to.trim();
        let target = workbook.read_typed(to).as_number().ok_or_else(|| {
            wrong_call(message!("--to {to}: give a number", "--to {to}: indica un numero"))
        })?;
        let goal = seek(&mut workbook, &self.formula, target, &self.by)?;
        output::warn(&workbook);
        let (input, mut out) = (Value::Number(goal.input), io::stdout().lock());
        if common.json {
            let (input, value) = (output::json(&input), output::json(&goal.value));
            writeln!(out, "{}", json!({ "found": goal.found, "input": input, "value": value }))?;
        } else {
            let (cell, input, value) = (&self.by, input.in_lang(lang), goal.value.in_lang(lang));
            let reached = format!("{cell} = {input} {} {value}", lang.pick("gives", "dà"));
            let line = match goal.reason.as_ref().map(|reason| reason.in_lang(lang)) {
                None => reached,
                Some(reason) => lang.pick(
                    format!("No solution: {reason}. At best, {reached}"),
                    format!("Nessuna soluzione: {reason}. Al meglio, {reached}"),
                ),
            };
            writeln!(out, "{}", printable(&line))?;
        }
        Ok(if goal.found { Status::Fine } else { Status::Found })
    }
}
