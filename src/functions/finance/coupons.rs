//! The calendar of a bond: its coupon dates, and the days between them.

use crate::functions::dates::calendar::whole_day;
use crate::functions::dates::day_count::{DayCount, days360, year_fraction};
use crate::functions::prelude::*;
use crate::value::date::{civil, days_in_month, serial};

/// Dates that must each come before the next.
pub fn in_order<const N: usize>(cx: &Cx, dates: [f64; N]) -> Res<[i64; N]> {
    dates.iter().try_for_each(|&date| whole_day(cx, date).map(drop))?;
    let days = dates.map(|date| date as i64);
    domain(days.is_sorted_by(|a, b| a < b)).map(|()| days)
}

/// A way of counting days, in the workbook's date system.
#[derive(Clone, Copy)]
pub struct Basis {
    pub count: DayCount,
    date1904: bool,
}

impl Basis {
    pub fn new(cx: &Cx, code: Option<i64>) -> Res<Self> {
        Ok(Self { count: DayCount::numbered(code.unwrap_or(0))?, date1904: cx.locale.date1904 })
    }

    pub fn years(self, start: i64, end: i64) -> f64 {
        year_fraction(start, end, self.count, self.date1904)
    }

    /// Negative if `end` comes first.
    pub fn days(self, start: i64, end: i64) -> f64 {
        match self.count {
            DayCount::Us30By360 if start <= end => (self.years(start, end) * 360.0).round(),
            DayCount::Us30By360 => days360(start, end, false, self.date1904) as f64,
            DayCount::European30By360 => days360(start, end, true, self.date1904) as f64,
            _ => (end - start) as f64,
        }
    }

    /// The days of a whole period. Under US 30/360 a month's end is the 30th at both its ends.
    pub fn span(self, start: i64, end: i64) -> f64 {
        if self.count != DayCount::Us30By360 {
            return self.days(start, end);
        }
        let place = |date| {
            let (year, month, day) = civil(date, self.date1904);
            year * 360 + month * 30 + if self.ends_month(date) { 30 } else { day }
        };
        (place(end) - place(start)) as f64
    }

    pub fn ends_month(self, date: i64) -> bool {
        let (year, month, day) = civil(date, self.date1904);
        day >= days_in_month(year, month)
    }
}

/// How often a bond pays, and how it counts days.
#[derive(Clone, Copy)]
pub struct Calendar {
    pub frequency: f64,
    pub basis: Basis,
    months: i64,
}

/// The coupon period that a date is in.
pub struct Period {
    pub start: i64,
    pub end: i64,
    /// The coupons still to come.
    pub coupons: i64,
    pub length: f64,
    /// The days from its start to the date.
    pub elapsed: f64,
}

impl Calendar {
    pub fn new(cx: &Cx, frequency: i64, basis: Option<i64>) -> Res<Self> {
        domain(matches!(frequency, 1 | 2 | 4))?;
        let basis = Basis::new(cx, basis)?;
        Ok(Self { frequency: frequency as f64, basis, months: 12 / frequency })
    }

    /// So many periods after `date`: on its day of the month, or on the last one.
    pub fn shift(self, date: i64, periods: i64, month_end: bool) -> i64 {
        let (year, month, day) = civil(date, self.basis.date1904);
        let months = year * 12 + month - 1 + periods * self.months;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12) + 1);
        let day = days_in_month(year, month).min(if month_end { 31 } else { day });
        serial(year, month, day, self.basis.date1904)
    }

    /// The coupon date so many periods after `coupon`. One at a month's end keeps all there.
    pub fn coupon(self, coupon: i64, periods: i64) -> i64 {
        self.shift(coupon, periods, self.basis.ends_month(coupon))
    }

    /// The days that a period between two coupons counts for.
    pub fn length(self, start: i64, end: i64) -> f64 {
        self.basis.count.fixed_year().map_or((end - start) as f64, |year| year / self.frequency)
    }

    /// The period of `date`, among those that end on the coupon date `last`.
    pub fn period(self, date: i64, last: i64) -> Period {
        let [from, to] = [date, last].map(|date| civil(date, self.basis.date1904));
        let whole = ((to.0 - from.0) * 12 + to.1 - from.1).div_euclid(self.months);
        let coupons = whole + i64::from(self.coupon(last, -whole) > date);
        let (start, end) = (self.coupon(last, -coupons), self.coupon(last, 1 - coupons));
        let (length, elapsed) = (self.length(start, end), self.basis.days(start, date));
        Period { start, end, coupons, length, elapsed }
    }
}

