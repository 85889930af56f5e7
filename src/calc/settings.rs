//! What the outside world hands to a calculation. The engine asks the machine for nothing itself.

use std::sync::Arc;

use crate::value::{Lang, Limits, Locale, Message, date, message};

#[derive(Clone)]
pub struct Settings {
    pub lang: Lang,
    /// `None` for the usual one of `lang`.
    pub locale: Option<Locale>,
    pub seed: u64,
    pub clock: Clock,
    pub limits: Limits,
    pub threads: usize,
    /// Turns off everything under `fast`.
    pub plain: bool,
    /// Whether those parts of `fast` are on that remember work on ranges.
    pub range_cache: bool,
    /// Whether a cycle's cells keep their values, in place of having none.
    pub keep_going: bool,
}

#[derive(Clone)]
pub struct Clock {
    /// The moment, as a serial number of the 1900 date system.
    pub now: Arc<dyn Fn() -> f64 + Send + Sync>,
    /// It is out of range just when the moment is.
    pub year: i32,
}

/// The day after 31 December 9999.
const END_OF_TIME: f64 = 2_958_466.0;

impl Clock {
    pub fn fixed(serial: f64) -> Self {
        let is_in_range = (0.0..END_OF_TIME).contains(&serial);
        let year = if is_in_range { date::civil(serial as i64, false).0 as i32 } else { 0 };
        Self { now: Arc::new(move || serial), year }
    }

    pub fn check(&self) -> Result<(), Message> {
        if self.year > 0 {
            return Ok(());
        }
        Err(message!(
            "the clock is set outside the years 1900 to 9999",
            "l'orologio è impostato fuori dagli anni dal 1900 al 9999"
        ))
    }
}
