//! How `SUM` and its kin find the numbers in their arguments. A value that is given directly is
//! coerced, so `SUM("2",TRUE)` is 3. A range or an array gives only what is a number already.

use crate::calc::{Args, Counting, Order, Param, Totals};
use crate::functions::prelude::*;
use crate::syntax::{Need, Takes};

/// The totals of some arguments. An error among the values is noted in the totals and stops nothing,
/// since `COUNT` passes over it.
#[inline]
pub fn total<'a>(
    cx: &Cx<'a>,
    args: impl IntoIterator<Item = Res<&'a Operand>>,
    counting: Counting,
) -> Res<Totals> {
    let mut totals = Totals::NONE;
    for operand in args {
        let operand = operand?;
        match direct_value(operand) {
            Some(value) => counting.add_value(&mut totals, &cx.number(value).into(), false),
            None => each_grid(cx, operand, |grid| {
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

/// The value of an argument that is neither a reference nor an array. One left empty is 0.
#[inline]
pub fn direct_value(operand: &Operand) -> Option<&Scalar> {
    match operand {
        Operand::One(Scalar::Blank) | Operand::Omitted => Some(&Scalar::Number(0.0)),
        Operand::One(value) => Some(value),
        _ => None,
    }
}

/// The numbers of some arguments, row by row, or the first error among them.
pub fn numbers_of<'a>(cx: &Cx, operands: impl IntoIterator<Item = &'a Operand>) -> Res<Vec<f64>> {
    let mut numbers = Vec::new();
    for operand in operands {
        match direct_value(operand) {
            Some(value) => numbers.push(cx.number(value)?),
            None => each_grid(cx, operand, |grid| {
                grid.each(|_, _, value| {
                    if let Scalar::Number(n) = value.ok()? {
                        numbers.push(*n);
                    }
                    Ok(())
                })
            })?,
        }
        cx.check_array_size(numbers.len().max(1), 1)?;
    }
    Ok(numbers)
}

/// A parameter for the numbers of all remaining arguments.
pub struct Numbers(pub Vec<f64>);

impl<'a> Param<'a> for Numbers {
    const TAKES: &'static [Takes] = &[Takes::Any];
    const NEED: Need = Need::OneOrMore;

    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        numbers_of(cx, &args.values[index..]).map(Self)
    }
}
