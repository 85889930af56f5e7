//! The numbers and texts in a record of an .xls or .xlsb file. Past its end, each is `None`.

use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId};

#[derive(Clone, Copy, Default)]
pub struct Bytes<'a>(pub &'a [u8]);

impl<'a> Bytes<'a> {
    pub fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    pub fn skip(&mut self, count: usize) -> Option<&mut Self> {
        self.take(count).map(|_| self)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    pub fn u8(&mut self) -> Option<u8> {
        self.array().map(u8::from_le_bytes)
    }

    pub fn u16(&mut self) -> Option<u16> {
        self.array().map(u16::from_le_bytes)
    }

    pub fn u32(&mut self) -> Option<u32> {
        self.array().map(u32::from_le_bytes)
    }

    pub fn f64(&mut self) -> Option<f64> {
        self.array().map(f64::from_le_bytes)
    }

    pub fn utf16(&mut self, length: usize) -> Option<String> {
        let units = self.take(length.checked_mul(2)?)?.as_chunks().0;
        let chars = char::decode_utf16(units.iter().map(|unit| u16::from_le_bytes(*unit)));
        Some(chars.map(|c| c.unwrap_or(char::REPLACEMENT_CHARACTER)).collect())
    }

    /// A text of an .xls file, after its length: a flag says if its characters have two bytes.
    pub fn xls_chars(&mut self, length: impl Into<usize>) -> Option<String> {
        match self.u8()? & 1 {
            0 => Some(self.take(length.into())?.iter().copied().map(char::from).collect()),
            _ => self.utf16(length.into()),
        }
    }

    pub fn xls_short_text(&mut self) -> Option<String> {
        self.u8().and_then(|length| self.xls_chars(length))
    }

    pub fn xls_text(&mut self) -> Option<String> {
        self.u16().and_then(|length| self.xls_chars(length))
    }

    /// Moves past a text of an .xlsb file that may not be left out.
    pub fn skip_xlsb_text(&mut self) -> Option<&mut Self> {
        let length = self.u32()? as usize;
        self.skip(length.checked_mul(2)?)
    }

    /// One that is left out is empty.
    pub fn xlsb_text(&mut self) -> Option<String> {
        self.u32().and_then(|length| self.utf16(if length == !0 { 0 } else { length as usize }))
    }
}

pub fn cell(sheet: SheetId, row: impl Into<u32>, col: impl Into<u32>) -> Option<Cell> {
    let (row, col) = (row.into(), col.into());
    (row < MAX_ROWS && col < MAX_COLS).then_some(Cell { sheet, row, col: col as u16 })
}

/// A range from its first and last row and its first and last column.
pub fn area(sheet: SheetId, [top, bottom, left, right]: [u32; 4]) -> Option<Area> {
    Some(Area::from(cell(sheet, top, left)?).around(cell(sheet, bottom, right)?.into()))
}
