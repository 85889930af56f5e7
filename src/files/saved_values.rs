//! The saved values of .xls and .xlsb files, through calamine.
//!
//! calamine panics on some damaged records, and a browser cannot catch a panic. So it never sees
//! a user's file, but a copy with only the records that hold values, each of them checked.

use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};

use calamine::{CellErrorType, Data, Reader, Xls, XlsError, XlsOptions, Xlsb, XlsbError};

use super::binary::bytes::cell;
use super::budget::{Budget, CELL_BYTES};
use super::draft::Draft;
use super::refusals::{damaged, damaged_by};
use crate::error::Result;
use crate::syntax::{NameResolver, SheetId};
use crate::value::{ErrorValue, Lang, Limit, LimitExceeded, message};

/// calamine holds an .xls sheet as a full rectangle, in which each place, even an empty one,
/// takes the memory of so many cells.
const CELLS_PER_PLACE: u64 = 3;

/// The last resort, should another crate's reader panic all the same: it becomes an error.
pub fn catch_panics<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| {
        Err(damaged(message!("a record that cannot be read", "un record illeggibile")))
    })
}

fn open_xls<'a>(bytes: &'a [u8], budget: &Budget) -> Result<Xls<Cursor<&'a [u8]>>> {
    let (most_cells, room) = (budget.limits.cells, budget.memory_left() / CELL_BYTES);
    let mut options = XlsOptions::default();
    options.max_cells =
        usize::try_from(most_cells.min(room) / CELLS_PER_PLACE).unwrap_or(usize::MAX);
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } if room < most_cells => budget.out_of_memory(),
        XlsError::CellLimitExceeded { .. } => LimitExceeded(Limit::Cells, most_cells).into(),
        error => damaged_by(error),
    })
}

/// For a file from before Excel 97, whose texts are in a code page.
pub fn xls_sheet_names(bytes: &[u8], budget: &Budget) -> Result<Vec<String>> {
    catch_panics(|| Ok(open_xls(bytes, budget)?.sheet_names()))
}

/// `bytes` has the draft's sheets, in their order.
pub fn of_xls(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    catch_panics(|| {
        let mut file = open_xls(bytes, draft.budget)?;
        for (name, sheet) in file.sheet_names().iter().zip(0..SheetId::MAX) {
            let range = file.worksheet_range(name).map_err(damaged_by)?;
            let (top, left) = range.start().unwrap_or_default();
            for (row, col, value) in range.used_cells() {
                store(draft, sheet, (top + row as u32, left + col as u32), value)?;
            }
        }
        Ok(())
    })
}

pub fn of_xlsb(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    use calamine::SheetType::{MacroSheet, WorkSheet};
    catch_panics(|| {
        let mut file = Xlsb::new(Cursor::new(bytes)).map_err(damaged_by)?;
        for sheet in file.sheets_metadata().to_vec() {
            let id = draft.book.directory.sheet(&sheet.name);
            let (Some(id), WorkSheet | MacroSheet) = (id, sheet.typ) else { continue };
            let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(damaged_by)?;
            loop {
                let next = match cells.next_cell() {
                    Ok(Some(next)) => next,
                    Ok(None) => break,
                    // The pass before this one has noted these as odd cells.
                    Err(XlsbError::CellError(_) | XlsbError::Unrecognized { .. }) => continue,
                    Err(error) => return Err(damaged_by(error)),
                };
                let value = next.get_value().clone().into();
                if let Data::String(text) = &value {
                    draft.count_expansion(text.len() as u64)?;
                }
                store(draft, id, next.get_position(), &value)?;
            }
        }
        Ok(())
    })
}

fn store(draft: &mut Draft, sheet: SheetId, (row, col): (u32, u32), value: &Data) -> Result<()> {
    let outside = || damaged(message!("a cell outside the sheet", "una cella fuori dal foglio"));
    let at = cell(sheet, row, col).ok_or_else(outside)?;
    let value = match value {
        Data::Empty => return Ok(()),
        Data::Int(n) => (*n).into(),
        Data::Float(n) => (*n).into(),
        Data::DateTime(time) => time.as_f64().into(),
        Data::String(text) | Data::DateTimeIso(text) | Data::DurationIso(text) => {
            text.as_str().into()
        }
        Data::Bool(b) => (*b).into(),
        Data::Error(CellErrorType::GettingData) => ErrorValue::GettingData.into(),
        Data::Error(error) => {
            ErrorValue::read(&error.to_string(), Lang::En).unwrap_or(ErrorValue::Value).into()
        }
    };
    draft.set_value(at, value)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let error = catch_panics::<()>(|| panic!("in another crate")).unwrap_err();
        assert!(error.to_string().contains("damaged"));
    }
}
