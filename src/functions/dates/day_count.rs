//! The ways in which finance counts days and years.

use crate::value::date::{civil, is_leap, serial};

/// The days from `start` to `end` in months of 30, as `DAYS360` counts them.
pub fn days360(start: i64, end: i64, european: bool, date1904: bool) -> i64 {
    let (from, to) = (civil(start, date1904), civil(end, date1904));
    let first = if !european && ends_february(start, date1904) { 30 } else { from.2.min(30) };
    let last = if european || first == 30 { to.2.min(30) } else { to.2 };
    (to.0 - from.0) * 360 + (to.1 - from.1) * 30 + last - first
}

/// The years between two dates in either order, as `YEARFRAC` counts them. `basis` is 0 for
/// US 30/360, 1 for actual/actual, 2 for actual/360, 3 for actual/365 and 4 for European 30/360.
pub fn year_fraction(start: i64, end: i64, basis: i64, date1904: bool) -> f64 {
    let (start, end) = (start.min(end), start.max(end));
    let (days, year) = match basis {
        0 => (days360(start, end, false, date1904) + february_extra(start, end, date1904), 360.0),
        1 => (end - start, actual_year(start, end, date1904)),
        2 => (end - start, 360.0),
        3 => (end - start, 365.0),
        _ => (days360(start, end, true, date1904), 360.0),
    };
    days as f64 / year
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
