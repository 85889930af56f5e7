//! The settings that coercion depends on.

use super::{Lang, Locale, Region};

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
