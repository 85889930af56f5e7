//! Rounding, and division with a remainder.

use super::arithmetic::divide;
use crate::functions::prelude::*;
use crate::value::number::{round_with, snap};

/// `number` as a whole multiple of `step`, rounded by `way`. 1.15 is a multiple of 0.01.
fn multiple(number: f64, step: f64, way: fn(f64) -> f64) -> f64 {
    if step == 0.0 { 0.0 } else { snap(round_with(number / step, 0, way) * step) }
}

/// Rounds away from zero.
fn away(number: f64) -> f64 {
    number.abs().ceil().copysign(number)
}

functions!(
    /// Rounds up to a multiple.
    #[name("CEILING", "ARROTONDA.ECCESSO")]
    #[example("CEILING(7.2,0.5)", "7.5")]
    fn ceiling(_: &Cx, number: f64, significance: f64) -> Res<f64> {
        domain(number <= 0.0 || significance >= 0.0)?;
        Ok(multiple(number, significance, f64::ceil))
    }

    /// Rounds up to a multiple. With a mode other than 0, a negative number goes away from zero.
    #[name("CEILING.MATH", "ARROTONDA.ECCESSO.MAT")]
    #[example("CEILING.MATH(-5.5,2,1)", "-6")]
    fn ceiling_math(_: &Cx, number: f64, significance: Option<f64>, mode: Option<f64>) -> Res<f64> {
        let way = if mode.unwrap_or(0.0) == 0.0 { f64::ceil } else { away };
        Ok(multiple(number, significance.map_or(1.0, f64::abs), way))
    }

    /// Rounds up to a multiple, whatever the signs.
    #[name("CEILING.PRECISE", "ARROTONDA.ECCESSO.PRECISA")]
    #[example("CEILING.PRECISE(-4.3,-2)", "-4")]
    fn ceiling_precise(cx: &Cx, number: f64, significance: Option<f64>) -> Res<f64> {
        ceiling_math(cx, number, significance, None)
    }

    /// Another name for CEILING.PRECISE.
    #[name("ISO.CEILING", "ISO.ARROTONDA.ECCESSO")]
    #[example("ISO.CEILING(4.3,2)", "6")]
    fn iso_ceiling(cx: &Cx, number: f64, significance: Option<f64>) -> Res<f64> {
        ceiling_precise(cx, number, significance)
    }

    /// Another name for CEILING.
    #[name("ECMA.CEILING", "ECMA.CEILING")]
    #[example("ECMA.CEILING(-4.3,-2)", "-6")]
    fn ecma_ceiling(cx: &Cx, number: f64, significance: f64) -> Res<f64> {
        ceiling(cx, number, significance)
    }

    /// Rounds down to a multiple. With a mode other than 0, a negative number goes towards zero.
    #[name("FLOOR.MATH", "ARROTONDA.DIFETTO.MAT")]
    #[example("FLOOR.MATH(-5.5,2,1)", "-4")]
    fn floor_math(_: &Cx, number: f64, significance: Option<f64>, mode: Option<f64>) -> Res<f64> {
        let way = if mode.unwrap_or(0.0) == 0.0 { f64::floor } else { f64::trunc };
        Ok(multiple(number, significance.map_or(1.0, f64::abs), way))
    }

    /// Rounds down to a multiple, whatever the signs.
    #[name("FLOOR.PRECISE", "ARROTONDA.DIFETTO.PRECISA")]
    #[example("FLOOR.PRECISE(-3.2,-1)", "-4")]
    fn floor_precise(cx: &Cx, number: f64, significance: Option<f64>) -> Res<f64> {
        floor_math(cx, number, significance, None)
    }

    /// Rounds to the nearest multiple.
    #[name("MROUND", "ARROTONDA.MULTIPLO")]
    #[example("MROUND(17,5)", "15")]
    #[toolpak]
    fn mround(_: &Cx, number: f64, significance: f64) -> Res<f64> {
        domain(number * significance >= 0.0)?;
        // Unlike ROUND it goes by the binary quotient: 6.05 is nearer to 6.0 than to 6.1.
        Ok(divide(number, significance).map_or(0.0, |times| snap(times.round() * significance)))
    }

    /// Rounds away from zero to an even number.
    #[name("EVEN", "PARI")]
    #[example("EVEN(2.5)", "4")]
    fn even(_: &Cx, number: f64) -> Res<f64> {
        Ok(away(round_with(number, 0, away) / 2.0) * 2.0)
    }

    /// Rounds away from zero to an odd number.
    #[name("ODD", "DISPARI")]
    #[example("ODD(1.5)", "3")]
    fn odd(_: &Cx, number: f64) -> Res<f64> {
        let size = (round_with(number.abs(), 0, away) / 2.0).floor() * 2.0 + 1.0;
        Ok(if number < 0.0 { -size } else { size })
    }

    /// Rounds to so many decimals, away from zero.
    #[name("ROUNDUP", "ARROTONDA.PER.ECC")]
    #[example("ROUNDUP(2.341,2)", "2.35")]
    fn roundup(_: &Cx, number: f64, digits: i64) -> Res<f64> {
        Ok(round_with(number, digits, away))
    }

    /// Rounds to so many decimals, towards zero.
    #[name("ROUNDDOWN", "ARROTONDA.PER.DIF")]
    #[example("ROUNDDOWN(2.349,2)", "2.34")]
    fn rounddown(_: &Cx, number: f64, digits: i64) -> Res<f64> {
        Ok(round_with(number, digits, f64::trunc))
    }

    /// Cuts off the decimals, or all but so many.
    #[name("TRUNC", "TRONCA")]
    #[example("TRUNC(-2.5)", "-2")]
    fn trunc(cx: &Cx, number: f64, digits: Option<i64>) -> Res<f64> {
        rounddown(cx, number, digits.unwrap_or(0))
    }

    /// The whole part of a division.
    #[name("QUOTIENT", "QUOZIENTE")]
    #[example("QUOTIENT(14,4)", "3")]
    #[toolpak]
    fn quotient(_: &Cx, number: f64, divisor: f64) -> Res<f64> {
        divide(number, divisor).map(f64::trunc)
    }

    /// Rounds down to a multiple.
    #[name("FLOOR", "ARROTONDA.DIFETTO")]
    #[example("FLOOR(7.8,0.5)", "7.5")]
    fn floor(_: &Cx, number: f64, significance: f64) -> Res<f64> {
        require(significance != 0.0 || number == 0.0, ErrorValue::Div0)?;
        domain(number <= 0.0 || significance > 0.0)?;
        Ok(multiple(number, significance, f64::floor))
    }

    /// Rounds to so many decimals, halves away from zero.
    #[name("ROUND", "ARROTONDA")]
    #[example("ROUND(2.345,2)", "2.35")]
    fn round(_: &Cx, number: f64, digits: i64) -> Res<f64> {
        Ok(round_with(number, digits, f64::round))
    }

    /// Rounds down to a whole number.
    #[name("INT", "INT")]
    #[example("INT(-2.5)", "-3")]
    fn int(_: &Cx, number: f64) -> Res<f64> {
        Ok(round_with(number, 0, f64::floor))
    }

    /// The remainder of a division, with the divisor's sign.
    #[name("MOD", "RESTO")]
    #[example("MOD(14,4)", "2")]
    fn modulo(_: &Cx, number: f64, divisor: f64) -> Res<f64> {
        require(divisor != 0.0, ErrorValue::Div0)?;
        // Excel gives up on so large a quotient.
        domain(number.abs() < divisor.abs() * 1_125_900_000_000.0)?;
        let (whole, by) = (number as i64, divisor as i64);
        let exact = whole as f64 == number && by as f64 == divisor && whole > i64::MIN;
        let rest = if exact { (whole % by) as f64 } else { number % divisor };
        Ok(if rest != 0.0 && (rest < 0.0) != (divisor < 0.0) { rest + divisor } else { rest })
    }
);
