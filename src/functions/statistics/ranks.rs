//! What depends on the order of numbers: ranks, the largest and smallest, and percentiles.

use crate::calc::Order;
use crate::functions::aggregate::gather::totals_of;
use crate::functions::prelude::*;
use crate::value::number::round_with;
use crate::value::{Ascending, SortedList};

/// Which of some numbers in ascending order is wanted.
#[derive(Clone, Copy)]
pub enum Place {
    Smallest(f64),
    Largest(f64),
    /// A percentile, where 0 is the first number and 1 the last.
    Inclusive(f64),
    /// A percentile, where 0 and 1 are one step outside the numbers.
    Exclusive(f64),
}

impl Place {
    pub const MEDIAN: Self = Self::Inclusive(0.5);

    /// The percentile that a quartile's number stands for.
    pub fn quarters(quartile: f64) -> f64 {
        quartile.floor() / 4.0
    }

    /// The index among `count` numbers, and how far it is from there to the next.
    fn among(self, count: usize) -> Res<(usize, f64)> {
        let last = count as f64 - 1.0;
        let index = match self {
            // So a fraction in k is dropped by SMALL, and rounded up by LARGE.
            Self::Smallest(k) => k - 1.0,
            Self::Largest(k) => last + 1.0 - k,
            Self::Inclusive(share) => {
                domain((0.0..=1.0).contains(&share)).map(|()| share * last)?
            }
            Self::Exclusive(share) => share * (last + 2.0) - 1.0,
        };
        // A product such as 0.29*100 is meant to be whole.
        let whole = index.round();
        let index = if (index - whole).abs() <= (whole + 1.0) * 4e-16 { whole } else { index };
        domain((0.0..=last).contains(&index))?;
        let between = matches!(self, Self::Inclusive(_) | Self::Exclusive(_));
        Ok((index as usize, if between { index.fract() } else { 0.0 }))
    }

    pub fn in_sorted(self, numbers: &dyn Ascending) -> Res<f64> {
        let (index, share) = self.among(numbers.count())?;
        Ok(interpolate(numbers.at(index), numbers.get(index + 1).as_slice(), share))
    }

    /// Takes the numbers in any order.
    pub fn of(self, numbers: &mut [f64]) -> Res<f64> {
        let (index, share) = self.among(numbers.len())?;
        let (_, number, above) = numbers.select_nth_unstable_by(index, f64::total_cmp);
        Ok(interpolate(*number, above, share))
    }

    pub fn in_operands(self, cx: &Cx, operands: &[&Operand]) -> Res<f64> {
        if let [operand] = operands
            && let Some(number) = with_sorted(cx, operand, |sorted| self.in_sorted(sorted))
        {
            return number;
        }
        self.of(&mut numbers_of(cx, operands.iter().copied())?)
    }
}

/// The number a `share` of the way from `number` to the least of those `above` it.
fn interpolate(number: f64, above: &[f64], share: f64) -> f64 {
    if share == 0.0 {
        return number;
    }
    number + share * (above.iter().copied().fold(f64::MAX, f64::min) - number)
}

/// What `with` makes of an argument's numbers in order. `None` means: sort them yourself.
fn with_sorted<T>(cx: &Cx, operand: &Operand, with: impl FnOnce(&dyn Ascending) -> T) -> Option<T> {
    let grid = cx.grid(operand).ok()?;
    cx.with_sorted(grid, |sorted| cx.is_free_of_errors(grid).then(|| with(sorted)))?
}

/// How many numbers pass `low`: a test that holds up to some number and not past it.
fn count_low(cx: &Cx, cells: Grid, low: impl Fn(f64) -> bool) -> usize {
    cx.with_sorted(cells, |sorted| sorted.count_low(&low)).unwrap_or_else(|| {
        let mut count = 0;
        cells.for_each(|_, _, value| count += usize::from(value.as_number().is_some_and(&low)));
        count
    })
}

/// How many numbers come before `number` in a ranking, and how many tie with it.
fn standing(cx: &Cx, number: f64, range: &Operand, ascending: Option<bool>) -> Res<(f64, f64)> {
    let (mut all, mut below, mut up_to) = (0, 0, 0);
    for &area in range.areas()? {
        all += totals_of(cx, &area.into(), Order::Any)?.numbers as usize;
        below += count_low(cx, cx.read(area)?, |n| n < number);
        up_to += count_low(cx, cx.read(area)?, |n| n <= number);
    }
    require(up_to > below, ErrorValue::NA)?;
    let before = if ascending == Some(true) { below } else { all.saturating_sub(up_to) };
    Ok((before as f64, (up_to - below) as f64))
}

/// The percentile at which `x` stands, in a scale that runs `margin` steps past each end.
fn percent_rank(cx: &Cx, array: &Operand, x: f64, digits: Option<i64>, margin: f64) -> Res<f64> {
    let digits = digits.unwrap_or(3);
    let rank = |sorted: &dyn Ascending| {
        domain(digits >= 1)?;
        let below = sorted.count_low(&|n| n < x);
        let index = match (below.checked_sub(1), sorted.get(below)) {
            (_, Some(next)) if next == x => below as f64,
            (Some(last), Some(next)) => {
                last as f64 + (x - sorted.at(last)) / (next - sorted.at(last))
            }
            _ => return Err(ErrorValue::NA),
        };
        let share = (index + margin) / (sorted.count() as f64 - 1.0 + 2.0 * margin);
        Ok(if sorted.count() == 1 { 1.0 } else { round_with(share, digits, f64::floor) })
    };
    with_sorted(cx, array, rank).unwrap_or_else(|| rank(&SortedList::new(numbers_of(cx, [array])?)))
}

