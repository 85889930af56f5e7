//! Tells that a formula's text is a known shape moved, without parsing it.

use std::hash::Hasher;

use rustc_hash::{FxHashMap, FxHasher};

use super::{Mode, Shape, Sheet, Slot};
use crate::syntax::{Cell, Expr, ExprKind, MAX_COLS, MAX_ROWS, Source, column_number};

/// A row number or column name in a formula's text that changes as the formula moves.
struct Hole {
    start: u32,
    end: u32,
    is_row: bool,
    /// The number or name, counted from 1, less the cell's row or column.
    offset: i32,
}

/// The text of one cell of a shape, and its holes.
struct Template {
    text: Vec<u8>,
    holes: Box<[Hole]>,
    /// The cell whose text it holds.
    at: Cell,
    slot: Slot,
}

/// The length and the value of the row number or the column name that starts `text`.
#[inline]
fn coordinate(text: &[u8], is_row: bool) -> (usize, i32) {
    let (mut length, mut value) = (0, 0);
    if is_row {
        while let Some(digit @ b'0'..=b'9') = text.get(length).filter(|_| length < 8) {
            (length, value) = (length + 1, value * 10 + i32::from(digit - b'0'));
        }
    } else {
        length = text.iter().take(4).take_while(|byte| byte.is_ascii_alphabetic()).count();
        value = column_number(&text[..length]) as i32;
    }
    (length, value)
}

/// The row or the column of a cell.
fn index(at: Cell, is_row: bool) -> i32 {
    if is_row { at.row as i32 } else { at.col.into() }
}

impl Template {
    fn new(text: &str, expr: &Expr, at: Cell, slot: Slot) -> Self {
        let (bytes, mut holes) = (text.as_bytes(), Vec::new());
        expr.walk(&mut |part| {
            let (ExprKind::Ref(_), span) = (&part.kind, part.span.range()) else { return };
            let mut place = span.start + text[span.clone()].rfind('!').map_or(0, |bang| bang + 1);
            while place < span.end {
                let is_row = bytes[place].is_ascii_digit();
                let (length, value) = coordinate(&bytes[place..span.end], is_row);
                if length > 0 && (place == 0 || bytes[place - 1] != b'$') {
                    let (start, end) = (place as u32, (place + length) as u32);
                    holes.push(Hole { start, end, is_row, offset: value - index(at, is_row) });
                }
                place += length.max(1);
            }
        });
        Self { text: bytes.into(), holes: holes.into(), at, slot }
    }

    /// Whether `text` in `at` has this shape. If so the template takes that cell's text, from which
    /// the next cell's is most often one step away.
    #[inline]
    fn fits(&mut self, text: &[u8], at: Cell) -> bool {
        if text.len() == self.text.len() && self.step(at) {
            return self.text == text;
        }
        let fits = self.compare(text, at);
        if fits {
            let (mut place, mut old_end) = (0, 0);
            for hole in &mut self.holes {
                let start = place + hole.start - old_end;
                old_end = hole.end;
                place = start + coordinate(&text[start as usize..], hole.is_row).0 as u32;
                (hole.start, hole.end) = (start, place);
            }
            text.clone_into(&mut self.text);
            self.at = at;
        }
        fits
    }

    /// Moves one cell down or right, if that only adds one to the last character of some holes.
    #[inline]
    fn step(&mut self, to: Cell) -> bool {
        let down = to.col == self.at.col && to.row == self.at.row + 1;
        let right = to.row == self.at.row && to.col == self.at.col + 1;
        let moving = || self.holes.iter().filter(|hole| hole.is_row == down);
        let simple = |hole: &Hole| {
            !matches!(self.text[hole.end as usize - 1], b'9' | b'Z' | b'z')
                && hole.value(to).is_some()
        };
        let steps = (down || right) && moving().all(simple);
        if steps {
            moving().for_each(|hole| self.text[hole.end as usize - 1] += 1);
            self.at = to;
        }
        steps
    }

