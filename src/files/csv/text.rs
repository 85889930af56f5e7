//! A file's bytes as text, unless they are something other than a table.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::error::{Error, Result};
use crate::files::budget::Budget;
use crate::files::refusals::{empty, no_spreadsheet, unsupported_format};
use crate::files::{Remark, WarningKind};
use crate::value::{Remedy, message};

/// How much of a file tells what it is.
const HEAD: usize = 8192;
/// How much of a file tells its encoding, from the first character that is not ASCII.
const SAMPLE: usize = 1 << 20;

/// The text, in the encoding of its byte-order mark or else of the `label`. Without either it is
/// UTF-16 or UTF-8 if it reads as one, and any other encoding is a guess, with a remark.
pub fn decode<'a>(
    bytes: &'a [u8],
    label: Option<&str>,
    budget: &Budget,
    remarks: &mut Vec<Remark>,
) -> Result<Cow<'a, str>> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Error::file(message!(
            "this text is in UTF-32; save it as UTF-8",
            "questo testo è in UTF-32; salvalo come UTF-8"
        )));
    }
    let told = label.map(labelled).transpose()?;
    let (encoding, mark) = match (Encoding::for_bom(bytes), told.or_else(|| unmarked_utf16(bytes)))
    {
        (Some(marked), _) => marked,
        (None, Some(encoding)) => (encoding, 0),
        (None, None) if Encoding::utf8_valid_up_to(bytes) == bytes.len() => (UTF_8, 0),
        (None, None) => (guess(bytes, remarks), 0),
    };
    if encoding != UTF_8 {
        budget.charge(0, 3 * bytes.len() as u64)?;
    }
    let name = encoding.name();
    let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]);
    let text = text.ok_or_else(|| {
        Error::file(message!(
            "this {name} text is cut short or damaged",
            "questo testo in {name} è troncato o danneggiato"
        ))
    })?;
    let head = &text[..text.floor_char_boundary(HEAD)];
    let is_odd = |c: &char| c.is_control() && !"\t\n\r\x0b\x0c\x1a".contains(*c);
    if head.contains('\0') || head.chars().filter(is_odd).count() > head.len().div_ceil(100) {
        return Err(no_spreadsheet(message!(
            "binary data (it holds control characters)",
            "un file binario (contiene caratteri di controllo)"
        )));
    }
    Ok(text)
}

fn labelled(label: &str) -> Result<&'static Encoding> {
    Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
        Error::argument(message!(
            "there is no encoding named {label}; give one such as utf-8, windows-1250 or shift_jis",
            "non c'è una codifica di nome {label}; indicane una come utf-8, windows-1250 o shift_jis"
        ))
    })
}

fn guess(bytes: &[u8], remarks: &mut Vec<Remark>) -> &'static Encoding {
    let end = bytes.len().min(Encoding::ascii_valid_up_to(bytes) + SAMPLE);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..end], end == bytes.len());
    // The hint is a country, and any Western one would do. Without it `£5` passes for Polish.
    let encoding = detector.guess(Some(b"it"), Utf8Detection::Deny);
    let name = encoding.name();
    let message = message!(
        "the file is not in UTF-8, and is read as {name}, which is a guess",
        "il file non è in UTF-8, ed è letto come {name}, che è un'ipotesi"
    );
    let remark = Remark::new(WarningKind::Guessed, message);
    remarks.push(Remark { remedy: Some(Remedy::CsvEncoding), ..remark });
    encoding
}

/// Delimiters and digits have a zero in one half of each unit, and next to nothing has one in the other.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let units = bytes[..bytes.len().min(HEAD)].as_chunks::<2>().0;
    let zeros = |half: usize| units.iter().filter(|unit| unit[half] == 0).count();
    let is_high = |half| zeros(half) * 4 > units.len() && zeros(1 - half) * 8 < zeros(half);
    [UTF_16BE, UTF_16LE].into_iter().zip(0..).find(|(_, half)| is_high(*half)).map(|found| found.0)
}

/// Refuses the text of another format, and names it.
pub fn check_format(text: &str, named_csv: bool) -> Result<()> {
    let head = text[..text.floor_char_boundary(HEAD)].trim_start().to_lowercase();
    let starts = |starts: &[&str]| starts.iter().any(|start| head.starts_with(start));
    let is_page =
        starts(&["<!doctype html", "<html", "<table", "<head", "<meta", "<body", "<style"]);
    let is_markup = is_page
        || starts(&["<?xml", "<workbook"])
        || !named_csv && starts(&["<"]) && head.contains("</");
    let dense: String = head.split_whitespace().flat_map(str::chars).take(3).collect();
    let has = |mark: &str| head.contains(mark);
    let is_sylk = !named_csv
        && starts(&["id;p"])
        && head.lines().skip(1).all(|line| line.find(';').is_none_or(|at| at < 3))
        && head.lines().any(|line| line.starts_with("c;"));
    let is_json =
        ["{\"", "[{", "[[", "[\"", "{}", "[]"].iter().any(|start| dense.starts_with(start));
    Err(if head.is_empty() && text.trim().is_empty() {
        empty()
    } else if is_markup && has("<workbook") && has("office:spreadsheet") {
        unsupported_format(message!("an XML Spreadsheet 2003 file", "un file XML Spreadsheet 2003"))
    } else if is_markup && has("opendocument.spreadsheet") {
        unsupported_format(message!(
            "a flat OpenDocument spreadsheet",
            "un foglio OpenDocument non compresso"
        ))
    } else if is_page || is_markup && ["<html", "<table", "<div"].into_iter().any(has) {
        unsupported_format(message!("an HTML page", "una pagina HTML"))
    } else if is_markup {
        no_spreadsheet(message!("an XML document", "un documento XML"))
    } else if starts(&["mime-version:"]) {
        unsupported_format(message!(
            "an HTML page in a web archive",
            "una pagina HTML in un archivio web"
        ))
    } else if is_sylk {
        unsupported_format(message!("a SYLK file", "un file SYLK"))
    } else if is_json {
        no_spreadsheet(message!("JSON", "un file JSON"))
    } else if starts(&["version https://git-lfs"]) {
        no_spreadsheet(message!("a Git LFS pointer", "un puntatore di Git LFS"))
    } else {
        return Ok(());
    })
}
