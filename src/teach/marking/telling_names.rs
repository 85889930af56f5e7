//! The defined names that would give a handout's answers away.

use super::handout::staying;
use super::scheme::Scheme;
use crate::Workbook;
use crate::book::{Book, DefinedName};
use crate::calc::inputs;
use crate::syntax::{Area, Cell, Expr, ExprKind, NameResolver, SheetId};
use crate::value::text;

/// The defined names that must go: those that lead to the marking sheet, and those that hold a
/// calculation which nothing in the handout uses. `rules` has its formulas that are in no cell.
pub fn telling_names(workbook: &Workbook, scheme: &Scheme, rules: &str) -> Vec<crate::DefinedName> {
    let (book, directory) = (workbook.book(), &workbook.book().directory);
    let is_in_rules = |defined: &&DefinedName| rules.contains(&text::folded(&defined.name));
    let mut listed: Vec<_> = scheme.answers.iter().map(|answer| &answer.cells.reference).collect();
    listed.extend(scheme.inputs.iter().map(|input| &input.cells.reference));
    let is_listed =
        |defined: &&DefinedName| listed.iter().any(|name| text::same_name(name, &defined.name));
    let mut used = Vec::new();
    for defined in directory.names.iter().filter(|name| is_in_rules(name) || is_listed(name)) {
        used.push(defined);
        add_names(book, &defined.expr, defined.scope.unwrap_or(workbook.sheet), &mut used);
    }
    for cell in staying(book, scheme.sheet) {
        if let Some(shape) = book.shape(cell) {
            add_names(book, &shape.expr, cell.sheet, &mut used);
        }
    }

    let mut telling = Vec::new();
    for name in workbook.names() {
        let scope = name.sheet.as_ref().and_then(|sheet| directory.sheet(sheet));
        let id = directory.name(scope.unwrap_or(SheetId::MAX), &name.name);
        let Some(defined) = id.and_then(|id| directory.names.get(id as usize)) else { continue };
        let (at, mut sheets) = (Cell::a1(scope.unwrap_or(workbook.sheet)), Vec::new());
        inputs(&defined.expr, directory, at.sheet, &mut |to, _| sheets.extend(to.sheet_span(at)));
        let is_used = used.iter().any(|other| other.id == defined.id);
        if sheets.contains(&scheme.sheet) || !is_used && is_solution(workbook, defined, at) {
            telling.push(name);
        }
    }
    telling
}

/// Whether a name works something out from cells or arguments. One for a constant or for a range
/// is there for the pupils to use.
fn is_solution(workbook: &Workbook, defined: &DefinedName, at: Cell) -> bool {
    let mut names = vec![defined];
    add_names(workbook.book(), &defined.expr, at.sheet, &mut names);
    let (mut calculates, mut reads) = (false, false);
    for name in names {
        name.expr.walk(&mut |part| match &part.kind {
            ExprKind::Call(_) | ExprKind::Apply(_) | ExprKind::Unary(..) => calculates = true,
            ExprKind::Chain(_, rest) => {
                calculates |= rest.iter().any(|(op, _)| !op.joins_references())
            }
            ExprKind::Ref(_) | ExprKind::Table(_) | ExprKind::Binder { .. } => reads = true,
            _ => {}
        });
    }
    let is_range = || {
        let area = workbook.engine.clone().locate(&defined.expr, at);
        area.is_ok_and(|area| area.is_some_and(|area: Area| !area.is_cell()))
    };
    calculates && reads && !is_range()
}

/// Adds the defined names that a formula on `sheet` uses, directly or through others.
fn add_names<'a>(book: &'a Book, expr: &'a Expr, sheet: SheetId, names: &mut Vec<&'a DefinedName>) {
    let mut waiting = vec![expr];
    while let Some(expr) = waiting.pop() {
        waiting.extend(expr.children());
        if let ExprKind::Name(name) = &expr.kind
            && let Some(defined) = book.directory.definition(name, sheet)
            && names.iter().all(|other| other.id != defined.id)
        {
            names.push(defined);
            waiting.push(&defined.expr);
        }
    }
}
