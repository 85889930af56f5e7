//! The cells of a lesson, and what each is for.

use super::words::words;
use super::{Allowed, Place, Words};
use crate::Value;
use crate::value::{Lang, date};

/// A rectangle of cells with one purpose.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cells {
    /// Where they are.
    pub place: Place,
    /// What they are for.
    pub role: Role,
    /// How their values are shown.
    pub format: NumberFormat,
}

/// What cells are for. A text takes up its whole place.
///
/// Values are the same in every language, because one solved copy marks the files of them all.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Role {
    /// Says what the cells on its right are.
    Label(Words),
    /// Says what the cells below it are.
    Heading(Words),
    /// A remark on the cells on its left.
    Note(Words),
    /// Values that do not change, row by row.
    Given(Vec<Value>),
    /// A formula that is only to be looked at.
    Example(&'static str),
    /// Values that the learner plays with and that marking varies.
    Input(Input),
    /// Empty cells for a step towards the answer.
    Steps,
    /// Empty cells that are marked.
    Answer {
        /// A right formula for the first cell, to be copied to the others.
        solution: &'static str,
    },
}

/// Cells that the answer must follow.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Input {
    /// What its defined name ends with.
    pub name: &'static str,
    /// What the cells hold at first, row by row.
    pub start: Vec<Value>,
    /// What each may hold.
    pub allowed: Allowed,
}

/// How a value is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NumberFormat {
    /// As it is.
    General,
    /// As it is, where the value is a text.
    Words,
    /// As a number, where a spreadsheet would guess at a date.
    Days,
    /// With two decimals.
    Money,
    /// As a percentage.
    Percent,
    /// As a date.
    Date,
}

impl NumberFormat {
    /// The format's code, as an .xlsx file holds it.
    pub fn code(self, lang: Lang) -> &'static str {
        match self {
            Self::General | Self::Words => "General",
            Self::Days => "0",
            Self::Money => "0.00",
            Self::Percent => "0%",
            Self::Date => lang.pick("yyyy\\-mm\\-dd", "dd\\/mm\\/yyyy"),
        }
    }

    /// A value in a sentence: a date or a percentage as it is typed, and any other in full.
    pub fn literal(self, value: &Value, lang: Lang) -> String {
        let days = 1.0..=date::last_serial(false) as f64;
        match (self, value.as_number()) {
            (Self::Percent, Some(n)) => format!("{}%", Value::from(n * 100.0).literal(lang)),
            (Self::Date, Some(n)) if n.fract() == 0.0 && days.contains(&n) => {
                let (year, month, day) = date::civil(n as i64, false);
                lang.pick(
                    format!("{year}-{month:02}-{day:02}"),
                    format!("{day:02}/{month:02}/{year}"),
                )
            }
            _ => value.literal(lang),
        }
    }
}

impl Cells {
    fn new(range: &'static str, role: Role) -> Self {
        Self { place: Place::of(range), role, format: NumberFormat::General }
    }

    pub(super) fn shown_as(self, format: NumberFormat) -> Self {
        Self { format, ..self }
    }
}

type Literal = &'static str;

pub(super) fn label(range: Literal, english: Literal, italian: Literal) -> Cells {
    Cells::new(range, Role::Label(words(english, italian)))
}

pub(super) fn heading(range: Literal, english: Literal, italian: Literal) -> Cells {
    Cells::new(range, Role::Heading(words(english, italian)))
}

pub(super) fn note(range: Literal, english: Literal, italian: Literal) -> Cells {
    Cells::new(range, Role::Note(words(english, italian)))
}

pub(super) fn given(range: Literal, values: impl IntoIterator<Item: Into<Value>>) -> Cells {
    Cells::new(range, Role::Given(values.into_iter().map(Into::into).collect()))
}

pub(super) fn example(range: Literal, formula: Literal) -> Cells {
    Cells::new(range, Role::Example(formula))
}

/// An empty text in `start` stands for an empty cell.
pub(super) fn input(
    range: Literal,
    name: Literal,
    start: impl IntoIterator<Item: Into<Value>>,
    allowed: Allowed,
) -> Cells {
    let blank_if_empty = |value: Value| if value == "".into() { Value::Blank } else { value };
    let start = start.into_iter().map(|value| blank_if_empty(value.into())).collect();
    let format = match allowed {
        Allowed::Percentage => NumberFormat::Percent,
        Allowed::Date(..) => NumberFormat::Date,
        _ => NumberFormat::General,
    };
    Cells::new(range, Role::Input(Input { name, start, allowed })).shown_as(format)
}

pub(super) fn steps(range: Literal) -> Cells {
    Cells::new(range, Role::Steps)
}

pub(super) fn answer(range: Literal, solution: Literal) -> Cells {
    Cells::new(range, Role::Answer { solution })
}
