//! The notes that a formula leaves while it is evaluated.
//!
//! The evaluator never waits. When it meets a cell that is not done, or something it cannot do,
//! it makes a note and goes on with an error value. The scheduler reads the notes and throws that
//! result away, so no function can swallow them.

use std::cell::{Cell as Shared, RefCell};
use std::sync::{Mutex, PoisonError};

use rand::rngs::Xoshiro256PlusPlus;
use smallvec::SmallVec;

use super::Cause;
use super::fast::Caches;
use super::memory::WatchedArrays;
use super::schedule::Demand;
use crate::syntax::Area;
use crate::value::Message;

/// What a result depends on, other than the cells that its formula names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Influence {
    /// A macro, another file, or a function that is left out.
    Outside,
    Machine,
    Clock,
    Chance,
}

/// What a user should know of a formula that does have a result.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Notice {
    UnknownFunction(Message),
    /// A legacy formula took one value of several.
    DroppedValues,
    /// It keeps its value because the calculation was to go on in spite of its cycle.
    InCycle,
}

/// What a formula has used, apart from the cells that its text names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Uses {
    pub influence: Option<Influence>,
    pub unnamed_range: bool,
    /// Its own place or spelling, other than through the values of its references.
    pub own_cell: bool,
    pub notice: Option<Notice>,
}

/// A formula has `needs` or a `cause`, whichever it met first, and never both.
#[derive(Default)]
pub struct Notes {
    /// Ranges that were read too early.
    pub needs: SmallVec<[(Area, Demand); 2]>,
    pub cause: Option<Cause>,
    pub uses: Uses,
    /// The work that it had done when it passed a limit.
    pub wasted_steps: u64,
}

/// One thread's scratch paper.
#[derive(Default)]
pub struct Workspace {
    pub(super) notes: RefCell<Notes>,
    pub(super) has_notes: Shared<bool>,
    pub(super) random: RefCell<Option<Xoshiro256PlusPlus>>,
    /// The steps of work that the formula has taken.
    pub(super) spent: Shared<u64>,
    /// At so many steps it is time to look at the limit, and to ask whether to go on.
    pub(super) checkpoint: Shared<u64>,
    pub(super) arrays: RefCell<WatchedArrays>,
    pub(super) caches: Caches,
}

impl Workspace {
    /// Whether there is nothing to note beside the result.
    #[inline]
    pub fn is_clean(&self) -> bool {
        !self.has_notes.get()
    }

    /// Whether the result is going to be thrown away.
    pub fn is_spoiled(&self) -> bool {
        let notes = self.notes.borrow();
        !notes.needs.is_empty() || notes.cause.is_some()
    }

    /// Takes the notes, which makes the workspace ready for the next formula.
    pub fn finish(&self) -> Notes {
        self.has_notes.set(false);
        self.random.take();
        self.caches.end_attempt();
        self.notes.take()
    }
}

/// The workspaces that no thread is using. A copy of an engine starts without them.
#[derive(Default)]
pub struct Workspaces(Mutex<Vec<Workspace>>);

impl Workspaces {
    pub fn take(&self) -> Workspace {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    pub fn give_back(&self, work: Workspace) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push(work);
    }
}

impl Clone for Workspaces {
    fn clone(&self) -> Self {
        Self::default()
    }
}
