//! Looking a value up in a list or a table.

use std::cmp::Ordering::{Greater, Less};

use super::line::SearchLine;
use crate::calc::{Args, Param};
use crate::functions::prelude::*;
use crate::functions::text::regex;
use crate::syntax::ExprKind;
use crate::value::text::{self, Pattern};

/// How `MATCH` and the other older lookups search.
#[derive(Clone, Copy)]
enum Search {
    Exact,
    Ascending,
    Descending,
}

#[inline]
fn place(line: SearchLine, value: &Scalar, search: Search) -> Res<usize> {
    let blank_as_zero = if value.is_blank() { &Scalar::Number(0.0) } else { value };
    let found = match (search, value) {
        (Search::Exact, Scalar::Blank) => None,
        (Search::Exact, Scalar::Text(wanted)) if has_double_s(wanted) => spelt_alike(line, wanted),
        (Search::Exact, _) => line.like(value, false),
        (Search::Ascending, _) => line.ascending(blank_as_zero),
        (Search::Descending, _) => line.descending(blank_as_zero),
    };
    found.ok_or(ErrorValue::NA)
}

#[inline]
fn has_double_s(text: &str) -> bool {
    let is_double = |pair: &[u8]| pair.eq_ignore_ascii_case(b"ss") || pair == "ß".as_bytes();
    text.as_bytes().windows(2).any(is_double)
}

/// The first place of `wanted`. The older lookups go letter by letter, so unlike `=` and
/// `XLOOKUP` they tell `Maße` from `Masse`.
fn spelt_alike(line: SearchLine, wanted: &Text) -> Option<usize> {
    let is_spelt_alike = |value: &Scalar| {
        matches!(value, Scalar::Text(text)
            if text::equal(text, wanted) && text.matches('ß').count() == wanted.matches('ß').count())
    };
    let first = line.like(&wanted.clone().into(), false)?;
    if Pattern::is_needed(wanted) || is_spelt_alike(line.get(first)) {
        Some(first)
    } else {
        line.find(false, is_spelt_alike)
    }
}

/// One row of `table` if `is_row`, else one column.
#[inline]
fn slice(table: &Operand, place: usize, is_row: bool) -> Operand {
    let (rows, cols) = table.size();
    if is_row {
        table.part(place..place + 1, 0..cols)
    } else {
        table.part(0..rows, place..place + 1)
    }
}

/// The place of `value` in the first column of `table` if `down`, else in its first row.
#[inline]
fn place_in_edge(
    cx: &Cx,
    value: &Scalar,
    table: &Operand,
    down: bool,
    search: Search,
) -> Res<usize> {
    match table {
        // To cut the keys out of an array would copy them.
        Operand::Array(array) if array.rows() > 1 && array.cols() > 1 => {
            place(SearchLine::edge(cx, table, down)?, value, search)
        }
        _ => place(SearchLine::new(cx, &slice(table, 0, !down))?, value, search),
    }
}

/// The number of a table's column or row. If it is written as a reference, and that cell holds no
/// number, Excel still looks the value up, and then gives `#REF!`.
struct TableIndex(Res<i64>);

impl<'a> Param<'a> for TableIndex {
    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        i64::take(cx, args, index).map(|number| Self(Ok(number))).or_else(|error| {
            cx.depends_on_its_text();
            match args.exprs.map(|exprs| &exprs[index].kind) {
                Some(ExprKind::Ref(_)) => Ok(Self(Err(ErrorValue::Ref))),
                _ => Err(error),
            }
        })
    }
}

/// Only the keys and the one cell that is found are read, so the rest may depend on the result.
#[inline]
fn in_table(
    cx: &Cx,
    value: &Scalar,
    table: &Operand,
    index: TableIndex,
    sorted: OrBlank<bool>,
    down: bool,
) -> Res<Scalar> {
    require(!matches!(table, Operand::One(Scalar::Text(_))), ErrorValue::Value)?;
    let (rows, cols) = table.size();
    let search = if sorted.0 == Some(false) { Search::Exact } else { Search::Ascending };
    let found = place_in_edge(cx, value, table, down, search)?;
    let index = usize::try_from(index.0? - 1).map_err(|_| ErrorValue::Value)?;
    let (row, col) = if down { (found, index) } else { (index, found) };
    require(row < rows && col < cols, ErrorValue::Ref)?;
    Ok(cx.first(table.part(row..row + 1, col..col + 1)))
}

/// The place of `value` as `XMATCH` finds it.
fn modern_place(
    cx: &Cx,
    value: &Scalar,
    list: &Operand,
    match_mode: Option<i64>,
    search_mode: Option<i64>,
) -> Res<Option<usize>> {
    let (rows, cols) = list.size();
    require(rows == 1 || cols == 1, ErrorValue::Value)?;
    let line = SearchLine::new(cx, list)?;
    // A match mode of -1 or 1 takes the next smaller or larger value, 2 wildcards, and 3 a regular
    // expression. A search mode of -1 goes backwards, and 2 or -2 bisects a sorted list.
    let (matching, search) = (match_mode.unwrap_or(0), search_mode.unwrap_or(1));
    let (side, backwards) = (matching.cmp(&0), search < 0);
    Ok(match (matching, search) {
        (0, 1 | -1) => line.exact(value, backwards),
        (-1 | 1, 1 | -1) if value.is_blank() => line.exact(value, backwards),
        (-1 | 1, 1 | -1) => line.nearest(value, side, backwards),
        (2, 1 | -1) => line.like(value, backwards),
        (3, 1 | -1) => {
            let regex = regex::compile(cx, &cx.string(value)?, None)?;
            let passes = |text: &str| regex::is_match(cx, &regex, text) == Ok(true);
            line.find(backwards, |item| {
                !item.is_blank() && item.to_text(cx.locale).is_ok_and(|text| passes(&text))
            })
        }
        (-1..=1, 2) => line.bisect(value, side, Less),
        (-1..=1, -2) => line.bisect(value, side, Greater),
        _ => return Err(ErrorValue::Value),
    })
}

