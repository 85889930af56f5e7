//! The worth and the return of unequal payments.
//!
//! `IRR` and `XIRR` take the steps that Excel takes and stop where it stops. That picks the same
//! one of several rates, and gives the same digits past the eighth, which are not the true ones.

use super::solve::{MOST_TRIES, nearest_rate, secant};
use crate::functions::dates::calendar::whole_day;
use crate::functions::math::arithmetic::listed_number;
use crate::functions::prelude::*;

/// The worth of payments a period apart, the first of which is divided by `discount`.
fn worth(amounts: impl Iterator<Item = f64>, rate: f64, mut discount: f64) -> f64 {
    amounts.fold(0.0, |sum, amount| {
        let sum = if amount == 0.0 { sum } else { sum + amount / discount };
        discount *= 1.0 + rate;
        sum
    })
}

fn has_both_signs(amounts: impl Iterator<Item = f64> + Clone) -> bool {
    amounts.clone().any(|amount| amount < 0.0) && amounts.clone().any(|amount| amount > 0.0)
}

/// Each amount with its years since the first. Later amounts of 0 are left out.
fn schedule(
    cx: &Cx,
    values: Grid,
    dates: Grid,
    read: impl Fn(&Scalar) -> Res<f64>,
) -> Res<Vec<(f64, f64)>> {
    domain(values.rows() * values.cols() == dates.rows() * dates.cols())?;
    let (mut flows, mut start) = (Vec::new(), None);
    for (value, date) in values.values().zip(dates.values()) {
        let (amount, day) = (read(value)?, whole_day(cx, read(date)?)?);
        if amount != 0.0 || start.is_none() {
            let days = day - *start.get_or_insert(day);
            domain(days >= 0)?;
            flows.push((amount, days as f64 / 365.0));
        }
    }
    Ok(flows)
}

fn dated_worth(flows: &[(f64, f64)], rate: f64) -> f64 {
    flows.iter().map(|(amount, years)| amount / (1.0 + rate).powf(*years)).sum()
}

/// Bisection on the side of 0 where the rate is. A first amount of 0 leads it to about 3e-9.
fn dated_rate(flows: &[(f64, f64)], guess: f64) -> Res<f64> {
    let first = flows[0].0;
    // At a high enough rate only the first amount counts.
    let excess = |rate| if first == 0.0 { 0.0 } else { dated_worth(flows, rate) / first };
    let too_low = |rate| excess(rate) < 0.0;
    let reach = if guess == 0.0 { 1e-5 } else { guess.abs() };
    let gain = excess(0.0) <= 0.0 || guess > 0.0 && too_low(guess);
    let (mut low, mut high) = if gain {
        (0.0, reach)
    } else if reach >= 1.0 {
        (-1.0, 0.0)
    } else if too_low(-reach) {
        (-reach, 0.0)
    } else {
        (-1.0, -reach)
    };
    for _ in 0..MOST_TRIES / 2 {
        if gain && too_low(high) {
            (low, high) = (high, 2.0 * high);
            continue;
        }
        let (middle, width) = (low.midpoint(high), high - low);
        let left = excess(middle);
        let close = if gain {
            width < 1e-8 * (1.0 + low + high)
        } else {
            width < 2e-8 && left.abs() < 2e-8 || width < 1e-15 && low > -1.0
        };
        if close {
            return Ok(middle);
        }
        if left < 0.0 { low = middle } else { high = middle }
    }
    Err(ErrorValue::Num)
}