functions!(
    /// The k-th largest number.
    #[name("LARGE", "GRANDE")]
    #[example("LARGE(B2:B5,2)", "4")]
    fn large(cx: &Cx, array: &Operand, k: f64) -> Res<f64> {
        Place::Largest(k).in_operands(cx, &[array])
    }

    /// The k-th smallest number.
    #[name("SMALL", "PICCOLO")]
    #[example("SMALL(B2:B5,2)", "3")]
    fn small(cx: &Cx, array: &Operand, k: f64) -> Res<f64> {
        Place::Smallest(k).in_operands(cx, &[array])
    }

    /// The number in the middle, or the mean of the two in the middle.
    #[name("MEDIAN", "MEDIANA")]
    #[example("MEDIAN(1,2,4,100)", "3")]
    fn median(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Place::MEDIAN.in_operands(cx, &numbers.collect::<Res<Vec<_>>>()?)
    }

    /// The value that a share k of the numbers lie below, from 0 for the smallest to 1 for the largest.
    #[name("PERCENTILE.INC", "INC.PERCENTILE")]
    #[example("PERCENTILE.INC({1,2,3,4},0.3)", "1.9")]
    fn percentile_inc(cx: &Cx, array: &Operand, k: f64) -> Res<f64> {
        Place::Inclusive(k).in_operands(cx, &[array])
    }

    /// The value that a share k of the numbers lie below, with 0 and 1 outside the numbers.
    #[name("PERCENTILE.EXC", "ESC.PERCENTILE")]
    #[example("PERCENTILE.EXC({1,2,3,4},0.3)", "1.5")]
    fn percentile_exc(cx: &Cx, array: &Operand, k: f64) -> Res<f64> {
        Place::Exclusive(k).in_operands(cx, &[array])
    }

    /// The older name of PERCENTILE.INC.
    #[name("PERCENTILE", "PERCENTILE")]
    #[example("PERCENTILE({1,2,3,4},0.3)", "1.9")]
    fn percentile(cx: &Cx, array: &Operand, k: f64) -> Res<f64> {
        percentile_inc(cx, array, k)
    }

    /// A quartile, from 0 for the smallest number to 4 for the largest.
    #[name("QUARTILE.INC", "INC.QUARTILE")]
    #[example("QUARTILE.INC({1,2,3,4},1)", "1.75")]
    fn quartile_inc(cx: &Cx, array: &Operand, quart: f64) -> Res<f64> {
        percentile_inc(cx, array, Place::quarters(quart))
    }

    /// Quartile 1, 2 or 3, as PERCENTILE.EXC finds it.
    #[name("QUARTILE.EXC", "ESC.QUARTILE")]
    #[example("QUARTILE.EXC({1,2,3,4},1)", "1.25")]
    fn quartile_exc(cx: &Cx, array: &Operand, quart: f64) -> Res<f64> {
        percentile_exc(cx, array, Place::quarters(quart))
    }

    /// The older name of QUARTILE.INC.
    #[name("QUARTILE", "QUARTILE")]
    #[example("QUARTILE({1,2,3,4},3)", "3.25")]
    fn quartile(cx: &Cx, array: &Operand, quart: f64) -> Res<f64> {
        quartile_inc(cx, array, quart)
    }

    /// Where x stands among numbers, from 0 to 1, cut to three decimals or as many as asked.
    #[name("PERCENTRANK.INC", "INC.PERCENT.RANGO")]
    #[example("PERCENTRANK.INC({1,2,3,4},3)", "0.666")]
    fn percentrank_inc(cx: &Cx, array: &Operand, x: f64, significance: Option<i64>) -> Res<f64> {
        percent_rank(cx, array, x, significance, 0.0)
    }

    /// Where x stands among numbers, with 0 and 1 outside them.
    #[name("PERCENTRANK.EXC", "ESC.PERCENT.RANGO")]
    #[example("PERCENTRANK.EXC({1,2,3,4},3)", "0.6")]
    fn percentrank_exc(cx: &Cx, array: &Operand, x: f64, significance: Option<i64>) -> Res<f64> {
        percent_rank(cx, array, x, significance, 1.0)
    }

    /// The older name of PERCENTRANK.INC.
    #[name("PERCENTRANK", "PERCENT.RANGO")]
    #[example("PERCENTRANK({1,2,3,4},2,1)", "0.3")]
    fn percentrank(cx: &Cx, array: &Operand, x: f64, significance: Option<i64>) -> Res<f64> {
        percentrank_inc(cx, array, x, significance)
    }

    /// A number's place in a range, from the largest or, with order 1, the smallest. Ties share the best place.
    #[name("RANK.EQ", "RANGO.UG")]
    #[example("RANK.EQ(4,B2:B5)", "2")]
    fn rank_eq(cx: &Cx, number: f64, range: &Operand, order: Option<bool>) -> Res<f64> {
        standing(cx, number, range, order).map(|(before, _)| before + 1.0)
    }

    /// A number's place in a range. Ties share the mean of their places.
    #[name("RANK.AVG", "RANGO.MEDIA")]
    #[example("RANK.AVG(4,B2:B5,1)", "3")]
    fn rank_avg(cx: &Cx, number: f64, range: &Operand, order: Option<bool>) -> Res<f64> {
        standing(cx, number, range, order).map(|(before, ties)| before + (ties + 1.0) / 2.0)
    }

    /// The older name of RANK.EQ.
    #[name("RANK", "RANGO")]
    #[example("RANK(5,B2:B5)", "1")]
    fn rank(cx: &Cx, number: f64, range: &Operand, order: Option<bool>) -> Res<f64> {
        rank_eq(cx, number, range, order)
    }
);
