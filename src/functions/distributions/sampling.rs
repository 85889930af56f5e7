//! The distributions of test statistics: chi-squared, Student's t and F.

use std::f64::consts::{PI, TAU};

use super::continuous::gamma_inv;
use super::special::{
    Tails, beta_front, beta_tails, gamma_density, gamma_tails, invert, poisson_term, with_odds,
};
use crate::functions::prelude::*;

/// Degrees of freedom, as Excel accepts them.
fn degrees(freedom: f64) -> Res<f64> {
    domain((1.0..=1e10).contains(&freedom.trunc())).map(|()| freedom.trunc())
}

/// The F distribution at `x`. The degrees of freedom may have fractions.
pub fn f_tails(cx: &Cx, x: f64, first: f64, second: f64) -> Res<Tails> {
    domain(x >= 0.0)?;
    beta_tails(cx, first / 2.0, second / 2.0, with_odds(x * (first / second)))
}

/// The chances that Student's t is nearer to 0 than `t`, and farther.
pub fn t_tails(cx: &Cx, t: f64, freedom: f64) -> Res<Tails> {
    f_tails(cx, t * t, 1.0, freedom)
}

fn f_inverse(cx: &Cx, wanted: Tails, first: f64, second: f64) -> Res<f64> {
    let (first, second) = (degrees(first)?, degrees(second)?);
    invert(wanted, |x| f_tails(cx, x, first, second))
}

