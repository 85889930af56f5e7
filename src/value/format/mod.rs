//! Number formats, such as `#,##0.00;(#,##0.00)` or `d mmm yyyy`.

mod builtin;
mod clock;
mod digits;
mod parse;

use self::Field::{BuddhistYear, Day, Era, Hour, Minute, Month, Second, Year};
use super::names::Names;
use super::{Conventions, Locale, Region, Scalar, number};

pub use builtin::builtin;

/// A format code, read once.
#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    /// The sections for numbers.
    sections: Vec<Section>,
    /// The section for text, which comes last.
    text: Option<Section>,
    system: Option<SystemFormat>,
}

/// The formats that follow the system's settings. A file has their American codes.
#[derive(Clone, Copy, Debug, PartialEq)]
enum SystemFormat {
    ShortDate,
    DateAndTime,
    LongDate,
    Time,
}

impl SystemFormat {
    fn code(self, region: &Region) -> String {
        match self {
            Self::ShortDate => region.short_date.into(),
            Self::DateAndTime => {
                let minutes = region.time.split(":ss").next().unwrap_or_default();
                format!("{} {minutes}", region.short_date)
            }
            Self::LongDate => region.long_date.into(),
            Self::Time => region.time.into(),
        }
    }
}

/// What a format asks for that foglio does not have.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lack {
    Names,
    Calendar,
    Numerals,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Section {
    tokens: Vec<Token>,
    condition: Option<Condition>,
    /// The names of months and days, if a tag such as `[$-410]` sets them.
    names: Option<&'static Names>,
    /// The tag is of a language that foglio has no names for.
    unknown_language: bool,
    /// The calendar is not the Gregorian one.
    other_calendar: bool,
    /// The digits are not 0 to 9.
    other_numerals: bool,
    /// Whether thousands are marked.
    grouped: bool,
    /// The power of ten that `%` and trailing commas multiply by.
    scale: i32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Literal(char),
    /// `0`, `#` or `?`
    Digit(char),
    Point,
    /// `E+` or `E-`: the letter, and whether a plus is shown.
    Exponent(char, bool),
    Slash,
    Denominator(u32),
    General,
    /// `@`
    Text,
    /// A run of one letter, such as `yyyy`, and its length.
    Date(Field, usize),
    /// `[h]`, `[mm]` or `[s]`, and its width.
    Elapsed(Field, usize),
    /// The decimals of a second.
    Decimals(u32),
    /// Morning or afternoon: the letters of `A/P`, or none for the words of `AM/PM`.
    Half(Option<[&'static str; 2]>),
}

/// A part of a date or a time.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Era,
    Year,
    BuddhistYear,
    Month,
    Day,
    Hour,
    Minute,
    Second,
}

/// A test such as `[<=10]`: whether a number passes when it is below, at and above the limit.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Condition {
    below: bool,
    at: bool,
    above: bool,
    limit: f64,
}

impl Condition {
    const POSITIVE: Self = Self { below: false, at: false, above: true, limit: 0.0 };
    const NOT_NEGATIVE: Self = Self { at: true, ..Self::POSITIVE };
    const NEGATIVE: Self = Self { below: true, above: false, ..Self::POSITIVE };

    fn holds(self, n: f64) -> bool {
        self.below && n < self.limit || self.at && n == self.limit || self.above && n > self.limit
    }

    fn only_negative(self) -> bool {
        !self.above && self.limit <= 0.0 && !self.holds(0.0)
    }
}

impl Format {
    /// Reads `code`, written as in `region`. `None` if Excel would refuse it.
    pub fn parse(code: &str, region: impl Into<&'static Region>) -> Option<Self> {
        let (region, american): (&Region, &Region) = (region.into(), Locale::EnUs.into());
        let tagged = |tags: [&str; 2]| tags.iter().any(|tag| code.starts_with(tag));
        let system = match code {
            _ if tagged(["[$-F800]", "[$-x-sysdate]"]) => SystemFormat::LongDate,
            _ if tagged(["[$-F400]", "[$-x-systime]"]) => SystemFormat::Time,
            "m/d/yyyy" if region == american => SystemFormat::ShortDate,
            "m/d/yyyy h:mm" if region == american => SystemFormat::DateAndTime,
            _ => return Self::parse_as_written(code, region),
        };
        let format = Self::parse_as_written(&system.code(american), american)?;
        Some(Self { system: Some(system), ..format })
    }

    fn parse_as_written(code: &str, region: &'static Region) -> Option<Self> {
        let mut sections = parse::sections(code, region)?;
        let is_text = |section: &Section| section.tokens.contains(&Token::Text);
        let four = sections.len() == 4;
        let text = sections.pop_if(|last| four || is_text(last));
        (!sections.iter().any(is_text)).then_some(Self { sections, text, system: None })
    }

