//! Whole numbers in other bases, and in Roman numerals.

use super::combinatorics::{LAST_EXACT, whole};
use crate::functions::prelude::*;

const LETTERS: [(char, i64); 7] =
    [('M', 1000), ('D', 500), ('C', 100), ('L', 50), ('X', 10), ('V', 5), ('I', 1)];

/// The most characters that a numeral has.
const LONGEST: usize = 255;

fn checked_radix(radix: i64) -> Res<u32> {
    domain((2..=36).contains(&radix)).map(|()| radix as u32)
}

functions!(
    /// Writes a whole number in a base from 2 to 36, with zeros in front up to a length.
    #[name("BASE", "BASE")]
    #[example("BASE(255,16,4)", "\"00FF\"")]
    fn base(_: &Cx, number: f64, radix: i64, length: Option<f64>) -> Res<String> {
        let (radix, length) = (checked_radix(radix)?, whole(length.unwrap_or(0.0))? as usize);
        domain(number <= LAST_EXACT && length <= LONGEST)?;
        let (mut rest, mut digits) = (whole(number)? as u64, Vec::new());
        while rest > 0 || digits.len() < length.max(1) {
            digits.extend(char::from_digit((rest % u64::from(radix)) as u32, radix));
            rest /= u64::from(radix);
        }
        Ok(digits.iter().rev().map(char::to_ascii_uppercase).collect())
    }

    /// Reads a whole number written in a base from 2 to 36.
    #[name("DECIMAL", "DECIMALE")]
    #[example("DECIMAL(\"FF\",16)", "255")]
    fn decimal(_: &Cx, text: Text, radix: i64) -> Res<f64> {
        let radix = checked_radix(radix)?;
        require(text.chars().count() <= LONGEST, ErrorValue::Value)?;
        text.trim_start().chars().try_fold(0.0, |number, digit| {
            Ok(number * f64::from(radix) + f64::from(digit.to_digit(radix).ok_or(ErrorValue::Num)?))
        })
    }

    /// Writes a number up to 3999 in Roman numerals. Forms 1 to 4 are ever shorter.
    #[name("ROMAN", "ROMANO")]
    #[example("ROMAN(1999)", "\"MCMXCIX\"")]
    fn roman(cx: &Cx, number: f64, form: Option<Scalar>) -> Res<String> {
        let form = match form {
            None | Some(Scalar::Bool(true)) => 0.0,
            Some(Scalar::Bool(false)) => 4.0,
            Some(form) => cx.number(&form)?.trunc(),
        };
        require((0.0..4000.0).contains(&number) && (0.0..=4.0).contains(&form), ErrorValue::Value)?;
        let (mut rest, mut numeral) = (number as i64, String::new());
        for (place, (letter, value)) in LETTERS.into_iter().enumerate() {
            numeral.extend(std::iter::repeat_n(letter, (rest / value) as usize));
            rest %= value;
            // The next power of ten may be taken away, and with each form one smaller letter.
            let smaller = LETTERS.iter().skip(place / 2 * 2 + 2).take(form as usize + 1);
            if let Some((before, less)) =
                smaller.filter(|(_, less)| value - less <= rest).min_by_key(|l| l.1)
            {
                numeral.extend([*before, letter]);
                rest -= value - less;
            }
        }
        Ok(numeral)
    }

    /// Reads a Roman numeral.
    #[name("ARABIC", "ARABO")]
    #[example("ARABIC(\"MCMXCIX\")", "1999")]
    fn arabic(_: &Cx, text: Text) -> Res<i64> {
        require(text.len() <= LONGEST, ErrorValue::Value)?;
        let text = text.trim_matches(' ').to_ascii_uppercase();
        domain(text != "-")?;
        let (sign, numeral) = text.strip_prefix('-').map_or((1, &*text), |rest| (-1, rest));
        let (mut number, mut largest) = (0, 0);
        for letter in numeral.chars().rev() {
            let value = LETTERS.iter().find(|known| known.0 == letter).ok_or(ErrorValue::Value)?.1;
            number += if value < largest { -value } else { value };
            largest = largest.max(value);
        }
        Ok(sign * number)
    }
);
