//! For each column, an index from a value to the rows that hold it: for exact lookups, and for
//! criteria that ask for one value.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{SCANS, SpeedUp};
use crate::book::Column;
use crate::calc::criterion::Key;
use crate::calc::{Cx, Grid};
use crate::syntax::{Area, Cell};
use crate::value::{Conventions, Scalar};

/// The rows at which each key stands, in a stretch of a column that grows as it is asked about.
#[derive(Default)]
struct Index {
    version: u64,
    scanned: usize,
    rows: Range<u32>,
    places: FxHashMap<Key, SmallVec<[u32; 4]>>,
    /// For each row, the first row that has its key. Kept only once it has been asked for.
    firsts: Option<Vec<u32>>,
    has_text_beyond_ascii: bool,
    has_text_that_is_a_number: bool,
}

impl Index {
    /// Makes the index cover `rows`, which are done, if that pays by now.
    #[inline]
    fn cover(&mut self, column: &Column, rows: Range<u32>, locale: Conventions) -> bool {
        if self.version != column.version {
            *self = Self { version: column.version, ..Self::default() };
        }
        if self.rows.start <= rows.start && rows.end <= self.rows.end {
            return true;
        }
        let extends = self.rows.start <= rows.start
            && column.first_pending(self.rows.end..rows.end).is_none();
        let top = if extends {
            self.rows.end
        } else {
            column.first_pending(0..rows.start).map_or(0, |_| rows.start)
        };
        self.scanned += rows.len();
        if self.scanned < SCANS * (top..rows.end).len() {
            return false;
        } else if !extends {
            *self = Self { version: column.version, rows: top..top, ..Self::default() };
        }
        for (row, value) in
            column.slices(top..rows.end).flat_map(|(first, values)| (first..).zip(values))
        {
            if let Some(key) = Key::of(value, locale) {
                if let Scalar::Text(text) = value {
                    self.has_text_beyond_ascii |= !text.is_ascii();
                    self.has_text_that_is_a_number |= matches!(key, Key::Number(_));
                }
                let places = self.places.entry(key).or_default();
                places.push(row);
                if let Some(firsts) = &mut self.firsts {
                    firsts.resize((row - self.rows.start) as usize, u32::MAX);
                    firsts.push(places[0]);
                }
            }
        }
        self.rows.end = rows.end;
        true
    }

    #[inline]
    fn rows_with(&self, key: &Key, area: Area) -> &[u32] {
        let places = self.places.get(key).map_or(&[][..], |places| places);
        let before = |row: u32| places.partition_point(|&place| place < row);
        &places[before(area.top)..before(area.bottom + 1)]
    }

    /// Keeps those of `rows`, counted from the top of `area`, that hold `key`.
    fn keep(&mut self, rows: &mut Vec<u32>, key: &Key, area: Area) {
        let firsts = self.firsts.get_or_insert_with(|| {
            let mut firsts = vec![u32::MAX; self.rows.len()];
            for places in self.places.values() {
                places.iter().for_each(|row| firsts[(row - self.rows.start) as usize] = places[0]);
            }
            firsts.truncate(
                firsts.iter().rposition(|&first| first != u32::MAX).map_or(0, |last| last + 1),
            );
            firsts
        });
        let Some(first) = self.places.get(key).map(|places| places[0]) else { return rows.clear() };
        // Every row is written and only some are counted, since a branch here cannot be predicted.
        let (firsts, mut kept) =
            (firsts.get((area.top - self.rows.start) as usize..).unwrap_or(&[]), 0);
        for place in 0..rows.len() {
            rows[kept] = rows[place];
            kept += usize::from(firsts.get(rows[place] as usize) == Some(&first));
        }
        rows.truncate(kept);
    }
}

/// By the first cell of the column.
#[derive(Default)]
pub struct Indexes(FxHashMap<Cell, Index>);

impl Cx<'_> {
    /// The first place of a column, or the last, whose value `is_wanted`. That test takes, of the
    /// values that `COUNTIF` finds equal to `wanted`, those of its type. `None` means: scan it yourself.
    #[inline]
    pub fn look_up_quickly(
        &self,
        grid: Grid,
        wanted: &Scalar,
        backwards: bool,
        is_wanted: impl Fn(&Scalar) -> bool,
    ) -> Option<Option<usize>> {
        let area = grid.area().filter(|area| self.caches(area.rows()))?;
        let key = Key::of(wanted, self.locale)?;
        self.with_index(area, |index| {
            // "³" equals "3", but only one of them is filed as a number.
            if let Scalar::Text(text) = wanted
                && (index.has_text_beyond_ascii && matches!(key, Key::Number(_))
                    || index.has_text_that_is_a_number && !text.is_ascii())
            {
                return None;
            }
            SpeedUp::IndexedLookup.used();
            let mut places =
                index.rows_with(&key, area).iter().map(|row| (row - area.top) as usize);
            // Only under a number does the index mix types, 7 with "7". To look at a text that is
            // known to be equal would cost a cache miss.
            let passes =
                |&place: &usize| !matches!(key, Key::Number(_)) || is_wanted(grid.get(place, 0));
            Some(if backwards { places.rfind(passes) } else { places.find(passes) })
        })?
    }

    /// Lends `with` the sheet rows, in order, at which `key` stands in `area`: a part of one
    /// column whose cells are done. `None` means: scan it yourself.
    #[inline]
    pub(super) fn rows_with<T>(
        &self,
        area: Area,
        key: &Key,
        with: impl FnOnce(&[u32]) -> T,
    ) -> Option<T> {
        self.with_index(area, |index| with(index.rows_with(key, area)))
    }

    /// The rows, counted from the top and in order, at which ranges of one size each hold their
    /// key; and the places of the ranges that this has taken care of. `None` means none of them.
    pub(super) fn rows_with_all(
        &self,
        wanted: &[(Area, Option<&Key>)],
    ) -> Option<(Vec<u32>, SmallVec<[usize; 4]>)> {
        let count = |(place, &(area, key)): (usize, &(Area, Option<&Key>))| {
            Some((self.rows_with(area, key?, <[u32]>::len)?, place))
        };
        let mut by_rarity: SmallVec<[_; 4]> = wanted.iter().enumerate().filter_map(count).collect();
        by_rarity.sort_unstable();
        let (mut rows, mut done) = (Vec::new(), SmallVec::new());
        for (_, place) in by_rarity {
            let (area, key) = (wanted[place].0, wanted[place].1?);
            let narrow = |index: &mut Index| match done.len() {
                0 => rows.extend(index.rows_with(key, area).iter().map(|row| row - area.top)),
                _ => index.keep(&mut rows, key, area),
            };
            if self.with_index(area, narrow).is_some() {
                done.push(place);
            }
        }
        (!done.is_empty()).then_some((rows, done))
    }

    #[inline]
    fn with_index<T>(&self, area: Area, with: impl FnOnce(&mut Index) -> T) -> Option<T> {
        if area.cols() > 1 || !self.caches(area.rows()) {
            return None;
        }
        let column = self.book.column(area.first())?;
        let rows = area.top..column.end().clamp(area.top, area.bottom + 1);
        let indexes = &mut self.work.caches.indexes.borrow_mut().0;
        let index = indexes.entry(Cell { row: 0, ..area.first() }).or_default();
        index.cover(column, rows, self.locale).then(|| with(index))
    }
}
