//! The `memory` limit, which bounds the workbook's cells and texts, and the arrays in use.
//!
//! Counting is slow, so a running estimate that errs on the high side tells when to count.

use std::sync::{Arc, Weak};

use super::{Cause, Cx, Engine, Operand};
use crate::book::Book;
use crate::value::{Array, Limit, LimitExceeded, Res, Scalar};

/// What a cell takes, apart from its text: its value, its slot, and room for its column to grow.
pub(super) const BYTES_A_CELL: u64 = 32;
/// No step of a formula's work makes more than this.
const BYTES_A_STEP: u64 = 16;
/// Arrays of fewer values are not kept track of.
const FEWEST_WATCHED: usize = 256;

#[derive(Clone)]
pub(super) struct Memory {
    /// At least what the book takes.
    pub estimate: u64,
    /// The estimate at which to count again.
    next_count: u64,
}

impl Memory {
    pub fn new(book: &Book, limit: u64) -> Self {
        Self::counted(book.cell_bytes() + book.text_bytes, limit)
    }

    /// The room past the limit lets a book that was refused be calculated into a smaller one.
    fn counted(bytes: u64, limit: u64) -> Self {
        let next_count = bytes.saturating_add(limit / 32).min(limit.saturating_add(limit / 8));
        Self { estimate: bytes, next_count }
    }

    #[inline]
    pub fn add_text(&mut self, value: &Scalar) {
        if let Scalar::Text(text) = value {
            self.estimate += text.len() as u64 + BYTES_A_CELL;
        }
    }
}

/// What the texts among some values take. Each holder of a shared text answers for its share.
pub(super) fn text_bytes(values: &[Scalar]) -> u64 {
    let share = |value: &Scalar| match value {
        Scalar::Text(text) => arcstr::ArcStr::strong_count(text)
            .map_or(0, |holders| (text.len() as u64 + BYTES_A_CELL) / holders as u64),
        _ => 0,
    };
    values.iter().map(share).sum()
}

impl Engine {
    /// Fails if the book, with so many bytes more, takes more than it may.
    #[inline]
    pub fn check_memory(&mut self, more: u64) -> Result<(), LimitExceeded> {
        if self.memory.estimate + more <= self.memory.next_count {
            Ok(())
        } else {
            self.count_memory(more)
        }
    }

    /// Edits may have freed memory since the book was last found too large.
    pub(super) fn recount_memory_if_full(&mut self) {
        if self.memory.estimate > self.settings.limits.memory {
            self.count_memory(0).unwrap_or_default();
        }
    }

    #[cold]
    fn count_memory(&mut self, more: u64) -> Result<(), LimitExceeded> {
        let (columns, limit) =
            (self.book.sheets.iter().flat_map(|sheet| &sheet.columns), self.settings.limits.memory);
        let texts = columns
            .flat_map(|column| column.slices(0..column.end()))
            .map(|(_, values)| text_bytes(values));
        let bytes = self.book.cell_bytes() + texts.sum::<u64>();
        self.memory = Memory::counted(bytes, limit);
        if bytes + more > limit { Err(LimitExceeded(Limit::Memory, limit)) } else { Ok(()) }
    }
}

/// The large arrays that one thread has made, each with its bytes once they have been counted.
pub(super) type WatchedArrays = Vec<(Weak<Array>, Option<u64>)>;

impl Cx<'_> {
    /// Keeps track of a large array for as long as anything holds it.
    #[inline(always)]
    pub(super) fn watch(&self, operand: &Operand) {
        if let Operand::Array(array) = operand
            && array.stored().len() >= FEWEST_WATCHED
        {
            self.watch_array(array);
        }
    }

    fn watch_array(&self, array: &Arc<Array>) {
        let arrays = &mut *self.work.arrays.borrow_mut();
        if arrays.len() == arrays.capacity() {
            arrays.retain(|(array, _)| array.strong_count() > 0);
        }
        if !arrays.iter().rev().take(8).any(|(known, _)| known.as_ptr() == Arc::as_ptr(array)) {
            arrays.push((Arc::downgrade(array), None));
        }
    }

    /// Fails if the book and the arrays in use, with so many bytes more, take more than they may.
    pub(super) fn check_memory(&self, more: u64) -> Res<()> {
        let (limit, fixed) = (self.settings.limits.memory, self.engine.memory.estimate + more);
        if fixed.saturating_add(self.work.spent.get().saturating_mul(BYTES_A_STEP)) <= limit {
            return Ok(());
        }
        let count = |(array, bytes): &mut (Weak<Array>, Option<u64>)| {
            let array = array.upgrade()?;
            Some(*bytes.get_or_insert_with(|| {
                size_of_val(array.stored()) as u64 + text_bytes(array.stored())
            }))
        };
        let in_arrays: u64 = self.work.arrays.borrow_mut().iter_mut().filter_map(count).sum();
        if fixed + in_arrays > limit {
            return Err(self.fail(Cause::Limit(LimitExceeded(Limit::Memory, limit))));
        }
        Ok(())
    }
}
