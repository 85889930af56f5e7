//! Trials, in which the same formulas are calculated for other inputs. A data table is many of
//! them, in a copy of the book.

use smallvec::SmallVec;

use super::{Calculated, Content, Cx, Engine, Operand};
use crate::book::{DataTable, Mode};
use crate::syntax::{Area, Cell};
use crate::value::{Array, ErrorValue, Res, Scalar};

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
        let area = self.book.filled_by(cx.at);
        let count = cx.check_array_size(area.rows(), area.cols())?;
        cx.charge_work(1000 * count as u64)?;
        // As in Excel, each cell of the table has random numbers of its own.
        let seeds: Vec<_> = (0..count).map(|_| cx.random_bits()).collect();
        let trial = |copy: &mut Self, place: usize| {
            let above = top.cell(0, place % area.cols() + 1);
            let beside = left.cell(place / area.cols() + 1, 0);
            let inputs = [(table.row_input, above), (table.column_input, beside)];
            let inputs = inputs.map(|(input, edge)| Some((input?, self.book.value(edge).clone())));
            if copy
                .start_trial(&inputs.into_iter().flatten().collect::<Vec<_>>(), seeds[place])
                .is_err()
            {
                return Ok(ErrorValue::Ref.into());
            }
            let formula = match (table.row_input, table.column_input) {
                (Some(_), Some(_)) => top.first(),
                (Some(_), None) => beside,
                _ => above,
            };
            copy.require(&[formula.into()])?;
            let value = copy.book.value(formula);
            Ok(if value.is_blank() { Scalar::Number(0.0) } else { value.clone() })
        };
        let mut values = Vec::with_capacity(count);
        for share in cx.sharing_trials(self.without_data_tables(), count, |mut copy, places| {
            let values: Calculated<Vec<_>> = places.map(|place| trial(&mut copy, place)).collect();
            values.map(|values| (values, copy.influenced.into_values().max()))
        }) {
            let (share, influence) = share.map_err(|fault| cx.fail(fault.cause.clone()))?;
            values.extend(share);
            influence.into_iter().for_each(|influence| cx.influenced_by(influence));
        }
        Ok(Array::new(area.cols(), values).into())
    }

    /// Puts values in some cells and draws the random numbers anew, as one of many such trials. The
    /// error is an array formula that one of the cells is part of.
    pub fn start_trial(&mut self, inputs: &[(Cell, Scalar)], seed: u64) -> Result<(), Area> {
        let changes = inputs.iter().filter(|(cell, value)| self.book.value(*cell) != value);
        let changed: SmallVec<[Cell; 8]> = changes.map(|(cell, _)| *cell).collect();
        self.begin_trial(&changed);
        for (cell, value) in inputs {
            self.set(*cell, Content::Value(value.clone()))?;
        }
        self.reseed(seed);
        self.rehearse_trial(&changed);
        Ok(())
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
