//! `foglio sweep`

use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{Break, Continue};

use serde_json::{Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::flags::{Common, Input, assignment};
use super::output::{self, Outcome, Status, printable};
use crate::calc::Operand;
use crate::files::csv::needs_guard;
use crate::teach::sweep::{self, Failures, Tally};
use crate::teach::vary::{Case, Space, Subject, Trials, Way};
use crate::teach::vary_values::Values;
use crate::value::{Lang, Scalar};
use crate::{Error, Result, Workbook};

/// More combinations than this are surely a slip, such as a range too many.
const MOST_COMBINATIONS: u64 = 100_000_000;
/// A tally is held in memory.
const MOST_OUTCOMES: usize = 3_000_000;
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
    pub fn lists(&self, workbook: &Workbook) -> Result<Vec<(String, Values)>> {
        let list = |text: &String| {
            let (reference, values) = assignment(text)
                .ok_or_else(|| Error::argument(format!("--vary {text}: write REF=VALUES")))?;
            let values = Values::parse(values, workbook.engine.locale());
            Ok((reference.into(), values.map_err(|e| e.about(format!("--vary {reference}")))?))
        };
        self.vary.iter().map(list).collect()
    }

    pub fn space(&self, workbook: &mut Workbook) -> Result<Space> {
        if self.vary.is_empty() && self.trials.is_none() {
            return Err(Error::argument("nothing varies: give --vary REF=VALUES or --trials N"));
        }
        let lists = self.lists(workbook)?;
        Space::new(workbook, lists).map_err(|error| error.about("--vary"))
    }
}

/// The `"inputs"` of a line of JSON.
pub fn json_inputs(labels: &[String], space: &Space, case: &Case) -> Json {
    labels.iter().cloned().zip(space.values(case).map(|value| output::json(&value))).collect()
}

pub fn json_values(results: &[Operand]) -> Json {
    results.iter().map(output::json_result).collect()
}

/// A result as a formula would spell it, so that `1` and `"1"` can be told apart.
pub fn literal(result: &Operand, lang: Lang) -> String {
    match result {
        Operand::One(value) => value.literal(lang),
        Operand::Array(array) => array.literal(lang),
        _ => String::new(),
    }
}

/// Names the inputs on which an error arose.
pub fn arose(error: Error, space: &Space, case: &Case, lang: Lang) -> Error {
    let inputs = printable(&space.describe(case, lang));
    if inputs.is_empty() { error } else { error.about(format!("with {inputs}")) }
}

impl Sweep {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.input.open(common)?;
        let trials = self.trials(&mut workbook)?;
        let parse = |text: &String| workbook.parse(text).map_err(|e| output::report(&e)).ok();
        let formulas: Vec<_> = self.formulas.iter().map(parse).collect();
        if formulas.iter().all(Option::is_none) {
            return Ok(Status::Failed);
        }
        let mut subject = Subject::new(workbook, &trials.space)?;
        let names = self.formulas.iter().map(|text| text.trim().trim_start_matches('=').into());
        let run = Run { trials: &trials, formulas: &formulas, names: names.collect(), common };
        let failures = if self.tally { run.tally(&mut subject)? } else { run.list(&mut subject)? };
        output::warn(&subject.workbook);
        let fine = failures.is_empty() && formulas.iter().all(Option::is_some);
        for (case, error) in failures.into_values() {
            output::report(&arose(error, &trials.space, &case, common.lang));
        }
        Ok(if fine { Status::Fine } else { Status::Failed })
    }

    fn trials(&self, workbook: &mut Workbook) -> Result<Trials> {
        let (space, seed) = (self.varying.space(workbook)?, workbook.engine.settings().seed);
        match (self.varying.trials, space.size()) {
            (Some(count), _) => Ok(Trials::new(space, Way::Sample, count, seed)),
            (_, Some(size @ ..=MOST_COMBINATIONS)) => {
                Ok(Trials::new(space, Way::Every, size, seed))
            }
            _ => Err(Error::argument(format!(
                "there are more than {MOST_COMBINATIONS} combinations: vary less, or sample them \
                 with --trials N"
            ))),
        }
    }
}

struct Run<'a> {
    trials: &'a Trials,
    formulas: &'a [Option<crate::syntax::Expr>],
    /// The headings of the formulas' columns.
    names: Vec<String>,
    common: &'a Common,
}

