//! Totals that leave out hidden rows, errors and other subtotals.

use std::ops::Range;

use super::gather::{each_grid, totals_of};
use crate::book::Book;
use crate::calc::{Order, Tally, Totals};
use crate::functions::prelude::*;
use crate::functions::statistics::frequencies::modes;
use crate::functions::statistics::moments::Spread;
use crate::functions::statistics::ranks::Place;
use crate::syntax::{Cell, ExprKind};
use crate::value::SortedList;

/// Whether the formula that fills a cell calls `SUBTOTAL` or `AGGREGATE` anywhere.
fn is_subtotal(book: &Book, cell: Cell) -> bool {
    let Some(shape) = book.shape(book.anchor(cell)) else { return false };
    let mut found = false;
    shape.expr.walk(&mut |part| {
        if let ExprKind::Call(call) = &part.kind {
            found |= matches!(call.signature.name, "SUBTOTAL" | "AGGREGATE");
        }
    });
    found
}

/// For each column of a range, the stretches of rows that hold subtotals.
fn nested_rows(book: &Book, area: Area) -> Vec<Vec<Range<u32>>> {
    let columns = book.columns(area).iter().zip(area.col_span());
    let stretches = columns.map(|(column, col)| {
        let formulas = column.formulas(area.row_span()).map(|(rows, _)| rows);
        formulas
            .filter(|rows| is_subtotal(book, Cell { col, row: rows.start, ..area.first() }))
            .collect()
    });
    stretches.collect()
}

/// What is left out of a total.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct LeftOut {
    hidden: bool,
    filtered: bool,
    errors: bool,
    nested: bool,
}

impl LeftOut {
    /// Calls `visit` with each value that is not left out.
    fn each(&self, book: &Book, grid: Grid, mut visit: impl FnMut(&Scalar)) {
        // An array has neither hidden rows nor formulas.
        let (mut top, mut hidden_rows, mut nested) = (0, None, Vec::new());
        if let Some(area) = grid.area() {
            let sheet = book.sheet(area.sheet);
            top = area.top;
            if self.hidden || self.filtered && !sheet.filters.is_empty() {
                hidden_rows = Some(&sheet.hidden_rows);
            }
            if self.nested {
                nested = nested_rows(book, area);
            }
        }
        grid.for_each(|row, col, value| {
            let row = top + row as u32;
            let is_nested = nested.get(col).is_some_and(|stretches| {
                let next = stretches.get(stretches.partition_point(|rows| rows.end <= row));
                next.is_some_and(|rows| rows.start <= row)
            });
            let is_hidden = hidden_rows.is_some_and(|rows| rows.contains(&row));
            if !(is_nested || is_hidden || self.errors && value.ok().is_err()) {
                visit(value);
            }
        });
    }
}

impl Tally for LeftOut {
    fn add(&self, cx: &Cx, grids: &[Grid], totals: &mut Totals) {
        self.each(cx.book, grids[0], |value| totals.add(value));
    }

    fn order(&self) -> Option<Order> {
        Some(Order::Kept)
    }
}

/// Some arguments, and what is left out of them.
struct Selection<'a> {
    cx: &'a Cx<'a>,
    operands: &'a [&'a Operand],
    left_out: LeftOut,
}

