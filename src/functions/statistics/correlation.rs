//! Two lists paired place by place: how they go together, and the straight line through them.
//! A pair counts only if both its values are numbers.

use super::moments::{Paired, pairs};
use crate::functions::math::arithmetic::divide;
use crate::functions::prelude::*;

/// The first list is y, and the second x.
impl Paired {
    fn slope(&self) -> Res<f64> {
        domain(self.second.squares.is_finite())?;
        divide(self.products, self.second.squares)
    }
}

fn sum_pairs(cx: &Cx, x: Whole, y: Whole, term: fn(f64, f64) -> f64) -> Res<f64> {
    Ok(pairs(cx, x, y)?.into_iter().map(|[x, y]| term(x, y)).sum())
}

functions!(
    /// The correlation coefficient of two lists, from -1 to 1.
    #[name("CORREL", "CORRELAZIONE")]
    #[example("CORREL({1,2,3},{1,3,2})", "0.5")]
    fn correl(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        let Paired { first, second, products } = Paired::new(cx, first, second)?;
        let scale = first.squares.sqrt() * second.squares.sqrt();
        domain(scale.is_finite())?;
        Ok(divide(products, scale)?.clamp(-1.0, 1.0))
    }

    /// Another name for CORREL.
    #[name("PEARSON", "PEARSON")]
    #[example("PEARSON({1,2,3},{1,3,2})", "0.5")]
    fn pearson(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        correl(cx, first, second)
    }

    /// The square of the correlation coefficient: the share of y's variance that x explains.
    #[name("RSQ", "RQ")]
    #[example("RSQ({1,2,3},{1,3,2})", "0.25")]
    fn rsq(cx: &Cx, known_y: Whole, known_x: Whole) -> Res<f64> {
        correl(cx, known_y, known_x).map(|r| r * r)
    }

    /// The covariance of a whole population.
    #[name("COVARIANCE.P", "COVARIANZA.P")]
    #[example("COVARIANCE.P({1,3},{2,6})", "2")]
    fn covariance_p(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        Paired::new(cx, first, second).map(|paired| paired.products / paired.first.count)
    }

    /// The covariance of a population, estimated from a sample.
    #[name("COVARIANCE.S", "COVARIANZA.C")]
    #[example("COVARIANCE.S({1,3},{2,6})", "4")]
    fn covariance_s(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        let paired = Paired::new(cx, first, second)?;
        divide(paired.products, paired.first.count - 1.0)
    }

    /// The older name of COVARIANCE.P.
    #[name("COVAR", "COVARIANZA")]
    #[example("COVAR({1,3},{2,6})", "2")]
    fn covar(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        covariance_p(cx, first, second)
    }

    /// The slope of the least-squares line.
    #[name("SLOPE", "PENDENZA")]
    #[example("SLOPE({3,5,7},{1,2,3})", "2")]
    fn slope(cx: &Cx, known_y: Whole, known_x: Whole) -> Res<f64> {
        Paired::new(cx, known_y, known_x)?.slope()
    }

    /// The value of the least-squares line where x is 0.
    #[name("INTERCEPT", "INTERCETTA")]
    #[example("INTERCEPT({3,5,7},{1,2,3})", "1")]
    fn intercept(cx: &Cx, known_y: Whole, known_x: Whole) -> Res<f64> {
        forecast_linear(cx, 0.0, known_y, known_x)
    }

    /// The value of the least-squares line at x.
    #[name("FORECAST.LINEAR", "PREVISIONE.LINEARE")]
    #[example("FORECAST.LINEAR(10,{3,5,7},{1,2,3})", "21")]
    fn forecast_linear(cx: &Cx, x: f64, known_y: Whole, known_x: Whole) -> Res<f64> {
        let paired = Paired::new(cx, known_y, known_x)?;
        let slope = paired.slope()?;
        Ok(paired.first.mean - slope * paired.second.mean + slope * x)
    }

    /// The older name of FORECAST.LINEAR.
    #[name("FORECAST", "PREVISIONE")]
    #[example("FORECAST(10,{3,5,7},{1,2,3})", "21")]
    fn forecast(cx: &Cx, x: f64, known_y: Whole, known_x: Whole) -> Res<f64> {
        forecast_linear(cx, x, known_y, known_x)
    }

    /// The standard error of the y that the least-squares line predicts.
    #[name("STEYX", "ERR.STD.YX")]
    #[example("STEYX({1,3,2},{1,2,3})", "~1.224745")]
    fn steyx(cx: &Cx, known_y: Whole, known_x: Whole) -> Res<f64> {
        let paired = Paired::new(cx, known_y, known_x)?;
        let residual = paired.first.squares - paired.slope()? * paired.products;
        domain(residual.is_finite())?;
        divide(residual.max(0.0), paired.first.count - 2.0).map(f64::sqrt)
    }

    /// Fisher's transformation of a correlation coefficient.
    #[name("FISHER", "FISHER")]
    #[example("FISHER(0.75)", "~0.972955")]
    fn fisher(_: &Cx, x: f64) -> Res<f64> {
        Ok(libm::atanh(x))
    }

    /// The inverse of FISHER.
    #[name("FISHERINV", "INV.FISHER")]
    #[example("FISHERINV(FISHER(0.75))", "0.75")]
    fn fisherinv(_: &Cx, y: f64) -> Res<f64> {
        Ok(y.tanh())
    }

    /// Adds up x² - y² over two lists.
    #[name("SUMX2MY2", "SOMMA.DIFF.Q")]
    #[example("SUMX2MY2({3,4},{1,2})", "20")]
    fn sumx2my2(cx: &Cx, x: Whole, y: Whole) -> Res<f64> {
        sum_pairs(cx, x, y, |x, y| x * x - y * y)
    }

    /// Adds up x² + y² over two lists.
    #[name("SUMX2PY2", "SOMMA.SOMMA.Q")]
    #[example("SUMX2PY2({3,4},{1,2})", "30")]
    fn sumx2py2(cx: &Cx, x: Whole, y: Whole) -> Res<f64> {
        sum_pairs(cx, x, y, |x, y| x * x + y * y)
    }

    /// Adds up (x - y)² over two lists.
    #[name("SUMXMY2", "SOMMA.Q.DIFF")]
    #[example("SUMXMY2({3,4},{1,2})", "8")]
    fn sumxmy2(cx: &Cx, x: Whole, y: Whole) -> Res<f64> {
        sum_pairs(cx, x, y, |x, y| (x - y) * (x - y))
    }
);
