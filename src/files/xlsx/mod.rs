//! .xlsx and .xlsm files. foglio reads them itself, for speed and for what calamine does not
//! give: array ranges, the scope of names, tables, hidden rows and saved external values.

#[cfg(test)]
mod agreement;
pub mod cells;
mod common;
mod layout;
pub mod package;
pub mod parts;
mod pieces;
pub mod save;
mod sheet;
mod spelling;
mod text_errors;
mod values;
pub mod xml;

use roxmltree::Node;

use super::Found;
use super::budget::{Budget, name_bytes};
use super::common_rules::iteration;
use super::refusals::{no_worksheet, too_many_sheets};
use super::remark::OddCells;
use crate::book::Book;
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::SheetId;
use crate::threads;
use crate::value::message;
use common::Common;
use package::{Link, Package, attribute, elements, flag, number};
use parts::Definition;
use sheet::ReadSheet;

/// A worksheet, and the name of its part.
type SheetPart = (SheetId, String);

/// The part that lists the sheets.
pub fn workbook_part(package: &Package) -> Result<String> {
    let linked = package.links("")?.into_iter().find(|link| link.kind == "officeDocument");
    let part = linked.map_or("xl/workbook.xml".into(), |link| link.part);
    if !package.has(&part) {
        return Err(Error::file(message!(
            "this zip file is not a spreadsheet",
            "questo file zip non è un foglio di calcolo"
        )));
    }
    Ok(part)
}

pub struct ListedSheet {
    pub name: String,
    /// `None` unless it is a worksheet: a chart has no cells.
    pub part: Option<String>,
}

/// The workbook's sheets, in order.
pub fn listed_sheets(workbook: Node, links: &[Link]) -> Vec<ListedSheet> {
    let sheet = |node| {
        let link = links
            .iter()
            .find(|link| Some(&*link.id) == attribute(node, "id") && link.kind == "worksheet");
        let name = xml::unescape_units(attribute(node, "name").unwrap_or_default());
        ListedSheet { name: name.into_owned(), part: link.map(|link| link.part.clone()) }
    };
    elements(workbook, "sheets").flat_map(|sheets| elements(sheets, "sheet")).map(sheet).collect()
}

pub fn read(bytes: &[u8], settings: &Settings, budget: &Budget, found: &mut Found) -> Result<Book> {
    let package = Package::open(bytes, budget)?;
    let main = workbook_part(&package)?;
    let (links, mut book) = (package.links(&main)?, Book::new(&FUNCTION_TABLE.names));
    let part = |kind| links.iter().find(|link| link.kind == kind && package.has(&link.part));
    let (sheets, definitions) =
        package.tree(&main, |root| outline(root, &package, &links, budget, &mut book))?;
    found.links = package.linked_files(&links);
    let mut filters = Vec::new();
    for (sheet, part) in &sheets {
        for link in package.links(part)?.iter().filter(|link| link.kind == "table") {
            if let Some((table, filtered)) =
                package.tree(&link.part, |root| Ok(parts::table(root, *sheet)))?
            {
                if filtered {
                    filters.push(table.area);
                }
                budget.charge(table.columns.len() as u64, table.columns.concat().len() as u64)?;
                book.directory.tables.push(table);
            }
        }
    }
    budget
        .charge(0, definitions.iter().map(|(name, _, formula)| name_bytes(name, formula)).sum())?;
    book.directory.define_all(&definitions, &settings.limits);
    let formats = part("styles")
        .map(|link| package.tree(&link.part, |root| Ok(parts::formats(root, &mut book))));
    let formats = formats.transpose()?.unwrap_or_default();
    let text_format = book.formats.iter().position(|code| code == super::TEXT_FORMAT);
    let common = Common {
        text_format: text_format.map(|place| place as u16),
        formats,
        package: &package,
        directory: &book.directory,
        settings,
        budget,
        date1904: book.date1904,
        strings_part: part("sharedStrings").map(|link| link.part.as_str()),
        rich_errors: parts::rich_errors(&package, &links)?,
        strings: Default::default(),
    };
    let (mut odd_cells, mut error_texts) = (OddCells::default(), Vec::new());
    for (id, read) in read_sheets(&common, sheets) {
        let read = read?;
        *book.sheet_mut(id) = read.sheet;
        odd_cells.append(read.odd_cells);
        error_texts.extend(read.error_texts);
        found.text_lines.extend(read.text_lines);
    }
    for area in filters {
        book.sheet_mut(area.sheet).filters.push(area);
    }
    if !error_texts.is_empty() && !package.is_saved_by("Excel") {
        text_errors::restore(&mut book, &error_texts);
    }
    found.remarks.extend(odd_cells.remarks(&book.directory));
    Ok(book)
}

