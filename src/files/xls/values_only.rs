//! The copy of an .xls file that calamine reads: its sheets, its shared strings and its values.

use std::io::{self, Cursor, Write};

use super::records::{BEGIN, CONTINUE, END, SHEET, STRINGS};

/// The most data in a record. A longer one is continued in others.
const LONGEST_RECORD: usize = u16::MAX as usize;

/// Records, one after the other.
#[derive(Default)]
pub struct Records(Vec<u8>);

impl Records {
    /// Adds a record whose data are these `parts`.
    pub fn add(&mut self, kind: u16, parts: &[&[u8]]) {
        let length = parts.iter().map(|part| part.len()).sum::<usize>().min(LONGEST_RECORD);
        self.0.extend(kind.to_le_bytes());
        self.0.extend((length as u16).to_le_bytes());
        self.0.extend(parts.iter().copied().flatten().take(length));
    }

    pub fn add_strings(&mut self, pieces: &[&[u8]]) {
        for (place, piece) in pieces.iter().enumerate() {
            self.add(if place == 0 { STRINGS } else { CONTINUE }, &[piece]);
        }
    }
}

/// A sheet's name as its record has it, and the records of its values.
pub struct SheetValues {
    pub name: Vec<u8>,
    pub records: Records,
}

/// A whole file. `globals` are the records that all sheets share.
pub fn file(is_old: bool, globals: &Records, sheets: &[SheetValues]) -> io::Result<Vec<u8>> {
    let version: &[u8] = if is_old { &[0, 5] } else { &[0, 6] };
    let head = |mut start: usize| {
        let mut head = Records::default();
        head.add(BEGIN, &[version]);
        head.0.extend_from_slice(&globals.0);
        for sheet in sheets {
            head.add(SHEET, &[&(start as u32).to_le_bytes(), &[0, 0], &sheet.name]);
            start += sheet.records.0.len() + 4;
        }
        head.add(END, &[]);
        head
    };
    // The head says where each sheet starts, which depends on its own length.
    let length = head(0).0.len();
    let mut stream = head(length);
    for sheet in sheets {
        stream.0.extend_from_slice(&sheet.records.0);
        stream.add(END, &[]);
    }
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut workbook = file.create_stream("Workbook")?;
    workbook.write_all(&stream.0)?;
    workbook.flush()?;
    drop(workbook);
    Ok(file.into_inner().into_inner())
}
