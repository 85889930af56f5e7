//! Follow-through: one mistake is counted once.
//!
//! Say the key has `B1 =A1*3` and `C1 =B1+5`, and a learner has `B1 =A1+3`. Their `C1` earns its
//! points in either of two ways:
//!
//! - It is right once their `B1` is given the key's values, as `=B1+5` is.
//! - It agrees with the key once the key's `B1` is given their values, as `=A1+3+5` does. It must
//!   then move with the inputs, or two typed numbers would pass.

use std::ops::ControlFlow;

use super::exercise::{Copies, Exercise, is_empty};
use super::reach::Reach;
use crate::calc::Content;
use crate::syntax::Area;
use crate::teach::Progress;
use crate::teach::compare::search;
use crate::teach::subject::locate_like;
use crate::teach::vary::Case;
use crate::{Result, Workbook};

pub enum Verdict {
    /// The answer is right, given the earlier ones of these names.
    Follows(Vec<String>),
    /// On these inputs it is wrong even when the earlier ones are mended.
    FailsByItself(Case),
    /// No earlier answer is to blame.
    Unrelated,
}

/// An earlier answer that is not right.
struct Earlier<'a> {
    name: &'a str,
    in_key: Area,
    in_learner: Area,
}

/// The places of the exercises as they are listed, but each after those that its solution uses.
pub fn order(exercises: &[Exercise]) -> Vec<usize> {
    let reach = |exercise: &Exercise| Reach::of(exercise.key.workbook.book(), exercise.answer.area);
    let reaches: Vec<_> = exercises.iter().map(reach).collect();
    let (mut order, mut waiting) = (Vec::new(), Vec::from_iter(0..exercises.len()));
    while !waiting.is_empty() {
        let is_ready = |&own: &usize| {
            let uses = |other: usize| reaches[own].touches(exercises[other].answer.area);
            waiting.iter().all(|&other| other == own || !uses(other))
        };
        // Two ranges may each use a part of the other, and then the first listed goes first.
        let next = waiting.iter().position(is_ready).unwrap_or(0);
        order.push(waiting.remove(next));
    }
    order
}

/// Judges an answer that differs from the key's. It fails only if it is stopped.
pub fn judge(
    exercise: &Exercise,
    flawed: &[&Exercise],
    opened: &Copies,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Verdict> {
    let mut copies = opened.clone();
    let mut earlier = Vec::new();
    for other in flawed {
        let (reference, in_key) = (&other.answer.reference, other.answer.area);
        if let Ok(in_learner) = locate_like(&mut copies.learner.workbook, reference, in_key)
            && in_learner.overlap(opened.answer.area).is_none()
        {
            earlier.push(Earlier { name: other.name(), in_key, in_learner });
        }
    }
    if earlier.is_empty() {
        return Ok(Verdict::Unrelated);
    }

    let with_theirs_mended = |copies: &mut Copies, case: &Case| {
        exercise.load(copies, case)?;
        for other in &earlier {
            let (key, learner) = (&mut copies.key.workbook, &mut copies.learner.workbook);
            copy(key, other.in_key, learner, other.in_learner)?;
        }
        exercise.difference(copies)
    };
    let (mended, _) = search(&mut copies, &exercise.trials, 1, with_theirs_mended, &mut progress)?;
    let Some((own_case, _)) = mended.counterexample else {
        return Ok(Verdict::Follows(names(exercise, opened, &earlier)));
    };

    // An answer that is worked out backwards from this one would make anything follow from it.
    let learner = &opened.learner.workbook;
    let can_be_built_on = |other: &Earlier| {
        !other.in_learner.cells().all(|cell| is_empty(learner, cell))
            && !Reach::of(learner.book(), other.in_learner).touches(opened.answer.area)
    };
    let given: Vec<_> = earlier.into_iter().filter(can_be_built_on).collect();
    let with_theirs_given = |copies: &mut Copies, case: &Case| {
        exercise.load(copies, case)?;
        for other in &given {
            let (key, learner) = (&mut copies.key.workbook, &mut copies.learner.workbook);
            copy(learner, other.in_learner, key, other.in_key)?;
        }
        exercise.difference(copies)
    };
    let (searched, _) =
        search(&mut opened.clone(), &exercise.trials, 1, with_theirs_given, progress)?;
    if searched.counterexample.is_none()
        && exercise.varies(opened.learner.clone(), &opened.answer)?
    {
        return Ok(Verdict::Follows(names(exercise, opened, &given)));
    }
    Ok(Verdict::FailsByItself(own_case))
}

/// Gives the cells of one workbook the values that those of another now have.
fn copy(from: &mut Workbook, source: Area, to: &mut Workbook, target: Area) -> Result<()> {
    from.require(&[source])?;
    for (source, target) in source.cells().zip(target.cells()) {
        to.put(target, Content::Value(from.book().value(source).clone()))?;
    }
    Ok(())
}

/// The earlier answers that the learner's formula or the key's uses. A formula that finds its way
/// by `INDIRECT` names none, and then all are listed.
fn names(exercise: &Exercise, opened: &Copies, earlier: &[Earlier]) -> Vec<String> {
    let of_key = Reach::of(opened.key.workbook.book(), exercise.answer.area);
    let of_learner = Reach::of(opened.learner.workbook.book(), opened.answer.area);
    let is_used =
        |other: &Earlier| of_key.touches(other.in_key) || of_learner.touches(other.in_learner);
    let uses_none = !earlier.iter().any(is_used);
    let used = earlier.iter().filter(|other| uses_none || is_used(other));
    used.map(|other| other.name.into()).collect()
}
