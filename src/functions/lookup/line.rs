//! Finding a value in one row or one column. A value is only ever equal to one of its own type.

use std::cmp::Ordering;

use crate::functions::prelude::*;
use crate::value::Ascending;
use crate::value::text::{self, Pattern};

/// A row or a column.
#[derive(Clone, Copy)]
pub struct SearchLine<'a> {
    cx: &'a Cx<'a>,
    grid: Grid<'a>,
    down: bool,
    /// How many values come before they only repeat the last of them.
    distinct: usize,
    length: usize,
}

/// Unlike `=`, a lookup tells apart numbers that differ past their 15th digit.
#[inline]
fn order(value: &Scalar, wanted: &Scalar) -> Option<Ordering> {
    match (value, wanted) {
        (Scalar::Number(a), Scalar::Number(b)) => a.partial_cmp(b),
        _ => (value.rank() == wanted.rank() && value.ok().is_ok()).then(|| value.compare(wanted)),
    }
}

/// Whether two values are the same but for letter case. Unlike with `=`, a blank is neither 0 nor `""`.
#[inline]
pub fn same(value: &Scalar, wanted: &Scalar) -> bool {
    match (value, wanted) {
        (Scalar::Text(a), Scalar::Text(b)) => text::equal(a, b),
        _ => value == wanted,
    }
}

impl<'a> SearchLine<'a> {
    /// `#N/A` unless `operand` is one row or one column.
    #[inline]
    pub fn new(cx: &'a Cx<'a>, operand: &'a Operand) -> Res<Self> {
        let (rows, cols) = operand.size();
        require(rows == 1 || cols == 1, ErrorValue::NA)?;
        Self::edge(cx, operand, cols == 1)
    }

    /// The first column of `operand` if `down`, else its first row. A range is read whole.
    #[inline]
    pub fn edge(cx: &'a Cx<'a>, operand: &'a Operand, down: bool) -> Res<Self> {
        if let Operand::One(value) = operand {
            value.ok()?;
        }
        let (grid, (rows, cols)) = (cx.grid(operand)?, operand.size());
        let distinct = if down { grid.distinct_rows() } else { cols.min(grid.filled_cols() + 1) };
        Ok(Self { cx, grid, down, distinct, length: if down { rows } else { cols } })
    }

