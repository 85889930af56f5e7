//! A new .xlsx file, for a workbook that was started empty or read from another format.

use std::collections::{BTreeMap, BTreeSet};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Format, Workbook, XlsxError};
use rustc_hash::FxHashSet;

use super::draft::{PackageDraft, named, with_attribute};
use super::{Changes, loadable, markup, names, write_sheets};
use crate::book::{Book, Column, Shape, Sheet, Slot};
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::files::Remark;
use crate::files::budget::Budget;
use crate::files::xlsx::package::Package;
use crate::syntax::{Cell, Expr, ExprKind, MAX_ROWS, NameResolver, Sheets};
use crate::value::{Message, message};

/// The file, and notes of the formulas and names that it could not take. A formula that
/// `was_typed` and that Excel would not load is refused instead.
pub fn new_xlsx(
    book: &Book,
    was_typed: impl Fn(Cell) -> bool,
    kept: &BTreeMap<Cell, Message>,
    settings: &Settings,
) -> Result<(Vec<u8>, Vec<Remark>)> {
    Budget::new(&settings.limits).check_room(skeleton_bytes(book))?;
    let bare = skeleton(book).map_err(Error::file)?;
    let mut limits = settings.limits;
    // The limit is for what is written, which is checked as it is.
    limits.bytes = u64::MAX;
    let budget = Budget::new(&limits);
    let package = Package::open(&bare, &budget)?;
    let (mut draft, mut notes) = (PackageDraft::new(&package)?, Vec::new());
    let mut lost = Vec::new();
    for sheet in book.own_sheets() {
        let shapes = &book.sheet(sheet).shapes;
        let fits = |shape: &Shape| shape.original.is_none() && stands_alone(book, &shape.expr);
        let loads = |shape: &Shape| loadable::check_formula(&shape.expr).is_ok();
        let fit: Vec<_> = shapes.iter().map(fits).collect();
        let loadable: Vec<_> = shapes.iter().map(loads).collect();
        let is_lost = |&cell: &Cell| {
            let is_unfit = |shape: usize| !fit[shape] || !loadable[shape] && !was_typed(cell);
            kept.contains_key(&cell) || book.slot(cell).shape().is_some_and(is_unfit)
        };
        lost.extend(book.sheet(sheet).formula_cells(sheet).filter(is_lost));
    }
    let cells = lost.iter().map(|&cell| book.directory.address(cell));
    let as_values = message!(
        "formulas that foglio cannot carry over are saved as their values",
        "le formule che foglio non può trasferire sono salvate come valori"
    );
    if let Some(note) = listed(as_values, cells) {
        notes.push(Remark { cell: lost.first().copied(), ..note });
    }
    let as_values = &FxHashSet::from_iter(lost);
    let changes = Changes {
        edited: None,
        defined: &BTreeSet::new(),
        kept: &BTreeMap::new(),
        as_values,
        settings,
    };
    write_sheets(&mut draft, book, &changes)?;
    notes.extend(write_names(&mut draft, book)?);
    write_settings(&mut draft, book)?;
    let file = draft.finish()?;
    Ok((file.unwrap_or(bare), notes))
}

/// About what rust_xlsxwriter takes for the cells that it keeps for [`skeleton`].
fn skeleton_bytes(book: &Book) -> u64 {
    const WRITER_CELL_BYTES: u64 = 128;
    let of_sheet = |sheet: &Sheet| {
        let merged: u64 = sheet.merged.iter().map(|area| area.size()).sum();
        let one_by_one = sheet.columns.iter().filter(|column| whole_format(column).is_none());
        merged + one_by_one.map(|column| formatted(column).count() as u64).sum::<u64>()
    };
    book.sheets.iter().map(of_sheet).sum::<u64>().saturating_mul(WRITER_CELL_BYTES)
}

fn stored_rows(column: &Column) -> impl Iterator<Item = u32> {
    column.slices(0..MAX_ROWS).flat_map(|(top, values)| top..top + values.len() as u32)
}

/// The rows whose number format is not General, each with its place in the book's.
fn formatted(column: &Column) -> impl Iterator<Item = (u32, usize)> {
    let with_format = |row| (row, usize::from(column.format(row)));
    stored_rows(column).map(with_format).filter(|&(_, format)| format != 0)
}

/// A long column of one format takes it whole, which spares the writer a cell for each row.
fn whole_format(column: &Column) -> Option<usize> {
    let (_, format) = formatted(column).nth(1000)?;
    let suits = |row| {
        usize::from(column.format(row)) == format
            || column.slot(row) == Slot::CONSTANT && column.value(row).as_number().is_none()
    };
    stored_rows(column).all(suits).then_some(format)
}

