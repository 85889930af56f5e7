//! What a file's fields are separated by.

use std::cmp::Reverse;

use super::Dialect;
use super::field::{self, Reading};
use super::split::{Field, Quoting, fields};
use crate::error::{Error, Result};
use crate::value::{Conventions, Lang, Remedy, message};

/// On a tie the earlier one wins, as the less likely to be there for another reason.
const CANDIDATES: [u8; 4] = *b"\t;,|";
/// The delimiter of a file of one column, which no text holds.
const NONE: u8 = 0;
/// How much of a file is tried with each delimiter.
const SAMPLE: usize = 256 << 10;

/// The delimiter that a first line such as `sep=;` states, and the text after that line.
pub fn stated(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_at(text.find(['\r', '\n']).unwrap_or(text.len()));
    let line = line.strip_prefix('"').unwrap_or(line).as_bytes();
    let (&delimiter, padding) =
        line.get(4..).filter(|_| line[..4].eq_ignore_ascii_case(b"sep="))?.split_first()?;
    let is_alone = padding.iter().all(|b| *b == delimiter || b"\" ".contains(b));
    let rest = rest.strip_prefix("\r\n").unwrap_or(&rest[rest.len().min(1)..]);
    (is_alone && is_possible(delimiter.into())).then_some((delimiter, rest))
}

/// A delimiter that the user has chosen.
pub fn checked(told: char) -> Result<u8> {
    if !is_possible(told) {
        return Err(Error::argument(message!(
            "{told:?} cannot separate the fields of a CSV file",
            "{told:?} non può separare i campi di un file CSV"
        )));
    }
    Ok(told as u8)
}

fn is_possible(delimiter: char) -> bool {
    delimiter.is_ascii_punctuation() && delimiter != '"' || matches!(delimiter, '\t' | ' ')
}

/// The first rows, without their empty ones.
fn sample(text: &str, delimiter: u8) -> Vec<Vec<Field<'_>>> {
    let (mut rows, mut size) = (Vec::<Vec<Field>>::new(), 0);
    for field in fields(text, delimiter) {
        size += field.text.len() + 1;
        match rows.last_mut() {
            Some(row) if field.col > 0 => row.push(field),
            _ => rows.push(vec![field]),
        }
        if size > SAMPLE {
            rows.truncate(rows.len().max(2) - 1);
            break;
        }
    }
    rows.retain(|row| row.len() > 1 || !row[0].text.trim().is_empty());
    rows
}

/// The delimiter that leaves the fewest rows looking wrongly split, and then splits the most.
pub fn detect(text: &str, dialect: &Dialect, lang: Lang) -> Result<u8> {
    let judge = |delimiter| {
        let rows = sample(text, delimiter);
        let split = rows.iter().filter(|row| row.len() > 1).count();
        // A pipe is as likely to be part of a text, unless most rows have one.
        let is_candidate = split > if delimiter == b'|' { rows.len() / 2 } else { 0 };
        let wrong = rows.iter().filter(|row| row.iter().any(looks_unsplit)).count();
        let [wrong, split] = [wrong, split].map(|count| count * 10_000 / rows.len().max(1));
        is_candidate.then_some(((wrong, Reverse(split)), delimiter, rows))
    };
    let best = CANDIDATES.into_iter().filter_map(judge).min_by_key(|candidate| candidate.0);
    Ok(match best {
        Some((_, b',', rows)) if commas_are_in_numbers(&rows, dialect, lang)? => NONE,
        Some((_, delimiter, _)) => delimiter,
        None => NONE,
    })
}

fn looks_unsplit(field: &Field) -> bool {
    // A comma or a semicolon before a space is punctuation.
    let separates = |pair: &[u8]| pair[0] == b'\t' || b",;".contains(&pair[0]) && pair[1] != b' ';
    let text = &field.text;
    match field.quoting {
        Quoting::Whole => false,
        Quoting::Partial | Quoting::Unclosed => true,
        Quoting::None => {
            (text.as_bytes().windows(2).any(separates) || text.ends_with([',', ';', '\t']))
                && matches!(field::number(text), Reading::Neither)
        }
    }
}

/// Whether rows that split at commas are in truth one column of numbers such as `1,5`.
fn commas_are_in_numbers(rows: &[Vec<Field>], dialect: &Dialect, lang: Lang) -> Result<bool> {
    let whole =
        |row: &Vec<Field>| row.iter().map(|field| &*field.text).collect::<Vec<_>>().join(",");
    let reading = |row: &Vec<Field>| {
        let is_bare = row.iter().all(|field| field.quoting == Quoting::None);
        if is_bare { field::number(&whole(row)) } else { Reading::Neither }
    };
    let split = || rows.iter().filter(|row| row.len() > 1);
    if split().any(|row| matches!(reading(row), Reading::Neither)) {
        return Ok(false);
    }
    let has_header = rows[0].len() == 1;
    let is_fraction = |row: &Vec<Field>| row[1].text.len() > 1 && row[1].text.starts_with('0');
    let is_ragged = rows.iter().any(|row| row.len() != rows[0].len());
    if has_header || dialect.decimal.is_some() && (dialect.decimal == Some(',') || is_ragged) {
        return Ok(true);
    }
    if split().any(is_fraction) || lang == Lang::It && split().all(|row| row.len() == 2) {
        return Ok(true);
    }
    let is_doubtful = split().all(|row| matches!(reading(row), Reading::Either(..)));
    let Some(row) = split().next().filter(|_| is_doubtful) else { return Ok(false) };
    if dialect.decimal.is_some() {
        return Ok(true);
    }
    let (number, text) = (row[0].row + 1, whole(row));
    let cause =
        message!("row {number}: `{text}` is ambiguous", "riga {number}: `{text}` è ambiguo");
    Err(Error::file(cause).with_remedy(Remedy::CsvComma))
}

/// Whether a space follows every delimiter, and so is no part of the next field.
pub fn is_spaced(text: &str, delimiter: u8) -> bool {
    let rows = sample(text, delimiter);
    let mut bare = rows
        .iter()
        .flat_map(|row| &row[1..])
        .filter(|field| field.quoting == Quoting::None && !field.text.is_empty());
    rows.len() > 1 && bare.clone().count() > 1 && bare.all(|field| field.text.starts_with(' '))
}

/// Whether a text that nothing calls a CSV looks like one: most of its rows have the same fields,
/// which are not the clauses of sentences, or most of them hold a number or a date.
pub fn is_table(text: &str, delimiter: u8) -> bool {
    let rows = sample(text, delimiter);
    let is_value = |field: &Field| field::is_value(&field.text, Conventions::of(Lang::En));
    let with_values = rows.iter().filter(|row| row.iter().any(is_value)).count();
    let is_clause = |field: &Field| {
        field.quoting == Quoting::None
            && field.text.starts_with(' ')
            && field.text.contains(char::is_alphabetic)
    };
    let is_record = |row: &&Vec<Field>| row.len() > 1 && !row[1..].iter().all(is_clause);
    let mut widths: Vec<_> = rows.iter().filter(is_record).map(Vec::len).collect();
    widths.sort_unstable();
    let alike = widths.chunk_by(|a, b| a == b).map(<[_]>::len).max().unwrap_or(0);
    with_values > 0 && with_values * 2 >= rows.len() || alike > 1 && alike * 2 >= rows.len()
}
