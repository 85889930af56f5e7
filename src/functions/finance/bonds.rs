//! Bonds that pay coupons. Prices are for a face value of 100, without the accrued interest.

use super::annuities::accumulated;
use super::coupons::{Calendar, in_order, settled};
use super::solve::nearest_rate;
use crate::functions::dates::calendar::whole_day;
use crate::functions::dates::day_count::DayCount::{ActualBy360, ActualBy365};
use crate::functions::prelude::*;

/// What a buyer gets and owes. Times are in coupon periods, and interest in coupons.
struct Bond {
    frequency: f64,
    coupon: f64,
    redemption: f64,
    /// The time until the next payment, and the interest in it.
    wait: f64,
    next: f64,
    /// The regular coupons after that.
    later: f64,
    /// The interest that is the seller's.
    accrued: f64,
    /// Whether the one payment left is discounted at simple interest.
    simple: bool,
}

impl Bond {
    /// A bond that pays one coupon and its redemption, a period from now.
    fn new(calendar: Calendar, rate: f64, redemption: f64) -> Res<Self> {
        domain(rate >= 0.0 && redemption > 0.0)?;
        let (frequency, coupon) = (calendar.frequency, 100.0 * rate / calendar.frequency);
        let (wait, next, later, accrued) = (1.0, 1.0, 0.0, 0.0);
        Ok(Self { frequency, coupon, redemption, wait, next, later, accrued, simple: false })
    }

    fn regular(cx: &Cx, dates: [f64; 2], terms: Terms) -> Res<Self> {
        let (calendar, period) = settled(cx, dates, terms.frequency, terms.basis)?;
        Ok(Self {
            wait: period.remaining(),
            later: (period.coupons - 1) as f64,
            accrued: period.elapsed / period.length,
            simple: period.coupons == 1,
            ..Self::new(calendar, terms.rate, terms.redemption)?
        })
    }

    /// A bond whose first period is shorter or longer than the rest.
    fn odd_first(cx: &Cx, dates: [f64; 4], terms: Terms) -> Res<Self> {
        let [issue, settlement, first, maturity] = in_order(cx, dates)?;
        let calendar = Calendar::new(cx, terms.frequency, terms.basis)?;
        let (basis, rest) = (calendar.basis, calendar.period(first, maturity));
        domain(rest.start == first)?;
        let days = |start, end| basis.days(start, end).max(0.0);
        let period = calendar.period(settlement, first);
        let mut bond = Self {
            wait: days(settlement, first) / period.length,
            next: days(issue, first) / period.length,
            later: rest.coupons as f64,
            accrued: days(issue, settlement) / period.length,
            ..Self::new(calendar, terms.rate, terms.redemption)?
        };
        if bond.next < 1.0 {
            return Ok(bond);
        }
        // A long period is cut into regular ones, backwards from its end.
        let (parts, mut end) = (calendar.period(issue, first).coupons, first);
        cx.charge_work(16 * parts as u64)?;
        (bond.next, bond.accrued) = (0.0, 0.0);
        for part in (0..parts).rev() {
            let start = calendar.shift(end, -1, false);
            let length = calendar.length(start, end);
            bond.next += if part == 0 { days(issue, end) / length } else { 1.0 };
            bond.accrued += days(start.max(issue), end.min(settlement)) / length;
            end = start;
        }
        // Towards a month's end, Excel counts the rest of the settlement's month as a period.
        let month_end = calendar.shift(settlement, 0, true);
        let whole = if basis.ends_month(first) && settlement < month_end {
            calendar.period(month_end, first).coupons.max(1)
        } else {
            period.coupons - 1
        };
        let part = match basis.count {
            ActualBy360 | ActualBy365 => days(settlement, period.end) / period.length,
            _ => period.remaining(),
        };
        Ok(Self { wait: whole as f64 + part, ..bond })
    }

    /// A bond bought in a last period that is shorter or longer than the rest.
    fn odd_last(cx: &Cx, dates: [f64; 3], terms: Terms) -> Res<Self> {
        let [mut start, settlement, maturity] = in_order(cx, dates)?;
        let calendar = Calendar::new(cx, terms.frequency, terms.basis)?;
        let (basis, parts) = (calendar.basis, calendar.period(start, maturity).coupons);
        let bond = Self::new(calendar, terms.rate, terms.redemption)?;
        let mut bond = Self { wait: 0.0, next: 0.0, simple: true, ..bond };
        let days = |start, end| basis.days(start, end).max(0.0);
        cx.charge_work(16 * parts as u64)?;
        for part in 1..=parts {
            let end = calendar.shift(start, 1, false);
            let length = basis.span(start, end);
            let share =
                if part < parts { 1.0 } else { basis.span(start, maturity).max(0.0) / length };
            bond.next += share;
            bond.accrued += if end < settlement { share } else { days(start, settlement) / length };
            bond.wait += days(start.max(settlement), end.min(maturity)) / length;
            start = end;
        }
        Ok(bond)
    }

