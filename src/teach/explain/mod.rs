//! Shows a formula's evaluation step by step, by watching the one evaluator at work.

mod dates;
mod explained;
mod frame;
mod layout;
mod narrator;
mod origin;
mod sentences;
mod values;

use std::cell::RefCell;

pub(super) use dates::date_parts;
pub(super) use explained::Explained;
pub use values::explain_values;

use super::slips::Slip;
use super::words::{self, Words};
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
    let explained = Explained::new(workbook, formula)?;
    let (words, lang) = (Words { workbook, sheet: explained.at.sheet }, workbook.lang());
    let narrator = RefCell::new(Narrator::new(
        words,
        &explained.expr,
        explained.at,
        explained.slips(workbook),
    ));
    explained.observe(workbook, &|event| narrator.borrow_mut().hear(event));
    let cell = explained.mode.is_some().then_some(explained.at);
    let outside = Words { sheet: workbook.sheet, ..words };
    let formula = workbook.book().printer(explained.at, lang).print(&explained.expr);
    let place = cell.map(|cell| outside.place(cell) + ": ").unwrap_or_default();
    let (steps, stepless_slips) = narrator.into_inner().finish();
    let mut closing = explained.closing(outside);
    closing.extend(stepless_slips.iter().map(|slip| slip.in_lang(lang)));
    Ok(Explanation {
        title: format!("{place}={}", words::abridged(&formula, 1000)),
        cell: cell.map(|cell| workbook.address_of(cell)),
        opening: explained.opening(outside).into_iter().collect(),
        steps,
        closing,
        lang,
    })
}
