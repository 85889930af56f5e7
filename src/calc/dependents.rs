//! Which formulas name a cell: one link for each reference of each run of one shape.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::book::{Book, Directory, Mode};
use crate::syntax::{Area, Cell, Expr, ExprKind, MAX_COLS, MAX_ROWS, Ref, SheetId, Takes};

/// Calls `visit` with each reference in a formula on `sheet` and in the names that it uses, and
/// with whether it is reached whatever the branches taken.
pub fn inputs(
    expr: &Expr,
    directory: &Directory,
    sheet: SheetId,
    visit: &mut dyn FnMut(&Ref, bool),
) {
    let (mut waiting, mut names) = (vec![(expr, true)], FxHashSet::default());
    while let Some((expr, always)) = waiting.pop() {
        match &expr.kind {
            ExprKind::Ref(reference) => visit(reference, always),
            ExprKind::Table(table) => table.as_reference().iter().for_each(|to| visit(to, always)),
            ExprKind::Name(name) => {
                let defined = directory
                    .definition(name, sheet)
                    .filter(|d| names.insert(std::ptr::from_ref(*d)));
                waiting.extend(defined.map(|defined| (&*defined.expr, always)));
            }
            ExprKind::Call(call) => {
                waiting.extend(call.args.iter().enumerate().map(|(index, arg)| {
                    (arg, always && (index == 0 || call.signature.takes(index) != Takes::Lazy))
                }))
            }
            _ => waiting.extend(expr.children().map(|child| (child, always))),
        }
    }
}

/// On each of its sheets, the range that `reference` covers as its formula goes through `cells`.
pub fn reach(reference: &Ref, cells: Area) -> impl Iterator<Item = Area> {
    let (first, last) = (cells.first(), cells.cell(cells.rows() - 1, cells.cols() - 1));
    let mut area = reference.area(first).around(reference.area(last));
    if wraps(reference, cells) {
        (area.top, area.bottom) = (0, MAX_ROWS - 1);
    }
    reference.sheet_span(first).map(move |sheet| Area { sheet, ..area })
}

/// Whether a row of `reference` goes round the sheet's edge on the way down `cells`.
fn wraps(reference: &Ref, cells: Area) -> bool {
    let last = Cell { row: cells.bottom, ..cells.first() };
    (0..2).any(|corner| reference.row(corner, last) < reference.row(corner, cells.first()))
}

#[derive(Clone, Copy)]
struct Link {
    /// The formulas: part of one column.
    cells: Area,
    /// All that they name through this reference.
    covered: Area,
    /// The reference's two rows for the first of the formulas, and whether each moves.
    rows: [(u32, bool); 2],
}

impl Link {
    /// The rows of the formulas whose reference meets `changed`, a part of `covered`.
    fn reached(&self, changed: Area) -> Range<u32> {
        let length = self.cells.rows() as u32;
        // How far down the formulas a corner first comes to `changed`, and how far until it has passed.
        let start = |(row, moves): (u32, bool)| match changed.top.saturating_sub(row) {
            steps if moves || steps == 0 => steps,
            _ => length,
        };
        let end = |(row, moves): (u32, bool)| match (changed.bottom + 1).saturating_sub(row) {
            steps if moves || steps == 0 => steps.min(length),
            _ => length,
        };
        let [a, b] = self.rows;
        self.cells.top + start(a).min(start(b))..self.cells.top + end(a).max(end(b))
    }
}

/// A link is filed under each of its few columns, or under `ANY_COLUMN`; and under each of its
/// few bands of rows, or under `ANY_BAND`.
const ANY_COLUMN: u16 = MAX_COLS as u16;
const ANY_BAND: u32 = MAX_ROWS;
const BAND: u32 = 32;
const FEW_COLUMNS: usize = 32;
const FEW_ROWS: usize = 4 * BAND as usize;

#[derive(Clone, Default)]
pub(super) struct Dependents {
    links: Vec<Link>,
    files: FxHashMap<(SheetId, u16, u32), Vec<u32>>,
    /// For a long range that does not move and the top of a column, its last link from there.
    last_fixed: FxHashMap<(Area, Cell), usize>,
    /// Formulas entered since the links were built. What they replaced still has its links.
    entered: usize,
}

impl Dependents {
    pub fn new(book: &Book) -> Self {
        let mut dependents = Self::default();
        for sheet in book.own_sheets() {
            for (column, col) in book.sheet(sheet).columns.iter().zip(0..) {
                for (rows, _) in column.formulas(0..MAX_ROWS) {
                    let first = Cell { sheet, col, row: rows.start };
                    dependents.add(book, Area { bottom: rows.end - 1, ..first.into() });
                }
            }
        }
        Self { entered: 0, ..dependents }
    }

    pub fn is_exact(&self) -> bool {
        self.entered == 0
    }

    /// Whether so many links may be stale that building anew pays.
    pub fn is_worn(&self) -> bool {
        self.entered > 1024 + self.links.len() / 2
    }

    /// Links `cells`, a part of a column that holds one shape.
    pub fn add(&mut self, book: &Book, cells: Area) {
        let Some(shape) = book.shape(cells.first()).filter(|s| !matches!(s.mode, Mode::Table(_)))
        else {
            return;
        };
        inputs(&shape.expr, &book.directory, cells.sheet, &mut |reference, _| {
            let moving = [0, 1]
                .map(|corner| (reference.row(corner, cells.first()), reference.rows_move[corner]));
            let rows =
                if wraps(reference, cells) { [(0, false), (MAX_ROWS - 1, false)] } else { moving };
            reach(reference, cells).for_each(|covered| self.file(Link { cells, covered, rows }));
        });
    }

    fn file(&mut self, link: Link) {
        let area = link.covered;
        self.entered += 1;
        // The rows of a report often name one range without being of one shape. They share a link,
        // or else each of a thousand spills into that range would visit each of a thousand rows.
        if area.rows() > FEW_ROWS && link.rows.iter().all(|(_, moves)| !moves) {
            let key = (area, Cell { row: 0, ..link.cells.first() });
            let last = self.last_fixed.get(&key).map(|&last| &mut self.links[last].cells);
            if let Some(cells) = last.filter(|cells| cells.bottom + 1 == link.cells.top) {
                cells.bottom = link.cells.bottom;
                return;
            }
            self.last_fixed.insert(key, self.links.len());
        }
        let cols =
            if area.cols() > FEW_COLUMNS { ANY_COLUMN..=ANY_COLUMN } else { area.col_span() };
        let bands = if area.rows() > FEW_ROWS {
            ANY_BAND..=ANY_BAND
        } else {
            area.top / BAND..=area.bottom / BAND
        };
        for key in cols.flat_map(|col| bands.clone().map(move |band| (area.sheet, col, band))) {
            self.files.entry(key).or_default().push(self.links.len() as u32);
        }
        self.links.push(link);
    }

    /// Calls `visit` with the formulas that name any of `changed`, a part of a column. It may
    /// give a cell twice, or one that no longer holds that formula.
    #[inline]
    pub fn of(&self, changed: Area, mut visit: impl FnMut(Area)) {
        for band in (changed.top / BAND..=changed.bottom / BAND).chain([ANY_BAND]) {
            let files =
                [changed.left, ANY_COLUMN].map(|col| self.files.get(&(changed.sheet, col, band)));
            for link in
                files.into_iter().flatten().flatten().map(|&link| &self.links[link as usize])
            {
                let rows = link.covered.overlap(changed).map_or(0..0, |met| link.reached(met));
                if !rows.is_empty() {
                    visit(Area { top: rows.start, bottom: rows.end - 1, ..link.cells });
                }
            }
        }
    }
}
