//! What breaks a run of copies of a formula, down or across: a typed value, or another formula.
//!
//! The best witness is the run's own formula, tried in the cell that breaks it. If it gives just
//! what was typed there, the cell was pasted as a value. If its inputs are missing there, the cell
//! is a heading or a starting value, and belongs to no run.

use super::finding::Found;
use super::formula_in;
use crate::book::{Book, Shape};
use crate::calc::inputs;
use crate::syntax::{Area, Cell, Expr, ExprKind};
use crate::teach::slips::formula::spelt;
use crate::teach::slips::survey::{Line, are_copies};
use crate::value::{Scalar, message};
use crate::{FindingKind, Workbook};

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
fn named_from(book: &Book, shape: &Shape, cell: Cell) -> Vec<Area> {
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

    /// The two cells on either side of one, in the other direction than the run's.
    fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let across = Line::through(cell, !self.line.down);
        [-1, 1].into_iter().filter_map(move |by| across.beside(cell, by))
    }

    fn find_overwritten(&self, found: &mut Vec<Found>) {
        let length = self.copies(self.cell, -self.outward);
        let outside = || self.walk(self.cell, self.outward).skip(1);
        let typed = outside().take(length).take_while(|&cell| self.book.is_typed(cell)).count();
        let beyond = outside().nth(typed).map_or(0, |cell| self.copies(cell, self.outward));
        if beyond > 0 {
            let is_lost = |&cell: &Cell| self.is_lost_inside(cell, length + beyond, typed);
            found.extend(outside().take(typed).filter(is_lost).map(|cell| self.overwritten(cell)));
        } else if length > 1 {
            let is_lost = |&cell: &Cell| self.is_lost_at_the_end(cell);
            found.extend(outside().take(1).filter(is_lost).map(|cell| self.overwritten(cell)));
        }
    }

    /// What the run's formula would give in a cell, unless that would be a cycle.
    fn value_in(&self, cell: Cell) -> Option<Scalar> {
        let named = named_from(self.book, self.shape, cell);
        let is_circular = named.iter().any(|area| area.contains(cell));
        self.workbook.engine.value_elsewhere(self.shape, cell).filter(|_| !is_circular)
    }

    /// Whether the formula would find in `cell` inputs of the types that it has at the run's end.
    fn has_its_inputs(&self, cell: Cell) -> bool {
        let [here, there] = [self.cell, cell].map(|at| named_from(self.book, self.shape, at));
        let rank = |area: &Area| self.book.value(area.first()).rank();
        here.iter().zip(&there).all(|(a, b)| rank(a) == rank(b) || self.is_number(b.first()))
    }

    fn is_number(&self, cell: Cell) -> bool {
        self.book.value(cell).as_number().is_some()
    }

    /// Whether a cell is one of a row or a column of typed values that crosses the run.
    fn is_among_typed(&self, cell: Cell) -> bool {
        self.sides(cell).any(|side| self.book.is_typed(side) && self.is_number(side))
    }

    /// For a cell among so many `typed` ones, with so many `copies` on their two sides.
    fn is_lost_inside(&self, cell: Cell, copies: usize, typed: usize) -> bool {
        let (value, Some(result)) = (self.book.value(cell), self.value_in(cell)) else {
            return false;
        };
        if value.agrees_with(&result) {
            // A zero equals many a formula by chance.
            return *value != 0.0.into() || copies >= TELLING || !self.is_among_typed(cell);
        }
        self.is_number(cell) && copies >= TELLING.max(2 * typed) && self.has_its_inputs(cell)
    }

    fn is_lost_at_the_end(&self, cell: Cell) -> bool {
        let value = self.book.value(cell);
        let may_be_chance = *value == 0.0.into() && self.is_among_typed(cell);
        !may_be_chance
            && self.has_its_inputs(cell)
            && self.value_in(cell).is_some_and(|result| value.agrees_with(&result))
    }

    fn overwritten(&self, cell: Cell) -> Found {
        let (value, model) = (self.book.value(cell), self.cell);
        let outcome = match self.value_in(cell).filter(|result| !value.agrees_with(result)) {
            Some(result) => message!("That would give {} here.", "Qui darebbe {}.", spelt(&result)),
            None => message!(
                "That would give the same here, but only until an input changes.",
                "Qui darebbe lo stesso, ma solo finché non cambia un suo dato."
            ),
        };
        let words = message!(
            "{} is typed among copies of a formula, such as {} in {model}. {}",
            "{} è scritto a mano tra le copie di una formula, come {} in {model}. {}",
            spelt(value),
            formula_in(self.workbook, model),
            outcome
        );
        Found { kind: FindingKind::Overwritten, cell, words }
    }

    /// `cell` is the next after the run, and holds another formula.
    fn odd_formula(&self, cell: Cell) -> Option<Found> {
        let (book, odd) = (self.book, self.book.shape(cell)?);
        let beyond = self.copies(self.line.beside(cell, 1)?, 1);
        if beyond == 0 || self.copies(self.cell, -1) + beyond < TELLING || odd.original.is_some() {
            return None;
        }
        // A row of subtotals, or of another ratio, is filled across the columns that it breaks.
        let is_filled_across = self.sides(cell).any(|side| are_copies(book, cell, side));
        let result = self.value_in(cell)?;
        let value = book.done(cell)?;
        if is_filled_across || !self.has_its_inputs(cell) || self.totals_the_run(odd, cell) {
            return None;
        }
        let is_same = value.agrees_with(&result);
        if is_same && !is_constant(&odd.expr) {
            return None;
        }
        let model = self.cell;
        let words = message!(
            "{} stands among copies of another formula, such as {} in {model}. That would give {} \
             here, and this gives {}.",
            "{} sta tra le copie di un'altra formula, come {} in {model}. Quella qui darebbe {}, e \
             questa dà {}.",
            formula_in(self.workbook, cell),
            formula_in(self.workbook, model),
            spelt(&result),
            spelt(value)
        );
        Some(Found { kind: FindingKind::OddFormula, cell, words })
    }

    /// Whether the formula in `cell` reads the copy before it, which the copies themselves do not.
    fn totals_the_run(&self, odd: &Shape, cell: Cell) -> bool {
        let reads_the_last =
            |shape| named_from(self.book, shape, cell).iter().any(|area| area.contains(self.cell));
        reads_the_last(odd) && !reads_the_last(self.shape)
    }
}

/// Such as `=1200+300`, which is as good as typed.
fn is_constant(expr: &Expr) -> bool {
    !matches!(
        expr.kind,
        ExprKind::Ref(_) | ExprKind::Name(_) | ExprKind::Table(_) | ExprKind::Call(_)
    ) && expr.children().all(is_constant)
}
