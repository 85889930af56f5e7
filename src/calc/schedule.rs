//! The scheduler: calculates on demand, on a stack of its own.
//!
//! A frame goes through the pending cells of one range. When a cell's formula turns out to need
//! other ranges, the cell is marked busy, frames for those go on top, and it is tried again
//! after them. Meeting a busy cell is a cycle.
//!
//! With `A1: =B1+1` and `B1: =C1*2`, asking for A1 tries it and learns that it needs B1. B1 is
//! tried and stored, and then A1 is tried again and stored. So a chain of any length needs no
//! call stack, a branch that is not taken is not calculated, and `INDIRECT` needs no special care.

use std::sync::Arc;

use super::fast::WorkAhead;
use super::workspace::{Notes, Uses, Workspace};
use super::{Cause, Cx, Engine, Fault, Notice, Operand};
use crate::book::Mode;
use crate::syntax::{Area, Cell};
use crate::value::ErrorValue;

/// Why a range is calculated, which says what a fault in it means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Demand {
    /// Whoever asks cannot do without it, and so shares its first fault.
    Needed,
    /// As much of it as can be.
    Wanted,
    /// Only `fast` asks like this: the range is likely to be needed, but its faults are no one's.
    Guessed,
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub area: Area,
    pub demand: Demand,
    /// The cell being worked on; those before it are done or have failed.
    pub cell: Cell,
    /// The formula that fills `cell`, while it waits for the frames above.
    pub waiting: Option<Cell>,
    /// Up to this cell, `fast` has looked for batches.
    pub planned: Cell,
}

impl Frame {
    pub fn new(area: Area, demand: Demand) -> Self {
        Self { area, demand, cell: area.first(), waiting: None, planned: area.first() }
    }

    pub fn skip_cell(&mut self) {
        self.cell.row += 1;
    }
}

impl Engine {
    /// Leaves each cell of `area` done, or with a fault.
    pub(super) fn demand(&mut self, area: Area, demand: Demand) {
        if self.book.next_pending(area, area.first()).is_none() {
            return;
        }
        self.started = true;
        let (mut stack, work) = (vec![Frame::new(area, demand)], self.workspaces.take());
        let (mut ahead, mut turn) = (WorkAhead::default(), 0usize);
        while let Some(frame) = stack.last_mut() {
            if self.should_stop(turn) {
                self.unwind(&mut stack, 0);
                break;
            }
            turn = turn.wrapping_add(1);
            if let Some(cell) = frame.waiting.take() {
                self.book.column_mut(cell).set_busy(cell.row, false);
                self.attempt(cell, &mut stack, &work, &mut ahead);
                continue;
            }
            let next = self.book.next_pending(frame.area, frame.cell);
            let Some(next) = next.filter(|_| !ahead.forbids(frame)) else {
                stack.pop();
                continue;
            };
            frame.cell = next;
            let cell = self.book.anchor(next);
            if let Some(fault) = self.faults.of_cell.get(&cell).cloned() {
                ahead.count_failed_cell(frame);
                self.pass_on(fault, &mut stack);
            } else if self.book.slot(cell).is_busy() {
                if !self.drop_guess_that_led_to(cell, &mut stack, &mut ahead) {
                    self.close_cycle(cell, &mut stack);
                }
            } else if !self.work_in_batches(&mut ahead, &mut stack, &work) {
                self.attempt(cell, &mut stack, &work, &mut ahead);
            }
        }
        self.workspaces.give_back(work);
    }

    /// Evaluates the formula of the top frame's cell, and stores its result or makes it wait.
    #[inline]
    fn attempt(
        &mut self,
        cell: Cell,
        stack: &mut Vec<Frame>,
        work: &Workspace,
        ahead: &mut WorkAhead,
    ) {
        let result = self.evaluate_cell(cell, work);
        if work.is_clean() {
            ahead.count_finished_cell();
            self.store(cell, result);
            return self.spread_moves();
        }
        let Notes { needs, cause, uses, wasted_steps } = work.finish();
        self.faults.waste(wasted_steps);
        if let Some(frame) = stack.last_mut()
            && !needs.is_empty()
        {
            frame.waiting = Some(cell);
            self.book.column_mut(cell).set_busy(cell.row, true);
            stack.extend(needs.into_iter().rev().map(|(area, demand)| Frame::new(area, demand)));
            return;
        }
        ahead.count_finished_cell();
        self.remember_uses(cell, uses);
        match cause {
            None => self.store(cell, result),
            Some(Cause::Unsupported(cause)) => self.keep(cell, cause),
            Some(cause) => self.fail(cell, cause),
        }
        self.spread_moves();
    }

    /// What the formula in `cell` comes to, unless it leaves notes in `work` that say otherwise.
    #[inline(always)]
    pub(super) fn evaluate_cell(&self, cell: Cell, work: &Workspace) -> Operand {
        let cx = Cx { at: cell, ..self.context(work) };
        let Some(shape) = self.book.shape(cell) else { return ErrorValue::Ref.into() };
        match self.mode_of(shape) {
            Mode::Table(table) => self.fill_data_table(&cx, **table).unwrap_or_else(Into::into),
            mode => cx.formula(&shape.expr, mode),
        }
    }

    /// To be called before the result is stored.
    pub(super) fn remember_uses(&mut self, cell: Cell, uses: Uses) {
        if let Some(influence) = uses.influence {
            self.influenced.insert(cell, influence);
        }
        if uses.unnamed_range {
            self.unnamed_readers.insert(cell);
        }
        // Where Excel has calculated a formula, its author has seen what it drops.
        let is_meant = |notice: &Notice| {
            *notice == Notice::DroppedValues && !self.book.is_placeholder(self.book.value(cell))
        };
        if let Some(notice) = uses.notice.filter(|notice| !is_meant(notice)) {
            self.notices.insert(cell, notice);
        }
    }

    /// The top frame has met a cell with a fault: so the cell that needs it has that fault too.
    fn pass_on(&mut self, fault: Arc<Fault>, stack: &mut Vec<Frame>) {
        if let Some(frame) = stack.last_mut().filter(|frame| frame.demand != Demand::Needed) {
            return frame.skip_cell();
        }
        while stack.pop_if(|frame| frame.waiting.is_none()).is_some() {}
        if let Some(cell) = stack.last_mut().and_then(|frame| frame.waiting.take()) {
            self.book.column_mut(cell).set_busy(cell.row, false);
            self.faults.of_cell.insert(cell, fault);
        }
    }

    /// The top frame has met the busy cell `head`. The cells that wait from there up are a cycle.
    fn close_cycle(&mut self, head: Cell, stack: &mut Vec<Frame>) {
        let start = stack.iter().rposition(|frame| frame.waiting == Some(head)).unwrap_or(0);
        let cells = stack[start..].iter().filter_map(|frame| frame.waiting).collect();
        self.pass_on(Arc::new(Fault { cell: Some(head), cause: Cause::Cycle(cells) }), stack);
    }

    /// Drops the frames from `length` on. Their cells stay pending, as if they were never started.
    pub(super) fn unwind(&mut self, stack: &mut Vec<Frame>, length: usize) {
        for cell in stack.drain(length..).filter_map(|frame| frame.waiting) {
            self.book.column_mut(cell).set_busy(cell.row, false);
        }
    }
}
