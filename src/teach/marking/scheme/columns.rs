//! The header of a marking sheet, wherever it is and in either language.

use std::collections::BTreeMap;

use super::{fault, fields};
use crate::syntax::{Cell, NameResolver, SheetId};
use crate::value::{message, suggest};
use crate::{Error, Lang, Result, Workbook};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Column {
    Cells,
    Role,
    Values,
    Points,
    Hint,
}

/// The headers of each column, in English and in Italian. The usual one comes first.
const HEADERS: [(Column, &[&str], &[&str]); 5] = [
    (Column::Cells, &["Cells", "Cell", "Range"], &["Celle", "Cella", "Intervallo"]),
    (Column::Role, &["Role", "Roles"], &["Ruolo", "Ruoli"]),
    (Column::Values, &["Values", "Value"], &["Valori", "Valore"]),
    (Column::Points, &["Points", "Point", "Marks", "Score"], &["Punti", "Punto", "Punteggio"]),
    (Column::Hint, &["Hint", "Hints"], &["Suggerimento", "Suggerimenti", "Aiuto", "Indizio"]),
];

pub struct Columns {
    /// Each column's header.
    headers: BTreeMap<Column, Cell>,
    /// The rows under the header that are not empty.
    pub rows: Vec<u32>,
    pub lang: Lang,
}

/// A filled cell, and its text.
type Entry = (Cell, String);

impl Columns {
    /// The header is the first row of those that name the most columns.
    pub fn find(workbook: &Workbook, sheet: SheetId) -> Result<Self> {
        let mut rows = BTreeMap::<u32, Vec<Entry>>::new();
        for cell in workbook.book().sheet(sheet).filled_cells(sheet) {
            let text = fields::text(workbook, cell).unwrap_or_default();
            rows.entry(cell.row).or_default().push((cell, fields::word(&text).into()));
        }
        let known = |entries: &[Entry]| entries.iter().filter_map(|(_, text)| named(text)).count();
        let best = rows.iter().rev().max_by_key(|(_, entries)| known(entries));
        let Some((&top, entries)) = best.filter(|(_, entries)| known(entries) > 0) else {
            let name = workbook.book().directory.sheet_name(sheet);
            return Err(Error::argument(message!(
                "the sheet {name} has no row with the headers Cells, Role, Values, Points and Hint",
                "il foglio {name} non ha una riga con le intestazioni Celle, Ruolo, Valori, Punti \
                 e Suggerimento"
            )));
        };
        let (mut headers, mut lang) = (BTreeMap::new(), Lang::En);
        for (cell, text) in entries {
            let Some((column, own_lang)) = named(text) else { continue };
            if let Some(first) = headers.insert(column, *cell) {
                let cause = message!(
                    "the column {text} is in {first} already",
                    "la colonna {text} è già in {first}"
                );
                return Err(fault(workbook, *cell, cause));
            } else if own_lang == Lang::It {
                lang = Lang::It;
            }
        }
        let below = rows.range(top + 1..).map(|(&row, _)| row);
        let columns = Self { headers, rows: below.collect(), lang };
        columns.check_missing(workbook, entries)?;
        Ok(columns)
    }

    /// A column of the teacher's own notes is welcome, but a misspelt header would lose its points.
    fn check_missing(&self, workbook: &Workbook, entries: &[Entry]) -> Result<()> {
        for (column, english, italian) in HEADERS {
            if self.headers.contains_key(&column) {
                continue;
            }
            let (english, italian) = (english[0], italian[0]);
            for (cell, text) in entries.iter().filter(|(_, text)| named(text).is_none()) {
                if let Some(guess) = suggest::did_you_mean(text, [english, italian]) {
                    let cause = message!(
                        "{text} is no header; {}",
                        "{text} non è un'intestazione; {}",
                        guess
                    );
                    return Err(fault(workbook, *cell, cause));
                }
            }
            if matches!(column, Column::Cells | Column::Role) {
                let cause = message!(
                    "this row of headers lacks the column {english}",
                    "a questa riga di intestazioni manca la colonna {italian}"
                );
                return Err(fault(workbook, entries[0].0, cause));
            }
        }
        Ok(())
    }

    /// `None` if the sheet has no such column.
    pub fn cell(&self, column: Column, row: u32) -> Option<Cell> {
        self.headers.get(&column).map(|&header| Cell { row, ..header })
    }
}

fn named(header: &str) -> Option<(Column, Lang)> {
    let is_among = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(header));
    HEADERS.iter().find_map(|&(column, english, italian)| {
        let mut both = [(english, Lang::En), (italian, Lang::It)].into_iter();
        both.find(|(words, _)| is_among(words)).map(|(_, lang)| (column, lang))
    })
}
