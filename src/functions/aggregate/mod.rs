//! Counts and totals, of everything or of what meets criteria.

pub mod conditional;
pub mod database;
pub mod gather;
pub mod subtotals;
pub mod totals;
