//! The values of defined names, so that a name is not calculated again for each use.

use rustc_hash::FxHashMap;

use super::SpeedUp;
use crate::book::DefinedName;
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Influence, Operand};
use crate::syntax::{Cell, SheetId};
use crate::value::Res;

/// The cache starts again when its arrays hold more values than this.
const MOST_VALUES: usize = 1 << 22;

struct Known {
    value: Operand,
    uses: Uses,
    /// The cell that it was calculated for, if that matters.
    only_for: Option<Cell>,
    /// A value made with stand-ins serves only the attempt that is spoiled by them anyway.
    only_in_attempt: Option<u64>,
}

/// It is good for one epoch of the engine, in which no cell that is done changes.
#[derive(Default)]
pub struct NameCache {
    epoch: u64,
    values: usize,
    /// By the name's id, the sheet of the formula, and whether that is in a cell.
    known: FxHashMap<(u32, SheetId, bool), Known>,
}

impl Cx<'_> {
    /// What `evaluate` gives, which is the value of `name`.
    pub(in crate::calc) fn remembering_name(
        &self,
        name: &DefinedName,
        evaluate: impl FnOnce() -> Res<Operand>,
    ) -> Res<Operand> {
        if !self.takes_short_cuts {
            return evaluate();
        }
        let (cache, attempt) = (&self.work.caches.names, self.work.caches.attempts.get());
        let key = (name.id, self.at.sheet, self.in_cell);
        if cache.borrow().epoch != self.engine.epoch || cache.borrow().values > MOST_VALUES {
            cache.replace(NameCache { epoch: self.engine.epoch, ..NameCache::default() });
        }
        if let Some(known) = cache.borrow().known.get(&key)
            && known.only_for.is_none_or(|cell| cell == self.at)
            && known.only_in_attempt.is_none_or(|then| then == attempt)
        {
            SpeedUp::RememberedName.used();
            self.note_uses(&known.uses);
            return Ok(known.value.clone());
        }
        let (value, uses) = self.watch_uses(evaluate);
        let value = value?;
        // Each use of a name draws random numbers of its own.
        if uses.influence != Some(Influence::Chance) {
            let known = Known {
                value: value.clone(),
                only_for: (uses.own_cell || name.moves).then_some(self.at),
                only_in_attempt: self.work.is_spoiled().then_some(attempt),
                uses,
            };
            let cache = &mut *cache.borrow_mut();
            cache.values += size(&value);
            cache.values -= cache.known.insert(key, known).map_or(0, |old| size(&old.value));
        }
        Ok(value)
    }
}

fn size(value: &Operand) -> usize {
    if let Operand::Array(array) = value { array.stored().len() } else { 1 }
}
