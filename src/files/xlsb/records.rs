//! The records of an .xlsb file: their types, and how they follow each other.

use crate::error::Result;
use crate::files::binary::bytes::{Bytes, area};
use crate::files::binary::tokens::Tokens;
use crate::files::refusals::damaged;
use crate::files::xlsx::package::Package;
use crate::syntax::{Area, SheetId};

pub const ROW: u16 = 0;
pub const BLANK: u16 = 1;
pub const ERROR: u16 = 3;
pub const TEXT: u16 = 6;
pub const SHARED_STRING: u16 = 7;
pub const TEXT_FORMULA: u16 = 8;
pub const NUMBER_FORMULA: u16 = 9;
pub const BOOL_FORMULA: u16 = 10;
pub const ERROR_FORMULA: u16 = 11;
/// From here on, cells leave out their column, which is the next.
pub const SHORT_BLANK: u16 = 12;
pub const LAST_SHORT: u16 = 18;
pub const STRING: u16 = 19;
pub const NAME: u16 = 39;
pub const FORMAT: u16 = 44;
pub const STYLE: u16 = 47;
pub const DYNAMIC: u16 = 49;
pub const COLUMNS: u16 = 60;
pub const RICH_TEXT: u16 = 62;
pub const END_OF_BOOK: u16 = 132;
pub const END_OF_SHEETS: u16 = 144;
pub const PROPERTIES: u16 = 153;
pub const SHEET: u16 = 156;
pub const CALCULATION: u16 = 157;
pub const STRINGS: u16 = 159;
pub const FILTER: u16 = 161;
/// The parts of a filter that hide rows. Without any it is only buttons.
pub const CRITERIA: [u16; 6] = [165, 168, 169, 170, 171, 172];
pub const MERGED: u16 = 176;
pub const LIST: u16 = 343;
pub const LIST_COLUMN: u16 = 347;
pub const FILE_LINK: u16 = 355;
pub const OWN_LINK: u16 = 357;
pub const SAME_SHEET_LINK: u16 = 358;
pub const LINKED_SHEETS: u16 = 359;
pub const ADD_IN_NAME: u16 = 361;
pub const SPANS: u16 = 362;
pub const VIEWS: u16 = 422;
pub const END_OF_VIEWS: u16 = 425;
pub const ARRAY: u16 = 426;
pub const SHARED: u16 = 427;
pub const TABLE: u16 = 428;
pub const LINKED_NAME: u16 = 577;
pub const CELL_STYLES: u16 = 617;
pub const ADD_IN_LINK: u16 = 667;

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
pub fn each_record(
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
pub fn scan(
    package: &Package,
    part: &str,
    mut visit: impl FnMut(u16, Bytes) -> Option<()>,
) -> Result<()> {
    each_record(package, part, |kind, data, _| visit(kind, data).ok_or_else(|| damaged(part)))
}

pub fn range(data: &mut Bytes, sheet: SheetId) -> Option<Area> {
    area(sheet, [data.u32()?, data.u32()?, data.u32()?, data.u32()?])
}

pub fn tokens<'a>(data: &mut Bytes<'a>) -> Option<Tokens<'a>> {
    let mut part = || data.u32().and_then(|length| data.take(length as usize)).map(Bytes);
    Some(Tokens { code: part()?, extra: part()? })
}
