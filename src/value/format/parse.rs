//! From a format code to its sections.

use super::{Condition, Names, Region, Section, Token};

const LONGEST_CODE: usize = 255;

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
        let start = self.rest.split_at_checked(word.len());
        let found = start.filter(|(start, _)| start.eq_ignore_ascii_case(word));
        found.map(|(_, rest)| self.rest = rest).is_some()
    }

    fn next(&mut self) -> Option<char> {
        self.rest.chars().next().inspect(|c| self.rest = &self.rest[c.len_utf8()..])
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
        let count = |kind: fn(&Token) -> bool| section.tokens.iter().filter(|t| kind(t)).count();
        let digits = count(Token::is_digit) > 0;
        let kinds =
            [count(Token::is_clock), count(|t| *t == Token::General), count(|t| *t == Token::Text)];
        let mixed = kinds.iter().filter(|count| **count > 0).count() + usize::from(digits) > 1;
        let splits = count(|t| matches!(t, Token::Slash | Token::Exponent(..)));
        let point_in_fraction =
            count(|t| *t == Token::Slash) > 0 && count(|t| *t == Token::Point) > 0;
        let bad_date = std::mem::take(&mut self.has_stray_slash) && count(Token::is_clock) > 0;
        let bad_number = digits && (splits > 1 || point_in_fraction);
        (!(mixed || bad_date || bad_number)).then_some(section)
    }

    /// Whether `c`, which was just passed, marks thousands. A space does so only between digits,
    /// and not in a fraction.
    fn is_thousands_mark(&self, c: char) -> bool {
        if self.region.thousands_mark != ' ' {
            return c == self.region.thousands_mark;
        }
        let is_fraction = self.rest.trim_start_matches(['0', '#', '?']).starts_with('/');
        matches!(c, ' ' | '\u{a0}' | '\u{202f}')
            && self.rest.starts_with(['0', '#', '?'])
            && !is_fraction
    }

    fn token(&mut self) -> Option<()> {
        let start = self.rest;
        let tokens = &self.section.tokens;
        let (after_digit, in_clock) =
            (tokens.iter().any(Token::is_digit), tokens.iter().any(Token::is_clock));
        let (last, in_decimals) = (
            tokens.last().copied(),
            tokens.iter().any(|t| matches!(t, Token::Point | Token::Exponent(..))),
        );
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
                '_' => self.next().and(Some(Token::Literal(' ')))?,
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
                    && (after_digit || self.rest.starts_with(['0', '#', '?'])) =>
                {
                    Token::Point
                }
                c if self.is_thousands_mark(c)
                    && matches!(last, Some(Token::Digit(_) | Token::Point)) =>
                {
                    let count = 1 + self.run(|next| next == c).len() as i32;
                    if self.rest.starts_with(['0', '#', '?']) {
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
            letter if letter == self.region.day_letter => Token::Date('d', count),
            letter if letter == self.region.year_letter => Token::Date('y', count),
            'a' if count >= 3 => Token::Date('d', count),
            'm' if c == 'm' && self.region.small_m_is_minutes => Token::Date('n', count.min(2)),
            letter @ ('m' | 'h' | 's' | 'b') => Token::Date(letter, count),
            // The year and the name of the era, which the Western calendar leaves empty.
            letter @ ('e' | 'g') => {
                self.section.other_calendar |= self.section.names == Names::coded("ja");
                if letter == 'e' { Token::Date('y', 4) } else { Token::Date('g', count) }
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
        let units = [('h', 3600), ('m', 60), ('s', 1)];
        if let Some(tag) = tag.strip_prefix('$') {
            let (symbol, language) = tag.split_once('-').unwrap_or((tag, ""));
            self.literals(symbol);
            self.language(language);
        } else if tag.starts_with(['<', '=', '>']) {
            let limit = tag.trim_start_matches(['<', '=', '>']);
            let passes = ['<', '=', '>'].map(|sign| tag.contains(sign));
            let limit = crate::value::typed::amount(limit, self.region)?;
            self.section.condition = Some(Condition(passes, limit));
        } else if let Some((_, unit)) =
            units.iter().find(|(letter, _)| !tag.is_empty() && lower.chars().all(|c| c == *letter))
        {
            self.section.tokens.push(Token::Elapsed(*unit, tag.len()));
        } else {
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
    let letter = |token: &Token| match token {
        Token::Date(letter, _) => Some(*letter),
        Token::Elapsed(unit, _) => Some(match unit {
            3600 => 'h',
            60 => 'n',
            _ => 's',
        }),
        _ => None,
    };
    let (mut before, mut found) = (None, false);
    for at in 0..tokens.len() {
        if let Token::Date('m', count @ ..=2) = tokens[at] {
            let after = tokens[at + 1..].iter().find_map(letter);
            if before == Some('h') || after == Some('s') || before == Some('s') && !found {
                tokens[at] = Token::Date('n', count);
            }
        }
        before = letter(&tokens[at]).or(before);
        found |= before == Some('n');
    }
}
