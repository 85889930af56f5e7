//! Sums, counts and extremes.

use super::gather::{each_grid, typed};
use crate::calc::{Criteria, Totals};
use crate::functions::prelude::*;

/// Adds the values of a range or an array. The order of a long range's sum is kept if `ordered`.
#[inline]
pub fn add_grid(cx: &Cx, totals: &mut Totals, grid: Grid, ordered: bool) {
    let add = |totals: &mut Totals, grid: Grid| {
        if let Some(values) = grid.dense() {
            return cx.charge_work(values.len() as u64).map_or((), |()| totals.add_all(values));
        }
        let _never_fails = grid.each(|_, _, value| {
            totals.add(value);
            Ok(())
        });
    };
    match grid.area().filter(|area| area.rows() >= 32) {
        Some(area) if grid.filled().0 > 0 => {
            let scan = |totals: &mut Totals, rows| add(totals, grid.band(rows));
            totals.merge(cx.totals(&[area], Criteria::new, grid.filled().0, ordered, &scan));
        }
        _ => add(totals, grid),
    }
}

/// The totals of all arguments, in which an error is counted like any value.
#[inline]
fn total<'a>(cx: &Cx<'a>, args: Rest<'a, &'a Operand>, ordered: bool) -> Res<Totals> {
    let mut totals = Totals::NONE;
    for operand in args {
        match (operand?, typed(operand?)) {
            (_, Some(value @ Scalar::Number(_))) => totals.add(value),
            (_, Some(value)) => totals.add(&cx.number(value).into()),
            (Operand::Range(area), _) if area.is_cell() => totals.add(cx.cell(area.first())),
            (operand, _) => each_grid(cx, operand, |grid| {
                add_grid(cx, &mut totals, grid, ordered);
                Ok(())
            })?,
        }
    }
    Ok(totals)
}

impl Totals {
    pub fn least(&self) -> f64 {
        if self.numbers == 0 { 0.0 } else { self.min }
    }

    pub fn greatest(&self) -> f64 {
        if self.numbers == 0 { 0.0 } else { self.max }
    }

    pub fn mean(&self) -> Res<f64> {
        require(self.numbers > 0, ErrorValue::Div0).map(|()| self.sum() / self.numbers as f64)
    }
}

functions!(
    /// Adds up numbers. Text and booleans in a range do not count.
    #[name("SUM", "SOMMA")]
    #[example("SUM(1,2,{3,4})", "10")]
    fn sum(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, true)?.ok()?.sum())
    }

    /// The smallest number, or 0 if there is none.
    #[name("MIN", "MIN")]
    #[example("MIN(3,1,2)", "1")]
    fn min(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, false)?.ok()?.least())
    }

    /// The largest number, or 0 if there is none.
    #[name("MAX", "MAX")]
    #[example("MAX(3,1,2)", "3")]
    fn max(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, false)?.ok()?.greatest())
    }

    /// The arithmetic mean of numbers.
    #[name("AVERAGE", "MEDIA")]
    #[example("AVERAGE(1,2,6)", "3")]
    fn average(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        total(cx, numbers, true)?.ok()?.mean()
    }

    /// How many of the values are numbers.
    #[name("COUNT", "CONTA.NUMERI")]
    #[example("COUNT({1,\"a\",3})", "2")]
    fn count(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, values, false)?.numbers as f64)
    }

    /// How many of the values are not empty cells.
    #[name("COUNTA", "CONTA.VALORI")]
    #[example("COUNTA({1,\"a\",3})", "3")]
    fn counta(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, values, false)?.filled as f64)
    }

    /// Multiplies arrays of one size place by place, and adds up the products.
    #[name("SUMPRODUCT", "MATR.SOMMA.PRODOTTO")]
    #[example("SUMPRODUCT({1,2},{10,100})", "210")]
    fn sumproduct(cx: &Cx, arrays: Rest<Whole>) -> Res<f64> {
        let grid = |array: Res<Whole<'_>>| -> Res<Operand> { Ok(array?.0.clone()) };
        let operands: Vec<_> = arrays.map(grid).collect::<Res<_>>()?;
        let grids: Vec<_> = operands.iter().map(|operand| cx.grid(operand)).collect::<Res<_>>()?;
        let (rows, cols) = grids[0].size();
        if grids.iter().any(|grid| grid.size() != (rows, cols)) {
            grids.iter().try_for_each(|grid| grid.get(0, 0).ok().map(drop))?;
            return Err(ErrorValue::Value);
        }
        let distinct = grids.iter().map(Grid::distinct_rows).max().unwrap_or(1);
        cx.charge_work((distinct * cols * grids.len()) as u64)?;
        let (mut sum, mut last_row) = (0.0, 0.0);
        for row in 0..distinct {
            last_row = 0.0;
            for col in 0..cols {
                let factor = |grid: &Grid| Ok(grid.get(row, col).ok()?.as_number().unwrap_or(0.0));
                let product = grids.iter().map(factor).product::<Res<f64>>()?;
                sum += product;
                last_row += product;
            }
        }
        Ok(sum + last_row * (rows - distinct) as f64)
    }
);
