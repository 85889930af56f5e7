//! What `foglio sweep` prints: each trial, a tally or statistics.

use std::io::{self, IsTerminal, Write};

use foglio::teach::{ColumnKind, Experiment, Summary, Trial};
use foglio::{CsvField, CsvStyle, Error, Lang, Value};
use serde_json::{Value as Json, json};

use super::Sweep;
use crate::cli::columns::{aligned, left, right};
use crate::cli::flags::Common;
use crate::cli::output::{self, Failure, json_inputs, printable};
use crate::cli::words::Pick;

/// The length of a histogram's longest bar.
const BAR: u64 = 40;

fn json_values(results: &[Option<Value>]) -> Json {
    results.iter().map(|result| result.as_ref().map(output::json)).collect()
}

/// A formula that failed leaves its field empty.
fn fields(results: &[Option<Value>]) -> impl Iterator<Item = &Value> {
    results.iter().map(|result| result.as_ref().unwrap_or(&Value::Blank))
}

/// A line of CSV, with dates as dates.
fn csv_row<'a>(
    values: impl Iterator<Item = &'a Value>,
    kinds: &[ColumnKind],
    style: CsvStyle,
) -> String {
    style.line(values.enumerate().map(|(place, value)| match kinds.get(place) {
        Some(ColumnKind::Date) => CsvField::Date(value),
        Some(ColumnKind::Time) => CsvField::Time(value),
        _ => CsvField::Value(value),
    }))
}

/// The errors of the formulas that failed in a trial, unless the whole run did.
type Failures = Result<Vec<Error>, Failure>;

impl Sweep {
    /// The headings of the formulas' columns.
    fn names(&self) -> Vec<String> {
        self.formulas.iter().map(|text| text.trim().trim_start_matches('=').into()).collect()
    }

    /// Prints a line a trial.
    pub(super) fn print_trials(&self, experiment: &mut Experiment, common: &Common) -> Failures {
        let (labels, style) = (experiment.labels(), experiment.workbook().csv_style());
        let kinds =
            if common.json { Vec::new() } else { experiment.column_kinds(&self.formulas)? };
        let mut heading = if common.json {
            String::new()
        } else {
            csv_heading([labels.clone(), self.names()].concat(), style)
        };
        let line = |trial: Trial| {
            if !common.json {
                return csv_row(trial.inputs.iter().chain(fields(&trial.results)), &kinds, style);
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
    pub(super) fn print_tally(&self, experiment: &mut Experiment, common: &Common) -> Failures {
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
            let kinds =
                experiment.column_kinds(&self.formulas)?.split_off(experiment.labels().len());
            let style = experiment.workbook().csv_style();
            text = csv_heading([self.names(), vec!["count".into()]].concat(), style);
            for (results, count) in outcomes {
                text +=
                    &csv_row(fields(results).chain([&Value::Number(count as f64)]), &kinds, style);
            }
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(tally.failures)
    }

    /// Prints a line a formula, or on a terminal a column.
    pub(super) fn print_statistics(
        &self,
        experiment: &mut Experiment,
        common: &Common,
    ) -> Failures {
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
            let style = experiment.workbook().csv_style();
            text = csv_heading(keys, style);
            text.extend(lines.iter().map(|line| style.line(line.iter().map(|(_, value)| value))));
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

fn csv_heading(names: Vec<String>, style: CsvStyle) -> String {
    style.line(&names.into_iter().map(Value::Text).collect::<Vec<_>>())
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
