//! `foglio sweep`

use std::io::{self, IsTerminal, Write};

use foglio::teach::{Experiment, Trial, Values};
use foglio::{Error, ErrorKind, Lang, Result, Value, Workbook, csv_line};
use serde_json::{Value as Json, json};

use super::columns::{aligned, left, right};
use super::flags::{Common, Input, assignment};
use super::output::{self, Failure, Outcome, Status, printable};
use super::words::{Pick, message, wrong_call};

/// The length of a histogram's longest bar.
const BAR: u64 = 40;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio sweep 'A1+B1' --vary A1:B1=1..6 --tally")]
pub struct Sweep {
    /// With or without a leading =
    #[arg(required = true, value_name = "FORMULA")]
    formulas: Vec<String>,
    #[command(flatten)]
    varying: Varying,
    /// Count the trials that have each outcome, with a histogram on a terminal
    #[arg(long)]
    tally: bool,
    #[command(flatten)]
    input: Input,
}

// The flags that choose the inputs to try.
#[derive(clap::Args)]
pub struct Varying {
    /// Give each cell of REF, on its own, each of VALUES: 1..6, or a list such as 0,1,x
    #[arg(long, value_name = "REF=VALUES")]
    pub vary: Vec<String>,
    /// Try N random combinations instead of all; RAND is drawn anew in each
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    pub trials: Option<u64>,
}

impl Varying {
    pub fn experiment(&self, workbook: Workbook) -> Result<Experiment> {
        if self.vary.is_empty() && self.trials.is_none() {
            return Err(wrong_call(message!(
                "nothing varies: give --vary REF=VALUES or --trials N",
                "non varia niente: indica --vary CELLE=VALORI o --trials N"
            )));
        }
        let lists = self.lists(&workbook)?;
        let experiment = Experiment::new(workbook, lists).map_err(|error| error.about("--vary"))?;
        Ok(self.sampled(experiment))
    }

    pub fn lists(&self, workbook: &Workbook) -> Result<Vec<(String, Values)>> {
        let list = |text: &String| {
            let (reference, values) = assignment(text).ok_or_else(|| {
                wrong_call(message!(
                    "--vary {text}: write REF=VALUES",
                    "--vary {text}: scrivi CELLE=VALORI"
                ))
            })?;
            let values = Values::parse(values, workbook);
            Ok((reference.into(), values.map_err(|e| e.about(format!("--vary {reference}")))?))
        };
        self.vary.iter().map(list).collect()
    }

    pub fn sampled(&self, experiment: Experiment) -> Experiment {
        match self.trials {
            Some(trials) => experiment.sample(trials),
            None => experiment,
        }
    }
}

/// The `"inputs"` of a line of JSON.
pub fn json_inputs(cells: impl IntoIterator<Item = (String, Value)>) -> Json {
    cells.into_iter().map(|(label, value)| (label, output::json(&value))).collect()
}

fn json_values(results: &[Option<Value>]) -> Json {
    results.iter().map(|result| result.as_ref().map(output::json)).collect()
}

/// A formula that failed leaves its field empty.
fn fields(results: &[Option<Value>]) -> impl Iterator<Item = &Value> {
    results.iter().map(|result| result.as_ref().unwrap_or(&Value::Blank))
}

type Failures = std::result::Result<Vec<Error>, Failure>;

impl Sweep {
    pub fn run(self, common: &Common) -> Outcome {
        let (mut experiment, lang) =
            (self.varying.experiment(self.input.open(common)?)?, common.lang);
        // A slip in a formula is told at once, and not after a long run of the others.
        let slips =
            self.formulas.iter().filter_map(|f| experiment.workbook().formula_kind(f).err());
        if slips.inspect(|error| _ = output::report(error, lang)).count() == self.formulas.len() {
            return Ok(Status::Failed);
        }
        let failures = match self.tally {
            true => self.print_tally(&mut experiment, common)?,
            false => self.print_trials(&mut experiment, common)?,
        };
        output::warn(experiment.workbook());
        for error in failures.iter().filter(|error| error.kind() != ErrorKind::Syntax) {
            output::report(error, lang);
        }
        Ok(if failures.is_empty() { Status::Fine } else { Status::Failed })
    }

