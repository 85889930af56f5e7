//! Counts and totals, of everything or of what meets criteria.

pub mod conditional;
pub mod criterion;
pub mod database;
pub mod gather;
pub mod matching;
pub mod subtotals;
pub mod totals;
