//! What a program can change about a calculation: its chance, its clock, and when it gives up.

use std::sync::Arc;
use std::time::Instant;

use super::Workbook;
use crate::calc::Clock;
use crate::{Error, Lang, Result};

impl Workbook {
    /// Draws all random numbers anew, as if the workbook had been made with this seed.
    pub fn set_seed(&mut self, seed: u64) {
        self.engine.reseed(seed);
    }

    /// Sets the clock, as [`Options::now`](crate::Options::now) does.
    pub fn set_now(&mut self, serial: f64) -> Result<()> {
        let clock = Clock::fixed(serial);
        clock.check().map_err(Error::argument)?;
        self.engine.set_clock(clock);
        Ok(())
    }

    /// From now on it calculates on the thread that asks, and no other. That suits
    /// [functions](Workbook::define_function) which would only wait for each other.
    pub fn use_one_thread(&mut self) {
        self.engine.use_one_thread();
    }

    /// Goes on in another language, as if the workbook had been made with
    /// [`Options::lang`](crate::Options::lang). The formulas that it holds stay the same.
    pub fn set_lang(&mut self, lang: Lang) {
        if lang != self.lang() {
            self.located.clear();
            self.engine.set_lang(lang);
        }
    }

    /// Makes a calculation give up, with [`ErrorKind::Cancelled`](crate::ErrorKind::Cancelled), while
    /// `is_cancelled` says so. It is asked many times a second, from any thread, and replaces the
    /// test given before. The workbook stays usable, and what was calculated by then is not lost.
    ///
    /// ```
    /// use std::sync::Arc;
    /// use std::sync::atomic::{AtomicBool, Ordering};
    ///
    /// let (mut book, stop) = (foglio::Workbook::new(), Arc::new(AtomicBool::new(true)));
    /// let flag = stop.clone();
    /// book.cancel_when(move || flag.load(Ordering::Relaxed));
    /// book.enter("A1", "=6*7")?;
    /// assert_eq!(book.get("A1").unwrap_err().kind(), foglio::ErrorKind::Cancelled);
    /// stop.store(false, Ordering::Relaxed);
    /// assert_eq!(book.get("A1")?, 42.into());
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn cancel_when(&mut self, is_cancelled: impl Fn() -> bool + Send + Sync + 'static) {
        self.engine.cancel_when = Some(Arc::new(is_cancelled));
    }

    /// Makes a calculation give up from this moment on, as [`Workbook::cancel_when`] does.
    /// `None` takes the deadline away.
    pub fn set_deadline(&mut self, deadline: Option<Instant>) {
        self.engine.deadline = deadline;
    }
}
