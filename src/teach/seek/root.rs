//! Finding where a function is 0, when it may have gaps, jumps and poles, as a model does.
//!
//! The search goes outwards from the start, on both sides, in steps that grow. Where the sign
//! changes it closes in, and checks that what it found is a 0 and not a jump. If no sign changes,
//! it goes downhill from the lowest point, which finds a 0 that the function only touches, or two
//! that lie within one step. A function that merely tends to 0, as `1/x` does, has no solution.
//!
//! A 0 past a pole is no solution either: the `NPV` of two gains is 0 at some rate below -100%.

use std::ops::Range;

use crate::Result;

/// Each step outwards is so many times the one before.
const GROWTH: f64 = 1.5;
/// The search ends this far from the start, or from a start beyond 1 so many times as far.
const FARTHEST: f64 = 1e15;
/// A miss counts as none when it is this small a part of the amounts involved.
const TOLERANCE: f64 = 1e-11;
const MOST_STEPS: usize = 200;
const MOST_POLES: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Ending {
    Found,
    NoNumber,
    Constant,
    Jump,
    /// With the input that it was 0 at.
    PastAPole(f64),
    OutOfReach,
}

#[derive(Clone, Copy)]
struct Point {
    x: f64,
    miss: f64,
}

impl Point {
    fn is_across_from(self, other: Self) -> bool {
        self.miss == 0.0 || other.miss == 0.0 || (self.miss < 0.0) != (other.miss < 0.0)
    }

    fn nearer(self, other: Self) -> Self {
        if other.miss.abs() < self.miss.abs() { other } else { self }
    }

    /// Where the line through two points is 0.
    fn secant(self, other: Self) -> f64 {
        self.x - self.miss * (self.x - other.x) / (self.miss - other.miss)
    }
}

struct Search<F> {
    /// `None` where the function has no number.
    miss_at: F,
    /// The size of the amounts involved, by which rounding error is judged.
    scale: f64,
    tried: Vec<Point>,
    /// The inputs between the poles that have been found on each side of the start.
    allowed: Range<f64>,
    has_jumped: bool,
}

/// A 0 of `miss_at`, or else the input that came nearest. `scale` is the size of the goal.
pub fn find(
    miss_at: impl FnMut(f64) -> Result<Option<f64>>,
    start: f64,
    scale: f64,
) -> Result<(f64, Ending)> {
    let (tried, allowed) = (Vec::new(), f64::MIN..f64::MAX);
    let mut search = Search { miss_at, scale, tried, allowed, has_jumped: false };
    let mut ending = Ending::OutOfReach;
    for _ in 0..MOST_POLES {
        let found = match search.outwards(start)? {
            None if search.varies() => search.downhill()?,
            found => found,
        };
        let Some(found) = found else { break };
        let solution = search.shortest(found)?;
        match search.pole_between(start, found.x)? {
            None => return Ok((solution, Ending::Found)),
            Some(pole) if pole < start => search.allowed.start = pole,
            Some(pole) => search.allowed.end = pole,
        }
        search.tried.retain(|point| search.allowed.contains(&point.x));
        ending = Ending::PastAPole(solution);
    }
    Ok(match search.nearest() {
        None => (start, Ending::NoNumber),
        _ if !search.varies() => (start, Ending::Constant),
        Some(nearest) if search.has_jumped && ending == Ending::OutOfReach => {
            (nearest.x, Ending::Jump)
        }
        Some(nearest) => (nearest.x, ending),
    })
}

impl<F: FnMut(f64) -> Result<Option<f64>>> Search<F> {
    fn at(&mut self, x: f64) -> Result<Option<Point>> {
        let miss = if self.allowed.contains(&x) { (self.miss_at)(x)? } else { None };
        Ok(miss.map(|miss| Point { x, miss }).inspect(|point| self.tried.push(*point)))
    }

    fn nearest(&self) -> Option<Point> {
        self.tried.iter().copied().reduce(Point::nearer)
    }

    fn varies(&self) -> bool {
        self.tried.iter().any(|point| point.miss != self.tried[0].miss)
    }

    /// Climbs the highest hump between two inputs, and gives its place if it has no top.
    fn pole_between(&mut self, one: f64, other: f64) -> Result<Option<f64>> {
        let higher = |a: Point, b: Point| if b.miss.abs() > a.miss.abs() { b } else { a };
        let is_inside = |x: f64| one.min(other) < x && x < one.max(other);
        let on_the_way = self.tried.iter().copied().filter(|point| is_inside(point.x));
        let Some(mut peak) = on_the_way.reduce(higher) else { return Ok(None) };
        if self.at(one)?.is_some_and(|start| start.miss.abs() > peak.miss.abs()) {
            return Ok(None);
        }
        let mut reach = peak.x.abs().max(0.05) / 2.0;
        for _ in 0..45 {
            let sides = [peak.x - reach, peak.x + reach];
            for x in sides.into_iter().filter(|&x| is_inside(x)) {
                peak = self.at(x)?.map_or(peak, |side| higher(peak, side));
            }
            reach /= 2.0;
        }
        let beside = self.miss_beside(peak, 1e-3 * peak.x.abs().max(0.05))?;
        Ok((peak.miss.abs() > 1e6 * beside && beside > 0.0).then_some(peak.x))
    }

    /// Whether a miss is only rounding error, beside the goal or another amount.
    fn is_hit(&self, point: Point, amount: f64) -> bool {
        point.miss.abs() <= TOLERANCE * self.scale.max(amount.abs())
    }

