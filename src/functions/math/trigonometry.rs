//! Circular and hyperbolic functions, and their inverses.

use std::f64::consts::{FRAC_PI_2, PI};

use super::arithmetic::divide;
use crate::functions::prelude::*;

/// Excel refuses an angle of 2^27 radians or more, and reduces the others by a pi of 64 bits.
/// That shows next to a zero or a pole: its `SIN(PI())` is 1.22515E-16, not 1.22465E-16.
fn sin_cos(angle: f64) -> Res<(f64, f64)> {
    const EXCESS_OF_ITS_PI: f64 = 5.016_557_612_668_332e-20;
    domain(angle.abs() < 134_217_728.0)?;
    let drift = (angle / FRAC_PI_2).round() / 2.0 * EXCESS_OF_ITS_PI;
    let (sin, cos) = angle.sin_cos();
    Ok((sin - drift * cos, cos + drift * sin))
}

fn reciprocal(number: f64) -> Res<f64> {
    divide(1.0, number)
}

functions!(
    /// The ratio of a circle's circumference to its diameter.
    #[name("PI", "PI.GRECO")]
    #[example("PI()", "~3.14159265")]
    fn pi(_: &Cx) -> Res<f64> {
        Ok(PI)
    }

    /// The sine of an angle in radians.
    #[name("SIN", "SEN")]
    #[example("SIN(PI()/6)", "0.5")]
    fn sin(_: &Cx, angle: f64) -> Res<f64> {
        Ok(sin_cos(angle)?.0)
    }

    /// The cosine of an angle in radians.
    #[name("COS", "COS")]
    #[example("COS(PI()/3)", "0.5")]
    fn cos(_: &Cx, angle: f64) -> Res<f64> {
        Ok(sin_cos(angle)?.1)
    }

    /// The tangent of an angle in radians.
    #[name("TAN", "TAN")]
    #[example("TAN(PI()/4)", "1")]
    fn tan(_: &Cx, angle: f64) -> Res<f64> {
        sin_cos(angle).map(|(sin, cos)| sin / cos)
    }

    /// The cotangent of an angle in radians.
    #[name("COT", "COT")]
    #[example("COT(PI()/4)", "1")]
    fn cot(_: &Cx, angle: f64) -> Res<f64> {
        sin_cos(angle).and_then(|(sin, cos)| divide(cos, sin))
    }

    /// The secant of an angle in radians.
    #[name("SEC", "SEC")]
    #[example("SEC(PI()/3)", "2")]
    fn sec(_: &Cx, angle: f64) -> Res<f64> {
        reciprocal(sin_cos(angle)?.1)
    }

    /// The cosecant of an angle in radians.
    #[name("CSC", "CSC")]
    #[example("CSC(PI()/6)", "2")]
    fn csc(_: &Cx, angle: f64) -> Res<f64> {
        reciprocal(sin_cos(angle)?.0)
    }

    /// The angle, from -pi/2 to pi/2, that has this sine.
    #[name("ASIN", "ARCSEN")]
    #[example("DEGREES(ASIN(0.5))", "30")]
    fn asin(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.asin())
    }

    /// The angle, from 0 to pi, that has this cosine.
    #[name("ACOS", "ARCCOS")]
    #[example("DEGREES(ACOS(0.5))", "60")]
    fn acos(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.acos())
    }

    /// The angle, between -pi/2 and pi/2, that has this tangent.
    #[name("ATAN", "ARCTAN")]
    #[example("DEGREES(ATAN(1))", "45")]
    fn atan(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.atan())
    }

    /// The angle, between 0 and pi, that has this cotangent.
    #[name("ACOT", "ARCCOT")]
    #[example("DEGREES(ACOT(-1))", "135")]
    fn acot(_: &Cx, number: f64) -> Res<f64> {
        Ok(1f64.atan2(number))
    }

    /// The angle, from -pi to pi, at which the point (x, y) lies.
    #[name("ATAN2", "ARCTAN.2")]
    #[example("DEGREES(ATAN2(-1,1))", "135")]
    fn atan2(_: &Cx, x: f64, y: f64) -> Res<f64> {
        require(x != 0.0 || y != 0.0, ErrorValue::Div0).map(|()| y.atan2(x))
    }

    /// The hyperbolic sine.
    #[name("SINH", "SENH")]
    #[example("SINH(LN(2))", "0.75")]
    fn sinh(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.sinh())
    }

    /// The hyperbolic cosine.
    #[name("COSH", "COSH")]
    #[example("COSH(LN(2))", "1.25")]
    fn cosh(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.cosh())
    }

    /// The hyperbolic tangent.
    #[name("TANH", "TANH")]
    #[example("TANH(LN(2))", "0.6")]
    fn tanh(_: &Cx, number: f64) -> Res<f64> {
        Ok(number.tanh())
    }

    /// The hyperbolic cotangent.
    #[name("COTH", "COTH")]
    #[example("COTH(LN(3))", "1.25")]
    fn coth(_: &Cx, number: f64) -> Res<f64> {
        reciprocal(number.tanh())
    }

    /// The hyperbolic secant.
    #[name("SECH", "SECH")]
    #[example("SECH(LN(2))", "0.8")]
    fn sech(_: &Cx, number: f64) -> Res<f64> {
        reciprocal(number.cosh())
    }

    /// The hyperbolic cosecant.
    #[name("CSCH", "CSCH")]
    #[example("CSCH(LN(3))", "0.75")]
    fn csch(_: &Cx, number: f64) -> Res<f64> {
        reciprocal(number.sinh())
    }

    /// The number that has this hyperbolic sine.
    #[name("ASINH", "ARCSENH")]
    #[example("EXP(ASINH(0.75))", "2")]
    fn asinh(_: &Cx, number: f64) -> Res<f64> {
        Ok(libm::asinh(number))
    }

    /// The positive number that has this hyperbolic cosine.
    #[name("ACOSH", "ARCCOSH")]
    #[example("EXP(ACOSH(1.25))", "2")]
    fn acosh(_: &Cx, number: f64) -> Res<f64> {
        domain(number >= 1.0).map(|()| libm::acosh(number))
    }

    /// The number that has this hyperbolic tangent.
    #[name("ATANH", "ARCTANH")]
    #[example("EXP(ATANH(0.6))", "2")]
    fn atanh(_: &Cx, number: f64) -> Res<f64> {
        Ok(libm::atanh(number))
    }

    /// The number that has this hyperbolic cotangent.
    #[name("ACOTH", "ARCCOTH")]
    #[example("EXP(ACOTH(1.25))", "3")]
    fn acoth(_: &Cx, number: f64) -> Res<f64> {
        Ok(libm::atanh(1.0 / number))
    }

    /// Turns radians into degrees.
    #[name("DEGREES", "GRADI")]
    #[example("DEGREES(PI())", "180")]
    fn degrees(_: &Cx, angle: f64) -> Res<f64> {
        Ok(angle.to_degrees())
    }

    /// Turns degrees into radians.
    #[name("RADIANS", "RADIANTI")]
    #[example("RADIANS(90)/PI()", "0.5")]
    fn radians(_: &Cx, angle: f64) -> Res<f64> {
        Ok(angle.to_radians())
    }
);
