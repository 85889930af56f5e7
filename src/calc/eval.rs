//! The evaluator: a walk of the tree.

use std::sync::Arc;

use super::fast::Step;
use super::lambda::NO_NAMES;
use super::operators::sign_as_operator;
use super::{Cx, Event, Lambda, Operand};
use crate::book::Mode;
use crate::syntax::{Area, Expr, ExprKind, Name, Op, Ref, Sheets, TableRef, Unary};
use crate::value::{ErrorValue, Res, Scalar};

impl<'a> Cx<'a> {
    /// The result of a whole formula: one value or an array, without blanks.
    #[inline(always)]
    pub(super) fn formula(mut self, expr: &Expr, mode: &Mode) -> Operand {
        self.arrays = *mode != Mode::Legacy;
        self.array_formula = self.arrays;
        let result = match &expr.kind {
            ExprKind::Chain(first, rest) => self.chain(first, rest, true),
            _ => self.eval(expr),
        };
        match result {
            Operand::One(Scalar::Number(_) | Scalar::Text(_)) if self.charge_work(0).is_ok() => {
                result
            }
            _ => self.as_cells_hold_it(result),
        }
    }

    /// A reference becomes its values, and a blank becomes 0.
    pub(super) fn as_cells_hold_it(&self, result: Operand) -> Operand {
        let result = match result {
            Operand::One(_) => result,
            Operand::Lambda(_) => ErrorValue::Calc.into(),
            _ if self.arrays => self.values(result),
            _ => {
                let values = self.values(result);
                if values.size() != (1, 1) {
                    self.drops_values();
                }
                self.first(values).into()
            }
        };
        let shown =
            |value: &Scalar| if value.is_blank() { Scalar::Number(0.0) } else { value.clone() };
        let result = match result {
            Operand::One(Scalar::Blank) | Operand::Omitted => 0.0.into(),
            Operand::Array(array) => match self.check_array_size(array.rows(), array.cols()) {
                Ok(_) if !array.stored().contains(&Scalar::Blank) => Operand::Array(array),
                Ok(_) => self.map(Operand::Array(array), shown),
                Err(error) => error.into(),
            },
            _ => result,
        };
        self.charge_work(0).map_or_else(Into::into, |()| result)
    }

    /// What a part of a formula comes to. A reference stays a reference.
    #[inline(always)]
    pub fn eval(&self, expr: &Expr) -> Operand {
        match &expr.kind {
            ExprKind::Value(value) => Operand::One(value.clone()),
            ExprKind::Chain(first, rest) => self.chain(first, rest, false),
            _ if self.observer.is_some() => self.eval_observed(expr),
            _ => self.step(expr),
        }
    }

    #[cold]
    fn eval_observed(&self, expr: &Expr) -> Operand {
        let result = self.step(expr);
        self.tell(Event::Step(expr.span, &result));
        result
    }

    #[inline(always)]
    fn step(&self, expr: &Expr) -> Operand {
        match &expr.kind {
            ExprKind::Ref(reference) => self.reference(reference),
            ExprKind::Call(call) => self.call(call),
            _ => self.eval_rarer(expr),
        }
    }

    fn eval_rarer(&self, expr: &Expr) -> Operand {
        let result = match &expr.kind {
            ExprKind::Brackets(inner) => Ok(self.eval(inner)),
            ExprKind::Unary(op, inner) => self.unary(*op, inner),
            ExprKind::Array(array) => Ok(Operand::Array(array.clone())),
            ExprKind::Table(table) => self.table(table).map(Operand::Range),
            ExprKind::Name(name) => self.name(name),
            ExprKind::Local { depth, .. } => Ok(self.local(*depth)),
            ExprKind::Function(id) => Ok(Operand::Lambda(Lambda::of_function(*id))),
            ExprKind::Apply(parts) => self.apply(&parts[0], &parts[1..]),
            ExprKind::Unreadable(why) => {
                if why.other_file.is_some() {
                    self.influenced_by(super::Influence::Outside);
                }
                Err(self.unsupported(why.cause.clone()))
            }
            _ => Ok(Operand::Omitted),
        };
        result.unwrap_or_else(Into::into)
    }

    /// Like [`Cx::eval`], with the values in place of a reference.
    #[inline(always)]
    pub fn value(&self, expr: &Expr) -> Operand {
        if let Some(value) = self.peek(expr) {
            return Operand::One(value.clone());
        }
        match self.eval(expr) {
            one @ Operand::One(_) => one,
            other => self.values(other),
        }
    }

