//! Which cells some formula names.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::book::{Book, Mode};
use crate::calc::{inputs, reach};
use crate::syntax::{Area, MAX_ROWS, Ref, SheetId};

/// The parts of columns that each hold copies of one formula.
pub fn stretches(book: &Book) -> impl Iterator<Item = Area> {
    book.own_sheets().flat_map(move |sheet| {
        book.sheet(sheet).columns.iter().zip(0..).flat_map(move |(column, col)| {
            let own = column.formulas(0..MAX_ROWS).filter(|(_, slot)| slot.shape().is_some());
            own.map(move |(rows, _)| Area {
                sheet,
                left: col,
                right: col,
                top: rows.start,
                bottom: rows.end - 1,
            })
        })
    })
}

/// Calls `visit` with each stretch, each of its references, and all that this covers on a sheet.
pub fn each_reference(book: &Book, mut visit: impl FnMut(Area, &Ref, Area)) {
    for cells in stretches(book) {
        let shape = book.shape(cells.first()).filter(|s| !matches!(s.mode, Mode::Table(_)));
        let Some(shape) = shape else { continue };
        inputs(&shape.expr, &book.directory, cells.sheet, &mut |reference, _| {
            reach(reference, cells).for_each(|covered| visit(cells, reference, covered));
        });
    }
}

/// For each column, the rows that are named: in order, and apart from each other.
pub struct ReadCells(FxHashMap<(SheetId, u16), Vec<Range<u32>>>);

impl ReadCells {
    /// The cells that are named by those references that count, given their stretch of formulas.
    pub fn new(book: &Book, counts: impl Fn(Area, &Ref) -> bool) -> Self {
        // Ranges of one breadth are joined first, or many wide ones would each cost their width.
        let mut by_breadth = FxHashMap::<_, Vec<_>>::default();
        each_reference(book, |formulas, reference, area| {
            if counts(formulas, reference) {
                by_breadth
                    .entry(Area { top: 0, bottom: 0, ..area })
                    .or_default()
                    .push(area.row_span());
            }
        });
        let mut columns = FxHashMap::<_, Vec<_>>::default();
        for (area, mut rows) in by_breadth {
            join(&mut rows);
            for col in area.col_span().take(book.columns(area).len()) {
                columns.entry((area.sheet, col)).or_default().extend_from_slice(&rows);
            }
        }
        columns.values_mut().for_each(join);
        Self(columns)
    }

    /// Whether any cell of a part of a column is named.
    pub fn has_any_of(&self, cells: impl Into<Area>) -> bool {
        let cells = cells.into();
        let Some(rows) = self.0.get(&(cells.sheet, cells.left)) else { return false };
        let next = rows.get(rows.partition_point(|rows| rows.end <= cells.top));
        next.is_some_and(|rows| rows.start <= cells.bottom)
    }
}

/// Sorts spans of rows, and joins those that touch.
fn join(spans: &mut Vec<Range<u32>>) {
    spans.sort_unstable_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let touches = next.start <= kept.end;
        if touches {
            kept.end = kept.end.max(next.end);
        }
        touches
    });
}
