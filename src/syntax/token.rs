//! The tokens of a formula, as nom parsers. They also take what a word processor or a web
//! page makes of quotes, minus signs and spaces.

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, satisfy, space0};
use nom::combinator::{map_opt, not, opt, recognize, success, value};
use nom::multi::fold_many0;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use super::{Cell, Form, MAX_COLS, MAX_ROWS, Op, Ref, Sheets, column_number};
use crate::value::{ErrorValue, Lang};

pub type Parsed<'t, T> = IResult<&'t str, T, ()>;

pub const MINUS: &str = "-−–—‐‑";
const CURLY_QUOTES: &str = "“”„";

pub fn is_quote(c: char) -> bool {
    c == '"' || CURLY_QUOTES.contains(c)
}

pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn is_word_start(c: char) -> bool {
    let other_script =
        || !(is_space(c) || is_quote(c) || MINUS.contains(c) || "‘’×÷≤≥≠".contains(c));
    c.is_ascii_alphabetic() || matches!(c, '_' | '\\') || !c.is_ascii() && other_script()
}

pub fn is_word(c: char) -> bool {
    is_word_start(c) || c.is_ascii_digit() || matches!(c, '.' | '?')
}

/// The name of a function, a table or a defined name.
pub fn word(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(is_word_start), take_while(is_word))).parse(input)
}

/// A number without its sign.
pub fn number(input: &str, lang: Lang) -> Parsed<'_, f64> {
    let mark = || char(lang.decimal_mark());
    // `2.` is a number, but `2,` is not: that keeps an English formula from parsing as Italian.
    let fraction = take_while_m_n(lang.pick(0, 1), usize::MAX, |c: char| c.is_ascii_digit());
    let digits = alt((recognize((digit1, opt((mark(), fraction)))), recognize((mark(), digit1))));
    let exponent = opt((one_of("eE"), opt(one_of("+-")), digit1));
    let read = |text: &str| match lang {
        Lang::En => text.parse().ok(),
        Lang::It => text.replace(',', ".").parse().ok(),
    };
    map_opt(recognize((digits, exponent)), read).parse(input)
}

/// Text between quotes, in which a doubled quote stands for one.
fn quoted<'t>(input: &'t str, quote: char, curly: &str) -> Parsed<'t, String> {
    let (rest, open) = satisfy(|c| c == quote || curly.contains(c)).parse(input)?;
    let closes = move |c: char| c == quote || open != quote && curly.contains(c);
    let doubled = value(quote, (satisfy(closes), satisfy(closes)));
    terminated(collect(alt((satisfy(|c| !closes(c)), doubled))), satisfy(closes)).parse(rest)
}

fn collect<'t>(
    one: impl Parser<&'t str, Output = char, Error = ()>,
) -> impl Parser<&'t str, Output = String, Error = ()> {
    fold_many0(one, String::new, |mut text, c| {
        text.push(c);
        text
    })
}

pub fn string(input: &str) -> Parsed<'_, String> {
    quoted(input, '"', CURLY_QUOTES)
}

pub fn error(input: &str, lang: Lang) -> Parsed<'_, ErrorValue> {
    let error = ErrorValue::at_start(input, lang).ok_or(nom::Err::Error(()))?;
    Ok((&input[error.name(lang).len()..], error))
}

/// An operator between values.
pub fn operator(input: &str) -> Parsed<'_, Op> {
    let long = alt((
        value(Op::NotEqual, tag("<>")),
        value(Op::LessOrEqual, tag("<=")),
        value(Op::GreaterOrEqual, tag(">=")),
    ));
    let short = |c| match c {
        '=' => Some(Op::Equal),
        '<' => Some(Op::Less),
        '>' => Some(Op::Greater),
        '≠' => Some(Op::NotEqual),
        '≤' => Some(Op::LessOrEqual),
        '≥' => Some(Op::GreaterOrEqual),
        '&' => Some(Op::Join),
        '+' => Some(Op::Add),
        '*' | '×' => Some(Op::Multiply),
        '/' | '÷' => Some(Op::Divide),
        '^' => Some(Op::Power),
        // The commonest ends of an operand, which spares searching the minus signs.
        ',' | ';' | ')' => None,
        _ => MINUS.contains(c).then_some(Op::Subtract),
    };
    alt((long, map_opt(anychar, short))).parse(input)
}

/// What comes before a `!`: `Data`, `'My data'`, `Jan:Dec` or `[1]Data`.
pub fn sheet(input: &str) -> Parsed<'_, std::borrow::Cow<'_, str>> {
    let book = opt((char('['), take_while(|c| c != ']' && c != '['), char(']')));
    let last = opt((char(':'), take_while(is_word)));
    let plain = recognize((book, take_while(is_word), last)).map(Into::into);
    terminated(alt(((|i| quoted(i, '\'', "‘’")).map(Into::into), plain)), char('!')).parse(input)
}

