//! `foglio sweep`

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use foglio::teach::{Experiment, Summary, Trial, Values};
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
    /// Make one trial of each row of this table, a CSV file or a workbook
    #[arg(long, value_name = "FILE")]
    rows: Option<PathBuf>,
    /// The sheet that holds that table [default: the first]
    #[arg(long, value_name = "NAME", requires = "rows")]
    rows_sheet: Option<String>,
    /// Put a column of that table in REF. A heading that is a defined name needs none
    #[arg(long, value_name = "HEADING=REF", requires = "rows")]
    map: Vec<String>,
    /// Count the trials that have each outcome, with a histogram on a terminal
    #[arg(long)]
    tally: bool,
    /// Give the mean, spread and percentiles of each formula
    #[arg(long, conflicts_with = "tally")]
    stats: bool,
    #[command(flatten)]
    input: Input,
}

// The flags that choose the inputs to try.
#[derive(clap::Args)]
pub struct Varying {
    /// Give each cell of REF, on its own, each of VALUES: 1..6, 0..1 by 0.1, or a list such as 0,1,x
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
        let (mut experiment, lang) = (self.experiment(common)?, common.lang);
        // A slip in a formula is told at once, and not after a long run of the others.
        let slips =
            self.formulas.iter().filter_map(|f| experiment.workbook().formula_kind(f).err());
        if slips.inspect(|error| _ = output::report(error, lang)).count() == self.formulas.len() {
            return Ok(Status::Failed);
        }
        let failures = if self.tally {
            self.print_tally(&mut experiment, common)?
        } else if self.stats {
            self.print_statistics(&mut experiment, common)?
        } else {
            self.print_trials(&mut experiment, common)?
        };
        output::warn(experiment.workbook());
        for error in failures.iter().filter(|error| error.kind() != ErrorKind::Syntax) {
            output::report(error, lang);
        }
        Ok(if failures.is_empty() { Status::Fine } else { Status::Failed })
    }

    fn experiment(&self, common: &Common) -> Result<Experiment> {
        let workbook = self.input.open(common)?;
        let Some(path) = &self.rows else { return self.varying.experiment(workbook) };
        let pair = |text: &String| {
            let (heading, reference) = text.rsplit_once('=').ok_or_else(|| {
                wrong_call(message!(
                    "--map {text}: write HEADING=REF",
                    "--map {text}: scrivi TITOLO=CELLA"
                ))
            })?;
            Ok((heading.to_string(), reference.to_string()))
        };
        let map = self.map.iter().map(pair).collect::<Result<Vec<_>>>()?;
        let mut table = Workbook::open_with(path, &common.options()?)?;
        self.rows_sheet.iter().try_for_each(|sheet| table.select_sheet(sheet))?;
        table.calculate_all().map_err(|error| error.about(path.display()))?;
        output::warn(&table);
        let lists = self.varying.lists(&workbook)?;
        let experiment = Experiment::of_rows(workbook, table, &map, lists);
        Ok(self.varying.sampled(experiment.map_err(|error| error.about(path.display()))?))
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

    /// Prints a line a formula, or on a terminal a column.
    fn print_statistics(&self, experiment: &mut Experiment, common: &Common) -> Failures {
        let (bar, lang) = (output::progress(0), common.lang);
        let statistics = experiment.statistics(&self.formulas, |done| output::advance(&bar, done));
        bar.finish_and_clear();
        let (statistics, mut text) = (statistics?, String::new());
        let lines = self.names().into_iter().zip(&statistics.summaries);
        let lines: Vec<_> = lines.map(|(name, summary)| figures(name, summary)).collect();
        let keys: Vec<String> = lines[0].iter().map(|(key, _)| key.clone()).collect();
        if common.json {
            text.extend(lines.into_iter().map(|line| format!("{}\n", json_inputs(line))));
        } else if io::stdout().is_terminal() {
            let row = |(place, key): (usize, String)| {
                let values =
                    lines.iter().map(|line| right(printable(&line[place].1.in_lang(lang))));
                std::iter::once(left(key)).chain(values).collect()
            };
            let rows: Vec<_> = keys.into_iter().enumerate().map(row).collect();
            text.extend(aligned(&rows).map(|line| line + "\n"));
        } else {
            text = csv_heading(keys, lang);
            text.extend(
                lines.iter().map(|line| csv_line(line.iter().map(|(_, value)| value), lang)),
            );
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(statistics.failures)
    }
}

/// A formula's statistics, each under its key.
fn figures(formula: String, summary: &Summary) -> Vec<(String, Value)> {
    let Summary { count, others, mean, stdev, min, max, .. } = *summary;
    let (count, others) = (Some(count as f64), Some(others as f64));
    let first =
        [("count", count), ("others", others), ("mean", mean), ("stdev", stdev), ("min", min)];
    let percentiles = summary.percentiles.iter().map(|&(percent, n)| (format!("p{percent}"), n));
    let numbers = first.into_iter().map(|(key, n)| (key.into(), n)).chain(percentiles);
    let numbers = numbers.chain([("max".into(), max)]);
    let values = numbers.map(|(key, n)| (key, n.map_or(Value::Blank, Value::Number)));
    std::iter::once(("formula".into(), formula.into())).chain(values).collect()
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
