//! A typed value where a copy of the formula should be.

use super::{ENOUGH_COPIES, End};
use crate::FindingKind;
use crate::audit::finding::Found;
use crate::audit::formula_in;
use crate::syntax::Cell;
use crate::teach::cells::{Axis, are_copies, named_from};
use crate::teach::parts::spelt;
use crate::value::{Message, Scalar, message};

impl End<'_> {
    /// For an end that a typed cell follows.
    pub(super) fn find_overwritten(&self, found: &mut Vec<Found>) {
        let length = self.copies(self.cell, -self.outward);
        let outside = || self.walk(self.cell, self.outward).skip(1);
        let typed = outside().take(length).take_while(|&cell| self.book.is_typed(cell)).count();
        let beyond = outside().nth(typed).map_or(0, |cell| self.copies(cell, self.outward));
        if self.outward == -1 && beyond >= typed {
            // The copies on the other side have seen to these cells.
            return;
        }
        // With no copies beyond, only the first typed cell can be one of the run.
        let suspects = if beyond > 0 { typed } else { usize::from(length > 1) };
        for cell in outside().take(suspects).filter(|&cell| !self.would_be_circular(cell)) {
            let result = self.value_in(cell);
            let is_lost = if beyond > 0 {
                self.is_lost_inside(cell, result.as_ref(), length + beyond, typed)
            } else {
                result
                    .as_ref()
                    .is_some_and(|result| self.is_lost_at_the_end(cell, result, length, typed))
            };
            if is_lost {
                found.push(self.overwritten(cell, result));
            }
        }
    }

    /// For a cell among so many `typed` ones, with so many `copies` on their two sides. `result` is
    /// what their formula would give there.
    fn is_lost_inside(
        &self,
        cell: Cell,
        result: Option<&Scalar>,
        copies: usize,
        typed: usize,
    ) -> bool {
        let value = self.book.value(cell);
        if result.is_some_and(|result| value.agrees_with(result)) {
            return copies >= ENOUGH_COPIES || !self.may_agree_by_chance(cell);
        }
        // A text among numbers, such as "n/a", is a note.
        let is_like_a_result = self.is_number(cell)
            || result.is_some_and(|result| result.rank() == value.rank() && *result != "".into());
        let is_lone = self.axis == Axis::Down
            && typed == 1
            && copies > 2
            && self.is_shown_alike(cell)
            && !self.is_in_typed_row(cell);
        is_like_a_result
            && (is_lone || copies >= ENOUGH_COPIES.max(2 * typed))
            && self.has_its_inputs(cell)
    }

    /// For the first of so many `typed` cells that follow so many `copies`.
    fn is_lost_at_the_end(&self, cell: Cell, result: &Scalar, copies: usize, typed: usize) -> bool {
        let value = self.book.value(cell);
        let is_in_heading = self.outward == -1 && self.is_in_typed_row(cell);
        // Along a row, typed years are often followed by years that are worked out from the last.
        let starts_a_forecast = self.axis == Axis::Across
            && typed > 1
            && named_from(self.book, self.shape, self.cell).contains(&cell.into());
        if is_in_heading || starts_a_forecast || !self.has_its_inputs(cell) {
            return false;
        }
        if value.agrees_with(result) {
            return !self.may_agree_by_chance(cell);
        }
        // Another number may head the run or start it off, so only the last row can tell.
        let is_last_row = self.axis == Axis::Down && self.outward == 1 && typed == 1;
        is_last_row
            && copies >= ENOUGH_COPIES
            && self.is_number(cell)
            && result.as_number().is_some()
            && self.is_shown_alike(cell)
            && !self.sides(cell).any(|side| self.breaks_too(side))
    }

    fn is_shown_alike(&self, cell: Cell) -> bool {
        self.book.format(cell) == self.book.format(self.cell)
    }

    /// Whether a cell beside the break is unlike the one before it, as in a row of totals.
    fn breaks_too(&self, side: Cell) -> bool {
        let Some(before) = self.axis.beside(side, -self.outward) else { return false };
        match self.book.shape(before).or(self.book.shape(side)) {
            Some(_) => !are_copies(self.book, side, before),
            None => self.book.is_typed(side) != self.book.is_typed(before),
        }
    }

    /// Whether a cell is one of a row of typed numbers that cuts through other formulas too, as
    /// headings, starting values and inputs do.
    fn is_in_typed_row(&self, cell: Cell) -> bool {
        self.sides(cell).any(|side| {
            let before = self.axis.beside(side, -self.outward);
            let is_after_a_formula = before.is_some_and(|cell| self.book.shape(cell).is_some());
            is_after_a_formula && self.book.is_typed(side) && self.is_number(side)
        })
    }

    /// Many formulas give 0 or 1, so in a row of typed numbers that proves nothing.
    fn may_agree_by_chance(&self, cell: Cell) -> bool {
        matches!(self.book.value(cell).as_number(), Some(0.0 | 1.0)) && self.is_in_typed_row(cell)
    }

    fn overwritten(&self, cell: Cell, result: Option<Scalar>) -> Found {
        let (value, model) = (self.book.value(cell), self.cell);
        let outcome = match result {
            None => Message::default(),
            Some(result) if value.agrees_with(&result) => message!(
                " That gives the same here, but only until an input changes.",
                " Qui darebbe lo stesso, ma solo finché non cambia un suo dato."
            ),
            Some(result) => {
                message!(" That would give {} here.", " Qui darebbe {}.", spelt(&result))
            }
        };
        let words = message!(
            "{} is typed among copies of a formula, such as {} in {model}.{}",
            "{} è scritto a mano tra le copie di una formula, come {} in {model}.{}",
            spelt(value),
            formula_in(self.workbook, model),
            outcome
        );
        Found { kind: FindingKind::Overwritten, cell, words }
    }

    /// The two cells on either side of one, in the other direction than the run's.
    fn sides(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        self.axis.other().around(cell, 1)
    }
}
