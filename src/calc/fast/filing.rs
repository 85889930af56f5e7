//! Filing the values of a line, be it a part of a column, a row or the edge of an array, once it
//! has been scanned often enough for that to pay. `index` and `wildcards` say how they are filed.

use std::cell::RefCell;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::identity::ByIdentity;
use super::{SCANS, SpeedUp};
use crate::book::Column;
use crate::calc::{Cx, Grid};
use crate::syntax::{Area, Cell};
use crate::value::{Conventions, Scalar};

/// A row or an array is less likely than a column to be asked about for long.
const SCANS_OF_OTHERS: usize = 3 * SCANS;

pub trait Filing: Default {
    /// Places come in order. In a column they are the sheet's rows, and elsewhere they start at 0.
    fn add(&mut self, place: u32, value: &Scalar, locale: Conventions);
}

#[derive(Default)]
struct Filed<T> {
    version: u64,
    scanned: usize,
    places: Range<u32>,
    content: T,
}

impl<T: Filing> Filed<T> {
    /// Makes this cover `rows`, which are done, if that pays by now. It grows as it is asked about.
    #[inline]
    fn cover(&mut self, column: &Column, rows: Range<u32>, locale: Conventions) -> bool {
        if self.version != column.version {
            *self = Self { version: column.version, ..Self::default() };
        }
        if self.places.start <= rows.start && rows.end <= self.places.end {
            return true;
        }
        let extends = self.places.start <= rows.start
            && column.first_pending(self.places.end..rows.end).is_none();
        let top = if extends {
            self.places.end
        } else {
            column.first_pending(0..rows.start).map_or(0, |_| rows.start)
        };
        self.scanned += rows.len();
        if self.scanned < SCANS * (top..rows.end).len() {
            return false;
        } else if !extends {
            *self = Self { version: column.version, places: top..top, ..Self::default() };
        }
        for (first, values) in column.slices(top..rows.end) {
            (first..).zip(values).for_each(|(row, value)| self.content.add(row, value, locale));
        }
        self.places.end = rows.end;
        true
    }
}

#[derive(Default)]
pub struct Lines<T> {
    /// By the first cell of the column.
    columns: FxHashMap<Cell, Filed<T>>,
    /// The first row of each, and its first column.
    others: ByIdentity<[Filed<T>; 2]>,
}

/// Those of some places in order that are within `span`.
#[inline]
pub fn within<'a>(places: &'a [u32], span: &Range<u32>) -> &'a [u32] {
    let before = |edge: u32| places.partition_point(|&place| place < edge);
    &places[before(span.start)..before(span.end)]
}

impl Cx<'_> {
    /// Lends `with` what is filed of a part of one column, whose cells are done. `None` means:
    /// scan it yourself.
    #[inline]
    pub(super) fn with_column<T: Filing, R>(
        &self,
        lines: &RefCell<Lines<T>>,
        area: Area,
        with: impl FnOnce(&mut T) -> R,
    ) -> Option<R> {
        if area.cols() > 1 || !self.caches(area.rows()) {
            return None;
        }
        let column = self.book.column(area.first())?;
        let rows = area.top..column.end().clamp(area.top, area.bottom + 1);
        let columns = &mut lines.borrow_mut().columns;
        let filed = columns.entry(Cell { row: 0, ..area.first() }).or_default();
        filed.cover(column, rows, self.locale).then(|| with(&mut filed.content))
    }

    /// The same for the first column of any grid, or its first row. `with` is told the line's
    /// places. Of an array's rows that only repeat, the first is filed.
    #[inline]
    pub(super) fn with_line<T: Filing, R>(
        &self,
        lines: &RefCell<Lines<T>>,
        (grid, down): (Grid, bool),
        with: impl FnOnce(&mut T, Range<u32>) -> R,
    ) -> Option<R> {
        if let (Some(area), true) = (grid.area(), down) {
            return self.with_column(lines, area, |content| with(content, area.row_span()));
        }
        let length = if down { grid.distinct_rows() } else { grid.filled_cols() };
        if !self.caches(length) {
            return None;
        }
        let others = &mut lines.borrow_mut().others;
        let filed = &mut others.entry(self.identity_of_grid(grid)?, self)[usize::from(down)];
        filed.scanned += 1;
        if filed.scanned <= SCANS_OF_OTHERS {
            return None;
        }
        for place in filed.places.end..length as u32 {
            let (row, col) = if down { (place as usize, 0) } else { (0, place as usize) };
            filed.content.add(place, grid.get(row, col), self.locale);
        }
        filed.places.end = length as u32;
        if grid.area().is_some() { SpeedUp::IndexedRow } else { SpeedUp::IndexedArray }.used();
        Some(with(&mut filed.content, 0..length as u32))
    }
}
