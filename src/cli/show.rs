//! `foglio show`

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use foglio::{Address, CellView, Lang, Result, Value, Workbook};
use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::columns::{Entry, aligned, left, right};
use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status, printable};
use super::words::{message, wrong_call};

/// More cells than anyone reads as a table.
const MOST_CELLS: u64 = 5_000_000;
/// A longer text runs on over its neighbours instead of widening its column.
const WIDEST: usize = 24;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio show workbooks/games.xlsx Minesweeper_Tags")]
pub struct Show {
    /// The workbook; - is standard input
    file: PathBuf,
    /// A range, a defined name or a sheet [default: the whole first sheet]
    range: Option<String>,
    /// Print the formulas instead of their values
    #[arg(long)]
    formulas: bool,
    #[command(flatten)]
    edits: Edits,
}

/// How the cells are printed.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Values,
    Formulas,
    Json,
}

impl Form {
    /// JSON holds the formulas anyway.
    pub fn of(json: bool, formulas: bool) -> Self {
        match (json, formulas) {
            (true, _) => Self::Json,
            (_, true) => Self::Formulas,
            _ => Self::Values,
        }
    }
}

impl Show {
    pub fn run(self, common: &Common) -> Outcome {
        let mut workbook = self.edits.open(Some(&self.file), common)?;
        let (mut out, form) =
            (BufWriter::new(io::stdout().lock()), Form::of(common.json, self.formulas));
        let status = show(&mut out, &mut workbook, self.range.as_deref(), form)?;
        output::warn(&workbook);
        Ok(status)
    }
}

/// Prints a range or a sheet; without either, the selected sheet. A cell without a value is a
/// failure, but only after the others are printed.
pub fn show(
    out: &mut impl Write,
    workbook: &mut Workbook,
    range: Option<&str>,
    form: Form,
) -> Outcome {
    let asked = match range {
        None => Address::whole_sheet(workbook.selected_sheet()),
        Some(range) => workbook
            .resolve(range)
            .or_else(|error| workbook.resolve(&Address::whole_sheet(range)).map_err(|_| error))?,
    };
    let calculated = if form == Form::Formulas { Ok(()) } else { workbook.calculate_range(&asked) };
    if form == Form::Json {
        for cell in workbook.cells_uncalculated(&asked)? {
            writeln!(out, "{}", as_json(cell))?;
        }
    } else if let Some(range) = clipped(workbook, asked)? {
        let rows = table(workbook, &range, form)?;
        aligned(&rows).try_for_each(|line| writeln!(out, "{line}"))?;
    }
    out.flush()?;
    calculated?;
    Ok(Status::Fine)
}

fn as_json(cell: CellView) -> serde_json::Value {
    json!({
        "cell": *cell.address(), "value": cell.value().as_ref().map(output::json),
        "text": cell.text(Lang::En), "formula": cell.formula(Lang::En),
    })
}

/// A large range is cut down to the part that is in use, which may be none.
fn clipped(workbook: &Workbook, asked: Address) -> Result<Option<Address>> {
    let size = |range: &Address| range.rows() as u64 * range.columns() as u64;
    if size(&asked) <= 10_000 {
        return Ok(Some(asked));
    }
    match workbook.used_range(asked.sheet())?.and_then(|used| used.overlap(&asked)) {
        Some(range) if size(&range) > MOST_CELLS => Err(wrong_call(message!(
            "{range} is too large to print: name a range",
            "{range} è troppo grande da stampare: indica un intervallo"
        ))),
        range => Ok(range),
    }
}

/// The cells of a range, under the columns' letters and after the rows' numbers.
fn table(workbook: &mut Workbook, range: &Address, form: Form) -> Result<Vec<Vec<Entry>>> {
    let letters = (range.column()..).take(range.columns()).filter_map(Address::column_name);
    let mut rows = vec![[Entry::default()].into_iter().chain(letters.map(left)).collect()];
    for number in (range.row() + 1..).take(range.rows()) {
        let mut row = vec![Entry::default(); range.columns() + 1];
        row[0] = right(number.to_string());
        rows.push(row);
    }
    let lang = workbook.lang();
    for cell in workbook.cells_uncalculated(range)? {
        let at = cell.address();
        rows[at.row() - range.row() + 1][at.column() - range.column() + 1] =
            entry(cell, form, lang);
    }
    for row in &mut rows {
        for col in 1..row.len() {
            let has_room = row[col + 1..].iter().take(3).all(|next| next.text.is_empty());
            row[col].runs_on = has_room && row[col].text.width() > WIDEST;
        }
    }
    Ok(rows)
}

fn entry(cell: CellView, form: Form, lang: Lang) -> Entry {
    if form == Form::Formulas {
        match cell.formula(lang) {
            Some(formula) => return left(printable(&formula)),
            None if cell.block().is_some() => return Entry::default(),
            None => {}
        }
    }
    let text = printable(&cell.text(lang).unwrap_or_else(|| "?".into()));
    if let Some(Value::Number(_)) = cell.value() { right(text) } else { left(text) }
}
