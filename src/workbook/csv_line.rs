//! Values as a line of CSV.

use super::Value;
use crate::Lang;
use crate::files::csv::needs_guard;

/// One line of CSV with its line break, separated as that edition of Excel expects. An array is
/// the text of its constant. Text that a spreadsheet would run as a formula gets a `'` in front.
pub fn csv_line<'a>(values: impl IntoIterator<Item = &'a Value>, lang: Lang) -> String {
    let mut line = String::new();
    for (place, value) in values.into_iter().enumerate() {
        if place > 0 {
            line.push(lang.list_mark());
        }
        let text = value.in_lang(lang);
        let guard = if value.as_text().is_some_and(needs_guard) { "'" } else { "" };
        if text.contains([lang.list_mark(), '"', '\n', '\r']) {
            line += &format!("\"{guard}{}\"", text.replace('"', "\"\""));
        } else {
            line.extend([guard, &text]);
        }
    }
    line + "\n"
}
