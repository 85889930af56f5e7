//! Choices, truth values, and functions of one's own.

pub mod choices;
pub mod lambda;
