//! Totals that can be resumed, so that a range that grows row by row costs a row each time.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::cache::SMALL;
use super::{Cx, Key};
use crate::syntax::Area;
use crate::value::{ErrorValue, Res, Scalar, number};

/// What `SUM`, `COUNT`, `AVERAGE`, `MIN`, `MAX` and their kin want to know of some values.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// The sum before the last number, and that number.
    sum: (f64, f64),
    pub numbers: u64,
    pub filled: u64,
    pub min: f64,
    pub max: f64,
    fractions: bool,
    /// The first one met.
    pub error: Option<ErrorValue>,
}

impl Totals {
    pub const NONE: Self = Self {
        sum: (0.0, 0.0),
        numbers: 0,
        filled: 0,
        min: f64::MAX,
        max: f64::MIN,
        fractions: false,
        error: None,
    };

    #[inline]
    pub fn add(&mut self, value: &Scalar) {
        self.filled += u64::from(!value.is_blank());
        match *value {
            Scalar::Number(n) => {
                self.sum = (self.sum.0 + self.sum.1, n);
                self.numbers += 1;
                self.min = if n < self.min { n } else { self.min };
                self.max = if n > self.max { n } else { self.max };
                self.fractions = self.fractions || n != n as i64 as f64;
            }
            Scalar::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
    }

    /// In place of [`Totals::add`], makes the sum a product. Such totals cannot be merged.
    pub fn multiply(&mut self, n: f64) {
        self.sum.1 = if self.numbers == 0 { n } else { self.sum.1 * n };
        self.numbers += 1;
    }

    /// [`Totals::add`] for each value. The totals stay in registers meanwhile.
    #[inline]
    pub fn add_all(&mut self, values: &[Scalar]) {
        let mut totals = *self;
        values.iter().for_each(|value| totals.add(value));
        *self = totals;
    }

    /// Adds values that come after these.
    #[inline]
    pub fn merge(&mut self, later: Self) {
        *self = Self {
            sum: if later.numbers == 0 {
                self.sum
            } else {
                (self.sum.0 + self.sum.1 + later.sum.0, later.sum.1)
            },
            numbers: self.numbers + later.numbers,
            filled: self.filled + later.filled,
            min: self.min.min(later.min),
            max: self.max.max(later.max),
            fractions: self.fractions || later.fractions,
            error: self.error.or(later.error),
        };
    }

    #[inline]
    pub fn sum(&self) -> f64 {
        number::add_cleanly(self.sum.0, self.sum.1)
    }

    /// The totals, unless an error was among the values.
    #[inline]
    pub fn ok(self) -> Res<Self> {
        self.error.map_or(Ok(self), Err)
    }

    /// Whether the sum is the same in any order.
    pub fn is_exact(&self) -> bool {
        !self.fractions && self.max.max(-self.min) * (self.numbers as f64) < 1e14
    }
}

/// What is being totalled, apart from over which rows.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Question {
    /// The first row of each range, with its row counted from that of the first range.
    ranges: SmallVec<[Area; 2]>,
    criteria: Criteria,
    ordered: bool,
    top: u32,
}

/// Tells one set of criteria from another.
pub type Criteria = SmallVec<[(u8, Option<Key>); 2]>;

/// The totals from one top row down to several others.
struct Checkpoints {
    version: u64,
    asked_again: bool,
    ends: SmallVec<[(u32, Totals); 1]>,
}

#[derive(Default)]
pub(super) struct Resumable {
    known: FxHashMap<Question, Checkpoints>,
    /// With this many questions known, those that were asked only once are forgotten.
    room: usize,
}

type Scan<'a> = &'a dyn Fn(&mut Totals, Range<u32>);

impl Checkpoints {
    fn resume(&mut self, top: u32, end: u32, scan: Scan) -> Totals {
        let ends = &mut self.ends;
        let mut place = ends.partition_point(|checkpoint| checkpoint.0 <= end);
        let (mut done, mut totals) =
            place.checked_sub(1).map_or((top, Totals::NONE), |last| ends[last]);
        // Asked out of order, leave checkpoints on the way for the next to start from.
        while place < ends.len() && end - done > 2 * SMALL as u32 {
            scan(&mut totals, done..done.midpoint(end));
            done = done.midpoint(end);
            ends.insert(place, (done, totals));
            place += 1;
        }
        scan(&mut totals, done..end);
        if place == ends.len() {
            ends[place - 1] = (end, totals);
        }
        self.asked_again = true;
        totals
    }
}

impl Resumable {
    fn totals(&mut self, question: Question, end: u32, version: u64, scan: Scan) -> Totals {
        let (top, mut totals) = (question.top, Totals::NONE);
        if let Some(known) = self.known.get_mut(&question).filter(|known| known.version == version)
        {
            return known.resume(top, end, scan);
        }
        // A range whose top moves shares its lower part, from a round row on, with its neighbours.
        let step = 2 << top.trailing_zeros().clamp(4, 20);
        let split = Some((top / step + 1) * step)
            .filter(|split| question.criteria.is_empty() && split + 256 < end);
        scan(&mut totals, top..split.unwrap_or(end));
        if let Some(split) = split {
            let in_any_order = |totals: &Totals| !question.ordered || totals.is_exact();
            let mut whole = totals;
            if in_any_order(&totals) {
                whole.merge(self.totals(
                    Question { top: split, ..question.clone() },
                    end,
                    version,
                    scan,
                ));
            }
            if in_any_order(&whole) { totals = whole } else { scan(&mut totals, split..end) }
        }
        if self.known.len() >= self.room {
            self.known.retain(|_, known| known.asked_again && self.room < 1 << 18);
            self.room = 2 * self.known.len() + 1024;
        }
        self.known.insert(
            question,
            Checkpoints { version, asked_again: false, ends: [(end, totals)].into() },
        );
        totals
    }
}

impl Cx<'_> {
    /// The totals of `rows` rows of `ranges`, which have been read. `scan` adds some of those
    /// rows to a total. The result is the same as that of one `scan` of them all, but for the
    /// sum's last digits when it is not `ordered`.
    pub fn totals(
        &self,
        ranges: &[Area],
        criteria: impl FnOnce() -> Criteria,
        rows: usize,
        ordered: bool,
        scan: &dyn Fn(&mut Totals, Range<usize>),
    ) -> Totals {
        let mut totals = Totals::NONE;
        let Some(top) = ranges.first().map(|area| area.top).filter(|_| self.caches(rows)) else {
            scan(&mut totals, 0..rows);
            return totals;
        };
        let relative = |area: &Area| Area { top: area.top.wrapping_sub(top), bottom: 0, ..*area };
        let question = Question {
            ranges: ranges.iter().map(relative).collect(),
            criteria: criteria(),
            ordered,
            top,
        };
        let version = ranges.iter().map(|&area| self.version(area)).sum();
        let scan = |totals: &mut Totals, rows: Range<u32>| {
            if !rows.is_empty() {
                scan(totals, (rows.start - top) as usize..(rows.end - top) as usize);
            }
        };
        let totals =
            self.work.totals.borrow_mut().totals(question, top + rows as u32, version, &scan);
        // Past the work limit a scan stops short, and what it left must answer no other formula.
        if self.charge_work(0).is_err() {
            self.work.totals.take();
        }
        totals
    }
}
