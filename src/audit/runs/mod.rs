//! What breaks a run of copies of a formula, down or across: a typed value, or another formula.
//!
//! The best witness is the run's own formula, tried in the cell that breaks it. If it gives just
//! what was typed there, the cell was pasted as a value. If its inputs are missing there, the cell
//! is a heading or a starting value, and belongs to no run.

mod odd_formula;
mod overwritten;

use super::finding::Found;
use crate::Workbook;
use crate::book::{Book, Shape};
use crate::syntax::{Area, Cell};
use crate::teach::cells::{Axis, are_copies, last_cell, named_by, named_from};
use crate::value::Scalar;

/// With fewer copies around a cell than this, they may be alike by chance.
const ENOUGH_COPIES: usize = 4;

/// How many cells around one are looked at for a pattern.
const NEAR: i32 = 16;

/// One end of a run of copies.
struct End<'a> {
    workbook: &'a Workbook,
    book: &'a Book,
    shape: &'a Shape,
    cell: Cell,
    axis: Axis,
    /// The way out of the run: 1 or -1.
    outward: i32,
}

/// Looks past the ends of the runs that some copies, in a part of a column, belong to.
pub fn find_breaks_around(workbook: &Workbook, copies: Area, found: &mut Vec<Found>) {
    let book = workbook.book();
    let Some(shape) = book.shape(copies.first()).filter(|s| s.original.is_none()) else { return };
    let mut look = |cell, axis: Axis, outward| {
        let Some(next) = axis.beside(cell, outward) else { return };
        let end = End { workbook, book, shape, cell, axis, outward };
        if book.is_typed(next) {
            end.find_overwritten(found);
        } else if outward == 1 && book.shape(next).is_some() && !are_copies(book, cell, next) {
            found.extend(end.odd_formula(next));
        }
    };
    look(copies.first(), Axis::Down, -1);
    look(last_cell(copies), Axis::Down, 1);
    for (col, outward) in [(copies.left.checked_sub(1), -1), (Some(copies.right + 1), 1)] {
        let Some(side) = col.and_then(|col| book.column(Cell { col, ..copies.first() })) else {
            continue;
        };
        // Beside a formula that is itself filled down, nothing is out of place.
        let filled_down = side.formulas(copies.row_span()).filter(|(rows, _)| rows.len() > 1);
        let (mut top, end) = (copies.top, copies.bottom + 1);
        for rows in filled_down.map(|(rows, _)| rows).chain(std::iter::once(end..end)) {
            (top..rows.start)
                .for_each(|row| look(Cell { row, ..copies.first() }, Axis::Across, outward));
            top = rows.end;
        }
    }
}

impl End<'_> {
    /// The cells of the line from `start` on, going one way.
    fn walk(&self, start: Cell, by: i32) -> impl Iterator<Item = Cell> + use<> {
        let axis = self.axis;
        std::iter::successors(Some(start), move |&cell| axis.beside(cell, by))
    }

    /// How many copies there are in a row, from `start` on.
    fn copies(&self, start: Cell, by: i32) -> usize {
        self.walk(start, by).take_while(|&cell| are_copies(self.book, self.cell, cell)).count()
    }

    /// Whether the formula would find in `cell` inputs of the types that it has at the run's end.
    fn has_its_inputs(&self, cell: Cell) -> bool {
        let [here, there] = [self.cell, cell].map(|at| named_from(self.book, self.shape, at));
        let rank = |area: &Area| self.book.value(area.first()).rank();
        here.iter().zip(&there).all(|(a, b)| rank(a) == rank(b) || self.is_number(b.first()))
    }

    /// Whether the run's formula would depend on itself in `cell`. So it would where either of two
    /// units may be typed, or where a total is typed and its last part is worked out from it.
    fn would_be_circular(&self, cell: Cell) -> bool {
        let names_it = |input| named_by(self.book, input).iter().any(|area| area.contains(cell));
        named_from(self.book, self.shape, cell).iter().any(|area| {
            area.contains(cell) || area.size() <= NEAR as u64 && area.cells().any(names_it)
        })
    }

    /// What the run's formula would give in a cell, if it can be calculated there.
    fn value_in(&self, cell: Cell) -> Option<Scalar> {
        self.workbook.engine.value_elsewhere(self.shape, cell)
    }

    fn is_number(&self, cell: Cell) -> bool {
        self.book.value(cell).as_number().is_some()
    }
}
