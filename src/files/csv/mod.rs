//! CSV and TSV files, as people save them.

mod delimiter;
mod field;
mod locale_guess;
mod split;
mod style;
mod table;
mod text;
mod write;

pub use split::fields;
pub use style::{CsvStyle, DateOrder};
pub use write::{guarded, line, write};

use std::mem::take;

use super::budget::{Budget, CELL_BYTES, TEXT_BYTES, gap_cells, shape_bytes};
use super::{Found, Remark, WarningKind, format_place};
use crate::book::{Book, Slot};
use crate::calc::{Settings, typed_shape};
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Cell, MAX_COLS, MAX_ROWS, Source, parse};
use crate::value::{Conventions, ErrorValue, Lang, Limit, LimitExceeded, Remedy, Scalar, message};
use locale_guess::LocaleGuess;
use split::{Field, Quoting};

/// A spreadsheet may take a field that starts with one of these for a formula.
const FORMULA_STARTS: [char; 6] = ['=', '+', '-', '@', '\t', '\r'];

/// How much the reader may hold before it tells the budget, which is too slow to do for each field.
const UNCHARGED_BYTES: u64 = 1 << 16;

/// What the user has said of a CSV file. The rest is told from its content.
#[derive(Clone, Debug, Default)]
pub struct Dialect {
    /// A label such as `windows-1250`.
    pub encoding: Option<String>,
    pub delimiter: Option<char>,
    pub decimal: Option<char>,
    pub day_first: Option<bool>,
    pub formulas: bool,
}

/// Whether text needs an apostrophe before it in a CSV, which the reader then takes off again.
fn needs_guard(text: &str) -> bool {
    text.trim_start_matches(['\'', ' ']).starts_with(FORMULA_STARTS)
}

/// The book of one sheet. Text that does not look like a table is refused, unless the file is
/// `named_csv`.
pub fn read(
    bytes: &[u8],
    named_csv: bool,
    dialect: &Dialect,
    settings: &Settings,
    budget: &Budget,
    found: &mut Found,
) -> Result<Book> {
    if bytes.len() as u64 > settings.limits.bytes {
        return Err(LimitExceeded(Limit::Bytes, settings.limits.bytes).into());
    }
    let text = text::decode(bytes, dialect.encoding.as_deref(), budget, &mut found.remarks)?;
    // One quoted field may be the whole file, and is copied twice as its quotes are undone.
    budget.check_room(2 * text.len() as u64)?;
    // DOS programs end a file with Ctrl-Z.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\x1a');
    text::check_format(text, named_csv)?;
    let (delimiter, text) = match (dialect.delimiter, delimiter::stated(text)) {
        (Some(told), stated) => (delimiter::checked(told)?, stated.map_or(text, |(_, rest)| rest)),
        (None, Some(stated)) => stated,
        (None, None) => match delimiter::detect(text, dialect, usual_decimals(settings))? {
            likely if named_csv || delimiter::is_table(text, likely) => (likely, text),
            _ => {
                return Err(Error::file(message!(
                    "this is plain text, not a spreadsheet; if it is a table, end its name in .csv",
                    "questo è testo semplice, non un foglio di calcolo; se è una tabella, fai \
                     finire il nome in .csv"
                )));
            }
        },
    };
    let mut reader = Reader::new(dialect, settings, budget)?;
    reader.is_spaced = delimiter::is_spaced(text, delimiter);
    fields(text, delimiter).try_for_each(|field| reader.field(&field))?;
    reader.charge()?;
    reader.settle(text, delimiter, &mut found.remarks)?;
    reader.book.directory.csv_table = table::of(&reader.book);
    reader.read_formulas()?;
    Ok(reader.book)
}

fn conventions(settings: &Settings) -> Conventions {
    Conventions { locale: settings.locale, ..Conventions::of(settings.lang) }
}

/// The edition whose decimal mark the user's region has.
fn usual_decimals(settings: &Settings) -> Lang {
    if conventions(settings).region().decimal_mark == ',' { Lang::It } else { Lang::En }
}

