//! The totals of nested sets of values, such as "the rows from here down" or "the rows up to this
//! date", where each set is the one before and one value more.
//!
//! A sum of fractions depends on its order, so one set's sum is of no use to the next, and the work
//! is n² whatever one does. But neighbouring sets share nearly all their values. So their sums run
//! side by side, in the processor's vector lanes, each adding its own values in row order.

use rustc_hash::FxHashMap;

use super::SpeedUp;
use crate::calc::{Cx, Order, Totals};
use crate::value::Scalar;

/// As many sums as the registers of any 64-bit processor hold, with some to spare.
const LANES: usize = 24;

pub struct NestedSets {
    /// In row order.
    values: Vec<Scalar>,
    /// For each value: the number that it adds to a sum, and its rank. The set of size `k` holds
    /// the ranks under `k`.
    terms: Vec<(f64, u32)>,
    /// For each rank, its value's place.
    places: Vec<u32>,
    /// The totals, added in the order of rank, of the sets whose size is a multiple of `LANES`.
    by_rank: Vec<Totals>,
    /// Whether the order of rank is that of the rows.
    in_row_order: bool,
    /// The totals in row order, for `LANES` sizes at a time.
    known: FxHashMap<usize, Vec<Totals>>,
}

impl NestedSets {
    pub fn new(values: Vec<Scalar>, places: Vec<u32>) -> Self {
        let mut terms: Vec<_> = values.iter().map(|v| (v.as_number().unwrap_or(0.0), 0)).collect();
        let (mut by_rank, mut totals) = (vec![Totals::NONE], Totals::NONE);
        for (&place, rank) in places.iter().zip(0..) {
            terms[place as usize].1 = rank;
            totals.add(&values[place as usize]);
            if (rank as usize + 1).is_multiple_of(LANES) {
                by_rank.push(totals);
            }
        }
        let in_row_order = places.is_sorted();
        Self { values, terms, places, by_rank, in_row_order, known: FxHashMap::default() }
    }

    /// What adding the values of a set in row order gives. `None` means: add them yourself.
    pub fn totals(&mut self, size: usize, order: Order, cx: &Cx) -> Option<Totals> {
        let (block, lane) = (size / LANES, size % LANES);
        if let Some(known) = self.known.get(&block).and_then(|known| known.get(lane)) {
            return Some(*known);
        }
        let mut totals = self.by_rank[block];
        let own = &self.places[size - lane..size];
        own.iter().for_each(|&place| totals.add(&self.values[place as usize]));
        if self.in_row_order || totals.error.is_none() && totals.hold_in_any_order(Some(order)) {
            SpeedUp::RankedTotals.used();
            return Some(totals);
        }
        // Which error comes first depends on the order too.
        if totals.error.is_some() {
            return None;
        }
        cx.charge_work(self.terms.len() as u64).ok()?;
        SpeedUp::Lanes.used();
        let known = self.side_by_side(block);
        Some(self.known.entry(block).or_insert(known)[lane])
    }

    /// The totals of the sets from the size `block * LANES` on, up to the first with an error.
    fn side_by_side(&self, block: usize) -> Vec<Totals> {
        let shared = (block * LANES) as u32;
        let in_some = |rank: u32| (rank.wrapping_sub(shared) as usize) < LANES;
        let mut own = self.places[shared as usize..].iter().take(LANES).map(|&p| p as usize);
        let is_shared_number = |&place: &usize| {
            self.terms[place].1 < shared && self.values[place].as_number().is_some()
        };
        // The lanes stop before the last number that they share, since a total keeps its last apart.
        let stop = (0..self.terms.len()).rfind(is_shared_number).unwrap_or(0);
        let start = self.terms.iter().position(|term| term.1 < shared + LANES as u32).unwrap_or(0);
        let mut sums = [0.0; LANES];
        for stretch in self.terms[start.min(stop)..stop].split_inclusive(|term| in_some(term.1)) {
            let Some((&(n, rank), common)) = stretch.split_last() else { continue };
            sums = add_to_all(sums, common, shared);
            let first_lane = (rank + 1).saturating_sub(shared) as usize;
            sums.iter_mut().skip(first_lane).for_each(|sum| *sum += n);
        }

        // Each lane ends by the plain rule, from the last shared number on.
        let mut rest: Vec<_> = own.clone().filter(|&place| place >= stop).collect();
        rest.extend(Some(stop).filter(is_shared_number));
        rest.sort_unstable();
        let (mut counts, mut lanes) = (self.by_rank[block], Vec::new());
        for (sum, size) in sums.into_iter().zip(shared..) {
            let mut ending = Totals { sum_before_last: sum, ..Totals::NONE };
            for &place in rest.iter().filter(|&&place| self.terms[place].1 < size) {
                ending.add(&self.values[place]);
            }
            let Totals { sum_before_last, last, .. } = ending;
            lanes.push(Totals { sum_before_last, last, ..counts });
            match own.next() {
                Some(place) if self.values[place].ok().is_ok() => counts.add(&self.values[place]),
                _ => break,
            }
        }
        lanes
    }
}

/// Adds the terms whose rank is under `shared`. Adding 0 changes no sum, and spares a branch that
/// cannot be predicted.
#[inline(never)]
fn add_to_all(mut sums: [f64; LANES], terms: &[(f64, u32)], shared: u32) -> [f64; LANES] {
    for &(n, rank) in terms {
        let n = f64::from_bits(n.to_bits() * u64::from(rank < shared));
        for sum in &mut sums {
            *sum += n;
        }
    }
    sums
}
