//! `foglio show`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use rustc_hash::FxHashMap;
use unicode_width::UnicodeWidthStr;

use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status};
use crate::book::Mode;
use crate::syntax::{Area, Cell, column_name};
use crate::value::Scalar;
use crate::value::format::Format;
use crate::{Error, Lang, Workbook};

/// More cells than anyone reads as a table.
const MOST_CELLS: u64 = 5_000_000;
/// A longer text runs on over its neighbours instead of widening its column.
const WIDEST: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio show workbooks/games.xlsx Minesweeper_Tags")]
pub struct Show {
    /// The workbook
    file: PathBuf,
    /// A range, a defined name or a sheet [default: the whole first sheet]
    range: Option<String>,
    /// Print the formulas instead of their values
    #[arg(long)]
    formulas: bool,
    #[command(flatten)]
    edits: Edits,
}

impl Show {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.edits.open(Some(&self.file), common)?;
        let status = show(
            &mut BufWriter::new(io::stdout().lock()),
            &mut workbook,
            self.range.as_deref(),
            self.formulas,
        )?;
        output::warn(&workbook);
        Ok(status)
    }
}

/// Prints a range or a sheet; without either, the selected sheet.
pub fn show(
    out: &mut impl Write,
    workbook: &mut Workbook,
    range: Option<&str>,
    formulas: bool,
) -> Outcome {
    use crate::syntax::NameResolver;
    let asked = match range {
        None => Area::whole(workbook.sheet),
        Some(range) => {
            let sheet = workbook.book().directory.sheet(range).map(Area::whole);
            workbook.locate(range).or_else(|error| sheet.ok_or(error))?
        }
    };
    let calculated = if formulas { Ok(()) } else { workbook.calculate(asked) };
    let used = workbook.book().sheet(asked.sheet).used(asked.sheet);
    let clipped =
        if asked.size() > 10_000 { used.and_then(|used| used.overlap(asked)) } else { Some(asked) };
    if let Some(area) = clipped {
        if area.size() > MOST_CELLS {
            return Err(Error::argument(format!(
                "{} is too large to print: name a range",
                workbook.address(area)
            ))
            .into());
        }
        table(out, area, &texts(workbook, area, formulas))?;
    }
    out.flush()?;
    calculated?;
    Ok(Status::Fine)
}

/// What each cell displays, row by row, and whether it is set to the right.
fn texts(workbook: &Workbook, area: Area, formulas: bool) -> Vec<(String, bool)> {
    let (book, locale, mut formats) =
        (workbook.book(), workbook.engine.locale(), FxHashMap::default());
    let text = |cell: Cell| {
        if let Some(formula) = book.formula(book.anchor(cell), locale.lang).filter(|_| formulas) {
            return match book.shape(book.anchor(cell)).map(|shape| &shape.mode) {
                Some(Mode::Array | Mode::Table(_)) => (format!("{{={formula}}}"), false),
                _ if book.anchor(cell) != cell => (String::new(), false),
                _ => (format!("={formula}"), false),
            };
        } else if book.next_pending(cell.into(), cell).is_some() {
            return ("?".into(), false);
        }
        let (value, code) = (book.value(cell), book.format(cell));
        let shown = match formats.entry(code).or_insert_with(|| Format::parse(code, Lang::En)) {
            Some(format) if !value.is_blank() && value.ok().is_ok() => format.apply(value, locale),
            _ => Some(value.display(locale.lang)),
        };
        (shown.unwrap_or_else(|| "####".into()), matches!(value, Scalar::Number(_)))
    };
    area.cells().map(text).map(|(text, right)| (output::printable(&text), right)).collect()
}

fn table(out: &mut impl Write, area: Area, texts: &[(String, bool)]) -> io::Result<()> {
    let heading: Vec<_> = area.col_span().map(|col| (column_name(col), false)).collect();
    let rows = || [&heading[..]].into_iter().chain(texts.chunks(area.cols()));
    let claim = |row: &[(String, bool)], col: usize| {
        let runs_on = row[col].0.width() > WIDEST
            && row[col + 1..].iter().take(3).all(|next| next.0.is_empty());
        if runs_on { 0 } else { row[col].0.width() }
    };
    let widths: Vec<_> =
        (0..area.cols()).map(|col| rows().map(|row| claim(row, col)).max().unwrap_or(0)).collect();
    let margin = (area.bottom + 1).to_string().len();
    let labels =
        [String::new()].into_iter().chain(area.row_span().map(|row| (row + 1).to_string()));
    for (label, row) in labels.zip(rows()) {
        let (mut line, mut start, mut reached) = (format!("{label:>margin$}"), margin + 2, margin);
        for ((text, right), width) in row.iter().zip(&widths) {
            if !text.is_empty() {
                let place = start + if *right { width.saturating_sub(text.width()) } else { 0 };
                let gap = place.saturating_sub(reached).max(1);
                line.extend(std::iter::repeat_n(' ', gap).chain(text.chars()));
                reached += gap + text.width();
            }
            start += width + 2;
        }
        writeln!(out, "{}", line.trim_end())?;
    }
    Ok(())
}
