//! Whether a range or an array is free of errors, and how large its numbers get.

use super::identity::ByIdentity;
use crate::calc::grid::Source;
use crate::calc::{Cx, Grid, Order, Tally, Totals};
use crate::value::Scalar;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Reading {
    AsTheyAre,
    /// As arithmetic reads them, to which most text is an error.
    AsNumbers,
}

impl Tally for Reading {
    fn add(&self, cx: &Cx, grids: &[Grid], totals: &mut Totals) {
        let mut add = |value: &Scalar| match self {
            Self::AsTheyAre => totals.add(value),
            Self::AsNumbers => totals.add(&value.to_number(cx.locale).into()),
        };
        match grids[0].source {
            // The rows that only repeat add nothing to a bound.
            Source::Array(array) => array.stored().iter().for_each(add),
            _ => grids[0].for_each(|_, _, value| add(value)),
        }
    }

    fn order(&self) -> Option<Order> {
        Some(Order::Any)
    }
}

/// For each array, its totals in each reading.
pub type Bounds = ByIdentity<[Option<Totals>; 2]>;

impl Cx<'_> {
    /// This goes through the values only once, however often it is asked.
    pub fn is_free_of_errors(&self, grid: Grid) -> bool {
        self.bound(grid, Reading::AsTheyAre).is_some()
    }

    /// A size of at least 1 that no value of the grid passes. `None` if one of them is an error.
    pub(super) fn bound(&self, grid: Grid, reading: Reading) -> Option<f64> {
        let count = || {
            let mut totals = Totals::NONE;
            self.tally(&reading, &[grid], &mut totals);
            totals
        };
        // The totals of a range are kept by `running_totals`.
        let is_long_array = grid.area().is_none() && self.caches(grid.rows());
        let identity = if is_long_array { self.identity_of_grid(grid) } else { None };
        let totals = match identity {
            Some(array) => {
                let bounds = &mut self.work.caches.bounds.borrow_mut();
                *bounds.entry(array, self)[reading as usize].get_or_insert_with(count)
            }
            None => count(),
        };
        totals.ok().ok().map(|totals| totals.greatest().max(-totals.least()).max(1.0))
    }
}
