//! The parts of a formula: taking them apart, making new ones, and seeing what they came to.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::words::abridged;
use crate::book::{Book, Mode};
use crate::calc::{Event, Operand};
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Op, Span};
use crate::value::Scalar;
use crate::{Message, Workbook};

/// What each part of a formula came to. Constants are not among them.
pub type Steps = FxHashMap<Span, Operand>;

/// Evaluates once more a formula whose inputs are done. `mode` is `None` if it is in no cell.
pub fn watch(workbook: &Workbook, expr: &Expr, at: Cell, mode: Option<&Mode>) -> Steps {
    let (steps, depth) = (RefCell::new(Steps::default()), std::cell::Cell::new(0));
    workbook.engine.observe(expr, at, mode, &|event| match event {
        Event::Enter(..) => depth.set(depth.get() + 1),
        Event::Leave => depth.set(depth.get() - 1),
        // Inside a name or a LAMBDA, spans are those of another text.
        Event::Step(span, operand) if depth.get() == 0 => {
            steps.borrow_mut().insert(span, operand.clone());
        }
        _ => {}
    });
    steps.into_inner()
}

/// The range that a part names without any calculation: a reference, a table, or a name for one.
pub fn named_area(book: &Book, part: &Expr, at: Cell) -> Option<Area> {
    let named = match &unbracketed(part).kind {
        ExprKind::Name(name) => &book.directory.definition(name, at.sheet)?.expr.kind,
        other => other,
    };
    match named {
        ExprKind::Ref(reference) if reference.sheet_span(at).len() == 1 => Some(reference.area(at)),
        ExprKind::Table(table) if table.is_this_row() => {
            let area = table.area?;
            area.overlap(Area { top: at.row, bottom: at.row, ..area })
        }
        ExprKind::Table(table) => table.area,
        _ => None,
    }
}

/// A value as a formula spells it.
pub fn spelt(value: &Scalar) -> Message {
    Message::new(|lang| match value {
        Scalar::Text(_) => abridged(&value.literal(lang), 40),
        _ => value.display(lang),
    })
}

pub fn name_of(call: &Call) -> Message {
    Message::new(|lang| call.signature.name_in(lang).into())
}

/// A part that is in no formula's text.
pub fn node(kind: ExprKind) -> Expr {
    Expr { kind, span: Span::default() }
}

pub fn constant(value: impl Into<Scalar>) -> Expr {
    node(ExprKind::Value(value.into()))
}

/// `first`, then each operator with its operand.
pub fn chain(first: &Expr, rest: &[(Op, Expr)]) -> Expr {
    match rest {
        [] => first.clone(),
        _ => node(ExprKind::Chain(Box::new(first.clone()), rest.into())),
    }
}

pub fn unbracketed(part: &Expr) -> &Expr {
    if let ExprKind::Brackets(inner) = &part.kind { unbracketed(inner) } else { part }
}

pub fn as_call(part: &Expr) -> Option<&Call> {
    if let ExprKind::Call(call) = &part.kind { Some(call) } else { None }
}

pub fn as_chain(part: &Expr) -> Option<(&Expr, &[(Op, Expr)])> {
    if let ExprKind::Chain(first, rest) = &part.kind { Some((first, rest)) } else { None }
}

pub fn as_constant(part: &Expr) -> Option<&Scalar> {
    if let ExprKind::Value(value) = &part.kind { Some(value) } else { None }
}

/// Whether this part, or one inside it, is `wanted`.
pub fn contains(part: &Expr, wanted: impl Fn(&Expr) -> bool) -> bool {
    let mut found = false;
    part.walk(&mut |inner| found |= wanted(inner));
    found
}

/// Whether `inner` is `outer`, or a part of it.
pub fn is_within(inner: Span, outer: Span) -> bool {
    outer.start <= inner.start && inner.end <= outer.end
}

/// Whether the last operator to be applied is a comparison.
pub fn is_comparison(part: &Expr) -> bool {
    as_chain(part).and_then(|(_, rest)| rest.last()).is_some_and(|(op, _)| op.compares())
}
