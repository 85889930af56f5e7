//! Counts, means and extremes. `SUM` and `MIN` are in `basics`.

use super::gather::total;
use crate::calc::{Counting, Order, Tally, Totals};
use crate::functions::prelude::*;

functions!(
    /// The largest number, or 0 if there is none.
    #[name("MAX", "MAX")]
    #[example("MAX(3,1,2)", "3")]
    fn max(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, Counting::Numbers(Order::Any))?.ok()?.greatest())
    }

    /// The arithmetic mean of numbers.
    #[name("AVERAGE", "MEDIA")]
    #[example("AVERAGE(1,2,6)", "3")]
    fn average(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        total(cx, numbers, Counting::Numbers(Order::Kept))?.ok()?.mean()
    }

    /// How many of the values are numbers.
    #[name("COUNT", "CONTA.NUMERI")]
    #[example("COUNT({1,\"a\",3})", "2")]
    fn count(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, values, Counting::Numbers(Order::Any))?.numbers as f64)
    }

    /// How many of the values are not empty cells.
    #[name("COUNTA", "CONTA.VALORI")]
    #[example("COUNTA({1,\"a\",3})", "3")]
    fn counta(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        let filled = |operand: Res<&Operand>| match operand? {
            // Only a cell can be empty: what an array took from one is a value.
            Operand::Array(array) => Ok(array.rows() as f64 * array.cols() as f64),
            _ => Ok(total(cx, [operand], Counting::Numbers(Order::Any))?.filled as f64),
        };
        values.map(filled).sum()
    }

    /// Multiplies arrays of one size place by place, and adds up the products.
    #[name("SUMPRODUCT", "MATR.SOMMA.PRODOTTO")]
    #[example("SUMPRODUCT({1,2},{10,100})", "210")]
    fn sumproduct(cx: &Cx, arrays: Rest<Whole>) -> Res<f64> {
        let arrays: Vec<_> = arrays.collect::<Res<_>>()?;
        let grids: Vec<_> = arrays.iter().map(|array| cx.grid(array.0)).collect::<Res<_>>()?;
        let (rows, cols) = grids[0].size();
        if grids.iter().any(|grid| grid.size() != (rows, cols)) {
            // An argument that is an error has another size, and is still the result.
            grids.iter().try_for_each(|grid| grid.get(0, 0).ok().map(drop))?;
            return Err(ErrorValue::Value);
        }
        // A lone value is taken as a number is, and not as an array, whose text counts as 0.
        let is_text = |grid: &Grid| matches!(grid.get(0, 0), Scalar::Text(_));
        require((rows, cols) != (1, 1) || !grids.iter().any(is_text), ErrorValue::Value)?;
        let (distinct, mut totals) = (distinct_rows(&grids), Totals::NONE);
        cx.tally(&Products, &grids, &mut totals);
        if distinct == rows {
            return Ok(totals.ok()?.raw_sum());
        }
        let last_row = (0..cols).map(|col| product(&grids, distinct - 1, col));
        add_again(cx, totals.ok()?.raw_sum(), &last_row.collect::<Res<Vec<_>>>()?, rows - distinct)
    }
);

fn distinct_rows(grids: &[Grid]) -> usize {
    grids.iter().map(Grid::distinct_rows).max().unwrap_or(1)
}

/// What is not a number counts as 0.
#[inline]
fn product(grids: &[Grid], row: usize, col: usize) -> Res<f64> {
    let mut product = 1.0;
    for grid in grids {
        product *= grid.get(row, col).ok()?.as_number().unwrap_or(0.0);
    }
    Ok(product)
}

/// Totals the products of the grids' values, place by place, until their rows only repeat.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Products;

impl Tally for Products {
    fn add(&self, cx: &Cx, grids: &[Grid], totals: &mut Totals) {
        let (rows, cols, mut running) = (distinct_rows(grids), grids[0].cols(), *totals);
        if cx.charge_work(rows as u64 * cols as u64 * grids.len() as u64).is_ok() {
            for row in 0..rows {
                (0..cols).for_each(|col| running.add(&product(grids, row, col).into()));
            }
        }
        *totals = running;
    }
}

/// Adds `row` to `sum` so many times, for the rows of whole columns that only repeat their last.
fn add_again(cx: &Cx, sum: f64, row: &[f64], times: usize) -> Res<f64> {
    let size = sum.abs() + row.iter().map(|n| n.abs()).sum::<f64>() * times as f64;
    let is_exact = size < 1e15 && row.iter().chain([&sum]).all(|n| n.fract() == 0.0);
    if is_exact || row.iter().all(|&n| n == 0.0) {
        return Ok(sum + row.iter().sum::<f64>() * times as f64);
    }
    cx.charge_work(row.len() as u64 * times as u64)?;
    Ok((0..times).flat_map(|_| row).fold(sum, |sum, n| sum + n))
}
