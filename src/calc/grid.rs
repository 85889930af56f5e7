//! One view of the values of a range, an array or a single value.

use std::cell::Cell as Shared;
use std::ops::Range;
use std::sync::Arc;

use crate::book::{Column, filled};
use crate::syntax::Area;
use crate::value::{Array, BLANK, Res, Scalar};

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    /// The columns of the range that the sheet has. All their cells in the range are done.
    Cells(&'a [Column], Area),
    Array(&'a Arc<Array>),
    One(&'a Scalar),
}

#[derive(Clone, Copy)]
pub struct Grid<'a> {
    pub(super) source: Source<'a>,
    /// The formula's count of work, to which going through the values adds.
    spent: &'a Shared<u64>,
}

impl<'a> Grid<'a> {
    #[inline]
    pub(super) fn of_cells(columns: &'a [Column], area: Area, spent: &'a Shared<u64>) -> Self {
        Self { source: Source::Cells(columns, area), spent }
    }

    pub(super) fn of_array(array: &'a Arc<Array>, spent: &'a Shared<u64>) -> Self {
        Self { source: Source::Array(array), spent }
    }

    pub(super) fn of_one(value: &'a Scalar, spent: &'a Shared<u64>) -> Self {
        Self { source: Source::One(value), spent }
    }

    /// Rows and columns.
    #[inline]
    pub fn size(&self) -> (usize, usize) {
        match self.source {
            Source::Cells(_, area) => (area.rows(), area.cols()),
            Source::Array(array) => (array.rows(), array.cols()),
            Source::One(_) => (1, 1),
        }
    }

    #[inline]
    pub fn rows(&self) -> usize {
        self.size().0
    }

    #[inline]
    pub fn cols(&self) -> usize {
        self.size().1
    }

    /// The range, if this is one.
    #[inline]
    pub fn area(&self) -> Option<Area> {
        if let Source::Cells(_, area) = self.source { Some(area) } else { None }
    }

    /// Some rows of a range.
    #[inline]
    pub fn band(&self, rows: Range<usize>) -> Self {
        let Source::Cells(columns, area) = self.source else { return *self };
        Self { source: Source::Cells(columns, area.part(rows, 0..area.cols())), ..*self }
    }

    /// Some columns of a range.
    pub(super) fn band_across(&self, cols: Range<usize>) -> Self {
        let Source::Cells(columns, area) = self.source else { return *self };
        let stored = columns.get(cols.start..cols.end.min(columns.len())).unwrap_or(&[]);
        Self { source: Source::Cells(stored, area.part(0..area.rows(), cols)), ..*self }
    }

    /// How many rows and columns come before there is nothing but blanks.
    #[inline]
    pub fn filled(&self) -> (usize, usize) {
        let Source::Cells(columns, area) = self.source else { return self.size() };
        filled(columns, area)
    }

    /// How many rows come before they only repeat the last of them.
    pub fn distinct_rows(&self) -> usize {
        match self.source {
            Source::Array(array) => array.distinct_rows(array.rows()),
            _ => self.rows().min(self.filled().0 + 1),
        }
    }

    /// `row` and `col` are within [`Grid::size`].
    #[inline]
    pub fn get(&self, row: usize, col: usize) -> &'a Scalar {
        match self.source {
            Source::Cells(columns, area) => {
                columns.get(col).map_or(&BLANK, |c| c.value(area.top + row as u32))
            }
            Source::Array(array) => array.get(row, col),
            Source::One(value) => value,
        }
    }

    #[inline]
    pub(super) fn charge(&self, steps: usize) {
        self.spent.set(self.spent.get().saturating_add(steps as u64));
    }

    /// A copy of the values, of which [`Grid::distinct_rows`] rows are stored.
    pub(super) fn to_array(self) -> Array {
        let (rows, cols) = (self.distinct_rows(), self.cols());
        let mut values = Vec::with_capacity(rows * cols);
        if let (Source::Cells([column], area), 1) = (self.source, cols) {
            for (top, slice) in column.slices(area.row_span()) {
                values.resize((top - area.top) as usize, Scalar::Blank);
                values.extend_from_slice(slice);
            }
            values.resize(rows, Scalar::Blank);
        } else {
            values.extend(self.values().take(rows * cols).cloned());
        }
        Array::new(cols, values).stretched(self.rows())
    }

    /// Every value, blanks too, row by row.
    pub fn values(self) -> impl Iterator<Item = &'a Scalar> {
        let (rows, cols) = self.size();
        (0..rows).flat_map(move |row| (0..cols).map(move |col| self.get(row, col)))
    }

    /// Calls `visit` with the row, column and value of what is not blank, row by row, until it
    /// gives an error. A range costs what its stored cells cost.
    #[inline]
    pub fn each(&self, mut visit: impl FnMut(usize, usize, &'a Scalar) -> Res<()>) -> Res<()> {
        let mut visit = |row, col, value: &'a Scalar| {
            if value.is_blank() { Ok(()) } else { visit(row, col, value) }
        };
        match self.source {
            Source::Cells([column], area) => {
                column.slices(area.row_span()).try_for_each(|(top, values)| {
                    self.charge(values.len());
                    ((top - area.top) as usize..)
                        .zip(values)
                        .try_for_each(|(row, value)| visit(row, 0, value))
                })
            }
            Source::Cells(columns, area) if area.rows() > 8 => {
                self.sweep(columns, area, &mut visit)
            }
            _ => {
                let (rows, cols) = if self.area().is_some() {
                    (self.rows(), self.filled_cols())
                } else {
                    self.size()
                };
                self.charge(rows * cols);
                (0..rows).try_for_each(|row| {
                    (0..cols).try_for_each(|col| visit(row, col, self.get(row, col)))
                })
            }
        }
    }

    /// [`Grid::each`], for a visit that cannot fail.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(usize, usize, &'a Scalar)) {
        let visit = |row, col, value| {
            visit(row, col, value);
            Ok(())
        };
        self.each(visit).unwrap_or_default();
    }

    /// The columns of [`Grid::filled`], which are quicker to tell.
    #[inline]
    pub fn filled_cols(&self) -> usize {
        if let Source::Cells(columns, _) = self.source { columns.len() } else { self.cols() }
    }

    /// Goes down the rows with the slices that are open at each, in column order.
    fn sweep(
        &self,
        columns: &'a [Column],
        area: Area,
        visit: &mut impl FnMut(usize, usize, &'a Scalar) -> Res<()>,
    ) -> Res<()> {
        let slices = |(col, column): (usize, &'a Column)| {
            column
                .slices(area.row_span())
                .map(move |(top, values)| ((top - area.top) as usize, col, values))
        };
        let mut waiting: Vec<_> = columns.iter().enumerate().flat_map(slices).collect();
        waiting.sort_unstable_by_key(|&(top, col, _)| std::cmp::Reverse((top, col)));
        let (mut open, mut row) = (Vec::<(usize, usize, &[Scalar])>::new(), 0);
        loop {
            open.retain(|(top, _, values)| top + values.len() > row);
            open.extend(std::iter::from_fn(|| waiting.pop_if(|slice| slice.0 == row)));
            open.sort_by_key(|slice| slice.1);
            let ends = open.iter().map(|(top, _, values)| top + values.len());
            let Some(next) = ends.chain(waiting.last().map(|slice| slice.0)).min() else {
                return Ok(());
            };
            self.charge((next - row) * open.len());
            for row in if open.is_empty() { 0..0 } else { row..next } {
                open.iter()
                    .try_for_each(|&(top, col, values)| visit(row, col, &values[row - top]))?;
            }
            row = next;
        }
    }
}
