//! What the rules need to know of a range. A column or a row is gone through once, when it is first
//! asked about, so a thousand formulas on one table cost little more than one.

use std::cell::RefCell;
use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;
use smallvec::{SmallVec, smallvec};

use crate::book::Book;
use crate::calc::{Engine, Key};
use crate::syntax::{Area, Cell, MAX_ROWS};
use crate::teach::cells::{Axis, are_copies, last_cell};
use crate::value::{Conventions, Scalar, Text, text, typed};

/// What a cell holds. An error, an empty cell and a text of only spaces are none of these.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holds {
    Number,
    NumberAsText,
    OtherText,
    True,
    False,
}

impl Holds {
    pub fn of(value: &Scalar, locale: Conventions) -> Option<Self> {
        match value {
            Scalar::Number(_) => Some(Self::Number),
            Scalar::Text(text) if text.trim().is_empty() => None,
            Scalar::Text(text) if typed::amount(text.trim(), locale.region()).is_some() => {
                Some(Self::NumberAsText)
            }
            Scalar::Text(_) => Some(Self::OtherText),
            Scalar::Bool(true) => Some(Self::True),
            Scalar::Bool(false) => Some(Self::False),
            Scalar::Blank | Scalar::Error(_) => None,
        }
    }
}

/// A whole column or a whole row. A place on it is a row or a column.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Line {
    start: Cell,
    axis: Axis,
}

impl Line {
    fn through(cell: Cell, axis: Axis) -> Self {
        Self { start: axis.moved_to(cell, 0), axis }
    }

    /// The line of a range that is one column or one row, and its places.
    fn of(area: Area) -> (Self, RangeInclusive<u32>) {
        let axis = Axis::of(area);
        (Self::through(area.first(), axis), axis.place(area.first())..=axis.place(last_cell(area)))
    }

    fn cell(self, place: u32) -> Cell {
        self.axis.moved_to(self.start, place)
    }

    /// Visits the calculated values in order.
    fn each<'a>(self, book: &'a Book, mut visit: impl FnMut(u32, &'a Scalar)) {
        let visit_cell = |place| match book.done(self.cell(place)) {
            None | Some(Scalar::Blank) => {}
            Some(value) => visit(place, value),
        };
        if self.axis == Axis::Down {
            let slices = book.column(self.start).into_iter().flat_map(|c| c.slices(0..MAX_ROWS));
            slices.flat_map(|(top, values)| top..top + values.len() as u32).for_each(visit_cell);
        } else {
            (0..book.sheet(self.start.sheet).columns.len() as u32).for_each(visit_cell);
        }
    }
}

/// The places of one value, as it is spelt there.
struct Spelling {
    value: Scalar,
    places: Vec<u32>,
}

/// A value that is smaller than the one of its type before it.
#[derive(Clone, Copy)]
struct Descent {
    from: u32,
    to: u32,
}

type ByLine<T> = RefCell<FxHashMap<Line, T>>;

pub struct Survey<'a> {
    book: &'a Book,
    locale: Conventions,
    /// The places of each kind of [`Holds`].
    kinds: ByLine<[Vec<u32>; 5]>,
    spellings: ByLine<FxHashMap<Key, Vec<Spelling>>>,
    /// Among numbers, and among texts.
    descents: ByLine<[Vec<Descent>; 2]>,
    /// The run of copies that was last asked about.
    runs: ByLine<RangeInclusive<u32>>,
}

impl<'a> Survey<'a> {
    pub fn new(engine: &'a Engine) -> Self {
        let (kinds, spellings, descents, runs) = Default::default();
        Self { book: &engine.book, locale: engine.locale(), kinds, spellings, descents, runs }
    }

    /// How many cells of a range hold this.
    pub fn count(&self, area: Area, holds: Holds) -> usize {
        let mut count = 0;
        self.each_line(area, holds, |_, places| count += places.len());
        count
    }

    /// The first `most` cells of a range that hold this, column by column.
    pub fn cells(&self, area: Area, holds: Holds, most: usize) -> Vec<Cell> {
        let mut cells = Vec::new();
        self.each_line(area, holds, |line, places| {
            let room = most - cells.len();
            cells.extend(places.iter().take(room).map(|&place| line.cell(place)));
        });
        cells
    }

    fn each_line(&self, area: Area, holds: Holds, mut visit: impl FnMut(Line, &[u32])) {
        let mut kinds = self.kinds.borrow_mut();
        // Columns serve all the short rows of a table at once. A long row is quicker taken whole.
        let parts: SmallVec<[Area; 16]> = match area.rows() == 1 && area.cols() > 16 {
            true => smallvec![area],
            false => area.columns().take(self.book.columns(area).len()).collect(),
        };
        for (line, places) in parts.into_iter().map(Line::of) {
            let kinds = kinds.entry(line).or_insert_with(|| {
                let mut kinds: [Vec<u32>; 5] = Default::default();
                line.each(self.book, |place, value| {
                    if let Some(holds) = Holds::of(value, self.locale) {
                        kinds[holds as usize].push(place);
                    }
                });
                kinds
            });
            visit(line, within(&kinds[holds as usize], &places));
        }
    }

