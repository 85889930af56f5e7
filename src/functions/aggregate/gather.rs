//! How `SUM` and its kin find the numbers in their arguments: a typed value is coerced, while a
//! range or an array gives only what is a number already.

use crate::calc::{Args, Counting, Order, Param, Totals};
use crate::functions::prelude::*;
use crate::syntax::{Need, Takes};

/// The totals of some arguments, in which an error is counted like any value.
#[inline]
pub fn total<'a>(
    cx: &Cx<'a>,
    args: impl IntoIterator<Item = Res<&'a Operand>>,
    counting: Counting,
) -> Res<Totals> {
    let mut totals = Totals::NONE;
    for operand in args {
        match typed(operand?) {
            Some(value) => counting.add_value(&mut totals, &cx.number(value).into(), false),
            None => each_grid(cx, operand?, |grid| {
                cx.tally(&counting, &[grid], &mut totals);
                Ok(())
            })?,
        }
    }
    Ok(totals)
}

/// The totals of one argument, unless it holds an error.
pub fn totals_of(cx: &Cx, operand: &Operand, order: Order) -> Res<Totals> {
    total(cx, [Ok(operand)], Counting::Numbers(order))?.ok()
}

/// Calls `visit` with the range or array that `operand` is, or with each range of a union.
#[inline]
pub fn each_grid<'a>(
    cx: &Cx<'a>,
    operand: &'a Operand,
    mut visit: impl FnMut(Grid<'a>) -> Res<()>,
) -> Res<()> {
    match operand {
        Operand::Union(areas) => areas.iter().try_for_each(|area| visit(cx.read(*area)?)),
        _ => visit(cx.grid(operand)?),
    }
}

/// The value of an argument that is neither a reference nor an array.
#[inline]
pub fn typed(operand: &Operand) -> Option<&Scalar> {
    match operand {
        Operand::One(Scalar::Blank) | Operand::Omitted => Some(&Scalar::Number(0.0)),
        Operand::One(value) => Some(value),
        _ => None,
    }
}

/// Calls `visit` with each number of one argument, row by row, up to the first error.
pub fn each_number(cx: &Cx, operand: &Operand, mut visit: impl FnMut(f64)) -> Res<()> {
    match typed(operand) {
        Some(value) => cx.number(value).map(visit),
        None => each_grid(cx, operand, |grid| {
            grid.each(|_, _, value| {
                value.ok().map(|value| value.as_number().into_iter().for_each(&mut visit))
            })
        }),
    }
}

/// A parameter for the numbers of all remaining arguments.
pub struct Numbers(pub Vec<f64>);

impl<'a> Param<'a> for Numbers {
    const TAKES: &'static [Takes] = &[Takes::Any];
    const NEED: Need = Need::OneOrMore;

    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        let mut numbers = Vec::new();
        for operand in &args.values[index..] {
            each_number(cx, operand, |n| numbers.push(n))?;
            cx.check_array_size(numbers.len().max(1), 1)?;
        }
        Ok(Self(numbers))
    }
}
