//! The files that a class handed in.

use std::path::{Path, PathBuf};

use foglio::{Error, Result};

use crate::cli::input::{extension, is_same_file};
use crate::cli::words::{file_error, message};

const WORKBOOKS: [&str; 8] = ["xlsx", "xlsm", "xltx", "xltm", "xlsb", "xls", "ods", "ots"];

/// The files that the arguments stand for, and an error for each argument that stands for none.
/// A folder or a wildcard leaves out the `key`.
pub fn find(arguments: &[PathBuf], key: Option<&Path>) -> (Vec<PathBuf>, Vec<Error>) {
    let (mut files, mut errors) = (Vec::new(), Vec::new());
    for argument in arguments {
        let is_wildcard = !argument.exists() && argument.to_string_lossy().contains(['*', '?']);
        if !is_wildcard && !argument.is_dir() {
            // The shell's own `*.xlsx` takes in the lock file of a workbook that is open.
            if arguments.len() == 1 || !is_lock_file(argument) {
                files.push(argument.clone());
            }
            continue;
        }
        let mut found = Vec::new();
        let starts = if is_wildcard { matching(argument) } else { entries(argument) };
        match starts {
            Ok(paths) => add_workbooks(paths, &mut found, &mut errors),
            Err(error) => {
                errors.push(error.about(argument.display()));
                continue;
            }
        }
        found.retain(|file| key.is_none_or(|key| !is_same_file(key, file)));
        if found.is_empty() {
            let cause =
                message!("no workbook was found", "non è stato trovato nessun file da correggere");
            errors.push(file_error(cause).about(argument.display()));
        }
        files.append(&mut found);
    }
    (files, errors)
}

fn matching(wildcard: &Path) -> Result<Vec<PathBuf>> {
    // Only `*` and `?` are wild, as on Windows, so that a folder can be called `[3A]`.
    let pattern = wildcard.to_string_lossy().replace('[', "[[]");
    let options = glob::MatchOptions { case_sensitive: false, ..Default::default() };
    let paths = glob::glob_with(&pattern, options).map_err(file_error)?;
    paths.map(|path| path.map_err(file_error)).collect()
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = folder.read_dir().map_err(file_error)?;
    entries.map(|entry| entry.map(|entry| entry.path()).map_err(file_error)).collect()
}

/// Adds the workbooks among `paths` and in their folders, in the order of their names.
fn add_workbooks(mut paths: Vec<PathBuf>, found: &mut Vec<PathBuf>, errors: &mut Vec<Error>) {
    paths.sort();
    for path in paths {
        if is_lock_file(&path) || name(&path).starts_with('.') {
            continue;
        }
        // A link to a folder may lead round in a circle.
        if path.is_dir() && !path.is_symlink() {
            match entries(&path) {
                Ok(inside) => add_workbooks(inside, found, errors),
                Err(error) => errors.push(error.about(path.display())),
            }
        } else if WORKBOOKS.contains(&&*extension(&path)) {
            found.push(path);
        }
    }
}

/// What Excel and LibreOffice put beside a workbook that is open.
fn is_lock_file(path: &Path) -> bool {
    ["~$", ".~lock."].iter().any(|start| name(path).starts_with(start))
}

pub fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into()
}
