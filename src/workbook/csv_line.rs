//! Values as a line of CSV.

use super::Value;
use crate::Lang;
use crate::files::csv;

/// One line of CSV with its line break, separated as that edition of Excel expects. An array is
/// the text of its constant. Text that a spreadsheet would run as a formula gets a `'` in front.
pub fn csv_line<'a>(values: impl IntoIterator<Item = &'a Value>, lang: Lang) -> String {
    let field = |value: &Value| value.as_text().map_or_else(|| value.in_lang(lang), csv::guarded);
    csv::line(values.into_iter().map(field), lang.list_mark() as u8)
}
