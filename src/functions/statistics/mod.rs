//! Describing numbers, and drawing conclusions from them.

pub mod correlation;
pub mod descriptive;
pub mod frequencies;
pub mod inference;
pub mod moments;
pub mod ranks;
pub mod regression;
