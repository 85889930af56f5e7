//! Tests of significance, and confidence intervals.

use super::moments::{Spread, pairs};
use crate::functions::distributions::normal::{norm_s_dist, norm_s_inv};
use crate::functions::distributions::sampling::{chisq_dist_rt, f_tails, t_inv_2t, t_tails};
use crate::functions::math::arithmetic::divide;
use crate::functions::prelude::*;

fn samples(cx: &Cx, first: Whole, second: Whole) -> Res<[Spread; 2]> {
    Ok([Spread::in_operands(cx, &[first.0])?, Spread::in_operands(cx, &[second.0])?])
}

/// The difference of two means, its variance and the degrees of freedom, for a kind of t-test.
fn difference(cx: &Cx, first: Whole, second: Whole, kind: i64) -> Res<(f64, f64, f64)> {
    if kind == 1 {
        let gaps: Vec<_> = pairs(cx, first, second)?.iter().map(|[a, b]| a - b).collect();
        let gaps = Spread::of(&gaps);
        return Ok((gaps.mean, gaps.sample_variance()? / gaps.count, gaps.count - 1.0));
    }
    let [a, b] = samples(cx, first, second)?;
    require(a.count > 0.0 && b.count > 0.0, ErrorValue::Div0)?;
    if kind == 2 {
        let freedom = a.count + b.count - 2.0;
        let pooled = divide(a.squares + b.squares, freedom)?;
        return Ok((a.mean - b.mean, pooled * (1.0 / a.count + 1.0 / b.count), freedom));
    }
    // Welch's degrees of freedom keep their fraction.
    let (u, v) = (a.sample_variance()? / a.count, b.sample_variance()? / b.count);
    let share = divide(u, u + v)?;
    let freedom = 1.0 / (share.powi(2) / (a.count - 1.0) + (1.0 - share).powi(2) / (b.count - 1.0));
    Ok((a.mean - b.mean, u + v, freedom))
}

fn standard_error(alpha: f64, deviation: f64, size: f64) -> Res<f64> {
    domain(alpha > 0.0 && alpha < 1.0 && deviation > 0.0 && size >= 1.0)?;
    Ok(deviation / size.trunc().sqrt())
}

