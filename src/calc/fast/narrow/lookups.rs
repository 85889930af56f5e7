//! Lookups in a mask. They find a place among a few rows, which is then turned into one of all.
//!
//! A lookup stops at its first match. So where many rows are live, or nothing tells which, the rows
//! at the end where it starts are tried first: `MATCH(TRUE,A:A>x,0)` seldom has far to go.

use super::mask::Part;
use super::rows::Rows;
use super::{Reducer, is, passes_all};
use crate::calc::fast::{SMALL, SpeedUp};
use crate::calc::{Cx, Operand};
use crate::syntax::Call;
use crate::value::{Array, ErrorValue, Scalar};

/// How many rows are tried, in turn. A match further off is left to the whole mask, which may be
/// remembered.
const TRIES: [usize; 4] = [4, 16, 64, 256];

pub struct Lookup<'a> {
    pub cx: &'a Cx<'a>,
    pub call: &'a Call,
    pub reducer: Reducer,
}

impl Lookup<'_> {
    /// The result, if the match is near the end that the search starts from. `args` lack the mask.
    pub fn near_its_start(&self, mask: &Part, args: &[Operand]) -> Option<Operand> {
        let (cx, length) = (self.cx, mask.length());
        let live = mask.gate.as_ref().map_or(length, |gate| gate.live);
        let is_worth_trying = match self.reducer {
            _ if live < SMALL || !cx.caches(length) => false,
            Reducer::Last => mask.has_one_number(),
            // Anything but a yes or a no is as likely to be far off as near.
            _ => is(args.first(), 1.0) || is(args.first(), 0.0),
        };
        let backwards = self.reducer.goes_backwards(self.call, args).filter(|_| is_worth_trying)?;
        let mut args = args.to_vec();
        for count in TRIES.into_iter().take_while(|&count| count <= live.min(length / 2)) {
            let top = if backwards { length - count } else { 0 };
            let rows = Rows::new((top..top + count).map(|row| row as u32), 0, length);
            args[1] = mask.on_rows(&cx.with_arrays(), &rows)?;
            if self.reducer == Reducer::Last && !passes_all(&args) {
                return None;
            }
            if let Ok(row) = self.row_among(&rows, &args)? {
                SpeedUp::LookedNearStart.used();
                return Some(self.result_in(row, &args));
            }
        }
        None
    }

    /// The result, given that `rows` stand for all. `args` have the mask's values in them.
    pub fn in_few_rows(&self, rows: &Rows, args: &[Operand]) -> Option<Operand> {
        SpeedUp::NarrowedLookup.used();
        Some(match self.row_among(rows, args)? {
            Ok(row) => self.result_in(row, args),
            // What stands in for a missing match is left to the function.
            Err(ErrorValue::NA) if self.reducer == Reducer::Pick => {
                let mut args = args.to_vec();
                args[2] = args[1].clone();
                self.cx.call_with_memory(self.call.id, &args)
            }
            Err(error) => error.into(),
        })
    }

    /// The row that the function finds, or its error. `None` if the arguments do not line up.
    fn row_among(&self, rows: &Rows, args: &[Operand]) -> Option<Result<usize, ErrorValue>> {
        if args[1].size() != (rows.len(), 1) || !matches!(args[0], Operand::One(_)) {
            return None;
        }
        let found = if self.reducer == Reducer::Place {
            self.cx.call_with_memory(self.call.id, args)
        } else {
            let (result_rows, cols) = args[2].size();
            if result_rows != rows.out_of || self.reducer == Reducer::Last && cols > 1 {
                return None;
            }
            // The function picks from the places, since its real answer may be a reference.
            let mut args = args.to_vec();
            args[2] = Array::new(1, (1..=rows.len()).map(Scalar::from).collect()).into();
            if let Some(if_missing) = args.get_mut(3) {
                *if_missing = Operand::Omitted;
            }
            self.cx.call_with_memory(self.call.id, &args)
        };
        match found {
            Operand::One(Scalar::Number(place)) => Some(Ok(rows.row(place as usize - 1))),
            Operand::One(Scalar::Error(error)) => Some(Err(error)),
            _ => None,
        }
    }

    fn result_in(&self, row: usize, args: &[Operand]) -> Operand {
        let picked = || args[2].part(row..row + 1, 0..args[2].size().1);
        match self.reducer {
            Reducer::Place => (row + 1).into(),
            Reducer::Last => self.cx.first(picked()).into(),
            _ => picked(),
        }
    }
}
