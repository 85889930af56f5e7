//! A total whose range stops short of its list, as when a row was added at one end.

use std::cell::OnceCell;

use super::finding::Found;
use super::read_cells::ReadCells;
use crate::book::Book;
use crate::syntax::{Area, Cell, Expr, ExprKind, Ref};
use crate::teach::cells::{Axis, are_copies, last_cell, named_by};
use crate::teach::parts::{as_call, spelt};
use crate::teach::words::Words;
use crate::value::{Message, Scalar, message};
use crate::{FindingKind, Workbook};

const TOTALS: [&str; 8] =
    ["SUM", "AVERAGE", "SUBTOTAL", "COUNT", "MIN", "MAX", "MEDIAN", "PRODUCT"];

pub struct Totals<'a> {
    workbook: &'a Workbook,
    book: &'a Book,
    /// The cells that are named from outside their own row. Made when needed, as is the next.
    named_from_other_rows: OnceCell<ReadCells>,
    named_from_other_columns: OnceCell<ReadCells>,
}

impl<'a> Totals<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        let (named_from_other_rows, named_from_other_columns) = Default::default();
        Self { workbook, book: workbook.book(), named_from_other_rows, named_from_other_columns }
    }

    /// Looks at the totals in some copies of a formula, in a part of a column.
    pub fn find_short(&self, copies: Area, found: &mut Vec<Found>) {
        let Some(shape) = self.book.shape(copies.first()) else { return };
        shape.expr.walk(&mut |part| {
            let Some(range) = sole_range(part) else { return };
            for cell in copies.cells() {
                if let Some(words) = self.stops_short(cell, part, range.area(cell)) {
                    found.push(Found { kind: FindingKind::ShortRange, cell, words });
                }
            }
        });
    }

    /// `part` is the call in the cell `total`, and `area` its range.
    fn stops_short(&self, total: Cell, part: &Expr, area: Area) -> Option<Message> {
        if area.is_cell() || area.rows().min(area.cols()) > 1 {
            return None;
        }
        let axis = Axis::of(area);
        let left_out = self
            .after_the_end(total, axis, area)
            .or_else(|| self.before_the_start(total, axis, area))?;
        // A formula that checks a typed total leaves that out.
        if self.book.value(left_out).agrees_with(self.book.value(total)) {
            return None;
        }
        // A moving or a running total leaves cells out by design.
        if axis.around(total, 1).any(|other| are_copies(self.book, total, other))
            || named_by(self.book, total).iter().any(|named| named.contains(left_out))
        {
            return None;
        }
        let is_right_before_the_total = axis.beside(left_out, 1) == Some(total);
        if !is_right_before_the_total && self.is_counted_elsewhere(left_out, axis) {
            return None;
        }
        let place = Words { workbook: self.workbook, sheet: total.sheet }.place(left_out);
        Some(message!(
            "{} stops short of its list: it leaves out {} in {place}.",
            "{} non copre tutto il suo elenco: lascia fuori {} in {place}.",
            Message::new(|lang| self.book.printer(total, lang).print(part)),
            spelt(self.book.value(left_out))
        ))
    }

    /// Whether another formula seems to count a cell that a total leaves out, as each quarter's
    /// total has its own months. A formula right beside the list only works on that one entry.
    fn is_counted_elsewhere(&self, cell: Cell, axis: Axis) -> bool {
        let is_from_afar = |_, to: &Ref| match axis {
            Axis::Down => (to.rows, to.rows_move) != ([0; 2], [true; 2]),
            Axis::Across => (to.cols, to.cols_move) != ([0; 2], [true; 2]),
        };
        let named = axis.pick(&self.named_from_other_rows, &self.named_from_other_columns);
        named.get_or_init(|| ReadCells::new(self.book, is_from_afar)).has_any_of(cell)
    }

    /// The number that follows the range, if it is like those inside.
    fn after_the_end(&self, total: Cell, axis: Axis, area: Area) -> Option<Cell> {
        let last = last_cell(area);
        // A row's total may stand before its parts, and then nothing shows where they end.
        let leads_its_row = axis == Axis::Across
            && (total.sheet, total.row) == (last.sheet, last.row)
            && total < last;
        axis.beside(last, 1)
            .filter(|&next| next != total && !leads_its_row && self.goes_on(last, next))
    }

    /// The number before the range, unless it is a year that heads it. A row often starts with a code.
    fn before_the_start(&self, total: Cell, axis: Axis, area: Area) -> Option<Cell> {
        let before = axis.beside(area.first(), -1).filter(|_| axis == Axis::Down)?;
        let number = self.book.value(before).as_number()?;
        let is_year = number.fract() == 0.0 && (1900.0..2100.0).contains(&number);
        (!is_year && before != total && self.goes_on(area.first(), before)).then_some(before)
    }

    /// Whether a number is of one list with the cell next to it: both are typed or are copies, and
    /// they are shown alike. Leaving out a zero does no harm.
    fn goes_on(&self, inside: Cell, outside: Cell) -> bool {
        let book = self.book;
        book.done(outside).and_then(Scalar::as_number).is_some_and(|number| number != 0.0)
            && (book.is_typed(inside) && book.is_typed(outside)
                || are_copies(book, inside, outside))
            && book.format(inside) == book.format(outside)
    }
}

/// The range of a total that has just one. Whoever lists several has picked them on purpose.
fn sole_range(part: &Expr) -> Option<&Ref> {
    let call = as_call(part).filter(|call| TOTALS.contains(&call.signature.name))?;
    match call.args.get(usize::from(call.signature.name == "SUBTOTAL")..)? {
        [Expr { kind: ExprKind::Ref(range), .. }] => Some(range),
        _ => None,
    }
}
