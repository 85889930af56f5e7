//! What a formula can see and do while it is evaluated.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::lambda::{NO_NAMES, Scope};
use super::observe::Observer;
use super::schedule::Demand;
use super::work::STEPS_BETWEEN_CHECKS;
use super::workspace::Workspace;
use super::{Cause, Engine, Event, Grid, Influence, Notice, Operand, Settings};
use crate::book::Book;
use crate::syntax::{Area, Cell, Source};
use crate::value::{BLANK, Conventions, ErrorValue, Message, Res, Scalar, date, message, text};

/// Stands in for a value that is not there.
const ABSENT: ErrorValue = ErrorValue::GettingData;
static ABSENT_VALUE: Scalar = Scalar::Error(ABSENT);

/// Any more needs than these are met at the formula's next attempt.
const MOST_NEEDS: usize = 1 << 20;

/// The context of a formula, which every function is given.
#[derive(Clone, Copy)]
pub struct Cx<'a> {
    pub book: &'a Book,
    pub settings: &'a Settings,
    pub locale: Conventions,
    /// The formula's cell. Ask [`Cx::own_cell`] where the answer depends on its row or column.
    pub at: Cell,
    /// Whether a range in place of one value stands for all its cells, or for one. A function
    /// that looks at this names the parameter concerned in `#[arrays(…)]`.
    pub arrays: bool,
    /// `arrays` as it is at the top of the formula.
    pub(super) array_formula: bool,
    pub(super) in_cell: bool,
    /// How many `LAMBDA` calls and defined names this is inside.
    pub(super) depth: u32,
    pub(super) scope: &'a Scope,
    pub(super) engine: &'a Engine,
    pub(super) work: &'a Workspace,
    pub(super) observer: Option<Observer<'a>>,
    /// These two let `fast` do its work. With both false, this is the plain interpreter.
    pub(super) takes_short_cuts: bool,
    pub(super) caches_ranges: bool,
}

impl Engine {
    /// The context in which a formula starts.
    #[inline]
    pub(super) fn context<'a>(&'a self, work: &'a Workspace) -> Cx<'a> {
        work.spent.set(0);
        work.checkpoint.set(self.settings.limits.work.min(STEPS_BETWEEN_CHECKS));
        Cx {
            book: &self.book,
            settings: &self.settings,
            locale: self.locale,
            at: Cell::default(),
            arrays: true,
            array_formula: true,
            in_cell: true,
            depth: 0,
            scope: &NO_NAMES,
            engine: self,
            work,
            observer: None,
            takes_short_cuts: !self.settings.plain,
            caches_ranges: self.settings.range_cache,
        }
    }
}

impl<'a> Cx<'a> {
    /// The same formula, with a range standing for all its cells.
    pub fn with_arrays(&self) -> Self {
        Self { arrays: true, ..*self }
    }

    /// For what is an array formula wherever it is used: a defined name, or a `LAMBDA`.
    pub(super) fn as_array_formula(&self) -> Self {
        Self { arrays: true, array_formula: true, ..*self }
    }

    /// Notes that a range was read before all its cells were done. Only a formula's first need is
    /// sure, since it goes on from there with a stand-in, and may take a branch that it should not.
    #[cold]
    fn need(&self, area: Area) -> ErrorValue {
        if !self.work.is_spoiled() {
            self.note_need(area, Demand::Needed);
        } else if self.guesses_needs() {
            self.note_need(area, Demand::Guessed);
        } else {
            self.end_work();
        }
        ABSENT
    }

    pub(super) fn note_need(&self, area: Area, demand: Demand) {
        self.work.has_notes.set(true);
        let notes = &mut *self.work.notes.borrow_mut();
        let is_new = notes.needs.last().is_none_or(|last| last.0 != area);
        if is_new && notes.cause.is_none() && notes.needs.len() < MOST_NEEDS {
            notes.needs.push((area, demand));
        }
    }

    #[cold]
    pub(super) fn fail(&self, cause: Cause) -> ErrorValue {
        if !self.work.is_spoiled() {
            self.work.has_notes.set(true);
            let notes = &mut *self.work.notes.borrow_mut();
            if let Cause::Limit(_) = cause {
                // A deep stack costs more than its steps tell.
                notes.wasted_steps = self.work.spent.get().min(self.settings.limits.work)
                    + 1000 * u64::from(self.depth);
            }
            notes.cause = Some(cause);
        }
        self.end_work();
        ABSENT
    }

    /// Whether the result is going to be thrown away.
    pub fn is_spoiled(&self) -> bool {
        self.work.is_spoiled()
    }

    /// Makes whatever goes on with a spoiled result end at its next [`Cx::charge_work`].
    fn end_work(&self) {
        self.work.spent.set(u64::MAX);
        self.work.checkpoint.set(0);
    }

