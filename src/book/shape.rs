//! A formula apart from its place: one shape serves every cell that it is filled into.

use crate::syntax::{Cell, Expr, ExprKind, Source, Span, Unreadable, parse};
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

/// `=A1*2` in B1 and `=A2*2` in B2 have the same tree, and so share one shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    pub expr: Expr,
    pub mode: Mode,
    /// It was typed, as in Excel 365, and not read from a file. Such a formula is `Dynamic`, unless
    /// it can meet no array: then it is kept as `Legacy`, which gives the same and is quicker.
    pub typed: bool,
    /// The text to show for a formula that has no tree to print.
    pub original: Option<Text>,
}

impl Shape {
    pub fn new(expr: Expr, mode: Mode) -> Self {
        Self { expr, mode, typed: false, original: None }
    }

    /// The shape of a formula in a file. One that does not parse is kept as unreadable.
    pub fn read(text: &str, source: Source, mode: Mode) -> Self {
        match parse(text, source) {
            Ok(expr) => Self::new(expr, mode),
            Err(error) => {
                let cause = Unreadable { cause: error.message, other_file: error.other_file };
                Self::unreadable(text, cause, mode)
            }
        }
    }

    /// A formula that cannot be calculated, whose cell keeps its saved value.
    pub fn unreadable(text: &str, cause: impl Into<Unreadable>, mode: Mode) -> Self {
        Self::without_tree(text, ExprKind::Unreadable(cause.into().into()), mode)
    }

    /// A data table, which Excel shows as `TABLE(B1,B2)`.
    pub fn table(table: DataTable) -> Self {
        let name = |input: Option<Cell>| input.map(|cell| cell.to_string()).unwrap_or_default();
        let text = format!("TABLE({},{})", name(table.row_input), name(table.column_input));
        Self::without_tree(&text, ExprKind::Omitted, Mode::Table(Box::new(table)))
    }

    fn without_tree(text: &str, kind: ExprKind, mode: Mode) -> Self {
        let expr = Expr { kind, span: Span::default() };
        Self { original: Some(text.into()), ..Self::new(expr, mode) }
    }
}
