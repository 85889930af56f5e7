//! What a rule can ask about the formula that it looks at.

use std::cell::{OnceCell, RefCell};

use super::survey::Survey;
use crate::book::{Book, Mode, Shape};
use crate::calc::Operand;
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, NameResolver, Span};
use crate::teach::parts::{Steps, contains, named_area, node, unbracketed, watch};
use crate::teach::words::{Words, abridged};
use crate::value::{Conventions, ErrorValue, Scalar};
use crate::{Lang, Message, Workbook};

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
    /// The steps of those parts that have been evaluated alone.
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

    pub fn named_area(&self, part: &Expr) -> Option<Area> {
        named_area(self.book, part, self.at)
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
            known.extend(watch(self.workbook, part, self.at, self.shape.map(|_| &Mode::Dynamic)));
        }
        known.get(&part.span).cloned()
    }

    /// What a part came to when the whole formula was evaluated, if it got that far.
    pub fn step(&self, part: &Expr) -> Option<&Operand> {
        let mode = self.shape.map(|shape| &shape.mode);
        self.all_steps
            .get_or_init(|| watch(self.workbook, self.whole, self.at, mode))
            .get(&part.span)
    }

    pub fn reaches(&self, part: &Expr) -> bool {
        self.step(part).is_some()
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
