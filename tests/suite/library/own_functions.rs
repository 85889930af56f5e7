//! A program's own functions: when they fail, and in a verification.

use std::error::Error;
use std::num::ParseFloatError;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foglio::{ErrorKind, ErrorValue, Verification, Workbook};

use super::{fixed, typed};

#[test]
fn a_failure_reaches_only_the_cells_that_need_it_until_the_next_edit() {
    let mut book = typed(&[("A1", "x"), ("A2", "'2")]);
    book.define_fallible_function("Parse", |args| Ok(args[0].to_string().parse::<f64>()?.into()))
        .unwrap();
    book.enter("B1:B2", "=IFERROR(Parse(A1),0)").unwrap();
    book.enter("C1", "=SUM(B1:B2)").unwrap();

    let error = book.get("C1").unwrap_err();
    assert_eq!((error.kind(), &**error.cell().unwrap()), (ErrorKind::Function, "Sheet1!B1"));
    assert!(error.source().unwrap().is::<ParseFloatError>());
    assert_eq!(book.get("B2").unwrap(), 2.into());

    book.set("A1", "5").unwrap();
    assert_eq!(book.get("C1").unwrap(), 7.into());
}

#[test]
fn a_function_that_was_stopped_is_called_again() {
    let (mut book, stop) = (typed(&[]), Arc::new(AtomicBool::new(false)));
    let (asked, told, was_called) = (stop.clone(), stop.clone(), AtomicBool::new(false));
    book.cancel_when(move || asked.load(Relaxed));
    book.define_fallible_function("Slow", move |_| {
        if was_called.swap(true, Relaxed) {
            return Ok(1.into());
        }
        told.store(true, Relaxed);
        Err("stopped".into())
    })
    .unwrap();
    book.enter("A1", "=Slow()").unwrap();
    assert_eq!(book.get("A1").unwrap_err().kind(), ErrorKind::Cancelled);
    stop.store(false, Relaxed);
    assert_eq!(book.get("A1").unwrap(), 1.into());
}

#[test]
fn a_workbook_is_verified_with_its_functions_unless_it_has_been_calculated() {
    let with_function = |mut book: Workbook, result: i32| {
        book.define_function("Macro", move |_| result.into()).unwrap();
        book
    };
    let mut book = with_function(typed(&[]), 7);
    book.enter("A1", "=Macro()").unwrap();
    let read = Workbook::from_bytes(book.to_xlsx().unwrap().bytes, &fixed()).unwrap();
    for (result, differences) in [(7, 0), (8, 1)] {
        let verification = Verification::of_workbook(with_function(read.clone(), result)).unwrap();
        assert_eq!(
            (verification.equal(), verification.differences().len()),
            (1 - differences, differences)
        );
    }

    let mut calculated = with_function(read, 8);
    calculated.calculate_all().unwrap();
    assert_eq!(Verification::of_workbook(calculated).unwrap_err().kind(), ErrorKind::Argument);
}

#[test]
fn an_error_value_is_read_from_its_name() {
    assert_eq!("#n/a".parse::<ErrorValue>().unwrap(), ErrorValue::NA);
    assert_eq!("#N/A!".parse::<ErrorValue>().unwrap_err().kind(), ErrorKind::Argument);
}
