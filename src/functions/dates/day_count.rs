//! The ways in which finance counts days and years.

use crate::value::date::{civil, is_leap, serial};
use crate::value::{ErrorValue, Res};

/// How the days of a span are counted, and how many make a year.
#[derive(Clone, Copy, PartialEq)]
pub enum DayCount {
    Us30By360,
    ActualByActual,
    ActualBy360,
    ActualBy365,
    European30By360,
}

impl DayCount {
    /// The one that a `basis` argument names.
    pub fn numbered(basis: i64) -> Res<Self> {
        Ok(match basis {
            0 => Self::Us30By360,
            1 => Self::ActualByActual,
            2 => Self::ActualBy360,
            3 => Self::ActualBy365,
            4 => Self::European30By360,
            _ => return Err(ErrorValue::Num),
        })
    }

    pub fn has_months_of_30(self) -> bool {
        matches!(self, Self::Us30By360 | Self::European30By360)
    }

    /// The days in a year, unless the calendar decides.
    pub fn fixed_year(self) -> Option<f64> {
        match self {
            Self::ActualByActual => None,
            Self::ActualBy365 => Some(365.0),
            _ => Some(360.0),
        }
    }
}

/// The days from `start` to `end` in months of 30, as `DAYS360` counts them.
pub fn days360(start: i64, end: i64, european: bool, date1904: bool) -> i64 {
    let (from, to) = (civil(start, date1904), civil(end, date1904));
    let first = if !european && ends_february(start, date1904) { 30 } else { from.2.min(30) };
    let last = if european || first == 30 { to.2.min(30) } else { to.2 };
    (to.0 - from.0) * 360 + (to.1 - from.1) * 30 + last - first
}

/// The years between two dates in either order, as `YEARFRAC` counts them.
pub fn year_fraction(start: i64, end: i64, count: DayCount, date1904: bool) -> f64 {
    let (start, end) = (start.min(end), start.max(end));
    let days = match count {
        DayCount::Us30By360 => {
            days360(start, end, false, date1904) + february_extra(start, end, date1904)
        }
        DayCount::European30By360 => days360(start, end, true, date1904),
        _ => end - start,
    };
    days as f64 / count.fixed_year().unwrap_or_else(|| actual_year(start, end, date1904))
}

fn ends_february(day: i64, date1904: bool) -> bool {
    matches!(civil(day + 1, date1904), (_, 3, 1))
}

/// From the end of a February, `YEARFRAC` counts more than `DAYS360`: it takes another end of
/// February as the 30th, and leaves a 31st alone.
fn february_extra(start: i64, end: i64, date1904: bool) -> i64 {
    match civil(end, date1904).2 {
        _ if !ends_february(start, date1904) => 0,
        day if ends_february(end, date1904) => 30 - day,
        day => i64::from(day == 31),
    }
}

/// The length of a year under actual/actual: for more than a year, the mean of those touched.
fn actual_year(start: i64, end: i64, date1904: bool) -> f64 {
    let (from, to) = (civil(start, date1904), civil(end, date1904));
    if to > (from.0 + 1, from.1, from.2) {
        // The 1904 system has no false leap day.
        let days = serial(to.0 + 1, 1, 1, true) - serial(from.0, 1, 1, true);
        return days as f64 / (to.0 - from.0 + 1) as f64;
    }
    let has_leap_day =
        |year| is_leap(year) && (from.0 == to.0 || (from..=to).contains(&(year, 2, 29)));
    if has_leap_day(from.0) || has_leap_day(to.0) { 366.0 } else { 365.0 }
}
