//! Complex numbers, which are text such as `3+4i`.
//!
//! The text shows 15 digits, rounding errors and all, so each formula here is the one whose errors
//! are most like Excel's.

use std::f64::consts::{LOG2_E, LOG10_E, PI};

use num_complex::Complex64;

use super::complex_text::Complex;
use crate::functions::aggregate::gather::each_grid;
use crate::functions::prelude::*;

/// Combines all values of all arguments. An empty cell counts as 0 only when it is given alone.
fn fold<'a>(
    cx: &Cx<'a>,
    numbers: Rest<'a, Whole<'a>>,
    operation: fn(Complex64, Complex64) -> Complex64,
) -> Res<String> {
    let mut all: Option<Complex> = None;
    let mut add = |value: &Scalar| {
        let next = Complex::of(value, cx.locale.region())?;
        all = Some(all.map_or(Ok(next), |all| all.with(next, operation))?);
        Ok(())
    };
    for operand in numbers {
        match operand?.0 {
            Operand::Omitted => {}
            operand => each_grid(cx, operand, |grid| match grid.size() {
                (1, 1) => add(grid.get(0, 0)),
                _ => grid.each(|_, _, value| add(value)),
            })?,
        }
    }
    all.map_or(Ok("0".into()), |all| all.text(cx))
}

fn modulus(z: Complex64) -> f64 {
    let (large, small) = (z.re.abs().max(z.im.abs()), z.re.abs().min(z.im.abs()));
    if small == 0.0 { large } else { large * (1.0 + (small / large).powi(2)).sqrt() }
}

fn argument(z: Complex64) -> f64 {
    if z.re < 0.0 { (z.im / z.re).atan() + PI.copysign(z.im) } else { z.arg() }
}

/// Smith's division, which squares nothing and so does not overflow early.
fn divide(a: Complex64, b: Complex64) -> Complex64 {
    if b.re.abs() < b.im.abs() {
        return divide(Complex64::new(a.im, -a.re), Complex64::new(b.im, -b.re));
    }
    let ratio = b.im / b.re;
    Complex64::new(a.re + ratio * a.im, a.im - ratio * a.re) / (b.re + ratio * b.im)
}

fn inverse(z: Complex64) -> Complex64 {
    if z.is_infinite() { Complex64::ZERO } else { divide(Complex64::ONE, z) }
}

/// Far from the real axis, where the usual formula overflows, it is `i` or `-i`.
fn tangent(z: Complex64) -> Complex64 {
    if z.im.abs() > 350.0 { Complex64::new(0.0, z.im.signum()) } else { z.tan() }
}

fn logarithm(z: Complex64) -> Complex64 {
    Complex64::new(z.norm().ln(), argument(z))
}

