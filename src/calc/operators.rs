//! The operators on values, and their spread over arrays.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Cx, Operand};
use crate::syntax::Op;
use crate::value::{Array, BLANK, ErrorValue, Res, Scalar, number};

/// `^` and `POWER`.
pub fn power(base: f64, exponent: f64) -> Res<f64> {
    let root = (1.0 / exponent).round();
    match base {
        0.0 if exponent == 0.0 => Err(ErrorValue::Num),
        0.0 if exponent < 0.0 => Err(ErrorValue::Div0),
        // Excel takes odd roots of negative numbers.
        ..0.0 if root.abs() % 2.0 == 1.0 && 1.0 / root == exponent => Ok(-(-base).powf(exponent)),
        _ => Ok(base.powf(exponent)),
    }
}

/// The rows and columns of the result of broadcasting `operands`, and how many rows it takes
/// before they only repeat.
pub(super) fn broadcast<'a>(
    operands: impl Iterator<Item = &'a Operand> + Clone,
) -> (usize, usize, usize) {
    let larger = |(rows, cols): (usize, usize), (r, c): (usize, usize)| (rows.max(r), cols.max(c));
    let (rows, cols) = operands.clone().map(Operand::size).fold((1, 1), larger);
    let distinct = |operand: &Operand| match operand {
        Operand::Array(array) => array.distinct_rows(rows),
        Operand::Ranges(..) => rows,
        _ => 1,
    };
    (rows, cols, operands.map(distinct).max().unwrap_or(1))
}

impl Cx<'_> {
    /// Puts `a op b` in place of `a`.
    #[inline(always)]
    pub(super) fn operate(&self, op: Op, a: &mut Scalar, b: &Scalar, last: bool) {
        *a = match (&*a, b) {
            (Scalar::Number(x), Scalar::Number(y)) if op != Op::Join => {
                arithmetic(op, *x, *y, last)
            }
            _ => self.operate_on_any(op, a, b, last).unwrap_or_else(Scalar::Error),
        }
    }

    /// Where it can, this works in the left array's own memory.
    pub(super) fn operate_on_arrays(
        &self,
        op: Op,
        left: Operand,
        right: Operand,
        last: bool,
    ) -> Operand {
        let lined_up = |a: &Array| match &right {
            Operand::Array(b) => {
                a.stored().len() == b.stored().len() && (a.rows(), a.cols()) == right.size()
            }
            _ => true,
        };
        let mut array = match left {
            Operand::Array(array) if op != Op::Join && lined_up(&array) => {
                Arc::unwrap_or_clone(array)
            }
            _ => {
                return self.zip(&[left, right], |pair| {
                    let mut a = pair[0].clone();
                    self.operate(op, &mut a, pair[1], last);
                    a
                });
            }
        };
        // Masks such as `(A:A="x")*(B:B>0)` are common enough to spare them the coercion.
        let plain = op.precedence() > Op::Join.precedence() && !self.is_observed();
        let number = |value: &Scalar| match *value {
            Scalar::Bool(b) if plain => Some(f64::from(b)),
            _ => value.as_number(),
        };
        let others = match &right {
            Operand::Array(other) => other.stored(),
            Operand::One(value) => std::slice::from_ref(value),
            _ => std::slice::from_ref(&BLANK),
        };
        for (a, b) in array.stored_mut().iter_mut().zip(others.iter().cycle()) {
            match (number(a), number(b)) {
                (Some(x), Some(y)) => *a = arithmetic(op, x, y, last),
                _ => self.operate(op, a, b, last),
            }
        }
        self.charge_work(array.stored().len() as u64).map_or_else(Into::into, |()| array.into())
    }

    fn operate_on_any(&self, op: Op, a: &Scalar, b: &Scalar, last: bool) -> Res<Scalar> {
        if let (Scalar::Text(a), Scalar::Text(b)) = (a, b) {
            self.charge_work(a.len().min(b.len()) as u64 / 4)?;
        }
        Ok(match op {
            Op::Join => self.join(a, b)?,
            Op::Equal | Op::NotEqual => (a.ok()?.equals(b.ok()?) == (op == Op::Equal)).into(),
            _ if op.precedence() == 1 => op.holds(a.ok()?.compare(b.ok()?)).into(),
            _ => arithmetic(op, self.number(a)?, self.number(b)?, last),
        })
    }

    fn join(&self, a: &Scalar, b: &Scalar) -> Res<Scalar> {
        let mut text = self.work.cache.borrow_mut().scratch.take().unwrap_or_default();
        text.clear();
        for value in [a.ok()?, b.ok()?] {
            match self.observer {
                None => value.write(&mut text, self.locale),
                Some(_) => text.push_str(&self.string(value)?),
            }
        }
        let joined = self.charge_work(text.len() as u64 / 8).and_then(|()| self.text(&text));
        self.work.cache.borrow_mut().scratch = Some(text);
        joined
    }

    /// `change` applied to one value or to each of an array's.
    pub fn map(&self, operand: Operand, change: impl Fn(&Scalar) -> Scalar) -> Operand {
        self.zip(&[operand], |values| change(values[0]))
    }

    /// `combine` applied to the values that meet when `operands` are laid over each other. They
    /// are values or arrays, as [`Cx::values`] gives them.
    pub fn zip(
        &self,
        operands: &[Operand],
        mut combine: impl FnMut(&[&Scalar]) -> Scalar,
    ) -> Operand {
        let mut values: SmallVec<[&Scalar; 4]> = operands.iter().map(|_| &BLANK).collect();
        let mut at = |row, col| {
            for (value, operand) in values.iter_mut().zip(operands) {
                *value = match operand {
                    Operand::One(value) => value,
                    Operand::Array(array) => array.broadcast(row, col),
                    _ => &BLANK,
                };
            }
            combine(&values)
        };
        match broadcast(operands.iter()) {
            (1, 1, _) => Operand::One(at(0, 0)),
            (rows, cols, distinct) => {
                let array =
                    self.array(distinct, cols, at).map(|array| Array::stretched(array, rows));
                array.map_or_else(Into::into, Into::into)
            }
        }
    }
}

#[inline(always)]
fn arithmetic(op: Op, x: f64, y: f64, last: bool) -> Scalar {
    Scalar::number(match op {
        Op::Add if last => number::add_cleanly(x, y),
        Op::Subtract if last => number::add_cleanly(x, -y),
        Op::Add => x + y,
        Op::Subtract => x - y,
        Op::Multiply => x * y,
        Op::Divide if y == 0.0 => return ErrorValue::Div0.into(),
        Op::Divide => x / y,
        Op::Power => return power(x, y).into(),
        _ => return op.holds(number::compare(x, y)).into(),
    })
}
