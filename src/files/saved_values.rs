//! The saved values, through calamine.

use std::cell::Cell as Flag;
use std::fmt::Display;
use std::io::Cursor;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use calamine::{CellErrorType, Data, Ods, Range, Reader, Xls, XlsError, XlsOptions, Xlsb};
use jiff::civil::{DateTime, date};
use jiff::{Span, SpanRelativeTo, Unit};

use crate::error::{Error, Result};
use crate::files::binary::bytes::cell;
use crate::files::draft::{Draft, damaged};
use crate::syntax::{NameResolver, SheetId};
use crate::value::{ErrorValue, Lang, Limit, LimitExceeded, Limits, Scalar};

/// calamine holds an .xls or .ods sheet as a full rectangle, in which each place, even an empty
/// one, takes the memory of so many cells.
pub const CELLS_PER_PLACE: u64 = 3;

thread_local!(static GUARDED: Flag<bool> = const { Flag::new(false) });

/// Turns a panic in another crate's reader into an error, of which nothing else is printed.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !GUARDED.get() {
                usual(panic);
            }
        }));
    });
    GUARDED.set(true);
    let result = panic::catch_unwind(AssertUnwindSafe(read));
    GUARDED.set(false);
    result.unwrap_or_else(|_| Err(damaged("a record that cannot be read")))
}

pub fn unreadable(error: impl Display) -> Error {
    Error::file(format!("the file is cut short or damaged ({error})"))
}

fn open_xls<'a>(bytes: &'a [u8], limits: &Limits) -> Result<Xls<Cursor<&'a [u8]>>> {
    let mut options = XlsOptions::default();
    options.max_cells = usize::try_from(limits.cells / CELLS_PER_PLACE).unwrap_or(usize::MAX);
    Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => LimitExceeded(Limit::Cells, limits.cells).into(),
        error => unreadable(error),
    })
}

/// For a file from before Excel 97, whose texts are in a code page.
pub fn xls_sheet_names(bytes: &[u8], limits: &Limits) -> Result<Vec<String>> {
    guarded(|| Ok(open_xls(bytes, limits)?.sheet_names()))
}

pub fn of_xls(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    guarded(|| {
        let mut file = open_xls(bytes, draft.limits)?;
        of_ranges(draft, |name| file.worksheet_range(name).map_err(unreadable))
    })
}

pub fn of_ods(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    guarded(|| {
        let mut file = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
        of_ranges(draft, |name| file.worksheet_range(name).map_err(unreadable))
    })
}

pub fn of_xlsb(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    guarded(|| {
        let mut file = Xlsb::new(Cursor::new(bytes)).map_err(unreadable)?;
        for sheet in file.sheets_metadata().to_vec() {
            use calamine::SheetType::{MacroSheet, WorkSheet};
            let id = draft.book.directory.sheet(&sheet.name);
            let (Some(id), WorkSheet | MacroSheet) = (id, sheet.typ) else { continue };
            let mut cells = file.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
            while let Some(next) = cells.next_cell().map_err(unreadable)? {
                let value = next.get_value().clone().into();
                if let Data::String(text) = &value {
                    draft.count(0, text.len() as u64)?;
                }
                store(draft, id, next.get_position(), &value)?;
            }
        }
        Ok(())
    })
}

fn of_ranges(draft: &mut Draft, mut range: impl FnMut(&str) -> Result<Range<Data>>) -> Result<()> {
    for sheet in 0..draft.book.sheets.len() as SheetId {
        let range = range(draft.book.directory.sheet_name(sheet))?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, col, value) in range.used_cells() {
            store(draft, sheet, (top + row as u32, left + col as u32), value)?;
        }
    }
    Ok(())
}

fn store(draft: &mut Draft, sheet: SheetId, (row, col): (u32, u32), value: &Data) -> Result<()> {
    let at = cell(sheet, row, col).ok_or_else(|| damaged("a cell outside the sheet"))?;
    let value = match value {
        Data::Empty => return Ok(()),
        Data::Int(n) => (*n).into(),
        Data::Float(n) => (*n).into(),
        Data::DateTime(time) => time.as_f64().into(),
        Data::String(text) => text.as_str().into(),
        Data::Bool(b) => (*b).into(),
        Data::Error(CellErrorType::GettingData) => ErrorValue::GettingData.into(),
        Data::Error(error) => error_named(&error.to_string()),
        Data::DateTimeIso(text) | Data::DurationIso(text) => {
            let (serial, format) = iso_serial(text, draft.book.date1904).ok_or_else(|| {
                let address = draft.book.directory.address(at);
                Error::file(format!("{address} holds `{text}`, which is not of its type"))
            })?;
            let format = draft.format(format);
            draft.set_format(at, Some(&format));
            serial.into()
        }
    };
    draft.set_value(at, value)
}

/// An .ods file has errors as they are shown, and LibreOffice has some of its own.
fn error_named(name: &str) -> Scalar {
    let known = [Lang::En, Lang::It].into_iter().find_map(|lang| ErrorValue::read(name, lang));
    known.unwrap_or(ErrorValue::Value).into()
}

/// The serial number of a date or a time in an .ods file, and a format that shows it.
fn iso_serial(text: &str, date1904: bool) -> Option<(f64, &'static str)> {
    if let Ok(span) = text.parse::<Span>() {
        let seconds = span.total((Unit::Second, SpanRelativeTo::days_are_24_hours())).ok()?;
        return Some((seconds / 86_400.0, "[h]:mm:ss"));
    }
    let zero = if date1904 { date(1904, 1, 1) } else { date(1899, 12, 30) };
    let time: DateTime = text.trim_end_matches('Z').parse().ok()?;
    let days = time.duration_since(zero.into()).as_secs_f64() / 86_400.0;
    Some((days, if days.fract() == 0.0 { "yyyy-mm-dd" } else { "yyyy-mm-dd h:mm:ss" }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_an_error() {
        let error = guarded::<()>(|| panic!("in another crate")).unwrap_err();
        assert!(error.to_string().contains("damaged"));
    }
}
