//! What a formula can see and do while it is evaluated.
//!
//! The evaluator never waits. When it meets a cell that is not done, or something it cannot do,
//! it makes a note in its workspace and goes on with an error value. The scheduler reads the
//! notes and throws that result away, so no function can swallow them.

use std::cell::{Cell as Shared, RefCell};

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::cache::Cache;
use super::{Cause, Engine, FunctionTable, Grid, Operand, Scope, Settings};
use crate::book::Book;
use crate::syntax::{Area, Cell, Expr, Source, Span};
use crate::value::{
    Array, BLANK, Conventions, ErrorValue, Limit, LimitExceeded, Message, Res, Scalar, text,
};

/// Stands in for a value that is not there.
const ABSENT: ErrorValue = ErrorValue::GettingData;
static ABSENT_VALUE: Scalar = Scalar::Error(ABSENT);

/// What a result depends on, other than the cells that its formula names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Influence {
    /// A macro, another file, or a function that is left out.
    Outside,
    Machine,
    Clock,
    Chance,
}

/// What an observer is told.
#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A part of the formula has come to this.
    Step(Span, &'a Operand),
    Read(Area),
    Coerced {
        from: &'a Scalar,
        to: &'a Scalar,
    },
    /// A cell met the criteria of a `COUNTIF` or one of its kin.
    Matched(Cell),
    /// `IF` or one of its kin asks for this argument.
    Chosen(Span),
    /// A range stood for one value: that of this cell, if it has one in line with the formula.
    Intersected(Area, Option<Area>),
    /// Until `Leave`, the steps are those of this defined name's formula or `LAMBDA`'s body.
    Enter(&'a Expr, Option<&'a str>),
    Leave,
}

pub type Observer<'a> = &'a dyn Fn(Event);

pub type Needs = smallvec::SmallVec<[Area; 2]>;

/// The notes of the formula being evaluated, and one thread's range cache.
#[derive(Default)]
pub struct Workspace {
    /// Ranges that were read too early. Only the first is sure to be needed: the rest were met
    /// while going on without it.
    needs: RefCell<Needs>,
    cause: RefCell<Option<Cause>>,
    influence: Shared<Option<Influence>>,
    strayed: Shared<bool>,
    random: RefCell<Option<Xoshiro256PlusPlus>>,
    noted: Shared<bool>,
    pub(super) spent: Shared<u64>,
    pub(super) cache: RefCell<Cache>,
    pub(super) calls: RefCell<std::collections::VecDeque<super::recall::CostlyCall>>,
    pub(super) totals: RefCell<super::totals::Resumable>,
}

impl Workspace {
    /// Whether there is nothing to note beside the result.
    #[inline]
    pub fn is_clean(&self) -> bool {
        !self.noted.get()
    }

    /// Takes the notes: the needs, the fault, and the influence and whether the formula strayed.
    pub fn finish(&self) -> (Needs, Option<Cause>, (Option<Influence>, bool)) {
        self.noted.set(false);
        self.random.take();
        (self.needs.take(), self.cause.take(), (self.influence.take(), self.strayed.take()))
    }
}

/// One workspace a thread. A copy of an engine starts without them.
#[derive(Default)]
pub struct Workspaces(std::sync::Mutex<Vec<Workspace>>);

impl Workspaces {
    pub fn take(&self) -> Workspace {
        self.0.lock().ok().and_then(|mut idle| idle.pop()).unwrap_or_default()
    }

    pub fn give_back(&self, work: Workspace) {
        if let Ok(mut idle) = self.0.lock() {
            idle.push(work);
        }
    }
}

impl Clone for Workspaces {
    fn clone(&self) -> Self {
        Self::default()
    }
}

#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub book: &'a Book,
    pub settings: &'a Settings,
    pub locale: Conventions,
    /// The formula's cell. Ask [`Cx::own_cell`] where the answer depends on it.
    pub at: Cell,
    /// Whether a range in place of one value stands for all its cells, or for one.
    pub arrays: bool,
    pub(super) in_cell: bool,
    /// `arrays` as it is at the top of the formula.
    pub(super) array_formula: bool,
    pub(super) depth: u32,
    pub(super) evaluation: u64,
    pub(super) scope: &'a Scope,
    pub(super) functions: &'static FunctionTable,
    pub(super) work: &'a Workspace,
    pub(super) observer: Option<Observer<'a>>,
}

