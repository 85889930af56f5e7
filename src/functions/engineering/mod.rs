//! Bases, complex numbers, special functions and units.

pub mod bases;
pub mod bessel;
pub mod complex;
mod complex_text;
pub mod units;
