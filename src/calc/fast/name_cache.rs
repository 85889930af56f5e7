//! The values of defined names and of calls of `LAMBDA`s, so that each is not calculated again for
//! each use. A function that calls itself twice then takes as many steps as it has arguments.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SpeedUp;
use super::identity::Identity;
use crate::book::DefinedName;
use crate::calc::workspace::Uses;
use crate::calc::{Cx, Influence, Operand};
use crate::syntax::{Cell, Expr, ExprKind, SheetId};
use crate::value::Res;

/// The cache starts again when it takes the room of more values than this.
const MOST_VALUES: usize = 1 << 22;
const VALUES_AN_ENTRY: usize = 16;
/// A `LAMBDA` may miss so many times, and so many more for each hit. Then it is left alone for a
/// while, since remembering calls that never come again only slows them.
const FIRST_CREDIT: i32 = 256;
const CREDIT_A_HIT: i32 = 64;
const CALLS_LEFT_ALONE: i32 = 1 << 14;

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

struct Callee {
    /// Keeps its address from being given to another.
    _text: Arc<[Expr]>,
    /// Whether a reference in it moves with the cell.
    moves: bool,
    /// Below 0, it counts the calls that are still to be left alone.
    credit: i32,
}

/// It is good for one epoch of the engine, in which no cell that is done changes.
#[derive(Default)]
pub struct NameCache {
    epoch: u64,
    values: usize,
    /// With the sheet of the formula, and whether that is in a cell.
    known: FxHashMap<(Subject, SheetId, bool), Known>,
    callees: FxHashMap<usize, Callee>,
}

impl NameCache {
    fn forget_if_stale(&mut self, epoch: u64) {
        if self.epoch != epoch || self.values > MOST_VALUES {
            (self.epoch, self.values, self.known) = (epoch, 0, FxHashMap::default());
        }
        if self.callees.len() > 1 << 12 {
            *self = Self { epoch, ..Self::default() };
        }
    }

    /// Whether the text's references move; `None` if this call is to be left alone.
    fn admit(&mut self, text: &Arc<[Expr]>) -> Option<bool> {
        let callee = self.callees.entry(text.as_ptr().addr()).or_insert_with(|| {
            let mut moves = false;
            for part in text.iter() {
                part.walk(&mut |part| moves |= matches!(&part.kind, ExprKind::Ref(r) if r.moves()));
            }
            Callee { _text: text.clone(), moves, credit: FIRST_CREDIT }
        });
        callee.credit = match callee.credit {
            0 => -CALLS_LEFT_ALONE,
            -1 => FIRST_CREDIT,
            credit => credit - credit.signum(),
        };
        (callee.credit >= 0).then_some(callee.moves)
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
        let subject = || {
            let cache = &mut self.work.caches.names.borrow_mut();
            cache.forget_if_stale(self.engine.epoch);
            let moves = cache.admit(text)?;
            let args = args.iter().map(|arg| self.identity(arg)).collect::<Option<_>>()?;
            Some((Subject::Call(text.as_ptr().addr(), args), moves))
        };
        match self.takes_short_cuts.then(subject).flatten() {
            Some((subject, moves)) => self.remembering_value(subject, moves, evaluate),
            None => evaluate(),
        }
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

    // These two stand apart, so that a deep recursion does not have their frames on its stack.

    #[inline(never)]
    fn recall_value(&self, key: &(Subject, SheetId, bool)) -> Option<Operand> {
        let (cache, attempt) =
            (&mut *self.work.caches.names.borrow_mut(), &self.work.caches.attempts);
        let known = cache.known.get(key).filter(|known| {
            known.only_for.is_none_or(|cell| cell == self.at)
                && known.only_in_attempt.is_none_or(|then| then == attempt.get())
        })?;
        if let Subject::Call(address, _) = key.0 {
            SpeedUp::RememberedLambda.used();
            let callee = cache.callees.get_mut(&address)?;
            callee.credit = (callee.credit + CREDIT_A_HIT).min(CALLS_LEFT_ALONE);
        } else {
            SpeedUp::RememberedName.used();
        }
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
        let is_forgotten =
            matches!(key.0, Subject::Call(at, _) if !cache.callees.contains_key(&at));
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
