//! Facts about values, cells and the machine.

pub mod cells;
pub mod kinds;
