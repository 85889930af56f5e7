//! The search for an input on which two results differ.

use std::ops::ControlFlow::{self, Break, Continue};

use super::experiment::unless_stopped;
use super::results::pairs;
use super::subject::Subject;
use super::vary::{Case, Space, Trials, Way};
use super::{Experiment, Progress, Scenario};
use crate::calc::Operand;
use crate::threads::in_order;
use crate::value::Scalar;
use crate::{Result, Value};

/// Every combination is tried, up to this many.
const MOST_COMBINATIONS: u64 = 20_000_000;
/// The size of the sample that is taken of more.
const SAMPLE: u64 = 1_000_000;
/// How many simpler inputs are tried, at most, once a counterexample is known.
const SIMPLIFICATIONS: usize = 5_000;

/// What a search for a difference between two formulas found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The trials up to the first that differed, or all of them.
    pub tried: u64,
    /// Whether the trials are every combination, so that finding no difference proves there is none.
    pub is_exhaustive: bool,
    /// The difference, if there is one.
    pub counterexample: Option<Counterexample>,
}

/// Inputs on which two formulas differ, made as simple as they could be.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counterexample {
    /// The inputs.
    pub scenario: Scenario,
    /// What each formula gives.
    pub results: [Value; 2],
}

/// What [`search`] found.
pub struct Searched {
    /// The trials up to the first that differed, or all of them.
    pub tried: u64,
    /// The input, and the two results or why one of them is missing.
    pub counterexample: Option<(Case, Result<[Operand; 2]>)>,
}

/// Whether two values are the same but for rounding error: two right ways to work out a number
/// seldom give the same last digits. Whole numbers have none, and `1`, `"1"` and `TRUE` all differ.
pub fn same([a, b]: [&Scalar; 2]) -> bool {
    match (a, b) {
        (&Scalar::Number(a), &Scalar::Number(b)) if a != b => {
            let (size, exact) = (a.abs().max(b.abs()), a.fract() == 0.0 && b.fract() == 0.0);
            let scale = if a == 0.0 || b == 0.0 { 1.0 } else { size };
            !(exact && size < 1e15) && (a - b).abs() <= 1e-12 * scale
        }
        _ => a == b,
    }
}

/// The two results, unless they are of one size and `same` in every place.
pub fn differing([a, b]: [Operand; 2], same: fn([&Scalar; 2]) -> bool) -> Option<[Operand; 2]> {
    let agree = a.size() == b.size() && pairs(&a, &b).all(same);
    (!agree).then_some([a, b])
}

impl Experiment {
    /// Looks for inputs on which two formulas differ by more than rounding error.
    pub fn compare(
        &mut self,
        [first, second]: [&str; 2],
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Comparison> {
        let formulas = [self.workbook().parse(first)?, self.workbook().parse(second)?];
        let trials = Trials::searching(self, MOST_COMBINATIONS, SAMPLE, &formulas);
        self.subject.warm_up(&trials, &formulas)?;
        let test = |subject: &mut Subject, case: &Case| {
            subject.load(&trials.space, case)?;
            let first = subject.workbook.evaluate(&formulas[0])?;
            Ok(differing([first, subject.workbook.evaluate(&formulas[1])?], same))
        };
        let (searched, copies) = search(&mut self.subject, &trials, self.threads, test, progress)?;
        copies.into_iter().for_each(|copy| self.subject.absorb(copy));
        let mut counterexample = None;
        if let Some((case, results)) = searched.counterexample {
            let scenario = Scenario::of(self.labels(), &trials.space, &case);
            let results = results.map_err(|error| scenario.blame(error))?;
            let results = results.each_ref().map(Value::of_result);
            counterexample = Some(Counterexample { scenario, results });
        }
        Ok(Comparison {
            tried: searched.tried,
            is_exhaustive: trials.way == Way::Every,
            counterexample,
        })
    }
}

/// Finds the first trial on which `test` gives two results or fails, and then simplifies its
/// inputs. Also returns the threads' copies of `state`. It fails only if `progress` stops it.
pub fn search<S: Clone + Send + Sync>(
    state: &mut S,
    trials: &Trials,
    threads: usize,
    test: impl Fn(&mut S, &Case) -> Result<Option<[Operand; 2]>> + Sync,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<(Searched, Vec<S>)> {
    let work = |(state, case): &mut (S, Case), trial, found: &mut Option<_>| {
        trials.choose(trial, case);
        *found = test(state, case).transpose().map(|results| (case.clone(), results));
        if found.is_some() { Break(()) } else { Continue(()) }
    };
    let mut searched = Searched { tried: 0, counterexample: None };
    let mut flow = Continue(());
    let copies = in_order(
        &(state.clone(), Case::default()),
        (trials.count, threads),
        work,
        |found, tried| {
            searched = Searched { tried, counterexample: found };
            flow = progress(Progress { done: tried, total: trials.count });
            flow
        },
    );
    unless_stopped(flow)?;
    if let Some((case, Ok(results))) = &mut searched.counterexample {
        simplify(&trials.space, case, |simpler| {
            let Ok(Some(found)) = test(state, simpler) else { return false };
            *results = found;
            true
        });
    }
    Ok((searched, copies.into_iter().map(|(copy, _)| copy).collect()))
}

/// Gives the inputs simpler values for as long as the results still differ.
fn simplify(space: &Space, case: &mut Case, mut differs: impl FnMut(&Case) -> bool) {
    let (inputs, mut tries, mut changed) = (case.places.len(), 0, true);
    while std::mem::take(&mut changed) {
        for input in 0..inputs {
            let (list, old) = (space.list(input), case.places[input]);
            for new in list.simpler(old) {
                if tries >= SIMPLIFICATIONS {
                    return;
                }
                // The difference may need equal cells to stay equal, so they first move together.
                let (mut together, mut alone) = (case.clone(), case.clone());
                alone.places[input] = new;
                for other in (input..inputs).filter(|&other| space.list(other) == list) {
                    if case.places[other] == old {
                        together.places[other] = new;
                    }
                }
                // With very many inputs, setting them is what takes the time.
                tries += 2 + inputs / 100;
                if let Some(simpler) = [together, alone].into_iter().find(&mut differs) {
                    (*case, changed) = (simpler, true);
                    break;
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rounding_error_is_forgiven() {
        let agree = |a: f64, b: f64| same([&a.into(), &b.into()]);
        assert!(agree(0.1 + 0.2, 0.3));
        assert!(agree(std::f64::consts::PI.sin(), 0.0));
        assert!(!agree(1.0, 1.0 + 1e-10));
        assert!(!agree(1e-20, 2e-20));
        assert!(!agree(1e14, 1e14 + 1.0));
        assert!(!same([&1.0.into(), &true.into()]));
        assert!(!same([&"a".into(), &"A".into()]));
    }
}
