//! The speed-ups. None of them changes a result, and `Settings::plain` turns them all off.
//!
//! The plain interpreter calls into here at a few places, each of which can answer "do it
//! yourself". A speed-up narrows down where to look, or remembers an answer. It never restates a
//! rule, but is handed it. The generated tests hold each one to the plain interpreter's results.

mod batch;
mod bounds;
mod criteria;
mod filing;
mod guess;
mod identity;
mod index;
mod lanes;
mod legacy;
mod memo;
mod name_cache;
mod narrow;
mod operands;
mod ranked;
mod results;
mod running_totals;
mod sorted;
mod trials;
mod wide;
mod wildcards;

use std::cell::{Cell as Shared, RefCell};

pub(super) use guess::WorkAhead;
pub use legacy::{take_formulas_as_typed, typed_shape};
pub(super) use narrow::{NamedMask, Reducer};
pub(super) use results::Step;
pub(super) use trials::Plans;

use super::memory::text_bytes;
use super::workspace::Uses;
use super::{Cx, Operand};
use crate::value::Scalar;

/// Ranges with fewer rows than this are simply scanned.
const SMALL: usize = 48;
/// How many scans of a range cost as much as indexing it. Nothing is built before then, so a range
/// that is asked about once pays nothing.
const SCANS: usize = 2;

/// What one thread remembers from one formula to the next.
#[derive(Default)]
pub struct Caches {
    indexes: RefCell<filing::Lines<index::Index>>,
    texts: RefCell<filing::Lines<wildcards::Texts>>,
    sorted: RefCell<sorted::SortedCopies>,
    rankings: RefCell<ranked::Rankings>,
    totals: RefCell<running_totals::RunningTotals>,
    bounds: RefCell<bounds::Bounds>,
    tries: RefCell<narrow::Tries>,
    row_orders: RefCell<narrow::RowOrders>,
    done_columns: RefCell<wide::DoneColumns>,
    results: RefCell<results::Results>,
    names: RefCell<name_cache::NameCache>,
    memo: RefCell<memo::ByType>,
    buffer: Shared<String>,
    /// Counts the attempts at a formula that left notes.
    attempts: Shared<u64>,
    /// The work of all the calls that `names` has kept.
    steps_in_kept_calls: Shared<u64>,
}

impl Caches {
    pub(super) fn end_attempt(&self) {
        self.attempts.set(self.attempts.get() + 1);
    }
}

impl Cx<'_> {
    /// Whether work on a range of so many rows is worth remembering.
    #[inline]
    fn caches(&self, rows: usize) -> bool {
        rows >= SMALL && self.caches_ranges
    }

    /// What `evaluate` gives, and what it alone has used.
    fn watch_uses<T>(&self, evaluate: impl FnOnce() -> T) -> (T, Uses) {
        let before = std::mem::take(&mut self.work.notes.borrow_mut().uses);
        let result = evaluate();
        let uses = std::mem::replace(&mut self.work.notes.borrow_mut().uses, before);
        self.note_uses(&uses);
        (result, uses)
    }

    fn note_uses(&self, uses: &Uses) {
        if let Some(influence) = uses.influence {
            self.influenced_by(influence);
        }
        if uses.unnamed_range {
            self.reads_unnamed_range();
        }
        if let Some(notice) = &uses.notice {
            self.notice(notice.clone());
        }
        self.work.notes.borrow_mut().uses.own_cell |= uses.own_cell;
    }
}

/// The memory that a result takes, its texts included, counted in values.
fn weight(result: &Operand) -> usize {
    let values = match result {
        Operand::Array(array) => array.stored(),
        Operand::One(value) => std::slice::from_ref(value),
        _ => &[],
    };
    values.len() + text_bytes(values) as usize / size_of::<Scalar>()
}

macro_rules! speed_ups {
    ($($name:ident),* $(,)?) => {
        /// Each way in which this folder does something that the plain interpreter does not.
        #[derive(Clone, Copy, Debug)]
        pub enum SpeedUp {
            $($name),*
        }

        #[cfg(test)]
        impl SpeedUp {
            pub const ALL: &[Self] = &[$(Self::$name),*];
        }
    };
}

speed_ups!(
    Batch,
    Threads,
    ChainFromTop,
    DroppedGuess,
    GuessesUsedUp,
    TypedAsLegacy,
    OperatorInPlace,
    RememberedCall,
    RememberedArray,
    RememberedName,
    RememberedLambda,
    NamedLambda,
    RememberedWork,
    IndexedLookup,
    IndexedRow,
    IndexedArray,
    IndexedCount,
    IndexedOthers,
    IndexedCriteria,
    IndexedCriteriaAheadOfValues,
    IndexedPattern,
    PatternByFragment,
    SortedNumbers,
    SortedFollows,
    SortedArray,
    RankedStretch,
    RankedFewRows,
    RankedWithinKey,
    RankedTotals,
    RankedBetween,
    RankedSieve,
    Lanes,
    ResumedTotals,
    SplitTotals,
    TotalsAcross,
    KnownDoneColumns,
    Narrowed,
    NarrowedLookup,
    NarrowedByOrder,
    NarrowedBetween,
    NarrowedToCount,
    NarrowedThroughIndex,
    NarrowedBySearch,
    NarrowedOnce,
    NarrowedByName,
    NamedMaskInFull,
    RecursiveMask,
    LookedNearStart,
    TrialReopened,
    TrialOnTape,
    TrialInOrder,
    TrialThreads,
);

#[cfg(test)]
static TIMES_USED: [std::sync::atomic::AtomicU64; SpeedUp::ALL.len()] =
    [const { std::sync::atomic::AtomicU64::new(0) }; SpeedUp::ALL.len()];

impl SpeedUp {
    /// Counts a use, so that the generated tests can show that they reach every speed-up.
    #[inline(always)]
    fn used(self) {
        #[cfg(test)]
        TIMES_USED[self as usize].fetch_add(1, std::sync::atomic::Ordering::Relaxed);
    }

    #[cfg(test)]
    pub fn times_used(self) -> u64 {
        TIMES_USED[self as usize].load(std::sync::atomic::Ordering::Relaxed)
    }
}
