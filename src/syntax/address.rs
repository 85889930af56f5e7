//! Where a cell or a range is. Rows and columns count from 0.

use std::fmt;
use std::ops::{Range, RangeInclusive};

pub const MAX_ROWS: u32 = 1 << 20;
pub const MAX_COLS: u32 = 1 << 14;

pub type SheetId = u16;

/// Cells sort by sheet, then column, then row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub sheet: SheetId,
    pub col: u16,
    pub row: u32,
}

impl Cell {
    /// The first cell of a sheet.
    pub fn a1(sheet: SheetId) -> Self {
        Self { sheet, col: 0, row: 0 }
    }

    /// The range of this size that starts here, if the sheet has room for it.
    pub fn sized(self, rows: usize, cols: usize) -> Option<Area> {
        let bottom = (self.row as usize).checked_add(rows.checked_sub(1)?)?;
        let right = usize::from(self.col).checked_add(cols.checked_sub(1)?)?;
        let fits = bottom < MAX_ROWS as usize && right < MAX_COLS as usize;
        fits.then_some(Area { bottom: bottom as u32, right: right as u16, ..self.into() })
    }
}

/// A rectangle of cells, its edges included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Area {
    pub sheet: SheetId,
    pub left: u16,
    pub right: u16,
    pub top: u32,
    pub bottom: u32,
}

impl From<Cell> for Area {
    #[inline]
    fn from(Cell { sheet, col, row }: Cell) -> Self {
        Self { sheet, left: col, right: col, top: row, bottom: row }
    }
}

impl Area {
    pub fn whole(sheet: SheetId) -> Self {
        Self { sheet, left: 0, right: MAX_COLS as u16 - 1, top: 0, bottom: MAX_ROWS - 1 }
    }

    #[inline]
    pub fn rows(self) -> usize {
        (self.bottom - self.top) as usize + 1
    }

    #[inline]
    pub fn cols(self) -> usize {
        usize::from(self.right - self.left) + 1
    }

    #[inline]
    pub fn size(self) -> u64 {
        self.rows() as u64 * self.cols() as u64
    }

    #[inline]
    pub fn is_cell(self) -> bool {
        self.top == self.bottom && self.left == self.right
    }

    #[inline]
    pub fn row_span(self) -> Range<u32> {
        self.top..self.bottom + 1
    }

    #[inline]
    pub fn col_span(self) -> RangeInclusive<u16> {
        self.left..=self.right
    }

    #[inline]
    pub fn first(self) -> Cell {
        self.cell(0, 0)
    }

    /// The cell so many rows and columns from the top left one.
    #[inline]
    pub fn cell(self, row: usize, col: usize) -> Cell {
        Cell { sheet: self.sheet, col: self.left + col as u16, row: self.top + row as u32 }
    }

    /// Some of the rows and columns, counted from the top left cell. Neither span is empty.
    #[inline]
    pub fn part(self, rows: Range<usize>, cols: Range<usize>) -> Self {
        let last = self.cell(rows.end - 1, cols.end - 1);
        Self { bottom: last.row, right: last.col, ..self.cell(rows.start, cols.start).into() }
    }

    /// The cells row by row.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let sheet = self.sheet;
        self.row_span()
            .flat_map(move |row| self.col_span().map(move |col| Cell { sheet, col, row }))
    }

    /// The range's columns, each as a range.
    pub fn columns(self) -> impl Iterator<Item = Self> {
        self.col_span().map(move |col| Self { left: col, right: col, ..self })
    }

    pub fn contains(self, cell: Cell) -> bool {
        self.overlap(cell.into()).is_some()
    }

    pub fn overlap(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        let meet = self.sheet == other.sheet && left <= right && top <= bottom;
        meet.then_some(Self { sheet: self.sheet, left, right, top, bottom })
    }

    /// The smallest range of this sheet that holds both.
    pub fn around(self, other: Self) -> Self {
        let (left, right) = (self.left.min(other.left), self.right.max(other.right));
        let (top, bottom) = (self.top.min(other.top), self.bottom.max(other.bottom));
        Self { sheet: self.sheet, left, right, top, bottom }
    }
}

/// The number, from 1, of the column whose name is these ASCII letters in any case: `AB` is 28.
/// No letters are 0. It may be past the last column.
#[inline(always)]
pub fn column_number(letters: &[u8]) -> u32 {
    letters.iter().fold(0, |number, letter| number.min(1 << 20) * 26 + u32::from(letter & 31))
}

/// The letters of the column with this index.
pub fn column_name(col: u16) -> String {
    let before = if col < 26 { String::new() } else { column_name(col / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (col % 26) as u8))
}

/// `B3`, without the sheet.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", column_name(self.col), self.row + 1)
    }
}

/// `B3:C4` or `B3`, without the sheet.
impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (first, last) = (self.first(), self.cell(self.rows() - 1, self.cols() - 1));
        if self.is_cell() { first.fmt(f) } else { write!(f, "{first}:{last}") }
    }
}
