//! Reads one sheet's cells into columns.

use std::ops::RangeInclusive;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;

use super::cells::{Item, RawCell, Scanner, address, range};
use super::package::Package;
use super::xml::{self, Attributes, Xml, unescape, whole};
use crate::book::{DataTable, Directory, Mode, Recogniser, Shape, Sheet, Slot};
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::syntax::{Area, Cell, NameResolver, SheetId, Source};
use crate::value::{Conventions, ErrorValue, Lang, Limit, LimitExceeded, Scalar, Text, typed};

/// What the readers of all sheets share.
pub struct Common<'a> {
    pub package: &'a Package<'a>,
    pub directory: &'a Directory,
    pub settings: &'a Settings,
    pub date1904: bool,
    pub strings_part: Option<&'a str>,
    /// For each style, its number format.
    pub formats: Vec<u16>,
    /// The errors that a cell's `vm` can stand for.
    pub rich_errors: Vec<Option<ErrorValue>>,
    pub strings: OnceLock<Result<Vec<Text>>>,
    pub cells: AtomicU64,
}

impl Common<'_> {
    /// The shared strings, read by whichever thread wants them first.
    pub fn strings(&self) -> Result<&[Text]> {
        let read = || {
            let mut strings = Vec::new();
            let piece = |bytes: &[u8]| {
                let (mut xml, before) = (Xml::new(bytes), strings.len());
                strings.extend(std::iter::from_fn(|| shared_string(&mut xml)));
                self.count_cells((strings.len() - before) as u64 / 2).map(|()| xml.place)
            };
            self.strings_part
                .map_or(Ok(()), |part| self.package.stream(part, false, piece))
                .map(|()| strings)
        };
        self.strings.get_or_init(read).as_deref().map_err(Error::clone)
    }

    fn count_cells(&self, more: u64) -> Result<()> {
        let most = self.settings.limits.cells;
        if self.cells.fetch_add(more, Ordering::Relaxed) + more > most {
            Err(LimitExceeded(Limit::Cells, most).into())
        } else {
            Ok(())
        }
    }

    pub fn read_sheet(&self, id: SheetId, part: &str) -> Result<Sheet> {
        let (shared, orphans, blocks, recogniser, sheet, buffer) = Default::default();
        let mut reader =
            Reader { common: self, id, sheet, recogniser, shared, orphans, blocks, buffer };
        let (mut scanner, mut ended) = (Scanner::new(id), false);
        self.package.stream(part, self.settings.threads > 1, |bytes| {
            let (mut xml, mut cells) = (Xml::new(bytes), 0);
            loop {
                while let Some(raw) = scanner.plain_cell(&mut xml) {
                    cells += reader.cell(raw)?;
                }
                let Some(item) = scanner.next(&mut xml) else { break };
                match item {
                    Item::Cell(raw) => cells += reader.cell(raw)?,
                    Item::Row(tag, row) if tag.attributes.is_on("hidden") => {
                        _ = reader.sheet.hidden_rows.insert(row)
                    }
                    Item::Other(tag) => {
                        let area = || range(tag.attributes.get("ref")?, id);
                        match tag.name {
                            b"mergeCell" => reader.sheet.merged.extend(area()),
                            b"autoFilter" => reader.sheet.filters.extend(area()),
                            b"sheetFormatPr" | b"col" => {
                                reader.sheet.widths.extend(width(tag.attributes))
                            }
                            b"worksheet" => ended = tag.closing || tag.empty,
                            _ => {}
                        }
                    }
                    Item::Row(..) => {}
                }
            }
            self.count_cells(cells).map(|()| xml.place)
        })?;
        if ended { reader.finish() } else { Err(Error::file(format!("{part} is cut short"))) }
    }
}

/// The columns of a `<col>`, or all for `<sheetFormatPr>`, and how many characters they hold.
fn width(attributes: Attributes) -> Option<(RangeInclusive<u16>, u8)> {
    let number = |name| fast_float2::parse::<f64, _>(attributes.get(name)?).ok();
    // A stated width includes five pixels of padding, at seven to a character.
    let padded =
        number("width").or_else(|| number("defaultColWidth")).map(|width| width - 5.0 / 7.0);
    let width =
        if attributes.is_on("hidden") { 0.0 } else { padded.or_else(|| number("baseColWidth"))? };
    let column = |name, default: f64| (number(name).unwrap_or(default) - 1.0) as u16;
    Some((column("min", 1.0)..=column("max", f64::MAX), width.round() as u8))
}

