//! Tools for learners and teachers: they show why a formula gives its value, and put it to the test.

pub mod compare;
pub mod explain;
pub mod grade;
pub mod html;
pub mod sweep;
pub mod trace;
pub mod vary;
pub mod vary_values;
mod words;
