//! What the readers of several formats make of the same things.

use crate::book::{DataTable, Directory, Iteration};
use crate::syntax::{Cell, Source};
use crate::value::{Lang, Limits};

/// How the parser is to read a formula that a file holds in a cell.
#[inline]
pub fn stored_source<'a>(resolver: &'a Directory, at: Cell, limits: &'a Limits) -> Source<'a> {
    Source { resolver, lang: Lang::En, at, limits, typed: false, r1c1: false }
}

/// What a file says of iteration, with Excel's defaults and its most rounds.
pub fn iteration(rounds: Option<u32>, change: Option<f64>) -> Iteration {
    Iteration { rounds: rounds.unwrap_or(100).min(32_767), change: change.unwrap_or(0.001) }
}

/// What Excel's formats say of a data table's two input cells.
pub struct DataTableFlags {
    /// A lone input takes the values along the top, and not those down the side.
    pub along_row: bool,
    pub two_inputs: bool,
    pub input_is_deleted: bool,
}

impl DataTableFlags {
    /// As .xls and .xlsb files pack them.
    pub fn of_bits(bits: u8) -> Self {
        Self {
            along_row: bits & 1 != 0,
            two_inputs: bits & 2 != 0,
            input_is_deleted: bits & 12 != 0,
        }
    }

    pub fn table(self, [first, second]: [Option<Cell>; 2]) -> DataTable {
        let (row_input, column_input) = match self {
            Self { input_is_deleted: true, .. } => (None, None),
            Self { two_inputs: true, .. } => (first, second),
            Self { along_row: true, .. } => (first, None),
            _ => (None, first),
        };
        DataTable { row_input, column_input }
    }
}