functions!(
    /// Finds a value in a table's first column, and gives another cell of that row.
    #[name("VLOOKUP", "CERCA.VERT")]
    #[example("VLOOKUP(\"pear\",A2:C5,3,FALSE)", "0.8")]
    fn vlookup(
        cx: &Cx,
        value: &Scalar,
        table: &Operand,
        column: TableIndex,
        sorted: OrBlank<bool>,
    ) -> Res<Scalar> {
        in_table(cx, value, table, column, sorted, true)
    }

    /// Finds a value in a table's first row, and gives another cell of that column.
    #[name("HLOOKUP", "CERCA.ORIZZ")]
    #[example("HLOOKUP(\"Count\",A1:C5,3,FALSE)", "5")]
    fn hlookup(
        cx: &Cx,
        value: &Scalar,
        table: &Operand,
        row: TableIndex,
        sorted: OrBlank<bool>,
    ) -> Res<Scalar> {
        in_table(cx, value, table, row, sorted, false)
    }

    /// The place of a value in a list. The kind is 0 for an exact match, 1 or -1 for a sorted list.
    #[name("MATCH", "CONFRONTA")]
    #[example("MATCH(\"fig\",A2:A5,0)", "4")]
    fn match_(cx: &Cx, value: &Scalar, list: &Operand, kind: OrBlank<f64>) -> Res<usize> {
        let search = match kind.0.unwrap_or(1.0) {
            0.0 => Search::Exact,
            0.0.. => Search::Ascending,
            _ => Search::Descending,
        };
        Ok(place(SearchLine::new(cx, list)?, value, search)? + 1)
    }

    /// Finds a value in a sorted list, and gives the one at that place in another.
    #[name("LOOKUP", "CERCA")]
    #[example("LOOKUP(7,{0,6,8},{\"fail\",\"pass\",\"good\"})", "\"pass\"")]
    fn lookup(cx: &Cx, value: &Scalar, list: Whole, results: Option<Whole>) -> Res<Scalar> {
        let (rows, cols) = list.0.size();
        let found = place_in_edge(cx, value, list.0, cols <= rows, Search::Ascending)?;
        let last = || slice(list.0, rows.min(cols) - 1, cols > rows);
        let results = results.map_or_else(last, |results| results.0.clone());
        let (rows, cols) = results.size();
        require(rows == 1 || cols == 1, ErrorValue::NA)?;
        let (row, col) =
            if rows > 1 || cols == 1 && list.0.size().1 == 1 { (found, 0) } else { (0, found) };
        match results {
            _ if row < rows && col < cols => Ok(cx.first(results.part(row..row + 1, col..col + 1))),
            // A range of results that is too short is taken to go on.
            Operand::Range(area) => {
                cx.reads_unnamed_range();
                let longer = area.first().sized(row + 1, col + 1).ok_or(ErrorValue::Ref)?;
                Ok(cx.cell(longer.cell(row, col)).clone())
            }
            _ => Err(ErrorValue::NA),
        }
    }

    /// Finds a value in a list, and gives the row or column at that place in a range.
    #[name("XLOOKUP", "CERCA.X")]
    #[example("XLOOKUP(\"fig\",A2:A5,B2:C5)", "{2,1.5}")]
    fn xlookup(
        cx: &Cx,
        value: &Scalar,
        list: Whole,
        results: Whole,
        if_missing: Option<&Operand>,
        match_mode: Option<i64>,
        search_mode: Option<i64>,
    ) -> Res<Operand> {
        let found = modern_place(cx, value, list.0, match_mode, search_mode)?;
        let ((rows, cols), size) = (list.0.size(), results.0.size());
        let is_row = cols == 1 && size.0 == rows;
        require(is_row || rows == 1 && size.1 == cols, ErrorValue::Value)?;
        found
            .map(|place| slice(results.0, place, is_row))
            .or_else(|| if_missing.cloned())
            .ok_or(ErrorValue::NA)
    }

    /// The place of a value in a list: by default the first exact match.
    #[name("XMATCH", "CONFRONTA.X")]
    #[example("XMATCH(\"apple\",A2:A5,0,-1)", "3")]
    fn xmatch(
        cx: &Cx,
        value: &Scalar,
        list: Whole,
        match_mode: Option<i64>,
        search_mode: Option<i64>,
    ) -> Res<usize> {
        Ok(modern_place(cx, value, list.0, match_mode, search_mode)?.ok_or(ErrorValue::NA)? + 1)
    }
);
