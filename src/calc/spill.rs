//! Putting a result in its cell, or an array in its cells.
//!
//! Until every formula that may spill is done, no empty cell can be trusted, so those come first.
//! They may read each other's areas too early. So when a spill moves, whatever may have read its
//! cells is calculated again, until none moves any more.

use rustc_hash::{FxHashMap, FxHashSet};

use super::memory::BYTES_A_CELL;
use super::schedule::Demand;
use super::{Cause, Engine, Operand};
use crate::book::{Mode, Slot};
use crate::syntax::{Area, Cell};
use crate::value::format::Format;
use crate::value::{Array, ErrorValue, Lang, Limit, LimitExceeded, Scalar};

/// Spills that go on moving each other must shrink again and again. After so many times, that is
/// taken for a fault.
const MOST_RETREATS: u32 = 32;
/// Giving up an area that closed a cycle counts as this many, since it is rarely right twice.
const RETREATS_A_CYCLE: u32 = 12;

#[derive(Clone, Default)]
pub(super) struct Spills {
    /// Pending formulas that may spill.
    pub unsettled: Vec<Cell>,
    /// Formulas that had no room to spill.
    blocked: Vec<Cell>,
    /// Formulas that had spilled when their file was saved.
    pub saved: FxHashSet<Cell>,
    /// How many cells the spills have grown by.
    pub cells: u64,
    /// Ranges that a spill has taken or left, and whose readers have not been told yet.
    pub moves: Vec<Area>,
    /// Whether any has moved since the cells that have no links were last reopened.
    has_moved: bool,
    /// Whether any has given up cells since then, which a blocked one may want.
    has_retreated: bool,
    /// How often each has given up cells since the last edit.
    pub retreats: FxHashMap<Cell, u32>,
}

impl Engine {
    pub(super) fn may_spill(&self, cell: Cell) -> bool {
        self.book.shape(cell).is_some_and(|shape| *self.mode_of(shape) == Mode::Dynamic)
    }

    /// Lists the formulas of a new book that may spill.
    pub(super) fn adopt_saved_spills(&mut self) {
        self.spills.unsettled = self.pending_spills();
        let has_spilled = |cell: &Cell| !self.book.filled_by(*cell).is_cell();
        self.spills.saved = self.spills.unsettled.iter().copied().filter(has_spilled).collect();
    }

    pub(super) fn pending_spills(&self) -> Vec<Cell> {
        let has_any = |sheet: &_| {
            self.book.sheet(*sheet).shapes.iter().any(|shape| *self.mode_of(shape) == Mode::Dynamic)
        };
        let sheets = self.book.own_sheets().filter(has_any);
        let formulas = sheets.flat_map(|sheet| self.book.sheet(sheet).formula_cells(sheet));
        formulas.filter(|&cell| self.may_spill(cell) && self.book.is_pending(cell)).collect()
    }

    /// Calculates the formulas that may spill, until none of them moves another.
    pub(super) fn settle_spills(&mut self) {
        while !self.spills.unsettled.is_empty() || self.spills.has_moved {
            if std::mem::take(&mut self.spills.has_moved) {
                self.reopen_unlinked();
            }
            if std::mem::take(&mut self.spills.has_retreated) {
                self.reopen_blocked();
            }
            let mut anchors = std::mem::take(&mut self.spills.unsettled);
            anchors.sort_unstable();
            anchors.dedup();
            for &anchor in &anchors {
                self.demand(anchor.into(), Demand::Wanted);
                if self.faults.halt.is_some() {
                    return self.spills.unsettled.extend(anchors);
                }
            }
            self.withdraw_the_circular(anchors);
        }
    }

    /// The area that a formula filled before may be all that closes its cycle, so it gives that up.
    /// Where cycles have a meaning, the area holds the values that they start from.
    fn withdraw_the_circular(&mut self, mut anchors: Vec<Cell>) {
        if self.allows_cycles() {
            return;
        }
        anchors.retain(|anchor| self.faults.of_cell.contains_key(anchor));
        anchors.sort_by_key(|anchor| self.spills.retreats.get(anchor).copied());
        let mut broken = FxHashSet::default();
        for anchor in anchors {
            let fault = &self.faults.of_cell[&anchor];
            let has_area = self.may_spill(anchor) && self.book.block(anchor).is_some();
            // Spills that all gave up at once, and closed the same cycle again, now take turns.
            let is_again = self.spills.retreats.get(&anchor) >= Some(&RETREATS_A_CYCLE);
            if matches!(fault.cause, Cause::Cycle(_))
                && has_area
                && (broken.insert(fault.cell) || !is_again)
            {
                *self.spills.retreats.entry(anchor).or_default() += RETREATS_A_CYCLE;
                self.move_spill(anchor.into());
                self.spread_moves();
            }
        }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, cell: Cell, result: Operand) {
        let is_legacy = self.book.shape(cell).is_none_or(|s| *self.mode_of(s) == Mode::Legacy);
        match result {
            Operand::One(value) if is_legacy => self.store_one(cell, value),
            Operand::One(value) => self.store_array(cell, &Array::new(1, vec![value])),
            Operand::Array(array) => self.store_array(cell, &array),
            _ => self.store_one(cell, ErrorValue::Value.into()),
        }
    }

