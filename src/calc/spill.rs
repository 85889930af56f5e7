//! Putting a result in its cell, or an array in its cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{Cause, Engine, Operand};
use crate::book::{Mode, Slot};
use crate::syntax::{Area, Cell};
use crate::value::format::Format;
use crate::value::{Array, ErrorValue, Lang, Limit, LimitExceeded, Scalar};

impl Engine {
    /// Calculates the formulas that may spill, until none of them moves another.
    #[inline]
    pub(super) fn settle(&mut self) {
        let mut rounds = FxHashMap::<Cell, usize>::default();
        while !self.unsettled.is_empty() {
            let mut anchors = std::mem::take(&mut self.unsettled);
            anchors.sort_unstable();
            anchors.dedup();
            for cell in anchors {
                let round = *rounds.entry(cell).and_modify(|round| *round += 1).or_default();
                if round > 8 + rounds.len() {
                    self.fail(cell, Cause::Cycle(vec![cell]));
                }
                self.demand(cell.into());
            }
        }
    }

    #[inline]
    pub(super) fn store(&mut self, cell: Cell, result: Operand) {
        let mode = self.book.shape(cell).map(|shape| &shape.mode);
        let (is_legacy, is_dynamic) = (mode == Some(&Mode::Legacy), mode == Some(&Mode::Dynamic));
        let array = match result {
            Operand::One(value) if is_legacy => return self.store_one(cell, value),
            Operand::One(value) => Arc::new(Array::new(1, vec![value])),
            Operand::Array(array) => array,
            _ => return self.store_one(cell, ErrorValue::Value.into()),
        };
        let old = self.book.block(cell).unwrap_or(cell.into());
        let room = if is_dynamic { self.room_for(cell, &array) } else { Some(old) };
        let area = room.unwrap_or(cell.into());
        if area != old {
            let (spilled, most) =
                (self.spilled.saturating_sub(old.size()) + area.size(), self.settings.limits.cells);
            if spilled > most {
                return self.fail(cell, Cause::Limit(LimitExceeded(Limit::Cells, most)));
            }
            self.spilled = spilled;
            self.book.sheet_mut(cell.sheet).release(cell);
            if !area.is_cell() {
                self.book.sheet_mut(cell.sheet).claim(area);
            }
        }
        for member in area.cells() {
            let (row, col) = ((member.row - cell.row) as usize, usize::from(member.col - cell.col));
            self.store_one(
                member,
                room.map_or(ErrorValue::Spill.into(), |_| array.broadcast(row, col).clone()),
            );
        }
        if old.overlap(area) != Some(old) {
            std::mem::take(&mut self.blocked).into_iter().for_each(|anchor| self.reopen(anchor));
        }
        if old.overlap(area) != Some(area) {
            // Some formula may have read the new cells while they were empty.
            self.spread(area);
        }
        self.blocked.extend(room.is_none().then_some(cell));
    }

    #[inline(always)]
    pub(super) fn store_one(&mut self, cell: Cell, mut value: Scalar) {
        if let (true, Scalar::Number(n)) = (self.book.precision_as_displayed, &value) {
            value = self.as_displayed(cell, *n).into();
        }
        self.book.column_mut(cell).finish(cell.row, value);
        if let Some(order) = &mut self.order {
            order.push(cell);
        }
        if !self.kept.is_empty() {
            self.kept.remove(&cell);
        }
    }

    fn as_displayed(&self, cell: Cell, n: f64) -> f64 {
        Format::parse(self.book.format(cell), Lang::En).map_or(n, |format| format.round(n))
    }

    /// The cells that `array` spills into from `anchor`, if they are free.
    fn room_for(&self, anchor: Cell, array: &Array) -> Option<Area> {
        let area = anchor.sized(array.rows(), array.cols())?;
        let tables = self.book.directory.tables.iter().map(|table| &table.area);
        let mut obstacles = self.book.sheet(anchor.sheet).merged.iter().chain(tables);
        let is_free = |cell: Cell| match self.book.slot(cell) {
            Slot::CONSTANT => self.book.value(cell).is_blank(),
            _ => self.book.anchor(cell) == anchor,
        };
        let fits = area.is_cell()
            || obstacles.all(|other| other.overlap(area).is_none()) && area.cells().all(is_free);
        fits.then_some(area)
    }
}
