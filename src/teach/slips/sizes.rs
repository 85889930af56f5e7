//! Ranges that are gone through side by side, and do not fit.

use super::criteria::Conditions;
use super::formula::Formula;
use crate::calc::Operand;
use crate::syntax::{Area, Call, Expr};
use crate::teach::parts::{as_call, as_chain, contains, unbracketed};
use crate::value::{Message, message};

pub fn unequal(formula: &Formula, part: &Expr) -> Option<Message> {
    let [a, b] = match as_call(part) {
        Some(call) => in_call(formula, call)?,
        None => between_operators(formula, part)?,
    };
    let size = |area: Area| match (area.rows(), area.cols()) {
        (1, 1) => message!("1 cell", "1 cella"),
        (rows, 1) => message!("{rows} rows", "{rows} righe"),
        (1, cols) => message!("{cols} columns", "{cols} colonne"),
        (rows, cols) => message!("{rows} by {cols} cells", "{rows} per {cols} celle"),
    };
    let (first, second) = (formula.place(a), formula.place(b));
    Some(message!(
        "{first} has {} and {second} has {}, so their cells do not pair up. Make them start and \
         end alike.",
        "{first} ha {} e {second} ha {}, quindi le loro celle non vanno in coppia. Falli \
         cominciare e finire allo stesso modo.",
        size(a),
        size(b)
    ))
}

fn in_call(formula: &Formula, call: &Call) -> Option<[Area; 2]> {
    let area = |index: usize| formula.named_area(call.args.get(index)?);
    let pair = |a, b| Some([area(a)?, area(b)?]);
    match call.signature.name {
        // These two give their second range the size of the first, so only its start counts.
        "SUMIF" | "AVERAGEIF" => pair(0, 2).filter(are_out_of_step),
        "INDEX" => {
            let inner = as_call(call.args.get(1)?).filter(|c| c.signature.name == "MATCH")?;
            Some([area(0)?, formula.named_area(&inner.args[1])?]).filter(are_out_of_step)
        }
        "XLOOKUP" => pair(1, 2).filter(|[keys, results]| match keys.cols() {
            1 => keys.rows() > 1 && keys.rows() != results.rows(),
            cols => cols != results.cols(),
        }),
        "SUMPRODUCT" => first_unequal(formula, call.args.iter()),
        _ => {
            let Conditions { pairs, values } = Conditions::of(call)?;
            first_unequal(formula, values.into_iter().chain(pairs.iter().map(|pair| &pair[0])))
        }
    }
}

/// Side by side and ending together, but one starts a little sooner: most often at the heading.
fn are_out_of_step([a, b]: &[Area; 2]) -> bool {
    let in_rows = a.bottom == b.bottom && a.top.abs_diff(b.top) == 1 && a.rows().min(b.rows()) > 1;
    let in_columns = a.rows() == 1 && b.rows() == 1 && a.right == b.right;
    a.sheet == b.sheet && (in_rows || in_columns && a.left.abs_diff(b.left) == 1)
}

fn first_unequal<'a>(formula: &Formula, args: impl Iterator<Item = &'a Expr>) -> Option<[Area; 2]> {
    let mut areas = args.filter_map(|arg| formula.named_area(arg));
    let first = areas.next()?;
    Some([first, areas.find(|area| (area.rows(), area.cols()) != (first.rows(), first.cols()))?])
}

/// As in `(A1:A9="x")*B1:B8`, which ends in `#N/A`. A row against a column is meant.
fn between_operators(formula: &Formula, part: &Expr) -> Option<[Area; 2]> {
    if as_chain(part)?.1[0].0.joins_references() {
        return None;
    }
    let mut areas = part.children().filter_map(|operand| range_in(formula, operand));
    let first = areas.next()?;
    let clash = |a: usize, b: usize| a != b && a > 1 && b > 1;
    let other = areas.find(|b| clash(first.rows(), b.rows()) || clash(first.cols(), b.cols()))?;
    // Right inside `IFERROR`, the cells that are left over are dropped on purpose.
    let catches = |outer: &Expr| {
        as_call(outer).is_some_and(|call| {
            ["IFERROR", "IFNA"].contains(&call.signature.name) && call.args[0].span == part.span
        })
    };
    if contains(formula.whole, catches) {
        return None;
    }
    // A formula from before Excel could spill takes one cell of each range.
    matches!(formula.step(part)?, Operand::Array(_)).then_some([first, other])
}

/// The first range of several cells among the operands of a part, however they are bracketed.
pub fn range_in(formula: &Formula, part: &Expr) -> Option<Area> {
    let part = unbracketed(part);
    match as_chain(part) {
        Some((_, rest)) if rest[0].0.joins_references() => None,
        Some(_) => part.children().find_map(|operand| range_in(formula, operand)),
        None => formula.named_area(part).filter(|area| !area.is_cell()),
    }
}
