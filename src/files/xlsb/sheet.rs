//! The records of one sheet of an .xlsb file.

use super::records::*;
use crate::book::Mode;
use crate::error::Result;
use crate::files::binary::bytes::{Bytes, cell};
use crate::files::binary::numbering::Numbering;
use crate::files::binary::tokens::{Place, error};
use crate::files::common_rules::DataTableFlags;
use crate::files::draft::{Draft, Formula};
use crate::files::refusals::damaged;
use crate::files::xlsx::package::Package;
use crate::syntax::{Area, Cell, SheetId};

/// What all sheets share.
pub struct Common<'a> {
    pub numbering: &'a Numbering,
    /// The place in the book of each style's number format.
    pub styles: &'a [u16],
    /// How many shared strings there are.
    pub strings: u32,
}

/// Gives the draft all but the values, and checks the records of those.
pub fn read(
    package: &Package,
    part: &str,
    common: &Common,
    sheet: SheetId,
    draft: &mut Draft,
) -> Result<()> {
    let mut reader = Reader {
        common,
        at: Cell::a1(sheet),
        next_col: 0,
        next_is_dynamic: false,
        is_dynamic: false,
        open_filter: None,
        is_in_view: false,
        formula: None,
    };
    each_record(package, part, |kind, data, _| {
        reader.record(kind, data, draft).ok_or_else(|| damaged(part))?;
        match (reader.formula.take(), kind) {
            (Some((cell, formula)), _) => draft.add_formula(cell, formula),
            // Only its format may be kept.
            (None, BLANK | SHORT_BLANK) => draft.count(0, 16),
            (None, RICH_TEXT) => draft.count(1, 2 * data.0.len() as u64),
            (None, _) => draft.count(1, 0),
        }
    })
}

struct Reader<'a> {
    common: &'a Common<'a>,
    /// The latest cell.
    at: Cell,
    next_col: u32,
    /// A cell is marked as one that spills by a record before its own.
    next_is_dynamic: bool,
    is_dynamic: bool,
    /// The range of the filter whose criteria may follow.
    open_filter: Option<Area>,
    /// A custom view has filters too, which are not in force.
    is_in_view: bool,
    /// What the latest record gave.
    formula: Option<(Cell, Formula)>,
}

/// Each method gives `None` for a damaged record.
impl Reader<'_> {
    fn record(&mut self, kind: u16, mut data: Bytes, draft: &mut Draft) -> Option<()> {
        let (sheet, numbering) = (self.at.sheet, self.common.numbering);
        match kind {
            ROW => {
                (self.at, self.next_col) = (cell(sheet, data.u32()?, 0u8)?, 0);
                if data.skip(7)?.u8()? & 0x10 != 0 {
                    draft.book.sheet_mut(sheet).hidden_rows.insert(self.at.row);
                }
            }
            COLUMNS => {
                let (left, right) = (data.u32()? as u16, data.u32()? as u16);
                if draft.is_text(self.common.styles.get(data.skip(4)?.u32()? as usize)) {
                    draft.text_lines.push(Area { left, right, ..Area::whole(sheet) });
                }
            }
            DYNAMIC => self.next_is_dynamic = true,
            MERGED => draft.book.sheet_mut(sheet).merged.extend(range(&mut data, sheet)),
            VIEWS | END_OF_VIEWS => self.is_in_view = kind == VIEWS,
            FILTER => self.open_filter = range(&mut data, sheet),
            _ if CRITERIA.contains(&kind) && !self.is_in_view => {
                draft.book.sheet_mut(sheet).filters.extend(self.open_filter.take());
            }
            BLANK..SHORT_BLANK | RICH_TEXT => self.cell(kind, data.u32()?, data, draft)?,
            SHORT_BLANK..=LAST_SHORT => {
                self.cell(kind - SHORT_BLANK + BLANK, self.next_col, data, draft)?;
            }
            // These follow the record of their first cell.
            SHARED => {
                let (at, called) = draft.take_pointer(sheet)?;
                let text = numbering.text(tokens(data.skip(16)?)?, Place::Shared(at));
                self.formula = Some((at, Formula::Shared(called, text)));
            }
            ARRAY => {
                let (area, (at, _)) = (range(&mut data, sheet)?, draft.take_pointer(sheet)?);
                let mode = if self.is_dynamic { Mode::Dynamic } else { Mode::Array };
                let text = numbering.text(tokens(data.skip(1)?)?, Place::Cell(at));
                self.formula = Some((at, Formula::Array(area, mode, text)));
            }
            TABLE => {
                let area = range(&mut data, sheet)?;
                let mut input = || Some(cell(sheet, data.u32()?, data.u32()?));
                let inputs = [input()?, input()?];
                let table = DataTableFlags::of_bits(data.u8()?).table(inputs);
                self.formula = Some((area.first(), Formula::Table(area, table)));
            }
            _ => {}
        }
        Some(())
    }

    /// `data` starts after the column.
    fn cell(&mut self, kind: u16, col: u32, mut data: Bytes, draft: &mut Draft) -> Option<()> {
        let at = cell(self.at.sheet, self.at.row, col)?;
        (self.at, self.next_col) = (at, col + 1);
        self.is_dynamic = std::mem::take(&mut self.next_is_dynamic);
        let format = self.common.styles.get(data.u32()? as usize & 0xff_ffff);
        if kind == BLANK {
            draft.set_format_of_blank(at, format);
            return Some(());
        }
        draft.set_format(at, format);
        match kind {
            RICH_TEXT => draft.corrections.push((at, data.skip(1)?.xlsb_text()?.into())),
            TEXT | TEXT_FORMULA => _ = data.skip_xlsb_text()?,
            NUMBER_FORMULA => _ = data.skip(8)?,
            BOOL_FORMULA | ERROR_FORMULA => _ = data.skip(1)?,
            ERROR | SHARED_STRING => {
                let is_sound = match kind {
                    ERROR => error(data.u8()?).is_some(),
                    _ => data.u32()? < self.common.strings,
                };
                if !is_sound {
                    let stand_in = draft.odd_cells.unreadable(at);
                    draft.corrections.push((at, stand_in));
                }
            }
            _ => {}
        }
        if (TEXT_FORMULA..=ERROR_FORMULA).contains(&kind) {
            self.formula = Some((at, self.common.numbering.formula(tokens(data.skip(2)?)?, at)));
        }
        Some(())
    }
}
