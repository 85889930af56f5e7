//! Working days.

use super::calendar::{in_calendar, whole_day};
use crate::functions::prelude::*;
use crate::value::date;

functions!(
    /// The working days from one date to another, both counted.
    #[name("NETWORKDAYS", "GIORNI.LAVORATIVI.TOT")]
    #[example("NETWORKDAYS(\"2012-10-01\",\"2013-03-01\")", "110")]
    #[toolpak]
    fn networkdays(cx: &Cx, start: f64, end: f64, holidays: Option<Whole>) -> Res<i64> {
        networkdays_intl(cx, start, end, None, holidays)
    }

    /// The working days from one date to another, with a weekend of one's choice: a number, or
    /// seven digits from Monday on, 1 for a day off.
    #[name("NETWORKDAYS.INTL", "GIORNI.LAVORATIVI.TOT.INTL")]
    #[example("NETWORKDAYS.INTL(\"2006-01-01\",\"2006-01-31\",\"0000001\")", "26")]
    #[toolpak]
    fn networkdays_intl(
        cx: &Cx,
        start: f64,
        end: f64,
        weekend: Option<Scalar>,
        holidays: Option<Whole>,
    ) -> Res<i64> {
        let (start, end) = (whole_day(cx, start)?, whole_day(cx, end)?);
        let calendar = Calendar::new(cx, weekend, holidays)?;
        let days = calendar.before(start.max(end) + 1) - calendar.before(start.min(end));
        Ok(if start > end { -days } else { days })
    }

    /// The date some working days after another, or before it.
    #[name("WORKDAY", "GIORNO.LAVORATIVO")]
    #[example("DAY(WORKDAY(\"2024-03-01\",1))", "4")]
    #[toolpak]
    fn workday(cx: &Cx, start: f64, days: i64, holidays: Option<Whole>) -> Res<i64> {
        workday_intl(cx, start, days, None, holidays)
    }

    /// The date some working days after another, with a weekend of one's choice: a number, or
    /// seven digits from Monday on, 1 for a day off.
    #[name("WORKDAY.INTL", "GIORNO.LAVORATIVO.INTL")]
    #[example("WORKDAY.INTL(\"2012-01-01\",90,11)", "41013")]
    #[toolpak]
    fn workday_intl(
        cx: &Cx,
        start: f64,
        days: i64,
        weekend: Option<Scalar>,
        holidays: Option<Whole>,
    ) -> Res<i64> {
        let start = whole_day(cx, start)?;
        let calendar = Calendar::new(cx, weekend, holidays)?;
        let earlier = match days {
            _ if calendar.works == [false; 7] => return Err(ErrorValue::Value),
            0 => return Ok(start),
            1.. => calendar.before(start + 1) + days - 1,
            _ => calendar.before(start) + days,
        };
        // The last day that has no more than so many working days before it.
        let (mut low, mut high) = (-1, date::last_serial(cx.locale.date1904) + 2);
        while high - low > 1 {
            let middle = low.midpoint(high);
            if calendar.before(middle) <= earlier { low = middle } else { high = middle }
        }
        in_calendar(cx, low)
    }
);

struct Calendar {
    /// Which of the serials 0 to 6, and so of all weeks, are working days.
    works: [bool; 7],
    /// In order, each once, and none on a weekend.
    holidays: Vec<i64>,
}

impl Calendar {
    fn new(cx: &Cx, weekend: Option<Scalar>, holidays: Option<Whole>) -> Res<Self> {
        let mut works = working_week(cx, weekend)?;
        works.rotate_left(date::weekday(0, cx.locale.date1904) as usize);
        let mut days = Vec::new();
        if let Some(Whole(holidays)) = holidays {
            cx.grid(holidays)?.each(|_, _, holiday| match holiday {
                Scalar::Bool(_) => Err(ErrorValue::Value),
                _ => whole_day(cx, cx.number(holiday)?).map(|day| days.push(day)),
            })?;
        }
        days.retain(|day| works[*day as usize % 7]);
        days.sort_unstable();
        days.dedup();
        Ok(Self { works, holidays: days })
    }

    /// The working days from serial 0 up to `day`, which is not counted.
    fn before(&self, day: i64) -> i64 {
        let count = |days: &[bool]| days.iter().filter(|works| **works).count() as i64;
        let holidays = self.holidays.partition_point(|holiday| *holiday < day) as i64;
        day / 7 * count(&self.works) + count(&self.works[..day as usize % 7]) - holidays
    }
}

/// Which days are worked, from Monday on.
fn working_week(cx: &Cx, weekend: Option<Scalar>) -> Res<[bool; 7]> {
    if let Some(Scalar::Text(digits)) = &weekend {
        let digits = <[u8; 7]>::try_from(digits.as_bytes()).ok();
        let digits = digits.filter(|digits| digits.iter().all(|digit| b"01".contains(digit)));
        return digits.map(|digits| digits.map(|digit| digit == b'0')).ok_or(ErrorValue::Value);
    }
    let off = match weekend.map_or(Ok(1.0), |code| cx.number(&code))? as usize {
        pair @ 1..=7 => [(pair + 4) % 7, (pair + 5) % 7],
        single @ 11..=17 => [(single + 2) % 7; 2],
        _ => return Err(ErrorValue::Num),
    };
    Ok(std::array::from_fn(|day| !off.contains(&day)))
}
