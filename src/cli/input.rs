//! Lines from standard input, which may never end.

use std::io::{BufRead, Read};

use foglio::{Error, ErrorKind, Limits};

use super::words::{file_error, message};

/// Far more than a formula within the default limit takes.
const LEAST_BOUND: u64 = 16 << 20;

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
