//! What a learner may type in an input, and what marking tries there.

use crate::Value;
use crate::value::{Message, message};

/// The days from 1950 to 2099, which a date may be.
pub(super) const DATES: (i32, i32) = (18_264, 73_050);

/// What an input's cell may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Allowed {
    /// A whole number from the first to the second.
    Whole(i32, i32),
    /// The same, or nothing.
    WholeOrEmpty(i32, i32),
    /// A number from 0 up to, but not, 1.
    Fraction,
    /// From 0% to 100%.
    Percentage,
    /// Any date. Marking tries those from the first day's number to the second's.
    Date(i32, i32),
    /// This letter, or nothing.
    Mark(&'static str),
    /// One of these texts.
    Choice(&'static [&'static str]),
    /// Any text. Marking tries these.
    Text(&'static [&'static str]),
}

impl Allowed {
    /// The values that marking tries, as a list such as `1..6` or `,x`.
    pub fn tried(self) -> String {
        match self {
            Self::Whole(low, high) | Self::Date(low, high) => format!("{low}..{high}"),
            Self::WholeOrEmpty(low, high) => format!(",{low}..{high}"),
            Self::Fraction => {
                // Round numbers come first, since a counterexample is the earliest that it can be.
                let mut values: Vec<_> = (0..10).map(|n| format!("0.{n}")).collect();
                values.extend((0..1000).filter(|n| n % 100 > 0).map(|n| format!("0.{n:03}")));
                values.join(",") + ",0.000001,0.999999"
            }
            Self::Percentage => {
                let (tens, others): (Vec<_>, Vec<_>) = (1..=100).partition(|n| n % 10 == 0);
                let values = [tens, vec![0], others].concat();
                values.iter().map(|n| format!("{n}%")).collect::<Vec<_>>().join(",")
            }
            Self::Mark(mark) => format!(",{mark}"),
            Self::Choice(texts) | Self::Text(texts) => format!("\"{}\"", texts.join("\",\"")),
        }
    }

    /// What to tell a learner who types something else.
    pub fn advice(self) -> Message {
        match self {
            Self::Whole(low, high) => message!(
                "Type a whole number from {low} to {high}.",
                "Scrivi un numero intero da {low} a {high}."
            ),
            Self::WholeOrEmpty(low, high) => message!(
                "Type a whole number from {low} to {high}, or press Delete to empty the cell.",
                "Scrivi un numero intero da {low} a {high}, o premi Canc per svuotare la cella."
            ),
            Self::Fraction => message!(
                "Type a number from 0 up to, but not, 1.",
                "Scrivi un numero da 0 a 1, 1 escluso."
            ),
            Self::Percentage => message!(
                "Type a percentage from 0% to 100%.",
                "Scrivi una percentuale da 0% a 100%."
            ),
            Self::Date(..) => {
                message!("Type a date, such as 2026-03-25.", "Scrivi una data, come 25/03/2026.")
            }
            Self::Mark(mark) => message!(
                "Type {mark}, or press Delete to empty the cell.",
                "Scrivi {mark}, oppure premi Canc per svuotare la cella."
            ),
            Self::Choice(choices) => {
                let choices = choices.join(", ");
                message!("Type one of these: {choices}.", "Scrivi uno di questi: {choices}.")
            }
            Self::Text(_) => message!("Type a name.", "Scrivi un nome."),
        }
    }

    /// Whether a learner may leave this in the cell. An empty one is on its way to a new value.
    pub fn admits(self, value: &Value) -> bool {
        let is_whole = |n: f64, (low, high): (i32, i32)| {
            n.fract() == 0.0 && (f64::from(low)..=f64::from(high)).contains(&n)
        };
        match (self, value) {
            (_, Value::Blank) | (Self::Text(_), Value::Text(_)) => true,
            (Self::Whole(low, high) | Self::WholeOrEmpty(low, high), Value::Number(n)) => {
                is_whole(*n, (low, high))
            }
            (Self::Date(..), Value::Number(n)) => is_whole(*n, DATES),
            (Self::Fraction, Value::Number(n)) => (0.0..1.0).contains(n),
            (Self::Percentage, Value::Number(n)) => (0.0..=1.0).contains(n),
            (Self::Mark(mark), Value::Text(text)) => mark.eq_ignore_ascii_case(text),
            (Self::Choice(choices), Value::Text(text)) => {
                choices.iter().any(|choice| choice.eq_ignore_ascii_case(text))
            }
            _ => false,
        }
    }
}
