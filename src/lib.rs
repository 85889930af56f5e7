//! A small, fast spreadsheet formula engine that gives Excel's answers.
//!
//! Open or start a [`Workbook`], set cells, and read values. Nothing is calculated until it is
//! needed, and an edit recalculates only what it reaches.
//!
//! ```
//! use foglio::{Value, Workbook};
//!
//! let mut book = Workbook::new();
//! book.set("A1:D1", [[1, 2, 3, 4]])?; // the secret
//! book.set("A2:D2", [[1, 3, 2, 2]])?; // a guess
//! book.enter("A3:D3", "=A1-A2")?;
//! book.enter("E3", "=COUNTIF(A3:D3,0)")?;
//! assert_eq!(book.get("E3")?, Value::Number(1.0));
//!
//! book.set("B2", 2)?;
//! assert_eq!(book.eval("E3&\" exact\"")?.to_string(), "2 exact");
//! # Ok::<(), foglio::Error>(())
//! ```
//!
//! [`audit`] tells what is in a workbook and what is wrong with it.
//! [`teach`] explains formulas and puts them to the test, [`generate`] makes the workbooks of games
//! and lessons, [`play`] plays on them, and [`lessons`] holds the course as data.

mod address;
pub mod audit;
mod book;
mod calc;
mod error;
mod files;
mod functions;
mod games;
mod syntax;
pub mod teach;
mod threads;
mod value;
mod workbook;

pub use address::Address;
pub use audit::finding::{Finding, FindingKind, Severity};
pub use error::{Error, ErrorKind, Misreading, Result};
pub use files::WarningKind;
pub use files::csv::{CsvStyle, DateOrder};
pub use games::{generate, lessons, play};
pub use value::{ErrorValue, Lang, Limits, Locale, Message, Remedy};
pub use workbook::{
    Calendar, CellView, CsvField, DefinedName, Difference, Example, FormulaKind, FunctionHelp,
    History, Moment, OpenCall, Options, Rows, Saved, Skipped, Table, Typing, Value, Verification,
    Warning, Workbook, in_parallel,
};

/// Runs the guide's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct LibraryGuide;
