//! Calculation: one evaluator that only reads the book, and a scheduler that writes it.

mod batch;
mod cache;
mod call;
mod context;
mod dependents;
mod edit;
mod eval;
mod function;
mod grid;
mod operand;
mod operators;
mod param;
mod recall;
mod schedule;
mod spill;
mod totals;
mod whatif;

use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use cache::{Key, Ranked};
pub use call::{Lambda, Scope};
pub use context::{Cx, Event, Influence, Observer};
pub use dependents::inputs;
pub use edit::Content;
pub(crate) use function::functions;
pub use function::{Args, Function, FunctionTable, Output};
pub use grid::Grid;
pub use operand::Operand;
pub use operators::power;
pub use param::{Lazy, OrBlank, Param, Rest, Whole};
pub use totals::{Criteria, Totals};

use crate::book::{Book, Mode};
use crate::syntax::{Area, Cell, Expr};
use crate::value::{Conventions, Lang, LimitExceeded, Limits, Message};
use context::Workspace;

/// What the outside world hands to a calculation.
#[derive(Clone)]
pub struct Settings {
    pub lang: Lang,
    /// `None` for the usual one of `lang`.
    pub locale: Option<crate::value::Locale>,
    pub seed: u64,
    /// The clock, as a serial number of the 1900 date system.
    pub now: Arc<dyn Fn() -> f64 + Send + Sync>,
    /// The clock's year.
    pub year: i32,
    pub limits: Limits,
    pub threads: usize,
    pub range_cache: bool,
    /// Turns off everything under `fast`.
    pub plain: bool,
}

