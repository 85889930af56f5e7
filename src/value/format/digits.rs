//! Numbers: fixed, scientific, fractions and General. None of them is negative here.

use super::{Region, Section, Token};
use crate::value::number;

/// `n` in a section with digit placeholders, and whether it was rounded to zero.
pub fn write(section: &Section, n: f64, region: &Region) -> (String, bool) {
    let mut out = String::new();
    let thousands = section.grouped.then_some(region.thousands_mark);
    if let Some(slash) = section.tokens.iter().position(|token| *token == Token::Slash) {
        let n = (n * 10f64.powi(section.scale)).min(f64::MAX);
        let is_zero = write_fraction(&mut out, section.tokens.split_at(slash), n, thousands);
        return (out, is_zero);
    }
    let [whole, decimals, exponent] = parts(&section.tokens);
    let power = (!exponent.is_empty()).then(|| power(n, count(whole), count(decimals)));
    let (mut digits, fraction) =
        fixed(n, power.map_or(section.scale, |power| -power), count(decimals));
    let is_zero = digits.is_empty() && fraction.is_empty();
    if is_zero && power.is_some() {
        digits = "0".repeat(count(whole) as usize);
    }
    write_whole(&mut out, whole, &digits, thousands);
    let mut fraction = fraction.chars();
    for token in decimals {
        out.extend(match token {
            Token::Point => Some(region.decimal_mark),
            Token::Digit(place) => fraction.next().or(padding(*place)),
            other => other.literal(),
        });
    }
    if let (Some(power), [Token::Exponent(letter, plus), rest @ ..]) = (power, exponent) {
        let (gap, places) = split(rest, Token::is_digit);
        out.push(*letter);
        write_whole(&mut out, gap, "", None);
        if power < 0 {
            out.push('-');
        } else if *plus {
            out.push('+');
        }
        write_whole(&mut out, places, &power.abs().to_string(), None);
    }
    (out, is_zero)
}

/// The decimal places of `n` that a section shows, if it is a fixed or a scientific one.
pub fn places(section: &Section, n: f64) -> Option<i32> {
    let [whole, decimals, exponent] = parts(&section.tokens);
    let (whole, decimals) = (count(whole), count(decimals));
    let shift = if exponent.is_empty() { section.scale } else { -power(n.abs(), whole, decimals) };
    (whole + decimals > 0 && !section.tokens.contains(&Token::Slash)).then_some(decimals + shift)
}

/// As many digits as fit in 11 characters.
pub fn general(n: f64, region: &Region) -> String {
    let plain = |shift, places| match fixed(n, shift, places) {
        (whole, fraction) if fraction.is_empty() => format!("{whole:0>1}"),
        (whole, fraction) => format!("{whole:0>1}{}{fraction}", region.decimal_mark),
    };
    let text = match number::digits(n).1 {
        size @ -4..=10 => plain(0, (9 - size).clamp(0, 9)),
        -9..-4 => plain(0, 12),
        _ => String::new(),
    };
    if (1..=11).contains(&text.len()) {
        return text;
    }
    let places = if (1e-99..1e100).contains(&n) { 5 } else { 4 };
    let power = power(n, 1, places);
    format!("{}E{power:+03}", plain(-power, places))
}

fn split(tokens: &[Token], at: impl Fn(&Token) -> bool) -> (&[Token], &[Token]) {
    tokens.split_at(tokens.iter().position(at).unwrap_or(tokens.len()))
}

/// What comes before the point, from the point on, and from the exponent on.
fn parts(tokens: &[Token]) -> [&[Token]; 3] {
    let (mantissa, exponent) = split(tokens, |token| matches!(token, Token::Exponent(..)));
    let (whole, decimals) = split(mantissa, |token| *token == Token::Point);
    [whole, decimals, exponent]
}

/// How many digit placeholders there are.
fn count(tokens: &[Token]) -> i32 {
    tokens.iter().filter(|token| token.is_digit()).count() as i32
}

/// What a placeholder shows when there is no digit for it.
fn padding(place: char) -> Option<char> {
    match place {
        '0' => Some('0'),
        '?' => Some(' '),
        _ => None,
    }
}

/// The digits of `n` times ten to the `shift`, rounded to `places`: those before the point
/// and those after it, without the zeros at either end.
fn fixed(n: f64, shift: i32, places: i32) -> (String, String) {
    let (digits, size) = number::digits(n);
    let spare = 14 - size - shift - places;
    let unit = 10u64.pow(spare.clamp(0, 18) as u32);
    let mut whole = ((digits + unit / 2) / unit).to_string();
    // Past the 15th digit come zeros.
    whole.extend((spare..0).map(|_| '0'));
    let mut whole = format!("{:0>1$}", whole.trim_start_matches('0'), places as usize);
    let mut fraction = whole.split_off(whole.len() - places as usize);
    fraction.truncate(fraction.trim_end_matches('0').len());
    (whole, fraction)
}