impl Selection<'_> {
    fn each_grid(&self, mut visit: impl FnMut(Grid)) -> Res<()> {
        self.operands.iter().try_for_each(|operand| {
            each_grid(self.cx, operand, |grid| {
                visit(grid);
                // The visit has counted its steps, and this checks them against the limit.
                self.cx.charge_work(0)
            })
        })
    }

    fn totals(&self) -> Res<Totals> {
        let mut all = Totals::NONE;
        self.each_grid(|grid| self.cx.tally(&self.left_out, &[grid], &mut all))?;
        Ok(all)
    }

    fn numbers(&self) -> Res<Vec<f64>> {
        let mut numbers = Vec::new();
        self.cx.check_array_size((self.totals()?.ok()?.numbers as usize).max(1), 1)?;
        self.each_grid(|grid| {
            self.left_out.each(self.cx.book, grid, |value| numbers.extend(value.as_number()))
        })?;
        Ok(numbers)
    }

    /// Whether this is one range of which no number is left out. The plain function then gives the
    /// same, and has its speed-ups.
    fn is_intact(&self) -> bool {
        let [range @ Operand::Range(_)] = self.operands else { return false };
        let Ok(all) = totals_of(self.cx, range, Order::Any) else { return false };
        self.totals().is_ok_and(|kept| kept.numbers == all.numbers)
    }

    fn spread(&self) -> Res<Spread> {
        if self.is_intact() {
            return Spread::in_operands(self.cx, self.operands);
        }
        Ok(Spread::of(&self.numbers()?))
    }

    fn at(&self, place: Place) -> Res<f64> {
        if self.is_intact() {
            return place.in_operands(self.cx, self.operands);
        }
        if let ([array @ Operand::Array(_)], true) = (self.operands, self.left_out.errors)
            && let Some(number) =
                self.cx.with_sorted(self.cx.grid(array)?, |sorted| place.in_sorted(sorted))
        {
            return number;
        }
        place.of(&mut self.numbers()?)
    }

    /// The functions that take references and no k.
    fn calculate(&self, function: i64) -> Res<f64> {
        for operand in self.operands {
            require(on_one_sheet(operand.areas()?), ErrorValue::Value)?;
        }
        match function {
            1 => self.totals()?.ok()?.mean(),
            2 => Ok(self.totals()?.numbers as f64),
            3 => Ok(self.totals()?.filled as f64),
            4 => Ok(self.totals()?.ok()?.greatest()),
            5 => Ok(self.totals()?.ok()?.least()),
            6 => Ok(self.numbers()?.into_iter().reduce(|a, b| a * b).unwrap_or(0.0)),
            7 => self.spread()?.sample_variance().map(f64::sqrt),
            8 => self.spread()?.population_variance().map(f64::sqrt),
            9 => Ok(self.totals()?.ok()?.sum()),
            10 => self.spread()?.sample_variance(),
            11 => self.spread()?.population_variance(),
            12 => self.at(Place::MEDIAN),
            13 => Ok(modes(&self.numbers()?)?[0]),
            _ => Err(ErrorValue::Value),
        }
    }
}

functions!(
    /// A total without filtered rows and other subtotals: 1 AVERAGE, 2 COUNT, 3 COUNTA, 4 MAX, 5
    /// MIN, 6 PRODUCT, 7 STDEV.S, 8 STDEV.P, 9 SUM, 10 VAR.S, 11 VAR.P. Add 100 to leave out all
    /// hidden rows.
    #[name("SUBTOTAL", "SUBTOTALE")]
    #[example("SUBTOTAL(9,B2:B5)", "14")]
    fn subtotal(cx: &Cx, function: i64, ranges: Rest<&Operand>) -> Res<f64> {
        require(matches!(function, 1..=11 | 101..=111), ErrorValue::Value)?;
        let (operands, hidden) = (&ranges.collect::<Res<Vec<_>>>()?, function > 100);
        let left_out = LeftOut { hidden, filtered: true, errors: false, nested: true };
        Selection { cx, operands, left_out }.calculate(function % 100)
    }

    /// Functions 1 to 11 of SUBTOTAL, 12 MEDIAN, 13 MODE.SNGL and, with an array and a k, 14 LARGE,
    /// 15 SMALL, 16 PERCENTILE.INC, 17 QUARTILE.INC, 18 PERCENTILE.EXC, 19 QUARTILE.EXC. Options
    /// add up: 1 leaves out hidden rows, 2 leaves out errors, 4 keeps other subtotals.
    #[name("AGGREGATE", "AGGREGA")]
    #[example("AGGREGATE(14,6,B2:B5/(A2:A5=\"apple\"),1)", "4")]
    #[arrays(more)]
    fn aggregate(
        cx: &Cx,
        function: i64,
        options: i64,
        array: Whole,
        more: Option<Rest<&Operand>>,
    ) -> Res<Operand> {
        require((0..8).contains(&options), ErrorValue::Value)?;
        let more = more.into_iter().flatten();
        let operands = &[Ok(array.0)].into_iter().chain(more).collect::<Res<Vec<_>>>()?;
        let [hidden, errors, keeps] = [1, 2, 4].map(|bit| options & bit != 0);
        let left_out = LeftOut { hidden, filtered: false, errors, nested: !keeps };
        let all = Selection { cx, operands, left_out };
        let place = match function {
            14 => Place::Largest,
            15 => Place::Smallest,
            16 => Place::Inclusive,
            17 => |quart| Place::Inclusive(Place::quarters(quart)),
            18 => Place::Exclusive,
            19 => |quart| Place::Exclusive(Place::quarters(quart)),
            _ => return all.calculate(function).map(Into::into),
        };
        let [_, k] = operands[..] else { return Err(ErrorValue::Value) };
        let (first, k) = (Selection { operands: &operands[..1], ..all }, cx.values(k.clone()));
        if k.size() == (1, 1) {
            return first.at(place(cx.number(&cx.first(k))?)).map(Into::into);
        }
        let sorted = SortedList::new(first.numbers()?);
        Ok(cx.map(k, |k| cx.number(k).and_then(|k| place(k).in_sorted(&sorted)).into()))
    }
);
