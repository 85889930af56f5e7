//! A formula apart from its place: one shape serves every cell that it is filled into.

use super::Directory;
use crate::syntax::{Cell, Expr, ExprKind, Form, Returns, Sheets, Span, Takes, Unary, Unreadable};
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

#[derive(Clone, Debug)]
pub struct Shape {
    pub expr: Expr,
    pub mode: Mode,
    /// The text to show for a formula that has no tree to print.
    pub original: Option<Text>,
}

impl Shape {
    pub fn new(expr: Expr, mode: Mode) -> Self {
        Self { expr, mode, original: None }
    }

    /// A formula typed in Excel 365. Like Excel, this keeps one that cannot meet an array as a
    /// legacy formula, which spares it the bookkeeping of spills.
    pub fn typed(expr: Expr, directory: &Directory, at: Cell) -> Self {
        let mode =
            if is_plain(&expr, true, directory, at, 0) { Mode::Legacy } else { Mode::Dynamic };
        Self::new(expr, mode)
    }

    pub fn table(table: DataTable) -> Self {
        let [row, column] = [table.row_input, table.column_input]
            .map(|c| c.map(|c| c.to_string()).unwrap_or_default());
        let expr = Expr { kind: ExprKind::Omitted, span: Span::default() };
        Self {
            expr,
            mode: Mode::Table(Box::new(table)),
            original: Some(format!("TABLE({row},{column})").into()),
        }
    }

    /// A formula that cannot be calculated, whose cell keeps its saved value.
    pub fn unreadable(text: &str, cause: impl Into<Unreadable>, mode: Mode) -> Self {
        let expr = Expr { kind: ExprKind::Unreadable(cause.into().into()), span: Span::default() };
        Self { expr, mode, original: Some(text.into()) }
    }
}

/// Whether `expr` means the same in a legacy formula, and is one value where `one` is wanted.
fn is_plain(expr: &Expr, one: bool, directory: &Directory, at: Cell, names: u8) -> bool {
    let plain = |expr, one| is_plain(expr, one, directory, at, names);
    match &expr.kind {
        ExprKind::Value(_) | ExprKind::Omitted => true,
        ExprKind::Ref(r) => !one || r.form == Form::Cell && !matches!(r.sheets, Sheets::Span(..)),
        ExprKind::Table(table) => !one || table.is_this_row() && table.columns.len() == 1,
        ExprKind::Array(_) | ExprKind::Unary(Unary::Spill, _) => !one,
        ExprKind::Name(name) => directory.definition(name, at.sheet).is_some_and(|defined| {
            !one || names < 2 && is_plain(&defined.expr, true, directory, at, names + 1)
        }),
        ExprKind::Brackets(inner) => plain(inner, one),
        ExprKind::Unary(Unary::Single, inner) => plain(inner, false),
        ExprKind::Chain(_, rest) if rest[0].0.joins_references() => {
            !one && expr.children().all(|e| plain(e, false))
        }
        ExprKind::Unary(..) | ExprKind::Chain(..) => expr.children().all(|e| plain(e, true)),
        ExprKind::Call(call) => {
            let single = matches!(call.signature.returns, Returns::One | Returns::Choice);
            let argument = |(i, arg)| match call.signature.takes(i) {
                Takes::One | Takes::Lazy => plain(arg, true),
                Takes::Any | Takes::Array => plain(arg, false),
            };
            (single || !one) && call.args.iter().enumerate().all(argument)
        }
        _ => false,
    }
}