    /// Whether `text` is the template's, with the holes filled as they are in `at`.
    fn compare(&self, mut text: &[u8], at: Cell) -> bool {
        let mut done = 0;
        for hole in &self.holes {
            let Some(rest) = text.strip_prefix(&self.text[done..hole.start as usize]) else {
                return false;
            };
            let (length, value) = coordinate(rest, hole.is_row);
            if hole.value(at) != Some(value) {
                return false;
            }
            (text, done) = (&rest[length..], hole.end as usize);
        }
        text == &self.text[done..]
    }
}

impl Hole {
    /// What the hole holds in `at`, unless that is off the sheet.
    #[inline]
    fn value(&self, at: Cell) -> Option<i32> {
        let last = if self.is_row { MAX_ROWS } else { MAX_COLS };
        Some(index(at, self.is_row) + self.offset).filter(|value| (1..=last as i32).contains(value))
    }
}

/// A hash that is the same for all cells of a shape, but for a few whose text has something
/// that only looks like a cell. It picks the template to try, so a mistake costs only a parse.
fn fingerprint(text: &[u8], at: Cell) -> u64 {
    let (mut hasher, mut place, mut before) = (FxHasher::default(), 0, b' ');
    while let Some(&byte) = text.get(place) {
        let is_row = byte.is_ascii_digit();
        let (length, value) = coordinate(&text[place..], is_row);
        let after = text.get(place + length).copied().unwrap_or(b' ');
        let in_cell = if is_row {
            before.is_ascii_uppercase()
        } else {
            after.is_ascii_digit() || after == b'$'
        };
        let moves = length > 0 && in_cell && before != b'$';
        hasher.write_i32(if moves {
            value - index(at, is_row)
        } else {
            value ^ i32::from(byte) << 24
        });
        place += length.max(1);
        before = text[place - 1];
    }
    hasher.finish()
}

/// Finds the shapes of one sheet's formulas of one mode, as they are read.
pub struct Recogniser {
    mode: Mode,
    templates: Vec<Template>,
    /// For each column, the template of its latest formula.
    above: Vec<usize>,
    /// The template of the latest formula in any column.
    latest: usize,
    by_fingerprint: FxHashMap<u64, usize>,
}

impl Recogniser {
    pub fn new(mode: Mode) -> Self {
        let (templates, above, latest, by_fingerprint) = Default::default();
        Self { mode, templates, above, latest, by_fingerprint }
    }

    /// The shape of the formula `text` in `source.at`, added to `sheet` if it is new.
    #[inline]
    pub fn shape(&mut self, text: &[u8], source: Source, sheet: &mut Sheet) -> Slot {
        let col = usize::from(source.at.col);
        if self.above.len() <= col {
            self.above.resize(col + 1, usize::MAX);
        }
        let (above, latest) = (self.above[col], self.latest);
        let mut fits = |known| {
            self.templates.get_mut(known).is_some_and(|t: &mut Template| t.fits(text, source.at))
        };
        if fits(above) {
            self.latest = above;
        } else if above == latest || !fits(latest) {
            self.latest = self.look_further(text, source, sheet);
        }
        self.above[col] = self.latest;
        self.templates[self.latest].slot
    }

    /// The template that the fingerprint picks if it fits, and else a new one.
    fn look_further(&mut self, text: &[u8], source: Source, sheet: &mut Sheet) -> usize {
        let known = self.by_fingerprint.entry(fingerprint(text, source.at)).or_insert(usize::MAX);
        if !self.templates.get_mut(*known).is_some_and(|template| template.fits(text, source.at)) {
            *known = self.templates.len();
            let text = String::from_utf8_lossy(text);
            let shape = Shape::read(&text, source, self.mode.clone());
            let slot = Slot::of_shape(sheet.shapes.len());
            self.templates.push(Template::new(&text, &shape.expr, source.at, slot));
            sheet.shapes.push(shape);
        }
        *known
    }
}
