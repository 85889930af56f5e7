//! Telling that some values are the same as before, without going through them.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use crate::calc::grid::Source;
use crate::calc::{Cx, Grid, Operand};
use crate::syntax::Area;
use crate::value::{Array, ErrorValue, Scalar, Text};

/// Adding up the versions of more columns than this would cost what the caches save.
pub const WIDE: usize = 32;

/// Two operands of one identity have the same values. The reverse need not hold.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Identity {
    Omitted,
    Blank,
    Number(u64),
    Text(Text),
    Bool(bool),
    Error(ErrorValue),
    /// With the version of its cells.
    Range(Area, u64),
    Array(SameArray),
}

/// An array by its address. While this points there, the address is given to no other array, and
/// an array that is changed in place moves away from it.
#[derive(Clone)]
pub struct SameArray(Weak<Array>);

impl PartialEq for SameArray {
    fn eq(&self, other: &Self) -> bool {
        self.0.ptr_eq(&other.0)
    }
}

impl Eq for SameArray {}

impl Hash for SameArray {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

impl Identity {
    /// `None` for an array that nothing else holds, since that is never met again.
    fn of_array(array: &Arc<Array>) -> Option<Self> {
        (Arc::strong_count(array) > 1).then(|| Self::Array(SameArray(Arc::downgrade(array))))
    }

    /// Whether these values may still be met.
    fn is_current(&self, cx: &Cx) -> bool {
        match self {
            Self::Range(area, version) => cx.version(*area) == *version,
            Self::Array(array) => array.0.strong_count() > 0,
            _ => true,
        }
    }
}

/// What is known of some ranges and arrays. Those that are gone are forgotten now and then.
#[derive(Default)]
pub struct ByIdentity<T> {
    known: FxHashMap<Identity, T>,
    next_sweep: usize,
}

impl<T: Default> ByIdentity<T> {
    const MOST: usize = 1 << 14;

    pub fn entry(&mut self, identity: Identity, cx: &Cx) -> &mut T {
        if self.known.len() > self.next_sweep {
            let is_crowded = self.known.len() > Self::MOST;
            self.known.retain(|identity, _| !is_crowded && identity.is_current(cx));
            self.next_sweep = 2 * self.known.len() + 4;
        }
        self.known.entry(identity).or_default()
    }
}

impl Cx<'_> {
    /// Changes whenever a cell of the range that was done may have.
    #[inline]
    pub(super) fn version(&self, area: Area) -> u64 {
        if area.cols() > WIDE {
            return self.engine.epoch;
        }
        self.book.columns(area).iter().map(|column| column.version).sum()
    }

    pub(super) fn identity(&self, operand: &Operand) -> Option<Identity> {
        Some(match operand {
            Operand::Omitted => Identity::Omitted,
            Operand::One(Scalar::Blank) => Identity::Blank,
            // Whole numbers differ only in their high bits, and a hash wants the low ones.
            Operand::One(Scalar::Number(n)) => Identity::Number(n.to_bits().swap_bytes()),
            Operand::One(Scalar::Text(text)) => Identity::Text(text.clone()),
            Operand::One(Scalar::Bool(b)) => Identity::Bool(*b),
            Operand::One(Scalar::Error(error)) => Identity::Error(*error),
            Operand::Range(area) => Identity::Range(*area, self.version(*area)),
            Operand::Array(array) => Identity::of_array(array)?,
            Operand::Union(_) | Operand::Ranges(..) | Operand::Lambda(_) => return None,
        })
    }

    pub(super) fn identity_of_grid(&self, grid: Grid) -> Option<Identity> {
        match grid.source {
            Source::Cells(_, area) => Some(Identity::Range(area, self.version(area))),
            Source::Array(array) => Identity::of_array(array),
            Source::One(_) => None,
        }
    }
}
