//! Dates and times.

use super::day_count::{self, DayCount};
use crate::functions::prelude::*;
use crate::value::date::{self, SECONDS_A_DAY};
use crate::value::typed;

functions!(
    /// The date of a year, a month and a day. A month or a day out of range rolls over.
    #[name("DATE", "DATA")]
    #[example("DATE(2008,1,1)", "39448")]
    fn date(cx: &Cx, year: f64, month: f64, day: f64) -> Res<i64> {
        // Excel reads each part into 16 bits, and each overflows in a way of its own.
        let year = year.floor().clamp(-32_768.0, 10_000.0) as i64;
        let year = if year < 1900 { year + 1900 } else { year };
        let day = if day < -32_768.0 { 32_767 } else { day.floor().min(32_767.0) as i64 };
        domain((-32_767.0..32_767.0).contains(&month))?;
        in_calendar(cx, date::serial(year, month.floor() as i64, day, cx.locale.date1904))
    }

    /// The time of day of an hour, a minute and a second, as a fraction of a day.
    #[name("TIME", "ORARIO")]
    #[example("TIME(18,0,0)", "0.75")]
    fn time(_: &Cx, hour: f64, minute: f64, second: f64) -> Res<f64> {
        let seconds = hour.floor() * 3600.0 + minute.floor() * 60.0 + second.floor();
        domain(seconds >= 0.0 && [hour, minute, second].iter().all(|part| part.abs() < 32_768.0))?;
        Ok((seconds / SECONDS_A_DAY as f64).fract())
    }

    /// The date that a text spells, without its time.
    #[name("DATEVALUE", "DATA.VALORE")]
    #[example("DATEVALUE(\"2011-02-23\")", "40597")]
    fn datevalue(cx: &Cx, text: Text) -> Res<f64> {
        typed::moment(text.trim_start_matches(' '), cx.locale)
            .map(f64::floor)
            .ok_or(ErrorValue::Value)
    }

    /// The time of day that a text spells, without its date.
    #[name("TIMEVALUE", "ORARIO.VALORE")]
    #[example("TIMEVALUE(\"6:00 PM\")", "0.75")]
    fn timevalue(cx: &Cx, text: Text) -> Res<f64> {
        typed::moment(&text, cx.locale).map(f64::fract).ok_or(ErrorValue::Value)
    }

    /// The current date and time.
    #[name("NOW", "ADESSO")]
    #[example("NOW()>=TODAY()", "TRUE")]
    fn now(cx: &Cx) -> Res<f64> {
        cx.now()
    }

    /// The current date.
    #[name("TODAY", "OGGI")]
    #[example("HOUR(TODAY())", "0")]
    fn today(cx: &Cx) -> Res<f64> {
        Ok(cx.now()?.floor())
    }

    /// The year of a date.
    #[name("YEAR", "ANNO")]
    #[example("YEAR(\"2011-02-23\")", "2011")]
    fn year(cx: &Cx, date: f64) -> Res<i64> {
        Ok(civil(cx, shown(cx, date)?.0).0)
    }

    /// The month of a date, from 1 to 12.
    #[name("MONTH", "MESE")]
    #[example("MONTH(\"2011-02-23\")", "2")]
    fn month(cx: &Cx, date: f64) -> Res<i64> {
        Ok(civil(cx, shown(cx, date)?.0).1)
    }

    /// The day of the month of a date.
    #[name("DAY", "GIORNO")]
    #[example("DAY(\"2011-02-23\")", "23")]
    fn day(cx: &Cx, date: f64) -> Res<i64> {
        Ok(civil(cx, shown(cx, date)?.0).2)
    }

    /// The hour of a time, from 0 to 23.
    #[name("HOUR", "ORA")]
    #[example("HOUR(0.75)", "18")]
    fn hour(cx: &Cx, time: f64) -> Res<i64> {
        Ok(shown(cx, time)?.1 / 3600)
    }

    /// The minute of a time, from 0 to 59.
    #[name("MINUTE", "MINUTO")]
    #[example("MINUTE(\"12:45:30\")", "45")]
    fn minute(cx: &Cx, time: f64) -> Res<i64> {
        Ok(shown(cx, time)?.1 / 60 % 60)
    }

    /// The second of a time, from 0 to 59.
    #[name("SECOND", "SECONDO")]
    #[example("SECOND(\"12:45:30\")", "30")]
    fn second(cx: &Cx, time: f64) -> Res<i64> {
        Ok(shown(cx, time)?.1 % 60)
    }

    /// The day of the week of a date: Sunday is 1, or with numbering 2 Monday is.
    #[name("WEEKDAY", "GIORNO.SETTIMANA")]
    #[example("WEEKDAY(\"2008-02-14\",2)", "4")]
    fn weekday(cx: &Cx, date: f64, numbering: OrBlank<i64>) -> Res<i64> {
        let weekday = date::weekday(shown(cx, date)?.0, cx.locale.date1904);
        match numbering.0.unwrap_or(1) {
            3 => Ok(weekday),
            numbering => Ok((weekday - first_weekday(numbering)?).rem_euclid(7) + 1),
        }
    }

    /// The week of the year of a date. Week 1 holds 1 January; numbering 21 gives ISO weeks.
    #[name("WEEKNUM", "NUM.SETTIMANA")]
    #[example("WEEKNUM(\"2012-03-09\")", "10")]
    #[toolpak]
    fn weeknum(cx: &Cx, date: f64, numbering: Option<i64>) -> Res<i64> {
        let day = whole_day(cx, date)?;
        if numbering == Some(21) {
            return Ok(iso_week(cx, day));
        }
        let new_year = new_year(cx, day);
        let lead =
            date::weekday(new_year, cx.locale.date1904) - first_weekday(numbering.unwrap_or(1))?;
        Ok((day - new_year + lead.rem_euclid(7)).div_euclid(7) + 1)
    }

    /// The ISO week of a date: weeks start on Monday, and week 1 holds the first Thursday.
    #[name("ISOWEEKNUM", "NUM.SETTIMANA.ISO")]
    #[example("ISOWEEKNUM(\"2016-01-02\")", "53")]
    fn isoweeknum(cx: &Cx, date: f64) -> Res<i64> {
        Ok(iso_week(cx, shown(cx, date)?.0))
    }

    /// The same day some months later, or that month's last day if it is too short.
    #[name("EDATE", "DATA.MESE")]
    #[example("DAY(EDATE(\"2023-01-31\",1))", "28")]
    #[toolpak]
    fn edate(cx: &Cx, start: f64, months: i64) -> Res<i64> {
        let (year, month, day) = civil(cx, whole_day(cx, start)?);
        day_of_month(cx, year, month + months, day)
    }

    /// The last day of the month some months later.
    #[name("EOMONTH", "FINE.MESE")]
    #[example("DAY(EOMONTH(\"2024-01-15\",1))", "29")]
    #[toolpak]
    fn eomonth(cx: &Cx, start: f64, months: i64) -> Res<i64> {
        let (year, month, _) = civil(cx, whole_day(cx, start)?);
        day_of_month(cx, year, month + months, 31)
    }

    /// The days from one date to another. The end comes first.
    #[name("DAYS", "GIORNI")]
    #[example("DAYS(\"2021-03-15\",\"2021-02-01\")", "42")]
    fn days(cx: &Cx, end: f64, start: f64) -> Res<i64> {
        Ok(whole_day(cx, end)? - whole_day(cx, start)?)
    }

    /// The days between two dates in a year of twelve 30-day months.
    #[name("DAYS360", "GIORNO360")]
    #[example("DAYS360(\"2011-01-01\",\"2011-12-31\")", "360")]
    fn days360(cx: &Cx, start: f64, end: f64, european: Option<bool>) -> Res<i64> {
        let (start, end) = (shown(cx, start)?.0, shown(cx, end)?.0);
        Ok(day_count::days360(start, end, european.unwrap_or(false), cx.locale.date1904))
    }

    /// The years between two dates, with their fraction, under a day-count basis from 0 to 4.
    #[name("YEARFRAC", "FRAZIONE.ANNO")]
    #[example("YEARFRAC(\"2012-01-01\",\"2012-07-01\")", "0.5")]
    #[toolpak]
    fn yearfrac(cx: &Cx, start: f64, end: f64, basis: Option<f64>) -> Res<f64> {
        let (start, end) = (whole_day(cx, start)?, whole_day(cx, end)?);
        let count = DayCount::numbered(basis.unwrap_or(0.0).floor() as i64)?;
        Ok(day_count::year_fraction(start, end, count, cx.locale.date1904))
    }

    /// The whole years ("Y"), months ("M") or days ("D") between two dates, or what is left of
    /// them past whole years ("YM", "YD") or months ("MD").
    #[name("DATEDIF", "DATA.DIFF")]
    #[example("DATEDIF(\"2001-06-01\",\"2002-08-15\",\"YD\")", "75")]
    fn datedif(cx: &Cx, start: f64, end: f64, unit: Text) -> Res<i64> {
        let (start, end) = (shown(cx, start)?.0, shown(cx, end)?.0);
        let (from, to) = (civil(cx, start), civil(cx, end));
        let serial = |year, month, day| date::serial(year, month, day, cx.locale.date1904);
        let months = (to.0 - from.0) * 12 + to.1 - from.1 - i64::from(to.2 < from.2);
        match unit.to_ascii_uppercase().as_str() {
            _ if start > end => Err(ErrorValue::Num),
            "Y" => Ok(months / 12),
            "M" => Ok(months),
            "D" => Ok(end - start),
            "YM" => Ok(months % 12),
            // Negative after a month too short for the start's day, as in Excel.
            "MD" => Ok(end - serial(from.0, from.1 + months, from.2)),
            "YD" => {
                // Both dates move back until the start is a first of the month. Leap days then
                // count as they fall in the start's year.
                let (_, month, day) = civil(cx, end - (from.2 - 1));
                Ok(serial(from.0 + i64::from(month < from.1), month, day)
                    - serial(from.0, from.1, 1))
            }
            _ => Err(ErrorValue::Num),
        }
    }
);

