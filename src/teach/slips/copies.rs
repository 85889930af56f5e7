//! A `$` that is missing from a formula which was copied down or across.
//!
//! Most references are meant to move. One is taken to be meant to stay if it fits the sheet in the
//! first copy, and slides off into empty cells or headings in the others.

use std::cmp::Ordering;

use super::formula::Formula;
use super::survey::Holds;
use crate::syntax::{Area, Cell, Expr, ExprKind, Op, Ref};
use crate::teach::cells::{Axis, are_copies, last_cell};
use crate::teach::parts::{as_chain, as_constant, contains, node, unbracketed};
use crate::value::{Message, Scalar, message};

/// How many copies after the first are looked at.
const LOOKED_AT: u32 = 8;

/// The copies of a formula in one column or row, of which this is not the first.
struct Run<'a> {
    formula: &'a Formula<'a>,
    axis: Axis,
    first: Cell,
    /// How many come after the first.
    later: u32,
}

pub fn missing_dollar(formula: &Formula, part: &Expr) -> Option<Message> {
    formula.shape?;
    if !part.children().any(|child| reference(child).is_some_and(Ref::moves)) {
        return None;
    }
    times_table(formula, part).or_else(|| {
        let mut runs = Axis::BOTH.into_iter().filter_map(|axis| Run::of(formula, axis));
        runs.find_map(|run| {
            let mut children = part.children().enumerate();
            children.find_map(|(index, child)| run.slid(reference(child)?, part, index))
        })
    })
}

fn reference(part: &Expr) -> Option<&Ref> {
    if let ExprKind::Ref(reference) = &unbracketed(part).kind { Some(reference) } else { None }
}

/// Whether the formula asks if the cell is filled, and so knows that it may not be.
fn expects_gaps(formula: &Formula, wanted: &Ref) -> bool {
    contains(formula.whole, |part| {
        let asks = match &part.kind {
            ExprKind::Call(call) => {
                call.signature.name.starts_with("IS")
                    || ["COUNT", "COUNTA", "N"].contains(&call.signature.name)
            }
            _ => part.children().any(|side| as_constant(side) == Some(&"".into())),
        };
        asks && part.children().any(|child| reference(child) == Some(wanted))
    })
}

/// `reference` as it is in `first`, with the `$`s that keep it still when it is copied these ways.
fn pinned(formula: &Formula, reference: &Ref, first: Cell, ways: &[Axis]) -> Message {
    let mut pinned = *reference;
    if ways.contains(&Axis::Down) {
        pinned.rows = [0, 1].map(|corner| reference.row(corner, first) as i32);
        pinned.rows_move = [false; 2];
    }
    if ways.contains(&Axis::Across) {
        pinned.cols = [0, 1].map(|corner| reference.col(corner, first) as i16);
        pinned.cols_move = [false; 2];
    }
    Message::new(|lang| formula.book.printer(first, lang).print(&node(ExprKind::Ref(pinned))))
}

impl<'a> Run<'a> {
    fn of(formula: &'a Formula, axis: Axis) -> Option<Self> {
        axis.beside(formula.at, -1).filter(|&cell| are_copies(formula.book, formula.at, cell))?;
        let places = formula.survey.run_of_copies(axis, formula.at);
        let first = axis.moved_to(formula.at, *places.start());
        Some(Self { formula, axis, first, later: places.end() - places.start() })
    }

    fn moves(&self, reference: &Ref) -> bool {
        self.axis.pick(reference.rows_move, reference.cols_move) == [true; 2]
    }

    fn is_empty(&self, cell: Cell) -> bool {
        self.formula.book.done(cell).is_some_and(Scalar::is_blank)
    }

    /// A formula that was not calculated counts as a number.
    fn is_number(&self, cell: Cell) -> bool {
        self.formula.book.done(cell).is_none_or(|value| value.as_number().is_some())
    }

    /// The cells that a reference to `cell` slides on to in the next few copies.
    fn after(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        (1..=self.later.min(LOOKED_AT) as i32).filter_map(move |by| self.axis.beside(cell, by))
    }

    /// `reference` is the child of `parent` at `index`.
    fn slid(&self, reference: &Ref, parent: &Expr, index: usize) -> Option<Message> {
        let (formula, area) = (self.formula, reference.area(self.first));
        let has_slid = self.moves(reference)
            && match area.is_cell() {
                true => {
                    self.leaves_a_lone_number(area.first(), parent, index)
                        && !expects_gaps(formula, reference)
                }
                false => self.leaves_a_whole_list(area),
            };
        if !has_slid {
            return None;
        }
        // Where the formula was also copied the other way, the reference may have to move that way.
        let is_block = formula.survey.run_of_copies(self.axis.other(), formula.at).count() > 1;
        let pins: &[Axis] = if is_block { &[self.axis] } else { &Axis::BOTH };
        let (was, now) = (formula.place(area), formula.place(reference.area(formula.at)));
        let first = formula.place(self.first);
        Some(message!(
            "Copied from {first}, the reference to {was} has slid to {now}. To keep it still, \
             write {} in {first} and copy again.",
            "Copiato da {first}, il riferimento a {was} è scivolato su {now}. Per tenerlo fermo, \
             scrivi {} in {first} e copia di nuovo.",
            pinned(formula, reference, self.first, pins)
        ))
    }

