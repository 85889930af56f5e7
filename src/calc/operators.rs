//! The operators on values, and their spread over arrays.

use smallvec::SmallVec;

use super::fast::Step;
use super::{Cx, Operand};
use crate::syntax::{Op, Unary};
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

/// `-x` is `x*-1`, and `x%` is `x/100`.
pub(super) fn sign_as_operator(sign: Unary) -> Option<(Op, f64)> {
    match sign {
        Unary::Minus => Some((Op::Multiply, -1.0)),
        Unary::Percent => Some((Op::Divide, 100.0)),
        _ => None,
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
    /// `a op b`, for two values. `last` marks the very last step of a formula.
    #[inline(always)]
    pub(super) fn operate(&self, op: Op, a: &Scalar, b: &Scalar, last: bool) -> Scalar {
        match (a, b) {
            (Scalar::Number(x), Scalar::Number(y)) if op != Op::Join => {
                arithmetic(op, *x, *y, last)
            }
            _ => self.operate_on_any(op, a, b, last).unwrap_or_else(Scalar::Error),
        }
    }

    /// Puts `left op right` in place of `left`, where either may be an array.
    #[inline(always)]
    pub(super) fn operate_on_operands(
        &self,
        op: Op,
        left: &mut Operand,
        right: Operand,
        last: bool,
    ) {
        match (left, right) {
            (Operand::One(a), Operand::One(b)) => *a = self.operate(op, a, &b, last),
            (left, right) => self.operate_on_arrays(op, left, right, last),
        }
    }

    fn operate_on_arrays(&self, op: Op, left: &mut Operand, right: Operand, last: bool) {
        let key = self.key_of(Step::Operator(op, last), [&*left, &right]);
        let mut own = std::mem::replace(left, Operand::Omitted);
        *left = self.remembering(key, || {
            if self.operate_in_place(op, &mut own, &right, last) {
                return own;
            }
            self.zip(&[own, right], |pair| self.operate(op, pair[0], pair[1], last))
        });
        self.watch(left);
    }

    fn operate_on_any(&self, op: Op, a: &Scalar, b: &Scalar, last: bool) -> Res<Scalar> {
        if let (Scalar::Text(a), Scalar::Text(b)) = (a, b) {
            self.charge_work(a.len().min(b.len()) as u64 / 4)?;
        }
        Ok(match op {
            Op::Join => self.join(a, b)?,
            Op::Equal | Op::NotEqual => (a.ok()?.equals(b.ok()?) == (op == Op::Equal)).into(),
            _ if op.compares() => op.holds(a.ok()?.compare(b.ok()?)).into(),
            _ => arithmetic(op, self.number(a)?, self.number(b)?, last),
        })
    }

    fn join(&self, a: &Scalar, b: &Scalar) -> Res<Scalar> {
        a.ok().and(b.ok())?;
        self.with_buffer(|text| {
            for value in [a, b] {
                match self.observer {
                    None => value.write(text, self.locale),
                    // An observer is told of the coercion.
                    Some(_) => text.push_str(&self.string(value)?),
                }
            }
            self.charge_work(text.len() as u64 / 8)?;
            self.text(text)
        })
    }

    /// [`Cx::zip`] with a plain function, which can go by nothing but its values.
    pub fn combine(&self, operands: &[Operand], rule: fn(&Cx, &[&Scalar]) -> Scalar) -> Operand {
        let key = self.key_of(Step::Combine(rule as usize), operands);
        self.remembering(key, || self.zip(operands, |values| rule(self, values)))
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