struct Reader<'a> {
    book: Book,
    takes_formulas: bool,
    /// The cells that hold a formula's text until the table, which it may name, is known.
    formulas: Vec<Cell>,
    /// A space follows every delimiter, and is no part of the next field.
    is_spaced: bool,
    settings: &'a Settings,
    numbers: LocaleGuess,
    dates: LocaleGuess,
    budget: &'a Budget<'a>,
    /// What has been stored since the budget was last charged.
    new_cells: u64,
    new_text_bytes: u64,
}

impl<'a> Reader<'a> {
    fn new(dialect: &Dialect, settings: &'a Settings, budget: &'a Budget) -> Result<Self> {
        let decimal = dialect.decimal.map(style::edition_with).transpose()?;
        let order = dialect.day_first.map(|day_first| if day_first { Lang::It } else { Lang::En });
        let mut book = Book::new(&FUNCTION_TABLE.names);
        book.add_sheet("Sheet1");
        let (numbers, dates) = (LocaleGuess::new(decimal), LocaleGuess::new(order));
        Ok(Self {
            book,
            takes_formulas: dialect.formulas,
            formulas: Vec::new(),
            is_spaced: false,
            settings,
            numbers,
            dates,
            budget,
            new_cells: 0,
            new_text_bytes: 0,
        })
    }

    fn field(&mut self, field: &Field) -> Result<()> {
        let (row, unpadded) = (field.row + 1, field.text.trim_start_matches(' '));
        let is_padding = unpadded.is_empty() || self.is_spaced && field.col > 0;
        let text =
            if is_padding && field.quoting == Quoting::None { unpadded } else { &field.text };
        if field.quoting == Quoting::Unclosed {
            return Err(Error::file(message!(
                "row {row}: a quote is never closed, so the file is cut short or damaged",
                "riga {row}: le virgolette non si chiudono, quindi il file è troncato o danneggiato"
            )));
        } else if text.is_empty() {
            return Ok(());
        } else if field.row >= MAX_ROWS as usize || field.col >= MAX_COLS as usize {
            return Err(Error::file(message!(
                "row {row}: a sheet has room for {MAX_ROWS} rows of {MAX_COLS} fields",
                "riga {row}: un foglio ha posto per {MAX_ROWS} righe di {MAX_COLS} campi"
            )));
        }
        if text.len() as u64 > UNCHARGED_BYTES {
            // Reading a field makes a few copies of it.
            self.budget.check_room(4 * text.len() as u64)?;
        }
        let cell = Cell { sheet: 0, col: field.col as u16, row: field.row as u32 };
        let (value, format) = if self.takes_formulas && text.len() > 1 && text.starts_with('=') {
            self.formulas.push(cell);
            (text.into(), None)
        } else {
            self.value(text, cell)
        };
        let format = format.map(|code| format_place(&mut self.book, code));
        let column = self.book.column_mut(cell);
        self.new_cells += 1 + gap_cells(cell.row.abs_diff(column.end()));
        if let Scalar::Text(text) = &value {
            self.new_text_bytes += TEXT_BYTES + text.len() as u64;
        }
        column.set(cell.row, value, Slot::CONSTANT);
        if let Some(format) = format {
            column.set_format(cell.row, format);
        }
        if self.new_cells * CELL_BYTES + self.new_text_bytes > UNCHARGED_BYTES {
            self.charge()?;
        }
        Ok(())
    }

    fn charge(&mut self) -> Result<()> {
        let waiting = self.numbers.new_bytes() + self.dates.new_bytes();
        self.budget.charge_texts(take(&mut self.new_text_bytes))?;
        self.budget.charge(take(&mut self.new_cells), waiting)
    }

