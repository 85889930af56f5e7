//! The cells that a workbook's user most likely types in, and those that they read.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::read_cells::{ReadCells, each_reference, stretches};
use crate::book::Book;
use crate::calc::inputs;
use crate::syntax::{Area, Cell, ExprKind, Form};
use crate::teach::cells::{Axis, are_copies};
use crate::teach::words::abridged;
use crate::value::Scalar;
use crate::{Address, Value, Workbook};

/// The most inputs that are listed, and the most outputs.
const MOST: usize = 100;
/// How far from a cell its label may be.
const NEAR: i32 = 12;

/// A likely input or output: one cell, or a block of like ones.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct KeyCells {
    /// Where it is.
    pub cells: Address,
    /// The defined name of just these cells, if they have one.
    pub name: Option<String>,
    /// The text beside or above them that seems to say what they are.
    pub label: Option<String>,
    /// What one cell holds. `None` for several, and for a formula that failed.
    pub value: Option<Value>,
}

type Names<'a> = FxHashMap<Area, &'a str>;

pub fn inputs_and_outputs(workbook: &Workbook) -> (Vec<KeyCells>, Vec<KeyCells>) {
    let book = workbook.book();
    let (read, names) = (ReadCells::new(book, |_, _| true), names_of_ranges(book));
    let describe = |area: Area| KeyCells {
        cells: workbook.address_of(area),
        name: names.get(&area).map(|name| name.to_string()),
        label: label(book, area),
        value: workbook.view(area.first()).value().filter(|_| area.is_cell()),
    };
    let list = |areas: Vec<Area>| areas.into_iter().take(MOST).map(describe).collect();
    (list(likely_inputs(book, &read, &names)), list(likely_outputs(book, &read, &names)))
}

fn names_of_ranges(book: &Book) -> Names<'_> {
    const EXCELS_OWN: [&str; 3] = ["Print_Area", "Print_Titles", "_FilterDatabase"];
    let mut names = Names::default();
    for defined in
        book.directory.names.iter().filter(|d| !d.moves && !EXCELS_OWN.contains(&&*d.name))
    {
        if let ExprKind::Ref(to) = &defined.expr.kind {
            names.entry(to.area(Cell::a1(defined.scope.unwrap_or(0)))).or_insert(&defined.name);
        }
    }
    names
}

/// First the cells that formulas name alone, as they do a rate; then the blocks of data.
fn likely_inputs(book: &Book, read: &ReadCells, names: &Names) -> Vec<Area> {
    let mut readers = FxHashMap::<Cell, usize>::default();
    each_reference(book, |formulas, to, covered| {
        let cell = covered.first();
        // Copies that go across a row each name one cell of it, and that row is data.
        let goes_along = to.cols_move[0]
            && Axis::Across
                .around(formulas.first(), 1)
                .any(|side| are_copies(book, formulas.first(), side));
        if to.form == Form::Cell && covered.is_cell() && !goes_along && book.is_typed(cell) {
            *readers.entry(cell).or_default() += formulas.rows();
        }
    });
    readers.retain(|cell, _| !book.directory.is_external(cell.sheet));
    let is_text = |cell| matches!(book.value(cell), Scalar::Text(_));
    // A text that one formula reads is most often a title that it repeats.
    readers.retain(|&cell, count| !is_text(cell) || *count > 1 || names.contains_key(&cell.into()));
    let mut lone: Vec<_> = readers.keys().map(|&cell| Area::from(cell)).collect();
    lone.sort_by_key(|area| {
        (!names.contains_key(area), Reverse(readers[&area.first()]), reading_order(*area))
    });
    let is_data = |&cell: &Cell| {
        book.is_typed(cell)
            && !is_text(cell)
            && !readers.contains_key(&cell)
            && read.has_any_of(cell)
    };
    let data = book.own_sheets().flat_map(|sheet| book.sheet(sheet).filled_cells(sheet));
    let mut data = blocks(data.filter(is_data).map(Area::from), |_, _| true);
    data.sort_by_key(|area| {
        (!names.contains_key(area), Reverse(area.size()), reading_order(*area))
    });
    [lone, data].concat()
}

/// The formulas that none reads, and the totals that no filled column goes on from. First come
/// those with a name, then the numbers that stand alone or in a row.
fn likely_outputs(book: &Book, read: &ReadCells, names: &Names) -> Vec<Area> {
    let read_by_columns = ReadCells::new(book, |formulas, _| formulas.rows() > 1);
    let is_in = |read: &ReadCells, area: Area| area.columns().any(|column| read.has_any_of(column));
    let outputs_among = |formulas: Area| {
        let (mut has_inputs, mut has_range) = (false, false);
        if let Some(shape) = book.shape(formulas.first()) {
            inputs(&shape.expr, &book.directory, formulas.sheet, &mut |to, _| {
                (has_inputs, has_range) = (true, has_range || to.form != Form::Cell);
            });
        }
        let is_result = formulas.is_cell() && (has_range || names.contains_key(&formulas));
        let readers = if is_result { &read_by_columns } else { read };
        let filled = formulas.cells().map(|cell| book.filled_by(cell));
        filled.filter(move |&area| has_inputs && !is_in(readers, area))
    };
    let mut outputs = blocks(stretches(book).flat_map(outputs_among), |a, b| {
        are_copies(book, a.first(), b.first())
            && ![a, b].iter().any(|area| names.contains_key(area))
    });
    outputs.sort_by_cached_key(|&area| {
        let first = area.first();
        let is_number = book.value(first).as_number().is_some();
        let is_filled_down = area.rows() > 1
            || Axis::Down.beside(first, -1).is_some_and(|up| are_copies(book, first, up));
        (
            !names.contains_key(&area),
            !is_number,
            is_filled_down,
            is_in(read, area),
            reading_order(area),
        )
    });
    outputs
}

fn reading_order(area: Area) -> impl Ord {
    (area.sheet, area.top, area.left)
}

/// Joins ranges that come column by column into rectangles, as far as they are alike.
fn blocks(areas: impl Iterator<Item = Area>, are_alike: impl Fn(Area, Area) -> bool) -> Vec<Area> {
    let join = |blocks: &mut Vec<Area>, next: Area| {
        let fills = |last: Area| last.around(next).size() == last.size() + next.size();
        match blocks.last_mut() {
            Some(last) if last.sheet == next.sheet && fills(*last) && are_alike(*last, next) => {
                *last = last.around(next);
            }
            _ => blocks.push(next),
        }
    };
    let (mut columns, mut blocks) = (Vec::new(), Vec::new());
    areas.for_each(|area| join(&mut columns, area));
    columns.sort_by_key(|area| (area.sheet, area.top, area.bottom, area.left));
    columns.into_iter().for_each(|area| join(&mut blocks, area));
    blocks
}

/// A column's label is first looked for above it, and that of a row or a cell on its left.
fn label(book: &Book, area: Area) -> Option<String> {
    let nearest_text = |axis: Axis| {
        let mut before = (1..=NEAR).map_while(|by| axis.beside(area.first(), -by));
        before.find_map(|cell| match book.done(cell)? {
            Scalar::Text(text) if text.contains(char::is_alphabetic) => {
                Some(abridged(text.trim(), 60))
            }
            _ => None,
        })
    };
    let likelier = if area.rows() > 1 { Axis::Down } else { Axis::Across };
    nearest_text(likelier).or_else(|| nearest_text(likelier.other()))
}
