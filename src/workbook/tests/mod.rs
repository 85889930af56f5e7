//! Seeded tests of what must hold for any formula and any workbook.

mod fuzz;
mod generate;
mod generated;
mod properties;
