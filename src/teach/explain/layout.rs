//! Where each part of a formula stands once it is printed.
//!
//! The evaluator names a part by its span in the text that was parsed. That text is gone, and may
//! have been in another language or written for another cell.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::syntax::{Call, Expr, ExprKind, Need, Printer, Span, Takes, Unary};
use crate::teach::parts::as_constant;
use crate::value::Scalar;

pub struct Layout {
    pub text: String,
    pub parts: FxHashMap<Span, Part>,
}

#[derive(Clone)]
pub struct Part {
    pub place: Range<usize>,
    pub role: Role,
    pub wants: Wants,
}

#[derive(Clone)]
pub enum Role {
    /// Says its own value, as `-1` and `{1,2}` do.
    Constant,
    Brackets,
    Reference,
    /// A defined name, a table's, or one from `LET` or `LAMBDA`.
    Name,
    Operation,
    Call(Call),
}

/// What can be written in place of a cell without changing the formula's meaning.
#[derive(Clone, Copy, PartialEq)]
pub enum Wants {
    Value,
    /// As in `SUM`, which skips a cell's text but not a text typed in its brackets.
    Number,
    /// Nothing, as in `ROW`.
    Reference,
}

impl Layout {
    pub fn new(expr: &Expr, printer: Printer) -> Self {
        let mut layout = Self { text: printer.print(expr), parts: FxHashMap::default() };
        layout.add(expr, 0..layout.text.len(), Wants::Value, printer);
        layout
    }

    fn add(&mut self, expr: &Expr, place: Range<usize>, wants: Wants, printer: Printer) {
        let mut from = match expr.kind {
            ExprKind::Call(_) => place.start + self.text[place.clone()].find('(').unwrap_or(0),
            _ => place.start,
        };
        for (index, child) in expr.children().enumerate() {
            let text = printer.print(child);
            let Some(gap) = self.text[from..place.end].find(&text) else { break };
            let start = from + gap;
            from = start + text.len();
            self.add(child, start..from, wanted(expr, index, wants), printer);
            if let (ExprKind::Chain(first, rest), 1..) = (&expr.kind, index) {
                let wants = if index < rest.len() { wanted(expr, 0, wants) } else { wants };
                let so_far = Part { place: place.start..from, role: Role::Operation, wants };
                self.parts.insert(first.span.to(child.span), so_far);
            }
        }
        self.parts.insert(expr.span, Part { place, role: role(expr), wants });
    }
}

fn role(expr: &Expr) -> Role {
    let is_number = |part| matches!(as_constant(part), Some(Scalar::Number(_)));
    match &expr.kind {
        ExprKind::Unary(Unary::Minus, inner) if is_number(inner) => Role::Constant,
        ExprKind::Unary(..) | ExprKind::Chain(..) | ExprKind::Apply(_) => Role::Operation,
        ExprKind::Brackets(_) => Role::Brackets,
        ExprKind::Ref(_) => Role::Reference,
        ExprKind::Name(_) | ExprKind::Local { .. } | ExprKind::Table(_) => Role::Name,
        ExprKind::Call(call) => Role::Call(call.clone()),
        _ => Role::Constant,
    }
}

/// What `parent`, of which `own` is wanted, wants of its child at `index`.
fn wanted(parent: &Expr, index: usize, own: Wants) -> Wants {
    match &parent.kind {
        ExprKind::Brackets(_) => own,
        ExprKind::Unary(Unary::Spill | Unary::Single, _) => Wants::Reference,
        ExprKind::Chain(_, rest) if rest[0].0.joins_references() => Wants::Reference,
        ExprKind::Call(Call { signature, .. }) => {
            let param = signature.params.get(index).or(signature.params.last());
            let is_list = param.is_some_and(|param| {
                matches!(param.need, Need::OneOrMore | Need::ZeroOrMore) && param.takes.len() == 1
            });
            match signature.takes(index) {
                Takes::Lazy if index > 0 => own,
                Takes::One | Takes::Lazy => Wants::Value,
                _ if is_list => Wants::Number,
                _ => Wants::Reference,
            }
        }
        _ => Wants::Value,
    }
}
