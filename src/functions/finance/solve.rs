//! Finding the rate at which some payments balance.

use crate::functions::prelude::*;

/// No search here tries more rates than this.
pub const MOST_TRIES: u64 = 500;

/// The secant method from `a` and `b`, which stops where Excel's does: when both the step and
/// the balance are under 1e-7. Among amounts as large as `scale`, rounding may leave more.
pub fn secant(balance: impl Fn(f64) -> f64, a: f64, b: f64, scale: f64) -> Option<f64> {
    // Each is a rate and its balance.
    let (mut old, mut new) = ((a, balance(a)), (b, balance(b)));
    for _ in 0..200 {
        let next = new.0 - new.1 * (new.0 - old.0) / (new.1 - old.1);
        if !next.is_finite() {
            return None;
        }
        (old, new) = (new, (next, balance(next)));
        if (new.0 - old.0).abs() < 1e-7 && new.1.abs() < (scale * 1e-14).max(1e-7) {
            return Some(next);
        }
    }
    None
}

/// The rate above -1 that is nearest to `guess` and at which `balance` changes sign.
pub fn nearest_rate(balance: impl Fn(f64) -> f64, guess: f64) -> Res<f64> {
    let start = balance(guess);
    let crossed = |rate: f64| rate > -1.0 && balance(rate) * start.signum() <= 0.0;
    // Ever longer steps go out on both sides. The first that crosses is then halved.
    let mut near = [guess; 2];
    for step in 0..60 {
        for (near, side) in near.iter_mut().zip([1.0, -1.0]) {
            let mut far = (guess.ln_1p() + side * 0.01 * 1.15f64.powi(step)).exp_m1();
            if crossed(far) {
                for _ in 0..100 {
                    let middle = near.midpoint(far);
                    if crossed(middle) { far = middle } else { *near = middle }
                }
                return Ok(far);
            }
            *near = far;
        }
    }
    Err(ErrorValue::Num)
}
