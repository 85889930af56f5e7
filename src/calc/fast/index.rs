//! An index from a value to the places that hold it: for exact lookups, for criteria that ask for
//! one value, and for `=`.

use std::ops::Range;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::SpeedUp;
use super::filing::{Filing, within};
use crate::calc::criterion::Key;
use crate::calc::{Cx, Grid};
use crate::syntax::Area;
use crate::value::text::Pattern;
use crate::value::{BLANK, Conventions, Scalar, number};

#[derive(Default)]
pub struct Index {
    places: FxHashMap<Key, SmallVec<[u32; 4]>>,
    /// For each row, the first row that has its key. Kept only once it has been asked for.
    firsts: Option<Vec<u32>>,
    has_text_beyond_ascii: bool,
    has_text_that_is_a_number: bool,
    /// Whether a number may have more than 15 digits, which `=` would pass over.
    has_fractions: bool,
}

impl Filing for Index {
    #[inline]
    fn add(&mut self, place: u32, value: &Scalar, locale: Conventions) {
        let Some(key) = Key::of(value, locale) else { return };
        match value {
            Scalar::Text(text) => {
                self.has_text_beyond_ascii |= !text.is_ascii();
                self.has_text_that_is_a_number |= matches!(key, Key::Number(_));
            }
            Scalar::Number(n) => self.has_fractions |= !number::is_small_integer(*n),
            _ => {}
        }
        let places = self.places.entry(key).or_default();
        places.push(place);
        if let Some(firsts) = &mut self.firsts {
            firsts.resize(place as usize, u32::MAX);
            firsts.push(places[0]);
        }
    }
}

impl Index {
    #[inline]
    fn places_of(&self, key: &Key, span: &Range<u32>) -> &[u32] {
        within(self.places.get(key).map_or(&[], |places| places), span)
    }

    /// Whether all that equals `wanted` is under its key. "³" equals "3", but only one of them is
    /// filed as a number.
    #[inline]
    fn keeps_together(&self, wanted: &Scalar, key: &Key) -> bool {
        let Scalar::Text(text) = wanted else { return true };
        !(self.has_text_beyond_ascii && matches!(key, Key::Number(_))
            || self.has_text_that_is_a_number && !text.is_ascii())
    }

    /// Keeps those of `rows`, counted from `top`, that hold `key`.
    fn keep(&mut self, rows: &mut Vec<u32>, key: &Key, top: u32) {
        let firsts = self.firsts.get_or_insert_with(|| {
            let end = self.places.values().map(|places| places[places.len() - 1] + 1).max();
            let mut firsts = vec![u32::MAX; end.unwrap_or(0) as usize];
            for places in self.places.values() {
                places.iter().for_each(|&row| firsts[row as usize] = places[0]);
            }
            firsts
        });
        let Some(first) = self.places.get(key).map(|places| places[0]) else { return rows.clear() };
        // Every row is written and only some are counted, since a branch here cannot be predicted.
        let (firsts, mut kept) = (firsts.get(top as usize..).unwrap_or(&[]), 0);
        for place in 0..rows.len() {
            rows[kept] = rows[place];
            kept += usize::from(firsts.get(rows[place] as usize) == Some(&first));
        }
        rows.truncate(kept);
    }
}

