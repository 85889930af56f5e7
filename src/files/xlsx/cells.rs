//! The cells of a sheet's XML, as they are written there.

use super::xml::{Attributes, Tag, Xml, whole};
use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId};

/// One `<c>`. Its parts are still escaped.
#[derive(Default)]
pub struct RawCell<'a> {
    /// `None` when the address is outside the sheet, or is none.
    pub cell: Option<Cell>,
    pub style: usize,
    /// `t`: how to read the value.
    pub kind: &'a [u8],
    /// `cm`: the formula is one that spills.
    pub dynamic: bool,
    /// `vm`: the place, from 1, of a richer value than the one written here.
    pub rich_value: usize,
    pub formula: Option<(Attributes<'a>, &'a [u8])>,
    pub value: Option<&'a [u8]>,
    /// What is inside `<is>`.
    pub inline: Option<&'a [u8]>,
    /// The place of its `<`.
    pub start: usize,
}

pub enum Item<'a> {
    Cell(RawCell<'a>),
    /// A `<row>`, and its index.
    Row(Tag<'a>, u32),
    Other(Tag<'a>),
}

/// `B3`, on the first sheet.
#[inline(always)]
pub fn address(text: &[u8]) -> Option<Cell> {
    let letters = text.iter().take(3).take_while(|byte| byte.is_ascii_alphabetic()).count();
    let col = crate::syntax::column_number(&text[..letters]);
    let (row, col) = (whole(&text[letters..])?.checked_sub(1)?, col.checked_sub(1)?);
    (row < MAX_ROWS.into() && col < MAX_COLS).then_some(Cell {
        sheet: 0,
        col: col as u16,
        row: row as u32,
    })
}

/// `B3:C4` or `B3`.
pub fn range(text: &[u8], sheet: SheetId) -> Option<Area> {
    let text: Vec<_> = text.iter().copied().filter(|&b| b != b'$').collect();
    let corners = text
        .split(|&b| b == b':')
        .map(|corner| Some(Area::from(Cell { sheet, ..address(corner)? })));
    corners.reduce(|a, b| Some(a?.around(b?)))?
}

/// `$B$3`, which some scripts write for a cell's own address.
#[cold]
fn anchored(text: &[u8]) -> Option<Cell> {
    range(text, 0).filter(|area| area.is_cell()).map(Area::first)
}

/// Goes through a sheet. It knows where it is, since rows and cells need not say.
pub struct Scanner {
    sheet: SheetId,
    next_row: u32,
    next_col: u32,
}

impl Scanner {
    pub fn new(sheet: SheetId) -> Self {
        Self { sheet, next_row: 0, next_col: 0 }
    }

    /// `None` when the rest of `xml` is not a whole item, which it then has not moved past.
    #[inline]
    pub fn next<'a>(&mut self, xml: &mut Xml<'a>) -> Option<Item<'a>> {
        self.plain_cell(xml).map(Item::Cell).or_else(|| self.any_item(xml))
    }

    /// The next item, if it is a cell written the way that Excel and most libraries write it.
    #[inline(always)]
    pub fn plain_cell<'a>(&mut self, xml: &mut Xml<'a>) -> Option<RawCell<'a>> {
        let mut ahead = Xml { ..*xml };
        let raw = plain_cell(&mut ahead, self.sheet)?;
        xml.place = ahead.place;
        self.next_col = u32::from(raw.cell?.col) + 1;
        Some(raw)
    }

    fn any_item<'a>(&mut self, xml: &mut Xml<'a>) -> Option<Item<'a>> {
        let tag = plain_row(xml).or_else(|| xml.tag())?;
        if tag.closing || !matches!(tag.name, b"row" | b"c") {
            return Some(Item::Other(tag));
        } else if tag.name == b"row" {
            let first =
                tag.attributes.0.strip_prefix(b" r=\"").and_then(|rest| Xml::new(rest).until(b'"'));
            let stated = first
                .or_else(|| tag.attributes.get("r"))
                .and_then(whole)
                .and_then(|row| row.checked_sub(1));
            let row = stated.unwrap_or(self.next_row.into()).min(MAX_ROWS.into()) as u32;
            (self.next_row, self.next_col) = (row + 1, 0);
            return Some(Item::Row(tag, row));
        }
        let Some(mut raw) = self.any_cell(&tag, xml) else {
            xml.place = tag.start;
            return None;
        };
        if let Some(cell) = &mut raw.cell {
            (cell.sheet, self.next_col) = (self.sheet, u32::from(cell.col) + 1);
        }
        Some(Item::Cell(raw))
    }

    fn any_cell<'a>(&self, tag: &Tag<'a>, xml: &mut Xml<'a>) -> Option<RawCell<'a>> {
        let next =
            Cell { sheet: 0, col: self.next_col as u16, row: self.next_row.saturating_sub(1) };
        let cell = (self.next_col < MAX_COLS && next.row < MAX_ROWS).then_some(next);
        let mut raw = RawCell { cell, start: tag.start, ..RawCell::default() };
        for (name, value) in tag.attributes {
            match name {
                b"r" if !value.is_empty() => raw.cell = address(value).or_else(|| anchored(value)),
                b"s" => raw.style = whole(value).unwrap_or(0) as usize,
                b"t" => raw.kind = value,
                b"cm" => raw.dynamic = value != b"0",
                b"vm" => raw.rich_value = whole(value).unwrap_or(0) as usize,
                _ => {}
            }
        }
        if tag.empty {
            return Some(raw);
        }
        loop {
            let part = xml.tag()?;
            match (part.name, part.closing) {
                (b"c", true) => return Some(raw),
                (b"f", false) => raw.formula = Some((part.attributes, xml.content(&part)?)),
                (b"v", false) => raw.value = Some(xml.content(&part)?),
                (b"is", false) => raw.inline = Some(xml.content(&part)?),
                _ => {}
            }
        }
    }
}

