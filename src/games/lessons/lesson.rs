//! All that there is to know of a lesson.

use super::{Cells, Input, NumberFormat, Place, Role, Words};
use crate::syntax::Cell;
use crate::{Lang, Options, Value, Workbook};

/// Lessons that belong together.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Chapter {
    /// Its heading in the contents.
    pub title: Words,
    /// Its lessons, in order.
    pub lessons: Vec<Lesson>,
}

/// One exercise. Formulas are in English and without their `=`, and read the lesson's own sheet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Lesson {
    /// What its defined names start with, in every language.
    pub id: &'static str,
    /// The name of its sheet.
    pub tab: Words,
    /// Its heading, without its number.
    pub title: Words,
    /// What it teaches, with an example.
    pub teaching: Words,
    /// What the learner is to do.
    pub task: Words,
    /// How many columns, from C on, share the width of the page. Column B is for labels.
    pub columns: u32,
    /// The labels, the data and the cells to fill in, from row 4 on.
    pub cells: Vec<Cells>,
    /// Cells that stand out.
    pub highlight: Option<Highlight>,
    /// A hint, and a bigger one.
    pub hints: [Words; 2],
    /// The first whose condition holds is the one to tell of.
    pub mistakes: Vec<UsualMistake>,
}

/// Cells that are lit while a condition holds.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Highlight {
    /// The cells.
    pub place: Place,
    /// The condition for the first of them, which moves as a copied formula does.
    pub when: &'static str,
}

/// A way in which learners get a lesson wrong.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct UsualMistake {
    /// A formula that is TRUE of a wrong answer of this kind. An error counts as FALSE.
    pub when: &'static str,
    /// What to tell the learner.
    pub advice: Words,
}

impl Lesson {
    /// Its number in the course, from 1.
    pub fn number(&self) -> usize {
        super::all().iter().take_while(|other| other.id != self.id).count() + 1
    }

    /// The defined name of an input, or of `Answer`, `Check`, `ShowHint` or `Hint`.
    pub fn name(&self, part: &str) -> String {
        format!("{}_{part}", self.id)
    }

    /// The cells that the learner plays with and that marking varies.
    pub fn inputs(&self) -> impl Iterator<Item = (&Cells, &Input)> {
        self.cells.iter().filter_map(|cells| match &cells.role {
            Role::Input(input) => Some((cells, input)),
            _ => None,
        })
    }

    /// The cells that are marked.
    pub fn answer(&self) -> Place {
        let places = self.answers().map(|(cells, _)| cells.place);
        places.reduce(Place::union).expect("every lesson has an answer")
    }

    /// How the answer's first cell is shown.
    pub fn answer_format(&self) -> NumberFormat {
        self.answers().next().map_or(NumberFormat::General, |(cells, _)| cells.format)
    }

    /// Each cell of the answer, row by row, with a formula that is right for it.
    pub fn solutions(&self) -> Vec<(Place, String)> {
        let scratch = Workbook::new_with(&Options::new().now(0.0).threads(1));
        let mut solutions = Vec::new();
        for (cells, solution) in self.answers() {
            let formula = scratch.parse(solution).expect("a lesson's solution is a formula");
            for cell in cells.place.cells() {
                // A formula read in A1 and printed for another cell moves as a copy does.
                let (row, col) = (cell.top - cells.place.top, cell.left - cells.place.left);
                let moved = Cell { sheet: 0, row, col: col as u16 };
                solutions.push((cell, scratch.book().printer(moved, Lang::En).print(&formula)));
            }
        }
        solutions
    }

    /// The cells that say how the answer stands, under the lesson's own.
    pub fn verdict(&self) -> Place {
        let bottom = self.cells.iter().map(|cells| cells.place.bottom()).max().unwrap_or(0);
        Place { top: bottom + 2, left: 2, rows: 1, columns: self.columns }
    }

    /// The cell in which the learner asks for a hint.
    pub fn hint_request(&self) -> Place {
        Place { top: self.verdict().top + 2, columns: 1, ..self.verdict() }
    }

    /// Cells for trying things, which an answer may read.
    pub fn free_cells(&self) -> Place {
        Place { top: self.verdict().top + 4, rows: 3, ..self.verdict() }
    }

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

    fn answers(&self) -> impl Iterator<Item = (&Cells, &'static str)> {
        self.cells.iter().filter_map(|cells| match cells.role {
            Role::Answer { solution } => Some((cells, solution)),
            _ => None,
        })
    }
}
