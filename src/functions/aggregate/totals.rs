//! Counts, means and extremes. `SUM` and `MIN` are in `basics`.

use super::gather::total;
use crate::calc::{Counting, Order};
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
        let grid = |array: Res<Whole<'_>>| -> Res<Operand> { Ok(array?.0.clone()) };
        let operands: Vec<_> = arrays.map(grid).collect::<Res<_>>()?;
        let grids: Vec<_> = operands.iter().map(|operand| cx.grid(operand)).collect::<Res<_>>()?;
        let (rows, cols) = grids[0].size();
        if grids.iter().any(|grid| grid.size() != (rows, cols)) {
            grids.iter().try_for_each(|grid| grid.get(0, 0).ok().map(drop))?;
            return Err(ErrorValue::Value);
        }
        // A lone value is taken as a number is, and not as an array, whose text counts as 0.
        let is_text = |grid: &Grid| matches!(grid.get(0, 0), Scalar::Text(_));
        require((rows, cols) != (1, 1) || !grids.iter().any(is_text), ErrorValue::Value)?;
        let product = |row, col| -> Res<f64> {
            let factor = |grid: &Grid| Ok(grid.get(row, col).ok()?.as_number().unwrap_or(0.0));
            grids.iter().map(factor).product()
        };
        let distinct = grids.iter().map(Grid::distinct_rows).max().unwrap_or(1);
        cx.charge_work((distinct * cols * grids.len()) as u64)?;
        let mut sum = 0.0;
        for row in 0..distinct {
            for col in 0..cols {
                sum += product(row, col)?;
            }
        }
        let last_row: Vec<_> =
            (0..cols).map(|col| product(distinct - 1, col)).collect::<Res<_>>()?;
        add_again(cx, sum, &last_row, rows - distinct)
    }
);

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
