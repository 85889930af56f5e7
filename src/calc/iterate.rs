//! Iterative calculation: going round cycles until they settle, if the file asks for it.
//!
//! First everything is calculated that can be. What is left is stuck: the cells on cycles, and
//! those that depend on one. Whichever way a branch or an `OFFSET` turns later on, a new cycle can
//! only form among these, since no other cell has read one of them. Each round calculates every
//! stuck cell once, from the values that the cells hold just then, in Excel's order: sheet by
//! sheet, row by row, from left to right. At the end, the stuck cells that feed no cycle are
//! calculated in the ordinary way, so that none of them lags a round behind.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::dependents::Dependents;
use super::schedule::Demand;
use super::{Cause, Engine, Notice, first_in};
use crate::book::{Iteration, Mode, Shape, Slot};
use crate::syntax::{Area, Cell};
use crate::value::{Scalar, message};

#[derive(Clone)]
pub(super) struct Cycles {
    /// The round under way, from 1; or 0 outside an iteration.
    pub round: u32,
    /// The cells that were set since the file was read, as long as its cycles hold what it saved.
    edited: Option<Vec<Cell>>,
    /// What cells held before the spills were settled, since that may store a value too early.
    pub earlier_values: Option<FxHashMap<Cell, Scalar>>,
}

impl Default for Cycles {
    fn default() -> Self {
        Self { round: 0, edited: Some(Vec::new()), earlier_values: None }
    }
}

impl Engine {
    /// Whether cycles have a meaning: they are iterated, or keep their values.
    #[inline]
    pub(super) fn allows_cycles(&self) -> bool {
        self.book.iteration.is_some() || self.settings.keep_going
    }

    #[inline]
    pub(super) fn note_edit(&mut self, cell: Cell) {
        if let (Some(_), Some(edited)) = (self.book.iteration, &mut self.cycles.edited) {
            edited.push(cell);
        }
    }

    pub(super) fn distrust_saved_cycles(&mut self) {
        self.cycles.edited = None;
    }

    /// Calculates the whole book, since a cycle anywhere in it takes part in the same rounds.
    pub(super) fn calculate_with_cycles(&mut self) {
        let mut rounds_done = 0;
        loop {
            let mut stuck = self.find_stuck_cells();
            let all = stuck.len();
            if stuck.is_empty() {
                break;
            }
            let outcome = match self.book.iteration {
                Some(iteration) => self.iterate(&mut stuck, iteration, &mut rounds_done),
                None => Some(self.keep_cycles(&stuck)),
            };
            self.cycles.round = 0;
            let Some(feeding) = outcome else {
                // A spill has moved or a cell has failed, so other cells may be stuck now.
                stuck.iter().for_each(|&cell| self.mark_pending(cell));
                self.spread_moves();
                continue;
            };
            feeding.iter().for_each(|&cell| self.record_order(cell));
            stuck.retain(|cell| !feeding.contains(cell));
            if stuck.len() == all {
                break;
            }
            stuck.into_iter().for_each(|cell| self.mark_pending(cell));
        }
        if self.faults.halt.is_none() {
            self.distrust_saved_cycles();
        }
    }

    /// The formulas that are on a cycle or depend on one, in Excel's order. They are left as if
    /// done, with the values that they had before.
    fn find_stuck_cells(&mut self) -> Vec<Cell> {
        self.cycles.earlier_values = Some(FxHashMap::default());
        self.settle_spills();
        let mut earlier = self.cycles.earlier_values.take().unwrap_or_default();
        for sheet in self.book.whole_sheets() {
            self.demand(sheet, Demand::Wanted);
        }
        let mut stuck = self.faults.forget(|cause| matches!(cause, Cause::Cycle(_)));
        if self.faults.halt.is_some() {
            stuck.drain(..).for_each(|cell| self.mark_pending(cell));
        }
        stuck.sort_unstable_by_key(|cell| (cell.sheet, cell.row, cell.col));
        for &cell in &stuck {
            self.freeze(cell);
            if let Some(value) = earlier.remove(&cell) {
                self.book.column_mut(cell).finish(cell.row, value);
            }
        }
        stuck
    }

    /// Marks the cells of a formula as done, with whatever they hold now.
    pub(super) fn freeze(&mut self, anchor: Cell) {
        for cell in self.book.filled_by(anchor).cells() {
            let value = self.book.value(cell).clone();
            self.book.column_mut(cell).finish(cell.row, value);
        }
    }

