//! Depreciation.

use super::coupons::Basis;
use crate::functions::dates::calendar::whole_day;
use crate::functions::dates::day_count::DayCount;
use crate::functions::prelude::*;
use crate::value::date::{civil, is_leap};
use crate::value::number::round;

/// An asset under the French rules, whose period 0 runs from its purchase to `first_period`.
struct French {
    /// The length of period 0 in years, unless the asset was bought on its last day.
    opening: Option<f64>,
    /// In whole years.
    life: f64,
}

impl French {
    fn new(cx: &Cx, dates: [f64; 2], rate: f64, basis: Option<i64>) -> Res<Self> {
        let (bought, closed) = (whole_day(cx, dates[0])?, whole_day(cx, dates[1])?);
        let (date1904, basis) = (cx.locale.date1904, Basis::new(cx, basis)?);
        domain(bought <= closed && rate > 0.0 && basis.count != DayCount::ActualBy360)?;
        let leap_day = |day| matches!(civil(day, date1904), (_, 2, 29));
        let counted = |day| day - i64::from(!basis.count.has_months_of_30() && leap_day(day));
        let leap_year = is_leap(civil(bought, date1904).0);
        let year = basis.count.fixed_year().unwrap_or(if leap_year { 366.0 } else { 365.0 });
        let years = basis.days(counted(bought), counted(closed)) / year;
        Ok(Self { opening: (years != 0.0).then_some(years), life: (1.0 / rate).ceil() })
    }
}