fn shared_string(xml: &mut Xml) -> Option<Text> {
    let start = xml.place;
    if xml.eat(b"<si><t>")
        && let Some(raw) = xml.until(b'<')
        && xml.eat(b"</t></si>")
    {
        return Some(xml::text(raw));
    }
    xml.place = start;
    let tag = std::iter::from_fn(|| xml.tag()).find(|tag| tag.name == b"si" && !tag.closing)?;
    let content = xml.content(&tag);
    xml.place = if content.is_some() { xml.place } else { tag.start };
    content.map(xml::rich_text)
}

struct Reader<'a> {
    common: &'a Common<'a>,
    id: SheetId,
    sheet: Sheet,
    recogniser: Recogniser,
    /// The shapes of shared formulas, by their `si`.
    shared: FxHashMap<u64, Slot>,
    /// Cells of a shared formula whose text had not come yet.
    orphans: Vec<(Cell, u64)>,
    blocks: Vec<Area>,
    buffer: Vec<u8>,
}

impl<'a> Reader<'a> {
    /// Stores a cell, and tells how many cells' worth of memory that took.
    #[inline(always)]
    fn cell(&mut self, raw: RawCell) -> Result<u64> {
        let sheet_name = || self.common.directory.sheet_name(self.id);
        let cell = raw
            .cell
            .ok_or_else(|| Error::file(format!("{} has a cell outside the sheet", sheet_name())))?;
        let value = self.value(&raw, cell)?;
        let slot = match raw.formula {
            None => Slot::CONSTANT,
            Some((Attributes([]), text)) => self.formula(text, cell),
            Some((attributes, text)) => self.special_formula(attributes, text, cell, raw.dynamic),
        };
        let format = self.common.formats.get(raw.style).copied().unwrap_or(0);
        if slot == Slot::CONSTANT && value.is_blank() && format == 0 {
            return Ok(0);
        }
        let column = self.sheet.column_mut(cell.col);
        let gap = cell.row.abs_diff(column.end()).min(16);
        column.set(cell.row, value, slot);
        if format != 0 {
            column.set_format(cell.row, format);
        }
        Ok(1 + u64::from(gap / 4))
    }

    #[inline(always)]
    fn value(&self, raw: &RawCell, cell: Cell) -> Result<Scalar> {
        let text = raw.value.unwrap_or(&[]);
        let value = match raw.kind {
            b"" | b"n" if text.is_empty() => Some(Scalar::Blank),
            b"" | b"n" => whole(text)
                .map(|n| n as f64)
                .or_else(|| fast_float2::parse(text.trim_ascii()).ok())
                .map(Scalar::number),
            b"s" if !text.is_empty() => {
                let strings = self.common.strings()?;
                whole(text.trim_ascii())
                    .and_then(|index| strings.get(index as usize))
                    .cloned()
                    .map(Scalar::Text)
            }
            _ => self.rarer_value(RawCell { ..*raw }, text),
        };
        let address = || self.common.directory.address(cell);
        value.ok_or_else(|| {
            Error::file(format!(
                "{} holds `{}`, which is not of its type",
                address(),
                xml::text(text)
            ))
        })
    }

    fn rarer_value(&self, raw: RawCell, text: &[u8]) -> Option<Scalar> {
        Some(match raw.kind {
            b"inlineStr" if raw.inline.is_some() => xml::rich_text(raw.inline?).into(),
            b"str" | b"inlineStr" => raw.value.map_or(Scalar::Blank, |text| xml::text(text).into()),
            _ if text.is_empty() => Scalar::Blank,
            b"b" => matches!(text.trim_ascii(), b"1" | b"true" | b"TRUE").into(),
            b"e" => {
                let rich = raw
                    .rich_value
                    .checked_sub(1)
                    .and_then(|place| *self.common.rich_errors.get(place)?);
                rich.or_else(|| ErrorValue::read(&xml::text(text), Lang::En))
                    .unwrap_or(ErrorValue::Value)
                    .into()
            }
            b"d" => {
                let locale =
                    Conventions { date1904: self.common.date1904, ..Conventions::of(Lang::En) };
                typed::number(xml::text(text).replace('T', " ").trim_end_matches('Z'), locale)?
                    .into()
            }
            _ => return None,
        })
    }

