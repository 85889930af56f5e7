//! Dates, times and counts of days.

pub mod calendar;
pub mod day_count;
pub mod working_days;
