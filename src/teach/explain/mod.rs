//! Shows a formula's evaluation step by step, by watching the one evaluator at work.

mod dates;
mod frame;
mod layout;
mod narrator;
mod origin;
mod sentences;
mod values;

pub(super) use dates::date_parts;

use std::cell::RefCell;

use rustc_hash::FxHashSet;

pub use values::explain_values;

use super::slips::{Inspector, Slip};
use super::words::{self, Words};
use crate::book::Mode;
use crate::calc::{Event, Operand};
use crate::syntax::{Cell, Expr, ExprKind};
use crate::value::{ErrorValue, Scalar};
use crate::{Address, Lang, Result, Workbook};
use narrator::Narrator;

/// The most values of a range that are calculated or listed only to be shown.
const MOST_VALUES: u64 = 10_000;

/// A formula's way to its value, in the workbook's language and short enough to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The formula, after its cell if it has one.
    pub title: String,
    /// The cell that holds the formula, if one does.
    pub cell: Option<Address>,
    /// Sentences to read before the steps.
    pub opening: Vec<String>,
    /// Innermost first. Of very many, those in the middle are left out.
    pub steps: Vec<Step>,
    /// The result, and any sentences about it.
    pub closing: Vec<String>,
    /// The language of its sentences, in which to show the steps' slips too.
    pub lang: Lang,
}

/// One part of a formula getting its value.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Counted from 1.
    pub number: usize,
    /// How many defined names and `LAMBDA`s it is inside.
    pub depth: usize,
    /// Says which, on the first step there.
    pub heading: Option<String>,
    /// The formula as it stands: before the part being evaluated, that part, and after it.
    pub formula: [String; 3],
    /// What happens.
    pub notes: Vec<Note>,
    /// The likely mistakes in the part, or in a branch of it that is not taken.
    pub slips: Vec<Slip>,
    /// The cells that the part uses.
    pub used: Vec<Address>,
    /// Those of them that meet its criterion, or that it found.
    pub matched: Vec<Address>,
}

/// Something that a [`Step`] says.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// Words.
    Sentence(String),
    /// Rows of values, of equal length.
    Table(Vec<Vec<String>>),
}

/// Explains a formula; given a lone cell or its name, the formula in that cell.
pub fn explain(workbook: &mut Workbook, formula: &str) -> Result<Explanation> {
    let subject = Subject::new(workbook, formula)?;
    let (words, lang) = (Words { workbook, sheet: subject.at.sheet }, workbook.lang());
    let narrator =
        RefCell::new(Narrator::new(words, &subject.expr, subject.at, subject.slips(workbook)));
    subject.observe(workbook, &|event| narrator.borrow_mut().hear(event));
    let cell = subject.mode.is_some().then_some(subject.at);
    let outside = Words { sheet: workbook.sheet, ..words };
    let formula = workbook.book().printer(subject.at, lang).print(&subject.expr);
    let place = cell.map(|cell| outside.place(cell) + ": ").unwrap_or_default();
    let (steps, stepless_slips) = narrator.into_inner().finish();
    let mut closing = subject.closing(outside);
    closing.extend(stepless_slips.iter().map(|slip| slip.in_lang(lang)));
    Ok(Explanation {
        title: format!("{place}={}", words::abridged(&formula, 1000)),
        cell: cell.map(|cell| workbook.address_of(cell)),
        opening: subject.opening(outside),
        steps,
        closing,
        lang,
    })
}

/// The formula to explain, with all that it reads calculated.
pub(super) struct Subject {
    expr: Expr,
    at: Cell,
    /// `None` for a formula that is in no cell.
    mode: Option<Mode>,
    /// `None` when watching it passes the limit on work: the range cache is off meanwhile.
    result: Option<Operand>,
    /// What was typed, the lone cell that it names, and what `eval` gives for it.
    typed: Expr,
    lone: Option<Cell>,
    value: Operand,
}

impl Subject {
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

    fn observe(&self, workbook: &Workbook, observer: &dyn Fn(Event)) {
        if self.result.is_some() {
            workbook.engine.observe(&self.expr, self.at, self.mode.as_ref(), observer);
        }
    }

    /// What the lone cell holds, where that is not its formula's result: a part of an array,
    /// `#SPILL!`, or a value that the workbook's settings have rounded or iterated.
    fn differing_value(&self) -> Option<&Scalar> {
        match (&self.value, &self.result) {
            (Operand::One(value), Some(Operand::One(result))) if value == result => None,
            (Operand::One(value), Some(_)) if self.mode.is_some() => Some(value),
            _ => None,
        }
    }

    fn opening(&self, words: Words) -> Vec<String> {
        let (book, lang) = (words.workbook.book(), words.lang());
        let Some(cell) = self.lone else { return Vec::new() };
        let (anchor, name) = (book.anchor(cell), words.place(cell));
        let sentence = match book.block(anchor).filter(|block| !block.is_cell()) {
            _ if self.mode.is_none() => book.formula(anchor, lang).map(|formula| {
                let formula = words::abridged(&formula, 200);
                if words.workbook.engine.kept.contains_key(&anchor) {
                    return lang.pick(
                        format!("foglio cannot calculate ={formula}, so {name} keeps its saved value."),
                        format!("foglio non sa calcolare ={formula}, quindi {name} tiene il valore salvato."),
                    );
                }
                lang.pick(
                    format!("The formula of {name}, ={formula}, cannot be shown in steps."),
                    format!("La formula di {name}, ={formula}, non si può mostrare in passi."),
                )
            }),
            Some(block) => {
                let (anchor, block) = (words.place(anchor), words.place(block));
                Some(lang.pick(
                    format!("The formula in {anchor} fills all of {block}."),
                    format!("La formula in {anchor} riempie tutto {block}."),
                ))
            }
            None => None,
        };
        sentence.into_iter().collect()
    }

    /// The result as a date, if its cell shows it as one or the formula makes one.
    fn date(&self, words: Words, result: &Operand) -> Option<String> {
        let Operand::One(value) = result else { return None };
        let is_date = self.mode.is_some() && words.date_in(self.at).is_some()
            || date_parts(words, self.at, &self.expr).contains(&self.expr.span);
        if is_date { words.described_date(value) } else { None }
    }

    fn closing(&self, words: Words) -> Vec<String> {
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
            lines.extend(value.ok().err().map(|error| words.meaning(error)));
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