impl Run<'_> {
    /// Prints a line a trial.
    fn list(&self, subject: &mut Subject) -> std::result::Result<Failures, output::Failure> {
        let (labels, space, lang) = (subject.labels(), &self.trials.space, self.common.lang);
        let mut heading = String::new();
        if !self.common.json {
            record(&mut heading, labels.iter().chain(&self.names).map(|s| s.as_str().into()), lang);
        }
        let line = |out: &mut String, case: &Case, results: &[Operand]| {
            if self.common.json {
                let inputs = json_inputs(&labels, space, case);
                *out += &json!({ "inputs": inputs, "values": json_values(results) }).to_string();
                out.push('\n');
            } else {
                record(out, space.values(case).chain(fields(results, lang)), lang);
            }
        };
        let (bar, mut written) = (output::progress(self.trials.count), Ok(()));
        let shares_the_screen = io::stdout().is_terminal();
        let failures = sweep::sweep(subject, self.trials, self.formulas, line, |lines, done| {
            let lines = std::mem::take(&mut heading) + &lines;
            bar.set_position(done);
            written = if shares_the_screen {
                let plain: Vec<_> = lines.lines().map(printable).collect();
                bar.suspend(|| writeln!(io::stdout(), "{}", plain.join("\n")))
            } else {
                io::stdout().write_all(lines.as_bytes())
            };
            if written.is_ok() { Continue(()) } else { Break(()) }
        });
        bar.finish_and_clear();
        written?;
        Ok(failures?)
    }

    /// Prints a line an outcome.
    fn tally(&self, subject: &mut Subject) -> std::result::Result<Failures, output::Failure> {
        let (bar, mut tally) = (output::progress(self.trials.count), Tally::new());
        let count = |batch: &mut Tally, _: &Case, results: &[Operand]| {
            *batch.entry(sweep::Outcome(results.into())).or_default() += 1;
        };
        let failures = sweep::sweep(subject, self.trials, self.formulas, count, |batch, done| {
            batch.into_iter().for_each(|(outcome, n)| *tally.entry(outcome).or_default() += n);
            bar.set_position(done);
            if tally.len() > MOST_OUTCOMES { Break(()) } else { Continue(()) }
        });
        bar.finish_and_clear();
        let (failures, lang) = (failures?, self.common.lang);
        if tally.len() > MOST_OUTCOMES {
            let cause = format!("over {MOST_OUTCOMES} different outcomes: group them with ROUND");
            return Err(Error::argument(cause).into());
        }
        let mut text = String::new();
        if self.common.json {
            for (outcome, count) in &tally {
                text +=
                    &format!("{}\n", json!({ "values": json_values(&outcome.0), "count": count }));
            }
        } else if io::stdout().is_terminal() {
            text = histogram(&self.names, &tally, lang);
        } else {
            record(
                &mut text,
                self.names.iter().map(|s| s.as_str().into()).chain(["count".into()]),
                lang,
            );
            for (outcome, count) in &tally {
                record(&mut text, fields(&outcome.0, lang).chain([(*count as f64).into()]), lang);
            }
        }
        io::stdout().write_all(text.as_bytes())?;
        Ok(failures)
    }
}

/// One field a result: an array is the text of its constant.
fn fields(results: &[Operand], lang: Lang) -> impl Iterator<Item = Scalar> {
    results.iter().map(move |result| match result {
        Operand::One(value) => value.clone(),
        Operand::Array(array) if result.size() == (1, 1) => array.get(0, 0).clone(),
        Operand::Array(array) => array.literal(lang).into(),
        _ => Scalar::Blank,
    })
}

/// Appends a line of CSV.
fn record(out: &mut String, fields: impl Iterator<Item = Scalar>, lang: Lang) {
    for (place, field) in fields.enumerate() {
        out.extend((place > 0).then(|| lang.list_mark()));
        let Scalar::Text(text) = &field else {
            field.write_shown(out, lang);
            continue;
        };
        let guard = if needs_guard(text) { "'" } else { "" };
        if text.contains([lang.list_mark(), '"', '\n', '\r']) {
            *out += &format!("\"{guard}{}\"", text.replace('"', "\"\""));
        } else {
            out.extend([guard, text]);
        }
    }
    out.push('\n');
}

fn histogram(names: &[String], tally: &Tally, lang: Lang) -> String {
    let (total, most) = (tally.values().sum::<u64>(), tally.values().copied().max().unwrap_or(1));
    let heading = names.iter().map(|name| printable(name)).chain(["count".into(), "%".into()]);
    let mut rows = vec![(heading.collect::<Vec<_>>(), String::new())];
    for (outcome, &count) in tally {
        let share = format!("{:.1}", 100.0 * count as f64 / total as f64);
        let share = share.replace('.', &lang.decimal_mark().to_string());
        let values = fields(&outcome.0, lang).map(|value| printable(&value.display(lang)));
        let eighths = (count * BAR * 8).div_ceil(most) as usize;
        let tip = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        rows.push((
            values.chain([count.to_string(), share]).collect(),
            "█".repeat(eighths / 8) + tip,
        ));
    }
    let widest = |col: usize| rows.iter().map(|(cells, _)| cells[col].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..names.len() + 2).map(widest).collect();
    let line = |(cells, bar): &(Vec<String>, String)| {
        let padded =
            |(cell, width): (&String, &usize)| " ".repeat(width - cell.width()) + cell + "  ";
        let line = cells.iter().zip(&widths).map(padded).collect::<String>() + bar;
        format!("{}\n", line.trim_end())
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bars_are_to_scale_and_a_rare_outcome_still_has_one() {
        let outcome = |n: f64| sweep::Outcome(vec![n.into()]);
        let tally = Tally::from([(outcome(10.0), 1), (outcome(2.0), 666), (outcome(3.0), 333)]);
        let (full, half) = ("█".repeat(40), "█".repeat(20));
        assert_eq!(
            histogram(&["A1".into()], &tally, Lang::En),
            format!(
                "A1  count     %\n 2    666  66.6  {full}\n 3    333  33.3  {half}\n10      1   0.1  ▏\n"
            )
        );
    }
}
