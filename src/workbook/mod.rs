//! The public face of the engine.

mod cells;
mod control;
mod copy;
mod csv_line;
mod custom;
mod edit;
mod fault;
mod formulas;
mod help;
mod history;
mod moment;
mod names;
mod options;
mod parallel;
mod save;
mod save_sheets;
#[cfg(test)]
mod tests;
mod typing;
mod value;
mod verify;
mod warning;

use std::collections::BTreeSet;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

pub use cells::CellView;
pub use csv_line::CsvField;
pub use formulas::FormulaKind;
pub(crate) use formulas::translate;
pub use help::{Example, FunctionHelp};
pub use history::History;
pub use moment::{Calendar, Moment};
pub use names::{DefinedName, Table};
pub use options::Options;
pub use parallel::in_parallel;
pub use save::Saved;
pub use typing::{OpenCall, Typing};
pub use value::{Rows, Value};
pub use verify::{Difference, Skipped, Verification};
pub use warning::Warning;

use crate::book::Book;
use crate::calc::{Engine, Operand, take_formulas_as_typed};
use crate::error::{Error, Result};
use crate::files;
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Area, Cell, Expr, ExprKind, NameResolver, SheetId, Source, parse};
use crate::value::{Lang, Limit, LimitExceeded, message, suggest};

/// How many references a workbook remembers the cells of.
const MOST_LOCATED: usize = 4096;

/// A workbook that calculates on demand.
///
/// A `reference` is a cell, a range or a defined name, as a formula would write it: `"B2"`,
/// `"'My data'!A1:C9"`, `"Rate"`. Without a sheet it is on the selected one, at first the first.
/// A borrowed [`Address`](crate::Address) is a reference too.
#[derive(Clone)]
pub struct Workbook {
    pub(crate) engine: Engine,
    /// The sheet of references that name none.
    pub(crate) sheet: SheetId,
    /// The file that it was read from.
    pub(crate) file: Option<Arc<Vec<u8>>>,
    pub(crate) found: files::Found,
    csv_style: files::csv::CsvStyle,
    /// The cells that were set since the file was read.
    pub(crate) edited: FxHashSet<Cell>,
    /// The cells in which a date was typed. They keep their format, but are explained as dates.
    pub(crate) typed_dates: FxHashSet<Cell>,
    /// The names that were defined since the file was read.
    defined: BTreeSet<String>,
    /// Spares a program that keeps asking for the same ranges from parsing them.
    located: FxHashMap<String, Area>,
}

impl Default for Workbook {
    fn default() -> Self {
        Self::new()
    }
}

impl std::fmt::Debug for Workbook {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.debug_struct("Workbook").field("sheets", &self.sheet_names()).finish_non_exhaustive()
    }
}

impl Workbook {
    /// A workbook of one empty sheet, `Sheet1`.
    pub fn new() -> Self {
        Self::new_with(&Options::new())
    }

    /// [`Workbook::new`], with options.
    pub fn new_with(options: &Options) -> Self {
        let mut book = Book::new(&FUNCTION_TABLE.names);
        book.add_sheet("Sheet1");
        Self::of(Engine::new(book, &FUNCTION_TABLE, options.settings()), None, options)
    }

