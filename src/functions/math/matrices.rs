//! Products, inverses and determinants of matrices.

use crate::functions::prelude::*;

/// The values row by row. Each must be a number.
pub fn entries(grid: Grid) -> Res<Vec<f64>> {
    grid.values().map(|value| value.ok()?.as_number().ok_or(ErrorValue::Value)).collect()
}

pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Takes `times` `other` from `vector`.
pub fn subtract(vector: &mut [f64], times: f64, other: &[f64]) {
    vector.iter_mut().zip(other).for_each(|(value, other)| *value -= times * other);
}

/// Charges the work of three nested loops of multiplications, of which four make one step.
pub fn charge_products(cx: &Cx, count: [usize; 3]) -> Res<()> {
    cx.charge_work(count.into_iter().fold(1, usize::saturating_mul) as u64 / 4)
}

/// The rows of a square matrix. Also charges the work of solving it.
fn square(cx: &Cx, grid: Grid) -> Res<Vec<Vec<f64>>> {
    let (entries, size) = (entries(grid)?, grid.rows());
    require(size == grid.cols(), ErrorValue::Value)?;
    charge_products(cx, [size; 3])?;
    Ok(entries.chunks(size).map(Vec::from).collect())
}

/// Clears what is below the diagonal by Gaussian elimination, and gives the determinant. `None`
/// when the matrix is singular.
fn eliminate(rows: &mut [Vec<f64>]) -> Option<f64> {
    let mut determinant = 1.0;
    for col in 0..rows.len() {
        let size = |row: &usize| rows[*row][col].abs();
        let best = (col..rows.len()).rev().max_by(|a, b| size(a).total_cmp(&size(b)));
        let best = best.filter(|row| size(row) != 0.0)?;
        rows.swap(col, best);
        let (pivot, below) = rows[col..].split_first_mut()?;
        determinant *= if best == col { pivot[col] } else { -pivot[col] };
        for row in below {
            let times = row[col] / pivot[col];
            subtract(&mut row[col..], times, &pivot[col..]);
        }
    }
    Some(determinant)
}

functions!(
    /// The product of two matrices. The first has as many columns as the second has rows.
    #[name("MMULT", "MATR.PRODOTTO")]
    #[example("MMULT({1,2;3,4},{10;1})", "{12;34}")]
    fn mmult(cx: &Cx, first: Grid, second: Grid) -> Res<Array> {
        let (left, right) = (entries(first)?, entries(second)?);
        let ((rows, inner), cols) = (first.size(), second.cols());
        require(inner == second.rows(), ErrorValue::Value)?;
        charge_products(cx, [rows, inner, cols])?;
        let columns: Vec<_> =
            (0..cols).flat_map(|col| right[col..].iter().step_by(cols)).copied().collect();
        let entry = |row, col| dot(&left[row * inner..][..inner], &columns[col * inner..]);
        let product = cx.array(rows, cols, entry)?;
        // One entry that overflows makes the whole result an error.
        domain(product.stored().iter().all(|value| value.ok().is_ok())).map(|()| product)
    }

    /// The determinant of a square matrix.
    #[name("MDETERM", "MATR.DETERM")]
    #[example("MDETERM({3,1;4,2})", "2")]
    fn mdeterm(cx: &Cx, matrix: Grid) -> Res<f64> {
        Ok(eliminate(&mut square(cx, matrix)?).unwrap_or(0.0))
    }

    /// The inverse of a square matrix.
    #[name("MINVERSE", "MATR.INVERSA")]
    #[example("MINVERSE({4,-1;2,0})", "{0,0.5;-1,2}")]
    fn minverse(cx: &Cx, matrix: Grid) -> Res<Array> {
        let (mut rows, size) = (square(cx, matrix)?, matrix.rows());
        for (place, row) in rows.iter_mut().enumerate() {
            row.extend((0..size).map(|col| f64::from(col == place)));
        }
        eliminate(&mut rows).ok_or(ErrorValue::Num)?;
        for col in (0..size).rev() {
            let (above, rest) = rows.split_at_mut(col);
            let (pivot, solved) = (rest[0][col], &mut rest[0][size..]);
            solved.iter_mut().for_each(|value| *value /= pivot);
            for row in above {
                let times = row[col];
                subtract(&mut row[size..], times, solved);
            }
        }
        cx.array(size, size, |row, col| rows[row][size + col])
    }

    /// The identity matrix of a size.
    #[name("MUNIT", "MATR.UNIT")]
    #[example("MUNIT(2)", "{1,0;0,1}")]
    fn munit(cx: &Cx, size: i64) -> Res<Array> {
        require(size >= 1, ErrorValue::Value)?;
        cx.array(size as usize, size as usize, |row, col| f64::from(row == col))
    }
);