functions!(
    /// The chi-squared distribution at x: cumulative, or its density.
    #[name("CHISQ.DIST", "DISTRIB.CHI.QUAD")]
    #[example("CHISQ.DIST(0.5,1,TRUE)", "~0.5205")]
    fn chisq_dist(cx: &Cx, x: f64, freedom: f64, cumulative: bool) -> Res<f64> {
        let shape = domain(x >= 0.0).and(degrees(freedom))? / 2.0;
        Ok(if cumulative {
            gamma_tails(cx, shape, x / 2.0)?.lower
        } else {
            gamma_density(shape, x / 2.0) / 2.0
        })
    }

    /// The chance that chi-squared is above x.
    #[name("CHISQ.DIST.RT", "DISTRIB.CHI.QUAD.DS")]
    #[example("CHISQ.DIST.RT(18.307,10)", "~0.050001")]
    pub fn chisq_dist_rt(cx: &Cx, x: f64, freedom: f64) -> Res<f64> {
        domain(x >= 0.0)?;
        Ok(gamma_tails(cx, degrees(freedom)? / 2.0, x / 2.0)?.upper)
    }

    /// The x below which chi-squared has this probability.
    #[name("CHISQ.INV", "INV.CHI.QUAD")]
    #[example("CHISQ.INV(0.95,10)", "~18.307")]
    fn chisq_inv(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        gamma_inv(cx, probability, degrees(freedom)? / 2.0, 2.0)
    }

    /// The x above which chi-squared has this probability.
    #[name("CHISQ.INV.RT", "INV.CHI.QUAD.DS")]
    #[example("CHISQ.INV.RT(0.05,10)", "~18.307")]
    fn chisq_inv_rt(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        let shape = degrees(freedom)? / 2.0;
        Ok(2.0 * invert(Tails::with_upper(probability), |x| gamma_tails(cx, shape, x))?)
    }

    /// Student's t distribution at x: cumulative, or its density.
    #[name("T.DIST", "DISTRIB.T.N")]
    #[example("T.DIST(1,1,TRUE)", "0.75")]
    fn t_dist(cx: &Cx, x: f64, freedom: f64, cumulative: bool) -> Res<f64> {
        require(cumulative || !(0.0..1.0).contains(&freedom), ErrorValue::Div0)?;
        let freedom = domain((x * x).is_finite()).and(degrees(freedom))?;
        if cumulative {
            let beyond = t_tails(cx, x, freedom)?.upper / 2.0;
            return Ok(if x < 0.0 { beyond } else { 1.0 - beyond });
        }
        // A ratio of gamma functions that keeps its digits for any degrees of freedom.
        let half = freedom / 2.0;
        let peak = poisson_term(half, half) / poisson_term(half - 0.5, half) / TAU.sqrt();
        Ok(peak * (-(half + 0.5) * (x * x / freedom).ln_1p()).exp())
    }

    /// The chance that Student's t is above x.
    #[name("T.DIST.RT", "DISTRIB.T.DS")]
    #[example("T.DIST.RT(1,1)", "0.25")]
    fn t_dist_rt(cx: &Cx, x: f64, freedom: f64) -> Res<f64> {
        t_dist(cx, -x, freedom, true)
    }

    /// The chance that Student's t is farther from 0 than x.
    #[name("T.DIST.2T", "DISTRIB.T.2T")]
    #[example("T.DIST.2T(2.228,10)", "~0.0500")]
    fn t_dist_2t(cx: &Cx, x: f64, freedom: f64) -> Res<f64> {
        tdist(cx, x, freedom, 2)
    }

    /// The x below which Student's t has this probability.
    #[name("T.INV", "INVT")]
    #[example("T.INV(0.975,10)", "~2.228139")]
    fn t_inv(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        let tail = probability.min(1.0 - probability);
        let size = match degrees(freedom)? {
            // The square of this one may overflow.
            1.0 if tail > 0.0 && tail < 0.25 => 1.0 / (PI * tail).tan(),
            freedom => f_inv_rt(cx, 2.0 * tail, 1.0, freedom)?.sqrt(),
        };
        Ok(size.copysign(probability - 0.5))
    }

    /// The distance from 0 beyond which Student's t has this probability.
    #[name("T.INV.2T", "INV.T.2T")]
    #[example("T.INV.2T(0.05,10)", "~2.228139")]
    pub fn t_inv_2t(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        // Excel goes on past a probability of 1, as the mirror image.
        t_inv(cx, probability / 2.0, freedom).map(|t| -t)
    }

    /// The F distribution at x: cumulative, or its density.
    #[name("F.DIST", "DISTRIBF")]
    #[example("F.DIST(3,2,2,TRUE)", "0.75")]
    fn f_dist(cx: &Cx, x: f64, freedom1: f64, freedom2: f64, cumulative: bool) -> Res<f64> {
        let (first, second) = (degrees(freedom1)?, degrees(freedom2)?);
        domain(x >= 0.0)?;
        match x {
            _ if cumulative => Ok(f_tails(cx, x, first, second)?.lower),
            0.0 => domain(first > 1.0).map(|()| f64::from(first == 2.0)),
            _ => Ok(beta_front(first / 2.0, second / 2.0, with_odds(x * (first / second))) / x),
        }
    }

    /// The chance that F is above x.
    #[name("F.DIST.RT", "DISTRIB.F.DS")]
    #[example("F.DIST.RT(3,2,2)", "0.25")]
    fn f_dist_rt(cx: &Cx, x: f64, freedom1: f64, freedom2: f64) -> Res<f64> {
        Ok(f_tails(cx, x, degrees(freedom1)?, degrees(freedom2)?)?.upper)
    }

    /// The x below which F has this probability.
    #[name("F.INV", "INVF")]
    #[example("F.INV(0.75,2,2)", "3")]
    fn f_inv(cx: &Cx, probability: f64, freedom1: f64, freedom2: f64) -> Res<f64> {
        f_inverse(cx, Tails::with_lower(probability), freedom1, freedom2)
    }

    /// The x above which F has this probability.
    #[name("F.INV.RT", "INV.F.DS")]
    #[example("F.INV.RT(0.25,2,2)", "3")]
    fn f_inv_rt(cx: &Cx, probability: f64, freedom1: f64, freedom2: f64) -> Res<f64> {
        f_inverse(cx, Tails::with_upper(probability), freedom1, freedom2)
    }

    /// The older form of T.DIST.RT, with 1 tail, and of T.DIST.2T, with 2.
    #[name("TDIST", "DISTRIB.T")]
    #[example("TDIST(1,1,2)", "0.5")]
    fn tdist(cx: &Cx, x: f64, freedom: f64, tails: i64) -> Res<f64> {
        domain(x >= 0.0 && matches!(tails, 1 | 2))?;
        Ok(t_dist_rt(cx, x, freedom)? * tails as f64)
    }

    /// The older name of T.INV.2T.
    #[name("TINV", "INV.T")]
    #[example("TINV(0.05,10)", "~2.228139")]
    fn tinv(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        t_inv_2t(cx, probability, freedom)
    }

    /// The older name of CHISQ.DIST.RT.
    #[name("CHIDIST", "DISTRIB.CHI")]
    #[example("CHIDIST(18.307,10)", "~0.050001")]
    fn chidist(cx: &Cx, x: f64, freedom: f64) -> Res<f64> {
        chisq_dist_rt(cx, x, freedom)
    }

    /// The older name of CHISQ.INV.RT.
    #[name("CHIINV", "INV.CHI")]
    #[example("CHIINV(0.05,10)", "~18.307")]
    fn chiinv(cx: &Cx, probability: f64, freedom: f64) -> Res<f64> {
        chisq_inv_rt(cx, probability, freedom)
    }

    /// The older name of F.DIST.RT.
    #[name("FDIST", "DISTRIB.F")]
    #[example("FDIST(3,2,2)", "0.25")]
    fn fdist(cx: &Cx, x: f64, freedom1: f64, freedom2: f64) -> Res<f64> {
        f_dist_rt(cx, x, freedom1, freedom2)
    }

    /// The older name of F.INV.RT.
    #[name("FINV", "INV.F")]
    #[example("FINV(0.25,2,2)", "3")]
    fn finv(cx: &Cx, probability: f64, freedom1: f64, freedom2: f64) -> Res<f64> {
        f_inv_rt(cx, probability, freedom1, freedom2)
    }
);
