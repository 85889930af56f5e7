//! Changing a workbook.

use rustc_hash::FxHashMap;

use super::{Value, Workbook};
use crate::book::Book;
use crate::calc::Content;
use crate::error::{Error, Result};
use crate::files::{Remark, TEXT_FORMAT, WarningKind, format_place};
use crate::syntax::{Area, Cell, Expr, ExprKind, NameResolver};
use crate::value::{Array, Scalar, message, typed};

fn is_empty(book: &Book, cell: Cell) -> bool {
    book.value(cell).is_blank() && book.shape(cell).is_none()
}

impl Workbook {
    /// Puts a value in a cell, or in every cell of a range. An array fills the range from its top
    /// left corner. Text stays text, whatever it looks like.
    pub fn set(&mut self, reference: &str, value: impl Into<Value>) -> Result<()> {
        let (area, value) = (self.locate(reference)?, value.into());
        match (value.scalar(), value.array()) {
            (Some(value), _) => self.fill(area, &Content::Value(value)),
            (_, Some(array)) => self.put_array(area, &array),
            _ => Err(Error::argument(message!(
                "an array needs rows of equal length, with no array inside",
                "una matrice deve avere righe della stessa lunghezza, senza matrici all'interno"
            ))),
        }
    }

    /// Types in a cell, or in every cell of a range: `5`, `12%`, `2026-01-31`, `TRUE`, `text`,
    /// `'5` for text, nothing to clear it, `=A1*2`, or an array constant such as `{1,2;3,4}`.
    /// In a range a formula is that of the top left cell, and its references move with the others.
    ///
    /// As in Excel, a cell that is formatted as text takes what is typed as text, and merged cells
    /// take it once, in their top left cell.
    pub fn enter(&mut self, reference: &str, typed: &str) -> Result<()> {
        let area = self.locate(reference)?;
        let merged = self.book().sheet(area.sheet).merged.iter().copied();
        let merged: Vec<_> = merged.filter(|merged| merged.overlap(area).is_some()).collect();
        let around_first = merged.iter().find(|merged| merged.contains(area.first()));
        let first = around_first.unwrap_or(&area).first();

        let is_formula = typed.len() > 1 && typed.starts_with('=') || typed.starts_with("{=");
        let is_array = !is_formula && typed.starts_with('{') && typed.ends_with('}');
        let as_text = Content::Value(typed.strip_prefix('\'').unwrap_or(typed).into());
        let content = if typed.is_empty() {
            let blank = Content::Value(Scalar::Blank);
            merged.iter().try_for_each(|merged| self.put(merged.first(), blank.clone()))?;
            return self.fill(area, &blank);
        } else if !is_formula && !is_array {
            Content::Value(typed::value(typed, self.engine.locale()))
        } else {
            match self.parse_at(typed, first) {
                Ok(Expr { kind: ExprKind::Array(array), .. }) if is_array => {
                    return self.put_array(area, &array);
                }
                Ok(expr) => self.engine.content(expr, first),
                Err(_) if area.cells().all(|cell| self.takes_text(cell)) => as_text.clone(),
                Err(error) => return Err(error),
            }
        };
        self.check_size(area)?;
        let is_date = typed::is_date(typed, self.engine.locale());
        // Each merged cell passes what is typed on to the first of its range.
        let parts = merged.iter().filter_map(|&merged| Some((merged.overlap(area)?, merged)));
        let receivers: FxHashMap<Cell, Cell> = parts
            .flat_map(|(part, merged)| part.cells().map(move |cell| (cell, merged.first())))
            .collect();
        for cell in area.cells().map(|cell| receivers.get(&cell).copied().unwrap_or(cell)) {
            if self.takes_text(cell) {
                self.put(cell, as_text.clone())?;
                self.keep_text_format(cell);
            } else {
                self.put(cell, content.clone())?;
                if is_date {
                    self.typed_dates.insert(cell);
                }
            }
        }
        self.warn_of_tables_beside(area);
        Ok(())
    }

    /// Whether a cell is formatted as text, by itself or as a new one in such a row or column.
    fn takes_text(&self, cell: Cell) -> bool {
        let is_in_text_line = || self.found.text_lines.iter().any(|line| line.contains(cell));
        match self.book().format(cell) {
            "General" => is_in_text_line() && is_empty(self.book(), cell),
            format => format == TEXT_FORMAT,
        }
    }

    /// Gives a cell the format of its row or column, which a new .xlsx file would lack.
    fn keep_text_format(&mut self, cell: Cell) {
        let book = &mut self.engine.book;
        let place = format_place(book, TEXT_FORMAT);
        book.column_mut(cell).set_format(cell.row, place);
    }

