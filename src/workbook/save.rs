//! Saving a workbook with fresh results.

use std::path::Path;

use rustc_hash::FxHashSet;

use super::{Warning, Workbook};
use crate::calc::Notice;
use crate::error::{Error, Result};
use crate::files::csv::{self, CsvStyle};
use crate::files::xlsx::save::{self, Changes};
use crate::files::{self, Remark, WarningKind};
use crate::syntax::{Area, NameResolver};
use crate::value::message;

/// Extensions that promise another content than an .xlsx file or a CSV.
const OTHER_FORMATS: &str =
    "xls xlt xlsb ods ots fods numbers xml htm html pdf txt json parquet md doc docx";
const XLSX_AND_KIN: [&str; 5] = ["xlsx", "xlsm", "xltx", "xltm", "xlam"];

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
    /// Calculates the workbook and writes it. The result is a line for each thing that the file
    /// could not take, fit to show a user; often there is none.
    ///
    /// A workbook read from an .xlsx or .xlsm file is written as that file with the edits and
    /// fresh results, and all else as it was. Any other becomes a new .xlsx file. A path that ends
    /// in `.csv` or `.tsv` gets the values of the selected sheet.
    ///
    /// The file is replaced in one step, so it may be the one that was opened, unless another
    /// program has changed that since. After a failure, such as a cycle or a full disk, it is as
    /// it was.
    ///
    /// ```
    /// # let folder = tempfile::tempdir().unwrap();
    /// # let path = folder.path().join("squares.xlsx");
    /// let mut book = foglio::Workbook::new();
    /// book.enter("A1:A3", "=ROW()^2")?;
    /// for note in book.save(&path)? {
    ///     eprintln!("{note}");
    /// }
    /// assert_eq!(foglio::Workbook::open(&path)?.get("A3")?, 9.into());
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<Vec<String>> {
        Ok(self.save_with_details(path)?.iter().map(ToString::to_string).collect())
    }

    /// [`Workbook::save`], with its notes as data, in both languages.
    pub fn save_with_details(&mut self, path: impl AsRef<Path>) -> Result<Vec<Warning>> {
        let path = path.as_ref();
        let (bytes, notes) = match files::extension(path).as_str() {
            "csv" => self.csv_and_notes(self.csv_style())?,
            "tsv" => self.csv_and_notes(self.csv_style().with_tabs())?,
            extension => {
                self.check_extension(extension).map_err(|error| error.about(path.display()))?;
                self.xlsx_and_notes()?
            }
        };
        self.write_file(path, bytes)?;
        Ok(self.warnings_of(&notes))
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

    fn warnings_of(&self, notes: &[Remark]) -> Vec<Warning> {
        notes.iter().map(|note| self.warning_of(note)).collect()
    }

    /// Notes where the file lies that it has just been read from.
    pub(super) fn opened_from(mut self, path: &Path) -> Self {
        self.engine.book.path = std::path::absolute(path).ok();
        self.found.origin = self.file.clone().and_then(|bytes| files::Origin::new(path, bytes));
        self
    }

    /// Replaces a file, unless it is the one that was opened and has been changed since.
    pub(super) fn write_file(&mut self, path: &Path, bytes: Vec<u8>) -> Result<()> {
        let Some(origin) = self.found.origin.as_ref().filter(|origin| origin.is_at(path)) else {
            return files::replace(path, &bytes);
        };
        if origin.has_changed().map_err(|error| Error::file(error).about(path.display()))? {
            let cause = message!(
                "the file has changed since it was opened, so it is not overwritten; \
                 save under another name",
                "il file è cambiato da quando è stato aperto, quindi non viene sovrascritto; \
                 salva con un altro nome"
            );
            return Err(Error::file(cause).about(path.display()));
        }
        files::replace(path, &bytes)?;
        self.found.origin = files::Origin::new(path, bytes.into());
        Ok(())
    }

    /// The file that it was read from, if that can be patched.
    pub(super) fn own_xlsx(&self) -> Option<&[u8]> {
        self.file
            .as_deref()
            .map(Vec::as_slice)
            .filter(|_| self.found.kind == files::FileFormat::Xlsx)
    }

    fn check_extension(&self, extension: &str) -> Result<()> {
        let of_file = |file| save::extension(file, self.engine.settings());
        let right = self.own_xlsx().map_or(Ok("xlsx"), of_file)?;
        let cause = if OTHER_FORMATS.split(' ').any(|other| other == extension) {
            message!(
                "foglio writes no .{extension} files; end the name in .{right}, .csv or .tsv",
                "foglio non scrive file .{extension}; fai finire il nome in .{right}, .csv o .tsv"
            )
        } else if extension != right && XLSX_AND_KIN.contains(&extension) {
            let what = match right {
                "xlsx" => {
                    message!("a workbook without macros", "una cartella di lavoro senza macro")
                }
                "xltx" => message!("a template", "un modello"),
                _ => message!("a macro-enabled file", "un file con macro"),
            };
            message!(
                "Excel does not open {} that is named .{extension}; end the name in .{right}",
                "Excel non apre {} che si chiama .{extension}; fai finire il nome in .{right}",
                what
            )
        } else {
            return Ok(());
        };
        Err(Error::argument(cause))
    }

    /// Calculates what is about to be written, and warns if that replaces the results of another
    /// region's Excel.
    pub(super) fn calculate_to_save(&mut self, areas: &[Area]) -> Result<()> {
        self.require(areas)?;
        if !self.found.remarks.iter().any(|remark| remark.kind == WarningKind::OtherLocale) {
            self.found.remarks.extend(self.remark_on_locale());
        }
        Ok(())
    }

    /// The bytes of the workbook as an .xlsx file with fresh results, and what it could not take.
    pub(crate) fn xlsx_and_notes(&mut self) -> Result<(Vec<u8>, Vec<Remark>)> {
        self.calculate_to_save(&self.book().whole_sheets())?;
        // A formula on a cycle is one that a file can hold like any other.
        let mut kept = self.engine.kept.clone();
        kept.retain(|cell, _| self.engine.notices.get(cell) != Some(&Notice::InCycle));
        let (kept, settings) = (&kept, self.engine.settings());
        if let Some(file) = self.own_xlsx() {
            let (edited, defined) = (Some(&self.edited), &self.defined);
            let changes =
                Changes { edited, defined, kept, as_values: &FxHashSet::default(), settings };
            return save::patch(file, self.book(), &changes);
        }
        let was_typed = |cell| self.file.is_none() || self.edited.contains(&cell);
        let (bytes, mut notes) = save::new_xlsx(self.book(), was_typed, kept, settings)?;
        let lost = match self.found.kind {
            files::FileFormat::Xlsx => return Ok((bytes, notes)),
            files::FileFormat::Csv => message!(
                "a CSV file has no styles, so only its values are carried over",
                "un file CSV non ha stili, quindi sono trasferiti solo i valori"
            ),
            _ => message!(
                "styles, column widths, charts, pictures, comments, validation, tables, pivot \
                 tables, macros, protection and the hiding of sheets are not carried over",
                "non sono trasferiti stili, larghezze delle colonne, grafici, immagini, commenti, \
                 convalide, tabelle, tabelle pivot, macro, protezione e lo stato nascosto dei fogli"
            ),
        };
        let note =
            message!("this is a new .xlsx file: {}", "questo è un nuovo file .xlsx: {}", lost);
        notes.insert(0, Remark::not_saved(note));
        Ok((bytes, notes))
    }

    /// The bytes of the selected sheet's values as a CSV file, and what it could not take.
    fn csv_and_notes(&mut self, style: CsvStyle) -> Result<(Vec<u8>, Vec<Remark>)> {
        self.calculate_to_save(&[Area::whole(self.sheet)])?;
        let bytes = csv::write(self.book(), self.sheet, style, &self.engine.settings().limits)?;
        let (name, count) =
            (self.book().directory.sheet_name(self.sheet), self.sheet_names().len());
        let mut notes = Vec::new();
        if count > 1 {
            notes.push(Remark::not_saved(message!(
                "only the sheet {name} is written, of the workbook's {count}",
                "è scritto solo il foglio {name}, dei {count} della cartella di lavoro"
            )));
        }
        Ok((bytes, notes))
    }
}
