//! The mean, spread and percentiles of what formulas give in many trials.

use std::ops::ControlFlow::{self, Continue};

use super::experiment::unless_stopped;
use super::vary::Case;
use super::{Experiment, Progress};
use crate::calc::{Content, Operand};
use crate::syntax::{Cell, MAX_ROWS};
use crate::value::{Scalar, message};
use crate::{Error, Options, Remedy, Result, Workbook};

/// Percentiles need every result, so the results are held in memory. This many fit in the
/// columns A to J.
const MOST_RESULTS: u64 = 10_000_000;
const PERCENTILES: [u8; 5] = [5, 25, 50, 75, 95];

/// What the formulas gave, over all trials.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Statistics {
    /// One for each formula.
    pub summaries: Vec<Summary>,
    /// The first failure of each formula that had one.
    pub failures: Vec<Error>,
}

/// The numbers that one formula gave. TRUE counts as 1 and FALSE as 0, so the mean of a comparison
/// is the share of the trials in which it holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The trials that gave a number. With none, all the figures are `None`.
    pub count: u64,
    /// The trials that gave a text, an error value, an array or no value, and are left out.
    pub others: u64,
    /// As `AVERAGE` gives it.
    pub mean: Option<f64>,
    /// As `STDEV.S` gives it, which takes two numbers.
    pub stdev: Option<f64>,
    /// The lowest.
    pub min: Option<f64>,
    /// The highest.
    pub max: Option<f64>,
    /// The 5th, 25th, 50th, 75th and 95th, each with its value as `PERCENTILE.INC` gives it.
    pub percentiles: Vec<(u8, Option<f64>)>,
}

impl Experiment {
    /// Sums up the numbers that each formula gives.
    pub fn statistics(
        &mut self,
        formulas: &[impl AsRef<str>],
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Statistics> {
        let trials = self.sweep_trials()?;
        if trials.count.saturating_mul(formulas.len() as u64) > MOST_RESULTS {
            let cause = message!(
                "statistics take at most {MOST_RESULTS} results: vary less, or take a smaller sample",
                "le statistiche accettano al massimo {MOST_RESULTS} risultati: varia di meno, o prendi un campione più piccolo"
            );
            return Err(Error::argument(cause).with_remedy(Remedy::Sample));
        }
        let record = |batch: &mut Vec<(usize, f64)>, _: &Case, results: &[Operand]| {
            batch.extend(results.iter().enumerate().filter_map(|(place, result)| match result {
                Operand::One(Scalar::Number(n)) => Some((place, *n)),
                Operand::One(Scalar::Bool(holds)) => Some((place, f64::from(*holds))),
                _ => None,
            }));
        };
        let (mut numbers, mut done, mut flow) = (vec![Vec::new(); formulas.len()], 0, Continue(()));
        let failures = self.run(&trials, formulas, record, |batch, so_far| {
            batch.into_iter().for_each(|(place, n)| numbers[place].push(n));
            (done, flow) = (so_far.done, progress(so_far));
            flow
        })?;
        unless_stopped(flow)?;
        let summaries = numbers.into_iter().map(|numbers| Summary::of(numbers, done));
        Ok(Statistics { summaries: summaries.collect::<Result<_>>()?, failures })
    }
}

impl Summary {
    /// The numbers go on a sheet of their own, so that the figures are the worksheet functions'.
    fn of(numbers: Vec<f64>, trials: u64) -> Result<Self> {
        let count = numbers.len() as u64;
        let mut sheet = Workbook::new_with(&Options::new().seed(0).now(1.0).threads(1));
        for (n, place) in numbers.into_iter().zip(0..) {
            let cell = Cell { sheet: 0, col: (place / MAX_ROWS) as u16, row: place % MAX_ROWS };
            sheet.put(cell, Content::Value(n.into()))?;
        }
        let mut figure = |formula: &str| -> Result<Option<f64>> {
            Ok(sheet.eval(formula)?.as_number().filter(|_| count > 0))
        };
        Ok(Self {
            count,
            others: trials - count,
            mean: figure("AVERAGE(A:J)")?,
            stdev: figure("STDEV.S(A:J)")?,
            min: figure("MIN(A:J)")?,
            max: figure("MAX(A:J)")?,
            percentiles: PERCENTILES
                .into_iter()
                .map(|percent| Ok((percent, figure(&format!("PERCENTILE.INC(A:J,{percent}%)"))?)))
                .collect::<Result<_>>()?,
        })
    }
}