    /// The headings of the formulas' columns.
    fn names(&self) -> Vec<String> {
        self.formulas.iter().map(|text| text.trim().trim_start_matches('=').into()).collect()
    }

    /// Prints a line a trial.
    fn print_trials(&self, experiment: &mut Experiment, common: &Common) -> Failures {
        let (labels, lang) = (experiment.labels(), common.lang);
        let mut heading = match common.json {
            true => String::new(),
            false => csv_heading([labels.clone(), self.names()].concat(), lang),
        };
        let line = |trial: Trial| {
            if !common.json {
                return csv_line(trial.inputs.iter().chain(fields(&trial.results)), lang);
            }
            let inputs = json_inputs(labels.iter().cloned().zip(trial.inputs));
            format!("{}\n", json!({ "inputs": inputs, "values": json_values(&trial.results) }))
        };
        let (bar, mut written) = (output::progress(0), Ok(()));
        let shares_the_screen = io::stdout().is_terminal();
        let failures = experiment.sweep(&self.formulas, line, |lines, progress| {
            let lines = std::mem::take(&mut heading) + &lines.concat();
            output::advance(&bar, progress)?;
            written = if shares_the_screen {
                let plain: Vec<_> = lines.lines().map(printable).collect();
                bar.suspend(|| writeln!(io::stdout(), "{}", plain.join("\n")))
            } else {
                io::stdout().write_all(lines.as_bytes())
            };
            output::while_written(&written)
        });
        bar.finish_and_clear();
        written?;
        Ok(failures?)
    }

    /// Prints a line an outcome.
    fn print_tally(&self, experiment: &mut Experiment, common: &Common) -> Failures {
        let (bar, lang) = (output::progress(0), common.lang);
        let tally = experiment.tally(&self.formulas, |progress| output::advance(&bar, progress));
        bar.finish_and_clear();
        let (tally, mut text) = (tally?, String::new());
        let outcomes = tally.outcomes.iter().map(|outcome| (&outcome.results[..], outcome.count));
        if common.json {
            for (results, count) in outcomes {
                text += &format!("{}\n", json!({ "values": json_values(results), "count": count }));
            }
        } else if io::stdout().is_terminal() {
            text = histogram(&self.names(), &outcomes.collect::<Vec<_>>(), lang);
        } else {
            text = csv_heading([self.names(), vec!["count".into()]].concat(), lang);
            for (results, count) in outcomes {
                text += &csv_line(fields(results).chain([&Value::Number(count as f64)]), lang);
            }
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(tally.failures)
    }
}

fn csv_heading(names: Vec<String>, lang: Lang) -> String {
    csv_line(&names.into_iter().map(Value::Text).collect::<Vec<_>>(), lang)
}

fn histogram(names: &[String], outcomes: &[(&[Option<Value>], u64)], lang: Lang) -> String {
    let counts = || outcomes.iter().map(|&(_, count)| count);
    let (total, most) = (counts().sum::<u64>(), counts().max().unwrap_or(1));
    let heading = names.iter().map(String::as_str).chain([lang.pick("count", "volte"), "%"]);
    let mut rows = vec![heading.map(|name| right(printable(name))).collect()];
    for &(results, count) in outcomes {
        let share = format!("{:.1}", 100.0 * count as f64 / total as f64);
        let share = share.replace('.', lang.pick(".", ","));
        let values = fields(results).map(|value| right(printable(&value.in_lang(lang))));
        let eighths = (count * BAR * 8).div_ceil(most) as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        rows.push(values.chain([right(count.to_string()), right(share), left(bar)]).collect());
    }
    aligned(&rows).map(|line| line + "\n").collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_to_scale_and_a_rare_outcome_still_has_one() {
        let [two, three, ten] = [2, 3, 10].map(|n| [Some(Value::from(n))]);
        let (full, half) = ("█".repeat(40), "█".repeat(20));
        assert_eq!(
            histogram(&["A1".into()], &[(&two, 666), (&three, 333), (&ten, 1)], Lang::En),
            format!(
                "A1  count     %\n 2    666  66.6  {full}\n 3    333  33.3  {half}\n10      1   0.1  ▏\n"
            )
        );
    }
}
