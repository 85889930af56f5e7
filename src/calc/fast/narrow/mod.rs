//! A comparison of a long range with one value narrows the rows that a function has to see.
//!
//! In `SUMPRODUCT((A:A=x)*B:B)` all the rows in which A is not x come to the same, here 0. Call
//! those dead. The others are live. The argument is then worked out by the plain operators on
//! just the live rows and two dead ones, and the plain function is called on that short array.
//!
//! `gate` finds the live `rows`, and `mask` makes sure that the dead ones are alike. This file knows
//! which functions give the same however many dead rows there are.

mod gate;
mod lookups;
mod mask;
mod named;
mod rows;
mod tries;

use smallvec::SmallVec;

use super::{SpeedUp, Step};
use crate::calc::{Cx, Operand};
use crate::syntax::{Call, Takes};
use crate::value::{Scalar, number};
use gate::Gate;
pub(super) use gate::RowOrders;
use lookups::Lookup;
use mask::{Part, has_comparison, is_index_of_all_rows};
pub use named::NamedMask;
pub(super) use tries::Tries;

/// How a function goes through the rows of one of its arguments.
#[derive(Clone, Copy, PartialEq)]
pub enum Reducer {
    /// It passes over whatever is not a number.
    Numbers,
    /// It passes over 0 as well.
    Sum,
    /// Only whether a value is there counts, and not how often.
    Extreme,
    /// It passes over empty text.
    Join,
    /// It multiplies all its arguments.
    Products,
    Filter,
    /// It gives the place of a match.
    Place,
    /// It gives a row of its next argument.
    Pick,
    /// `LOOKUP(2,1/(…),…)`: a binary search that is led to the last number.
    Last,
}

impl Reducer {
    /// The way of a function, by its name, and the place of the argument that it goes through.
    pub fn of(function: &str) -> Option<(Self, usize)> {
        Some(match function.split('.').next()? {
            "AVERAGE" | "COUNT" | "LARGE" | "MEDIAN" | "MODE" | "PERCENTILE" | "QUARTILE"
            | "SMALL" | "STDEV" | "VAR" => (Self::Numbers, 0),
            "AGGREGATE" => (Self::Numbers, 2),
            "SUM" => (Self::Sum, 0),
            "MAX" | "MIN" | "OR" => (Self::Extreme, 0),
            "CONCAT" => (Self::Join, 0),
            "TEXTJOIN" => (Self::Join, 2),
            "SUMPRODUCT" => (Self::Products, 0),
            "FILTER" => (Self::Filter, 1),
            "MATCH" | "XMATCH" => (Self::Place, 1),
            "XLOOKUP" => (Self::Pick, 1),
            "LOOKUP" => (Self::Last, 1),
            _ => return None,
        })
    }

    /// Whether the argument at `index` is cut down to the same rows as the one at `main`.
    fn narrows(self, index: usize, main: usize) -> bool {
        index == main || self == Self::Products || self == Self::Filter && index == 0
    }

    /// Whether the function is blind to how often a value comes, given its other arguments.
    fn is_blind_to(self, dead: &Scalar, call: &Call, args: &[Operand]) -> bool {
        match self {
            Self::Numbers => dead.as_number().is_none(),
            Self::Sum | Self::Products => dead.as_number().is_none_or(|n| n == 0.0),
            Self::Extreme => true,
            Self::Join => {
                *dead == "".into() && (call.signature.name == "CONCAT" || is(args.get(1), 1.0))
            }
            Self::Filter => matches!(dead, Scalar::Bool(false) | Scalar::Number(0.0)),
            Self::Place | Self::Pick => self.goes_backwards(call, args).is_some(),
            Self::Last => args.len() == 3 && dead.ok().is_err() && passes_all(args),
        }
    }

    /// Whether a lookup wants the last match and not the first. `None` if it wants neither.
    fn goes_backwards(self, call: &Call, args: &[Operand]) -> Option<bool> {
        let mode = match self {
            Self::Place if call.signature.name == "MATCH" && args.len() < 3 => return None,
            Self::Place => 2,
            Self::Pick => 4,
            _ => return (args.len() == 3).then_some(true),
        };
        let is_exact = is(args.get(mode), 0.0);
        let direction = [1.0, -1.0].into_iter().find(|&way| is(args.get(mode + 1), way));
        direction.filter(|_| is_exact).map(|way| way < 0.0)
    }
}

/// Whether an argument is a certain number, or left out.
fn is(arg: Option<&Operand>, wanted: f64) -> bool {
    match arg {
        None | Some(Operand::Omitted) => true,
        Some(Operand::One(Scalar::Number(n))) => *n == wanted,
        Some(Operand::One(Scalar::Bool(b))) => f64::from(*b) == wanted,
        _ => false,
    }
}

