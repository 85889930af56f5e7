//! The incomplete gamma and beta functions behind the distributions, and their inversion.
//!
//! Each tail keeps its digits however small it is, and for up to 1e10 degrees of freedom. Those
//! of `statrs` do not, and can loop without end.

use std::f64::consts::TAU;

use crate::functions::math::combinatorics::choose;
use crate::functions::prelude::*;

/// Enough for a shape parameter of about 1e11. Past it the result is `#NUM!`.
const MOST_TERMS: u32 = 3_000_000;

/// The chances of a value up to some point, and of one above it.
#[derive(Clone, Copy)]
pub struct Tails {
    pub lower: f64,
    pub upper: f64,
}

impl Tails {
    pub fn with_lower(lower: f64) -> Self {
        Self { lower, upper: 1.0 - lower }
    }

    pub fn with_upper(upper: f64) -> Self {
        Self { lower: 1.0 - upper, upper }
    }
}

/// What Stirling's formula lacks of ln(n!).
fn stirling_error(n: f64) -> f64 {
    if n < 16.0 {
        return libm::lgamma(n + 1.0) - (n + 0.5) * n.ln() + n - TAU.ln() / 2.0;
    }
    [1188.0, -1680.0, 1260.0, -360.0, 12.0].iter().fold(0.0, |sum, by| sum / (n * n) + 1.0 / by) / n
}

/// x ln(x/mean) + mean - x, by a series where those would cancel (Loader's method).
fn deviance(x: f64, mean: f64) -> f64 {
    let gap = (x - mean) / (x + mean);
    if gap.abs() < 0.1 {
        let odd_powers = (1..10).map(|n| gap.powi(2 * n + 1) / f64::from(2 * n + 1));
        return (x - mean) * gap + 2.0 * odd_powers.sum::<f64>() * x;
    }
    let ratio = x / mean;
    x * if ratio.is_normal() { ratio.ln() } else { x.ln() - mean.ln() } + mean - x
}

/// The chance of `k` events when `mean` are expected. `k` may have a fraction.
pub fn poisson_term(k: f64, mean: f64) -> f64 {
    let direct = mean.powf(k) * (-mean).exp() / libm::tgamma(k + 1.0);
    if k == 0.0 || mean < 700.0 && direct.is_normal() {
        return direct;
    }
    (-stirling_error(k) - deviance(k, mean)).exp() / (TAU * k).sqrt()
}

/// The chance of `hits` successes and `misses` failures, which may have fractions. The lower tail
/// of `trial` is the chance of a success.
pub fn binomial_term(hits: f64, misses: f64, trial: Tails) -> f64 {
    let (n, p, q) = (hits + misses, trial.lower, trial.upper);
    if n <= 100.0 && hits.fract() == 0.0 && misses.fract() == 0.0 {
        return choose(n, hits) * p.powf(hits) * q.powf(misses);
    }
    let always = |chance: f64, other: f64| {
        if other < 0.5 { (n * (-other).ln_1p()).exp() } else { chance.powf(n) }
    };
    if hits == 0.0 {
        always(q, p)
    } else if misses == 0.0 {
        always(p, q)
    } else {
        let errors = stirling_error(n) - stirling_error(hits) - stirling_error(misses);
        let deviances = deviance(hits, n * p) + deviance(misses, n * q);
        (errors - deviances).exp() * (n / hits / misses / TAU).sqrt()
    }
}

/// Calls `step` with 1, 2, 3... until it says that it has converged.
pub fn converge(cx: &Cx, mut step: impl FnMut(f64) -> bool) -> Res<()> {
    let steps = (1..MOST_TERMS).find(|&n| step(f64::from(n)));
    cx.charge_work(u64::from(steps.unwrap_or(MOST_TERMS)))?;
    domain(steps.is_some())
}

/// `front` / (first + a1 / (b1 + a2 / (b2 + ...))), by Lentz's method.
fn over_fraction(cx: &Cx, front: f64, first: f64, term: impl Fn(f64) -> (f64, f64)) -> Res<f64> {
    if front == 0.0 {
        return Ok(0.0);
    }
    let nonzero = |n: f64| if n == 0.0 { 1e-150 } else { n };
    let (mut value, mut above, mut below) = (nonzero(first), nonzero(first), 0.0);
    converge(cx, |n| {
        let (a, b) = term(n);
        (above, below) = (nonzero(b + a / above), 1.0 / nonzero(b + a * below));
        value *= above * below;
        (above * below - 1.0).abs() <= f64::EPSILON || value.is_nan()
    })?;
    chance(front / value)
}

fn chance(number: f64) -> Res<f64> {
    domain(number.is_finite()).map(|()| number.clamp(0.0, 1.0))
}

