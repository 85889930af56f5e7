//! A workbook in memory: sheets of columns, the formulas' shapes, names and tables.

mod bits;
mod column;
mod directory;
mod shape;
mod sheet;
mod template;

pub use column::{Column, Slot};
pub use directory::{DefinedName, Directory};
pub use shape::{DataTable, Mode, Shape};
pub use sheet::Sheet;
pub use template::Recogniser;

use crate::syntax::{Area, Cell, FunctionNames, Printer, SheetId};
use crate::value::{BLANK, Lang, Scalar};

/// How a file asks for its cycles to be calculated.
#[derive(Clone, Copy, Debug)]
pub struct Iteration {
    pub rounds: u32,
    /// The rounds stop when no value changes by more than this.
    pub change: f64,
}

#[derive(Clone)]
pub struct Book {
    pub directory: Directory,
    pub sheets: Vec<Sheet>,
    /// The number formats that cells refer to. The first is General.
    pub formats: Vec<String>,
    pub date1904: bool,
    /// Saved on a Mac, where `CHAR` and `CODE` use another character set.
    pub mac: bool,
    /// From 2 on, `LEN` and its kin count an emoji as one character.
    pub compatibility_version: u32,
    pub iteration: Option<Iteration>,
    pub precision_as_displayed: bool,
    /// The file asks to be calculated on load, so its saved results may be placeholders.
    pub asks_recalculation: bool,
    /// The file has macros, which may define functions of their own.
    pub has_macros: bool,
    /// Where the file lies, for `CELL`.
    pub path: Option<std::path::PathBuf>,
    /// What the texts took when the file was read, for the `memory` limit.
    pub text_bytes: u64,
}

impl Book {
    /// A workbook without sheets.
    pub fn new(functions: &'static FunctionNames) -> Self {
        Self {
            directory: Directory::new(functions),
            sheets: Vec::new(),
            formats: vec!["General".into()],
            date1904: false,
            mac: false,
            compatibility_version: 1,
            iteration: None,
            precision_as_displayed: false,
            asks_recalculation: false,
            has_macros: false,
            path: None,
            text_bytes: 0,
        }
    }

    /// `None` when the workbook has as many sheets as it can hold.
    pub fn add_sheet(&mut self, name: &str) -> Option<SheetId> {
        let id = self.directory.add_sheet(name)?;
        self.sheets.push(Sheet::default());
        Some(id)
    }

    /// The workbook's own sheets: not those that stand for the sheets of other files.
    pub fn own_sheets(&self) -> impl Iterator<Item = SheetId> {
        (0..self.sheets.len() as SheetId).filter(|&sheet| !self.directory.is_external(sheet))
    }

    /// The range of each of its own sheets.
    pub fn whole_sheets(&self) -> Vec<Area> {
        self.own_sheets().map(Area::whole).collect()
    }

    #[inline]
    pub fn sheet(&self, sheet: SheetId) -> &Sheet {
        &self.sheets[usize::from(sheet)]
    }

    #[inline]
    pub fn sheet_mut(&mut self, sheet: SheetId) -> &mut Sheet {
        &mut self.sheets[usize::from(sheet)]
    }

    #[inline]
    pub fn column(&self, cell: Cell) -> Option<&Column> {
        self.sheet(cell.sheet).columns.get(usize::from(cell.col))
    }

    #[inline]
    pub fn column_mut(&mut self, cell: Cell) -> &mut Column {
        self.sheet_mut(cell.sheet).column_mut(cell.col)
    }

    /// The columns of a range that the sheet has, from its left one on.
    #[inline]
    pub fn columns(&self, area: Area) -> &[Column] {
        let columns = &self.sheet(area.sheet).columns;
        columns
            .get(usize::from(area.left)..columns.len().min(usize::from(area.right) + 1))
            .unwrap_or(&[])
    }

