//! A column of cells, stored as dense runs.

use std::ops::Range;

use super::bits::Bits;
use crate::value::{BLANK, Scalar};

/// Cells closer than this share a run, with blanks between them.
const GAP: u32 = 16;

/// Where a cell's value comes from: what was typed, a formula's shape, or another cell's block.
/// Three high bits are flags, and the rest is the place of the shape or the block in its sheet.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Slot(u32);

impl Slot {
    pub const CONSTANT: Self = Self(0);
    const SHAPE: u32 = 1 << 31;
    const BLOCK: u32 = 1 << 30;
    const BUSY: u32 = 1 << 29;
    const PLACE: u32 = Self::BUSY - 1;

    pub fn of_shape(shape: usize) -> Self {
        Self(Self::SHAPE | shape as u32)
    }

    pub fn of_block(block: usize) -> Self {
        Self(Self::BLOCK | block as u32)
    }

    #[inline]
    pub fn shape(self) -> Option<usize> {
        (self.0 & Self::SHAPE != 0).then_some((self.0 & Self::PLACE) as usize)
    }

    #[inline]
    pub fn block(self) -> Option<usize> {
        (self.0 & Self::BLOCK != 0).then_some((self.0 & Self::PLACE) as usize)
    }

    /// The formula has been started, and waits for its inputs.
    #[inline]
    pub fn is_busy(self) -> bool {
        self.0 & Self::BUSY != 0
    }
}

/// Neighbouring cells. `slots` and `formats` end where only their defaults would follow.
#[derive(Clone, Debug, Default)]
struct Run {
    top: u32,
    values: Vec<Scalar>,
    slots: Vec<Slot>,
    formats: Vec<u16>,
    pending: Bits,
}

impl Run {
    #[inline]
    fn end(&self) -> u32 {
        self.top + self.values.len() as u32
    }

    /// The places in this run of those of `rows` that it holds.
    #[inline]
    fn places(&self, rows: &Range<u32>) -> Range<usize> {
        let place = |row: u32| (row.saturating_sub(self.top) as usize).min(self.values.len());
        place(rows.start)..place(rows.end)
    }

    /// Puts blanks before the run, so that it starts at `top`.
    fn extend_up(&mut self, top: u32) {
        let (by, old) = ((self.top - top) as usize, std::mem::take(&mut self.pending));
        for place in (0..self.slots.len()).filter(|&place| old.get(place)) {
            self.pending.set(place + by, true);
        }
        self.top = top;
        self.values.splice(..0, vec![Scalar::Blank; by]);
        self.slots.splice(..0, vec![Slot::CONSTANT; by]);
        self.formats.splice(..0, vec![0; by]);
    }
}

/// Sets an item of a list that ends where only defaults would follow.
#[inline]
fn put<T: Default + Clone + PartialEq>(list: &mut Vec<T>, place: usize, item: T) {
    if place < list.len() {
        list[place] = item;
    } else if item != T::default() {
        if place > list.len() {
            list.resize(place, T::default());
        }
        list.push(item);
    }
}

#[derive(Clone, Debug, Default)]
pub struct Column {
    runs: Vec<Run>,
    /// How many cells wait to be calculated.
    pending: u32,
    /// Changes whenever a cell that was done may have changed, which outdates the range cache.
    pub version: u64,
}

impl Column {
    /// The index of the first run that could hold `row` or a later one.
    #[inline]
    fn run_from(&self, row: u32) -> usize {
        if self.runs.len() == 1 { 0 } else { self.runs.partition_point(|run| run.end() <= row) }
    }

    #[inline]
    fn find(&self, row: u32) -> Option<(&Run, usize)> {
        let run = self.runs.get(self.run_from(row))?;
        let place = row.wrapping_sub(run.top) as usize;
        (place < run.values.len()).then_some((run, place))
    }

    #[inline]
    fn runs_in(&self, rows: Range<u32>) -> impl Iterator<Item = (&Run, Range<usize>)> {
        let runs = self.runs[self.run_from(rows.start)..].iter();
        runs.take_while(move |run| run.top < rows.end).map(move |run| (run, run.places(&rows)))
    }

    /// The run of `row` and its place there, made if need be.
    #[inline(always)]
    fn make(&mut self, row: u32) -> (&mut Run, usize) {
        let mut index = self.runs.len().wrapping_sub(1);
        match self.runs.last_mut() {
            Some(last) if last.end() == row => last.values.push(Scalar::Blank),
            Some(last) if last.top <= row && row < last.end() => {}
            _ => index = self.make_elsewhere(row),
        }
        let run = &mut self.runs[index];
        let place = (row - run.top) as usize;
        (run, place)
    }

    /// The index of the run of a row that is neither in the last run nor right after it.
    fn make_elsewhere(&mut self, row: u32) -> usize {
        let below = self.runs.last().is_some_and(|last| last.top <= row);
        let mut index =
            if below { self.runs.len() } else { self.runs.partition_point(|r| r.top <= row) };
        let end_above = index.checked_sub(1).map(|above| self.runs[above].end());
        if end_above.is_some_and(|end| row < end + GAP) {
            index -= 1;
        } else if let Some(next) = self.runs.get_mut(index).filter(|next| next.top <= row + GAP) {
            // Doubling keeps a column that is filled from the bottom up from being quadratic.
            let roomy = next.top.saturating_sub(next.values.len() as u32);
            next.extend_up(roomy.clamp(end_above.unwrap_or(0), row));
        } else {
            // Most columns have one run, so the first gets no room to spare.
            if self.runs.is_empty() {
                self.runs.reserve_exact(1);
            }
            self.runs
                .insert(index, Run { top: row, values: Vec::with_capacity(1), ..Run::default() });
        }
        let run = &mut self.runs[index];
        run.values.resize(run.values.len().max((row - run.top) as usize + 1), Scalar::Blank);
        index
    }

