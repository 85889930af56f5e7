//! The records of an .xlsb file that bear on calculation, apart from the values: see [MS-XLSB].

use std::io::{Cursor, Write};

use rustc_hash::FxHashMap;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::book::{Iteration, Mode};
use crate::error::Result;
use crate::files::binary::bytes::{Bytes, area, cell};
use crate::files::binary::tokens::{Place, Tables, Tokens};
use crate::files::draft::{Draft, Formula, damaged, data_table};
use crate::files::saved_values::unreadable;
use crate::files::xlsx::package::{Link, Package};
use crate::syntax::{Area, Cell, SheetId, Table};

const WORKBOOK: &str = "xl/workbook.bin";

const ROW: u16 = 0;
const BLANK: u16 = 1;
const TEXT_FORMULA: u16 = 8;
const NUMBER_FORMULA: u16 = 9;
const LAST_FORMULA: u16 = 11;
/// From here on, cells leave out their column, which is the next.
const SHORT_BLANK: u16 = 12;
const LAST_SHORT: u16 = 18;
const STRING: u16 = 19;
const NAME: u16 = 39;
const FORMAT: u16 = 44;
const STYLE: u16 = 47;
const DYNAMIC: u16 = 49;
const RICH_TEXT: u16 = 62;
const PROPERTIES: u16 = 153;
const SHEET: u16 = 156;
const CALCULATION: u16 = 157;
const FILTER: u16 = 161;
const FILTER_COLUMN: u16 = 163;
const MERGED: u16 = 176;
const LIST: u16 = 343;
const LIST_COLUMN: u16 = 347;
const FILE_LINK: u16 = 355;
const OWN_LINK: u16 = 357;
const SAME_SHEET_LINK: u16 = 358;
const LINKED_SHEETS: u16 = 359;
const ADD_IN_NAME: u16 = 361;
const SPANS: u16 = 362;
const ARRAY: u16 = 426;
const SHARED: u16 = 427;
const TABLE: u16 = 428;
const LINKED_NAME: u16 = 577;
const CELL_STYLES: u16 = 617;
const ADD_IN_LINK: u16 = 667;

/// A record's type and data. The type and the length have seven bits to a byte.
fn record<'a>(stream: &mut Bytes<'a>) -> Option<(u16, Bytes<'a>)> {
    let mut number = |most_bytes| {
        let mut number = 0;
        for place in 0..most_bytes {
            let byte = stream.u8()?;
            number |= usize::from(byte & 0x7f) << (7 * place);
            if byte < 0x80 {
                break;
            }
        }
        Some(number)
    };
    let (kind, length) = (number(2)?, number(4)?);
    Some((kind as u16, Bytes(stream.take(length)?)))
}

/// Calls `visit` with each record of a part: its type, its data and all its bytes.
fn each_record(
    package: &Package,
    part: &str,
    mut visit: impl FnMut(u16, Bytes, &[u8]) -> Result<()>,
) -> Result<()> {
    package.stream(part, false, |piece| {
        let (mut rest, mut used) = (Bytes(piece), 0);
        while let Some((kind, data)) = record(&mut rest) {
            let start = std::mem::replace(&mut used, piece.len() - rest.0.len());
            visit(kind, data, &piece[start..used])?;
        }
        Ok(used)
    })
}

/// The same, where `visit` gives `None` for a damaged record.
fn scan(
    package: &Package,
    part: &str,
    mut visit: impl FnMut(u16, Bytes) -> Option<()>,
) -> Result<()> {
    each_record(package, part, |kind, data, _| visit(kind, data).ok_or_else(|| damaged(part)))
}

fn range(data: &mut Bytes, sheet: SheetId) -> Option<Area> {
    area(sheet, [data.u32()?, data.u32()?, data.u32()?, data.u32()?])
}

fn tokens<'a>(data: &mut Bytes<'a>) -> Option<Tokens<'a>> {
    let mut part = || data.u32().and_then(|length| data.take(length as usize)).map(Bytes);
    Some(Tokens { code: part()?, extra: part()? })
}

fn name(mut data: Bytes) -> Option<(String, Option<SheetId>, Tokens)> {
    let scope = SheetId::try_from(data.skip(5)?.u32()?).ok();
    Some((data.xlsb_text()?, scope, tokens(&mut data)?))
}

