//! The library's public calls, without the command.

mod editing;
mod first_release;
mod games;
mod moments;
mod own_functions;
mod teach;
mod workbook;

use std::ops::ControlFlow;

use foglio::teach::Progress;
use foglio::{Options, Workbook};

/// Options under which the library asks the machine for nothing.
fn fixed() -> Options {
    Options::new().seed(1).now(46_053.5).threads(1)
}

/// A workbook in which each reference was given what follows it.
fn typed(entries: &[(&str, &str)]) -> Workbook {
    let mut book = Workbook::new_with(&fixed());
    for (reference, text) in entries {
        book.enter(reference, text).unwrap();
    }
    book
}

fn go_on(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

fn stop(_: Progress) -> ControlFlow<()> {
    ControlFlow::Break(())
}
