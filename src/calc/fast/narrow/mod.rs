//! A comparison of a long range with one value narrows the rows that a function has to see.
//!
//! In `SUMPRODUCT((A:A=x)*B:B)` all the rows in which A is not x come to the same, here 0. Call
//! those dead. The others are live. The argument is then worked out by the plain operators on
//! just the live rows and two dead ones, and the plain function is called on that short array.
//!
//! `gate` finds the live rows, and `mask` makes sure that the dead ones are alike. This file knows
//! which functions give the same however many dead rows there are.

mod gate;
mod mask;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SpeedUp;
use crate::calc::{Cx, Operand};
use crate::syntax::{Call, Takes};
use crate::value::{Array, ErrorValue, Scalar, number};
use gate::Gate;
pub(super) use gate::RowOrders;
use mask::{Part, has_comparison, is_index_of_all_rows};

/// A call that has failed to be narrowed is tried ever more rarely: after 1, 2, 4, 8 and so on
/// failures, but then so many times in a row, which the caches need to warm up.
const TRIES_IN_A_ROW: u32 = 8;
/// With more calls known to fail than this, they are all forgotten.
const MOST_FAILURES: usize = 1 << 16;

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
            "MAX" | "MIN" => (Self::Extreme, 0),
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
        let is = |index: usize, allowed: &[f64]| match args.get(index) {
            None | Some(Operand::Omitted) => true,
            Some(Operand::One(Scalar::Number(n))) => allowed.contains(n),
            Some(Operand::One(Scalar::Bool(b))) => allowed.contains(&f64::from(*b)),
            _ => false,
        };
        match self {
            Self::Numbers => dead.as_number().is_none(),
            Self::Sum | Self::Products => dead.as_number().is_none_or(|n| n == 0.0),
            Self::Extreme => true,
            Self::Join => *dead == "".into() && (call.signature.name == "CONCAT" || is(1, &[1.0])),
            Self::Filter => matches!(dead, Scalar::Bool(false) | Scalar::Number(0.0)),
            Self::Place if call.signature.name == "MATCH" => args.len() == 3 && is(2, &[0.0]),
            Self::Place => is(2, &[0.0]) && is(3, &[1.0, -1.0]),
            Self::Pick => is(4, &[0.0]) && is(5, &[1.0, -1.0]),
            Self::Last => {
                let (Operand::One(Scalar::Number(wanted)), Operand::Array(list)) =
                    (&args[0], &args[1])
                else {
                    return false;
                };
                let is_passed =
                    |v: &Scalar| v.ok().is_err() || v.as_number().is_some_and(|n| n < *wanted);
                args.len() == 3 && dead.ok().is_err() && list.stored().iter().all(is_passed)
            }
        }
    }
}

/// For each call, by its address: how often in a row it was not narrowed, tried or not.
#[derive(Default)]
pub struct Failures(FxHashMap<usize, u32>);

