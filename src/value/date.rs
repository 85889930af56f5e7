//! Dates as serial numbers.
//!
//! In the 1900 system serial 0 is "0 January 1900" and serial 60 is 29 February 1900, a day that
//! never was. In the 1904 system serial 0 is 1 January 1904.

pub const SECONDS_A_DAY: i64 = 86_400;

/// From serial 0 of the 1900 system to serial 0 of the 1904 system.
pub const TO_1904: i64 = 1462;
/// From 1 March of year 0 to 30 December 1899, which serials past 60 count from.
const EPOCH: i64 = 693_899;
const DAYS_IN_400_YEARS: i64 = 146_097;

/// By the real calendar, in which 1900 is no leap year.
pub fn is_leap(year: i64) -> bool {
    year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

/// By the real calendar; `month` is 1 to 12.
pub fn days_in_month(year: i64, month: i64) -> i64 {
    match month {
        2 => 28 + i64::from(is_leap(year)),
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

/// The serial of a date. The month and the day may overflow, as in `DATE`.
pub fn serial(year: i64, month: i64, day: i64, date1904: bool) -> i64 {
    // Far outside every date, and small enough for the arithmetic.
    let [year, month, day] = [year, month, day].map(|n| n.clamp(-1 << 40, 1 << 40));
    // Years that start in March have their leap day last.
    let months = year * 12 + month - 3;
    let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
    let leap_days = year.div_euclid(4) - year.div_euclid(100) + year.div_euclid(400);
    let first = year * 365 + leap_days + (153 * month + 2) / 5 - EPOCH;
    first + day - 1 - if date1904 { TO_1904 } else { i64::from(first <= 60) }
}

/// The serial of a date, with its time of day.
pub fn serial_of(moment: jiff::civil::DateTime, date1904: bool) -> f64 {
    let day = serial(moment.year().into(), moment.month().into(), moment.day().into(), date1904);
    let since_midnight = moment.time().duration_since(jiff::civil::Time::MIN);
    day as f64 + since_midnight.as_secs_f64() / SECONDS_A_DAY as f64
}

/// The year, month and day of a serial.
pub fn civil(serial: i64, date1904: bool) -> (i64, i64, i64) {
    let days = match serial.clamp(-1 << 50, 1 << 50) {
        serial if date1904 => serial + TO_1904,
        0 => return (1900, 1, 0),
        60 => return (1900, 2, 29),
        serial => serial + i64::from(serial < 60),
    } + EPOCH;
    let (era, day) = (days.div_euclid(DAYS_IN_400_YEARS), days.rem_euclid(DAYS_IN_400_YEARS));
    let year = (day - day / 1460 + day / 36_524 - day / 146_096) / 365;
    let day = day - (365 * year + year / 4 - year / 100);
    let month = (5 * day + 2) / 153;
    let day = day - (153 * month + 2) / 5 + 1;
    (era * 400 + year + i64::from(month >= 10), (month + 2) % 12 + 1, day)
}

/// The serial of 31 December 9999.
pub fn last_serial(date1904: bool) -> i64 {
    2_958_465 - if date1904 { TO_1904 } else { 0 }
}

/// 0 for Monday to 6 for Sunday.
pub fn weekday(serial: i64, date1904: bool) -> i64 {
    (serial + if date1904 { 4 } else { 5 }).rem_euclid(7)
}

/// The day of `n` and the ticks since its midnight, to the nearest of `per_second` ticks.
pub fn split(n: f64, per_second: i64) -> (i64, i64) {
    let per_day = SECONDS_A_DAY * per_second;
    let ticks = ((n - n.floor()) * per_day as f64).round() as i64;
    ((n.floor() as i64).saturating_add(ticks / per_day), ticks % per_day)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn known_serials() {
        for (date, number) in [
            ((1900, 1, 0), 0),
            ((1900, 1, 1), 1),
            ((1900, 2, 28), 59),
            ((1900, 2, 29), 60),
            ((1900, 3, 1), 61),
            ((2008, 1, 1), 39_448),
            ((9999, 12, 31), last_serial(false)),
        ] {
            assert_eq!(serial(date.0, date.1, date.2, false), number);
            assert_eq!(civil(number, false), date);
        }
        assert_eq!(serial(1904, 1, 1, true), 0);
        assert_eq!(civil(last_serial(true), true), (9999, 12, 31));
        assert_eq!(serial(2021, 15, 1, false), 44_621);
        assert_eq!(serial(2020, 3, -1, false), 43_889);
        assert_eq!((weekday(39_448, false), weekday(0, true)), (1, 4));
    }

    #[test]
    fn every_day_of_five_centuries_follows_the_last() {
        let mut number = 0;
        for (year, month) in (1904..2404).flat_map(|year| (1..=12).map(move |m| (year, m))) {
            for day in 1..=days_in_month(year, month) {
                assert_eq!(serial(year, month, day, true), number);
                assert_eq!(civil(number + TO_1904, false), (year, month, day));
                number += 1;
            }
        }
    }
}
