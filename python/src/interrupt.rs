//! Work that lets other Python threads run, and that Ctrl-C stops.
//!
//! Python only notes a signal when it arrives. Its handler, which raises `KeyboardInterrupt`, runs
//! when the main thread asks for that. So the thread that called foglio asks now and then.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use foglio::Workbook;
use pyo3::prelude::*;

/// Asking may mean waiting 5 ms for the interpreter's lock, so it is not done more often.
pub const BETWEEN_LOOKS: Duration = Duration::from_millis(100);

thread_local! {
    /// What has stopped this thread's call, and is raised when that ends.
    static INTERRUPTION: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Stops this thread's call, which will raise `exception`.
pub fn interrupt_with(exception: PyErr) {
    INTERRUPTION.set(Some(exception));
}

pub fn is_interrupted() -> bool {
    INTERRUPTION.with_borrow(Option::is_some)
}

/// Tells all the threads of one call whether to stop.
pub struct Watch {
    caller: ThreadId,
    next_look: Mutex<Instant>,
    stopped: AtomicBool,
}

impl Watch {
    fn new() -> Arc<Self> {
        let next_look = Mutex::new(Instant::now() + BETWEEN_LOOKS);
        Arc::new(Self { caller: thread::current().id(), next_look, stopped: false.into() })
    }

    /// Makes a workbook's calculations obey it, in place of the watch of an earlier call.
    pub fn over(self: &Arc<Self>, workbook: &mut Workbook) {
        let watch = self.clone();
        workbook.cancel_when(move || watch.is_stopped());
    }

    pub fn is_stopped(&self) -> bool {
        if thread::current().id() == self.caller {
            if !is_interrupted() {
                self.look_for_signals();
            }
            self.stopped.store(is_interrupted(), Relaxed);
        }
        self.stopped.load(Relaxed)
    }

    fn look_for_signals(&self) {
        if let Ok(mut next_look) = self.next_look.lock()
            && Instant::now() >= *next_look
        {
            if let Some(Err(exception)) = Python::try_attach(|py| py.check_signals()) {
                interrupt_with(exception);
            }
            *next_look = Instant::now() + BETWEEN_LOOKS;
        }
    }
}

/// Does a job without the interpreter's lock, and raises what interrupted it, if anything did.
pub fn on_this_thread<T: Send>(
    py: Python,
    job: impl FnOnce(&Arc<Watch>) -> T + Send,
) -> PyResult<T> {
    let result = py.detach(|| job(&Watch::new()));
    match INTERRUPTION.take() {
        Some(exception) => Err(exception),
        None => Ok(result),
    }
}

/// Does a job on a thread of its own, because it may go long without asking the watch on the thread
/// that started it: reading a file never asks, and scenarios ask only on their workers. When the
/// call is stopped, the job is left to end by itself, so it must change nothing outside itself.
pub fn on_own_thread<T: Send + 'static>(
    py: Python,
    job: impl FnOnce(&Arc<Watch>) -> T + Send + 'static,
) -> PyResult<T> {
    let result = on_this_thread(py, |watch| -> PyResult<Option<T>> {
        let (sender, receiver) = channel();
        let its_watch = watch.clone();
        let worker = thread::Builder::new().spawn(move || _ = sender.send(job(&its_watch)))?;
        while !watch.is_stopped() {
            match receiver.recv_timeout(BETWEEN_LOOKS) {
                Ok(result) => return Ok(Some(result)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => {
                    worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                    break;
                }
            }
        }
        Ok(None)
    })??;
    Ok(result.expect("only a call that was stopped has no result, and that raises"))
}
