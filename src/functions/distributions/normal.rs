//! The normal and the lognormal distribution.

use std::f64::consts::{SQRT_2, TAU};

use crate::functions::prelude::*;
use crate::functions::statistics::descriptive::standardize;

functions!(
    /// The standard normal distribution at z: cumulative, or its density.
    #[name("NORM.S.DIST", "DISTRIB.NORM.ST.N")]
    #[example("NORM.S.DIST(1.96,TRUE)", "~0.975002")]
    pub fn norm_s_dist(cx: &Cx, z: f64, cumulative: bool) -> Res<f64> {
        if cumulative { Ok(libm::erfc(-z / SQRT_2) / 2.0) } else { phi(cx, z) }
    }

    /// The z below which the standard normal distribution has this probability.
    #[name("NORM.S.INV", "INV.NORM.S")]
    #[example("NORM.S.INV(0.975)", "~1.959964")]
    pub fn norm_s_inv(_: &Cx, probability: f64) -> Res<f64> {
        domain(probability > 0.0 && probability < 1.0)?;
        Ok(-SQRT_2 * statrs::function::erf::erfc_inv(2.0 * probability))
    }

    /// The normal distribution at x: cumulative, or its density.
    #[name("NORM.DIST", "DISTRIB.NORM.N")]
    #[example("NORM.DIST(115,100,15,TRUE)", "~0.841345")]
    fn norm_dist(cx: &Cx, x: f64, mean: f64, deviation: f64, cumulative: bool) -> Res<f64> {
        let standard = norm_s_dist(cx, standardize(cx, x, mean, deviation)?, cumulative)?;
        Ok(if cumulative { standard } else { standard / deviation })
    }

    /// The x below which a normal distribution has this probability.
    #[name("NORM.INV", "INV.NORM.N")]
    #[example("NORM.INV(0.975,100,15)", "~129.3995")]
    fn norm_inv(cx: &Cx, probability: f64, mean: f64, deviation: f64) -> Res<f64> {
        domain(deviation > 0.0)?;
        Ok(mean + deviation * norm_s_inv(cx, probability)?)
    }

    /// The distribution of an x whose logarithm is normal: cumulative, or its density.
    #[name("LOGNORM.DIST", "DISTRIB.LOGNORM.N")]
    #[example("LOGNORM.DIST(4,3.5,1.2,TRUE)", "~0.039084")]
    fn lognorm_dist(cx: &Cx, x: f64, mean: f64, deviation: f64, cumulative: bool) -> Res<f64> {
        domain(x > 0.0)?;
        let normal = norm_dist(cx, x.ln(), mean, deviation, cumulative)?;
        Ok(if cumulative { normal } else { normal / x })
    }

    /// The x below which a lognormal distribution has this probability.
    #[name("LOGNORM.INV", "INV.LOGNORM.N")]
    #[example("LOGNORM.INV(0.5,1,2)", "~2.718282")]
    fn lognorm_inv(cx: &Cx, probability: f64, mean: f64, deviation: f64) -> Res<f64> {
        norm_inv(cx, probability, mean, deviation).map(f64::exp)
    }

    /// The density of the standard normal distribution.
    #[name("PHI", "PHI")]
    #[example("PHI(0)", "~0.398942")]
    fn phi(_: &Cx, z: f64) -> Res<f64> {
        Ok((-z * z / 2.0).exp() / TAU.sqrt())
    }

    /// The chance that a standard normal value lies between 0 and z.
    #[name("GAUSS", "GAUSS")]
    #[example("GAUSS(2)", "~0.47725")]
    fn gauss(_: &Cx, z: f64) -> Res<f64> {
        Ok(libm::erf(z / SQRT_2) / 2.0)
    }

    /// The older form of NORM.S.DIST, always cumulative.
    #[name("NORMSDIST", "DISTRIB.NORM.ST")]
    #[example("NORMSDIST(1.96)", "~0.975002")]
    fn normsdist(cx: &Cx, z: f64) -> Res<f64> {
        norm_s_dist(cx, z, true)
    }

    /// The older form of LOGNORM.DIST, always cumulative.
    #[name("LOGNORMDIST", "DISTRIB.LOGNORM")]
    #[example("LOGNORMDIST(4,3.5,1.2)", "~0.039084")]
    fn lognormdist(cx: &Cx, x: f64, mean: f64, deviation: f64) -> Res<f64> {
        lognorm_dist(cx, x, mean, deviation, true)
    }

    /// The older name of NORM.S.INV.
    #[name("NORMSINV", "INV.NORM.ST")]
    #[example("NORMSINV(0.975)", "~1.959964")]
    fn normsinv(cx: &Cx, probability: f64) -> Res<f64> {
        norm_s_inv(cx, probability)
    }

    /// The older name of NORM.DIST.
    #[name("NORMDIST", "DISTRIB.NORM")]
    #[example("NORMDIST(115,100,15,TRUE)", "~0.841345")]
    fn normdist(cx: &Cx, x: f64, mean: f64, deviation: f64, cumulative: bool) -> Res<f64> {
        norm_dist(cx, x, mean, deviation, cumulative)
    }

    /// The older name of NORM.INV.
    #[name("NORMINV", "INV.NORM")]
    #[example("NORMINV(0.975,100,15)", "~129.3995")]
    fn norminv(cx: &Cx, probability: f64, mean: f64, deviation: f64) -> Res<f64> {
        norm_inv(cx, probability, mean, deviation)
    }

    /// The older name of LOGNORM.INV.
    #[name("LOGINV", "INV.LOGNORM")]
    #[example("LOGINV(0.5,1,2)", "~2.718282")]
    fn loginv(cx: &Cx, probability: f64, mean: f64, deviation: f64) -> Res<f64> {
        lognorm_inv(cx, probability, mean, deviation)
    }
);
