//! What is wrong in a workbook, each thing once and where it starts.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::Workbook;
use crate::calc::{Cause, Notice, first_in};
use crate::syntax::Cell;
use crate::value::{ErrorValue, Scalar, message};
use crate::{Address, ErrorKind, Message, Result};

/// Something that is wrong in a cell, or in a run of like cells down a column.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The cell, or the first of the run.
    pub cell: Address,
    /// How many cells the run has.
    pub count: usize,
    /// The words to show after the cell.
    pub message: Message,
}

/// The kinds of [`Finding`], the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum FindingKind {
    /// The cell is on a cycle.
    Cycle,
    /// foglio cannot calculate the cell.
    Uncalculated,
    /// An error value is born in the cell.
    Error,
}

impl FindingKind {
    /// Its name for programs, which is the same in every language.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cycle => "cycle",
            Self::Uncalculated => "uncalculated",
            Self::Error => "error",
        }
    }
}

type Found = (FindingKind, Cell, Message);

impl Workbook {
    /// Calculates the workbook, and lists its cycles, the cells that cannot be calculated, and
    /// those in which an error value is born. A cell that only passes one of these on is left out.
    ///
    /// ```
    /// let mut book = foglio::Workbook::new();
    /// book.enter("A1:A9", "=1/B1")?;
    /// book.enter("C1", "=SUM(A1:A9)")?;
    /// let findings = book.errors()?;
    /// assert_eq!((findings.len(), &*findings[0].cell, findings[0].count), (1, "Sheet1!A1", 9));
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn errors(&mut self) -> Result<Vec<Finding>> {
        // Any other failure is some cell's, and so is listed.
        if let Err(error) = self.calculate_all()
            && (error.kind() == ErrorKind::Cancelled || self.engine.was_given_up())
        {
            return Err(error);
        }
        let mut found = self.cells_without_a_result();
        found.extend(self.origins_of_errors());
        found.sort_by_key(|(kind, cell, _)| (*kind, *cell));
        let is_alike = |(kind, above, words): &Found, (next_kind, cell, next_words): &Found| {
            (kind, words) == (next_kind, next_words)
                && *cell == Cell { row: above.row + 1, ..*above }
                && self.book().slot(*cell) == self.book().slot(*above)
        };
        let finding = |run: &[Found]| {
            let ((kind, cell, words), more) = (run[0].clone(), run.len() - 1);
            let message = match more {
                0 => words,
                _ => message!(
                    "{}; so for {more} more below it",
                    "{}; così per altre {more} sotto",
                    words
                ),
            };
            Finding { kind, cell: self.address_of(cell), count: run.len(), message }
        };
        Ok(found.chunk_by(is_alike).map(finding).collect())
    }

    fn cells_without_a_result(&self) -> Vec<Found> {
        let failed = self.engine.faults().map(|(cell, fault)| {
            let is_cycle = matches!(
                fault.cause,
                Cause::Cycle(_) | Cause::CircularName(_) | Cause::RestlessSpill
            );
            let kind = if is_cycle { FindingKind::Cycle } else { FindingKind::Uncalculated };
            (kind, cell, self.explain_cause(&fault.cause).message().clone())
        });
        let kept =
            self.engine.kept.iter().map(|(cell, cause)| match self.engine.notices.get(cell) {
                Some(Notice::InCycle) => (FindingKind::Cycle, *cell, cause.clone()),
                _ => (FindingKind::Uncalculated, *cell, cause.clone()),
            });
        failed.chain(kept).collect()
    }

    /// The cells that hold an error value which none of the cells that they read holds.
    fn origins_of_errors(&self) -> Vec<Found> {
        let (book, mut holders) = (self.book(), FxHashMap::<ErrorValue, BTreeSet<Cell>>::default());
        for cell in book.own_sheets().flat_map(|sheet| book.sheet(sheet).filled_cells(sheet)) {
            if let Some(Scalar::Error(error)) = book.done(cell) {
                holders.entry(*error).or_default().insert(cell);
            }
        }
        let mut found = Vec::new();
        for (error, cells) in holders {
            let anchors: BTreeSet<_> = cells.iter().map(|&cell| book.anchor(cell)).collect();
            let is_origin = |cell: &Cell| {
                matches!(self.engine.notices.get(cell), Some(Notice::UnknownFunction(_)))
                    || self
                        .engine
                        .reads(*cell)
                        .into_iter()
                        .all(|area| first_in(&cells, area).is_none())
            };
            let is_calculated = |cell: &Cell| !self.engine.kept.contains_key(cell);
            let mut origins: Vec<_> =
                anchors.iter().copied().filter(is_calculated).filter(is_origin).collect();
            // An error that goes round an iterated cycle is born nowhere.
            if origins.is_empty() && anchors.iter().all(is_calculated) {
                origins.extend(anchors.first());
            }
            found.extend(
                origins.into_iter().map(|cell| (FindingKind::Error, cell, self.birth(cell, error))),
            );
        }
        found
    }

    fn birth(&self, cell: Cell, error: ErrorValue) -> Message {
        let name = Message::new(|lang| error.name(lang).into());
        match (self.engine.notices.get(&cell), self.book().shape(cell)) {
            (Some(Notice::UnknownFunction(cause)), _) => {
                message!("gives {}: {}", "dà {}: {}", name, cause)
            }
            (_, Some(_)) => message!("gives {}", "dà {}", name),
            (_, None) => message!("holds {}", "contiene {}", name),
        }
    }
}
