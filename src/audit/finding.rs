//! What a check reports.

use crate::syntax::Cell;
use crate::teach::SlipKind;
use crate::{Address, Message};

/// Something that is wrong or suspect in a cell, or in a run of like cells.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Finding {
    /// What is wrong.
    pub kind: FindingKind,
    /// The cell, or the first of the run.
    pub cell: Address,
    /// The smallest range that holds the run.
    pub range: Address,
    /// How many cells of that range have the fault.
    pub count: usize,
    /// The words to show after the cell.
    pub message: Message,
}

impl Finding {
    /// That of its kind.
    pub fn severity(&self) -> Severity {
        self.kind.severity()
    }
}

/// The kinds of [`Finding`], the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum FindingKind {
    /// The cell is on a cycle.
    Cycle,
    /// foglio cannot calculate the cell.
    Uncalculated,
    /// An error value is born in the cell.
    Error,
    /// A typed value stands among the copies of a formula.
    Overwritten,
    /// A total's range leaves out the end of its list.
    ShortRange,
    /// The formula has a slip, such as `explain` names.
    Slip(SlipKind),
    /// The formula stands among the copies of another.
    OddFormula,
}

impl FindingKind {
    /// Its name for programs, such as `overwritten`, which never changes. A slip has its own.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cycle => "cycle",
            Self::Uncalculated => "uncalculated",
            Self::Error => "error",
            Self::Overwritten => "overwritten",
            Self::ShortRange => "short_range",
            Self::Slip(kind) => kind.name(),
            Self::OddFormula => "odd_formula",
        }
    }

    /// Whether it is certain, or a suspicion.
    pub fn severity(self) -> Severity {
        if self <= Self::Error { Severity::Error } else { Severity::Warning }
    }
}

/// How grave a [`Finding`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// The cell has no value that can be used.
    Error,
    /// It has one, which may not be the one that was meant.
    Warning,
}

impl Severity {
    /// `error` or `warning`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
        }
    }
}

/// What a rule has found in one cell, before like cells are folded into one [`Finding`].
pub(super) struct Found {
    pub kind: FindingKind,
    pub cell: Cell,
    pub words: Message,
}
