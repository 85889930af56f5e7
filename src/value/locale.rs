//! What differs between editions of Excel.

use super::{Locale, Region};

/// An edition of Excel: its function names, its separators and its usual [`Locale`].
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

/// All that decides how text and numbers turn into each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conventions {
    /// Names booleans and errors.
    pub lang: Lang,
    /// `None` for the usual one of `lang`.
    pub locale: Option<Locale>,
    /// Serial 0 is 1 January 1904.
    pub date1904: bool,
    /// The year of a date typed without one.
    pub year: i32,
}

impl Conventions {
    /// For text in which no date lacks its year.
    pub const fn of(lang: Lang) -> Self {
        Self { lang, locale: None, date1904: false, year: 2000 }
    }

    /// How numbers and dates are written.
    #[inline]
    pub fn region(self) -> &'static Region {
        self.locale.unwrap_or(self.lang.into()).into()
    }
}
