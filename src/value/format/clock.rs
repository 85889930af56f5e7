//! Dates, times and elapsed time.

use std::fmt::Write;

use super::Field::{BuddhistYear, Day, Hour, Minute, Month, Second, Year};
use super::{Conventions, Field, Section, Token};
use crate::value::date;

/// `n`, which is not negative, in a section of date codes. `None` past the year 9999.
pub fn write(section: &Section, n: f64, locale: Conventions) -> Option<String> {
    let tokens = &section.tokens;
    let decimals =
        tokens.iter().map(|token| if let Token::Decimals(count) = token { *count } else { 0 });
    let decimals = decimals.max().unwrap_or(0);
    let per_second = 10i64.pow(decimals);
    let (serial, ticks) = date::split(n, per_second);
    if serial > date::last_serial(locale.date1904) {
        return None;
    }
    let (year, month, day) = date::civil(serial, locale.date1904);
    let seconds = ticks / per_second;
    let twelve_hours = section.has(|token| matches!(token, Token::Half(..)));
    let hour = if twelve_hours { (seconds / 3600 + 11) % 12 + 1 } else { seconds / 3600 };
    let names = section.names.unwrap_or(locale.region().names);
    let month_name = names.months[month as usize - 1];
    let from_sunday = (date::weekday(serial, locale.date1904) as usize + 1) % 7;
    let elapsed = |field: Field| {
        let unit = match field {
            Hour => 3600,
            Minute => 60,
            _ => 1,
        };
        (serial * date::SECONDS_A_DAY + seconds) / unit
    };
    // Beside `[h]`, a plain `h` is elapsed too.
    let time = |field: Field, plain: i64| {
        let counts_on =
            tokens.iter().any(|token| matches!(token, Token::Elapsed(other, _) if *other == field));
        if counts_on { elapsed(field) } else { plain }
    };
    let mut out = String::new();
    for token in tokens {
        // A token shows a text, or a number that is padded with zeros to a width.
        let (text, number) = match *token {
            Token::Date(Year, ..=2) => ("", Some((year % 100, 2))),
            Token::Date(Year, _) => ("", Some((year, 4))),
            Token::Date(BuddhistYear, ..=2) => ("", Some(((year + 543) % 100, 2))),
            Token::Date(BuddhistYear, _) => ("", Some((year + 543, 4))),
            Token::Date(Month, width @ ..=2) => ("", Some((month, width))),
            Token::Date(Month, 3) => (names.short_months[month as usize - 1].trim(), None),
            Token::Date(Month, 5) => (&month_name[..month_name.ceil_char_boundary(1)], None),
            Token::Date(Month, _) => (month_name, None),
            Token::Date(Day, width @ ..=2) => ("", Some((day, width))),
            Token::Date(Day, 3) => (names.short_days[from_sunday].trim(), None),
            Token::Date(Day, _) => (names.days[from_sunday], None),
            Token::Date(Hour, width) => ("", Some((time(Hour, hour), width.min(2)))),
            Token::Date(Minute, width) => ("", Some((time(Minute, seconds / 60 % 60), width))),
            Token::Date(Second, width) => ("", Some((time(Second, seconds % 60), width.min(2)))),
            Token::Elapsed(field, width) => ("", Some((elapsed(field), width))),
            Token::Decimals(count) => {
                let shown = ticks % per_second / 10i64.pow(decimals - count);
                out.push(locale.region().decimal_mark);
                ("", Some((shown, count as usize)))
            }
            Token::Half(letters) => {
                let half = usize::from(seconds >= 43_200);
                (letters.map_or(names.halves[half], |letters| letters[half]), None)
            }
            _ => ("", None),
        };
        out.extend(token.literal());
        out.push_str(text);
        if let Some((number, width)) = number {
            write!(out, "{number:0width$}").ok()?;
        }
    }
    Some(out)
}