    /// The price with the accrued interest, at a yield of `rate` a period.
    fn worth(&self, rate: f64) -> f64 {
        let coupons = self.coupon * (self.next - accumulated(rate, -self.later));
        let at_next = coupons + self.redemption / (1.0 + rate).powf(self.later);
        at_next / if self.simple { 1.0 + self.wait * rate } else { (1.0 + rate).powf(self.wait) }
    }

    fn price(&self, yearly: f64) -> Res<f64> {
        domain(yearly >= 0.0)?;
        Ok(self.worth(yearly / self.frequency) - self.accrued * self.coupon)
    }

    fn yearly_yield(&self, price: f64) -> Res<f64> {
        domain(price > 0.0)?;
        let paid = price + self.accrued * self.coupon;
        let rate = if self.simple {
            (self.worth(0.0) - paid) / paid / self.wait
        } else {
            nearest_rate(|rate| self.worth(rate) - paid, 0.0)?
        };
        Ok(rate * self.frequency)
    }

    /// The mean wait for the payments in years, each weighed by its worth.
    fn duration(&self, cx: &Cx, yearly: f64) -> Res<f64> {
        domain(yearly >= 0.0)?;
        cx.charge_work(self.later as u64)?;
        let (mut discount, mut worth, mut weighted) = (1.0, 0.0, 0.0);
        for period in (0..=self.later as u32).map(f64::from) {
            let payment = self.coupon + if period == self.later { self.redemption } else { 0.0 };
            worth += payment / discount;
            weighted += payment / discount * (self.wait + period);
            discount *= 1.0 + yearly / self.frequency;
        }
        Ok(weighted / worth / self.frequency)
    }
}

/// The arguments that every kind of bond has.
struct Terms {
    rate: f64,
    redemption: f64,
    frequency: i64,
    basis: Option<i64>,
}

/// The coupons that accrue from the issue to the settlement. Excel counts from the start of the
/// period that ends on `first`, even backwards, and adds the part period after the issue. Only
/// if `from_issue` does it add whole periods, and move on to a period after `first`.
fn accrued(calendar: Calendar, [issue, first, settlement]: [i64; 3], from_issue: bool) -> f64 {
    let basis = calendar.basis;
    let usual = calendar.coupon(first, -1);
    let late = settlement > first && from_issue;
    let current = if late { calendar.period(settlement - 1, first).start } else { usual };
    let length = calendar.length(usual, first);
    let latest = basis.days(current.max(issue), settlement) / length;
    if issue >= current {
        return latest;
    }
    let opening = calendar.period(issue, first);
    let periods = opening.coupons - calendar.period(current, first).coupons;
    let whole = periods - i64::from(opening.start < issue);
    let length = if basis.count.has_months_of_30() {
        basis.span(opening.start, opening.end)
    } else {
        opening.length
    };
    let part = if whole < periods { basis.days(issue, opening.end) / length } else { 0.0 };
    latest + part + if from_issue { whole as f64 } else { 0.0 }
}