    /// The value as a cell of this format shows it. `None` where Excel fills the cell with `#`.
    pub fn apply(&self, value: &Scalar, locale: Conventions) -> Option<String> {
        let (region, american): (&Region, &Region) = (locale.region(), Locale::EnUs.into());
        if let Some(system) = self.system.filter(|_| region != american) {
            return Self::parse_as_written(&system.code(region), american)?.apply(value, locale);
        }
        match (value, &self.text) {
            (Scalar::Number(n), _) => self.number(*n, locale),
            (Scalar::Text(_) | Scalar::Bool(_), Some(section)) => {
                Some(section.around(&value.display(locale.lang)))
            }
            _ => Some(value.display(locale.lang)),
        }
    }

    /// `n` with only the digits that are shown. Dates and fractions keep all theirs.
    pub fn round(&self, n: f64) -> f64 {
        let places = self.section(n).and_then(|(section, _)| digits::places(section?, n));
        places.map_or_else(|| number::snap(n), |places| number::round(n, places.into()))
    }

    /// Whether a number is shown with its year, month or day.
    pub fn shows_date(&self) -> bool {
        self.has(|token| matches!(token, Token::Date(Year | BuddhistYear | Month | Day, _)))
    }

    /// Whether a number is shown with hours, minutes or seconds.
    pub fn shows_time(&self) -> bool {
        self.has(|token| {
            matches!(token, Token::Date(Hour | Minute | Second, _) | Token::Elapsed(..))
        })
    }

    /// Whether hours go on past a day, as in `[h]:mm`, or minutes or seconds likewise.
    pub fn shows_duration(&self) -> bool {
        self.has(|token| matches!(token, Token::Elapsed(..)))
    }

    fn has(&self, wanted: fn(&Token) -> bool) -> bool {
        self.sections.iter().any(|section| section.has(wanted))
    }

    /// Why [`Format::apply`] may not give what Excel shows.
    pub fn lack(&self) -> Option<Lack> {
        self.sections.iter().find_map(Section::lack)
    }

    /// The section for `n`, which is none for General, and whether a minus sign is to be shown.
    /// `None` if `n` meets the condition of no section.
    fn section(&self, n: f64) -> Option<(Option<&Section>, bool)> {
        let Some(first) = self.sections.first() else { return Some((None, true)) };
        let test = match (first.condition, self.sections.len()) {
            (Some(condition), _) => condition,
            (None, 1) => return Some((Some(first), true)),
            (None, 2) if self.sections[1].condition.is_none() => Condition::NOT_NEGATIVE,
            _ => Condition::POSITIVE,
        };
        if test.holds(n) {
            return Some((Some(first), !test.only_negative()));
        }
        let (second, third) = (self.sections.get(1), self.sections.get(2));
        match second.and_then(|second| second.condition).or(third.and(Some(Condition::NEGATIVE))) {
            Some(test) if test.holds(n) => Some((second, !test.only_negative())),
            Some(_) => third.map(|third| (Some(third), true)),
            // The section for all other numbers drops their sign, as a negative section does,
            // unless the first one's condition is `=`, or `>` or `>=` a limit from zero up.
            None => {
                let signed = !test.below && (!test.above || test.limit >= 0.0);
                Some((second, signed && first.condition.is_some()))
            }
        }
    }

    fn number(&self, n: f64, locale: Conventions) -> Option<String> {
        let (section, signed) = self.section(n)?;
        let negative = signed && n < 0.0;
        let (mut text, is_zero) = match section {
            None => (digits::general(n.abs(), locale.region()), false),
            Some(section) if section.has(Token::is_clock) => {
                if negative && !locale.date1904 {
                    return None;
                }
                (clock::write(section, n.abs(), locale)?, false)
            }
            Some(section) if section.has(Token::is_digit) => {
                digits::write(section, n.abs(), locale.region())
            }
            Some(section) => (section.around(&digits::general(n.abs(), locale.region())), false),
        };
        if negative && !is_zero {
            text.insert(0, '-');
        }
        Some(text)
    }
}

impl Section {
    fn has(&self, wanted: fn(&Token) -> bool) -> bool {
        self.tokens.iter().any(wanted)
    }

    fn lack(&self) -> Option<Lack> {
        let shows_date =
            || self.has(|token| matches!(token, Token::Date(Era | Year | Month | Day, _)));
        let shows_names = || self.has(|token| matches!(token, Token::Date(Month | Day, 3..)));
        if self.other_numerals {
            Some(Lack::Numerals)
        } else if self.other_calendar && shows_date() {
            Some(Lack::Calendar)
        } else if self.unknown_language && shows_names() {
            Some(Lack::Names)
        } else {
            None
        }
    }

    /// The section's literals, with `value` in the place of `@` or `General`.
    fn around(&self, value: &str) -> String {
        let mut out = String::new();
        for token in &self.tokens {
            match token {
                Token::Text | Token::General => out.push_str(value),
                other => out.extend(other.literal()),
            }
        }
        out
    }
}

impl Token {
    fn is_digit(&self) -> bool {
        matches!(self, Self::Digit(_))
    }

    fn is_clock(&self) -> bool {
        matches!(self, Self::Date(..) | Self::Elapsed(..) | Self::Half(..))
    }

    /// What the token shows where it has no work to do.
    fn literal(&self) -> Option<char> {
        match self {
            Self::Literal(c) => Some(*c),
            Self::Point => Some('.'),
            Self::Slash => Some('/'),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests;
