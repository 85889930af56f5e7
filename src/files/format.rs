//! A file's kind, from its content.

use std::io::Cursor;

use super::budget::Budget;
use super::refusals::{empty, encrypted, no_spreadsheet, unsupported_format};
use super::saved_values::catch_panics;
use super::xlsx::package::Package;
use super::xlsx::workbook_part;
use crate::error::{Error, ErrorKind, Result};
use crate::value::{Limits, Message, message};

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

/// How a file starts, and what it then is, in English and in Italian.
const SIGNATURES: [(&[u8], &str, &str); 15] = [
    (b"%PDF-", "a PDF document", "un documento PDF"),
    (b"\x89PNG", "a PNG image", "un'immagine PNG"),
    (b"\xff\xd8\xff", "a JPEG image", "un'immagine JPEG"),
    (b"GIF87a", "a GIF image", "un'immagine GIF"),
    (b"GIF89a", "a GIF image", "un'immagine GIF"),
    (b"II*\0", "a TIFF image", "un'immagine TIFF"),
    (b"MM\0*", "a TIFF image", "un'immagine TIFF"),
    (b"{\\rtf", "an RTF document", "un documento RTF"),
    (b"\x1f\x8b", "a gzip archive", "un archivio gzip"),
    (b"7z\xbc\xaf", "a 7-Zip archive", "un archivio 7-Zip"),
    (b"Rar!\x1a", "a RAR archive", "un archivio RAR"),
    (b"\x28\xb5\x2f\xfd", "a Zstandard archive", "un archivio Zstandard"),
    (b"SQLite format 3\0", "an SQLite database", "un database SQLite"),
    (b"PAR1\x15", "a Parquet file", "un file Parquet"),
    (b"\x7fELF", "a program", "un programma"),
];

/// An error names what the file is, if it is no spreadsheet that foglio reads.
pub fn of(bytes: &[u8], budget: &Budget) -> Result<FileFormat> {
    match bytes {
        [] => Err(empty()),
        [b'P', b'K', ..=8, ..] => of_zip(bytes, budget),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => of_compound_file(bytes),
        [9, 0 | 2 | 4 | 8, _, 0, ..] => Err(unsupported_format(message!(
            "a sheet of Excel 4 or older",
            "un foglio di Excel 4 o precedente"
        ))),
        _ => match SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start)) {
            Some(&(_, english, italian)) => {
                Err(no_spreadsheet(Message::new(|lang| lang.pick(english, italian).into())))
            }
            None => Ok(FileFormat::Csv),
        },
    }
}

/// Workbooks shrink to about a tenth. A zip that does far better is made to waste time and memory,
/// so it gets only a share of the limit. No part is read past the size that it claims.
fn check_expansion(package: &Package, size: usize, limits: &Limits) -> Result<()> {
    let expanded = package.archive.decompressed_size().unwrap_or(0);
    if expanded <= (size as u128 * 100).max((limits.bytes / 16).into()) {
        return Ok(());
    }
    let most = limits.bytes;
    let cause = message!(
        "the file expands over 100 times, to {expanded} bytes, and such a file may take only a 16th of \
         the bytes limit of {most}",
        "il file si espande più di 100 volte, fino a {expanded} byte, e un file così può occupare solo \
         un sedicesimo del limite bytes di {most}",
    );
    Err(Error::new(ErrorKind::Limit, cause).with_remedy(crate::Remedy::RaiseLimit("bytes")))
}

fn of_zip(bytes: &[u8], budget: &Budget) -> Result<FileFormat> {
    let package = Package::open(bytes, budget)?;
    check_expansion(&package, bytes.len(), budget.limits)?;
    let has = |part| package.has(part);
    if package.archive.clone().by_index_raw(0).is_ok_and(|first| first.encrypted()) {
        return Err(encrypted());
    } else if has("content.xml") || has("encrypted-package") {
        return of_open_document(&package);
    } else if has("Index/Document.iwa") || has("Index.zip") {
        return Err(Error::file(message!(
            "this is a file of Apple Numbers or its kin; export it as .xlsx",
            "questo è un file di Apple Numbers o simili; esportalo come .xlsx"
        )));
    } else if !has("_rels/.rels") && !has("xl/workbook.xml") {
        return if has("xl/workbook.bin") {
            Ok(FileFormat::Xlsb)
        } else {
            Err(no_spreadsheet(message!("a zip archive", "un archivio zip")))
        };
    }
    match workbook_part(&package)?.to_lowercase() {
        main if main.starts_with("word/") => Err(word_document()),
        main if main.starts_with("ppt/") => Err(presentation()),
        main if main.ends_with(".bin") => Ok(FileFormat::Xlsb),
        _ => Ok(FileFormat::Xlsx),
    }
}

fn of_open_document(package: &Package) -> Result<FileFormat> {
    let manifest = package.text_if_any("META-INF/manifest.xml")?.unwrap_or_default();
    if manifest.contains("encryption-data") {
        return Err(encrypted());
    }
    let kind = package.text_if_any("mimetype")?.unwrap_or(manifest);
    if kind.contains("opendocument.spreadsheet") {
        Ok(FileFormat::Ods)
    } else if kind.contains("opendocument.text") {
        Err(no_spreadsheet(message!("an OpenDocument text", "un testo OpenDocument")))
    } else {
        Err(no_spreadsheet(message!(
            "an OpenDocument file of another kind",
            "un file OpenDocument di altro tipo"
        )))
    }
}

/// The container of the older Office files, and of the newer ones once they are encrypted.
fn of_compound_file(bytes: &[u8]) -> Result<FileFormat> {
    let open = || cfb::CompoundFile::open(Cursor::new(bytes)).map_err(Error::file);
    // The .xls reader names the damage.
    let Ok(file) = catch_panics(open) else { return Ok(FileFormat::Xls) };
    let has = |name: &str| file.exists(format!("/{name}"));
    if has("EncryptedPackage") {
        Err(encrypted())
    } else if has("Workbook") || has("Book") {
        Ok(FileFormat::Xls)
    } else if has("WordDocument") {
        Err(word_document())
    } else if has("PowerPoint Document") {
        Err(presentation())
    } else {
        Err(no_spreadsheet(message!(
            "an Office file of another kind",
            "un file di Office di altro tipo"
        )))
    }
}

fn word_document() -> Error {
    no_spreadsheet(message!("a Word document", "un documento di Word"))
}

fn presentation() -> Error {
    no_spreadsheet(message!("a PowerPoint presentation", "una presentazione di PowerPoint"))
}
