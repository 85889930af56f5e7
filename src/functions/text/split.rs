//! Taking text apart at delimiters.

use std::ops::Range;

use super::values::switch;
use crate::functions::arrays::reshape::{Padding, padding};
use crate::functions::prelude::*;
use crate::value::text::{fold, length};

functions!(
    /// The text before a delimiter, or before its nth instance; a negative one counts from the end.
    #[name("TEXTBEFORE", "TEXTBEFORE")]
    #[example("TEXTBEFORE(\"a-b-c\",\"-\",2)", "\"a-b\"")]
    fn textbefore(
        cx: &Cx,
        text: Text,
        delimiter: Whole,
        instance: Option<f64>,
        ignore_case: Option<i64>,
        match_end: Option<i64>,
        if_not_found: Option<Res<Scalar>>,
    ) -> Res<Scalar> {
        let found = Delimiters::new(cx, &text, delimiter, ignore_case)?
            .instance(&text, instance, match_end)?;
        Ok(found.map_or_else(|| not_found(if_not_found), |found| text[..found.start].into()))
    }

    /// The text after a delimiter, or after its nth instance; a negative one counts from the end.
    #[name("TEXTAFTER", "TEXTAFTER")]
    #[example("TEXTAFTER(\"a-b-c\",\"-\",-1)", "\"c\"")]
    fn textafter(
        cx: &Cx,
        text: Text,
        delimiter: Whole,
        instance: Option<f64>,
        ignore_case: Option<i64>,
        match_end: Option<i64>,
        if_not_found: Option<Res<Scalar>>,
    ) -> Res<Scalar> {
        let found = Delimiters::new(cx, &text, delimiter, ignore_case)?
            .instance(&text, instance, match_end)?;
        Ok(found.map_or_else(|| not_found(if_not_found), |found| text[found.end..].into()))
    }

    /// A text split into columns at one delimiter, and into rows at another.
    #[name("TEXTSPLIT", "TEXTSPLIT")]
    #[example("TEXTSPLIT(\"a,b;c,d\",\",\",\";\")", "{\"a\",\"b\";\"c\",\"d\"}")]
    fn textsplit(
        cx: &Cx,
        text: Text,
        column_delimiter: Whole,
        row_delimiter: Option<Whole>,
        ignore_empty: Option<bool>,
        ignore_case: Option<i64>,
        pad_with: Padding,
    ) -> Res<Array> {
        let column_delimiter =
            Some(column_delimiter).filter(|given| !matches!(given.0, Operand::Omitted));
        let read = |given: Option<Whole>| match given {
            Some(given) => Delimiters::new(cx, &text, given, ignore_case),
            None => Ok(Delimiters::default()),
        };
        let (across, down) = (read(column_delimiter)?, read(row_delimiter)?);
        let all = || across.texts.iter().chain(&down.texts);
        if text.is_empty() || all().next().is_none() || all().any(|delimiter| delimiter.is_empty())
        {
            return Err(ErrorValue::Value);
        }
        let keep_empty = ignore_empty != Some(true);
        let rows =
            down.split(&text, keep_empty).into_iter().map(|row| across.split(row, keep_empty));
        let rows: Vec<_> = rows.filter(|row| !row.is_empty()).collect();
        let cols = rows.iter().map(Vec::len).max().unwrap_or(0);
        let pad = padding(pad_with);
        cx.array(rows.len(), cols, |row, col| {
            rows[row].get(col).map_or_else(|| pad.clone(), |part| (*part).into())
        })
    }
);

fn not_found(given: Option<Res<Scalar>>) -> Scalar {
    match given.unwrap_or(Err(ErrorValue::NA)) {
        Ok(Scalar::Blank) => Text::new().into(),
        other => other.into(),
    }
}

/// Texts of which any one delimits. Where several do, the first in the list wins.
#[derive(Default)]
struct Delimiters {
    texts: Vec<Text>,
    ignore_case: bool,
}

impl Delimiters {
    /// Also charges the work of going through `text` with them.
    fn new(cx: &Cx, text: &str, given: Whole, ignore_case: Option<i64>) -> Res<Self> {
        let grid = cx.grid(given.0)?;
        cx.check_array_size(grid.rows(), grid.cols())?;
        let texts = grid.values().map(|value| cx.string(value)).collect::<Res<Vec<_>>>()?;
        let cost: u64 = texts.iter().map(|delimiter| 1 + delimiter.len() as u64 / 16).sum();
        cx.charge_work(cost.saturating_mul(text.len() as u64))?;
        Ok(Self { texts, ignore_case: switch(ignore_case)? })
    }

    /// The delimiter that starts at the byte `start`, if one does.
    fn at(&self, text: &str, start: usize) -> Option<Range<usize>> {
        let same = |a: char, b: char| a == b || self.ignore_case && fold(a) == fold(b);
        self.texts.iter().find_map(|delimiter| {
            let mut rest = text.get(start..)?.chars();
            let fits = delimiter.chars().all(|wanted| rest.next().is_some_and(|c| same(c, wanted)));
            fits.then(|| start..text.len() - rest.as_str().len())
        })
    }

    fn forwards(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let from = move |start| (start..=text.len()).find_map(|at| self.at(text, at));
        std::iter::successors(from(0), move |last| from(last.end))
    }

    fn backwards(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let before = move |end| (0..=end).rev().find_map(|at| self.at(&text[..end], at));
        std::iter::successors(before(text.len()), move |last| before(last.start))
    }

    fn split<'a>(&self, text: &'a str, keep_empty: bool) -> Vec<&'a str> {
        let mut start = 0;
        let ends = self.forwards(text).chain(std::iter::once(text.len()..text.len()));
        let parts = ends.map(|found| &text[std::mem::replace(&mut start, found.end)..found.start]);
        parts.filter(|part| keep_empty || !part.is_empty()).collect()
    }

    /// The nth delimiter. With `match_end`, the far end of the text is one more.
    fn instance(
        &self,
        text: &str,
        nth: Option<f64>,
        match_end: Option<i64>,
    ) -> Res<Option<Range<usize>>> {
        let (match_end, count) = (switch(match_end)?, nth.map_or(1.0, f64::floor));
        // Excel makes this check only when the instance is given.
        let too_long = |units: usize| units > length(text);
        let cannot_fit =
            || too_long(count.abs() as usize) || self.texts.iter().all(|d| too_long(length(d)));
        if count == 0.0 || nth.is_some() && cannot_fit() {
            return Err(ErrorValue::Value);
        }
        let (skip, end) = (count.abs() as usize - 1, |at| match_end.then_some(at..at));
        Ok(if count > 0.0 {
            self.forwards(text).chain(end(text.len())).nth(skip)
        } else {
            self.backwards(text).chain(end(0)).nth(skip)
        })
    }
}
