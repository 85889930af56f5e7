//! Where a cell or a range is, for a program.

use std::fmt;
use std::ops::Deref;

use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId, column_name, quote_sheet};

/// A cell or a range on a named sheet. Rows and columns count from 0.
///
/// It dereferences to its text, such as `Data!B3`, so `&address` goes wherever a reference does.
///
/// ```
/// use foglio::{Address, Workbook};
///
/// let cell = Address::new("Sheet1", 2, 1).unwrap();
/// let mut book = Workbook::new();
/// book.set(&cell, 7)?;
/// assert_eq!(book.get("B3")?, 7.into());
/// assert_eq!(cell.sized(2, 2).unwrap().to_string(), "Sheet1!B3:C4");
/// # Ok::<(), foglio::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Address {
    sheet: Box<str>,
    /// Its own sheet number is always 0, since an address belongs to no workbook.
    area: Area,
    text: Box<str>,
}

impl Address {
    /// One cell, unless it lies beyond the last row or column that a sheet has.
    pub fn new(sheet: &str, row: usize, column: usize) -> Option<Self> {
        let cell = Cell { sheet: 0, row: row.try_into().ok()?, col: column.try_into().ok()? };
        let fits = cell.row < MAX_ROWS && u32::from(cell.col) < MAX_COLS;
        fits.then(|| Self::of(sheet, cell.into()))
    }

    /// Every cell of a sheet.
    pub fn whole_sheet(sheet: &str) -> Self {
        Self::of(sheet, Area::whole(0))
    }

    pub(crate) fn of(sheet: &str, area: Area) -> Self {
        let text = format!("{}!{area}", quote_sheet(sheet)).into();
        Self { sheet: sheet.into(), area: Area { sheet: 0, ..area }, text }
    }

    pub(crate) fn area_on(&self, sheet: SheetId) -> Area {
        Area { sheet, ..self.area }
    }

    /// The name of its sheet.
    pub fn sheet(&self) -> &str {
        &self.sheet
    }

    /// Its first row.
    pub fn row(&self) -> usize {
        self.area.top as usize
    }

    /// Its first column.
    pub fn column(&self) -> usize {
        self.area.left.into()
    }

    /// How many rows it has.
    pub fn rows(&self) -> usize {
        self.area.rows()
    }

    /// How many columns it has.
    pub fn columns(&self) -> usize {
        self.area.cols()
    }

    /// The range of this size that starts at the same cell, if the sheet has room for it.
    pub fn sized(&self, rows: usize, columns: usize) -> Option<Self> {
        Some(Self::of(&self.sheet, self.area.first().sized(rows, columns)?))
    }

    /// One of its cells, counted from the top left one.
    pub fn cell(&self, row: usize, column: usize) -> Option<Self> {
        let inside = row < self.rows() && column < self.columns();
        inside.then(|| Self::of(&self.sheet, self.area.cell(row, column).into()))
    }

    /// The cells that two ranges share. The sheets' names must be spelt alike.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        let area = self.area.overlap(other.area).filter(|_| self.sheet == other.sheet)?;
        Some(Self::of(&self.sheet, area))
    }

    /// As a formula on `sheet` writes it: `B3` if that is its own, and else `Data!B3`.
    pub fn seen_from(&self, sheet: &str) -> &str {
        match self.text.rsplit_once('!') {
            Some((_, cells)) if *self.sheet == *sheet => cells,
            _ => &self.text,
        }
    }

    /// The letters of a column: `A` for 0, `AA` for 26.
    pub fn column_name(column: usize) -> Option<String> {
        (column < MAX_COLS as usize).then(|| column_name(column as u16))
    }
}

impl Deref for Address {
    type Target = str;

    fn deref(&self) -> &str {
        &self.text
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.text)
    }
}