    /// Reads a file, whose kind is told from its content. Its formulas are calculated when they
    /// are needed; the results saved in it are not used.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_with(path, &Options::new())
    }

    /// [`Workbook::open`], with options.
    pub fn open_with(path: impl AsRef<Path>, options: &Options) -> Result<Self> {
        let path = path.as_ref();
        files::load(path, options.limits.bytes)
            .and_then(|bytes| Self::read(bytes, &files::extension(path), options))
            .map(|workbook| workbook.opened_from(path))
            .map_err(|e| e.about(path.display()))
    }

    /// Reads a file that is already in memory.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, options: &Options) -> Result<Self> {
        Self::read(bytes.into(), "", options)
    }

    /// Reads a file from a stream such as standard input, to its end or to the `bytes` limit. It
    /// has no name to tell that text is meant as a table, so that is taken for granted.
    pub fn from_reader(reader: impl Read, options: &Options) -> Result<Self> {
        Self::read(files::drain(reader, 0, options.limits.bytes)?, "csv", options)
    }

    /// Whether it was read from a CSV or TSV file.
    pub fn is_csv(&self) -> bool {
        self.file.is_some() && self.found.kind == files::FileFormat::Csv
    }

    fn read(bytes: Vec<u8>, extension: &str, options: &Options) -> Result<Self> {
        let (settings, bytes) = (options.settings(), Arc::new(bytes));
        settings.clock.check().map_err(Error::argument)?;
        let (mut book, found) = files::read(&bytes, extension, &options.csv, &settings)?;
        if options.dynamic {
            take_formulas_as_typed(&mut book);
        }
        let mut engine = Engine::new(book, &FUNCTION_TABLE, settings.clone());
        let (file, extension, csv) = (bytes.clone(), extension.to_string(), options.csv.clone());
        engine.reread_with(move || Some(files::read(&file, &extension, &csv, &settings).ok()?.0));
        Ok(Self { found, ..Self::of(engine, Some(bytes), options) })
    }

    fn of(engine: Engine, file: Option<Arc<Vec<u8>>>, options: &Options) -> Self {
        let csv_style = options.written_csv();
        let (found, edited, typed_dates, defined, located) = Default::default();
        Self { engine, sheet: 0, file, found, csv_style, edited, typed_dates, defined, located }
    }

    /// The names of the sheets, in order.
    pub fn sheet_names(&self) -> Vec<&str> {
        self.book().own_sheets().map(|sheet| self.book().directory.sheet_name(sheet)).collect()
    }

    /// Picks the sheet for references that name none.
    pub fn select_sheet(&mut self, name: &str) -> Result<()> {
        self.sheet = self.sheet_named(name)?;
        self.located.clear();
        Ok(())
    }

    /// The name of the sheet for references that name none.
    pub fn selected_sheet(&self) -> &str {
        self.book().directory.sheet_name(self.sheet)
    }

    /// The language of its [`Options`].
    pub fn lang(&self) -> Lang {
        self.engine.settings().lang
    }

    /// The value of a cell, or the array of a range. It calculates what that takes, and no more.
    pub fn get(&mut self, reference: &str) -> Result<Value> {
        let area = self.locate(reference)?;
        self.check_size(area)?;
        self.require(&[area])?;
        Ok(Value::of_grid((area.rows(), area.cols()), |row, col| {
            self.book().value(area.cell(row, col))
        }))
    }

    /// The value of a formula, with or without its `=`. It is evaluated as in Excel 365, in no
    /// cell, so a range or an array comes out whole.
    pub fn eval(&mut self, formula: &str) -> Result<Value> {
        let expr = self.parse(formula)?;
        Ok(Value::of_result(&self.evaluate(&expr)?))
    }

    /// [`Workbook::eval`] a row at a time, for a result as large as a whole column.
    pub fn eval_rows(&mut self, formula: &str) -> Result<Rows> {
        let expr = self.parse(formula)?;
        self.evaluate(&expr).map(Rows::of)
    }

    pub(crate) fn book(&self) -> &Book {
        &self.engine.book
    }

    fn sheet_named(&self, name: &str) -> Result<SheetId> {
        self.book().directory.sheet(name).ok_or_else(|| {
            let names = self.sheet_names().join(", ");
            Error::argument(message!(
                "there is no sheet named {name}, only {names}",
                "non c'è un foglio di nome {name}, solo {names}"
            ))
        })
    }

    /// `Data!A1:B2`
    pub(crate) fn address(&self, area: impl Into<Area>) -> String {
        self.book().directory.address(area)
    }

    /// Where a formula that is in no cell is parsed and evaluated.
    pub(crate) fn origin(&self) -> Cell {
        Cell::a1(self.sheet)
    }

    pub(crate) fn parse(&self, formula: &str) -> Result<Expr> {
        self.parse_at(formula, self.origin())
    }

    pub(crate) fn parse_at(&self, formula: &str, at: Cell) -> Result<Expr> {
        let (resolver, limits) = (&self.book().directory, &self.engine.settings().limits);
        let source = Source::typed(resolver, self.lang(), at, limits);
        parse(formula, source).map_err(|fault| Error::syntax(formula, *fault))
    }

    /// One value or an array, for a formula from [`Workbook::parse`].
    pub(crate) fn evaluate(&mut self, expr: &Expr) -> Result<Operand> {
        self.engine.evaluate(expr, self.origin()).map_err(|fault| self.explain_fault(&fault))
    }

    /// Stops at the first fault, where [`Workbook::calculate`] goes on with the other cells.
    pub(crate) fn require(&mut self, areas: &[Area]) -> Result<()> {
        self.engine.require(areas).map_err(|fault| self.explain_fault(&fault))
    }

    pub(crate) fn calculate(&mut self, area: Area) -> Result<()> {
        self.engine.calculate(area).map_err(|fault| self.explain_fault(&fault))
    }

    pub(crate) fn locate(&mut self, reference: &str) -> Result<Area> {
        if let Some(area) = self.located.get(reference) {
            return Ok(*area);
        }
        let expr = self.parse(reference)?;
        let area =
            self.engine.locate(&expr, self.origin()).map_err(|fault| self.explain_fault(&fault))?;
        let area = area.ok_or_else(|| self.not_a_range(reference))?;
        let defined = if let ExprKind::Name(name) = &expr.kind {
            self.book().directory.definition(name, self.sheet)
        } else {
            None
        };
        // Only a plain reference is sure to lead to the same cells after an edit.
        let is_fixed = matches!(defined.map_or(&expr, |d| &d.expr).kind, ExprKind::Ref(_));
        if is_fixed && self.located.len() < MOST_LOCATED {
            self.located.insert(reference.into(), area);
        }
        Ok(area)
    }

    fn not_a_range(&self, reference: &str) -> Error {
        let names = self.book().directory.names.iter().map(|defined| defined.name.as_str());
        let cause = message!(
            "{reference} is not a cell, a range or the name of one",
            "{reference} non è una cella, un intervallo o un loro nome"
        );
        match suggest::did_you_mean(reference, names) {
            Some(hint) => Error::argument(message!("{}; {}", "{}; {}", cause, hint)),
            None => Error::argument(cause),
        }
    }

    /// Refuses a range of more cells than the `array` limit.
    pub(crate) fn check_size(&self, area: Area) -> Result<()> {
        let most = self.engine.settings().limits.array;
        if area.size() > most {
            Err(Error::from(LimitExceeded(Limit::Array, most)).about(self.address(area)))
        } else {
            Ok(())
        }
    }
}