/// `#NUM!` for a day before the first of the date system or after the year 9999.
pub fn in_calendar(cx: &Cx, day: i64) -> Res<i64> {
    domain((0..=date::last_serial(cx.locale.date1904)).contains(&day)).map(|()| day)
}

/// A date without its time.
pub fn whole_day(cx: &Cx, date: f64) -> Res<i64> {
    in_calendar(cx, date.floor() as i64)
}

/// The day and the second of the day that a cell shows: half a second to midnight is tomorrow.
fn shown(cx: &Cx, date: f64) -> Res<(i64, i64)> {
    let (day, second) = date::split(date, 1);
    whole_day(cx, date).and(in_calendar(cx, day)).map(|day| (day, second))
}

fn civil(cx: &Cx, day: i64) -> (i64, i64, i64) {
    date::civil(day, cx.locale.date1904)
}

fn new_year(cx: &Cx, day: i64) -> i64 {
    date::serial(civil(cx, day).0, 1, 1, cx.locale.date1904)
}

/// The [`date::weekday`] that starts the week under a numbering of `WEEKDAY` and `WEEKNUM`.
fn first_weekday(numbering: i64) -> Res<i64> {
    match numbering {
        1 => Ok(6),
        2 => Ok(0),
        11..=17 => Ok(numbering - 11),
        _ => Err(ErrorValue::Num),
    }
}

fn iso_week(cx: &Cx, day: i64) -> i64 {
    let thursday = day - date::weekday(day, cx.locale.date1904) + 3;
    (thursday - new_year(cx, thursday)) / 7 + 1
}

/// A day of a month that may overflow, or the month's last day if that comes first.
fn day_of_month(cx: &Cx, year: i64, month: i64, day: i64) -> Res<i64> {
    let (year, month) = (year + (month - 1).div_euclid(12), (month - 1).rem_euclid(12) + 1);
    let first = in_calendar(cx, date::serial(year, month, 1, cx.locale.date1904))?;
    in_calendar(cx, first + day.min(date::days_in_month(year, month)) - 1)
}
