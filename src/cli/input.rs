//! Files, and standard input, which may never end.

use std::io::{self, BufRead, Read};
use std::path::Path;

use foglio::{Error, ErrorKind, Limits, Options, Workbook};

use super::words::{file_error, message, wrong_call};

/// Far more than a formula within the default limit takes.
const LEAST_BOUND: u64 = 16 << 20;

/// Whether a file's name is `-`, which stands for standard input or output.
pub fn is_stream(file: &Path) -> bool {
    file.as_os_str() == "-"
}

/// The workbook in a file, or on standard input.
pub fn open(file: &Path, options: &Options) -> Result<Workbook, Error> {
    if !is_stream(file) {
        return Workbook::open_with(file, options);
    }
    Workbook::from_reader(io::stdin().lock(), options)
        .map_err(|error| error.about("standard input"))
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
    let most = limits.formula_length.saturating_mul(4).max(LEAST_BOUND);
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
            Ok(_) => Some(Ok(String::from_utf8_lossy(&line).trim_end().to_string())),
            Err(error) => Some(Err(file_error(error))),
        }
    })
}
