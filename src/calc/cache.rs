//! The range cache: an index for equal values and sorted copies for inequalities.
//!
//! Nothing is built until scanning has already cost about as much, so a range that is asked
//! about once pays nothing.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Cx;
use crate::book::Column;
use crate::syntax::{Area, Cell};
use crate::value::{Conventions, ErrorValue, Scalar, Text, text, typed};

/// Ranges with fewer rows than this are simply scanned.
pub(super) const SMALL: usize = 48;
/// How many scans of a range cost as much as indexing it.
const SCANS: usize = 3;
/// A part of the cache that has more entries than this starts again.
const MOST_ENTRIES: usize = 1 << 16;

/// A value as `COUNTIF` sees it: without case, and `"7"` the same as 7.
#[derive(Clone, Debug)]
pub enum Key {
    Number(f64),
    Text(Text),
    Bool(bool),
    Error(ErrorValue),
}

impl Key {
    #[inline]
    pub fn of(value: &Scalar, locale: Conventions) -> Option<Self> {
        Some(match value {
            Scalar::Blank => return None,
            Scalar::Number(n) => Self::Number(*n),
            Scalar::Text(text) => {
                typed::number(text, locale).map_or_else(|| Self::Text(text.clone()), Self::Number)
            }
            Scalar::Bool(b) => Self::Bool(*b),
            Scalar::Error(error) => Self::Error(*error),
        })
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => text::equal(a, b),
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Error(a), Self::Error(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(match self {
            // Whole numbers differ only in their high bits.
            Self::Number(n) => (n + 0.0).to_bits() ^ (n + 0.0).to_bits() >> 32,
            Self::Text(t) => return text::hash(t, state),
            Self::Bool(b) => u64::from(*b),
            Self::Error(error) => *error as u64,
        });
    }
}

/// The rows at which each key stands, in a stretch of a column that grows as it is asked about.
#[derive(Default)]
struct Index {
    version: u64,
    scanned: usize,
    rows: Range<u32>,
    places: FxHashMap<Key, SmallVec<[u32; 4]>>,
    /// For each row, the first row that has its key. Kept only once it has been asked for.
    firsts: Option<Vec<u32>>,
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
        rows.retain(|row| firsts.get((row + area.top - self.rows.start) as usize) == Some(&first));
    }
}

#[derive(Default)]
struct Sorted {
    version: u64,
    asked: usize,
    ranked: Option<Arc<Ranked>>,
}

/// The numbers of a range in ascending order.
pub struct Ranked {
    pub numbers: Vec<f64>,
    /// For each number, its row in the range.
    pub rows: Vec<u32>,
    /// The numbers stand in this very order, with nothing between them.
    pub in_order: bool,
}

#[derive(Default)]
pub struct Cache {
    indexes: FxHashMap<Cell, Index>,
    sorted: FxHashMap<Area, Sorted>,
    compiled: FxHashMap<Box<str>, Arc<dyn Any + Send + Sync>>,
    /// Spares `&` an allocation.
    pub(super) scratch: Option<String>,
}

