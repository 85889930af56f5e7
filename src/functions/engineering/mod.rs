//! Bases, complex numbers, special functions and units.

pub mod bases;
pub mod bessel;
pub mod complex;
pub mod units;
