//! Streams a sheet's XML through, and copies all but the cells whose content has changed.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;

use super::compress::Sink;
use super::draft::PackageDraft;
use super::markup::{attribute, attributes_except};
use super::metadata::Metadata;
use super::order::Order;
use super::{Changes, stored};
use crate::book::{Book, Shape};
use crate::error::{Error, Result};
use crate::files::budget::check_written;
use crate::files::xlsx::cells::{Item, Scanner, range};
use crate::files::xlsx::xml::{Attributes, Tag, Xml, whole};
use crate::syntax::{Area, Cell, MAX_ROWS, SheetId};
use crate::value::message;

const PIECE: usize = 128 << 10;

/// What patching did to a sheet.
pub struct Patched {
    pub changed: bool,
    /// A formula came, went or left some of its cells.
    pub reshaped: bool,
}

pub struct Patcher<'a, 'p> {
    pub book: &'a Book,
    pub sheet: SheetId,
    pub changes: &'a Changes<'a>,
    pub draft: &'a mut PackageDraft<'p>,
    pub metadata: &'a mut Metadata,
    pub out: Vec<u8>,
    pub has_edits: bool,
    /// The `si` of the shared formulas whose first cell is still there.
    pub masters: FxHashSet<u64>,
    pub changed: bool,
    /// A formula came, went or left some of its cells.
    pub reshaped: bool,
    /// For each shape, how many prefixes its text must have; 0 once that is beyond doubt.
    pub prefixes_needed: Vec<usize>,
    /// `None` once a row or a cell has come out of order.
    order: Option<Order>,
    sink: Sink<'a>,
    written: u64,
    scanner: Scanner,
    /// The cells still to come that must be written even if the file lacks them, the next last.
    wanted: Vec<Cell>,
    /// The sheet's namespace prefix, with its colon.
    prefix: Vec<u8>,
    /// A new cell takes the style of its row, or else of its column.
    row_style: Option<u64>,
    column_styles: Vec<(RangeInclusive<u64>, u64)>,
    row: u32,
}

impl<'a, 'p> Patcher<'a, 'p> {
    pub fn new(
        book: &'a Book,
        sheet: SheetId,
        changes: &'a Changes<'a>,
        draft: &'a mut PackageDraft<'p>,
        metadata: &'a mut Metadata,
        sink: Sink<'a>,
    ) -> Self {
        let mut wanted: Vec<_> = changes.cells(book, sheet).collect();
        let has_edits = !wanted.is_empty();
        let is_live = |area: &&Area| {
            book.block(area.first()) == Some(**area) && !changes.kept.contains_key(&area.first())
        };
        let blocks = book.sheet(sheet).blocks.iter().filter(is_live);
        wanted.extend(blocks.flat_map(|area| area.cells().skip(1)));
        wanted.retain(|&cell| !book.value(cell).is_blank() || book.shape(cell).is_some());
        wanted.sort_by_key(|cell| std::cmp::Reverse((cell.row, cell.col)));
        wanted.dedup();
        let needed = |shape: &Shape| {
            if stored::may_add_prefixes(book) { stored::prefixes_needed(&shape.expr) } else { 0 }
        };
        Self {
            book,
            sheet,
            prefixes_needed: book.sheet(sheet).shapes.iter().map(needed).collect(),
            order: Some(Order::default()),
            changes,
            draft,
            metadata,
            out: Vec::new(),
            has_edits,
            masters: FxHashSet::default(),
            changed: false,
            reshaped: false,
            sink,
            written: 0,
            scanner: Scanner::new(sheet),
            wanted,
            prefix: Vec::new(),
            row_style: None,
            column_styles: Vec::new(),
            row: 0,
        }
    }

    /// Takes a piece of the old XML, and tells how much of it was whole items.
    pub fn piece(&mut self, bytes: &[u8]) -> Result<usize> {
        let (mut xml, mut copied) = (Xml::new(bytes), 0);
        while let Some(item) = self.scanner.next(&mut xml) {
            if !self.order.as_mut().is_some_and(|order| order.admits(&item)) {
                self.order = None;
                return Ok(bytes.len());
            }
            match item {
                Item::Cell(raw) => {
                    let Some(cell) = raw.cell else { continue };
                    let formula = self.update(&raw, cell);
                    if formula.is_none() && !self.wants(cell.row, cell.col.into()) {
                        continue;
                    }
                    self.out.extend_from_slice(&bytes[copied..raw.start]);
                    self.cells_before(cell.col.into())?;
                    self.wanted.pop_if(|wanted| *wanted == cell);
                    copied = raw.start;
                    if let Some(formula) = formula {
                        self.rewrite(&raw, &bytes[raw.start..], cell, formula)?;
                        copied = xml.place;
                        self.flush_if(PIECE)?;
                    }
                }
                _ if self.wanted.is_empty() => {
                    if let Item::Other(tag) = item {
                        self.note_prefix(&tag, bytes);
                    }
                }
                Item::Row(tag, row) => {
                    self.out.extend_from_slice(&bytes[copied..tag.start]);
                    copied = if self.at_row_tag(&tag, row)? { xml.place } else { tag.start };
                }
                Item::Other(tag) => {
                    self.note_prefix(&tag, bytes);
                    self.out.extend_from_slice(&bytes[copied..tag.start]);
                    copied = if self.at_other_tag(&tag)? { xml.place } else { tag.start };
                }
            }
        }
        self.out.extend_from_slice(&bytes[copied..xml.place]);
        self.flush_if(PIECE).map(|()| xml.place)
    }

