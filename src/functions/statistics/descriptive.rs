//! Means, variances and the shape of some numbers.

use super::moments::Spread;
use crate::calc::Counting;
use crate::functions::aggregate::gather::{direct_value, each_grid, total};
use crate::functions::math::arithmetic::divide;
use crate::functions::prelude::*;
use crate::value::number::round_with;

/// The spread of the numbers that `VARA` and its kin see.
fn spread_seen<'a>(cx: &Cx<'a>, args: Rest<'a, &'a Operand>) -> Res<Spread> {
    let mut numbers = Vec::new();
    for operand in args {
        match direct_value(operand?) {
            Some(value) => numbers.push(cx.number(value)?),
            None => each_grid(cx, operand?, |grid| {
                let in_range = grid.area().is_some();
                grid.each(|_, _, value| {
                    value.ok().map(|v| numbers.extend(Counting::AllInRanges.number(v, in_range)))
                })
            })?,
        }
        cx.check_array_size(numbers.len().max(1), 1)?;
    }
    Ok(Spread::of(&numbers))
}

fn mean(numbers: &[f64]) -> Res<f64> {
    divide(numbers.iter().sum(), numbers.len() as f64)
}

/// The count, and the sum of a power of the standard scores. It needs at least `power`
/// numbers, which are not all the same.
fn scores(numbers: &[f64], power: i32, variance: fn(Spread) -> Res<f64>) -> Res<(f64, f64)> {
    let spread = Spread::of(numbers);
    let deviation = variance(spread)?.sqrt();
    require(spread.count >= f64::from(power) && deviation != 0.0, ErrorValue::Div0)?;
    domain(deviation.is_finite())?;
    Ok((spread.count, numbers.iter().map(|n| ((n - spread.mean) / deviation).powi(power)).sum()))
}

