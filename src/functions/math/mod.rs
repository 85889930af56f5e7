//! Arithmetic, rounding, trigonometry, matrices and chance.

pub mod arithmetic;
pub mod combinatorics;
pub mod matrices;
pub mod numerals;
pub mod random;
pub mod rounding;
pub mod trigonometry;
