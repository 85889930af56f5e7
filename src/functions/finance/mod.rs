//! Loans, cash flows, depreciation and securities.

pub mod annuities;
pub mod bills;
pub mod bonds;
pub mod cash_flows;
pub mod coupons;
pub mod depreciation;
pub mod solve;
