//! Sorted copies of a range's numbers, for inequalities, ranks and percentiles.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{SCANS, SpeedUp};
use crate::calc::{Cx, Grid};
use crate::syntax::Area;

/// With more ranges known than this, those that have no copy yet are forgotten.
const MOST_RANGES: usize = 1 << 16;
/// The fewest rows of an aligned block.
const BLOCK: u32 = 64;

/// The numbers of a range in ascending order.
pub struct Ranked {
    pub numbers: Vec<f64>,
    /// For each number, its row in the range.
    pub rows: Vec<u32>,
    /// The numbers stand in this very order, with nothing between them.
    pub in_order: bool,
}

impl Ranked {
    fn new(cx: &Cx, area: Area) -> Self {
        let slices = cx.book.columns(area).iter().flat_map(|column| column.slices(area.row_span()));
        let cells = slices.flat_map(|(top, values)| values.iter().zip(top - area.top..));
        let mut pairs: Vec<_> =
            cells.filter_map(|(value, row)| Some((value.as_number()?, row))).collect();
        let in_order = pairs.is_sorted_by(|a, b| a.0 <= b.0 && a.1 + 1 == b.1);
        if !in_order {
            pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        }
        let (numbers, rows) = pairs.into_iter().unzip();
        Self { numbers, rows, in_order }
    }
}

#[derive(Default)]
struct Entry {
    version: u64,
    times_asked: usize,
    ranked: Option<Arc<Ranked>>,
}

#[derive(Default)]
pub struct RankedRanges(FxHashMap<Area, Entry>);

impl Cx<'_> {
    /// The numbers of `area`, whose cells are done. `None` means: go through them yourself.
    pub(super) fn ranked(&self, area: Area) -> Option<Arc<Ranked>> {
        if !self.caches(area.size() as usize) {
            return None;
        }
        let entries = &mut self.work.caches.ranked.borrow_mut().0;
        if entries.len() > MOST_RANGES {
            entries.retain(|_, entry| entry.ranked.is_some());
            if entries.len() > MOST_RANGES / 2 {
                entries.clear();
            }
        }
        let (entry, version) = (entries.entry(area).or_default(), self.version(area));
        if entry.version != version {
            *entry = Entry { version, ..Entry::default() };
        }
        entry.times_asked += 1;
        if entry.times_asked <= SCANS {
            return None;
        }
        SpeedUp::RankedNumbers.used();
        Some(entry.ranked.get_or_insert_with(|| Arc::new(Ranked::new(self, area))).clone())
    }

    /// Lends `with` the numbers of a range in ascending order. `None` means: sort them yourself.
    pub fn with_sorted<T>(&self, grid: Grid, with: impl FnOnce(&[f64]) -> T) -> Option<T> {
        self.ranked(grid.area()?).map(|ranked| with(&ranked.numbers))
    }

    /// How many numbers of a range pass `low`: a test that holds up to some number and not past it.
    /// `None` means: count them yourself.
    pub fn count_low_numbers(&self, grid: Grid, low: &impl Fn(f64) -> bool) -> Option<usize> {
        let rows = grid.filled().0;
        let grid = grid.band(0..rows.max(1));
        let area = grid.area().filter(|_| self.caches(rows * grid.cols()))?;
        let in_sorted = |grid| self.with_sorted(grid, |all| all.partition_point(|&n| low(n)));
        if let Some(count) = in_sorted(grid) {
            return Some(count);
        }
        // A range that grows or slides is never asked about twice, but its aligned blocks are.
        let (mut top, mut count) = (area.top, 0);
        while top <= area.bottom {
            let left = area.bottom + 1 - top;
            let aligned: u32 = 1 << top.trailing_zeros().min(left.ilog2());
            let size = if aligned < BLOCK { left.min(BLOCK - top % BLOCK) } else { aligned };
            let block = grid.band((top - area.top) as usize..(top - area.top + size) as usize);
            let is_worth_a_copy = aligned >= BLOCK && (size as usize) < rows;
            if is_worth_a_copy && let Some(found) = in_sorted(block) {
                SpeedUp::RankedBlocks.used();
                count += found;
            } else {
                block.for_each(|_, _, value| {
                    count += usize::from(value.as_number().is_some_and(low))
                });
            }
            top += size;
        }
        Some(count)
    }
}