    /// What the cell holds now. For a pending formula that is an old or a saved result.
    #[inline]
    pub fn value(&self, cell: Cell) -> &Scalar {
        self.column(cell).map_or(&BLANK, |column| column.value(cell.row))
    }

    /// The value, unless the cell waits to be calculated.
    #[inline(always)]
    pub fn done(&self, cell: Cell) -> Option<&Scalar> {
        self.column(cell).map_or(Some(&BLANK), |column| column.done(cell.row))
    }

    pub fn is_pending(&self, cell: Cell) -> bool {
        self.done(cell).is_none()
    }

    /// Whether a formula's saved value only stands in for a result that was never calculated.
    pub fn is_placeholder(&self, saved: &Scalar) -> bool {
        saved.is_blank() || self.asks_recalculation && *saved == Scalar::Number(0.0)
    }

    #[inline]
    pub fn slot(&self, cell: Cell) -> Slot {
        self.column(cell).map_or(Slot::CONSTANT, |column| column.slot(cell.row))
    }

    /// Whether a cell holds a value of its own, and not a formula's.
    pub fn is_typed(&self, cell: Cell) -> bool {
        self.slot(cell) == Slot::CONSTANT && !self.value(cell).is_blank()
    }

    /// The cell whose formula fills this one: itself, unless it is inside an array or a spill.
    #[inline]
    pub fn anchor(&self, cell: Cell) -> Cell {
        self.slot(cell).block().map_or(cell, |block| self.sheet(cell.sheet).blocks[block].first())
    }

    /// The formula written in this very cell.
    #[inline]
    pub fn shape(&self, cell: Cell) -> Option<&Shape> {
        self.slot(cell).shape().map(|shape| &self.sheet(cell.sheet).shapes[shape])
    }

    /// The cells that the formula in `anchor` fills, if it is an array formula or has spilled.
    #[inline]
    pub fn block(&self, anchor: Cell) -> Option<Area> {
        self.sheet(anchor.sheet).block(anchor)
    }

    /// The cells that the formula in `anchor` fills, which is most often that cell alone.
    #[inline]
    pub fn filled_by(&self, anchor: Cell) -> Area {
        self.block(anchor).unwrap_or(anchor.into())
    }

    /// What the cells take, apart from their texts.
    pub fn cell_bytes(&self) -> u64 {
        self.sheets
            .iter()
            .flat_map(|sheet| &sheet.columns)
            .map(|column| column.bytes() as u64)
            .sum()
    }

    pub fn format(&self, cell: Cell) -> &str {
        let format = self.column(cell).map_or(0, |column| column.format(cell.row));
        self.formats.get(usize::from(format)).unwrap_or(&self.formats[0])
    }

    /// The first cell of a range that waits to be calculated, column by column, from `from` on.
    #[inline]
    pub fn next_pending(&self, area: Area, from: Cell) -> Option<Cell> {
        let mut columns = self.columns(Area { left: from.col, ..area }).iter().zip(from.col..);
        columns.find_map(|(column, col)| {
            let top = if col == from.col { from.row } else { area.top };
            Some(Cell { sheet: area.sheet, col, row: column.first_pending(top..area.bottom + 1)? })
        })
    }

    pub fn printer(&self, at: Cell, lang: Lang) -> Printer<'_> {
        Printer { resolver: &self.directory, lang, at, stored: None }
    }

    /// The formula in a cell as a user of `lang` sees it, without its `=`.
    pub fn formula(&self, cell: Cell, lang: Lang) -> Option<String> {
        let shape = self.shape(cell)?;
        Some(match &shape.original {
            Some(text) => text.to_string(),
            None => self.printer(cell, lang).print(&shape.expr),
        })
    }
}

/// How many rows and columns of a range come before there is nothing but blanks, given its
/// [`Book::columns`].
#[inline]
pub fn filled(columns: &[Column], area: Area) -> (usize, usize) {
    let end = columns.iter().map(Column::end).max().unwrap_or(0);
    (area.rows().min(end.saturating_sub(area.top) as usize), columns.len())
}
