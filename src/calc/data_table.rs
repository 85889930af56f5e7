//! Trials, in which the same formulas are calculated for other inputs. A data table is many of
//! them, in a copy of the book.

use std::ops::Range;

use smallvec::SmallVec;

use super::{Calculated, Cause, Content, Cx, Engine, Operand};
use crate::book::{DataTable, Mode};
use crate::syntax::{Area, Cell};
use crate::value::{Array, ErrorValue, Message, Res, Scalar, message};

/// Why a data table that needs another is not calculated.
pub fn table_in_table() -> Message {
    message!(
        "foglio does not calculate a data table that reads the results of another",
        "foglio non calcola una tabella dati che legge i risultati di un'altra"
    )
}

impl Engine {
    /// The row above a data table and the column beside it, both from the corner on.
    pub(super) fn table_edges(&self, anchor: Cell) -> Option<[Area; 2]> {
        let area = self.book.filled_by(anchor);
        let corner =
            Cell { row: anchor.row.checked_sub(1)?, col: anchor.col.checked_sub(1)?, ..anchor };
        Some([corner.sized(1, area.cols() + 1)?, corner.sized(area.rows() + 1, 1)?])
    }

    pub(super) fn fill_data_table(&self, cx: &Cx, table: DataTable) -> Res<Operand> {
        if self.fills_a_table {
            return Err(cx.fail(Cause::TableInTable));
        }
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
        let fill = |mut copy: Self, places: Range<usize>| -> Calculated<_> {
            let mut values = Vec::with_capacity(places.len());
            for place in places {
                let above = top.cell(0, place % area.cols() + 1);
                let beside = left.cell(place / area.cols() + 1, 0);
                values.push(self.table_value(&mut copy, table, [above, beside], seeds[place])?);
            }
            Ok((values, copy.influenced.into_values().max()))
        };
        let mut values = Vec::with_capacity(count);
        for share in cx.sharing_trials(self.copy_for_table(cx.at), count, fill) {
            let (share, influence) = share.map_err(|fault| match fault.cause {
                Cause::TableInTable => cx.unsupported(table_in_table()),
                _ => cx.fail(fault.cause.clone()),
            })?;
            values.extend(share);
            if let Some(influence) = influence {
                cx.influenced_by(influence);
            }
        }
        Ok(Array::new(area.cols(), values).into())
    }

    /// One value of a data table, found in a copy of the book. The cells above it and beside it
    /// on the table's edges hold its inputs; with one input, the other of them holds its formula.
    fn table_value(
        &self,
        copy: &mut Self,
        table: DataTable,
        [above, beside]: [Cell; 2],
        seed: u64,
    ) -> Calculated<Scalar> {
        let mut inputs = SmallVec::<[_; 2]>::new();
        for (input, edge) in [(table.row_input, above), (table.column_input, beside)] {
            if let Some(input) = input {
                inputs.push((input, self.book.value(edge).clone()));
            }
        }
        if copy.start_trial(&inputs, seed).is_err() {
            return Ok(ErrorValue::Ref.into());
        }
        let formula = match (table.row_input, table.column_input) {
            (Some(_), Some(_)) => Cell { col: beside.col, ..above },
            (Some(_), None) => beside,
            _ => above,
        };
        copy.require(&[formula.into()])?;
        let value = copy.book.value(formula);
        Ok(if value.is_blank() { Scalar::Number(0.0) } else { value.clone() })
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

    /// A copy in which no calculation is under way, the data table at `anchor` is empty, and the
    /// other data tables have no values.
    fn copy_for_table(&self, anchor: Cell) -> Self {
        let mut copy =
            Self { order: None, cycles: Default::default(), fills_a_table: true, ..self.clone() };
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
        tables.into_iter().for_each(|table| copy.reopen(table));
        // Only a cell inside an array can refuse to be set, and this one is its first.
        copy.set(anchor, Content::Value(Scalar::Blank)).unwrap_or_default();
        // The table is to tell whether its own formulas call on chance or the clock, so the book's
        // notes of that are dropped, and those cells calculated again if they are needed.
        for cell in std::mem::take(&mut copy.influenced).into_keys() {
            copy.reopen(cell);
        }
        copy.spills.unsettled = copy.pending_spills();
        copy
    }
}