/// Gives the book its sheets and settings, and lists the worksheets' parts and the names.
fn outline(
    root: Node,
    package: &Package,
    links: &[Link],
    budget: &Budget,
    book: &mut Book,
) -> Result<(Vec<SheetPart>, Vec<Definition>)> {
    let mut sheets = Vec::new();
    for ListedSheet { name, part } in listed_sheets(root, links) {
        let id = book.add_sheet(&name).ok_or_else(too_many_sheets)?;
        if let Some(part) = part {
            sheets.push((id, part));
        }
    }
    if sheets.is_empty() {
        return Err(no_worksheet());
    }
    book.compatibility_version =
        elements(root, "version").find_map(|node| number(node, "setVersion")).unwrap_or(1);
    book.mac = package.is_saved_by("Macintosh Excel");
    book.has_macros = links.iter().any(Link::is_to_macros);
    book.date1904 = elements(root, "workbookPr").any(|node| flag(node, "date1904") == Some(true));
    if let Some(calculation) = elements(root, "calcPr").next() {
        book.asks_recalculation = flag(calculation, "fullCalcOnLoad") == Some(true);
        book.precision_as_displayed = flag(calculation, "fullPrecision") == Some(false);
        if flag(calculation, "iterate") == Some(true) {
            let rounds = number(calculation, "iterateCount");
            book.iteration = Some(iteration(rounds, number(calculation, "iterateDelta")));
        }
    }
    let definition = |node: Node| {
        let name = attribute(node, "name")?;
        Some((
            name.trim_start_matches("_xlnm.").into(),
            number(node, "localSheetId"),
            spelling::plain(node.text()?),
        ))
    };
    let in_book = |definition: &Definition| {
        definition.1.is_none_or(|sheet| usize::from(sheet) < book.sheets.len())
    };
    let mut definitions: Vec<_> =
        elements(root, "definedName").filter_map(definition).filter(in_book).collect();
    for (node, file) in elements(root, "externalReference").zip(1..) {
        let link = links.iter().find(|link| Some(&*link.id) == attribute(node, "id"));
        if let Some(link) = link.filter(|link| package.has(&link.part)) {
            // Its values and its sheets take about as much as their XML.
            budget.charge(0, package.size(&link.part).saturating_mul(2))?;
            definitions
                .extend(package.tree(&link.part, |root| Ok(parts::external(root, file, book)))?);
        }
    }
    Ok((sheets, definitions))
}

/// Reads the sheets side by side, the largest first.
fn read_sheets(common: &Common, mut sheets: Vec<SheetPart>) -> Vec<(SheetId, Result<ReadSheet>)> {
    sheets.sort_by_cached_key(|(_, part)| std::cmp::Reverse(common.package.size(part)));
    let large = sheets.iter().filter(|(_, part)| common.package.size(part) > 100_000).count();
    let read = |(id, part): SheetPart| (id, sheet::read(common, id, &part));
    let mut all = threads::map(sheets, large.min(common.settings.threads), read);
    all.sort_by_key(|(id, _)| *id);
    all
}
