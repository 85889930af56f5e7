//! Finding the places that meet criteria, with the range cache's help.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::criterion::Criterion;
use super::totals::add_grid;
use crate::calc::{Event, Key, Ranked, Totals};
use crate::functions::prelude::*;
use crate::syntax::Op;
use crate::value::BLANK;

/// A range that has been read.
#[derive(Clone, Copy)]
struct Cells<'a> {
    area: Area,
    grid: Grid<'a>,
    /// The usual single column, for quick access; else empty.
    dense: &'a [Scalar],
}

impl<'a> Cells<'a> {
    #[inline]
    fn read(cx: &Cx<'a>, area: Area) -> Res<Self> {
        cx.read(area).map(|grid| Self { area, grid, dense: grid.dense().unwrap_or(&[]) })
    }

    #[inline(always)]
    fn get(&self, row: usize, col: usize) -> &'a Scalar {
        self.dense.get(row).unwrap_or_else(|| self.grid.get(row, col))
    }
}

/// A range and the criterion for its cells.
pub struct Condition<'a> {
    cells: Cells<'a>,
    criterion: Criterion,
}

impl<'a> Condition<'a> {
    /// An error is a criterion like any other.
    #[inline]
    pub fn new(cx: &Cx<'a>, area: Area, criterion: Res<&Scalar>) -> Res<Self> {
        let new = |value: &Scalar| Criterion::new(value, cx.locale);
        Ok(Self {
            cells: Cells::read(cx, area)?,
            criterion: criterion.map_or_else(|error| new(&error.into()), new),
        })
    }

    /// How many cells match, by the quickest way that the criterion allows.
    pub fn count(&self, cx: &Cx) -> u64 {
        (self.cells.area.rows() > 32).then(|| self.count_from_cache(cx)).flatten().unwrap_or_else(
            || {
                let (mut count, matches) = (0, |value: &&Scalar| self.criterion.matches(value));
                let blanks =
                    self.cells.grid.slices(|values| count += values.iter().filter(matches).count());
                count as u64 + if blanks > 0 && matches(&&BLANK) { blanks } else { 0 }
            },
        )
    }

    fn count_from_cache(&self, cx: &Cx) -> Option<u64> {
        let area = self.cells.area;
        if let Some(key) = self.criterion.wanted() {
            let column = |col| {
                cx.rows_with(area.part(0..area.rows(), col..col + 1), key, |rows| rows.len() as u64)
            };
            // Every column is asked, so that each comes nearer to having its index.
            let counts: SmallVec<[_; 8]> = (0..self.cells.grid.filled().1).map(column).collect();
            return counts.into_iter().sum();
        }
        match self.passing(|low| cx.count_numbers(area, &low)) {
            Some(ranks) => Some(ranks.len() as u64),
            None => {
                totals(cx, std::slice::from_ref(self), None, false).ok().map(|totals| totals.filled)
            }
        }
    }

    /// For an inequality with a number: which of the range's numbers, in ascending order, pass it.
    /// `count` tells how many pass a test that holds up to some number.
    fn passing(&self, count: impl Fn(&dyn Fn(f64) -> bool) -> usize) -> Option<Range<usize>> {
        let (op, Some(Key::Number(limit))) = (self.criterion.op, &self.criterion.key) else {
            return None;
        };
        let (below, up_to) = (|| count(&|n| n < *limit), || count(&|n| n <= *limit));
        match op {
            Op::Less => Some(0..below()),
            Op::LessOrEqual => Some(0..up_to()),
            Op::Greater => Some(up_to()..count(&|_| true)),
            Op::GreaterOrEqual => Some(below()..count(&|_| true)),
            _ => None,
        }
    }

    fn is_inequality_on(&self, area: Area) -> bool {
        self.cells.area == area && area.cols() == 1 && self.passing(|_| 0).is_some()
    }
}

/// The totals of `values` where all conditions hold. Without values, `filled` counts the places.
pub fn totals(
    cx: &Cx,
    conditions: &[Condition],
    values: Option<Area>,
    ordered: bool,
) -> Res<Totals> {
    let areas: SmallVec<[Area; 4]> =
        conditions.iter().map(|c| c.cells.area).chain(values).collect();
    let size = (areas[0].rows(), areas[0].cols());
    require(areas.iter().all(|area| (area.rows(), area.cols()) == size), ErrorValue::Value)?;
    let query = Query {
        cx,
        conditions,
        values: values.map(|area| Cells::read(cx, area)).transpose()?,
        areas: &areas,
        ordered,
    };
    query.by_rank().unwrap_or_else(|| Ok(query.by_row()))?.ok()
}

struct Query<'a> {
    cx: &'a Cx<'a>,
    conditions: &'a [Condition<'a>],
    values: Option<Cells<'a>>,
    /// Those of the conditions, then that of the values.
    areas: &'a [Area],
    ordered: bool,
}

