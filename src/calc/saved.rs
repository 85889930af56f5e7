//! The results that a file was saved with: they stand in for what foglio cannot calculate, and
//! they tell which region's Excel saved the file.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::workspace::Workspace;
use super::{Cx, Engine, Operand};
use crate::book::{Book, Mode, Slot};
use crate::syntax::{Cell, SheetId};
use crate::value::{Array, Conventions, ErrorValue, Locale, Message, Scalar};

type Reader = Box<dyn FnOnce() -> Option<Book> + Send>;

/// So many cells of each shape are remembered as having changed.
const SAMPLE: usize = 3;

#[derive(Clone, Default)]
pub(super) struct SavedResults {
    /// A pending formula still holds its saved result, unless it has been calculated before. That
    /// is rare enough to read the file again for it, and not to hold a second copy of every result.
    book: Option<Arc<LazyLock<Option<Book>, Reader>>>,
    pub may_be_overwritten: bool,
    /// For each shape, some cells whose result has replaced another.
    changed: FxHashMap<(SheetId, Slot), SmallVec<[Cell; SAMPLE]>>,
}

impl Cx<'_> {
    /// Whether the formula's cell was saved with a result, and not with a placeholder.
    pub fn has_saved_result(&self) -> bool {
        self.own_cell_if_any()
            .is_some_and(|cell| self.engine.book_with_saved_result(cell).is_some())
    }
}

impl Engine {
    /// Tells the engine how to get its book once more, as the file has it.
    pub fn reread_with(&mut self, read: impl FnOnce() -> Option<Book> + Send + 'static) {
        self.saved.book = Some(Arc::new(LazyLock::new(Box::new(read))));
    }

    fn saved_book(&self) -> Option<&Book> {
        Option::as_ref(self.saved.book.as_ref()?)
    }

    /// A book that holds the saved result of the formula in `cell`, if there is one.
    fn book_with_saved_result(&self, cell: Cell) -> Option<&Book> {
        if self.book.shape(cell)?.typed {
            return None;
        }
        let is_intact = !self.saved.may_be_overwritten && self.book.is_pending(cell);
        let book = if is_intact { &self.book } else { self.saved_book()? };
        Some(book).filter(|book| !book.is_placeholder(book.value(cell)))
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

    /// The result in `cell` has just taken the place of `old`.
    pub(super) fn note_replaced(&mut self, cell: Cell, old: &Scalar) {
        if self.saved.book.is_some()
            && !self.book.is_placeholder(old)
            && !old.agrees_with(self.book.value(cell))
        {
            let sample = self.saved.changed.entry((cell.sheet, self.book.slot(cell))).or_default();
            if sample.len() < SAMPLE && !sample.contains(&cell) {
                sample.push(cell);
            }
        }
    }

    /// The locales in which more formulas give their saved result than in the one in force, and
    /// a cell that shows it. Each formula is tried alone, on the values that its inputs were saved with.
    pub fn locales_that_fit_better(&self) -> Option<(Vec<Locale>, Cell)> {
        let own = self.locale.locale.unwrap_or(self.locale.lang.into());
        let depends_on_locale = |cell: &Cell| {
            let differs = |value: Scalar| value != *self.book.value(*cell);
            Locale::ALL.iter().any(|&locale| self.value_in(locale, *cell).is_some_and(differs))
        };
        let changed = self.saved.changed.values().flatten().copied();
        let mut cells: Vec<_> = changed.filter(depends_on_locale).collect();
        cells.sort_unstable();
        if cells.is_empty() {
            return None;
        }
        let book = self.saved_book()?;
        let mut saved = Engine::new(book.clone(), self.functions, self.settings.clone());
        for sheet in self.book.own_sheets() {
            for cell in book.sheets.get(usize::from(sheet))?.formula_cells(sheet) {
                saved.freeze(cell);
            }
        }
        let fits = |locale, cell| {
            saved.value_in(locale, cell).is_some_and(|v| saved.book.value(cell).agrees_with(&v))
        };
        let score = |locale| cells.iter().filter(|&&cell| fits(locale, cell)).count();
        let best = Locale::ALL
            .iter()
            .map(|&locale| score(locale))
            .max()
            .filter(|&best| best > score(own))?;
        let locales: Vec<_> =
            Locale::ALL.iter().copied().filter(|&locale| score(locale) == best).collect();
        let telling = cells.iter().find(|&&cell| fits(locales[0], cell) && !fits(own, cell))?;
        Some((locales, *telling))
    }

    /// The first value of the formula in `cell` in another locale, if its inputs are done.
    fn value_in(&self, locale: Locale, cell: Cell) -> Option<Scalar> {
        let shape = self.book.shape(cell).filter(|shape| !matches!(shape.mode, Mode::Table(_)))?;
        let (work, locale) =
            (Workspace::default(), Conventions { locale: Some(locale), ..self.locale });
        let cx = Cx { at: cell, locale, ..self.context(&work) };
        Some(cx.first(cx.formula(&shape.expr, &shape.mode))).filter(|_| !work.is_spoiled())
    }
}
