//! A formula apart from its place: one shape serves every cell that it is filled into.

use crate::syntax::{Cell, Expr, ExprKind, Span, Unreadable};
use crate::value::Text;

/// What a formula does where it wants one value and is given a range.
#[derive(Clone, Debug, PartialEq)]
pub enum Mode {
    /// Takes the cell in its own row or column, as Excel did before it could spill.
    Legacy,
    /// Works on every cell, and fills a range of fixed size: `{=...}`.
    Array,
    /// Works on every cell, and spills.
    Dynamic,
    /// Not a formula but a what-if table.
    Table(Box<DataTable>),
}

/// The cells that a data table puts the values along its top and its left edge into.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DataTable {
    pub row_input: Option<Cell>,
    pub column_input: Option<Cell>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub expr: Expr,
    pub mode: Mode,
    /// Typed as in Excel 365, and not read from a file. Its mode is `Legacy` if that means the same.
    pub typed: bool,
    /// The text to show for a formula that has no tree to print.
    pub original: Option<Text>,
}

impl Shape {
    pub fn new(expr: Expr, mode: Mode) -> Self {
        Self { expr, mode, typed: false, original: None }
    }

    pub fn table(table: DataTable) -> Self {
        let [row, column] = [table.row_input, table.column_input]
            .map(|c| c.map(|c| c.to_string()).unwrap_or_default());
        let expr = Expr { kind: ExprKind::Omitted, span: Span::default() };
        Self {
            expr,
            mode: Mode::Table(Box::new(table)),
            typed: false,
            original: Some(format!("TABLE({row},{column})").into()),
        }
    }

    /// A formula that cannot be calculated, whose cell keeps its saved value.
    pub fn unreadable(text: &str, cause: impl Into<Unreadable>, mode: Mode) -> Self {
        let expr = Expr { kind: ExprKind::Unreadable(cause.into().into()), span: Span::default() };
        Self { expr, mode, typed: false, original: Some(text.into()) }
    }
}