    #[inline]
    pub fn get(&self, place: usize) -> &'a Scalar {
        if self.down { self.grid.get(place, 0) } else { self.grid.get(0, place) }
    }

    /// The first place, or the last, whose value passes `test`.
    pub fn find(&self, backwards: bool, mut test: impl FnMut(&Scalar) -> bool) -> Option<usize> {
        let (mut places, passes) = (0..self.distinct, |&place: &usize| test(self.get(place)));
        let found = if backwards { places.rfind(passes) } else { places.find(passes) };
        self.cx.charge_work((self.distinct - places.len()) as u64).ok()?;
        self.among_repeats(found, backwards)
    }

    /// Going backwards, the last of the values that only repeat is met first.
    #[inline]
    fn among_repeats(&self, found: Option<usize>, backwards: bool) -> Option<usize> {
        found.map(
            |place| if backwards && place + 1 == self.distinct { self.length - 1 } else { place },
        )
    }

    #[inline]
    pub fn exact(&self, wanted: &Scalar, backwards: bool) -> Option<usize> {
        let is_there = |place| same(self.get(place), wanted);
        match self.cx.look_up_quickly((self.grid, self.down), wanted, backwards, is_there) {
            Some(found) => self.among_repeats(found, backwards),
            None => self.find(backwards, |value| same(value, wanted)),
        }
    }

    /// Like [`SearchLine::exact`], but a text may have wildcards.
    #[inline]
    pub fn like(&self, wanted: &Scalar, backwards: bool) -> Option<usize> {
        let pattern = match wanted {
            Scalar::Text(text) if Pattern::is_needed(text) => Pattern::new(text),
            _ => return self.exact(wanted, backwards),
        };
        match self.cx.match_quickly((self.grid, self.down), &pattern, backwards) {
            Some(found) => self.among_repeats(found, backwards),
            None => {
                self.find(backwards, |value| matches!(value, Scalar::Text(t) if pattern.matches(t)))
            }
        }
    }

    /// The value itself, or else the nearest on one `side` of it, in a line of any order.
    pub fn nearest(&self, wanted: &Scalar, side: Ordering, backwards: bool) -> Option<usize> {
        let in_sorted = |numbers: &dyn Ascending| {
            let n = wanted.as_number()?;
            match side {
                Ordering::Less => {
                    numbers.get(numbers.count_low(&|other| other <= n).checked_sub(1)?)
                }
                _ => numbers.get(numbers.count_low(&|other| other < n)),
            }
        };
        if let Some(Some(nearest)) = self.cx.with_sorted(self.grid, in_sorted) {
            return self.exact(&Scalar::Number(nearest), backwards);
        }
        self.cx.charge_work(self.distinct as u64).ok()?;
        let nearest = (0..self.distinct)
            .map(|place| self.get(place))
            .filter(|value| !value.is_blank() && value.ok().is_ok())
            .filter(|value| total_order(value, wanted) != side.reverse())
            .reduce(|best, value| if total_order(best, value) == side { value } else { best })?;
        self.exact(nearest, backwards)
    }

    /// Excel's classic binary search, which passes over values of other types: the last place
    /// whose value is at most `wanted`. On unsorted values it goes wrong as Excel does.
    pub fn ascending(&self, wanted: &Scalar) -> Option<usize> {
        /// After so many equal values in a row, the search for the last of them goes on by halves.
        const LONG_RUN: usize = 32;
        let ends_in_its_type = order(self.get(self.length - 1), wanted).is_some();
        let mut end = match (self.grid.area(), self.grid.filled()) {
            _ if ends_in_its_type => self.length,
            (None, _) => self.distinct,
            (Some(_), (rows, _)) if self.down => rows,
            (Some(_), (_, cols)) => cols,
        };
        let (mut low, mut found) = (0, None);
        while low < end {
            let middle = (low + end - 1) / 2;
            let next =
                (middle..end).find_map(|place| Some((place, order(self.get(place), wanted)?)));
            self.cx.charge_work((next.map_or(end, |(place, _)| place) - middle) as u64).ok()?;
            match next {
                Some((place, Ordering::Equal)) => {
                    let after = (place + 1..end).take(LONG_RUN);
                    let run = after.take_while(|&place| same(self.get(place), wanted)).count();
                    if run < LONG_RUN {
                        return Some(place + run);
                    }
                    (found, low) = (Some(place + run), place + run);
                }
                Some((place, Ordering::Less)) => (found, low) = (Some(place), place + 1),
                _ => end = middle,
            }
        }
        found
    }

    /// Excel does not bisect a descending line. It walks it up to the first value that is `wanted`,
    /// or else to the last before one that is smaller.
    pub fn descending(&self, wanted: &Scalar) -> Option<usize> {
        let is =
            |value: &Scalar, test: fn(Ordering) -> bool| order(value, wanted).is_some_and(test);
        match self.find(false, |value| is(value, Ordering::is_le)) {
            Some(stop) if is(self.get(stop), Ordering::is_eq) => Some(stop),
            Some(stop) => (0..stop).rfind(|&place| is(self.get(place), Ordering::is_gt)),
            None => self.find(true, |value| is(value, Ordering::is_gt)),
        }
    }

    /// `XLOOKUP`'s binary search, in a line whose earlier values come `before` its later ones. If
    /// `wanted` is not there, it gives the neighbour on that `side` of it.
    pub fn bisect(&self, wanted: &Scalar, side: Ordering, before: Ordering) -> Option<usize> {
        let ahead = |place| total_order(self.get(place), wanted);
        let ends_in_blanks = self.get(self.length - 1).is_blank() && !wanted.is_blank();
        let length = self.distinct - usize::from(ends_in_blanks);
        let (mut low, mut end) = (0, length);
        while low < end {
            let middle = (low + end) / 2;
            // Among equal values Excel takes the first when they ascend, the last when they descend.
            let passed =
                ahead(middle) == before || before == Ordering::Greater && ahead(middle).is_eq();
            if passed { low = middle + 1 } else { end = middle }
        }
        let neighbours = || [low.wrapping_sub(1), low].into_iter().filter(|&place| place < length);
        neighbours()
            .find(|&place| ahead(place).is_eq())
            .or_else(|| neighbours().find(|&place| ahead(place) == side))
    }
}

/// The order of a sort: by type, then by value.
fn total_order(value: &Scalar, wanted: &Scalar) -> Ordering {
    order(value, wanted).unwrap_or_else(|| value.rank().cmp(&wanted.rank()))
}
