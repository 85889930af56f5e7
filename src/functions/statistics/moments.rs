//! The mean and the spread of some numbers, or of two lists that are paired place by place, worked
//! out so that a formula that is filled down does not start from the top each time.

use std::fmt::Debug;

use crate::calc::{Criteria, Key, Totals};
use crate::functions::aggregate::gather::{each_grid, typed};
use crate::functions::math::arithmetic::{divide, totals_of};
use crate::functions::prelude::*;

/// From so many rows on, a range is summed in a way that the range cache can resume.
const LONG: usize = 256;

/// What the range cache is asked to total, numbered apart from the criteria of `SUMIF`.
#[derive(Clone, Copy)]
pub enum Question {
    Distances = 200,
    Products,
    Subtotal,
    Product,
    Squares,
    Values,
}

impl Question {
    /// Calls `visit` with the totals of each typed value, array and range, up to the first error.
    /// `add` is given each value, and whether it is in a range.
    pub fn each_total<'a>(
        self,
        cx: &Cx<'a>,
        args: Rest<'a, &'a Operand>,
        add: impl Fn(&mut Totals, &Scalar, bool),
        mut visit: impl FnMut(Totals),
    ) -> Res<()> {
        let criteria = || [(self as u8, None)].into_iter().collect();
        for operand in args {
            if let Some(value) = typed(operand?) {
                let mut totals = Totals::NONE;
                add(&mut totals, &cx.number(value)?.into(), false);
                visit(totals.ok()?);
                continue;
            }
            each_grid(cx, operand?, |grid| {
                let (area, rows) = (grid.area(), grid.filled().0);
                let scan = |totals: &mut Totals, rows| {
                    let _never_fails = grid.band(rows).each(|_, _, value| {
                        match value {
                            Scalar::Error(_) => totals.add(value),
                            _ => add(totals, value, area.is_some()),
                        }
                        Ok(())
                    });
                };
                cx.totals(area.as_slice(), criteria, rows.max(1), true, &scan).ok().map(&mut visit)
            })?;
        }
        Ok(())
    }
}

/// What `work_out` makes of some grids. If they are long ranges it is kept, under the name `what`,
/// for the next cell that asks.
pub fn shared<T: Clone + Send + Sync + 'static>(
    cx: &Cx,
    what: impl Debug,
    grids: &[Grid],
    work_out: impl Fn() -> Res<T>,
) -> Res<T> {
    let long = |grid: &Grid| grid.area().filter(|area| area.size() >= LONG as u64);
    let areas = grids.iter().map(long).collect::<Option<Vec<_>>>();
    let Some(areas) = areas.filter(|_| cx.settings.range_cache) else { return work_out() };
    let columns = areas.iter().flat_map(|&area| cx.book.columns(area));
    let version: u64 = columns.map(|column| column.version).sum();
    // An error is found anew, since it may stand for a limit that this cell has passed.
    Res::clone(&cx.remembered(&format!("{what:?}{areas:?}{version}"), &work_out))
        .or_else(|_| work_out())
}

/// The numbers of some arguments, as `SUM` finds them.
pub fn numbers_of(cx: &Cx, operands: &[&Operand]) -> Res<Vec<f64>> {
    let mut numbers = Vec::new();
    for operand in operands {
        each_number(cx, operand, |n| numbers.push(n))?;
        cx.check_array_size(numbers.len().max(1), 1)?;
    }
    Ok(numbers)
}

#[derive(Clone, Copy)]
pub struct Spread {
    pub count: f64,
    pub mean: f64,
    /// The sum of the squared distances from the mean.
    pub squares: f64,
    /// The sum of the numbers and of their squares, if the variance can be had from those without
    /// losing digits. Excel then does so, which shows in the last bit.
    sums: Option<(f64, f64)>,
}

impl Spread {
    pub fn of(numbers: &[f64]) -> Self {
        Self::of_each(numbers.iter().copied())
    }

    fn of_each(numbers: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = numbers.len() as f64;
        let (sum, raw) = numbers.clone().fold((0.0, 0.0), |(sum, raw), n| (sum + n, raw + n * n));
        let mean = sum / count;
        let squares = numbers.map(|n| (n - mean) * (n - mean)).sum();
        let sums = (squares > raw / 100.0 && raw < 1e290).then_some((sum, raw));
        Self { count, mean, squares, sums }
    }

    pub fn in_operands(cx: &Cx, operands: &[&Operand]) -> Res<Self> {
        if let [range @ Operand::Range(area)] = operands
            && area.rows() >= LONG
        {
            totals_of(cx, range, false)?;
            let grid = cx.read(*area)?;
            if let Some(long) = Long::new(cx, [grid; 2]) {
                return long.spread(0).map(|(spread, _)| spread);
            }
        }
        Ok(Self::of(&numbers_of(cx, operands)?))
    }

    pub fn in_args<'a>(cx: &Cx, args: Rest<'a, &'a Operand>) -> Res<Self> {
        Self::in_operands(cx, &args.collect::<Res<Vec<_>>>()?)
    }

    pub fn sample_variance(self) -> Res<f64> {
        let squares = self.sums.map_or(self.squares, |(sum, raw)| raw - sum * sum / self.count);
        divide(squares, (self.count - 1.0).max(0.0))
    }

    pub fn population_variance(self) -> Res<f64> {
        let n = self.count;
        self.sums.map_or(divide(self.squares, n), |(sum, raw)| Ok((n * raw - sum * sum) / (n * n)))
    }
}

