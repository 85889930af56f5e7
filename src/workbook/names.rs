//! What has a name in a workbook.

use super::Workbook;
use crate::syntax::{Cell, NameResolver, quote_sheet};
use crate::{Address, Message};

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

    /// The tables of all sheets.
    pub fn tables(&self) -> Vec<Table> {
        let tables = self.book().directory.tables.iter().map(|table| Table {
            name: table.name.clone(),
            address: self.address_of(table.area),
            columns: table.columns.clone(),
            has_header: table.has_header,
            has_totals: table.has_totals,
        });
        tables.collect()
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
        words.extend(directory.tables.iter().map(|table| table.name.clone()));
        words.extend(self.sheet_names().into_iter().map(|sheet| quote_sheet(sheet) + "!"));
        words.sort();
        words
    }
}
