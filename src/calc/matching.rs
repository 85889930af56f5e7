//! The places at which several ranges each meet a criterion, for `SUMIFS` and its kin.
//!
//! Only the first range is read whole. Of the others, a cell is needed only if all criteria before
//! it hold at its place. So `=SUMIFS(B:B,A:A,"x")` can stand in column B without being a cycle.

use std::ops::Range;

use smallvec::SmallVec;

use super::schedule::Demand;
use super::{Criterion, Cx, Event, Grid, Order, Totals};
use crate::book::filled;
use crate::syntax::Area;
use crate::value::{BLANK, ErrorValue, Res, Scalar};

/// A range and the criterion for its cells.
pub type Condition = (Area, Criterion);

pub struct Matching<'a> {
    pub(super) cx: &'a Cx<'a>,
    /// The cells of the first condition.
    pub(super) first: Grid<'a>,
    pub(super) conditions: &'a [Condition],
    /// What is totalled. Without it, the totals' `filled` counts the places.
    pub(super) values: Option<Area>,
    /// What a cell that turns out not to be done is asked for as.
    demand: Demand,
}

impl<'a> Matching<'a> {
    /// `#VALUE!` unless all the ranges have one size.
    pub fn new(cx: &'a Cx<'a>, conditions: &'a [Condition], values: Option<Area>) -> Res<Self> {
        let size = |area: Area| (area.rows(), area.cols());
        let first = conditions[0].0;
        for other in conditions[1..].iter().map(|condition| condition.0).chain(values) {
            if size(other) != size(first) {
                return Err(ErrorValue::Value);
            }
            cx.tell(Event::Read(other));
        }
        // No place depends on another, so all their needs are as sure as a formula's first.
        let demand = if cx.work.is_spoiled() { Demand::Guessed } else { Demand::Needed };
        Ok(Self { cx, first: cx.read(first)?, conditions, values, demand })
    }

    /// The totals of the places that meet all the conditions, unless one of them holds an error.
    pub fn totals(&self, order: Order) -> Res<Totals> {
        let (rows, cols) = self.filled();
        let mut totals = self.totals_quickly(rows, order).unwrap_or_else(|| {
            let mut totals = Totals::NONE;
            self.scan(0..rows, &mut totals);
            totals
        });
        if self.values.is_none() && self.conditions.iter().all(|(_, test)| test.matches(&BLANK)) {
            totals.filled += self.conditions[0].0.size() - rows as u64 * cols as u64;
        }
        if self.cx.work.is_spoiled() {
            self.guess_whole_ranges();
            return Err(ErrorValue::GettingData);
        }
        totals.ok()
    }

    /// Those of the conditions, then that of the values.
    pub(super) fn areas(&self) -> SmallVec<[Area; 4]> {
        self.conditions.iter().map(|condition| condition.0).chain(self.values).collect()
    }

    /// How many rows and columns come before all the ranges have nothing but blanks.
    fn filled(&self) -> (usize, usize) {
        let sizes = self.areas().into_iter().map(|area| filled(self.cx.book.columns(area), area));
        sizes.fold((0, 0), |(rows, cols), (r, c)| (rows.max(r), cols.max(c)))
    }

    /// Tries each place of some rows, row by row.
    pub(super) fn scan(&self, rows: Range<usize>, totals: &mut Totals) {
        let (top, cols) = (rows.start, self.filled().1);
        if rows.is_empty() {
            return;
        }
        if !self.conditions[0].1.matches(&BLANK) {
            self.first.band(rows).for_each(|row, col, value| {
                if self.conditions[0].1.matches(value) {
                    self.try_rest(&self.conditions[1..], top + row, col, totals);
                }
            });
        } else if self.cx.charge_work(rows.len() as u64 * cols as u64).is_ok() {
            for row in rows {
                (0..cols).for_each(|col| self.try_place(row, col, totals));
            }
        }
    }

    /// Adds a place to the totals if it meets all the conditions.
    #[inline]
    pub(super) fn try_place(&self, row: usize, col: usize, totals: &mut Totals) {
        self.try_rest(self.conditions, row, col, totals);
    }

    /// The same, for a place that is known to meet all but these.
    #[inline]
    pub(super) fn try_rest<'c>(
        &self,
        rest: impl IntoIterator<Item = &'c Condition>,
        row: usize,
        col: usize,
        totals: &mut Totals,
    ) {
        for (area, criterion) in rest {
            if !self.get(*area, row, col).is_some_and(|value| criterion.matches(value)) {
                return;
            }
        }
        self.cx.tell(Event::Matched(self.conditions[0].0.cell(row, col)));
        match self.values {
            Some(area) => totals.add(self.get(area, row, col).unwrap_or(&BLANK)),
            None => totals.filled += 1,
        }
    }

    /// The value at a place of a range. If the cell is not done, that is noted.
    #[inline(always)]
    fn get(&self, area: Area, row: usize, col: usize) -> Option<&'a Scalar> {
        let value = self.cx.book.done(area.cell(row, col));
        if value.is_none() && (self.demand == Demand::Needed || self.cx.guesses_needs()) {
            self.cx.note_need(area.cell(row, col).into(), self.demand);
        }
        value
    }
}
