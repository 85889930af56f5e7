//! What has a name in a workbook.

use super::Workbook;
use crate::syntax::{self, Cell, Expr, ExprKind, NameResolver, quote_sheet};
use crate::value::text;
use crate::{Address, Message, Result};

/// A name that stands for a range, a value or a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DefinedName {
    /// As it was spelt when it was defined.
    pub name: String,
    /// The sheet that it belongs to, if not to the whole workbook.
    pub sheet: Option<String>,
    /// What it stands for, with the `=`, as seen from the cell A1.
    pub formula: Message,
}

/// A range whose columns formulas can name, as in `Sales[Price]`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Table {
    /// What formulas call it.
    pub name: String,
    /// Where it is, with its rows of headers and totals.
    pub address: Address,
    /// The names of its columns.
    pub columns: Vec<String>,
    /// Whether its first row holds those names.
    pub has_header: bool,
    /// Whether its last row holds totals.
    pub has_totals: bool,
}

impl Workbook {
    /// The defined names, without the hidden ones that Excel keeps for its own use.
    pub fn names(&self) -> Vec<DefinedName> {
        let directory = &self.book().directory;
        let own = directory.names.iter().filter(|defined| {
            let is_external = defined.scope.is_some_and(|sheet| directory.is_external(sheet));
            !is_external && !defined.name.starts_with("_xl")
        });
        own.map(|defined| {
            let at = Cell::a1(defined.scope.unwrap_or(self.sheet));
            let print = |lang| format!("={}", self.book().printer(at, lang).print(&defined.expr));
            DefinedName {
                name: defined.name.clone(),
                sheet: defined.scope.map(|sheet| directory.sheet_name(sheet).into()),
                formula: Message::new(print),
            }
        })
        .collect()
    }

    /// The tables of all sheets. A CSV file with a header row has one, `Data`.
    pub fn tables(&self) -> Vec<Table> {
        let tables = self.all_tables().map(|table| Table {
            name: table.name.clone(),
            address: self.address_of(table.area),
            columns: table.columns.clone(),
            has_header: table.has_header,
            has_totals: table.has_totals,
        });
        tables.collect()
    }

    /// [`Workbook::define_name`], for a name that may stand in for a macro's function. If it does,
    /// a saved file holds its results but not the name, so that Excel still runs the macro.
    ///
    /// ```
    /// let mut book = foglio::Workbook::new();
    /// book.define_stand_in("Twice", "LAMBDA(x,x*2)")?;
    /// assert_eq!(book.eval("Twice(21)")?, 42.into());
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn define_stand_in(&mut self, name: &str, formula: &str) -> Result<()> {
        let book = self.book();
        let is_call = |part: &Expr| {
            let ExprKind::Apply(parts) = &part.kind else { return false };
            matches!(&parts[0].kind, ExprKind::Name(own) if own.id.is_none() && text::same_name(&own.text, name))
        };
        let mut is_called = false;
        for shape in book.sheets.iter().flat_map(|sheet| &sheet.shapes) {
            shape.expr.walk(&mut |part| is_called |= is_call(part));
        }
        // Excel finds such a function only among the file's macros, or in an add-in, which it marks.
        let is_provided = book.has_macros || name.starts_with("_xl");
        self.define_name(name, formula)?;
        if is_called && is_provided && self.own_xlsx().is_some() {
            self.defined.remove(name);
        }
        Ok(())
    }

    /// Once `Data` is a defined name, the formulas that were typed with that bare word mean the name
    /// and no longer a CSV file's table, so they are parsed again.
    pub(super) fn prefer_to_csv_table(&mut self, name: &str) {
        if !self.is_csv_table(name) {
            return;
        }
        for sheet in self.book().own_sheets().collect::<Vec<_>>() {
            let at = Cell::a1(sheet);
            for place in 0..self.book().sheet(sheet).shapes.len() {
                let expr = &self.book().sheet(sheet).shapes[place].expr;
                let text = self.book().printer(at, self.lang()).print(expr);
                if let Ok(expr) = self.parse_at(&text, at) {
                    self.engine.book.sheet_mut(sheet).shapes[place].expr = expr;
                }
            }
        }
    }

    pub(super) fn is_csv_table(&self, name: &str) -> bool {
        self.book().directory.csv_table.iter().any(|table| text::same_name(&table.name, name))
    }

    fn all_tables(&self) -> impl Iterator<Item = &syntax::Table> {
        let directory = &self.book().directory;
        directory.tables.iter().chain(&directory.csv_table)
    }

    /// The words that a formula on the selected sheet can use, sorted, and spelt as they are
    /// typed: `SUM(`, `Rate`, `'My data'!`.
    pub fn completions(&self) -> Vec<String> {
        let directory = &self.book().directory;
        let functions = directory.functions().signatures.iter();
        let visible = directory.names.iter().filter(|defined| {
            let in_scope = defined.scope.is_none_or(|sheet| sheet == self.sheet);
            in_scope && !defined.name.starts_with("_xl")
        });
        let mut words: Vec<_> = functions.map(|f| format!("{}(", f.name_in(self.lang()))).collect();
        words.extend(visible.map(|defined| defined.name.clone()));
        words.extend(self.all_tables().map(|table| table.name.clone()));
        words.extend(self.sheet_names().into_iter().map(|sheet| quote_sheet(sheet) + "!"));
        words.sort();
        words
    }
}
