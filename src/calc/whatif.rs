//! Data tables: the same formulas, calculated for other inputs in a copy of the book.

use super::context::Workspace;
use super::{Content, Cx, Engine, Operand};
use crate::book::{DataTable, Mode, Slot};
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Res, Scalar};

impl Engine {
    pub(super) fn what_if(&self, anchor: Cell, table: DataTable, work: &Workspace) -> Operand {
        let cx = Cx { at: anchor, ..self.context(work) };
        cx.reads_unnamed_range();
        self.fill_table(&cx, table).unwrap_or_else(Into::into)
    }

    /// The row above a data table and the column beside it, both from the corner on.
    pub(super) fn table_edges(&self, anchor: Cell) -> Option<[Area; 2]> {
        let area = self.book.block(anchor).unwrap_or(anchor.into());
        let corner =
            Cell { row: anchor.row.checked_sub(1)?, col: anchor.col.checked_sub(1)?, ..anchor };
        Some([corner.sized(1, area.cols() + 1)?, corner.sized(area.rows() + 1, 1)?])
    }

    fn fill_table(&self, cx: &Cx, table: DataTable) -> Res<Operand> {
        let area = self.book.block(cx.at).unwrap_or(cx.at.into());
        // Without an input, the cell that it was has been deleted.
        let edges =
            self.table_edges(cx.at).filter(|_| table.row_input.or(table.column_input).is_some());
        let [top, left] = edges.ok_or(ErrorValue::Ref)?;
        cx.read(top).and(cx.read(left))?;
        let (above, beside) = (|c: usize| top.cell(0, c + 1), |r: usize| left.cell(r + 1, 0));
        let mut copy = self.without_tables();
        let array = cx.array(area.rows(), area.cols(), |r, c| {
            for (input, edge) in [(table.row_input, above(c)), (table.column_input, beside(r))] {
                let value = Content::Value(self.book.value(edge).clone());
                input
                    .map_or(Ok(()), |input| copy.set(input, value))
                    .map_err(|_| ErrorValue::Ref)?;
            }
            let formula = match (table.row_input, table.column_input) {
                (Some(_), Some(_)) => top.first(),
                (Some(_), None) => beside(r),
                _ => above(c),
            };
            cx.charge_work(1000)?;
            copy.calculate(formula.into()).map_err(|fault| cx.fail(fault.cause.clone()))?;
            Ok(Some(copy.book.value(formula).clone())
                .filter(|v| !v.is_blank())
                .unwrap_or(Scalar::Number(0.0)))
        })?;
        copy.influenced.values().for_each(|&influence| cx.influenced_by(influence));
        Ok(array.into())
    }

    /// A copy in which no cell is busy and the data tables are empty.
    fn without_tables(&self) -> Self {
        let mut copy = Self { order: None, influenced: Default::default(), ..self.clone() };
        for cell in
            self.book.own_sheets().flat_map(|sheet| self.book.sheet(sheet).formula_cells(sheet))
        {
            if self.book.shape(cell).is_some_and(|shape| matches!(shape.mode, Mode::Table(_))) {
                copy.book.sheet_mut(cell.sheet).release(cell);
                copy.book.column_mut(cell).set(cell.row, Scalar::Blank, Slot::CONSTANT);
            } else if self.book.slot(cell).is_busy() {
                copy.book.column_mut(cell).set_busy(cell.row, false);
            }
        }
        copy
    }
}
