//! Reading from a stream, and saving with the notes as data.

use std::io::Read;
use std::path::Path;

use super::{Options, Warning, Workbook};
use crate::Result;
use crate::files::{self, Remark};

/// A file that was written to memory.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saved {
    /// Its content.
    pub bytes: Vec<u8>,
    /// What it could not take.
    pub notes: Vec<Warning>,
}

impl Workbook {
    /// Reads a file from a stream such as standard input, to its end or to the `bytes` limit. It
    /// has no name to tell that text is meant as a table, so that is taken for granted.
    pub fn from_reader(reader: impl Read, options: &Options) -> Result<Self> {
        Self::read(files::drain(reader, 0, options.limits.bytes)?, "csv", options)
    }

    /// Whether it was read from a CSV or TSV file.
    pub fn is_csv(&self) -> bool {
        self.file.is_some() && self.found.kind == files::FileFormat::Csv
    }

    /// What [`Workbook::save`] writes in an .xlsx file. A workbook that was read with its macros
    /// keeps them, and is then an .xlsm file.
    pub fn to_xlsx(&mut self) -> Result<Saved> {
        let (bytes, notes) = self.xlsx_and_notes()?;
        Ok(Saved { bytes, notes: self.warnings_of(&notes) })
    }

    /// What [`Workbook::save`] writes in a .csv file: the values of the selected sheet.
    pub fn to_csv(&mut self) -> Result<Saved> {
        let (bytes, notes) = self.csv_and_notes(self.csv_style())?;
        Ok(Saved { bytes, notes: self.warnings_of(&notes) })
    }

    /// [`Workbook::save`], with its notes as data, in both languages.
    pub fn save_with_details(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let notes = self.save_and_notes(path.as_ref())?;
        Ok(self.warnings_of(&notes))
    }

    fn warnings_of(&self, notes: &[Remark]) -> Vec<Warning> {
        notes.iter().map(|note| self.warning_of(note)).collect()
    }
}
