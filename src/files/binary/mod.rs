//! What .xls and .xlsb files have in common: records of bytes, and formulas as tokens.

pub mod bytes;
mod function_ids;
pub mod numbering;
pub mod tokens;
