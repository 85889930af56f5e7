//! How cells lie beside each other, and what their formulas name.

use crate::book::{Book, Shape};
use crate::calc::inputs;
use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS};

/// The two ways in which a list runs, or a formula is copied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Axis {
    Down,
    Across,
}

impl Axis {
    pub const BOTH: [Self; 2] = [Self::Down, Self::Across];

    /// That of a range which is one column or one row.
    pub fn of(area: Area) -> Self {
        if area.cols() == 1 { Self::Down } else { Self::Across }
    }

    pub fn other(self) -> Self {
        self.pick(Self::Across, Self::Down)
    }

    pub fn pick<T>(self, down: T, across: T) -> T {
        if self == Self::Down { down } else { across }
    }

    /// How far along a cell is: its row, or its column.
    pub fn place(self, cell: Cell) -> u32 {
        self.pick(cell.row, cell.col.into())
    }

    /// The cell at `place` that is in line with `cell`.
    pub fn moved_to(self, cell: Cell, place: u32) -> Cell {
        self.pick(Cell { row: place, ..cell }, Cell { col: place as u16, ..cell })
    }

    /// The cell so many places from `cell`, if the sheet has it.
    pub fn beside(self, cell: Cell, by: i32) -> Option<Cell> {
        let place = self.place(cell).checked_add_signed(by)?;
        (place < self.pick(MAX_ROWS, MAX_COLS)).then(|| self.moved_to(cell, place))
    }

    /// The cells up to `reach` places from `cell`, on both sides.
    pub fn around(self, cell: Cell, reach: i32) -> impl Iterator<Item = Cell> {
        (-reach..=reach).filter(|&by| by != 0).filter_map(move |by| self.beside(cell, by))
    }
}

pub fn last_cell(area: Area) -> Cell {
    area.cell(area.rows() - 1, area.cols() - 1)
}

/// Whether a formula gives a cell its value, be it the cell's own or one that spills there.
pub fn is_formula(book: &Book, cell: Cell) -> bool {
    book.shape(book.anchor(cell)).is_some()
}

/// Whether two cells hold copies of one formula.
pub fn are_copies(book: &Book, a: Cell, b: Cell) -> bool {
    let shapes = book.shape(a).zip(book.shape(b));
    shapes.is_some_and(|(a, b)| std::ptr::eq(a, b) || a.original.is_none() && a.expr == b.expr)
}

/// The ranges that a formula would name in `cell`, also through defined names, from left to right.
pub fn named_from(book: &Book, shape: &Shape, cell: Cell) -> Vec<Area> {
    let mut areas = Vec::new();
    // `inputs` goes from right to left.
    inputs(&shape.expr, &book.directory, cell.sheet, &mut |reference, _| {
        let area = reference.area(cell);
        areas.extend(reference.sheet_span(cell).rev().map(|sheet| Area { sheet, ..area }));
    });
    areas.reverse();
    areas
}

/// The ranges that a cell's own formula names.
pub fn named_by(book: &Book, cell: Cell) -> Vec<Area> {
    book.shape(cell).map_or(Vec::new(), |shape| named_from(book, shape, cell))
}
