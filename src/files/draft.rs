//! A workbook while it is being read: its formulas wait until all names and values are in.

use rustc_hash::FxHashMap;

use super::budget::{Budget, TEXT_BYTES, gap_cells, name_bytes, shape_bytes};
use super::common_rules::stored_source;
use super::refusals::{missing_shared_formula, no_worksheet, overlapping_array, too_many_sheets};
use super::remark::OddCells;
use super::xlsx::cells::address;
use super::{Found, Remark, TEXT_FORMAT, WarningKind};
use crate::book::{Book, Column, DataTable, Mode, Recogniser, Shape, Slot};
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Area, Cell, NameResolver, SheetId, Unreadable};
use crate::value::{Limit, LimitExceeded, Message, Scalar, format, message};

/// A formula in Excel's English syntax, unless it could not be put into that.
pub type Rebuilt = std::result::Result<String, Lost>;

/// A formula that could not be rebuilt. Its cell keeps its saved value.
#[derive(Clone, Debug, PartialEq)]
pub struct Lost {
    /// What there is to show of it.
    pub text: String,
    pub cause: Unreadable,
}

impl From<Message> for Lost {
    fn from(cause: Message) -> Self {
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
    pub budget: &'a Budget<'a>,
    pub names: Vec<(String, Option<SheetId>, Rebuilt)>,
    pub formulas: Vec<(Cell, Formula)>,
    /// Saved values that calamine misses or mistakes.
    pub corrections: Vec<(Cell, Scalar)>,
    pub odd_cells: OddCells,
    /// The columns that are formatted as text.
    pub text_lines: Vec<Area>,
    /// The other files that it links to.
    pub links: Vec<String>,
    /// The names that were spelt like cells, each with its new spelling.
    pub renamed: Vec<(String, String)>,
    /// For each cell that has a number format, its place among the book's.
    formats: Vec<(Cell, u16)>,
    format_places: FxHashMap<String, u16>,
    shared: FxHashMap<Cell, Slot>,
    /// How much the records so far stand for, which a small file can make endless.
    expanded_bytes: u64,
}

impl<'a> Draft<'a> {
    pub fn new(budget: &'a Budget<'a>) -> Self {
        Self {
            book: Book::new(&FUNCTION_TABLE.names),
            budget,
            names: Vec::new(),
            formulas: Vec::new(),
            corrections: Vec::new(),
            odd_cells: OddCells::default(),
            text_lines: Vec::new(),
            links: Vec::new(),
            renamed: Vec::new(),
            formats: Vec::new(),
            format_places: [("General".into(), 0)].into_iter().collect(),
            shared: FxHashMap::default(),
            expanded_bytes: 0,
        }
    }

    /// Counts memory that is about to be taken: cells, and the bytes of their texts.
    pub fn count(&mut self, cells: u64, bytes: u64) -> Result<()> {
        self.budget.charge(cells, bytes)?;
        self.count_expansion(bytes)
    }

    /// Counts bytes against the limit on a file's size.
    pub fn count_expansion(&mut self, bytes: u64) -> Result<()> {
        self.expanded_bytes = self.expanded_bytes.saturating_add(bytes);
        let most = self.budget.limits.bytes;
        if self.expanded_bytes > most {
            return Err(LimitExceeded(Limit::Bytes, most).into());
        }
        Ok(())
    }

    pub fn add_sheet(&mut self, name: &str) -> Result<SheetId> {
        if self.book.directory.sheet(name).is_some() {
            return Err(Error::file(message!(
                "the workbook has two sheets named {name}",
                "la cartella di lavoro ha due fogli di nome {name}"
            )));
        }
        self.book.add_sheet(name).ok_or_else(too_many_sheets)
    }

    pub fn add_formula(&mut self, cell: Cell, formula: Formula) -> Result<()> {
        let length = match &formula {
            Formula::Own(text) | Formula::Shared(_, text) | Formula::Array(_, _, text) => {
                text.as_ref().unwrap_or_else(|lost| &lost.text).len()
            }
            _ => 0,
        };
        self.formulas.push((cell, formula));
        self.budget.charge(0, 2 * size_of::<(Cell, Formula)>() as u64)?;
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
        if let Some(&place @ 1..) = place {
            self.formats.push((cell, place));
        }
    }

