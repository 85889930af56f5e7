//! Totals that are taken up where an earlier formula left off, so that a range that grows row by
//! row costs a row each time. Along a single row, read "column" for "row" throughout.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lanes::NestedSets;
use super::memo::ByType;
use super::{SMALL, SpeedUp};
use crate::calc::{Cx, Grid, Order, Tally, Totals};
use crate::syntax::Area;
use crate::value::Scalar;

/// A lower part of fewer rows than this is not worth sharing.
const FEWEST_SHARED: u32 = 256;
/// With more [`Remainders`] than this, they start again.
const MOST_REMAINDERS: usize = 256;

/// A [`Known`] for each type of rule.
pub type RunningTotals = ByType;

impl Totals {
    /// Adds values that come after these.
    #[inline]
    fn merge(&mut self, later: Self) {
        if later.numbers > 0 {
            (self.sum_before_last, self.last) =
                (self.raw_sum() + later.sum_before_last, later.last);
        }
        self.numbers += later.numbers;
        self.filled += later.filled;
        self.min = self.min.min(later.min);
        self.max = self.max.max(later.max);
        self.has_fractions |= later.has_fractions;
        self.error = self.error.or(later.error);
    }

    /// Whether adding the numbers in another order would have given the same, as far as it matters.
    /// Small whole numbers add up exactly.
    pub(super) fn hold_in_any_order(&self, order: Option<Order>) -> bool {
        let is_exact =
            !self.has_fractions && self.max.max(-self.min) * (self.numbers as f64) < 1e14;
        order == Some(Order::Any) || order == Some(Order::Kept) && is_exact
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Down,
    Across,
}

/// What is being totalled, apart from down to which row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct TotalsKey<R> {
    rule: R,
    axis: Axis,
    /// The first row of each range, with its row counted from that of the first range.
    ranges: SmallVec<[Area; 2]>,
    top: u32,
}

/// The totals from one top row down to several others.
struct Checkpoints {
    version: u64,
    asked_again: bool,
    ends: SmallVec<[(u32, Totals); 1]>,
}

/// Adds some rows of the sheet to some totals.
type Scan<'a> = &'a dyn Fn(Range<u32>, &mut Totals);

impl Checkpoints {
    fn resume(&mut self, top: u32, end: u32, scan: Scan) -> Totals {
        let ends = &mut self.ends;
        let mut place = ends.partition_point(|checkpoint| checkpoint.0 <= end);
        let (mut done, mut totals) =
            place.checked_sub(1).map_or((top, Totals::NONE), |last| ends[last]);
        // Asked out of order, leave checkpoints on the way for the next to start from.
        while place < ends.len() && end - done > 2 * SMALL as u32 {
            scan(done..done.midpoint(end), &mut totals);
            done = done.midpoint(end);
            ends.insert(place, (done, totals));
            place += 1;
        }
        scan(done..end, &mut totals);
        if place == ends.len() {
            ends[place - 1] = (end, totals);
        }
        self.asked_again = true;
        totals
    }
}

/// The totals from several top rows down to one end, where the order of adding matters.
#[derive(Default)]
struct Remainders {
    version: u64,
    times_scanned: usize,
    /// They are known from this row down.
    top: u32,
    sets: Option<NestedSets>,
}

impl Remainders {
    /// Reading each row's value out of the rule costs so many scans.
    const SCANS: usize = 24;

    fn totals(&mut self, top: u32, request: &Request) -> Option<Totals> {
        if self.version != request.version {
            *self = Self { version: request.version, ..Self::default() };
        }
        if self.sets.is_none() || top < self.top {
            self.times_scanned += 1;
            if self.times_scanned < Self::SCANS {
                return None;
            }
            self.times_scanned = 0;
            let values: Vec<_> =
                (top..request.end).map(|row| request.value_in(row)).collect::<Option<_>>()?;
            let places = (0..values.len() as u32).rev().collect();
            (self.top, self.sets) = (top, Some(NestedSets::new(values, places)));
        }
        self.sets.as_mut()?.totals((request.end - top) as usize, Order::Kept, request.cx)
    }
}

/// All that is known under one type of rule.
struct Known<R> {
    checkpoints: FxHashMap<TotalsKey<R>, Checkpoints>,
    /// Their keys have the end in place of the top.
    remainders: FxHashMap<TotalsKey<R>, Remainders>,
    /// With this many keys known, those that were asked for only once are forgotten.
    capacity: usize,
}

impl<R> Default for Known<R> {
    fn default() -> Self {
        Self { checkpoints: FxHashMap::default(), remainders: FxHashMap::default(), capacity: 0 }
    }
}

/// One formula's question, apart from its key.
struct Request<'a> {
    cx: &'a Cx<'a>,
    end: u32,
    version: u64,
    order: Option<Order>,
    scan: Scan<'a>,
}

impl Request<'_> {
    /// One value that adds to the totals just what a row adds. `None` if that takes more than one.
    fn value_in(&self, row: u32) -> Option<Scalar> {
        let mut totals = Totals::NONE;
        (self.scan)(row..row + 1, &mut totals);
        Some(match (totals.filled, totals.numbers, totals.error) {
            (0, ..) => Scalar::Blank,
            (1, _, Some(error)) => error.into(),
            (1, 0, _) => Scalar::Bool(true),
            (1, 1, _) => Scalar::Number(totals.last),
            _ => return None,
        })
    }
}

