//! For those who work with other people's workbooks: what is in one, and what is wrong with it.
//!
//! ```
//! use foglio::{FindingKind, Workbook, audit};
//!
//! let mut book = Workbook::new();
//! book.set("A1:A5", [[1], [2], [3], [4], [5]])?;
//! book.enter("B1:B5", "=A1*2")?;
//! book.set("B3", 7)?;
//! let findings = audit::check(&mut book)?;
//! assert_eq!((findings[0].kind, &*findings[0].cell), (FindingKind::Overwritten, "Sheet1!B3"));
//! assert_eq!(audit::info(&mut book)?.sheets[0].formulas, 4);
//! # Ok::<(), foglio::Error>(())
//! ```

mod errors;
pub(crate) mod finding;
mod fold;
mod info;
mod key_cells;
mod read_cells;
mod runs;
mod totals;

pub use info::{FunctionUse, Info, SheetInfo, info};
pub use key_cells::KeyCells;

use crate::calc::Cause;
use crate::syntax::Cell;
use crate::teach::slips::Inspector;
use crate::teach::words::abridged;
use crate::{ErrorKind, Finding, FindingKind, Message, Result, Workbook};
use finding::Found;

/// How many formulas are looked at before it is asked whether to go on.
const CELLS_BETWEEN_CHECKS: usize = 1024;

/// Calculates a workbook, and lists what is wrong or suspect in it, the gravest first.
///
/// A cell that only passes a fault on is left out, and a run of like cells is one finding. It
/// fails only if the calculation is cancelled or given up.
pub fn check(workbook: &mut Workbook) -> Result<Vec<Finding>> {
    calculate(workbook)?;
    let (book, mut found) = (workbook.book(), errors::find(workbook));
    let (mut inspector, totals) = (Inspector::new(workbook), totals::Totals::new(workbook));
    let mut count = 0;
    for copies in read_cells::stretches(book) {
        for cell in copies.cells() {
            if count % CELLS_BETWEEN_CHECKS == 0 && workbook.engine.is_cancelled() {
                return Err(workbook.explain_cause(&Cause::Cancelled));
            }
            count += 1;
            for slip in inspector.slips_in_turn(cell) {
                found.push(Found { kind: FindingKind::Slip(slip.kind), cell, words: slip.message });
            }
        }
        runs::find_breaks_around(workbook, copies, &mut found);
        totals.find_short(copies, &mut found);
    }
    Ok(fold::findings(workbook, found))
}

/// A failure that is some cell's own leaves the others calculated, and is no failure here.
fn calculate(workbook: &mut Workbook) -> Result<()> {
    match workbook.calculate_all() {
        Err(error) if error.kind() == ErrorKind::Cancelled || workbook.engine.was_given_up() => {
            Err(error)
        }
        _ => Ok(()),
    }
}

/// The formula in a cell, with its `=`, short enough for a sentence.
fn formula_in(workbook: &Workbook, cell: Cell) -> Message {
    Message::new(|lang| abridged(&workbook.view(cell).formula(lang).unwrap_or_default(), 80))
}
