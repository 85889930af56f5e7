//! The gamma function, and the gamma, beta, exponential and Weibull distributions.

use super::special::{
    Tails, beta_density, beta_tails, gamma_density, gamma_tails, invert, with_odds,
};
use crate::functions::prelude::*;

/// The ends of a beta distribution, if they and its shape are valid.
fn beta_ends(alpha: f64, beta: f64, low: Option<f64>, high: Option<f64>) -> Res<(f64, f64)> {
    let (low, high) = (low.unwrap_or(0.0), high.unwrap_or(1.0));
    domain(alpha > 0.0 && beta > 0.0 && low < high && (high - low).is_finite())
        .map(|()| (low, high))
}

functions!(
    /// The gamma function, which for a whole number n is the factorial of n-1.
    #[name("GAMMA", "GAMMA")]
    #[example("GAMMA(5)", "24")]
    fn gamma(_: &Cx, x: f64) -> Res<f64> {
        Ok(libm::tgamma(x))
    }

    /// The natural logarithm of the gamma function.
    #[name("GAMMALN", "LN.GAMMA")]
    #[example("EXP(GAMMALN(5))", "24")]
    fn gammaln(_: &Cx, x: f64) -> Res<f64> {
        domain(x > 0.0).map(|()| libm::lgamma(x))
    }

    /// Another name for GAMMALN.
    #[name("GAMMALN.PRECISE", "LN.GAMMA.PRECISA")]
    #[example("EXP(GAMMALN.PRECISE(5))", "24")]
    fn gammaln_precise(cx: &Cx, x: f64) -> Res<f64> {
        gammaln(cx, x)
    }

    /// The gamma distribution with shape alpha and scale beta: cumulative, or its density.
    #[name("GAMMA.DIST", "DISTRIB.GAMMA.N")]
    #[example("GAMMA.DIST(10,9,2,TRUE)", "~0.068094")]
    fn gamma_dist(cx: &Cx, x: f64, alpha: f64, beta: f64, cumulative: bool) -> Res<f64> {
        domain(x >= 0.0 && alpha > 0.0 && beta > 0.0)?;
        if cumulative {
            return Ok(gamma_tails(cx, alpha, x / beta)?.lower);
        }
        domain(x > 0.0 || alpha > 1.0).map(|()| gamma_density(alpha, x / beta) / beta)
    }

    /// The x below which a gamma distribution has this probability.
    #[name("GAMMA.INV", "INV.GAMMA.N")]
    #[example("GAMMA.INV(0.068094,9,2)", "~10.000")]
    pub fn gamma_inv(cx: &Cx, probability: f64, alpha: f64, beta: f64) -> Res<f64> {
        domain(alpha > 0.0 && beta > 0.0)?;
        Ok(beta * invert(Tails::with_lower(probability), |x| gamma_tails(cx, alpha, x))?)
    }

    /// The beta distribution, from 0 to 1 or from low to high: cumulative, or its density.
    #[name("BETA.DIST", "DISTRIB.BETA.N")]
    #[example("BETA.DIST(0.5,2,3,TRUE)", "0.6875")]
    fn beta_dist(
        cx: &Cx,
        x: f64,
        alpha: f64,
        beta: f64,
        cumulative: bool,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Res<f64> {
        let (low, high) = beta_ends(alpha, beta, low, high)?;
        domain((low..=high).contains(&x))?;
        let at = Tails { lower: (x - low) / (high - low), upper: (high - x) / (high - low) };
        match (at.lower, at.upper) {
            _ if cumulative => Ok(beta_tails(cx, alpha, beta, at)?.lower),
            (0.0, _) => domain(alpha > 1.0).map(|()| 0.0),
            (_, 0.0) => domain(beta > 1.0).map(|()| 0.0),
            _ => Ok(beta_density(alpha, beta, at) / (high - low)),
        }
    }

    /// The x below which a beta distribution has this probability.
    #[name("BETA.INV", "INV.BETA.N")]
    #[example("BETA.INV(0.6875,2,3)", "0.5")]
    fn beta_inv(
        cx: &Cx,
        probability: f64,
        alpha: f64,
        beta: f64,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Res<f64> {
        let (low, high) = beta_ends(alpha, beta, low, high)?;
        domain(probability > 0.0)?;
        let tails = |odds| beta_tails(cx, alpha, beta, with_odds(odds));
        Ok(low + (high - low) * with_odds(invert(Tails::with_lower(probability), tails)?).lower)
    }

    /// The wait for an event that has rate lambda: cumulative, or its density.
    #[name("EXPON.DIST", "DISTRIB.EXP.N")]
    #[example("EXPON.DIST(0.2,10,TRUE)", "~0.864665")]
    fn expon_dist(_: &Cx, x: f64, lambda: f64, cumulative: bool) -> Res<f64> {
        domain(x >= 0.0 && lambda > 0.0)?;
        Ok(if cumulative { -(-lambda * x).exp_m1() } else { lambda * (-lambda * x).exp() })
    }

    /// The Weibull distribution with shape alpha and scale beta: cumulative, or its density.
    #[name("WEIBULL.DIST", "DISTRIB.WEIBULL")]
    #[example("WEIBULL.DIST(105,20,100,TRUE)", "~0.929581")]
    fn weibull_dist(_: &Cx, x: f64, alpha: f64, beta: f64, cumulative: bool) -> Res<f64> {
        domain(x >= 0.0 && alpha > 0.0 && beta > 0.0)?;
        let power = (x / beta).powf(alpha);
        Ok(match (-power).exp() {
            _ if cumulative => -(-power).exp_m1(),
            0.0 => 0.0,
            _ if x == 0.0 => 0.0,
            survival => alpha / beta * (x / beta).powf(alpha - 1.0) * survival,
        })
    }

    /// The older form of BETA.DIST, always cumulative.
    #[name("BETADIST", "DISTRIB.BETA")]
    #[example("BETADIST(0.5,2,3)", "0.6875")]
    fn betadist(
        cx: &Cx,
        x: f64,
        alpha: f64,
        beta: f64,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Res<f64> {
        beta_dist(cx, x, alpha, beta, true, low, high)
    }

    /// The older name of BETA.INV.
    #[name("BETAINV", "INV.BETA")]
    #[example("BETAINV(0.6875,2,3)", "0.5")]
    fn betainv(
        cx: &Cx,
        probability: f64,
        alpha: f64,
        beta: f64,
        low: Option<f64>,
        high: Option<f64>,
    ) -> Res<f64> {
        beta_inv(cx, probability, alpha, beta, low, high)
    }

    /// The older name of GAMMA.DIST.
    #[name("GAMMADIST", "DISTRIB.GAMMA")]
    #[example("GAMMADIST(10,9,2,TRUE)", "~0.068094")]
    fn gammadist(cx: &Cx, x: f64, alpha: f64, beta: f64, cumulative: bool) -> Res<f64> {
        gamma_dist(cx, x, alpha, beta, cumulative)
    }

    /// The older name of GAMMA.INV.
    #[name("GAMMAINV", "INV.GAMMA")]
    #[example("GAMMAINV(0.068094,9,2)", "~10.000")]
    fn gammainv(cx: &Cx, probability: f64, alpha: f64, beta: f64) -> Res<f64> {
        gamma_inv(cx, probability, alpha, beta)
    }

    /// The older name of EXPON.DIST.
    #[name("EXPONDIST", "DISTRIB.EXP")]
    #[example("EXPONDIST(0.2,10,TRUE)", "~0.864665")]
    fn expondist(cx: &Cx, x: f64, lambda: f64, cumulative: bool) -> Res<f64> {
        expon_dist(cx, x, lambda, cumulative)
    }

    /// The older name of WEIBULL.DIST.
    #[name("WEIBULL", "WEIBULL")]
    #[example("WEIBULL(105,20,100,TRUE)", "~0.929581")]
    fn weibull(cx: &Cx, x: f64, alpha: f64, beta: f64, cumulative: bool) -> Res<f64> {
        weibull_dist(cx, x, alpha, beta, cumulative)
    }
);
