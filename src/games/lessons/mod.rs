//! The course: short exercises that lead from a cell reference to both games and to everyday data.
//!
//! Each [`Lesson`] is plain data. Its sheet and its marking are made from that, and so can a page be.
//!
//! Marking finds a lesson by its defined names, `<Lesson>_Answer` and one for each input. A
//! filled-in file must stay markable, so a lesson's names, their shapes and its task never change,
//! and a new lesson goes after the others.

mod allowed;
mod cells;
mod course;
mod lesson;
mod place;
mod sheet;
mod words;

use std::sync::LazyLock;

pub use allowed::Allowed;
pub use cells::{Cells, Input, NumberFormat, Role};
pub use lesson::{Chapter, Highlight, Lesson, UsualMistake};
pub use place::Place;
use rust_xlsxwriter::XlsxError;
pub use words::{Passage, Words};

use super::kit;
use crate::value::Lang;

/// How many lessons the first edition had. They are the first of [`all`].
pub const FIRST_EDITION: usize = 11;

/// The course, in order.
pub fn chapters() -> &'static [Chapter] {
    static CHAPTERS: LazyLock<Vec<Chapter>> = LazyLock::new(course::chapters);
    &CHAPTERS
}

/// Every lesson, in the order of their numbers.
pub fn all() -> Vec<&'static Lesson> {
    chapters().iter().flat_map(|chapter| &chapter.lessons).collect()
}

/// The workbook that a learner is given.
pub(super) fn workbook(lang: Lang) -> Result<Vec<u8>, XlsxError> {
    let mut sheets = vec![sheet::contents(lang)];
    sheets.extend(all().into_iter().map(|lesson| sheet::unsolved(lesson, lang)));
    kit::workbook(sheet::TITLE.plain(lang), sheets)
}

/// An English workbook of these lessons alone, with every answer filled in. Its first sheet is
/// named as the contents are, and is empty.
pub(crate) fn solved(lessons: &[&Lesson]) -> Result<Vec<u8>, XlsxError> {
    let mut sheets = vec![sheet::empty_contents(Lang::En)];
    sheets.extend(lessons.iter().map(|lesson| sheet::solved(lesson)));
    kit::workbook(sheet::TITLE.plain(Lang::En), sheets)
}
