//! Totals that are taken up where an earlier formula left off, so that a range that grows row by
//! row costs a row each time.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::memo::ByType;
use super::{SMALL, SpeedUp};
use crate::calc::{Cx, Grid, Order, Tally, Totals};
use crate::syntax::Area;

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

/// What is being totalled, apart from down to which row.
#[derive(Clone, PartialEq, Eq, Hash)]
struct TotalsKey<R> {
    rule: R,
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

/// All that is known under one type of rule.
struct Known<R> {
    checkpoints: FxHashMap<TotalsKey<R>, Checkpoints>,
    /// With this many keys known, those that were asked for only once are forgotten.
    capacity: usize,
}

impl<R> Default for Known<R> {
    fn default() -> Self {
        Self { checkpoints: FxHashMap::default(), capacity: 0 }
    }
}

/// One formula's question, apart from its key.
struct Request<'a> {
    end: u32,
    version: u64,
    order: Option<Order>,
    scan: Scan<'a>,
}

impl<R: Clone + Eq + Hash> Known<R> {
    fn totals(&mut self, key: TotalsKey<R>, request: &Request) -> Totals {
        let &Request { end, version, order, scan } = request;
        let (top, mut totals) = (key.top, Totals::NONE);
        if let Some(known) = self.checkpoints.get_mut(&key).filter(|k| k.version == version) {
            SpeedUp::ResumedTotals.used();
            return known.resume(top, end, scan);
        }
        // A range whose top moves shares its lower part, from a round row on, with its neighbours.
        let step = 2 << top.trailing_zeros().clamp(4, 20);
        let round_row = (top / step + 1) * step;
        let split = if order.is_some() && round_row + 256 < end { round_row } else { end };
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
                scan(split..end, &mut totals);
            }
        }
        if self.checkpoints.len() >= self.capacity {
            self.checkpoints.retain(|_, known| known.asked_again && self.capacity < 1 << 18);
            self.capacity = 2 * self.checkpoints.len() + 1024;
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
        self.caches(grids[0].rows()) && self.resume_long_tally(rule, grids, totals)
    }

    fn resume_long_tally(&self, rule: &impl Tally, grids: &[Grid], totals: &mut Totals) -> bool {
        let (rows, order) =
            (grids.iter().map(|grid| grid.filled().0).max().unwrap_or(0), rule.order());
        let is_first = totals.numbers == 0;
        let areas = grids.iter().map(Grid::area).collect::<Option<SmallVec<[Area; 2]>>>();
        let Some(areas) = areas.filter(|_| self.caches(rows)) else { return false };
        if !is_first && !totals.hold_in_any_order(order) {
            return false;
        }
        let scan = |rows: Range<usize>, totals: &mut Totals| {
            let bands: SmallVec<[_; 2]> =
                grids.iter().map(|grid| grid.band(rows.clone())).collect();
            rule.add(self, &bands, totals);
        };
        let mut whole = *totals;
        whole.merge(self.running_totals(rule.clone(), &areas, rows, order, &scan));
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
        ranges: &[Area],
        rows: usize,
        order: Option<Order>,
        scan: &dyn Fn(Range<usize>, &mut Totals),
    ) -> Totals {
        let top = ranges[0].top;
        let relative = |area: &Area| Area { top: area.top.wrapping_sub(top), bottom: 0, ..*area };
        let key = TotalsKey { rule, ranges: ranges.iter().map(relative).collect(), top };
        let version = ranges.iter().map(|&area| self.version(area)).sum();
        let scan = &|rows: Range<u32>, totals: &mut Totals| {
            if !rows.is_empty() {
                scan((rows.start - top) as usize..(rows.end - top) as usize, totals);
            }
        };
        let cache = &mut self.work.caches.totals.borrow_mut();
        let known = cache.get::<Known<R>>();
        let totals = known.totals(key, &Request { end: top + rows as u32, version, order, scan });
        // Past the work limit a scan stops short, and what it left must answer no other formula.
        if self.charge_work(0).is_err() {
            known.checkpoints.clear();
        }
        totals
    }
}
