//! The search for an input on which two results differ.

use std::ops::ControlFlow::{Break, Continue};

use super::sweep::pairs;
use super::vary::{Case, Space, Subject, Trials};
use crate::Result;
use crate::calc::Operand;
use crate::syntax::Expr;
use crate::threads::in_order;
use crate::value::Scalar;

/// How many simpler inputs are tried, at most, once a counterexample is known.
const SIMPLIFICATIONS: usize = 5_000;

pub struct Finding {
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

pub fn compare(
    subject: &mut Subject,
    trials: &Trials,
    formulas: &[Expr; 2],
    progress: impl FnMut(u64),
) -> Result<Finding> {
    let threads = subject.warm_up(trials, formulas)?;
    let test = |subject: &mut Subject, case: &Case| {
        subject.load(&trials.space, case)?;
        let first = subject.workbook.evaluate(&formulas[0])?;
        Ok(differing([first, subject.workbook.evaluate(&formulas[1])?], same))
    };
    let (finding, copies) = search(subject, trials, threads, test, progress);
    copies.into_iter().for_each(|copy| subject.absorb(copy));
    Ok(finding)
}

/// Finds the first trial on which `test` gives two results or fails, and then simplifies its
/// inputs. Also returns the threads' copies of `state`.
pub fn search<S: Clone + Send + Sync>(
    state: &mut S,
    trials: &Trials,
    threads: usize,
    test: impl Fn(&mut S, &Case) -> Result<Option<[Operand; 2]>> + Sync,
    mut progress: impl FnMut(u64),
) -> (Finding, Vec<S>) {
    let work = |(state, case): &mut (S, Case), trial, found: &mut Option<_>| {
        trials.choose(trial, case);
        *found = test(state, case).transpose().map(|results| (case.clone(), results));
        if found.is_some() { Break(()) } else { Continue(()) }
    };
    let mut finding = Finding { tried: 0, counterexample: None };
    let copies = in_order(
        &(state.clone(), Case::default()),
        (trials.count, threads),
        work,
        |found, tried| {
            finding = Finding { tried, counterexample: found };
            progress(tried);
            Continue(())
        },
    );
    if let Some((case, Ok(results))) = &mut finding.counterexample {
        simplify(&trials.space, case, |simpler| {
            test(state, simpler).ok().flatten().map(|found| *results = found).is_some()
        });
    }
    (finding, copies.into_iter().map(|(copy, _)| copy).collect())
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
                    together.places[other] = match case.places[other] {
                        place if place == old => new,
                        place => place,
                    };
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
