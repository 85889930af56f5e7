//! Edits, which make pending again only what they reach, and calculate nothing.

use super::dependents::Dependents;
use super::memory::BYTES_A_CELL;
use super::{Clock, Engine, Influence, Notice, typed_shape};
use crate::book::{Mode, Slot};
use crate::syntax::{Area, Cell, Expr, SheetId};
use crate::value::{Lang, Scalar};

#[derive(Clone)]
pub enum Content {
    Value(Scalar),
    /// From [`Engine::content`].
    Formula(Slot),
}

impl Engine {
    /// What to put in cells to give them the formula `expr`, typed in `at`.
    pub fn content(&mut self, expr: Expr, at: Cell) -> Content {
        let shape = typed_shape(expr, &self.book.directory, at.sheet);
        let above = Cell { row: at.row.saturating_sub(1), ..at };
        let beside = Cell { col: at.col.saturating_sub(1), ..at };
        let has_this_shape = |cell: &Cell| self.book.shape(*cell) == Some(&shape);
        Content::Formula(match [at, above, beside].into_iter().find(has_this_shape) {
            Some(cell) => self.book.slot(cell),
            None => self.book.sheet_mut(at.sheet).add_shape(shape),
        })
    }

    /// Replaces what a cell holds. A part of an array formula cannot be changed: the error is
    /// the array's range.
    pub fn set(&mut self, cell: Cell, content: Content) -> Result<(), Area> {
        let (value, slot) = match content {
            Content::Value(value) => (value, Slot::CONSTANT),
            Content::Formula(slot) => (Scalar::Blank, slot),
        };
        let (old, anchor) = (self.book.slot(cell), self.book.anchor(cell));
        if anchor != cell && !self.may_spill(anchor) {
            return Err(self.book.filled_by(anchor));
        }
        // A cell that is spilled into counts as empty.
        let is_the_same = match old {
            Slot::CONSTANT => *self.book.value(cell) == value,
            _ => anchor != cell && value.is_blank(),
        };
        if slot == Slot::CONSTANT && is_the_same {
            return Ok(());
        }
        if old != Slot::CONSTANT || slot != Slot::CONSTANT {
            self.forget_plans();
        }
        if old != Slot::CONSTANT {
            self.clear_results(anchor);
            self.kept.remove(&cell);
            self.notices.remove(&cell);
            self.influenced.remove(&cell);
            self.spills.saved.remove(&cell);
        }
        self.memory.estimate += BYTES_A_CELL;
        self.memory.add_text(&value);
        self.book.column_mut(cell).set(cell.row, value, slot);
        if slot != Slot::CONSTANT {
            self.dependents.take_if(|dependents| dependents.is_worn());
            if let Some(dependents) = &mut self.dependents {
                dependents.add(&self.book, cell.into());
            }
            if self.may_spill(cell) {
                self.spills.unsettled.push(cell);
            }
        }
        self.spread(cell.into());
        self.note_edit(cell);
        self.end_edit();
        Ok(())
    }

    /// Makes a formula pending, and empties the other cells that it fills.
    fn clear_results(&mut self, anchor: Cell) {
        self.reopen(anchor);
        if let Some(freed) = self.book.sheet_mut(anchor.sheet).release(anchor) {
            self.spills.cells = self.spills.cells.saturating_sub(freed.size() - 1);
            self.spread(freed);
        }
    }

    /// Gives a defined name of the whole workbook a formula.
    pub fn define(&mut self, name: &str, expr: Expr) {
        self.book.directory.define(name, None, expr);
        self.reopen_all();
    }

    /// `None` when the book has as many sheets as it can hold. `SHEETS` and `INDIRECT` can tell.
    pub fn add_sheet(&mut self, name: &str) -> Option<SheetId> {
        self.book.add_sheet(name).inspect(|_| self.reopen_all())
    }

    /// Makes every formula pending, after a change to what any of them may mean.
    pub fn reopen_all(&mut self) {
        self.notices.retain(|_, notice| *notice == Notice::DroppedValues);
        self.review_typed_shapes();
        self.forget_plans();
        self.dependents = None;
        let sheets: Vec<_> = self.book.own_sheets().collect();
        for sheet in sheets {
            let cells: Vec<_> = self.book.sheet(sheet).formula_cells(sheet).collect();
            cells.into_iter().for_each(|cell| self.mark_pending(cell));
        }
        self.distrust_saved_cycles();
        self.end_edit();
    }

    /// Draws all random numbers anew.
    pub fn reseed(&mut self, seed: u64) {
        (self.settings.seed, self.evaluations) = (seed, 0);
        let random: Vec<_> = self.influenced.extract_if(|_, by| *by == Influence::Chance).collect();
        random.into_iter().for_each(|(cell, _)| self.reopen(cell));
        self.end_edit();
    }

