//! `foglio compare`

use std::io::{self, Write};

use foglio::Lang;
use foglio::teach::{Comparison, Counterexample};
use serde_json::json;

use super::flags::{Common, Input};
use super::output::{self, Outcome, Status, json_inputs, printable};
use super::sweep::Varying;
use super::words::Pick;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio compare 'INT(A1/4)' 'ROUND(A1/4,0)' --vary A1=0..15")]
pub struct Compare {
    /// With or without a leading =
    #[arg(value_name = "FORMULA")]
    first: String,
    /// The one to compare it with
    #[arg(value_name = "FORMULA")]
    second: String,
    #[command(flatten)]
    varying: Varying,
    #[command(flatten)]
    input: Input,
}

impl Compare {
    pub fn run(self, common: &Common) -> Outcome {
        let (workbook, lang) = (self.input.open(common)?, common.lang);
        let formulas = [self.first.as_str(), self.second.as_str()];
        // A formula that does not parse is reported before any fault in the flags.
        for formula in formulas {
            workbook.formula_kind(formula)?;
        }
        let (mut experiment, bar) = (self.varying.experiment(workbook)?, output::progress(0));
        let comparison = experiment.compare(formulas, |progress| output::advance(&bar, progress));
        bar.finish_and_clear();
        output::warn(experiment.workbook());
        let (comparison, mut out) = (comparison?, io::stdout().lock());
        let tried = comparison.tried;
        let Some(Counterexample { scenario, results, .. }) = comparison.counterexample else {
            if !common.json {
                writeln!(out, "{}", equal(&comparison, lang))?;
                return Ok(Status::Fine);
            }
            if !comparison.is_exhaustive && self.varying.trials.is_none() {
                output::warning(&equal(&comparison, lang), lang);
            }
            let line = json!({ "equal": true, "tried": tried, "inputs": null, "values": null });
            writeln!(out, "{line}")?;
            return Ok(Status::Fine);
        };
        if common.json {
            let (inputs, values) =
                (json_inputs(scenario.cells), results.each_ref().map(output::json));
            let line =
                json!({ "equal": false, "tried": tried, "inputs": inputs, "values": values });
            writeln!(out, "{line}")?;
            return Ok(Status::Found);
        }
        let inputs = scenario.description.in_lang(lang);
        if inputs.is_empty() {
            writeln!(out, "{} {tried}", lang.pick("Different in trial", "Diverse alla prova"))?;
        } else {
            writeln!(out, "{} {inputs}", lang.pick("Different with", "Diverse con"))?;
        }
        for (formula, result) in formulas.into_iter().zip(&results) {
            let line =
                format!("{} {} {}", formula.trim(), lang.pick("gives", "dà"), result.literal(lang));
            writeln!(out, "  {}", printable(&line))?;
        }
        Ok(Status::Found)
    }
}

/// Says how much "no difference" is worth.
fn equal(comparison: &Comparison, lang: Lang) -> String {
    let count = comparison.tried;
    if comparison.is_exhaustive {
        return lang.pick(
            format!("Equal on every input: all {count} were tried."),
            format!("Uguali in ogni caso: provati tutti e {count}."),
        );
    }
    lang.pick(
        format!("Equal on a sample of {count} inputs. Others may differ."),
        format!("Uguali su un campione di {count} casi. In altri potrebbero differire."),
    )
}
