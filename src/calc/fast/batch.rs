//! Many pending cells of one shape are calculated together: first the inputs of them all, then
//! the cells themselves in one loop, on several threads if there are enough.

use std::ops::Range;

use super::{SpeedUp, WorkAhead};
use crate::book::{Mode, Shape, Slot};
use crate::calc::dependents::{inputs, reach};
use crate::calc::schedule::{Demand, Frame};
use crate::calc::workspace::{Notes, Uses, Workspace};
use crate::calc::{Cx, Engine, Operand};
use crate::syntax::{Area, Cell};
use crate::threads;
use crate::value::Scalar;

const FEWEST_ROWS: u32 = 64;
const MOST_CELLS: u32 = 1 << 15;
/// Fewer cells than this do not pay for starting a thread.
const CELLS_A_THREAD: usize = 2048;
/// A thread hands its results in once they hold so much text, so that the memory limit sees them.
const MOST_TEXT: usize = 1 << 23;
/// A stack of so many frames is looked at for a shorter way.
const DEEP: usize = 256;

/// Cells that wait for the frames above `frame`, which calculate their inputs.
struct Batch {
    frame: usize,
    area: Area,
    /// False when the cells may feed each other.
    independent: bool,
}

#[derive(Default)]
pub struct Batches {
    waiting: Vec<Batch>,
    /// How often a deep stack has been looked at.
    looks: u32,
}

/// What one thread has made of its part of a batch.
#[derive(Default)]
struct Share {
    results: Vec<(Cell, Scalar)>,
    uses: Vec<(Cell, Uses)>,
}

impl Engine {
    /// Does a step of batch work for the top frame, if there is one to do.
    #[inline]
    pub(in crate::calc) fn work_in_batches(
        &mut self,
        WorkAhead { batches, .. }: &mut WorkAhead,
        stack: &mut Vec<Frame>,
        work: &Workspace,
    ) -> bool {
        if self.settings.plain {
            return false;
        } else if stack.len() > DEEP << batches.looks {
            batches.looks += 1;
            return self.start_from_top(stack);
        }
        let index = stack.len() - 1;
        let frame = &mut stack[index];
        if let Some(batch) = batches.waiting.pop_if(|batch| batch.frame >= index) {
            if batch.independent && batch.area.contains(frame.cell) {
                self.calculate_batch(batch.area, work);
            }
            return true;
        }
        let is_new_and_long =
            frame.area.bottom - frame.cell.row >= FEWEST_ROWS && frame.cell >= frame.planned;
        is_new_and_long && self.plan_batch(batches, stack)
    }

    /// If a batch starts at the top frame's cell, asks for the inputs that no branch guards.
    fn plan_batch(&self, batches: &mut Batches, stack: &mut Vec<Frame>) -> bool {
        let index = stack.len() - 1;
        let frame = &mut stack[index];
        // Where a batch's inputs lead back into it, each of its rows would start another.
        if let Some(batch) = batches.waiting.iter().rfind(|batch| batch.area.contains(frame.cell)) {
            frame.planned = Cell { row: batch.area.bottom + 1, ..frame.cell };
            return false;
        }
        let area = self.stretch(frame.cell, frame.area);
        frame.planned = Cell { col: area.right, row: area.bottom + 1, ..frame.cell };
        let worthwhile =
            |shape: &&Shape| shape.mode == Mode::Legacy && area.rows() >= FEWEST_ROWS as usize;
        let Some(shape) = self.book.shape(area.first()).filter(worthwhile) else { return false };
        let mut independent = true;
        inputs(&shape.expr, &self.book.directory, area.sheet, &mut |reference, always| {
            for input in reach(reference, area) {
                let mut under_way = batches.waiting.iter().map(|batch| batch.area).chain([area]);
                if under_way.any(|batch| batch.overlap(input).is_some()) {
                    independent = false;
                } else if always {
                    stack.push(Frame::new(input, Demand::Guessed));
                }
            }
        });
        batches.waiting.push(Batch { frame: index, area, independent });
        true
    }