    /// One value, an array or `Omitted`. A legacy formula takes one cell of a range.
    #[inline]
    pub fn values(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Array(_) if operand.size() == (1, 1) => Operand::One(self.first(operand)),
            Operand::One(_) | Operand::Omitted | Operand::Array(_) => operand,
            Operand::Range(area) if area.is_cell() => Operand::One(self.cell(area.first()).clone()),
            _ => self
                .many_values(&operand)
                .inspect(|array| self.watch(array))
                .unwrap_or_else(Into::into),
        }
    }

    fn many_values(&self, operand: &Operand) -> Res<Operand> {
        match operand {
            Operand::Range(area) if self.arrays => {
                let grid = self.read(*area)?;
                Ok(self.remembering(self.key_of(Step::Values, [operand]), || {
                    let size = self.check_array_size(grid.distinct_rows(), grid.cols());
                    size.map_or_else(Into::into, |_| grid.to_array().into())
                }))
            }
            Operand::Range(area) => {
                self.drops_values();
                Ok(self.values(self.intersect(*area)?.into()))
            }
            Operand::Ranges(_, items) => {
                let (rows, cols) = operand.size();
                Ok(self.array(rows, cols, |r, c| self.first(items[r * cols + c].clone()))?.into())
            }
            _ => Err(ErrorValue::Value),
        }
    }

    /// The top left value.
    #[inline]
    pub fn first(&self, operand: Operand) -> Scalar {
        match operand {
            Operand::One(value) => value,
            Operand::Omitted => Scalar::Blank,
            Operand::Array(array) => array.get(0, 0).clone(),
            Operand::Range(area) => self.cell(area.first()).clone(),
            Operand::Ranges(_, items) => self.first(items[0].clone()),
            Operand::Union(_) | Operand::Lambda(_) => ErrorValue::Value.into(),
        }
    }

    /// The cell of a range that is in the formula's own row or column.
    fn intersect(&self, area: Area) -> Res<Area> {
        let at = if area.is_cell() { self.at } else { self.own_cell("@")? };
        let row = if area.rows() == 1 { area.top } else { at.row };
        let col = if area.cols() == 1 { area.left } else { at.col };
        let cell = area.overlap(crate::syntax::Cell { sheet: area.sheet, col, row }.into());
        self.tell(Event::Intersected(area, cell));
        cell.ok_or(ErrorValue::Value)
    }

    #[inline]
    fn reference(&self, reference: &Ref) -> Operand {
        let area = reference.area(self.at);
        match reference.sheets {
            Sheets::Span(a, b) if a != b => Operand::Union(
                reference.sheet_span(self.at).map(|sheet| Area { sheet, ..area }).collect(),
            ),
            _ => Operand::Range(area),
        }
    }

    fn table(&self, table: &TableRef) -> Res<Area> {
        let area = table.area.ok_or(ErrorValue::Ref)?;
        if !table.is_this_row() {
            return Ok(area);
        }
        let row = self.own_cell("[@]")?.row;
        area.overlap(Area { top: row, bottom: row, ..area }).ok_or(ErrorValue::Value)
    }

    /// A name's formula is always an array formula, seen from the cell that uses it.
    fn name(&self, name: &Name) -> Res<Operand> {
        let Some(defined) = self.book.directory.definition(name, self.at.sheet) else {
            return self
                .engine
                .closure_named(&name.text)
                .map(Operand::Lambda)
                .ok_or(ErrorValue::Name);
        };
        self.work.notes.borrow_mut().uses.own_cell |= defined.moves;
        if let ExprKind::Ref(reference) = &defined.expr.kind {
            return Ok(self.reference(reference));
        }
        let cx = self.as_array_formula();
        self.remembering_name(defined, || cx.nested(&NO_NAMES, &defined.expr, Some(&defined.name)))
    }

    fn unary(&self, op: Unary, inner: &Expr) -> Res<Operand> {
        Ok(match op {
            Unary::Plus | Unary::Minus | Unary::Percent => {
                let mut value = self.value(inner);
                if let Some((op, by)) = sign_as_operator(op) {
                    self.operate_on_operands(op, &mut value, by.into(), false);
                }
                value
            }
            Unary::Single => match self.eval(inner) {
                Operand::Range(area) => self.intersect(area)?.into(),
                other => self.first(other).into(),
            },
            Unary::Spill => {
                let operand = self.eval(inner);
                let anchor =
                    operand.areas().map(|_| operand.area().filter(|area| area.is_cell()))?;
                let anchor = anchor.ok_or(ErrorValue::Ref)?.first();
                let value = self.cell(anchor);
                match self.book.block(anchor) {
                    Some(area) => area.into(),
                    None if self.book.shape(anchor).is_none() => return Err(ErrorValue::Ref),
                    None if *value == ErrorValue::Spill.into() => return Err(ErrorValue::Ref),
                    None => Area::from(anchor).into(),
                }
            }
        })
    }

    /// Excel rounds off the error of a formula's very last addition or subtraction: `outermost`.
    fn chain(&self, first: &Expr, rest: &[(Op, Expr)], outermost: bool) -> Operand {
        if rest[0].0.joins_references() {
            return rest.iter().fold(self.eval(first), |left, (op, operand)| {
                let joined = self
                    .join_references(*op, &left, &self.eval(operand))
                    .unwrap_or_else(Into::into);
                self.tell(Event::Step(first.span.to(operand.span), &joined));
                joined
            });
        }
        let mut left = self.value(first);
        for (place, (op, operand)) in rest.iter().enumerate() {
            let last = outermost && place + 1 == rest.len();
            match (&mut left, self.peek(operand)) {
                (Operand::One(a), Some(b)) => *a = self.operate(*op, a, b, last),
                (left, _) => self.operate_on_operands(*op, left, self.value(operand), last),
            }
            self.tell(Event::Step(first.span.to(operand.span), &left));
        }
        left
    }

    fn join_references(&self, op: Op, left: &Operand, right: &Operand) -> Res<Operand> {
        let (left, right) = (left.areas()?, right.areas()?);
        self.charge_work((left.len() * right.len()) as u64 * 16)?;
        let mut both = left.iter().chain(right).copied();
        if both.any(|area| area.sheet != left[0].sheet) {
            return Err(ErrorValue::Value);
        }
        let both = left.iter().chain(right).copied();
        let areas: Arc<[Area]> = match op {
            Op::Union => both.collect(),
            Op::Intersect => {
                left.iter().flat_map(|a| right.iter().filter_map(|b| a.overlap(*b))).collect()
            }
            _ => {
                self.reads_unnamed_range();
                both.reduce(Area::around).into_iter().collect()
            }
        };
        match *areas {
            [] => Err(ErrorValue::Null),
            [area] => Ok(area.into()),
            _ => Ok(Operand::Union(areas)),
        }
    }
}