/// Gives the file for calamine to read: without the names, one of which can make it give up.
pub fn read(bytes: &[u8], draft: &mut Draft) -> Result<Vec<u8>> {
    let package = Package::open(bytes, draft.limits.bytes)?;
    let links = package.links(WORKBOOK)?;
    draft.book.mac = package.is_from_mac();
    let mut tables = Tables::wide();
    let (mut parts, mut names, mut nameless) = (Vec::new(), Vec::new(), Vec::new());
    each_record(&package, WORKBOOK, |kind, mut data, whole| {
        let mut link = |skip| {
            let id = data.skip(skip).and_then(Bytes::xlsb_text);
            links.iter().find(|link| Some(&link.id) == id.as_ref())
        };
        match kind {
            NAME => {
                names.push(data.0.to_vec());
                return draft.count(4, 0);
            }
            SHEET => {
                parts.push(link(8).filter(|link| link.kind != "chartsheet"));
                let name = data.xlsb_text().ok_or_else(|| damaged(WORKBOOK))?;
                draft.add_sheet(&name)?;
                tables.sheets.push(name);
            }
            FILE_LINK => add_file_link(&package, link(0), &mut tables)?,
            _ => book_record(kind, data, &mut tables, draft).ok_or_else(|| damaged(WORKBOOK))?,
        }
        nameless.extend_from_slice(whole);
        Ok(())
    })?;
    let parts: Vec<_> =
        (0..SheetId::MAX).zip(parts).filter_map(|(id, l)| Some((id, &l?.part))).collect();
    for &(sheet, part) in &parts {
        for link in package.links(part)?.iter().filter(|link| link.kind == "table") {
            add_table(&package, &link.part, sheet, &mut tables, draft)?;
        }
    }
    let names = names.iter().map(|data| name(Bytes(data))).collect::<Option<_>>();
    tables.define(names.ok_or_else(|| damaged("a name"))?, draft);
    // calamine looks for these two by their usual names.
    let present = |part| package.index(part).map(|_| part);
    let styles =
        present("xl/styles.bin").map_or(Ok(Vec::new()), |part| styles(&package, part, draft))?;
    if let Some(part) = present("xl/sharedStrings.bin") {
        each_record(&package, part, |kind, _, _| draft.count((kind == STRING).into(), 0))?;
    }
    for (sheet, part) in parts {
        let mut reader = SheetReader {
            tables: &tables,
            styles: &styles,
            at: Cell::a1(sheet),
            next_col: 0,
            dynamic: false,
            last_is_dynamic: false,
        };
        each_record(&package, part, |kind, data, _| {
            match reader.record(kind, data, draft).ok_or_else(|| damaged(part))? {
                Some((cell, formula)) => draft.add_formula(cell, formula),
                None => draft.count((!matches!(kind, BLANK | SHORT_BLANK)).into(), 0),
            }
        })?;
    }
    repack(&package, &nameless).map_err(unreadable)
}

fn repack(package: &Package, workbook: &[u8]) -> zip::result::ZipResult<Vec<u8>> {
    let (mut old, mut new) = (package.archive.clone(), ZipWriter::new(Cursor::new(Vec::new())));
    for index in (0..old.len()).filter(|&index| Some(index) != package.index(WORKBOOK)) {
        new.raw_copy_file(old.by_index_raw(index)?)?;
    }
    let stored = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    new.start_file(WORKBOOK, stored)?;
    new.write_all(workbook)?;
    Ok(new.finish()?.into_inner())
}

fn book_record(kind: u16, mut data: Bytes, tables: &mut Tables, draft: &mut Draft) -> Option<()> {
    match kind {
        PROPERTIES => draft.book.date1904 = data.u8()? & 1 == 1,
        CALCULATION => {
            let (rounds, change) = (data.skip(8)?.u32()?.min(32_767), data.f64()?);
            let flags = data.skip(4)?.u8()?;
            draft.book.iteration = (flags & 4 != 0).then_some(Iteration { rounds, change });
            draft.book.precision_as_displayed = flags & 8 == 0;
        }
        OWN_LINK | SAME_SHEET_LINK => tables.add_link(true, false, Vec::new()),
        ADD_IN_LINK => tables.add_link(false, false, Vec::new()),
        ADD_IN_NAME => tables.links.last_mut()?.names.push(data.xlsb_text()?),
        SPANS => {
            data.skip(4)?;
            tables
                .spans
                .extend(std::iter::from_fn(|| Some([data.u32()?, data.u32()?, data.u32()?])));
        }
        _ => {}
    }
    Some(())
}

