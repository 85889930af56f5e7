//! Where cells are on a lesson's sheet.

use std::fmt;

use crate::syntax::column_name;

/// A rectangle of cells. It prints as `C7` or `C7:F7`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    /// The first row, from 0.
    pub top: u32,
    /// The first column, from 0.
    pub left: u32,
    /// How many rows.
    pub rows: u32,
    /// How many columns.
    pub columns: u32,
}

impl Place {
    /// Reads one of the course's own ranges, all of which lie in the columns A to Z.
    pub(super) fn of(range: &'static str) -> Self {
        let corner = |address: &str| {
            let row: u32 = address[1..].parse().expect("a lesson's address is a letter and a row");
            (row - 1, u32::from(address.as_bytes()[0] - b'A'))
        };
        let (first, last) = range.split_once(':').unwrap_or((range, range));
        let ((top, left), (bottom, right)) = (corner(first), corner(last));
        Self { top, left, rows: bottom - top + 1, columns: right - left + 1 }
    }

    /// The last row, from 0.
    pub fn bottom(self) -> u32 {
        self.top + self.rows - 1
    }

    /// The last column, from 0.
    pub fn right(self) -> u32 {
        self.left + self.columns - 1
    }

    /// Each cell, row by row.
    pub fn cells(self) -> impl Iterator<Item = Self> {
        let cell = |top, left| Self { top, left, rows: 1, columns: 1 };
        (self.top..=self.bottom())
            .flat_map(move |top| (self.left..=self.right()).map(move |left| cell(top, left)))
    }

    /// The smallest rectangle that holds both.
    pub(super) fn union(self, other: Self) -> Self {
        let (top, left) = (self.top.min(other.top), self.left.min(other.left));
        let (bottom, right) = (self.bottom().max(other.bottom()), self.right().max(other.right()));
        Self { top, left, rows: bottom - top + 1, columns: right - left + 1 }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", column_name(self.left as u16), self.top + 1)?;
        if (self.rows, self.columns) != (1, 1) {
            write!(f, ":{}{}", column_name(self.right() as u16), self.bottom() + 1)?;
        }
        Ok(())
    }
}
