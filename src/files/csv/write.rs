//! One sheet's values as CSV.

use super::{CsvStyle, needs_guard};
use crate::book::{Book, Slot};
use crate::error::{Error, Result};
use crate::files::budget::check_written;
use crate::files::{FormatKind, FormatKinds};
use crate::syntax::{Area, Cell, SheetId};
use crate::value::{Limit, LimitExceeded, Limits, Scalar};

fn writer(style: CsvStyle, buffer: usize) -> csv::Writer<Vec<u8>> {
    let delimiter = style.separator();
    csv::WriterBuilder::new().delimiter(delimiter).buffer_capacity(buffer).from_writer(Vec::new())
}

/// Text with an apostrophe in front, if a spreadsheet would otherwise run it as a formula.
pub fn guarded(text: &str) -> String {
    format!("{}{text}", if needs_guard(text) { "'" } else { "" })
}

/// One line with its line break.
pub fn line(fields: impl IntoIterator<Item = String>, style: CsvStyle) -> String {
    let mut out = writer(style, 256);
    // Writing texts to memory cannot fail, and gives a text.
    out.write_record(fields).unwrap_or_default();
    String::from_utf8(out.into_inner().unwrap_or_default()).unwrap_or_default()
}

/// The cells from A1 to the last filled one, so that each keeps its place.
pub fn write(book: &Book, sheet: SheetId, style: CsvStyle, limits: &Limits) -> Result<Vec<u8>> {
    let Some(used) = book.sheet(sheet).used(sheet) else { return Ok(b"\n".into()) };
    let area = Area::from(Cell::a1(sheet)).around(used);
    if area.size() > limits.cells {
        return Err(Error::from(LimitExceeded(Limit::Cells, limits.cells))
            .about(book.directory.address(area)));
    }
    let mut out = writer(style, 1 << 13);
    let (fields, mut field) =
        (Fields { book, style, kinds: FormatKinds::new(book) }, String::new());
    for cell in area.cells() {
        field.clear();
        fields.write(&mut field, cell);
        out.write_field(&field).map_err(Error::file)?;
        if cell.col == area.right {
            out.write_record(None::<&[u8]>).map_err(Error::file)?;
        }
        check_written(out.get_ref().len() as u64, limits)?;
    }
    out.into_inner().map_err(Error::file)
}

struct Fields<'a> {
    book: &'a Book,
    style: CsvStyle,
    kinds: FormatKinds,
}

impl Fields<'_> {
    fn write(&self, out: &mut String, cell: Cell) {
        match self.book.value(cell) {
            Scalar::Number(n) if let Some(text) = self.formatted(cell, *n) => out.push_str(&text),
            // A result has Excel's 15 digits, and a number that was given has all its own.
            value @ Scalar::Number(_) if self.book.slot(cell) == Slot::CONSTANT => {
                out.push_str(&value.literal(self.style.lang_of(true)));
            }
            Scalar::Text(text) => out.push_str(&guarded(text)),
            value => value.write_shown(out, self.style.lang_of(value.as_number().is_some())),
        }
    }

    fn formatted(&self, cell: Cell, n: f64) -> Option<String> {
        match self.kinds.of(self.book, cell) {
            FormatKind::Digits(width) if n.fract() == 0.0 && (0.0..1e15).contains(&n) => {
                Some(format!("{n:0width$}", width = width.min(255)))
            }
            FormatKind::Number | FormatKind::Digits(_) => None,
            FormatKind::Date | FormatKind::DateTime => self.style.date(n),
            FormatKind::Time | FormatKind::Duration => self.style.time(n),
        }
    }
}