/// The sheets, with their number formats, merged cells and hidden rows but no content.
fn skeleton(book: &Book) -> std::result::Result<Vec<u8>, XlsxError> {
    let mut file = Workbook::new();
    let fixed = ExcelDateTime::from_ymd(2000, 1, 1)?;
    file.set_properties(&DocProperties::new().set_creation_datetime(&fixed));
    let formats: Vec<_> =
        book.formats.iter().map(|code| Format::new().set_num_format(code)).collect();
    for id in book.own_sheets() {
        let (sheet, out) =
            (book.sheet(id), file.add_worksheet().set_name(book.directory.sheet_name(id))?);
        for area in sheet.merged.iter().filter(|area| !area.is_cell()) {
            out.merge_range(area.top, area.left, area.bottom, area.right, "", &formats[0])?;
        }
        for &row in &sheet.hidden_rows {
            out.set_row_hidden(row)?;
        }
        for (column, col) in sheet.columns.iter().zip(0..) {
            if let Some(format) = whole_format(column) {
                out.set_column_format(col, &formats[format])?;
            } else {
                for (row, format) in formatted(column) {
                    out.write_blank(row, col, &formats[format])?;
                }
            }
            // A date in too narrow a column shows as ####.
            let lengths = formatted(column).map(|(_, format)| book.formats[format].len());
            let widest = lengths.max().unwrap_or(0);
            if widest > 7 {
                out.set_column_width(col, widest.min(20) as f64 + 2.0)?;
            }
        }
    }
    file.save_to_buffer()
}

/// Whether a formula needs nothing that a new file lacks: a table, or a link to another file.
fn stands_alone(book: &Book, expr: &Expr) -> bool {
    let is_own = |sheet| !book.directory.is_external(sheet);
    let this = match &expr.kind {
        ExprKind::Unreadable(_) => false,
        // A CSV file's table is written as its range.
        ExprKind::Table(_) => !book.directory.keeps_tables(),
        ExprKind::Name(name) => name.sheet.is_none_or(is_own),
        ExprKind::Ref(to) => {
            !matches!(to.sheets, Sheets::One(sheet) | Sheets::Span(sheet, _) if !is_own(sheet))
        }
        _ => true,
    };
    this && expr.children().all(|child| stands_alone(book, child))
}

fn write_names(draft: &mut PackageDraft, book: &Book) -> Result<Option<Remark>> {
    const BUILT_IN: [&str; 6] =
        ["Print_Area", "Print_Titles", "_FilterDatabase", "Criteria", "Extract", "Database"];
    let (mut items, mut lost) = (String::new(), Vec::new());
    for defined in &book.directory.names {
        let scope =
            match defined.scope.map(|scope| book.own_sheets().position(|sheet| sheet == scope)) {
                Some(Some(place)) => format!(r#" localSheetId="{place}""#),
                Some(None) => continue,
                None => String::new(),
            };
        let built_in = defined.scope.is_some() && BUILT_IN.contains(&defined.name.as_str());
        let name =
            if built_in { "_xlnm." } else { "" }.to_string() + &markup::quoted(&defined.name);
        let is_name = !defined.name.is_empty() && !defined.name.contains(|c: char| c <= ' ');
        match names::definition(book, &defined.name, &defined.expr) {
            Ok(formula) if is_name && stands_alone(book, &defined.expr) => {
                items += &format!(r#"<definedName name="{name}"{scope}>{formula}</definedName>"#);
            }
            _ => lost.push(defined.name.clone()),
        }
    }
    names::add(draft, &items)?;
    let left_out = message!(
        "names that foglio cannot carry over are left out",
        "i nomi che foglio non può trasferire sono omessi"
    );
    Ok(listed(left_out, lost.into_iter()))
}

fn write_settings(draft: &mut PackageDraft, book: &Book) -> Result<()> {
    if book.mac {
        // The program's name is what tells which characters CHAR and CODE mean.
        let mac = "<Application>Microsoft Macintosh Excel</Application>";
        draft.replace("docProps/app.xml", named("Application"), |_| mac.into())?;
    }
    let main = draft.main.clone();
    let mut set = |element, name, value: &dyn std::fmt::Display| {
        draft.replace(&main, named(element), |node| with_attribute(node, name, value))
    };
    if book.date1904 {
        set("workbookPr", "date1904", &1)?;
    }
    if book.precision_as_displayed {
        set("calcPr", "fullPrecision", &0)?;
    }
    if let Some(iteration) = book.iteration {
        set("calcPr", "iterate", &1)?;
        set("calcPr", "iterateCount", &iteration.rounds)?;
        set("calcPr", "iterateDelta", &iteration.change)?;
    }
    Ok(())
}

/// A note that names the first few of its subjects, if there are any.
fn listed(note: Message, subjects: impl ExactSizeIterator<Item = String>) -> Option<Remark> {
    const NAMED: usize = 5;
    let count = subjects.len();
    let first = subjects.take(NAMED).collect::<Vec<_>>().join(", ");
    let more = count.saturating_sub(NAMED);
    Some(Remark::not_saved(match count {
        0 => return None,
        1..=NAMED => message!("{}: {first}", "{}: {first}", note),
        _ => message!("{}: {first} and {more} more", "{}: {first} e altri {more}", note),
    }))
}
