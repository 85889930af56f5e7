//! Files, and standard input, which may never end.

use std::io::{self, BufRead, Read};
use std::path::Path;

use foglio::{Error, ErrorKind, Limits, Options, Workbook};

use super::words::{file_error, message, wrong_call};

/// The bytes that a line may always have: far more than a formula within the default limit takes.
const LONG_LINE: u64 = 16 << 20;

/// Whether a file's name is `-`, which stands for standard input or output.
pub fn is_stream(file: &Path) -> bool {
    file.as_os_str() == "-"
}

/// The end of a file's name, in lower case and without its dot.
pub fn extension(file: &Path) -> String {
    file.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether two paths lead to one file that exists.
pub fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|other| other == first))
}

/// The workbook in a file, or on standard input.
pub fn open(file: &Path, options: &Options) -> Result<Workbook, Error> {
    if !is_stream(file) {
        return Workbook::open_with(file, options);
    }
    Workbook::from_reader(io::stdin().lock(), options)
        .map_err(|error| error.about("standard input"))
}

/// [`open`], with a sheet selected if one is named.
pub fn open_at(file: &Path, sheet: Option<&str>, options: &Options) -> Result<Workbook, Error> {
    let mut workbook = open(file, options)?;
    if let Some(sheet) = sheet {
        workbook.select_sheet(sheet)?;
    }
    Ok(workbook)
}

/// For a command that is about to read its own lines from standard input.
pub fn refuse_stream(file: Option<&Path>) -> Result<(), Error> {
    if file.is_some_and(is_stream) {
        return Err(wrong_call(message!(
            "standard input cannot hold both the workbook and the lines to carry out",
            "lo standard input non può contenere sia la cartella di lavoro sia le righe da eseguire"
        )));
    }
    Ok(())
}

/// The lines of `input`. One that is too long to be meant is an error, and is not read to its end.
pub fn lines(
    mut input: impl BufRead,
    limits: Limits,
) -> impl Iterator<Item = Result<String, Error>> {
    let most = limits.formula_length.saturating_mul(4).max(LONG_LINE);
    std::iter::from_fn(move || {
        let mut line = Vec::new();
        match input.by_ref().take(most).read_until(b'\n', &mut line) {
            Ok(0) => None,
            Ok(length) if length as u64 == most => Some(Err(Error::new(
                ErrorKind::Limit,
                message!(
                    "a line of the input is longer than {most} bytes",
                    "una riga dell'input è più lunga di {most} byte"
                ),
            ))),
            Ok(_) => {
                // Some programs on Windows start a text with a byte order mark.
                let line = String::from_utf8_lossy(&line);
                Some(Ok(line.trim_start_matches('\u{feff}').trim_end().into()))
            }
            Err(error) => Some(Err(file_error(error))),
        }
    })
}