/// The exponent of scientific notation: a multiple of the places before the point.
fn power(n: f64, whole: i32, decimals: i32) -> i32 {
    let (size, step) = (number::digits(n).1, whole.max(1));
    let power = if whole == 0 && n != 0.0 { size + 1 } else { size.div_euclid(step) * step };
    let overflows = fixed(n, -power, decimals).0.len() > whole as usize;
    if overflows { power + step } else { power }
}

/// Fills placeholders from the right. The first takes all the digits that are left over.
fn write_whole(out: &mut String, tokens: &[Token], digits: &str, thousands: Option<char>) {
    let mut left = count(tokens) as usize;
    let mut next = left.max(digits.len());
    let mut write_down_to = |out: &mut String, last: usize, place: char| {
        while next > last {
            let digit = digits.len().checked_sub(next).map(|at| char::from(digits.as_bytes()[at]));
            next -= 1;
            let Some(c) = digit.or(padding(place)) else { continue };
            out.push(c);
            if next > 0 && next.is_multiple_of(3) {
                out.extend(thousands.map(|mark| if c == ' ' { c } else { mark }));
            }
        }
    };
    for token in tokens {
        if let Token::Digit(place) = token {
            left -= 1;
            write_down_to(out, left, *place);
        }
        out.extend(token.literal());
    }
    write_down_to(out, 0, '#');
}

/// Writes `n` with the tokens before the slash and from it on. Tells whether it shows as zero.
fn write_fraction(
    out: &mut String,
    (top, bottom): (&[Token], &[Token]),
    n: f64,
    thousands: Option<char>,
) -> bool {
    let after_last = |tokens: &[Token], digit: bool| {
        tokens.iter().rposition(|token| token.is_digit() == digit).map_or(0, |at| at + 1)
    };
    let (before, numerator) = top.split_at(after_last(&top[..after_last(top, true)], false));
    let (whole, gap) = before.split_at(match after_last(before, true) {
        0 => before.len(),
        end => end,
    });
    let is_below = |token: &Token| matches!(token, Token::Digit(_) | Token::Denominator(_));
    let (slash, bottom) = split(bottom, is_below);
    let (denominator, suffix) = split(bottom, |token| !is_below(token));
    let has = |tokens: &[Token], place| tokens.contains(&Token::Digit(place));

    let (mut above, below) = match denominator {
        [Token::Denominator(below), ..] => {
            (number::round(n.fract() * f64::from(*below), 0), f64::from(*below))
        }
        _ => nearest_fraction(n.fract(), 10f64.powi(count(denominator).min(7))),
    };
    let (mixed, mut units) = (count(whole) > 0, n.trunc());
    if !mixed {
        (units, above) = (0.0, (above + units * below).min(f64::MAX));
    } else if above == below {
        (units, above) = (units + 1.0, 0.0);
    }
    let is_zero = units == 0.0 && above == 0.0;
    let hidden = mixed && above == 0.0 && !has(numerator, '0');
    let digits = |n: f64| format!("{:0>1}", fixed(n, 0, 0).0);
    let shows_units = units > 0.0 || mixed && is_zero && (hidden || has(whole, '?'));
    write_whole(out, whole, &if shows_units { digits(units) } else { String::new() }, thousands);

    // A part that is left out keeps its width if the format aligns with `?`.
    let blank = |out: &mut String, from: usize, aligned: bool| {
        let width = out.drain(from..).count();
        out.extend(std::iter::repeat_n(' ', if aligned { width } else { 0 }));
    };
    let start = out.len();
    write_whole(out, gap, "", None);
    if !shows_units && !has(whole, '0') {
        blank(out, start, has(top, '?'));
    }
    write_whole(out, numerator, &digits(above), None);
    write_whole(out, slash, "", None);
    let mut below_text = String::new();
    write_whole(&mut below_text, denominator, &digits(below), None);
    out.push_str(&format!("{:<1$}", below_text.trim_start(), below_text.len()));
    if hidden {
        blank(out, start, has(top, '?') || has(denominator, '?'));
    }
    write_whole(out, suffix, "", None);
    is_zero
}

/// The last convergent of `n`'s continued fraction whose denominator is below `limit`.
fn nearest_fraction(n: f64, limit: f64) -> (f64, f64) {
    let (mut before, mut best, mut rest) = ((1.0, 0.0), (0.0, 1.0), n);
    while rest > 1e-10 {
        // Rounding error may leave a term just short of a whole number. It does in Excel too,
        // which shows 0.3 as 2/7.
        let term = (1.0 / rest).floor();
        let next = (term * best.0 + before.0, term * best.1 + before.1);
        if next.1 >= limit {
            break;
        }
        (before, best, rest) = (best, next, 1.0 / rest - term);
    }
    best
}
