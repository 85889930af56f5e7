//! A criterion, such as `">=5"` or `"a*"`: the test that `COUNTIF` and its kin put to each cell.

use crate::calc::Key;
use crate::functions::prelude::*;
use crate::syntax::Op;
use crate::value::text::{self, Pattern};
use crate::value::{Conventions, typed};

#[derive(Clone)]
pub struct Criterion {
    pub op: Op,
    /// What follows the operator; `None` when nothing does.
    pub key: Option<Key>,
    pattern: Option<Pattern>,
    /// A criterion of `""` also takes empty text, where `"="` takes only empty cells.
    empty_text: bool,
    locale: Conventions,
}

impl Criterion {
    #[inline]
    pub fn new(value: &Scalar, locale: Conventions) -> Self {
        let plain = |key| Self { op: Op::Equal, key, pattern: None, empty_text: false, locale };
        match value {
            Scalar::Text(text) => Self::read(text, plain(None)),
            Scalar::Blank => plain(Some(Key::Number(0.0))),
            _ => plain(Key::of(value, locale)),
        }
    }

    fn read(whole: &Text, plain: Self) -> Self {
        let operators = [
            ("<>", Op::NotEqual),
            ("<=", Op::LessOrEqual),
            (">=", Op::GreaterOrEqual),
            ("<", Op::Less),
            (">", Op::Greater),
            ("=", Op::Equal),
        ];
        let split = |(sign, op): (&str, Op)| Some((op, whole.strip_prefix(sign)?));
        let (op, text) = operators.into_iter().find_map(split).unwrap_or((Op::Equal, whole));
        let (locale, lang) = (plain.locale, plain.locale.lang);
        let key = (!text.is_empty()).then(|| {
            let other = || {
                lang.read_bool(text)
                    .map(Key::Bool)
                    .or_else(|| ErrorValue::read(text, lang).map(Key::Error))
            };
            let own =
                || Key::Text(if text.len() == whole.len() { whole.clone() } else { text.into() });
            typed::number(text, locale).map(Key::Number).or_else(other).unwrap_or_else(own)
        });
        let wild = matches!((op, &key), (Op::Equal | Op::NotEqual, Some(Key::Text(_))))
            && Pattern::is_needed(text);
        Self {
            op,
            key,
            pattern: wild.then(|| Pattern::new(text)),
            empty_text: whole.is_empty(),
            locale,
        }
    }

    /// The key of the cells that match, if it is that simple.
    #[inline]
    pub fn wanted(&self) -> Option<&Key> {
        self.key.as_ref().filter(|_| self.op == Op::Equal && self.pattern.is_none())
    }

    /// Equal for criteria that take the same cells.
    pub fn identity(&self) -> (u8, Option<Key>) {
        (self.op as u8 * 2 + u8::from(self.empty_text), self.key.clone())
    }

    #[inline(always)]
    pub fn matches(&self, value: &Scalar) -> bool {
        match (value, &self.key) {
            (Scalar::Number(n), Some(Key::Number(wanted))) => {
                self.op.holds((n > wanted).cmp(&(n < wanted)))
            }
            _ => self.matches_other(value),
        }
    }

    fn matches_other(&self, value: &Scalar) -> bool {
        let equal = || match (value, &self.key) {
            (Scalar::Blank, None) => true,
            (Scalar::Text(text), None) => self.empty_text && text.is_empty(),
            (Scalar::Text(text), Some(Key::Text(wanted))) => self
                .pattern
                .as_ref()
                .map_or_else(|| text::equal(text, wanted), |pattern| pattern.matches(text)),
            // Excel finds "7" equal to 7, and yet also different from it.
            (Scalar::Text(_), _) if self.op == Op::NotEqual => false,
            _ => self.key.is_some() && Key::of(value, self.locale) == self.key,
        };
        match (self.op, value, &self.key) {
            (Op::Equal, ..) => equal(),
            (Op::NotEqual, ..) => !equal(),
            (op, Scalar::Text(text), Some(Key::Text(wanted))) => {
                op.holds(text::compare(text, wanted))
            }
            (op, Scalar::Bool(b), Some(Key::Bool(wanted))) => op.holds(b.cmp(wanted)),
            (op, Scalar::Error(e), Some(Key::Error(wanted))) => {
                op.holds((*e as u8).cmp(&(*wanted as u8)))
            }
            _ => false,
        }
    }
}