impl Cx<'_> {
    /// An observer is to see every cell that matches, so it goes without the cache.
    #[inline]
    pub(super) fn caches(&self, rows: usize) -> bool {
        rows >= SMALL && self.settings.range_cache && !self.is_observed()
    }

    /// What `make` compiles from the text `key`, such as a number format, kept for the next cell.
    pub fn remembered<T: Send + Sync + 'static>(
        &self,
        key: &str,
        make: impl FnOnce() -> T,
    ) -> Arc<T> {
        let known = self.work.cache.borrow().compiled.get(key).cloned();
        known.and_then(|known| known.downcast().ok()).unwrap_or_else(|| {
            let (made, compiled) = (Arc::new(make()), &mut self.work.cache.borrow_mut().compiled);
            if compiled.len() >= 256 {
                compiled.clear();
            }
            compiled.insert(key.into(), made.clone());
            made
        })
    }

    /// Changes whenever a cell of the range's columns may have.
    pub(super) fn version(&self, area: Area) -> u64 {
        self.book.columns(area).iter().map(|column| column.version).sum()
    }

    /// Lends `with` the sheet rows, in order, at which `key` stands in `area`: a part of one
    /// column that has been read. `None` means: scan it yourself.
    #[inline]
    pub fn rows_with<T>(&self, area: Area, key: &Key, with: impl FnOnce(&[u32]) -> T) -> Option<T> {
        self.with_index(area, |index| with(index.rows_with(key, area)))
    }

    /// The rows, counted from the top and in order, at which ranges of one size each hold their
    /// key; and which of the ranges that has taken care of. `None` means none of them.
    pub fn rows_with_all(&self, wanted: &[(Area, Option<&Key>)]) -> Option<(Vec<u32>, u128)> {
        let indexed = |((area, key), place): (&(Area, Option<&Key>), u32)| {
            Some((self.rows_with(*area, (*key)?, <[u32]>::len)?, place))
        };
        let mut by_rarity: SmallVec<[_; 4]> =
            wanted.iter().zip(0..128).filter_map(indexed).collect();
        by_rarity.sort_unstable();
        let (mut rows, mut done) = (Vec::new(), 0);
        for &(_, place) in &by_rarity {
            let (area, key) = (wanted[place as usize].0, wanted[place as usize].1?);
            let narrow = |index: &mut Index| match done {
                0 => rows.extend(index.rows_with(key, area).iter().map(|row| row - area.top)),
                _ => index.keep(&mut rows, key, area),
            };
            done |= self.with_index(area, narrow).map_or(0, |()| 1 << place);
        }
        (done != 0).then_some((rows, done))
    }

    #[inline]
    fn with_index<T>(&self, area: Area, with: impl FnOnce(&mut Index) -> T) -> Option<T> {
        let column = self
            .book
            .column(area.first())
            .filter(|_| area.cols() == 1 && self.caches(area.rows()))?;
        let rows = area.top..column.end().clamp(area.top, area.bottom + 1);
        let mut cache = self.work.cache.borrow_mut();
        let index = cache.indexes.entry(Cell { row: 0, ..area.first() }).or_default();
        index.cover(column, rows, self.locale).then(|| with(index))
    }

    /// The numbers of `area`, which has been read. `None` means: go through them yourself.
    pub fn ranked(&self, area: Area) -> Option<Arc<Ranked>> {
        let mut cache = self.caches(area.size() as usize).then(|| self.work.cache.borrow_mut())?;
        if cache.sorted.len() > MOST_ENTRIES {
            cache.sorted.retain(|_, sorted| sorted.ranked.is_some());
            if cache.sorted.len() > MOST_ENTRIES / 2 {
                cache.sorted.clear();
            }
        }
        let (sorted, version) = (cache.sorted.entry(area).or_default(), self.version(area));
        if sorted.version != version {
            *sorted = Sorted { version, ..Sorted::default() };
        }
        sorted.asked += 1;
        let rank = || {
            let slices =
                self.book.columns(area).iter().flat_map(|column| column.slices(area.row_span()));
            let cells = slices.flat_map(|(top, values)| values.iter().zip(top - area.top..));
            let mut pairs: Vec<_> =
                cells.filter_map(|(value, row)| Some((value.as_number()?, row))).collect();
            let in_order = pairs.is_sorted_by(|a, b| a.0 <= b.0 && a.1 + 1 == b.1);
            if !in_order {
                pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
            }
            let (numbers, rows) = pairs.into_iter().unzip();
            Arc::new(Ranked { numbers, rows, in_order })
        };
        (sorted.asked > SCANS).then(|| sorted.ranked.get_or_insert_with(rank).clone())
    }

    /// Lends `with` the numbers of [`Cx::ranked`].
    pub fn sorted<T>(&self, area: Area, with: impl FnOnce(&[f64]) -> T) -> Option<T> {
        self.ranked(area).map(|ranked| with(&ranked.numbers))
    }

    /// How many numbers of `area`, which has been read, pass `low`: a test that holds up to some
    /// number and not past it.
    pub fn count_numbers(&self, area: Area, low: &impl Fn(f64) -> bool) -> usize {
        let end = self.book.columns(area).iter().map(Column::end).max().unwrap_or(0);
        let area = Area { bottom: area.bottom.min(end.max(area.top)), ..area };
        let in_sorted = |area| self.sorted(area, |numbers| numbers.partition_point(|&n| low(n)));
        let scan = |area: Area| {
            let slices =
                self.book.columns(area).iter().flat_map(|column| column.slices(area.row_span()));
            let count = |values: &[Scalar]| {
                values.iter().filter(|v| v.as_number().is_some_and(low)).count()
            };
            self.charge_work(area.rows() as u64)
                .map_or(0, |()| slices.map(|slice| count(slice.1)).sum())
        };
        in_sorted(area).unwrap_or_else(|| {
            // A range that grows or slides is never asked about twice, but its aligned blocks are.
            let (mut top, mut count) = (area.top, 0);
            while top <= area.bottom {
                let (left, edge) = (area.bottom + 1 - top, 64 - top % 64);
                let size = 1 << top.trailing_zeros().min(left.ilog2());
                let block = Area {
                    top,
                    bottom: top + if size < 64 { left.min(edge) } else { size } - 1,
                    ..area
                };
                count += (size >= 64 && block != area)
                    .then(|| in_sorted(block))
                    .flatten()
                    .unwrap_or_else(|| scan(block));
                top = block.bottom + 1;
            }
            count
        })
    }
}
