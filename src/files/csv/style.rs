//! How a CSV that is written spells its fields.

use std::sync::LazyLock;

use super::delimiter;
use crate::error::{Error, Result};
use crate::value::format::Format;
use crate::value::{Conventions, Lang, Scalar, message};

/// The delimiter, the decimal mark and the order of dates of a CSV that is written.
///
/// ```
/// use foglio::{CsvField, CsvStyle, DateOrder, Lang, Value};
///
/// let style = CsvStyle::new(Lang::En).decimal(',')?.dates(DateOrder::Dmy);
/// let (price, day) = (Value::from(1.5), Value::from(46053));
/// assert_eq!(style.line([CsvField::Value(&price), CsvField::Date(&day)]), "1,5;31/01/2026\n");
/// # Ok::<(), foglio::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CsvStyle {
    /// Names booleans and errors.
    lang: Lang,
    delimiter: Option<u8>,
    /// The edition whose decimal mark it has.
    decimals: Lang,
    dates: DateOrder,
    pub(crate) date1904: bool,
}

/// The order in which a date's parts are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DateOrder {
    /// `2026-01-31`, which nobody can misread.
    #[default]
    Ymd,
    /// `31/01/2026`
    Dmy,
    /// `01/31/2026`
    Mdy,
}

/// A time without milliseconds, and with them.
const TIMES: [&str; 2] = ["hh:mm:ss", "hh:mm:ss.000"];

/// For each [`DateOrder`], a day alone and then with each of the `TIMES`.
static DAYS: LazyLock<[[Option<Format>; 3]; 3]> = LazyLock::new(|| {
    ["yyyy-mm-dd", r"dd\/mm\/yyyy", r"mm\/dd\/yyyy"].map(|day| {
        let [coarse, fine] = TIMES.map(|time| format!("{day} {time}"));
        [day, &coarse, &fine].map(|code| Format::parse(code, Lang::En))
    })
});

/// The `TIMES`, with hours that may pass 24.
static DURATIONS: LazyLock<[Option<Format>; 2]> =
    LazyLock::new(|| TIMES.map(|time| Format::parse(&time.replace("hh", "[hh]"), Lang::En)));

/// The edition of Excel that has this decimal mark.
pub(super) fn edition_with(mark: char) -> Result<Lang> {
    [Lang::En, Lang::It].into_iter().find(|lang| lang.decimal_mark() == mark).ok_or_else(|| {
        Error::argument(message!(
            "the decimal mark is . or , and not {mark:?}",
            "il separatore dei decimali è . o , e non {mark:?}"
        ))
    })
}

impl CsvStyle {
    /// As that edition of Excel expects: commas and decimal points, or semicolons and decimal
    /// commas. Dates have the year first.
    pub fn new(lang: Lang) -> Self {
        Self { lang, decimals: lang, ..Self::default() }
    }

    /// What separates the fields: a punctuation mark, a tab or a space.
    pub fn delimiter(self, delimiter: char) -> Result<Self> {
        Ok(Self { delimiter: Some(delimiter::checked(delimiter)?), ..self })
    }

    /// The decimal mark, `'.'` or `','`. Unless a delimiter is chosen, a comma brings semicolons.
    pub fn decimal(self, mark: char) -> Result<Self> {
        Ok(Self { decimals: edition_with(mark)?, ..self })
    }

    /// The order of a date's parts.
    pub fn dates(self, dates: DateOrder) -> Self {
        Self { dates, ..self }
    }

    /// For a file that is named as a TSV.
    pub(crate) fn with_tabs(self) -> Self {
        Self { delimiter: self.delimiter.or(Some(b'\t')), ..self }
    }

    pub(super) fn separator(self) -> u8 {
        self.delimiter.unwrap_or(self.decimals.list_mark() as u8)
    }

    /// The language in which to spell a value. A number takes only its decimal mark from it.
    pub(crate) fn lang_of(self, is_number: bool) -> Lang {
        if is_number { self.decimals } else { self.lang }
    }

    /// A serial number as a day, with its time if it has one. `None` if no day has that number.
    pub(crate) fn date(self, serial: f64) -> Option<String> {
        let detail = if serial.fract() == 0.0 { 0 } else { 1 + time_place(serial) };
        let is_day = serial >= if self.date1904 { 0.0 } else { 1.0 };
        self.apply(DAYS[self.dates as usize][detail].as_ref().filter(|_| is_day)?, serial)
    }

    /// A number of days as hours, minutes and seconds. `None` if it is negative.
    pub(crate) fn time(self, days: f64) -> Option<String> {
        self.apply(DURATIONS[time_place(days)].as_ref().filter(|_| days >= 0.0)?, days)
    }

    fn apply(self, format: &Format, n: f64) -> Option<String> {
        let conventions = Conventions { date1904: self.date1904, ..Conventions::of(self.decimals) };
        format.apply(&Scalar::from(n), conventions)
    }
}

/// Which of the `TIMES` shows all of a time: the second, if it has milliseconds.
fn time_place(days: f64) -> usize {
    usize::from((days * 86_400e3).round() % 1e3 != 0.0)
}

impl From<Lang> for CsvStyle {
    fn from(lang: Lang) -> Self {
        Self::new(lang)
    }
}
