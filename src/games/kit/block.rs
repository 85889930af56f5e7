//! Blocks of cells, and the references to them that formulas are built from.

use std::fmt;

use crate::syntax::column_name;

/// A cell's row and column within a block, from 0.
pub type At = (u32, u32);

/// Neighbouring rows, or neighbouring columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    pub start: u32,
    pub len: u32,
}

impl Span {
    /// Row 1, or column A.
    pub const FIRST: Self = Self { start: 0, len: 1 };

    pub fn last(self) -> u32 {
        self.start + self.len - 1
    }

    /// From the start of this span to the end of `other`.
    pub fn to(self, other: Self) -> Self {
        Self { len: other.last() + 1 - self.start, ..self }
    }

    pub fn nth(self, n: u32) -> Self {
        Self { start: self.start + n, len: 1 }
    }

    /// The first `len`.
    pub fn take(self, len: u32) -> Self {
        Self { len, ..self }
    }
}

/// A rectangle of cells. It prints as an absolute reference, ready for `format!`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Block {
    pub sheet: &'static str,
    pub rows: Span,
    pub cols: Span,
}

impl Block {
    /// Rows and columns.
    pub fn shape(self) -> (u32, u32) {
        (self.rows.len, self.cols.len)
    }

    /// Every cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = At> {
        (0..self.rows.len).flat_map(move |row| (0..self.cols.len).map(move |col| (row, col)))
    }

    pub fn nth_row(self, n: u32) -> Self {
        Self { rows: self.rows.nth(n), ..self }
    }

    pub fn nth_col(self, n: u32) -> Self {
        Self { cols: self.cols.nth(n), ..self }
    }

    /// The same shape, moved down and right.
    pub fn moved(self, down: i32, right: i32) -> Self {
        let by = |span: Span, step| Span { start: span.start.saturating_add_signed(step), ..span };
        Self { rows: by(self.rows, down), cols: by(self.cols, right), ..self }
    }

    /// The cell in the place `at`. A block of one row or one column serves every row or column of
    /// the formulas that read it, so that side of the reference gets its `$`.
    pub fn at(self, at: At) -> Ref {
        let corner = self.corner(at);
        Ref { sheet: self.sheet, from: corner, to: corner }
    }

    /// The whole row of the block that holds `at`.
    pub fn row(self, at: At) -> Ref {
        let (row, _) = self.corner(at);
        let (from, to) = (Line::fixed(self.cols.start), Line::fixed(self.cols.last()));
        Ref { sheet: self.sheet, from: (row, from), to: (row, to) }
    }

    /// The whole column of the block that holds `at`.
    pub fn col(self, at: At) -> Ref {
        let (_, col) = self.corner(at);
        let (from, to) = (Line::fixed(self.rows.start), Line::fixed(self.rows.last()));
        Ref { sheet: self.sheet, from: (from, col), to: (to, col) }
    }

    /// The cells above `at`, from the empty one just over the block.
    pub fn above(self, at: At) -> Ref {
        let over = self.moved(-1, 0);
        Ref { from: over.col(at).from, ..over.at(at) }
    }

    /// The 3 by 3 cells around `at`. The block needs an empty border.
    pub fn around(self, at: At) -> Ref {
        self.moved(-1, -1).at(at).to(self.moved(1, 1).at(at))
    }

    /// The top left cell as a label for people, such as `C5`.
    pub fn address(self) -> String {
        format!("{}{}", column_name(self.cols.start as u16), self.rows.start + 1)
    }

    /// The whole block as a label for people, such as `C5:F8`.
    pub fn range(self) -> String {
        let last = self.nth_row(self.rows.len - 1).nth_col(self.cols.len - 1);
        format!("{}:{}", self.address(), last.address())
    }

    /// The top left cell.
    pub fn first(self) -> Self {
        self.nth_row(0).nth_col(0)
    }

    fn corner(self, (row, col): At) -> (Line, Line) {
        let line = |span: Span, n| match span.len {
            1 => Line::fixed(span.start),
            _ => Line { index: span.start + n, fixed: false },
        };
        (line(self.rows, row), line(self.cols, col))
    }
}

impl fmt::Display for Block {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let from = (Line::fixed(self.rows.start), Line::fixed(self.cols.start));
        let to = (Line::fixed(self.rows.last()), Line::fixed(self.cols.last()));
        Ref { sheet: self.sheet, from, to }.fmt(f)
    }
}

/// A reference as a formula spells it. It names its sheet; writing it on that sheet drops the name.
#[derive(Clone, Copy, Debug)]
pub struct Ref {
    sheet: &'static str,
    from: (Line, Line),
    to: (Line, Line),
}

impl Ref {
    /// The range from this reference to `other`.
    pub fn to(self, other: Self) -> Self {
        Self { to: other.to, ..self }
    }
}

impl fmt::Display for Ref {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let cell = |(row, col): (Line, Line)| {
            let letters = column_name(col.index as u16);
            format!("{}{letters}{}{}", col.dollar(), row.dollar(), row.index + 1)
        };
        write!(f, "{}{}", prefix(self.sheet), cell(self.from))?;
        if self.to != self.from {
            write!(f, ":{}", cell(self.to))?;
        }
        Ok(())
    }
}

/// What a reference to `sheet` starts with.
pub(super) fn prefix(sheet: &str) -> String {
    if sheet.chars().all(|c| c.is_ascii_alphabetic()) {
        format!("{sheet}!")
    } else {
        format!("'{}'!", sheet.replace('\'', "''"))
    }
}

/// The row or the column of a reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Line {
    index: u32,
    fixed: bool,
}

impl Line {
    fn fixed(index: u32) -> Self {
        Self { index, fixed: true }
    }

    fn dollar(self) -> &'static str {
        if self.fixed { "$" } else { "" }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn references_carry_the_dollars_that_filling_needs() {
        let (rows, cols) = (Span { start: 4, len: 3 }, Span { start: 2, len: 4 });
        let grid = Block { sheet: "S", rows, cols };
        assert_eq!(grid.to_string(), "S!$C$5:$F$7");
        assert_eq!(grid.at((1, 2)).to_string(), "S!E6");
        assert_eq!(grid.nth_row(0).at((1, 2)).to_string(), "S!E$5");
        assert_eq!(grid.nth_col(0).at((1, 2)).to_string(), "S!$C6");
        assert_eq!(grid.row((1, 2)).to_string(), "S!$C6:$F6");
        assert_eq!(grid.col((1, 2)).to_string(), "S!E$5:E$7");
        assert_eq!(grid.above((1, 2)).to_string(), "S!E$4:E5");
        assert_eq!(grid.around((0, 0)).to_string(), "S!B4:D6");
        assert_eq!(Block { sheet: "L'ora 1", ..grid }.at((0, 0)).to_string(), "'L''ora 1'!C5");
    }
}
