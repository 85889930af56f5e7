//! Which parts of a formula give a date. A date is only a number, so that is told from the formats
//! of cells and from the functions that make one.

use rustc_hash::FxHashSet;

use crate::syntax::{Area, Cell, Expr, ExprKind, Op, Span};
use crate::teach::parts::named_area;
use crate::teach::words::Words;

pub fn date_parts(words: Words, at: Cell, expr: &Expr) -> FxHashSet<Span> {
    let mut finder = Finder { words, at, found: FxHashSet::default() };
    finder.visit(expr);
    finder.found
}

struct Finder<'a> {
    words: Words<'a>,
    at: Cell,
    found: FxHashSet<Span>,
}

impl Finder<'_> {
    /// Notes the dates in a part, and tells whether it is one itself.
    fn visit(&mut self, part: &Expr) -> bool {
        let dates: Vec<_> = part.children().map(|child| self.visit(child)).collect();
        let is_date = match &part.kind {
            ExprKind::Brackets(_) => dates[0],
            ExprKind::Chain(first, rest) => {
                let mut so_far = dates[0];
                for ((op, operand), &is_date) in rest.iter().zip(&dates[1..]) {
                    so_far = match op {
                        Op::Add => so_far != is_date,
                        Op::Subtract => so_far && !is_date && !self.may_be_a_date(operand),
                        _ => false,
                    };
                    if so_far {
                        self.found.insert(first.span.to(operand.span));
                    }
                }
                so_far
            }
            ExprKind::Call(call) => match call.signature.name {
                "DATE" | "DATEVALUE" | "TODAY" | "NOW" | "EDATE" | "EOMONTH" | "WORKDAY"
                | "WORKDAY.INTL" => true,
                "MIN" | "MAX" | "MEDIAN" => !dates.contains(&false),
                "INT" | "LARGE" | "SMALL" | "MINIFS" | "MAXIFS" | "IFERROR" | "IFNA" => dates[0],
                "IF" => call.args.iter().zip(&dates).skip(1).all(|(arg, &is_date)| {
                    is_date || matches!(&arg.kind, ExprKind::Value(v) if v.as_number().is_none())
                }),
                "VLOOKUP" => {
                    self.column(&call.args[1], &call.args[2]).is_some_and(|c| self.holds_dates(c))
                }
                _ => false,
            },
            _ => self.area(part).is_some_and(|area| self.holds_dates(area)),
        };
        if is_date {
            self.found.insert(part.span);
        }
        is_date
    }

    /// What is taken from a date leaves a date only if it is surely a number of days.
    fn may_be_a_date(&self, part: &Expr) -> bool {
        const MOST_DAYS: f64 = 10_000.0;
        let value = match &part.kind {
            ExprKind::Value(value) => Some(value),
            _ => self.area(part).and_then(|area| self.words.held(area.first())),
        };
        value.and_then(|value| value.as_number()).is_none_or(|days| days > MOST_DAYS)
    }

    fn area(&self, part: &Expr) -> Option<Area> {
        named_area(self.words.workbook.book(), part, self.at)
    }

    fn column(&self, table: &Expr, number: &Expr) -> Option<Area> {
        let ExprKind::Value(number) = &number.kind else { return None };
        self.area(table)?.columns().nth((number.as_number()? as usize).checked_sub(1)?)
    }

    /// Goes by the first number, which may come after a heading.
    fn holds_dates(&self, area: Area) -> bool {
        let is_number =
            |cell: &Cell| self.words.held(*cell).is_some_and(|v| v.as_number().is_some());
        area.cells().take(10).find(is_number).is_some_and(|cell| self.words.date_in(cell).is_some())
    }
}
