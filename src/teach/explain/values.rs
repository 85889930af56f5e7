//! Every step as an expression and its value, for programs. Nothing is kept in memory.

use std::cell::RefCell;
use std::ops::ControlFlow::{self, Continue};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::layout::{Layout, Role};
use super::{Explained, MOST_VALUES};
use crate::book::Book;
use crate::calc::{Event, Operand};
use crate::syntax::Expr;
use crate::teach::slips::{Slip, take_within};
use crate::value::{Array, Scalar};
use crate::{Lang, Result, Rows, Workbook};

/// Calls `visit` with each step's expression in English, its value or array, and its slips,
/// innermost first, until it breaks. The last is what [`Workbook::eval`] gives for `formula`. Unlike
/// [`explain`](super::explain), this leaves out no step.
pub fn explain_values(
    workbook: &mut Workbook,
    formula: &str,
    visit: impl FnMut(&str, Rows, &[Slip]) -> ControlFlow<()>,
) -> Result<()> {
    let explained = Explained::new(workbook, formula)?;
    let (book, printer) = (workbook.book(), workbook.book().printer(explained.at, Lang::En));
    let whole = Rc::new(Layout::new(&explained.expr, printer));
    let known = FxHashMap::<*const Expr, Rc<Layout>>::default();
    let slips = RefCell::new(explained.slips(workbook));
    // `inside` has the formula, and then each name and LAMBDA that has been entered.
    let inside = vec![whole.clone()];
    let state = RefCell::new((visit, Continue(()), inside, known));
    explained.observe(workbook, &|event| {
        let (visit, outcome, inside, known) = &mut *state.borrow_mut();
        match event {
            Event::Enter(expr, _) => {
                let new = || Rc::new(Layout::new(expr, printer));
                inside.push(known.entry(expr).or_insert_with(new).clone());
            }
            Event::Leave => drop(inside.pop()),
            // The whole formula comes below, with the value that it has as a result.
            Event::Step(span, _) if inside.len() == 1 && span == explained.expr.span => {}
            Event::Step(span, operand) if outcome.is_continue() => {
                if let Some(layout) = inside.last()
                    && let Some(part) = layout.parts.get(&span)
                    && !matches!(part.role, Role::Constant | Role::Brackets)
                    && let Some(value) = plain(operand, book)
                {
                    let own = match inside.len() {
                        1 => take_within(&mut slips.borrow_mut(), span),
                        _ => Vec::new(),
                    };
                    *outcome = visit(&layout.text[part.place.clone()], Rows::of(value), &own);
                }
            }
            _ => {}
        }
    });
    let (mut visit, outcome, ..) = state.into_inner();
    let last = match explained.result.clone().filter(|_| explained.differing_value().is_some()) {
        Some(result) => {
            let typed = book.printer(workbook.origin(), Lang::En).print(&explained.typed);
            vec![(whole.text.clone(), result), (typed, explained.value)]
        }
        None => vec![(whole.text.clone(), explained.value)],
    };
    if outcome.is_continue() {
        // The whole formula comes first here, and takes the slips that are left.
        let _ = last
            .into_iter()
            .try_for_each(|(text, value)| visit(&text, Rows::of(value), &slips.take()));
    }
    Ok(())
}

/// A part's values as `eval` would give them, unless it has none or too many.
fn plain(operand: &Operand, book: &Book) -> Option<Operand> {
    let (rows, cols) = operand.size();
    let shown = |value: &Scalar| if value.is_blank() { 0.0.into() } else { value.clone() };
    let values = match operand {
        _ if rows as u64 * cols as u64 > MOST_VALUES => return None,
        Operand::One(value) => vec![shown(value)],
        Operand::Array(array) => {
            (0..rows * cols).map(|place| shown(array.get(place / cols, place % cols))).collect()
        }
        Operand::Range(area) if book.next_pending(*area, area.first()).is_none() => {
            area.cells().map(|cell| shown(book.value(cell))).collect()
        }
        _ => return None,
    };
    Some(Array::new(cols, values).into())
}
