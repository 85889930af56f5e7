//! The records of an .xls file: their types, and how they follow each other.

use std::borrow::Cow;

use crate::files::binary::bytes::Bytes;

pub const FORMULA: u16 = 0x06;
pub const END: u16 = 0x0a;
pub const ROUNDS: u16 = 0x0c;
pub const PRECISION: u16 = 0x0e;
pub const CHANGE: u16 = 0x10;
pub const ITERATES: u16 = 0x11;
pub const SPANS: u16 = 0x17;
pub const NAME: u16 = 0x18;
pub const DATE_1904: u16 = 0x22;
pub const LINKED_NAME: u16 = 0x23;
pub const PASSWORD: u16 = 0x2f;
pub const CONTINUE: u16 = 0x3c;
pub const CODE_PAGE: u16 = 0x42;
pub const COLUMNS: u16 = 0x7d;
pub const SHEET: u16 = 0x85;
pub const FILTERED: u16 = 0x9b;
pub const SMALL_NUMBERS: u16 = 0xbd;
pub const BLANKS: u16 = 0xbe;
pub const RICH_LABEL: u16 = 0xd6;
pub const STYLE: u16 = 0xe0;
pub const MERGED: u16 = 0xe5;
pub const STRINGS: u16 = 0xfc;
pub const SHARED_STRING: u16 = 0xfd;
pub const LINK: u16 = 0x1ae;
pub const BLANK: u16 = 0x201;
pub const NUMBER: u16 = 0x203;
pub const LABEL: u16 = 0x204;
pub const BOOL_OR_ERROR: u16 = 0x205;
pub const TEXT_RESULT: u16 = 0x207;
pub const ROW: u16 = 0x208;
pub const ARRAY: u16 = 0x221;
pub const TABLE: u16 = 0x236;
pub const SMALL_NUMBER: u16 = 0x27e;
pub const FORMAT: u16 = 0x41e;
pub const SHARED: u16 = 0x4bc;
pub const BEGIN: u16 = 0x809;

/// A record's type, and its pieces: a long one is continued in others.
pub fn record<'a>(stream: &mut Bytes<'a>) -> Option<(u16, smallvec::SmallVec<[&'a [u8]; 1]>)> {
    let (kind, mut pieces) = (stream.u16()?, smallvec::SmallVec::new());
    loop {
        let length = stream.u16()?;
        pieces.push(stream.take(length.into())?);
        if !stream.0.starts_with(&CONTINUE.to_le_bytes()) {
            return Some((kind, pieces));
        }
        stream.skip(2)?;
    }
}

pub fn joined<'a>(pieces: &[&'a [u8]]) -> Cow<'a, [u8]> {
    if let [only] = pieces { Cow::Borrowed(only) } else { pieces.concat().into() }
}

/// The length of each shared string, or `None` if the list is damaged.
pub fn string_lengths(pieces: &[&[u8]]) -> Option<Vec<u16>> {
    let mut pieces = pieces.iter().map(|piece| Bytes(piece));
    let (mut data, mut lengths) = (*pieces.next()?.skip(8)?, Vec::new());
    loop {
        if data.0.is_empty() {
            let Some(next) = pieces.next() else { return Some(lengths) };
            data = next;
        }
        let (length, mut flags) = (data.u16()?, data.u8()?);
        lengths.push(length);
        let runs = if flags & 8 == 0 { 0 } else { 4 * usize::from(data.u16()?) };
        let phonetics = if flags & 4 == 0 { 0 } else { data.u32()? as usize };
        let mut trailer = runs.checked_add(phonetics)?;
        // Each piece says anew how wide the characters are.
        let mut left = usize::from(length);
        while data.skip(left << (flags & 1)).is_none() {
            left -= data.0.len() >> (flags & 1);
            data = pieces.next()?;
            flags = data.u8()?;
        }
        while data.skip(trailer).is_none() {
            trailer -= data.0.len();
            data = pieces.next()?;
        }
    }
}
