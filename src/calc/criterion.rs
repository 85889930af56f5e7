//! A criterion, such as `3`, `">=5"` or `"a*"`: the test that `COUNTIF` and its kin put to each cell.

use std::hash::{Hash, Hasher};

use crate::syntax::Op;
use crate::value::text::{self, Pattern};
use crate::value::{Conventions, ErrorValue, Scalar, Text, typed};

/// A value as `COUNTIF` tells it from others: without case, and `"7"` the same as 7.
#[derive(Clone, Debug)]
// Two whole words, for the same reason as `Scalar`.
#[repr(u64)]
pub enum Key {
    Number(f64),
    Text(Text),
    Bool(bool),
    Error(ErrorValue),
}

impl Key {
    /// `None` for a blank.
    #[inline]
    pub fn of(value: &Scalar, locale: Conventions) -> Option<Self> {
        Some(match value {
            Scalar::Blank => return None,
            Scalar::Number(n) => Self::Number(*n),
            Scalar::Text(text) => {
                typed::number(text, locale).map_or_else(|| Self::Text(text.clone()), Self::Number)
            }
            Scalar::Bool(b) => Self::Bool(*b),
            Scalar::Error(error) => Self::Error(*error),
        })
    }

    /// What follows a criterion's operator, which may also spell a boolean or an error.
    fn spelt(text: Text, locale: Conventions) -> Option<Self> {
        if text.is_empty() {
            None
        } else if let Some(b) = locale.lang.read_bool(&text) {
            Some(Self::Bool(b))
        } else if let Some(error) = ErrorValue::read(&text, locale.lang) {
            Some(Self::Error(error))
        } else {
            Self::of(&Scalar::Text(text), locale)
        }
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => a == b,
            (Self::Text(a), Self::Text(b)) => text::equal(a, b),
            (Self::Bool(a), Self::Bool(b)) => a == b,
            (Self::Error(a), Self::Error(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Key {}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(match self {
            // Whole numbers differ only in their high bits.
            Self::Number(n) => (n + 0.0).to_bits() ^ (n + 0.0).to_bits() >> 32,
            Self::Text(t) => return text::hash(t, state),
            Self::Bool(b) => u64::from(*b),
            Self::Error(error) => *error as u64,
        });
    }
}

#[derive(Clone, PartialEq, Eq)]
pub struct Criterion {
    pub op: Op,
    /// What follows the operator; `None` when nothing does.
    pub key: Option<Key>,
    /// The key's wildcards, if it has any.
    pub(super) pattern: Option<Pattern>,
    /// A criterion of `""` also takes empty text, where `"="` takes only empty cells.
    takes_empty_text: bool,
    locale: Conventions,
}

/// The other fields hardly ever tell two criteria apart.
impl Hash for Criterion {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.op, &self.key).hash(state);
    }
}

const OPERATORS: [(&str, Op); 6] = [
    ("<>", Op::NotEqual),
    ("<=", Op::LessOrEqual),
    (">=", Op::GreaterOrEqual),
    ("<", Op::Less),
    (">", Op::Greater),
    ("=", Op::Equal),
];

impl Criterion {
    #[inline]
    pub fn new(value: &Scalar, locale: Conventions) -> Self {
        let key = match value {
            Scalar::Text(text) => return Self::read(text, locale),
            Scalar::Blank => Some(Key::Number(0.0)),
            _ => Key::of(value, locale),
        };
        Self { op: Op::Equal, key, pattern: None, takes_empty_text: false, locale }
    }

    fn read(whole: &Text, locale: Conventions) -> Self {
        let split = |(sign, op): (&str, Op)| Some((op, Text::from(whole.strip_prefix(sign)?)));
        let (op, rest) =
            OPERATORS.into_iter().find_map(split).unwrap_or_else(|| (Op::Equal, whole.clone()));
        let key = Key::spelt(rest, locale);
        let pattern = match (op, &key) {
            (Op::Equal | Op::NotEqual, Some(Key::Text(text))) if Pattern::is_needed(text) => {
                Some(Pattern::new(text))
            }
            _ => None,
        };
        Self { op, key, pattern, takes_empty_text: whole.is_empty(), locale }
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

    /// An inequality holds only between values of one type.
    fn matches_other(&self, value: &Scalar) -> bool {
        match (self.op, value, &self.key) {
            (Op::Equal, ..) => self.equals(value),
            (Op::NotEqual, ..) => !self.equals(value),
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

    fn equals(&self, value: &Scalar) -> bool {
        match (value, &self.key, &self.pattern) {
            (Scalar::Blank, None, _) => true,
            (Scalar::Text(text), None, _) => self.takes_empty_text && text.is_empty(),
            (_, None, _) => false,
            (Scalar::Text(text), _, Some(pattern)) => pattern.matches(text),
            // Excel finds "7" equal to 7, and yet also different from it.
            (Scalar::Text(_), Some(Key::Number(_)), _) if self.op == Op::NotEqual => false,
            // Reading a text as a number is slow, so that waits until all else is equal.
            (Scalar::Text(text), Some(Key::Text(wanted)), _) if !text::equal(text, wanted) => false,
            _ => Key::of(value, self.locale) == self.key,
        }
    }
}
