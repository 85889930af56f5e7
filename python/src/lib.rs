//! The library as the Python package calls it. This crate turns Python's objects into the library's
//! and back; what users see, with its docstrings, is in `foglio/`.

mod book;
// The binary's own source. Outside the library it can use only the public API, as it does there.
#[path = "../../src/cli/mod.rs"]
mod cli;
mod errors;
mod functions;
mod interrupt;
mod options;
mod reports;
mod scenarios;
mod shared;
mod values;

use std::ffi::OsString;
use std::io::Write;

use pyo3::prelude::*;

/// The status with which a Rust program that panics exits.
const PANICKED: u8 = 101;

/// Runs the `foglio` command, and does what Rust's own start-up code does after `main`.
#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| {
        let status = std::panic::catch_unwind(|| cli::run(arguments)).unwrap_or(PANICKED);
        // The command has told of a failure to write already.
        let _ = std::io::stdout().flush();
        status
    })
}

#[pymodule]
fn _foglio(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_class::<book::Book>()?;
    module.add("MOST_WARNINGS", errors::MOST_WARNINGS)?;
    module.add_function(wrap_pyfunction!(book::verify, module)?)?;
    module.add_function(wrap_pyfunction!(run_command, module)?)
}
