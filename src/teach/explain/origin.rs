//! Follows an error value back to the cell where it was born.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use crate::book::Book;
use crate::calc::{Engine, Event, Operand};
use crate::syntax::{Area, Cell, ExprKind, Span};
use crate::teach::parts::is_within;
use crate::value::{ErrorValue, Scalar};

/// The first calculated cell of a range, column by column, that holds a `wanted` value.
pub fn find(book: &Book, area: Area, wanted: impl Fn(&Scalar) -> bool) -> Option<Cell> {
    book.columns(area).iter().zip(area.left..).find_map(|(column, col)| {
        let mut stored = column.slices(area.row_span()).flat_map(|(top, all)| (top..).zip(all));
        let (row, _) = stored.find(|(row, value)| wanted(value) && column.done(*row).is_some())?;
        Some(Cell { sheet: area.sheet, col, row })
    })
}

/// The cell that `cell` has its `error` from, through any number of others; or itself.
pub fn origin(engine: &Engine, mut cell: Cell, error: ErrorValue) -> Cell {
    let mut seen = FxHashSet::default();
    while let Some(source) = source(engine, cell, error).filter(|&source| seen.insert(source)) {
        cell = source;
    }
    cell
}

/// A part that has the error, and is in no finished part yet.
struct Bearer {
    /// `None` inside a name or a LAMBDA, where spans are those of another text.
    span: Option<Span>,
    /// The cell that it has the error from, unless it made the error itself.
    source: Option<Cell>,
}

/// The input whose error is handed on by every part of the formula around it.
fn source(engine: &Engine, cell: Cell, error: ErrorValue) -> Option<Cell> {
    let (at, error) = (engine.book.anchor(cell), Scalar::Error(error));
    let shape = engine.book.shape(at).filter(|_| !engine.kept.contains_key(&at))?;
    let mut caught = Vec::new();
    shape.expr.walk(&mut |part| {
        if let ExprKind::Call(call) = &part.kind
            && (call.signature.name == "IFERROR"
                || call.signature.name == "IFNA" && error == ErrorValue::NA.into())
        {
            caught.push(call.args[0].span);
        }
    });
    let state = RefCell::new((0, Vec::<Bearer>::new()));
    engine.observe(&shape.expr, at, Some(&shape.mode), &|event| {
        let (depth, bearers) = &mut *state.borrow_mut();
        let holder = |area| find(&engine.book, area, |value| *value == error);
        match event {
            Event::Enter(..) => *depth += 1,
            Event::Leave => *depth -= 1,
            Event::Step(_, Operand::Range(area)) if *depth > 0 => {
                let is_first = bearers.last().is_none_or(|last| last.span.is_some());
                if is_first && let Some(cell) = holder(*area) {
                    bearers.push(Bearer { span: None, source: Some(cell) });
                }
            }
            Event::Step(span, operand) if *depth == 0 => {
                let mut inherited = None;
                let is_inside = |part| is_within(part, span);
                while let Some(inner) = bearers.pop_if(|inner| inner.span.is_none_or(is_inside)) {
                    inherited = inner.source;
                }
                let source = match operand {
                    _ if caught.contains(&span) => None,
                    Operand::One(value) => (*value == error).then_some(inherited),
                    Operand::Array(array) => array.stored().contains(&error).then_some(inherited),
                    _ => operand.areas().unwrap_or(&[]).iter().find_map(|a| holder(*a)).map(Some),
                };
                bearers.extend(source.map(|source| Bearer { span: Some(span), source }));
            }
            _ => {}
        }
    });
    state.into_inner().1.pop()?.source
}