impl Cx<'_> {
    /// The result of a call, if its rows can be narrowed.
    #[inline]
    pub(in crate::calc) fn call_on_few_rows(&self, call: &Call) -> Option<Operand> {
        let (reducer, main) = self.engine.functions.reducers[usize::from(call.id)]?;
        let is_mask = |(index, arg)| {
            let takes_array = || call.signature.takes(index) == Takes::Array;
            reducer.narrows(index, main)
                && (self.arrays || takes_array() || is_index_of_all_rows(arg))
                && has_comparison(arg)
        };
        if call.args.iter().enumerate().any(is_mask) {
            self.try_few_rows(call, reducer, main)
        } else {
            None
        }
    }

    #[inline(never)]
    fn try_few_rows(&self, call: &Call, reducer: Reducer, main: usize) -> Option<Operand> {
        if !self.takes_short_cuts || !self.caches_ranges || self.work.is_spoiled() {
            return None;
        }
        let (failures, address) = (&self.work.caches.failures, call.args.as_ptr().addr());
        let so_far = failures.borrow().0.get(&address).copied().unwrap_or(0);
        let is_due = so_far == 0 || so_far - (1 << so_far.ilog2()) < TRIES_IN_A_ROW;
        // Only what the plain call evaluates is evaluated, in its order. So the notes that this
        // leaves are right even if it gives up, and only the random numbers must be drawn again.
        let random = self.work.random.borrow().clone();
        let result = if is_due { self.on_few_rows(call, reducer, main) } else { None };
        let failures = &mut failures.borrow_mut().0;
        if result.is_none() {
            self.work.random.replace(random);
            if failures.len() > MOST_FAILURES {
                failures.clear();
            }
            failures.insert(address, so_far.wrapping_add(1));
        } else if so_far > 0 {
            failures.remove(&address);
        }
        result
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
        let (rows, first_dead) = gate.rows(self)?;
        for (index, part) in &parts {
            args[*index] = part.on_rows(&self.with_arrays(), &rows, gate.length)?;
            if args[*index].size().0 != rows.len() {
                return None;
            }
        }
        let Operand::Array(list) = &args[gated] else { return None };
        let is_blind = |col| reducer.is_blind_to(list.get(first_dead, col), call, &args);
        let has_ranges = args.iter().any(|arg| matches!(arg, Operand::Ranges(..)));
        if !(0..list.cols()).all(is_blind) || has_ranges || self.work.is_spoiled() {
            return None;
        }
        let result = match reducer {
            Reducer::Place | Reducer::Pick | Reducer::Last => {
                if list.cols() > 1 || !matches!(args[0], Operand::One(_)) {
                    return None;
                }
                self.look_up_in_few_rows(call, reducer, args, &rows, gate.length)?
            }
            _ => self.call_with(call.id, &args).unwrap_or_else(Into::into),
        };
        SpeedUp::Narrowed.used();
        Some(result)
    }

    /// In `SUMPRODUCT(--(A:A>x))` the live rows are alike too, so one of them stands for all. Small
    /// whole numbers add up exactly.
    fn sum_by_count(&self, call: &Call, part: &Part, gate: &Gate) -> Option<f64> {
        let samples = part.on_rows(&self.with_arrays(), &gate.samples()?, gate.length)?;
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

    /// A lookup finds a place among `rows`, which is then turned into one of all `length` rows.
    fn look_up_in_few_rows(
        &self,
        call: &Call,
        reducer: Reducer,
        mut args: SmallVec<[Operand; 4]>,
        rows: &[u32],
        length: usize,
    ) -> Option<Operand> {
        SpeedUp::NarrowedLookup.used();
        let call_on = |args: &[Operand]| self.call_with(call.id, args).unwrap_or_else(Into::into);
        if reducer == Reducer::Place {
            return Some(match call_on(&args) {
                Operand::One(Scalar::Number(place)) => {
                    (rows[place as usize - 1] as usize + 1).into()
                }
                error => error,
            });
        }
        // The function picks from the rows' own numbers, since its real answer may be a reference.
        let numbers = Array::new(1, rows.iter().map(|&row| (row as usize).into()).collect());
        let results = std::mem::replace(&mut args[2], numbers.into());
        let if_missing = args.get_mut(3).map(|arg| std::mem::replace(arg, Operand::Omitted));
        let (result_rows, cols) = results.size();
        if result_rows != length || reducer == Reducer::Last && cols > 1 {
            return None;
        }
        Some(match (call_on(&args), if_missing) {
            (Operand::One(Scalar::Number(row)), _) => {
                let found = results.part(row as usize..row as usize + 1, 0..cols);
                if reducer == Reducer::Last { self.first(found).into() } else { found }
            }
            (Operand::One(Scalar::Error(ErrorValue::NA)), Some(if_missing)) => {
                args[3] = if_missing;
                call_on(&args)
            }
            (error, _) => error,
        })
    }
}
