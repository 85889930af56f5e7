//! The table that a CSV file's header row makes of it, so that formulas can name its columns.

use rustc_hash::FxHashMap;

use crate::book::Book;
use crate::syntax::{Area, Cell, Table};
use crate::value::{Lang, Scalar, text};

/// How many of the first filled rows are looked at to find the header.
const LOOKED_AT: usize = 50;

/// What the first field of a last row of totals may be, in lower case.
const TOTALS: [&str; 6] = ["total", "totals", "grand total", "totale", "totali", "totale generale"];

/// The table `Data`, if the file has a header row. Titles above it, and notes under its rows, are
/// left out.
pub fn of(book: &Book) -> Option<Table> {
    let sheet = book.sheet(0);
    let bottom = sheet.columns.iter().map(|column| column.end()).max()?.checked_sub(1)?;
    let rows = Rows { book, width: sheet.columns.len() as u16 };
    let top = rows.header(bottom)?;
    let left = sheet.columns.iter().position(|column| column.end() > top + 1).unwrap_or(0) as u16;
    let area = Area { sheet: 0, left, right: rows.width - 1, top, bottom };
    let area = Area { bottom: rows.last(area), ..area.around(rows.filled(top).next()?.into()) };
    let is_total = |cell: Cell| match book.value(cell) {
        Scalar::Text(text) => TOTALS.contains(&&*text.trim().trim_end_matches(':').to_lowercase()),
        _ => false,
    };
    Some(Table {
        name: "Data".into(),
        area,
        has_header: true,
        has_totals: area.rows() > 2 && rows.filled(area.bottom).next().is_some_and(is_total),
        columns: column_names(book, area),
    })
}

struct Rows<'a> {
    book: &'a Book,
    width: u16,
}

impl Rows<'_> {
    fn filled(&self, row: u32) -> impl Iterator<Item = Cell> {
        let cells = (0..self.width).map(move |col| Cell { sheet: 0, col, row });
        cells.filter(|&cell| !self.book.value(cell).is_blank())
    }

    fn count(&self, row: u32) -> usize {
        self.filled(row).count()
    }

    /// The first row that is as full as the usual one, unless the row above it names its fields.
    fn header(&self, bottom: u32) -> Option<u32> {
        let top =
            self.book.sheet(0).columns.iter().filter_map(|c| c.first_done(0..bottom + 1)).min()?;
        // A file may have a million empty rows, each of many columns.
        let near = (top..=bottom).take(10 * LOOKED_AT).map(|row| (row, self.count(row)));
        let rows: Vec<_> = near.filter(|(_, count)| *count > 0).take(LOOKED_AT).collect();
        let mut counts: Vec<_> = rows.iter().map(|(_, count)| *count).collect();
        counts.sort_unstable();
        // The usual number of fields in a row is their median.
        let (usual, most) = (*counts.get(counts.len() / 2)?, *counts.last()?);
        if most == 1 {
            // In one column, the last of the texts above the values is the header.
            let texts = rows.iter().take_while(|(row, _)| self.could_head(*row)).count();
            return Some(rows[if texts < rows.len() { texts.checked_sub(1)? } else { 0 }].0);
        }
        let full = rows.iter().position(|(_, count)| *count >= usual && 2 * count > most)?;
        let (row, count) = rows[full];
        // pandas and R leave the column of the rows' names without a name.
        let lacks_the_first = |above: u32, fields: usize| {
            fields + 1 == count && self.filled(above).next().map(|cell| cell.col) == Some(1)
        };
        let above = rows[..full].last().filter(|&&(above, fields)| {
            self.could_head(above)
                && (lacks_the_first(above, fields)
                    || !self.could_head(row) && 2 * fields >= most.max(3))
        });
        above.map(|above| above.0).or(Some(row).filter(|&row| self.could_head(row)))
    }

    /// Whether a row holds names: texts, and perhaps years.
    fn could_head(&self, row: u32) -> bool {
        let is_text = |cell| matches!(self.book.value(cell), Scalar::Text(_));
        let is_year = |cell| {
            let number = self.book.value(cell).as_number();
            number.is_some_and(|n| n.fract() == 0.0 && (1900.0..2100.0).contains(&n))
        };
        self.filled(row).any(is_text) && self.filled(row).all(|cell| is_text(cell) || is_year(cell))
    }

    /// The last row of a table. A lone text after an empty row is a note, and no part of it.
    fn last(&self, area: Area) -> u32 {
        let is_note = |row| self.count(row) == 1 && self.could_head(row);
        let (mut last, lowest) = (area.bottom, area.bottom.saturating_sub(LOOKED_AT as u32));
        for row in (lowest.max(area.top + 1)..area.bottom).rev() {
            let is_empty = |row| self.count(row) == 0;
            if area.cols() == 1 || !is_empty(row + 1) && !is_note(row + 1) {
                break;
            } else if is_empty(row + 1) {
                last = row;
            }
        }
        last
    }
}

/// As Excel names a table's columns: one without a header gets a name, and a second of one name
/// a number.
fn column_names(book: &Book, area: Area) -> Vec<String> {
    // For each name that is taken, the last number that was put after it.
    let mut taken = FxHashMap::<String, usize>::default();
    let name = |(cell, place): (Cell, usize)| {
        let header = book.value(cell).display(Lang::En);
        let header = match header.trim() {
            "" => format!("Column{place}"),
            header => header.into(),
        };
        let mut name = header.clone();
        while taken.contains_key(&text::folded(&name)) {
            let number =
                taken.entry(text::folded(&header)).and_modify(|last| *last += 1).or_default();
            name = format!("{header}{number}");
        }
        taken.insert(text::folded(&name), 1);
        name
    };
    area.cells().take(area.cols()).zip(1..).map(name).collect()
}
