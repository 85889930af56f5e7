//! The interpreter: an evaluator that only reads the book, and a scheduler that writes it.
//!
//! Everything that exists only for speed is under `fast`, and must agree with the rest.

mod call;
mod context;
mod criterion;
mod data_table;
mod dependents;
mod edit;
mod eval;
mod fast;
mod fault;
mod function;
mod grid;
mod iterate;
mod lambda;
mod matching;
mod memory;
mod observe;
mod operand;
mod operators;
mod param;
mod saved;
mod schedule;
mod settings;
mod spill;
mod totals;
mod work;
mod workspace;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Instant;

use rustc_hash::{FxHashMap, FxHashSet};

pub use context::Cx;
pub use criterion::{Criterion, Key};
pub use data_table::table_in_table;
pub use dependents::{inputs, reach};
pub use edit::Content;
#[cfg(test)]
pub use fast::SpeedUp;
pub use fast::{take_formulas_as_typed, typed_shape};
pub use fault::{Calculated, Cause, Fault};
pub(crate) use function::functions;
pub use function::{Args, Function, FunctionTable, Output};
pub use grid::Grid;
pub use lambda::Lambda;
pub use matching::{Condition, Matching};
pub use observe::{Event, first_in};
pub use operand::Operand;
pub use operators::power;
pub use param::{Lazy, OrBlank, Param, Rest, Whole};
pub use settings::{Clock, Settings};
pub use totals::{Counting, Order, Tally, Totals};
pub use workspace::{Influence, Notice};

use crate::book::{Book, Mode};
use crate::syntax::{Area, Cell, Expr};
use crate::value::{Conventions, Message};
use schedule::Demand;
use workspace::Workspace;

/// A book, and what it takes to keep it calculated.
#[derive(Clone)]
pub struct Engine {
    pub book: Book,
    settings: Settings,
    locale: Conventions,
    functions: &'static FunctionTable,
    /// Asked now and then whether to give the calculation up.
    pub cancel_when: Option<Arc<dyn Fn() -> bool + Send + Sync>>,
    pub deadline: Option<Instant>,
    /// A program's own functions, by their names in lower case.
    closures: FxHashMap<String, Lambda>,
    /// Built when an edit or a spill first needs it.
    dependents: Option<dependents::Dependents>,
    /// Until the first calculation, every formula is pending and an edit has nothing to reach.
    started: bool,
    /// Whether this is the copy in which a data table tries its inputs.
    fills_a_table: bool,
    faults: fault::Faults,
    saved: saved::SavedResults,
    memory: memory::Memory,
    spills: spill::Spills,
    cycles: iterate::Cycles,
    /// Cells that read what their text does not name, as `INDIRECT` does. Every edit reaches them.
    unnamed_readers: FxHashSet<Cell>,
    /// Cells that called on chance, the clock or the machine.
    pub influenced: FxHashMap<Cell, Influence>,
    /// Cells that could not be calculated and kept their saved value, with the cause.
    pub kept: BTreeMap<Cell, Message>,
    pub notices: BTreeMap<Cell, Notice>,
    /// When set, the cells in the order in which they were calculated.
    pub order: Option<Vec<Cell>>,
    /// Counts the formulas evaluated in no cell, so that each draws its own random numbers.
    evaluations: u64,
    /// Goes up whenever a cell that was done may have changed.
    epoch: u64,
    workspaces: workspace::Workspaces,
    plans: fast::Plans,
}

