//! How text reads when it is typed in a cell.

use super::{Conventions, ErrorValue, Lang, Scalar, date};

/// The value that a cell gets when `text` is typed in it. Formulas are the caller's business.
pub fn value(text: &str, locale: Conventions) -> Scalar {
    if let Some(text) = text.strip_prefix('\'') {
        return text.into();
    }
    let read = || {
        let number = number(text, locale).map(Scalar::number);
        let boolean = || locale.lang.read_bool(text).map(Scalar::Bool);
        number.or_else(boolean).or_else(|| ErrorValue::read(text, locale.lang).map(Scalar::Error))
    };
    if text.is_empty() { Scalar::Blank } else { read().unwrap_or_else(|| text.into()) }
}

/// The number that `text` spells: an amount, a date or a time.
pub fn number(text: &str, locale: Conventions) -> Option<f64> {
    let mut reader = Reader(text.as_bytes());
    if let Some((whole, ..=15)) = reader.integer()
        && reader.0.is_empty()
    {
        return Some(whole as f64);
    }
    if !text.bytes().any(|b| b.is_ascii_digit()) || starts_as_a_word(text, locale.lang) {
        return None;
    }
    amount(text, locale.lang).or_else(|| moment(text, locale))
}

/// A key such as `SKU-12`. The only word that can start a number is a month's name.
fn starts_as_a_word(text: &str, lang: Lang) -> bool {
    let months =
        lang.pick(b"janfebmaraprmayjunjulaugsepoctnovdec", b"genfebmaraprmaggiulugagosetottnovdic");
    let start = text.as_bytes().first_chunk::<3>().map(|start| start.map(|b| b | 0x20));
    text.starts_with(|c: char| c.is_ascii_alphabetic())
        && !start.is_some_and(|start| months.as_chunks().0.contains(&start))
}

