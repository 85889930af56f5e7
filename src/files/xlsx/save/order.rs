//! The order of a sheet's rows and cells. Excel repairs a file that has them in any other than
//! that of their addresses, and patching relies on it.

use std::collections::BTreeMap;

use super::markup::{attribute, attributes_except};
use crate::files::xlsx::cells::{Item, Scanner};
use crate::files::xlsx::xml::{Attributes, Xml};
use crate::syntax::MAX_ROWS;

/// Watches the items of a sheet go by.
#[derive(Default)]
pub struct Order {
    row: Option<u32>,
    col: Option<u16>,
}

impl Order {
    /// Whether `item` may follow those before it.
    #[inline]
    pub fn admits(&mut self, item: &Item) -> bool {
        match item {
            Item::Row(_, row) => {
                self.col = None;
                self.row.replace(*row) < Some(*row)
            }
            Item::Cell(raw) => raw.cell.is_none_or(|cell| {
                self.row == Some(cell.row) && self.col.replace(cell.col) < Some(cell.col)
            }),
            Item::Other(_) => true,
        }
    }
}

#[derive(Default)]
struct Row<'a> {
    attributes: Attributes<'a>,
    /// The source of each cell, by its column.
    cells: BTreeMap<u16, &'a [u8]>,
}

/// The XML of a whole sheet, put in order. Of two cells with one address the later stays, as it
/// does in reading. `None` if the cells are not all inside one `<sheetData>`.
pub fn sorted(sheet: &[u8]) -> Option<Vec<u8>> {
    let (mut xml, mut scanner) = (Xml::new(sheet), Scanner::new(0));
    let data = std::iter::from_fn(|| xml.tag()).find(|tag| tag.name == b"sheetData")?;
    let (start, mut rows) = (xml.place, BTreeMap::<u32, Row>::new());
    let prefix = data.prefix(sheet);
    let end = loop {
        match scanner.next(&mut xml)? {
            Item::Row(tag, row) => rows.entry(row).or_default().attributes = tag.attributes,
            Item::Cell(raw) => {
                let cell = raw.cell?;
                let row = rows.entry(cell.row).or_default();
                row.cells.insert(cell.col, &sheet[raw.start..xml.place]);
            }
            Item::Other(tag) if tag.name == b"sheetData" => break tag.start,
            Item::Other(_) => {}
        }
    };
    let mut out = sheet[..start].to_vec();
    for (&index, row) in rows.range(..MAX_ROWS) {
        let number = (index + 1).to_string();
        out.extend([b"<", prefix, b"row"].concat());
        attribute(&mut out, b"r", number.as_bytes());
        attributes_except(&mut out, row.attributes, &[b"r", b"spans"]);
        out.push(b'>');
        for (&col, source) in &row.cells {
            // A cell that left out its address may now follow another than it did.
            let mut cell = Xml::new(source);
            let tag = cell.tag()?;
            out.extend([b"<", tag.prefix(source), b"c"].concat());
            attribute(&mut out, b"r", (crate::syntax::column_name(col) + &number).as_bytes());
            attributes_except(&mut out, tag.attributes, &[b"r"]);
            out.extend_from_slice(if tag.empty { b"/>" } else { b">" });
            out.extend_from_slice(&source[cell.place..]);
        }
        out.extend([b"</", prefix, b"row>"].concat());
    }
    out.extend_from_slice(&sheet[end..]);
    Some(out)
}
