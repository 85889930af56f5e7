//! Text in aligned columns.

use unicode_width::UnicodeWidthStr;

/// What stands in one row of one column.
#[derive(Clone, Default)]
pub struct Entry {
    pub text: String,
    pub is_right: bool,
    /// Whether it runs on over its neighbours, instead of widening its column.
    pub runs_on: bool,
}

pub fn left(text: impl Into<String>) -> Entry {
    Entry { text: text.into(), ..Entry::default() }
}

pub fn right(text: impl Into<String>) -> Entry {
    Entry { is_right: true, ..left(text) }
}

/// A line for each row, with two spaces between the columns.
pub fn aligned(rows: &[Vec<Entry>]) -> impl Iterator<Item = String> {
    let mut widths = vec![0; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for row in rows {
        for (entry, width) in row.iter().zip(&mut widths).filter(|(entry, _)| !entry.runs_on) {
            *width = entry.text.width().max(*width);
        }
    }
    rows.iter().map(move |row| line(row, &widths))
}

fn line(row: &[Entry], widths: &[usize]) -> String {
    let (mut line, mut start, mut reached) = (String::new(), 0, 0);
    for (Entry { text, is_right, .. }, width) in row.iter().zip(widths) {
        if !text.is_empty() {
            let place = start + if *is_right { width.saturating_sub(text.width()) } else { 0 };
            // A text that ran on still keeps a space between itself and the next.
            let gap = place.saturating_sub(reached).max(usize::from(!line.is_empty()));
            line.extend(std::iter::repeat_n(' ', gap).chain(text.chars()));
            reached += gap + text.width();
        }
        start += width + 2;
    }
    line.trim_end().into()
}
