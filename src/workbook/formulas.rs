//! A formula as text: what kind it is, and how the other language writes it.

use super::{Options, Workbook};
use crate::syntax::ExprKind;
use crate::{Lang, Result};

/// What a formula is, seen from the outside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormulaKind {
    /// A cell or a range: `A1:B2`.
    Cells,
    /// A defined name, or a part of a table: `Rate`, `Sales[Price]`.
    Name,
    /// A call, or operators between values: `SUM(A:A)`, `A1*2`.
    Calculation,
    /// Anything else, such as a constant.
    Other,
}

impl Workbook {
    /// Reads a formula without calculating it, so this also tells whether it is well written.
    pub fn formula_kind(&self, formula: &str) -> Result<FormulaKind> {
        Ok(match self.parse(formula)?.kind {
            ExprKind::Ref(_) => FormulaKind::Cells,
            ExprKind::Name(_) | ExprKind::Table(_) => FormulaKind::Name,
            ExprKind::Chain(..) | ExprKind::Call(_) => FormulaKind::Calculation,
            _ => FormulaKind::Other,
        })
    }

    /// A formula in the workbook's language, as a user of `lang` types it. It takes a workbook to
    /// tell a defined name such as `Rate` from the function.
    pub fn translate(&self, formula: &str, lang: Lang) -> Result<String> {
        let expr = self.parse(formula)?;
        let sign = if formula.trim_start().starts_with('=') { "=" } else { "" };
        Ok(format!("{sign}{}", self.book().printer(self.origin(), lang).print(&expr)))
    }
}

/// An English formula of foglio's own in `lang`. Its sheets and names need not exist, and a part
/// of a formula, which does not parse, stays as it is.
pub(crate) fn translate(formula: &str, lang: Lang) -> String {
    let mut workbook = scratch();
    for before in formula.rsplit('!').skip(1) {
        let quoted = || before.strip_suffix('\'')?.rsplit('\'').next();
        let bare = || before.rsplit(|c: char| !c.is_alphanumeric() && c != '_').next();
        workbook.engine.book.add_sheet(quoted().or_else(bare).unwrap_or_default());
    }
    workbook.translate(formula, lang).unwrap_or_else(|_| formula.into())
}

/// An empty workbook that asks the machine for nothing.
pub(super) fn scratch() -> Workbook {
    Workbook::new_with(&Options::new().now(0.0).seed(0).threads(1))
}