impl Query<'_> {
    #[inline(always)]
    fn add(&self, totals: &mut Totals, row: usize, col: usize) {
        totals.add(self.values.as_ref().map_or(&Scalar::Bool(true), |values| values.get(row, col)));
    }

    /// Adds a place if it meets the conditions, of which `known` has a bit for each that it is known to.
    #[inline(always)]
    fn try_place(&self, totals: &mut Totals, row: usize, col: usize, known: u128) {
        for (place, condition) in self.conditions.iter().enumerate() {
            if known >> place & 1 == 0
                && !condition.criterion.matches(condition.cells.get(row, col))
            {
                return;
            }
        }
        self.cx.tell(Event::Matched(self.areas[0].cell(row, col)));
        self.add(totals, row, col);
    }

    /// Goes down the rows, or only to those where the wanted values stand.
    fn by_row(&self) -> Totals {
        let (cx, conditions) = (self.cx, self.conditions);
        let filled =
            conditions.iter().map(|c| c.cells).chain(self.values).map(|cells| cells.grid.filled());
        let (rows, cols) = filled.fold((0, 0), |(rows, cols), (r, c)| (r.max(rows), c.max(cols)));
        let scan = |totals: &mut Totals, rows: Range<usize>| {
            let band = |area: Area| area.part(rows.clone(), 0..area.cols());
            let wanted: SmallVec<[_; 4]> =
                conditions.iter().map(|c| (band(c.cells.area), c.criterion.wanted())).collect();
            let filled_only = || conditions.iter().find(|c| !c.criterion.matches(&BLANK));
            if let Some((found, known)) = cx.rows_with_all(&wanted) {
                let found = cx.charge_work(found.len() as u64).map_or(&[][..], |()| &found);
                found
                    .iter()
                    .for_each(|&row| self.try_place(totals, rows.start + row as usize, 0, known));
            } else if let (Ok(()), Some(condition)) = (cx.charge_work(0), filled_only()) {
                let _never_fails = condition.cells.grid.band(rows.clone()).each(|row, col, _| {
                    self.try_place(totals, rows.start + row, col, 0);
                    Ok(())
                });
            } else if cx.charge_work((rows.len() * cols) as u64).is_ok() {
                rows.for_each(|row| (0..cols).for_each(|col| self.try_place(totals, row, col, 0)));
            }
        };
        let criteria = || conditions.iter().map(|c| c.criterion.identity()).collect();
        let mut totals = if rows == 0 {
            Totals::NONE
        } else {
            cx.totals(self.areas, criteria, rows, self.ordered, &scan)
        };
        if self.values.is_none() && conditions.iter().all(|c| c.criterion.matches(&BLANK)) {
            totals.filled += self.areas[0].size() - (rows * cols) as u64;
        }
        totals
    }

    /// The column whose inequalities leave the fewest numbers, and the ranks of those.
    fn narrowest(&self) -> Option<(Area, Arc<Ranked>, Range<usize>)> {
        let band = |area: Area| {
            let ranked = self.cx.ranked(area)?;
            let on_area = self.conditions.iter().filter(|c| c.is_inequality_on(area));
            let each = on_area
                .filter_map(|c| c.passing(|low| ranked.numbers.partition_point(|&n| low(n))));
            let ranks = each.reduce(|a, b| a.start.max(b.start)..a.end.min(b.end))?;
            Some((area, ranked, ranks))
        };
        let areas = self
            .conditions
            .iter()
            .filter(|c| c.is_inequality_on(c.cells.area))
            .map(|c| c.cells.area);
        areas.filter_map(band).min_by_key(|band| band.2.len())
    }

    /// Uses a ranked column to pass over the rows that its inequalities rule out, if that pays.
    fn by_rank(&self) -> Option<Res<Totals>> {
        let (area, ranked, ranks) = self.narrowest()?;
        let (mut totals, rows) = (Totals::NONE, ranked.rows.get(ranks.clone()).unwrap_or(&[]));
        let by_index = self.conditions.iter().any(|c| c.criterion.wanted().is_some());
        if let (true, Some(&first)) = (ranked.in_order, rows.first()) {
            return Some(self.within(area, first as usize..first as usize + rows.len()));
        } else if rows.len() < if by_index { 32 } else { ranked.rows.len() / 16 } {
            let mut rows = rows.to_vec();
            rows.sort_unstable();
            rows.iter().for_each(|&row| self.try_place(&mut totals, row as usize, 0, 0));
            return Some(self.cx.charge_work(rows.len() as u64).map(|()| totals));
        }
        // One inequality takes the numbers from one end on: a range that grows, in ranked order.
        let [only] = self.conditions else { return None };
        let row = |rank: usize| {
            if only.criterion.op.holds(std::cmp::Ordering::Less) {
                rows[rank]
            } else {
                rows[rows.len() - 1 - rank]
            }
        };
        let scan = |totals: &mut Totals, ranks: Range<usize>| {
            ranks.for_each(|rank| self.add(totals, row(rank) as usize, 0))
        };
        let identity = || {
            [(u8::MAX - only.criterion.op as u8, Some(Key::Number(area.bottom.into())))]
                .into_iter()
                .collect()
        };
        let totals = self.cx.totals(self.areas, identity, rows.len(), false, &scan);
        (totals.error.is_none() && (!self.ordered || totals.is_exact())).then_some(Ok(totals))
    }

    /// The totals of `rows`, which are just those that meet the inequalities on `settled`.
    fn within(&self, settled: Area, rows: Range<usize>) -> Res<Totals> {
        let band = |cells: &Cells| Cells::read(self.cx, cells.area.part(rows.clone(), 0..1));
        let narrowed = |c: &Condition| {
            Ok(Condition { cells: band(&c.cells)?, criterion: c.criterion.clone() })
        };
        let others = self.conditions.iter().filter(|c| !c.is_inequality_on(settled)).map(narrowed);
        let (others, values) =
            (others.collect::<Res<Vec<_>>>()?, self.values.as_ref().map(band).transpose()?);
        let mut all = Totals::NONE;
        match values {
            _ if !others.is_empty() => {
                return totals(self.cx, &others, values.map(|values| values.area), self.ordered);
            }
            Some(values) => add_grid(self.cx, &mut all, values.grid, self.ordered),
            None => all.filled = rows.len() as u64,
        }
        Ok(all)
    }
}
