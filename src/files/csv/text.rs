//! A file's bytes as text, unless they are something other than a table.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::error::{Error, Result};
use crate::files::format::{other, unread};

/// How much of a file tells what it is.
const HEAD: usize = 8192;

/// UTF-8 or UTF-16, with or without a mark, or else Windows-1252.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>> {
    if bytes.starts_with(b"\xff\xfe\0\0") || bytes.starts_with(b"\0\0\xfe\xff") {
        return Err(Error::file("this text is in UTF-32; save it as UTF-8"));
    }
    let text = match Encoding::for_bom(bytes).or_else(|| Some((unmarked_utf16(bytes)?, 0))) {
        Some((encoding, mark)) => encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[mark..])
            .ok_or_else(|| {
                Error::file(format!("this {} text is cut short or damaged", encoding.name()))
            })?,
        None => str::from_utf8(bytes)
            .map_or_else(|_| WINDOWS_1252.decode_without_bom_handling(bytes).0, Cow::from),
    };
    let head = &text[..text.floor_char_boundary(HEAD)];
    let is_odd = |c: &char| c.is_control() && !"\t\n\r\x0b\x0c\x1a".contains(*c);
    if head.contains('\0') || head.chars().filter(is_odd).count() > head.len().div_ceil(100) {
        return Err(other("binary data (it holds control characters)"));
    }
    Ok(text)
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
    Err(match () {
        () if head.is_empty() && text.trim().is_empty() => Error::file("the file is empty"),
        () if is_markup && head.contains("<workbook") && head.contains("office:spreadsheet") => {
            unread("an XML Spreadsheet 2003 file")
        }
        () if is_markup && head.contains("opendocument.spreadsheet") => {
            unread("a flat OpenDocument spreadsheet")
        }
        () if is_page
            || is_markup && ["<html", "<table", "<div"].iter().any(|tag| head.contains(tag)) =>
        {
            unread("an HTML page")
        }
        () if is_markup => other("an XML document"),
        () if starts(&["mime-version:"]) => unread("an HTML page in a web archive"),
        () if starts(&["id;p"])
            && head.lines().skip(1).all(|line| line.find(';').is_none_or(|at| at < 3))
            && head.lines().any(|line| line.starts_with("c;"))
            && !named_csv =>
        {
            unread("a SYLK file")
        }
        () if ["{\"", "[{", "[[", "[\"", "{}", "[]"]
            .iter()
            .any(|start| dense.starts_with(start)) =>
        {
            other("JSON")
        }
        () if starts(&["version https://git-lfs"]) => other("a Git LFS pointer"),
        () => return Ok(()),
    })
}
