//! The results of costly steps, by what they were made from.
//!
//! So the part of a filled-down formula that does not move is calculated once, without anyone
//! having to find that part. In `MATCH(C2&D2,$A:$A&$B:$B,0)` the values of each column are
//! remembered by their range. They are then the very same arrays in every cell, and so their join
//! is remembered by those arrays. That works as well across formulas that only share a part.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::identity::Identity;
use super::{SMALL, SpeedUp};
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Operand};
use crate::syntax::{Call, Op, Returns, SheetId, Takes};

/// A step of less work than this is not worth remembering, unless others build on its array.
const COSTLY_STEPS: u64 = 500;
/// A generation holds so many arrays of the largest size, within these bounds on its values.
const ARRAYS_A_GENERATION: usize = 32;
const VALUES_A_GENERATION: (usize, usize) = (1 << 17, 1 << 23);
/// An entry takes as much room as so many values.
const VALUES_AN_ENTRY: usize = 12;

/// What is done with the inputs.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Step {
    /// A range's values are copied.
    Values,
    /// With whether it is the formula's very last.
    Operator(Op, bool),
    /// Arrays are combined place by place, by the plain function at this address.
    Combine(usize),
    Call(u16),
    /// The rows that pass some tests are found.
    LiveRows,
    /// The values in some rows are copied.
    OnRows,
}

/// All that a step can see, unless it asks for more, which leaves a note.
#[derive(PartialEq, Eq, Hash)]
pub struct StepKey {
    step: Step,
    arrays: bool,
    sheet: SheetId,
    inputs: SmallVec<[Identity; 3]>,
}

/// `None` for an array that was made once. Most are never wanted again, so only the second is kept.
type Generation = FxHashMap<StepKey, Option<Operand>>;

/// When the recent generation is full, it becomes the older one. What is used moves back from there.
#[derive(Default)]
pub struct Results {
    recent: Generation,
    older: Generation,
    values: usize,
    largest: usize,
    /// The functions that have had a costly call. The others need not be looked for.
    costly: FxHashSet<u16>,
}

impl Results {
    fn get(&mut self, key: &StepKey, most: usize) -> Option<Option<Operand>> {
        if let Some(known) = self.recent.get(key) {
            return Some(known.clone());
        }
        let (key, known) = self.older.remove_entry(key)?;
        self.insert(key, known.clone(), most);
        Some(known)
    }

    fn insert(&mut self, key: StepKey, result: Option<Operand>, most: usize) {
        let size = result.as_ref().map_or(0, super::weight);
        self.largest = self.largest.max(size);
        let room = (ARRAYS_A_GENERATION * self.largest).max(VALUES_A_GENERATION.0).min(most);
        if self.values + size > room {
            (self.older, self.values) = (std::mem::take(&mut self.recent), 0);
        }
        if size <= room {
            self.values += size + VALUES_AN_ENTRY;
            self.recent.insert(key, result);
        }
    }
}

fn is_long_array(operand: &Operand) -> bool {
    matches!(operand, Operand::Array(array) if array.stored().len() >= SMALL)
}

fn is_large(operand: &Operand) -> bool {
    is_long_array(operand) || operand.area().is_some_and(|area| area.size() >= SMALL as u64)
}

impl Cx<'_> {
    /// The key of a step that is worth remembering, if the step is one.
    #[inline]
    pub(in crate::calc) fn key_of<'o>(
        &self,
        step: Step,
        inputs: impl IntoIterator<Item = &'o Operand, IntoIter: Clone>,
    ) -> Option<StepKey> {
        let inputs = inputs.into_iter();
        if inputs.clone().any(is_large) { self.any_key_of(step, inputs) } else { None }
    }

    fn any_key_of<'o>(
        &self,
        step: Step,
        inputs: impl Iterator<Item = &'o Operand>,
    ) -> Option<StepKey> {
        if !(self.takes_short_cuts && self.caches_ranges) {
            return None;
        }
        let inputs = inputs.map(|input| self.identity(input)).collect::<Option<_>>()?;
        Some(StepKey { step, arrays: self.arrays, sheet: self.at.sheet, inputs })
    }

    /// What `make` gives, which is the step of that key.
    #[inline]
    pub(in crate::calc) fn remembering(
        &self,
        key: Option<StepKey>,
        make: impl FnOnce() -> Operand,
    ) -> Operand {
        let Some(key) = key else { return make() };
        // The arrays that are kept count towards the limit on memory, and must not use it up.
        let share = self.settings.limits.memory / 256 / self.settings.threads.max(1) as u64;
        let (results, most) = (&self.work.caches.results, share.min(VALUES_A_GENERATION.1 as u64));
        let known = results.borrow_mut().get(&key, most as usize);
        if let Some(Some(result)) = known {
            let is_array = matches!(result, Operand::Array(_));
            if is_array { SpeedUp::RememberedArray } else { SpeedUp::RememberedCall }.used();
            return result;
        }
        let before = self.work.spent.get();
        let (result, uses) = self.watch_uses(make);
        if uses == Uses::default()
            && !self.work.is_spoiled()
            && self.is_worth_keeping(&result, before)
        {
            let is_kept = known.is_some() || !is_long_array(&result);
            results.borrow_mut().insert(key, is_kept.then(|| result.clone()), most as usize);
        }
        result
    }

    /// Makes as much room as arrays of that size would get.
    pub(super) fn expect_arrays_of(&self, size: usize) {
        let results = &mut self.work.caches.results.borrow_mut();
        results.largest = results.largest.max(size);
    }

    fn is_worth_keeping(&self, result: &Operand, spent_before: u64) -> bool {
        let is_costly = self.work.spent.get().saturating_sub(spent_before) > COSTLY_STEPS;
        match result {
            Operand::Array(_) => is_costly || is_long_array(result),
            // A lookup's answer may be a range, which the same inputs make the same.
            Operand::One(_) | Operand::Range(_) => is_costly,
            _ => false,
        }
    }

    /// What `body` gives, which is the call of a function on `values`.
    #[inline]
    pub(in crate::calc) fn remembering_call(
        &self,
        call: &Call,
        values: &[Operand],
        body: impl Fn() -> Operand,
    ) -> Operand {
        // `SEQUENCE` makes much of little.
        if call.signature.returns == Returns::Anything || values.iter().any(is_large) {
            self.through_results(call, values, &body)
        } else {
            body()
        }
    }

    #[inline(never)]
    fn through_results(
        &self,
        call: &Call,
        values: &[Operand],
        body: &dyn Fn() -> Operand,
    ) -> Operand {
        let results = &self.work.caches.results;
        if results.borrow().costly.contains(&call.id) {
            return self.remembering(self.any_key_of(Step::Call(call.id), values.iter()), body);
        }
        let before = self.work.spent.get();
        let result = body();
        // A lazy argument has no value yet, and so would be missing from the key.
        let is_lazy = |index| call.signature.takes(index) == Takes::Lazy;
        if self.is_worth_keeping(&result, before) && !(0..values.len()).any(is_lazy) {
            results.borrow_mut().costly.insert(call.id);
        }
        result
    }
}
