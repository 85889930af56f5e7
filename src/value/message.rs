//! Words for a user, in both languages.

use std::fmt::Display;

use super::Lang;

/// A sentence in English and in Italian. Both are kept, because a program's JSON is English
/// whatever language its user reads.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Message {
    english: Box<str>,
    italian: Box<str>,
}

impl Message {
    /// Calls `write` once for each language.
    pub fn new(write: impl Fn(Lang) -> String) -> Self {
        Self { english: write(Lang::En).into(), italian: write(Lang::It).into() }
    }

    /// The words in one language.
    pub fn in_lang(&self, lang: Lang) -> &str {
        lang.pick(&self.english, &self.italian)
    }
}

/// For words that are not foglio's to translate, such as the operating system's.
impl<T: Display> From<T> for Message {
    fn from(words: T) -> Self {
        Self::new(|_| words.to_string())
    }
}

/// `message!("no sheet {name}: {}", "nessun foglio {name}: {}", cause)`. A name in braces is the
/// same in both languages, and each further argument is a [`Message`] itself.
macro_rules! message {
    ($english:literal, $italian:literal $(, $inner:expr)* $(,)?) => {
        $crate::value::Message::new(|lang| match lang {
            $crate::value::Lang::En => format!($english $(, $inner.in_lang(lang))*),
            $crate::value::Lang::It => format!($italian $(, $inner.in_lang(lang))*),
        })
    };
}

pub(crate) use message;
