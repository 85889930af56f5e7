//! Criteria with inequalities. The rows that meet the other criteria are put in the order of one
//! column, so that its inequalities leave a stretch of them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::lanes::NestedSets;
use super::{SCANS, SpeedUp};
use crate::calc::criterion::Key;
use crate::calc::{Condition, Counting, Criterion, Matching, Order, Totals};
use crate::syntax::{Area, Op};
use crate::value::{Scalar, text};

/// With more rankings known than this, those that were not made yet are forgotten.
const MOST_RANKINGS: usize = 1 << 14;
/// The rankings start again when they hold more rows than this.
const MOST_ROWS: usize = 1 << 23;
/// So many rows are tried one by one sooner than they are narrowed down further. The generated
/// workbooks have small groups, and must reach the rest too.
const FEW_ROWS: usize = if cfg!(test) { 16 } else { 512 };
const FEWEST_IN_GROUP: usize = 32;

impl Criterion {
    /// For an inequality with a number or a text: whether the values that match are the low ones.
    pub(super) fn takes_low(&self) -> Option<bool> {
        match (self.op, &self.key) {
            (Op::Less | Op::LessOrEqual, Some(Key::Number(_) | Key::Text(_))) => Some(true),
            (Op::Greater | Op::GreaterOrEqual, Some(Key::Number(_) | Key::Text(_))) => Some(false),
            _ => None,
        }
    }

    pub(super) fn is_of_text(&self) -> bool {
        matches!(self.key, Some(Key::Text(_)))
    }
}

#[derive(PartialEq, Eq, Hash)]
struct RankingKey {
    column: Area,
    /// Whether its texts are ranked, or its numbers.
    of_text: bool,
    among: SmallVec<[Condition; 2]>,
    values: Option<Area>,
}

struct Ranking {
    /// Ascending.
    keys: Vec<Scalar>,
    /// For each of those, its row in the range.
    rows: Vec<u32>,
    /// They stand in this very order, with nothing between them.
    is_stretch: bool,
    /// For each row up to the last that is ranked, its rank or `u32::MAX`.
    ranks_by_row: OnceLock<Vec<u32>>,
}

/// The ranks that the inequalities on one column leave.
struct Stretch {
    ranks: Range<usize>,
    ranking: Arc<Ranking>,
    key: RankingKey,
}

#[derive(Default)]
struct Entry {
    version: u64,
    times_asked: usize,
    ranking: Option<Arc<Ranking>>,
    /// The sets that grow from the lowest key, and those that grow from the highest.
    nested: [Option<NestedSets>; 2],
    /// The totals of stretches of ranks with two ends.
    between: FxHashMap<Range<usize>, Totals>,
}

#[derive(Default)]
pub struct Rankings {
    entries: FxHashMap<RankingKey, Entry>,
    rows: usize,
}

impl Ranking {
    fn new(matching: &Matching, key: &RankingKey) -> Self {
        let (cx, column) = (matching.cx, key.column);
        let is_ranked = |value: &Scalar| match value {
            Scalar::Text(_) => key.of_text,
            other => other.as_number().is_some() && !key.of_text,
        };
        let at = |area: Area, row: u32| cx.book.value(area.cell(row as usize, 0));
        let wanted: Vec<_> = key.among.iter().map(|(area, test)| (*area, test.wanted())).collect();
        let every_row = || {
            let columns = cx.book.columns(column).iter();
            let slices = columns.flat_map(|own| own.slices(column.row_span()));
            slices.flat_map(|(top, values)| (top - column.top..).take(values.len())).collect()
        };
        let mut rows: Vec<u32> = cx.rows_with_all(&wanted).map_or_else(every_row, |(rows, _)| rows);
        rows.retain(|&row| {
            is_ranked(at(column, row))
                && key.among.iter().all(|(area, test)| test.matches(at(*area, row)))
        });
        let mut pairs: Vec<_> = rows.iter().map(|&row| (at(column, row).clone(), row)).collect();
        // A stable sort leaves equal keys in row order.
        pairs.sort_by(|a, b| match (&a.0, &b.0) {
            (Scalar::Text(a), Scalar::Text(b)) => text::compare(a, b),
            (a, b) => a.as_number().unwrap_or(0.0).total_cmp(&b.as_number().unwrap_or(0.0)),
        });
        let (keys, rows): (_, Vec<_>) = pairs.into_iter().unzip();
        let is_stretch = rows.is_sorted_by(|a, b| a + 1 == *b);
        Self { keys, rows, is_stretch, ranks_by_row: OnceLock::new() }
    }

