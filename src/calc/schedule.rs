//! The scheduler: calculates on demand, on a stack of its own.
//!
//! A frame goes through the pending cells of one range. When a cell's formula turns out to need
//! other ranges, the cell is marked busy, frames for those go on top, and it is tried again
//! after them. Meeting a busy cell is a cycle.

use std::sync::Arc;

use super::batch::Batch;
use super::context::Workspace;
use super::{Cause, Cx, Engine, Fault, Influence, Operand};
use crate::book::{Mode, Slot};
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Message, Scalar};

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub area: Area,
    /// The cell being worked on; those before it are done or have failed.
    pub cell: Cell,
    /// Up to this cell, batches have been looked for.
    pub planned: Cell,
    /// Whether `cell` waits for the frames above.
    pub waiting: bool,
    /// Whether the waiting cell below surely needs this range. If it only might, neither a
    /// fault nor a cycle met here is its concern.
    needed: bool,
}

impl Frame {
    pub fn new(area: Area, needed: bool) -> Self {
        Self { area, cell: area.first(), planned: area.first(), waiting: false, needed }
    }

    fn skip(&mut self) {
        self.cell.row += 1;
    }
}

#[derive(Default)]
pub(super) struct Stack {
    pub frames: Vec<Frame>,
    pub batches: Vec<Batch>,
    /// How often a deep chain has been looked at for a shorter way.
    pub shortcuts: u32,
    /// Under iterative calculation, the cells at which cycles were cut.
    cuts: Vec<Cell>,
}

impl Engine {
    /// Leaves each cell of `area` done, or with a fault.
    pub(super) fn demand(&mut self, area: Area) {
        if self.book.next_pending(area, area.first()).is_none() {
            return;
        }
        let cuts = self.run(area);
        if !cuts.is_empty() {
            self.iterate(cuts);
            self.run(area);
        }
    }

    /// Goes round the cycles until they settle, as the file asks.
    fn iterate(&mut self, mut cuts: Vec<Cell>) {
        let Some(iteration) = self.book.iteration else { return };
        cuts.sort_unstable();
        cuts.dedup();
        for _ in 1..iteration.rounds {
            let before: Vec<_> = cuts.iter().map(|&cell| self.book.value(cell).clone()).collect();
            cuts.iter().for_each(|&cell| self.reopen(cell));
            cuts.iter().for_each(|&cell| drop(self.run(cell.into())));
            let settled = |(&cell, before): (&Cell, &Scalar)| match (self.book.value(cell), before)
            {
                (Scalar::Number(now), Scalar::Number(before)) => {
                    (now - before).abs() < iteration.change
                }
                (now, before) => now == before,
            };
            if cuts.iter().zip(&before).all(settled) {
                break;
            }
        }
    }

    fn run(&mut self, area: Area) -> Vec<Cell> {
        self.started = true;
        let (mut stack, work) = (Stack::default(), self.workspaces.take());
        stack.frames.push(Frame::new(area, false));
        while let Some(frame) = stack.frames.last_mut() {
            if !frame.waiting {
                let Some(next) = self.book.next_pending(frame.area, frame.cell) else {
                    stack.frames.pop();
                    continue;
                };
                frame.cell = next;
            }
            let (mut cell, resumed) = (frame.cell, std::mem::take(&mut frame.waiting));
            let mut slot = self.book.slot(cell);
            if slot.block().is_some() {
                cell = self.book.anchor(cell);
                slot = self.book.slot(cell);
            }
            if resumed {
                self.book.column_mut(cell).set_busy(cell.row, false);
            } else if let Some(fault) = self.faults.get(&cell).cloned() {
                self.pass_on(fault, &mut stack);
                continue;
            } else if slot.is_busy() {
                self.cycle(cell, &mut stack);
                continue;
            } else if self.batch(&mut stack, &work) {
                continue;
            }
            self.attempt(cell, slot, &mut stack.frames, &work);
            if stack.frames.len() > 256 << stack.shortcuts {
                self.start_from_top(cell, &mut stack);
            }
        }
        self.workspaces.give_back(work);
        stack.cuts
    }

