//! Cuts a formula into pieces without parsing it, since one that is being typed seldom parses.

use std::ops::Range;

use super::{Cell, token};
use crate::value::Lang;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    /// Cells or a name, with its sheet and its table's columns.
    Named,
    /// A name with a bracket right after it.
    Function,
    Open,
    Close,
    /// What stands between arguments.
    Separator,
    Operator,
    /// A constant, or anything that makes no sense. A text without its end takes all the rest.
    Other,
}

/// The pieces, each with the bytes that it takes. Spaces are left out.
pub fn pieces(formula: &str, lang: Lang) -> Vec<(Range<usize>, Piece)> {
    let (mut rest, mut pieces) = (formula.trim_start_matches(token::is_space), Vec::new());
    while let Some(first) = rest.chars().next() {
        let (after, piece) = next_piece(rest, first, lang);
        pieces.push((formula.len() - rest.len()..formula.len() - after.len(), piece));
        rest = after.trim_start_matches(token::is_space);
    }
    pieces
}

fn next_piece(text: &str, first: char, lang: Lang) -> (&str, Piece) {
    if token::is_quote(first) {
        return (token::string(text).map_or("", |(after, _)| after), Piece::Other);
    }
    let unqualified = token::sheet(text).map_or(text, |(after, _)| after);
    if let Ok((after, _)) = token::reference(unqualified, Cell::default(), false) {
        return (after, Piece::Named);
    }
    if let Ok((after, _)) = token::word(unqualified) {
        let piece = if after.starts_with('(') { Piece::Function } else { Piece::Named };
        return (after_columns(after), piece);
    }
    if let Ok((after, _)) = token::number(text, lang) {
        return (after, Piece::Other);
    }
    let piece = match first {
        '(' | '{' => Piece::Open,
        ')' | '}' => Piece::Close,
        _ if first == lang.list_mark() => Piece::Separator,
        _ if first == ':' || token::operator(text).is_ok() => Piece::Operator,
        _ => Piece::Other,
    };
    (&text[first.len_utf8()..], piece)
}

/// What follows `[Price]` or `[[#Totals],[Price]]`, if the text starts with such a thing.
fn after_columns(text: &str) -> &str {
    if !text.starts_with('[') {
        return text;
    }
    let mut depth = 0;
    let is_last = |c| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    };
    text.split_once(is_last).map_or("", |(_, after)| after)
}