impl<R: Clone + Eq + Hash> Known<R> {
    fn totals(&mut self, key: TotalsKey<R>, request: &Request) -> Totals {
        let &Request { end, version, order, scan, .. } = request;
        let (top, mut totals) = (key.top, Totals::NONE);
        if let Some(known) = self.checkpoints.get_mut(&key).filter(|k| k.version == version) {
            SpeedUp::ResumedTotals.used();
            return known.resume(top, end, scan);
        }
        // A range whose top moves shares its lower part, from a round row on, with its neighbours.
        let step = 2 << top.trailing_zeros().clamp(4, 20);
        let round_row = (top / step + 1) * step;
        let split =
            if order.is_some() && round_row + FEWEST_SHARED < end { round_row } else { end };
        scan(top..split, &mut totals);
        if split < end {
            let mut whole = totals;
            if totals.hold_in_any_order(order) {
                whole.merge(self.totals(TotalsKey { top: split, ..key.clone() }, request));
            }
            if whole.hold_in_any_order(order) {
                SpeedUp::SplitTotals.used();
                totals = whole;
            } else {
                if self.remainders.len() > MOST_REMAINDERS {
                    self.remainders.clear();
                }
                let remainders = self.remainders.entry(TotalsKey { top: end, ..key.clone() });
                match remainders.or_default().totals(top, request) {
                    Some(found) => totals = found,
                    None => scan(split..end, &mut totals),
                }
            }
        }
        if self.checkpoints.len() >= self.capacity {
            self.checkpoints.retain(|_, known| known.asked_again && self.capacity < 1 << 18);
            // Cells are calculated down their columns, so a row waits long to be asked again.
            let spare = if key.axis == Axis::Across { 1 << 16 } else { 1 << 10 };
            self.capacity = 2 * self.checkpoints.len() + spare;
        }
        let ends = [(end, totals)].into();
        self.checkpoints.insert(key, Checkpoints { version, asked_again: false, ends });
        totals
    }
}

impl Cx<'_> {
    /// Does what [`Tally::add`] would, if the grids are long ranges, and says whether it did.
    #[inline]
    pub(in crate::calc) fn resume_tally(
        &self,
        rule: &impl Tally,
        grids: &[Grid],
        totals: &mut Totals,
    ) -> bool {
        let (rows, cols) = grids[0].size();
        let (axis, length) = if rows == 1 { (Axis::Across, cols) } else { (Axis::Down, rows) };
        self.caches(length) && self.resume_long_tally(rule, (grids, axis), totals)
    }

    fn resume_long_tally(
        &self,
        rule: &impl Tally,
        (grids, axis): (&[Grid], Axis),
        totals: &mut Totals,
    ) -> bool {
        let filled =
            |grid: &Grid| if axis == Axis::Down { grid.filled().0 } else { grid.filled_cols() };
        let (rows, order) = (grids.iter().map(filled).max().unwrap_or(0), rule.order());
        let is_first = totals.numbers == 0;
        let areas = grids.iter().map(Grid::area).collect::<Option<SmallVec<[Area; 2]>>>();
        let Some(areas) = areas.filter(|_| self.caches(rows)) else { return false };
        if !is_first && !totals.hold_in_any_order(order) {
            return false;
        }
        let scan = |rows: Range<usize>, totals: &mut Totals| {
            let bands = grids.iter().map(|grid| match axis {
                Axis::Down => grid.band(rows.clone()),
                Axis::Across => grid.band_across(rows.clone()),
            });
            rule.add(self, &bands.collect::<SmallVec<[_; 2]>>(), totals);
        };
        let mut whole = *totals;
        whole.merge(self.running_totals(rule.clone(), (&areas, axis), rows, order, &scan));
        let is_right = is_first || whole.hold_in_any_order(order);
        if is_right {
            *totals = whole;
        }
        is_right
    }

    /// What one `scan` of the first `rows` rows of `ranges` gives. Their cells are done, and `rule`
    /// is all else that `scan` goes by. With an `order`, parts may be totalled apart.
    pub(super) fn running_totals<R: Clone + Eq + Hash + Send + 'static>(
        &self,
        rule: R,
        (ranges, axis): (&[Area], Axis),
        rows: usize,
        order: Option<Order>,
        scan: &dyn Fn(Range<usize>, &mut Totals),
    ) -> Totals {
        let first = ranges[0];
        let relative = |area: &Area| match axis {
            Axis::Down => Area { top: area.top.wrapping_sub(first.top), bottom: 0, ..*area },
            Axis::Across => Area { left: area.left.wrapping_sub(first.left), right: 0, ..*area },
        };
        let top = if axis == Axis::Down { first.top } else { first.left.into() };
        let key = TotalsKey { rule, axis, ranges: ranges.iter().map(relative).collect(), top };
        let version = ranges.iter().map(|&area| self.version(area)).sum();
        let scan = &|rows: Range<u32>, totals: &mut Totals| {
            if !rows.is_empty() {
                scan((rows.start - top) as usize..(rows.end - top) as usize, totals);
            }
        };
        let cache = &mut self.work.caches.totals.borrow_mut();
        let known = cache.get::<Known<R>>();
        if axis == Axis::Across {
            SpeedUp::TotalsAcross.used();
        }
        let totals =
            known.totals(key, &Request { cx: self, end: top + rows as u32, version, order, scan });
        // Past the work limit a scan stops short, and what it left must answer no other formula.
        if self.charge_work(0).is_err() {
            *known = Known::default();
        }
        totals
    }
}
