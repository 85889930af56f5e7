//! .xls files: see [MS-XLS]. calamine reads the saved values. Its formulas lose array constants,
//! spans of sheets, array ranges and more, so those and the names are read here.

mod records;
mod sheet;
mod values_only;

use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;

use super::binary::bytes::Bytes;
use super::binary::numbering::Numbering;
use super::binary::tokens::Tokens;
use super::budget::Budget;
use super::draft::Draft;
use super::refusals::{damaged, damaged_by, encrypted, no_worksheet};
use super::saved_values::{self, catch_panics};
use crate::error::{Error, Result};
use crate::syntax::SheetId;
use crate::value::{Limit, LimitExceeded, message};
use records::*;
use values_only::{Records, SheetValues};

/// The names that a file spells with one character, in the order of its code.
const BUILT_IN_NAMES: &str = "Consolidate_Area Auto_Open Auto_Close Extract Database Criteria \
    Print_Area Print_Titles Recorder Data_Form Auto_Activate Auto_Deactivate Sheet_Title \
    _FilterDatabase";

/// What the records before those of the sheets say.
#[derive(Default)]
struct Preamble {
    numbering: Numbering,
    /// Before Excel 97, texts and tokens were laid out otherwise.
    is_old: bool,
    /// In the file's code page.
    old_sheet_names: Vec<Vec<u8>>,
    /// Where each sheet's records start.
    starts: Vec<u32>,
    /// The file's own number formats, by their numbers.
    codes: FxHashMap<u16, String>,
    /// For each style the number of its format, which `read` turns into its place in the book.
    styles: Vec<u16>,
    string_lengths: Vec<u16>,
    /// The records that calamine needs for all sheets.
    globals: Records,
}

pub fn read<'a>(bytes: &[u8], budget: &'a Budget<'a>) -> Result<Draft<'a>> {
    let mut draft = Draft::new(budget);
    let stream = catch_panics(|| workbook_stream(bytes, &mut draft))?;
    let preamble = Preamble::read(Bytes(&stream), &mut draft)?;
    let mut sheets = Vec::new();
    for (&start, id) in preamble.starts.iter().zip(0..SheetId::MAX) {
        let records = Bytes(stream.get(start as usize..).unwrap_or(&[]));
        // calamine tells sheets apart by their names, so each is named by its number.
        let number = id.to_string();
        let head: &[u8] = &[number.len() as u8, 0];
        let name = [&head[..if preamble.is_old { 1 } else { 2 }], number.as_bytes()].concat();
        sheets
            .push(SheetValues { name, records: sheet::read(&preamble, id, records, &mut draft)? });
    }
    drop(stream);
    let values = values_only::file(preamble.is_old, &preamble.globals, &sheets);
    drop(sheets);
    saved_values::of_xls(&values.map_err(damaged_by)?, &mut draft)?;
    Ok(draft)
}

fn workbook_stream(bytes: &[u8], draft: &mut Draft) -> Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(damaged_by)?;
    let (mut summary, most) = (Vec::new(), draft.budget.limits.bytes);
    if let Ok(stream) = file.open_stream("\u{5}SummaryInformation") {
        draft.book.mac = stream.take(1 << 20).read_to_end(&mut summary).is_ok()
            && memchr::memmem::find(&summary, b"Macintosh Excel").is_some();
    }
    draft.book.has_macros = file.exists("_VBA_PROJECT_CUR") || file.exists("_VBA_PROJECT");
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let mut stream = stream.map_err(|_| no_worksheet())?;
    if stream.len() > most {
        return Err(LimitExceeded(Limit::Bytes, most).into());
    }
    // It is copied for calamine, and again by it, and its shared strings grow when they are read.
    draft.budget.charge(0, stream.len().saturating_mul(8))?;
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(damaged_by)?;
    Ok(bytes)
}

fn damaged_record(kind: u16) -> Error {
    damaged(message!("a record of type {kind:#x}", "un record di tipo {kind:#x}"))
}

fn tokens(mut data: Bytes, length: u16) -> Option<Tokens> {
    Some(Tokens { code: Bytes(data.take(length.into())?), extra: data })
}

fn name(mut data: Bytes) -> Option<(String, Option<SheetId>, Tokens)> {
    let (flags, length, size) = (data.u16()?, data.skip(1)?.u8()?, data.u16()?);
    let scope = data.skip(2)?.u16()?.checked_sub(1);
    let name = data.skip(4)?.xls_chars(length)?;
    let built_in = match name.as_bytes() {
        [code] if flags & 0x20 != 0 => BUILT_IN_NAMES.split(' ').nth(usize::from(*code)),
        _ => None,
    };
    Some((built_in.map_or(name, Into::into), scope, tokens(data, size)?))
}

