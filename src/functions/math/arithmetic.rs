//! Signs, powers, logarithms, products and series.

use std::f64::consts::PI;

use crate::calc::{self, Counting};
use crate::functions::aggregate::gather::total;
use crate::functions::prelude::*;

/// `#DIV/0!` for a divisor of 0.
pub fn divide(number: f64, divisor: f64) -> Res<f64> {
    require(divisor != 0.0, ErrorValue::Div0).map(|()| number / divisor)
}

/// A value in a list of the Analysis ToolPak, which reads text but refuses a boolean.
pub fn listed_number(cx: &Cx, value: &Scalar) -> Res<f64> {
    require(!matches!(value, Scalar::Bool(_)), ErrorValue::Value)?;
    cx.number(value)
}

functions!(
    /// A number without its sign.
    #[name("ABS", "ASS")]
    #[example("ABS(-4)", "4")]
    fn abs(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.abs())
    }

    /// 1 for a positive number, -1 for a negative one, and 0 for 0.
    #[name("SIGN", "SEGNO")]
    #[example("SIGN(-4)", "-1")]
    fn sign(_: &Cx, number: f64) -> Res<f64> {
        Ok(if number == 0.0 { 0.0 } else { number.signum() })
    }

    /// The square root.
    #[name("SQRT", "RADQ")]
    #[example("SQRT(16)", "4")]
    fn sqrt(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.sqrt())
    }

    /// The square root of a number times pi.
    #[name("SQRTPI", "RADQ.PI.GRECO")]
    #[example("SQRTPI(2)", "~2.506628")]
    #[toolpak]
    fn sqrtpi(_: &Cx, number: f64) -> Res<f64> {
        Ok((number * PI).sqrt())
    }

    /// Raises a number to a power, like `^`.
    #[name("POWER", "POTENZA")]
    #[example("POWER(2,10)", "1024")]
    fn power(_: &Cx, number: f64, exponent: f64) -> Res<f64> {
        calc::power(number, exponent)
    }

    /// Raises e to a power.
    #[name("EXP", "EXP")]
    #[example("EXP(1)", "~2.718282")]
    fn exp(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.exp())
    }

    /// The natural logarithm.
    #[name("LN", "LN")]
    #[example("LN(EXP(3))", "3")]
    fn ln(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.ln())
    }

    /// The logarithm to base 10.
    #[name("LOG10", "LOG10")]
    #[example("LOG10(1000)", "3")]
    fn log10(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.log10())
    }

    /// The logarithm to a base, which is 10 if left out.
    #[name("LOG", "LOG")]
    #[example("LOG(8,2)", "3")]
    fn log(_: &Cx, number: f64, base: OrBlank<f64>) -> Res<f64> {
        let Some(base) = base.0 else { return Ok(number.log10()) };
        domain(number > 0.0 && base > 0.0)?;
        match base {
            10.0 => Ok(number.log10()),
            2.0 => Ok(number.log2()),
            _ => divide(number.ln(), base.ln()),
        }
    }

    /// Multiplies numbers. Text and booleans in a range do not count.
    #[name("PRODUCT", "PRODOTTO")]
    #[example("PRODUCT(2,{3,4})", "24")]
    fn product(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, Counting::Product)?.ok()?.sum())
    }

    /// Adds up the squares of numbers.
    #[name("SUMSQ", "SOMMA.Q")]
    #[example("SUMSQ(3,4)", "25")]
    fn sumsq(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(total(cx, numbers, Counting::Squares)?.ok()?.sum())
    }

    /// A power series in x: the first power is n, and each further one is m higher.
    #[name("SERIESSUM", "SOMMA.SERIE")]
    #[example("SERIESSUM(10,0,1,{3,2,1})", "123")]
    #[toolpak]
    fn seriessum(cx: &Cx, x: f64, n: f64, m: f64, coefficients: Grid) -> Res<f64> {
        let term = |(place, value): (usize, &Scalar)| {
            Ok(listed_number(cx, value)? * calc::power(x, n + m * place as f64)?)
        };
        coefficients.values().enumerate().map(term).sum()
    }
);
