//! `COUNTIF`, `SUMIFS` and their kin, narrowed down to the rows that can match.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::SpeedUp;
use super::ranked::Ranked;
use crate::calc::criterion::Key;
use crate::calc::grid::Source;
use crate::calc::{Condition, Counting, Criterion, Cx, Grid, Matching, Order, Totals};
use crate::syntax::{Area, Op};
use crate::value::{BLANK, Scalar};

/// So many rows are tried one by one sooner than they are narrowed down further.
const FEW_ROWS: usize = 512;

impl Criterion {
    /// The key of the cells that match, if it is that simple.
    #[inline]
    fn wanted(&self) -> Option<&Key> {
        self.key.as_ref().filter(|_| self.op == Op::Equal && self.pattern.is_none())
    }

    /// For an inequality with a number: whether the numbers that match are the low ones.
    fn takes_low_numbers(&self) -> Option<bool> {
        match (self.op, &self.key) {
            (Op::Less | Op::LessOrEqual, Some(Key::Number(_))) => Some(true),
            (Op::Greater | Op::GreaterOrEqual, Some(Key::Number(_))) => Some(false),
            _ => None,
        }
    }

    /// For such an inequality: which of some numbers in ascending order match.
    fn matching_ranks(&self, numbers: &[f64]) -> Option<Range<usize>> {
        let takes_low = self.takes_low_numbers()?;
        let edge = numbers.partition_point(|&n| self.matches(&Scalar::Number(n)) == takes_low);
        Some(if takes_low { 0..edge } else { edge..numbers.len() })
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
        if let Some(key) = criterion.wanted() {
            let columns = area.columns().take(cells.filled().1);
            // Every column is asked, so that each comes nearer to having its index.
            let counts: SmallVec<[_; 8]> = columns
                .map(|column| self.rows_with(column, key, |rows| rows.len() as u64))
                .collect();
            return counts.into_iter().sum::<Option<_>>().inspect(|_| SpeedUp::IndexedCount.used());
        } else if let Some(takes_low) = criterion.takes_low_numbers() {
            let is_low = |n| criterion.matches(&Scalar::Number(n)) == takes_low;
            let low = self.count_low_numbers(cells, &is_low)?;
            let count =
                if takes_low { low } else { self.count_low_numbers(cells, &|_| true)? - low };
            return Some(count as u64);
        }
        let conditions = [(area, criterion.clone())];
        Some(Matching::new(self, &conditions, None).ok()?.totals(Order::Any).ok()?.filled)
    }
}

/// The rule of a [`Matching`], whose ranges tell whether it has values.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Criteria(SmallVec<[Criterion; 2]>);

/// The rule that goes through a column's numbers by rank, from one end. Its "rows" are ranks.
#[derive(Clone, PartialEq, Eq, Hash)]
struct ByRank {
    column: Area,
    from_lowest: bool,
}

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
            Some(cx.running_totals(rule, &areas, rows, None, &|rows, totals| {
                self.by_index(rows, totals)
            }))
        })
    }

    /// Some rows of each condition's range, with the key that it asks for, if it asks for one.
    fn wanted(&self, rows: Range<usize>) -> SmallVec<[(Area, Option<&Key>); 4]> {
        let band = |area: Area| area.part(rows.clone(), 0..area.cols());
        self.conditions.iter().map(|(area, test)| (band(*area), test.wanted())).collect()
    }

    /// The totals of some rows of a single column, which are in order.
    fn try_rows(&self, rows: &[u32]) -> Totals {
        let mut totals = Totals::NONE;
        if self.cx.charge_work(rows.len() as u64).is_ok() {
            rows.iter().for_each(|&row| self.try_place(row as usize, 0, &mut totals));
        }
        totals
    }

    /// Like [`Matching::scan`], but goes only to the rows where the wanted keys stand.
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

    /// Whether an index leaves so few rows that ranking a column would not pay.
    fn has_rare_key(&self) -> bool {
        self.conditions.iter().any(|(area, test)| {
            let count = test.wanted().and_then(|key| self.cx.rows_with(*area, key, <[u32]>::len));
            count.is_some_and(|count| count <= FEW_ROWS)
        })
    }

    /// The column whose inequalities leave the fewest numbers, and the ranks of those.
    fn narrowest(&self) -> Option<(Area, Arc<Ranked>, Range<usize>)> {
        let narrow = |&(column, _): &Condition| {
            let ranked = self.cx.ranked(column)?;
            let on_column = self.conditions.iter().filter(|(area, _)| *area == column);
            let each = on_column.filter_map(|(_, test)| test.matching_ranks(&ranked.numbers));
            let ranks = each.reduce(|a, b| a.start.max(b.start)..a.end.min(b.end))?;
            Some((column, ranked, ranks))
        };
        let is_inequality =
            |(area, test): &&Condition| area.cols() == 1 && test.takes_low_numbers().is_some();
        self.conditions.iter().find(is_inequality).filter(|_| !self.has_rare_key())?;
        self.conditions
            .iter()
            .filter(is_inequality)
            .filter_map(narrow)
            .min_by_key(|found| found.2.len())
    }

    /// Uses a ranked column to pass over the rows that its inequalities rule out, if that pays.
    fn by_rank(&self, order: Order) -> Option<Totals> {
        let (column, ranked, ranks) = self.narrowest()?;
        let rows = ranked.rows.get(ranks).unwrap_or(&[]);
        let has_index = self.conditions.iter().any(|(_, test)| test.wanted().is_some());
        if let (true, Some(&first)) = (ranked.in_order, rows.first()) {
            SpeedUp::RankedStretch.used();
            return self.within(column, first as usize..first as usize + rows.len(), order);
        } else if rows.len() < if has_index { 32 } else { ranked.rows.len() / 16 } {
            SpeedUp::RankedFewRows.used();
            let mut rows = rows.to_vec();
            rows.sort_unstable();
            return Some(self.try_rows(&rows));
        }
        // One inequality takes the numbers from one end on: a range that grows, in ranked order.
        let [(_, only)] = self.conditions else { return None };
        let from_lowest = only.takes_low_numbers()?;
        let scan = |ranks: Range<usize>, totals: &mut Totals| {
            for rank in ranks {
                let row = rows[if from_lowest { rank } else { rows.len() - 1 - rank }];
                self.add_place(row as usize, 0, totals);
            }
        };
        let rule = ByRank { column, from_lowest };
        let totals = self.cx.running_totals(rule, &self.areas(), rows.len(), None, &scan);
        // Which error comes first depends on the order too.
        let is_right = totals.error.is_none() && totals.hold_in_any_order(Some(order));
        is_right.then_some(totals).inspect(|_| SpeedUp::RankedTotals.used())
    }

    /// The totals of `rows`, which are just those that meet the inequalities on `settled`.
    fn within(&self, settled: Area, rows: Range<usize>, order: Order) -> Option<Totals> {
        let (band, mut totals) = (|area: Area| area.part(rows.clone(), 0..1), Totals::NONE);
        let is_open =
            |(area, test): &&Condition| *area != settled || test.takes_low_numbers().is_none();
        let open = self.conditions.iter().filter(is_open);
        let open: Vec<_> = open.map(|(area, test)| (band(*area), test.clone())).collect();
        if !open.is_empty() {
            return Matching::new(self.cx, &open, self.values.map(band)).ok()?.totals(order).ok();
        }
        match self.values {
            Some(values) => {
                self.cx.tally(
                    &Counting::Numbers(order),
                    &[self.cx.read(band(values)).ok()?],
                    &mut totals,
                );
            }
            None => totals.filled = rows.len() as u64,
        }
        Some(totals)
    }
}
