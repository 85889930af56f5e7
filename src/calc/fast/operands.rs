//! Short cuts that spare the evaluator a copy or an allocation.

use std::sync::Arc;

use super::SpeedUp;
use crate::calc::lambda::Binding;
use crate::calc::{Cx, Operand};
use crate::syntax::{Expr, ExprKind, Form, Op, Ref, Sheets};
use crate::value::Scalar;

/// Copies a value. Numbers and booleans are made anew, since to copy a whole value that has just been
/// written in two halves would stall the processor for longer than the arithmetic took.
#[inline(always)]
pub fn put(place: &mut Scalar, value: &Scalar) {
    match (place, value) {
        (Scalar::Number(old), &Scalar::Number(n)) => *old = n,
        (place, &Scalar::Number(n)) => *place = Scalar::Number(n),
        (place, &Scalar::Bool(b)) => *place = Scalar::Bool(b),
        (place, _) => *place = value.clone(),
    }
}

impl<'a> Cx<'a> {
    /// The value of a constant, one cell or a parameter, which most operands are, where it lies.
    #[inline(always)]
    pub(in crate::calc) fn peek<'e>(&self, expr: &'e Expr) -> Option<&'e Scalar>
    where
        'a: 'e,
    {
        match &expr.kind {
            _ if !self.takes_short_cuts => None,
            ExprKind::Value(value) => Some(value),
            ExprKind::Ref(
                r @ Ref { form: Form::Cell, sheets: Sheets::Own | Sheets::One(_), .. },
            ) => Some(self.cell(r.cell(self.at))),
            ExprKind::Local { depth, .. } => match self.scope.get(*depth) {
                Some(Binding::Value(Operand::One(value))) => Some(value),
                _ => None,
            },
            _ => None,
        }
    }

    /// Works out `left op right` in the memory of the array `left`, if their places line up.
    pub(in crate::calc) fn operate_in_place(
        &self,
        op: Op,
        left: &mut Operand,
        right: &Operand,
        last: bool,
    ) -> bool {
        let Operand::Array(array) = left else { return false };
        let others = match right {
            Operand::One(value) => std::slice::from_ref(value),
            Operand::Array(other)
                if (array.rows(), array.cols()) == right.size()
                    && array.stored().len() == other.stored().len() =>
            {
                other.stored()
            }
            _ => return false,
        };
        // Joined texts are paid for as they are made, which `zip` sees to.
        if !self.takes_short_cuts || op == Op::Join {
            return false;
        }
        SpeedUp::OperatorInPlace.used();
        // In a mask such as `(A:A="x")*(B:B>0)`, booleans are coerced ahead of the operator's own way.
        let is_arithmetic = op.precedence() > Op::Join.precedence();
        let number = |value: &Scalar| match value {
            Scalar::Bool(_) if is_arithmetic => value.to_number(self.locale).ok(),
            _ => value.as_number(),
        };
        let values = Arc::make_mut(array).stored_mut();
        let operate = |a: &mut Scalar, b: &Scalar| match (number(a), number(b)) {
            (Some(x), Some(y)) => {
                put(a, &self.operate(op, &Scalar::Number(x), &Scalar::Number(y), last))
            }
            _ => *a = self.operate(op, a, b, last),
        };
        match others {
            [b] => values.iter_mut().for_each(|a| operate(a, b)),
            _ => values.iter_mut().zip(others).for_each(|(a, b)| operate(a, b)),
        }
        if let Err(error) = self.charge_work(values.len() as u64) {
            *left = error.into();
        }
        true
    }

    /// Lends `write` an empty string, which has its memory from the last time.
    #[inline]
    pub(in crate::calc) fn with_buffer<T>(&self, write: impl FnOnce(&mut String) -> T) -> T {
        let mut buffer = self.work.caches.buffer.take();
        let result = write(&mut buffer);
        if self.takes_short_cuts {
            buffer.clear();
            self.work.caches.buffer.set(buffer);
        }
        result
    }
}