impl Period {
    /// The share of it that is still to run, as prices count it.
    pub fn remaining(&self) -> f64 {
        (self.length - self.elapsed) / self.length
    }
}

/// The period in which a bond is bought.
pub fn settled(
    cx: &Cx,
    dates: [f64; 2],
    frequency: i64,
    basis: Option<i64>,
) -> Res<(Calendar, Period)> {
    let [settlement, maturity] = in_order(cx, dates)?;
    let calendar = Calendar::new(cx, frequency, basis)?;
    Ok((calendar, calendar.period(settlement, maturity)))
}

functions! {
    /// The days from the last coupon to the settlement.
    #[name("COUPDAYBS", "GIORNI.CED.INIZ.LIQ")]
    #[example("COUPDAYBS(\"2011-01-25\",\"2011-11-15\",2,1)", "71")]
    #[toolpak]
    fn coupdaybs(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<f64> {
        Ok(settled(cx, [settlement, maturity], frequency, basis)?.1.elapsed)
    }

    /// The days in the coupon period of the settlement.
    #[name("COUPDAYS", "GIORNI.CED")]
    #[example("COUPDAYS(\"2011-01-25\",\"2011-11-15\",2,1)", "181")]
    #[toolpak]
    fn coupdays(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<f64> {
        Ok(settled(cx, [settlement, maturity], frequency, basis)?.1.length)
    }

    /// The days from the settlement to the next coupon.
    #[name("COUPDAYSNC", "GIORNI.CED.NUOVA")]
    #[example("COUPDAYSNC(\"2011-01-25\",\"2011-11-15\",2,1)", "110")]
    #[toolpak]
    fn coupdaysnc(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<f64> {
        let (Calendar { basis, .. }, period) = settled(cx, [settlement, maturity], frequency, basis)?;
        Ok(match basis.count {
            DayCount::Us30By360 => basis.span(period.start, period.end) - period.elapsed,
            _ => basis.days(settlement as i64, period.end),
        })
    }

    /// The date of the first coupon after the settlement.
    #[name("COUPNCD", "DATA.CED.SUCC")]
    #[example("COUPNCD(\"2011-01-25\",\"2011-11-15\",2)=DATE(2011,5,15)", "TRUE")]
    #[toolpak]
    fn coupncd(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<i64> {
        Ok(settled(cx, [settlement, maturity], frequency, basis)?.1.end)
    }

    /// The date of the last coupon up to the settlement.
    #[name("COUPPCD", "DATA.CED.PREC")]
    #[example("COUPPCD(\"2011-01-25\",\"2011-11-15\",2)=DATE(2010,11,15)", "TRUE")]
    #[toolpak]
    fn couppcd(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<i64> {
        Ok(settled(cx, [settlement, maturity], frequency, basis)?.1.start.max(0))
    }

    /// How many coupons are paid after the settlement.
    #[name("COUPNUM", "NUM.CED")]
    #[example("COUPNUM(\"2011-01-25\",\"2012-11-15\",2)", "4")]
    #[toolpak]
    fn coupnum(cx: &Cx, settlement: f64, maturity: f64, frequency: i64, basis: Option<i64>) -> Res<i64> {
        Ok(settled(cx, [settlement, maturity], frequency, basis)?.1.coupons)
    }
}
