//! Calling a function: once, or once for each value of an array.

use smallvec::SmallVec;

use super::operators::broadcast;
use super::{Args, Cx, Operand};
use crate::syntax::{Call, Expr, Need, Param, Returns, Signature, Takes};
use crate::value::{ErrorValue, Res, Scalar};

impl Cx<'_> {
    pub(super) fn call(&self, call: &Call) -> Operand {
        if let Some(result) = self.call_on_few_rows(call) {
            return result;
        }
        let argument = |index| self.argument(call.signature, index, &call.args[index]);
        let result = with_arguments(call.args.len(), argument, |values| self.call_on(call, values));
        self.watch(&result);
        result
    }

    /// Calls the function on the values of its arguments.
    fn call_on(&self, call: &Call, values: &[Operand]) -> Operand {
        self.remembering_call(call, values, || {
            if spread_args(call.signature, values).next().is_some() {
                return self.call_on_each(call.id, values).unwrap_or_else(Into::into);
            }
            (self.engine.functions.get(call.id).body)(
                self,
                &Args { values, exprs: Some(&call.args) },
            )
        })
    }

    /// The argument at `index`, as its parameter takes it. A lazy one is not evaluated yet.
    #[inline(never)]
    pub(super) fn argument(&self, signature: &Signature, index: usize, arg: &Expr) -> Operand {
        match signature.takes(index) {
            Takes::Lazy => Operand::Omitted,
            Takes::One if signature.toolpak => self.toolpak_value(arg, signature.params.get(index)),
            Takes::One => self.value(arg),
            Takes::Any => self.eval(arg),
            Takes::Array => self.eval_as_array(arg),
        }
    }

    #[inline(never)]
    fn eval_as_array(&self, arg: &Expr) -> Operand {
        self.with_arrays().eval(arg)
    }

    /// A function of the Analysis ToolPak refuses a range or a boolean where it wants one value.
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
            value => self.combine(&[value], |_, values| match values[0] {
                Scalar::Bool(_) => ErrorValue::Value.into(),
                other => other.clone(),
            }),
        }
    }

    /// Calls a function on operands that are already there.
    pub(super) fn call_with(&self, id: u16, args: &[Operand]) -> Res<Operand> {
        let signature = &self.engine.functions.get(id).signature;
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
        Ok((self.engine.functions.get(id).body)(self, &Args { values: &values, exprs: None }))
    }

    /// Calls a function once for each place of the arrays that stand where it takes one value.
    fn call_on_each(&self, id: u16, args: &[Operand]) -> Res<Operand> {
        let function = self.engine.functions.get(id);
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
}

/// Lends `with` a list of `count` arguments. Most calls have few, which then need no allocation and
/// no copy.
#[inline(always)]
pub(super) fn with_arguments<T>(
    count: usize,
    argument: impl Fn(usize) -> Operand,
    with: impl Fn(&[Operand]) -> T,
) -> T {
    match count {
        1 => with(&[argument(0)]),
        2 => with(&[argument(0), argument(1)]),
        3 => with(&[argument(0), argument(1), argument(2)]),
        _ => with(&(0..count).map(argument).collect::<SmallVec<[_; 6]>>()),
    }
}

/// The arguments that make their function run once for each of their places.
#[inline]
fn spread_args(signature: &Signature, args: &[Operand]) -> impl Iterator<Item = usize> {
    (0..args.len()).filter(|&index| match args[index] {
        Operand::Array(_) => signature.takes(index) == Takes::One,
        Operand::Ranges(..) => true,
        _ => false,
    })
}
