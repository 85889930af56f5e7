//! The results of trials, side by side and in order.

use std::cmp::Ordering;

use crate::calc::Operand;
use crate::value::{Scalar, number};

/// The results of one trial, which sort as a spreadsheet would sort them.
pub struct Results(pub Vec<Operand>);

/// A result's values row by row, without the rows at the end of an array that repeat.
fn scalars(result: &Operand) -> &[Scalar] {
    match result {
        Operand::One(value) => std::slice::from_ref(value),
        Operand::Array(array) => array.stored(),
        _ => &[],
    }
}

/// The values in the same places of two results of one size.
pub fn pairs<'a>(a: &'a Operand, b: &'a Operand) -> impl Iterator<Item = [&'a Scalar; 2]> {
    let (cols, both) = (a.size().1, [scalars(a), scalars(b)]);
    let places =
        if both.iter().any(|all| all.is_empty()) { 0 } else { both[0].len().max(both[1].len()) };
    (0..places).map(move |place| {
        both.map(|all| all.get(place).unwrap_or_else(|| &all[all.len() - cols + place % cols]))
    })
}

/// Values that print alike are one outcome, and no others.
fn order([a, b]: [&Scalar; 2]) -> Ordering {
    match (a, b) {
        (Scalar::Number(a), Scalar::Number(b)) => number::compare(*a, *b),
        (Scalar::Text(first), Scalar::Text(second)) => a.compare(b).then(first.cmp(second)),
        (Scalar::Error(a), Scalar::Error(b)) => (*a as u8).cmp(&(*b as u8)),
        _ => a.rank().cmp(&b.rank()).then_with(|| a.compare(b)),
    }
}

impl Ord for Results {
    fn cmp(&self, other: &Self) -> Ordering {
        let kind = |result: &Operand| (scalars(result).is_empty(), result.size());
        let compare = |(a, b)| {
            let values = || pairs(a, b).map(order).find(|order| order.is_ne());
            kind(a).cmp(&kind(b)).then_with(|| values().unwrap_or(Ordering::Equal))
        };
        let differing = self.0.iter().zip(&other.0).map(compare).find(|order| order.is_ne());
        differing.unwrap_or(Ordering::Equal)
    }
}

impl PartialOrd for Results {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Results {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Results {}