functions! {
    /// The depreciation of each period, in equal parts.
    #[name("SLN", "AMMORT.COST")]
    #[example("SLN(1000,100,3)", "300")]
    fn sln(_: &Cx, cost: f64, salvage: f64, life: f64) -> Res<f64> {
        require(life != 0.0, ErrorValue::Div0).map(|()| (cost - salvage) / life)
    }

    /// The depreciation of one period, in proportion to the years that remain.
    #[name("SYD", "AMMORT.ANNUO")]
    #[example("SYD(1000,100,3,1)", "450")]
    fn syd(_: &Cx, cost: f64, salvage: f64, life: f64, period: f64) -> Res<f64> {
        domain(salvage >= 0.0 && period > 0.0 && period <= life)?;
        Ok((cost - salvage) * (life - period + 1.0) * 2.0 / (life * (life + 1.0)))
    }

    /// The depreciation of one period, at the fixed rate that leads to the salvage value.
    #[name("DB", "AMMORT.FISSO")]
    #[example("DB(1000,250,2,2)", "250")]
    fn db(_: &Cx, cost: f64, salvage: f64, life: f64, period: f64, months: OrBlank<i64>) -> Res<f64> {
        let months = months.0.unwrap_or(12) as f64;
        let last = if months < 12.0 { life + 1.0 } else { life };
        domain(cost >= 0.0 && salvage >= 0.0 && life > 0.0 && (1.0..=12.0).contains(&months))?;
        domain(period > 0.0 && period <= last)?;
        if cost == 0.0 {
            return Ok(0.0);
        }
        let (rate, period) = (round(1.0 - (salvage / cost).powf(1.0 / life), 3), period.floor());
        let first = cost * rate * months / 12.0;
        let share = if period > life { (12.0 - months) / 12.0 } else { 1.0 };
        let later = (cost - first) * (1.0 - rate).powf(period - 2.0) * rate * share;
        Ok(if period < 2.0 { first } else { later })
    }

    /// The depreciation of one period, at twice the straight-line rate or at another multiple.
    #[name("DDB", "AMMORT")]
    #[example("DDB(1000,100,5,2)", "240")]
    fn ddb(_: &Cx, cost: f64, salvage: f64, life: f64, period: f64, factor: OrBlank<f64>) -> Res<f64> {
        let factor = factor.0.unwrap_or(2.0);
        domain(cost >= 0.0 && salvage >= 0.0 && factor > 0.0 && period > 0.0 && period <= life)?;
        let rate = (factor / life).min(1.0);
        let value = cost * (1.0 - rate).powf(period.max(1.0) - 1.0);
        Ok((value * rate).min(value - salvage).max(0.0))
    }

    /// The declining-balance depreciation between two times, in equal parts once those are larger.
    #[name("VDB", "AMMORT.VAR")]
    #[example("VDB(1000,0,5,3,5)", "216")]
    fn vdb(
        cx: &Cx, cost: f64, salvage: f64, life: f64, start: f64, end: f64,
        factor: Option<f64>, no_switch: Option<bool>,
    ) -> Res<f64> {
        let factor = factor.unwrap_or(2.0);
        domain(cost >= 0.0 && factor >= 0.0 && 0.0 <= start && start <= end && end <= life)?;
        require(life > 0.0, ErrorValue::Div0)?;
        cx.charge_work(end as u64)?;
        let (mut value, mut total) = (cost, 0.0);
        // The part period comes first, so that whole ones follow from `start`: from 0.5 on,
        // that is the half-year convention.
        let whole = (0..).map(|period| start.fract() + period as f64);
        let mut time = 0.0;
        for (next, period) in whole.zip(0u64..) {
            let declining = (value * factor / life).min(value - salvage);
            let straight = (value - salvage) / (life - time);
            let full = if no_switch == Some(true) { declining } else { declining.max(straight) };
            let amount = full * (next.min(end) - time);
            total += if period > start as u64 { amount } else { 0.0 };
            (value, time) = (value - amount, next);
            if time >= end {
                break;
            }
        }
        Ok(total)
    }

    /// The depreciation of one period under French rules, in equal parts. Period 0 is pro rata.
    #[name("AMORLINC", "AMMORT.PER")]
    #[example("AMORLINC(1000,\"2025-07-01\",\"2026-01-01\",0,0,20%)", "100")]
    #[toolpak]
    fn amorlinc(
        cx: &Cx, cost: f64, purchased: f64, first_period: f64, salvage: f64, period: f64,
        rate: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let asset = French::new(cx, [purchased, first_period], rate, basis)?;
        domain(cost > 0.0 && (0.0..=cost).contains(&salvage) && period >= 0.0)?;
        let full = cost * rate;
        let first = (asset.opening.unwrap_or(1.0) * full).min(cost - salvage);
        let left = cost - salvage - first - (period.floor() - 1.0).max(0.0) * full;
        Ok(match period {
            0.0 => first,
            _ if period > asset.life => 0.0,
            _ if period < 1.0 => full,
            _ => left.min(full).max(0.0),
        })
    }

    /// The depreciation of one period under French rules, on a declining balance, in whole units.
    #[name("AMORDEGRC", "AMMORT.DEGR")]
    #[example("AMORDEGRC(1000,\"2025-07-01\",\"2026-01-01\",0,1,20%)", "320")]
    #[toolpak]
    fn amordegrc(
        cx: &Cx, cost: f64, purchased: f64, first_period: f64, salvage: f64, period: f64,
        rate: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let asset = French::new(cx, [purchased, first_period], rate, basis)?;
        domain(cost > 0.0 && (0.0..=cost).contains(&salvage) && period >= 0.0)?;
        let mut rate = rate * match 1.0 / rate {
            3.0..=4.0 => 1.5,
            5.0..=6.0 => 2.0,
            6.0.. => 2.5,
            _ => return Err(ErrorValue::Num),
        };
        if period > asset.life || cost == salvage {
            return Ok(0.0);
        }
        cx.charge_work(period as u64)?;
        let first = round((asset.opening.unwrap_or(1.0) * rate * cost).min(cost - salvage), 0);
        let periods = asset.life + f64::from(asset.opening.is_some());
        let (mut value, mut amount) = (cost - first, 0.0);
        for done in 1..=period as u64 {
            // Near the end, half of what is left goes in one period and the rest in the next.
            let halved = periods - done as f64 == 3.0;
            amount = if value < salvage { 0.0 } else { value * if halved { 0.5 } else { rate } };
            (value, rate) = (value - amount, if halved { 1.0 } else { rate });
        }
        Ok(if period == 0.0 { first } else { round(amount, 0) })
    }
}