    #[inline]
    pub fn value(&self, row: u32) -> &Scalar {
        self.find(row).map_or(&BLANK, |(run, place)| &run.values[place])
    }

    /// The value, unless the cell waits to be calculated.
    #[inline]
    pub fn done(&self, row: u32) -> Option<&Scalar> {
        let Some((run, place)) = self.find(row) else { return Some(&BLANK) };
        (self.pending == 0 || !run.pending.get(place)).then(|| &run.values[place])
    }

    #[inline]
    pub fn slot(&self, row: u32) -> Slot {
        self.find(row).and_then(|(run, place)| run.slots.get(place).copied()).unwrap_or_default()
    }

    pub fn format(&self, row: u32) -> u16 {
        self.find(row).and_then(|(run, place)| run.formats.get(place).copied()).unwrap_or(0)
    }

    /// The stored values among `rows`, as slices with the row of their first.
    #[inline]
    pub fn slices(&self, rows: Range<u32>) -> impl Iterator<Item = (u32, &[Scalar])> {
        let slices =
            self.runs_in(rows).map(|(run, at)| (run.top + at.start as u32, &run.values[at]));
        slices.filter(|(_, values)| !values.is_empty())
    }

    /// The values of `rows`, if they are all stored in one piece.
    #[inline(always)]
    pub fn slice(&self, rows: Range<u32>) -> Option<&[Scalar]> {
        let (run, place) = self.find(rows.start)?;
        run.values.get(place..place + rows.len())
    }

    /// The stretches of `rows` that are filled by one shape or one block.
    pub fn formulas(&self, rows: Range<u32>) -> impl Iterator<Item = (Range<u32>, Slot)> {
        self.runs_in(rows).flat_map(|(run, at)| {
            let slots = run.slots.get(at.start..at.end.min(run.slots.len())).unwrap_or(&[]);
            let stretches =
                slots.chunk_by(Slot::eq).scan(run.top + at.start as u32, |row, same| {
                    let top = std::mem::replace(row, *row + same.len() as u32);
                    Some((top..*row, same[0]))
                });
            stretches.filter(|(_, slot)| *slot != Slot::CONSTANT)
        })
    }

    /// The row below the last stored one.
    #[inline]
    pub fn end(&self) -> u32 {
        self.runs.last().map_or(0, Run::end)
    }

    #[inline(always)]
    pub fn first_pending(&self, rows: Range<u32>) -> Option<u32> {
        if self.pending == 0 { None } else { self.search_pending(rows) }
    }

    fn search_pending(&self, rows: Range<u32>) -> Option<u32> {
        self.runs_in(rows).find_map(|(run, at)| Some(run.top + run.pending.first_set(at)? as u32))
    }

    /// The first stored cell among `rows` that does not wait to be calculated.
    pub fn first_done(&self, rows: Range<u32>) -> Option<u32> {
        self.runs_in(rows).find_map(|(run, at)| Some(run.top + run.pending.first_clear(at)? as u32))
    }

    /// Replaces a cell's content. Unless it is a constant it then waits to be calculated.
    #[inline(always)]
    pub fn set(&mut self, row: u32, value: Scalar, slot: Slot) {
        let (run, place) = self.make(row);
        run.values[place] = value;
        put(&mut run.slots, place, slot);
        let pending = slot != Slot::CONSTANT;
        if run.pending.set(place, pending) {
            self.pending = if pending { self.pending + 1 } else { self.pending - 1 };
        }
        self.version += 1;
    }

    #[inline]
    pub fn set_format(&mut self, row: u32, format: u16) {
        let (run, place) = self.make(row);
        put(&mut run.formats, place, format);
    }

    #[inline]
    pub fn set_busy(&mut self, row: u32, busy: bool) {
        let (run, place) = self.make(row);
        let slot = &mut run.slots[place].0;
        *slot = if busy { *slot | Slot::BUSY } else { *slot & !Slot::BUSY };
    }

    /// Stores a formula's result, and gives what the cell held before.
    #[inline(always)]
    pub fn finish(&mut self, row: u32, value: Scalar) -> Scalar {
        let (run, place) = self.make(row);
        let old = std::mem::replace(&mut run.values[place], value);
        if run.pending.set(place, false) {
            self.pending -= 1;
        } else {
            self.version += 1;
        }
        old
    }

    /// Makes a cell wait again, and tells whether it was done.
    #[inline]
    pub fn reopen(&mut self, row: u32) -> bool {
        let (run, place) = self.make(row);
        let was_done = run.pending.set(place, true);
        self.pending += u32::from(was_done);
        self.version += u64::from(was_done);
        was_done
    }

    /// [`Column::reopen`] for some rows, which are all stored.
    pub fn reopen_rows(&mut self, rows: Range<u32>) {
        let from = self.run_from(rows.start);
        for run in self.runs[from..].iter_mut().take_while(|run| run.top < rows.end) {
            self.pending += run.pending.set_all(run.places(&rows));
        }
        self.version += 1;
    }

    /// What its cells take, apart from their texts.
    pub fn bytes(&self) -> usize {
        let of_run = |run: &Run| {
            let others = size_of_val(&run.slots[..]) + size_of_val(&run.formats[..]);
            size_of::<Run>() + run.values.capacity() * size_of::<Scalar>() + others
        };
        size_of::<Self>() + self.runs.iter().map(of_run).sum::<usize>()
    }
}
