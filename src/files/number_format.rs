//! What a number format tells about a cell. A date is only a number, and its format is all that
//! sets it apart.

use crate::book::Book;
use crate::syntax::Cell;
use crate::value::Lang;
use crate::value::format::Format;

/// The number format under which whatever is typed stays text.
pub const TEXT_FORMAT: &str = "@";

/// What a number format shows a number as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FormatKind {
    Number,
    /// A code of so many digits, such as a postcode, whose zeros in front are part of it.
    Digits(usize),
    Date,
    DateTime,
    Time,
    /// A time whose hours go on past a day.
    Duration,
}

impl FormatKind {
    pub fn of(code: &str) -> Self {
        if code == "General" {
            return Self::Number;
        }
        match Format::parse(code, Lang::En) {
            Some(format) if format.shows_date() && format.shows_time() => Self::DateTime,
            Some(format) if format.shows_date() => Self::Date,
            Some(format) if format.shows_duration() => Self::Duration,
            Some(format) if format.shows_time() => Self::Time,
            _ if code.len() > 1 && code.bytes().all(|b| b == b'0') => Self::Digits(code.len()),
            _ => Self::Number,
        }
    }

    /// Whether it shows a day, with or without its time.
    pub fn is_date(self) -> bool {
        matches!(self, Self::Date | Self::DateTime)
    }
}

/// The kind of each of a book's number formats, for asking about many cells.
pub struct FormatKinds(Vec<FormatKind>);

impl FormatKinds {
    pub fn new(book: &Book) -> Self {
        Self(book.formats.iter().map(|code| FormatKind::of(code)).collect())
    }

    pub fn of(&self, book: &Book, cell: Cell) -> FormatKind {
        let place = book.column(cell).map_or(0, |column| column.format(cell.row));
        self.0.get(usize::from(place)).copied().unwrap_or(FormatKind::Number)
    }
}

/// The place of a number format among the book's, to which it is added if it is new. Once the book
/// has no room for more, that is the place of General.
pub fn format_place(book: &mut Book, code: &str) -> u16 {
    let place = book.formats.iter().position(|known| known == code).unwrap_or_else(|| {
        book.formats.push(code.into());
        book.formats.len() - 1
    });
    u16::try_from(place).unwrap_or(0)
}
