//! The rows of a column in which a comparison with one value holds: the live ones.
//!
//! The index tells them for `=`. For `<` and its kin the rows are put in the order of their numbers,
//! and the live ones are a stretch of that order. The index of texts tells them for a search.

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

use smallvec::{SmallVec, smallvec};

use super::rows::Rows;
use crate::calc::fast::identity::ByIdentity;
use crate::calc::fast::{SCANS, SMALL, SpeedUp};
use crate::calc::{Cx, Grid, Operand};
use crate::syntax::Op;
use crate::value::text::Pattern;
use crate::value::{Scalar, Text};

/// A column's rows from the lowest value to the highest, as they compare with a number.
pub struct RowOrder {
    rows: Vec<u32>,
    /// The rank of the last row that is stored. It stands for all the rows below it too.
    rank_of_last: usize,
}

/// For each column, how often it was asked about, and its order once that pays.
pub type RowOrders = ByIdentity<(usize, Option<Arc<RowOrder>>)>;

impl RowOrder {
    fn new(column: Grid) -> Self {
        // A blank counts as 0, and text and booleans come after all numbers.
        let number = |row: u32| match column.get(row as usize, 0) {
            Scalar::Blank => 0.0,
            value => value.as_number().unwrap_or(f64::INFINITY),
        };
        let stored = column.distinct_rows() as u32;
        let mut pairs: Vec<_> = (0..stored).map(|row| (number(row), row)).collect();
        pairs.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let rows: Vec<_> = pairs.into_iter().map(|(_, row)| row).collect();
        let rank_of_last = rows.iter().position(|&row| row + 1 == stored).unwrap_or(0);
        Self { rows, rank_of_last }
    }

    fn of(cx: &Cx, column: Grid) -> Option<Arc<Self>> {
        if !cx.caches(column.distinct_rows()) {
            return None;
        }
        let orders = &mut cx.work.caches.row_orders.borrow_mut();
        let (times_asked, order) = orders.entry(cx.identity_of_grid(column)?, cx);
        *times_asked += 1;
        if *times_asked <= 2 * SCANS {
            return None;
        }
        Some(order.get_or_insert_with(|| Arc::new(Self::new(column))).clone())
    }
}

/// What a column is asked.
#[derive(Clone)]
pub enum Test {
    Equal(Scalar),
    /// Whether a pattern may cover its value, as a text.
    Like(Text),
    Ranks(Arc<RowOrder>, Range<usize>),
}

impl Test {
    /// Two values that tell it from any other test of the same column.
    fn as_values(&self) -> [Operand; 2] {
        match self {
            Self::Equal(wanted) => [wanted.clone().into(), Operand::Omitted],
            Self::Like(pattern) => [Operand::Omitted, Scalar::Text(pattern.clone()).into()],
            Self::Ranks(_, ranks) => [ranks.start.into(), ranks.end.into()],
        }
    }
}

/// Outside the rows that pass one of some tests, a part of a formula is the same in each row.
#[derive(Clone)]
pub struct Gate {
    /// Each with its column.
    pub tests: SmallVec<[(Operand, Test); 1]>,
    /// How many rows are live at most.
    pub live: usize,
    /// Whether the dead rows are 0 or FALSE.
    pub is_zero: bool,
    /// Whether the part is the same in each live row too. Then `live` is exact.
    pub live_are_alike: bool,
}

impl Gate {
    fn new(column: &Operand, test: Test, live: usize) -> Self {
        let live_are_alike = matches!(test, Test::Ranks(..));
        let tests = smallvec![(column.clone(), test)];
        Self { tests, live, is_zero: true, live_are_alike }
    }

    /// How many rows there are.
    pub fn length(&self) -> usize {
        self.tests[0].0.size().0
    }

    /// The gate of a test that holds only where a column has a text in any letter case, as the
    /// whole of a value or `anywhere` in it. A wildcard in that text can only make more rows live.
    pub fn of_search(cx: &Cx, column: &Operand, wanted: &Operand, anywhere: bool) -> Option<Self> {
        let Operand::One(Scalar::Text(wanted)) = wanted else { return None };
        // Stars alone would cover a blank, and the functions differ on a tilde.
        if wanted.chars().all(|c| c == '*') || wanted.contains('~') {
            return None;
        }
        let pattern = if anywhere { format!("*{wanted}*").into() } else { wanted.clone() };
        let grid = cx.grid(column).ok().filter(|grid| grid.cols() == 1)?;
        let live = cx.rows_like(grid, &Pattern::new(&pattern), |[like, others], _| {
            like.len() + others.len()
        })?;
        Some(Self::new(column, Test::Like(pattern), live))
    }