/// A table column's name, in which `'` takes the meaning off the next character.
pub fn column_label(input: &str) -> Parsed<'_, String> {
    collect(alt((preceded(char('\''), anychar), none_of("[]")))).parse(input)
}

/// A row or column: its index, and whether it moves with the formula.
type Coordinate = (u32, bool);

fn moves(input: &str) -> Parsed<'_, bool> {
    opt(char('$')).map(|dollar| dollar.is_none()).parse(input)
}

fn row(input: &str) -> Parsed<'_, Coordinate> {
    let index = |digits: &str| digits.parse::<u32>().ok()?.checked_sub(1).filter(|&r| r < MAX_ROWS);
    (moves, map_opt(digit1, index)).map(|(moves, row)| (row, moves)).parse(input)
}

fn column(input: &str) -> Parsed<'_, Coordinate> {
    let letters = take_while_m_n(1, 3, |c: char| c.is_ascii_alphabetic());
    let index =
        |letters: &str| Some(column_number(letters.as_bytes()) - 1).filter(|&c| c < MAX_COLS);
    (moves, map_opt(letters, index)).map(|(moves, col)| (col, moves)).parse(input)
}

/// `R2`, `R[-1]` or `R`, as an index seen from `own`.
fn r1c1_line<'t>(letters: &str, own: u32, end: u32, input: &'t str) -> Parsed<'t, Coordinate> {
    let offset = delimited(char('['), nom::character::complete::i32, char(']'));
    let moved = offset.map(|by| (own.wrapping_add_signed(by) % end, true));
    let fixed = nom::character::complete::u32.map(|n| (n.wrapping_sub(1), false));
    let line = preceded(one_of(letters), alt((moved, fixed, success((own, true)))));
    map_opt(line, |line| (line.0 < end).then_some(line)).parse(input)
}

/// `A1`, `A1:B2`, `A:B` or `1:2`. With it comes which ends a dot beside the colon trims, as
/// `TRIMRANGE` numbers them: 0 none, 1 the leading, 2 the trailing, 3 both.
pub fn reference(input: &str, at: Cell, r1c1: bool) -> Parsed<'_, (Ref, u8)> {
    let row = |i| if r1c1 { r1c1_line("Rr", at.row, MAX_ROWS, i) } else { row(i) };
    let col = |i| if r1c1 { r1c1_line("Cc", at.col.into(), MAX_COLS, i) } else { column(i) };
    let cell =
        |i| if r1c1 { (row, col).parse(i) } else { (col, row).map(|(c, r)| (r, c)).parse(i) };
    let dot = |bit| opt(char('.')).map(move |dot| dot.map_or(0, |_| bit));
    let colon = || {
        delimited(space0, (dot(1), char(':'), dot(2)), space0)
            .map(|(leading, _, trailing)| leading + trailing)
    };
    let end = || not(satisfy(|c| is_word(c) || matches!(c, '(' | '[' | '!')));
    let (all_rows, all_cols) =
        ([(0, false), (MAX_ROWS - 1, false)], [(0, false), (MAX_COLS - 1, false)]);
    let (rest, (form, rows, cols, trim)) = alt((
        (cell, opt((colon(), cell, terminated(end(), not(char('#'))))), end()).map(
            |(a, second, ())| match second {
                Some((trim, b, ())) => (Form::Range, [a.0, b.0], [a.1, b.1], trim),
                None => (Form::Cell, [a.0; 2], [a.1; 2], 0),
            },
        ),
        (col, colon(), col, end()).map(|(a, trim, b, ())| (Form::Cols, all_rows, [a, b], trim)),
        (row, colon(), row, end()).map(|(a, trim, b, ())| (Form::Rows, [a, b], all_cols, trim)),
        map_opt((col, end()), |(a, ())| r1c1.then_some((Form::Cols, all_rows, [a; 2], 0))),
        map_opt((row, end()), |(a, ())| r1c1.then_some((Form::Rows, [a; 2], all_cols, 0))),
    ))
    .parse(input)?;
    let offset =
        |(index, moves): Coordinate, own: u32| index as i32 - if moves { own as i32 } else { 0 };
    let reference = Ref {
        sheets: Sheets::Own,
        form,
        rows: rows.map(|line| offset(line, at.row)),
        cols: cols.map(|line| offset(line, at.col.into()) as i16),
        rows_move: rows.map(|line| line.1),
        cols_move: cols.map(|line| line.1),
    };
    Ok((rest, (reference, trim)))
}
