//! Finding values, and making references.

pub mod line;
pub mod lookups;
pub mod references;