functions! {
    /// The complex number with a real and an imaginary part, written with `i` or `j`.
    #[name("COMPLEX", "COMPLESSO")]
    #[example("COMPLEX(3,-4)", "\"3-4i\"")]
    #[toolpak]
    fn complex(cx: &Cx, real: f64, imaginary: f64, suffix: Option<Text>) -> Res<String> {
        let suffix = suffix.unwrap_or_default();
        require(matches!(suffix.as_str(), "" | "i" | "j"), ErrorValue::Value)?;
        Complex { z: Complex64::new(real, imaginary), unit: suffix.chars().next() }.text(cx)
    }

    /// The real part of a complex number.
    #[name("IMREAL", "COMP.PARTE.REALE")]
    #[example("IMREAL(\"3+4i\")", "3")]
    #[toolpak]
    fn imreal(_: &Cx, number: Complex) -> Res<f64> {
        Ok(number.z.re)
    }

    /// The imaginary part of a complex number.
    #[name("IMAGINARY", "COMP.IMMAGINARIO")]
    #[example("IMAGINARY(\"3+4i\")", "4")]
    #[toolpak]
    fn imaginary(_: &Cx, number: Complex) -> Res<f64> {
        Ok(number.z.im)
    }

    /// The distance of a complex number from 0.
    #[name("IMABS", "COMP.MODULO")]
    #[example("IMABS(\"3+4i\")", "5")]
    #[toolpak]
    fn imabs(_: &Cx, number: Complex) -> Res<f64> {
        Ok(modulus(number.z))
    }

    /// The angle of a complex number, in radians.
    #[name("IMARGUMENT", "COMP.ARGOMENTO")]
    #[example("IMARGUMENT(\"i\")", "1.5707963267949")]
    #[toolpak]
    fn imargument(_: &Cx, number: Complex) -> Res<f64> {
        require(number.z != Complex64::ZERO, ErrorValue::Div0).map(|()| argument(number.z))
    }

    /// A complex number with the sign of its imaginary part changed.
    #[name("IMCONJUGATE", "COMP.CONIUGATO")]
    #[example("IMCONJUGATE(\"3+4i\")", "\"3-4i\"")]
    #[toolpak]
    fn imconjugate(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| z.conj())
    }

    /// The sum of complex numbers.
    #[name("IMSUM", "COMP.SOMMA")]
    #[example("IMSUM(\"3+4i\",\"5-3i\")", "\"8+i\"")]
    #[toolpak]
    fn imsum(cx: &Cx, numbers: Rest<Whole>) -> Res<String> {
        fold(cx, numbers, |a, b| a + b)
    }

    /// One complex number less another.
    #[name("IMSUB", "COMP.DIFF")]
    #[example("IMSUB(\"13+4i\",\"5+3i\")", "\"8+i\"")]
    #[toolpak]
    fn imsub(cx: &Cx, number1: Complex, number2: Complex) -> Res<String> {
        number1.with(number2, |a, b| a - b)?.text(cx)
    }

    /// The product of complex numbers.
    #[name("IMPRODUCT", "COMP.PRODOTTO")]
    #[example("IMPRODUCT(\"3+4i\",\"5-3i\")", "\"27+11i\"")]
    #[toolpak]
    fn improduct(cx: &Cx, numbers: Rest<Whole>) -> Res<String> {
        fold(cx, numbers, |a, b| a * b)
    }

    /// One complex number divided by another.
    #[name("IMDIV", "COMP.DIV")]
    #[example("IMDIV(\"27+11i\",\"5-3i\")", "\"3+4i\"")]
    #[toolpak]
    fn imdiv(cx: &Cx, number1: Complex, number2: Complex) -> Res<String> {
        number1.with(number2, divide)?.text(cx)
    }

    /// A complex number raised to a real power.
    #[name("IMPOWER", "COMP.POTENZA")]
    #[example("IMPOWER(\"2+3i\",2)", "\"-5+12i\"")]
    #[toolpak]
    fn impower(cx: &Cx, number: Complex, power: f64) -> Res<String> {
        domain(number.z != Complex64::ZERO || power > 0.0)?;
        number.map(cx, |z| Complex64::from_polar(modulus(z).powf(power), argument(z) * power))
    }

    /// The square root of a complex number.
    #[name("IMSQRT", "COMP.RADQ")]
    #[example("IMSQRT(\"3+4i\")", "\"2+i\"")]
    #[toolpak]
    fn imsqrt(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| Complex64::from_polar(modulus(z).sqrt(), argument(z) / 2.0))
    }

    /// The number e raised to a complex number.
    #[name("IMEXP", "COMP.EXP")]
    #[example("IMEXP(\"i\")", "\"0.54030230586814+0.841470984807897i\"")]
    #[toolpak]
    fn imexp(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, Complex64::exp)
    }

    /// The natural logarithm of a complex number.
    #[name("IMLN", "COMP.LN")]
    #[example("IMLN(\"i\")", "\"1.5707963267949i\"")]
    #[toolpak]
    fn imln(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, logarithm)
    }

    /// The base-10 logarithm of a complex number.
    #[name("IMLOG10", "COMP.LOG10")]
    #[example("IMLOG10(\"10i\")", "\"1+0.682188176920921i\"")]
    #[toolpak]
    fn imlog10(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| logarithm(z) * LOG10_E)
    }

    /// The base-2 logarithm of a complex number.
    #[name("IMLOG2", "COMP.LOG2")]
    #[example("IMLOG2(\"1+i\")", "\"0.5+1.1330900354568i\"")]
    #[toolpak]
    fn imlog2(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| logarithm(z) * LOG2_E)
    }

    /// The sine of a complex number.
    #[name("IMSIN", "COMP.SEN")]
    #[example("IMSIN(\"i\")", "\"1.1752011936438i\"")]
    #[toolpak]
    fn imsin(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, Complex64::sin)
    }

    /// The cosine of a complex number.
    #[name("IMCOS", "COMP.COS")]
    #[example("IMCOS(\"i\")", "\"1.54308063481524\"")]
    #[toolpak]
    fn imcos(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, Complex64::cos)
    }

    /// The tangent of a complex number.
    #[name("IMTAN", "COMP.TAN")]
    #[example("IMTAN(\"i\")", "\"0.761594155955765i\"")]
    #[toolpak]
    fn imtan(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, tangent)
    }

    /// The cotangent of a complex number.
    #[name("IMCOT", "COMP.COT")]
    #[example("IMCOT(\"i\")", "\"-1.31303528549933i\"")]
    #[toolpak]
    fn imcot(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| inverse(tangent(z)))
    }

    /// The secant of a complex number.
    #[name("IMSEC", "COMP.SEC")]
    #[example("IMSEC(\"i\")", "\"0.648054273663885\"")]
    #[toolpak]
    fn imsec(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| inverse(z.cos()))
    }

    /// The cosecant of a complex number.
    #[name("IMCSC", "COMP.CSC")]
    #[example("IMCSC(\"i\")", "\"-0.850918128239322i\"")]
    #[toolpak]
    fn imcsc(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| inverse(z.sin()))
    }

    /// The hyperbolic sine of a complex number.
    #[name("IMSINH", "COMP.SENH")]
    #[example("IMSINH(\"i\")", "\"0.841470984807897i\"")]
    #[toolpak]
    fn imsinh(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, Complex64::sinh)
    }

    /// The hyperbolic cosine of a complex number.
    #[name("IMCOSH", "COMP.COSH")]
    #[example("IMCOSH(\"i\")", "\"0.54030230586814\"")]
    #[toolpak]
    fn imcosh(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, Complex64::cosh)
    }

    /// The hyperbolic secant of a complex number.
    #[name("IMSECH", "COMP.SECH")]
    #[example("IMSECH(\"i\")", "\"1.85081571768093\"")]
    #[toolpak]
    fn imsech(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| inverse(z.cosh()))
    }

    /// The hyperbolic cosecant of a complex number.
    #[name("IMCSCH", "COMP.CSCH")]
    #[example("IMCSCH(\"i\")", "\"-1.18839510577812i\"")]
    #[toolpak]
    fn imcsch(cx: &Cx, number: Complex) -> Res<String> {
        number.map(cx, |z| inverse(z.sinh()))
    }
}
