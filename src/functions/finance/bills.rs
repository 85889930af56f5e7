//! Securities that pay once, at maturity.

use super::coupons::{Basis, Calendar, in_order};
use crate::functions::prelude::*;

/// The years that a security runs, if `amounts` are all positive.
fn term(cx: &Cx, dates: [f64; 2], amounts: [f64; 2], basis: Option<i64>) -> Res<f64> {
    let [start, end] = in_order(cx, dates)?;
    domain(amounts.iter().all(|&amount| amount > 0.0))?;
    Ok(Basis::new(cx, basis)?.years(start, end))
}

/// The years from the issue to the settlement, and from there to maturity. Both take the length of
/// a year from the first span.
fn held(cx: &Cx, dates: [f64; 3], basis: Option<i64>) -> Res<(f64, f64)> {
    let ([issue, settlement, maturity], basis) = (in_order(cx, dates)?, Basis::new(cx, basis)?);
    let before = basis.days(issue, settlement);
    let year = basis.count.fixed_year().unwrap_or_else(|| before / basis.years(issue, settlement));
    Ok((before / year, (basis.days(issue, maturity) - before) / year))
}

/// The days that a Treasury bill runs: a year at most.
fn bill_days(cx: &Cx, dates: [f64; 2]) -> Res<f64> {
    let [settlement, maturity] = in_order(cx, dates)?;
    domain(maturity <= Calendar::new(cx, 1, None)?.shift(settlement, 1, false))?;
    Ok((maturity - settlement) as f64)
}

