//! .xlsb files: see [MS-XLSB]. calamine reads the saved values. Its formulas lose array constants,
//! tables, array ranges and more, so those and the names are read here.

mod records;
mod sheet;

use std::io::{Cursor, Write};

use rustc_hash::FxHashMap;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::binary::bytes::Bytes;
use super::binary::numbering::Numbering;
use super::binary::tokens::Tokens;
use super::budget::Budget;
use super::common_rules::iteration;
use super::draft::Draft;
use super::refusals::{damaged, damaged_by};
use super::saved_values;
use super::xlsx::package::{Link, Package};
use crate::error::Result;
use crate::syntax::{SheetId, Table};
use crate::value::message;
use records::*;

const WORKBOOK: &str = "xl/workbook.bin";
const STYLES: &str = "xl/styles.bin";
/// calamine looks for these by their usual names.
const WORKBOOK_LINKS: &str = "xl/_rels/workbook.bin.rels";
const SHARED_STRINGS: &str = "xl/sharedStrings.bin";

fn name(mut data: Bytes) -> Option<(String, Option<SheetId>, Tokens)> {
    let scope = SheetId::try_from(data.skip(5)?.u32()?).ok();
    Some((data.xlsb_text()?, scope, tokens(&mut data)?))
}

pub fn read<'a>(bytes: &[u8], budget: &'a Budget<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(budget);
    let values_only = read_all_but_values(&Package::open(bytes, budget)?, &mut draft)?;
    budget.charge(0, values_only.len() as u64)?;
    saved_values::of_xlsb(&values_only, &mut draft)?;
    Ok(draft)
}

/// Gives the copy of the file that calamine is to read.
fn read_all_but_values(package: &Package, draft: &mut Draft) -> Result<Vec<u8>> {
    let links = package.links(WORKBOOK)?;
    draft.book.mac = package.is_saved_by("Macintosh Excel");
    draft.book.has_macros = links.iter().any(Link::is_to_macros);
    draft.links = package.linked_files(&links);
    let mut numbering = Numbering::for_xlsb();
    let (mut parts, mut names, mut sheet_records) = (Vec::new(), Vec::new(), Vec::new());
    each_record(package, WORKBOOK, |kind, mut data, whole| {
        draft.count(0, 4 * whole.len() as u64)?;
        let mut link = |skip| {
            let id = data.skip(skip).and_then(Bytes::xlsb_text);
            links.iter().find(|link| Some(&link.id) == id.as_ref())
        };
        match kind {
            NAME => {
                names.push(data.0.to_vec());
                draft.count(4, 0)?;
            }
            SHEET => {
                let part = link(8);
                parts.push(part.filter(|link| link.kind != "chartsheet"));
                let name = data.xlsb_text().filter(|name| !name.is_empty());
                let name = name.ok_or_else(|| damaged(WORKBOOK))?;
                if part.is_some() {
                    sheet_records.extend_from_slice(whole);
                }
                draft.add_sheet(&name)?;
                numbering.sheets.push(name);
            }
            FILE_LINK => add_file_link(package, link(0), &mut numbering)?,
            _ => book_record(kind, data, &mut numbering, draft).ok_or_else(|| damaged(WORKBOOK))?,
        }
        Ok(())
    })?;
    let parts: Vec<_> =
        (0..SheetId::MAX).zip(parts).filter_map(|(id, l)| Some((id, &l?.part))).collect();
    for &(sheet, part) in &parts {
        for link in package.links(part)?.iter().filter(|link| link.kind == "table") {
            add_table(package, &link.part, sheet, &mut numbering, draft)?;
        }
    }
    let names = names.iter().map(|data| name(Bytes(data))).collect::<Option<_>>();
    numbering.define(names.ok_or_else(|| damaged(message!("a name", "un nome")))?, draft);
    let styles = if package.has(STYLES) { styles(package, STYLES, draft)? } else { Vec::new() };
    let strings = if package.has(SHARED_STRINGS) {
        count_strings(package, SHARED_STRINGS, draft)?
    } else {
        0
    };
    let common = sheet::Common { numbering: &numbering, styles: &styles, strings };
    for &(sheet, part) in &parts {
        sheet::read(package, part, &common, sheet, draft)?;
    }
    let kept = parts.iter().map(|(_, part)| part.as_str()).chain([WORKBOOK_LINKS, SHARED_STRINGS]);
    repack(package, kept, &sheet_records).map_err(damaged_by)
}

/// Checks the shared strings, and tells how many there are.
fn count_strings(package: &Package, part: &str, draft: &mut Draft) -> Result<u32> {
    let (mut stated, mut found) = (0, 0);
    each_record(package, part, |kind, mut data, whole| match kind {
        STRINGS => {
            stated = data.skip(4).and_then(Bytes::u32).ok_or_else(|| damaged(part))?;
            Ok(())
        }
        STRING => {
            data.skip(1).and_then(Bytes::skip_xlsb_text).ok_or_else(|| damaged(part))?;
            found += 1;
            draft.count(1, whole.len() as u64 * 3 / 2)
        }
        _ => Ok(()),
    })?;
    Ok(stated.min(found))
}

