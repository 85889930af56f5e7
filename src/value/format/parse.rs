//! From a format code to its sections.

use super::Field::{BuddhistYear, Day, Era, Hour, Minute, Month, Second, Year};
use super::{Condition, Names, Region, Section, Token};

const LONGEST_CODE: usize = 255;

/// What stands for a digit of a number.
const PLACEHOLDERS: [char; 3] = ['0', '#', '?'];

/// `None` if Excel would refuse the code.
pub fn sections(code: &str, region: &'static Region) -> Option<Vec<Section>> {
    if code.chars().count() > LONGEST_CODE {
        return None;
    }
    let mut parser =
        Parser { rest: code, region, section: Section::default(), has_stray_slash: false };
    let mut sections = vec![parser.section()?];
    while parser.take(";") {
        sections.push(parser.section()?);
    }
    let late_condition = sections.iter().skip(2).any(|section| section.condition.is_some());
    (sections.len() <= 4 && !late_condition).then_some(sections)
}

struct Parser<'a> {
    rest: &'a str,
    region: &'static Region,
    section: Section,
    /// The section has a slash before any digit or date code, which no date may have.
    has_stray_slash: bool,
}

impl<'a> Parser<'a> {
    /// Passes `word`, in any letter case, if it comes next.
    fn take(&mut self, word: &str) -> bool {
        match self.rest.split_at_checked(word.len()) {
            Some((start, rest)) if start.eq_ignore_ascii_case(word) => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    fn next(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn run(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let run;
        (run, self.rest) =
            self.rest.split_at(self.rest.find(|c| !wanted(c)).unwrap_or(self.rest.len()));
        run
    }

    fn literals(&mut self, text: &str) {
        self.section.tokens.extend(text.chars().map(Token::Literal));
    }

    fn section(&mut self) -> Option<Section> {
        while !self.rest.is_empty() && !self.rest.starts_with(';') {
            self.token()?;
        }
        let mut section = std::mem::take(&mut self.section);
        find_minutes(&mut section.tokens);
        let (is_number, is_clock) = (section.has(Token::is_digit), section.has(Token::is_clock));
        let count = |wanted: Token| section.tokens.iter().filter(|token| **token == wanted).count();
        let kinds = [is_number, is_clock, count(Token::General) > 0, count(Token::Text) > 0];
        let mixes_kinds = kinds.into_iter().filter(|&is_there| is_there).count() > 1;
        let slashes = count(Token::Slash);
        let exponents = section.tokens.iter().filter(|t| matches!(t, Token::Exponent(..))).count();
        let point_in_fraction = slashes > 0 && count(Token::Point) > 0;
        let bad_number = is_number && (slashes + exponents > 1 || point_in_fraction);
        let bad_date = std::mem::take(&mut self.has_stray_slash) && is_clock;
        if mixes_kinds || bad_number || bad_date { None } else { Some(section) }
    }

    /// Whether `c`, which was just passed, marks thousands. A space does so only between digits,
    /// and not in a fraction.
    fn is_thousands_mark(&self, c: char) -> bool {
        if self.region.thousands_mark != ' ' {
            return c == self.region.thousands_mark;
        }
        let is_fraction = self.rest.trim_start_matches(PLACEHOLDERS).starts_with('/');
        matches!(c, ' ' | '\u{a0}' | '\u{202f}')
            && self.rest.starts_with(PLACEHOLDERS)
            && !is_fraction
    }

    /// Adds what comes next to the section. `None` if that is not allowed.
    fn token(&mut self) -> Option<()> {
        let start = self.rest;
        let last = self.section.tokens.last().copied();
        let after_digit = self.section.has(Token::is_digit);
        let in_clock = self.section.has(Token::is_clock);
        let in_decimals = self.section.has(|t| matches!(t, Token::Point | Token::Exponent(..)));
        let token = if self.take(self.region.general) {
            Token::General
        } else if self.take("AM/PM") {
            Token::Half(None)
        } else if self.take("B1") {
            // The Gregorian calendar, which is in use anyway.
            return Some(());
        } else if self.take("B2") {
            self.section.other_calendar = true;
            return Some(());
        } else if self.take("A/P") {
            let case = |at: usize, upper, lower| {
                if start[at..].starts_with(upper) { upper } else { lower }
            };
            Token::Half(Some([case(0, "A", "a"), case(2, "P", "p")]))
        } else {
            match self.next()? {
                '"' => {
                    let text = self.run(|c| c != '"');
                    self.literals(text);
                    return self.next().map(drop);
                }
                '[' => {
                    let tag = self.run(|c| c != ']');
                    return self.next().and_then(|_| self.tag(tag));
                }
                // Text has no column width to fill.
                '*' => return self.next().map(drop),
                '\\' => Token::Literal(self.next()?),
                // The width of the next character.
                '_' => self.next().map(|_| Token::Literal(' '))?,
                '@' => Token::Text,
                '%' => {
                    self.section.scale += 2;
                    Token::Literal('%')
                }
                '/' if after_digit => Token::Slash,
                '/' if !in_clock => {
                    self.has_stray_slash = true;
                    Token::Literal('/')
                }
                c @ ('0' | '#' | '?') => Token::Digit(c),
                '1'..='9' if last == Some(Token::Slash) => {
                    self.rest = start;
                    Token::Denominator(self.run(|c| c.is_ascii_digit()).parse().ok()?)
                }
                c @ ('e' | 'E') if after_digit && self.rest.starts_with(['+', '-']) => {
                    Token::Exponent(c, self.next()? == '+')
                }
                c if c == self.region.decimal_mark && in_clock => {
                    match self.run(|c| c == '0').len() {
                        0 => Token::Literal(c),
                        count @ 1..=3 => Token::Decimals(count as u32),
                        _ => return None,
                    }
                }
                c if c == self.region.decimal_mark
                    && (after_digit || self.rest.starts_with(PLACEHOLDERS)) =>
                {
                    Token::Point
                }
                c if self.is_thousands_mark(c)
                    && matches!(last, Some(Token::Digit(_) | Token::Point)) =>
                {
                    let count = 1 + self.run(|next| next == c).len() as i32;
                    if self.rest.starts_with(PLACEHOLDERS) {
                        self.section.grouped |= !in_decimals;
                    } else {
                        self.section.scale -= 3 * count;
                    }
                    return Some(());
                }
                c => return self.letter(c),
            }
        };
        self.section.tokens.push(token);
        Some(())
    }

    /// A run of a date letter, or a character that stands for itself.
    fn letter(&mut self, c: char) -> Option<()> {
        let run = self.run(|next| next.eq_ignore_ascii_case(&c));
        let count = 1 + run.len();
        let token = match c.to_ascii_lowercase() {
            letter if letter == self.region.day_letter => Token::Date(Day, count),
            letter if letter == self.region.year_letter => Token::Date(Year, count),
            'a' if count >= 3 => Token::Date(Day, count),
            'm' if c == 'm' && self.region.small_m_is_minutes => Token::Date(Minute, count.min(2)),
            'm' => Token::Date(Month, count),
            'h' => Token::Date(Hour, count),
            's' => Token::Date(Second, count),
            'b' => Token::Date(BuddhistYear, count),
            // The year and the name of the era, which the Western calendar leaves empty.
            letter @ ('e' | 'g') => {
                self.section.other_calendar |= self.section.names == Names::coded("ja");
                if letter == 'e' { Token::Date(Year, 4) } else { Token::Date(Era, count) }
            }
            'n' => return None,
            _ => {
                self.section.tokens.push(Token::Literal(c));
                self.literals(run);
                return Some(());
            }
        };
        self.section.tokens.push(token);
        Some(())
    }

    /// What stands between square brackets.
    fn tag(&mut self, tag: &str) -> Option<()> {
        let lower = tag.to_lowercase();
        let units = [('h', Hour), ('m', Minute), ('s', Second)];
        if let Some(tag) = tag.strip_prefix('$') {
            let (symbol, language) = tag.split_once('-').unwrap_or((tag, ""));
            self.literals(symbol);
            self.language(language);
        } else if tag.starts_with(['<', '=', '>']) {
            let limit = tag.trim_start_matches(['<', '=', '>']);
            let [below, at, above] = ['<', '=', '>'].map(|sign| tag.contains(sign));
            let limit = crate::value::typed::amount(limit, self.region)?;
            self.section.condition = Some(Condition { below, at, above, limit });
        } else if let Some((_, unit)) =
            units.iter().find(|(letter, _)| !tag.is_empty() && lower.chars().all(|c| c == *letter))
        {
            self.section.tokens.push(Token::Elapsed(*unit, tag.len()));
        } else {
            // A colour or `[DBNum1]` changes nothing in the text, but any other word is refused.
            let name = lower.trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
            self.region.colours.split(' ').chain(["dbnum"]).find(|known| *known == name)?;
        }
        Some(())
    }

    /// A name such as `it-IT`, or a number in hexadecimal: two digits for the numerals, two for
    /// the calendar and four for the language. After a name, a comma sets off the first four.
    fn language(&mut self, id: &str) {
        let hexadecimal = |digits: &str| u32::from_str_radix(digits, 16).ok();
        let (id, options) = id.split_once(',').unwrap_or((id, ""));
        // `de`, `da` and `ca` are names, though they read as numbers.
        let number = hexadecimal(id).filter(|_| id.bytes().any(|byte| byte.is_ascii_digit()));
        let options = hexadecimal(options).or(number.map(|number| number >> 16)).unwrap_or(0);
        self.section.other_numerals |= options >> 8 > 1;
        // The numbers listed are variants of the Gregorian calendar.
        self.section.other_calendar |= !matches!(options & 0x7f, 0..=2 | 9..=12);
        self.section.names = match number {
            Some(number) if number & 0x3ff == 0 => return,
            Some(number) => Names::numbered(number & 0xffff),
            None if id.is_empty() || id.starts_with("x-") => return,
            None => Names::coded(id),
        };
        self.section.unknown_language = self.section.names.is_none();
    }
}

/// `m` and `mm` are minutes after hours, before seconds, or after seconds that have none yet.
fn find_minutes(tokens: &mut [Token]) {
    let field = |token: &Token| match token {
        Token::Date(field, _) | Token::Elapsed(field, _) => Some(*field),
        _ => None,
    };
    let (mut before, mut found) = (None, false);
    for at in 0..tokens.len() {
        if let Token::Date(Month, count @ ..=2) = tokens[at] {
            let after = tokens[at + 1..].iter().find_map(field);
            if before == Some(Hour) || after == Some(Second) || before == Some(Second) && !found {
                tokens[at] = Token::Date(Minute, count);
            }
        }
        before = field(&tokens[at]).or(before);
        found |= before == Some(Minute);
    }
}
