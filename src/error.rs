//! Why a call failed.

use std::fmt;
use std::ops::Range;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use crate::Address;
use crate::syntax::SyntaxError;
use crate::value::{Lang, LimitExceeded, Message, Remedy, message};

/// The result of a call that can fail.
pub type Result<T> = std::result::Result<T, Error>;

/// A failure, with a message that names the cause. An error value such as `#N/A` is not one.
#[derive(Clone, Debug)]
pub struct Error(Box<Details>);

/// Boxed, so that a result is hardly larger than its value.
#[derive(Clone, Debug)]
struct Details {
    kind: ErrorKind,
    message: Message,
    cell: Option<Address>,
    remedy: Option<Remedy>,
    misreading: Option<Misreading>,
    /// It is only ever read, so a panic cannot leave it half changed.
    source: Option<Arc<AssertUnwindSafe<Source>>>,
}

/// What a function of the caller's own has failed with.
pub(crate) type Source = Box<dyn std::error::Error + Send + Sync>;

/// Where a formula stopped making sense, for a program to underline.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misreading {
    /// The formula as it was given.
    pub formula: String,
    /// The bytes of it that are at fault.
    pub span: Range<usize>,
    /// What to write instead.
    pub help: Option<Message>,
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
    /// The caller stopped the work.
    Cancelled,
    /// One of the program's own functions failed. What it failed with is the error's `source`.
    Function,
}

impl ErrorKind {
    /// Its name for programs, such as `syntax`, which never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::File => "file",
            Self::Limit => "limit",
            Self::Cycle => "cycle",
            Self::Unsupported => "unsupported",
            Self::Argument => "argument",
            Self::Cancelled => "cancelled",
            Self::Function => "function",
        }
    }
}

impl Error {
    /// An error of your own, such as one of a function that you give to a workbook.
    pub fn new(kind: ErrorKind, message: impl Into<Message>) -> Self {
        let message = message.into();
        Self(Box::new(Details {
            kind,
            message,
            cell: None,
            remedy: None,
            misreading: None,
            source: None,
        }))
    }

    pub(crate) fn file(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::File, message)
    }

    pub(crate) fn argument(message: impl Into<Message>) -> Self {
        Self::new(ErrorKind::Argument, message)
    }

    pub(crate) fn of_function(name: &str, source: Source) -> Self {
        let message = message!("{name} failed: {source}", "{name} non è riuscita: {source}");
        let mut error = Self::new(ErrorKind::Function, message);
        error.0.source = Some(Arc::new(AssertUnwindSafe(source)));
        error
    }

    pub(crate) fn syntax(formula: &str, fault: SyntaxError) -> Self {
        let mut error = Self::new(ErrorKind::Syntax, fault.message).with_remedy(fault.remedy);
        let help = fault.help;
        error.0.misreading =
            Some(Misreading { formula: formula.into(), span: fault.span.range(), help });
        error
    }

    /// Says which option would help. The message itself must name no flag: the command adds
    /// its own words for the remedy, punctuation included, right after the message or its help.
    pub(crate) fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        self.0.remedy = remedy.into();
        self
    }

    /// Says in which cell it arose.
    pub(crate) fn at(mut self, cell: Option<Address>) -> Self {
        self.0.cell = cell;
        self
    }

    /// Says first what the message is about, such as a file.
    pub fn about(mut self, subject: impl Into<Message>) -> Self {
        let subject: Message = subject.into();
        self.0.message = message!("{}: {}", "{}: {}", subject, self.0.message);
        self
    }

    /// What kind of failure this is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// The cell in which a calculation failed; of a cycle, the first.
    pub fn cell(&self) -> Option<&Address> {
        self.0.cell.as_ref()
    }

    /// The cause. For a formula that does not parse, [`Error::misreading`] has the rest.
    pub fn message(&self) -> &Message {
        &self.0.message
    }

    /// The option that would help, if one would.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// The place of the fault, in a formula that does not parse.
    pub fn misreading(&self) -> Option<&Misreading> {
        self.0.misreading.as_ref()
    }

    /// All that is known, on one line. In English this is what the error displays as.
    pub fn in_lang(&self, lang: Lang) -> String {
        let mut line = self.message().in_lang(lang).to_string();
        if let Some(Misreading { formula, span, help }) = self.misreading() {
            let place = formula.get(..span.start).unwrap_or_default().chars().count() + 1;
            line += &format!(" {} {place}", lang.pick("at character", "al carattere"));
            if let Some(help) = help {
                line += &format!("; {}", help.in_lang(lang));
            }
        }
        line
    }
}

impl From<LimitExceeded> for Error {
    fn from(exceeded: LimitExceeded) -> Self {
        let remedy = Remedy::RaiseLimit(exceeded.0.name());
        Self::new(ErrorKind::Limit, exceeded).with_remedy(remedy)
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.in_lang(Lang::En))
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&*self.0.source.as_ref()?.0)
    }
}