functions!(
    /// The p-value of Student's t-test with 1 or 2 tails. Kind 1 is paired, 2 takes the variances
    /// as equal and 3 does not.
    #[name("T.TEST", "TESTT")]
    #[example("T.TEST({1,4},{0,1},2,1)", "~0.295167")]
    fn t_test(cx: &Cx, first: Whole, second: Whole, tails: i64, kind: i64) -> Res<f64> {
        domain(matches!((tails, kind), (1..=2, 1..=3)))?;
        let (gap, variance, freedom) = difference(cx, first, second, kind)?;
        domain(variance.is_finite())?;
        Ok(t_tails(cx, divide(gap, variance.sqrt())?, freedom)?.upper * tails as f64 / 2.0)
    }

    /// The two-tailed p-value for two samples having the same variance.
    #[name("F.TEST", "TESTF")]
    #[example("F.TEST({1,2,3},{2,4,6})", "0.4")]
    fn f_test(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        let [a, b] = samples(cx, first, second)?;
        require(a.sample_variance()? != 0.0, ErrorValue::Div0)?;
        let ratio = divide(a.sample_variance()?, b.sample_variance()?)?;
        let tails = f_tails(cx, ratio, a.count - 1.0, b.count - 1.0)?;
        Ok(2.0 * tails.lower.min(tails.upper))
    }

    /// The chance of a sample mean this high if the true mean is x. Sigma is the sample's if left
    /// out.
    #[name("Z.TEST", "TESTZ")]
    #[example("Z.TEST({3,4,5,8},4,2)", "~0.158655")]
    fn z_test(cx: &Cx, array: &Operand, x: f64, sigma: OrBlank<f64>) -> Res<f64> {
        let sample = Spread::in_operands(cx, &[array])?;
        require(sample.count > 0.0, ErrorValue::NA)?;
        let sigma = match sigma.0 {
            Some(sigma) => domain(sigma > 0.0).map(|()| sigma)?,
            None => sample.sample_variance()?.sqrt(),
        };
        norm_s_dist(cx, divide(x - sample.mean, sigma / sample.count.sqrt())?, true)
    }

    /// The p-value of the chi-squared test of actual counts against expected ones.
    #[name("CHISQ.TEST", "TEST.CHI.QUAD")]
    #[example("CHISQ.TEST({8,12},{10,10})", "~0.371093")]
    fn chisq_test(cx: &Cx, actual: Whole, expected: Whole) -> Res<f64> {
        let freedom = match actual.0.size() {
            (1, count) | (count, 1) => count - 1,
            (rows, cols) => (rows - 1) * (cols - 1),
        };
        let pairs = pairs(cx, actual, expected)?;
        require(freedom > 0, ErrorValue::NA)?;
        let terms = pairs.into_iter().map(|[seen, due]| divide((seen - due).powi(2), due));
        chisq_dist_rt(cx, terms.sum::<Res<f64>>()?, freedom as f64)
    }

    /// Half the width of a mean's confidence interval, when the standard deviation is known.
    #[name("CONFIDENCE.NORM", "CONFIDENZA.NORM")]
    #[example("CONFIDENCE.NORM(0.05,10,100)", "~1.959964")]
    fn confidence_norm(cx: &Cx, alpha: f64, deviation: f64, size: f64) -> Res<f64> {
        Ok(standard_error(alpha, deviation, size)? * -norm_s_inv(cx, alpha / 2.0)?)
    }

    /// Half the width of a mean's confidence interval, when the standard deviation is the sample's.
    #[name("CONFIDENCE.T", "CONFIDENZA.T")]
    #[example("CONFIDENCE.T(0.05,1,50)", "~0.284197")]
    fn confidence_t(cx: &Cx, alpha: f64, deviation: f64, size: f64) -> Res<f64> {
        let error = standard_error(alpha, deviation, size)?;
        require(size >= 2.0, ErrorValue::Div0)?;
        Ok(error * t_inv_2t(cx, alpha, size - 1.0)?)
    }

    /// The older name of T.TEST.
    #[name("TTEST", "TEST.T")]
    #[example("TTEST({1,4},{0,1},2,1)", "~0.295167")]
    fn ttest(cx: &Cx, first: Whole, second: Whole, tails: i64, kind: i64) -> Res<f64> {
        t_test(cx, first, second, tails, kind)
    }

    /// The older name of F.TEST.
    #[name("FTEST", "TEST.F")]
    #[example("FTEST({1,2,3},{2,4,6})", "0.4")]
    fn ftest(cx: &Cx, first: Whole, second: Whole) -> Res<f64> {
        f_test(cx, first, second)
    }

    /// The older name of Z.TEST.
    #[name("ZTEST", "TEST.Z")]
    #[example("ZTEST({3,4,5,8},4,2)", "~0.158655")]
    fn ztest(cx: &Cx, array: &Operand, x: f64, sigma: OrBlank<f64>) -> Res<f64> {
        z_test(cx, array, x, sigma)
    }

    /// The older name of CHISQ.TEST.
    #[name("CHITEST", "TEST.CHI")]
    #[example("CHITEST({8,12},{10,10})", "~0.371093")]
    fn chitest(cx: &Cx, actual: Whole, expected: Whole) -> Res<f64> {
        chisq_test(cx, actual, expected)
    }

    /// The older name of CONFIDENCE.NORM.
    #[name("CONFIDENCE", "CONFIDENZA")]
    #[example("CONFIDENCE(0.05,10,100)", "~1.959964")]
    fn confidence(cx: &Cx, alpha: f64, deviation: f64, size: f64) -> Res<f64> {
        confidence_norm(cx, alpha, deviation, size)
    }
);
