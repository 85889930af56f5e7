//! Dates, times and durations in the forms of ISO 8601, as .ods files and some .xlsx files have them.

use jiff::civil::{DateTime, Time, date};
use jiff::{Span, SpanRelativeTo, Unit};

use crate::value::date::{SECONDS_A_DAY, TO_1904};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum IsoMoment {
    /// A time of day or a duration, in days.
    Length(f64),
    /// Days since 30 December 1899.
    Date(f64),
}

impl IsoMoment {
    /// A time zone is left aside, since a cell shows the time as it is written.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(['Z', 'z']);
        if let Ok(moment) = text.parse::<DateTime>() {
            let since = moment.duration_since(date(1899, 12, 30).into());
            return Some(Self::Date(since.as_secs_f64() / SECONDS_A_DAY as f64));
        }
        let seconds = if text.trim_start_matches('-').starts_with('P') {
            let span: Span = text.parse().ok()?;
            span.total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok()?
        } else if text.contains(':') {
            text.parse::<Time>().ok()?.duration_since(Time::MIN).as_secs_f64()
        } else {
            return None;
        };
        Some(Self::Length(seconds / SECONDS_A_DAY as f64))
    }

    /// The serial number as LibreOffice counts: evenly, from the workbook's day 0.
    pub fn plain_serial(self, date1904: bool) -> f64 {
        match self {
            Self::Date(days) if date1904 => days - TO_1904 as f64,
            Self::Date(days) | Self::Length(days) => days,
        }
    }

    /// The serial number as Excel counts, with its 29 February 1900.
    pub fn excel_serial(self, date1904: bool) -> f64 {
        match self {
            // Programs write a bare time on one of the last two days of 1899.
            Self::Date(days @ 0.0..2.0) => days.fract(),
            Self::Date(days @ 2.0..61.0) if !date1904 => days - 1.0,
            _ => self.plain_serial(date1904),
        }
    }

    /// A number format that shows it.
    pub fn format(self) -> &'static str {
        match self {
            Self::Length(_) => "[h]:mm:ss",
            Self::Date(days) if days.fract() == 0.0 => "yyyy-mm-dd",
            Self::Date(_) => "yyyy-mm-dd h:mm:ss",
        }
    }
}