    fn ranks_by_row(&self) -> &[u32] {
        self.ranks_by_row.get_or_init(|| {
            let end = self.rows.iter().max().map_or(0, |last| last + 1);
            let mut ranks = vec![u32::MAX; end as usize];
            for (&row, rank) in self.rows.iter().zip(0..) {
                ranks[row as usize] = rank;
            }
            ranks
        })
    }

    /// The ranks that meet the inequalities on a column.
    fn ranks(&self, conditions: &[Condition], key: &RankingKey) -> Range<usize> {
        let (mut start, mut end) = (0, self.keys.len());
        for (_, test) in conditions.iter().filter(|condition| key.settles(condition)) {
            let takes_low = test.takes_low() == Some(true);
            let edge = self.keys.partition_point(|value| test.matches(value) == takes_low);
            if takes_low { end = end.min(edge) } else { start = start.max(edge) }
        }
        start..end.max(start)
    }
}

impl RankingKey {
    fn settles(&self, (area, test): &Condition) -> bool {
        *area == self.column && test.takes_low().is_some() && test.is_of_text() == self.of_text
    }
}

impl Matching<'_> {
    /// The totals, if a ranking can pass over enough rows. All the cells are done.
    pub(super) fn by_rank(&self, order: Order) -> Option<Totals> {
        let is_inequality =
            |(area, test): &&Condition| area.cols() == 1 && test.takes_low().is_some();
        self.conditions.iter().find(is_inequality).filter(|_| !self.has_rare_key())?;
        let whole = |(column, test): &Condition| {
            let (column, of_text) = (*column, test.is_of_text());
            let key = RankingKey { column, of_text, among: SmallVec::new(), values: None };
            let ranking = self.with_entry(&key, |entry| entry.ranking.clone())?;
            Some(Stretch { ranks: ranking.ranks(self.conditions, &key), ranking, key })
        };
        let stretches = self.conditions.iter().filter(is_inequality).filter_map(whole);
        let stretches: SmallVec<[_; 2]> = stretches.collect();
        let Stretch { ranks, ranking, key } = stretches.iter().min_by_key(|one| one.ranks.len())?;
        let rows = &ranking.rows[ranks.clone()];
        let others = self.conditions.iter().filter(|condition| !key.settles(condition));
        if let (true, Some(&first)) = (ranking.is_stretch, rows.first()) {
            SpeedUp::RankedStretch.used();
            return self.within(others, first as usize..first as usize + rows.len(), order);
        }
        if rows.len() >= FEWEST_IN_GROUP && !others.clone().any(|other| is_inequality(&other)) {
            let key = RankingKey { among: others.cloned().collect(), values: self.values, ..*key };
            if let found @ Some(_) = self.in_group(&key, order) {
                return found;
            }
        }
        let has_index = self.conditions.iter().any(|(_, test)| test.wanted().is_some());
        let few = if has_index { FEWEST_IN_GROUP } else { ranking.rows.len() / 16 };
        if rows.len() < few.max(FEWEST_IN_GROUP) {
            Some(self.in_row_order(rows))
        } else if stretches.len() > 1 && !has_index {
            self.sieve(&stretches)
        } else {
            None
        }
    }

    /// The totals of the rows that are in all the stretches. This goes through every row, but it
    /// compares ranks, of which the processor takes several at once.
    fn sieve(&self, stretches: &[Stretch]) -> Option<Totals> {
        SpeedUp::RankedSieve.used();
        let length = stretches.iter().map(|one| one.ranking.ranks_by_row().len()).min()?;
        self.cx.charge_work(length as u64).ok()?;
        let mut passes = vec![1u32; length];
        for Stretch { ranks, ranking, .. } in stretches {
            let (start, count) = (ranks.start as u32, ranks.len() as u32);
            for (passes, rank) in passes.iter_mut().zip(ranking.ranks_by_row()) {
                *passes &= u32::from(rank.wrapping_sub(start) < count);
            }
        }
        let is_open =
            |condition: &&Condition| !stretches.iter().any(|one| one.key.settles(condition));
        let open: SmallVec<[_; 2]> = self.conditions.iter().filter(is_open).collect();
        let mut totals = Totals::NONE;
        if open.is_empty() && self.values.is_none() {
            totals.filled = passes.iter().sum::<u32>().into();
            return Some(totals);
        }
        // The rows that pass are gathered in place, without a branch that cannot be predicted.
        let mut kept = 0;
        for row in 0..length {
            let passed = passes[row];
            passes[kept] = row as u32;
            kept += passed as usize;
        }
        for &row in &passes[..kept] {
            self.try_rest(open.iter().copied(), row as usize, 0, &mut totals);
        }
        Some(totals)
    }

    /// Whether an index leaves so few rows that ranking a column would not pay.
    fn has_rare_key(&self) -> bool {
        self.conditions.iter().any(|(area, test)| {
            let count = test.wanted().and_then(|it| self.cx.rows_with(*area, it, <[u32]>::len));
            count.is_some_and(|count| count <= FEW_ROWS)
        })
    }

    /// Lends `with` the entry of a key, whose ranking is made once it has been asked for enough.
    fn with_entry<T>(&self, key: &RankingKey, with: impl FnOnce(&mut Entry) -> T) -> T {
        let Rankings { entries, rows } = &mut *self.cx.work.caches.rankings.borrow_mut();
        if entries.len() > MOST_RANKINGS || *rows > MOST_ROWS {
            entries.retain(|_, entry| entry.ranking.is_some());
            if entries.len() > MOST_RANKINGS / 2 || *rows > MOST_ROWS {
                (*entries, *rows) = Default::default();
            }
        }
        let areas = key.among.iter().map(|(area, _)| *area).chain([key.column]).chain(key.values);
        let version = areas.map(|area| self.cx.version(area)).sum();
        let entry = match entries.get_mut(key) {
            Some(entry) => entry,
            None => entries.entry(RankingKey { among: key.among.clone(), ..*key }).or_default(),
        };
        if entry.version != version {
            *entry = Entry { version, ..Entry::default() };
        }
        entry.times_asked += 1;
        // A group's rows are found quickly as it is, so it waits longer.
        let scans = if key.among.is_empty() { SCANS } else { 8 * SCANS };
        if entry.times_asked > scans && entry.ranking.is_none() {
            let ranking = entry.ranking.insert(Arc::new(Ranking::new(self, key)));
            *rows += ranking.rows.len();
        }
        with(entry)
    }

    /// The totals of some rows in any order, each of which is tried.
    fn in_row_order(&self, rows: &[u32]) -> Totals {
        SpeedUp::RankedFewRows.used();
        let mut rows = rows.to_vec();
        rows.sort_unstable();
        self.try_rows(&rows)
    }

    /// The totals by a ranking of just the rows that meet all the other criteria.
    fn in_group(&self, key: &RankingKey, order: Order) -> Option<Totals> {
        self.with_entry(key, |entry| {
            let ranking = entry.ranking.as_ref()?;
            let (ranks, all) = (ranking.ranks(self.conditions, key), ranking.rows.len());
            if !key.among.is_empty() {
                SpeedUp::RankedWithinKey.used();
            }
            let Some(values) = self.values else {
                return Some(Totals { filled: ranks.len() as u64, ..Totals::NONE });
            };
            let value = |row: u32| self.cx.book.value(values.cell(row as usize, 0));
            if ranks.start == 0 || ranks.end == all {
                let from_highest = ranks.start > 0;
                let nested = entry.nested[usize::from(from_highest)].get_or_insert_with(|| {
                    let mut by_row: Vec<_> = ranking.rows.iter().copied().zip(0..).collect();
                    by_row.sort_unstable();
                    let mut places = vec![0; all];
                    for (&(_, rank), place) in by_row.iter().zip(0..) {
                        places[if from_highest { all - 1 - rank } else { rank }] = place;
                    }
                    NestedSets::new(
                        by_row.iter().map(|&(row, _)| value(row).clone()).collect(),
                        places,
                    )
                });
                return nested.totals(ranks.len(), order, self.cx);
            } else if entry.between.len() > MOST_RANKINGS {
                entry.between.clear();
            }
            if !entry.between.contains_key(&ranks) {
                self.cx.charge_work(ranks.len() as u64).ok()?;
            }
            Some(*entry.between.entry(ranks.clone()).or_insert_with(|| {
                SpeedUp::RankedBetween.used();
                let (mut rows, mut totals) = (ranking.rows[ranks].to_vec(), Totals::NONE);
                // This sort merges the runs that the rows of equal keys make.
                rows.sort();
                rows.into_iter().for_each(|row| totals.add(value(row)));
                totals
            }))
        })
    }

    /// The totals of `rows`, which meet all the conditions but those that are `open`.
    fn within<'c>(
        &self,
        open: impl Iterator<Item = &'c Condition>,
        rows: Range<usize>,
        order: Order,
    ) -> Option<Totals> {
        let (band, mut totals) = (|area: Area| area.part(rows.clone(), 0..1), Totals::NONE);
        let open: Vec<_> = open.map(|(area, test)| (band(*area), test.clone())).collect();
        if !open.is_empty() {
            return Matching::new(self.cx, &open, self.values.map(band)).ok()?.totals(order).ok();
        }
        match self.values {
            Some(values) => {
                let grid = self.cx.read(band(values)).ok()?;
                self.cx.tally(&Counting::Numbers(order), &[grid], &mut totals);
            }
            None => totals.filled = rows.len() as u64,
        }
        Some(totals)
    }
}
