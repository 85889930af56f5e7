//! Number formats, such as `#,##0.00;(#,##0.00)` or `d mmm yyyy`.

mod clock;
mod digits;
mod parse;

use super::{Conventions, Lang, Scalar, number};

/// A format code, read once.
#[derive(Clone, Debug, PartialEq)]
pub struct Format {
    /// The sections for numbers.
    sections: Vec<Section>,
    text: Option<Section>,
    /// What an Italian system shows instead, for the formats that follow the system's settings.
    italian: Option<Box<Format>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Section {
    tokens: Vec<Token>,
    condition: Option<Condition>,
    /// The language of month and day names, if a tag such as `[$-410]` sets it.
    names: Option<Lang>,
    /// The tag is of a language that foglio has no names for.
    foreign: bool,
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
    /// A run of one of the letters `ymdhs`, `n` for minutes or `b` for the Buddhist year.
    Date(char, usize),
    /// `[h]`, `[mm]` or `[s]`: the seconds in the unit, and the width.
    Elapsed(i64, usize),
    /// The decimals of a second.
    Decimals(u32),
    /// What stands for morning and afternoon.
    Half(&'static str, &'static str),
}

/// `[<=10]`: whether a number below, at and above the limit passes.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Condition([bool; 3], f64);

impl Condition {
    const POSITIVE: Self = Self([false, false, true], 0.0);
    const NOT_NEGATIVE: Self = Self([false, true, true], 0.0);
    const NEGATIVE: Self = Self([true, false, false], 0.0);

    fn holds(self, n: f64) -> bool {
        self.0[usize::from(n >= self.1) + usize::from(n > self.1)]
    }

    fn only_negative(self) -> bool {
        !self.0[2] && self.1 <= 0.0 && !self.holds(0.0)
    }
}

impl Format {
    /// Reads `code`, written in `lang`. `None` if Excel would refuse it.
    pub fn parse(code: &str, lang: Lang) -> Option<Self> {
        let tagged = |tags: [&str; 2]| tags.iter().any(|tag| code.starts_with(tag));
        let (code, lang, italian) = match code {
            _ if tagged(["[$-F800]", "[$-x-sysdate]"]) => {
                ("dddd, mmmm d, yyyy", Lang::En, Some("dddd d mmmm yyyy"))
            }
            _ if tagged(["[$-F400]", "[$-x-systime]"]) => {
                ("h:mm:ss AM/PM", Lang::En, Some("hh:mm:ss"))
            }
            "m/d/yyyy" if lang == Lang::En => (code, lang, Some("dd/mm/yyyy")),
            "m/d/yyyy h:mm" if lang == Lang::En => (code, lang, Some("dd/mm/yyyy hh:mm")),
            _ => (code, lang, None),
        };
        let mut sections = parse::sections(code, lang)?;
        let is_text = |section: &Section| section.tokens.contains(&Token::Text);
        let four = sections.len() == 4;
        let text = sections.pop_if(|last| four || is_text(last));
        let italian = italian.and_then(|code| Self::parse(code, Lang::En)).map(Box::new);
        (!sections.iter().any(is_text)).then_some(Self { sections, text, italian })
    }

    /// The value as a cell of this format shows it. `None` where Excel fills the cell with `#`.
    pub fn apply(&self, value: &Scalar, locale: Conventions) -> Option<String> {
        if let (Some(italian), Lang::It) = (&self.italian, locale.lang) {
            return italian.apply(value, locale);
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
        self.has(|token| matches!(token, Token::Date('y' | 'm' | 'd' | 'b', _)))
    }

    /// Whether a number is shown with hours, minutes or seconds.
    pub fn shows_time(&self) -> bool {
        self.has(|token| matches!(token, Token::Date('h' | 'n' | 's', _) | Token::Elapsed(..)))
    }

    fn has(&self, wanted: fn(&Token) -> bool) -> bool {
        self.sections.iter().any(|section| section.tokens.iter().any(wanted))
    }

    /// Whether the format asks for month or day names in a language other than foglio's two.
    pub fn has_foreign_names(&self) -> bool {
        let is_name = |token: &Token| matches!(token, Token::Date('m' | 'd', 3..));
        self.sections.iter().any(|section| section.foreign && section.tokens.iter().any(is_name))
    }

    /// The section for `n`, or none for General, and whether a minus sign is to be shown.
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
                let signed = !test.0[0] && (!test.0[2] || test.1 >= 0.0);
                Some((second, signed && first.condition.is_some()))
            }
        }
    }

    fn number(&self, n: f64, locale: Conventions) -> Option<String> {
        let (section, signed) = self.section(n)?;
        let negative = signed && n < 0.0;
        let (mut text, is_zero) = match section {
            None => (digits::general(n.abs(), locale.lang), false),
            Some(section) if section.tokens.iter().any(Token::is_clock) => {
                (!negative || locale.date1904).then_some(())?;
                (clock::write(section, n.abs(), locale)?, false)
            }
            Some(section) if section.tokens.iter().any(Token::is_digit) => {
                digits::write(section, n.abs(), locale.lang)
            }
            Some(section) => (section.around(&digits::general(n.abs(), locale.lang)), false),
        };
        if negative && !is_zero {
            text.insert(0, '-');
        }
        Some(text)
    }
}

impl Section {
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

/// The code of a format that files name by number alone.
pub fn builtin(id: u32) -> Option<&'static str> {
    Some(match id {
        0 => "General",
        1 => "0",
        2 => "0.00",
        3 => "#,##0",
        4 => "#,##0.00",
        5 => "$#,##0_);($#,##0)",
        6 => "$#,##0_);[Red]($#,##0)",
        7 => "$#,##0.00_);($#,##0.00)",
        8 => "$#,##0.00_);[Red]($#,##0.00)",
        9 => "0%",
        10 => "0.00%",
        11 => "0.00E+00",
        12 => "# ?/?",
        13 => "# ??/??",
        // All but the first are dates of East Asian editions.
        14 | 27..=31 | 36 | 50..=58 => "m/d/yyyy",
        15 => "d-mmm-yy",
        16 => "d-mmm",
        17 => "mmm-yy",
        18 => "h:mm AM/PM",
        19 => "h:mm:ss AM/PM",
        20 => "h:mm",
        21 | 32..=35 => "h:mm:ss",
        22 => "m/d/yyyy h:mm",
        37 => "#,##0_);(#,##0)",
        38 => "#,##0_);[Red](#,##0)",
        39 => "#,##0.00_);(#,##0.00)",
        40 => "#,##0.00_);[Red](#,##0.00)",
        41 => r#"_(* #,##0_);_(* (#,##0);_(* "-"_);_(@_)"#,
        42 => r#"_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)"#,
        43 => r#"_(* #,##0.00_);_(* (#,##0.00);_(* "-"??_);_(@_)"#,
        44 => r#"_($* #,##0.00_);_($* (#,##0.00);_($* "-"??_);_(@_)"#,
        45 => "mm:ss",
        46 => "[h]:mm:ss",
        47 => "mm:ss.0",
        48 => "##0.0E+0",
        49 => "@",
        _ => return None,
    })
}

#[cfg(test)]
mod tests;