impl Engine {
    #[inline]
    pub(super) fn context<'a>(&'a self, work: &'a Workspace) -> Cx<'a> {
        work.spent.set(0);
        Cx {
            book: &self.book,
            settings: &self.settings,
            locale: self.locale,
            at: Cell::default(),
            arrays: true,
            in_cell: true,
            array_formula: true,
            depth: 0,
            evaluation: self.evaluations,
            scope: &super::call::NO_NAMES,
            functions: self.functions,
            work,
            observer: None,
        }
    }
}

impl<'a> Cx<'a> {
    #[inline]
    pub fn tell(&self, event: Event) {
        if let Some(observer) = self.observer {
            observer(event);
        }
    }

    /// The same formula, with a range standing for all its cells.
    pub fn with_arrays(&self) -> Self {
        Self { arrays: true, ..*self }
    }

    pub fn is_observed(&self) -> bool {
        self.observer.is_some()
    }

    #[cold]
    fn note(&self) -> &Workspace {
        self.work.noted.set(true);
        self.work
    }

    #[cold]
    fn need(&self, area: Area) -> ErrorValue {
        let mut needs = self.note().needs.borrow_mut();
        if needs.last() != Some(&area) && needs.len() < 1 << 20 {
            needs.push(area);
        }
        ABSENT
    }

    #[cold]
    pub(super) fn fail(&self, cause: Cause) -> ErrorValue {
        self.note().cause.borrow_mut().get_or_insert(cause);
        // Whatever goes on regardless ends at its next `spend`.
        self.work.spent.set(u64::MAX);
        ABSENT
    }

    /// Gives up on the formula: its cell keeps its saved value, with a warning.
    pub fn unsupported(&self, cause: impl Into<Message>) -> ErrorValue {
        self.fail(Cause::Unsupported(cause.into()))
    }

    /// Counts steps of work. A loop whose length the arguments decide calls this first.
    #[inline]
    pub fn charge_work(&self, steps: u64) -> Res<()> {
        let (spent, most) =
            (self.work.spent.get().saturating_add(steps), self.settings.limits.work);
        self.work.spent.set(spent);
        if spent > most {
            Err(self.fail(Cause::Limit(LimitExceeded(Limit::Work, most))))
        } else {
            Ok(())
        }
    }

    /// Asks leave to make an array. An empty one is `#CALC!`.
    pub fn check_array_size(&self, rows: usize, cols: usize) -> Res<usize> {
        let most = self.settings.limits.array;
        match rows.saturating_mul(cols) {
            0 => Err(ErrorValue::Calc),
            size if size as u64 > most => {
                Err(self.fail(Cause::Limit(LimitExceeded(Limit::Array, most))))
            }
            // Huge arrays cost more, which bounds the memory of a formula that holds several.
            size => {
                self.charge_work(size as u64 * if size > 1 << 21 { 8 } else { 2 }).map(|()| size)
            }
        }
    }

