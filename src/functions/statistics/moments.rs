//! The mean and the spread of some numbers, or of two lists that are paired place by place.

use crate::calc::{Order, Tally, Totals};
use crate::functions::aggregate::gather::{direct_value, totals_of};
use crate::functions::math::arithmetic::divide;
use crate::functions::prelude::*;

/// From so many numbers on, a range is gone through once, and not a second time with its mean.
const LONG: usize = 256;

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
            // An error in the range is the result.
            totals_of(cx, range, Order::Any)?;
            let grid = cx.read(*area)?;
            if let Some(long) = Long::new(cx, [grid; 2]) {
                return long.spread(0).map(|(spread, _)| spread);
            }
        }
        Ok(Self::of(&numbers_of(cx, operands.iter().copied())?))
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
                value.as_number().is_some() || direct_value(operand).is_none() && !value.is_blank();
            require(usable, ErrorValue::Value)?;
        }
        Ok(grid)
    };
    let grids = [list(Whole(first.0))?, list(Whole(second.0))?];
    let [a, b] = grids.map(|grid| grid.rows() as u64 * grid.cols() as u64);
    require(a == b, ErrorValue::NA)?;
    totals_of(cx, first.0, Order::Any).and(totals_of(cx, second.0, Order::Any)).map(|_| grids)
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
            let products = long.total(0, Some(1))?.sum() - a * b / first.count;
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
    origin: [f64; 2],
}

/// Totals the distances from the origin on one `side`, each multiplied by that on the side `times`.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Distances {
    /// The bits of the pair that they are taken from.
    origin: [u64; 2],
    side: usize,
    times: Option<usize>,
}

impl Tally for Distances {
    fn add(&self, _: &Cx, grids: &[Grid], totals: &mut Totals) {
        let add = |pair: [f64; 2]| {
            let distance = |side: usize| pair[side] - f64::from_bits(self.origin[side]);
            totals.add(&Scalar::number(distance(self.side) * self.times.map_or(1.0, distance)));
            Ok(())
        };
        each_pair([grids[0], grids[1]], add).unwrap_or_default();
    }
}

impl<'a> Long<'a> {
    fn new(cx: &'a Cx<'a>, grids: [Grid<'a>; 2]) -> Option<Self> {
        let (Some(first), Some(_)) = (grids[0].area(), grids[1].area()) else { return None };
        if grids[0].size() != grids[1].size() || grids[0].rows() < LONG {
            return None;
        }
        let mut origin = None;
        // The error only ends the walk at the first pair.
        _ = each_pair(grids, |pair| {
            origin = Some(pair);
            Err(ErrorValue::NA)
        });
        let origin = origin?;
        let numbers = totals_of(cx, &first.into(), Order::Any).ok()?.numbers;
        (numbers >= LONG as u64).then_some(Self { cx, grids, origin })
    }

    /// Totals the distances on one side, or their products with those on another.
    fn total(&self, side: usize, times: Option<usize>) -> Res<Totals> {
        let rule = Distances { origin: self.origin.map(f64::to_bits), side, times };
        let mut totals = Totals::NONE;
        self.cx.tally(&rule, &self.grids, &mut totals);
        totals.ok()
    }

    /// The spread of one side, and the sum of its distances.
    fn spread(&self, side: usize) -> Res<(Spread, f64)> {
        let distances = self.total(side, None)?;
        let (count, sum) = (distances.numbers as f64, distances.sum());
        let squares = self.total(side, Some(side))?.sum() - sum * (sum / count);
        let mean = self.origin[side] + sum / count;
        Ok((Spread { count, mean, squares: squares.max(0.0), sums: None }, sum))
    }
}