    /// Without iteration, the cycles keep their saved values, or 0. Gives their cells.
    fn keep_cycles(&mut self, stuck: &[Cell]) -> BTreeSet<Cell> {
        let feeding = self.feeding_cycles(stuck);
        for &cell in &feeding {
            if self.book.value(cell).is_blank() {
                self.book.column_mut(cell).finish(cell.row, Scalar::Number(0.0));
                self.epoch += 1;
            }
            let cause = message!("it is in a circular reference", "è in un riferimento circolare");
            self.kept.insert(cell, cause);
            self.notices.insert(cell, Notice::InCycle);
        }
        feeding
    }

    /// Does rounds until the cycles settle or the rounds run out. Gives the cells that are on a
    /// cycle or feed one, or `None` if a round was disturbed.
    fn iterate(
        &mut self,
        stuck: &mut Vec<Cell>,
        iteration: Iteration,
        rounds_done: &mut u32,
    ) -> Option<BTreeSet<Cell>> {
        let mut feeding = self.feeding_cycles(stuck);
        if let Some(edited) = self.cycles.edited.take() {
            let at_rest = self.cycles_at_rest(stuck, &feeding, edited, iteration)?;
            at_rest.iter().for_each(|&cell| self.record_order(cell));
            stuck.retain(|cell| !at_rest.contains(cell));
            feeding.retain(|cell| !at_rest.contains(cell));
        }
        while *rounds_done < iteration.rounds.max(1) {
            *rounds_done += 1;
            self.cycles.round = *rounds_done;
            let moved = self.go_round(stuck, &feeding, iteration.change)?;
            let is_settled = |feeding: &BTreeSet<Cell>| !moved.iter().any(|c| feeding.contains(c));
            // A branch may have turned meanwhile, so the cycles are looked for again before the end.
            if is_settled(&feeding) || *rounds_done >= iteration.rounds {
                feeding = self.feeding_cycles(stuck);
                if is_settled(&feeding) {
                    break;
                }
            }
        }
        Some(feeding)
    }

    /// One round. Gives the cells that moved by `threshold` or more, or `None` if it was disturbed.
    fn go_round(
        &mut self,
        stuck: &[Cell],
        feeding: &BTreeSet<Cell>,
        threshold: f64,
    ) -> Option<Vec<Cell>> {
        let (work, order, mut moved) = (self.workspaces.take(), self.order.take(), Vec::new());
        let (mut before, mut failed) = (Vec::new(), false);
        for (place, &cell) in stuck.iter().enumerate() {
            let is_table = |shape: &Shape| matches!(shape.mode, Mode::Table(_));
            if self.book.shape(cell).is_some_and(is_table) && !feeding.contains(&cell) {
                // A data table is many calculations, and can wait for the final values.
                continue;
            } else if self.should_stop(place) {
                break;
            }
            let (result, area) = (self.evaluate_cell(cell, &work), self.book.filled_by(cell));
            if !work.is_clean() {
                let notes = work.finish();
                self.faults.waste(notes.wasted_steps);
                self.remember_uses(cell, notes.uses);
                // All cells are done but those that have failed, so a need is of one of those.
                let fault = notes.needs.iter().find_map(|need| self.first_fault(need.0).err());
                match notes.cause.or(fault.map(|fault| fault.cause.clone())) {
                    Some(Cause::Unsupported(cause)) => {
                        self.keep(cell, cause);
                        self.note_change();
                        continue;
                    }
                    Some(cause) => self.fail(cell, cause),
                    None => {}
                }
            }
            before.clear();
            before.extend(area.cells().map(|cell| self.book.value(cell).clone()));
            if self.fault(cell).is_none() && self.faults.halt.is_none() {
                self.store(cell, result);
                self.note_change();
            }
            // The round goes on, or else a few such cells would use up the rounds of all the rest.
            failed |= self.fault(cell).is_some();
            let now = area.cells().map(|cell| self.book.value(cell));
            if now.zip(&before).any(|(now, before)| has_moved(before, now, threshold)) {
                moved.push(cell);
            }
        }
        self.workspaces.give_back(work);
        self.order = order;
        let is_disturbed = failed || self.faults.halt.is_some() || !self.spills.moves.is_empty();
        (!is_disturbed).then_some(moved)
    }