impl Preamble {
    /// Gives the draft its sheets, names and settings too.
    fn read(mut stream: Bytes, draft: &mut Draft) -> Result<Self> {
        let (mut preamble, mut names) = (Self::default(), Vec::new());
        loop {
            let cut_short = || damaged(message!("the list of sheets", "l'elenco dei fogli"));
            let (kind, pieces) = record(&mut stream).ok_or_else(cut_short)?;
            let damaged = || damaged_record(kind);
            match kind {
                END => break,
                PASSWORD => return Err(encrypted()),
                NAME if !preamble.is_old => names.push(joined(&pieces)),
                STRINGS => {
                    preamble.string_lengths = string_lengths(&pieces).ok_or_else(damaged)?;
                    preamble.globals.add_strings(&pieces);
                }
                _ => preamble.record(kind, Bytes(&joined(&pieces)), draft).ok_or_else(damaged)?,
            }
        }
        if preamble.is_old {
            preamble.numbering.sheets = preamble.decode_sheet_names(draft.budget)?;
        }
        // A file that changes its version on the way has names of both kinds.
        if preamble.numbering.sheets.len() != preamble.starts.len() {
            return Err(damaged_record(SHEET));
        }
        for name in &preamble.numbering.sheets {
            draft.add_sheet(name)?;
        }
        let names = names.iter().map(|data| name(Bytes(data))).collect::<Option<_>>();
        let names = names.ok_or_else(|| damaged(message!("a name", "un nome")))?;
        preamble.numbering.define(names, draft);
        for id in &mut preamble.styles {
            *id = draft.numbered_format(*id, &preamble.codes);
        }
        Ok(preamble)
    }

    fn decode_sheet_names(&self, budget: &Budget) -> Result<Vec<String>> {
        let empty =
            |name: &Vec<u8>| SheetValues { name: name.clone(), records: Records::default() };
        let sheets: Vec<_> = self.old_sheet_names.iter().map(empty).collect();
        let file = values_only::file(true, &self.globals, &sheets).map_err(damaged_by)?;
        saved_values::xls_sheet_names(&file, budget)
    }

    /// `None` for a damaged record.
    fn record(&mut self, kind: u16, mut data: Bytes, draft: &mut Draft) -> Option<()> {
        match kind {
            BEGIN => self.is_old = (1..0x600).contains(&data.u16()?),
            DATE_1904 => draft.book.date1904 = data.u16()? == 1,
            PRECISION => draft.book.precision_as_displayed = data.u16()? == 0,
            STYLE => self.styles.push(data.skip(2)?.u16()?),
            CODE_PAGE if self.is_old => self.globals.add(kind, &[data.take(2)?]),
            SHEET => {
                const MACRO_SHEET: u8 = 1;
                self.starts.push(data.u32()?);
                draft.book.has_macros |= data.skip(1)?.u8()? == MACRO_SHEET;
                if self.is_old {
                    self.old_sheet_names.push(data.0.to_vec());
                } else {
                    self.numbering.sheets.push(data.xls_short_text()?.replace('\0', ""));
                }
            }
            _ if self.is_old => {}
            FORMAT => self.codes.extend(data.u16().zip(data.xls_text())),
            LINK => match (data.u16()?, data.u16()?) {
                // In place of a path's length, these stand for this workbook and for the add-ins.
                (_, 0x0401) => self.numbering.add_link(true, false, Vec::new()),
                (_, 0x3a01) => self.numbering.add_link(false, false, Vec::new()),
                (count, length) => {
                    draft.links.push(linked_path(&data.xls_chars(length)?));
                    let sheets = (0..count).map_while(|_| data.xls_text()).collect();
                    self.numbering.add_link(false, true, sheets);
                }
            },
            LINKED_NAME => {
                self.numbering.links.last_mut()?.names.push(data.skip(6)?.xls_short_text()?)
            }
            SPANS => {
                data.skip(2)?;
                let span = || Some([data.u16()?, data.u16()?, data.u16()?].map(u32::from));
                self.numbering.spans.extend(std::iter::from_fn(span));
            }
            _ => {}
        }
        Some(())
    }
}

/// The path of a linked file, in which control characters stand for drives and separators.
fn linked_path(encoded: &str) -> String {
    let (mut path, mut rest) =
        (String::new(), encoded.strip_prefix('\x01').unwrap_or(encoded).chars());
    while let Some(next) = rest.next() {
        match next {
            '\x01' => match rest.next() {
                Some('@') => path += r"\\",
                drive => path.extend(drive.into_iter().chain([':', '\\'])),
            },
            '\x02' | '\x03' => path.push('\\'),
            '\x04' => path += r"..\",
            // A web address follows, after its length.
            '\x05' => drop(rest.next()),
            _ if next.is_control() => {}
            _ => path.push(next),
        }
    }
    path
}
