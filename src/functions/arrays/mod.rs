//! Making, picking, sorting and grouping arrays.

pub mod groups;
pub mod lines;
pub mod reshape;
pub mod select;
