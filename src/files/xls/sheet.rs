//! The records of one sheet of an .xls file.

use super::records::*;
use super::values_only::Records;
use super::{Preamble, damaged_record, tokens};
use crate::book::Mode;
use crate::error::Result;
use crate::files::binary::bytes::{Bytes, area, cell};
use crate::files::binary::tokens::{Place, error};
use crate::files::common_rules::{DataTableFlags, iteration};
use crate::files::draft::{Draft, Formula};
use crate::files::refusals::damaged;
use crate::syntax::{Area, Cell, SheetId};
use crate::value::message;

/// Gives the draft all but the values, whose records it returns for calamine to read.
pub fn read(
    preamble: &Preamble,
    sheet: SheetId,
    mut stream: Bytes,
    draft: &mut Draft,
) -> Result<Records> {
    let name = &preamble.numbering.sheets[usize::from(sheet)];
    let cut_short = || damaged(message!("the sheet {name}", "il foglio {name}"));
    let (mut depth, mut iterates) = (0, false);
    let (mut rounds, mut change) = (None, None);
    let mut reader = Reader {
        preamble,
        sheet,
        draft,
        values: Records::default(),
        awaits_text: None,
        formula: None,
        new_cells: 0,
        new_text_bytes: 0,
    };
    loop {
        let (kind, pieces) = record(&mut stream).ok_or_else(cut_short)?;
        let whole = joined(&pieces);
        let mut data = Bytes(&whole);
        match kind {
            BEGIN => depth += 1,
            END if depth <= 1 => break,
            END => depth -= 1,
            // A chart on the sheet has cells of its own.
            _ if depth > 1 => {}
            ITERATES => iterates = data.u16() == Some(1),
            ROUNDS => rounds = Some(data.u16().ok_or_else(cut_short)?.into()),
            CHANGE => change = Some(data.f64().ok_or_else(cut_short)?),
            TEXT_RESULT => reader.text_result(&pieces).ok_or_else(|| damaged_record(kind))?,
            _ => reader.record(kind, data).ok_or_else(|| damaged_record(kind))?,
        }
        if let Some((cell, formula)) = reader.formula.take() {
            reader.draft.add_formula(cell, formula)?;
        }
        let bytes = 4 + whole.len() + std::mem::take(&mut reader.new_text_bytes);
        reader.draft.count(std::mem::take(&mut reader.new_cells), bytes as u64)?;
    }
    if iterates {
        reader.draft.book.iteration.get_or_insert(iteration(rounds, change));
    }
    Ok(reader.values)
}

struct Reader<'a, 'b> {
    preamble: &'a Preamble,
    sheet: SheetId,
    draft: &'a mut Draft<'b>,
    values: Records,
    /// The formula whose result is a text in a later record: its cell, and how its record starts.
    awaits_text: Option<(Cell, [u8; 6])>,
    /// What the latest record gave.
    formula: Option<(Cell, Formula)>,
    new_cells: u64,
    new_text_bytes: usize,
}

/// Each method gives `None` for a damaged record.
impl Reader<'_, '_> {
    fn record(&mut self, kind: u16, mut data: Bytes) -> Option<()> {
        let (sheet, styles) = (self.sheet, &self.preamble.styles);
        match kind {
            ROW if data.0.get(12)? & 0x20 != 0 => {
                self.draft.book.sheet_mut(sheet).hidden_rows.insert(data.u16()?.into());
            }
            COLUMNS => {
                let (left, right, style) = (data.u16()?, data.u16()?, data.skip(2)?.u16()?);
                if self.draft.is_text(styles.get(usize::from(style))) {
                    self.draft.text_lines.push(Area { left, right, ..Area::whole(sheet) });
                }
            }
            FILTERED => self.draft.book.sheet_mut(sheet).filters = vec![Area::whole(sheet)],
            MERGED => {
                data.skip(2)?;
                let edges = || Some([data.u16()?, data.u16()?, data.u16()?, data.u16()?]);
                let areas = std::iter::from_fn(edges).filter_map(|e| area(sheet, e.map(u32::from)));
                self.draft.book.sheet_mut(sheet).merged.extend(areas);
            }
            BLANK | BLANKS => {
                let (row, left) = (data.u16()?, u32::from(data.u16()?));
                // After several comes the last one's column.
                let count = (data.0.len() / 2).saturating_sub(usize::from(kind == BLANKS));
                for at in (left..).take(count).map_while(|col| cell(sheet, row, col)) {
                    self.draft.set_format_of_blank(at, styles.get(usize::from(data.u16()?)));
                }
            }
            SMALL_NUMBERS => {
                let (row, left) = (data.u16()?, u32::from(data.u16()?));
                for (col, number) in (left..).zip(data.0.as_chunks::<6>().0) {
                    let at = cell(sheet, row, col)?;
                    self.draft.set_format(at, styles.get(usize::from(Bytes(number).u16()?)));
                    self.values
                        .add(SMALL_NUMBER, &[&row.to_le_bytes(), &at.col.to_le_bytes(), number]);
                    self.new_cells += 1;
                }
            }
            FORMULA | NUMBER | SMALL_NUMBER | LABEL | RICH_LABEL | SHARED_STRING
            | BOOL_OR_ERROR => self.cell(kind, data)?,
            // These follow the record of their first cell.
            SHARED | ARRAY | TABLE if !self.preamble.is_old => {
                let edges =
                    [data.u16()?.into(), data.u16()?.into(), data.u8()?.into(), data.u8()?.into()];
                let (first, called) = self.draft.take_pointer(sheet)?;
                let formula = self.block(kind, [first, called], area(sheet, edges)?, data)?;
                self.formula = Some((first, formula));
            }
            _ => {}
        }
        Some(())
    }

