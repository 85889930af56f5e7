//! A large part on its way to a reader, in pieces that may end in the middle of anything.

use std::fmt::Display;

use encoding_rs::{Decoder, Encoding, UTF_16BE, UTF_16LE};
use memchr::memmem;

use crate::error::{Error, Result};
use crate::value::message;

/// No cell or other element is this long.
const LONGEST_ITEM: usize = 8 << 20;

pub fn damaged_part(part: &str, cause: &dyn Display) -> Error {
    Error::file(message!("{part} is damaged ({cause})", "{part} è danneggiato ({cause})"))
}

pub fn cut_short(part: &str) -> Error {
    Error::file(message!("{part} is cut short", "{part} è troncato"))
}

/// The encoding of XML that starts with these bytes, if it is UTF-16. The format allows no other
/// than that and UTF-8.
pub fn utf16_of(start: &[u8]) -> Option<&'static Encoding> {
    match start {
        [0xff, 0xfe, _, 0, ..] | [b'<', 0, _, 0, ..] => Some(UTF_16LE),
        [0xfe, 0xff, 0, ..] | [0, b'<', 0, ..] => Some(UTF_16BE),
        _ => None,
    }
}

pub struct Pieces<'a, R> {
    part: &'a str,
    /// Takes bytes, and tells how many of them it has used.
    read: R,
    /// What `read` has not used yet.
    left_over: Vec<u8>,
    is_first: bool,
    /// Turns a part in UTF-16 into the UTF-8 that `read` expects.
    decoder: Option<Decoder>,
}

impl<'a, R: FnMut(&[u8]) -> Result<usize>> Pieces<'a, R> {
    pub fn new(part: &'a str, read: R) -> Self {
        Self { part, read, left_over: Vec::new(), is_first: true, decoder: None }
    }

    pub fn feed(&mut self, piece: &[u8]) -> Result<()> {
        if self.is_first {
            self.decoder = utf16_of(piece).map(Encoding::new_decoder_with_bom_removal);
        }
        let Some(decoder) = &mut self.decoder else { return self.pass_on(piece) };
        let room = decoder.max_utf8_buffer_length(piece.len()).unwrap_or_default();
        let mut text = String::with_capacity(room);
        _ = decoder.decode_to_string(piece, &mut text, false);
        // The declaration names an encoding that no longer holds, and a saved part would copy it.
        let declared = text.strip_prefix("<?xml").filter(|_| self.is_first);
        let after = declared.and_then(|rest| rest.split_once("?>")).map(|(_, after)| after);
        self.pass_on(after.unwrap_or(&text).as_bytes())
    }

    fn pass_on(&mut self, mut piece: &[u8]) -> Result<()> {
        let (part, left_over) = (self.part, &mut self.left_over);
        if std::mem::take(&mut self.is_first) && memmem::find(piece, b"<!DOCTYPE").is_some() {
            return Err(Error::file(message!(
                "{part} has a DTD, which no spreadsheet has",
                "{part} ha una DTD, che nessun foglio di calcolo ha"
            )));
        }
        // Only the seam is copied: the start of the piece, to complete what was left over.
        while !left_over.is_empty() && !piece.is_empty() {
            let (old, seam) = (left_over.len(), piece.len().min(left_over.len().max(1024)));
            left_over.extend_from_slice(&piece[..seam]);
            let used = (self.read)(left_over)?;
            piece = &piece[if used >= old { used - old } else { seam }..];
            left_over.drain(..if used >= old { old + seam } else { used });
            if left_over.len() > LONGEST_ITEM {
                return Err(Error::file(message!(
                    "{part} has an element of over {LONGEST_ITEM} bytes",
                    "{part} ha un elemento di oltre {LONGEST_ITEM} byte"
                )));
            }
        }
        left_over.extend_from_slice(&piece[(self.read)(piece)?..]);
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        if self.left_over.is_empty() { Ok(()) } else { Err(cut_short(self.part)) }
    }
}
