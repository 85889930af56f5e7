//! `foglio sweep`

mod print;

use std::path::PathBuf;

use foglio::teach::{Experiment, Values};
use foglio::{ErrorKind, Result, Workbook};

use super::flags::{Common, Input, assignment};
use super::input;
use super::output::{self, Outcome, Status};
use super::words::{message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio sweep 'A1+B1' --vary A1:B1=1..6 --tally")]
pub struct Sweep {
    /// With or without a leading =
    #[arg(required = true, value_name = "FORMULA")]
    formulas: Vec<String>,
    #[command(flatten)]
    varying: Varying,
    /// Make one trial of each row of this table, a CSV file, a workbook or - for standard input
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

impl Sweep {
    pub fn run(self, common: &Common) -> Outcome {
        let (mut experiment, lang) = (self.experiment(common)?, common.lang);
        // A formula that does not parse is reported at once, not after a long run of the others.
        let mut any_parses = false;
        for formula in &self.formulas {
            match experiment.workbook().formula_kind(formula) {
                Ok(_) => any_parses = true,
                Err(error) => _ = output::report(&error, lang),
            }
        }
        if !any_parses {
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
        let mut table = input::open_at(path, self.rows_sheet.as_deref(), &common.options()?)?;
        table.calculate_all().map_err(|error| error.about(path.display()))?;
        output::warn(&table);
        let lists = self.varying.lists(&workbook)?;
        let experiment = Experiment::of_rows(workbook, table, &map, lists);
        Ok(self.varying.sampled(experiment.map_err(|error| error.about(path.display()))?))
    }
}
