//! The flags that mean the same in every command.
//!
//! A group of flags has a plain comment, because clap would print a doc comment in the help.

use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use foglio::{
    CsvStyle, DateOrder, Lang, Limits, Locale, Message, Options, Result, Value, Workbook,
};

use super::input;
use super::words::{message, wrong_call};

#[derive(Args)]
#[command(next_help_heading = "Common options", next_display_order = 100)]
pub struct Common {
    /// Act as this edition of Excel: function names, separators, numbers and dates
    #[arg(long, global = true, env = "FOGLIO_LANG", default_value = "en", ignore_case = true, value_parser = languages())]
    pub lang: Lang,
    /// Read and write numbers and dates in text as this region does [default: that of --lang]
    #[arg(long, global = true, ignore_case = true, value_parser = locales())]
    locale: Option<Locale>,
    /// Print one line of JSON a result
    #[arg(long, global = true)]
    pub json: bool,
    /// Fix the random functions
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Fix the clock, as in 2026-01-31T12:00
    #[arg(long, global = true, value_name = "MOMENT")]
    now: Option<jiff::civil::DateTime>,
    /// Use at most this many threads [default: all cores]
    #[arg(long, global = true, value_name = "N")]
    threads: Option<usize>,
    /// Turn every speed-up off: the same results, from the plain interpreter alone
    #[arg(long, global = true)]
    plain: bool,
    /// Change a limit: bytes, cells, formula_length, nesting, array, text, depth, work or memory
    #[arg(long, global = true, value_name = "NAME=N")]
    limit: Vec<String>,
    /// What separates a CSV file's fields, such as ; or tab [default: told from the file]
    #[arg(long, global = true, value_name = "CHAR", value_parser = delimiter)]
    csv_delimiter: Option<char>,
    /// A CSV file's decimal mark [default: told from the file]
    #[arg(long, global = true, value_name = "MARK", value_parser = marks())]
    csv_decimal: Option<char>,
    /// The order of a CSV file's dates [default: told from the file]
    #[arg(long, global = true, value_name = "ORDER", value_parser = ["dmy", "mdy"])]
    csv_dates: Option<String>,
    /// A CSV file's encoding, such as windows-1250 [default: told from the file]
    #[arg(long, global = true, value_name = "NAME")]
    csv_encoding: Option<String>,
    /// Take a CSV field that starts with = for a formula
    #[arg(long, global = true)]
    csv_formulas: bool,
    /// What separates the fields of a CSV that is written [default: , or with decimal commas ;]
    #[arg(long, global = true, value_name = "CHAR", value_parser = delimiter)]
    out_delimiter: Option<char>,
    /// The decimal mark of a CSV that is written [default: that of --lang]
    #[arg(long, global = true, value_name = "MARK", value_parser = marks())]
    out_decimal: Option<char>,
    /// The order of dates in a CSV that is written
    #[arg(long, global = true, value_name = "ORDER", default_value = "ymd", value_parser = orders())]
    out_dates: DateOrder,
}

fn delimiter(text: &str) -> std::result::Result<char, &'static str> {
    match text {
        "tab" | "\\t" => Ok('\t'),
        _ => text.parse().map_err(|_| "give one character, or the word tab"),
    }
}

fn serial(moment: jiff::civil::DateTime) -> Option<f64> {
    let seconds = moment.time().duration_since(jiff::civil::Time::MIN).as_secs_f64();
    Value::of_moment(moment.year(), moment.month(), moment.day(), seconds)?.as_number()
}

fn languages() -> impl TypedValueParser<Value = Lang> {
    PossibleValuesParser::new(["en", "it"])
        .map(|name| if name.eq_ignore_ascii_case("it") { Lang::It } else { Lang::En })
}

fn marks() -> impl TypedValueParser<Value = char> {
    PossibleValuesParser::new([".", ","]).try_map(|mark| mark.parse::<char>())
}

fn orders() -> impl TypedValueParser<Value = DateOrder> {
    PossibleValuesParser::new(["ymd", "dmy", "mdy"]).map(|name| match name.as_str() {
        "dmy" => DateOrder::Dmy,
        "mdy" => DateOrder::Mdy,
        _ => DateOrder::Ymd,
    })
}

fn locales() -> impl TypedValueParser<Value = Locale> {
    PossibleValuesParser::new(Locale::ALL.iter().map(|locale| locale.name()))
        .try_map(|name| name.parse::<Locale>())
}

