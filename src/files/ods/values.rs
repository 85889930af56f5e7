//! The value of a cell in an .ods file.

use super::{count, text};
use crate::error::Result;
use crate::files::draft::Draft;
use crate::files::iso_moment::IsoMoment;
use crate::files::xlsx::xml::{Attributes, Xml, unescape};
use crate::syntax::Area;
use crate::value::{ErrorValue, Lang, Scalar};

/// Puts the value of a cell's element in each cell that it is repeated in.
pub fn store(area: Area, attributes: Attributes, content: &[u8], draft: &mut Draft) -> Result<()> {
    // One short tag can stand for many spaces.
    draft.budget.check_room(spaces(content))?;
    let (value, format) = read(area, attributes, content, draft);
    let length = if let Scalar::Text(text) = &value { text.len() as u64 } else { 0 };
    draft.budget.charge(area.size(), 0)?;
    draft.count_expansion(area.size().saturating_mul(length))?;
    if value.is_blank() {
        return Ok(());
    }
    let format = format.map(|code| draft.format(code));
    for cell in area.cells() {
        draft.set_value(cell, value.clone())?;
        draft.set_format(cell, format.as_ref());
    }
    Ok(())
}

/// The value, and for a date or a time a format that shows it.
fn read(
    area: Area,
    attributes: Attributes,
    content: &[u8],
    draft: &mut Draft,
) -> (Scalar, Option<&'static str>) {
    let has_type = |kind: &[u8]| {
        ["office:value-type", "calcext:value-type"].iter().any(|n| attributes.get(n) == Some(kind))
    };
    let stated = |name| text(attributes, name);
    let value = if has_type(b"error") {
        let name = stated("office:string-value").filter(|name| !name.is_empty());
        // LibreOffice has errors of its own, such as `Err:502`.
        error_named(&name.unwrap_or_else(|| shown(content))).unwrap_or(ErrorValue::Value).into()
    } else if let Some(number) = stated("office:value") {
        // Excel saves an error as 0, and names it only in what is shown.
        let error = if number == "0" { error_named(&shown(content)) } else { None };
        match (error, fast_float2::parse(number.trim())) {
            (Some(error), _) => error.into(),
            (None, Ok(number)) => Scalar::number(number),
            (None, Err(_)) if number.is_empty() => Scalar::Blank,
            (None, Err(_)) => draft.odd_cells.mistyped(area.first(), &number),
        }
    } else if let Some(iso) = stated("office:date-value").or_else(|| stated("office:time-value")) {
        match IsoMoment::read(&iso) {
            Some(moment) => {
                return (moment.plain_serial(draft.book.date1904).into(), Some(moment.format()));
            }
            None => draft.odd_cells.mistyped(area.first(), &iso),
        }
    } else if let Some(boolean) = stated("office:boolean-value") {
        matches!(&*boolean.to_ascii_lowercase(), "true" | "1").into()
    } else if let Some(text) = stated("office:string-value") {
        text.as_str().into()
    } else if has_type(b"string") {
        shown(content).as_str().into()
    } else {
        Scalar::Blank
    };
    (value, None)
}

/// An .ods file has errors as they are shown.
fn error_named(name: &str) -> Option<ErrorValue> {
    [Lang::En, Lang::It].into_iter().find_map(|lang| ErrorValue::read(name, lang))
}

/// A cell's paragraphs, without the notes and drawings that are anchored to it.
fn shown(content: &[u8]) -> String {
    let (mut xml, mut paragraphs) = (Xml::new(content), Vec::new());
    while let Some(tag) = xml.tag() {
        let inside = if tag.closing { None } else { xml.content(&tag) };
        if let (b"p" | b"h", Some(inside)) = (tag.name, inside) {
            paragraphs.push(paragraph(inside));
        }
    }
    String::from_utf8_lossy(&paragraphs.join(&b'\n')).into_owned()
}

fn paragraph(content: &[u8]) -> Vec<u8> {
    let (mut xml, mut text, mut buffer) = (Xml::new(content), Vec::new(), Vec::new());
    loop {
        let (start, tag) = (xml.place, xml.tag());
        let end = tag.as_ref().map_or(content.len(), |tag| tag.start);
        text.extend_from_slice(unescape(&content[start..end], &mut buffer));
        let Some(tag) = tag else { return text };
        match tag.name {
            _ if tag.closing => {}
            b"s" => {
                let spaces = count(tag.attributes, "text:c").unwrap_or(1);
                text.resize(text.len() + spaces as usize, b' ');
            }
            b"tab" => text.push(b'\t'),
            b"line-break" => text.push(b'\n'),
            b"annotation" => _ = xml.content(&tag),
            _ => {}
        }
    }
}

/// The memory that the runs of spaces take, in the copies that are made of a text.
fn spaces(content: &[u8]) -> u64 {
    let mut xml = Xml::new(content);
    let counts = std::iter::from_fn(|| xml.tag()).filter_map(|tag| count(tag.attributes, "text:c"));
    4 * counts.map(u64::from).sum::<u64>()
}
