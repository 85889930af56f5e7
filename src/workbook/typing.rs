//! What a formula bar needs: the text to edit, and what is known of a formula as it is typed.

use std::ops::Range;

use super::{FunctionHelp, Value, Workbook};
use crate::syntax::{Cell, NameResolver, Piece, Signature, pieces};
use crate::value::format::Format;
use crate::value::{Conventions, Scalar, typed};
use crate::{Address, Lang, Result};

/// What is known of a formula that may be half written. Places in it are counted in bytes.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Typing {
    /// Its cells, ranges and names of ranges, each with where it leads.
    pub references: Vec<(Range<usize>, Address)>,
    /// The innermost call that the caret is in.
    pub call: Option<OpenCall>,
    /// The word that ends at the caret, which a completion replaces.
    pub word: Range<usize>,
    /// Those of [`Workbook::completions`] that start with that word, the shortest first.
    pub completions: Vec<String>,
    /// Whether a value is due at the caret, so that a click on a cell can put its address there.
    pub wants_value: bool,
}

/// The call whose arguments are being typed.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenCall {
    /// What is called.
    pub function: FunctionHelp,
    /// Its usage: before the argument under the caret, that argument, and after it.
    pub usage: [String; 3],
}

impl Workbook {
    /// The value that a cell gets when `text` is typed in it, in the workbook's locale and date
    /// system. A formula is not calculated, and stays text.
    ///
    /// ```
    /// let book = foglio::Workbook::new();
    /// assert_eq!(book.read_typed("12%"), 0.12.into());
    /// assert_eq!(book.read_typed("2026-01-31"), 46053.into());
    /// ```
    pub fn read_typed(&self, text: &str) -> Value {
        Value::of(&typed::value(text, self.engine.locale()))
    }

    /// What to [`enter`](Self::enter) in a workbook of `lang` to give a cell what this one holds:
    /// its formula, a date as a date, `15%`, or `'5` for a text that looks like a number.
    pub fn entry(&mut self, reference: &str, lang: Lang) -> Result<String> {
        let cell = self.locate(reference)?.first();
        if let Some(formula) = self.view(cell).formula(lang) {
            return Ok(formula);
        } else if self.book().anchor(cell) != cell {
            return Ok(String::new());
        }
        let (value, locale) =
            (self.book().value(cell), Conventions { lang, ..self.engine.locale() });
        let reads_back = |text: &String| typed::value(text, locale) == *value;
        Ok(match value {
            Scalar::Text(text)
                if text.starts_with(['=', '{']) || !reads_back(&text.to_string()) =>
            {
                format!("'{text}")
            }
            Scalar::Number(_) => {
                let spelt = |code: &&str| Format::parse(code, Lang::En)?.apply(value, locale);
                let mark = locale.region().decimal_mark.to_string();
                let friendly = self.spellings(cell, lang).iter().filter_map(spelt).find(reads_back);
                friendly.unwrap_or_else(|| value.literal(Lang::En).replace('.', &mark))
            }
            _ => value.display(lang),
        })
    }

    /// The formats in which people would type a cell's number, the simplest first.
    fn spellings(&self, cell: Cell, lang: Lang) -> &'static [&'static str] {
        if self.holds_date(cell) {
            lang.pick(
                &["yyyy-mm-dd", "yyyy-mm-dd hh:mm:ss"],
                &["dd\\/mm\\/yyyy", "dd\\/mm\\/yyyy hh:mm:ss"],
            )
        } else if self.book().format(cell).contains('%') {
            &["0%", "0.0#####%"]
        } else {
            &[]
        }
    }

    /// Reads what is being typed on the selected sheet, with the caret after so many bytes. Of a
    /// text that does not start with `=` nothing is known.
    ///
    /// ```
    /// let typing = foglio::Workbook::new().typing("=COUNTIF(A1:D1,", 15);
    /// assert_eq!(&*typing.references[0].1, "Sheet1!A1:D1");
    /// assert_eq!(typing.call.unwrap().usage, ["COUNTIF(range, ", "criterion", ")"]);
    /// ```
    pub fn typing(&mut self, text: &str, caret: usize) -> Typing {
        let mut typing = Typing::default();
        if !text.starts_with('=') {
            return typing;
        }
        for (bytes, piece) in pieces(text, self.lang()) {
            if piece == Piece::Named
                && let Ok(address) = self.resolve(&text[bytes.clone()])
            {
                typing.references.push((bytes, address));
            }
        }
        let before = &text[..text.floor_char_boundary(caret)];
        let so_far = pieces(before, self.lang());
        typing.call = self.open_call(before, &so_far);
        match so_far.last() {
            Some((word, Piece::Named)) if word.end == before.len() => {
                let start = before[word.clone()].to_uppercase();
                let fits = |name: &String| {
                    name.trim_start_matches('\'').to_uppercase().starts_with(&start)
                };
                typing.completions = self.completions().into_iter().filter(fits).collect();
                typing.completions.sort_by_key(String::len);
                typing.word = word.clone();
            }
            Some((_, Piece::Open | Piece::Separator | Piece::Operator)) => {
                typing.wants_value = true
            }
            _ => {}
        }
        typing
    }

    fn open_call(&self, text: &str, pieces: &[(Range<usize>, Piece)]) -> Option<OpenCall> {
        // Each bracket that is still open, with its function if it has one, and its arguments so far.
        let (mut open, mut name) = (Vec::new(), None);
        for (bytes, piece) in pieces {
            match (piece, open.last_mut()) {
                (Piece::Function, _) => name = Some(&text[bytes.clone()]),
                (Piece::Open, _) => open.push((name.take(), 0)),
                (Piece::Close, _) => drop(open.pop()),
                (Piece::Separator, Some((_, argument))) => *argument += 1,
                _ => {}
            }
        }
        let (name, argument) = open.iter().rev().find_map(|&(name, at)| Some((name?, at)))?;
        let (_, signature) = self.book().directory.functions().find(name, self.lang())?;
        let function = FunctionHelp::find(name, self.lang()).ok()?;
        Some(OpenCall { function, usage: usage_at(signature, argument, self.lang()) })
    }
}

/// A function's usage, cut around the name of one argument. Repeated ones share their names.
fn usage_at(signature: &Signature, argument: usize, lang: Lang) -> [String; 3] {
    let usage = signature.usage(lang);
    let is_name = |(_, piece): &(Range<usize>, Piece)| *piece == Piece::Named;
    // Square brackets would be taken for a table's.
    let names: Vec<_> =
        pieces(&usage.replace(['[', ']'], " "), lang).into_iter().filter(is_name).collect();
    let mut place = argument;
    if let Some(last) = signature.params.last().filter(|_| usage.contains("...")) {
        let first_repeated = names.len().saturating_sub(last.takes.len());
        if argument > first_repeated {
            place = first_repeated + (argument - first_repeated) % last.takes.len();
        }
    }
    let name = names.get(place).map_or(usage.len()..usage.len(), |(bytes, _)| bytes.clone());
    [&usage[..name.start], &usage[name.clone()], &usage[name.end..]].map(String::from)
}
