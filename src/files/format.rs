//! A file's kind, from its content.

use std::io::Cursor;

use super::xlsx::package::Package;
use super::xlsx::workbook_part;
use crate::error::{Error, ErrorKind, Result};
use crate::value::Limits;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum FileFormat {
    /// Also with macros, or as a template.
    #[default]
    Xlsx,
    Xlsb,
    Xls,
    Ods,
    /// Anything else, for the CSV reader to read or refuse.
    Csv,
}

const SIGNATURES: [(&[u8], &str); 15] = [
    (b"%PDF-", "a PDF document"),
    (b"\x89PNG", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    (b"GIF87a", "a GIF image"),
    (b"GIF89a", "a GIF image"),
    (b"II*\0", "a TIFF image"),
    (b"MM\0*", "a TIFF image"),
    (b"{\\rtf", "an RTF document"),
    (b"\x1f\x8b", "a gzip archive"),
    (b"7z\xbc\xaf", "a 7-Zip archive"),
    (b"Rar!\x1a", "a RAR archive"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive"),
    (b"SQLite format 3\0", "an SQLite database"),
    (b"PAR1\x15", "a Parquet file"),
    (b"\x7fELF", "a program"),
];

/// An error names what the file is, if it is no spreadsheet that foglio reads.
pub fn of(bytes: &[u8], limits: &Limits) -> Result<FileFormat> {
    match bytes {
        [] => Err(Error::file("the file is empty")),
        [b'P', b'K', ..=8, ..] => of_zip(bytes, limits),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => of_compound_file(bytes),
        [9, 0 | 2 | 4 | 8, _, 0, ..] => Err(unread("a sheet of Excel 4 or older")),
        _ => match SIGNATURES.iter().find(|(start, _)| bytes.starts_with(start)) {
            Some((_, what)) => Err(other(what)),
            None => Ok(FileFormat::Csv),
        },
    }
}

/// For a file that is no spreadsheet.
pub(super) fn other(what: &str) -> Error {
    Error::file(format!("this is {what}, not a spreadsheet"))
}

/// For a file that a spreadsheet program would open.
pub(super) fn unread(what: &str) -> Error {
    Error::file(format!(
        "this is {what}, which foglio does not read; open it in Excel or LibreOffice and save it as .xlsx"
    ))
}

pub(super) fn encrypted() -> Error {
    Error::file("this file is encrypted; save a copy of it without the password")
}

/// Workbooks shrink to about a tenth. A zip that does far better is made to waste time and memory,
/// so it gets only a share of the limit. No part is read past the size that it claims.
fn check_expansion(package: &Package, size: usize, limits: &Limits) -> Result<()> {
    let expanded = package.archive.decompressed_size().unwrap_or(0);
    if expanded <= (size as u128 * 100).max((limits.bytes / 16).into()) {
        return Ok(());
    }
    let most = limits.bytes;
    let cause = crate::value::message!(
        "the file expands over 100 times, to {expanded} bytes, and such a file may take only a 16th of \
         the bytes limit of {most}",
        "il file si espande più di 100 volte, fino a {expanded} byte, e un file così può occupare solo \
         un sedicesimo del limite bytes di {most}",
    );
    Err(Error::new(ErrorKind::Limit, cause).with_remedy(crate::Remedy::RaiseLimit("bytes")))
}

fn of_zip(bytes: &[u8], limits: &Limits) -> Result<FileFormat> {
    let package = Package::open(bytes, limits.bytes)?;
    check_expansion(&package, bytes.len(), limits)?;
    let has = |part| package.index(part).is_some();
    let text = |part| if has(part) { package.text(part) } else { Ok(String::new()) };
    if package.archive.clone().by_index_raw(0).is_ok_and(|first| first.encrypted()) {
        return Err(encrypted());
    } else if has("content.xml") || has("encrypted-package") {
        let manifest = text("META-INF/manifest.xml")?;
        let kind = if has("mimetype") { &text("mimetype")? } else { &manifest };
        return match () {
            () if manifest.contains("encryption-data") => Err(encrypted()),
            () if kind.contains("opendocument.spreadsheet") => Ok(FileFormat::Ods),
            () if kind.contains("opendocument.text") => Err(other("an OpenDocument text")),
            () => Err(other("an OpenDocument file of another kind")),
        };
    } else if has("Index/Document.iwa") || has("Index.zip") {
        return Err(Error::file("this is a file of Apple Numbers or its kin; export it as .xlsx"));
    } else if !has("_rels/.rels") && !has("xl/workbook.xml") {
        return if has("xl/workbook.bin") {
            Ok(FileFormat::Xlsb)
        } else {
            Err(other("a zip archive"))
        };
    }
    match workbook_part(&package)?.to_lowercase() {
        main if main.starts_with("word/") => Err(other("a Word document")),
        main if main.starts_with("ppt/") => Err(other("a PowerPoint presentation")),
        main if main.ends_with(".bin") => Ok(FileFormat::Xlsb),
        _ => Ok(FileFormat::Xlsx),
    }
}

/// The container of the older Office files, and of the newer ones once they are encrypted.
fn of_compound_file(bytes: &[u8]) -> Result<FileFormat> {
    let open = || cfb::CompoundFile::open(Cursor::new(bytes)).ok();
    // The .xls reader forgives more than this, and names the damage that it does not.
    let Some(file) = std::panic::catch_unwind(open).ok().flatten() else {
        return Ok(FileFormat::Xls);
    };
    let has = |name: &str| file.exists(format!("/{name}"));
    match () {
        () if has("EncryptedPackage") => Err(encrypted()),
        () if has("Workbook") || has("Book") => Ok(FileFormat::Xls),
        () if has("WordDocument") => Err(other("a Word document")),
        () if has("PowerPoint Document") => Err(other("a PowerPoint presentation")),
        () => Err(other("an Office file of another kind")),
    }
}
