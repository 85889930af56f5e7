//! An index of the texts of a line, for patterns such as `*north*`.
//!
//! A pattern is tried once on each different text, and only on those that hold its rarest stretch
//! of plain letters. To find them, the eight bytes from every place of every text are kept in order.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SpeedUp;
use super::filing::{Filing, within};
use crate::calc::{Cx, Grid};
use crate::value::text::{self, Pattern};
use crate::value::{Conventions, Scalar, Text};

/// A fragment takes 16 bytes, so texts beyond this are only ever tried one by one.
const MOST_FRAGMENTS: usize = 1 << 23;
const MOST_PLACES_KEPT: usize = 1 << 21;

#[derive(Default)]
pub struct Texts {
    ids: FxHashMap<Text, u32>,
    /// By id: each different text, and where it stands.
    texts: Vec<(Text, SmallVec<[u32; 2]>)>,
    bytes: usize,
    /// The places of what is neither a text nor blank.
    others: Vec<u32>,
    /// In order, each with the id of its text.
    fragments: Vec<(u64, u32)>,
    /// How many of the texts have their fragments there, and how often the others were tried.
    fragmented: usize,
    tries: usize,
    /// The places that some patterns came to, and how many those are in all.
    found: FxHashMap<Pattern, Vec<u32>>,
    places_kept: usize,
}

impl Filing for Texts {
    fn add(&mut self, place: u32, value: &Scalar, _: Conventions) {
        let Scalar::Text(text) = value else {
            return self.others.extend((!value.is_blank()).then_some(place));
        };
        let id = *self.ids.entry(text.clone()).or_insert_with(|| {
            self.bytes += text.len();
            self.texts.push((text.clone(), SmallVec::new()));
            self.texts.len() as u32 - 1
        });
        self.texts[id as usize].1.push(place);
        if self.places_kept > 0 {
            self.forget_patterns();
        }
    }
}

/// The first eight bytes as a number that sorts as they do. `padding` stands for those that lack.
fn fragment(bytes: &[u8], padding: u8) -> u64 {
    u64::from_be_bytes(std::array::from_fn(|place| bytes.get(place).copied().unwrap_or(padding)))
}

impl Texts {
    fn forget_patterns(&mut self) {
        (self.found, self.places_kept) = Default::default();
    }

    /// The places, in order, whose text the pattern covers.
    pub fn places_of(&mut self, pattern: &Pattern, cx: &Cx) -> &[u32] {
        self.find(pattern, cx);
        &self.found[pattern]
    }

    /// Sees to it that `found` has the pattern.
    fn find(&mut self, pattern: &Pattern, cx: &Cx) {
        SpeedUp::IndexedPattern.used();
        if !self.found.contains_key(pattern) {
            let (candidates, mut places) = (self.candidates(pattern), Vec::new());
            // A formula that is past its limit finds that out at its next step.
            cx.charge_work(candidates.len() as u64).unwrap_or_default();
            for (text, own) in candidates.into_iter().map(|id| &self.texts[id as usize]) {
                if pattern.matches(text) {
                    places.extend_from_slice(own);
                }
            }
            places.sort_unstable();
            if self.places_kept > MOST_PLACES_KEPT {
                self.forget_patterns();
            }
            self.places_kept += places.len() + 64;
            self.found.insert(pattern.clone(), places);
        }
    }

    /// The ids of the texts that the pattern may cover.
    fn candidates(&mut self, pattern: &Pattern) -> Vec<u32> {
        self.tries += self.texts.len() - self.fragmented;
        // Sorting one byte's fragment costs about as much as trying one text.
        if self.tries > self.bytes && self.fragments.len() < MOST_FRAGMENTS {
            self.add_fragments();
        }
        let stretches = pattern.plain_stretches();
        let starts = stretches.iter().filter(|letters| !letters.is_empty()).flat_map(|letters| {
            (0..=letters.len().saturating_sub(8).min(16)).map(|start| &letters.as_bytes()[start..])
        });
        let rarest = starts.map(|bytes| self.starting_with(bytes)).min_by_key(Range::len);
        let Some(rarest) = rarest.filter(|rarest| rarest.len() < self.fragmented) else {
            return (0..self.texts.len() as u32).collect();
        };
        SpeedUp::PatternByFragment.used();
        let mut ids: Vec<_> = self.fragments[rarest].iter().map(|(_, id)| *id).collect();
        ids.sort_unstable();
        ids.dedup();
        ids.extend(self.fragmented as u32..self.texts.len() as u32);
        ids
    }

    fn starting_with(&self, bytes: &[u8]) -> Range<usize> {
        let (lowest, highest) = (fragment(bytes, 0), fragment(bytes, u8::MAX));
        let start = self.fragments.partition_point(|(fragment, _)| *fragment < lowest);
        start..start + self.fragments[start..].partition_point(|(fragment, _)| *fragment <= highest)
    }

    fn add_fragments(&mut self) {
        while self.fragmented < self.texts.len() && self.fragments.len() < MOST_FRAGMENTS {
            let (letters, id) =
                (text::folded(&self.texts[self.fragmented].0), self.fragmented as u32);
            let from = |start| (fragment(&letters.as_bytes()[start..], 0), id);
            self.fragments.extend((0..letters.len()).map(from));
            self.fragmented += 1;
        }
        self.fragments.sort_unstable_by_key(|(fragment, _)| *fragment);
        self.tries = 0;
    }
}

impl Cx<'_> {
    /// Lends `with` the rows of a column whose text a pattern covers, those that hold neither a text
    /// nor a blank, and the row that both are counted from. `None` means: try them all.
    pub(super) fn rows_like<T>(
        &self,
        column: Grid,
        pattern: &Pattern,
        with: impl FnOnce([&[u32]; 2], u32) -> T,
    ) -> Option<T> {
        self.with_line(&self.work.caches.texts, (column, true), |texts, span| {
            texts.find(pattern, self);
            let rows = [&texts.found[pattern], &texts.others].map(|places| within(places, &span));
            let has_last = rows.iter().any(|rows| rows.last() == Some(&(span.end - 1)));
            // An array's last row stands for all that only repeat it.
            (span.len() == column.rows() || !has_last).then(|| with(rows, span.start))
        })?
    }

    /// The first place of a line, or the last, whose text a pattern covers. `None` means: scan it
    /// yourself.
    pub fn match_quickly(
        &self,
        line: (Grid, bool),
        pattern: &Pattern,
        backwards: bool,
    ) -> Option<Option<usize>> {
        self.with_line(&self.work.caches.texts, line, |texts, span| {
            let places = within(texts.places_of(pattern, self), &span);
            let found = if backwards { places.last() } else { places.first() };
            found.map(|place| (place - span.start) as usize)
        })
    }
}
