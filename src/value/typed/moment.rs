//! How text reads as a date or a time.

use super::{Reader, is_start_of};
use crate::value::{Conventions, Region, date};

/// The serial number of a date, a time, or both in either order.
pub fn moment(text: &str, locale: Conventions) -> Option<f64> {
    // A space may come before a time, or a day and a month, but not before a whole date.
    let lengths: &[usize] = if text.starts_with(' ') { &[2] } else { &[3, 2] };
    let text = Reader(text.trim_matches(' ').as_bytes());
    let time = |text: &mut Reader| text.time(locale.region());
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

impl Reader<'_> {
    /// `13:05`, `1:05:09.5 pm`, `5:09.5` (minutes and seconds) or `1 pm`, in days.
    fn time(&mut self, region: &Region) -> Option<f64> {
        let field = |text: &mut Self| match text.integer()? {
            // Only a field of two digits may start with a zero.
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
        if count > 1 && self.take_mark(region.decimal_mark) {
            let digits = self.run(u8::is_ascii_digit).iter().rev();
            fraction = digits.fold(0.0, |rest, digit| (rest + f64::from(digit - b'0')) / 10.0);
            // The field with decimals is the seconds.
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
        let mark = self.one_of(marks)?;
        self.spaces();
        Some(mark)
    }

    fn part(&mut self, region: &Region) -> Option<Part> {
        if let Some((value, length)) = self.integer() {
            return Some(Part::Digits(value, length));
        }
        let word = self.run(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        let letters = str::from_utf8(word).map_or(0, |word| word.chars().count());
        if letters < 3 {
            return None;
        }
        let month = region.names.months.iter().position(|name| is_start_of(word, name))?;
        Some(Part::Month(month as i64 + 1))
    }

    /// The next part of a date, and what sets it off from the last.
    fn next_part(&mut self, region: &Region) -> Option<(&'static str, Part)> {
        let mark = if region.dotted_dates && self.mark(&["."]).is_some() {
            "/"
        } else {
            self.mark(&["/", "-", ", ", ". "]).unwrap_or("")
        };
        Some((mark, self.part(region)?))
    }

    /// A date of two or three parts.
    fn date(&mut self, parts: usize, locale: Conventions) -> Option<f64> {
        use Part::{Digits, Month};
        let region = locale.region();
        let first = self.part(region)?;
        let (mark, second) = self.next_part(region)?;
        let third = if parts == 3 { Some(self.next_part(region)?) } else { None };
        // `15.3.` is a whole date.
        if region.dotted_dates && third.is_none() {
            self.take(".");
        }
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
        let month_and_day = |a, b| if region.day_first { (b, a) } else { (a, b) };
        match (first, mark, second, third) {
            (Digits(_, 4), "/" | "-", Digits(m, ..=2), Some(("/" | "-", Digits(d, ..=2))))
            | (Digits(_, 4), _, Month(m), Some((_, Digits(d, ..=2)))) => serial(first, m, d),
            (Digits(a, ..=2), "/" | "-", Digits(b, ..=2), Some(("/" | "-", year))) => {
                let (m, d) = month_and_day(a, b);
                serial(year, m, d)
            }
            (Digits(d, ..=2), _, Month(m), Some((_, year)))
            | (Month(m), _, Digits(d, ..=2), Some((", " | "/" | "-", year))) => serial(year, m, d),
            (Digits(_, 4), "/" | "-", Digits(m, ..=2) | Month(m), None) => serial(first, m, 1),
            (Digits(a, ..=2), "/" | "-", Digits(b, _), None) => {
                let (m, d) = month_and_day(a, b);
                let month_and_year = || serial(second, a, 1);
                serial(this_year, m, d).or_else(month_and_year).or_else(|| serial(this_year, d, m))
            }
            (Digits(d, ..=2), _, Month(m), None) => serial(this_year, m, d),
            (Month(m), _, Digits(d, _), None) => {
                let day = serial(this_year, m, d).filter(|_| !region.day_first);
                day.or_else(|| serial(second, m, 1))
            }
            _ => None,
        }
    }
}
