//! How much foglio does before it refuses.

use super::{Message, message};

/// The bounds that turn a hostile or mistaken input into a message instead of a hang.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Bytes of a file, once decompressed.
    pub bytes: u64,
    /// Cells in a workbook.
    pub cells: u64,
    /// Characters in a formula.
    pub formula_length: u64,
    /// Brackets, calls and signs inside each other.
    pub nesting: u64,
    /// Values in an array.
    pub array: u64,
    /// Characters in a text. Past it a formula gives `#VALUE!`, as in Excel.
    pub text: u64,
    /// LAMBDA calls and defined names inside each other.
    pub depth: u64,
    /// Steps for one formula; a step is about one value read or made.
    pub work: u64,
    /// Bytes that a workbook's values and texts take, with the arrays that its formulas hold.
    pub memory: u64,
}

impl Limits {
    pub(crate) const DEFAULT: Self = Self {
        bytes: 1 << 30,
        cells: 30_000_000,
        formula_length: 32_768,
        nesting: 200,
        array: 17_000_000,
        text: 32_767,
        depth: 10_000,
        work: 300_000_000,
        memory: 1 << 32,
    };

    /// The field of this name, for a program whose user names the limit to change.
    pub fn named(&mut self, name: &str) -> Option<&mut u64> {
        Some(match name {
            "bytes" => &mut self.bytes,
            "cells" => &mut self.cells,
            "formula_length" => &mut self.formula_length,
            "nesting" => &mut self.nesting,
            "array" => &mut self.array,
            "text" => &mut self.text,
            "depth" => &mut self.depth,
            "work" => &mut self.work,
            "memory" => &mut self.memory,
            _ => return None,
        })
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self::DEFAULT
    }
}

/// One of the [`Limits`] whose passing stops the work.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Bytes,
    Cells,
    FormulaLength,
    Nesting,
    Array,
    Depth,
    Work,
    Memory,
}

impl Limit {
    /// The name of its field in [`Limits`].
    pub fn name(self) -> &'static str {
        match self {
            Self::Bytes => "bytes",
            Self::Cells => "cells",
            Self::FormulaLength => "formula_length",
            Self::Nesting => "nesting",
            Self::Array => "array",
            Self::Depth => "depth",
            Self::Work => "work",
            Self::Memory => "memory",
        }
    }
}

/// A limit that was passed, and its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LimitExceeded(pub Limit, pub u64);

impl From<LimitExceeded> for Message {
    fn from(LimitExceeded(limit, value): LimitExceeded) -> Self {
        let name = limit.name();
        message!("the {name} limit of {value} is passed", "il limite {name} di {value} è superato")
    }
}
