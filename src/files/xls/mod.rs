//! The records of an .xls file that bear on calculation, apart from the values: see [MS-XLS].

use std::borrow::Cow;
use std::io::{Cursor, Read};

use rustc_hash::FxHashMap;

use crate::book::{Iteration, Mode};
use crate::error::{Error, Result};
use crate::files::binary::bytes::{Bytes, area, cell};
use crate::files::binary::tokens::{Place, Tables, Tokens};
use crate::files::draft::{Draft, Formula, damaged, data_table};
use crate::files::saved_values::{guarded, unreadable};
use crate::syntax::{Area, Cell, SheetId};
use crate::value::{Limit, LimitExceeded};

const FORMULA: u16 = 0x06;
const END: u16 = 0x0a;
const ROUNDS: u16 = 0x0c;
const PRECISION: u16 = 0x0e;
const CHANGE: u16 = 0x10;
const ITERATES: u16 = 0x11;
const SPANS: u16 = 0x17;
const NAME: u16 = 0x18;
const DATE_1904: u16 = 0x22;
const LINKED_NAME: u16 = 0x23;
const PASSWORD: u16 = 0x2f;
const CONTINUE: u16 = 0x3c;
const SHEET: u16 = 0x85;
const FILTERED: u16 = 0x9b;
const SMALL_NUMBERS: u16 = 0xbd;
const STYLE: u16 = 0xe0;
const MERGED: u16 = 0xe5;
const STRINGS: u16 = 0xfc;
const SHARED_STRING: u16 = 0xfd;
const LINK: u16 = 0x1ae;
const NUMBER: u16 = 0x203;
const LABEL: u16 = 0x204;
const ROW: u16 = 0x208;
const ARRAY: u16 = 0x221;
const TABLE: u16 = 0x236;
const SMALL_NUMBER: u16 = 0x27e;
const FORMAT: u16 = 0x41e;
const SHARED: u16 = 0x4bc;
const BEGIN: u16 = 0x809;

/// The names that a file spells with one character, in the order of its code.
const BUILT_IN_NAMES: &str = "Consolidate_Area Auto_Open Auto_Close Extract Database Criteria \
    Print_Area Print_Titles Recorder Data_Form Auto_Activate Auto_Deactivate Sheet_Title \
    _FilterDatabase";

/// A record's type, and its pieces: a long one is continued in others.
fn record<'a>(stream: &mut Bytes<'a>) -> Option<(u16, smallvec::SmallVec<[&'a [u8]; 1]>)> {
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

fn joined<'a>(pieces: &[&'a [u8]]) -> Cow<'a, [u8]> {
    if let [only] = pieces { Cow::Borrowed(only) } else { pieces.concat().into() }
}

fn tokens(mut data: Bytes, length: u16) -> Option<Tokens> {
    Some(Tokens { code: Bytes(data.take(length.into())?), extra: data })
}