    fn cell(&mut self, kind: u16, mut data: Bytes) -> Option<()> {
        let head = *data.0.first_chunk::<6>()?;
        let at = cell(self.sheet, data.u16()?, data.u16()?)?;
        self.draft.set_format(at, self.preamble.styles.get(usize::from(data.u16()?)));
        let value = data.0;
        let is_sound = match kind {
            FORMULA => {
                self.result(at, head, data.take(8)?);
                self.formula = Some((at, self.cell_formula(at, *data.skip(6)?)?));
                return Some(());
            }
            NUMBER => value.len() >= 8,
            SMALL_NUMBER => value.len() >= 4,
            BOOL_OR_ERROR => match *value {
                [_, 0, ..] => true,
                [code, 1, ..] => error(code).is_some(),
                _ => false,
            },
            SHARED_STRING => {
                let lengths = &self.preamble.string_lengths;
                let length = data.u32().and_then(|index| lengths.get(index as usize));
                // calamine gives each cell a copy.
                self.new_text_bytes = length.map_or(0, |&length| 3 * usize::from(length));
                length.is_some()
            }
            _ => value.len() >= 3 || value == [0, 0],
        };
        self.new_cells = 1;
        if is_sound {
            self.values.add(kind, &[&head, value]);
        } else {
            let stand_in = self.draft.odd_cells.unreadable(at);
            self.draft.corrections.push((at, stand_in));
        }
        Some(())
    }

    /// Passes a formula's saved result on as if it had been typed in the cell.
    fn result(&mut self, at: Cell, head: [u8; 6], result: &[u8]) {
        match *result {
            [0, .., 0xff, 0xff] => self.awaits_text = Some((at, head)),
            [1, _, boolean, .., 0xff, 0xff] => {
                self.values.add(BOOL_OR_ERROR, &[&head, &[boolean, 0]])
            }
            [2, _, code, .., 0xff, 0xff] if error(code).is_some() => {
                self.values.add(BOOL_OR_ERROR, &[&head, &[code, 1]]);
            }
            [3, .., 0xff, 0xff] => self.values.add(LABEL, &[&head, &[0, 0]]),
            // Of a result that makes no sense there is none, until it is calculated.
            [.., 0xff, 0xff] => {}
            _ => self.values.add(NUMBER, &[&head, result]),
        }
    }

    fn text_result(&mut self, pieces: &[&[u8]]) -> Option<()> {
        let Some((at, head)) = self.awaits_text.take() else { return Some(()) };
        if pieces.len() == 1 || self.preamble.is_old {
            self.values.add(LABEL, &[&head, pieces[0]]);
            return Some(());
        }
        // calamine would stop at the end of the first piece.
        let mut text = String::new();
        for (place, piece) in pieces.iter().enumerate() {
            let mut piece = *Bytes(piece).skip(if place == 0 { 2 } else { 0 })?;
            let length = (piece.0.len().checked_sub(1)?) >> (piece.0[0] & 1);
            text += &piece.xls_chars(length)?;
        }
        self.draft.corrections.push((at, text.as_str().into()));
        Some(())
    }

    fn cell_formula(&self, at: Cell, mut data: Bytes) -> Option<Formula> {
        if self.preamble.is_old {
            let cause = message!(
                "foglio does not read the formulas of Excel 95 and earlier",
                "foglio non legge le formule di Excel 95 e precedenti"
            );
            return Some(Formula::Own(Err(cause.into())));
        }
        let size = data.u16()?;
        Some(self.preamble.numbering.formula(tokens(data, size)?, at))
    }

    fn block(
        &self,
        kind: u16,
        [first, called]: [Cell; 2],
        area: Area,
        mut data: Bytes,
    ) -> Option<Formula> {
        if kind == TABLE {
            let flags = DataTableFlags::of_bits(data.u16()? as u8 >> 2);
            let mut input = || cell(first.sheet, data.u16()?, data.u16()?);
            return Some(Formula::Table(area, flags.table([input(), input()])));
        }
        let size = data.skip(if kind == ARRAY { 6 } else { 2 })?.u16()?;
        let text = |place| Some(self.preamble.numbering.text(tokens(data, size)?, place));
        Some(match kind {
            ARRAY => Formula::Array(area, Mode::Array, text(Place::Cell(first))?),
            _ => Formula::Shared(called, text(Place::Shared(first))?),
        })
    }
}
