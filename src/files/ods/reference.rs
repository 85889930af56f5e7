//! OpenFormula's references, as in `[$Sheet.A1:.B2]`.

use crate::files::xlsx::cells::address;
use crate::syntax::{Cell, MAX_COLS, MAX_ROWS, Unreadable, column_name, quote_sheet};
use crate::value::message;

pub fn unquoted(name: &str) -> String {
    let inside = name.strip_prefix('\'').and_then(|name| name.strip_suffix('\''));
    inside.map_or_else(|| name.into(), |inside| inside.replace("''", "'"))
}

/// Splits `text` at its first `mark` that is not in single quotes.
pub fn split(text: &str, mark: char) -> Option<(&str, &str)> {
    let mut in_quotes = false;
    text.split_once(|c| {
        in_quotes ^= c == '\'';
        c == mark && !in_quotes
    })
}

/// A cell, a row or a column, as it reads from A1 if it read so from `base`.
fn moved(place: &str, base: Cell) -> Option<String> {
    let letters_end = place.rfind(|c: char| c.is_ascii_alphabetic()).map_or(0, |last| last + 1);
    let (col, row) = place.split_at(letters_end);
    let stays = |part: &str| part.is_empty() || part.starts_with('$') || base == Cell::default();
    let mut text = String::from(col);
    if !stays(col) {
        let col = u32::from(address(format!("{col}1").as_bytes())?.col);
        text = column_name(((col + MAX_COLS - u32::from(base.col)) % MAX_COLS) as u16);
    }
    if stays(row) {
        return Some(text + row);
    }
    let row = address(format!("A{row}").as_bytes())?.row;
    Some(format!("{text}{}", (row + MAX_ROWS - base.row) % MAX_ROWS + 1))
}

/// What stands in square brackets, such as `$'My sheet'.$A$1:.B2`.
pub fn reference(inside: &str, base: Cell) -> Result<String, Unreadable> {
    if inside.contains("#REF!") {
        return Ok("#REF!".into());
    } else if let Some((file, _)) = split(inside, '#') {
        return Err(Unreadable::in_another_file(file));
    }
    let corner = |corner: &str| {
        let (sheet, place) = corner.rsplit_once('.')?;
        Some((unquoted(sheet.trim_start_matches('$')), moved(place, base)?))
    };
    let translated = || {
        let (first, last) = split(inside, ':').map_or((inside, None), |(a, b)| (a, Some(b)));
        let (mut sheets, mut cells) = corner(first)?;
        if let Some(last) = last {
            let (last_sheet, last) = corner(last)?;
            cells = format!("{cells}:{last}");
            if !last_sheet.is_empty() && last_sheet != sheets {
                sheets = format!("{sheets}:{last_sheet}");
            }
        }
        Some(if sheets.is_empty() { cells } else { format!("{}!{cells}", quote_sheet(&sheets)) })
    };
    translated().ok_or_else(|| {
        message!(
            "foglio cannot read the reference [{inside}]",
            "foglio non sa leggere il riferimento [{inside}]"
        )
        .into()
    })
}
