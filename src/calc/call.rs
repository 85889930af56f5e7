//! Calls: of a function, once or over arrays, and of a `LAMBDA`.

use std::sync::Arc;

use smallvec::SmallVec;

use super::operators::broadcast;
use super::{Args, Cause, Cx, Event, Influence, Operand};
use crate::syntax::{
    Call, Expr, ExprKind, Need, Param, Returns, Sheets, Signature, Takes, unknown_function,
};
use crate::value::{ErrorValue, Limit, LimitExceeded, Res, Scalar};

/// The values of the `LET` and `LAMBDA` names in force, innermost first.
#[derive(Clone, Debug)]
pub struct Scope(Option<Arc<(Operand, Scope)>>);

pub(super) static NO_NAMES: Scope = Scope(None);

impl Scope {
    fn with(self, value: Operand) -> Self {
        Self(Some(Arc::new((value, self))))
    }

    pub(super) fn get(&self, depth: u16) -> Operand {
        let mut bindings = std::iter::successors(self.0.as_ref(), |binding| binding.1.0.as_ref());
        bindings.nth(depth.into()).map_or(Operand::Omitted, |binding| binding.0.clone())
    }
}

/// Closures can hold closures to any depth.
impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some(binding) = self.0.take() {
            stacker::maybe_grow(64 << 10, 1 << 20, || drop(binding));
        }
    }
}

#[derive(Clone, Debug)]
pub struct Lambda(Arc<Callee>);

#[derive(Debug)]
enum Callee {
    /// The parameters, then the body; and the scope that they were written in.
    Written(Arc<[Expr]>, Scope),
    Function(u16),
}

impl Lambda {
    pub(super) fn of_function(id: u16) -> Self {
        Self(Arc::new(Callee::Function(id)))
    }

    /// The name of the function that this stands for, if it is not a written one.
    pub fn name(&self, cx: &Cx) -> Option<&'static str> {
        let Callee::Function(id) = *self.0 else { return None };
        Some(cx.functions.get(id).signature.name_in(cx.locale.lang))
    }

    pub fn call(&self, cx: &Cx, args: &[Operand]) -> Res<Operand> {
        let (parts, scope) = match &*self.0 {
            Callee::Written(parts, scope) => (parts, scope),
            Callee::Function(id) => return cx.call_with(*id, args),
        };
        let (body, params) = parts.split_last().ok_or(ErrorValue::Value)?;
        let required =
            |param: &Expr| matches!(param.kind, ExprKind::Binder { optional: false, .. });
        if params.get(args.len()..).is_none_or(|left_out| left_out.iter().any(required)) {
            return Err(ErrorValue::Value);
        }
        let args = args.iter().cloned().chain(std::iter::repeat(Operand::Omitted));
        cx.nested(&args.take(params.len()).fold(scope.clone(), Scope::with), body, None)
    }
}

