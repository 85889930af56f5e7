//! A workbook while it is being read: its formulas wait until all names and values are in.

use rustc_hash::FxHashMap;

use crate::book::{Book, DataTable, Mode, Recogniser, Shape, Slot};
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Area, Cell, NameResolver, SheetId, Source};
use crate::value::{Lang, Limit, LimitExceeded, Limits, Scalar, format};

/// A formula in Excel's English syntax, unless it could not be put into that.
pub type Rebuilt = std::result::Result<String, Lost>;

#[derive(Clone, Debug, PartialEq)]
pub struct Lost {
    /// What there is to show of it.
    pub text: String,
    pub cause: crate::syntax::Unreadable,
}

impl From<&str> for Lost {
    fn from(cause: &str) -> Self {
        Self { text: String::new(), cause: cause.into() }
    }
}

pub enum Formula {
    Own(Rebuilt),
    /// One that later cells share. They call it by a cell, usually this one.
    Shared(Cell, Rebuilt),
    /// A shared one, moved; or a part of an array.
    SharedWith(Cell),
    /// It fills a range.
    Array(Area, Mode, Rebuilt),
    Table(Area, DataTable),
}

pub struct Draft<'a> {
    pub book: Book,
    pub limits: &'a Limits,
    pub names: Vec<(String, Option<SheetId>, Rebuilt)>,
    pub formulas: Vec<(Cell, Formula)>,
    /// Saved values that calamine misses or mistakes.
    pub corrections: Vec<(Cell, Scalar)>,
    /// Places in the book's number formats.
    pub formats: Vec<(Cell, u16)>,
    format_places: FxHashMap<String, u16>,
    shared: FxHashMap<Cell, Slot>,
    cells: u64,
    bytes: u64,
}

pub fn damaged(what: &str) -> Error {
    Error::file(format!("the file is cut short or damaged (in {what})"))
}

impl<'a> Draft<'a> {
    pub fn new(limits: &'a Limits) -> Self {
        let (names, formulas, corrections, formats, shared, cells, bytes) = Default::default();
        let (book, format_places) =
            (Book::new(&FUNCTION_TABLE.names), [("General".into(), 0)].into_iter().collect());
        Self {
            book,
            limits,
            names,
            formulas,
            corrections,
            formats,
            format_places,
            shared,
            cells,
            bytes,
        }
    }

    /// Counts memory that is about to be taken: cells, and the bytes of their texts.
    pub fn count(&mut self, cells: u64, bytes: u64) -> Result<()> {
        (self.cells, self.bytes) =
            (self.cells.saturating_add(cells), self.bytes.saturating_add(bytes));
        if self.cells > self.limits.cells {
            Err(LimitExceeded(Limit::Cells, self.limits.cells).into())
        } else if self.bytes > self.limits.bytes {
            Err(LimitExceeded(Limit::Bytes, self.limits.bytes).into())
        } else {
            Ok(())
        }
    }

    pub fn add_sheet(&mut self, name: &str) -> Result<SheetId> {
        // calamine finds a sheet's values by its name.
        if self.book.directory.sheet(name).is_some() {
            return Err(Error::file(format!("the workbook has two sheets named {name}")));
        }
        self.book.add_sheet(name).ok_or_else(|| Error::file("the workbook has too many sheets"))
    }

    pub fn add_formula(&mut self, cell: Cell, formula: Formula) -> Result<()> {
        let length = match &formula {
            Formula::Own(text) | Formula::Shared(_, text) | Formula::Array(_, _, text) => {
                text.as_ref().unwrap_or_else(|lost| &lost.text).len()
            }
            _ => 0,
        };
        self.formulas.push((cell, formula));
        self.count(1, length as u64)
    }

    /// Takes back the latest formula, if it only points to the record that follows it: gives its
    /// cell, and the cell that it points to.
    pub fn take_pointer(&mut self, sheet: SheetId) -> Option<(Cell, Cell)> {
        match self.formulas.pop()? {
            (cell, Formula::SharedWith(called)) if cell.sheet == sheet => Some((cell, called)),
            _ => None,
        }
    }

    /// The place of a number format in the book.
    pub fn format(&mut self, code: &str) -> u16 {
        if let Some(&place) = self.format_places.get(code) {
            return place;
        }
        let place = u16::try_from(self.book.formats.len()).unwrap_or(0);
        self.book.formats.push(code.into());
        self.format_places.insert(code.into(), place);
        place
    }

    /// The same for a format's number, which is one of the file's `own` or built in.
    pub fn numbered_format(&mut self, id: u16, own: &FxHashMap<u16, String>) -> u16 {
        let code = own.get(&id).map(String::as_str).or_else(|| format::builtin(id.into()));
        self.format(code.unwrap_or("General"))
    }

