//! Why a call failed.

use std::fmt;

use crate::syntax::SyntaxError;
use crate::value::{Lang, LimitExceeded, Message, message};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, with a message that names the cause. An error value such as `#N/A` is not one.
#[derive(Clone, Debug)]
pub struct Error {
    kind: ErrorKind,
    message: Message,
    /// The formula that did not parse, and its fault.
    pub(crate) syntax: Option<Box<(String, SyntaxError)>>,
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A formula does not parse, or calls an unknown function.
    Syntax,
    /// A file cannot be read or written, or is not a spreadsheet.
    File,
    /// One of the [`Limits`](crate::Limits) is passed.
    Limit,
    /// A cell is on a cycle, or depends on one.
    Cycle,
    /// foglio cannot calculate this.
    Unsupported,
    /// An argument makes no sense, such as a sheet that is not there.
    Argument,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        Self { kind, message: message.into(), syntax: None }
    }

    pub(crate) fn file(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    pub(crate) fn argument(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    pub(crate) fn syntax(formula: &str, fault: SyntaxError) -> Self {
        let error = Self::new(ErrorKind::Syntax, &fault.message);
        Self { syntax: Some(Box::new((formula.into(), fault))), ..error }
    }

    /// Says first what the message is about, such as a file.
    pub(crate) fn about(self, subject: impl fmt::Display) -> Self {
        Self { message: message!("{subject}: {}", "{subject}: {}", self.message), ..self }
    }

    pub(crate) fn message(&self) -> &str {
        self.message.in_lang(Lang::En)
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

impl From<LimitExceeded> for Error {
    fn from(passed: LimitExceeded) -> Self {
        Self::new(ErrorKind::Limit, passed)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message())?;
        let Some((formula, fault)) = self.syntax.as_deref() else { return Ok(()) };
        let before = formula.get(..fault.span.start as usize).unwrap_or_default();
        write!(f, " at character {}", before.chars().count() + 1)?;
        fault.help.iter().try_for_each(|help| write!(f, "; {help}"))
    }
}

impl std::error::Error for Error {}