    fn store_array(&mut self, anchor: Cell, array: &Array) {
        if self.may_spill(anchor) {
            let Some(area) = self.room_for(anchor, array) else {
                self.move_spill(anchor.into());
                self.spills.blocked.push(anchor);
                return self.store_one(anchor, ErrorValue::Spill.into());
            };
            if let Err(cause) = self.make_way_for(area) {
                return self.fail(anchor, cause);
            }
            self.move_spill(area);
        }
        for cell in self.book.filled_by(anchor).cells() {
            let (row, col) = ((cell.row - anchor.row) as usize, usize::from(cell.col - anchor.col));
            self.store_one(cell, array.broadcast(row, col).clone());
        }
    }

    #[inline(always)]
    pub(super) fn store_one(&mut self, cell: Cell, mut value: Scalar) {
        if let (true, Scalar::Number(n)) = (self.book.precision_as_displayed, &value) {
            value = self.as_displayed(cell, *n).into();
        }
        if let Some(earlier) = &mut self.cycles.earlier_values {
            earlier.entry(cell).or_insert_with(|| self.book.value(cell).clone());
        }
        self.memory.add_text(&value);
        let old = self.book.column_mut(cell).finish(cell.row, value);
        if !old.is_blank() {
            self.note_replaced(cell, &old);
        }
        self.record_order(cell);
        if !self.kept.is_empty() {
            self.kept.remove(&cell);
        }
    }

    #[inline]
    pub(super) fn record_order(&mut self, cell: Cell) {
        if let Some(order) = &mut self.order {
            order.push(cell);
        }
    }

    fn as_displayed(&self, cell: Cell, n: f64) -> f64 {
        Format::parse(self.book.format(cell), Lang::En).map_or(n, |format| format.round(n))
    }

    /// Of two spills that want the same cell, the one that is less by this gets it: that which had
    /// spilled in the file, or else that which was entered first. The order of calculation has no say.
    fn precedence(&self, anchor: Cell) -> impl Ord + use<> {
        (!self.spills.saved.contains(&anchor), self.book.slot(anchor).shape(), anchor)
    }

    /// The cells that `array` spills into from `anchor`, if it may have them.
    fn room_for(&self, anchor: Cell, array: &Array) -> Option<Area> {
        let area = anchor.sized(array.rows(), array.cols())?;
        if area.is_cell() {
            return Some(area);
        }
        let tables = self.book.directory.tables.iter().map(|table| &table.area);
        let mut obstacles = self.book.sheet(anchor.sheet).merged.iter().chain(tables);
        let is_free = |cell: Cell| {
            let owner = self.book.anchor(cell);
            if self.book.slot(cell) == Slot::CONSTANT {
                return self.book.value(cell).is_blank();
            }
            owner == anchor
                || owner != cell
                    && self.may_spill(owner)
                    && self.precedence(anchor) < self.precedence(owner)
        };
        let fits =
            obstacles.all(|other| other.overlap(area).is_none()) && area.cells().all(is_free);
        fits.then_some(area)
    }

    /// Turns other spills out of `area`, unless its own formula has to be refused.
    fn make_way_for(&mut self, area: Area) -> Result<(), Cause> {
        let (anchor, most) = (area.first(), self.settings.limits.cells);
        let old = self.book.filled_by(anchor);
        if area == old {
            return Ok(());
        } else if self.spills.cells.saturating_sub(old.size()) + area.size() > most {
            return Err(Cause::Limit(LimitExceeded(Limit::Cells, most)));
        } else if self.spills.retreats.get(&anchor) > Some(&MOST_RETREATS) {
            return Err(Cause::RestlessSpill);
        }
        let more = area.size().saturating_sub(old.size()) * BYTES_A_CELL;
        self.check_memory(more).map_err(Cause::Limit)?;
        self.memory.estimate += more;
        for cell in area.cells() {
            let owner = self.book.anchor(cell);
            if owner != cell && owner != anchor {
                self.move_spill(owner.into());
                self.spills.blocked.push(owner);
            }
        }
        Ok(())
    }

    /// Makes the formula in the first cell of `area` fill just that area.
    fn move_spill(&mut self, area: Area) {
        let (anchor, spills) = (area.first(), &mut self.spills);
        let old = self.book.filled_by(anchor);
        if area == old {
            return;
        }
        let sheet = self.book.sheet_mut(anchor.sheet);
        sheet.release(anchor);
        if !area.is_cell() {
            sheet.claim(area);
        }
        spills.cells = (spills.cells + area.size()).saturating_sub(old.size());
        spills.has_moved = true;
        spills.moves.push(area);
        if old.overlap(area) != Some(old) {
            *spills.retreats.entry(anchor).or_default() += 1;
            spills.has_retreated = true;
            spills.moves.push(old);
        }
    }

    #[inline]
    pub(super) fn reopen_blocked(&mut self) {
        for anchor in std::mem::take(&mut self.spills.blocked) {
            self.reopen(anchor);
        }
    }

    /// Reopens the formulas that name a cell which a spill has just taken or left.
    #[inline]
    pub(super) fn spread_moves(&mut self) {
        while let Some(area) = self.spills.moves.pop() {
            self.spread(area);
        }
    }
}