functions! {
    /// The price of a bond that gives a yield.
    #[name("PRICE", "PREZZO")]
    #[example("PRICE(\"2025-01-01\",\"2027-01-01\",21%,10%,121,1)", "136.446280991736")]
    #[toolpak]
    fn price(
        cx: &Cx, settlement: f64, maturity: f64, rate: f64, yld: f64, redemption: f64,
        frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        Bond::regular(cx, [settlement, maturity], terms)?.price(yld)
    }

    /// The yield of a bond bought at a price.
    #[name("YIELD", "REND")]
    #[example("YIELD(\"2025-01-01\",\"2030-01-01\",5%,100,100,2)", "0.05")]
    #[toolpak]
    fn bond_yield(
        cx: &Cx, settlement: f64, maturity: f64, rate: f64, price: f64, redemption: f64,
        frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        let mut bond = Bond::regular(cx, [settlement, maturity], terms)?;
        // In the last period Excel takes the period's real length, not a share of 360 or 365 days.
        if bond.simple && matches!(basis, Some(2 | 3)) {
            let terms = Terms { rate, redemption, frequency, basis: Some(1) };
            bond = Bond::regular(cx, [settlement, maturity], terms)?;
        }
        bond.yearly_yield(price)
    }

    /// The price of a bond whose first period is short or long.
    #[name("ODDFPRICE", "PREZZO.PRIMO.IRR")]
    #[example("ODDFPRICE(39763,44256,39736,39873,7.85%,6.25%,100,2,1)", "113.597717474079")]
    #[toolpak]
    fn oddfprice(
        cx: &Cx, settlement: f64, maturity: f64, issue: f64, first_coupon: f64, rate: f64,
        yld: f64, redemption: f64, frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        Bond::odd_first(cx, [issue, settlement, first_coupon, maturity], terms)?.price(yld)
    }

    /// The yield of a bond whose first period is short or long.
    #[name("ODDFYIELD", "REND.PRIMO.IRR")]
    #[example("ROUND(ODDFYIELD(39763,44256,39736,39873,5.75%,84.5,100,2),4)", "0.0772")]
    #[toolpak]
    fn oddfyield(
        cx: &Cx, settlement: f64, maturity: f64, issue: f64, first_coupon: f64, rate: f64,
        price: f64, redemption: f64, frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        Bond::odd_first(cx, [issue, settlement, first_coupon, maturity], terms)?.yearly_yield(price)
    }

    /// The price of a bond whose last period is short or long.
    #[name("ODDLPRICE", "PREZZO.ULTIMO.IRR")]
    #[example("ROUND(ODDLPRICE(39485,39614,39370,3.75%,4.05%,100,2),2)", "99.88")]
    #[toolpak]
    fn oddlprice(
        cx: &Cx, settlement: f64, maturity: f64, last_coupon: f64, rate: f64, yld: f64,
        redemption: f64, frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        Bond::odd_last(cx, [last_coupon, settlement, maturity], terms)?.price(yld)
    }

    /// The yield of a bond whose last period is short or long.
    #[name("ODDLYIELD", "REND.ULTIMO.IRR")]
    #[example("ROUND(ODDLYIELD(39558,39614,39440,3.75%,99.875,100,2),4)", "0.0452")]
    #[toolpak]
    fn oddlyield(
        cx: &Cx, settlement: f64, maturity: f64, last_coupon: f64, rate: f64, price: f64,
        redemption: f64, frequency: i64, basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption, frequency, basis };
        Bond::odd_last(cx, [last_coupon, settlement, maturity], terms)?.yearly_yield(price)
    }

    /// The Macaulay duration of a bond: the mean wait for its payments, in years.
    #[name("DURATION", "DURATA")]
    #[example("DURATION(\"2025-01-01\",\"2027-01-01\",25%,25%,1)", "1.8")]
    #[toolpak]
    fn duration(
        cx: &Cx, settlement: f64, maturity: f64, rate: f64, yld: f64, frequency: i64,
        basis: Option<i64>,
    ) -> Res<f64> {
        let terms = Terms { rate, redemption: 100.0, frequency, basis };
        Bond::regular(cx, [settlement, maturity], terms)?.duration(cx, yld)
    }

    /// The modified duration of a bond: how fast its price falls as its yield rises.
    #[name("MDURATION", "DURATA.M")]
    #[example("MDURATION(\"2025-01-01\",\"2027-01-01\",25%,25%,1)", "1.44")]
    #[toolpak]
    fn mduration(
        cx: &Cx, settlement: f64, maturity: f64, rate: f64, yld: f64, frequency: i64,
        basis: Option<i64>,
    ) -> Res<f64> {
        let years = duration(cx, settlement, maturity, rate, yld, frequency, basis)?;
        Ok(years / (1.0 + yld / frequency as f64))
    }

    /// The interest that a bond has earned from its issue to the settlement.
    #[name("ACCRINT", "INT.MATURATO.PER")]
    #[example("ACCRINT(\"2025-01-01\",\"2025-07-01\",\"2025-04-01\",10%,1000,2)", "25")]
    #[toolpak]
    fn accrint(
        cx: &Cx, issue: f64, first_coupon: f64, settlement: f64, rate: f64, par: Option<f64>,
        frequency: i64, basis: Option<i64>, from_issue: Option<&Operand>,
    ) -> Res<f64> {
        // The one place where the Analysis ToolPak takes a boolean.
        let from_issue = from_issue.map_or(Ok(true), |flag| cx.boolean(&cx.first(flag.clone())))?;
        let [issue, settlement] = in_order(cx, [issue, settlement])?;
        let calendar = Calendar::new(cx, frequency, basis)?;
        let par = par.unwrap_or(1000.0);
        domain(rate > 0.0 && par > 0.0)?;
        let coupons = accrued(calendar, [issue, whole_day(cx, first_coupon)?, settlement], from_issue);
        Ok(par * rate / calendar.frequency * coupons)
    }
}