impl Engine {
    pub fn new(book: Book, functions: &'static FunctionTable, settings: Settings) -> Self {
        let mut engine = Self {
            locale: Conventions {
                lang: settings.lang,
                locale: settings.locale,
                date1904: book.date1904,
                year: settings.clock.year,
            },
            memory: memory::Memory::new(&book, settings.limits.memory),
            book,
            settings,
            functions,
            cancel_when: None,
            deadline: None,
            closures: Default::default(),
            saved: Default::default(),
            dependents: None,
            started: false,
            fills_a_table: false,
            faults: Default::default(),
            spills: Default::default(),
            cycles: Default::default(),
            unnamed_readers: Default::default(),
            influenced: Default::default(),
            kept: BTreeMap::new(),
            notices: BTreeMap::new(),
            order: None,
            evaluations: 0,
            epoch: 0,
            workspaces: Default::default(),
            plans: Default::default(),
        };
        engine.adopt_saved_spills();
        engine
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Whether any saved result may have been replaced.
    pub fn has_started(&self) -> bool {
        self.started
    }

    pub fn locale(&self) -> Conventions {
        self.locale
    }

    /// Calculates the cells of some ranges and whatever they need, up to the first that has a fault.
    pub fn require(&mut self, areas: &[Area]) -> Calculated<()> {
        self.calculate_areas(areas, Demand::Needed)
    }

    /// Like [`Engine::require`], but goes on past a fault. The first is the one returned.
    pub fn calculate(&mut self, area: Area) -> Calculated<()> {
        self.calculate_areas(&[area], Demand::Wanted)
    }

    /// Calculates every sheet, as [`Engine::calculate`] does a range.
    pub fn calculate_all(&mut self) -> Calculated<()> {
        self.calculate_areas(&self.book.whole_sheets(), Demand::Wanted)
    }

    fn calculate_areas(&mut self, areas: &[Area], demand: Demand) -> Calculated<()> {
        self.prepare()?;
        let mut outcome = Ok(());
        for &area in areas {
            self.demand(area, demand);
            outcome = outcome.and_then(|()| self.first_fault(area));
            if outcome.is_err() && demand == Demand::Needed {
                break;
            }
        }
        self.faults.halted().and(outcome)
    }

    /// Does what comes before any cell can be trusted: the spills, and the cycles if they have a
    /// meaning.
    fn prepare(&mut self) -> Calculated<()> {
        self.faults.start();
        self.recount_memory_if_full();
        if self.allows_cycles() {
            self.calculate_with_cycles();
        } else {
            self.settle_spills();
        }
        self.faults.halted()
    }

    /// The value or array of a formula that is in no cell. `at` is where it was parsed.
    pub fn evaluate(&mut self, expr: &Expr, at: Cell) -> Calculated<Operand> {
        self.evaluations += 1;
        self.complete(|cx| Cx { at, in_cell: false, ..cx }.formula(expr, &Mode::Dynamic))
    }

    /// The range that a reference or a defined name stands for, if it is one.
    pub fn locate(&mut self, expr: &Expr, at: Cell) -> Calculated<Option<Area>> {
        let find = |cx: Cx| Cx { at, in_cell: false, ..cx }.eval(expr);
        // A reference that reads no cell needs no calculation, which spares an edit from causing one.
        let (work, has_read) = (Workspace::default(), std::cell::Cell::new(false));
        let observer = |event: Event| {
            if let Event::Read(_) = event {
                has_read.set(true);
            }
        };
        let found = find(self.context(&work).observed_by(&observer));
        if work.is_clean() && !has_read.get() {
            return Ok(found.area());
        }
        Ok(self.complete(find)?.area())
    }

    /// Runs `attempt` until the cells that it reads are done.
    fn complete(&mut self, attempt: impl Fn(Cx) -> Operand) -> Calculated<Operand> {
        self.prepare()?;
        loop {
            let work = self.workspaces.take();
            let result = attempt(self.context(&work));
            let notes = work.finish();
            self.workspaces.give_back(work);
            if let Some(cause) = notes.cause {
                return Err(Arc::new(Fault { cell: None, cause }));
            } else if notes.needs.is_empty() {
                return Ok(result);
            }
            for (area, demand) in notes.needs {
                self.demand(area, demand);
                self.faults.halted()?;
                if demand == Demand::Needed {
                    self.first_fault(area)?;
                }
            }
        }
    }
}
