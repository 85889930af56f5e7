//! Lengths of text, and positions in it.

use std::borrow::Cow;

use super::strings::at_least;
use crate::functions::prelude::*;
use crate::value::text::{self, Pattern};

const LONGEST_PATTERN: usize = 255;

/// What lengths and positions count.
#[derive(Clone, Copy)]
pub enum Unit {
    /// UTF-16 units, of which an emoji has two.
    Utf16,
    Character,
}

impl Unit {
    /// Excel counts whole characters from a workbook's compatibility version 2 on.
    #[inline]
    pub fn of(cx: &Cx) -> Self {
        if cx.book.compatibility_version >= 2 { Self::Character } else { Self::Utf16 }
    }

    #[inline]
    pub fn length(self, text: &str) -> usize {
        match self {
            Self::Utf16 => text::length(text),
            Self::Character => text.chars().count(),
        }
    }

    #[inline]
    pub fn mid(self, text: &str, start: f64, count: f64) -> Res<Text> {
        Ok(self.part(text, at_least(1, start)? - 1, at_least(0, count)?).as_ref().into())
    }

    pub fn replace(self, text: &str, start: f64, count: f64, new: &str) -> Res<String> {
        let (skip, count) = (at_least(1, start)? - 1, at_least(0, count)?);
        Ok([&self.part(text, 0, skip), new, &self.part(text, skip + count, text.len())].concat())
    }

    pub fn find(self, wanted: &str, text: &str, start: OrBlank<f64>) -> Res<usize> {
        self.position(text, start, |rest| rest.find(wanted))
    }

    pub fn search(self, cx: &Cx, wanted: &str, text: &str, start: OrBlank<f64>) -> Res<usize> {
        require(text::length(wanted) <= LONGEST_PATTERN, ErrorValue::Value)?;
        cx.charge_work((text.len() * wanted.len() / 16) as u64)?;
        self.position(
            text,
            start,
            |rest| if rest.is_empty() { None } else { search_in(rest, wanted) },
        )
    }

    /// Up to `count` units after the first `skip`. Half of an emoji becomes U+FFFD.
    fn part(self, text: &str, skip: usize, count: usize) -> Cow<'_, str> {
        let end = skip.saturating_add(count).min(text.len());
        if text.as_bytes()[..end].is_ascii() {
            return text[skip.min(end)..end].into();
        }
        match self {
            Self::Utf16 => {
                let units: Vec<_> = text.encode_utf16().skip(skip).take(count).collect();
                String::from_utf16_lossy(&units).into()
            }
            Self::Character => text.chars().skip(skip).take(count).collect(),
        }
    }

    /// The position of what `find` finds, as a byte offset, in `text` from `start` on.
    fn position(
        self,
        text: &str,
        start: OrBlank<f64>,
        find: impl Fn(&str) -> Option<usize>,
    ) -> Res<usize> {
        let skip = at_least(1, start.0.unwrap_or(1.0))? - 1;
        let rest = if skip == 0 { text.into() } else { self.part(text, skip, text.len()) };
        let found = find(&rest).filter(|_| !rest.is_empty() || skip == self.length(text));
        found.map(|at| skip + self.length(&rest[..at]) + 1).ok_or(ErrorValue::Value)
    }
}

fn search_in(text: &str, wanted: &str) -> Option<usize> {
    if text.is_ascii() && wanted.is_ascii() && !wanted.is_empty() && !Pattern::is_needed(wanted) {
        return text
            .as_bytes()
            .windows(wanted.len())
            .position(|part| part.eq_ignore_ascii_case(wanted.as_bytes()));
    }
    // Unlike in a criterion, a tilde before no wildcard is dropped.
    let (mut pattern, mut first_star, mut chars) = (String::new(), None, wanted.chars());
    while let Some(c) = chars.next() {
        if c == '~' {
            match chars.next() {
                Some(sign @ ('*' | '?' | '~')) => pattern.extend(['~', sign]),
                other => pattern.extend(other),
            }
        } else {
            if c == '*' {
                first_star.get_or_insert(pattern.len());
            }
            pattern.push(c);
        }
    }
    // If the rest cannot follow the first place where the head fits, it can follow no later one.
    let head = Pattern::new(&format!("{}*", &pattern[..first_star.unwrap_or(pattern.len())]));
    let start = text.char_indices().map(|(at, _)| at).find(|at| head.matches(&text[*at..]))?;
    Pattern::new(&(pattern + "*")).matches(&text[start..]).then_some(start)
}
