//! Looking at a sheet: its cells, their formulas and what they display.

use super::{Value, Workbook};
use crate::book::{Mode, Slot};
use crate::syntax::{Area, Cell, NameResolver};
use crate::value::format::Format;
use crate::value::{Conventions, Lang};
use crate::{Address, Result};

/// One cell of a [`Workbook`].
#[derive(Clone, Copy, Debug)]
pub struct CellView<'a> {
    pub(super) workbook: &'a Workbook,
    pub(super) cell: Cell,
}

impl Workbook {
    /// Where a cell, a range, a defined name or a table's column is.
    pub fn resolve(&mut self, reference: &str) -> Result<Address> {
        self.locate(reference).map(|area| self.address_of(area))
    }

    /// The smallest range that holds a sheet's values and formulas; `None` if it has none.
    /// What a formula spills counts once it is calculated.
    pub fn used_range(&self, sheet: &str) -> Result<Option<Address>> {
        let sheet = self.sheet_named(sheet)?;
        Ok(self.book().sheet(sheet).used(sheet).map(|area| self.address_of(area)))
    }

    /// Calculates every sheet. A cell that fails does not stop the others, and the first such
    /// failure is returned.
    pub fn calculate_all(&mut self) -> Result<()> {
        self.engine.calculate_all().map_err(|fault| self.explain_fault(&fault))
    }

    /// [`Workbook::calculate_all`] for one range, and whatever that needs.
    pub fn calculate_range(&mut self, reference: &str) -> Result<()> {
        let area = self.locate(reference)?;
        self.calculate(area)
    }

    /// A cell, or the top left one of a range, calculated if it can be.
    pub fn cell(&mut self, reference: &str) -> Result<CellView<'_>> {
        let cell = self.locate(reference)?.first();
        self.calculate_what_can_be(cell.into());
        Ok(self.view(cell))
    }

    /// The cells of a range that hold a value or a formula, row by row, each calculated if it can be.
    pub fn cells<'a>(
        &'a mut self,
        reference: &str,
    ) -> Result<impl ExactSizeIterator<Item = CellView<'a>> + use<'a>> {
        let area = self.locate(reference)?;
        self.calculate_what_can_be(area);
        self.cells_uncalculated(reference)
    }

    /// [`Workbook::cells`] without calculating them, for a look at formulas and typed values.
    pub fn cells_uncalculated<'a>(
        &'a mut self,
        reference: &str,
    ) -> Result<impl ExactSizeIterator<Item = CellView<'a>> + use<'a>> {
        let area = self.locate(reference)?;
        let (workbook, mut cells) = (&*self, Vec::new());
        for (column, col) in workbook.book().columns(area).iter().zip(area.left..) {
            let stored = column.slices(area.row_span()).flat_map(|(top, all)| (top..).zip(all));
            for (row, value) in stored {
                if !value.is_blank() || column.slot(row) != Slot::CONSTANT {
                    cells.push(Cell { sheet: area.sheet, col, row });
                }
            }
        }
        cells.sort_by_key(|cell| cell.row);
        Ok(cells.into_iter().map(move |cell| CellView { workbook, cell }))
    }

    /// For showing cells: one that fails stays without a value, and is shown as such.
    pub(crate) fn calculate_what_can_be(&mut self, area: Area) {
        let _ = self.engine.calculate(area);
    }

    pub(crate) fn view(&self, cell: Cell) -> CellView<'_> {
        CellView { workbook: self, cell }
    }

    pub(crate) fn address_of(&self, area: impl Into<Area>) -> Address {
        let area = area.into();
        Address::of(self.book().directory.sheet_name(area.sheet), area)
    }

    /// The way back from [`Workbook::address_of`].
    pub(crate) fn area_of(&self, address: &Address) -> Option<Area> {
        Some(address.area_on(self.book().directory.sheet(address.sheet())?))
    }
}

impl CellView<'_> {
    /// Where it is.
    pub fn address(&self) -> Address {
        self.workbook.address_of(self.cell)
    }

    /// `None` for a formula that has none: it failed, and [`Workbook::get`] tells why, or it was
    /// not calculated.
    pub fn value(&self) -> Option<Value> {
        self.workbook.book().done(self.cell).map(Value::of)
    }

    /// The value in the cell's number format, or `####` if it does not fit that, as a negative
    /// date does not.
    pub fn text(&self, lang: Lang) -> Option<String> {
        self.workbook.book().done(self.cell)?;
        Some(self.formatted(lang).unwrap_or_else(|| "####".into()))
    }

    /// The number format's code, such as `0.00%` or `General`.
    pub fn number_format(&self) -> &str {
        self.workbook.book().format(self.cell)
    }

    /// As the formula bar shows it: `=A1*2`, or `{=A1:A3*2}` in each cell of an array formula.
    /// A cell that another's formula spills into has none.
    pub fn formula(&self, lang: Lang) -> Option<String> {
        let book = self.workbook.book();
        let anchor = book.anchor(self.cell);
        match book.shape(anchor)?.mode {
            Mode::Array | Mode::Table(_) => Some(format!("{{={}}}", book.formula(anchor, lang)?)),
            _ => Some(format!("={}", book.formula(self.cell, lang)?)),
        }
    }

    /// The spill or the array that the cell is part of. The formula is in its top left cell.
    pub fn block(&self) -> Option<Address> {
        let book = self.workbook.book();
        book.block(book.anchor(self.cell)).map(|area| self.workbook.address_of(area))
    }

    /// `None` if the format cannot show the value.
    pub(crate) fn formatted(&self, lang: Lang) -> Option<String> {
        let (value, own) = (self.workbook.book().value(self.cell), self.workbook.engine.locale());
        let conventions = Conventions { lang, ..own };
        match Format::parse(self.number_format(), Lang::En) {
            Some(format) if !value.is_blank() && value.ok().is_ok() => {
                format.apply(value, conventions)
            }
            _ => Some(value.display(lang)),
        }
    }
}