functions! {
    /// The interest that a security pays at maturity.
    #[name("ACCRINTM", "INT.MATURATO.SCAD")]
    #[example("ACCRINTM(\"2025-01-01\",\"2025-07-01\",10%,1000)", "50")]
    #[toolpak]
    fn accrintm(
        cx: &Cx, issue: f64, settlement: f64, rate: f64, par: Option<f64>, basis: Option<i64>,
    ) -> Res<f64> {
        let par = par.unwrap_or(1000.0);
        Ok(par * rate * term(cx, [issue, settlement], [rate, par], basis)?)
    }

    /// The yearly discount of a security bought at a price.
    #[name("DISC", "TASSO.SCONTO")]
    #[example("DISC(\"2025-01-01\",\"2025-07-01\",95,100)", "0.1")]
    #[toolpak]
    fn disc(
        cx: &Cx, settlement: f64, maturity: f64, price: f64, redemption: f64, basis: Option<i64>,
    ) -> Res<f64> {
        Ok((1.0 - price / redemption) / term(cx, [settlement, maturity], [price, redemption], basis)?)
    }

    /// The price of a security sold at a yearly discount.
    #[name("PRICEDISC", "PREZZO.SCONT")]
    #[example("PRICEDISC(\"2025-01-01\",\"2025-07-01\",10%,100)", "95")]
    #[toolpak]
    fn pricedisc(
        cx: &Cx, settlement: f64, maturity: f64, discount: f64, redemption: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let years = term(cx, [settlement, maturity], [discount, redemption], basis)?;
        Ok(redemption - discount * redemption * years)
    }

    /// The yearly yield of a security bought at a discount.
    #[name("YIELDDISC", "REND.TITOLI.SCONT")]
    #[example("YIELDDISC(\"2025-01-01\",\"2025-07-01\",80,100)", "0.5")]
    #[toolpak]
    fn yielddisc(
        cx: &Cx, settlement: f64, maturity: f64, price: f64, redemption: f64, basis: Option<i64>,
    ) -> Res<f64> {
        intrate(cx, settlement, maturity, price, redemption, basis)
    }

    /// The yearly simple interest at which an investment grows to its redemption.
    #[name("INTRATE", "TASSO.INT")]
    #[example("INTRATE(\"2025-01-01\",\"2025-07-01\",1000,1050)", "0.1")]
    #[toolpak]
    fn intrate(
        cx: &Cx, settlement: f64, maturity: f64, investment: f64, redemption: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let years = term(cx, [settlement, maturity], [investment, redemption], basis)?;
        Ok((redemption - investment) / investment / years)
    }

    /// What an investment at a yearly discount pays at maturity.
    #[name("RECEIVED", "RICEV.SCAD")]
    #[example("RECEIVED(\"2025-01-01\",\"2025-07-01\",950,10%)", "1000")]
    #[toolpak]
    fn received(
        cx: &Cx, settlement: f64, maturity: f64, investment: f64, discount: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let share = 1.0 - discount * term(cx, [settlement, maturity], [investment, discount], basis)?;
        domain(share > 0.0).map(|()| investment / share)
    }

    /// The price, for a face value of 100, of a security that pays its interest at maturity.
    #[name("PRICEMAT", "PREZZO.SCAD")]
    #[example("PRICEMAT(\"2025-01-01\",\"2026-01-01\",\"2024-01-01\",10%,20%)", "90")]
    #[toolpak]
    fn pricemat(
        cx: &Cx, settlement: f64, maturity: f64, issue: f64, rate: f64, yld: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let (before, after) = held(cx, [issue, settlement, maturity], basis)?;
        domain(rate >= 0.0 && yld >= 0.0)?;
        Ok(100.0 * ((1.0 + (before + after) * rate) / (1.0 + after * yld) - before * rate))
    }

    /// The yearly yield of a security that pays its interest at maturity.
    #[name("YIELDMAT", "REND.SCAD")]
    #[example("YIELDMAT(\"2025-01-01\",\"2026-01-01\",\"2024-01-01\",10%,90)", "0.2")]
    #[toolpak]
    fn yieldmat(
        cx: &Cx, settlement: f64, maturity: f64, issue: f64, rate: f64, price: f64, basis: Option<i64>,
    ) -> Res<f64> {
        let (before, after) = held(cx, [issue, settlement, maturity], basis)?;
        domain(rate >= 0.0 && price > 0.0)?;
        let paid = price / 100.0 + before * rate;
        Ok((1.0 + (before + after) * rate - paid) / paid / after)
    }

    /// The price of a Treasury bill, for a face value of 100.
    #[name("TBILLPRICE", "BOT.PREZZO")]
    #[example("TBILLPRICE(\"2025-01-01\",\"2025-04-01\",8%)", "98")]
    #[toolpak]
    fn tbillprice(cx: &Cx, settlement: f64, maturity: f64, discount: f64) -> Res<f64> {
        let price = 100.0 * (1.0 - discount * bill_days(cx, [settlement, maturity])? / 360.0);
        domain(discount > 0.0 && price > 0.0).map(|()| price)
    }

    /// The yield of a Treasury bill, over a year of 360 days.
    #[name("TBILLYIELD", "BOT.REND")]
    #[example("TBILLYIELD(\"2025-01-01\",\"2025-04-01\",80)", "1")]
    #[toolpak]
    fn tbillyield(cx: &Cx, settlement: f64, maturity: f64, price: f64) -> Res<f64> {
        let days = bill_days(cx, [settlement, maturity])?;
        domain(price > 0.0).map(|()| (100.0 - price) / price * 360.0 / days)
    }

    /// The yield of the bond that pays as well as a Treasury bill.
    #[name("TBILLEQ", "BOT.EQUIV")]
    #[example("ROUND(TBILLEQ(\"2025-01-01\",\"2025-04-01\",8%),4)", "0.0828")]
    #[toolpak]
    fn tbilleq(cx: &Cx, settlement: f64, maturity: f64, discount: f64) -> Res<f64> {
        let price = tbillprice(cx, settlement, maturity, discount)? / 100.0;
        let days = bill_days(cx, [settlement, maturity])?;
        if days <= 182.0 {
            return Ok(365.0 * discount / (360.0 - discount * days));
        }
        // Past half a year the bond has paid a coupon, which earns interest too.
        let years = days / days.max(365.0);
        let root = (years * years - (2.0 * years - 1.0) * (1.0 - 1.0 / price)).sqrt();
        Ok(2.0 * (root - years) / (2.0 * years - 1.0))
    }
}