/// What a criterion asks for, where an index can tell which rows have it.
#[derive(Clone, Copy)]
pub enum Wanted<'a> {
    Key(&'a Key),
    Pattern(&'a Pattern),
}

/// With so few rows left, trying a pattern on each is quicker than asking its index.
const FEW_FOR_A_PATTERN: usize = 16;

impl Cx<'_> {
    /// The first place of a line, or the last, whose value `is_wanted`. That test takes, of the
    /// values that `COUNTIF` finds equal to `wanted`, those of its type. `None` means: scan it yourself.
    #[inline]
    pub fn look_up_quickly(
        &self,
        line: (Grid, bool),
        wanted: &Scalar,
        backwards: bool,
        is_wanted: impl Fn(usize) -> bool,
    ) -> Option<Option<usize>> {
        self.with_line(&self.work.caches.indexes, line, |index, span| {
            let key =
                Key::of(wanted, self.locale).filter(|key| index.keeps_together(wanted, key))?;
            SpeedUp::IndexedLookup.used();
            let places = index.places_of(&key, &span).iter();
            let mut places = places.map(|place| (place - span.start) as usize);
            // Only under a number does the index mix types, 7 with "7". To look at a text that is
            // known to be equal would cost a cache miss.
            let passes = |&place: &usize| !matches!(key, Key::Number(_)) || is_wanted(place);
            Some(if backwards { places.rfind(passes) } else { places.find(passes) })
        })?
    }

    /// Lends `with` the rows of a column at which `= wanted` may hold, and the row that they are
    /// counted from. `None` means: try them all.
    pub(super) fn rows_equal_to<T>(
        &self,
        column: Grid,
        wanted: &Scalar,
        with: impl FnOnce(&[u32], u32) -> T,
    ) -> Option<T> {
        let key = match wanted {
            // Blanks are not filed.
            _ if BLANK.equals(wanted) => return None,
            Scalar::Number(n) => Key::Number(number::snap(*n)),
            _ => Key::of(wanted, self.locale)?,
        };
        self.with_line(&self.work.caches.indexes, (column, true), |index, span| {
            let rows = index.places_of(&key, &span);
            let goes_on = span.len() < column.rows() && rows.last() == Some(&(span.end - 1));
            let is_vague = index.has_fractions && wanted.as_number().is_some();
            (index.keeps_together(wanted, &key) && !goes_on && !is_vague)
                .then(|| with(rows, span.start))
        })?
    }

    /// Lends `with` the sheet rows, in order, that have what is wanted in `area`: a part of one
    /// column whose cells are done. `None` means: scan it yourself.
    #[inline]
    pub(super) fn rows_with<T>(
        &self,
        area: Area,
        wanted: Wanted,
        with: impl FnOnce(&[u32]) -> T,
    ) -> Option<T> {
        let (caches, span) = (&self.work.caches, area.row_span());
        match wanted {
            Wanted::Key(key) => {
                self.with_column(&caches.indexes, area, |index| with(index.places_of(key, &span)))
            }
            Wanted::Pattern(pattern) => self.with_column(&caches.texts, area, |texts| {
                with(within(texts.places_of(pattern, self), &span))
            }),
        }
    }

    /// The rows, counted from the top and in order, at which ranges of one size each have what is
    /// wanted; and the places of the ranges that this has taken care of. `None` means none of them.
    pub(super) fn rows_with_all(
        &self,
        wanted: &[(Area, Option<Wanted>)],
    ) -> Option<(Vec<u32>, SmallVec<[usize; 4]>)> {
        let mut by_rarity = SmallVec::<[(usize, usize); 4]>::new();
        for of_patterns in [false, true] {
            for (place, &(area, wanted)) in wanted.iter().enumerate() {
                let has_few = || by_rarity.iter().any(|(count, _)| *count <= FEW_FOR_A_PATTERN);
                if let Some(wanted) = wanted
                    && matches!(wanted, Wanted::Pattern(_)) == of_patterns
                    && !(of_patterns && has_few())
                    && let Some(count) = self.rows_with(area, wanted, <[u32]>::len)
                {
                    by_rarity.push((count, place));
                }
            }
        }
        by_rarity.sort_unstable();
        let (mut rows, mut done) = (Vec::new(), SmallVec::new());
        for (_, place) in by_rarity {
            let (area, top) = (wanted[place].0, wanted[place].0.top);
            let narrowed = match wanted[place].1? {
                first if done.is_empty() => {
                    self.rows_with(area, first, |all| rows.extend(all.iter().map(|row| row - top)))
                }
                Wanted::Key(key) => self
                    .with_column(&self.work.caches.indexes, area, |i| i.keep(&mut rows, key, top)),
                pattern => self.rows_with(area, pattern, |all| {
                    rows.retain(|row| all.binary_search(&(row + top)).is_ok());
                }),
            };
            if narrowed.is_some() {
                done.push(place);
            }
        }
        (!done.is_empty()).then_some((rows, done))
    }
}
