//! What a learner may type in a lesson, and where. Its sheet enforces the same.

use super::{Allowed, Lesson, Place, Role};
use crate::Value;

/// The days from 1950 to 2099, which a date may be.
pub(super) const DATES: (i32, i32) = (18_264, 73_050);

impl Lesson {
    /// Each cell that the learner may type in, with what it holds at first.
    pub fn open_cells(&self) -> Vec<(Place, Value)> {
        let empty = |place: Place| place.cells().map(|cell| (cell, Value::Blank));
        let mut open = Vec::new();
        for cells in &self.cells {
            match &cells.role {
                Role::Input(input) => open.extend(cells.place.cells().zip(input.start.clone())),
                Role::Steps | Role::Answer { .. } => open.extend(empty(cells.place)),
                _ => {}
            }
        }
        open.extend(empty(self.free_cells()));
        open
    }

    /// Hidden cells that say `empty`, `right`, `wrong` or `error` of each cell of the answer, for
    /// the inputs that are on the sheet.
    pub fn cell_checks(&self) -> Place {
        // They come after the labels, the lesson's columns and a margin on each side.
        Place { left: self.columns + 3, ..self.answer() }
    }
}

impl Allowed {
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