impl Cx<'_> {
    pub(super) fn call(&self, call: &Call) -> Operand {
        match call.args.len() {
            count @ ..=2 => self.call_in(call, &mut [const { Operand::Omitted }; 2][..count]),
            count @ ..=5 => self.call_in(call, &mut [const { Operand::Omitted }; 5][..count]),
            count => self.call_in(call, &mut vec![Operand::Omitted; count]),
        }
    }

    /// Evaluates the arguments into `values`, and calls the function.
    #[inline]
    fn call_in(&self, call: &Call, values: &mut [Operand]) -> Operand {
        let (signature, mut spread, mut large) = (call.signature, false, false);
        for (index, (arg, value)) in call.args.iter().zip(&mut *values).enumerate() {
            let takes = signature.takes(index);
            // The placeholder owns nothing. Without its drop, a value is built right in its place.
            let mut put = |evaluated| std::mem::forget(std::mem::replace(value, evaluated));
            match (takes, &arg.kind) {
                (Takes::Lazy, _) => continue,
                (Takes::One, _) if signature.toolpak => {
                    put(self.toolpak_value(arg, signature.params.get(index)))
                }
                (Takes::One, _) => match self.leaf(arg) {
                    Some(leaf) => put(Operand::One(leaf.clone())),
                    None => put(self.value(arg)),
                },
                (_, ExprKind::Ref(r))
                    if !matches!(r.sheets, Sheets::Span(..)) && !self.is_observed() =>
                {
                    put(Operand::Range(r.area(self.at)));
                }
                (Takes::Any, _) => put(self.eval(arg)),
                (Takes::Array, _) => put(self.eval_as_array(arg)),
            }
            spread |= spreads(takes, value);
            large |= matches!(value, Operand::Range(area) if self.caches(area.rows()));
        }
        if spread {
            return self.call_on_each(call.id, values).unwrap_or_else(Into::into);
        }
        let body =
            || (self.functions.get(call.id).body)(self, &Args { values, exprs: Some(&call.args) });
        if large { self.recall(call.id, values, &body) } else { body() }
    }

    #[inline(never)]
    fn eval_as_array(&self, arg: &Expr) -> Operand {
        self.with_arrays().eval(arg)
    }

    #[inline(never)]
    fn toolpak_value(&self, arg: &Expr, param: Option<&Param>) -> Operand {
        let operand = self.eval(arg);
        if operand.area().is_some_and(|area| !area.is_cell()) {
            return ErrorValue::Value.into();
        }
        match self.values(operand) {
            Operand::Omitted if param.is_some_and(|p| p.need == Need::Required) => {
                ErrorValue::NA.into()
            }
            Operand::Omitted => Operand::Omitted,
            value => self.map(value, |v| {
                if let Scalar::Bool(_) = v { ErrorValue::Value.into() } else { v.clone() }
            }),
        }
    }

    /// Calls a function on operands that are already there.
    fn call_with(&self, id: u16, args: &[Operand]) -> Res<Operand> {
        let signature = &self.functions.get(id).signature;
        if !signature.accepts(args.len()) {
            return Err(ErrorValue::Value);
        }
        let prepare = |(index, arg): (usize, &Operand)| match signature.takes(index) {
            Takes::One => self.values(arg.clone()),
            _ => arg.clone(),
        };
        let values: Vec<_> = args.iter().enumerate().map(prepare).collect();
        if spread_args(signature, &values).next().is_some() {
            return self.call_on_each(id, &values);
        }
        Ok((self.functions.get(id).body)(self, &Args { values: &values, exprs: None }))
    }

    /// Calls a function once for each place of the arrays that stand where it takes one value.
    fn call_on_each(&self, id: u16, args: &[Operand]) -> Res<Operand> {
        let function = self.functions.get(id);
        let spread: Vec<_> = spread_args(&function.signature, args).collect();
        let (rows, cols, distinct) = broadcast(spread.iter().map(|&index| &args[index]));
        let mut values = args.to_vec();
        let mut at = |row: usize, col: usize| {
            for &index in &spread {
                values[index] = match (&args[index], args[index].size()) {
                    (Operand::Array(array), _) => Operand::One(array.broadcast(row, col).clone()),
                    (Operand::Ranges(_, items), (rows, cols))
                        if (rows == 1 || row < rows) && (cols == 1 || col < cols) =>
                    {
                        items[row % rows * cols + col % cols].clone()
                    }
                    _ => ErrorValue::NA.into(),
                };
            }
            let call = |()| (function.body)(self, &Args { values: &values, exprs: None });
            self.charge_work(4).map_or_else(Into::into, call)
        };
        if (rows, cols) == (1, 1) {
            Ok(at(0, 0))
        } else if function.signature.returns == Returns::Range {
            let items =
                (0..self.check_array_size(rows, cols)?).map(|place| at(place / cols, place % cols));
            Ok(Operand::Ranges(cols as u32, items.collect()))
        } else {
            Ok(self
                .array(distinct, cols, |row, col| self.first(at(row, col)))?
                .stretched(rows)
                .into())
        }
    }

    pub(super) fn apply(&self, callee: &Expr, args: &[Expr]) -> Res<Operand> {
        if let ExprKind::Name(name) = &callee.kind
            && self.book.directory.definition(name, self.at.sheet).is_none()
        {
            let (cause, outside) = unknown_function(&name.text);
            if outside {
                self.influenced_by(Influence::Outside);
            }
            return Err(self.unsupported(cause));
        }
        let cx = Cx { arrays: true, array_formula: true, ..*self };
        match self.eval(callee) {
            Operand::Lambda(lambda) => {
                lambda.call(&cx, &args.iter().map(|arg| cx.eval(arg)).collect::<SmallVec<[_; 4]>>())
            }
            other => Err(other.areas().map_or_else(|error| error, |_| ErrorValue::Ref)),
        }
    }

    /// Evaluates a name's formula or a `LAMBDA`'s body, which may call itself.
    pub(super) fn nested(&self, scope: &Scope, expr: &Expr, name: Option<&str>) -> Res<Operand> {
        self.charge_work(32 + expr.span.range().len() as u64)?;
        let deepest = self.settings.limits.depth;
        if u64::from(self.depth) >= deepest {
            let circular = name
                .filter(|_| self.scope.0.is_none())
                .map(|name| Cause::CircularName(name.into()));
            return Err(
                self.fail(circular.unwrap_or(Cause::Limit(LimitExceeded(Limit::Depth, deepest))))
            );
        }
        let cx = Cx { scope, depth: self.depth + 1, ..*self };
        self.tell(Event::Enter(expr, name));
        let result = stacker::maybe_grow(512 << 10, 8 << 20, || cx.eval(expr));
        self.tell(Event::Leave);
        Ok(result)
    }

    /// Evaluates a tree that is no part of the formula, such as the one `INDIRECT` has parsed.
    pub fn elsewhere(&self, expr: &Expr) -> Res<Operand> {
        self.nested(&NO_NAMES, expr, None)
    }

    /// `LET`: names and their values in turn, then the formula that uses them.
    pub fn bind(&self, parts: &[Expr]) -> Operand {
        let (pairs, body) = parts.as_chunks::<2>();
        let value = |scope: &Scope, expr| Cx { scope, arrays: true, ..*self }.eval(expr);
        let scope = pairs.iter().fold(self.scope.clone(), |scope, [_, expr]| {
            let value = value(&scope, expr);
            scope.with(value)
        });
        body.first()
            .map_or(ErrorValue::Value.into(), |body| Cx { scope: &scope, ..*self }.eval(body))
    }

    /// `LAMBDA`: parameters, then a body that sees the names in force here.
    pub fn closure(&self, parts: &Arc<[Expr]>) -> Lambda {
        Lambda(Arc::new(Callee::Written(parts.clone(), self.scope.clone())))
    }
}

#[inline]
fn spreads(takes: Takes, value: &Operand) -> bool {
    matches!((takes, value), (Takes::One, Operand::Array(_)) | (_, Operand::Ranges(..)))
}

fn spread_args(signature: &Signature, args: &[Operand]) -> impl Iterator<Item = usize> {
    (0..args.len()).filter(|&index| spreads(signature.takes(index), &args[index]))
}
