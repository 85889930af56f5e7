//! Bessel functions, the error function and steps.
//!
//! Excel's Bessel functions are the classic approximations of orders 0 and 1 (Hart's for J and Y,
//! Abramowitz and Stegun's for I and K), carried to other orders by recurrence. They are right
//! to about seven digits; these are the same, so as to agree with it to all digits.

use crate::functions::prelude::*;

/// 2/π, to the digits that the approximations have.
#[expect(clippy::approx_constant, reason = "more digits would not be Excel's")]
const TWO_OVER_PI: f64 = 0.636619772;

/// The coefficients start with the constant.
fn polynomial(x: f64, coefficients: &[f64]) -> f64 {
    coefficients.iter().rev().fold(0.0, |sum, coefficient| sum * x + coefficient)
}

/// J and Y from 8 on, where they are damped waves.
fn waves(x: f64, phase: f64, p: &[f64], q: &[f64]) -> (f64, f64) {
    let (z, (sin, cos)) = (8.0 / x, (x - phase).sin_cos());
    let (p, q, size) = (polynomial(z * z, p), z * polynomial(z * z, q), (TWO_OVER_PI / x).sqrt());
    (size * (cos * p - sin * q), size * (sin * p + cos * q))
}

#[rustfmt::skip]
mod table {
    pub const PHASES: [f64; 2] = [0.785398164, 2.356194491];
    // Excel's J0 has two digits of a coefficient swapped, and its J1 has a coefficient twice.
    pub const J_P: [&[f64]; 2] = [
        &[1.0, -0.1098628267e-2, 0.2734510407e-4, -0.2073370639e-5, 0.2093887211e-6],
        &[1.0, 0.183105e-2, -0.3516396496e-4, -0.3516396496e-4, 0.2457520174e-5, -0.240337019e-6],
    ];
    pub const Y_P: [&[f64]; 2] = [
        &[1.0, -0.1098628627e-2, 0.2734510407e-4, -0.2073370639e-5, 0.2093887211e-6],
        &[1.0, 0.183105e-2, -0.3516396496e-4, 0.2457520174e-5, -0.240337019e-6],
    ];
    pub const Q: [&[f64]; 2] = [
        &[-0.1562499995e-1, 0.1430488765e-3, -0.6911147651e-5, 0.7621095161e-6, -0.934945152e-7],
        &[0.04687499995, -0.2002690873e-3, 0.8449199096e-5, -0.88228987e-6, 0.105787412e-6],
    ];
    /// Numerators and denominators.
    pub const J: [[&[f64]; 2]; 2] = [[
        &[57568490574.0, -13362590354.0, 651619640.7, -11214424.18, 77392.33017, -184.9052456],
        &[57568490411.0, 1029532985.0, 9494680.718, 59272.64853, 267.8532712, 1.0],
    ], [
        &[72362614232.0, -7895059235.0, 242396853.1, -2972611.439, 15704.48260, -30.16036606],
        &[144725228442.0, 2300535178.0, 18583304.74, 99447.43394, 376.9991397, 1.0],
    ]];
    pub const Y: [[&[f64]; 2]; 2] = [[
        &[-2957821389.0, 7062834065.0, -512359803.6, 10879881.29, -86327.92757, 228.4622733],
        &[40076544269.0, 745249964.8, 7189466.438, 47447.26470, 226.1030244, 1.0],
    ], [
        &[-4.900604943e12, 1.275274390e12, -5.153438139e10, 7.349264551e8, -4.237922726e6, 8511.937935],
        &[2.499580570e13, 4.244419664e11, 3.733650367e9, 2.245904002e7, 102042.605, 354.9632885, 1.0],
    ]];
    pub const I_NEAR: [&[f64]; 2] = [
        &[1.0, 3.5156229, 3.0899424, 1.2067492, 0.2659732, 0.0360768, 0.0045813],
        &[0.5, 0.87890594, 0.51498869, 0.15084934, 0.02658733, 0.00301532, 0.00032411],
    ];
    pub const I_FAR: [&[f64]; 2] = [
        &[0.39894228, 0.01328592, 0.00225319, -0.00157565, 0.00916281, -0.02057706, 0.02635537,
            -0.01647633, 0.00392377],
        &[0.39894228, -0.03988024, -0.00362018, 0.00163801, -0.01031555, 0.02282967, -0.02895312,
            0.01787654, -0.00420059],
    ];
    pub const K_NEAR: [&[f64]; 2] = [
        &[-0.57721566, 0.42278420, 0.23069756, 0.03488590, 0.00262698, 0.00010750, 0.0000074],
        &[1.0, 0.15443144, -0.67278579, -0.18156897, -0.01919402, -0.00110404, -0.00004686],
    ];
    pub const K_FAR: [&[f64]; 2] = [
        &[1.25331414, -0.07832358, 0.02189568, -0.01062446, 0.00587872, -0.00251540, 0.00053208],
        &[1.25331414, 0.23498619, -0.03655620, 0.01504268, -0.00780353, 0.00325614, -0.00068245],
    ];
}