    /// Sets the clock. Its year bears on any text that reads as a date, so this reaches everything.
    pub fn set_clock(&mut self, clock: Clock) {
        self.locale.year = clock.year;
        self.settings.clock = clock;
        self.workspaces = Default::default();
        self.reopen_all();
    }

    /// Sets the language. It bears on any text that reads as a number, so this reaches everything.
    pub fn set_lang(&mut self, lang: Lang) {
        (self.settings.lang, self.locale.lang) = (lang, lang);
        self.set_clock(self.settings.clock.clone());
    }

    /// For work that already runs a copy of the engine on each thread.
    pub fn use_one_thread(&mut self) {
        self.settings.threads = 1;
    }

    /// The formulas that name a cell, and the calculated ones that found their own way to it.
    pub fn dependents(&mut self, cell: Cell) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.dependents.take_if(|dependents| !dependents.is_exact());
        let dependents = self.dependents.get_or_insert_with(|| Dependents::new(&self.book));
        dependents.of(cell.into(), |area| cells.extend(area.cells()));
        cells.retain(|&other| self.book.shape(other).is_some());
        let reads_it = |reader: &&Cell| self.reads(**reader).iter().any(|area| area.contains(cell));
        cells.extend(self.unnamed_readers.iter().filter(reads_it));
        cells.sort_unstable();
        cells.dedup();
        cells
    }

    #[inline]
    fn end_edit(&mut self) {
        self.epoch += 1;
        self.spills.retreats.clear();
        self.reopen_unlinked();
        self.reopen_blocked();
    }

    /// Reopens the cells that depend on more than their links tell: those that failed, and those that
    /// read a range that their text does not name.
    pub(super) fn reopen_unlinked(&mut self) {
        for cell in self.faults.forget(|_| true) {
            self.mark_pending(cell);
        }
        for cell in std::mem::take(&mut self.unnamed_readers) {
            self.reopen(cell);
        }
    }

    /// Makes a formula pending, and all that depends on it.
    pub(super) fn reopen(&mut self, cell: Cell) {
        let mut changed = Vec::new();
        self.reopen_those_done(cell.into(), &mut changed);
        self.spread_all(changed);
    }

    /// Makes pending all that depends on a range.
    pub(super) fn spread(&mut self, area: Area) {
        self.spread_all(area.columns().collect());
    }

    /// Each of `changed` is a part of one column.
    fn spread_all(&mut self, mut changed: Vec<Area>) {
        self.epoch += 1;
        if !self.started || changed.is_empty() {
            return;
        }
        let dependents = self.dependents.take().unwrap_or_else(|| Dependents::new(&self.book));
        while let Some(area) = changed.pop() {
            dependents.of(area, |cells| self.reopen_those_done(cells, &mut changed));
        }
        self.dependents = Some(dependents);
    }

    /// Reopens the formulas among `cells`, a part of a column, and adds what they fill to `changed`.
    /// One that was pending already has had its dependents reopened.
    #[inline]
    fn reopen_those_done(&mut self, cells: Area, changed: &mut Vec<Area>) {
        let (mut cell, older) = (cells.first(), changed.len());
        while let Some(row) =
            self.book.column(cell).and_then(|column| column.first_done(cell.row..cells.bottom + 1))
        {
            cell.row = row;
            if self.book.shape(cell).is_some() {
                self.mark_pending(cell);
                let filled = self.book.filled_by(cell);
                match changed[older..].last_mut() {
                    // Neighbours are passed on together, so a filled-down run is one step.
                    Some(last)
                        if filled.is_cell() && last.left == cell.col && last.bottom + 1 == row =>
                    {
                        last.bottom = row;
                    }
                    _ => changed.extend(filled.columns()),
                }
            }
            cell.row += 1;
        }
    }

    /// Makes pending the cells that a formula fills, and no others.
    #[inline]
    pub(super) fn mark_pending(&mut self, anchor: Cell) {
        let Some(mode) = self.book.shape(anchor).map(|shape| self.mode_of(shape)) else { return };
        if *mode == Mode::Dynamic {
            self.spills.unsettled.push(anchor);
        }
        for cell in self.book.filled_by(anchor).cells() {
            if self.book.column_mut(cell).reopen(cell.row) {
                self.note_change();
            }
        }
    }

    /// A formula that was done is so no longer, or has another value.
    #[inline]
    pub(super) fn note_change(&mut self) {
        self.epoch += 1;
        self.saved.may_be_overwritten = true;
    }
}
