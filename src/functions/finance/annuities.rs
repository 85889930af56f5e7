//! Loans and savings with equal payments, and compound interest. Money paid out is negative.

use super::solve::{nearest_rate, secant};
use crate::calc::power;
use crate::functions::prelude::*;

/// What a payment is worth at the end of its period: any `timing` but 0 makes it at the start.
fn head_start(rate: f64, timing: Option<f64>) -> f64 {
    if timing.is_some_and(|timing| timing != 0.0) { 1.0 + rate } else { 1.0 }
}

/// What 1 a period adds up to. Unlike `((1 + rate)^periods - 1) / rate`, it is exact near 0.
pub fn accumulated(rate: f64, periods: f64) -> f64 {
    if rate == 0.0 { periods } else { (periods * rate.ln_1p()).exp_m1() / rate }
}

/// What 1 grows to, and what 1 a period adds up to, as `FV` and `PV` work them out.
fn growth(rate: f64, periods: f64, timing: Option<f64>) -> Res<(f64, f64)> {
    let grown = power(1.0 + rate, periods)?;
    let added = if rate == 0.0 { periods } else { (grown - 1.0) / rate };
    Ok((grown, added * head_start(rate, timing)))
}

struct Loan {
    rate: f64,
    periods: f64,
    present: f64,
    /// The principal that the payments must cover.
    principal: f64,
    head_start: f64,
}

impl Loan {
    fn new(rate: f64, periods: f64, pv: f64, fv: Option<f64>, timing: Option<f64>) -> Res<Self> {
        domain(rate > -1.0 && periods != 0.0)?;
        let (principal, head_start) = (pv + fv.unwrap_or(0.0), head_start(rate, timing));
        Ok(Self { rate, periods, present: pv, principal, head_start })
    }

    /// The principal in the first `periods` payments, were they made at each period's end.
    fn repaid(&self, periods: f64) -> f64 {
        self.principal * accumulated(self.rate, periods) / accumulated(self.rate, self.periods)
    }

    fn payment(&self) -> f64 {
        let first_repayment = self.principal / accumulated(self.rate, self.periods);
        -(self.present * self.rate + first_repayment) / self.head_start
    }

    /// The interest and the principal in one payment.
    fn split(&self, period: f64) -> Res<(f64, f64)> {
        domain(period >= 1.0 && period < self.periods + 1.0)?;
        if period == 1.0 && self.head_start != 1.0 {
            return Ok((0.0, self.payment()));
        }
        let interest = (self.present - self.repaid(period - 1.0)) * self.rate;
        let principal = self.repaid(1.0) * (1.0 + self.rate).powf(period - 1.0);
        Ok((-interest / self.head_start, -principal / self.head_start))
    }
}

/// The interest and the principal in a run of payments.
fn cumulative(rate: f64, periods: f64, pv: f64, run: [f64; 2], timing: f64) -> Res<(f64, f64)> {
    domain(rate > 0.0 && pv > 0.0 && (timing == 0.0 || timing == 1.0))?;
    domain(1.0 <= run[0] && run[0] <= run[1] && run[1] <= periods)?;
    let loan = Loan::new(rate, periods, pv, None, Some(timing))?;
    let (before, last) = (run[0].ceil() - 1.0, run[1].floor());
    // A first payment made in advance is all principal.
    let advance = if before == 0.0 { timing } else { 0.0 };
    let principal = (loan.repaid(before + advance) - loan.repaid(last)) / loan.head_start;
    let interest = loan.payment() * (last - before - advance) - principal;
    Ok((interest, principal + advance * loan.payment()))
}

/// The denominator of a price in fractions, and the power of ten that its numerator is written
/// over.
fn fraction_scales(fraction: f64) -> Res<(f64, f64)> {
    domain(fraction >= 0.0)?;
    require(fraction >= 1.0, ErrorValue::Div0)?;
    Ok((fraction.trunc(), 10f64.powf(fraction.trunc().log10().ceil())))
}