    #[inline]
    fn source(&self, at: Cell) -> Source<'a> {
        let (resolver, limits) = (self.common.directory, &self.common.settings.limits);
        Source { resolver, lang: Lang::En, at, limits, typed: false, r1c1: false }
    }

    #[inline]
    fn formula(&mut self, text: &[u8], at: Cell) -> Slot {
        if text.is_empty() {
            return Slot::CONSTANT;
        }
        let source = self.source(at);
        self.recogniser.shape(unescape(text, &mut self.buffer), source, &mut self.sheet)
    }

    fn special_formula(
        &mut self,
        attributes: Attributes,
        text: &[u8],
        at: Cell,
        dynamic: bool,
    ) -> Slot {
        let input = |name| Some(Cell { sheet: at.sheet, ..address(attributes.get(name)?)? });
        let shape = match (attributes.get("t"), attributes.get("si").and_then(whole)) {
            (Some(b"shared"), Some(index)) if text.is_empty() => {
                let known = self.shared.get(&index).copied();
                self.orphans.extend(known.is_none().then_some((at, index)));
                return known.unwrap_or(Slot::CONSTANT);
            }
            (Some(b"shared"), Some(index)) => {
                let slot = self.formula(text, at);
                self.shared.insert(index, slot);
                return slot;
            }
            (Some(b"array"), _) if !text.is_empty() => {
                let source = self.source(at);
                let text = String::from_utf8_lossy(unescape(text, &mut self.buffer));
                Shape::read(&text, source, if dynamic { Mode::Dynamic } else { Mode::Array })
            }
            (Some(b"dataTable"), _) => {
                let (row_input, column_input) =
                    match (attributes.is_on("dt2D"), attributes.is_on("dtr")) {
                        _ if attributes.is_on("del1") || attributes.is_on("del2") => (None, None),
                        (true, _) => (input("r1"), input("r2")),
                        (false, true) => (input("r1"), None),
                        (false, false) => (None, input("r1")),
                    };
                Shape::table(DataTable { row_input, column_input })
            }
            _ => return self.formula(text, at),
        };
        let area = attributes.get("ref").and_then(|text| range(text, at.sheet));
        self.blocks.extend(area.filter(|area| area.first() == at && !area.is_cell()));
        let same = |last: &Shape| {
            last.original.is_none() && last.mode == shape.mode && last.expr == shape.expr
        };
        match self.sheet.shapes.iter().rev().take(8).position(same) {
            Some(back) => Slot::of_shape(self.sheet.shapes.len() - 1 - back),
            None => self.sheet.add_shape(shape),
        }
    }

    fn finish(mut self) -> Result<Sheet> {
        for (cell, index) in self.orphans {
            let lost =
                || Shape::unreadable("", "the text of its shared formula is missing", Mode::Legacy);
            let slot = *self.shared.entry(index).or_insert_with(|| self.sheet.add_shape(lost()));
            let column = self.sheet.column_mut(cell.col);
            column.set(cell.row, column.value(cell.row).clone(), slot);
        }
        for area in self.blocks {
            self.common.count_cells(area.size())?;
            let is_free =
                |cell: Cell| self.sheet.column_mut(cell.col).slot(cell.row).block().is_none();
            // Arrays overlap only in a damaged file.
            if !area.cells().all(is_free)
                || self.sheet.column_mut(area.left).slot(area.top).shape().is_none()
            {
                return Err(Error::file(format!(
                    "the array at {} overlaps another",
                    self.common.directory.address(area)
                )));
            }
            self.sheet.claim(area);
        }
        Ok(self.sheet)
    }
}