    /// Whether a range slides off a whole list, as that of a table or a total does. A moving average
    /// has more values ahead of it.
    fn leaves_a_whole_list(&self, area: Area) -> bool {
        let (formula, end) = (self.formula, last_cell(area));
        let length = self.axis.pick(area.rows(), area.cols());
        let edge = self.axis.moved_to(area.first(), self.axis.place(end));
        let is_its_total = |cell: Cell| {
            let says_total = |text: &str| text.to_lowercase().starts_with("total");
            let is_label =
                matches!(formula.book.value(cell), Scalar::Text(text) if says_total(text));
            self.axis.beside(edge, 1) == Some(cell)
                && !are_copies(formula.book, cell, edge)
                && (is_label || self.reads_in_a_range(cell, edge))
        };
        let filled = || {
            let kinds = [Holds::Number, Holds::NumberAsText, Holds::OtherText];
            kinds.into_iter().map(|holds| formula.survey.count(area, holds) as u64).sum::<u64>()
        };
        length >= 3
            && self.after(edge).all(|cell| self.is_empty(cell) || is_its_total(cell))
            && filled() == area.size()
    }

    /// Whether a reference slides off a rate or a total, while another goes down its list. It is the
    /// child of `parent` at `index`.
    fn leaves_a_lone_number(&self, cell: Cell, parent: &Expr, index: usize) -> bool {
        let Some((_, rest)) = as_chain(parent) else { return false };
        let op = rest[index.saturating_sub(1)].0;
        if matches!(op, Op::Equal | Op::NotEqual | Op::Join) || op.joins_references() {
            return false;
        }
        if op == Op::Divide && index > 0 && self.totals_the_dividends(cell, parent) {
            return true;
        }
        if !self.is_number(cell) || self.after(cell).next().is_none_or(|next| self.is_number(next))
        {
            return false;
        }
        let is_heading = |next| {
            Holds::of(self.formula.book.value(next), self.formula.locale())
                == Some(Holds::OtherText)
        };
        let has_no_sequel = self.after(cell).all(|next| self.is_empty(next) || is_heading(next));
        let is_lone = match self.axis.place(cell).cmp(&self.axis.place(self.first)) {
            Ordering::Less => has_no_sequel || self.after(cell).take(2).any(is_heading),
            // In line with the formula it may be a column of the table, filled in only at the top.
            Ordering::Equal => has_no_sequel && self.is_apart(cell),
            Ordering::Greater => has_no_sequel,
        };
        let goes_down_a_list = |part: &Expr| {
            reference(part).filter(|other| self.moves(other)).is_some_and(|other| {
                let start = other.cell(self.first);
                let mut cells = [start].into_iter().chain(self.after(start));
                cells.all(|next| {
                    !self.is_empty(next) && !are_copies(self.formula.book, next, self.first)
                })
            })
        };
        is_lone && contains(self.formula.whole, goes_down_a_list)
    }

    /// Whether `cell` comes after the run and totals the list that it divides, as for shares of a
    /// whole. Then it is meant to stay whatever follows it.
    fn totals_the_dividends(&self, cell: Cell, quotient: &Expr) -> bool {
        let Some(mut dividend) = quotient.children().next() else { return false };
        if let ExprKind::Unary(_, inner) = &dividend.kind {
            dividend = inner;
        }
        let Some(dividend) = reference(dividend).filter(|r| self.moves(r)) else { return false };
        let start = dividend.cell(self.first);
        let is_past_the_run = self.axis.place(cell) >= self.axis.place(start) + self.later;
        is_past_the_run
            && self.reads_in_a_range(cell, start)
            && self
                .after(cell)
                .next()
                .is_some_and(|next| !are_copies(self.formula.book, cell, next))
    }

    /// Whether the formula in `total` has a range that holds `cell`.
    fn reads_in_a_range(&self, total: Cell, cell: Cell) -> bool {
        let holds_cell = |part: &Expr| {
            reference(part)
                .map(|r| r.area(total))
                .is_some_and(|area| !area.is_cell() && area.contains(cell))
        };
        self.formula.book.shape(total).is_some_and(|shape| contains(&shape.expr, holds_cell))
    }

    /// Whether an empty column, or row, sets a cell apart from the table that the formula is in.
    fn is_apart(&self, cell: Cell) -> bool {
        let across = self.axis.other();
        let towards = if across.place(cell) < across.place(self.first) { 1 } else { -1 };
        let next = across.beside(cell, towards).filter(|_| cell.sheet == self.first.sheet);
        next.is_none_or(|next| self.after(next).all(|cell| self.is_empty(cell)))
    }
}

/// `=A2*B1` copied over a whole block multiplies its own results, and not the block's edges.
fn times_table(formula: &Formula, part: &Expr) -> Option<Message> {
    let (a, [(Op::Multiply, b)]) =
        as_chain(formula.whole).filter(|_| part.span == formula.whole.span)?
    else {
        return None;
    };
    let (a, b, at) = (reference(a)?, reference(b)?, formula.at);
    let is_at = |r: &Ref, row, col| {
        (r.rows, r.cols, r.rows_move, r.cols_move) == ([row; 2], [col; 2], [true; 2], [true; 2])
            && r.cell(at).sheet == at.sheet
    };
    let mut orders = [(a, b), (b, a)].into_iter();
    let (left, above) = orders.find(|(left, above)| is_at(left, 0, -1) && is_at(above, -1, 0))?;
    let [rows, cols] = Axis::BOTH.map(|axis| formula.survey.run_of_copies(axis, at));
    let corner = Cell { row: *rows.start(), col: *cols.start() as u16, ..at };
    if rows.count() < 2 || cols.count() < 2 || corner == at {
        return None;
    }
    let first = formula.place(corner);
    Some(message!(
        "Copied from {first}, {} has slid off the table's edges, and multiplies other results. \
         Write {}*{} in {first} and copy again.",
        "Copiata da {first}, {} è scivolata via dai bordi della tabella, e moltiplica altri \
         risultati. Scrivi {}*{} in {first} e copia di nuovo.",
        formula.text(part),
        pinned(formula, left, corner, &[Axis::Across]),
        pinned(formula, above, corner, &[Axis::Down])
    ))
}
