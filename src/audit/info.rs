//! What is in a workbook.

use std::cmp::Reverse;

use rustc_hash::{FxHashMap, FxHashSet};

use super::key_cells::{self, KeyCells};
use super::read_cells::stretches;
use crate::book::Book;
use crate::syntax::{Expr, ExprKind, Missing, NameResolver, SheetId, unknown_function};
use crate::{Address, DefinedName, Message, Result, Table, Workbook};

/// What a workbook holds, and what it needs from outside.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// Its sheets, in order.
    pub sheets: Vec<SheetInfo>,
    /// Its defined names.
    pub names: Vec<DefinedName>,
    /// Its tables.
    pub tables: Vec<Table>,
    /// Typed cells that formulas read: at most 100, the likeliest inputs first.
    pub inputs: Vec<KeyCells>,
    /// Formulas that no other reads: at most 100, the likeliest outputs first.
    pub outputs: Vec<KeyCells>,
    /// The functions that it calls and foglio has, the most used first.
    pub functions: Vec<FunctionUse>,
    /// The functions of Excel's that it calls and foglio lacks.
    pub unsupported: Vec<FunctionUse>,
    /// The functions that it calls and only a macro or an add-in can define.
    pub macros: Vec<FunctionUse>,
    /// Whether the file holds macros, be they called by a formula or not.
    pub has_macros: bool,
    /// The other files that it links to, as it names them.
    pub links: Vec<String>,
    /// Whether it asks for its cycles to be iterated.
    pub iterates: bool,
}

/// One sheet of an [`Info`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SheetInfo {
    /// What it is called.
    pub name: String,
    /// The smallest range that holds all that is on it; `None` if it is empty.
    pub range: Option<Address>,
    /// How many cells hold a typed value.
    pub values: usize,
    /// How many hold a formula. One that fills several cells counts once.
    pub formulas: usize,
}

/// A function, and how much a workbook uses it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct FunctionUse {
    /// Its name in each language.
    pub name: Message,
    /// How many cells and defined names call it in their own formula.
    pub formulas: usize,
}

/// Calculates what it can of a workbook, and describes it. It fails only if the calculation is
/// cancelled or given up.
pub fn info(workbook: &mut Workbook) -> Result<Info> {
    super::calculate(workbook)?;
    let book = workbook.book();
    let uses = Uses::of(book);
    let (inputs, outputs) = key_cells::inputs_and_outputs(workbook);
    Ok(Info {
        sheets: book.own_sheets().map(|sheet| sheet_info(workbook, sheet)).collect(),
        names: workbook.names(),
        tables: workbook.tables(),
        inputs,
        outputs,
        functions: uses.list(None),
        unsupported: uses.list(Some(Missing::LeftOut)),
        macros: uses.list(Some(Missing::NotExcels)),
        has_macros: book.has_macros,
        links: links(workbook),
        iterates: book.iteration.is_some(),
    })
}

fn sheet_info(workbook: &Workbook, id: SheetId) -> SheetInfo {
    let (book, sheet) = (workbook.book(), workbook.book().sheet(id));
    SheetInfo {
        name: book.directory.sheet_name(id).into(),
        range: sheet.used(id).map(|area| workbook.address_of(area)),
        values: sheet.filled_cells(id).filter(|&cell| book.is_typed(cell)).count(),
        formulas: sheet.formula_cells(id).count(),
    }
}

/// Those that the file lists, and then those that only its formulas name.
fn links(workbook: &Workbook) -> Vec<String> {
    let mut links = workbook.found.links.clone();
    for shape in workbook.book().sheets.iter().flat_map(|sheet| &sheet.shapes) {
        let ExprKind::Unreadable(why) = &shape.expr.kind else { continue };
        let Some(place) = &why.other_file else { continue };
        let file = place.split(']').next().unwrap_or_default().trim_matches('\'').replace('[', "");
        // A number is a place in the file's list.
        if file.parse::<u32>().is_err() {
            links.push(file);
        }
    }
    let mut seen = FxHashSet::default();
    links.retain(|link| seen.insert(link.clone()));
    links
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Callee<'a> {
    Known(u16),
    /// As the formula spells it.
    Unknown(&'a str),
}

/// How many formulas call each function.
struct Uses<'a> {
    book: &'a Book,
    counts: FxHashMap<Callee<'a>, usize>,
}

impl<'a> Uses<'a> {
    fn of(book: &'a Book) -> Self {
        let mut uses = Self { book, counts: FxHashMap::default() };
        for cells in stretches(book) {
            if let Some(shape) = book.shape(cells.first()) {
                uses.add(&shape.expr, cells.sheet, cells.rows());
            }
        }
        for defined in &book.directory.names {
            uses.add(&defined.expr, defined.scope.unwrap_or(0), 1);
        }
        uses
    }

    fn add(&mut self, formula: &'a Expr, sheet: SheetId, copies: usize) {
        let mut called = FxHashSet::default();
        formula.walk(&mut |part| called.extend(self.callee(part, sheet)));
        for callee in called {
            *self.counts.entry(callee).or_default() += copies;
        }
    }

    fn callee(&self, part: &'a Expr, sheet: SheetId) -> Option<Callee<'a>> {
        match &part.kind {
            ExprKind::Call(call) => Some(Callee::Known(call.id)),
            ExprKind::Function(id) => Some(Callee::Known(*id)),
            ExprKind::Apply(parts) => {
                let ExprKind::Name(name) = &parts[0].kind else { return None };
                let defined = self.book.directory.name(name.sheet.unwrap_or(sheet), &name.text);
                name.id.or(defined).is_none().then_some(Callee::Unknown(&name.text))
            }
            _ => None,
        }
    }

    fn list(&self, wanted: Option<Missing>) -> Vec<FunctionUse> {
        let signatures = &self.book.directory.functions().signatures;
        let mut list = Vec::new();
        for (callee, &formulas) in &self.counts {
            let (name, missing) = match *callee {
                Callee::Known(id) => {
                    (Message::new(|lang| signatures[usize::from(id)].name_in(lang).into()), None)
                }
                Callee::Unknown(name) => match unknown_function(name).1 {
                    Missing::NotExcels => (name.into(), Some(Missing::NotExcels)),
                    _ => (name.trim_start_matches("_xlfn.").into(), Some(Missing::LeftOut)),
                },
            };
            if missing == wanted {
                list.push(FunctionUse { name, formulas });
            }
        }
        list.sort_by_cached_key(|used| (Reverse(used.formulas), used.name.clone()));
        list
    }
}
