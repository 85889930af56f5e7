//! Cutting, finding, changing and joining text.
//!
//! `LEFT` and `RIGHT` count whole characters. The others count as the workbook says: see [`Unit`].

use super::positions::Unit;
use crate::functions::aggregate::gather::each_grid;
use crate::functions::prelude::*;
use crate::value::BLANK;
use crate::value::text::length;

functions!(
    /// The length of a text.
    #[name("LEN", "LUNGHEZZA")]
    #[example("LEN(\"foglio\")", "6")]
    fn len(cx: &Cx, text: Text) -> Res<usize> {
        Ok(Unit::of(cx).length(&text))
    }

    /// The first characters of a text.
    #[name("LEFT", "SINISTRA")]
    #[example("LEFT(\"foglio\",3)", "\"fog\"")]
    pub fn left(_: &Cx, text: Text, count: OrBlank<f64>) -> Res<Text> {
        let count = at_least(0, count.0.unwrap_or(1.0))?;
        Ok(text.char_indices().nth(count).map(|(end, _)| text[..end].into()).unwrap_or(text))
    }

    /// The last characters of a text.
    #[name("RIGHT", "DESTRA")]
    #[example("RIGHT(\"foglio\",3)", "\"lio\"")]
    pub fn right(_: &Cx, text: Text, count: OrBlank<f64>) -> Res<Text> {
        let before = text.char_indices().nth_back(at_least(0, count.0.unwrap_or(1.0))?);
        Ok(before.map(|(at, c)| text[at + c.len_utf8()..].into()).unwrap_or(text))
    }

    /// Some characters of a text, from a position on.
    #[name("MID", "STRINGA.ESTRAI")]
    #[example("MID(\"foglio\",3,2)", "\"gl\"")]
    fn mid(cx: &Cx, text: Text, start: f64, count: f64) -> Res<Text> {
        Unit::of(cx).mid(&text, start, count)
    }

    /// A text with some characters, from a position on, replaced by another text.
    #[name("REPLACE", "RIMPIAZZA")]
    #[example("REPLACE(\"2009\",3,2,\"10\")", "\"2010\"")]
    fn replace(cx: &Cx, text: Text, start: f64, count: f64, new: Text) -> Res<Scalar> {
        cx.text(&Unit::of(cx).replace(&text, start, count, &new)?)
    }

    /// A text with every occurrence of one text, or only the nth, replaced by another.
    #[name("SUBSTITUTE", "SOSTITUISCI")]
    #[example("SUBSTITUTE(\"a-b-c\",\"-\",\"+\",2)", "\"a-b+c\"")]
    fn substitute(
        cx: &Cx,
        text: Text,
        old: Text,
        new: Text,
        instance: OrBlank<f64>,
    ) -> Res<Scalar> {
        let instance = instance.0.map(|instance| at_least(1, instance)).transpose()?;
        let mut found = text.match_indices(old.as_str()).map(|(at, _)| at);
        match instance.map(|instance| found.nth(instance - 1)) {
            _ if old.is_empty() => Ok(text.into()),
            Some(None) => Ok(text.into()),
            Some(Some(at)) => cx.text(&[&text[..at], &new, &text[at + old.len()..]].concat()),
            None => {
                if new.len() > old.len() {
                    cx.text_fits(found.count().saturating_mul(length(&new)))?;
                }
                cx.text(&text.replace(old.as_str(), &new))
            }
        }
    }

    /// The position of one text in another. Letter case counts.
    #[name("FIND", "TROVA")]
    #[example("FIND(\"o\",\"foglio\",3)", "6")]
    fn find(cx: &Cx, wanted: Text, text: Text, start: OrBlank<f64>) -> Res<usize> {
        Unit::of(cx).find(&wanted, &text, start)
    }

    /// The position of one text in another, in any letter case and with `*` and `?` as wildcards.
    #[name("SEARCH", "RICERCA")]
    #[example("SEARCH(\"G?I\",\"foglio\")", "3")]
    fn search(cx: &Cx, wanted: Text, text: Text, start: OrBlank<f64>) -> Res<usize> {
        Unit::of(cx).search(cx, &wanted, &text, start)
    }

    /// Whether two texts are the same, letter case included.
    #[name("EXACT", "IDENTICO")]
    #[example("EXACT(\"Word\",\"word\")", "FALSE")]
    fn exact(_: &Cx, first: Text, second: Text) -> Res<bool> {
        Ok(first == second)
    }

    /// A text in capitals.
    #[name("UPPER", "MAIUSC")]
    #[example("UPPER(\"città\")", "\"CITTÀ\"")]
    fn upper(_: &Cx, text: Text) -> Res<Text> {
        let other = || text.chars().map(capital).collect::<String>().into();
        Ok(map_ascii(&text, <[u8]>::make_ascii_uppercase).unwrap_or_else(other))
    }

    /// A text in small letters.
    #[name("LOWER", "MINUSC")]
    #[example("LOWER(\"CITTÀ\")", "\"città\"")]
    fn lower(_: &Cx, text: Text) -> Res<Text> {
        // The one capital whose small form is two characters.
        let other = || text.replace('İ', "i").to_lowercase().into();
        Ok(map_ascii(&text, <[u8]>::make_ascii_lowercase).unwrap_or_else(other))
    }

    /// A text with a capital wherever no letter comes before, and small letters elsewhere.
    #[name("PROPER", "MAIUSC.INIZ")]
    #[example("PROPER(\"two-way STREET\")", "\"Two-Way Street\"")]
    fn proper(cx: &Cx, text: Text) -> Res<String> {
        let mut in_word = false;
        let case = |c: char| {
            if std::mem::replace(&mut in_word, c.is_alphabetic()) { c } else { capital(c) }
        };
        Ok(lower(cx, text)?.chars().map(case).collect())
    }

    /// A text without spaces at its ends, and with single spaces between its words.
    #[name("TRIM", "ANNULLA.SPAZI")]
    #[example("TRIM(\" up   and away \")", "\"up and away\"")]
    fn trim(_: &Cx, text: Text) -> Res<Text> {
        Ok(match text.trim_matches(' ') {
            inner if inner.contains("  ") => {
                let words: Vec<_> = inner.split(' ').filter(|word| !word.is_empty()).collect();
                words.join(" ").into()
            }
            inner if inner.len() < text.len() => inner.into(),
            _ => text,
        })
    }

    /// A text without its control characters, such as tabs and line breaks.
    #[name("CLEAN", "LIBERA")]
    #[example("CLEAN(\"a\"&CHAR(10)&\"b\")", "\"ab\"")]
    fn clean(_: &Cx, text: Text) -> Res<String> {
        Ok(text.replace(|c: char| c.is_control() && c != '\x7f', ""))
    }

    /// A text repeated.
    #[name("REPT", "RIPETI")]
    #[example("REPT(\"ab\",3)", "\"ababab\"")]
    fn rept(cx: &Cx, text: Text, times: f64) -> Res<String> {
        let times = at_least(0, times)?;
        cx.text_fits(length(&text).saturating_mul(times))?;
        Ok(text.repeat(times))
    }

    /// A value if it is text, and otherwise an empty text.
    #[name("T", "T")]
    #[example("T(\"a\")&T(1)", "\"a\"")]
    fn t(cx: &Cx, value: &Operand) -> Res<Operand> {
        let text = |value: &Scalar| match value {
            Scalar::Text(_) | Scalar::Error(_) => value.clone(),
            _ => Text::new().into(),
        };
        // Of a range only the first cell counts, but an array is taken value by value.
        Ok(match value {
            Operand::Array(array) => {
                cx.array(array.rows(), array.cols(), |row, col| text(array.get(row, col)))?.into()
            }
            _ => text(cx.grid(&value.part(0..1, 0..1))?.get(0, 0)).into(),
        })
    }

    /// Texts joined end to end.
    #[name("CONCATENATE", "CONCATENA")]
    #[example("CONCATENATE(\"row \",7)", "\"row 7\"")]
    fn concatenate(cx: &Cx, texts: Rest<Scalar>) -> Res<Scalar> {
        let mut joined = Joined::new(cx);
        for text in texts {
            joined.push(&text?)?;
        }
        Ok(joined.text.into())
    }

    /// Texts, ranges and arrays joined end to end, row by row.
    #[name("CONCAT", "CONCAT")]
    #[example("CONCAT({1,2;3,4},\"!\")", "\"1234!\"")]
    fn concat(cx: &Cx, texts: Rest<&Operand>) -> Res<Scalar> {
        let mut joined = Joined::new(cx);
        for text in texts {
            each_grid(cx, text?, |grid| grid.each(|_, _, value| joined.push(value)))?;
        }
        Ok(joined.text.into())
    }

    /// Texts, ranges and arrays joined with a delimiter, or with several in turn.
    #[name("TEXTJOIN", "TESTO.UNISCI")]
    #[example("TEXTJOIN(\", \",TRUE,\"a\",\"\",\"b\")", "\"a, b\"")]
    fn textjoin(
        cx: &Cx,
        delimiter: Grid,
        ignore_empty: Option<bool>,
        texts: Rest<&Operand>,
    ) -> Res<Scalar> {
        let is_empty = |value: &Scalar| {
            value.is_blank() || matches!(value, Scalar::Text(text) if text.is_empty())
        };
        let delimiters = delimiter.values().map(Scalar::ok).collect::<Res<Vec<_>>>()?;
        let ignore_empty =
            ignore_empty.unwrap_or(true) || delimiters.iter().all(|value| is_empty(value));
        let mut joined = Joined::new(cx);
        // Nothing comes before the first value.
        let mut gaps = std::iter::once(&BLANK).chain(delimiters.into_iter().cycle());
        let mut push = |value: &Scalar| {
            joined.push(gaps.next().unwrap_or(&BLANK))?;
            joined.push(value)
        };
        for text in texts {
            each_grid(cx, text?, |grid| {
                if ignore_empty {
                    grid.each(|_, _, value| if is_empty(value) { Ok(()) } else { push(value) })
                } else {
                    grid.values().try_for_each(|value| cx.charge_work(1).and_then(|()| push(value)))
                }
            })?;
        }
        Ok(joined.text.into())
    }
);

