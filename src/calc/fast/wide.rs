//! Ranges of many columns. In a model whose time runs across, `SUM($B2:ZZ2)` is filled right, and
//! asking each column every time whether its cell is done would be n² by itself.

use rustc_hash::FxHashMap;

use super::SpeedUp;
use super::identity::WIDE;
use crate::book::Column;
use crate::calc::Cx;
use crate::syntax::Area;

const MOST_RANGES: usize = 1 << 16;

/// For the left edge of some ranges, how many columns are known to be done in one epoch.
#[derive(Default)]
pub struct DoneColumns {
    epoch: u64,
    counts: FxHashMap<Area, usize>,
}

impl Cx<'_> {
    /// Those of a range's columns in which a cell may still be pending.
    #[inline(always)]
    pub(in crate::calc) fn columns_in_doubt<'c>(
        &self,
        columns: &'c [Column],
        area: Area,
    ) -> &'c [Column] {
        if columns.len() > 2 * WIDE && self.caches_ranges {
            &columns[self.count_done_columns(columns, area)..]
        } else {
            columns
        }
    }

    #[inline(never)]
    fn count_done_columns(&self, columns: &[Column], area: Area) -> usize {
        let known = &mut *self.work.caches.done_columns.borrow_mut();
        if known.epoch != self.engine.epoch || known.counts.len() > MOST_RANGES {
            *known = DoneColumns { epoch: self.engine.epoch, ..DoneColumns::default() };
        }
        let count = known.counts.entry(Area { right: area.left, ..area }).or_default();
        if *count > 0 {
            SpeedUp::KnownDoneColumns.used();
        }
        let is_done = |column: &&Column| column.first_pending(area.row_span()).is_none();
        let more = columns.iter().skip(*count).take_while(is_done).count();
        // The columns are paid for as if they were all gone through, the first time.
        self.work.spent.set(self.work.spent.get().saturating_add(more as u64));
        *count += more;
        columns.len().min(*count)
    }
}
