//! Compares a calculation from scratch with the results saved in the file.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::{Options, Value, Workbook};
use crate::book::Book;
use crate::calc::{Influence, first_in};
use crate::syntax::{Area, Cell};
use crate::value::{Scalar, message};
use crate::{Address, Error, ErrorKind, Message, Result, Warning};

/// How the results saved in a file compare with foglio's. A formula that fills several cells
/// counts once.
#[derive(Debug)]
pub struct Verification {
    workbook: Workbook,
    formulas: usize,
    mismatches: Vec<Mismatch>,
    skipped: BTreeMap<Cell, Message>,
    has_saved_results: bool,
    other_locale: Option<Warning>,
}

/// A cell whose saved result is not foglio's.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Difference {
    /// Where it is.
    pub cell: Address,
    /// The formula that fills it, with the `=`.
    pub formula: Message,
    /// The result in the file.
    pub saved: Value,
    /// foglio's value, or why there is none.
    pub value: Result<Value>,
    /// Whether all its inputs agree, so that the difference starts here.
    pub is_root: bool,
}

/// A formula whose saved result came from more than the file holds, such as chance or a macro.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Skipped {
    /// Where it is.
    pub cell: Address,
    /// What it depends on.
    pub reason: Message,
}

/// A [`Difference`] before it is put into words, since a file may have millions.
#[derive(Debug)]
struct Mismatch {
    cell: Cell,
    saved: Scalar,
    value: Result<Scalar>,
    is_root: bool,
}

impl Verification {
    /// Reads a file and calculates it from scratch.
    pub fn of_file(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        Workbook::open_with(path, options)?.verify()
    }

    /// [`Verification::of_file`] for a file that is already in memory.
    pub fn of_bytes(bytes: impl Into<Vec<u8>>, options: &Options) -> Result<Self> {
        Workbook::from_bytes(bytes, options)?.verify()
    }

    /// [`Verification::of_file`] for a workbook that has just been read, and has since been given
    /// only functions or a way to be cancelled. One that was edited or calculated is refused.
    pub fn of_workbook(workbook: Workbook) -> Result<Self> {
        if workbook.file.is_none() || !workbook.edited.is_empty() || workbook.engine.has_started() {
            return Err(Error::argument(message!(
                "only a workbook that has just been read still has its file's results",
                "solo una cartella di lavoro appena letta ha ancora i risultati del suo file"
            )));
        }
        workbook.verify()
    }

    /// The calculated workbook.
    pub fn workbook(&self) -> &Workbook {
        &self.workbook
    }

    /// False if there are differences only because no formula was saved with a result, as in a
    /// file that a script wrote.
    pub fn has_saved_results(&self) -> bool {
        self.has_saved_results
    }

    /// That the saved results fit another [`Locale`](crate::Locale) better, if they do.
    pub fn other_locale(&self) -> Option<&Warning> {
        self.other_locale.as_ref()
    }

    /// How many formulas give their saved result.
    pub fn equal(&self) -> usize {
        self.formulas - self.mismatches.len() - self.skipped.len()
    }

    /// The formulas that do not, root causes first.
    pub fn differences(&self) -> impl ExactSizeIterator<Item = Difference> {
        let book = self.workbook.book();
        self.mismatches.iter().map(|mismatch| Difference {
            cell: self.workbook.address_of(mismatch.cell),
            formula: Message::new(|lang| {
                format!("={}", book.formula(book.anchor(mismatch.cell), lang).unwrap_or_default())
            }),
            saved: Value::of(&mismatch.saved),
            value: mismatch.value.as_ref().map(Value::of).map_err(Error::clone),
            is_root: mismatch.is_root,
        })
    }

    /// The formulas that cannot be compared.
    pub fn skipped(&self) -> impl ExactSizeIterator<Item = Skipped> {
        self.skipped.iter().map(|(&cell, reason)| Skipped {
            cell: self.workbook.address_of(cell),
            reason: reason.clone(),
        })
    }
}

