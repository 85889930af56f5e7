//! Files in, results out.

mod binary;
mod budget;
mod common_rules;
pub mod csv;
mod draft;
mod format;
mod iso_moment;
mod number_format;
mod ods;
mod origin;
mod refusals;
mod remark;
mod replace;
mod saved_values;
mod xls;
mod xlsb;
pub mod xlsx;

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub use format::FileFormat;
pub use number_format::{FormatKind, FormatKinds, TEXT_FORMAT, format_place};
pub use origin::Origin;
pub use remark::{Remark, WarningKind};
pub use replace::replace;

use crate::book::Book;
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::syntax::Area;
use crate::value::{Limit, LimitExceeded};
use budget::Budget;

/// What reading a file found, apart from its book.
#[derive(Clone, Debug, Default)]
pub struct Found {
    pub kind: FileFormat,
    pub remarks: Vec<Remark>,
    /// The rows and columns that are formatted as text, also where they have no cells yet.
    pub text_lines: Vec<Area>,
    /// The other files that it links to, as it names them.
    pub links: Vec<String>,
    /// Where the file lies, if it was opened by its path.
    pub origin: Option<Origin>,
}

/// A file's bytes.
pub fn load(path: &Path, most_bytes: u64) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(Error::file)?;
    let size = file.metadata().map_or(0, |about| about.len());
    drain(file, size, most_bytes)
}

/// The bytes of what is expected to have `size` of them. It may be a pipe, and so have no end.
pub fn drain(source: impl Read, size: u64, most_bytes: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if size <= most_bytes {
        bytes.try_reserve_exact(size as usize).map_err(Error::file)?;
        source.take(most_bytes.saturating_add(1)).read_to_end(&mut bytes).map_err(Error::file)?;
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
    let budget = Budget::new(&settings.limits);
    // The file stays in memory, to be patched when it is saved.
    budget.charge(0, bytes.len() as u64)?;
    let mut found = Found { kind: format::of(bytes, &budget)?, ..Found::default() };
    let mut book = match found.kind {
        FileFormat::Xlsx => xlsx::read(bytes, settings, &budget, &mut found)?,
        FileFormat::Xls => xls::read(bytes, &budget)?.finish(&mut found)?,
        FileFormat::Xlsb => xlsb::read(bytes, &budget)?.finish(&mut found)?,
        FileFormat::Ods => ods::read(bytes, &budget, &mut found)?,
        FileFormat::Csv => {
            let named_csv = matches!(extension, "csv" | "tsv" | "tab");
            csv::read(bytes, named_csv, dialect, settings, &budget, &mut found)?
        }
    };
    book.text_bytes = budget.text_bytes();
    Ok((book, found))
}

/// In lower case, and empty if there is none.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}
