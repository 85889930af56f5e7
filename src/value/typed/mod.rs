//! How text reads when it is typed in a cell.

mod moment;

pub use moment::moment;

use super::{Conventions, ErrorValue, Region, Scalar};

/// The value that a cell gets when `text` is typed in it. Formulas are the caller's business.
pub fn value(text: &str, locale: Conventions) -> Scalar {
    if text.is_empty() {
        Scalar::Blank
    } else if let Some(text) = text.strip_prefix('\'') {
        text.into()
    } else if let Some(number) = number(text, locale) {
        number.into()
    } else if let Some(boolean) = locale.lang.read_bool(text) {
        boolean.into()
    } else if let Some(error) = ErrorValue::read(text, locale.lang) {
        error.into()
    } else {
        text.into()
    }
}

/// The number that `text` spells: an amount, a date or a time.
pub fn number(text: &str, locale: Conventions) -> Option<f64> {
    // Plain whole numbers, and then texts that can be no number, are common and quick to tell.
    let mut reader = Reader(text.as_bytes());
    if let Some((whole, ..=15)) = reader.integer()
        && reader.0.is_empty()
    {
        return Some(whole as f64);
    }
    if !text.bytes().any(|b| b.is_ascii_digit()) || starts_as_a_word(text, locale.region()) {
        return None;
    }
    amount(text, locale.region()).or_else(|| moment(text, locale))
}

/// Whether `text` spells a day, with or without a time. A serial below 2 is taken for a time alone.
pub fn is_date(text: &str, locale: Conventions) -> bool {
    amount(text, locale.region()).is_none() && number(text, locale).is_some_and(|day| day >= 2.0)
}

/// Whether `text` starts as `SKU-12` does. The only words that can start a number are a month and a
/// currency such as `R$`.
fn starts_as_a_word(text: &str, region: &Region) -> bool {
    let starts_like = |name: &&str| {
        let start = text.as_bytes().first_chunk::<3>();
        start.is_some_and(|start| is_start_of(start, name))
    };
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !region.names.months.iter().any(starts_like)
        && !text.get(1..).is_some_and(|rest| rest.starts_with('$'))
}

/// Whether `name` starts with `word`, in any letter case. In UTF-8 one bit tells the cases of
/// `É` and its kin apart, as it does in ASCII.
#[inline]
fn is_start_of(word: &[u8], name: &str) -> bool {
    word.len() <= name.len() && word.iter().zip(name.bytes()).all(|(a, b)| a | 0x20 == b | 0x20)
}

/// A number that is no date or time, with its sign, brackets, currency or percent.
pub fn amount(text: &str, region: impl Into<&'static Region>) -> Option<f64> {
    let (mut text, region) = (Reader(text.as_bytes()), region.into());
    let (mut sign, mut unit) = (None, None);
    let next_unit =
        |text: &mut Reader| text.one_of(&["%"]).or_else(|| text.one_of(region.currencies));
    loop {
        text.spaces();
        let earlier = if let Some(found) = text.one_of(&["-", "+", "("]) {
            sign.replace(found)
        } else if let Some(found) = next_unit(&mut text) {
            unit.replace(found)
        } else {
            break;
        };
        if earlier.is_some() {
            return None;
        }
    }
    let size = text.attempt(Reader::mixed_fraction).or_else(|| text.decimal(region))?;
    let mut open = sign == Some("(");
    // The closing bracket and the unit may come in either order.
    for _ in 0..2 {
        text.spaces();
        open = open && !text.take(")");
        unit = unit.or_else(|| text.one_of(&["%", "€"]));
    }
    text.spaces();
    let size = if unit == Some("%") { size / 100.0 } else { size };
    let negative = matches!(sign, Some("-" | "(")) && size != 0.0;
    (text.0.is_empty() && !open).then_some(if negative { -size } else { size })
}

/// What is left of the text.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Runs `read`, and moves on only if it finds something.
    fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    fn run(&mut self, wanted: impl Fn(&u8) -> bool) -> &'a [u8] {
        let run;
        (run, self.0) = self.0.split_at(self.0.iter().take_while(|b| wanted(b)).count());
        run
    }

    fn spaces(&mut self) -> bool {
        !self.run(|b| *b == b' ').is_empty()
    }

    fn after_space(mut self) -> Option<Self> {
        self.spaces().then_some(self)
    }

    fn take(&mut self, word: &str) -> bool {
        match self.0.split_at_checked(word.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(word.as_bytes()) => {
                self.0 = rest;
                true
            }
            _ => false,
        }
    }

    fn take_mark(&mut self, mark: char) -> bool {
        self.take(mark.encode_utf8(&mut [0; 4]))
    }

    fn one_of(&mut self, words: &[&'static str]) -> Option<&'static str> {
        words.iter().copied().find(|word| self.take(word))
    }

    /// A run of digits: its value, which saturates, and its length.
    fn integer(&mut self) -> Option<(i64, usize)> {
        let digits = self.run(u8::is_ascii_digit);
        let add = |all: i64, digit: &u8| all.min(1 << 56) * 10 + i64::from(digit - b'0');
        (!digits.is_empty()).then(|| (digits.iter().fold(0, add), digits.len()))
    }

    /// `1 1/2`
    fn mixed_fraction(&mut self) -> Option<f64> {
        let (whole, ..=15) = self.integer()? else { return None };
        let mut after = |mark| if self.take(mark) { self.integer() } else { None };
        let (above, ..=5) = after(" ")? else { return None };
        let (below, ..=5) = after("/")? else { return None };
        let fits = above <= 32_767 && (1..=32_767).contains(&below);
        fits.then(|| whole as f64 + above as f64 / below as f64)
    }

    /// Where thousands are set off by a space, any kind will do, if a digit follows.
    fn thousands_mark(&mut self, region: &Region) -> bool {
        if region.thousands_mark != ' ' {
            return self.take_mark(region.thousands_mark);
        }
        let space = |text: &mut Self| {
            text.one_of(&[" ", "\u{a0}", "\u{202f}"])?;
            text.0.first().copied().filter(u8::is_ascii_digit)
        };
        self.attempt(space).is_some()
    }

    /// `1,234.5e6`. Digits past the 15th count as zeros.
    fn decimal(&mut self, region: &Region) -> Option<f64> {
        let (mut digits, mut exponent) = (0, 0);
        let mut push = |run: &[u8], scale: i64| {
            for digit in run {
                let kept = digits < 10u64.pow(14);
                digits = if kept { digits * 10 + u64::from(digit - b'0') } else { digits };
                exponent += scale + i64::from(!kept);
            }
            run.len()
        };
        let mut count = push(self.run(u8::is_ascii_digit), 0);
        while count > 0 && self.thousands_mark(region) {
            if push(self.run(u8::is_ascii_digit), 0) < 3 {
                return None;
            }
        }
        if self.take_mark(region.decimal_mark) {
            count += push(self.run(u8::is_ascii_digit), -1);
        }
        if count == 0 {
            return None;
        }
        if self.take("e") {
            let sign = if self.one_of(&["-", "+"]) == Some("-") { -1 } else { 1 };
            exponent += sign * self.integer()?.0;
        }
        // Both operands are exact, so the result is the nearest number.
        let size = match exponent {
            0..=22 => digits as f64 * 10u128.pow(exponent as u32) as f64,
            -22..0 => digits as f64 / 10u128.pow(-exponent as u32) as f64,
            _ => format!("{digits}e{exponent}").parse().ok()?,
        };
        (digits == 0 || (f64::MIN_POSITIVE..1e308).contains(&size)).then_some(size)
    }
}

#[cfg(test)]
mod tests;