    /// The gate of `left op right`, if one side is a column without errors and the other one value.
    pub fn of_comparison(cx: &Cx, left: &Operand, op: Op, right: &Operand) -> Option<Self> {
        let (column, wanted, is_reversed) = match (left, right) {
            (column, Operand::One(wanted)) => (column, wanted, false),
            (Operand::One(wanted), column) => (column, wanted, true),
            _ => return None,
        };
        let grid = cx.grid(column).ok().filter(|grid| grid.cols() == 1 && op != Op::NotEqual)?;
        if op == Op::Equal
            && let Some(live) = cx.rows_equal_to(grid, wanted, |rows, _| rows.len())
        {
            return Some(Self::new(column, Test::Equal(wanted.clone()), live));
        }
        wanted.as_number()?;
        let order = RowOrder::of(cx, grid)?;
        let count_before = |side: Ordering| {
            order.rows.partition_point(|&row| grid.get(row as usize, 0).compare(wanted) < side)
        };
        let holds = |side: Ordering| op.holds(if is_reversed { side.reverse() } else { side });
        // The rows that are less come first, then those that are equal, then the greater.
        let sides = [Ordering::Less, Ordering::Equal, Ordering::Greater];
        let edges = [0, count_before(sides[1]), count_before(sides[2]), order.rows.len()];
        let (first, last) =
            (sides.into_iter().position(holds)?, sides.into_iter().rposition(holds)?);
        Some(Self::of_ranks(column, order, edges[first]..edges[last + 1]))
    }

    fn of_ranks(column: &Operand, order: Arc<RowOrder>, ranks: Range<usize>) -> Self {
        let not_stored = column.size().0 - order.rows.len();
        let live = ranks.len() + if ranks.contains(&order.rank_of_last) { not_stored } else { 0 };
        Self::new(column, Test::Ranks(order, ranks), live)
    }

    /// The gate of a product of two parts that are 0 in their dead rows.
    pub fn and(&self, other: &Self) -> Self {
        if let ([(column, Test::Ranks(order, a))], [(_, Test::Ranks(same, b))]) =
            (&*self.tests, &*other.tests)
            && Arc::ptr_eq(order, same)
        {
            SpeedUp::NarrowedBetween.used();
            let start = a.start.max(b.start);
            let both = Self::of_ranks(column, order.clone(), start..a.end.min(b.end).max(start));
            return Self { live_are_alike: self.live_are_alike && other.live_are_alike, ..both };
        }
        let narrower = if other.live < self.live { other } else { self };
        Self { live_are_alike: false, ..narrower.clone() }
    }

    /// The gate of a sum of two such parts, which have one length.
    pub fn or(&self, other: &Self) -> Self {
        let tests = self.tests.iter().chain(&other.tests).cloned().collect();
        Self { tests, live: self.live + other.live, live_are_alike: false, ..*self }
    }

    /// A live row and a dead one, if each stands for all its like.
    pub fn samples(&self) -> Option<Rows> {
        let [(_, Test::Ranks(order, ranks))] = &*self.tests else { return None };
        let live = order.rows[ranks.clone()].first().filter(|_| self.live_are_alike)?;
        let dead = order.rows[..ranks.start].first().or(order.rows.get(ranks.end))?;
        Some(Rows::new([*live, *dead].into_iter(), 1, self.length()))
    }

    /// The live rows, with the first and the last dead one. `None` if too many are live for
    /// narrowing to pay.
    pub fn rows(&self, cx: &Cx) -> Option<Rows> {
        if self.live < SMALL {
            return self.find_rows(cx);
        }
        let values =
            |(column, test): &(Operand, Test)| [column.clone()].into_iter().chain(test.as_values());
        let inputs: SmallVec<[_; 3]> = self.tests.iter().flat_map(values).collect();
        // The arrays of all the keys together are as long as the column.
        cx.expect_arrays_of(cx.grid(&inputs[0]).ok()?.distinct_rows());
        Rows::remembering(cx, &inputs, self.length(), || self.find_rows(cx))
    }

    fn find_rows(&self, cx: &Cx) -> Option<Rows> {
        let mut rows = Vec::new();
        for (column, test) in &self.tests {
            let grid = cx.grid(column).ok().filter(|grid| self.live * 2 < grid.distinct_rows())?;
            match test {
                Test::Equal(wanted) => cx.rows_equal_to(grid, wanted, |live, top| {
                    rows.extend(live.iter().map(|row| row - top));
                })?,
                Test::Like(pattern) => {
                    SpeedUp::NarrowedBySearch.used();
                    cx.rows_like(grid, &Pattern::new(pattern), |live, top| {
                        rows.extend(live.into_iter().flatten().map(|row| row - top));
                    })?;
                }
                Test::Ranks(order, ranks) => {
                    // Sorting the rows costs too, and those that are not stored are not among them.
                    let goes_on =
                        order.rows.len() < self.length() && ranks.contains(&order.rank_of_last);
                    if self.live * 4 >= order.rows.len() || goes_on {
                        return None;
                    }
                    SpeedUp::NarrowedByOrder.used();
                    rows.extend_from_slice(&order.rows[ranks.clone()]);
                }
            }
        }
        rows.sort_unstable();
        rows.dedup();
        let live_at_top = rows.iter().zip(0..).take_while(|(row, place)| *row == place).count();
        rows.insert(live_at_top, live_at_top as u32);
        let from_bottom = rows.iter().rev().zip((0..self.length() as u32).rev());
        let live_at_bottom = from_bottom.take_while(|(row, place)| *row == place).count();
        rows.insert(rows.len() - live_at_bottom, (self.length() - live_at_bottom - 1) as u32);
        cx.charge_work(rows.len() as u64).ok()?;
        Some(Rows::new(rows.into_iter(), live_at_top, self.length()))
    }
}
