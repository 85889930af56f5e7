//! An Italian formula that was typed with commas between its arguments.

use super::parse::read;
use super::{Source, SyntaxError};
use crate::value::{Lang, Remedy, message};

/// If semicolons would mend the formula, makes the mended one the error's help.
pub(super) fn add_help(error: &mut SyntaxError, text: &str, source: Source) {
    let Some(mended) = with_semicolons(text, source) else { return };
    error.help = Some(message!(
        "in Italian a comma marks decimals, and a semicolon goes between arguments: write {mended}",
        "la virgola separa i decimali, e tra gli argomenti va il punto e virgola: scrivi {mended}"
    ));
    // `MAX(A1,A2)` is also good English.
    if let Some(Remedy::Lang(lang)) = error.remedy {
        error.remedy = Some(Remedy::PartlyLang(lang));
    }
}

/// For an Italian formula that does not parse: the same with semicolons for its commas, if that does.
pub fn with_semicolons(text: &str, source: Source) -> Option<String> {
    if !source.typed || source.lang != Lang::It || !text.contains(',') || read(text, source).is_ok()
    {
        return None;
    }
    // Whoever has typed a semicolon knows of them, so a comma between digits is likelier a decimal.
    let keeps_decimals = text.contains(';');
    let tries = [keeps_decimals, !keeps_decimals].into_iter();
    tries.map(|keep| replace_commas(text, keep)).find(|mended| read(mended, source).is_ok())
}

/// Replaces the commas in round brackets, but for those in quotes, arrays and tables' columns.
fn replace_commas(text: &str, keeps_decimals: bool) -> String {
    let (mut mended, mut closer, mut depth) = (String::new(), None, 0);
    for (place, c) in text.char_indices() {
        match (closer, c) {
            (Some(end), _) if c == end => closer = None,
            (Some(_), _) => {}
            (None, '"' | '\'') => closer = Some(c),
            (None, '{') => closer = Some('}'),
            (None, '[') => closer = Some(']'),
            (None, '(') => depth += 1,
            (None, ')') => depth -= 1,
            (None, ',') if depth > 0 && !(keeps_decimals && is_decimal_mark(text, place)) => {
                mended.push(';');
                continue;
            }
            _ => {}
        }
        mended.push(c);
    }
    mended
}

/// Whether the comma at `place` stands between digits, of which the first are no cell's row.
fn is_decimal_mark(text: &str, place: usize) -> bool {
    let before = text[..place].trim_end_matches(|c: char| c.is_ascii_digit());
    before.len() < place
        && !before.ends_with(|c: char| c.is_alphabetic() || c == '$')
        && text[place + 1..].starts_with(|c: char| c.is_ascii_digit())
}