/// Whether `LOOKUP`, given these arguments, passes every value of its list.
fn passes_all(args: &[Operand]) -> bool {
    let [Operand::One(Scalar::Number(wanted)), Operand::Array(list), ..] = args else {
        return false;
    };
    list.stored().iter().all(|v| v.ok().is_err() || v.as_number().is_some_and(|n| n < *wanted))
}

impl Cx<'_> {
    /// The result of a call, if its rows can be narrowed.
    #[inline]
    pub(in crate::calc) fn call_on_few_rows(&self, call: &Call) -> Option<Operand> {
        let (reducer, main) = self.engine.functions.reducers[usize::from(call.id)]?;
        let is_mask = |(index, arg)| {
            let takes_array = || call.signature.takes(index) == Takes::Array;
            reducer.narrows(index, main)
                && (self.arrays || takes_array() || is_index_of_all_rows(arg))
                && has_comparison(self, arg)
        };
        if call.args.iter().enumerate().any(is_mask) {
            let narrow = || self.on_few_rows(call, reducer, main);
            self.try_narrowing(call.args.as_ptr().addr(), narrow, |_| true)
        } else {
            None
        }
    }

    fn on_few_rows(&self, call: &Call, reducer: Reducer, main: usize) -> Option<Operand> {
        let (mut args, mut parts) = (SmallVec::<[Operand; 4]>::new(), SmallVec::<[_; 2]>::new());
        for (index, arg) in call.args.iter().enumerate() {
            if reducer.narrows(index, main) {
                parts.push((index, Part::new(&self.with_arrays(), arg)?));
                args.push(Operand::Omitted);
            } else {
                args.push(self.argument(call.signature, index, arg));
            }
        }
        if args.iter().any(|arg| matches!(arg, Operand::Ranges(..))) {
            return None;
        }
        let is_lookup = matches!(reducer, Reducer::Place | Reducer::Pick | Reducer::Last);
        let lookup = Lookup { cx: self, call, reducer };
        if is_lookup
            && !self.work.is_spoiled()
            && let Some(result) = lookup.near_its_start(&parts[0].1, &args)
        {
            return Some(result);
        }
        let is_product = reducer == Reducer::Products;
        if is_product && !Part::are_safe_factors(self, parts.iter().map(|(_, part)| part)) {
            return None;
        }
        let masks = parts.iter().filter(|(index, _)| is_product || *index == main);
        let gates = masks.filter_map(|(index, part)| Some((*index, part.gate.as_ref()?)));
        let (gated, gate) = gates.min_by_key(|(_, gate)| gate.live)?;
        if let (Reducer::Sum | Reducer::Products, 1) = (reducer, args.len())
            && let Some(sum) = self.sum_by_count(call, &parts[0].1, gate)
        {
            return Some(sum.into());
        }
        let rows = gate.rows(self)?;
        for (index, part) in &parts {
            args[*index] = part.on_rows(&self.with_arrays(), &rows)?;
            if args[*index].size().0 != rows.len() {
                return None;
            }
        }
        let Operand::Array(list) = &args[gated] else { return None };
        let is_blind = |col| reducer.is_blind_to(list.get(rows.first_dead(), col), call, &args);
        if !(0..list.cols()).all(is_blind) || self.work.is_spoiled() {
            return None;
        }
        SpeedUp::Narrowed.used();
        if is_lookup {
            lookup.in_few_rows(&rows, &args)
        } else {
            Some(self.call_with_memory(call.id, &args))
        }
    }

    /// Calls a function on values that may have been met before.
    fn call_with_memory(&self, id: u16, args: &[Operand]) -> Operand {
        let call = || self.call_with(id, args).unwrap_or_else(Into::into);
        self.remembering(self.key_of(Step::Call(id), args), call)
    }

    /// In `SUMPRODUCT(--(A:A>x))` the live rows are alike too, so one of them stands for all. Small
    /// whole numbers add up exactly.
    fn sum_by_count(&self, call: &Call, part: &Part, gate: &Gate) -> Option<f64> {
        let samples = part.on_rows(&self.with_arrays(), &gate.samples()?)?;
        let Operand::Array(live_and_dead) = &samples else { return None };
        let [_, dead] = live_and_dead.stored() else { return None };
        if !Reducer::Sum.is_blind_to(dead, call, &[]) {
            return None;
        }
        let each = self.first(self.call_with(call.id, &[samples]).ok()?).as_number()?;
        let sum = each * gate.live as f64;
        (number::is_small_integer(each) && number::is_small_integer(sum))
            .then_some(sum)
            .inspect(|_| SpeedUp::NarrowedToCount.used())
    }
}
