//! CSV and TSV files, as people save them.

mod delimiter;
mod field;
mod locale_guess;
mod split;
mod text;
mod write;

pub use write::write;

use super::format;
use crate::book::{Book, Shape, Slot};
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Cell, MAX_COLS, MAX_ROWS, Source, parse};
use crate::value::{Conventions, ErrorValue, Lang, Limit, LimitExceeded, Scalar};
use locale_guess::LocaleGuess;
use split::{Field, Quoting, fields};

/// A spreadsheet may take a field that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// What the user has said of a CSV file. The rest is told from its content.
#[derive(Clone, Copy, Debug, Default)]
pub struct Dialect {
    pub delimiter: Option<char>,
    pub decimal: Option<char>,
    pub day_first: Option<bool>,
    pub formulas: bool,
}

/// Whether text needs an apostrophe before it in a CSV, which the reader then takes off again.
pub fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}

/// The book of one sheet, and a warning if its dates could be read another way. Text that does
/// not look like a table is refused, unless the file is `named_csv`.
pub fn read(
    bytes: &[u8],
    named_csv: bool,
    dialect: &Dialect,
    settings: &Settings,
) -> Result<(Book, Option<String>)> {
    if bytes.len() as u64 > settings.limits.bytes {
        return Err(LimitExceeded(Limit::Bytes, settings.limits.bytes).into());
    }
    let text = text::decode(bytes)?;
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    text::check_format(text, named_csv)?;
    let (delimiter, text) = match (dialect.delimiter, delimiter::stated(text)) {
        (Some(told), _) if !delimiter::is_possible(told) => {
            return Err(Error::argument(format!(
                "{told:?} cannot separate the fields of a CSV file"
            )));
        }
        (Some(told), stated) => (told as u8, stated.map_or(text, |(_, rest)| rest)),
        (None, Some(stated)) => stated,
        (None, None) => match delimiter::detect(text, dialect, settings.lang)? {
            found if named_csv || delimiter::is_table(text, found) => (found, text),
            _ => {
                return Err(Error::file(format!(
                    "{}; if it is a table, end its name in .csv",
                    format::other("plain text")
                )));
            }
        },
    };
    let mut reader = Reader::new(dialect, settings)?;
    reader.is_spaced = delimiter::is_spaced(text, delimiter);
    fields(text, delimiter).try_for_each(|field| reader.field(&field))?;
    reader.finish(text, delimiter)
}

struct Reader<'a> {
    book: Book,
    formulas: bool,
    is_spaced: bool,
    settings: &'a Settings,
    numbers: LocaleGuess,
    dates: LocaleGuess,
    cells: u64,
}

impl<'a> Reader<'a> {
    fn new(dialect: &Dialect, settings: &'a Settings) -> Result<Self> {
        let decimal = match dialect.decimal {
            None => None,
            Some('.') => Some(Lang::En),
            Some(',') => Some(Lang::It),
            Some(other) => {
                return Err(Error::argument(format!(
                    "the decimal mark is . or , and not {other:?}"
                )));
            }
        };
        let order = dialect.day_first.map(|day_first| if day_first { Lang::It } else { Lang::En });
        let mut book = Book::new(&FUNCTION_TABLE.names);
        book.add_sheet("Sheet1");
        let (numbers, dates) = (LocaleGuess::new(decimal), LocaleGuess::new(order));
        Ok(Self {
            book,
            formulas: dialect.formulas,
            is_spaced: false,
            settings,
            numbers,
            dates,
            cells: 0,
        })
    }

    fn field(&mut self, field: &Field) -> Result<()> {
        let (row, unpadded) = (field.row + 1, field.text.trim_start_matches(' '));
        let is_padding = unpadded.is_empty() || self.is_spaced && field.col > 0;
        let text =
            if is_padding && field.quoting == Quoting::None { unpadded } else { &field.text };
        if field.quoting == Quoting::Unclosed {
            return Err(Error::file(format!(
                "row {row}: a quote is never closed, so the file is cut short or damaged"
            )));
        } else if text.is_empty() {
            return Ok(());
        } else if field.row >= MAX_ROWS as usize || field.col >= MAX_COLS as usize {
            return Err(Error::file(format!(
                "row {row}: a sheet has room for {MAX_ROWS} rows of {MAX_COLS} fields"
            )));
        }
        let cell = Cell { sheet: 0, col: field.col as u16, row: field.row as u32 };
        let (value, slot, format) = if self.formulas && text.len() > 1 && text.starts_with('=') {
            (Scalar::Blank, self.formula(text, cell).map_err(|error| error.about(cell))?, None)
        } else {
            let (value, format) = self.value(text, cell);
            (value, Slot::CONSTANT, format)
        };
        let formats = &mut self.book.formats;
        let format = format.map(|code| {
            formats.iter().position(|known| known == code).unwrap_or_else(|| {
                formats.push(code.into());
                formats.len() - 1
            })
        });
        let column = self.book.column_mut(cell);
        // A gap in a column takes memory too.
        self.cells += 1 + u64::from(cell.row.abs_diff(column.end()).min(16) / 4);
        if self.cells > self.settings.limits.cells {
            return Err(LimitExceeded(Limit::Cells, self.settings.limits.cells).into());
        }
        column.set(cell.row, value, slot);
        format.into_iter().for_each(|format| column.set_format(cell.row, format as u16));
        Ok(())
    }