fn add_file_link(package: &Package, link: Option<&Link>, tables: &mut Tables) -> Result<()> {
    tables.add_link(false, true, Vec::new());
    let Some(link) = link.filter(|link| package.index(&link.part).is_some()) else { return Ok(()) };
    scan(package, &link.part, |kind, mut data| {
        let link = tables.links.last_mut()?;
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
    tables: &mut Tables,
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
            FILTER_COLUMN => filtered = true,
            _ => {}
        }
        Some(())
    })?;
    if let Some((id, table)) = found {
        draft.book.sheet_mut(sheet).filters.extend(filtered.then_some(table.area));
        tables.lists.insert(id, (table.name.clone(), table.columns.clone()));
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

struct SheetReader<'a> {
    tables: &'a Tables,
    styles: &'a [u16],
    /// The latest cell.
    at: Cell,
    next_col: u32,
    /// The next cell is marked as one that spills.
    dynamic: bool,
    last_is_dynamic: bool,
}

impl SheetReader<'_> {
    /// The formula that the record gives, if any. `None` for a damaged one.
    fn record(
        &mut self,
        kind: u16,
        mut data: Bytes,
        draft: &mut Draft,
    ) -> Option<Option<(Cell, Formula)>> {
        let sheet = self.at.sheet;
        match kind {
            ROW => {
                (self.at, self.next_col) = (cell(sheet, data.u32()?, 0u8)?, 0);
                let hidden = data.skip(7)?.u8()? & 0x10 != 0;
                draft.book.sheet_mut(sheet).hidden_rows.extend(hidden.then_some(self.at.row));
            }
            DYNAMIC => self.dynamic = true,
            MERGED => draft.book.sheet_mut(sheet).merged.extend(range(&mut data, sheet)),
            FILTER => draft.book.sheet_mut(sheet).filters.extend(range(&mut data, sheet)),
            BLANK..=LAST_SHORT | RICH_TEXT => {
                let is_short = (SHORT_BLANK..=LAST_SHORT).contains(&kind);
                let col = if is_short { self.next_col } else { data.u32()? };
                self.at = cell(sheet, self.at.row, col)?;
                (self.next_col, self.last_is_dynamic) =
                    (col + 1, std::mem::take(&mut self.dynamic));
                let style = self.styles.get(data.u32()? as usize & 0xff_ffff);
                draft.set_format(self.at, style.filter(|_| !matches!(kind, BLANK | SHORT_BLANK)));
                if kind == RICH_TEXT {
                    draft.corrections.push((self.at, data.skip(1)?.xlsb_text()?.into()));
                } else if (TEXT_FORMULA..=LAST_FORMULA).contains(&kind) {
                    let value_size = match kind {
                        TEXT_FORMULA => (data.u32()? as usize).checked_mul(2)?,
                        NUMBER_FORMULA => 8,
                        _ => 1,
                    };
                    let tokens = tokens(data.skip(value_size)?.skip(2)?)?;
                    return Some(Some((self.at, self.tables.formula(tokens, self.at))));
                }
            }
            // These follow the record of their first cell.
            SHARED | ARRAY => {
                let (area, (at, called)) = (range(&mut data, sheet)?, draft.take_pointer(sheet)?);
                let mode = if self.last_is_dynamic { Mode::Dynamic } else { Mode::Array };
                let formula = match kind {
                    SHARED => Formula::Shared(
                        called,
                        self.tables.text(tokens(&mut data)?, Place::Shared(at)),
                    ),
                    _ => Formula::Array(
                        area,
                        mode,
                        self.tables.text(tokens(data.skip(1)?)?, Place::Cell(at)),
                    ),
                };
                return Some(Some((at, formula)));
            }
            TABLE => {
                let area = range(&mut data, sheet)?;
                let mut input = || Some(cell(sheet, data.u32()?, data.u32()?));
                let inputs = [input()?, input()?];
                return Some(Some((
                    area.first(),
                    Formula::Table(area, data_table(data.u8()?, inputs)),
                )));
            }
            _ => {}
        }
        Some(None)
    }
}
