//! The distributions of counts: binomial, negative binomial, Poisson and hypergeometric.

use super::special::{Tails, beta_tails, binomial_term, converge, gamma_tails, poisson_term};
use crate::functions::math::combinatorics::{things, whole};
use crate::functions::prelude::*;

/// The chances of a success and of a failure.
fn trial(probability: f64) -> Res<Tails> {
    domain((0.0..=1.0).contains(&probability)).map(|()| Tails::with_lower(probability))
}

/// The same, where neither may be certain.
fn uncertain(probability: f64) -> Res<Tails> {
    domain(probability > 0.0 && probability < 1.0).and(trial(probability))
}

/// The chances of at most `hits` successes, and of more.
fn binomial_tails(cx: &Cx, hits: f64, trials: f64, trial: Tails) -> Res<Tails> {
    if hits < 0.0 || hits >= trials {
        return Ok(Tails::with_lower(f64::from(hits >= 0.0)));
    }
    let Tails { lower, upper } = beta_tails(cx, hits + 1.0, trials - hits, trial)?;
    Ok(Tails { lower: upper, upper: lower })
}

/// Draws without replacement: how many successes and failures are drawn, and how many are left.
#[derive(Clone, Copy)]
struct Draw {
    drawn: [f64; 2],
    left: [f64; 2],
}

impl Draw {
    fn chance(self) -> f64 {
        let (drawn, left) = (self.drawn[0] + self.drawn[1], self.left[0] + self.left[1]);
        let trial = Tails { lower: drawn / (drawn + left), upper: left / (drawn + left) };
        let [hits, misses] =
            [0, 1].map(|kind| binomial_term(self.drawn[kind], self.left[kind], trial));
        hits * misses / binomial_term(drawn, left, trial)
    }

    /// The chance of drawing fewer of a kind, summed term by term away from the mean.
    fn fewer(self, cx: &Cx, kind: usize) -> Res<f64> {
        let (Self { drawn, left }, other) = (self, 1 - kind);
        let (mut term, mut sum) = (self.chance(), 0.0);
        converge(cx, |n| {
            term *= (drawn[kind] - n + 1.0) / (left[kind] + n);
            term *= (left[other] - n + 1.0) / (drawn[other] + n);
            sum += term;
            term <= sum * 1e-17 || term.is_nan()
        })?;
        Ok(sum)
    }
}