functions! {
    /// What payments at the end of each period are worth today.
    #[name("NPV", "VAN")]
    #[example("NPV(10%,110,121)", "200")]
    fn npv(_: &Cx, rate: f64, values: Numbers) -> Res<f64> {
        require(rate != -1.0, ErrorValue::Div0)?;
        Ok(worth(values.0.into_iter(), rate, 1.0 + rate))
    }

    /// The rate at which payments a period apart are worth nothing in all.
    #[name("IRR", "TIR.COST")]
    #[example("ROUND(IRR({-200,110,121}),6)", "0.1")]
    fn irr(cx: &Cx, values: Whole, guess: Option<f64>) -> Res<f64> {
        let (amounts, guess) = (numbers_of(cx, [values.0])?, guess.unwrap_or(0.1));
        require(guess > -1.0, ErrorValue::Value)?;
        domain(has_both_signs(amounts.iter().copied()))?;
        cx.charge_work(amounts.len() as u64 * MOST_TRIES / 8)?;
        let balance = |rate| worth(amounts.iter().copied(), rate, 1.0);
        // The search is for the rate of discount, in which the balance is a polynomial.
        let rate = |discount: f64| 1.0 / (1.0 - discount) - 1.0;
        let first = guess / (1.0 + guess);
        let second = first + if balance(guess) > 0.0 { -0.001 } else { 0.001 };
        let scale = amounts.iter().map(|amount| amount.abs()).sum();
        let found = secant(|discount| balance(rate(discount)), first, second, scale).map(rate);
        found.filter(|&rate| rate > -1.0).map_or_else(|| nearest_rate(balance, guess), Ok)
    }

    /// The return of payments a period apart, with one rate for borrowing and one for reinvesting.
    #[name("MIRR", "TIR.VAR")]
    #[example("MIRR({-100,50,66},5%,10%)", "0.1")]
    fn mirr(cx: &Cx, values: Whole, finance_rate: f64, reinvest_rate: f64) -> Res<f64> {
        let amounts = numbers_of(cx, [values.0])?;
        let cost = -worth(amounts.iter().map(|amount| amount.min(0.0)), finance_rate, 1.0);
        require(cost != 0.0 && cost.is_finite() && amounts.len() > 1, ErrorValue::Div0)?;
        let gain = amounts.iter().fold(0.0, |sum, a| sum * (1.0 + reinvest_rate) + a.max(0.0));
        Ok((gain / cost).powf(1.0 / (amounts.len() - 1) as f64) - 1.0)
    }

    /// What payments on given dates are worth on the first of them, at a yearly rate.
    #[name("XNPV", "VAN.X")]
    #[example("XNPV(10%,{-100,220},{45658,46023})", "100")]
    #[toolpak]
    fn xnpv(cx: &Cx, rate: f64, values: Grid, dates: Grid) -> Res<f64> {
        let read = |value: &Scalar| {
            domain(!value.ok()?.is_blank())?;
            listed_number(cx, value).or(Err(ErrorValue::Num))
        };
        let flows = schedule(cx, values, dates, read)?;
        domain(rate > 0.0).map(|()| dated_worth(&flows, rate))
    }

    /// The yearly rate at which payments on given dates are worth nothing in all.
    #[name("XIRR", "TIR.X")]
    #[example("ROUND(XIRR({-100,125},{45658,46023}),6)", "0.25")]
    #[toolpak]
    fn xirr(cx: &Cx, values: Grid, dates: Grid, guess: Option<f64>) -> Res<f64> {
        let flows = schedule(cx, values, dates, |value| listed_number(cx, value))?;
        let guess = guess.unwrap_or(0.1);
        domain(guess > -1.0 && has_both_signs(flows.iter().map(|flow| flow.0)))?;
        cx.charge_work(flows.len() as u64 * MOST_TRIES)?;
        dated_rate(&flows, guess)
    }

    /// What a sum grows to at a different rate each period.
    #[name("FVSCHEDULE", "VAL.FUT.CAPITALE")]
    #[example("FVSCHEDULE(100,{0.1,0.2})", "132")]
    #[toolpak]
    fn fvschedule(cx: &Cx, principal: f64, rates: Grid) -> Res<f64> {
        let mut sum = principal;
        rates.each(|_, _, rate| listed_number(cx, rate).map(|rate| sum *= 1.0 + rate))?;
        Ok(sum)
    }
}
