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
use crate::calc::inputs;
use crate::syntax::{Area, Cell};
use crate::teach::slips::survey::{Line, are_copies};
use crate::value::Scalar;

/// With fewer copies around a cell than this, they may be alike by chance.
const TELLING: usize = 4;

/// One end of a run of copies.
struct End<'a> {
    workbook: &'a Workbook,
    book: &'a Book,
    shape: &'a Shape,
    cell: Cell,
    line: Line,
    /// The way out of the run: 1 or -1.
    outward: i32,
}

/// Looks past each end of a run that the formula in `cell` is at.
pub fn find_breaks_beside(workbook: &Workbook, cell: Cell, found: &mut Vec<Found>) {
    let book = workbook.book();
    let Some(shape) = book.shape(cell).filter(|shape| shape.original.is_none()) else { return };
    for (down, outward) in [(true, 1), (true, -1), (false, 1), (false, -1)] {
        let line = Line::through(cell, down);
        let Some(next) = line.beside(cell, outward) else { continue };
        let end = End { workbook, book, shape, cell, line, outward };
        if book.is_typed(next) {
            end.find_overwritten(found);
        } else if outward == 1 && book.shape(next).is_some() && !are_copies(book, cell, next) {
            found.extend(end.odd_formula(next));
        }
    }
}

/// The ranges that a formula would name in `cell`.
pub fn named_from(book: &Book, shape: &Shape, cell: Cell) -> Vec<Area> {
    let mut areas = Vec::new();
    inputs(&shape.expr, &book.directory, cell.sheet, &mut |to, _| areas.push(to.area(cell)));
    areas
}

impl End<'_> {
    /// The cells of the line from `start` on, going one way.
    fn walk(&self, start: Cell, by: i32) -> impl Iterator<Item = Cell> + use<> {
        let line = self.line;
        std::iter::successors(Some(start), move |&cell| line.beside(cell, by))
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
    /// units may be typed, and the other column is worked out from this one.
    fn would_be_circular(&self, cell: Cell) -> bool {
        let leads_back = |area: &Area| {
            let input = self.book.shape(area.first()).filter(|_| area.is_cell());
            let further = input.map(|shape| named_from(self.book, shape, area.first()));
            area.contains(cell) || further.iter().flatten().any(|area| area.contains(cell))
        };
        named_from(self.book, self.shape, cell).iter().any(leads_back)
    }

    /// What the run's formula would give in a cell, if it can be calculated there.
    fn value_in(&self, cell: Cell) -> Option<Scalar> {
        self.workbook.engine.value_elsewhere(self.shape, cell)
    }

    fn is_number(&self, cell: Cell) -> bool {
        self.book.value(cell).as_number().is_some()
    }
}