functions! {
    /// What a sum and equal payments grow to. A timing of 1 puts payments at each period's start.
    #[name("FV", "VAL.FUT")]
    #[example("FV(10%,2,-100)", "210")]
    fn fv(_: &Cx, rate: f64, nper: f64, pmt: f64, pv: Option<f64>, timing: Option<f64>) -> Res<f64> {
        let (grown, added) = growth(rate, nper, timing)?;
        Ok(-pv.unwrap_or(0.0) * grown - pmt * added)
    }

    /// What equal payments and a final sum are worth today.
    #[name("PV", "VA")]
    #[example("PV(10%,2,-121)", "210")]
    fn pv(_: &Cx, rate: f64, nper: f64, pmt: f64, fv: Option<f64>, timing: Option<f64>) -> Res<f64> {
        let (grown, added) = growth(rate, nper, timing)?;
        require(grown != 0.0, ErrorValue::Div0)?;
        Ok(-(fv.unwrap_or(0.0) + pmt * added) / grown)
    }

    /// The equal payment that pays off a loan in so many periods.
    #[name("PMT", "RATA")]
    #[example("PMT(10%,2,210)", "-121")]
    fn pmt(_: &Cx, rate: f64, nper: f64, pv: f64, fv: Option<f64>, timing: Option<f64>) -> Res<f64> {
        Ok(Loan::new(rate, nper, pv, fv, timing)?.payment())
    }

    /// The interest in one payment of a loan.
    #[name("IPMT", "INTERESSI")]
    #[example("IPMT(10%,2,2,210)", "-11")]
    fn ipmt(
        _: &Cx, rate: f64, period: f64, nper: f64, pv: f64, fv: Option<f64>, timing: Option<f64>,
    ) -> Res<f64> {
        Ok(Loan::new(rate, nper, pv, fv, timing)?.split(period)?.0)
    }

    /// The principal in one payment of a loan.
    #[name("PPMT", "P.RATA")]
    #[example("PPMT(10%,2,2,210)", "-110")]
    fn ppmt(
        _: &Cx, rate: f64, period: f64, nper: f64, pv: f64, fv: Option<f64>, timing: Option<f64>,
    ) -> Res<f64> {
        Ok(Loan::new(rate, nper, pv, fv, timing)?.split(period)?.1)
    }

    /// The interest paid on a loan from one period to another.
    #[name("CUMIPMT", "INT.CUMUL")]
    #[example("CUMIPMT(10%,2,210,1,2,0)", "-32")]
    #[toolpak]
    fn cumipmt(_: &Cx, rate: f64, nper: f64, pv: f64, start: f64, end: f64, timing: f64) -> Res<f64> {
        Ok(cumulative(rate, nper, pv, [start, end], timing)?.0)
    }

    /// The principal paid on a loan from one period to another.
    #[name("CUMPRINC", "CAP.CUM")]
    #[example("CUMPRINC(10%,2,210,1,2,0)", "-210")]
    #[toolpak]
    fn cumprinc(_: &Cx, rate: f64, nper: f64, pv: f64, start: f64, end: f64, timing: f64) -> Res<f64> {
        Ok(cumulative(rate, nper, pv, [start, end], timing)?.1)
    }

    /// The interest of one period, counted from 0, on a loan repaid in equal parts of principal.
    #[name("ISPMT", "INTERESSE.RATA")]
    #[example("ISPMT(10%,1,4,4000)", "-300")]
    fn ispmt(_: &Cx, rate: f64, period: f64, nper: f64, pv: f64) -> Res<f64> {
        require(nper != 0.0, ErrorValue::Div0)?;
        Ok(pv * rate * (period - nper) / nper)
    }

    /// How many equal payments pay off a loan.
    #[name("NPER", "NUM.RATE")]
    #[example("NPER(10%,-121,210)", "2")]
    fn nper(_: &Cx, rate: f64, pmt: f64, pv: f64, fv: Option<f64>, timing: Option<f64>) -> Res<f64> {
        let principal = pv + fv.unwrap_or(0.0);
        if rate == 0.0 {
            return require(pmt != 0.0, ErrorValue::Div0).map(|()| -principal / pmt);
        }
        domain(rate > -1.0)?;
        let first_repayment = pmt * head_start(rate, timing) + pv * rate;
        Ok((-principal * rate / first_repayment).ln_1p() / rate.ln_1p())
    }

    /// The interest rate a period at which equal payments pay off a loan.
    #[name("RATE", "TASSO")]
    #[example("RATE(2,-121,210)", "0.1")]
    fn rate(
        _: &Cx, nper: f64, pmt: f64, pv: f64, fv: Option<f64>, timing: Option<f64>, guess: Option<f64>,
    ) -> Res<f64> {
        let (fv, guess) = (fv.unwrap_or(0.0), guess.unwrap_or(0.1));
        require(guess > -1.0, ErrorValue::Value)?;
        let amounts = [pmt, pv, fv];
        domain(nper > 0.0 && amounts.iter().any(|&a| a < 0.0) && amounts.iter().any(|&a| a > 0.0))?;
        let balance = |rate: f64| {
            let payment = pmt * head_start(rate, timing);
            pv + fv + (pv * rate + payment) * accumulated(rate, nper)
        };
        // Payments in advance also balance at -1, where everything is worth nothing.
        let found = secant(balance, guess, guess + 1e-5, pv.abs() + fv.abs());
        found.filter(|&rate| rate > -0.999_999).map_or_else(|| nearest_rate(balance, guess), Ok)
    }

    /// The rate a period at which one sum grows into another.
    #[name("RRI", "RIT.INVEST.EFFETT")]
    #[example("RRI(2,100,121)", "0.1")]
    fn rri(_: &Cx, nper: f64, pv: f64, fv: f64) -> Res<f64> {
        domain(nper > 0.0)?;
        Ok(if pv == fv { 0.0 } else { (fv / pv).powf(1.0 / nper) - 1.0 })
    }

    /// How many periods one sum takes to grow into another.
    #[name("PDURATION", "DURATA.P")]
    #[example("PDURATION(10%,100,121)", "2")]
    fn pduration(_: &Cx, rate: f64, pv: f64, fv: f64) -> Res<f64> {
        domain(rate > 0.0 && pv > 0.0 && fv > 0.0)?;
        Ok((fv.ln() - pv.ln()) / rate.ln_1p())
    }

    /// The yearly rate that a nominal rate comes to when it is compounded so many times a year.
    #[name("EFFECT", "EFFETTIVO")]
    #[example("EFFECT(20%,2)", "0.21")]
    #[toolpak]
    fn effect(_: &Cx, nominal_rate: f64, periods: i64) -> Res<f64> {
        domain(nominal_rate > 0.0 && periods >= 1)?;
        Ok((1.0 + nominal_rate / periods as f64).powf(periods as f64) - 1.0)
    }

    /// The nominal rate that comes to a yearly rate when it is compounded so many times a year.
    #[name("NOMINAL", "NOMINALE")]
    #[example("NOMINAL(21%,2)", "0.2")]
    #[toolpak]
    fn nominal(_: &Cx, effective_rate: f64, periods: i64) -> Res<f64> {
        domain(effective_rate > 0.0 && periods >= 1)?;
        Ok(((1.0 + effective_rate).powf(1.0 / periods as f64) - 1.0) * periods as f64)
    }

    /// The value of a price whose decimals are a numerator, such as 1.02 for 1 and 2/16.
    #[name("DOLLARDE", "VALUTA.DEC")]
    #[example("DOLLARDE(1.02,16)", "1.125")]
    #[toolpak]
    fn dollarde(_: &Cx, price: f64, fraction: f64) -> Res<f64> {
        let (denominator, ten) = fraction_scales(fraction)?;
        Ok(price.trunc() + price.fract() * ten / denominator)
    }

    /// A price written with a numerator for its decimals, such as 1.02 for 1 and 2/16.
    #[name("DOLLARFR", "VALUTA.FRAZ")]
    #[example("DOLLARFR(1.125,16)", "1.02")]
    #[toolpak]
    fn dollarfr(_: &Cx, price: f64, fraction: f64) -> Res<f64> {
        let (denominator, ten) = fraction_scales(fraction)?;
        Ok(price.trunc() + price.fract() * denominator / ten)
    }
}