/// A text being put together. It is `#VALUE!` as soon as it is too long for a cell.
pub struct Joined<'a> {
    cx: &'a Cx<'a>,
    length: usize,
    pub text: String,
}

impl<'a> Joined<'a> {
    pub fn new(cx: &'a Cx) -> Self {
        Self { cx, length: 0, text: String::with_capacity(64) }
    }

    pub fn push(&mut self, value: &Scalar) -> Res<()> {
        let start = self.text.len();
        value.ok()?.write(&mut self.text, self.cx.locale);
        self.length += length(&self.text[start..]);
        self.cx.text_fits(self.length)
    }

    pub fn push_str(&mut self, text: &str) -> Res<()> {
        self.length += length(text);
        self.cx.text_fits(self.length).map(|()| self.text.push_str(text))
    }
}

/// A count or a position, without its fraction.
pub fn at_least(least: u8, n: f64) -> Res<usize> {
    if n < least.into() { Err(ErrorValue::Value) } else { Ok(n.min(i32::MAX.into()) as usize) }
}

/// `text` changed in a single allocation, if it is ASCII.
fn map_ascii(text: &str, change: fn(&mut [u8])) -> Option<Text> {
    let fill = |bytes: &mut [u8]| {
        bytes.copy_from_slice(text.as_bytes());
        change(bytes);
    };
    // `init_with` panics on an empty text.
    if text.is_empty() || !text.is_ascii() { None } else { Text::init_with(text.len(), fill).ok() }
}

/// A letter whose capital is two, such as `ß`, stays as it is.
fn capital(c: char) -> char {
    let mut capitals = c.to_uppercase();
    capitals.next().filter(|_| capitals.len() == 0).unwrap_or(c)
}
