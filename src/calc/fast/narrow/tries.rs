//! When narrowing is worth a try. A try that fails has evaluated the arguments for nothing, so a
//! call that fails is tried ever more rarely: after 1, 2, 4, 8 and so on failures.

use rustc_hash::FxHashMap;

use crate::calc::Cx;
use crate::calc::fast::SpeedUp;

/// Each time it is tried so many times in a row, which the caches need to warm up.
const TRIES_IN_A_ROW: u32 = 8;
/// With more calls known than this, they are all forgotten.
const MOST_CALLS: usize = 1 << 16;

/// How each call or named mask has fared, by its address.
#[derive(Default)]
pub struct Tries(FxHashMap<usize, Record>);

enum Record {
    /// How often in a row it was not narrowed, tried or not.
    Failures(u32),
    UnderWay,
    /// It was met again during its own try. A failure at each level of a recursion would double the
    /// work each time, so it is tried no more.
    Recursive,
}

impl Tries {
    /// Whether a try is due. If so, it is under way from now, and this gives the failures so far.
    fn start(&mut self, address: usize) -> Option<u32> {
        if self.0.len() > MOST_CALLS {
            self.0.clear();
        }
        let record = self.0.entry(address).or_insert(Record::Failures(0));
        let Record::Failures(so_far) = *record else {
            SpeedUp::RecursiveMask.used();
            *record = Record::Recursive;
            return None;
        };
        let is_due = so_far == 0 || so_far - (1 << so_far.ilog2()) < TRIES_IN_A_ROW;
        *record = if is_due { Record::UnderWay } else { Record::Failures(so_far.wrapping_add(1)) };
        is_due.then_some(so_far)
    }

    fn end(&mut self, address: usize, failures: u32) {
        if let Some(record @ Record::UnderWay) = self.0.get_mut(&address) {
            *record = Record::Failures(failures);
        }
    }
}

impl Cx<'_> {
    /// What `narrow` makes of the text at `address`. After `None`, the plain way can start afresh.
    /// A result that is no gain counts as a failure too.
    #[inline(never)]
    pub(super) fn try_narrowing<T>(
        &self,
        address: usize,
        narrow: impl FnOnce() -> Option<T>,
        is_gain: impl FnOnce(&T) -> bool,
    ) -> Option<T> {
        if !self.takes_short_cuts || !self.caches_ranges || self.work.is_spoiled() {
            return None;
        }
        let tries = &self.work.caches.tries;
        let so_far = tries.borrow_mut().start(address)?;
        // Only what the plain call evaluates is evaluated, in its order. So the notes that this
        // leaves are right even if it gives up, and only the random numbers must be drawn again.
        let random = self.work.random.borrow().clone();
        let result = narrow();
        if result.is_none() {
            self.work.random.replace(random);
        }
        let failures = if result.as_ref().is_some_and(is_gain) { 0 } else { so_far + 1 };
        tries.borrow_mut().end(address, failures);
        result
    }
}
