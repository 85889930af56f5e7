//! Why a formula has no value. A fault is not an error value, so `IFERROR` cannot swallow it.

use std::sync::Arc;
use std::time::Instant;

use rustc_hash::FxHashMap;

use super::Engine;
use crate::syntax::{Area, Cell};
use crate::value::{LimitExceeded, Message};

#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Cycle(Vec<Cell>),
    /// A defined name is defined by itself.
    CircularName(String),
    /// The size of a spill depends on the cells that it spills into.
    RestlessSpill,
    /// A data table needs the results of another.
    TableInTable,
    Limit(LimitExceeded),
    Unsupported(Message),
    Function(FunctionFailure),
    Cancelled,
}

/// Why a program's own function gave no value.
#[derive(Clone, Debug)]
pub struct FunctionFailure(pub crate::Error);

impl PartialEq for FunctionFailure {
    fn eq(&self, other: &Self) -> bool {
        self.0.message() == other.0.message()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Where it arose; `None` in a formula that is in no cell.
    pub cell: Option<Cell>,
    pub cause: Cause,
}

pub type Calculated<T> = Result<T, Arc<Fault>>;

/// A formula takes a second or so to use up its work limit, so a column of such would take hours
/// to fail. A calculation is given up once its failures have cost this many steps.
const MOST_WASTED_STEPS: u64 = 1_000_000_000;

const TURNS_BETWEEN_CHECKS: usize = 256;

#[derive(Clone, Default)]
pub(super) struct Faults {
    /// Cells that have no value. They stay pending, and an edit gives them another try.
    pub of_cell: FxHashMap<Cell, Arc<Fault>>,
    /// What made the calculation under way give up.
    pub halt: Option<Arc<Fault>>,
    /// The work of its formulas that passed a limit.
    wasted_steps: u64,
}

impl Faults {
    /// Begins a calculation.
    pub fn start(&mut self) {
        (self.halt, self.wasted_steps) = (None, 0);
    }

    pub fn waste(&mut self, steps: u64) {
        self.wasted_steps = self.wasted_steps.saturating_add(steps);
    }

    /// Ends the calculation under way, for a cause that is no one cell's.
    #[cold]
    fn give_up(&mut self, cause: Cause) {
        self.halt = Some(Arc::new(Fault { cell: None, cause }));
    }

    pub fn halted(&self) -> Calculated<()> {
        self.halt.clone().map_or(Ok(()), Err)
    }

    /// Takes away the faults that `retry` picks, and tells whose they were.
    pub fn forget(&mut self, retry: impl Fn(&Cause) -> bool) -> Vec<Cell> {
        self.of_cell.extract_if(|_, fault| retry(&fault.cause)).map(|(cell, _)| cell).collect()
    }
}

impl Engine {
    /// Why a cell that was asked for has no value.
    pub fn fault(&self, cell: Cell) -> Option<&Arc<Fault>> {
        let left_pending = || self.faults.halt.as_ref().filter(|_| self.book.is_pending(cell));
        self.faults.of_cell.get(&self.book.anchor(cell)).or_else(left_pending)
    }

    /// The faults so far, each at the cell in which it arose.
    pub fn faults(&self) -> impl Iterator<Item = (Cell, &Fault)> {
        let faults = self.faults.of_cell.iter().map(|(&cell, fault)| (cell, &**fault));
        faults.filter(|(cell, fault)| fault.cell == Some(*cell))
    }

    /// Whether the last calculation ended before it had tried every cell.
    pub fn was_given_up(&self) -> bool {
        self.faults.halt.is_some()
    }

    /// The fault of the first cell without a value, in a range that was asked for.
    pub(super) fn first_fault(&self, area: Area) -> Calculated<()> {
        let pending = self.book.next_pending(area, area.first());
        pending.and_then(|cell| self.fault(cell)).cloned().map_or(Ok(()), Err)
    }

    /// Leaves a pending cell without a value, and gives the calculation up if that dooms it.
    pub(super) fn fail(&mut self, cell: Cell, cause: Cause) {
        let faults = &mut self.faults;
        if cause == Cause::Cancelled {
            return faults.give_up(cause);
        }
        let fault = Arc::new(Fault { cell: Some(cell), cause });
        if faults.wasted_steps > MOST_WASTED_STEPS.saturating_add(self.settings.limits.work) {
            faults.halt = Some(fault.clone());
        }
        faults.of_cell.insert(cell, fault);
    }

    pub fn is_cancelled(&self) -> bool {
        self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
            || self.cancel_when.as_ref().is_some_and(|is_cancelled| is_cancelled())
    }

    /// Whether to give the calculation up. The caller is asked only at every so many `turn`s.
    #[inline(always)]
    pub(super) fn should_stop(&mut self, turn: usize) -> bool {
        if turn.is_multiple_of(TURNS_BETWEEN_CHECKS) && self.is_cancelled() {
            self.faults.give_up(Cause::Cancelled);
        } else if let Err(limit) = self.check_memory(0) {
            self.faults.give_up(Cause::Limit(limit));
        }
        self.faults.halt.is_some()
    }
}
