//! What a cell depends on, or what depends on it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::named_by;
use super::words::{Words, abridged};
use crate::book::Book;
use crate::calc::{Cause, Operand};
use crate::syntax::{Area, Cell};
use crate::{Address, Error, ErrorKind, Result, Workbook};

const DEEPEST: usize = 20;
const MOST_NODES: usize = 400;
/// The most links listed for a cell, and the most formulas listed inside a range.
const OF_CELL: usize = 50;
const OF_RANGE: usize = 8;
/// The most cells of a range whose dependents are looked for.
const SEARCHED: usize = 2000;

/// Which way a [`trace`] goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To the cells that a formula uses.
    Precedents,
    /// To the formulas that use a cell.
    Dependents,
}

/// The cells nearest to one that was asked about, as a graph that can be drawn as a tree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trace {
    /// The first is where it starts.
    pub nodes: Vec<Node>,
    /// Why the first has no value, as when it is on a cycle.
    pub failure: Option<Error>,
}

/// A cell or a range in a [`Trace`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Node {
    /// Where it is.
    pub address: Address,
    /// Its value or its first values, abridged, in the workbook's language.
    pub value: String,
    /// A cell's formula with the `=`, likewise.
    pub formula: Option<String>,
    /// What it leads to.
    pub links: Vec<Link>,
    /// How many more links it has, which are left out.
    pub more: usize,
    /// Of a range too large to follow whole, how many cells were followed.
    pub followed: Option<usize>,
}

/// The way from one [`Node`] to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// A place in [`Trace::nodes`].
    pub to: usize,
    /// Whether that node was reached before, so that a tree lists its links elsewhere.
    pub is_repeated: bool,
    /// Whether the link is part of a circular reference.
    pub is_circular: bool,
}

/// Follows a cell, a range or a defined name. It goes breadth first, so that what is left out of
/// a large graph is what lies farthest away.
pub fn trace(workbook: &mut Workbook, reference: &str, direction: Direction) -> Result<Trace> {
    let start = workbook.locate(reference)?;
    let failure = match workbook.calculate(start) {
        Err(error) if error.kind() == ErrorKind::Cancelled => return Err(error),
        calculated => calculated.err(),
    };
    let places = explore(workbook, start, direction);
    let words = Words { workbook, sheet: workbook.sheet };
    let node = |(index, place): (usize, &Place)| {
        let link = |&to: &usize| Link {
            to,
            is_repeated: places[to].parent != Some(index),
            is_circular: closes_cycle(workbook, &places, index, to),
        };
        let area = place.area;
        let formula =
            workbook.book().formula(area.first(), words.lang()).filter(|_| area.is_cell());
        let is_partial = direction == Direction::Dependents && area.size() > SEARCHED as u64;
        Node {
            address: workbook.address_of(area),
            value: words.operand(&Operand::Range(area)).unwrap_or_default(),
            formula: formula.map(|text| format!("={}", abridged(&text, 80))),
            links: place.links.iter().map(link).collect(),
            more: place.more,
            followed: is_partial.then_some(SEARCHED),
        }
    };
    Ok(Trace { nodes: places.iter().enumerate().map(node).collect(), failure })
}

/// A node, while the graph is explored.
struct Place {
    area: Area,
    /// The place from which it was first reached.
    parent: Option<usize>,
    depth: usize,
    links: Vec<usize>,
    more: usize,
}

fn explore(workbook: &mut Workbook, start: Area, direction: Direction) -> Vec<Place> {
    let dependents = direction == Direction::Dependents;
    if dependents {
        // Only a calculated INDIRECT or OFFSET knows where it leads. A failure is shown in its cell.
        let _ = workbook.calculate_all();
    }
    let place = |area, parent, depth| Place { area, parent, depth, links: Vec::new(), more: 0 };
    let (mut places, mut known) = (vec![place(start, None, 0)], FxHashMap::default());
    known.insert(start, 0);
    let mut index = 0;
    while let Some(&Place { area, depth, .. }) = places.get(index) {
        workbook.calculate_what_can_be(area);
        let counted = |areas: Vec<Area>| (areas.len(), areas);
        let (count, linked) = if dependents {
            counted(users(workbook, area))
        } else if area.is_cell() && workbook.book().shape(area.first()).is_some() {
            counted(used(workbook, area.first()))
        } else {
            formulas_in(workbook.book(), area)
        };
        let most = if area.is_cell() || dependents || index == 0 { OF_CELL } else { OF_RANGE };
        for &other in linked.iter().take(most) {
            if !known.contains_key(&other) && depth < DEEPEST && places.len() < MOST_NODES {
                known.insert(other, places.len());
                places.push(place(other, Some(index), depth + 1));
            }
            places[index].links.extend(known.get(&other));
        }
        places[index].more = count - places[index].links.len();
        index += 1;
    }
    places
}

/// Whether the link leads back round to its start. A formula such as `ROW(A1)` in `A1` names
/// itself without being on a cycle, so the engine has the last word.
fn closes_cycle(workbook: &Workbook, places: &[Place], from: usize, to: usize) -> bool {
    let failed = |index: usize| {
        let fault = workbook.engine.fault(places[index].area.first());
        fault.is_some_and(|fault| matches!(fault.cause, Cause::Cycle(_)))
    };
    let (mut waiting, mut seen) = (vec![to], FxHashSet::default());
    if failed(from) || failed(to) || workbook.book().iteration.is_some() {
        while let Some(index) = waiting.pop() {
            waiting.extend(places[index].links.iter().filter(|&&link| seen.insert(link)));
        }
    }
    seen.contains(&from)
}

/// What a cell's formula names or reads.
fn used(workbook: &Workbook, cell: Cell) -> Vec<Area> {
    let areas = named_by(workbook.book(), cell);
    let is_new = |read: &Area| !areas.iter().any(|named| named.overlap(*read) == Some(*read));
    let found: Vec<_> = workbook.engine.reads(cell).into_iter().filter(is_new).collect();
    let mut seen = FxHashSet::default();
    areas.into_iter().chain(found).filter(|&area| seen.insert(area)).collect()
}

/// How many formulas fill a range, and the first of them, column by column.
fn formulas_in(book: &Book, area: Area) -> (usize, Vec<Area>) {
    let (mut first, mut count, mut outside) = (Vec::new(), 0, FxHashSet::default());
    for (column, col) in book.columns(area).iter().zip(area.left..) {
        for (rows, slot) in column.formulas(area.row_span()) {
            let anchor = |row| book.anchor(Cell { sheet: area.sheet, col, row });
            let spill = anchor(rows.start);
            let formulas = match slot.shape() {
                Some(_) => rows.len(),
                None => usize::from(!area.contains(spill) && outside.insert(spill)),
            };
            first.extend(
                rows.take(formulas.min(OF_CELL - first.len())).map(|row| Area::from(anchor(row))),
            );
            count += formulas;
        }
    }
    (count, first)
}

/// The formulas that use any of a range, and the cells that a formula spills into.
fn users(workbook: &mut Workbook, area: Area) -> Vec<Area> {
    let mut cells = FxHashSet::default();
    area.cells().take(SEARCHED).for_each(|cell| cells.extend(workbook.engine.dependents(cell)));
    let mut areas: Vec<_> = cells.into_iter().map(Area::from).collect();
    areas.sort_unstable_by_key(|area| (area.sheet, area.top, area.left));
    let block =
        workbook.book().block(area.first()).filter(|block| area.is_cell() && *block != area);
    block.into_iter().chain(areas).collect()
}
