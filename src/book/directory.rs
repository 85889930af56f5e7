//! Everything in a workbook that has a name.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Mode, Shape};
use crate::syntax::{
    Area, Cell, Expr, ExprKind, FunctionNames, Name, NameResolver, SheetId, Source, Table,
    quote_sheet,
};
use crate::value::{Lang, Limits, text};

#[derive(Clone, Debug)]
pub struct DefinedName {
    /// Its place among the names.
    pub id: u32,
    pub name: String,
    /// The sheet that it belongs to, if not to the whole workbook.
    pub scope: Option<SheetId>,
    /// Relative to A1.
    pub expr: Arc<Expr>,
    /// Whether a reference in it moves with the cell that uses it.
    pub moves: bool,
}

/// The names of sheets, tables and functions, and the defined names. They are kept apart from the
/// cells, so that several threads can each read a sheet while they all consult them.
#[derive(Clone)]
pub struct Directory {
    functions: &'static FunctionNames,
    sheets: Vec<String>,
    sheet_ids: FxHashMap<String, SheetId>,
    pub names: Vec<DefinedName>,
    name_ids: FxHashMap<(Option<SheetId>, String), u32>,
    pub tables: Vec<Table>,
    /// What a CSV file's header row makes of it. Formulas can name it, but no file holds it, so it
    /// is in the way of no edit and no spill.
    pub csv_table: Option<Table>,
    /// The names, in lower case, of a program's own functions.
    pub closures: FxHashSet<String>,
}

/// The id of a name that is known, but has no formula: that of a program's own function.
const NO_FORMULA: u32 = u32::MAX;

impl Directory {
    pub(super) fn new(functions: &'static FunctionNames) -> Self {
        let (sheets, sheet_ids, names, name_ids, tables, closures) = Default::default();
        Self { functions, sheets, sheet_ids, names, name_ids, tables, csv_table: None, closures }
    }

    /// No sheet gets the id `SheetId::MAX`.
    pub(super) fn add_sheet(&mut self, name: &str) -> Option<SheetId> {
        let id = SheetId::try_from(self.sheets.len()).ok().filter(|&id| id < SheetId::MAX)?;
        self.sheets.push(name.into());
        self.sheet_ids.entry(text::folded(name)).or_insert(id);
        Some(id)
    }

    /// The values saved from another file are kept in sheets named like `[1]Prices`.
    pub fn is_external(&self, sheet: SheetId) -> bool {
        self.sheets.get(usize::from(sheet)).is_some_and(|name| name.starts_with('['))
    }

    /// Adds a name, or gives it a new formula.
    pub fn define(&mut self, name: &str, scope: Option<SheetId>, expr: Expr) {
        let id =
            *self.name_ids.entry((scope, text::folded(name))).or_insert(self.names.len() as u32);
        let mut moves = false;
        expr.walk(&mut |part| moves |= matches!(&part.kind, ExprKind::Ref(r) if r.moves()));
        let defined = DefinedName { id, name: name.into(), scope, expr: Arc::new(expr), moves };
        match self.names.get_mut(id as usize) {
            Some(old) => *old = defined,
            None => self.names.push(defined),
        }
    }

    /// Adds a file's names, each with its sheet and its formula in English. They may use each other.
    pub fn define_all(
        &mut self,
        definitions: &[(String, Option<SheetId>, String)],
        limits: &Limits,
    ) {
        // Every name gets its id before any formula is read.
        for (name, scope, _) in definitions {
            self.define(name, *scope, Shape::unreadable("", "", Mode::Array).expr);
        }
        for (name, scope, formula) in definitions {
            // A name of the whole workbook must see no sheet's own names, so it is read on no sheet.
            let at = Cell::a1(scope.unwrap_or(SheetId::MAX));
            let source =
                Source { resolver: self, lang: Lang::En, at, limits, typed: false, r1c1: false };
            self.define(name, *scope, Shape::read(formula, source, Mode::Array).expr);
        }
    }

    /// What a name in a formula on `sheet` stands for.
    pub fn definition(&self, name: &Name, sheet: SheetId) -> Option<&DefinedName> {
        let id = name
            .id
            .filter(|&id| id != NO_FORMULA)
            .or_else(|| self.name(name.sheet.unwrap_or(sheet), &name.text))?;
        self.names.get(id as usize)
    }

    /// `Data!A1:B2`
    pub fn address(&self, area: impl Into<Area>) -> String {
        let area = area.into();
        format!("{}!{area}", quote_sheet(self.sheet_name(area.sheet)))
    }
}

impl NameResolver for Directory {
    fn functions(&self) -> &FunctionNames {
        self.functions
    }

    fn sheet(&self, name: &str) -> Option<SheetId> {
        self.sheet_ids.get(&text::folded(name)).copied()
    }

    fn sheet_name(&self, sheet: SheetId) -> &str {
        &self.sheets[usize::from(sheet)]
    }

    fn name(&self, sheet: SheetId, name: &str) -> Option<u32> {
        let own = (Some(sheet), text::folded(name));
        let shared = |name| self.name_ids.get(&(None, name)).filter(|_| !self.is_external(sheet));
        let closure = self.closures.contains(&own.1).then_some(NO_FORMULA);
        self.name_ids.get(&own).or_else(|| shared(own.1)).copied().or(closure)
    }

    fn table(&self, name: Option<&str>, at: Cell) -> Option<&Table> {
        let wanted = |t: &&Table| {
            name.map_or_else(|| t.area.contains(at), |name| text::same_name(&t.name, name))
        };
        self.tables.iter().chain(self.csv_table.iter().filter(|_| name.is_some())).find(wanted)
    }

    fn keeps_tables(&self) -> bool {
        self.csv_table.is_none()
    }
}
