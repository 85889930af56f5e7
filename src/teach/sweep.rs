//! Formulas evaluated in every trial, and a tally of their outcomes.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::ControlFlow::{self, Break, Continue};

use super::vary::{Case, Subject, Trials};
use crate::calc::Operand;
use crate::syntax::Expr;
use crate::threads::in_order;
use crate::value::{Scalar, number};
use crate::{Error, ErrorKind, Result};

/// The first failure of each formula that had one, by the formula's place.
pub type Failures = BTreeMap<usize, (Case, Error)>;

/// Gives `record` each trial's results, `Omitted` for a formula that has none, and `take` the
/// batches that it fills, in order. A passed limit, which may take seconds a trial, ends the sweep.
pub fn sweep<B: Default + Send>(
    subject: &mut Subject,
    trials: &Trials,
    formulas: &[Option<Expr>],
    record: impl Fn(&mut B, &Case, &[Operand]) + Sync,
    mut take: impl FnMut(B, u64) -> ControlFlow<()>,
) -> Result<Failures> {
    let threads =
        subject.warm_up(trials, &formulas.iter().flatten().cloned().collect::<Vec<_>>())?;
    let work = |state: &mut (Subject, Case, Vec<_>), trial, batch: &mut (B, Failures)| {
        let ((subject, case, results), mut flow) = (state, Continue(()));
        trials.choose(trial, case);
        let loaded = subject.load(&trials.space, case);
        results.clear();
        for (place, formula) in formulas.iter().enumerate() {
            let result = match formula {
                Some(formula) => loaded.clone().and_then(|()| subject.workbook.evaluate(formula)),
                None => Ok(Operand::Omitted),
            };
            results.push(result.unwrap_or_else(|error| {
                flow = if error.kind() == ErrorKind::Limit { Break(()) } else { flow };
                batch.1.entry(place).or_insert_with(|| (case.clone(), error));
                Operand::Omitted
            }));
        }
        record(&mut batch.0, case, results);
        flow
    };
    let mut failures = Failures::new();
    let state = (subject.clone(), Case::default(), Vec::new());
    let copies = in_order(&state, (trials.count, threads), work, |(batch, failed), done| {
        for (place, failure) in failed {
            failures.entry(place).or_insert(failure);
        }
        take(batch, done)
    });
    copies.into_iter().for_each(|(copy, ..)| subject.absorb(copy));
    Ok(failures)
}

/// How many trials had each outcome, in a spreadsheet's order of sorting.
pub type Tally = BTreeMap<Outcome, u64>;

/// The results of one trial.
pub struct Outcome(pub Vec<Operand>);

/// A result's values row by row, without the rows at the end of an array that repeat.
pub fn scalars(result: &Operand) -> &[Scalar] {
    match result {
        Operand::One(value) => std::slice::from_ref(value),
        Operand::Array(array) => array.stored(),
        _ => &[],
    }
}

/// The values in the same places of two results of one size.
pub fn pairs<'a>(a: &'a Operand, b: &'a Operand) -> impl Iterator<Item = [&'a Scalar; 2]> {
    let (cols, both) = (a.size().1, [scalars(a), scalars(b)]);
    let places =
        if both.iter().any(|all| all.is_empty()) { 0 } else { both[0].len().max(both[1].len()) };
    (0..places).map(move |place| {
        both.map(|all| all.get(place).unwrap_or_else(|| &all[all.len() - cols + place % cols]))
    })
}

/// Values that print alike are one outcome, and no others.
fn order([a, b]: [&Scalar; 2]) -> Ordering {
    match (a, b) {
        (Scalar::Number(a), Scalar::Number(b)) => number::compare(*a, *b),
        (Scalar::Text(first), Scalar::Text(second)) => a.compare(b).then(first.cmp(second)),
        (Scalar::Error(a), Scalar::Error(b)) => (*a as u8).cmp(&(*b as u8)),
        _ => a.rank().cmp(&b.rank()).then_with(|| a.compare(b)),
    }
}

impl Ord for Outcome {
    fn cmp(&self, other: &Self) -> Ordering {
        let kind = |result: &Operand| (scalars(result).is_empty(), result.size());
        let compare = |(a, b)| {
            let values = || pairs(a, b).map(order).find(|order| order.is_ne());
            kind(a).cmp(&kind(b)).then_with(|| values().unwrap_or(Ordering::Equal))
        };
        let differing = self.0.iter().zip(&other.0).map(compare).find(|order| order.is_ne());
        differing.unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Outcome {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Outcome {}
