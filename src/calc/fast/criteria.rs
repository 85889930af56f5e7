//! `COUNTIF`, `SUMIFS` and their kin, narrowed down to the rows that can match.

use std::ops::Range;

use smallvec::SmallVec;

use super::SpeedUp;
use super::index::Wanted;
use super::running_totals::Axis;
use crate::calc::criterion::Key;
use crate::calc::grid::Source;
use crate::calc::{Condition, Criterion, Cx, Grid, Matching, Order, Totals};
use crate::syntax::{Area, Cell, Op};
use crate::value::{BLANK, Scalar};

impl Criterion {
    /// What follows its operator, as an index is asked for it.
    #[inline]
    fn named(&self) -> Option<Wanted<'_>> {
        self.pattern.as_ref().map(Wanted::Pattern).or(self.key.as_ref().map(Wanted::Key))
    }

    /// The same, if just the cells that have it match.
    #[inline]
    pub(super) fn wanted(&self) -> Option<Wanted<'_>> {
        self.named().filter(|_| self.op == Op::Equal)
    }
}

impl Cx<'_> {
    /// How many cells of a range meet a criterion. `None` means: count them yourself.
    #[inline]
    pub fn count_quickly(&self, cells: Grid, criterion: &Criterion) -> Option<u64> {
        let Source::Cells(columns, area) = cells.source else { return None };
        if !self.takes_short_cuts {
            return None;
        } else if self.caches(area.rows())
            && let Some(count) = self.count_from_caches(cells, area, criterion)
        {
            return Some(count);
        }
        // A count needs no order, so it goes down the columns as they are stored.
        let (mut count, mut stored) = (0, 0);
        let mut count_in = |values: &[Scalar]| {
            stored += values.len();
            count += values.iter().filter(|value| criterion.matches(value)).count() as u64;
        };
        for column in columns {
            match column.slice(area.row_span()) {
                Some(values) => count_in(values),
                None => column.slices(area.row_span()).for_each(|(_, values)| count_in(values)),
            }
        }
        cells.charge(stored);
        let blanks = area.size() - stored as u64;
        Some(count + if blanks > 0 && criterion.matches(&BLANK) { blanks } else { 0 })
    }

    fn count_from_caches(&self, cells: Grid, area: Area, criterion: &Criterion) -> Option<u64> {
        if let (Op::Equal | Op::NotEqual, Some(named)) = (criterion.op, criterion.named()) {
            let is_excluded = criterion.op == Op::NotEqual;
            let count = |column: Area, rows: &[u32]| match named {
                // Of the cells that equal a number, those that are text also differ from it.
                Wanted::Key(Key::Number(_)) if is_excluded => {
                    let value = |&row: &u32| self.book.value(Cell { row, ..column.first() });
                    rows.iter().map(value).filter(|value| !criterion.matches(value)).count() as u64
                }
                _ => rows.len() as u64,
            };
            // Every column is asked, so that each comes nearer to having its index.
            let counts: SmallVec<[_; 8]> = (area.columns().take(cells.filled_cols()))
                .map(|column| self.rows_with(column, named, |rows| count(column, rows)))
                .collect();
            let count = counts.into_iter().sum::<Option<u64>>()?;
            if is_excluded { SpeedUp::IndexedOthers } else { SpeedUp::IndexedCount }.used();
            return Some(if is_excluded { area.size() - count } else { count });
        } else if let Some(takes_low) = criterion.takes_low().filter(|_| !criterion.is_of_text()) {
            return self.with_sorted(cells, |sorted| {
                let low = sorted.count_low(&|n| criterion.matches(&Scalar::Number(n)) == takes_low);
                (if takes_low { low } else { sorted.count() - low }) as u64
            });
        }
        let conditions = [(area, criterion.clone())];
        Some(Matching::new(self, &conditions, None).ok()?.totals(Order::Any).ok()?.filled)
    }
}

/// The rule of a [`Matching`], whose ranges tell whether it has values.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Criteria(SmallVec<[Criterion; 2]>);

impl Matching<'_> {
    /// The totals of the first `rows` rows. `None` means: scan them yourself.
    pub(in crate::calc) fn totals_quickly(&self, rows: usize, order: Order) -> Option<Totals> {
        let (cx, areas) = (self.cx, self.areas());
        if !cx.caches(rows) {
            return None;
        }
        let is_done = |area: &&Area| cx.book.next_pending(**area, area.first()).is_none();
        let done = areas.iter().take_while(is_done).count();
        if done < areas.len() {
            // What is needed must be what the plain scan needs, so only the leading criteria narrow.
            let wanted = self.wanted(0..rows);
            let (found, _) = cx.rows_with_all(&wanted[..done])?;
            SpeedUp::IndexedCriteriaAheadOfValues.used();
            return Some(self.try_rows(&found));
        }
        self.by_rank(order).or_else(|| {
            let rule = Criteria(self.conditions.iter().map(|(_, test)| test.clone()).collect());
            Some(cx.running_totals(rule, (&areas, Axis::Down), rows, None, &|rows, totals| {
                self.by_index(rows, totals)
            }))
        })
    }

    /// Some rows of each condition's range, with what it asks for, if an index can find that.
    fn wanted(&self, rows: Range<usize>) -> SmallVec<[(Area, Option<Wanted<'_>>); 4]> {
        let band = |area: Area| area.part(rows.clone(), 0..area.cols());
        self.conditions.iter().map(|(area, test)| (band(*area), test.wanted())).collect()
    }

    /// The totals of some rows of a single column, which are in order.
    pub(super) fn try_rows(&self, rows: &[u32]) -> Totals {
        let mut totals = Totals::NONE;
        if self.cx.charge_work(rows.len() as u64).is_ok() {
            rows.iter().for_each(|&row| self.try_place(row as usize, 0, &mut totals));
        }
        totals
    }

    /// Like [`Matching::scan`], but goes only to the rows that have what is wanted.
    fn by_index(&self, rows: Range<usize>, totals: &mut Totals) {
        let Some((found, indexed)) = self.cx.rows_with_all(&self.wanted(rows.clone())) else {
            return self.scan(rows, totals);
        };
        SpeedUp::IndexedCriteria.used();
        if self.cx.charge_work(found.len() as u64).is_err() {
            return;
        }
        let open = self.conditions.iter().enumerate().filter(|(place, _)| !indexed.contains(place));
        let open: SmallVec<[&Condition; 4]> = open.map(|(_, condition)| condition).collect();
        for row in found {
            self.try_rest(open.iter().copied(), rows.start + row as usize, 0, totals);
        }
    }
}
