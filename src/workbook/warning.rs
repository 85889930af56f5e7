//! What a user should know although nothing failed.

use std::fmt;

use super::Workbook;
use crate::files::{Remark, RemarkKind};
use crate::value::message;
use crate::{Address, Lang, Message, Remedy};

/// Something to tell a user about a call that succeeded.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Warning {
    /// What it is about.
    pub kind: WarningKind,
    /// The cell, if it is about one. The message names it too.
    pub cell: Option<Address>,
    /// The words to show.
    pub message: Message,
    /// The option that would help, if one would.
    pub remedy: Option<Remedy>,
}

/// The kinds of [`Warning`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WarningKind {
    /// A cell could not be calculated, and keeps the value saved in the file.
    KeptSavedValue,
    /// The file could have been read another way.
    Guessed,
    /// A cell holds what its file's format does not allow, and was read as well as it could be.
    OddCell,
    /// Something is not carried over into the file that is written.
    NotSaved,
    /// A cell was set where Excel would have extended a table to take it in.
    OutsideTable,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.message.in_lang(Lang::En))
    }
}

impl Workbook {
    /// One line for each cell so far that could not be calculated and kept its saved value,
    /// and one for each doubt about how the file was read.
    pub fn warnings(&self) -> Vec<String> {
        self.warning_details().map(|warning| warning.to_string()).collect()
    }

    /// [`Workbook::warnings`] as data, in both languages.
    pub fn warning_details(&self) -> impl Iterator<Item = Warning> {
        let kept = self.engine.kept.iter().map(|(&cell, cause)| {
            let cell = self.address_of(cell);
            let message = message!(
                "{cell} keeps its saved value: {}",
                "{cell} tiene il valore salvato: {}",
                cause
            );
            Warning { kind: WarningKind::KeptSavedValue, cell: Some(cell), message, remedy: None }
        });
        self.found.remarks.iter().map(|remark| self.warning_of(remark)).chain(kept)
    }

    /// How many warnings there are so far, which is quicker to tell than what they say.
    pub fn warning_count(&self) -> usize {
        self.found.remarks.len() + self.engine.kept.len()
    }

    pub(super) fn warning_of(&self, remark: &Remark) -> Warning {
        Warning {
            kind: match remark.kind {
                RemarkKind::Guessed => WarningKind::Guessed,
                RemarkKind::OddCell => WarningKind::OddCell,
                RemarkKind::NotSaved => WarningKind::NotSaved,
                RemarkKind::OutsideTable => WarningKind::OutsideTable,
            },
            cell: remark.cell.map(|cell| self.address_of(cell)),
            message: remark.message.clone(),
            remedy: remark.remedy,
        }
    }
}
