//! The rows or the columns of a table, for the functions that pick, sort and group either.

use std::hash::{Hash, Hasher};

use rustc_hash::FxHashMap;

use crate::functions::lookup::line::same;
use crate::functions::prelude::*;
use crate::value::text;

/// The values of an argument, which may be whole columns: the caller charges work for those it visits.
pub fn table<'a>(cx: &Cx<'a>, array: Whole<'a>) -> Res<Grid<'a>> {
    if let Operand::One(value) = array.0 {
        value.ok()?;
    }
    cx.grid(array.0)
}

/// The whole numbers in one row or one column.
pub fn integers(cx: &Cx, list: Grid) -> Res<Vec<i64>> {
    require(list.rows() == 1 || list.cols() == 1, ErrorValue::Value)?;
    list.values().map(|value| cx.number(value).map(|n| n as i64)).collect()
}

#[derive(Clone, Copy)]
pub struct Lines<'a> {
    pub grid: Grid<'a>,
    pub by_col: bool,
}

impl<'a> Lines<'a> {
    pub fn rows(grid: Grid<'a>) -> Self {
        Self { grid, by_col: false }
    }

    pub fn count(&self) -> usize {
        if self.by_col { self.grid.cols() } else { self.grid.rows() }
    }

    /// The values in each line.
    pub fn length(&self) -> usize {
        if self.by_col { self.grid.rows() } else { self.grid.cols() }
    }

    /// How many lines come before they only repeat the last of them.
    pub fn distinct(&self) -> usize {
        if self.by_col { self.grid.cols() } else { self.grid.distinct_rows() }
    }

    /// How many values of a line come before they only repeat the last of them.
    pub fn distinct_length(&self) -> usize {
        if self.by_col { self.grid.distinct_rows() } else { self.grid.cols() }
    }

    #[inline]
    pub fn get(&self, line: usize, place: usize) -> &'a Scalar {
        if self.by_col { self.grid.get(place, line) } else { self.grid.get(line, place) }
    }

    /// The array of the lines in `picks`.
    pub fn pick(&self, cx: &Cx, picks: &[usize]) -> Res<Array> {
        let grid = self.grid;
        if self.by_col {
            let array =
                cx.array(self.distinct_length(), picks.len(), |r, c| grid.get(r, picks[c]).clone());
            Ok(array?.stretched(grid.rows()))
        } else {
            cx.array(picks.len(), grid.cols(), |r, c| grid.get(picks[r], c).clone())
        }
    }

    /// Like [`Lines::pick`], where only the first `seen` lines were looked at, and the last of
    /// those stands for all after it too.
    pub fn pick_with_rest(&self, cx: &Cx, mut picks: Vec<usize>, seen: usize) -> Res<Array> {
        let rest = self.count() - seen;
        match picks.iter().rposition(|&line| line + 1 == seen).filter(|_| rest > 0) {
            None => self.pick(cx, &picks),
            Some(place) if place + 1 == picks.len() => {
                Ok(self.pick(cx, &picks)?.stretched(picks.len() + rest))
            }
            Some(place) => {
                picks.splice(place..place, std::iter::repeat_n(seen - 1, rest));
                self.pick(cx, &picks)
            }
        }
    }
}

/// A value as `UNIQUE` sees it: without case, and a blank, 0, `"0"` and `""` all different.
#[derive(Clone, Copy)]
struct Alike<'a>(&'a Scalar);

impl PartialEq for Alike<'_> {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        same(self.0, other.0)
    }
}

impl Eq for Alike<'_> {}

impl Hash for Alike<'_> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self.0 {
            Scalar::Text(t) => text::hash(t, state),
            // Whole numbers differ only in their high bits.
            other => state.write_u64(sort_key(other) ^ sort_key(other) >> 32),
        }
    }
}

/// Sorts lines into classes of equal ones, numbered in the order in which they first appear.
pub struct Classes {
    /// The class of each line.
    pub of: Vec<u32>,
    /// The first line of each class.
    pub firsts: Vec<usize>,
}

impl Classes {
    /// One class for so many lines.
    pub fn one(lines: usize) -> Self {
        Self { of: vec![0; lines], firsts: vec![0] }
    }

    /// Parts the lines of a class whose `value` differs.
    pub fn split<'a>(&self, cx: &Cx, value: impl Fn(usize) -> &'a Scalar) -> Res<Self> {
        let (mut known, mut firsts) = (FxHashMap::default(), Vec::new());
        let mut of = Vec::with_capacity(self.of.len());
        for (line, &class) in self.of.iter().enumerate() {
            let value = value(line);
            cx.charge_work(
                4 + if let Scalar::Text(text) = value { text.len() as u64 / 2 } else { 0 },
            )?;
            of.push(*known.entry((class, Alike(value))).or_insert_with(|| {
                firsts.push(line);
                firsts.len() as u32 - 1
            }));
        }
        Ok(Self { of, firsts })
    }
}

/// Above the key of every number.
const FIRST_TEXT: u64 = 0xfff0 << 48;
const LAST: u64 = u64::MAX;

/// The place in a sort of any value but a text: numbers, texts, truth values, errors, blanks.
#[inline]
fn sort_key(value: &Scalar) -> u64 {
    match value {
        Scalar::Number(n) if *n < 0.0 => !n.to_bits(),
        Scalar::Number(n) => n.to_bits() | 1 << 63,
        Scalar::Text(_) => FIRST_TEXT,
        Scalar::Bool(b) => LAST - 200 + u64::from(*b),
        Scalar::Error(error) => LAST - 100 + *error as u64,
        Scalar::Blank => LAST,
    }
}

/// Sorts `items` by their `value`, keeping the order of ties. Blanks come last either way.
pub fn sort_by<'a>(
    cx: &Cx,
    items: &mut [usize],
    descending: bool,
    value: impl Fn(usize) -> &'a Scalar,
) -> Res<()> {
    let steps = u64::from(items.len().max(2).ilog2());
    cx.charge_work(items.len() as u64 * steps)?;
    // Each key comes with its item's place, which breaks ties.
    let mut keys: Vec<_> = items.iter().map(|&item| sort_key(value(item))).zip(0u32..).collect();

    // Comparing texts is slow, so each different one is given its rank first.
    let (places, texts): (Vec<_>, Vec<_>) = (items.iter().enumerate())
        .filter(|&(place, _)| keys[place].0 == FIRST_TEXT)
        .map(|(place, &item)| (place, value(item)))
        .unzip();
    let classes = Classes::one(texts.len()).split(cx, |text| texts[text])?;
    let text = |&first: &usize| if let Scalar::Text(text) = texts[first] { &**text } else { "" };
    let mut ranked: Vec<(&str, usize)> = classes.firsts.iter().map(text).zip(0..).collect();
    cx.charge_work(ranked.iter().map(|(text, _)| text.len() as u64 / 4 * steps).sum())?;
    ranked.sort_by(|a, b| text::compare(a.0, b.0));
    let mut ranks = vec![0; ranked.len()];
    for (rank, (_, class)) in (0u64..).zip(ranked) {
        ranks[class] = rank;
    }
    for (place, class) in places.into_iter().zip(classes.of) {
        keys[place].0 += ranks[class as usize];
    }

    if descending {
        keys.iter_mut().filter(|key| key.0 != LAST).for_each(|key| key.0 = !key.0);
    }
    keys.sort_unstable();
    let sorted: Vec<_> = keys.iter().map(|key| items[key.1 as usize]).collect();
    items.copy_from_slice(&sorted);
    Ok(())
}
