//! The results that a file was saved with, for the formulas that foglio cannot calculate.

use std::sync::{Arc, LazyLock};

use super::{Engine, Operand};
use crate::book::Book;
use crate::syntax::Cell;
use crate::value::{Array, ErrorValue, Message};

type Reader = Box<dyn FnOnce() -> Option<Book> + Send>;

/// A pending formula still holds its saved result, unless it has been calculated before. That is
/// rare enough to read the file again for it, and not to hold a second copy of every result.
#[derive(Clone, Default)]
pub(super) struct SavedResults {
    book: Option<Arc<LazyLock<Option<Book>, Reader>>>,
    pub may_be_overwritten: bool,
}

impl Engine {
    /// Tells the engine how to get its book once more, as the file has it.
    pub fn reread_with(&mut self, read: impl FnOnce() -> Option<Book> + Send + 'static) {
        self.saved.book = Some(Arc::new(LazyLock::new(Box::new(read))));
    }

    /// A book that holds the saved result of the formula in `cell`, if there is one.
    pub(super) fn book_with_saved_result(&self, cell: Cell) -> Option<&Book> {
        if self.book.shape(cell)?.typed {
            return None;
        }
        let book = if self.saved.may_be_overwritten && !self.kept.contains_key(&cell) {
            Option::as_ref(self.saved.book.as_ref()?)?
        } else {
            &self.book
        };
        Some(book).filter(|book| !book.value(cell).is_blank())
    }

    /// Lets the saved result of a formula that cannot be calculated stand. Without one it is `#NAME?`.
    pub(super) fn keep(&mut self, cell: Cell, cause: Message) {
        let saved = |book: &Book| match book.block(cell) {
            None => Operand::One(book.value(cell).clone()),
            Some(area) => {
                let values = area.cells().map(|cell| book.value(cell).clone()).collect();
                Array::new(area.cols(), values).into()
            }
        };
        let result = self.book_with_saved_result(cell).map_or(ErrorValue::Name.into(), saved);
        self.store(cell, result);
        self.kept.insert(cell, cause);
    }
}