    /// Excel extends a table to take in what is typed right under it or on its right. foglio does
    /// not, and says so once for each table.
    fn warn_of_tables_beside(&mut self, filled: Area) {
        let book = &self.engine.book;
        for table in &book.directory.tables {
            let area = table.area;
            let under = Area { top: area.bottom + 1, bottom: area.bottom + 1, ..area };
            let beside = Area { left: area.right + 1, right: area.right + 1, ..area };
            let edges = if table.has_totals { &[beside][..] } else { &[under, beside] };
            let is_filled = |&cell: &Cell| !is_empty(book, cell);
            let touched = edges.iter().filter_map(|edge| edge.overlap(filled));
            let Some(cell) = touched.flat_map(Area::cells).find(is_filled) else { continue };
            let is_of_this_table = |remark: &Remark| {
                remark.kind == WarningKind::OutsideTable
                    && remark.cell.is_some_and(|cell| edges.iter().any(|edge| edge.contains(cell)))
            };
            if !self.found.remarks.iter().any(is_of_this_table) {
                let (address, name) = (book.directory.address(cell), &table.name);
                let message = message!(
                    "{address} is next to the table {name}, which is not extended: it stays {area}",
                    "{address} è accanto alla tabella {name}, che non viene estesa: resta {area}"
                );
                self.found.remarks.push(Remark::on_cell(WarningKind::OutsideTable, cell, message));
            }
        }
    }

    /// Adds an empty sheet after the others.
    pub fn add_sheet(&mut self, name: &str) -> Result<()> {
        let quoted = name.starts_with('\'') || name.ends_with('\'');
        if !(1..=31).contains(&name.encode_utf16().count())
            || quoted
            || name.contains(['[', ']', ':', '*', '?', '/', '\\'])
        {
            return Err(Error::argument(message!(
                "`{name}` cannot be the name of a sheet",
                "`{name}` non può essere il nome di un foglio"
            )));
        } else if self.book().directory.sheet(name).is_some() {
            return Err(Error::argument(message!(
                "there is a sheet named {name} already",
                "c'è già un foglio di nome {name}"
            )));
        }
        self.engine.add_sheet(name).map(drop).ok_or_else(|| {
            Error::argument(message!(
                "the workbook has too many sheets",
                "la cartella di lavoro ha troppi fogli"
            ))
        })
    }

    /// Defines a name for the whole workbook, or gives it a new formula, such as `Data!$A$1:$A$9`
    /// or `LAMBDA(x,x*2)`. As in Excel, a reference without `$` moves with the cell that uses the name.
    pub fn define_name(&mut self, name: &str, formula: &str) -> Result<()> {
        let plain = self.parse(name).is_ok_and(
            |expr| matches!(expr.kind, ExprKind::Name(n) if n.sheet.is_none() && n.text == name),
        );
        if !plain && !self.is_csv_table(name) {
            return Err(Error::argument(message!(
                "`{name}` cannot be a name",
                "`{name}` non può essere un nome"
            )));
        }
        // The formula may call itself, so it is parsed in a copy that has the name.
        let mut directory = self.book().directory.clone();
        directory.define(name, None, self.parse("0")?);
        std::mem::swap(&mut directory, &mut self.engine.book.directory);
        let expr = self.parse(formula).inspect_err(|_| self.engine.book.directory = directory)?;
        self.located.clear();
        self.prefer_to_csv_table(name);
        self.engine.define(name, expr);
        self.defined.insert(name.into());
        Ok(())
    }

    fn put_array(&mut self, area: Area, array: &Array) -> Result<()> {
        let (rows, cols) = (array.rows(), array.cols());
        let fits = |target: &Area| area.is_cell() || area.overlap(*target) == Some(*target);
        let Some(target) = area.first().sized(rows, cols).filter(fits) else {
            let address = self.address(area);
            return Err(Error::argument(message!(
                "an array of {rows} by {cols} does not fit in {address}",
                "una matrice di {rows} per {cols} non entra in {address}"
            )));
        };
        for (cell, value) in target.cells().zip(array.stored()) {
            self.put(cell, Content::Value(value.clone()))?;
        }
        self.warn_of_tables_beside(target);
        Ok(())
    }

    fn fill(&mut self, area: Area, content: &Content) -> Result<()> {
        self.check_size(area)?;
        area.cells().try_for_each(|cell| self.put(cell, content.clone()))?;
        self.warn_of_tables_beside(area);
        Ok(())
    }

    pub(crate) fn put(&mut self, cell: Cell, content: Content) -> Result<()> {
        // An edit of a filled cell is let through, since that is how memory is given back.
        if is_empty(self.book(), cell) {
            self.engine.check_memory(0)?;
        }
        self.engine.set(cell, content).map_err(|array| self.part_of_array(cell, array))?;
        self.note_edited(cell);
        Ok(())
    }

    /// [`Workbook::put`] for the inputs of one of many trials, with the seed of its random numbers.
    pub(crate) fn start_trial(&mut self, inputs: &[(Cell, Scalar)], seed: u64) -> Result<()> {
        if let Err(array) = self.engine.start_trial(inputs, seed) {
            let inside = inputs.iter().map(|input| input.0).rfind(|&cell| array.contains(cell));
            return Err(self.part_of_array(inside.unwrap_or(array.first()), array));
        }
        inputs.iter().for_each(|(cell, _)| self.note_edited(*cell));
        Ok(())
    }

    fn part_of_array(&self, cell: Cell, array: Area) -> Error {
        let array = self.address(array);
        Error::argument(message!(
            "{cell} is part of the array formula in {array}: set its first cell",
            "{cell} fa parte della formula in forma di matrice in {array}: modifica la sua prima cella"
        ))
    }

    fn note_edited(&mut self, cell: Cell) {
        self.typed_dates.remove(&cell);
        if self.file.is_some() {
            self.edited.insert(cell);
        }
    }
}