    fn outwards(&mut self, start: f64) -> Result<Option<Point>> {
        let middle = self.at(start)?;
        if middle.is_some_and(|point| self.is_hit(point, 0.0)) {
            return Ok(middle);
        }
        let step = if start == 0.0 { 1e-3 } else { start.abs() / 100.0 }.max(1e-30);
        let mut sides = vec![(start, middle, step), (start, middle, -step)];
        let start_miss = middle.map_or(0.0, |point| point.miss.abs().min(1.0));
        while !sides.is_empty() {
            for (last_x, last, step) in &mut sides {
                let x = *last_x + *step;
                let point = self.at(x)?;
                let found = match (*last, point) {
                    (Some(a), Some(b)) if a.is_across_from(b) => self.between(a, b)?,
                    (Some(inside), None) => self.towards_gap(inside, x)?,
                    (None, Some(inside)) => self.towards_gap(inside, *last_x)?,
                    _ => None,
                };
                if found.is_some() {
                    return Ok(found);
                }
                // Much happens near 0, such as all rates of interest, so the steps shrink there.
                let longest = (GROWTH - 1.0) * x.abs().max(0.05);
                (*last_x, *last, *step) = (x, point, (*step * GROWTH).clamp(-longest, longest));
            }
            // A side that has crept up to the goal would end by reaching it through rounding.
            sides.retain(|(x, point, _)| {
                x.abs() < FARTHEST * start.abs().max(1.0)
                    && !point.is_some_and(|point| self.is_hit(point, start_miss))
            });
        }
        Ok(None)
    }

    /// Looks between a point and an input at which there is no number, as `SQRT` has none below 0.
    fn towards_gap(&mut self, mut inside: Point, mut outside: f64) -> Result<Option<Point>> {
        for _ in 0..40 {
            let x = inside.x.midpoint(outside);
            match self.at(x)? {
                Some(point) if point.is_across_from(inside) => return self.between(inside, point),
                Some(point) => inside = point,
                None => outside = x,
            }
        }
        Ok(None)
    }

    /// Closes in on where the sign changes. Halving, every other time, bounds the slow cases of
    /// the secant.
    fn between(&mut self, mut a: Point, mut b: Point) -> Result<Option<Point>> {
        let (miss_before, mut older) = (a.nearer(b).miss, a);
        for turn in 0..MOST_STEPS {
            let (best, middle) = (a.nearer(b), a.x.midpoint(b.x));
            if best.miss == 0.0 || middle == a.x || middle == b.x {
                break;
            }
            let guess = best.secant(older);
            let is_inside = a.x.min(b.x) < guess && guess < a.x.max(b.x);
            let x = if turn % 2 == 0 && is_inside { guess } else { middle };
            let Some(point) = self.at(x)? else { break };
            older = if point.miss.abs() < best.miss.abs() { best } else { point };
            if point.is_across_from(a) {
                b = point;
            } else {
                a = point;
            }
        }
        // Rounding error is small beside what the function does over a millionth of its input,
        // and a jump or a pole is not.
        let best = a.nearer(b);
        let change = self.miss_beside(best, 1e-6 * best.x.abs().max(0.01))?;
        let is_hit = self.is_hit(best, 1e6 * change);
        self.has_jumped |= !is_hit && best.miss.abs() <= miss_before.abs();
        Ok(is_hit.then_some(best))
    }

    /// The smaller of the misses at some distance on each side of a point.
    fn miss_beside(&mut self, point: Point, distance: f64) -> Result<f64> {
        let sides = [self.at(point.x - distance)?, self.at(point.x + distance)?];
        Ok(sides.into_iter().flatten().reduce(Point::nearer).map_or(0.0, |side| side.miss.abs()))
    }

    /// Newton's method from the nearest point, with each step halved until it leads down.
    fn downhill(&mut self) -> Result<Option<Point>> {
        let Some(from) = self.nearest() else { return Ok(None) };
        let (mut point, mut reach) = (from, from.x.abs().max(1e-3) / 100.0);
        'down: for _ in 0..MOST_STEPS {
            let Some(beside) = self.at(point.x + reach / 1000.0)? else { break };
            let mut step = point.secant(beside) - point.x;
            for _ in 0..40 {
                match self.at(point.x + step)? {
                    Some(next) if next.is_across_from(point) && next.miss != 0.0 => {
                        if let found @ Some(_) = self.between(point, next)? {
                            return Ok(found);
                        }
                    }
                    Some(next) if next.miss.abs() < point.miss.abs() => {
                        (point, reach) = (next, step.abs());
                        continue 'down;
                    }
                    _ => {}
                }
                step /= 2.0;
            }
            break;
        }
        // It touches 0 only if it rises again on both sides.
        let beside = self.miss_beside(point, point.x.abs().max(1.0) / 10.0)?;
        Ok((beside > TOLERANCE * self.scale && self.is_hit(point, beside)).then_some(point))
    }

    /// The solution with the fewest digits that is no worse: 5, and not 4.999999999999999.
    fn shortest(&mut self, found: Point) -> Result<f64> {
        let rounded = (0..15).filter_map(|digits| format!("{:.digits$e}", found.x).parse().ok());
        let is_close = |x: &f64| (x - found.x).abs() <= 1e-6 * found.x.abs().max(1e-6);
        for x in std::iter::once(0.0).chain(rounded).filter(is_close) {
            if self.at(x)?.is_some_and(|point| point.miss.abs() <= found.miss.abs()) {
                return Ok(x);
            }
        }
        Ok(found.x)
    }
}
