//! A rectangle of values.

use super::{ErrorValue, Scalar};

static MISSING: Scalar = Scalar::Error(ErrorValue::NA);

/// A rectangle of at least one value, row by row.
///
/// Rows past the stored ones repeat the last, so `A:A*2` costs what the filled cells of `A` cost.
#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    rows: usize,
    cols: usize,
    values: Vec<Scalar>,
}

impl Array {
    /// `values` holds whole rows of `cols` values, at least one.
    pub fn new(cols: usize, values: Vec<Scalar>) -> Self {
        debug_assert!(!values.is_empty() && values.len().is_multiple_of(cols));
        Self { rows: values.len() / cols, cols, values }
    }

    /// Repeats the last row until there are `rows`.
    pub fn stretched(self, rows: usize) -> Self {
        Self { rows, ..self }
    }

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The values of the rows that are stored.
    pub fn stored(&self) -> &[Scalar] {
        &self.values
    }

    pub fn stored_mut(&mut self) -> &mut [Scalar] {
        &mut self.values
    }

    #[inline]
    pub fn get(&self, row: usize, col: usize) -> &Scalar {
        let last_row = self.values.len() - self.cols;
        &self.values[(row * self.cols).min(last_row) + col]
    }

    /// The value at a place of a larger array that this one is laid over: a single row or column
    /// repeats, and any other place outside it is `#N/A`.
    #[inline]
    pub fn broadcast(&self, row: usize, col: usize) -> &Scalar {
        let row = if self.rows == 1 { 0 } else { row };
        let col = if self.cols == 1 { 0 } else { col };
        if row < self.rows && col < self.cols { self.get(row, col) } else { &MISSING }
    }

    /// How many rows of a broadcast to `rows` it takes before they all repeat.
    pub fn distinct_rows(&self, rows: usize) -> usize {
        let runs_out = self.rows > 1 && self.rows < rows;
        if runs_out { self.rows + 1 } else { self.values.len() / self.cols }
    }
}
