//! Many pending cells of one shape are calculated together: first the inputs of them all, then
//! the cells themselves in one loop, on several threads if there are enough.

use super::context::Workspace;
use super::dependents::{inputs, reach};
use super::schedule::{Frame, Stack};
use super::{Cx, Engine, Operand};
use crate::book::{Mode, Shape, Slot};
use crate::syntax::{Area, Cell};

const FEWEST_ROWS: u32 = 64;
const MOST_CELLS: u32 = 1 << 15;
/// Fewer cells than this do not pay for starting a thread.
const CELLS_A_THREAD: usize = 2048;

/// Cells that wait for the frames above `frame`, which calculate their inputs.
pub(super) struct Batch {
    frame: usize,
    area: Area,
    /// False when the cells may feed each other.
    independent: bool,
}

impl Engine {
    /// Does a step of batch work for the top frame, if there is one to do.
    #[inline]
    pub(super) fn batch(&mut self, stack: &mut Stack, work: &Workspace) -> bool {
        let index = stack.frames.len() - 1;
        let frame = &mut stack.frames[index];
        if let Some(batch) = stack.batches.pop_if(|batch| batch.frame >= index) {
            if batch.independent && batch.area.contains(frame.cell) {
                self.calculate_batch(batch.area, work);
            }
            return true;
        }
        if self.settings.plain
            || frame.area.bottom - frame.cell.row < FEWEST_ROWS
            || frame.cell < frame.planned
        {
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
                let under_way = stack.batches.iter().map(|batch| batch.area).chain([area]);
                if under_way.into_iter().any(|batch| batch.overlap(input).is_some()) {
                    independent = false;
                } else if always {
                    stack.frames.push(Frame::new(input, false));
                }
            }
        });
        stack.batches.push(Batch { frame: index, area, independent });
        true
    }

    /// A running balance asked for at its end is a chain up its column. Once that shows, it is
    /// quicker to go down the column, in batches, than to try each cell twice.
    #[cold]
    pub(super) fn start_from_top(&self, cell: Cell, stack: &mut Stack) {
        stack.shortcuts += 1;
        let waiting = stack
            .frames
            .iter()
            .rev()
            .take(64)
            .filter(|frame| frame.waiting)
            .map(|frame| frame.cell);
        let mut in_column =
            waiting.filter(|other| (other.sheet, other.col) == (cell.sheet, cell.col));
        let climbs = in_column.nth(3).is_some_and(|earlier| earlier.row > cell.row);
        let above = self.book.column(cell).and_then(|column| column.formulas(0..cell.row).last());
        if let Some((rows, _)) = above.filter(|(rows, _)| climbs && rows.end == cell.row) {
            stack.frames.push(Frame::new(
                Area { top: rows.start, bottom: rows.end - 1, ..cell.into() },
                false,
            ));
        }
    }

    /// The pending cells of one shape that start at `first`, inside `within`.
    fn stretch(&self, first: Cell, within: Area) -> Area {
        let down = |cell: Cell, end: u32| -> Option<(std::ops::Range<u32>, Slot)> {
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
        let (size, rows) = (area.size() as usize, area.rows());
        let threads = self.settings.threads.min(size / CELLS_A_THREAD).max(1);
        let Some(shape) = self.book.shape(area.first()) else { return };
        let share = |thread: usize, work: &Workspace| {
            let places = size * thread / threads..size * (thread + 1) / threads;
            let (mut results, mut notes, mut misses) =
                (Vec::with_capacity(places.len()), Vec::new(), 0);
            let mut at = area.cell(places.start % rows, places.start / rows);
            for _ in places {
                let result = Cx { at, ..self.context(work) }.formula(&shape.expr, &shape.mode);
                match (result, (!work.is_clean()).then(|| work.finish())) {
                    (Operand::One(value), None) => results.push((at, value)),
                    (Operand::One(value), Some((needs, None, noted))) if needs.is_empty() => {
                        results.push((at, value));
                        notes.push((at, noted));
                    }
                    _ if misses > 16 + results.len() => break,
                    _ => misses += 1,
                }
                at = if at.row < area.bottom {
                    Cell { row: at.row + 1, ..at }
                } else {
                    Cell { col: at.col + 1, row: area.top, ..at }
                };
            }
            (results, notes)
        };
        let on_a_thread = |thread| {
            let work = self.workspaces.take();
            let share = share(thread, &work);
            self.workspaces.give_back(work);
            share
        };
        let shares: Vec<_> = std::thread::scope(|scope| {
            // A share that gets no thread is left for the scheduler too.
            let spawn = |thread| {
                std::thread::Builder::new().spawn_scoped(scope, move || on_a_thread(thread)).ok()
            };
            let others: Vec<_> = (1..threads).filter_map(spawn).collect();
            [share(0, work)]
                .into_iter()
                .chain(others.into_iter().filter_map(|other| other.join().ok()))
                .collect()
        });
        for (results, notes) in shares {
            results.into_iter().for_each(|(cell, value)| self.store_one(cell, value));
            notes.into_iter().for_each(|(cell, noted)| self.note(cell, noted));
        }
    }
}
