//! What .xls and .xlsb files have in common: records of bytes, and formulas as tokens.

pub mod bytes;
mod function_ids;
pub mod tables;
pub mod tokens;

use crate::book::DataTable;
use crate::syntax::Cell;

/// A data table, from the flags and the two input cells that both binary formats have.
pub fn data_table(flags: u8, [first, second]: [Option<Cell>; 2]) -> DataTable {
    const ALONG_ROW: u8 = 1;
    const TWO_INPUTS: u8 = 2;
    const DELETED: u8 = 4 | 8;
    let (row_input, column_input) = match flags {
        _ if flags & DELETED != 0 => (None, None),
        _ if flags & TWO_INPUTS != 0 => (first, second),
        _ if flags & ALONG_ROW != 0 => (first, None),
        _ => (None, first),
    };
    DataTable { row_input, column_input }
}
