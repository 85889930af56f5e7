//! Data tables: the same formulas, calculated for other inputs in a copy of the book.

use super::{Content, Cx, Engine, Operand};
use crate::book::{DataTable, Mode};
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Res, Scalar};

impl Engine {
    /// The row above a data table and the column beside it, both from the corner on.
    pub(super) fn table_edges(&self, anchor: Cell) -> Option<[Area; 2]> {
        let area = self.book.filled_by(anchor);
        let corner =
            Cell { row: anchor.row.checked_sub(1)?, col: anchor.col.checked_sub(1)?, ..anchor };
        Some([corner.sized(1, area.cols() + 1)?, corner.sized(area.rows() + 1, 1)?])
    }

    pub(super) fn fill_data_table(&self, cx: &Cx, table: DataTable) -> Res<Operand> {
        cx.reads_unnamed_range();
        // A table without an input has had that cell deleted.
        table.row_input.or(table.column_input).ok_or(ErrorValue::Ref)?;
        let [top, left] = self.table_edges(cx.at).ok_or(ErrorValue::Ref)?;
        cx.read(top).and(cx.read(left))?;
        cx.check_memory(self.book.cell_bytes())?;
        let (area, mut copy) = (self.book.filled_by(cx.at), self.without_data_tables());
        let array = cx.array(area.rows(), area.cols(), |row, col| {
            let (above, beside) = (top.cell(0, col + 1), left.cell(row + 1, 0));
            for (input, edge) in [(table.row_input, above), (table.column_input, beside)] {
                if let Some(input) = input {
                    let value = Content::Value(self.book.value(edge).clone());
                    copy.set(input, value).map_err(|_| ErrorValue::Ref)?;
                }
            }
            // As in Excel, each cell of the table has random numbers of its own.
            copy.reseed(cx.random_bits());
            let formula = match (table.row_input, table.column_input) {
                (Some(_), Some(_)) => top.first(),
                (Some(_), None) => beside,
                _ => above,
            };
            cx.charge_work(1000)?;
            copy.require(&[formula.into()]).map_err(|fault| cx.fail(fault.cause.clone()))?;
            let value = copy.book.value(formula);
            Ok(if value.is_blank() { Scalar::Number(0.0) } else { value.clone() })
        })?;
        if let Some(&influence) = copy.influenced.values().max() {
            cx.influenced_by(influence);
        }
        Ok(array.into())
    }

    /// A copy in which no calculation is under way, and the data tables are empty.
    fn without_data_tables(&self) -> Self {
        let mut copy = Self { order: None, cycles: Default::default(), ..self.clone() };
        copy.distrust_saved_cycles();
        let mut tables = Vec::new();
        for sheet in self.book.own_sheets() {
            for cell in self.book.sheet(sheet).formula_cells(sheet) {
                copy.book.column_mut(cell).set_busy(cell.row, false);
                if self.book.shape(cell).is_some_and(|shape| matches!(shape.mode, Mode::Table(_))) {
                    tables.push(cell);
                }
            }
        }
        for anchor in tables {
            // Only a cell inside an array can refuse to be set, and this one is its first.
            copy.set(anchor, Content::Value(Scalar::Blank)).unwrap_or_default();
        }
        // What the table's own formulas call on is to show, so they are all calculated again.
        let influenced: Vec<_> = copy.influenced.drain().map(|(cell, _)| cell).collect();
        influenced.into_iter().for_each(|cell| copy.reopen(cell));
        copy.spills.unsettled = copy.pending_spills();
        copy
    }
}
