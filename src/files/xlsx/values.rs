//! The value of a cell, by the type that it states.

use super::cells::RawCell;
use super::common::Common;
use super::xml::{self, whole};
use crate::error::Result;
use crate::files::budget::TEXT_BYTES;
use crate::files::iso_moment::IsoMoment;
use crate::files::remark::OddCells;
use crate::syntax::Cell;
use crate::value::{Conventions, ErrorValue, Lang, Scalar, Text, typed};

/// Reads the values of one sheet.
pub struct Values<'a> {
    common: &'a Common<'a>,
    pub odd_cells: OddCells,
    /// The results that are texts and start as errors do.
    pub error_texts: Vec<Cell>,
    /// The memory of the texts that are not shared, since it was last charged.
    pub new_text_bytes: u64,
}

impl<'a> Values<'a> {
    pub fn new(common: &'a Common<'a>) -> Self {
        Self { common, odd_cells: OddCells::default(), error_texts: Vec::new(), new_text_bytes: 0 }
    }

    #[inline(always)]
    pub fn value(&mut self, raw: &RawCell, cell: Cell) -> Result<Scalar> {
        let text = raw.value.unwrap_or(&[]);
        let value = match raw.kind {
            b"" | b"n" if text.is_empty() && raw.inline.is_none() => Some(Scalar::Blank),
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
            _ => self.rarer_value(RawCell { ..*raw }, text, cell),
        };
        Ok(value.unwrap_or_else(|| self.odd_value(RawCell { ..*raw }, cell)))
    }

    fn rarer_value(&mut self, raw: RawCell, text: &[u8], cell: Cell) -> Option<Scalar> {
        Some(match raw.kind {
            b"inlineStr" if raw.inline.is_some() => self.keep(xml::rich_text(raw.inline?)),
            b"str" | b"inlineStr" if raw.value.is_some() => {
                if text.starts_with(b"#") {
                    self.error_texts.push(cell);
                }
                self.keep(xml::text(text))
            }
            _ if raw.inline.is_some() => return None,
            _ if text.is_empty() => Scalar::Blank,
            b"b" => match text.trim_ascii().to_ascii_lowercase().as_slice() {
                b"1" | b"true" => true.into(),
                b"0" | b"false" => false.into(),
                _ => return None,
            },
            b"e" => {
                let rich = raw
                    .rich_value
                    .checked_sub(1)
                    .and_then(|place| *self.common.rich_errors.get(place)?);
                rich.or_else(|| ErrorValue::read(&xml::text(text), Lang::En))
                    .unwrap_or(ErrorValue::Value)
                    .into()
            }
            b"d" => self.date(&xml::text(text))?.into(),
            _ => return None,
        })
    }

    #[inline]
    fn keep(&mut self, text: Text) -> Scalar {
        self.new_text_bytes += TEXT_BYTES + text.len() as u64;
        text.into()
    }

    fn date(&self, text: &str) -> Option<f64> {
        let date1904 = self.common.date1904;
        // Writers also put a serial number here, or a day that only Excel's calendar has.
        let as_typed = || {
            let conventions = Conventions { date1904, ..Conventions::of(Lang::En) };
            typed::number(text.replace('T', " ").trim_end_matches('Z'), conventions)
        };
        let is_iso = text.contains(['-', ':', 'P']);
        let moment = IsoMoment::read(text).filter(|_| is_iso);
        moment.map(|moment| moment.excel_serial(date1904)).or_else(as_typed)
    }

    /// The value of a cell whose content is not of the type that it states.
    #[cold]
    fn odd_value(&mut self, raw: RawCell, cell: Cell) -> Scalar {
        let text = xml::text(raw.value.unwrap_or_default());
        self.new_text_bytes += TEXT_BYTES + text.len() as u64;
        match raw.inline {
            Some(inline) => self.keep(xml::rich_text(inline)),
            None if text.trim().is_empty() => Scalar::Blank,
            // A formula's result is calculated anew, so its type is of no consequence.
            None if raw.formula.is_some() => OddCells::default().mistyped(cell, &text),
            None if raw.kind == b"s" && whole(text.as_bytes()).is_some() => {
                self.odd_cells.unreadable(cell)
            }
            None => self.odd_cells.mistyped(cell, &text),
        }
    }
}
