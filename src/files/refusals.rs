//! The reasons for which the readers of several formats refuse a file.

use std::fmt::Display;

use crate::error::Error;
use crate::value::{Message, message};

/// `place` says where, as in "in the list of sheets".
pub fn damaged(place: impl Into<Message>) -> Error {
    let place = place.into();
    Error::file(message!(
        "the file is cut short or damaged (in {})",
        "il file è troncato o danneggiato ({})",
        place
    ))
}

/// For what another crate says is wrong.
pub fn damaged_by(cause: impl Display) -> Error {
    Error::file(message!(
        "the file is cut short or damaged ({cause})",
        "il file è troncato o danneggiato ({cause})"
    ))
}

pub fn empty() -> Error {
    Error::file(message!("the file is empty", "il file è vuoto"))
}

pub fn encrypted() -> Error {
    Error::file(message!(
        "this file is encrypted; save a copy of it without the password",
        "questo file è cifrato; salvane una copia senza password"
    ))
}

/// For a file that is no spreadsheet.
pub fn no_spreadsheet(what: Message) -> Error {
    Error::file(message!(
        "this is {}, not a spreadsheet",
        "questo è {}, non un foglio di calcolo",
        what
    ))
}

/// For a file that a spreadsheet program would open.
pub fn unsupported_format(what: Message) -> Error {
    Error::file(message!(
        "this is {}, which foglio does not read; open it in Excel or LibreOffice and save it as .xlsx",
        "questo è {}, che foglio non legge; aprilo in Excel o LibreOffice e salvalo come .xlsx",
        what
    ))
}

pub fn no_worksheet() -> Error {
    Error::file(message!(
        "this file has no worksheet, so it is not a spreadsheet",
        "questo file non ha fogli di lavoro, quindi non è un foglio di calcolo"
    ))
}

pub fn too_many_sheets() -> Error {
    Error::file(message!(
        "the workbook has too many sheets",
        "la cartella di lavoro ha troppi fogli"
    ))
}

pub fn overlapping_array(address: &str) -> Error {
    Error::file(message!(
        "the array at {address} overlaps another",
        "la matrice in {address} si sovrappone a un'altra"
    ))
}

/// Why a cell of a shared formula cannot be calculated, when no cell has its text.
pub fn missing_shared_formula() -> Message {
    message!(
        "the text of its shared formula is missing",
        "manca il testo della sua formula condivisa"
    )
}