    fn value(&mut self, text: &str, cell: Cell) -> (Scalar, Option<&'static str>) {
        let lang = self.settings.lang;
        if let Some(n) = self.numbers.read(field::number(text), cell) {
            return (n.into(), field::number_format(text));
        } else if let Some(n) = self.dates.read(field::moment(text, Conventions::of(lang)), cell) {
            return (n.into(), Some(field::moment_format(text, n)));
        }
        let word = |lang: Lang| {
            let error = || {
                text.starts_with('#').then(|| ErrorValue::read(text, lang).map(Scalar::Error))?
            };
            lang.read_bool(text.trim()).map(Scalar::Bool).or_else(error)
        };
        let unguarded =
            || text.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(text).into();
        (word(Lang::En).or_else(|| word(lang)).unwrap_or_else(unguarded), None)
    }

    fn formula(&mut self, text: &str, at: Cell) -> Result<Slot> {
        let (resolver, Settings { lang, limits, .. }) = (&self.book.directory, self.settings);
        let source = Source { resolver, lang: *lang, at, limits, typed: true, r1c1: false };
        let expr = parse(text, source).map_err(|fault| Error::syntax(text, *fault))?;
        let (shape, above) =
            (Shape::typed(expr, resolver, at), Cell { row: at.row.saturating_sub(1), ..at });
        Ok(match self.book.shape(above) {
            Some(known) if known.expr == shape.expr && known.mode == shape.mode => {
                self.book.slot(above)
            }
            _ => self.book.sheet_mut(0).add_shape(shape),
        })
    }

    fn finish(mut self, text: &str, delimiter: u8) -> Result<(Book, Option<String>)> {
        let spelling = |cell: Cell| {
            let is_it =
                |field: &Field| (field.row, field.col) == (cell.row as usize, cell.col.into());
            fields(text, delimiter)
                .find(is_it)
                .map(|field| field.text.trim().to_string())
                .unwrap_or_default()
        };
        let mut put =
            |cell: Cell, n: f64| self.book.column_mut(cell).set(cell.row, n.into(), Slot::CONSTANT);
        let lang = self.settings.lang;
        for (cell, english, italian, shown) in self.numbers.settle() {
            let has_point = english.abs() < italian.abs();
            let usual = match (delimiter, has_point, lang) {
                (b',', true, _) => Some(Lang::En),
                (_, _, Lang::It) => Some(Lang::It),
                (b';', ..) | (_, false, _) => None,
                (_, true, _) => Some(Lang::En),
            };
            let Some(habit) = shown.or(usual) else {
                return Err(Error::file(format!(
                    "{cell}: `{}` is ambiguous: give --csv-decimal . to read it as {english}, or --csv-decimal , for {italian}",
                    spelling(cell)
                )));
            };
            put(cell, habit.pick(english, italian));
        }
        // Where semicolons separate the fields, days come first.
        let (usual, mut guessed) = (if delimiter == b';' { Lang::It } else { lang }, None);
        for (cell, english, italian, shown) in self.dates.settle() {
            guessed = guessed.or(shown.is_none().then_some(cell));
            put(cell, shown.unwrap_or(usual).pick(english, italian));
        }
        let warning = |cell| {
            let (first, same, other) = usual.pick(("month", "mdy", "dmy"), ("day", "dmy", "mdy"));
            format!(
                "{cell}: `{}` is ambiguous, and dates like it are read with the {first} first; \
                 give --csv-dates {other} if that is wrong, or --csv-dates {same} if it is right",
                spelling(cell)
            )
        };
        Ok((self.book, guessed.filter(|_| lang == Lang::En).map(warning)))
    }
}