functions!(
    /// The mean of values. In a range, text and FALSE count as 0 and TRUE as 1.
    #[name("AVERAGEA", "MEDIA.VALORI")]
    #[example("AVERAGEA(B1:B5)", "2.8")]
    fn averagea(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        total(cx, values, Counting::AllInRangesAndTextInArrays)?.ok()?.mean()
    }

    /// The largest value. In a range, text and FALSE count as 0 and TRUE as 1.
    #[name("MAXA", "MAX.VALORI")]
    #[example("MAXA(-2,A2)", "0")]
    fn maxa(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, values, Counting::AllInRanges)?.ok()?.greatest())
    }

    /// The smallest value. In a range, text and FALSE count as 0 and TRUE as 1.
    #[name("MINA", "MIN.VALORI")]
    #[example("MINA(B1:B5)", "0")]
    fn mina(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, values, Counting::AllInRanges)?.ok()?.least())
    }

    /// The geometric mean of positive numbers.
    #[name("GEOMEAN", "MEDIA.GEOMETRICA")]
    #[example("GEOMEAN(2,8)", "4")]
    fn geomean(_: &Cx, numbers: Numbers) -> Res<f64> {
        domain(!numbers.0.is_empty() && numbers.0.iter().all(|&n| n > 0.0))?;
        let count = numbers.0.len() as f64;
        let product =
            numbers.0.iter().try_fold(1.0, |all, n| Some(all * n).filter(|p: &f64| p.is_normal()));
        let by_logarithms = || (numbers.0.iter().map(|n| n.ln()).sum::<f64>() / count).exp();
        Ok(product.map_or_else(by_logarithms, |product| product.powf(1.0 / count)))
    }

    /// The harmonic mean of positive numbers.
    #[name("HARMEAN", "MEDIA.ARMONICA")]
    #[example("HARMEAN(30,60)", "40")]
    fn harmean(_: &Cx, numbers: Numbers) -> Res<f64> {
        require(!numbers.0.is_empty(), ErrorValue::NA)?;
        domain(numbers.0.iter().all(|&n| n > 0.0))?;
        Ok(numbers.0.len() as f64 / numbers.0.iter().map(|n| 1.0 / n).sum::<f64>())
    }

    /// The mean without a share of the numbers, taken equally from both ends.
    #[name("TRIMMEAN", "MEDIA.TRONCATA")]
    #[example("TRIMMEAN({1,4,5,6,90},0.4)", "5")]
    fn trimmean(cx: &Cx, array: &Operand, share: f64) -> Res<f64> {
        let mut numbers = numbers_of(cx, [array])?;
        domain(!numbers.is_empty() && (0.0..1.0).contains(&share))?;
        numbers.sort_unstable_by(f64::total_cmp);
        let cut = round_with(numbers.len() as f64 * share / 2.0, 0, f64::floor) as usize;
        mean(&numbers[cut..numbers.len() - cut])
    }

    /// The mean distance of numbers from their mean.
    #[name("AVEDEV", "MEDIA.DEV")]
    #[example("AVEDEV(1,2,6)", "2")]
    fn avedev(_: &Cx, numbers: Numbers) -> Res<f64> {
        let centre = mean(&numbers.0).or(Err(ErrorValue::Num))?;
        Ok(numbers.0.iter().map(|n| (n - centre).abs()).sum::<f64>() / numbers.0.len() as f64)
    }

    /// The sum of the squared distances of numbers from their mean.
    #[name("DEVSQ", "DEV.Q")]
    #[example("DEVSQ(1,2,6)", "14")]
    fn devsq(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        let spread = Spread::in_args(cx, numbers)?;
        domain(spread.count > 0.0).map(|()| spread.squares)
    }

    /// The variance of a population, estimated from a sample.
    #[name("VAR.S", "VAR.C")]
    #[example("VAR.S(1,2,6)", "7")]
    fn var_s(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Spread::in_args(cx, numbers)?.sample_variance()
    }

    /// The variance of a whole population.
    #[name("VAR.P", "VAR.P")]
    #[example("VAR.P(1,5)", "4")]
    fn var_p(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Spread::in_args(cx, numbers)?.population_variance()
    }

    /// The standard deviation of a population, estimated from a sample.
    #[name("STDEV.S", "DEV.ST.C")]
    #[example("STDEV.S(1,3,5)", "2")]
    fn stdev_s(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        var_s(cx, numbers).map(f64::sqrt)
    }

    /// The standard deviation of a whole population.
    #[name("STDEV.P", "DEV.ST.P")]
    #[example("STDEV.P(1,5)", "2")]
    fn stdev_p(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        var_p(cx, numbers).map(f64::sqrt)
    }

    /// The older name of VAR.S.
    #[name("VAR", "VAR")]
    #[example("VAR(1,2,6)", "7")]
    fn var(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        var_s(cx, numbers)
    }

    /// The older name of VAR.P.
    #[name("VARP", "VAR.POP")]
    #[example("VARP(1,5)", "4")]
    fn varp(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        var_p(cx, numbers)
    }

    /// The older name of STDEV.S.
    #[name("STDEV", "DEV.ST")]
    #[example("STDEV(1,3,5)", "2")]
    fn stdev(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        stdev_s(cx, numbers)
    }

    /// The older name of STDEV.P.
    #[name("STDEVP", "DEV.ST.POP")]
    #[example("STDEVP(1,5)", "2")]
    fn stdevp(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        stdev_p(cx, numbers)
    }

    /// Like VAR.S, with text and FALSE in a range as 0 and TRUE as 1.
    #[name("VARA", "VAR.VALORI")]
    #[example("VARA(B1:B5)", "3.7")]
    fn vara(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        spread_seen(cx, values)?.sample_variance()
    }

    /// Like VAR.P, with text and FALSE in a range as 0 and TRUE as 1.
    #[name("VARPA", "VAR.POP.VALORI")]
    #[example("VARPA(B1:B5)", "2.96")]
    fn varpa(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        spread_seen(cx, values)?.population_variance()
    }

    /// Like STDEV.S, with text and FALSE in a range as 0 and TRUE as 1.
    #[name("STDEVA", "DEV.ST.VALORI")]
    #[example("STDEVA(B1:B5)", "~1.9235")]
    fn stdeva(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        vara(cx, values).map(f64::sqrt)
    }

    /// Like STDEV.P, with text and FALSE in a range as 0 and TRUE as 1.
    #[name("STDEVPA", "DEV.ST.POP.VALORI")]
    #[example("STDEVPA(B1:B2)", "1.5")]
    fn stdevpa(cx: &Cx, values: Rest<&Operand>) -> Res<f64> {
        varpa(cx, values).map(f64::sqrt)
    }

    /// How lopsided a population is, estimated from a sample: positive for a long tail on the
    /// right.
    #[name("SKEW", "ASIMMETRIA")]
    #[example("SKEW(1,1,1,5)", "2")]
    fn skew(_: &Cx, numbers: Numbers) -> Res<f64> {
        let (n, cubes) = scores(&numbers.0, 3, Spread::sample_variance)?;
        Ok(cubes * n / ((n - 1.0) * (n - 2.0)))
    }

    /// How lopsided a whole population is.
    #[name("SKEW.P", "ASIMMETRIA.P")]
    #[example("SKEW.P(1,1,1,1,6)", "1.5")]
    fn skew_p(_: &Cx, numbers: Numbers) -> Res<f64> {
        scores(&numbers.0, 3, Spread::population_variance).map(|(n, cubes)| cubes / n)
    }

    /// The excess kurtosis of a sample: positive for heavier tails than the normal distribution's.
    #[name("KURT", "CURTOSI")]
    #[example("KURT(1,2,3,4)", "-1.2")]
    fn kurt(_: &Cx, numbers: Numbers) -> Res<f64> {
        let (n, sum) = scores(&numbers.0, 4, Spread::sample_variance)?;
        Ok((sum * n * (n + 1.0) / (n - 1.0) - 3.0 * (n - 1.0) * (n - 1.0))
            / ((n - 2.0) * (n - 3.0)))
    }

    /// How many standard deviations x lies above the mean.
    #[name("STANDARDIZE", "NORMALIZZA")]
    #[example("STANDARDIZE(130,100,15)", "2")]
    pub fn standardize(_: &Cx, x: f64, mean: f64, deviation: f64) -> Res<f64> {
        domain(deviation > 0.0).map(|()| (x - mean) / deviation)
    }
);
