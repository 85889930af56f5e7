//! The numbers of a range or an array in order, for ranks, percentiles and inequalities.
//!
//! When the range grows, shrinks or slides, the copy follows it a row at a time.

use std::ops::Range;

use super::identity::{ByIdentity, Identity};
use super::{SCANS, SMALL, SpeedUp};
use crate::calc::grid::Source;
use crate::calc::{Cx, Grid};
use crate::syntax::Area;
use crate::value::{Ascending, Scalar};

/// A number is put among at most twice so many, so that few have to make way.
const BUCKET: usize = 256;
/// Following a range by one row costs as much as scanning so many.
const ROWS_A_MOVE: usize = 16;
const MOST_WINDOWS: usize = 16;

struct Sorted {
    /// None is empty.
    buckets: Vec<Vec<f64>>,
    /// For each bucket, how many numbers there are up to its end.
    ends: Vec<usize>,
}

impl Sorted {
    fn new(mut numbers: Vec<f64>) -> Self {
        numbers.sort_unstable_by(f64::total_cmp);
        let buckets = numbers.chunks(BUCKET).map(<[f64]>::to_vec).collect();
        let mut sorted = Self { buckets, ends: Vec::new() };
        sorted.count_again();
        sorted
    }

    fn count_again(&mut self) {
        let mut count = 0;
        self.ends.clear();
        self.ends.extend(self.buckets.iter().map(|bucket| {
            count += bucket.len();
            count
        }));
    }

    /// The bucket, and the place in it, of the first number that does not pass `low`.
    fn find(&self, low: impl Fn(f64) -> bool) -> (usize, usize) {
        let earlier = &self.buckets[..self.buckets.len().saturating_sub(1)];
        let bucket = earlier.partition_point(|bucket| low(bucket[bucket.len() - 1]));
        (bucket, self.buckets.get(bucket).map_or(0, |all| all.partition_point(|&n| low(n))))
    }

    fn insert(&mut self, n: f64) {
        let (index, place) = self.find(|other| other.total_cmp(&n).is_lt());
        let Some(bucket) = self.buckets.get_mut(index) else { return self.buckets.push(vec![n]) };
        bucket.insert(place, n);
        if bucket.len() > 2 * BUCKET {
            let upper = bucket.split_off(BUCKET);
            self.buckets.insert(index + 1, upper);
        }
    }

    /// `n` is among the numbers.
    fn remove(&mut self, n: f64) {
        let (index, place) = self.find(|other| other.total_cmp(&n).is_lt());
        self.buckets[index].remove(place);
        if self.buckets[index].is_empty() {
            self.buckets.remove(index);
        }
    }

    fn start_of(&self, bucket: usize) -> usize {
        bucket.checked_sub(1).map_or(0, |before| self.ends[before])
    }
}

impl Ascending for Sorted {
    fn count(&self) -> usize {
        self.start_of(self.ends.len())
    }

    fn at(&self, index: usize) -> f64 {
        let bucket = self.ends.partition_point(|&end| end <= index);
        self.buckets[bucket][index - self.start_of(bucket)]
    }

    fn count_low(&self, low: &dyn Fn(f64) -> bool) -> usize {
        let (bucket, place) = self.find(low);
        self.start_of(bucket) + place
    }
}

/// Some rows that were asked about.
struct Window {
    rows: Range<u32>,
    times_asked: usize,
    sorted: Option<Sorted>,
}

impl Window {
    fn distance(&self, rows: &Range<u32>) -> usize {
        (self.rows.start.abs_diff(rows.start) + self.rows.end.abs_diff(rows.end)) as usize
    }

    /// `rows` overlap the present ones. `each` goes through the numbers of some rows.
    fn move_to(&mut self, rows: Range<u32>, each: impl Fn(Range<u32>, &mut dyn FnMut(f64))) {
        let old = std::mem::replace(&mut self.rows, rows.clone());
        self.times_asked += 1;
        match &mut self.sorted {
            Some(sorted) if old != rows => {
                SpeedUp::SortedFollows.used();
                for gained in [rows.start..old.start, old.end..rows.end] {
                    each(gained, &mut |n| sorted.insert(n));
                }
                for lost in [old.start..rows.start, rows.end..old.end] {
                    each(lost, &mut |n| sorted.remove(n));
                }
                sorted.count_again();
            }
            None if self.times_asked > SCANS => {
                let mut numbers = Vec::new();
                each(rows, &mut |n| numbers.push(n));
                self.sorted = Some(Sorted::new(numbers));
            }
            _ => {}
        }
    }
}

/// The windows on some columns or on an array, the latest first.
#[derive(Default)]
pub struct SortedCopies(ByIdentity<Vec<Window>>);

impl Cx<'_> {
    /// Lends `with` the numbers of a grid in order, passing over errors. `None` means: sort them
    /// yourself.
    pub fn with_sorted<T>(&self, grid: Grid, with: impl FnOnce(&dyn Ascending) -> T) -> Option<T> {
        let (source, rows) = match grid.source {
            _ if !self.caches(grid.distinct_rows() * grid.filled_cols()) => return None,
            // A range of few rows does not move down by a small part of them.
            Source::Cells(_, area) if area.rows() < SMALL => (area, area.row_span()),
            Source::Cells(_, area) => {
                (Area { top: 0, bottom: 0, ..area }, area.top..area.top + grid.filled().0 as u32)
            }
            _ => return self.with_sorted_array(grid, with),
        };
        let each = |rows: Range<u32>, visit: &mut dyn FnMut(f64)| {
            for column in self.book.columns(source).iter().filter(|_| !rows.is_empty()) {
                let values = column.slices(rows.clone()).flat_map(|(_, values)| values);
                values.filter_map(Scalar::as_number).for_each(&mut *visit);
            }
        };
        self.with_window(Identity::Range(source, self.version(source)), rows, each, with)
    }

    fn with_sorted_array<T>(
        &self,
        grid: Grid,
        with: impl FnOnce(&dyn Ascending) -> T,
    ) -> Option<T> {
        let (Source::Array(array), rows) = (grid.source, grid.distinct_rows()) else { return None };
        let (identity, values) = (self.identity_of_grid(grid)?, array.stored());
        let repeats_a_number = rows < grid.rows()
            && values[values.len() - grid.cols()..].iter().any(|v| v.as_number().is_some());
        if repeats_a_number {
            return None;
        }
        let each = |_, visit: &mut dyn FnMut(f64)| {
            values.iter().filter_map(Scalar::as_number).for_each(visit);
        };
        self.with_window(identity, 0..1, each, with).inspect(|_| SpeedUp::SortedArray.used())
    }

    fn with_window<T>(
        &self,
        source: Identity,
        rows: Range<u32>,
        each: impl Fn(Range<u32>, &mut dyn FnMut(f64)),
        with: impl FnOnce(&dyn Ascending) -> T,
    ) -> Option<T> {
        let sources = &mut self.work.caches.sorted.borrow_mut().0;
        let windows = sources.entry(source, self);
        let distances = windows.iter().map(|window| window.distance(&rows)).zip(0..);
        let nearest = distances.min().filter(|(distance, _)| distance * ROWS_A_MOVE <= rows.len());
        let Some((_, place)) = nearest else {
            windows.truncate(MOST_WINDOWS - 1);
            windows.insert(0, Window { rows, times_asked: 1, sorted: None });
            return None;
        };
        windows[..=place].rotate_right(1);
        windows[0].move_to(rows, each);
        let sorted = windows[0].sorted.as_ref()?;
        SpeedUp::SortedNumbers.used();
        Some(with(sorted))
    }
}
