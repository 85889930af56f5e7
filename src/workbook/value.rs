//! The values that go into a workbook and come out of it.

use std::fmt;

use crate::calc::Operand;
use crate::value::{Array, ErrorValue, Lang, Scalar, date, message};

/// What a cell holds, or what a formula gives.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// An empty cell.
    #[default]
    Blank,
    /// A number. Dates and times are numbers too, counted in days.
    Number(f64),
    /// A text.
    Text(String),
    /// TRUE or FALSE.
    Bool(bool),
    /// An error value, such as `#N/A`.
    Error(ErrorValue),
    /// Rows of equal length, of more than one value in all.
    Array(Vec<Vec<Value>>),
}

impl Value {
    /// The number, if this is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(n) = self { Some(*n) } else { None }
    }

    /// The text, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// As the formula bar shows it; an array as `{1,2;3,4}`.
    pub fn in_lang(&self, lang: Lang) -> String {
        self.scalar().map_or_else(|| self.literal(lang), |value| value.display(lang))
    }

    /// As a formula spells it, so that `1` and `"1"` can be told apart.
    pub fn literal(&self, lang: Lang) -> String {
        let array = || self.array().map(|array| array.literal(lang));
        self.scalar().map(|value| value.literal(lang)).or_else(array).unwrap_or_default()
    }

    /// The number that a spreadsheet counts a day and a time as, if the calendar has that day.
    pub fn of_moment(year: i16, month: i8, day: i8, seconds: f64) -> Option<Self> {
        let midnight = jiff::civil::Date::new(year, month, day).ok()?.into();
        Some(Self::Number(date::serial_of(midnight, false) + seconds / date::SECONDS_A_DAY as f64))
    }

    pub(super) fn of_grid<'a>(
        (rows, cols): (usize, usize),
        get: impl Fn(usize, usize) -> &'a Scalar,
    ) -> Self {
        let row = |r| (0..cols).map(|c| Self::of(get(r, c))).collect();
        if (rows, cols) == (1, 1) {
            Self::of(get(0, 0))
        } else {
            Self::Array((0..rows).map(row).collect())
        }
    }

    pub(crate) fn of(scalar: &Scalar) -> Self {
        match scalar {
            Scalar::Blank => Self::Blank,
            Scalar::Number(n) => Self::Number(*n),
            Scalar::Text(text) => Self::Text(text.to_string()),
            Scalar::Bool(b) => Self::Bool(*b),
            Scalar::Error(error) => Self::Error(*error),
        }
    }

    pub(crate) fn of_result(result: &Operand) -> Self {
        match result {
            Operand::Array(array) => Self::of_grid(result.size(), |r, c| array.get(r, c)),
            Operand::One(value) => Self::of(value),
            _ => Self::Blank,
        }
    }

    /// `None` for an array.
    pub(crate) fn scalar(&self) -> Option<Scalar> {
        Some(match self {
            Self::Blank => Scalar::Blank,
            Self::Number(n) => Scalar::number(*n),
            Self::Text(text) => text.as_str().into(),
            Self::Bool(b) => Scalar::Bool(*b),
            Self::Error(error) => Scalar::Error(*error),
            Self::Array(_) => return None,
        })
    }

    /// `None` unless this is a rectangle of single values.
    pub(super) fn array(&self) -> Option<Array> {
        let Self::Array(rows) = self else { return None };
        let cols = rows
            .first()
            .map(Vec::len)
            .filter(|&cols| cols > 0 && rows.iter().all(|row| row.len() == cols))?;
        Some(Array::new(cols, rows.iter().flatten().map(Self::scalar).collect::<Option<_>>()?))
    }
}

/// As an English formula bar shows it; an array as `{1,2;3,4}`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.in_lang(Lang::En))
    }
}

/// Reads an English name, such as `#N/A`, in any letter case.
impl std::str::FromStr for ErrorValue {
    type Err = crate::Error;

    fn from_str(name: &str) -> crate::Result<Self> {
        Self::read(name, Lang::En).ok_or_else(|| {
            crate::Error::argument(message!(
                "there is no error value {name}",
                "il valore di errore {name} non esiste"
            ))
        })
    }
}

/// A formula's result, a row at a time. One value is one row of one.
#[derive(Clone, Debug)]
pub struct Rows {
    result: Operand,
    left: std::ops::Range<usize>,
}

impl Rows {
    pub(crate) fn of(result: Operand) -> Self {
        let rows = if let Operand::Array(array) = &result { array.rows() } else { 1 };
        Self { result, left: 0..rows }
    }
}

impl Iterator for Rows {
    type Item = Vec<Value>;

    fn next(&mut self) -> Option<Vec<Value>> {
        let row = self.left.next()?;
        Some(match &self.result {
            Operand::Array(array) => {
                (0..array.cols()).map(|col| Value::of(array.get(row, col))).collect()
            }
            one => vec![Value::of_result(one)],
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.left.size_hint()
    }
}

impl ExactSizeIterator for Rows {}

/// The whole result, however many rows were read.
impl From<Rows> for Value {
    fn from(rows: Rows) -> Self {
        Self::of_result(&rows.result)
    }
}

macro_rules! value_from {
    ($($type:ty => $variant:ident),*) => {$(
        impl From<$type> for Value {
            fn from(value: $type) -> Self {
                Self::$variant(value.into())
            }
        }
    )*};
}

value_from!(f64 => Number, i32 => Number, bool => Bool, &str => Text, String => Text, ErrorValue => Error);

/// Rows of values: `[[1, 2], [3, 4]]`.
impl<T: Into<Self>, const ROWS: usize, const COLS: usize> From<[[T; COLS]; ROWS]> for Value {
    fn from(rows: [[T; COLS]; ROWS]) -> Self {
        Self::Array(rows.map(|row| row.map(Into::into).into()).into())
    }
}
