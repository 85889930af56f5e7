//! The formula that is asked about, and what is said before and after its steps.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::{MOST_VALUES, date_parts};
use crate::book::Mode;
use crate::calc::{Event, Operand};
use crate::syntax::{Cell, Expr, ExprKind};
use crate::teach::slips::{Inspector, Slip};
use crate::teach::words::{self, Words};
use crate::value::{ErrorValue, Scalar};
use crate::{Result, Workbook};

/// The formula to explain, with all that it reads calculated.
pub struct Explained {
    pub expr: Expr,
    pub at: Cell,
    /// `None` for a formula that is in no cell.
    pub mode: Option<Mode>,
    /// `None` when watching it passes the limit on work: the range cache is off meanwhile.
    pub result: Option<Operand>,
    /// What was typed.
    pub typed: Expr,
    /// The cell that this names, if it does nothing else.
    lone: Option<Cell>,
    /// What `eval` gives for it.
    pub value: Operand,
}

impl Explained {
    pub fn new(workbook: &mut Workbook, formula: &str) -> Result<Self> {
        let typed = workbook.parse(formula)?;
        let value = workbook.evaluate(&typed)?;
        let (book, lone) = (workbook.book(), lone_cell(workbook, &typed));
        let own = lone.map(|cell| book.anchor(cell)).and_then(|at| {
            let calculated = !workbook.engine.kept.contains_key(&at);
            let shape = book.shape(at).filter(|shape| calculated && shape.original.is_none())?;
            Some((shape.expr.clone(), at, Some(shape.mode.clone())))
        });
        let (expr, at, mode) = own.unwrap_or_else(|| (typed.clone(), workbook.origin(), None));
        let mut subject = Self { expr, at, mode, result: None, typed, lone, value };
        subject.rehearse(workbook);
        Ok(subject)
    }

    /// Finds the result, and calculates the ranges that the formula names without reading them
    /// (as `INDEX` does), so that no saved or stale value is shown.
    fn rehearse(&mut self, workbook: &mut Workbook) {
        let areas = RefCell::new(FxHashSet::default());
        let result = workbook.engine.observe(&self.expr, self.at, self.mode.as_ref(), &|event| {
            if let Event::Step(_, Operand::Range(area)) = event
                && workbook.book().next_pending(*area, area.first()).is_some()
                && areas.borrow().len() < 100_000
            {
                areas.borrow_mut().insert(*area);
            }
        });
        // The evaluator gives this value when it has had to give up.
        let absent = ErrorValue::GettingData.into();
        let is_absent = |operand: &Operand| matches!(operand, Operand::One(v) if *v == absent);
        self.result = (!is_absent(&result) || is_absent(&self.value)).then_some(result);
        for area in areas.into_inner() {
            let shown = if area.size() > MOST_VALUES { words::corner(area, 30, 30) } else { area };
            workbook.calculate_what_can_be(shown);
        }
    }

    pub fn slips(&self, workbook: &Workbook) -> Vec<Slip> {
        let mut inspector = Inspector::new(workbook);
        match self.mode {
            Some(_) => inspector.slips_in(self.at),
            None => inspector.slips_of(&self.expr),
        }
    }

    pub fn observe(&self, workbook: &Workbook, observer: &dyn Fn(Event)) {
        if self.result.is_some() {
            workbook.engine.observe(&self.expr, self.at, self.mode.as_ref(), observer);
        }
    }

    /// What the lone cell holds, where that is not its formula's result: a part of an array,
    /// `#SPILL!`, or a value that the workbook's settings have rounded or iterated.
    pub fn differing_value(&self) -> Option<&Scalar> {
        match (&self.value, &self.result) {
            (Operand::One(value), Some(Operand::One(result))) if value == result => None,
            (Operand::One(value), Some(_)) if self.mode.is_some() => Some(value),
            _ => None,
        }
    }

    pub fn opening(&self, words: Words) -> Option<String> {
        let (book, lang, cell) = (words.workbook.book(), words.lang(), self.lone?);
        let (anchor, name) = (book.anchor(cell), words.place(cell));
        if self.mode.is_some() {
            let block = words.place(book.block(anchor).filter(|block| !block.is_cell())?);
            let anchor = words.place(anchor);
            return Some(lang.pick(
                format!("The formula in {anchor} fills all of {block}."),
                format!("La formula in {anchor} riempie tutto {block}."),
            ));
        }
        let formula = words::abridged(&book.formula(anchor, lang)?, 200);
        Some(if words.workbook.engine.kept.contains_key(&anchor) {
            lang.pick(
                format!("foglio cannot calculate ={formula}, so {name} keeps its saved value."),
                format!(
                    "foglio non sa calcolare ={formula}, quindi {name} tiene il valore salvato."
                ),
            )
        } else {
            lang.pick(
                format!("The formula of {name}, ={formula}, cannot be shown in steps."),
                format!("La formula di {name}, ={formula}, non si può mostrare in passi."),
            )
        })
    }

    /// The result as a date, if its cell shows it as one or the formula makes one.
    fn date(&self, words: Words, result: &Operand) -> Option<String> {
        let Operand::One(value) = result else { return None };
        let is_date = self.mode.is_some() && words.date_in(self.at).is_some()
            || date_parts(words, self.at, &self.expr).contains(&self.expr.span);
        if is_date { words.described_date(value) } else { None }
    }

    pub fn closing(&self, words: Words) -> Vec<String> {
        let (lang, result) = (words.lang(), self.result.as_ref().unwrap_or(&self.value));
        let too_long = lang.pick(
            "This formula does too much work to be shown in steps.",
            "Questa formula fa troppi calcoli per essere mostrata in passi.",
        );
        let mut lines = if self.result.is_none() { vec![too_long.into()] } else { Vec::new() };
        let shown = self.date(words, result).unwrap_or_else(|| words.result(result));
        lines.push(format!("{}: {shown}", lang.pick("Result", "Risultato")));
        if let Some((cell, value)) = self.lone.zip(self.differing_value()) {
            let (name, holds) = (words.place(cell), lang.pick("holds", "contiene"));
            lines.push(format!("{name} {holds} {}.", words.described(value)));
            if let Scalar::Error(error) = value {
                lines.push(words.meaning(*error));
            }
        }
        lines
    }
}

/// The cell that a formula names, if it does nothing else.
fn lone_cell(workbook: &Workbook, expr: &Expr) -> Option<Cell> {
    let named = match &expr.kind {
        ExprKind::Name(name) => &workbook.book().directory.definition(name, workbook.sheet)?.expr,
        _ => expr,
    };
    let ExprKind::Ref(reference) = &named.kind else { return None };
    let area = reference.area(workbook.origin());
    (area.is_cell() && reference.sheet_span(workbook.origin()).len() == 1).then(|| area.first())
}
