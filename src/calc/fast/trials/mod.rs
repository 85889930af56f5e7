//! Trials: the same cells calculated again and again for other inputs, as in a sweep or a data table.
//!
//! Most of a trial's time would go into finding out, once more, what its inputs reach and in which
//! order to calculate that. So both are kept for each set of inputs that keeps changing. The order
//! is only a hint: a cell that turns out to need something else is left to the scheduler.

mod play;
mod tape;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::SpeedUp;
use crate::calc::dependents::Dependents;
use crate::calc::{Cx, Engine};
use crate::syntax::{Area, Cell};
use crate::threads;
use crate::value::Scalar;
use tape::Tape;

const MOST_PLANS: usize = 64;
const MOST_CELLS: usize = 1 << 21;
/// A trial of fewer cells than this is as quick without a plan.
const FEWEST_CELLS: usize = 4;
/// A data table is shared out when each thread gets so many of its cells.
const TRIALS_A_THREAD: usize = 8;

#[derive(Clone, Default)]
struct Plan {
    trials: u64,
    /// All that the inputs reach, as parts of columns. Empty if that is left to the edits.
    reached: Arc<[Area]>,
    tape: Option<Arc<Tape>>,
    /// What the tape works on.
    registers: Vec<Scalar>,
}

/// They hold for as long as no formula changes.
#[derive(Clone, Default)]
pub struct Plans {
    /// By the inputs that change.
    plans: FxHashMap<Vec<Cell>, Plan>,
    cells: usize,
    /// The inputs of the trial whose order is being recorded.
    recording: Option<Vec<Cell>>,
}

impl Engine {
    /// To be called when a formula or a name changes.
    #[inline]
    pub(in crate::calc) fn forget_plans(&mut self) {
        if !self.plans.plans.is_empty() && std::mem::take(&mut self.plans).recording.is_some() {
            self.order = None;
        }
    }

    /// To be called before a trial's values are put in `inputs`.
    pub(in crate::calc) fn begin_trial(&mut self, inputs: &[Cell]) {
        if let Some(recorded) = self.plans.recording.take() {
            self.make_plan(recorded);
        }
        // Where cycles have a meaning, every read calculates the whole book in an order of its own.
        if self.settings.plain || self.allows_cycles() || self.book.precision_as_displayed {
            return;
        }
        let plans = &mut self.plans.plans;
        if !plans.contains_key(inputs) && plans.len() < MOST_PLANS {
            plans.insert(inputs.into(), Plan::default());
        }
        let Some(plan) = plans.get_mut(inputs) else { return };
        plan.trials += 1;
        // The first trials may take other branches than most, so the order is recorded anew, ever
        // more rarely: at the trials 2, 32, 512 and so on.
        let is_due = plan.trials.is_power_of_two() && plan.trials.ilog2() % 4 == 1;
        if is_due && self.order.is_none() && self.plans.cells < MOST_CELLS {
            (self.plans.recording, self.order) = (Some(inputs.into()), Some(Vec::new()));
        }
        for area in plan.reached.iter() {
            self.book.column_mut(area.first()).reopen_rows(area.row_span());
        }
        if !plan.reached.is_empty() {
            SpeedUp::TrialReopened.used();
            self.note_change();
        }
    }

    /// To be called when the values are in. It calculates what such a trial has needed before.
    pub(in crate::calc) fn rehearse_trial(&mut self, inputs: &[Cell]) {
        let plan = self.plans.plans.get_mut(inputs).filter(|_| self.plans.recording.is_none());
        let Some(Plan { tape: Some(tape), registers, .. }) = plan else { return };
        let (tape, mut registers) = (tape.clone(), std::mem::take(registers));
        // A failure is met again by whoever reads a cell.
        if self.prepare().is_ok() {
            self.play(&tape, &mut registers);
        }
        if let Some(plan) = self.plans.plans.get_mut(inputs) {
            plan.registers = registers;
        }
    }

    fn make_plan(&mut self, inputs: Vec<Cell>) {
        let order = self.order.take().unwrap_or_default();
        if order.len() < FEWEST_CELLS {
            return;
        }
        // To reopen far more than a trial calculates would cost more than following the links.
        let reached = self.reached_by(&inputs, 8 * order.len()).unwrap_or_default().into();
        let (tape, registers) = Tape::new(self, &order);
        if let Some(plan) = self.plans.plans.get_mut(&inputs) {
            self.plans.cells += order.len();
            *plan = Plan { reached, tape: Some(Arc::new(tape)), registers, trials: plan.trials };
        }
    }

    /// Every formula that names one of `inputs`, or names one that does. `None` if there are more
    /// than `most`, or if one may fill other cells too.
    fn reached_by(&mut self, inputs: &[Cell], most: usize) -> Option<Vec<Area>> {
        self.dependents.get_or_insert_with(|| Dependents::new(&self.book));
        let (mut waiting, mut reached) = (inputs.to_vec(), FxHashSet::default());
        let mut seen_areas = FxHashSet::default();
        while let Some(cell) = waiting.pop() {
            self.dependents.as_ref()?.of(cell.into(), |readers| {
                if seen_areas.insert(readers) {
                    let formulas = readers.cells().filter(|&cell| self.book.shape(cell).is_some());
                    waiting.extend(formulas.filter(|&cell| reached.insert(cell)));
                }
            });
            let fills_others = self.may_spill(cell) || self.book.block(cell).is_some();
            if fills_others || reached.len() > most || seen_areas.len() > 8 * most {
                return None;
            }
        }
        let mut cells: Vec<_> = reached.into_iter().collect();
        cells.sort_unstable();
        let columns = cells.chunk_by(|a, b| Cell { row: a.row + 1, ..*a } == *b);
        Some(columns.map(|run| Area::from(run[0]).around(run[run.len() - 1].into())).collect())
    }
}

impl Cx<'_> {
    /// What `run` makes of the trials `0..count` in a copy of the engine. Trials that do not bear
    /// on each other are shared out among the threads, and then there is a result for each share.
    pub(in crate::calc) fn sharing_trials<T: Send>(
        &self,
        mut copy: Engine,
        count: usize,
        run: impl Fn(Engine, Range<usize>) -> T + Sync,
    ) -> Vec<T> {
        let room = self.settings.limits.memory / self.engine.memory.estimate.max(1) / 2;
        let shares = self.settings.threads.min(count / TRIALS_A_THREAD).min(room as usize);
        if shares <= 1 || self.engine.allows_cycles() || !self.takes_short_cuts {
            return vec![run(copy, 0..count)];
        }
        SpeedUp::TrialThreads.used();
        copy.use_one_thread();
        let parts = (0..shares).map(|share| count * share / shares..count * (share + 1) / shares);
        threads::map(parts.collect(), shares, |trials| run(copy.clone(), trials))
    }
}
