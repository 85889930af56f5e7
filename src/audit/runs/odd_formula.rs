//! Another formula where a copy of the run's own should be.

use super::{ENOUGH_COPIES, End, NEAR};
use crate::FindingKind;
use crate::audit::finding::Found;
use crate::audit::formula_in;
use crate::syntax::{Area, Cell, Expr, ExprKind};
use crate::teach::cells::{Axis, are_copies, named_from};
use crate::teach::parts::spelt;
use crate::value::message;

impl End<'_> {
    /// `cell` is the next after the run, and holds another formula.
    pub(super) fn odd_formula(&self, cell: Cell) -> Option<Found> {
        let (book, odd) = (self.book, self.book.shape(cell)?);
        let after = self.axis.beside(cell, 1)?;
        let beyond = self.copies(after, 1);
        // After the last copy comes a total, as a rule. There only a near copy is odd.
        let is_last_row = || {
            self.axis == Axis::Down
                && !are_copies(book, cell, after)
                && is_near_copy(&odd.expr, &self.shape.expr)
        };
        let breaks_the_run = (beyond > 0 || is_last_row())
            && self.copies(self.cell, -1) + beyond >= ENOUGH_COPIES
            && odd.original.is_none()
            && !self.is_filled_across(cell)
            && !self.has_own_constants(cell)
            && self.has_its_inputs(cell)
            && !self.would_be_circular(cell);
        if !breaks_the_run {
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

    /// Whether this cell and another near it each have the run's formula with another constant, as
    /// where every row has its own rate.
    fn has_own_constants(&self, cell: Cell) -> bool {
        let varies = |at: Cell| {
            self.book.shape(at).is_some_and(|own| {
                own.expr != self.shape.expr
                    && is_near_copy(&own.expr, &self.shape.expr)
                    && named_from(self.book, own, at) == named_from(self.book, self.shape, at)
            })
        };
        varies(cell) && self.axis.around(cell, NEAR).any(varies)
    }

    /// Whether the formula in a cell has a run of its own that crosses this one, as a row of
    /// subtotals or a column of shares has. Such a run may skip a few cells.
    fn is_filled_across(&self, cell: Cell) -> bool {
        self.axis.other().around(cell, NEAR).any(|other| are_copies(self.book, cell, other))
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
