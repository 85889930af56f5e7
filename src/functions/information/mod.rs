//! Facts about values, cells and the machine.

pub mod cells;
mod format_code;
pub mod kinds;
