//! A lesson's texts, in both languages.

use crate::value::Lang;
use crate::workbook::translate;

/// A text in English and in Italian.
///
/// Between backticks it holds an English formula, which is shown as the reader would type it. In
/// such a formula `GAP` stands for a part that is left to the reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Words {
    english: &'static str,
    italian: &'static str,
}

/// A stretch of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Passage {
    /// Sentences. A line break starts a paragraph.
    Prose(String),
    /// A formula or a part of one, with `…` where the reader fills in.
    Formula(String),
}

pub(super) const fn words(english: &'static str, italian: &'static str) -> Words {
    Words { english, italian }
}

impl Words {
    /// The whole text.
    pub fn in_lang(self, lang: Lang) -> String {
        self.passages(lang).iter().map(Passage::text).collect()
    }

    /// The text with its formulas told apart, so that they can be set in a type of their own.
    pub fn passages(self, lang: Lang) -> Vec<Passage> {
        let mut passages = Vec::new();
        for (place, text) in self.plain(lang).split('`').enumerate() {
            if place % 2 == 1 {
                passages.push(Passage::Formula(translate(text, lang).replace("GAP", "…")));
            } else if !text.is_empty() {
                passages.push(Passage::Prose(text.into()));
            }
        }
        passages
    }

    /// The text as it is written, for one that holds no formula.
    pub(super) fn plain(self, lang: Lang) -> &'static str {
        lang.pick(self.english, self.italian)
    }
}

impl Passage {
    /// The words, whichever kind they are.
    pub fn text(&self) -> &str {
        let (Self::Prose(text) | Self::Formula(text)) = self;
        text
    }
}