    /// Whether a place in the book's number formats is that for text.
    pub fn is_text(&self, place: Option<&u16>) -> bool {
        place.is_some_and(|&place| self.book.formats[usize::from(place)] == TEXT_FORMAT)
    }

    /// Of an empty cell's format it only matters whether it is that for text.
    pub fn set_format_of_blank(&mut self, cell: Cell, place: Option<&u16>) {
        if self.is_text(place) {
            self.set_format(cell, place);
        }
    }

    pub fn set_value(&mut self, cell: Cell, value: Scalar) -> Result<()> {
        if let Scalar::Text(text) = &value {
            self.budget.charge_texts(TEXT_BYTES + text.len() as u64)?;
        }
        self.make_room(cell)?.set(cell.row, value, Slot::CONSTANT);
        Ok(())
    }

    /// The column of a cell, once the gaps before it are charged, which take memory too.
    fn make_room(&mut self, cell: Cell) -> Result<&mut Column> {
        let columns = self.book.sheet(cell.sheet).columns.len();
        let new_columns = (usize::from(cell.col) + 1).saturating_sub(columns);
        let column = self.book.column_mut(cell);
        let gap = gap_cells(cell.row.saturating_sub(column.end()));
        self.budget.charge(gap, (new_columns * size_of::<Column>()) as u64)?;
        Ok(column)
    }

    fn define_names(&mut self) -> Result<()> {
        let text = |formula: &Rebuilt| formula.clone().unwrap_or_default();
        let names = self.names.iter().map(|(name, scope, f)| (name.clone(), *scope, text(f)));
        let names: Vec<_> = names.collect();
        self.budget.charge(0, names.iter().map(|(name, _, text)| name_bytes(name, text)).sum())?;
        self.book.directory.define_all(&names, self.budget.limits);
        for (name, scope, formula) in &self.names {
            if let Err(Lost { cause, .. }) = formula {
                let expr = Shape::unreadable("", cause.clone(), Mode::Array).expr;
                self.book.directory.define(name, *scope, expr);
            }
        }
        Ok(())
    }

    pub fn finish(mut self, found: &mut Found) -> Result<Book> {
        if self.book.sheets.is_empty() {
            return Err(no_worksheet());
        }
        self.define_names()?;
        for (cell, value) in std::mem::take(&mut self.corrections) {
            self.set_value(cell, value)?;
        }
        for (cell, format) in std::mem::take(&mut self.formats) {
            self.make_room(cell)?.set_format(cell.row, format);
        }
        let mut recognisers = FxHashMap::default();
        for (cell, formula) in std::mem::take(&mut self.formulas) {
            let new = || Recogniser::new(Mode::Legacy);
            self.place(cell, formula, recognisers.entry(cell.sheet).or_insert_with(new))?;
        }
        found.remarks.extend(self.odd_cells.remarks(&self.book.directory));
        if let Some((old, new)) = self.renamed.first() {
            let message = message!(
                "a name that is spelt like a cell gets `_` before it, as in Excel: {old} is {new}",
                "un nome scritto come una cella è preceduto da `_`, come in Excel: {old} è {new}"
            );
            found.remarks.push(Remark::new(WarningKind::Guessed, message));
        }
        (found.text_lines, found.links) = (self.text_lines, self.links);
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
            return Err(overlapping_array(&self.book.directory.address(area)));
        }
        let source = stored_source(&self.book.directory, at, self.budget.limits);
        let sheet = &mut self.book.sheets[usize::from(at.sheet)];
        let known_shapes = sheet.shapes.len();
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
                let lost = Err(missing_shared_formula().into());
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
        self.budget.charge(0, sheet.shapes[known_shapes..].iter().map(shape_bytes).sum())
    }
}

/// The spelling for a name that an older, smaller sheet allowed, such as `Tax2020`, and that is
/// now a cell. `None` for any other name.
pub fn unlike_a_cell(name: &str, is_taken: impl Fn(&str) -> bool) -> Option<String> {
    address(name.as_bytes())?;
    let mut new = format!("_{name}");
    while is_taken(&new) {
        new.insert(0, '_');
    }
    Some(new)
}
