//! All that some cells depend on, as their formulas name it.

use rustc_hash::FxHashSet;

use crate::book::Book;
use crate::syntax::{Area, Cell};
use crate::teach::cells::named_by;

/// No more formulas are followed than this, which is far more than an exercise has.
const MOST_FORMULAS: usize = 20_000;

pub struct Reach {
    /// The formulas of the cells themselves, and then those behind them, the nearest first.
    pub formulas: Vec<Cell>,
    /// The ranges that those name.
    named: FxHashSet<Area>,
}

impl Reach {
    pub fn of(book: &Book, start: Area) -> Self {
        let (mut seen, mut named) = (FxHashSet::default(), FxHashSet::default());
        let mut formulas: Vec<_> =
            formulas_in(book, start).filter(|&cell| seen.insert(cell)).collect();
        let mut followed = 0;
        while followed < formulas.len().min(MOST_FORMULAS) {
            for area in named_by(book, formulas[followed]) {
                if named.insert(area) {
                    formulas.extend(formulas_in(book, area).filter(|&cell| seen.insert(cell)));
                }
            }
            followed += 1;
        }
        Self { formulas, named }
    }

    pub fn touches(&self, area: Area) -> bool {
        self.named.iter().any(|named| named.overlap(area).is_some())
    }
}

/// For each cell of a range that a formula fills, the cell that holds the formula.
pub fn formulas_in(book: &Book, area: Area) -> impl Iterator<Item = Cell> {
    book.columns(area).iter().zip(area.left..).flat_map(move |(column, col)| {
        let rows = column.formulas(area.row_span()).flat_map(|(rows, _)| rows);
        rows.map(move |row| book.anchor(Cell { sheet: area.sheet, col, row }))
    })
}
