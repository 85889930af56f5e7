//! Values, and how one kind turns into another.

mod array;
mod ascending;
mod conventions;
pub mod date;
mod error;
pub mod format;
mod lang;
mod limits;
mod message;
mod names;
pub mod number;
mod pattern;
mod region;
mod remedy;
pub mod suggest;
pub mod text;
pub mod typed;

use std::cmp::Ordering;

pub use array::Array;
pub use ascending::{Ascending, SortedList};
pub use conventions::Conventions;
pub use error::{ErrorValue, Res};
pub use lang::Lang;
pub use limits::{Limit, LimitExceeded, Limits};
pub use message::Message;
pub(crate) use message::message;
pub use region::{Locale, Region};
pub use remedy::Remedy;

/// Shared, immutable text: a clone only adds one to a reference count.
pub type Text = arcstr::ArcStr;

/// What one cell holds.
#[derive(Clone, Debug, Default, PartialEq)]
// The tag fills a whole word. With a one-byte tag, the processor copies a value in uneven pieces,
// which is slower.
#[repr(u64)]
pub enum Scalar {
    #[default]
    Blank,
    /// Always finite: see [`Scalar::number`].
    Number(f64),
    Text(Text),
    Bool(bool),
    Error(ErrorValue),
}

const _: () = assert!(size_of::<Scalar>() == 16);

/// The value of every cell that is not stored, for whoever needs a reference to one.
pub static BLANK: Scalar = Scalar::Blank;

impl Scalar {
    /// A number as Excel can hold it: infinity and NaN become `#NUM!`, while subnormal numbers and
    /// negative zero become 0.
    #[inline]
    pub fn number(n: f64) -> Self {
        match n.abs() {
            f64::MIN_POSITIVE..=f64::MAX => Self::Number(n),
            size if size < f64::MIN_POSITIVE => Self::Number(0.0),
            _ => Self::Error(ErrorValue::Num),
        }
    }

    #[inline]
    pub fn is_blank(&self) -> bool {
        matches!(self, Self::Blank)
    }

    /// The number, if this is one. Nothing is coerced.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match self {
            Self::Number(n) => Some(*n),
            _ => None,
        }
    }

    /// The value, unless it is an error.
    #[inline]
    pub fn ok(&self) -> Res<&Self> {
        match self {
            Self::Error(error) => Err(*error),
            _ => Ok(self),
        }
    }

    /// The value as arithmetic sees it.
    #[inline]
    pub fn to_number(&self, locale: Conventions) -> Res<f64> {
        match self {
            Self::Number(n) => Ok(*n),
            Self::Blank => Ok(0.0),
            Self::Bool(b) => Ok(f64::from(*b)),
            Self::Text(text) => typed::number(text, locale).ok_or(ErrorValue::Value),
            Self::Error(error) => Err(*error),
        }
    }

    /// The value as `&` sees it.
    pub fn to_text(&self, locale: Conventions) -> Res<Text> {
        if let Self::Text(text) = self.ok()? {
            return Ok(text.clone());
        }
        let mut out = String::new();
        self.write(&mut out, locale);
        Ok(out.into())
    }

    /// Appends the value as `&` sees it, or the name of an error.
    pub fn write(&self, out: &mut String, locale: Conventions) {
        match self {
            Self::Number(n) => number::write(out, *n, locale.region().decimal_mark),
            _ => self.write_shown(out, locale.lang),
        }
    }

    /// The value as `IF` sees it.
    #[inline]
    pub fn to_bool(&self, lang: Lang) -> Res<bool> {
        match self {
            Self::Bool(b) => Ok(*b),
            Self::Number(n) => Ok(*n != 0.0),
            Self::Blank => Ok(false),
            Self::Text(text) => lang.read_bool(text).ok_or(ErrorValue::Value),
            Self::Error(error) => Err(*error),
        }
    }

    /// The value as the formula bar shows it.
    pub fn display(&self, lang: Lang) -> String {
        let mut out = String::new();
        self.write_shown(&mut out, lang);
        out
    }

    /// Appends [`Scalar::display`] to `out`.
    pub fn write_shown(&self, out: &mut String, lang: Lang) {
        match self {
            Self::Blank => {}
            Self::Number(n) => number::write_shown(out, *n, lang.decimal_mark()),
            Self::Text(text) => out.push_str(text),
            Self::Bool(b) => out.push_str(lang.bool_name(*b)),
            Self::Error(error) => out.push_str(error.name(lang)),
        }
    }

    /// Excel's order: numbers, text, booleans, errors. A blank is the other side's 0, `""` or FALSE.
    #[inline]
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => number::compare(*a, *b),
            (Self::Text(a), Self::Text(b)) => text::compare(a, b),
            (Self::Bool(a), Self::Bool(b)) => a.cmp(b),
            (Self::Blank, _) => other.compare_with_blank().reverse(),
            (_, Self::Blank) => self.compare_with_blank(),
            _ => self.rank().cmp(&other.rank()),
        }
    }

    /// Whether `=` holds; quicker than [`Scalar::compare`] on text.
    #[inline]
    pub fn equals(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Text(a), Self::Text(b)) => text::equal(a, b),
            _ => self.compare(other).is_eq(),
        }
    }

    /// Whether a saved result is `value`, but for the last digits in which engines differ.
    pub fn agrees_with(&self, value: &Self) -> bool {
        match (self, value) {
            (Self::Number(a), Self::Number(b)) => {
                (a - b).abs() <= (1e-9 * a.abs().max(b.abs())).max(1e-12)
            }
            // Some writers save empty text as no value at all.
            (Self::Blank, Self::Text(text)) => text.is_empty(),
            _ => self == value,
        }
    }

    /// The place of the value's type in a sort, blanks last.
    #[inline]
    pub fn rank(&self) -> u8 {
        match self {
            Self::Number(_) => 0,
            Self::Text(_) => 1,
            Self::Bool(_) => 2,
            Self::Error(_) => 3,
            Self::Blank => 4,
        }
    }

    /// How the value compares with an empty cell.
    fn compare_with_blank(&self) -> Ordering {
        match self {
            Self::Number(n) => number::compare(*n, 0.0),
            Self::Text(text) => text.len().cmp(&0),
            Self::Bool(b) => b.cmp(&false),
            Self::Blank => Ordering::Equal,
            Self::Error(_) => Ordering::Greater,
        }
    }
}

macro_rules! scalar_from {
    ($($type:ty => $make:expr),*) => {$(
        impl From<$type> for Scalar {
            #[inline]
            fn from(value: $type) -> Self {
                $make(value)
            }
        }
    )*};
}

scalar_from!(
    f64 => Scalar::number,
    i64 => |n| Scalar::Number(n as f64),
    usize => |n| Scalar::Number(n as f64),
    bool => Scalar::Bool,
    Text => Scalar::Text,
    &str => |text: &str| Scalar::Text(text.into()),
    String => |text: String| Scalar::Text(text.into()),
    ErrorValue => Scalar::Error
);

impl<T: Into<Scalar>> From<Res<T>> for Scalar {
    #[inline]
    fn from(result: Res<T>) -> Self {
        result.map_or_else(Self::Error, Into::into)
    }
}