functions!(
    /// The chance of so many successes in some trials or, if cumulative, of at most so many.
    #[name("BINOM.DIST", "DISTRIB.BINOM.N")]
    #[example("BINOM.DIST(2,4,0.5,FALSE)", "0.375")]
    fn binom_dist(
        cx: &Cx,
        successes: f64,
        trials: f64,
        probability: f64,
        cumulative: bool,
    ) -> Res<f64> {
        let fewest = if cumulative { 0.0 } else { successes };
        binom_dist_range(cx, trials, probability, fewest, Some(successes))
    }

    /// The chance of a number of successes, or of any number from there up to most.
    #[name("BINOM.DIST.RANGE", "INTERVALLO.DISTRIB.BINOM.N.")]
    #[example("BINOM.DIST.RANGE(4,0.5,1,2)", "0.625")]
    fn binom_dist_range(
        cx: &Cx,
        trials: f64,
        probability: f64,
        successes: f64,
        most: Option<f64>,
    ) -> Res<f64> {
        let (trials, trial) = (things(trials)?, trial(probability)?);
        let (fewest, most) = (whole(successes)?, whole(most.unwrap_or(successes))?);
        domain(fewest <= most && most <= trials)?;
        if fewest == most {
            return Ok(binomial_term(most, trials - most, trial));
        }
        let before = binomial_tails(cx, fewest - 1.0, trials, trial)?;
        let through = binomial_tails(cx, most, trials, trial)?;
        Ok(if before.lower < 0.5 {
            through.lower - before.lower
        } else {
            before.upper - through.upper
        })
    }

    /// The least number of successes whose cumulative chance reaches alpha.
    #[name("BINOM.INV", "INV.BINOM")]
    #[example("BINOM.INV(6,0.5,0.75)", "4")]
    fn binom_inv(cx: &Cx, trials: f64, probability: f64, alpha: f64) -> Res<f64> {
        let (trials, trial, wanted) = (things(trials)?, uncertain(probability)?, uncertain(alpha)?);
        let (mut low, mut high) = (0.0, trials);
        while low < high {
            let middle = low + ((high - low) / 2.0).floor();
            // A chance that equals alpha but for its last bit reaches it.
            if binomial_tails(cx, middle, trials, trial)?.lower
                >= wanted.lower * (1.0 - f64::EPSILON)
            {
                high = middle;
            } else {
                low = middle + 1.0;
            }
        }
        Ok(low)
    }

    /// The chance of so many failures before the last of some successes or, if cumulative, of at
    /// most so many.
    #[name("NEGBINOM.DIST", "DISTRIB.BINOM.NEG.N")]
    #[example("NEGBINOM.DIST(1,2,0.5,FALSE)", "0.25")]
    fn negbinom_dist(
        cx: &Cx,
        failures: f64,
        successes: f64,
        probability: f64,
        cumulative: bool,
    ) -> Res<f64> {
        let (misses, hits, trial) = (whole(failures)?, whole(successes)?, uncertain(probability)?);
        domain(hits >= 1.0)?;
        if cumulative {
            return Ok(beta_tails(cx, hits, misses + 1.0, trial)?.lower);
        }
        Ok(binomial_term(hits - 1.0, misses, trial) * probability)
    }

    /// The chance of x events when mean are expected or, if cumulative, of at most x.
    #[name("POISSON.DIST", "DISTRIB.POISSON")]
    #[example("POISSON.DIST(2,5,FALSE)", "~0.084224")]
    fn poisson_dist(cx: &Cx, x: f64, mean: f64, cumulative: bool) -> Res<f64> {
        let events = domain(mean >= 0.0).and(whole(x))?;
        Ok(if cumulative {
            gamma_tails(cx, events + 1.0, mean)?.upper
        } else {
            poisson_term(events, mean)
        })
    }

    /// The chance of x successes in a sample drawn without replacement or, if cumulative, of at
    /// most x.
    #[name("HYPGEOM.DIST", "DISTRIB.IPERGEOM.N")]
    #[example("HYPGEOM.DIST(1,2,2,5,FALSE)", "0.6")]
    fn hypgeom_dist(
        cx: &Cx,
        x: f64,
        sample: f64,
        successes: f64,
        population: f64,
        cumulative: bool,
    ) -> Res<f64> {
        let (x, sample, hits, all) =
            (things(x)?, things(sample)?, things(successes)?, things(population)?);
        domain(sample <= all && hits <= all)?;
        let (fewest, most) = ((sample + hits - all).max(0.0), sample.min(hits));
        let draw = Draw { drawn: [x, sample - x], left: [hits - x, all - hits - (sample - x)] };
        if x < fewest || x > most || fewest == most {
            Ok(f64::from(x == most || cumulative && x > most))
        } else if !cumulative {
            Ok(draw.chance())
        } else if x < sample * (hits / all) {
            Ok(draw.chance() + draw.fewer(cx, 0)?)
        } else {
            Ok(1.0 - draw.fewer(cx, 1)?)
        }
    }

    /// The older form of HYPGEOM.DIST, never cumulative.
    #[name("HYPGEOMDIST", "DISTRIB.IPERGEOM")]
    #[example("HYPGEOMDIST(1,2,2,5)", "0.6")]
    fn hypgeomdist(cx: &Cx, x: f64, sample: f64, successes: f64, population: f64) -> Res<f64> {
        hypgeom_dist(cx, x, sample, successes, population, false)
    }

    /// The older form of NEGBINOM.DIST, never cumulative.
    #[name("NEGBINOMDIST", "DISTRIB.BINOM.NEG")]
    #[example("NEGBINOMDIST(1,2,0.5)", "0.25")]
    fn negbinomdist(cx: &Cx, failures: f64, successes: f64, probability: f64) -> Res<f64> {
        negbinom_dist(cx, failures, successes, probability, false)
    }

    /// The older name of BINOM.DIST.
    #[name("BINOMDIST", "DISTRIB.BINOM")]
    #[example("BINOMDIST(2,4,0.5,FALSE)", "0.375")]
    fn binomdist(
        cx: &Cx,
        successes: f64,
        trials: f64,
        probability: f64,
        cumulative: bool,
    ) -> Res<f64> {
        binom_dist(cx, successes, trials, probability, cumulative)
    }

    /// The older name of BINOM.INV.
    #[name("CRITBINOM", "CRIT.BINOM")]
    #[example("CRITBINOM(6,0.5,0.75)", "4")]
    fn critbinom(cx: &Cx, trials: f64, probability: f64, alpha: f64) -> Res<f64> {
        binom_inv(cx, trials, probability, alpha)
    }

    /// The older name of POISSON.DIST.
    #[name("POISSON", "POISSON")]
    #[example("POISSON(2,5,FALSE)", "~0.084224")]
    fn poisson(cx: &Cx, x: f64, mean: f64, cumulative: bool) -> Res<f64> {
        poisson_dist(cx, x, mean, cumulative)
    }
);
