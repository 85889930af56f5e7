//! The set of a run's cells that wait to be calculated.

use std::ops::Range;

/// Bits, with one more for every 64 that tells whether any of those is set. So asking whether
/// a long range is done costs next to nothing, in whatever order its cells were calculated.
#[derive(Clone, Debug, Default)]
pub struct Bits {
    words: Vec<u64>,
    summary: Vec<u64>,
}

/// The first bit of `range` that is set in `word(index)`.
#[inline]
fn first(range: Range<usize>, word: impl Fn(usize) -> u64) -> Option<usize> {
    let mut mask = u64::MAX << (range.start % 64);
    for index in range.start / 64..range.end.div_ceil(64) {
        let bits = word(index) & mask;
        if bits != 0 {
            let bit = index * 64 + bits.trailing_zeros() as usize;
            return (bit < range.end).then_some(bit);
        }
        mask = u64::MAX;
    }
    None
}

impl Bits {
    #[inline]
    fn word(&self, index: usize) -> u64 {
        self.words.get(index).copied().unwrap_or(0)
    }

    #[inline]
    pub fn get(&self, bit: usize) -> bool {
        self.word(bit / 64) >> (bit % 64) & 1 == 1
    }

    /// Whether the bit changed.
    #[inline(always)]
    pub fn set(&mut self, bit: usize, on: bool) -> bool {
        if self.get(bit) == on {
            return false;
        }
        let index = bit / 64;
        if index >= self.words.len() {
            self.words.resize(index + 1, 0);
            self.summary.resize(index / 64 + 1, 0);
        }
        self.words[index] ^= 1 << (bit % 64);
        let others = self.summary[index / 64] & !(1 << (index % 64));
        self.summary[index / 64] = others | u64::from(self.words[index] != 0) << (index % 64);
        true
    }

    /// Sets some bits a word at a time, and tells how many were clear.
    pub fn set_all(&mut self, range: Range<usize>) -> u32 {
        let (mut bit, mut changed) = (range.start, 0);
        while bit < range.end {
            // Setting one bit sees to the word's room, and to its summary.
            changed += u32::from(self.set(bit, true));
            let count = (64 - bit % 64).min(range.end - bit);
            let mask = u64::MAX >> (64 - count) << (bit % 64);
            changed += (mask & !self.words[bit / 64]).count_ones();
            self.words[bit / 64] |= mask;
            bit += count;
        }
        changed
    }

    #[inline]
    pub fn first_set(&self, range: Range<usize>) -> Option<usize> {
        // The first word is searched as it is, and the summary finds the next that has a bit set.
        let next = range.start / 64 + 1;
        first(range.start..range.end.min(next * 64), |i| self.word(i)).or_else(|| {
            let index =
                first(next..range.end.div_ceil(64).min(self.words.len()), |i| self.summary[i])?;
            first(index * 64..range.end, |i| self.word(i))
        })
    }

    pub fn first_clear(&self, range: Range<usize>) -> Option<usize> {
        first(range, |i| !self.word(i))
    }
}