/// Two lists of as many values, free of errors.
fn lists<'a>(cx: &Cx<'a>, first: Whole<'a>, second: Whole<'a>) -> Res<[Grid<'a>; 2]> {
    let list = |Whole(operand): Whole<'a>| {
        let grid = cx.grid(operand)?;
        if grid.size() == (1, 1) {
            let value = grid.get(0, 0).ok()?;
            let usable =
                value.as_number().is_some() || typed(operand).is_none() && !value.is_blank();
            require(usable, ErrorValue::Value)?;
        }
        Ok(grid)
    };
    let grids = [list(Whole(first.0))?, list(Whole(second.0))?];
    let [a, b] = grids.map(|grid| grid.rows() as u64 * grid.cols() as u64);
    require(a == b, ErrorValue::NA)?;
    totals_of(cx, first.0, false).and(totals_of(cx, second.0, false)).map(|_| grids)
}

/// Calls `visit` at each place where both lists have a number, until it gives an error.
fn each_pair([first, second]: [Grid; 2], mut visit: impl FnMut([f64; 2]) -> Res<()>) -> Res<()> {
    let (cols, other_cols) = (first.cols(), second.cols());
    first.each(|row, col, value| {
        let place = row * cols + col;
        match (value, second.get(place / other_cols, place % other_cols)) {
            (Scalar::Number(a), Scalar::Number(b)) => visit([*a, *b]),
            _ => Ok(()),
        }
    })
}

fn gather(grids: [Grid; 2]) -> Res<Vec<[f64; 2]>> {
    let mut pairs = Vec::new();
    each_pair(grids, |pair| {
        pairs.push(pair);
        Ok(())
    })?;
    require(!pairs.is_empty(), ErrorValue::Div0).map(|()| pairs)
}

/// The places at which both lists have a number: at least one.
pub fn pairs(cx: &Cx, first: Whole, second: Whole) -> Res<Vec<[f64; 2]>> {
    gather(lists(cx, first, second)?)
}

/// How two lists vary, alone and together.
pub struct Paired {
    pub first: Spread,
    pub second: Spread,
    /// The sum of the products of the two distances from the mean.
    pub products: f64,
}

impl Paired {
    pub fn new(cx: &Cx, first: Whole, second: Whole) -> Res<Self> {
        let grids = lists(cx, first, second)?;
        if let Some(long) = Long::new(cx, grids) {
            let ((first, a), (second, b)) = (long.spread(0)?, long.spread(1)?);
            let products = long.total(Question::Products, [0, 1])?.sum() - a * b / first.count;
            return Ok(Self { first, second, products });
        }
        let pairs = gather(grids)?;
        let [first, second] =
            [0, 1].map(|side| Spread::of_each(pairs.iter().map(move |p| p[side])));
        let products = pairs.iter().map(|[a, b]| (a - first.mean) * (b - second.mean)).sum();
        Ok(Self { first, second, products })
    }
}

/// Two long ranges of one shape. Distances are taken from their first pair of numbers, which is
/// near enough to the mean to keep the digits and, unlike the mean, stays put as the ranges grow.
struct Long<'a> {
    cx: &'a Cx<'a>,
    grids: [Grid<'a>; 2],
    areas: [Area; 2],
    origin: [f64; 2],
}

impl<'a> Long<'a> {
    fn new(cx: &'a Cx<'a>, grids: [Grid<'a>; 2]) -> Option<Self> {
        let areas = [grids[0].area()?, grids[1].area()?];
        if grids[0].filled().0 < LONG || grids[0].size() != grids[1].size() {
            return None;
        }
        let mut origin = None;
        let _stops_at_the_first = each_pair(grids, |pair| {
            origin = Some(pair);
            Err(ErrorValue::NA)
        });
        Some(Self { cx, grids, areas, origin: origin? })
    }

    /// Totals the distances on the first of `sides`, or their products with those on the second.
    fn total(&self, question: Question, sides: [usize; 2]) -> Res<Totals> {
        let multiply = matches!(question, Question::Products);
        let scan = |totals: &mut Totals, rows: std::ops::Range<usize>| {
            let _never_fails = each_pair(self.grids.map(|grid| grid.band(rows.clone())), |pair| {
                let [a, b] = sides.map(|side| pair[side] - self.origin[side]);
                totals.add(&Scalar::number(if multiply { a * b } else { a }));
                Ok(())
            });
        };
        let tag = question as u8;
        let criteria = || Criteria::from(sides.map(|side| (tag, Some(Key::Number(side as f64)))));
        self.cx.totals(&self.areas, criteria, self.grids[0].filled().0, true, &scan).ok()
    }

    /// The spread of one side, and the sum of its distances.
    fn spread(&self, side: usize) -> Res<(Spread, f64)> {
        let distances = self.total(Question::Distances, [side; 2])?;
        let (count, sum) = (distances.numbers as f64, distances.sum());
        let squares = self.total(Question::Products, [side; 2])?.sum() - sum * (sum / count);
        Ok((
            Spread {
                count,
                mean: self.origin[side] + sum / count,
                squares: squares.max(0.0),
                sums: None,
            },
            sum,
        ))
    }
}