    /// `None` if the sheet is out of order, in which case what was written is of no use.
    pub fn finish(mut self) -> Result<Option<Patched>> {
        if self.order.is_none() {
            return Ok(None);
        } else if let Some(&cell) = self.wanted.last() {
            let cause = message!(
                "the file's sheet has no place for cells",
                "il foglio del file non ha posto per le celle"
            );
            return Err(Error::file(cause).about(self.book.directory.address(cell)));
        }
        self.flush_if(0)?;
        Ok(Some(Patched { changed: self.changed, reshaped: self.reshaped }))
    }

    /// Passes on what has been written, if it is at least so long.
    #[inline]
    fn flush_if(&mut self, length: usize) -> Result<()> {
        if self.out.len() < length {
            return Ok(());
        }
        self.written += self.out.len() as u64;
        check_written(self.written, &self.changes.settings.limits)?;
        (self.sink)(std::mem::replace(&mut self.out, Vec::with_capacity(length + length / 8)))
    }

    /// Whether a wanted cell is at or before this place.
    #[inline]
    fn wants(&self, row: u32, col: u32) -> bool {
        self.wanted.last().is_some_and(|next| (next.row, next.col.into()) <= (row, col))
    }

    #[inline]
    fn note_prefix(&mut self, tag: &Tag, bytes: &[u8]) {
        if tag.name == b"worksheet" && !tag.closing {
            self.prefix = tag.prefix(bytes).into();
        }
    }

    /// Writes what comes before a `<row>`. True if it has written the tag too.
    fn at_row_tag(&mut self, tag: &Tag, row: u32) -> Result<bool> {
        self.rows_before(row)?;
        let style = tag.attributes.get("s").and_then(whole);
        (self.row, self.row_style) = (row, style.filter(|_| tag.attributes.is_on("customFormat")));
        let in_row = self.wanted.iter().rev().take_while(|cell| cell.row == row);
        let mut columns = in_row.map(|cell| u64::from(cell.col) + 1).peekable();
        if columns.peek().is_none() || !tag.empty && columns.all(|col| spans(tag.attributes, col)) {
            return Ok(false);
        }
        self.open(b"row");
        attributes_except(&mut self.out, tag.attributes, &[b"spans"]);
        self.out.push(b'>');
        if tag.empty {
            self.cells_before(u32::MAX)?;
            self.close(b"row");
        }
        Ok(true)
    }

    /// Writes what comes before any other tag. True if it has written the tag too.
    fn at_other_tag(&mut self, tag: &Tag) -> Result<bool> {
        let number = |name| tag.attributes.get(name).and_then(whole);
        match (tag.name, tag.closing) {
            (b"row", true) => self.cells_before(u32::MAX)?,
            (b"sheetData", true) => self.rows_before(MAX_ROWS)?,
            (b"sheetData", false) if tag.empty => {
                self.open(b"sheetData>");
                self.rows_before(MAX_ROWS)?;
                self.close(b"sheetData");
                return Ok(true);
            }
            (b"col", false) => {
                if let (Some(min), Some(max), Some(style)) =
                    (number("min"), number("max"), number("style"))
                {
                    self.column_styles.push((min..=max, style));
                }
            }
            (b"dimension", false) => {
                let old = tag.attributes.get("ref").and_then(|text| range(text, self.sheet));
                let cells = self.wanted.iter().map(|&cell| Area::from(cell));
                let new = cells.chain(old).reduce(Area::around);
                if let Some(new) = new.filter(|&new| Some(new) != old) {
                    self.open(b"dimension");
                    attribute(&mut self.out, b"ref", new.to_string().as_bytes());
                    self.out.extend_from_slice(if tag.empty { b"/>" } else { b">" });
                    return Ok(true);
                }
            }
            _ => {}
        }
        Ok(false)
    }

    fn rows_before(&mut self, end: u32) -> Result<()> {
        while let Some(row) = self.wanted.last().map(|next| next.row).filter(|&row| row < end) {
            (self.row, self.row_style) = (row, None);
            self.open(b"row");
            attribute(&mut self.out, b"r", itoa::Buffer::new().format(row + 1).as_bytes());
            self.out.push(b'>');
            self.cells_before(u32::MAX)?;
            self.close(b"row");
        }
        Ok(())
    }

    /// Writes the wanted cells of the open row, up to a column.
    #[inline]
    fn cells_before(&mut self, end: u32) -> Result<()> {
        while let Some(cell) =
            self.wanted.pop_if(|next| next.row == self.row && u32::from(next.col) < end)
        {
            let column = u64::from(cell.col) + 1;
            let styled =
                self.column_styles.get(self.column_styles.partition_point(|c| *c.0.end() < column));
            let of_column =
                styled.filter(|styled| styled.0.contains(&column)).map(|styled| styled.1);
            self.insert(cell, self.row_style.or(of_column).unwrap_or(0))?;
            self.flush_if(PIECE)?;
        }
        Ok(())
    }

    #[inline]
    pub fn open(&mut self, name: &[u8]) {
        self.out.push(b'<');
        self.name(name);
    }

    #[inline]
    pub fn close(&mut self, name: &[u8]) {
        self.out.extend_from_slice(b"</");
        self.name(name);
        self.out.push(b'>');
    }

    #[inline]
    fn name(&mut self, name: &[u8]) {
        if !self.prefix.is_empty() {
            self.out.extend_from_slice(&self.prefix);
        }
        self.out.extend_from_slice(name);
    }
}

/// Whether a row's hint of the columns that it uses, if it has one, allows for this column.
fn spans(row: Attributes, col: u64) -> bool {
    let holds = |span: &[u8]| {
        let mut ends = span.split(|&b| b == b':').filter_map(whole);
        ends.next().zip(ends.next()).is_some_and(|(first, last)| (first..=last).contains(&col))
    };
    row.get("spans").is_none_or(|spans| spans.split(|&b| b == b' ').any(holds))
}