    /// A running balance asked for at its end is a chain up its column. Once that shows, it is
    /// quicker to go down the column, in batches, than to try each cell twice.
    #[cold]
    fn start_from_top(&self, stack: &mut Vec<Frame>) -> bool {
        let mut waiting = stack.iter().rev().take(64).filter_map(|frame| frame.waiting);
        let Some(cell) = waiting.next() else { return false };
        let mut in_column =
            waiting.filter(|other| (other.sheet, other.col) == (cell.sheet, cell.col));
        let climbs = in_column.nth(2).is_some_and(|earlier| earlier.row > cell.row);
        let above = self.book.column(cell).and_then(|column| column.formulas(0..cell.row).last());
        let Some((rows, _)) = above.filter(|(rows, _)| climbs && rows.end == cell.row) else {
            return false;
        };
        SpeedUp::ChainFromTop.used();
        let area = Area { top: rows.start, bottom: rows.end - 1, ..cell.into() };
        stack.push(Frame::new(area, Demand::Guessed));
        true
    }

    /// The pending cells of one shape that start at `first`, inside `within`.
    fn stretch(&self, first: Cell, within: Area) -> Area {
        let down = |cell: Cell, end: u32| -> Option<(Range<u32>, Slot)> {
            let column = self.book.column(cell)?;
            let same = |rows: u32| column.formulas(cell.row..end.min(cell.row + rows)).next();
            // A short look first: most stretches of a varied sheet are short.
            let (rows, slot) = same(FEWEST_ROWS)
                .filter(|same| same.0.len() < FEWEST_ROWS as usize)
                .or_else(|| {
                    let end =
                        column.first_done(cell.row..end.min(cell.row + MOST_CELLS)).unwrap_or(end);
                    same((end - cell.row).min(MOST_CELLS))
                })?;
            Some((rows, slot))
        };
        let Some(same) = down(first, within.bottom + 1) else { return first.into() };
        let mut area = Area { bottom: same.0.end - 1, ..first.into() };
        while area.rows() >= FEWEST_ROWS as usize
            && area.right < within.right
            && area.size() < MOST_CELLS.into()
            && down(Cell { col: area.right + 1, ..first }, within.bottom + 1).as_ref()
                == Some(&same)
        {
            area.right += 1;
        }
        area
    }

    /// Cells that turn out to need something more are left for the scheduler.
    fn calculate_batch(&mut self, area: Area, work: &Workspace) {
        SpeedUp::Batch.used();
        let size = area.size() as usize;
        let count = self.settings.threads.min(size / CELLS_A_THREAD);
        let shares = if count <= 1 {
            vec![self.calculate_share(area, 0..size, work)]
        } else {
            SpeedUp::Threads.used();
            let parts = (0..count).map(|part| size * part / count..size * (part + 1) / count);
            threads::map(parts.collect(), count, |places| {
                let work = self.workspaces.take();
                let share = self.calculate_share(area, places, &work);
                self.workspaces.give_back(work);
                share
            })
        };
        for Share { results, uses } in shares {
            uses.into_iter().for_each(|(cell, uses)| self.remember_uses(cell, uses));
            results.into_iter().for_each(|(cell, value)| self.store_one(cell, value));
        }
    }

    /// Evaluates some places of `area`, counted down its columns.
    fn calculate_share(&self, area: Area, places: Range<usize>, work: &Workspace) -> Share {
        let mut share = Share { results: Vec::with_capacity(places.len()), uses: Vec::new() };
        let Some(shape) = self.book.shape(area.first()) else { return share };
        let mut at = area.cell(places.start % area.rows(), places.start / area.rows());
        let (mut misses, mut text) = (0, 0);
        for place in places {
            let result = Cx { at, ..self.context(work) }.formula(&shape.expr, &shape.mode);
            match (result, (!work.is_clean()).then(|| work.finish())) {
                (Operand::One(value), None) => share.results.push((at, value)),
                // A fault may have been costly, and the scheduler knows when there were too many.
                (_, Some(Notes { cause: Some(_), .. })) => break,
                (Operand::One(value), Some(notes)) if notes.needs.is_empty() => {
                    share.results.push((at, value));
                    share.uses.push((at, notes.uses));
                }
                _ if misses > 16 + share.results.len() => break,
                _ => misses += 1,
            }
            if let Some((_, Scalar::Text(last))) = share.results.last() {
                text += last.len();
            }
            if text > MOST_TEXT || place % 256 == 255 && self.is_cancelled() {
                break;
            }
            at = if at.row < area.bottom {
                Cell { row: at.row + 1, ..at }
            } else {
                Cell { col: at.col + 1, row: area.top, ..at }
            };
        }
        share
    }
}