    /// The first cell of one column or row that is `wanted`, among those that equal `value` but for
    /// spaces, letter case and being text.
    pub fn find_like(
        &self,
        area: Area,
        value: &Scalar,
        wanted: impl Fn(&Scalar) -> bool,
    ) -> Option<Cell> {
        let (line, places) = Line::of(area);
        let mut spellings = self.spellings.borrow_mut();
        let index = spellings.entry(line).or_insert_with(|| self.index(line));
        let alike = index.get(&self.loose_key(value)?)?.iter().filter(|one| wanted(&one.value));
        let first = alike.filter_map(|one| within(&one.places, &places).first()).min()?;
        Some(line.cell(*first))
    }

    /// The first cell of one column or row that an exact lookup takes for `value`.
    pub fn find(&self, area: Area, value: &Scalar) -> Option<Cell> {
        self.find_like(area, value, |other| is_same(other, value))
    }

    fn index(&self, line: Line) -> FxHashMap<Key, Vec<Spelling>> {
        let mut index = FxHashMap::<Key, Vec<Spelling>>::default();
        line.each(self.book, |place, value| {
            let Some(key) = self.loose_key(value) else { return };
            let spellings = index.entry(key).or_default();
            match spellings.iter_mut().find(|known| is_same(&known.value, value)) {
                Some(known) => known.places.push(place),
                None => spellings.push(Spelling { value: value.clone(), places: vec![place] }),
            }
        });
        index
    }

    fn loose_key(&self, value: &Scalar) -> Option<Key> {
        match value {
            Scalar::Text(text) => Key::of(&trimmed(text).into(), self.locale),
            _ => Key::of(value, self.locale),
        }
    }

    /// The first few pairs of cells in one column or row that are out of ascending order, among
    /// the values that have the type of `key`.
    pub fn descents(&self, area: Area, key: &Scalar) -> Vec<[Cell; 2]> {
        let (line, places) = Line::of(area);
        let mut descents = self.descents.borrow_mut();
        let by_type = descents.entry(line).or_insert_with(|| {
            let (mut by_type, mut latest) = ([Vec::new(), Vec::new()], [None, None]);
            line.each(self.book, |to, value| {
                let rank = usize::from(value.rank());
                if rank < 2
                    && *value != Scalar::from("")
                    && let Some((from, before)) = latest[rank].replace((to, value))
                    && value.compare(before).is_lt()
                {
                    by_type[rank].push(Descent { from, to });
                }
            });
            by_type
        });
        let Some(all) = by_type.get(usize::from(key.rank())) else { return Vec::new() };
        let later = &all[all.partition_point(|descent| descent.from < *places.start())..];
        let inside = later.iter().take_while(|descent| descent.to <= *places.end());
        inside.take(3).map(|descent| [line.cell(descent.from), line.cell(descent.to)]).collect()
    }

    /// The places along `axis` of the unbroken run of copies that `cell` is in.
    pub fn run_of_copies(&self, axis: Axis, cell: Cell) -> RangeInclusive<u32> {
        let (line, mut runs) = (Line::through(cell, axis), self.runs.borrow_mut());
        if let Some(run) = runs.get(&line).filter(|run| run.contains(&axis.place(cell))) {
            return run.clone();
        }
        let end = |by| {
            let next =
                |from: &Cell| axis.beside(*from, by).filter(|&to| are_copies(self.book, cell, to));
            axis.place(std::iter::successors(Some(cell), next).last().unwrap_or(cell))
        };
        let run = end(-1)..=end(1);
        runs.insert(line, run.clone());
        run
    }
}

fn within<'p>(places: &'p [u32], range: &RangeInclusive<u32>) -> &'p [u32] {
    let start = places.partition_point(|place| place < range.start());
    &places[start..places.partition_point(|place| place <= range.end())]
}

/// Equal, and of one type.
pub fn is_same(a: &Scalar, b: &Scalar) -> bool {
    a.rank() == b.rank() && a.equals(b)
}

/// Whether these are texts that only spaces tell apart.
pub fn differ_by_spaces(a: &Scalar, b: &Scalar) -> bool {
    let (Scalar::Text(a), Scalar::Text(b)) = (a, b) else { return false };
    !text::equal(a, b) && !a.trim().is_empty() && text::equal(&trimmed(a), &trimmed(b))
}

/// With one plain space between its words, and none around them.
fn trimmed(text: &Text) -> Text {
    match text.contains(char::is_whitespace) {
        true => text.split_whitespace().collect::<Vec<_>>().join(" ").into(),
        false => text.clone(),
    }
}
