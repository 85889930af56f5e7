//! Keeping a formula within its limits: it pays in steps for what it goes through and what it makes.

use super::memory::BYTES_A_CELL;
use super::{Cause, Cx};
use crate::value::{Array, ErrorValue, Limit, LimitExceeded, Res, Scalar};

/// A formula asks after so many steps whether it is to go on.
pub(super) const STEPS_BETWEEN_CHECKS: u64 = 1 << 16;
/// The values of a larger array cost more, which bounds the memory of a formula that holds several.
const HUGE_ARRAY: usize = 1 << 21;

impl Cx<'_> {
    /// Counts steps of work. A loop whose length the arguments decide calls this first.
    #[inline]
    pub fn charge_work(&self, steps: u64) -> Res<()> {
        let spent = self.work.spent.get().saturating_add(steps);
        self.work.spent.set(spent);
        if spent > self.work.checkpoint.get() { self.pass_checkpoint(spent) } else { Ok(()) }
    }

    #[cold]
    fn pass_checkpoint(&self, spent: u64) -> Res<()> {
        let most = self.settings.limits.work.min(u64::MAX - 1);
        if spent > most {
            return Err(
                self.fail(Cause::Limit(LimitExceeded(Limit::Work, self.settings.limits.work)))
            );
        } else if self.engine.is_cancelled() {
            return Err(self.fail(Cause::Cancelled));
        }
        self.work.checkpoint.set(most.min(spent.saturating_add(STEPS_BETWEEN_CHECKS)));
        self.check_memory(0)
    }

    /// To be called before making an array, whose size it gives. An empty one is `#CALC!`.
    pub fn check_array_size(&self, rows: usize, cols: usize) -> Res<usize> {
        let most = self.settings.limits.array;
        match rows.saturating_mul(cols) {
            0 => Err(ErrorValue::Calc),
            size if size as u64 > most => {
                Err(self.fail(Cause::Limit(LimitExceeded(Limit::Array, most))))
            }
            size => {
                self.charge_work(size as u64 * if size > HUGE_ARRAY { 8 } else { 2 })?;
                if size as u64 > STEPS_BETWEEN_CHECKS {
                    self.check_memory(size as u64 * size_of::<Scalar>() as u64)?;
                }
                Ok(size)
            }
        }
    }

    /// The array that has `value(row, col)` in each place.
    pub fn array<T: Into<Scalar>>(
        &self,
        rows: usize,
        cols: usize,
        mut value: impl FnMut(usize, usize) -> T,
    ) -> Res<Array> {
        let mut values = Vec::with_capacity(self.check_array_size(rows, cols)?);
        let mut text_bytes = 0;
        for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
            let value = value(row, col).into();
            // A text of its own is paid for by its size, which bounds the array's memory.
            if let Scalar::Text(text) = &value
                && arcstr::ArcStr::strong_count(text) == Some(1)
            {
                self.charge_work(16 + text.len() as u64)?;
                text_bytes += BYTES_A_CELL + text.len() as u64;
                self.check_memory(text_bytes)?;
            }
            values.push(value);
        }
        Ok(Array::new(cols, values))
    }
}
