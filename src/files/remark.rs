//! What a user should know of how a file was read or written.

use crate::book::Directory;
use crate::syntax::Cell;
use crate::value::{ErrorValue, Lang, Message, Remedy, Scalar, message};

/// A [`Warning`](crate::Warning) whose cell has not been given the name of its sheet yet.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: WarningKind,
    pub cell: Option<Cell>,
    pub message: Message,
    pub remedy: Option<Remedy>,
}

/// The kinds of [`Warning`](crate::Warning).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A cell could not be calculated, and keeps the value saved in the file. Without one it is `#NAME?`.
    KeptSavedValue,
    /// The file could have been read another way.
    Guessed,
    /// A cell holds what its file's format does not allow, and was read as well as it could be.
    OddCell,
    /// Something is not carried over into the file that is written.
    NotSaved,
    /// A cell was set where Excel would have extended a table to take it in.
    OutsideTable,
    /// A formula without a saved result calls a function that does not exist, which gives `#NAME?`.
    UnknownFunction,
    /// A plain formula without a saved result takes one value of a range or an array.
    DroppedValues,
    /// The results saved in the file fit another locale than the one in force.
    OtherLocale,
}

impl Remark {
    pub fn new(kind: WarningKind, message: Message) -> Self {
        Self { kind, cell: None, message, remedy: None }
    }

    pub fn on_cell(kind: WarningKind, cell: Cell, message: Message) -> Self {
        Self { cell: Some(cell), ..Self::new(kind, message) }
    }

    pub fn not_saved(message: Message) -> Self {
        Self::new(WarningKind::NotSaved, message)
    }
}

/// The cells whose value is not what their file says it is. Only the first few are named.
#[derive(Default)]
pub struct OddCells {
    /// Each with what it holds, unless that is no text.
    first: Vec<(Cell, Option<String>)>,
    others: u64,
}

impl OddCells {
    const MOST_NAMED: usize = 10;

    /// Notes a cell that holds `text` in the place of a number or the like, and gives its value.
    pub fn mistyped(&mut self, cell: Cell, text: &str) -> Scalar {
        if let Some(error) = ErrorValue::read(text, Lang::En) {
            return error.into();
        }
        self.add(cell, Some(text.chars().take(40).collect()));
        text.into()
    }

    /// Notes a cell of whose value nothing can be made, and gives what stands in for it.
    pub fn unreadable(&mut self, cell: Cell) -> Scalar {
        self.add(cell, None);
        ErrorValue::NA.into()
    }

    fn add(&mut self, cell: Cell, text: Option<String>) {
        if self.first.len() < Self::MOST_NAMED {
            self.first.push((cell, text));
        } else {
            self.others += 1;
        }
    }

    pub fn append(&mut self, later: Self) {
        self.others += later.others;
        for (cell, text) in later.first {
            self.add(cell, text);
        }
    }

    pub fn remarks(self, directory: &Directory) -> Vec<Remark> {
        let remark = |(cell, text): (Cell, Option<String>)| {
            let address = directory.address(cell);
            let message = match text {
                Some(text) => message!(
                    "{address} holds `{text}`, which is not of its type, and is read as text",
                    "{address} contiene `{text}`, che non è del suo tipo, ed è letto come testo"
                ),
                None => message!(
                    "{address} holds a value that is damaged or missing, and is read as #N/A",
                    "{address} contiene un valore danneggiato o mancante, ed è letto come #N/D"
                ),
            };
            Remark::on_cell(WarningKind::OddCell, cell, message)
        };
        let (mut remarks, others) =
            (Vec::from_iter(self.first.into_iter().map(remark)), self.others);
        if others > 0 {
            let message = message!(
                "further cells that hold what is not of their type: {others}",
                "altre celle con un contenuto che non è del loro tipo: {others}"
            );
            remarks.push(Remark::new(WarningKind::OddCell, message));
        }
        remarks
    }
}