    pub fn set_format(&mut self, cell: Cell, place: Option<&u16>) {
        self.formats.extend(place.filter(|&&place| place != 0).map(|&place| (cell, place)));
    }

    pub fn set_value(&mut self, cell: Cell, value: Scalar) -> Result<()> {
        let column = self.book.column_mut(cell);
        // A gap in a column takes memory too.
        let gap = cell.row.abs_diff(column.end()).min(16);
        column.set(cell.row, value, Slot::CONSTANT);
        self.count(u64::from(gap / 4), 0)
    }

    fn define_names(&mut self) {
        let text = |formula: &Rebuilt| formula.clone().unwrap_or_default();
        let names = self.names.iter().map(|(name, scope, f)| (name.clone(), *scope, text(f)));
        self.book.directory.define_all(&names.collect::<Vec<_>>(), self.limits);
        for (name, scope, formula) in &self.names {
            if let Err(Lost { cause, .. }) = formula {
                let expr = Shape::unreadable("", cause.clone(), Mode::Array).expr;
                self.book.directory.define(name, *scope, expr);
            }
        }
    }

    pub fn finish(mut self) -> Result<Book> {
        if self.book.sheets.is_empty() {
            return Err(Error::file("this file has no worksheet, so it is not a spreadsheet"));
        }
        self.define_names();
        for (cell, value) in std::mem::take(&mut self.corrections) {
            self.set_value(cell, value)?;
        }
        for &(cell, format) in &self.formats {
            self.book.column_mut(cell).set_format(cell.row, format);
        }
        let mut recognisers = FxHashMap::<_, Recogniser>::default();
        for (cell, formula) in std::mem::take(&mut self.formulas) {
            self.place(cell, formula, recognisers.entry(cell.sheet).or_default())?;
        }
        Ok(self.book)
    }

    fn place(&mut self, at: Cell, formula: Formula, recogniser: &mut Recogniser) -> Result<()> {
        let in_array =
            |book: &Book, cell| book.slot(cell).block().is_some() || book.block(cell).is_some();
        let area = match formula {
            // The other cells of an array may have records too.
            Formula::SharedWith(_) if in_array(&self.book, at) => return Ok(()),
            Formula::Array(area, ..) | Formula::Table(area, _) => area,
            _ => at.into(),
        };
        self.count(area.size() - 1, 0)?;
        if area.first() != at || area.cells().any(|cell| in_array(&self.book, cell)) {
            let address = self.book.directory.address(area);
            return Err(Error::file(format!("the array at {address} overlaps another")));
        }
        let (resolver, sheet) =
            (&self.book.directory, &mut self.book.sheets[usize::from(at.sheet)]);
        let source =
            Source { resolver, lang: Lang::En, at, limits: self.limits, typed: false, r1c1: false };
        let shape = |text: Rebuilt, mode| match text {
            Ok(text) => Shape::read(&text, source, mode),
            Err(lost) => Shape::unreadable(&lost.text, lost.cause, mode),
        };
        let slot = match formula {
            Formula::Own(Ok(text)) => recogniser.shape(text.as_bytes(), source, sheet),
            Formula::Own(lost) => sheet.add_shape(shape(lost, Mode::Legacy)),
            Formula::Shared(called, text) => {
                let slot = sheet.add_shape(shape(text, Mode::Legacy));
                self.shared.insert(called, slot);
                slot
            }
            Formula::SharedWith(called) => *self.shared.entry(called).or_insert_with(|| {
                let lost = Err("the text of its shared formula is missing".into());
                sheet.add_shape(shape(lost, Mode::Legacy))
            }),
            Formula::Array(_, mode, text) => sheet.add_shape(shape(text, mode)),
            Formula::Table(_, table) => sheet.add_shape(Shape::table(table)),
        };
        let column = sheet.column_mut(at.col);
        column.set(at.row, column.value(at.row).clone(), slot);
        if !area.is_cell() {
            sheet.claim(area);
        }
        Ok(())
    }
}

/// A data table, from the flags and the two input cells that both binary formats have.
pub fn data_table(flags: u8, [first, second]: [Option<Cell>; 2]) -> DataTable {
    const ALONG_ROW: u8 = 1;
    const TWO_INPUTS: u8 = 2;
    const DELETED: u8 = 4 | 8;
    let (row_input, column_input) = match flags {
        _ if flags & DELETED != 0 => (None, None),
        _ if flags & TWO_INPUTS != 0 => (first, second),
        _ if flags & ALONG_ROW != 0 => (first, None),
        _ => (None, first),
    };
    DataTable { row_input, column_input }
}