/// Adds the length of each shared string, of which calamine gives every cell a copy.
fn measure_strings(pieces: &[&[u8]], lengths: &mut Vec<u16>) -> Option<()> {
    let mut pieces = pieces.iter().map(|piece| Bytes(piece));
    let mut data = *pieces.next()?.skip(8)?;
    loop {
        if data.0.is_empty() {
            data = pieces.next()?;
        }
        let (length, mut flags) = (data.u16()?, data.u8()?);
        lengths.push(length);
        let runs = if flags & 8 == 0 { 0 } else { 4 * usize::from(data.u16()?) };
        let mut trailer = runs + if flags & 4 == 0 { 0 } else { data.u32()? as usize };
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

#[derive(Default)]
struct Reader {
    tables: Tables,
    /// Before Excel 97, texts and tokens were laid out otherwise.
    is_old: bool,
    /// Where each sheet's records start.
    starts: Vec<u32>,
    codes: FxHashMap<u16, String>,
    /// The number of each style's format; then its place in the book.
    styles: Vec<u16>,
    string_lengths: Vec<u16>,

    /// The bytes of the tokens that each shared or array formula has.
    shared_sizes: FxHashMap<Cell, usize>,
    /// What the latest record will take in calamine: cells and bytes.
    cost: (u64, usize),
}

pub fn read(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    let stream = guarded(|| workbook_stream(bytes, draft))?;
    let (mut reader, mut rest, mut names) = (Reader::default(), Bytes(&stream), Vec::new());
    loop {
        let (kind, pieces) = record(&mut rest).ok_or_else(|| damaged("the list of sheets"))?;
        match kind {
            END => break,
            PASSWORD => return Err(crate::files::format::encrypted()),
            NAME if !reader.is_old => names.push(joined(&pieces)),
            STRINGS => _ = measure_strings(&pieces, &mut reader.string_lengths),
            _ => (reader.book_record(kind, Bytes(&joined(&pieces)), draft))
                .ok_or_else(|| damaged(&format!("a record of type {kind:#x}")))?,
        }
    }
    if reader.is_old {
        reader.tables.sheets = crate::files::saved_values::xls_sheet_names(bytes, draft.limits)?;
    }
    for name in &reader.tables.sheets {
        draft.add_sheet(name)?;
    }
    let names = names.iter().map(|data| name(Bytes(data))).collect::<Option<_>>();
    reader.tables.define(names.ok_or_else(|| damaged("a name"))?, draft);
    reader.styles.iter_mut().for_each(|id| *id = draft.numbered_format(*id, &reader.codes));
    let sheets = 0..draft.book.sheets.len() as SheetId;
    for (sheet, start) in sheets.zip(std::mem::take(&mut reader.starts)) {
        reader.sheet(sheet, Bytes(stream.get(start as usize..).unwrap_or(&[])), draft)?;
    }

    Ok(())
}

fn workbook_stream(bytes: &[u8], draft: &mut Draft) -> Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut summary, most) = (Vec::new(), draft.limits.bytes);
    if let Ok(stream) = file.open_stream("\u{5}SummaryInformation") {
        draft.book.mac = stream.take(1 << 20).read_to_end(&mut summary).is_ok()
            && memchr::memmem::find(&summary, b"Macintosh Excel").is_some();
    }
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book"));
    let mut stream = stream.map_err(|_| Error::file("this file is not a spreadsheet"))?;
    if stream.len() > most {
        return Err(LimitExceeded(Limit::Bytes, most).into());
    }
    let mut bytes = Vec::new();
    stream.read_to_end(&mut bytes).map_err(unreadable)?;
    Ok(bytes)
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

impl Reader {
    fn book_record(&mut self, kind: u16, mut data: Bytes, draft: &mut Draft) -> Option<()> {
        match kind {
            BEGIN => self.is_old = (1..0x600).contains(&data.u16()?),
            DATE_1904 => draft.book.date1904 = data.u16()? == 1,
            PRECISION => draft.book.precision_as_displayed = data.u16()? == 0,
            STYLE => self.styles.push(data.skip(2)?.u16()?),
            SHEET if self.is_old => self.starts.push(data.u32()?),
            _ if self.is_old => {}
            SHEET => {
                self.starts.push(data.u32()?);
                self.tables.sheets.push(data.skip(2)?.xls_short_text()?.replace('\0', ""));
            }
            FORMAT => self.codes.extend(data.u16().zip(data.xls_text())),
            LINK => match (data.u16()?, data.u16()?) {
                (_, 0x0401) => self.tables.add_link(true, false, Vec::new()),
                (_, 0x3a01) => self.tables.add_link(false, false, Vec::new()),
                (count, length) => {
                    data.xls_chars(length)?;
                    let sheets = (0..count).map_while(|_| data.xls_text()).collect();
                    self.tables.add_link(false, true, sheets);
                }
            },
            LINKED_NAME => {
                self.tables.links.last_mut()?.names.push(data.skip(6)?.xls_short_text()?)
            }
            SPANS => {
                data.skip(2)?;
                let span = || Some([data.u16()?, data.u16()?, data.u16()?].map(u32::from));
                self.tables.spans.extend(std::iter::from_fn(span));
            }
            _ => {}
        }
        Some(())
    }

    fn sheet(&mut self, sheet: SheetId, mut stream: Bytes, draft: &mut Draft) -> Result<()> {
        let (mut depth, mut iteration) = (0, Iteration { rounds: 100, change: 0.001 });
        let mut iterates = false;
        loop {
            let damaged =
                || damaged(&format!("the sheet {}", self.tables.sheets[usize::from(sheet)]));
            let (kind, pieces) = record(&mut stream).ok_or_else(damaged)?;
            let whole = joined(&pieces);
            let mut data = Bytes(&whole);
            match kind {
                BEGIN => depth += 1,
                END if depth <= 1 => break,
                END => depth -= 1,
                // A chart on the sheet has cells of its own.
                _ if depth > 1 => {}
                ITERATES => iterates = data.u16() == Some(1),
                ROUNDS => iteration.rounds = data.u16().ok_or_else(damaged)?.min(32_767).into(),
                CHANGE => iteration.change = data.f64().ok_or_else(damaged)?,
                _ => match self.sheet_record(sheet, kind, data, draft) {
                    Some(Some((cell, formula))) => draft.add_formula(cell, formula)?,
                    Some(None) => {}
                    None => {
                        return Err(crate::files::draft::damaged(&format!(
                            "a record of type {kind:#x}"
                        )));
                    }
                },
            }
            let (cells, bytes) = std::mem::take(&mut self.cost);
            draft.count(cells, (4 + whole.len() + bytes) as u64)?;
        }
        draft.book.iteration = draft.book.iteration.or(iterates.then_some(iteration));
        Ok(())
    }

    /// The formula that the record gives, if any. `None` for a damaged one.
    fn sheet_record(
        &mut self,
        sheet: SheetId,
        kind: u16,
        mut data: Bytes,
        draft: &mut Draft,
    ) -> Option<Option<(Cell, Formula)>> {
        match kind {
            ROW if data.0.get(12)? & 0x20 != 0 => {
                draft.book.sheet_mut(sheet).hidden_rows.insert(data.u16()?.into());
            }
            FILTERED => draft.book.sheet_mut(sheet).filters = vec![Area::whole(sheet)],
            MERGED => {
                data.skip(2)?;
                let edges = || Some([data.u16()?, data.u16()?, data.u16()?, data.u16()?]);
                let areas = std::iter::from_fn(edges).filter_map(|e| area(sheet, e.map(u32::from)));
                draft.book.sheet_mut(sheet).merged.extend(areas);
            }
            SMALL_NUMBERS => {
                let (row, left) = (data.u16()?, u32::from(data.u16()?));
                for (col, number) in (left..).zip(data.0.as_chunks::<6>().0) {
                    let style = usize::from(Bytes(number).u16()?);
                    draft.set_format(cell(sheet, row, col)?, self.styles.get(style));
                    self.cost.0 += 1;
                }
            }
            FORMULA | NUMBER | SMALL_NUMBER | LABEL | SHARED_STRING => {
                let at = cell(sheet, data.u16()?, data.u16()?)?;
                draft.set_format(at, self.styles.get(usize::from(data.u16()?)));
                if kind == FORMULA {
                    return Some(Some((at, self.formula(at, *data.skip(14)?)?)));
                } else if kind == SHARED_STRING {
                    let length = self.string_lengths.get(data.u32()? as usize);
                    self.cost.1 = length.map_or(0, |&length| 3 * usize::from(length));
                }
                self.cost.0 = 1;
            }
            // These follow the record of their first cell.
            SHARED | ARRAY | TABLE if !self.is_old => {
                let edges =
                    [data.u16()?.into(), data.u16()?.into(), data.u8()?.into(), data.u8()?.into()];
                let (first, called) = draft.take_pointer(sheet)?;
                self.shared_sizes.insert(called, data.0.len());
                return Some(Some((
                    first,
                    self.block(kind, [first, called], area(sheet, edges)?, data)?,
                )));
            }
            _ => {}
        }
        Some(None)
    }

    fn formula(&mut self, at: Cell, mut data: Bytes) -> Option<Formula> {
        if self.is_old {
            let cause = "foglio does not read the formulas of Excel 95 and earlier";
            return Some(Formula::Own(Err(cause.into())));
        }
        let size = data.u16()?;
        let formula = self.tables.formula(tokens(data, size)?, at);
        if let Formula::SharedWith(first) = &formula {
            // calamine spells it out for each cell.
            self.cost.1 = self.shared_sizes.get(first).map_or(0, |size| 2 * size);
        }
        Some(formula)
    }

    fn block(
        &self,
        kind: u16,
        [first, called]: [Cell; 2],
        area: Area,
        mut data: Bytes,
    ) -> Option<Formula> {
        if kind == TABLE {
            let flags = data.u16()? as u8 >> 2;
            let mut input = || cell(first.sheet, data.u16()?, data.u16()?);
            return Some(Formula::Table(area, data_table(flags, [input(), input()])));
        }
        let size = data.skip(if kind == ARRAY { 6 } else { 2 })?.u16()?;
        let text = |place| Some(self.tables.text(tokens(data, size)?, place));
        Some(match kind {
            ARRAY => Formula::Array(area, Mode::Array, text(Place::Cell(first))?),
            _ => Formula::Shared(called, text(Place::Shared(first))?),
        })
    }
}
