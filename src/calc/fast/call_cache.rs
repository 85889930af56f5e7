//! The last few costly calls. `MODE($A$1:$A$9000)` or `UNIQUE(A:A)` in a formula that is filled
//! down is then worked out once, whatever the function.

use std::collections::VecDeque;

use smallvec::SmallVec;

use super::SpeedUp;
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Operand};
use crate::syntax::{Area, Call, SheetId, Takes};
use crate::value::Scalar;

const MOST_CALLS: usize = 16;
const COSTLY_STEPS: u64 = 500;
const LARGEST_ARRAY: usize = 1 << 18;

#[derive(PartialEq)]
enum Argument {
    Value(Scalar),
    Omitted,
    /// With the version of its cells.
    Range(Area, u64),
}

/// All that a function's body can see, unless it asks for more, which leaves a note.
#[derive(PartialEq)]
struct CallKey {
    function: u16,
    arrays: bool,
    sheet: SheetId,
    args: SmallVec<[Argument; 4]>,
}

impl CallKey {
    /// `None` if an argument cannot be compared, or is lazy and so has no value yet.
    fn new(cx: &Cx, call: &Call, values: &[Operand]) -> Option<Self> {
        let argument = |(index, value): (usize, &Operand)| match value {
            _ if call.signature.takes(index) == Takes::Lazy => None,
            Operand::One(value) => Some(Argument::Value(value.clone())),
            Operand::Omitted => Some(Argument::Omitted),
            Operand::Range(area) => Some(Argument::Range(*area, cx.version(*area))),
            _ => None,
        };
        let args = values.iter().enumerate().map(argument).collect::<Option<_>>()?;
        Some(Self { function: call.id, arrays: cx.arrays, sheet: cx.at.sheet, args })
    }
}

#[derive(Default)]
pub struct CallCache(VecDeque<(CallKey, Operand)>);

impl Cx<'_> {
    /// What `body` gives, which is the call of a function on `values`.
    #[inline]
    pub(in crate::calc) fn remembering_call(
        &self,
        call: &Call,
        values: &[Operand],
        body: impl Fn() -> Operand,
    ) -> Operand {
        let is_large = |value: &Operand| value.area().is_some_and(|area| self.caches(area.rows()));
        if values.iter().any(is_large) && self.takes_short_cuts {
            self.through_call_cache(call, values, &body)
        } else {
            body()
        }
    }

    #[inline(never)]
    fn through_call_cache(
        &self,
        call: &Call,
        values: &[Operand],
        body: &dyn Fn() -> Operand,
    ) -> Operand {
        let (cache, key) = (&self.work.caches.calls, || CallKey::new(self, call, values));
        if cache.borrow().0.iter().any(|(known, _)| known.function == call.id)
            && let Some(key) = key()
            && let Some((_, result)) = cache.borrow().0.iter().find(|(known, _)| *known == key)
        {
            SpeedUp::RememberedCall.used();
            return result.clone();
        }
        let before = self.work.spent.get();
        let (result, uses) = self.watch_uses(body);
        let is_keepable = match &result {
            Operand::Array(array) => array.stored().len() <= LARGEST_ARRAY,
            other => matches!(other, Operand::One(_)),
        };
        if is_keepable
            && self.work.spent.get() - before > COSTLY_STEPS
            && uses == Uses::default()
            && !self.work.is_spoiled()
            && let Some(key) = key()
        {
            let calls = &mut cache.borrow_mut().0;
            calls.truncate(MOST_CALLS - 1);
            calls.push_front((key, result.clone()));
        }
        result
    }
}