/// Why a formula has no value.
#[derive(Clone, Debug, PartialEq)]
pub enum Cause {
    Cycle(Vec<Cell>),
    /// A defined name is defined by itself.
    CircularName(String),
    Limit(LimitExceeded),
    Unsupported(Message),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Fault {
    /// Where it arose; `None` in a formula that is in no cell.
    pub cell: Option<Cell>,
    pub cause: Cause,
}

pub type Calculated<T> = Result<T, Arc<Fault>>;

/// A book, and what it takes to keep it calculated.
#[derive(Clone)]
pub struct Engine {
    pub book: Book,
    settings: Settings,
    locale: Conventions,
    functions: &'static FunctionTable,
    /// Built at the first edit that follows a calculation.
    dependents: Option<dependents::Dependents>,
    started: bool,
    /// Cells that have no value. They stay pending, and an edit gives them another try.
    faults: FxHashMap<Cell, Arc<Fault>>,
    /// Pending formulas that may spill. No empty cell can be trusted until they are done.
    unsettled: Vec<Cell>,
    /// How many cells the spills have grown by.
    spilled: u64,
    /// Formulas that had no room to spill.
    blocked: Vec<Cell>,
    /// Cells that read what their text does not name. Every edit reaches them.
    strays: FxHashSet<Cell>,
    /// The cells at which iterative calculation has cut a cycle.
    cut: FxHashSet<Cell>,
    /// Cells that called on chance, the clock or the machine.
    pub influenced: FxHashMap<Cell, Influence>,
    /// Cells that could not be calculated and kept their saved value, with the cause.
    pub kept: BTreeMap<Cell, Message>,
    /// When set, the cells in the order in which they were calculated.
    pub order: Option<Vec<Cell>>,
    /// Counts the formulas evaluated in no cell, so that each draws its own random numbers.
    evaluations: u64,
    workspaces: context::Workspaces,
}

impl Engine {
    pub fn new(book: Book, functions: &'static FunctionTable, settings: Settings) -> Self {
        let spills = |sheet| {
            let shapes = &book.sheet(sheet).shapes;
            let any = shapes.iter().any(|shape| shape.mode == Mode::Dynamic);
            any.then(|| book.sheet(sheet).formula_cells(sheet)).into_iter().flatten()
        };
        let dynamic =
            |cell: &Cell| book.shape(*cell).is_some_and(|shape| shape.mode == Mode::Dynamic);
        Self {
            unsettled: book.own_sheets().flat_map(spills).filter(dynamic).collect(),
            locale: Conventions {
                lang: settings.lang,
                locale: settings.locale,
                date1904: book.date1904,
                year: settings.year,
            },
            book,
            settings,
            functions,
            dependents: None,
            started: false,
            faults: FxHashMap::default(),
            spilled: 0,
            blocked: Vec::new(),
            strays: FxHashSet::default(),
            cut: FxHashSet::default(),
            influenced: FxHashMap::default(),
            kept: BTreeMap::new(),
            order: None,
            evaluations: 0,
            workspaces: context::Workspaces::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn locale(&self) -> Conventions {
        self.locale
    }

    /// Calculates the cells of a range, and whatever they need. Those without a fault are
    /// calculated even when one has a fault, which is the one returned.
    pub fn calculate(&mut self, area: Area) -> Calculated<()> {
        self.settle();
        self.demand(area);
        // Going round a cycle can move a spill once more.
        if !self.unsettled.is_empty() {
            self.settle();
            self.demand(area);
        }
        let pending = self.book.next_pending(area, area.first());
        pending.and_then(|cell| self.fault(cell)).map_or(Ok(()), |fault| Err(fault.clone()))
    }

    /// Calculates every sheet, as [`Engine::calculate`] does a range.
    pub fn calculate_all(&mut self) -> Calculated<()> {
        let sheets: Vec<_> = self.book.own_sheets().collect();
        let results: Vec<_> =
            sheets.into_iter().map(|sheet| self.calculate(Area::whole(sheet))).collect();
        results.into_iter().collect()
    }

    /// Why a cell that was asked for has no value.
    pub fn fault(&self, cell: Cell) -> Option<&Arc<Fault>> {
        self.faults.get(&self.book.anchor(cell))
    }

    /// The value or array of a formula that is in no cell. `at` is where it was parsed.
    pub fn evaluate(&mut self, expr: &Expr, at: Cell) -> Calculated<Operand> {
        self.evaluations += 1;
        self.complete(|cx| Cx { at, in_cell: false, ..cx }.formula(expr, &Mode::Dynamic))
    }

    /// The range that a reference or a defined name stands for, if it is one.
    pub fn locate(&mut self, expr: &Expr, at: Cell) -> Calculated<Option<Area>> {
        let find = |cx: Cx| Cx { at, in_cell: false, ..cx }.eval(expr);
        // A plain reference needs no calculation, which spares an edit from causing one.
        let (work, read) = (Workspace::default(), std::cell::Cell::new(false));
        let observer = |event: Event| read.set(read.get() || matches!(event, Event::Read(_)));
        let found = find(Cx { observer: Some(&observer), ..self.context(&work) });
        let plain = work.is_clean() && !read.get();
        Ok(if plain { found.area() } else { self.complete(find)?.area() })
    }

    /// Evaluates once more a formula whose inputs are all done, for `observer` to watch. With a
    /// mode it is the formula of the cell `at`; without, the one just given to `evaluate`.
    pub fn observe(
        &self,
        expr: &Expr,
        at: Cell,
        mode: Option<&Mode>,
        observer: Observer,
    ) -> Operand {
        let work = Workspace::default();
        let cx =
            Cx { at, in_cell: mode.is_some(), observer: Some(observer), ..self.context(&work) };
        cx.formula(expr, mode.unwrap_or(&Mode::Dynamic))
    }

    /// The ranges that a calculated cell's formula reads, `INDIRECT` and `OFFSET` included.
    pub fn reads(&self, cell: Cell) -> Vec<Area> {
        let (anchor, reads) = (self.book.anchor(cell), std::cell::RefCell::new(Vec::new()));
        let Some(shape) = self.book.shape(anchor) else { return Vec::new() };
        if let Mode::Table(_) = shape.mode {
            return self.table_edges(anchor).into_iter().flatten().collect();
        }
        self.observe(&shape.expr, anchor, Some(&shape.mode), &|event| {
            if let Event::Read(area) = event {
                reads.borrow_mut().push(area);
            }
        });
        reads.into_inner()
    }

    /// Runs `attempt` until the cells that it reads are done.
    fn complete(&mut self, attempt: impl Fn(Cx) -> Operand) -> Calculated<Operand> {
        self.settle();
        loop {
            let work = self.workspaces.take();
            let result = attempt(self.context(&work));
            let (needs, cause, _) = work.finish();
            self.workspaces.give_back(work);
            let Some((&first, guesses)) = needs.split_first() else {
                return cause
                    .map_or(Ok(result), |cause| Err(Arc::new(Fault { cell: None, cause })));
            };
            self.calculate(first)?;
            guesses.iter().for_each(|&area| self.demand(area));
        }
    }
}
