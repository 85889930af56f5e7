//! Excel shows, compares and rounds numbers at 15 significant digits.

use std::cmp::Ordering;

/// `n` with 15 digits, as in `1.50000000000000e3`. Excel drops a 16th digit that is exactly 5,
/// where Rust would round to even.
fn scientific(n: f64) -> String {
    let n = if is_exact_tie(n) { n.abs().next_down().copysign(n) } else { n };
    format!("{n:.14e}")
}

/// Whether `n` has exactly 16 significant digits, of which the last is 5.
fn is_exact_tie(n: f64) -> bool {
    // `n` is an odd number times a power of two. As 2 is 10/5, its digits are that number
    // divided by the same power of five.
    let mantissa = n.to_bits() & ((1 << 52) - 1) | 1 << 52;
    let odd = mantissa >> mantissa.trailing_zeros();
    let power = (n.to_bits() >> 52 & 0x7ff) as i32 - 1075 + mantissa.trailing_zeros() as i32;
    let digits = match 5u64.checked_pow(power.unsigned_abs()) {
        Some(fives) if power < 0 => odd.saturating_mul(fives),
        Some(fives) if odd.is_multiple_of(fives) => odd / fives,
        _ => return false,
    };
    (10u64.pow(15)..10u64.pow(16)).contains(&digits) && digits.is_multiple_of(5)
}

/// The 15 significant digits of `n`'s size, and the power of ten of the first.
pub fn digits(n: f64) -> (u64, i32) {
    let text = scientific(n.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let digits = mantissa.bytes().filter(u8::is_ascii_digit);
    (digits.fold(0, |all, d| all * 10 + u64::from(d - b'0')), exponent.parse().unwrap_or(0))
}

/// Whether `n` is whole and has at most 15 digits, so that nothing needs rounding.
#[inline]
pub fn is_small_integer(n: f64) -> bool {
    n.abs() < 1e15 && n == (n as i64) as f64
}

/// The number nearest to `n`'s first 15 digits.
pub fn snap(n: f64) -> f64 {
    if is_small_integer(n) { n } else { scientific(n).parse().unwrap_or(n) }
}

/// Numbers that agree to 15 digits are equal.
#[inline(always)]
pub fn compare(a: f64, b: f64) -> Ordering {
    let close = (a - b).abs() <= a.abs() * 1e-14 && a != b;
    if close && snap(a) == snap(b) { Ordering::Equal } else { (a > b).cmp(&(a < b)) }
}

/// `a + b`, but 0 when all that is left of them is rounding error. Excel does this in the
/// last step of a formula and of a `SUM`.
#[inline]
pub fn add_cleanly(a: f64, b: f64) -> f64 {
    let sum = a + b;
    // Less than 8 units in the last place of `a`.
    let power_of_two = f64::from_bits(a.to_bits() & (0x7ff << 52));
    if sum.abs() < power_of_two * (8.0 * f64::EPSILON) { 0.0 } else { sum }
}

/// Rounds `n` to `places` decimals with `step`, such as `f64::round`, as if `n` were the
/// decimal number that it shows: 1.005 is a tie.
pub fn round_with(n: f64, places: i64, step: fn(f64) -> f64) -> f64 {
    let places = places.clamp(-308, 308) as i32;
    let scale = match places.abs() {
        exact @ ..=22 => 10f64.powi(exact),
        large => libm::exp10(f64::from(large)),
    };
    let scaled = if places < 0 { n / scale } else { n * scale };
    if scaled.abs() >= 1e15 {
        return if places < 0 && n.abs() < 1e30 { step(scaled) * scale } else { n };
    }
    // A quotient too small to be held is still not 0, and `ROUNDUP` must move it.
    let scaled = if scaled == 0.0 && n != 0.0 { f64::MIN_POSITIVE.copysign(n) } else { scaled };
    // Only next to a whole or a half can the 16th digit change the result.
    let doubt = scaled.abs() * 1e-14;
    let whole = step(scaled - doubt);
    let whole = if whole == step(scaled + doubt) { whole } else { step(snap(scaled)) };
    if places < 0 { whole * scale } else { whole / scale }
}

/// Excel's `ROUND`: halves go away from zero.
pub fn round(n: f64, places: i64) -> f64 {
    round_with(n, places, f64::round)
}

/// Appends `n` as the formula bar shows it, with this decimal mark.
pub fn write_shown(out: &mut String, n: f64, mark: char) {
    if is_small_integer(n) {
        return out.push_str(itoa::Buffer::new().format(n as i64));
    }
    write_digits(out, n < 0.0, digits(n), mark);
}

/// Appends `n` as `&` writes it: from an exponent of 99 on, with one digit less.
pub fn write(out: &mut String, n: f64, mark: char) {
    if is_small_integer(n) {
        return out.push_str(itoa::Buffer::new().format(n as i64));
    }
    let (mut digits, mut exponent) = digits(n);
    if exponent.abs() >= 99 {
        digits = (digits + 5) / 10;
        exponent += i32::from(digits == 10u64.pow(14));
    }
    write_digits(out, n < 0.0, (digits, exponent), mark);
}

fn write_digits(out: &mut String, negative: bool, (digits, exponent): (u64, i32), mark: char) {
    if negative {
        out.push('-');
    }
    let digits = digits.to_string();
    let digits = digits.trim_end_matches('0');
    let whole = (exponent + 1).max(0) as usize;
    let zeros = (-exponent - 1).max(0) as usize;
    // Plain notation while it fits in 20 characters.
    out.push_str(&if whole > 20 || 2 + zeros + digits.len() > 20 {
        let (first, rest) = digits.split_at(1);
        let mark = if rest.is_empty() { String::new() } else { mark.into() };
        format!("{first}{mark}{rest}E{exponent:+03}")
    } else if whole == 0 {
        format!("0{mark}{}{digits}", "0".repeat(zeros))
    } else if whole >= digits.len() {
        format!("{digits:0<whole$}")
    } else {
        format!("{}{mark}{}", &digits[..whole], &digits[whole..])
    });
}
