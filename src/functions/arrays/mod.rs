//! Making, picking, sorting and grouping arrays.

mod axis;
pub mod groups;
pub mod lines;
pub mod reshape;
pub mod select;
