//! What a rule can ask about the formula that it looks at.

use std::cell::{OnceCell, RefCell};

use rustc_hash::FxHashMap;

use super::survey::Survey;
use crate::book::{Book, Mode, Shape};
use crate::calc::{Event, Operand};
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, NameResolver, Op, Span};
use crate::teach::words::{Words, abridged};
use crate::value::{Conventions, ErrorValue, Scalar};
use crate::{Lang, Message, Workbook};

/// What each part of a formula came to.
type Steps = FxHashMap<Span, Operand>;

pub struct Formula<'a> {
    pub workbook: &'a Workbook,
    pub book: &'a Book,
    pub survey: &'a Survey<'a>,
    pub whole: &'a Expr,
    /// Where its references are seen from.
    pub at: Cell,
    /// `None` for a formula that is in no cell.
    pub shape: Option<&'a Shape>,
    /// Most rules need only constants and cells, so nothing is evaluated until one asks.
    all_steps: OnceCell<Steps>,
    known: RefCell<Steps>,
    /// The latest lookup that was seen to find its key, which several rules ask in turn.
    pub sound_lookup: std::cell::Cell<Option<Span>>,
}

impl<'a> Formula<'a> {
    pub fn new(
        workbook: &'a Workbook,
        survey: &'a Survey<'a>,
        whole: &'a Expr,
        cell: Option<Cell>,
    ) -> Self {
        let (book, at) = (workbook.book(), cell.unwrap_or(workbook.origin()));
        let shape = cell.and_then(|cell| book.shape(cell));
        let (all_steps, known, sound_lookup) = Default::default();
        Self { workbook, book, survey, whole, at, shape, all_steps, known, sound_lookup }
    }

    pub fn locale(&self) -> Conventions {
        self.workbook.engine.locale()
    }

    /// The range that a part names in so many words: a reference, a table, or a name for one.
    pub fn named_area(&self, part: &Expr) -> Option<Area> {
        let named = match &unbracketed(part).kind {
            ExprKind::Name(name) => &self.book.directory.definition(name, self.at.sheet)?.expr.kind,
            other => other,
        };
        match named {
            ExprKind::Ref(reference) if reference.sheet_span(self.at).len() == 1 => {
                Some(reference.area(self.at))
            }
            ExprKind::Table(table) if table.is_this_row() => {
                let area = table.area?;
                area.overlap(Area { top: self.at.row, bottom: self.at.row, ..area })
            }
            ExprKind::Table(table) => table.area,
            _ => None,
        }
    }

    /// The cell that a part names, if it is one.
    pub fn named_cell(&self, part: &Expr) -> Option<Cell> {
        self.named_area(part).filter(|area| area.is_cell()).map(Area::first)
    }

    /// The value of a constant or of a named cell, which takes no calculation.
    pub fn plain_value<'b>(&'b self, part: &'b Expr) -> Option<&'b Scalar> {
        match &unbracketed(part).kind {
            ExprKind::Value(value) => Some(value),
            _ => self.book.done(self.named_cell(part)?),
        }
    }

    /// The one value that a part comes to.
    pub fn value(&self, part: &Expr) -> Option<Scalar> {
        if let Some(value) = self.plain_value(part) {
            return Some(value.clone());
        } else if self.named_area(part).is_some() {
            return None;
        }
        match self.operand(part)? {
            Operand::One(value) if value != ErrorValue::GettingData.into() => Some(value),
            Operand::Range(area) if area.is_cell() => self.book.done(area.first()).cloned(),
            _ => None,
        }
    }

    /// A part is evaluated alone where it can be, since the rest may be a search of a long column.
    fn operand(&self, part: &Expr) -> Option<Operand> {
        let needs_the_rest = contains(part, |inner| match &inner.kind {
            ExprKind::Local { .. } => true,
            ExprKind::Call(call) => call.signature.name.starts_with("RAND"),
            _ => false,
        });
        if needs_the_rest {
            return self.step(part).cloned();
        }
        let mut known = self.known.borrow_mut();
        if !known.contains_key(&part.span) {
            known.extend(self.watch(part, self.shape.map(|_| &Mode::Dynamic)));
        }
        known.get(&part.span).cloned()
    }

    /// What a part came to when the whole formula was evaluated, if it got that far.
    pub fn step(&self, part: &Expr) -> Option<&Operand> {
        let watch = || self.watch(self.whole, self.shape.map(|shape| &shape.mode));
        self.all_steps.get_or_init(watch).get(&part.span)
    }

    pub fn reaches(&self, part: &Expr) -> bool {
        self.step(part).is_some()
    }

    fn watch(&self, expr: &Expr, mode: Option<&Mode>) -> Steps {
        let (steps, depth) = (RefCell::new(Steps::default()), std::cell::Cell::new(0));
        self.workbook.engine.observe(expr, self.at, mode, &|event| match event {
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

    /// A call of the function that has this English name, to evaluate or to show as a cure.
    pub fn call(&self, name: &str, args: Vec<Expr>) -> Option<Expr> {
        let (id, signature) = self.book.directory.functions().find(name, Lang::En)?;
        Some(node(ExprKind::Call(Call { id, signature, args: args.into() })))
    }

    /// A part as each language writes it.
    pub fn text(&self, part: &Expr) -> Message {
        Message::new(|lang| abridged(&self.book.printer(self.at, lang).print(part), 80))
    }

    /// `B2`, or `Data!B2` on another sheet than the formula's.
    pub fn place(&self, area: impl Into<Area>) -> String {
        Words { workbook: self.workbook, sheet: self.at.sheet }.place(area)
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
