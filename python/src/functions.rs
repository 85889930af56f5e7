//! Python functions that formulas call.

use std::fmt;

use foglio::{Calendar, Value};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::interrupt::{interrupt_with, is_interrupted};
use crate::values::{Given, to_python};

/// What a function raised, on its way through the library.
#[derive(Debug)]
pub struct Raised {
    pub exception: PyErr,
    /// Taken at once, since the library writes its messages without the interpreter's lock.
    words: String,
}

impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

impl std::error::Error for Raised {}

/// It must be called on the thread that called foglio, so that an interruption reaches the caller.
pub fn call(
    function: &Py<PyAny>,
    arguments: &[Value],
    calendar: Calendar,
) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
    if is_interrupted() {
        return Err("interrupted".into());
    }
    let result = Python::attach(|py| {
        let run = || {
            let arguments = arguments.iter().map(|value| to_python(py, value));
            let arguments = PyTuple::new(py, arguments.collect::<PyResult<Vec<_>>>()?)?;
            Given::of(&function.bind(py).call1(arguments)?)
        };
        run().map_err(|exception: PyErr| {
            // `KeyboardInterrupt` and `SystemExit` are meant for the program, and not for one cell.
            if !exception.is_instance_of::<PyException>(py) {
                interrupt_with(exception.clone_ref(py));
            }
            Raised { words: exception.to_string(), exception }
        })
    });
    Ok(result?.into_value(calendar)?)
}
