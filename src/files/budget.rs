//! What a file may take while it is read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::book::Shape;
use crate::error::Result;
use crate::syntax::{Expr, ExprKind};
use crate::value::{Limit, LimitExceeded, Limits, Scalar};

/// A cell's value, formula and format, with the spare room of a column that grows.
pub const CELL_BYTES: u64 = 32;
/// What a text takes apart from its characters.
pub const TEXT_BYTES: u64 = 32;

/// Counts the cells and the memory of one reading, on any number of threads.
pub struct Budget<'a> {
    pub limits: &'a Limits,
    cells: AtomicU64,
    memory: AtomicU64,
    /// The part of the memory that is the texts of cells, which stay when the reading is over.
    texts: AtomicU64,
}

impl<'a> Budget<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        Self {
            limits,
            cells: AtomicU64::new(0),
            memory: AtomicU64::new(0),
            texts: AtomicU64::new(0),
        }
    }

    /// Counts cells, and `bytes` of memory beyond theirs, that are taken or about to be.
    pub fn charge(&self, cells: u64, bytes: u64) -> Result<()> {
        let add = |total: &AtomicU64, more| total.fetch_add(more, Relaxed).saturating_add(more);
        if add(&self.cells, cells) > self.limits.cells {
            return Err(LimitExceeded(Limit::Cells, self.limits.cells).into());
        }
        let bytes = cells.saturating_mul(CELL_BYTES).saturating_add(bytes);
        if add(&self.memory, bytes) > self.limits.memory {
            return Err(self.out_of_memory());
        }
        Ok(())
    }

    /// Counts the memory of texts that the book keeps.
    pub fn charge_texts(&self, bytes: u64) -> Result<()> {
        self.texts.fetch_add(bytes, Relaxed);
        self.charge(0, bytes)
    }

    pub fn text_bytes(&self) -> u64 {
        self.texts.load(Relaxed)
    }

    /// Checks that there is room for memory that is soon given back.
    pub fn check_room(&self, bytes: u64) -> Result<()> {
        if bytes > self.memory_left() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    pub fn memory_left(&self) -> u64 {
        self.limits.memory.saturating_sub(self.memory.load(Relaxed))
    }

    pub fn out_of_memory(&self) -> crate::Error {
        LimitExceeded(Limit::Memory, self.limits.memory).into()
    }
}

/// Checks the size of what is being written, which is held in memory until it is whole.
pub fn check_written(bytes: u64, limits: &Limits) -> Result<()> {
    if bytes > limits.bytes {
        Err(LimitExceeded(Limit::Bytes, limits.bytes).into())
    } else if bytes > limits.memory / 2 {
        // The buffer doubles as it grows.
        Err(LimitExceeded(Limit::Memory, limits.memory).into())
    } else {
        Ok(())
    }
}

/// How many cells' worth of memory a column spends on so many empty rows before a cell.
#[inline]
pub fn gap_cells(rows: u32) -> u64 {
    u64::from(rows.min(16) / 4)
}

/// About the memory that a defined name will take, before its formula is parsed.
pub fn name_bytes(name: &str, formula: &str) -> u64 {
    let parts = 1 + formula.bytes().filter(|b| b"+-*/^&=<>,(%: ".contains(b)).count();
    (256 + 3 * (name.len() + formula.len()) + parts * (size_of::<Expr>() + 16)) as u64
}

/// About the memory that a formula takes: its tree, and the copies of its text.
pub fn shape_bytes(shape: &Shape) -> u64 {
    let text = shape.original.as_ref().map_or(shape.expr.span.end as usize, |text| text.len());
    let mut bytes = 3 * size_of::<Shape>() + 3 * text;
    shape.expr.walk(&mut |part| {
        bytes += size_of::<Expr>() + 16;
        if let ExprKind::Array(array) = &part.kind {
            bytes += 2 * size_of::<Scalar>() * array.stored().len();
        }
    });
    bytes as u64
}
