//! What is certainly wrong in a workbook, each thing where it starts.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::finding::Found;
use super::{calculate, fold};
use crate::calc::{Cause, Notice, first_in};
use crate::syntax::Cell;
use crate::value::{ErrorValue, Scalar, message};
use crate::{Finding, FindingKind, Message, Result, Workbook};

/// The workbook must be calculated.
pub fn find(workbook: &Workbook) -> Vec<Found> {
    let mut found = workbook.cells_without_a_result();
    found.extend(workbook.origins_of_errors());
    found
}

impl Workbook {
    /// Calculates the workbook, and lists its cycles, the cells that cannot be calculated, and
    /// those in which an error value is born. A cell that only passes one of these on is left out.
    /// [`audit::check`](crate::audit::check) adds what is only suspect.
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
        calculate(self)?;
        Ok(fold::findings(self, find(self)))
    }

    fn cells_without_a_result(&self) -> Vec<Found> {
        let kind = |is_cycle| if is_cycle { FindingKind::Cycle } else { FindingKind::Uncalculated };
        let failed = self.engine.faults().map(|(cell, fault)| {
            let is_cycle = matches!(
                fault.cause,
                Cause::Cycle(_) | Cause::CircularName(_) | Cause::RestlessSpill
            );
            Found {
                kind: kind(is_cycle),
                cell,
                words: self.explain_cause(&fault.cause).message().clone(),
            }
        });
        let kept = self.engine.kept.iter().map(|(&cell, cause)| {
            let is_cycle = self.engine.notices.get(&cell) == Some(&Notice::InCycle);
            Found { kind: kind(is_cycle), cell, words: cause.clone() }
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
            found.extend(origins.into_iter().map(|cell| Found {
                kind: FindingKind::Error,
                cell,
                words: self.describe_origin(cell, error),
            }));
        }
        found
    }

    fn describe_origin(&self, cell: Cell, error: ErrorValue) -> Message {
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
