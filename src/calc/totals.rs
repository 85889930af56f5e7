//! What counts in a total, for `SUM`, `MIN` and all their kin.

use std::hash::Hash;

use super::{Cx, Grid};
use crate::value::{ErrorValue, Res, Scalar, number};

/// What `SUM`, `COUNT`, `AVERAGE`, `MIN` and `MAX` want to know of some values.
#[derive(Clone, Copy, Debug)]
pub struct Totals {
    /// The last number is kept out of the sum, because Excel adds that one with special care.
    pub(super) sum_before_last: f64,
    pub(super) last: f64,
    pub(super) min: f64,
    pub(super) max: f64,
    pub(super) has_fractions: bool,
    pub numbers: u64,
    pub filled: u64,
    /// The first one met.
    pub error: Option<ErrorValue>,
}

impl Totals {
    pub const NONE: Self = Self {
        sum_before_last: 0.0,
        last: 0.0,
        min: f64::MAX,
        max: f64::MIN,
        has_fractions: false,
        numbers: 0,
        filled: 0,
        error: None,
    };

    /// Text and booleans count as filled, and as nothing else.
    #[inline]
    pub fn add(&mut self, value: &Scalar) {
        self.filled += u64::from(!value.is_blank());
        match *value {
            Scalar::Number(n) => {
                self.sum_before_last += self.last;
                self.last = n;
                self.numbers += 1;
                self.min = if n < self.min { n } else { self.min };
                self.max = if n > self.max { n } else { self.max };
                self.has_fractions = self.has_fractions || n != n as i64 as f64;
            }
            Scalar::Error(error) => self.error = self.error.or(Some(error)),
            _ => {}
        }
    }

    /// The totals, unless an error was among the values.
    #[inline]
    pub fn ok(self) -> Res<Self> {
        self.error.map_or(Ok(self), Err)
    }

    /// The sum as `SUM` gives it: 0 if the last number cancels all but rounding error.
    #[inline]
    pub fn sum(&self) -> f64 {
        number::add_cleanly(self.sum_before_last, self.last)
    }

    /// The sum as `SUMIF` gives it, rounding error and all.
    pub fn raw_sum(&self) -> f64 {
        self.sum_before_last + self.last
    }

    pub fn mean(&self) -> Res<f64> {
        if self.numbers == 0 { Err(ErrorValue::Div0) } else { Ok(self.sum() / self.numbers as f64) }
    }

    /// The smallest number, or 0 if there is none.
    pub fn least(&self) -> f64 {
        if self.numbers == 0 { 0.0 } else { self.min }
    }

    /// The largest number, or 0 if there is none.
    pub fn greatest(&self) -> f64 {
        if self.numbers == 0 { 0.0 } else { self.max }
    }
}

/// Whether the order in which numbers are added matters to the function that asks. It does to a
/// sum, whose last digits depend on it, and not to a count or a minimum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Kept,
    Any,
}

/// A rule for totalling some grids of one size, from their top row down.
///
/// The rule sees nothing but its own fields and the grids. So the same rule on the same cells gives
/// the same totals, which lets `fast` take them up where an earlier formula left off.
pub trait Tally: Clone + Eq + Hash + Send + 'static {
    fn add(&self, cx: &Cx, grids: &[Grid], totals: &mut Totals);

    /// `None` for a rule whose totals of two parts cannot be put together.
    fn order(&self) -> Option<Order> {
        None
    }
}

impl Cx<'_> {
    /// Adds `grids` to `totals`, as `rule` says.
    #[inline]
    pub fn tally(&self, rule: &impl Tally, grids: &[Grid], totals: &mut Totals) {
        if !self.resume_tally(rule, grids, totals) {
            rule.add(self, grids, totals);
        }
    }
}

/// The ways in which a function takes the values of its arguments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Counting {
    /// As they are.
    Numbers(Order),
    /// The numbers' squares.
    Squares,
    /// The totals' sum is the numbers' product.
    Product,
    /// As `MAXA` does: in a range, text is 0 and a boolean is 0 or 1.
    AllInRanges,
    /// As `AVERAGEA` does: the text of an array is 0 too.
    AllInRangesAndTextInArrays,
}

impl Counting {
    /// What `value` counts as.
    #[inline]
    pub fn number(self, value: &Scalar, in_range: bool) -> Option<f64> {
        let all = matches!(self, Self::AllInRanges | Self::AllInRangesAndTextInArrays) && in_range;
        match *value {
            Scalar::Number(n) if self == Self::Squares => Some(n * n),
            Scalar::Number(n) => Some(n),
            Scalar::Bool(b) if all => Some(f64::from(b)),
            Scalar::Text(_) if all || self == Self::AllInRangesAndTextInArrays => Some(0.0),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn add_value(self, totals: &mut Totals, value: &Scalar, in_range: bool) {
        if let Self::Numbers(_) = self {
            return totals.add(value);
        }
        match self.number(value, in_range) {
            Some(n) if self == Self::Product => {
                totals.last = if totals.numbers == 0 { n } else { totals.last * n };
                totals.numbers += 1;
            }
            Some(n) => totals.add(&n.into()),
            None => totals.add(value),
        }
    }
}

impl Tally for Counting {
    #[inline]
    fn add(&self, _: &Cx, grids: &[Grid], totals: &mut Totals) {
        let (mut running, in_range) = (*totals, grids[0].area().is_some());
        match self {
            Self::Numbers(_) => grids[0].for_each(|_, _, value| running.add(value)),
            _ => grids[0].for_each(|_, _, value| self.add_value(&mut running, value, in_range)),
        }
        *totals = running;
    }

    fn order(&self) -> Option<Order> {
        match self {
            Self::Numbers(order) => Some(*order),
            Self::Product => None,
            _ => Some(Order::Kept),
        }
    }
}
