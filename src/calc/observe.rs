//! Watching the one evaluator at work, which is how `explain`, `trace` and `verify` know what it did.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::workspace::Workspace;
use super::{Cx, Engine, Operand};
use crate::book::{Mode, Shape};
use crate::syntax::{Area, Cell, Expr, Span};
use crate::value::Scalar;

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

impl<'a> Cx<'a> {
    /// An observer is to see every step, so it goes without the speed-ups.
    pub(super) fn observed_by(self, observer: Observer<'a>) -> Self {
        Self { observer: Some(observer), takes_short_cuts: false, caches_ranges: false, ..self }
    }

    #[inline]
    pub fn tell(&self, event: Event) {
        if let Some(observer) = self.observer {
            observer(event);
        }
    }
}

impl Engine {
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
        let cx = Cx { at, in_cell: mode.is_some(), ..self.context(&work) };
        cx.observed_by(observer).formula(expr, mode.unwrap_or(&Mode::Dynamic))
    }

    /// The first value that a formula would give in another cell, if all that it reads there is done.
    pub fn value_elsewhere(&self, shape: &Shape, at: Cell) -> Option<Scalar> {
        let work = self.workspaces.take();
        let cx = Cx { at, ..self.context(&work) };
        let value = cx.first(cx.formula(&shape.expr, self.mode_of(shape)));
        let is_spoiled = work.is_spoiled();
        work.finish();
        self.workspaces.give_back(work);
        Some(value).filter(|_| !is_spoiled)
    }

    /// The ranges that a calculated cell's formula reads, `INDIRECT` and `OFFSET` included.
    pub fn reads(&self, cell: Cell) -> Vec<Area> {
        let (anchor, reads) = (self.book.anchor(cell), RefCell::new(Vec::new()));
        let Some(shape) = self.book.shape(anchor) else { return Vec::new() };
        if let Mode::Table(_) = shape.mode {
            return self.table_edges(anchor).into_iter().flatten().collect();
        }
        let observer = |event: Event| {
            if let Event::Read(area) = event {
                reads.borrow_mut().push(area);
            }
        };
        // A range is read before any index of it is asked, so the indexes hide no read.
        let work = self.workspaces.take();
        let cx = Cx { at: anchor, ..self.context(&work) };
        Cx { caches_ranges: cx.caches_ranges, ..cx.observed_by(&observer) }
            .formula(&shape.expr, self.mode_of(shape));
        work.finish();
        self.workspaces.give_back(work);
        reads.into_inner()
    }
}

/// The first of `cells`, in column order, that is in `area`.
pub fn first_in(cells: &BTreeSet<Cell>, area: Area) -> Option<Cell> {
    let mut from = area.first();
    loop {
        let next = *cells.range(from..).next()?;
        if area.contains(next) {
            return Some(next);
        } else if next.sheet != area.sheet || next.col > area.right {
            return None;
        }
        from = Cell { col: next.col + u16::from(next.row > area.bottom), row: area.top, ..next };
    }
}
