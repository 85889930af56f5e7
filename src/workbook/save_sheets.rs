//! Every sheet as a CSV file of its own.

use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;

use super::Workbook;
use crate::error::{Error, Result};
use crate::files::csv;

impl Workbook {
    /// Calculates the workbook, and writes each sheet's values in `folder`, which is made if need
    /// be. It gives the files in the sheets' order. Each is named after its sheet, as `Prices.csv`,
    /// with `_` for what some system does not allow in a name.
    ///
    /// Nothing is written unless every sheet can be calculated.
    pub fn save_sheets(&mut self, folder: impl AsRef<Path>) -> Result<Vec<PathBuf>> {
        let folder = folder.as_ref();
        self.calculate_to_save(&self.book().whole_sheets())?;
        std::fs::create_dir_all(folder).map_err(|e| Error::file(e).about(folder.display()))?;
        let names = file_names(&self.sheet_names());
        let paths: Vec<_> = names.iter().map(|name| folder.join(name)).collect();
        let sheets: Vec<_> = self.book().own_sheets().collect();
        for (sheet, path) in sheets.into_iter().zip(&paths) {
            let limits = &self.engine.settings().limits;
            let bytes = csv::write(self.book(), sheet, self.csv_style(), limits)?;
            self.write_file(path, bytes)?;
        }
        Ok(paths)
    }
}

/// Names that no system takes for a path or a device, and that differ by more than letter case.
fn file_names(sheets: &[&str]) -> Vec<String> {
    let mut taken = FxHashSet::default();
    let name = |(sheet, place): (&&str, usize)| {
        let allowed = |c: char| if c.is_control() || r#"<>:"/\|?*"#.contains(c) { '_' } else { c };
        let mut stem: String = sheet.chars().take(50).map(allowed).collect();
        if is_reserved(stem.split('.').next().unwrap_or_default()) {
            stem.insert(0, '_');
        }
        while !taken.insert(stem.to_lowercase()) {
            stem += &format!(" {place}");
        }
        stem + ".csv"
    };
    sheets.iter().zip(1..).map(name).collect()
}

/// For what comes before a name's first dot. Without any the file is hidden, and Windows keeps a
/// few words for its devices.
fn is_reserved(start: &str) -> bool {
    let start = start.trim_end().to_lowercase();
    let is_port = start.len() == 4
        && (start.starts_with("com") || start.starts_with("lpt"))
        && start.ends_with(|c: char| c.is_ascii_digit());
    is_port || ["", "con", "prn", "aux", "nul"].contains(&&*start)
}