    #[inline]
    fn attempt(&mut self, cell: Cell, slot: Slot, frames: &mut Vec<Frame>, work: &Workspace) {
        let Some(shape) = slot.shape().map(|shape| &self.book.sheet(cell.sheet).shapes[shape])
        else {
            // No cell is pending without a formula; were one, it must not be met again.
            return frames.last_mut().into_iter().for_each(Frame::skip);
        };
        let result = match &shape.mode {
            Mode::Table(table) => self.what_if(cell, **table, work),
            mode => Cx { at: cell, ..self.context(work) }.formula(&shape.expr, mode),
        };
        let result = match result {
            Operand::One(value) if work.is_clean() && matches!(shape.mode, Mode::Legacy) => {
                return self.store_one(cell, value);
            }
            other => other,
        };
        let (needs, cause, notes) = work.finish();
        if let (Some(frame), false) = (frames.last_mut(), needs.is_empty()) {
            frame.waiting = true;
            self.book.column_mut(cell).set_busy(cell.row, true);
            return frames
                .extend(needs.iter().enumerate().rev().map(|(i, &area)| Frame::new(area, i == 0)));
        }
        self.note(cell, notes);
        match cause {
            None => self.store(cell, result),
            Some(Cause::Unsupported(cause)) => self.keep(cell, cause),
            Some(cause) => self.fail(cell, cause),
        }
    }

    pub(super) fn fail(&mut self, cell: Cell, cause: Cause) {
        self.faults.insert(cell, Arc::new(Fault { cell: Some(cell), cause }));
    }

    pub(super) fn note(&mut self, cell: Cell, (influence, strayed): (Option<Influence>, bool)) {
        self.influenced.extend(influence.map(|influence| (cell, influence)));
        self.strays.extend(strayed.then_some(cell));
    }

    /// Lets the saved result of a formula that cannot be calculated stand.
    fn keep(&mut self, cell: Cell, cause: Message) {
        if self.book.value(cell).is_blank() {
            self.book.column_mut(cell).finish(cell.row, ErrorValue::Name.into());
        }
        self.freeze(cell);
        self.kept.insert(cell, cause);
        if let Some(order) = &mut self.order {
            order.push(cell);
        }
    }

    /// Calls done whatever the cells of a formula hold now.
    fn freeze(&mut self, anchor: Cell) {
        for cell in self.book.block(anchor).unwrap_or(anchor.into()).cells() {
            let value = self.book.value(cell).clone();
            self.book.column_mut(cell).finish(cell.row, value);
        }
    }

    /// The top frame has met a cell with a fault: so the cell that needs it has that fault too.
    fn pass_on(&mut self, fault: Arc<Fault>, stack: &mut Stack) {
        let frames = &mut stack.frames;
        if let Some(frame) = frames.last_mut().filter(|frame| !frame.needed) {
            return frame.skip();
        }
        while frames.pop_if(|frame| !frame.waiting).is_some() {}
        if let Some(frame) = frames.last_mut() {
            let cell = self.book.anchor(frame.cell);
            frame.waiting = false;
            self.book.column_mut(cell).set_busy(cell.row, false);
            self.faults.insert(cell, fault);
        }
    }

    /// The top frame has met the busy cell `head`.
    fn cycle(&mut self, head: Cell, stack: &mut Stack) {
        let (frames, mut cells) = (&mut stack.frames, Vec::new());
        let top = frames.len() - 1;
        for index in (0..=top).rev() {
            if frames[index].waiting {
                cells.push(self.book.anchor(frames[index].cell));
            } else if index < top {
                continue;
            }
            if cells.last() == Some(&head) {
                break;
            } else if !frames[index].needed {
                // Only a guess led here, so there may be no cycle: drop the guess.
                cells.iter().for_each(|&cell| self.book.column_mut(cell).set_busy(cell.row, false));
                return frames.truncate(index);
            }
        }
        if self.book.iteration.is_none() {
            cells.reverse();
            return self
                .pass_on(Arc::new(Fault { cell: Some(head), cause: Cause::Cycle(cells) }), stack);
        }
        // The round goes on with the head's last value. A saved result is not one.
        if self.cut.insert(head) {
            self.book.column_mut(head).finish(head.row, Scalar::Blank);
        }
        self.freeze(head);
        stack.cuts.push(head);
    }
}
