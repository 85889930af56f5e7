//! Formulas evaluated in every trial, and a tally of their outcomes.

use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::experiment::unless_stopped;
use super::results::Results;
use super::subject::Subject;
use super::vary::{Case, Trials, Way};
use super::{Experiment, Progress, Scenario};
use crate::calc::Operand;
use crate::threads::in_order;
use crate::value::message;
use crate::{Error, ErrorKind, Remedy, Result, Value};

/// More combinations than this are surely a slip, such as a range too many.
const MOST_COMBINATIONS: u64 = 100_000_000;
/// A tally is held in memory.
const MOST_OUTCOMES: usize = 3_000_000;

/// One combination of inputs, and what came of it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Trial {
    /// A value for each of [`Experiment::labels`].
    pub inputs: Vec<Value>,
    /// A value for each formula, unless that failed.
    pub results: Vec<Option<Value>>,
}

/// How often each outcome came up.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tally {
    /// In a spreadsheet's order of sorting.
    pub outcomes: Vec<Outcome>,
    /// The first failure of each formula that had one.
    pub failures: Vec<Error>,
}

/// Results that some trials share.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// A value for each formula, unless that failed.
    pub results: Vec<Option<Value>>,
    /// How many trials had them.
    pub count: u64,
}

impl Experiment {
    /// Evaluates formulas in every trial, in constant memory, and returns the first failure of
    /// each formula that had one.
    ///
    /// `prepare` turns a trial into what you need of it, on several threads at once, and `take`
    /// gets those in order, some at a time. A passed limit, which may take seconds a trial, ends
    /// the sweep early, and so does `take` by breaking.
    pub fn sweep<T: Send>(
        &mut self,
        formulas: &[impl AsRef<str>],
        prepare: impl Fn(Trial) -> T + Sync,
        take: impl FnMut(Vec<T>, Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Error>> {
        let trials = self.sweep_trials()?;
        let record = |batch: &mut Vec<T>, case: &Case, results: &[Operand]| {
            let inputs = trials.space.values(case).map(|value| Value::of(&value)).collect();
            batch.push(prepare(Trial { inputs, results: values(results) }));
        };
        self.run(&trials, formulas, record, take)
    }

    /// Counts the trials that have each outcome.
    pub fn tally(
        &mut self,
        formulas: &[impl AsRef<str>],
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Tally> {
        let (trials, mut counts, mut flow) = (self.sweep_trials()?, BTreeMap::new(), Continue(()));
        let record = |batch: &mut BTreeMap<Results, u64>, _: &Case, results: &[Operand]| {
            *batch.entry(Results(results.into())).or_default() += 1;
        };
        let failures = self.run(&trials, formulas, record, |batch, done| {
            for (results, count) in batch {
                *counts.entry(results).or_default() += count;
            }
            flow = progress(done);
            if counts.len() > MOST_OUTCOMES { Break(()) } else { flow }
        })?;
        unless_stopped(flow)?;
        if counts.len() > MOST_OUTCOMES {
            return Err(Error::argument(message!(
                "over {MOST_OUTCOMES} different outcomes: group them with ROUND",
                "più di {MOST_OUTCOMES} esiti diversi: raggruppali con ARROTONDA"
            )));
        }
        let outcome =
            |(results, count): (Results, u64)| Outcome { results: values(&results.0), count };
        Ok(Tally { outcomes: counts.into_iter().map(outcome).collect(), failures })
    }

    pub(super) fn sweep_trials(&self) -> Result<Trials> {
        let (way, count) = match (self.sample, self.space.size()) {
            (Some(count), _) => (Way::Sample, count),
            (_, Some(size @ ..=MOST_COMBINATIONS)) => (Way::Every, size),
            _ => {
                let cause = message!(
                    "there are more than {MOST_COMBINATIONS} combinations: vary less, or sample them",
                    "ci sono più di {MOST_COMBINATIONS} combinazioni: varia di meno, o provane un campione"
                );
                return Err(Error::argument(cause).with_remedy(Remedy::Sample));
            }
        };
        Ok(Trials::new(self.space.clone(), way, count, self.seed))
    }

    /// Gives `record` each trial's results, `Omitted` for a formula that has none, and `take` the
    /// batches that it fills, in order.
    pub(super) fn run<B: Default + Send>(
        &mut self,
        trials: &Trials,
        formulas: &[impl AsRef<str>],
        record: impl Fn(&mut B, &Case, &[Operand]) + Sync,
        mut take: impl FnMut(B, Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Error>> {
        let formulas: Vec<_> = formulas.iter().map(|f| self.workbook().parse(f.as_ref())).collect();
        self.subject.warm_up(trials, &formulas.iter().flatten().cloned().collect::<Vec<_>>())?;
        let work = |worker: &mut Worker, trial, batch: &mut Batch<B>| {
            let (Worker { subject, case, results }, mut flow) = (worker, Continue(()));
            trials.choose(trial, case);
            let loaded = subject.load(&trials.space, case);
            results.clear();
            for (place, formula) in formulas.iter().enumerate() {
                let result = match formula {
                    Ok(formula) => loaded.clone().and_then(|()| subject.workbook.evaluate(formula)),
                    Err(_) => Ok(Operand::Omitted),
                };
                results.push(result.unwrap_or_else(|error| {
                    if matches!(error.kind(), ErrorKind::Limit | ErrorKind::Cancelled) {
                        flow = Break(());
                    }
                    batch.failures.entry(place).or_insert_with(|| (case.clone(), error));
                    Operand::Omitted
                }));
            }
            record(&mut batch.recorded, case, results);
            flow
        };
        let misread = |(place, formula): (_, &Result<_>)| Some((place, formula.clone().err()?));
        let mut failures: BTreeMap<_, _> =
            formulas.iter().enumerate().filter_map(misread).collect();
        let worker =
            Worker { subject: self.subject.clone(), case: Case::default(), results: vec![] };
        let workers = in_order(&worker, (trials.count, self.threads), work, |batch, done| {
            for (place, (case, error)) in batch.failures {
                let blame = || Scenario::of(self.labels(), &trials.space, &case).blame(error);
                failures.entry(place).or_insert_with(blame);
            }
            take(batch.recorded, Progress { done, total: trials.count })
        });
        workers.into_iter().for_each(|worker| self.subject.absorb(worker.subject));
        Ok(failures.into_values().collect())
    }
}

/// What each thread has a copy of.
#[derive(Clone)]
struct Worker {
    subject: Subject,
    case: Case,
    results: Vec<Operand>,
}

#[derive(Default)]
struct Batch<B> {
    recorded: B,
    /// The first failure of each formula that had one, by the formula's place.
    failures: BTreeMap<usize, (Case, Error)>,
}

fn values(results: &[Operand]) -> Vec<Option<Value>> {
    let value = |result: &Operand| match result {
        Operand::Omitted => None,
        result => Some(Value::of_result(result)),
    };
    results.iter().map(value).collect()
}
