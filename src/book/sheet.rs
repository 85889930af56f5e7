//! One sheet.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{Column, Shape, Slot};
use crate::syntax::{Area, Cell, MAX_ROWS, SheetId};
use crate::value::Scalar;

#[derive(Clone, Default)]
pub struct Sheet {
    pub columns: Vec<Column>,
    pub shapes: Vec<Shape>,
    /// The ranges that one formula fills. The formula is in the top left cell, the anchor.
    pub blocks: Vec<Area>,
    /// The place in `blocks` of each anchor's block.
    block_at: FxHashMap<Cell, usize>,
    pub hidden_rows: BTreeSet<u32>,
    /// The rows under a filter: those of them that are hidden count as filtered out.
    pub filters: Vec<Area>,
    /// Columns and their width in characters. A later entry overrides an earlier one.
    pub widths: Vec<(RangeInclusive<u16>, u8)>,
    /// Nothing spills into merged cells.
    pub merged: Vec<Area>,
}

impl Sheet {
    #[inline]
    pub fn column_mut(&mut self, col: u16) -> &mut Column {
        if self.columns.len() <= usize::from(col) {
            self.columns.resize_with(usize::from(col) + 1, Column::default);
        }
        &mut self.columns[usize::from(col)]
    }

    pub fn add_shape(&mut self, shape: Shape) -> Slot {
        self.shapes.push(shape);
        Slot::of_shape(self.shapes.len() - 1)
    }

    #[inline]
    pub fn block(&self, anchor: Cell) -> Option<Area> {
        self.block_at.get(&anchor).map(|&block| self.blocks[block])
    }

    /// Gives `area` to the formula in its top left cell. The other cells keep their values, and
    /// wait to be calculated.
    pub fn claim(&mut self, area: Area) {
        let block = *self.block_at.entry(area.first()).or_insert(self.blocks.len());
        if block == self.blocks.len() {
            self.blocks.push(area);
        }
        self.blocks[block] = area;
        for cell in area.cells().skip(1) {
            let column = self.column_mut(cell.col);
            column.set(cell.row, column.value(cell.row).clone(), Slot::of_block(block));
        }
    }

    /// Empties the other cells that the formula in `anchor` fills, and tells which they were.
    pub fn release(&mut self, anchor: Cell) -> Option<Area> {
        let block = self.block_at.remove(&anchor)?;
        let area = self.blocks[block];
        for cell in area.cells() {
            let column = self.column_mut(cell.col);
            if column.slot(cell.row).block() == Some(block) {
                column.set(cell.row, Scalar::Blank, Slot::CONSTANT);
            }
        }
        // Cells know a block by its place, so only the last one can be taken off the list.
        if block + 1 == self.blocks.len() {
            self.blocks.pop();
        }
        Some(area)
    }

    /// The cells that hold a formula of their own, column by column.
    pub fn formula_cells(&self, sheet: SheetId) -> impl Iterator<Item = Cell> {
        self.columns.iter().zip(0..).flat_map(move |(column, col)| {
            let own = column.formulas(0..MAX_ROWS).filter(|(_, slot)| slot.shape().is_some());
            own.flat_map(|(rows, _)| rows).map(move |row| Cell { sheet, col, row })
        })
    }

    /// The cells that hold a value or a formula, column by column.
    pub fn filled_cells(&self, sheet: SheetId) -> impl Iterator<Item = Cell> {
        self.columns.iter().zip(0..).flat_map(move |(column, col)| {
            let stored = column.slices(0..MAX_ROWS).flat_map(|(top, values)| (top..).zip(values));
            let filled = stored
                .filter(|(row, value)| !value.is_blank() || column.slot(*row) != Slot::CONSTANT);
            filled.map(move |(row, _)| Cell { sheet, col, row })
        })
    }

    /// The smallest range that holds all filled cells.
    pub fn used(&self, sheet: SheetId) -> Option<Area> {
        self.filled_cells(sheet).map(Area::from).reduce(Area::around)
    }
}