/// The gamma distribution with a scale of 1, at `x`.
pub fn gamma_tails(cx: &Cx, shape: f64, x: f64) -> Res<Tails> {
    if x == f64::INFINITY {
        return Ok(Tails::with_upper(0.0));
    }
    let front = poisson_term(shape, x);
    if x >= shape + 1.0 {
        let term = |n: f64| (n * (shape - n), x - shape + 2.0 * n + 1.0);
        return over_fraction(cx, front * shape, x - shape + 1.0, term).map(Tails::with_upper);
    }
    let (mut term, mut sum) = (1.0, 1.0);
    converge(cx, |n| {
        term *= x / (shape + n);
        sum += term;
        term < sum * 1e-17
    })?;
    chance(front * sum).map(Tails::with_lower)
}

pub fn gamma_density(shape: f64, x: f64) -> f64 {
    if shape < 1.0 { poisson_term(shape, x) * shape / x } else { poisson_term(shape - 1.0, x) }
}

/// The point x between 0 and 1 for which x / (1 - x) is `odds`.
pub fn with_odds(odds: f64) -> Tails {
    let upper = 1.0 / (1.0 + odds);
    Tails { lower: if odds > 1.0 { 1.0 - upper } else { odds * upper }, upper }
}

/// The beta distribution's density at x, times x (1 - x).
pub fn beta_front(a: f64, b: f64, at: Tails) -> f64 {
    binomial_term(a, b, at) * (a / (a + b)) * b
}

pub fn beta_density(a: f64, b: f64, at: Tails) -> f64 {
    if a >= 1.0 && b >= 1.0 {
        return binomial_term(a - 1.0, b - 1.0, at) * (a + b - 1.0);
    }
    beta_front(a, b, at) / at.lower / at.upper
}

/// The beta distribution at a point, which is given by its distances from 0 and from 1.
pub fn beta_tails(cx: &Cx, a: f64, b: f64, at: Tails) -> Res<Tails> {
    let front = beta_front(a, b, at);
    // DiDonato and Morris's fraction, which never takes x from 1.
    let tail = |a: f64, b: f64, x: f64, y: f64| {
        let lead = a * y - b * x + 1.0;
        over_fraction(cx, front, a / (a + 1.0) * lead, |m| {
            let (span, part) = (a + (2.0 * m - 1.0), m * (b - m) * x);
            let above = (a + (m - 1.0)) / span * ((a + b + (m - 1.0)) * x / span) * part;
            (above, m + part / span + (a + m) / (span + 2.0) * (lead + m * (1.0 + y)))
        })
    };
    if at.lower * (b + 1.0) <= at.upper * (a + 1.0) {
        tail(a, b, at.lower, at.upper).map(Tails::with_lower)
    } else {
        tail(b, a, at.upper, at.lower).map(Tails::with_upper)
    }
}

/// The x from 0 up at which a distribution has the `wanted` tails. `#NUM!` unless they are chances
/// and the upper one is above 0.
pub fn invert(wanted: Tails, tails: impl Fn(f64) -> Res<Tails>) -> Res<f64> {
    domain(wanted.lower >= 0.0 && wanted.upper > 0.0)?;
    if wanted.lower == 0.0 {
        return Ok(0.0);
    }
    // Positive numbers are in the order of their bits: halving those finds the exponent, and
    // false position (the Illinois rule) then finds the digits.
    let mut ends = [(0, f64::NEG_INFINITY), (f64::INFINITY.to_bits(), f64::INFINITY)];
    let (mut round, mut last_side) = (0, 0);
    while ends[1].0 - ends[0].0 > 1 {
        let [(low, under), (high, over)] = ends;
        let near = high - low < 1 << 52 && (over - under).is_finite() && round < 40;
        let share = if near { under / (under - over) } else { 0.5 };
        let guess = (low + ((high - low) as f64 * share) as u64).clamp(low + 1, high - 1);
        let found = tails(f64::from_bits(guess))?;
        let ratio = if wanted.lower < 0.5 {
            found.lower / wanted.lower
        } else {
            wanted.upper / found.upper
        };
        if ratio == 1.0 {
            return Ok(f64::from_bits(guess));
        }
        let side = usize::from(ratio > 1.0);
        ends[side] = (guess, ratio.ln());
        if near && side == last_side {
            ends[1 - side].1 /= 2.0;
        }
        (round, last_side) = (round + 1, side);
    }
    // A tail that drops straight to 0 has overflowed before the answer.
    Ok(if ends[1].1.is_finite() { f64::from_bits(ends[1].0) } else { f64::INFINITY })
}
