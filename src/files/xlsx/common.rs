//! What the readers of a workbook's sheets share.

use std::sync::OnceLock;

use super::package::Package;
use super::xml::{self, Xml};
use crate::book::Directory;
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::files::budget::{Budget, TEXT_BYTES};
use crate::value::{ErrorValue, Text};

pub struct Common<'a> {
    pub package: &'a Package<'a>,
    pub directory: &'a Directory,
    pub settings: &'a Settings,
    pub budget: &'a Budget<'a>,
    pub date1904: bool,
    pub strings_part: Option<&'a str>,
    /// For each style, its number format.
    pub formats: Vec<u16>,
    /// The number format for text, if any style has it.
    pub text_format: Option<u16>,
    /// The errors that a cell's `vm` can stand for.
    pub rich_errors: Vec<Option<ErrorValue>>,
    pub strings: OnceLock<Result<Vec<Text>>>,
}

impl Common<'_> {
    /// The shared strings, read by whichever thread wants them first.
    #[inline]
    pub fn strings(&self) -> Result<&[Text]> {
        self.strings.get_or_init(|| self.read_strings()).as_deref().map_err(Error::clone)
    }

    fn read_strings(&self) -> Result<Vec<Text>> {
        let mut strings = Vec::new();
        let Some(part) = self.strings_part else { return Ok(strings) };
        self.package.stream(part, false, |bytes| {
            let (mut xml, before) = (Xml::new(bytes), strings.len());
            strings.extend(std::iter::from_fn(|| shared_string(&mut xml)));
            let new = &strings[before..];
            let bytes = new.iter().map(|text| TEXT_BYTES + text.len() as u64).sum();
            self.budget.charge_texts(bytes)?;
            // A place in the list takes half as much as a cell.
            self.budget.charge(new.len() as u64 / 2, 0)?;
            Ok(xml.place)
        })?;
        Ok(strings)
    }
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