    /// Gives up on the formula: its cell keeps its saved value, with a warning.
    pub fn unsupported(&self, cause: impl Into<Message>) -> ErrorValue {
        self.fail(Cause::Unsupported(cause.into()))
    }

    /// Leaves the formula without a value. A function that fails because it was told to stop has
    /// no fault of its own, and is called again by the next calculation.
    pub fn function_failed(&self, error: crate::Error) -> ErrorValue {
        let failed = Cause::Function(super::fault::FunctionFailure(error));
        self.fail(if self.engine.is_cancelled() { Cause::Cancelled } else { failed })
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
        self.book.done(cell).unwrap_or_else(|| {
            self.need(cell.into());
            &ABSENT_VALUE
        })
    }

    /// The values of a range.
    #[inline(always)]
    pub fn read(&self, area: Area) -> Res<Grid<'a>> {
        self.tell(Event::Read(area));
        let columns = self.book.columns(area);
        let in_doubt = self.columns_in_doubt(columns, area);
        if in_doubt.iter().any(|column| column.first_pending(area.row_span()).is_some()) {
            return Err(self.need(area));
        }
        self.charge_work(in_doubt.len() as u64)?;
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
        if let Some(cell) = self.own_cell_if_any() {
            return Ok(cell);
        }
        Err(self.unsupported(message!(
            "{asker} depends on the formula's cell, and this formula is in none",
            "{asker} dipende dalla cella della formula, e questa formula non è in una cella"
        )))
    }

    pub(super) fn own_cell_if_any(&self) -> Option<Cell> {
        self.work.notes.borrow_mut().uses.own_cell = true;
        self.in_cell.then_some(self.at)
    }

    /// Notes that a call's result follows from how it is written, and not from its values alone.
    pub fn depends_on_its_text(&self) {
        self.work.notes.borrow_mut().uses.own_cell = true;
    }

    /// Notes that a legacy formula takes one value of several, where Excel 365 would take them all.
    pub fn drops_values(&self) {
        self.notice(Notice::DroppedValues);
    }

    /// A formula has one notice, and any other says more than that of dropped values.
    pub(super) fn notice(&self, notice: Notice) {
        self.work.has_notes.set(true);
        let noted = &mut self.work.notes.borrow_mut().uses.notice;
        if matches!(noted, None | Some(Notice::DroppedValues)) {
            *noted = Some(notice);
        }
    }

    /// For parsing a text that the formula has made.
    pub fn source(&self, r1c1: bool) -> Source<'a> {
        self.work.notes.borrow_mut().uses.own_cell |= r1c1;
        let (lang, limits) = (self.locale.lang, &self.settings.limits);
        Source { resolver: &self.book.directory, lang, at: self.at, limits, typed: false, r1c1 }
    }

    /// Notes that the formula uses a range that its text does not name.
    pub fn reads_unnamed_range(&self) {
        self.work.has_notes.set(true);
        self.work.notes.borrow_mut().uses.unnamed_range = true;
    }

    pub fn influenced_by(&self, influence: Influence) {
        self.work.has_notes.set(true);
        let noted = &mut self.work.notes.borrow_mut().uses.influence;
        *noted = (*noted).max(Some(influence));
    }

    /// The clock, as a serial number of the book's date system.
    pub fn now(&self) -> Res<f64> {
        self.influenced_by(Influence::Clock);
        self.settings.clock.check().map_err(|cause| self.unsupported(cause))?;
        Ok((self.settings.clock.now)()
            - if self.locale.date1904 { date::TO_1904 as f64 } else { 0.0 })
    }

    /// A number from 0 up to 1. Each cell has a generator of its own, so its numbers do not
    /// depend on the order of calculation or on the number of threads.
    pub fn random(&self) -> f64 {
        self.influenced_by(Influence::Chance);
        (self.random_bits() >> 11) as f64 / (1u64 << 53) as f64
    }

    pub(super) fn random_bits(&self) -> u64 {
        self.work.has_notes.set(true);
        let mut random = self.work.random.borrow_mut();
        let random = random.get_or_insert_with(|| {
            let Cell { sheet, col, row } = self.at;
            let place = u64::from(sheet) << 40 | u64::from(col) << 24 | u64::from(row);
            let stream = if self.in_cell { place } else { !self.engine.evaluations };
            // Each round of an iteration draws anew.
            let round = u64::from(self.engine.cycles.round) << 32;
            let base = Xoshiro256PlusPlus::seed_from_u64(self.settings.seed ^ round).next_u64();
            Xoshiro256PlusPlus::seed_from_u64(base ^ stream)
        });
        random.next_u64()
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
