//! Files in, results out.

mod binary;
pub mod csv;
mod draft;
mod format;
mod ods;
mod replace;
mod saved_values;
mod with_calamine;
mod xls;
mod xlsb;
pub mod xlsx;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use format::FileFormat;
pub use replace::replace;

use crate::book::Book;
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::syntax::Cell;
use crate::value::{Limit, LimitExceeded, Message};

/// What reading a file found, apart from its book.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub kind: FileFormat,
    pub remarks: Vec<Remark>,
}

/// What a user should know of how a file was read or written.
#[derive(Clone, Debug)]
pub struct Remark {
    pub kind: RemarkKind,
    pub cell: Option<Cell>,
    pub message: Message,
}

impl Remark {
    pub fn not_saved(message: Message) -> Self {
        Self { kind: RemarkKind::NotSaved, cell: None, message }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// The file could have been read another way.
    Guessed,
    /// A cell holds what its format does not allow, and was read as well as it could be.
    OddCell,
    /// Something is not carried over into the file that is written.
    NotSaved,
}

/// A file's bytes. It may be a pipe, and so have no end.
pub fn load(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let (file, mut bytes) = (File::open(path).map_err(Error::file)?, Vec::new());
    let size = file.metadata().map_or(0, |about| about.len());
    if size <= most_bytes {
        bytes.try_reserve_exact(size as usize).map_err(Error::file)?;
        file.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(Error::file)?;
    }
    if size.max(bytes.len() as u64) > most_bytes {
        Err(LimitExceeded(Limit::Bytes, most_bytes).into())
    } else {
        Ok(bytes)
    }
}

/// The book in a file's bytes, of whatever kind they are. The extension only tells
/// whether text that does not look like a table is meant as one.
pub fn read(
    bytes: &[u8],
    extension: &str,
    dialect: &csv::Dialect,
    settings: &Settings,
) -> Result<(Book, Found)> {
    let mut found = Found { kind: format::of(bytes, &settings.limits)?, remarks: Vec::new() };
    let book = match found.kind {
        FileFormat::Xlsx => xlsx::read(bytes, settings)?,
        FileFormat::Xls => with_calamine::read_xls(bytes, settings)?,
        FileFormat::Xlsb => with_calamine::read_xlsb(bytes, settings)?,
        FileFormat::Ods => with_calamine::read_ods(bytes, settings)?,
        FileFormat::Csv => {
            let (book, warning) =
                csv::read(bytes, matches!(extension, "csv" | "tsv" | "tab"), dialect, settings)?;
            let guessed = |words: String| Remark {
                kind: RemarkKind::Guessed,
                cell: None,
                message: words.into(),
            };
            found.remarks.extend(warning.map(guessed));
            book
        }
    };
    Ok((book, found))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
