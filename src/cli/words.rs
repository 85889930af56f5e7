//! The command's own words, in both languages.

use foglio::{Error, ErrorKind, Lang, Message};

pub trait Pick {
    /// The one of two alternatives that belongs to this language.
    fn pick<T>(self, english: T, italian: T) -> T;
}

impl Pick for Lang {
    fn pick<T>(self, english: T, italian: T) -> T {
        if self == Self::It { italian } else { english }
    }
}

/// A [`Message`] from two format strings.
macro_rules! message {
    ($english:literal, $italian:literal $(,)?) => {
        foglio::Message::new(|lang| match lang {
            foglio::Lang::It => format!($italian),
            _ => format!($english),
        })
    };
}

pub(super) use message;

/// The error for a call that makes no sense.
pub fn wrong_call(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::Argument, message)
}

/// The error for a file that cannot be read or written.
pub fn file_error(message: impl Into<Message>) -> Error {
    Error::new(ErrorKind::File, message)
}