    fn value(&mut self, text: &str, cell: Cell) -> (Scalar, Option<&'static str>) {
        let lang = self.settings.lang;
        if let Some(n) = self.numbers.read(field::number(text), cell) {
            return (n.into(), field::number_format(text));
        } else if let Some(n) =
            self.dates.read(field::moment(text, conventions(self.settings)), cell)
        {
            return (n.into(), Some(field::moment_format(text, n)));
        }
        let word = |lang: Lang| {
            if text.starts_with('#') {
                ErrorValue::read(text, lang).map(Scalar::Error)
            } else {
                lang.read_bool(text.trim()).map(Scalar::Bool)
            }
        };
        let unguarded =
            || text.strip_prefix('\'').filter(|text| needs_guard(text)).unwrap_or(text).into();
        (word(Lang::En).or_else(|| word(lang)).unwrap_or_else(unguarded), None)
    }

    fn read_formulas(&mut self) -> Result<()> {
        for cell in take(&mut self.formulas) {
            let text = self.book.value(cell).display(Lang::En);
            let slot = self.formula(&text, cell).map_err(|error| error.about(cell))?;
            self.book.column_mut(cell).set(cell.row, Scalar::Blank, slot);
        }
        Ok(())
    }

    fn formula(&mut self, text: &str, at: Cell) -> Result<Slot> {
        let (resolver, Settings { lang, limits, .. }) = (&self.book.directory, self.settings);
        let source = Source::typed(resolver, *lang, at, limits);
        let expr = parse(text, source).map_err(|fault| Error::syntax(text, *fault))?;
        let (shape, above) =
            (typed_shape(expr, resolver, at.sheet), Cell { row: at.row.saturating_sub(1), ..at });
        Ok(match self.book.shape(above) {
            Some(known) if known.expr == shape.expr && known.mode == shape.mode => {
                self.book.slot(above)
            }
            _ => {
                self.budget.charge(0, shape_bytes(&shape))?;
                self.book.sheet_mut(0).add_shape(shape)
            }
        })
    }

    /// Gives their value to the fields that can be read two ways.
    fn settle(&mut self, text: &str, delimiter: u8, remarks: &mut Vec<Remark>) -> Result<()> {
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
        let lang = usual_decimals(self.settings);
        for (cell, english, italian, shown) in self.numbers.settle() {
            // `1.234` is the smaller number when read in English, and `1,234` the larger.
            let has_point = english.abs() < italian.abs();
            let usual = match (delimiter, has_point, lang) {
                (b',', true, _) => Some(Lang::En),
                (_, _, Lang::It) => Some(Lang::It),
                (b';', ..) | (_, false, _) => None,
                (_, true, _) => Some(Lang::En),
            };
            let Some(convention) = shown.or(usual) else {
                let text = spelling(cell);
                let cause = message!("{cell}: `{text}` is ambiguous", "{cell}: `{text}` è ambiguo");
                let remedy = Remedy::CsvDecimal { with_point: english, with_comma: italian };
                return Err(Error::file(cause).with_remedy(remedy));
            };
            put(cell, convention.pick(english, italian));
        }
        // Where semicolons separate the fields, days come first, unless the user names a region.
        let usual_order = conventions(self.settings).region().day_first;
        let day_first = usual_order || delimiter == b';' && self.settings.locale.is_none();
        let (usual, mut guessed) = (if day_first { Lang::It } else { Lang::En }, None);
        for (cell, english, italian, shown) in self.dates.settle() {
            if shown.is_none() {
                guessed.get_or_insert(cell);
            }
            put(cell, shown.unwrap_or(usual).pick(english, italian));
        }
        if let Some(cell) = guessed {
            remarks.push(guessed_order(cell, &spelling(cell), day_first));
        }
        Ok(())
    }
}

fn guessed_order(cell: Cell, text: &str, day_first: bool) -> Remark {
    let first = if day_first { message!("day", "giorno") } else { message!("month", "mese") };
    let message = message!(
        "{cell}: `{text}` is ambiguous, and dates like it are read with the {} first",
        "{cell}: `{text}` è ambigua, e le date come questa sono lette con il {} per primo",
        first
    );
    let remark = Remark::on_cell(WarningKind::Guessed, cell, message);
    Remark { remedy: Some(Remedy::CsvDates { day_first }), ..remark }
}
