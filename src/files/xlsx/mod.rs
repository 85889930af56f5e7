//! .xlsx and .xlsm files. foglio reads them itself, for speed and for what calamine does not
//! give: array ranges, the scope of names, tables, hidden rows and saved external values.

#[cfg(test)]
mod agreement;
pub mod cells;
pub mod package;
pub mod parts;
pub mod save;
mod sheet;
pub mod xml;

use std::sync::atomic::{AtomicUsize, Ordering};

use roxmltree::Node;

use crate::book::{Book, Iteration, Sheet};
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::SheetId;
use package::{Link, Package, attribute, elements, flag, number};
use parts::Definition;
use sheet::Common;

/// A worksheet, and the name of its part.
type SheetPart = (SheetId, String);

/// The part that lists the sheets.
pub fn workbook_part(package: &Package) -> Result<String> {
    let linked = package.links("")?.into_iter().find(|link| link.kind == "officeDocument");
    let part = linked.map_or("xl/workbook.xml".into(), |link| link.part);
    package
        .index(&part)
        .map(|_| part)
        .ok_or_else(|| Error::file("this zip file is not a spreadsheet"))
}

/// Each sheet's name in order, and its part if it is a worksheet and not a chart.
pub fn sheet_parts(workbook: Node, links: &[Link]) -> Vec<(String, Option<String>)> {
    let sheet = |node| {
        let link = links
            .iter()
            .find(|link| Some(&*link.id) == attribute(node, "id") && link.kind == "worksheet");
        let name = xml::unescape_units(attribute(node, "name").unwrap_or_default());
        (name.into_owned(), link.map(|link| link.part.clone()))
    };
    elements(workbook, "sheets").flat_map(|sheets| elements(sheets, "sheet")).map(sheet).collect()
}

pub fn read(bytes: &[u8], settings: &Settings) -> Result<Book> {
    let package = Package::open(bytes, settings.limits.bytes)?;
    let main = workbook_part(&package)?;
    let (links, mut book) = (package.links(&main)?, Book::new(&FUNCTION_TABLE.names));
    let part =
        |kind| links.iter().find(|link| link.kind == kind && package.index(&link.part).is_some());
    let (sheets, definitions) =
        package.tree(&main, |root| outline(root, &package, &links, &mut book))?;
    let mut filters = Vec::new();
    for (sheet, part) in &sheets {
        for link in package.links(part)?.iter().filter(|link| link.kind == "table") {
            if let Some((table, filtered)) =
                package.tree(&link.part, |root| Ok(parts::table(root, *sheet)))?
            {
                filters.extend(filtered.then_some(table.area));
                book.directory.tables.push(table);
            }
        }
    }
    book.directory.define_all(&definitions, &settings.limits);
    let formats = part("styles")
        .map(|link| package.tree(&link.part, |root| Ok(parts::formats(root, &mut book))));
    let common = Common {
        formats: formats.transpose()?.unwrap_or_default(),
        package: &package,
        directory: &book.directory,
        settings,
        date1904: book.date1904,
        strings_part: part("sharedStrings").map(|link| link.part.as_str()),
        rich_errors: parts::rich_errors(&package, &links)?,
        strings: Default::default(),
        cells: Default::default(),
    };
    for (id, sheet) in read_sheets(&common, sheets) {
        *book.sheet_mut(id) = sheet?;
    }
    filters.into_iter().for_each(|area| book.sheet_mut(area.sheet).filters.push(area));
    Ok(book)
}

/// Gives the book its sheets and settings, and lists the worksheets' parts and the names.
fn outline(
    root: Node,
    package: &Package,
    links: &[Link],
    book: &mut Book,
) -> Result<(Vec<SheetPart>, Vec<Definition>)> {
    let mut sheets = Vec::new();
    for (name, part) in sheet_parts(root, links) {
        let id =
            book.add_sheet(&name).ok_or_else(|| Error::file("the workbook has too many sheets"))?;
        sheets.extend(part.map(|part| (id, part)));
    }
    if sheets.is_empty() {
        return Err(Error::file("this file has no worksheet, so it is not a spreadsheet"));
    }
    book.mac = package.is_from_mac();
    book.compatibility_version =
        elements(root, "version").find_map(|node| number(node, "setVersion")).unwrap_or(1);
    book.has_macros = links.iter().any(Link::is_to_macros);
    book.date1904 = elements(root, "workbookPr").any(|node| flag(node, "date1904") == Some(true));
    if let Some(calculation) = elements(root, "calcPr").next() {
        book.asks_recalculation = flag(calculation, "fullCalcOnLoad") == Some(true);
        book.precision_as_displayed = flag(calculation, "fullPrecision") == Some(false);
        book.iteration = (flag(calculation, "iterate") == Some(true)).then(|| Iteration {
            rounds: number(calculation, "iterateCount").unwrap_or(100).min(32_767),
            change: number(calculation, "iterateDelta").unwrap_or(0.001),
        });
    }
    let definition = |node: Node| {
        let name = attribute(node, "name")?;
        Some((
            name.trim_start_matches("_xlnm.").into(),
            number(node, "localSheetId"),
            node.text()?.into(),
        ))
    };
    let in_book = |definition: &Definition| {
        definition.1.is_none_or(|sheet| usize::from(sheet) < book.sheets.len())
    };
    let mut definitions: Vec<_> =
        elements(root, "definedName").filter_map(definition).filter(in_book).collect();
    for (node, file) in elements(root, "externalReference").zip(1..) {
        let link = links.iter().find(|link| Some(&*link.id) == attribute(node, "id"));
        if let Some(link) = link.filter(|link| package.index(&link.part).is_some()) {
            definitions
                .extend(package.tree(&link.part, |root| Ok(parts::external(root, file, book)))?);
        }
    }
    Ok((sheets, definitions))
}

/// Reads the sheets side by side, the largest first.
fn read_sheets(common: &Common, mut sheets: Vec<SheetPart>) -> Vec<(SheetId, Result<Sheet>)> {
    sheets.sort_by_cached_key(|(_, part)| std::cmp::Reverse(common.package.size(part)));
    let large = sheets.iter().filter(|(_, part)| common.package.size(part) > 100_000).count();
    let next = AtomicUsize::new(0);
    let work = || {
        let jobs = std::iter::from_fn(|| sheets.get(next.fetch_add(1, Ordering::Relaxed)));
        jobs.map(|(id, part)| (*id, common.read_sheet(*id, part))).collect::<Vec<_>>()
    };
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..large.min(common.settings.threads)).filter_map(spawn).collect();
        let mut all = work();
        all.extend(
            others
                .into_iter()
                .flat_map(|other| other.join().unwrap_or_else(|p| std::panic::resume_unwind(p))),
        );
        all.sort_by_key(|sheet| sheet.0);
        all
    })
}
