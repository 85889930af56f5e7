//! The values of defined names and of calls of `LAMBDA`s, so that each is not calculated again for
//! each use. A function that calls itself twice then takes as many steps as it has arguments.
//!
//! Most calls never come again, and keeping one costs as much as a cheap call does. So a call is
//! kept only if it took many steps beyond those of the kept calls inside it. Of a long recursion
//! that is every few levels, and whoever joins it later is soon at one of those.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::identity::Identity;
use super::{SpeedUp, weight};
use crate::book::DefinedName;
use crate::calc::lambda::NO_NAMES;
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Influence, Operand};
use crate::syntax::{Cell, Expr, ExprKind, SheetId};
use crate::value::Res;

/// The cache starts again when it takes the room of more values than this.
const MOST_VALUES: usize = 1 << 21;
const VALUES_AN_ENTRY: usize = 16;
/// The generated workbooks have short functions, and must have their calls kept too.
const STEPS_A_KEPT_CALL: u64 = if cfg!(test) { 64 } else { 1000 };

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    /// By its id.
    Name(u32),
    /// Of a `LAMBDA`, by the address of its text.
    Call(usize),
}

#[derive(PartialEq, Eq, Hash)]
struct Key {
    subject: Subject,
    args: SmallVec<[Identity; 2]>,
    /// The sheet of the formula, and whether that is in a cell.
    sheet: SheetId,
    in_cell: bool,
}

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
    known: FxHashMap<Key, Known>,
    /// By their address, the texts that have known calls, and whether a reference in them moves.
    /// While they are held here, no other gets that address.
    texts: FxHashMap<usize, (Arc<[Expr]>, bool)>,
}

impl NameCache {
    /// Holds on to a text, and tells whether a reference in it moves with the cell.
    fn hold(&mut self, text: &Arc<[Expr]>) -> bool {
        let held = self.texts.entry(text.as_ptr().addr());
        let held = held.or_insert_with(|| {
            let mut moves = false;
            for part in text.iter() {
                part.walk(&mut |part| moves |= matches!(&part.kind, ExprKind::Ref(r) if r.moves()));
            }
            (text.clone(), moves)
        });
        held.1
    }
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
        let key = self.key_for(Subject::Name(name.id));
        if let Some(value) = self.recall_value(&key) {
            SpeedUp::RememberedName.used();
            return Ok(value);
        }
        let (value, uses) = self.watch_uses(evaluate);
        value.inspect(|value| self.memorise_value(key, name.moves, value, uses))
    }

    /// The parameters and body of a name that is just a `LAMBDA`, which can then be called without
    /// making a value of it first.
    #[inline]
    pub(in crate::calc) fn text_of_lambda<'n>(
        &self,
        name: &'n DefinedName,
    ) -> Option<&'n Arc<[Expr]>> {
        let ExprKind::Call(call) = &name.expr.kind else { return None };
        // A name whose references move must leave a note of that, as the plain way does.
        if !self.takes_short_cuts || name.moves || call.signature.name != "LAMBDA" {
            return None;
        }
        SpeedUp::NamedLambda.used();
        Some(&call.args)
    }

    /// Calls a `LAMBDA` that sees no other's parameters, unless it has had these arguments before.
    #[inline]
    pub(in crate::calc) fn call_remembering(
        &self,
        text: &Arc<[Expr]>,
        args: &[Operand],
    ) -> Res<Operand> {
        let call = || self.call_written(text, &NO_NAMES, args);
        if !self.takes_short_cuts {
            return call();
        } else if let Some(value) = self.recall_call(text, args) {
            SpeedUp::RememberedLambda.used();
            return Ok(value);
        }
        let in_kept_calls = &self.work.caches.steps_in_kept_calls;
        let steps_not_kept = || self.work.spent.get().wrapping_sub(in_kept_calls.get());
        let before = steps_not_kept();
        let (value, uses) = self.watch_uses(call);
        let steps = steps_not_kept().wrapping_sub(before);
        if let Ok(value) = &value
            && steps >= STEPS_A_KEPT_CALL
            && self.memorise_call(text, args, value, uses).is_some()
        {
            in_kept_calls.set(in_kept_calls.get().wrapping_add(steps));
        }
        value
    }

    // These stand apart, so that a deep recursion does not have their frames on its stack.

    #[inline(never)]
    fn recall_call(&self, text: &Arc<[Expr]>, args: &[Operand]) -> Option<Operand> {
        self.recall_value(&self.key_of_call(text, args)?)
    }

    /// `None` for a call whose arguments could not be told from others.
    #[inline(never)]
    fn memorise_call(
        &self,
        text: &Arc<[Expr]>,
        args: &[Operand],
        value: &Operand,
        uses: Uses,
    ) -> Option<()> {
        let key = self.key_of_call(text, args)?;
        let moves = self.work.caches.names.borrow_mut().hold(text);
        self.memorise_value(key, moves, value, uses);
        Some(())
    }

    #[inline(always)]
    fn key_of_call(&self, text: &Arc<[Expr]>, args: &[Operand]) -> Option<Key> {
        let mut key = self.key_for(Subject::Call(text.as_ptr().addr()));
        for arg in args {
            key.args.push(self.identity(arg)?);
        }
        Some(key)
    }

    fn key_for(&self, subject: Subject) -> Key {
        Key { subject, args: SmallVec::new(), sheet: self.at.sheet, in_cell: self.in_cell }
    }

    #[inline(never)]
    fn recall_value(&self, key: &Key) -> Option<Operand> {
        let cache = &mut *self.work.caches.names.borrow_mut();
        if cache.epoch != self.engine.epoch || cache.values > MOST_VALUES {
            *cache = NameCache { epoch: self.engine.epoch, ..NameCache::default() };
        }
        let known = cache.known.get(key).filter(|known| {
            known.only_for.is_none_or(|cell| cell == self.at)
                && known.only_in_attempt.is_none_or(|then| then == self.work.caches.attempts.get())
        })?;
        self.note_uses(&known.uses);
        Some(known.value.clone())
    }

    #[inline(never)]
    fn memorise_value(&self, key: Key, moves: bool, value: &Operand, uses: Uses) {
        // Each use of a name draws random numbers of its own.
        if uses.influence == Some(Influence::Chance) {
            return;
        }
        let known = Known {
            value: value.clone(),
            only_for: (uses.own_cell || moves).then_some(self.at),
            only_in_attempt: self.work.is_spoiled().then(|| self.work.caches.attempts.get()),
            uses,
        };
        let cache = &mut *self.work.caches.names.borrow_mut();
        let room = |value: &Operand| weight(value) + VALUES_AN_ENTRY;
        let freed = cache.known.insert(key, known).map_or(0, |old| room(&old.value));
        // A text weighs more once fewer values share it, so more may be freed than was counted.
        cache.values = (cache.values + room(value)).saturating_sub(freed);
    }
}