impl Workbook {
    /// For a workbook in which nothing has been calculated yet.
    fn verify(mut self) -> Result<Verification> {
        let saved = self.book().clone();
        self.engine.order = Some(Vec::new());
        // Any other failure is reported below, as a difference in its cell.
        if let Err(error) = self.calculate_all()
            && error.kind() == ErrorKind::Cancelled
        {
            return Err(error);
        }
        let order = self.engine.order.take().unwrap_or_default();
        let skipped = self.beyond_comparison(&saved, order);
        let (mut formulas, mut mismatches, mut differing) = (0, Vec::new(), BTreeSet::new());
        let anchors = || saved.own_sheets().flat_map(|id| saved.sheet(id).formula_cells(id));
        for anchor in anchors() {
            formulas += 1;
            if skipped.contains_key(&anchor) {
                continue;
            }
            let mut cells = self
                .extent(&saved, anchor)
                .filter(|&c| !saved.value(c).agrees_with(self.book().value(c)))
                .peekable();
            let (cell, value) = match (self.why_uncalculated(anchor), cells.peek()) {
                (Some(cause), _) => (anchor, Err(cause)),
                (None, Some(&cell)) => (cell, Ok(self.book().value(cell).clone())),
                (None, None) => continue,
            };
            differing.extend(cells.chain(self.engine.fault(anchor).map(|_| anchor)));
            let saved = saved.value(cell).clone();
            mismatches.push(Mismatch { cell, saved, value, is_root: true });
        }
        for mismatch in &mut mismatches {
            let anchor = saved.anchor(mismatch.cell);
            let agrees = |area| first_in(&differing, area).is_none();
            mismatch.is_root = match self.engine.fault(anchor) {
                Some(fault) => fault.cell == Some(anchor),
                None => self.engine.reads(anchor).into_iter().all(agrees),
            };
        }
        mismatches
            .sort_by_key(|m| (!m.is_root, m.value.is_err(), m.cell.sheet, m.cell.row, m.cell.col));
        let has_saved_results =
            mismatches.is_empty() || anchors().any(|cell| !saved.is_placeholder(saved.value(cell)));
        let other_locale = self.remark_on_locale().map(|remark| self.warning_of(&remark));
        Ok(Verification {
            workbook: self,
            formulas,
            mismatches,
            skipped,
            has_saved_results,
            other_locale,
        })
    }

    fn why_uncalculated(&self, anchor: Cell) -> Option<Error> {
        match self.engine.fault(anchor) {
            Some(fault) => Some(self.explain_fault(fault)),
            None => {
                Some(Error::new(ErrorKind::Unsupported, self.engine.kept.get(&anchor)?.clone()))
            }
        }
    }

    /// The cells that a formula fills now, and those that it filled in the file.
    fn extent(&self, saved: &Book, anchor: Cell) -> impl Iterator<Item = Cell> + use<> {
        let [now, before] = [self.book(), saved].map(|book| book.filled_by(anchor));
        now.cells().chain(before.cells().filter(move |&cell| !now.contains(cell)))
    }

    /// The formulas whose saved result came from more than the file holds, each with its reason.
    /// In the `order` of their calculation, each comes after those that it may inherit one from.
    fn beyond_comparison(&self, saved: &Book, order: Vec<Cell>) -> BTreeMap<Cell, Message> {
        let (mut reasons, mut cells) = (BTreeMap::<Cell, Message>::new(), BTreeSet::new());
        let has_links = self.book().own_sheets().count() < self.book().sheets.len();
        for anchor in order.into_iter().filter(|&cell| self.book().shape(cell).is_some()) {
            let own = self.engine.influenced.get(&anchor).map(|influence| match influence {
                Influence::Chance => message!("depends on chance", "dipende dal caso"),
                Influence::Clock => message!("depends on the clock", "dipende dall'orologio"),
                Influence::Machine => message!("depends on the machine", "dipende dal computer"),
                Influence::Outside => self.engine.kept.get(&anchor).cloned().unwrap_or_default(),
            });
            let through = |area: Area| {
                if self.book().directory.is_external(area.sheet) {
                    return Some(message!("depends on another file", "dipende da un altro file"));
                }
                let cell = first_in(&cells, area)?;
                [self.book(), saved]
                    .iter()
                    .find_map(|book| reasons.get(&book.anchor(cell)))
                    .cloned()
            };
            let inherited = || {
                if !has_links && cells.is_empty() {
                    return None;
                }
                self.engine.reads(anchor).into_iter().find_map(through)
            };
            if let Some(reason) = own.or_else(inherited) {
                cells.extend(self.extent(saved, anchor));
                reasons.insert(anchor, reason);
            }
        }
        reasons
    }
}
