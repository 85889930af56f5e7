//! The things that a generated user does to a workbook.

use std::fmt;

use crate::Workbook;
use crate::book::{DataTable, Mode, Shape};
use crate::calc::Content;
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Scalar, typed};
use crate::workbook::tests::generate::Dice;

pub const SHEETS: [&str; 2] = ["Sheet1", "Two"];

/// What a column of data holds.
#[derive(Clone, Copy, Debug)]
pub enum Data {
    /// A few values of every type, some of which only `COUNTIF` finds equal.
    MixedKeys,
    TextKeys,
    /// Texts of which few are alike, with parts in common.
    Labels,
    /// Three groups.
    FewKeys,
    Whole,
    /// Their sum depends on its order.
    Fractions,
    /// Like dates in order.
    Ascending,
    /// Numbers, with blanks and a rare error among them.
    Patchy,
}

impl Data {
    pub fn pick(dice: &mut Dice) -> Self {
        use Data::*;
        dice.pick(&[
            MixedKeys, TextKeys, Labels, FewKeys, Whole, Whole, Fractions, Fractions, Ascending,
            Patchy,
        ])
    }

    fn value(self, dice: &mut Dice, row: u32, book: &Workbook) -> Scalar {
        let keys = [
            "1", "2", "3", "'3", "k1", "K1", "k2", "é", "É", "TRUE", "", "'", "k*", "-0.5", "³",
            "ß", "ss",
        ];
        match self {
            Self::MixedKeys => typed::value(dice.pick(&keys), book.engine.locale()),
            Self::TextKeys => format!("{}{}", dice.pick(&["k", "K"]), dice.below(12)).into(),
            Self::Labels => {
                let start = dice.pick(&[
                    "north",
                    "North-",
                    "Straße ",
                    "STRASSE ",
                    "é",
                    "a long street ",
                    "7",
                ]);
                format!("{start}{}", dice.below(60)).into()
            }
            Self::FewKeys => typed::value(dice.pick(&["x", "Y", "2"]), book.engine.locale()),
            Self::Whole => dice.below(40).into(),
            Self::Ascending => (row as usize / 3).into(),
            Self::Patchy if dice.below(3) == 0 => Scalar::Blank,
            Self::Patchy if dice.below(150) == 0 => {
                dice.pick(&[ErrorValue::NA, ErrorValue::Num]).into()
            }
            Self::Fractions | Self::Patchy => (dice.below(1000) as f64 / 7.0 - 20.0).into(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Step {
    /// Fills a range with data from a seed.
    Fill(Area, Data, u64),
    Clear(Area),
    /// Types a formula in a range, or with a mode puts it there as a file would.
    Enter(Area, String, Option<Mode>),
    DataTable(Area, DataTable),
    Define(&'static str, String),
    HideRow(Cell),
    Reseed(u64),
    /// One of many trials: some cells get numbers from a seed.
    Trial(Vec<Cell>, u64),
    /// Reading a little leaves the rest pending, which the next edits must cope with.
    Read(Area),
}

impl Step {
    pub fn area_mut(&mut self) -> Option<&mut Area> {
        match self {
            Self::Fill(area, ..) | Self::Clear(area) | Self::Enter(area, ..) => Some(area),
            Self::DataTable(area, _) | Self::Read(area) => Some(area),
            _ => None,
        }
    }

    /// An edit that the engine refuses, such as that of a part of an array, changes nothing.
    pub fn apply(&self, book: &mut Workbook) {
        let fill = |book: &mut Workbook, area: Area, content: Content| {
            area.cells()
                .for_each(|cell| book.engine.set(cell, content.clone()).unwrap_or_default());
        };
        let place = |book: &mut Workbook, area: Area, shape: Shape| {
            let is_block = matches!(shape.mode, Mode::Array | Mode::Table(_)) && !area.is_cell();
            let content = Content::Formula(book.engine.book.sheet_mut(area.sheet).add_shape(shape));
            if !is_block {
                fill(book, area, content);
            } else if area
                .cells()
                .all(|cell| book.book().anchor(cell) == cell && book.book().shape(cell).is_none())
            {
                fill(book, area.first().into(), content);
                book.engine.book.sheet_mut(area.sheet).claim(area);
            }
        };
        match self {
            Self::Fill(area, data, seed) => {
                let mut dice = Dice::new(*seed);
                for cell in area.cells() {
                    let value = data.value(&mut dice, cell.row, book);
                    fill(book, cell.into(), Content::Value(value));
                }
            }
            Self::Clear(area) => fill(book, *area, Content::Value(Scalar::Blank)),
            // Once a shrunk plan has lost a name, a formula that calls it no longer parses.
            Self::Enter(area, text, mode) => match (book.parse_at(text, area.first()), mode) {
                (Ok(expr), Some(mode)) => place(book, *area, Shape::new(expr, mode.clone())),
                (Ok(expr), None) => {
                    let content = book.engine.content(expr, area.first());
                    fill(book, *area, content);
                }
                (Err(_), _) => {}
            },
            Self::DataTable(area, table) => place(book, *area, Shape::table(*table)),
            Self::Define(name, formula) => book.define_name(name, formula).unwrap_or_default(),
            Self::HideRow(cell) => {
                book.engine.book.sheet_mut(cell.sheet).hidden_rows.insert(cell.row);
            }
            Self::Reseed(seed) => book.engine.reseed(*seed),
            Self::Trial(cells, seed) => {
                let mut dice = Dice::new(*seed);
                let input = |&cell: &Cell| (cell, Data::Fractions.value(&mut dice, 0, book));
                let inputs: Vec<_> = cells.iter().map(input).collect();
                book.engine.start_trial(&inputs, *seed).unwrap_or_default();
            }
            Self::Read(area) => book.engine.calculate(*area).unwrap_or_default(),
        }
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let named = |area: &Area| format!("{}!{area}", SHEETS[usize::from(area.sheet)]);
        match self {
            Self::Fill(area, data, seed) => write!(f, "{}: {data:?} from seed {seed}", named(area)),
            Self::Clear(area) => write!(f, "{}: cleared", named(area)),
            Self::Enter(area, text, None) => write!(f, "{}: ={text}", named(area)),
            Self::Enter(area, text, Some(mode)) => {
                write!(f, "{}: ={text} as {mode:?}", named(area))
            }
            Self::DataTable(area, table) => write!(f, "{}: {table:?}", named(area)),
            Self::Read(area) => write!(f, "read {}", named(area)),
            other => write!(f, "{other:?}"),
        }
    }
}
