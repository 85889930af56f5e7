//! Why a calculation failed, as an error for the caller.

use super::Workbook;
use crate::calc::{Cause, Fault, table_in_table};
use crate::error::{Error, ErrorKind};
use crate::syntax::Cell;
use crate::value::{Message, message};

impl Workbook {
    pub(crate) fn explain_fault(&self, fault: &Fault) -> Error {
        let error = self.explain_cause(&fault.cause);
        match fault.cell.map(|cell| self.address_of(cell)) {
            // A cycle's message names its cells already.
            Some(cell) if !matches!(fault.cause, Cause::Cycle(_)) => {
                error.about(&cell).at(Some(cell))
            }
            cell => error.at(cell),
        }
    }

    pub(crate) fn explain_cause(&self, cause: &Cause) -> Error {
        match cause {
            Cause::Cycle(cells) => Error::new(ErrorKind::Cycle, self.describe_cycle(cells)),
            Cause::CircularName(name) => Error::new(
                ErrorKind::Cycle,
                message!(
                    "the name {name} is defined by itself",
                    "il nome {name} è definito da sé stesso"
                ),
            ),
            Cause::RestlessSpill => Error::new(
                ErrorKind::Cycle,
                message!(
                    "circular reference: its spill depends on the cells that it spills into",
                    "riferimento circolare: la sua espansione dipende dalle celle in cui si espande"
                ),
            ),
            Cause::TableInTable => Error::new(ErrorKind::Unsupported, table_in_table()),
            Cause::Cancelled => Error::new(
                ErrorKind::Cancelled,
                message!("the calculation was stopped", "il calcolo è stato interrotto"),
            ),
            Cause::Function(failure) => failure.0.clone(),
            Cause::Limit(passed) => (*passed).into(),
            Cause::Unsupported(cause) => Error::new(ErrorKind::Unsupported, cause.clone()),
        }
    }

    fn describe_cycle(&self, cells: &[Cell]) -> Message {
        const LISTED: usize = 20;
        Message::new(|lang| {
            let mut names: Vec<_> = cells.iter().take(LISTED).map(|&c| self.address(c)).collect();
            if let more @ 1.. = cells.len().saturating_sub(LISTED) {
                names.push(lang.pick(format!("({more} more)"), format!("(altre {more})")));
            }
            names.extend(names.first().cloned());
            let cycle = lang.pick("circular reference", "riferimento circolare");
            format!("{cycle}: {}", names.join(" -> "))
        })
    }
}
