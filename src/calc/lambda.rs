//! `LET` and `LAMBDA`: names that hold within a formula, and functions as values.

use std::fmt;
use std::sync::Arc;

use super::call::with_arguments;
use super::fast::NamedMask;
use super::{Cause, Cx, Engine, Event, Influence, Notice, Operand};
use crate::syntax::{Expr, ExprKind, Missing, unknown_function};
use crate::value::{ErrorValue, Limit, LimitExceeded, Res, text};

/// The values of the `LET` and `LAMBDA` names in force, innermost first.
#[derive(Clone)]
pub struct Scope(Option<Arc<(Binding, Scope)>>);

pub(super) enum Binding {
    Value(Operand),
    /// Only `fast` binds like this: the value is worked out when it is wanted.
    Mask(Box<NamedMask>),
}

pub(super) static NO_NAMES: Scope = Scope(None);

impl Scope {
    fn with(self, value: Binding) -> Self {
        Self(Some(Arc::new((value, self))))
    }

    #[inline]
    pub(super) fn get(&self, depth: u16) -> Option<&Binding> {
        let mut bindings = std::iter::successors(self.0.as_ref(), |binding| binding.1.0.as_ref());
        bindings.nth(depth.into()).map(|binding| &binding.0)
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

/// A program's own function.
pub type Closure = Arc<dyn Fn(&Cx, &[Operand]) -> Res<Operand> + Send + Sync>;

enum Callee {
    /// The parameters, then the body; and the scope that they were written in.
    Written(Arc<[Expr]>, Scope),
    Function(u16),
    Closure(Closure),
}

impl fmt::Debug for Callee {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("LAMBDA")
    }
}

impl Engine {
    pub fn define_closure(&mut self, name: &str, closure: Closure) {
        self.book.directory.closures.insert(text::folded(name));
        self.closures.insert(text::folded(name), Lambda(Arc::new(Callee::Closure(closure))));
        self.reopen_all();
    }

    pub(super) fn closure_named(&self, name: &str) -> Option<Lambda> {
        self.closures.get(&text::folded(name)).cloned()
    }
}

impl Lambda {
    pub(super) fn of_function(id: u16) -> Self {
        Self(Arc::new(Callee::Function(id)))
    }

    /// The name of the function that this stands for, if it is not a written one.
    pub fn name(&self, cx: &Cx) -> Option<&'static str> {
        let Callee::Function(id) = *self.0 else { return None };
        Some(cx.engine.functions.get(id).signature.name_in(cx.locale.lang))
    }

    pub fn call(&self, cx: &Cx, args: &[Operand]) -> Res<Operand> {
        let cx = &cx.as_array_formula();
        match &*self.0 {
            Callee::Written(parts, scope) => cx.call_written(parts, scope, args),
            Callee::Function(id) => cx.call_with(*id, args),
            Callee::Closure(closure) => closure(cx, args),
        }
    }
}

impl Cx<'_> {
    /// A call of what is not one of Excel's functions: `Twice(2)` or `LAMBDA(x,x*2)(2)`.
    pub(super) fn apply(&self, callee: &Expr, args: &[Expr]) -> Res<Operand> {
        let cx = self.as_array_formula();
        let on_arguments = |call: &dyn Fn(&[Operand]) -> Res<Operand>| {
            with_arguments(args.len(), |index| cx.eval(&args[index]), call)
        };
        if let ExprKind::Name(name) = &callee.kind {
            let defined = self.book.directory.definition(name, self.at.sheet);
            if let Some(parts) = defined.and_then(|defined| self.text_of_lambda(defined)) {
                return on_arguments(&|values| cx.call_remembering(parts, values));
            } else if defined.is_none() && self.engine.closure_named(&name.text).is_none() {
                return Err(self.call_unknown(&name.text));
            }
        }
        match self.eval(callee) {
            Operand::Lambda(lambda) => on_arguments(&|values| match &*lambda.0 {
                Callee::Written(parts, Scope(None)) => cx.call_remembering(parts, values),
                _ => lambda.call(&cx, values),
            }),
            other => Err(other.areas().map_or_else(|error| error, |_| ErrorValue::Ref)),
        }
    }

    /// Calls a `LAMBDA`, given its parameters and body and the scope that they were written in.
    #[inline]
    pub(super) fn call_written(
        &self,
        parts: &[Expr],
        scope: &Scope,
        args: &[Operand],
    ) -> Res<Operand> {
        let (body, params) = parts.split_last().ok_or(ErrorValue::Value)?;
        let required =
            |param: &Expr| matches!(param.kind, ExprKind::Binder { optional: false, .. });
        if params.get(args.len()..).is_none_or(|left_out| left_out.iter().any(required)) {
            return Err(ErrorValue::Value);
        }
        let args = args.iter().cloned().chain(std::iter::repeat(Operand::Omitted));
        let bindings = args.take(params.len()).map(Binding::Value);
        self.nested(&bindings.fold(scope.clone(), Scope::with), body, None)
    }

    /// Where no macro can define a function and no Excel has given it a value, it is a mistake.
    fn call_unknown(&self, name: &str) -> ErrorValue {
        let (cause, missing) = unknown_function(name);
        if missing == Missing::NotExcels
            && self.in_cell
            && !self.book.has_macros
            && !self.has_saved_result()
        {
            self.notice(Notice::UnknownFunction(cause));
            return ErrorValue::Name;
        } else if missing != Missing::NotWritten {
            self.influenced_by(Influence::Outside);
        }
        self.unsupported(cause)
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
        let value = |scope: &Scope, expr| {
            let cx = Cx { scope, arrays: true, ..*self };
            cx.bind_mask(expr).unwrap_or_else(|| Binding::Value(cx.eval(expr)))
        };
        let scope = pairs.iter().fold(self.scope.clone(), |scope, [_, expr]| {
            let value = value(&scope, expr);
            scope.with(value)
        });
        body.first()
            .map_or(ErrorValue::Value.into(), |body| Cx { scope: &scope, ..*self }.eval(body))
    }

    /// The value of a name that `LET` or `LAMBDA` has bound, counted from the innermost.
    #[inline]
    pub(super) fn local(&self, depth: u16) -> Operand {
        match self.scope.get(depth) {
            Some(Binding::Value(value)) => value.clone(),
            Some(Binding::Mask(mask)) => mask.value(self),
            None => Operand::Omitted,
        }
    }

    /// `LAMBDA`: parameters, then a body that sees the names in force here.
    pub fn closure(&self, parts: &Arc<[Expr]>) -> Lambda {
        Lambda(Arc::new(Callee::Written(parts.clone(), self.scope.clone())))
    }
}
