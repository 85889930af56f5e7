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

/// How far away a copy still shows that a formula was filled that way.
const NEAR: i32 = 8;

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
            let is_lost = |&cell: &Cell| self.is_lost_at_the_end(cell, length, typed);
            found.extend(outside().take(1).filter(is_lost).map(|cell| self.overwritten(cell)));
        }
    }

    /// What the run's formula would give in a cell, unless that would be a cycle.
    fn value_in(&self, cell: Cell) -> Option<Scalar> {
        let names_it =
            |shape, at| named_from(self.book, shape, at).iter().any(|a| a.contains(cell));
        // Where either of two units may be typed, the other column is worked out from this cell.
        let leads_back = |area: &Area| {
            let input = self.book.shape(area.first()).filter(|_| area.is_cell());
            area.contains(cell) || input.is_some_and(|shape| names_it(shape, area.first()))
        };
        if named_from(self.book, self.shape, cell).iter().any(leads_back) {
            return None;
        }
        self.workbook.engine.value_elsewhere(self.shape, cell)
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

    /// For a cell among so many `typed` ones, with so many `copies` on their two sides.
    fn is_lost_inside(&self, cell: Cell, copies: usize, typed: usize) -> bool {
        let (value, Some(result)) = (self.book.value(cell), self.value_in(cell)) else {
            return false;
        };
        if value.agrees_with(&result) {
            return copies >= TELLING || !self.may_agree_by_chance(cell);
        }
        self.is_number(cell) && copies >= TELLING.max(2 * typed) && self.has_its_inputs(cell)
    }

    /// For the first of so many `typed` cells that follow so many `copies`.
    fn is_lost_at_the_end(&self, cell: Cell, copies: usize, typed: usize) -> bool {
        let value = self.book.value(cell);
        if !self.has_its_inputs(cell) {
            return false;
        }
        let Some(result) = self.value_in(cell) else { return false };
        if value.agrees_with(&result) {
            return !self.may_agree_by_chance(cell);
        }
        // Another number may head the run or start it off, so only the last row can tell.
        let is_last_row = self.line.down && self.outward == 1 && typed == 1;
        is_last_row
            && copies >= TELLING
            && self.is_number(cell)
            && result.as_number().is_some()
            && self.book.format(cell) == self.book.format(self.cell)
            && !self.sides(cell).any(|side| self.breaks_too(side))
    }

    /// Whether a cell beside the break is unlike the one before it, as in a row of totals.
    fn breaks_too(&self, side: Cell) -> bool {
        self.line.beside(side, -self.outward).is_some_and(|before| {
            let are_typed = self.book.is_typed(side) == self.book.is_typed(before);
            match self.book.shape(before).or(self.book.shape(side)) {
                Some(_) => !are_copies(self.book, side, before),
                None => !are_typed,
            }
        })
    }

    /// Many a formula gives 0 or 1, and many a row of inputs or headings has one.
    fn may_agree_by_chance(&self, cell: Cell) -> bool {
        let is_typed_number = |side| self.book.is_typed(side) && self.is_number(side);
        matches!(self.book.value(cell).as_number(), Some(0.0 | 1.0))
            && self.sides(cell).any(is_typed_number)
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
        let beyond = self.line.beside(cell, 1).map_or(0, |next| self.copies(next, 1));
        // After the last copy comes a total, as a rule. There only a near copy is odd.
        let is_last_row = self.line.down
            && self.line.beside(cell, 1).is_some_and(|next| !are_copies(book, cell, next));
        if beyond == 0 && !(is_last_row && is_near_copy(&odd.expr, &self.shape.expr))
            || self.copies(self.cell, -1) + beyond < TELLING
            || odd.original.is_some()
            || self.is_filled_across(cell)
            || !self.has_its_inputs(cell)
        {
            return None;
        }
        let (result, value) = (self.value_in(cell)?, book.done(cell)?);
        let [own, usual] = [odd, self.shape].map(|shape| named_from(book, shape, cell));
        let names = |areas: &[Area], other: Area| areas.iter().any(|a| a.overlap(other).is_some());
        let is_subtotal = names(&own, self.cell.into()) && !names(&usual, self.cell.into());
        let is_respelt = value.agrees_with(&result) && usual.iter().all(|&area| names(&own, area));
        if is_subtotal || is_respelt {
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

    /// Whether the formula in a cell has a run of its own that crosses this one, as a row of
    /// subtotals or a column of shares has. Such a run may skip a few cells.
    fn is_filled_across(&self, cell: Cell) -> bool {
        let across = Line::through(cell, !self.line.down);
        let mut near =
            (-NEAR..=NEAR).filter(|&by| by != 0).filter_map(|by| across.beside(cell, by));
        near.any(|other| are_copies(self.book, cell, other))
    }
}

/// Whether two formulas differ only in their references and constants.
fn is_near_copy(a: &Expr, b: &Expr) -> bool {
    let is_alike = match (&a.kind, &b.kind) {
        (ExprKind::Call(a), ExprKind::Call(b)) => a.id == b.id,
        (ExprKind::Chain(_, a), ExprKind::Chain(_, b)) => {
            a.iter().map(|link| link.0).eq(b.iter().map(|link| link.0))
        }
        (a, b) => std::mem::discriminant(a) == std::mem::discriminant(b),
    };
    is_alike
        && a.children().count() == b.children().count()
        && a.children().zip(b.children()).all(|(a, b)| is_near_copy(a, b))
}