/// A file of the `kept` parts, and of a workbook that has nothing but its list of sheets.
fn repack<'a>(
    package: &Package,
    kept: impl Iterator<Item = &'a str>,
    sheet_records: &[u8],
) -> zip::result::ZipResult<Vec<u8>> {
    let (mut old, mut new) = (package.archive.clone(), ZipWriter::new(Cursor::new(Vec::new())));
    let indexes: std::collections::BTreeSet<_> =
        kept.filter_map(|part| package.index(part)).collect();
    for index in indexes {
        new.raw_copy_file(old.by_index_raw(index)?)?;
    }
    let stored = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
    new.start_file(WORKBOOK, stored)?;
    new.write_all(sheet_records)?;
    for kind in [END_OF_SHEETS, END_OF_BOOK] {
        new.write_all(&[kind as u8 | 0x80, (kind >> 7) as u8, 0])?;
    }
    Ok(new.finish()?.into_inner())
}

fn book_record(
    kind: u16,
    mut data: Bytes,
    numbering: &mut Numbering,
    draft: &mut Draft,
) -> Option<()> {
    match kind {
        PROPERTIES => draft.book.date1904 = data.u8()? & 1 == 1,
        CALCULATION => {
            let (rounds, change) = (data.skip(8)?.u32()?, data.f64()?);
            let flags = data.skip(4)?.u8()?;
            draft.book.iteration = (flags & 4 != 0).then(|| iteration(Some(rounds), Some(change)));
            draft.book.asks_recalculation = flags & 1 != 0;
            draft.book.precision_as_displayed = flags & 8 == 0;
        }
        OWN_LINK | SAME_SHEET_LINK => numbering.add_link(true, false, Vec::new()),
        ADD_IN_LINK => numbering.add_link(false, false, Vec::new()),
        ADD_IN_NAME => numbering.links.last_mut()?.names.push(data.xlsb_text()?),
        SPANS => {
            data.skip(4)?;
            numbering
                .spans
                .extend(std::iter::from_fn(|| Some([data.u32()?, data.u32()?, data.u32()?])));
        }
        _ => {}
    }
    Some(())
}

fn add_file_link(package: &Package, link: Option<&Link>, numbering: &mut Numbering) -> Result<()> {
    numbering.add_link(false, true, Vec::new());
    let Some(link) = link.filter(|link| package.has(&link.part)) else { return Ok(()) };
    scan(package, &link.part, |kind, mut data| {
        let link = numbering.links.last_mut()?;
        match kind {
            LINKED_SHEETS => {
                link.sheets = (0..data.u32()?).map_while(|_| data.xlsb_text()).collect()
            }
            LINKED_NAME => link.names.push(data.xlsb_text()?),
            _ => {}
        }
        Some(())
    })
}

fn add_table(
    package: &Package,
    part: &str,
    sheet: SheetId,
    numbering: &mut Numbering,
    draft: &mut Draft,
) -> Result<()> {
    let (mut found, mut filtered) = (None, false);
    scan(package, part, |kind, mut data| {
        match kind {
            LIST => {
                let (area, id) = (range(&mut data, sheet)?, data.skip(4)?.u32()?);
                let (has_header, has_totals) = (data.u32()? > 0, data.u32()? > 0);
                let (own, shown) = (data.skip(32)?.xlsb_text()?, data.xlsb_text()?);
                let name = if shown.is_empty() { own } else { shown };
                found =
                    Some((id, Table { name, area, has_header, has_totals, columns: Vec::new() }));
            }
            LIST_COLUMN => {
                let (own, shown) = (data.skip(24)?.xlsb_text()?, data.xlsb_text()?);
                found.as_mut()?.1.columns.push(if shown.is_empty() { own } else { shown });
            }
            _ if CRITERIA.contains(&kind) => filtered = true,
            _ => {}
        }
        Some(())
    })?;
    if let Some((id, table)) = found {
        if filtered {
            draft.book.sheet_mut(sheet).filters.push(table.area);
        }
        numbering.tables.insert(id, (table.name.clone(), table.columns.clone()));
        draft.book.directory.tables.push(table);
    }
    Ok(())
}

/// The place in the book of each style's number format.
fn styles(package: &Package, part: &str, draft: &mut Draft) -> Result<Vec<u16>> {
    let (mut codes, mut styles) = (FxHashMap::default(), Vec::new());
    scan(package, part, |kind, mut data| {
        match kind {
            FORMAT => codes.extend(data.u16().zip(data.xlsb_text())),
            // Those before are the named styles.
            CELL_STYLES => styles.clear(),
            STYLE => styles.push(draft.numbered_format(data.skip(2)?.u16()?, &codes)),
            _ => {}
        }
        Some(())
    })?;
    Ok(styles)
}