    /// The cells of the cycles that keep their saved values: no edit reaches them, and one more
    /// round moves neither them nor any cycle that they depend on. That round is taken back.
    fn cycles_at_rest(
        &mut self,
        stuck: &[Cell],
        feeding: &BTreeSet<Cell>,
        mut restless: Vec<Cell>,
        iteration: Iteration,
    ) -> Option<BTreeSet<Cell>> {
        let cells = stuck.iter().flat_map(|&anchor| self.book.filled_by(anchor).cells());
        let saved: Vec<_> = cells.map(|cell| (cell, self.book.value(cell).clone())).collect();
        self.cycles.round = 1;
        let moved = self.go_round(stuck, feeding, iteration.change);
        restless.extend(moved.iter().flatten().filter(|cell| feeding.contains(cell)));
        for (cell, value) in saved {
            let anchor = self.book.anchor(cell);
            if self.book.is_placeholder(&value)
                && *self.book.value(cell) != value
                && feeding.contains(&anchor)
            {
                restless.push(anchor);
            }
            if self.book.slot(cell) != Slot::CONSTANT {
                self.book.column_mut(cell).finish(cell.row, value);
            }
        }
        self.epoch += 1;
        moved?;
        Some(feeding - &self.reached_from(restless))
    }

    /// Some cells, and all that depends on them.
    fn reached_from(&mut self, mut waiting: Vec<Cell>) -> BTreeSet<Cell> {
        let mut reached = BTreeSet::new();
        if waiting.is_empty() {
            return reached;
        }
        let dependents = self.dependents.take().unwrap_or_else(|| Dependents::new(&self.book));
        let mut unlinked: Vec<_> =
            self.unnamed_readers.iter().map(|&cell| (cell, self.reads(cell))).collect();
        while !waiting.is_empty() {
            while let Some(anchor) = waiting.pop() {
                if !reached.contains(&anchor) {
                    let filled = self.book.filled_by(anchor);
                    reached.extend(filled.cells());
                    for column in filled.columns() {
                        dependents.of(column, |cells| waiting.extend(cells.cells()));
                    }
                }
            }
            let has_read = |(_, reads): &mut (Cell, Vec<Area>)| {
                reads.iter().any(|&area| first_in(&reached, area).is_some())
            };
            waiting.extend(unlinked.extract_if(.., has_read).map(|(cell, _)| cell));
        }
        self.dependents = Some(dependents);
        reached
    }

    /// Those of the stuck cells that are on a cycle or feed one, as their formulas read now. They
    /// are what is left after taking away, again and again, a cell that none of the rest reads.
    fn feeding_cycles(&self, stuck: &[Cell]) -> BTreeSet<Cell> {
        // Each cell that a stuck formula fills, with that formula's place. A column's are together.
        let cells_of = |(place, &anchor): (usize, &Cell)| {
            self.book.filled_by(anchor).cells().map(move |cell| (cell, place))
        };
        let mut cells: Vec<_> = stuck.iter().enumerate().flat_map(cells_of).collect();
        cells.sort_unstable();
        let each_in = |area: Area, visit: &mut dyn FnMut(usize)| {
            for column in area.columns().take(self.book.columns(area).len()) {
                let from = cells.partition_point(|(cell, _)| *cell < column.first());
                let inside = cells[from..].iter().take_while(|(cell, _)| column.contains(*cell));
                inside.for_each(|(_, place)| visit(*place));
            }
        };
        let reads: Vec<_> = stuck.iter().map(|&cell| self.reads(cell)).collect();
        // A range counts as one reader of its cells, as long as any of the rest reads it.
        let mut uses = FxHashMap::<Area, usize>::default();
        reads.iter().flatten().for_each(|&area| *uses.entry(area).or_default() += 1);
        let mut readers = vec![0usize; stuck.len()];
        for &area in uses.keys() {
            each_in(area, &mut |read| readers[read] += 1);
        }
        let mut unread: Vec<_> = (0..stuck.len()).filter(|&place| readers[place] == 0).collect();
        while let Some(place) = unread.pop() {
            for &area in &reads[place] {
                if *uses.entry(area).and_modify(|count| *count -= 1).or_default() > 0 {
                    continue;
                }
                each_in(area, &mut |read| {
                    readers[read] -= 1;
                    if readers[read] == 0 {
                        unread.push(read);
                    }
                });
            }
        }
        stuck
            .iter()
            .zip(readers)
            .filter(|(_, readers)| *readers > 0)
            .map(|(cell, _)| *cell)
            .collect()
    }
}

fn has_moved(before: &Scalar, now: &Scalar, threshold: f64) -> bool {
    match (before, now) {
        (Scalar::Number(before), Scalar::Number(now)) => {
            before != now && (now - before).abs() >= threshold
        }
        _ => before != now,
    }
}