impl Common {
    pub fn options(&self) -> Result<Options> {
        let mut options = Options::new().lang(self.lang).plain(self.plain).limits(self.limits()?);
        if let Some(locale) = self.locale {
            options = options.locale(locale);
        }
        if let Some(seed) = self.seed {
            options = options.seed(seed);
        }
        if let Some(now) = self.now.and_then(serial) {
            options = options.now(now);
        }
        if let Some(threads) = self.threads {
            options = options.threads(threads);
        }
        if let Some(delimiter) = self.csv_delimiter {
            options = options.csv_delimiter(delimiter);
        }
        if let Some(mark) = self.csv_decimal {
            options = options.csv_decimal(mark);
        }
        if let Some(order) = &self.csv_dates {
            options = options.csv_day_first(order == "dmy");
        }
        if let Some(encoding) = &self.csv_encoding {
            options = options.csv_encoding(encoding);
        }
        Ok(options.csv_formulas(self.csv_formulas).csv_style(self.csv_style()?))
    }

    /// How CSV is written. For a workbook's dates take its own `csv_style`, which comes from this.
    pub fn csv_style(&self) -> Result<CsvStyle> {
        let mut style = CsvStyle::new(self.lang).dates(self.out_dates);
        if let Some(delimiter) = self.out_delimiter {
            style = style.delimiter(delimiter)?;
        }
        self.out_decimal.map_or(Ok(style), |mark| style.decimal(mark))
    }

    pub fn limits(&self) -> Result<Limits> {
        let mut limits = Limits::default();
        for change in &self.limit {
            let (name, value) = change.split_once('=').unwrap_or((change, ""));
            let wrong = |cause: Message| wrong_call(cause).about(format!("--limit {change}"));
            let limit = limits.named(&name.replace('-', "_")).ok_or_else(|| {
                wrong(message!(
                    "there is no such limit; --help lists them",
                    "questo limite non esiste; --help li elenca"
                ))
            })?;
            *limit = value.parse::<f64>().ok().filter(|n| *n >= 0.0).ok_or_else(|| {
                wrong(message!("give a number, such as 1e9", "indica un numero, come 1e9"))
            })? as u64;
        }
        Ok(limits)
    }
}

// What is done to a workbook as it is opened.
#[derive(Args)]
pub struct Edits {
    /// The sheet of references that name none [default: the first]
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    /// Type VALUE in a cell, a range or a defined name: 5, text, '5, =A1*2, {1,2;3,4} or nothing
    #[arg(long, value_name = "REF=VALUE")]
    set: Vec<String>,
    #[command(flatten)]
    names: Names,
}

// The names that a workbook is given as it is opened.
#[derive(Args)]
pub struct Names {
    /// Define a name, such as Rate=4%; a LAMBDA so named stands in for a macro's function
    #[arg(long, value_name = "NAME=FORMULA")]
    define: Vec<String>,
}

impl Names {
    pub fn define(&self, workbook: &mut Workbook) -> Result<()> {
        for definition in &self.define {
            let (name, formula) = definition.split_once('=').ok_or_else(|| {
                wrong_call(message!(
                    "--define {definition}: write NAME=FORMULA",
                    "--define {definition}: scrivi NOME=FORMULA"
                ))
            })?;
            workbook
                .define_stand_in(name.trim(), formula)
                .map_err(|error| error.about(format!("--define {name}")))?;
        }
        Ok(())
    }
}

impl Edits {
    /// The workbook in `file`, or an empty one, with the edits made.
    pub fn open(&self, file: Option<&Path>, common: &Common) -> Result<Workbook> {
        let options = common.options()?;
        let Some(file) = file else {
            let mut workbook = Workbook::new_with(&options);
            return self.apply(&mut workbook).map(|()| workbook);
        };
        self.open_with(file, &options)
    }

    /// The workbook in `file`, with the edits made.
    pub fn open_with(&self, file: &Path, options: &Options) -> Result<Workbook> {
        let mut workbook = input::open(file, options)?;
        self.apply(&mut workbook)?;
        Ok(workbook)
    }

    /// Makes the edits in a workbook that is open already.
    pub fn apply(&self, workbook: &mut Workbook) -> Result<()> {
        if let Some(sheet) = &self.sheet {
            workbook.select_sheet(sheet)?;
        }
        self.names.define(workbook)?;
        for edit in &self.set {
            let (reference, typed) = assignment(edit).ok_or_else(|| {
                wrong_call(message!(
                    "--set {edit}: write REF=VALUE",
                    "--set {edit}: scrivi CELLA=VALORE"
                ))
            })?;
            workbook
                .enter(reference, typed)
                .map_err(|error| error.about(format!("--set {reference}")))?;
        }
        Ok(())
    }
}

/// `REF=VALUE`, split at the first `=` that is not in a sheet's quoted name.
pub fn assignment(text: &str) -> Option<(&str, &str)> {
    let mut quoted = false;
    text.split_once(|c| {
        quoted ^= c == '\'';
        c == '=' && !quoted
    })
}

// The workbook that a command's formulas refer to.
#[derive(Args)]
pub struct Input {
    /// The workbook that formulas refer to; - is standard input [default: one empty sheet]
    #[arg(short, long, value_name = "FILE")]
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub edits: Edits,
}

impl Input {
    pub fn open(&self, common: &Common) -> Result<Workbook> {
        self.edits.open(self.file.as_deref(), common)
    }
}
