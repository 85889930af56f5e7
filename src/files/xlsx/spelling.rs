//! What a file's formulas spell otherwise than a user does: `_x000A_` for a character that XML
//! cannot hold, and `_xlnm.` before a built-in name such as `Print_Area`.

use super::xml::{escaped_unit, unescape_units};

const BUILT_IN: &str = "_xlnm.";

/// Whether some formula in this stretch of a sheet may need [`plain`]. Hardly any does, so asking
/// once for many spares each of them the search.
pub fn may_be_in(bytes: &[u8]) -> bool {
    memchr::memchr_iter(b'_', bytes).any(|place| {
        bytes[place..].starts_with(BUILT_IN.as_bytes()) || escaped_unit(&bytes[place..]).is_some()
    })
}

/// The formula as a user would write it.
pub fn plain(formula: &str) -> String {
    let stretch = |(place, stretch): (usize, &str)| {
        let is_in_quotes = place % 2 == 1;
        if is_in_quotes {
            unescape_units(stretch).replace('"', "\"\"")
        } else {
            plain_names(&stretch.replace(BUILT_IN, ""))
        }
    };
    formula.split('"').enumerate().map(stretch).collect::<Vec<_>>().join("\"")
}

/// Lists from SharePoint have columns that are really named like `Due_x0020_Date`, so outside
/// quotes only what a writer had to escape is taken as escaped.
fn plain_names(mut rest: &str) -> String {
    let mut text = String::new();
    while let Some(next) = rest.chars().next() {
        let escaped = escaped_unit(rest.as_bytes()).and_then(|unit| char::from_u32(unit.into()));
        let (character, length) = match escaped {
            Some(character) if character.is_control() || character == '_' => (character, 7),
            _ => (next, next.len_utf8()),
        };
        text.push(character);
        rest = &rest[length..];
    }
    text
}
