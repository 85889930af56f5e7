//! Settles the fields that read two ways, such as `1,234` and `01/02/2026`, by those that read one.

use super::field::Reading;
use crate::syntax::Cell;
use crate::value::Lang;

/// One convention of a file: its decimal mark, or the order of its dates.
pub struct LocaleGuess {
    /// The user's word, which no field overrules.
    told: Option<Lang>,
    /// For each column, whether a field has shown the English convention, and the Italian.
    shown: Vec<[bool; 2]>,
    /// The cells that wait for the end of the file, with their English and Italian values.
    waiting: Vec<(Cell, f64, f64)>,
    /// How many of those the reader has been told of.
    reported: usize,
}

impl LocaleGuess {
    pub fn new(told: Option<Lang>) -> Self {
        Self { told, shown: Vec::new(), waiting: Vec::new(), reported: 0 }
    }

    /// The memory of the cells that have come to wait since the last call.
    pub fn new_bytes(&mut self) -> u64 {
        let before = std::mem::replace(&mut self.reported, self.waiting.len());
        (2 * size_of::<(Cell, f64, f64)>() * (self.reported - before)) as u64
    }

    /// The field's number, for now. `None` if it is none.
    #[inline]
    pub fn read(&mut self, reading: Reading, cell: Cell) -> Option<f64> {
        match (reading, self.told) {
            (Reading::Neither, _) => None,
            (Reading::Same(n), _) => Some(n),
            (Reading::Only(lang, n), Some(told)) => (lang == told).then_some(n),
            (Reading::Either(english, italian), Some(told)) => Some(told.pick(english, italian)),
            (Reading::Only(lang, n), None) => {
                let col = usize::from(cell.col);
                self.shown.resize(self.shown.len().max(col + 1), [false; 2]);
                self.shown[col][lang.pick(0, 1)] = true;
                Some(n)
            }
            (Reading::Either(english, italian), None) => {
                self.waiting.push((cell, english, italian));
                Some(english)
            }
        }
    }

    /// Each waiting cell with its English and Italian values, and the convention that its column
    /// shows or else the rest of the file, if they show just one.
    pub fn settle(&self) -> impl Iterator<Item = (Cell, f64, f64, Option<Lang>)> {
        let in_file = [0, 1].map(|convention| self.shown.iter().any(|column| column[convention]));
        self.waiting.iter().map(move |&(cell, english, italian)| {
            let in_column =
                self.shown.get(usize::from(cell.col)).filter(|shown| shown.contains(&true));
            let convention = match in_column.unwrap_or(&in_file) {
                [true, false] => Some(Lang::En),
                [false, true] => Some(Lang::It),
                _ => None,
            };
            (cell, english, italian, convention)
        })
    }
}
