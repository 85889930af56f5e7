//! How a workbook is to be read and calculated.

use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, LazyLock};

use jiff::tz::TimeZone;

use crate::calc::{Clock, Settings};
use crate::files::csv::{CsvStyle, Dialect};
use crate::value::{Lang, Limits, Locale, date, message};

/// The language, chance, clock, limits and threads of a [`Workbook`](crate::Workbook).
#[derive(Clone, Debug, Default)]
pub struct Options {
    lang: Lang,
    locale: Option<Locale>,
    seed: Option<u64>,
    now: Option<f64>,
    pub(super) limits: Limits,
    threads: Option<usize>,
    no_range_cache: bool,
    plain: bool,
    keep_going: bool,
    pub(super) dynamic: bool,
    pub(super) csv: Dialect,
    csv_style: Option<CsvStyle>,
}

impl Options {
    /// English, with fresh random numbers, the machine's clock and all its cores.
    pub fn new() -> Self {
        Self::default()
    }

    /// Acts as that edition of Excel: in the formulas given to it and, unless
    /// [`Options::locale`] is set, wherever text is read as a number or a date.
    pub fn lang(self, lang: Lang) -> Self {
        Self { lang, ..self }
    }

    /// Reads and writes numbers and dates as that region does, in text and in `TEXT`'s formats.
    pub fn locale(self, locale: Locale) -> Self {
        Self { locale: Some(locale), ..self }
    }

    /// Fixes the random functions.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }

    /// Fixes the clock at what `NOW()` is to give: 46053.5 is noon on 31 January 2026. The
    /// machine's clock is then never read. A moment outside the years 1900 to 9999 is an error when a
    /// file is opened, or else when a formula asks for it.
    pub fn now(self, serial: f64) -> Self {
        Self { now: Some(serial), ..self }
    }

    /// Replaces the default limits.
    pub fn limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// The most threads that calculate at once. Results do not depend on it.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Whether repeated work on a range is remembered. Results do not depend on it.
    pub fn range_cache(self, on: bool) -> Self {
        Self { no_range_cache: !on, ..self }
    }

    /// Whether every speed-up is off, so that the plain interpreter alone calculates. Results do
    /// not depend on it, but a large workbook may take far longer or pass the `work` limit.
    pub fn plain(self, plain: bool) -> Self {
        Self { plain, ..self }
    }

    /// Whether a file's plain formulas are taken as typed in Excel 365, so that they work on whole
    /// ranges and spill. Scripts write plain formulas unless they are told otherwise.
    pub fn dynamic(self, dynamic: bool) -> Self {
        Self { dynamic, ..self }
    }

    /// Whether the cells of a cycle keep their saved value, or get 0, with a warning. Without this a
    /// cycle is an error. With it, reading any cell calculates the whole workbook.
    pub fn keep_going(self, keep_going: bool) -> Self {
        Self { keep_going, ..self }
    }

    /// What separates the fields of a CSV file, where its content does not tell.
    pub fn csv_delimiter(self, delimiter: char) -> Self {
        Self { csv: Dialect { delimiter: Some(delimiter), ..self.csv }, ..self }
    }

    /// The decimal mark of a CSV file, `'.'` or `','`, where its content does not tell.
    pub fn csv_decimal(self, mark: char) -> Self {
        Self { csv: Dialect { decimal: Some(mark), ..self.csv }, ..self }
    }

    /// Whether `01/02/2026` in a CSV file is in February, where its content does not tell.
    pub fn csv_day_first(self, day_first: bool) -> Self {
        Self { csv: Dialect { day_first: Some(day_first), ..self.csv }, ..self }
    }

    /// The encoding of a CSV file without a byte-order mark, by its usual label: `"windows-1250"`.
    pub fn csv_encoding(self, label: &str) -> Self {
        Self { csv: Dialect { encoding: Some(label.into()), ..self.csv }, ..self }
    }

    /// Whether a CSV field that starts with `=` is a formula. Without this it is text.
    pub fn csv_formulas(self, on: bool) -> Self {
        Self { csv: Dialect { formulas: on, ..self.csv }, ..self }
    }

    /// How a CSV file is written. Without this it has the usual style of the language.
    pub fn csv_style(self, style: CsvStyle) -> Self {
        Self { csv_style: Some(style), ..self }
    }

    pub(super) fn written_csv(&self) -> CsvStyle {
        self.csv_style.unwrap_or(self.lang.into())
    }

    pub(crate) fn settings(&self) -> Settings {
        let cores = || std::thread::available_parallelism().map_or(1, Into::into);
        Settings {
            lang: self.lang,
            locale: self.locale,
            seed: self.seed.unwrap_or_else(|| RandomState::new().hash_one(0)),
            clock: self.now.map_or_else(machine_clock, Clock::fixed),
            limits: self.limits,
            threads: self.threads.unwrap_or_else(cores).clamp(1, 256),
            range_cache: !self.no_range_cache && !self.plain,
            plain: self.plain,
            keep_going: self.keep_going,
        }
    }
}

/// Finding the time zone takes longer than most formulas do, so that waits until the hour is asked
/// for, or the year is about to turn.
fn machine_clock() -> Clock {
    let instant = jiff::Timestamp::now();
    let in_zone = move |zone: TimeZone| date::serial_of(zone.to_datetime(instant), false);
    let (utc, local) = (in_zone(TimeZone::UTC), LazyLock::new(move || in_zone(TimeZone::system())));
    let year_of = |serial| Clock::fixed(serial).year;
    let year = year_of(if year_of(utc - 1.0) == year_of(utc + 1.0) { utc } else { *local });
    Clock { now: Arc::new(move || *local), year }
}

impl std::str::FromStr for Locale {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        let found = Self::ALL.iter().find(|locale| locale.name().eq_ignore_ascii_case(name));
        found.copied().ok_or_else(|| {
            let all = Self::ALL.iter().map(|locale| locale.name()).collect::<Vec<_>>().join(", ");
            crate::Error::argument(message!(
                "there is no locale {name}; there are {all}",
                "le impostazioni locali {name} non esistono; ci sono {all}",
            ))
        })
    }
}
