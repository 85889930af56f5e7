//! Probability distributions and their inverses.

pub mod continuous;
pub mod discrete;
pub mod normal;
pub mod sampling;
pub mod special;
