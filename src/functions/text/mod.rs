//! Text, and the way from other values to it and back.

pub mod asian;
mod positions;
pub mod regex;
pub mod split;
pub mod strings;
pub mod values;
pub mod web;
pub mod xpath;
