//! The values of defined names and of calls of `LAMBDA`s, so that each is not calculated again for
//! each use. A function that calls itself twice then takes as many steps as it has arguments.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::SpeedUp;
use super::identity::Identity;
use crate::book::DefinedName;
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Influence, Operand};
use crate::syntax::{Cell, Expr, ExprKind, SheetId};
use crate::value::Res;

/// The cache starts again when it takes the room of more values than this.
const MOST_VALUES: usize = 1 << 21;
const VALUES_AN_ENTRY: usize = 16;
/// Most calls never come again, so a call is kept only when its hash is among so many recent ones.
const RECENT_CALLS: usize = 1 << 16;

#[derive(PartialEq, Eq, Hash)]
enum Subject {
    /// By its id.
    Name(u32),
    /// A `LAMBDA` by the address of its text, and its arguments.
    Call(usize, SmallVec<[Identity; 2]>),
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
    /// With the sheet of the formula, and whether that is in a cell.
    known: FxHashMap<(Subject, SheetId, bool), Known>,
    /// By their address, the texts that have known calls, and whether a reference in them moves.
    /// While they are held here, no other gets that address.
    texts: FxHashMap<usize, (Arc<[Expr]>, bool)>,
    recent_calls: Vec<u32>,
}

impl NameCache {
    fn forget_if_stale(&mut self, epoch: u64) {
        if self.epoch != epoch || self.values > MOST_VALUES {
            let recent_calls = std::mem::take(&mut self.recent_calls);
            *self = Self { epoch, recent_calls, ..Self::default() };
        }
    }

    /// Notes a call, and tells whether it is likely to have come before.
    fn has_seen(&mut self, call: &Subject) -> bool {
        self.recent_calls.resize(RECENT_CALLS, 0);
        let hash = FxBuildHasher.hash_one(call);
        let mark = (hash >> 32) as u32;
        std::mem::replace(&mut self.recent_calls[hash as usize % RECENT_CALLS], mark) == mark
    }

    /// Holds on to a text, and tells whether a reference in it moves with the cell.
    fn hold(&mut self, text: &Arc<[Expr]>) -> bool {
        let held = self.texts.entry(text.as_ptr().addr()).or_insert_with(|| {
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
        self.work.caches.names.borrow_mut().forget_if_stale(self.engine.epoch);
        self.remembering_value(Subject::Name(name.id), name.moves, evaluate)
    }

    /// What `evaluate` gives, which is the call of a `LAMBDA` that sees no other's parameters.
    pub(in crate::calc) fn remembering_lambda(
        &self,
        text: &Arc<[Expr]>,
        args: &[Operand],
        evaluate: impl FnOnce() -> Res<Operand>,
    ) -> Res<Operand> {
        match self.takes_short_cuts.then(|| self.repeated_call(text, args)).flatten() {
            Some((subject, moves)) => self.remembering_value(subject, moves, evaluate),
            None => evaluate(),
        }
    }

    #[inline(never)]
    fn repeated_call(&self, text: &Arc<[Expr]>, args: &[Operand]) -> Option<(Subject, bool)> {
        let mut identities = SmallVec::new();
        for arg in args {
            identities.push(self.identity(arg)?);
        }
        let call = Subject::Call(text.as_ptr().addr(), identities);
        let cache = &mut self.work.caches.names.borrow_mut();
        cache.forget_if_stale(self.engine.epoch);
        cache.has_seen(&call).then(|| (call, cache.hold(text)))
    }

    fn remembering_value(
        &self,
        subject: Subject,
        moves: bool,
        evaluate: impl FnOnce() -> Res<Operand>,
    ) -> Res<Operand> {
        let key = (subject, self.at.sheet, self.in_cell);
        if let Some(value) = self.recall_value(&key) {
            return Ok(value);
        }
        let (value, uses) = self.watch_uses(evaluate);
        let value = value?;
        self.memorise_value(key, moves, &value, uses);
        Ok(value)
    }

    // These stand apart, so that a deep recursion does not have their frames on its stack.

    #[inline(never)]
    fn recall_value(&self, key: &(Subject, SheetId, bool)) -> Option<Operand> {
        let (cache, attempt) = (self.work.caches.names.borrow(), &self.work.caches.attempts);
        let known = cache.known.get(key).filter(|known| {
            known.only_for.is_none_or(|cell| cell == self.at)
                && known.only_in_attempt.is_none_or(|then| then == attempt.get())
        })?;
        let is_name = matches!(key.0, Subject::Name(_));
        if is_name { SpeedUp::RememberedName } else { SpeedUp::RememberedLambda }.used();
        self.note_uses(&known.uses);
        Some(known.value.clone())
    }

    #[inline(never)]
    fn memorise_value(
        &self,
        key: (Subject, SheetId, bool),
        moves: bool,
        value: &Operand,
        uses: Uses,
    ) {
        let cache = &mut *self.work.caches.names.borrow_mut();
        let is_forgotten = matches!(key.0, Subject::Call(at, _) if !cache.texts.contains_key(&at));
        // Each use of a name draws random numbers of its own.
        if uses.influence == Some(Influence::Chance) || is_forgotten {
            return;
        }
        let known = Known {
            value: value.clone(),
            only_for: (uses.own_cell || moves).then_some(self.at),
            only_in_attempt: self.work.is_spoiled().then(|| self.work.caches.attempts.get()),
            uses,
        };
        let room = |value: &Operand| super::size(value) + VALUES_AN_ENTRY;
        cache.values += room(value);
        cache.values -= cache.known.insert(key, known).map_or(0, |old| room(&old.value));
    }
}
