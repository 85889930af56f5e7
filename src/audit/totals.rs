//! A total whose range stops short of its list, as when a row was added at one end.

use std::cell::OnceCell;

use super::finding::Found;
use super::read_cells::ReadCells;
use crate::book::{Book, Slot};
use crate::calc::inputs;
use crate::syntax::{Area, Cell, Expr, ExprKind, Ref};
use crate::teach::slips::formula::spelt;
use crate::teach::slips::survey::{Line, are_copies, last_cell};
use crate::teach::words::Words;
use crate::value::{Message, Scalar, message};
use crate::{FindingKind, Workbook};

const TOTALS: [&str; 8] =
    ["SUM", "AVERAGE", "SUBTOTAL", "COUNT", "MIN", "MAX", "MEDIAN", "PRODUCT"];

pub struct Totals<'a> {
    workbook: &'a Workbook,
    book: &'a Book,
    /// The cells that some formula takes in a range across, and in one down. Made when needed.
    in_ranges: [OnceCell<ReadCells>; 2],
}

impl<'a> Totals<'a> {
    pub fn new(workbook: &'a Workbook) -> Self {
        Self { workbook, book: workbook.book(), in_ranges: Default::default() }
    }

    pub fn stops_short(&self, cell: Cell) -> Option<Found> {
        let mut words = None;
        self.book.shape(cell)?.expr.walk(&mut |part| {
            if words.is_none() {
                words = self.in_call(cell, part);
            }
        });
        Some(Found { kind: FindingKind::ShortRange, cell, words: words? })
    }

    fn in_call(&self, total: Cell, part: &Expr) -> Option<Message> {
        let ExprKind::Call(call) = &part.kind else { return None };
        // Whoever lists several ranges has picked them on purpose.
        let first = usize::from(call.signature.name == "SUBTOTAL");
        let [Expr { kind: ExprKind::Ref(reference), .. }] = call.args.get(first..)? else {
            return None;
        };
        let area = reference.area(total);
        if area.is_cell()
            || area.rows().min(area.cols()) > 1
            || !TOTALS.contains(&call.signature.name)
        {
            return None;
        }
        let line = Line::through(area.first(), area.cols() == 1);
        let left_out = self
            .after_the_end(total, line, area)
            .or_else(|| self.before_the_start(total, line, area))?;
        // A moving or a running total leaves cells out by design.
        let mut neighbours = [-1, 1].into_iter().filter_map(|by| line.beside(total, by));
        if neighbours.any(|other| are_copies(self.book, total, other))
            || self.names(total, left_out)
        {
            return None;
        }
        // Another total may have the rest of the list, as each quarter has its months.
        let is_along = |to: &Ref| match line.down {
            true => to.rows[0] != to.rows[1] || to.rows_move[0] != to.rows_move[1],
            false => to.cols[0] != to.cols[1] || to.cols_move[0] != to.cols_move[1],
        };
        let in_ranges = &self.in_ranges[usize::from(line.down)];
        if in_ranges.get_or_init(|| ReadCells::new(self.book, is_along)).has_any_of(left_out) {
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

    /// The number that follows the range, if it is like those inside.
    fn after_the_end(&self, total: Cell, line: Line, area: Area) -> Option<Cell> {
        let last = last_cell(area);
        line.beside(last, 1).filter(|&next| next != total && self.goes_on(last, next))
    }

    /// The number before the range, unless it is a year that heads it.
    fn before_the_start(&self, total: Cell, line: Line, area: Area) -> Option<Cell> {
        let before = line.beside(area.first(), -1)?;
        let number = self.book.value(before).as_number()?;
        let is_year = number.fract() == 0.0 && (1900.0..2100.0).contains(&number);
        (!is_year && before != total && self.goes_on(area.first(), before)).then_some(before)
    }

    /// Whether a number is of one list with the cell next to it: both are typed or are copies, and
    /// they are shown alike. Leaving out a zero does no harm.
    fn goes_on(&self, inside: Cell, outside: Cell) -> bool {
        let book = self.book;
        let is_typed = |cell| book.slot(cell) == Slot::CONSTANT;
        book.done(outside).and_then(Scalar::as_number).is_some_and(|number| number != 0.0)
            && (is_typed(inside) && is_typed(outside) || are_copies(book, inside, outside))
            && book.format(inside) == book.format(outside)
    }

    /// Whether the formula in `total` names a cell anywhere.
    fn names(&self, total: Cell, cell: Cell) -> bool {
        let (mut is_named, Some(shape)) = (false, self.book.shape(total)) else { return false };
        inputs(&shape.expr, &self.book.directory, total.sheet, &mut |to, _| {
            is_named |= to.area(total).contains(cell);
        });
        is_named
    }
}