    /// The array that has `value(row, col)` in each place.
    pub fn array<T: Into<Scalar>>(
        &self,
        rows: usize,
        cols: usize,
        mut value: impl FnMut(usize, usize) -> T,
    ) -> Res<Array> {
        let mut values = Vec::with_capacity(self.check_array_size(rows, cols)?);
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let value = value(row, col).into();
            // A text of its own is paid for by its size, which bounds the array's memory.
            if let Scalar::Text(text) = &value
                && arcstr::ArcStr::strong_count(text) == Some(1)
            {
                self.charge_work(16 + text.len() as u64)?;
            }
            values.push(value);
        }
        Ok(Array::new(cols, values))
    }

    /// `#VALUE!` when a text of so many characters is too long for a cell.
    pub fn text_fits(&self, length: usize) -> Res<()> {
        if length as u64 > self.settings.limits.text { Err(ErrorValue::Value) } else { Ok(()) }
    }

    /// A text result, unless it is too long for a cell.
    #[inline]
    pub fn text(&self, text: &str) -> Res<Scalar> {
        self.text_fits(text.len()).or_else(|_| self.text_fits(text::length(text)))?;
        Ok(text.into())
    }

    #[inline(always)]
    pub fn cell(&self, cell: Cell) -> &'a Scalar {
        self.tell(Event::Read(cell.into()));
        self.book.column(cell).map_or(Some(&BLANK), |column| column.done(cell.row)).unwrap_or_else(
            || {
                self.need(cell.into());
                &ABSENT_VALUE
            },
        )
    }

    /// The values of a range.
    #[inline(always)]
    pub fn read(&self, area: Area) -> Res<Grid<'a>> {
        self.tell(Event::Read(area));
        let columns = self.book.columns(area);
        if columns.iter().any(|column| column.first_pending(area.row_span()).is_some()) {
            return Err(self.need(area));
        }
        self.charge_work(columns.len() as u64)?;
        Ok(Grid::of_cells(columns, area, &self.work.spent))
    }

    /// The values of a range or an array, or a single value as a grid of one. It may be a
    /// whole sheet: go through it with [`Grid::each`], not row by row.
    #[inline]
    pub fn grid<'b>(&self, operand: &'b Operand) -> Res<Grid<'b>>
    where
        'a: 'b,
    {
        match operand {
            Operand::Range(area) => self.read(*area),
            Operand::Array(array) => {
                // An array of whole columns may stand for more values than anyone can go through.
                let size = array.rows() as u64 * array.cols() as u64;
                self.charge_work(if size > self.settings.limits.array { size } else { 0 })?;
                Ok(Grid::of_array(array, &self.work.spent))
            }
            Operand::One(value) => Ok(Grid::of_one(value, &self.work.spent)),
            Operand::Omitted => Ok(Grid::of_one(&BLANK, &self.work.spent)),
            _ => Err(ErrorValue::Value),
        }
    }

    /// The cell that the formula is in.
    pub fn own_cell(&self, asker: &str) -> Res<Cell> {
        if self.in_cell {
            return Ok(self.at);
        }
        Err(self.unsupported(format!(
            "{asker} depends on the formula's cell, and this formula is in none"
        )))
    }

    /// For parsing a text that the formula has made.
    pub fn source(&self, r1c1: bool) -> Source<'a> {
        let (lang, limits) = (self.locale.lang, &self.settings.limits);
        Source { resolver: &self.book.directory, lang, at: self.at, limits, typed: false, r1c1 }
    }

    /// Notes that the formula uses a range that its text does not name.
    pub fn reads_unnamed_range(&self) {
        self.note().strayed.set(true);
    }

    pub fn influenced_by(&self, influence: Influence) {
        let noted = &self.note().influence;
        noted.set(noted.get().max(Some(influence)));
    }

    /// The clock, as a serial number of the book's date system.
    pub fn now(&self) -> f64 {
        self.influenced_by(Influence::Clock);
        (self.settings.now)() - if self.locale.date1904 { 1462.0 } else { 0.0 }
    }

    /// A number from 0 up to 1. Each cell has a generator of its own, so its numbers do not
    /// depend on the order of calculation or on the number of threads.
    pub fn random(&self) -> f64 {
        self.influenced_by(Influence::Chance);
        let Cell { sheet, col, row } = self.at;
        let place = u64::from(sheet) << 40 | u64::from(col) << 24 | u64::from(row);
        let stream = if self.in_cell { place } else { !self.evaluation };
        let base = || Xoshiro256PlusPlus::seed_from_u64(self.settings.seed).next_u64();
        let mut random = self.work.random.borrow_mut();
        let random =
            random.get_or_insert_with(|| Xoshiro256PlusPlus::seed_from_u64(base() ^ stream));
        (random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    #[inline]
    fn coerced<T: Clone + Into<Scalar>>(&self, from: &Scalar, to: Res<T>) -> Res<T> {
        if let Some(observer) = self.observer.filter(|_| from.ok().is_ok()) {
            observer(Event::Coerced { from, to: &to.clone().into() });
        }
        to
    }

    #[inline]
    pub fn number(&self, value: &Scalar) -> Res<f64> {
        if let Scalar::Number(n) = value {
            Ok(*n)
        } else {
            self.coerced(value, value.to_number(self.locale))
        }
    }

    #[inline]
    pub fn boolean(&self, value: &Scalar) -> Res<bool> {
        if let Scalar::Bool(b) = value {
            Ok(*b)
        } else {
            self.coerced(value, value.to_bool(self.locale.lang))
        }
    }

    #[inline]
    pub fn string(&self, value: &Scalar) -> Res<crate::value::Text> {
        let text = value.to_text(self.locale);
        match value {
            Scalar::Text(own) => self.charge_work(own.len() as u64 / 16).and(text),
            _ => self.coerced(value, text),
        }
    }
}
