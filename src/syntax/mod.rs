//! Formulas as text and as trees, in both languages.

mod address;
mod call;
mod commas;
mod constant;
mod help;
mod parse;
mod print;
mod reference;
mod scan;
mod signature;
mod table;
mod token;
mod tree;

pub use address::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId, column_name, column_number};
pub use commas::with_semicolons;
pub use parse::{Source, SyntaxError, parse};
pub use print::{Printer, quote_sheet};
pub use scan::{Piece, pieces};
pub use signature::{
    Advice, FunctionNames, Missing, Need, Param, Returns, Signature, Takes, unknown_function,
};
pub use table::{Table, TableRef};
pub use tree::{Call, Expr, ExprKind, Form, Name, Op, Ref, Sheets, Span, Unary, Unreadable};

/// The names that a workbook gives a formula to use.
pub trait NameResolver {
    fn functions(&self) -> &FunctionNames;
    fn sheet(&self, name: &str) -> Option<SheetId>;
    fn sheet_name(&self, sheet: SheetId) -> &str;
    /// The defined name as seen from `sheet`.
    fn name(&self, sheet: SheetId, name: &str) -> Option<u32>;
    /// The table of that name, or without one the table that holds `at`.
    fn table(&self, name: Option<&str>, at: Cell) -> Option<&Table>;
    /// Whether a saved file would have its tables.
    fn keeps_tables(&self) -> bool;
}