/// `</row>`, or a `<row>` as it is usually written.
#[inline]
fn plain_row<'a>(xml: &mut Xml<'a>) -> Option<Tag<'a>> {
    let (start, mut ahead) = (xml.place, Xml { ..*xml });
    let closing = ahead.eat(b"</row");
    if !closing && !ahead.eat(b"<row") {
        return None;
    }
    let attributes = ahead.until(b'>')?;
    let plain = matches!(attributes, [] | [b' ', .., b'"']);
    xml.place = if plain { ahead.place + 1 } else { start };
    plain.then_some(Tag {
        name: b"row",
        attributes: Attributes(attributes),
        closing,
        empty: false,
        start,
    })
}

#[inline(always)]
fn plain_cell<'a>(xml: &mut Xml<'a>, sheet: SheetId) -> Option<RawCell<'a>> {
    let mut raw = RawCell { start: xml.place, ..RawCell::default() };
    if !xml.eat(b"<c r=\"") {
        return None;
    }
    raw.cell = Some(Cell { sheet, ..address(xml.until(b'"')?)? });
    if xml.eat(b"\" s=\"") {
        raw.style = whole(xml.until(b'"')?)? as usize;
    }
    if xml.eat(b"\" t=\"") {
        raw.kind = xml.until(b'"')?;
    }
    if !xml.eat(b"\">") {
        return xml.eat(b"\"/>").then_some(raw);
    }
    if xml.eat(b"<f>") {
        raw.formula = Some((Attributes::default(), xml.until(b'<')?));
        if !xml.eat(b"</f>") {
            return None;
        }
    } else if xml.eat(b"<f ") {
        raw.formula = Some((Attributes(xml.until(b'>')?.strip_suffix(b"/")?), &[]));
        xml.eat(b">");
    }
    if xml.eat(b"<v>") {
        raw.value = Some(xml.until(b'<')?);
        return xml.eat(b"</v></c>").then_some(raw);
    }
    if xml.eat(b"<v/>") || xml.eat(b"<v />") {
        // This is how Excel saves a result that is empty text.
        raw.value = raw.formula.map(|_| &[][..]);
    }
    xml.eat(b"</c>").then_some(raw)
}