// In the four that follow, `x` is not negative and `order` is 0 or 1.

fn j(x: f64, order: usize) -> f64 {
    if x >= 8.0 {
        return waves(x, table::PHASES[order], table::J_P[order], table::Q[order]).0;
    }
    let [above, below] = table::J[order].map(|terms| polynomial(x * x, terms));
    x.powi(order as i32) * above / below
}

fn y(x: f64, order: usize) -> f64 {
    if x >= 8.0 {
        return waves(x, table::PHASES[order], table::Y_P[order], table::Q[order]).1;
    }
    let [above, below] = table::Y[order].map(|terms| polynomial(x * x, terms));
    x.powi(order as i32) * above / below + TWO_OVER_PI * (j(x, order) * x.ln() - order as f64 / x)
}

fn i(x: f64, order: usize) -> f64 {
    if x >= 3.75 {
        return x.exp() / x.sqrt() * polynomial(3.75 / x, table::I_FAR[order]);
    }
    x.powi(order as i32) * polynomial((x / 3.75).powi(2), table::I_NEAR[order])
}

fn k(x: f64, order: usize) -> f64 {
    if x > 2.0 {
        return (-x).exp() / x.sqrt() * polynomial(2.0 / x, table::K_FAR[order]);
    }
    let (log, rest) = ((x / 2.0).ln() * i(x, order), polynomial(x * x / 4.0, table::K_NEAR[order]));
    if order == 0 { rest - log } else { log + rest / x }
}

/// The order as a whole number. Also charges the work of its recurrence.
fn checked(cx: &Cx, order: f64) -> Res<usize> {
    domain((0.0..=f64::from(i32::MAX)).contains(&order))?;
    cx.charge_work(order as u64).map(|()| order as usize)
}

/// From orders 0 and 1 up. `sign` is -1 for J and Y, and 1 for the modified functions.
fn upwards(function: fn(f64, usize) -> f64, sign: f64, x: f64, order: usize) -> f64 {
    let step = |(below, at): (f64, f64), n| (at, n as f64 * (2.0 / x) * at + sign * below);
    (1..=order).fold((function(x, 0), function(x, 1)), step).0
}

/// Miller's method: down from an arbitrary start well above `order`. It gives, on one unknown
/// scale, the values at `order` and at 0, and the sum of those at even orders.
fn downwards(sign: f64, x: f64, order: usize, start: usize) -> (f64, f64, f64) {
    let (mut above, mut at, mut wanted, mut evens) = (0.0, 1.0, 0.0, 0.0);
    for n in (1..=start).rev() {
        (above, at) = (at, n as f64 * (2.0 / x) * at + sign * above);
        if at.abs() > 1e10 {
            [above, at, wanted, evens] = [above, at, wanted, evens].map(|value| value / at.abs());
        }
        evens += if n % 2 == 1 { at } else { 0.0 };
        wanted = if n == order { above } else { wanted };
    }
    (wanted, at, evens)
}

/// An order far enough above `order` for [`downwards`] to start from.
fn headroom(order: usize) -> usize {
    order + (40.0 * order as f64).sqrt() as usize
}

/// I and J are odd functions at odd orders.
fn mirrored(x: f64, order: usize, value: f64) -> f64 {
    if x < 0.0 && order % 2 == 1 { -value } else { value }
}

