//! A workbook that Python's threads share. Every call on it goes through here.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use foglio::{Error, ErrorKind, Lang, Result, Workbook};
use parking_lot::ReentrantMutex;
use pyo3::prelude::*;

use crate::errors::{WarningParts, exception, first_warnings};
use crate::interrupt::{self, BETWEEN_LOOKS, Watch};

pub struct Shared {
    /// Another thread waits for its turn. The thread whose turn it is comes again only from a
    /// function that a formula has called, and finds the workbook borrowed.
    workbook: ReentrantMutex<RefCell<Workbook>>,
    pub lang: Lang,
    /// An `_errors.Teller`.
    teller: Py<PyAny>,
    /// How many warnings the workbook had when they were last told.
    warning_count: AtomicUsize,
    has_told_enough: AtomicBool,
}

impl Shared {
    pub fn new(py: Python, workbook: Workbook) -> PyResult<Self> {
        Ok(Self {
            lang: workbook.lang(),
            workbook: ReentrantMutex::new(workbook.into()),
            teller: py.import("foglio._errors")?.call_method0("Teller")?.unbind(),
            warning_count: 0.into(),
            has_told_enough: false.into(),
        })
    }

    /// Does a job without the interpreter's lock, and then tells the warnings that are new.
    pub fn run<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&mut Workbook) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.run_watched(py, |workbook, _| job(workbook))
    }

    pub fn run_watched<T: Send>(
        &self,
        py: Python,
        job: impl FnOnce(&mut Workbook, &Arc<Watch>) -> Result<T> + Send,
    ) -> PyResult<T> {
        let outcome = interrupt::on_this_thread(py, |watch| {
            let turn = loop {
                match self.workbook.try_lock_for(BETWEEN_LOOKS) {
                    Some(turn) => break turn,
                    None if watch.is_stopped() => return Err(Error::new(ErrorKind::Cancelled, "")),
                    None => {}
                }
            };
            let mut workbook = turn.try_borrow_mut().map_err(|_| {
                let advice = "give a function its cells as arguments";
                Error::new(ErrorKind::Argument, format!("the workbook is calculating: {advice}"))
            })?;
            watch.over(&mut workbook);
            Ok((job(&mut workbook, watch)?, self.changed_warnings(&workbook)))
        })?;
        let (result, changed) = outcome.map_err(|error| exception(py, &error, self.lang))?;
        if let Some((count, warnings)) = changed {
            self.tell(py, warnings)?;
            self.warning_count.store(count, Relaxed);
        }
        Ok(result)
    }

    fn changed_warnings(&self, workbook: &Workbook) -> Option<(usize, Vec<WarningParts>)> {
        if self.has_told_enough.load(Relaxed) {
            return None;
        }
        let count = workbook.warning_count();
        (count != self.warning_count.load(Relaxed)).then(|| (count, first_warnings(workbook)))
    }

    pub fn tell(&self, py: Python, warnings: Vec<WarningParts>) -> PyResult<()> {
        let is_enough = self.teller.call_method1(py, "tell", (warnings,))?.extract(py)?;
        self.has_told_enough.store(is_enough, Relaxed);
        Ok(())
    }
}