/// A number that is no date or time, with its sign, brackets, currency or percent.
pub fn amount(text: &str, lang: Lang) -> Option<f64> {
    let mut text = Reader(text.as_bytes());
    let (mut sign, mut unit) = (None, None);
    loop {
        text.spaces();
        if let Some(found) = text.one_of(&["-", "+", "("]) {
            sign.replace(found).is_none().then_some(())?;
        } else if let Some(found) = text.one_of(lang.pick(&["%", "€", "$"][..], &["%", "€"])) {
            unit.replace(found).is_none().then_some(())?;
        } else {
            break;
        }
    }
    let size = text.attempt(Reader::mixed_fraction).or_else(|| text.decimal(lang))?;
    let mut open = sign == Some("(");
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

/// The serial number of a date, a time, or both in either order.
pub fn moment(text: &str, locale: Conventions) -> Option<f64> {
    // A space may come before a time, or a day and a month, but not before a whole date.
    let lengths: &[usize] = if text.starts_with(' ') { &[2] } else { &[3, 2] };
    let text = Reader(text.trim_matches(' ').as_bytes());
    let time = |text: &mut Reader| text.time(locale.lang);
    let date = |parts| move |text: &mut Reader| text.date(parts, locale);
    let alone = |mut text: Reader, read: &dyn Fn(&mut Reader) -> Option<f64>| {
        read(&mut text).filter(|_| text.0.is_empty())
    };
    let mut rest = text;
    if locale.date1904 && rest.take("-") {
        return alone(rest, &time).map(|time| 0.0 - time);
    }
    if let Some(time) = rest.attempt(time) {
        let day = |parts| alone(rest.after_space()?, &date(parts));
        return if rest.0.is_empty() {
            Some(time)
        } else {
            Some(day(3).or_else(|| day(2))? + time)
        };
    }
    lengths.iter().find_map(|&parts| {
        let mut rest = text;
        let day = date(parts)(&mut rest)?;
        if rest.0.is_empty() { Some(day) } else { Some(day + alone(rest.after_space()?, &time)?) }
    })
}

/// A part of a date.
#[derive(Clone, Copy)]
enum Part {
    /// A value and its count of digits.
    Digits(i64, usize),
    Month(i64),
}

/// What is left of the text.
#[derive(Clone, Copy)]
struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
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
        let start = self.0.split_at_checked(word.len());
        let found = start.filter(|(start, _)| start.eq_ignore_ascii_case(word.as_bytes()));
        found.map(|(_, rest)| self.0 = rest).is_some()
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
        let (above, ..=5) = self.take(" ").then(|| self.integer())?? else { return None };
        let (below, ..=5) = self.take("/").then(|| self.integer())?? else { return None };
        let fits = above <= 32_767 && (1..=32_767).contains(&below);
        fits.then(|| whole as f64 + above as f64 / below as f64)
    }

    /// `1,234.5e6`. Digits past the 15th count as zeros.
    fn decimal(&mut self, lang: Lang) -> Option<f64> {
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
        while count > 0 && self.take(lang.pick(",", ".")) {
            (push(self.run(u8::is_ascii_digit), 0) >= 3).then_some(())?;
        }
        if self.take(lang.pick(".", ",")) {
            count += push(self.run(u8::is_ascii_digit), -1);
        }
        (count > 0).then_some(())?;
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

    /// `13:05`, `1:05:09.5 pm`, `5:09.5` (minutes and seconds) or `1 pm`, in days.
    fn time(&mut self, lang: Lang) -> Option<f64> {
        let field = |text: &mut Self| match text.integer()? {
            (value, ..=2) | (value @ 100.., 3) | (value @ 1000.., 4) => Some(value),
            _ => None,
        };
        let mut fields = [field(self)?, 0, 0];
        let mut count = 1;
        while count < 3 && self.attempt(|text| text.mark(&[":"])).is_some() {
            fields[count] = if self.0.is_empty() { 0 } else { field(self)? };
            count += 1;
        }
        let mut fraction = 0.0;
        if count > 1 && self.take(lang.pick(".", ",")) {
            let digits = self.run(u8::is_ascii_digit).iter().rev();
            fraction = digits.fold(0.0, |rest, digit| (rest + f64::from(digit - b'0')) / 10.0);
            fields.rotate_right(3 - count);
        }
        let half = self.attempt(|text| {
            *text = text.after_space()?;
            let half = text.one_of(&["am", "pm", "a", "p"]);
            half.filter(|_| text.0.first().is_none_or(|b| *b == b' '))
        });
        // One field may overflow: 25:00 and 0:90 are times, 25:90 is not.
        let over = fields.iter().zip([24, 60, 60]).filter(|(field, end)| **field >= *end).count();
        let hours = match half {
            _ if over > 1 => return None,
            Some(half) if fields[0] <= 12 && over == 0 => {
                fields[0] % 12 + if half.starts_with('p') { 12 } else { 0 }
            }
            None if count > 1 => fields[0],
            _ => return None,
        };
        let seconds = (hours * 3600 + fields[1] * 60 + fields[2]) as f64;
        Some((seconds + (fraction * 1e3).round() / 1e3) / date::SECONDS_A_DAY as f64)
    }

    /// One of `marks`, with any spaces around it.
    fn mark(&mut self, marks: &[&'static str]) -> Option<&'static str> {
        self.spaces();
        self.one_of(marks).inspect(|_| _ = self.spaces())
    }

    fn part(&mut self, lang: Lang) -> Option<Part> {
        if let Some((value, length)) = self.integer() {
            return Some(Part::Digits(value, length));
        }
        let word = self.run(u8::is_ascii_alphabetic);
        let starts = |month: &i64| {
            let start = date::month_name(*month, lang).as_bytes().get(..word.len());
            start.is_some_and(|start| start.eq_ignore_ascii_case(word))
        };
        (word.len() >= 3).then(|| (1..=12).find(starts).map(Part::Month))?
    }

    /// The next part of a date, and what sets it off from the last.
    fn next_part(&mut self, lang: Lang) -> Option<(&'static str, Part)> {
        let mark = self.mark(&["/", "-", ", ", ". "]).unwrap_or("");
        Some((mark, self.part(lang)?))
    }

    /// A date of two or three parts.
    fn date(&mut self, parts: usize, locale: Conventions) -> Option<f64> {
        use Part::{Digits, Month};
        let first = self.part(locale.lang)?;
        let (mark, second) = self.next_part(locale.lang)?;
        let third = if parts == 3 { Some(self.next_part(locale.lang)?) } else { None };
        let serial = |year: Part, month: i64, day: i64| {
            let year = match year {
                Digits(year @ ..30, ..=2) => year + 2000,
                Digits(year, ..=2) => year + 1900,
                Digits(year @ 1900.., 4) => year,
                _ => return None,
            };
            let serial = date::serial(year, month, day, locale.date1904);
            let real = day > 0 && date::civil(serial, locale.date1904) == (year, month, day);
            (real && serial >= 0).then_some(serial as f64)
        };
        let this_year = Digits(locale.year.into(), 4);
        let local = |a, b| locale.lang.pick((a, b), (b, a));
        match (first, mark, second, third) {
            (Digits(_, 4), "/" | "-", Digits(m, ..=2), Some(("/" | "-", Digits(d, ..=2))))
            | (Digits(_, 4), _, Month(m), Some((_, Digits(d, ..=2)))) => serial(first, m, d),
            (Digits(a, ..=2), "/" | "-", Digits(b, ..=2), Some(("/" | "-", year))) => {
                let (m, d) = local(a, b);
                serial(year, m, d)
            }
            (Digits(d, ..=2), _, Month(m), Some((_, year)))
            | (Month(m), _, Digits(d, ..=2), Some((", " | "/" | "-", year))) => serial(year, m, d),
            (Digits(_, 4), "/" | "-", Digits(m, ..=2) | Month(m), None) => serial(first, m, 1),
            (Digits(a, ..=2), "/" | "-", Digits(b, _), None) => {
                let (m, d) = local(a, b);
                let month_and_year = || serial(second, a, 1);
                serial(this_year, m, d).or_else(month_and_year).or_else(|| serial(this_year, d, m))
            }
            (Digits(d, ..=2), _, Month(m), None) => serial(this_year, m, d),
            (Month(m), _, Digits(d, _), None) => {
                let day = serial(this_year, m, d).filter(|_| locale.lang == Lang::En);
                day.or_else(|| serial(second, m, 1))
            }
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