functions! {
    /// The Bessel function of the first kind, J.
    #[name("BESSELJ", "BESSEL.J")]
    #[example("ROUND(BESSELJ(1.9,2),6)", "0.329926")]
    #[toolpak]
    fn besselj(cx: &Cx, x: f64, order: f64) -> Res<f64> {
        let (order, size) = (checked(cx, order)?, x.abs());
        let value = if order < 2 || size > order as f64 {
            upwards(j, -1.0, size, order)
        } else if size < 1e-200 {
            0.0
        } else {
            let (wanted, first, evens) = downwards(-1.0, size, order, headroom(order) / 2 * 2);
            wanted / (2.0 * evens - first)
        };
        Ok(mirrored(x, order, value))
    }

    /// The Bessel function of the second kind, Y.
    #[name("BESSELY", "BESSEL.Y")]
    #[example("ROUND(BESSELY(2.5,1),6)", "0.145918")]
    #[toolpak]
    fn bessely(cx: &Cx, x: f64, order: f64) -> Res<f64> {
        domain(x > 0.0)?;
        Ok(upwards(y, -1.0, x, checked(cx, order)?))
    }

    /// The modified Bessel function of the first kind, I.
    #[name("BESSELI", "BESSEL.I")]
    #[example("ROUND(BESSELI(1.5,1),6)", "0.981666")]
    #[toolpak]
    fn besseli(cx: &Cx, x: f64, order: f64) -> Res<f64> {
        let (order, size) = (checked(cx, order)?, x.abs());
        let value = if order < 2 {
            i(size, order)
        } else if size < 1e-200 {
            0.0
        } else {
            let (wanted, first, _) = downwards(1.0, size, order, 2 * headroom(order));
            wanted / first * i(size, 0)
        };
        Ok(mirrored(x, order, value))
    }

    /// The modified Bessel function of the second kind, K.
    #[name("BESSELK", "BESSEL.K")]
    #[example("ROUND(BESSELK(1.5,1),6)", "0.277388")]
    #[toolpak]
    fn besselk(cx: &Cx, x: f64, order: f64) -> Res<f64> {
        domain(x > 0.0)?;
        Ok(upwards(k, 1.0, x, checked(cx, order)?))
    }

    /// The error function from 0 to a limit, or between two limits.
    #[name("ERF", "FUNZ.ERRORE")]
    #[example("ERF(1)", "0.842700792949715")]
    #[toolpak]
    fn erf(_: &Cx, lower: f64, upper: Option<f64>) -> Res<f64> {
        Ok(upper.map_or(libm::erf(lower), |upper| libm::erf(upper) - libm::erf(lower)))
    }

    /// The error function from 0 to a limit.
    #[name("ERF.PRECISE", "FUNZ.ERRORE.PRECISA")]
    #[example("ERF.PRECISE(1)", "0.842700792949715")]
    #[toolpak]
    fn erf_precise(_: &Cx, x: f64) -> Res<f64> {
        Ok(libm::erf(x))
    }

    /// The error function from a limit to infinity: 1 less `ERF`.
    #[name("ERFC", "FUNZ.ERRORE.COMP")]
    #[example("ERFC(1)", "0.157299207050285")]
    #[toolpak]
    fn erfc(_: &Cx, x: f64) -> Res<f64> {
        Ok(libm::erfc(x))
    }

    /// The same as `ERFC`.
    #[name("ERFC.PRECISE", "FUNZ.ERRORE.COMP.PRECISA")]
    #[example("ERFC.PRECISE(1)", "0.157299207050285")]
    #[toolpak]
    fn erfc_precise(cx: &Cx, x: f64) -> Res<f64> {
        erfc(cx, x)
    }

    /// 1 if two numbers are equal, else 0. The second is 0 if it is left out.
    #[name("DELTA", "DELTA")]
    #[example("DELTA(5,5)", "1")]
    #[toolpak]
    fn delta(_: &Cx, number1: f64, number2: Option<f64>) -> Res<f64> {
        Ok(f64::from(number1 == number2.unwrap_or(0.0)))
    }

    /// 1 if a number is at least the step, else 0. The step is 0 if it is left out.
    #[name("GESTEP", "SOGLIA")]
    #[example("GESTEP(5,4)", "1")]
    #[toolpak]
    fn gestep(_: &Cx, number: f64, step: Option<f64>) -> Res<f64> {
        Ok(f64::from(number >= step.unwrap_or(0.0)))
    }
}
