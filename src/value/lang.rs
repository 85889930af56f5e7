//! What differs between editions of Excel.

use super::Region;

/// An edition of Excel: its function names, its separators and its usual
/// [`Locale`](crate::Locale).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lang {
    /// English (United States): `SUM(1.5,2)`, month before day.
    #[default]
    En,
    /// Italian: `SOMMA(1,5;2)`, day before month.
    It,
}

impl Lang {
    /// The one of two alternatives that belongs to this language.
    #[inline]
    pub(crate) fn pick<T>(self, english: T, italian: T) -> T {
        match self {
            Self::En => english,
            Self::It => italian,
        }
    }

    /// The language that this one is not.
    pub(crate) fn other(self) -> Self {
        self.pick(Self::It, Self::En)
    }

    pub(crate) fn decimal_mark(self) -> char {
        <&Region>::from(self).decimal_mark
    }

    pub(crate) fn thousands_mark(self) -> char {
        <&Region>::from(self).thousands_mark
    }

    /// Between arguments, and between the ranges of a union.
    pub(crate) fn list_mark(self) -> char {
        self.pick(',', ';')
    }

    pub(crate) fn bool_name(self, value: bool) -> &'static str {
        self.pick(["FALSE", "TRUE"], ["FALSO", "VERO"])[usize::from(value)]
    }

    pub(crate) fn read_bool(self, text: &str) -> Option<bool> {
        [false, true].into_iter().find(|&b| text.eq_ignore_ascii_case(self.bool_name(b)))
    }
}
