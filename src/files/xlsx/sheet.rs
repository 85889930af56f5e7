//! Reads one sheet's cells into columns.

use rustc_hash::FxHashMap;

use super::cells::{Item, RawCell, Scanner, address, range};
use super::common::Common;
use super::layout::Layout;
use super::pieces::cut_short;
use super::spelling;
use super::values::Values;
use super::xml::{Attributes, Xml, unescape, whole};
use crate::book::{Column, Mode, Recogniser, Shape, Sheet, Slot};
use crate::error::{Error, Result};
use crate::files::budget::{gap_cells, shape_bytes};
use crate::files::common_rules::{DataTableFlags, stored_source};
use crate::files::refusals::{missing_shared_formula, overlapping_array};
use crate::files::remark::OddCells;
use crate::syntax::{Area, Cell, NameResolver, SheetId};
use crate::value::message;

/// A sheet, and what else its part has shown.
pub struct ReadSheet {
    pub sheet: Sheet,
    pub odd_cells: OddCells,
    /// The results that are texts and start as errors do.
    pub error_texts: Vec<Cell>,
    pub text_lines: Vec<Area>,
}

pub fn read(common: &Common, id: SheetId, part: &str) -> Result<ReadSheet> {
    let (mut reader, mut scanner) = (Reader::new(common, id), Scanner::new(id));
    common.package.stream(part, common.settings.threads > 1, |bytes| {
        let (mut xml, mut cells) = (Xml::new(bytes), 0);
        reader.respells = spelling::may_be_in(bytes);
        loop {
            while let Some(raw) = scanner.plain_cell(&mut xml) {
                cells += reader.cell(raw)?;
            }
            match scanner.next(&mut xml) {
                Some(Item::Cell(raw)) => cells += reader.cell(raw)?,
                Some(Item::Row(tag, row)) => {
                    reader.layout.row(tag.attributes, row, &mut reader.sheet);
                }
                Some(Item::Other(tag)) => reader.layout.tag(&tag, &mut reader.sheet),
                None => break,
            }
        }
        reader.charge(cells).map(|()| xml.place)
    })?;
    if reader.layout.is_complete { reader.finish() } else { Err(cut_short(part)) }
}

struct Reader<'a> {
    common: &'a Common<'a>,
    id: SheetId,
    sheet: Sheet,
    layout: Layout<'a>,
    /// For legacy, array and dynamic formulas.
    recognisers: [Recogniser; 3],
    /// The shapes of shared formulas, by their `si`.
    shared: FxHashMap<u64, Slot>,
    /// Cells of a shared formula whose text had not come yet.
    orphans: Vec<(Cell, u64)>,
    blocks: Vec<Area>,
    values: Values<'a>,
    /// The formulas of this piece may need [`spelling::plain`].
    respells: bool,
    buffer: Vec<u8>,
    /// The memory of the shapes so far, and how many of them that takes in.
    shape_bytes: u64,
    measured_shapes: usize,
    charged_bytes: u64,
}

impl<'a> Reader<'a> {
    fn new(common: &'a Common<'a>, id: SheetId) -> Self {
        Self {
            common,
            id,
            sheet: Sheet::default(),
            layout: Layout::new(common, id),
            recognisers: [Mode::Legacy, Mode::Array, Mode::Dynamic].map(Recogniser::new),
            shared: FxHashMap::default(),
            orphans: Vec::new(),
            blocks: Vec::new(),
            values: Values::new(common),
            respells: false,
            buffer: Vec::new(),
            shape_bytes: 0,
            measured_shapes: 0,
            charged_bytes: 0,
        }
    }

    /// Charges the latest piece: its `cells`, and all else by which the sheet has grown.
    fn charge(&mut self, cells: u64) -> Result<()> {
        /// An item of one of the lists, which keep as much room again to grow into.
        const ITEM_BYTES: usize = 2 * size_of::<Area>();
        let sheet = &self.sheet;
        self.shape_bytes +=
            sheet.shapes[self.measured_shapes..].iter().map(shape_bytes).sum::<u64>();
        self.measured_shapes = sheet.shapes.len();
        let of_layout = sheet.merged.len() + sheet.widths.len() + sheet.filters.len();
        let of_rows = sheet.hidden_rows.len() + self.layout.text_lines.len();
        let of_formulas = self.shared.len() + self.orphans.len() + self.blocks.len();
        let items = of_layout + of_rows + of_formulas + self.values.error_texts.len();
        let lists = items * ITEM_BYTES + sheet.columns.capacity() * size_of::<Column>();
        self.common.budget.charge_texts(std::mem::take(&mut self.values.new_text_bytes))?;
        let held = self.shape_bytes + lists as u64;
        self.common.budget.charge(cells, held - std::mem::replace(&mut self.charged_bytes, held))
    }

    /// Stores a cell, and tells how many cells' worth of memory that took.
    #[inline(always)]
    fn cell(&mut self, raw: RawCell) -> Result<u64> {
        let cell = raw.cell.ok_or_else(|| self.outside_the_sheet())?;
        let value = self.values.value(&raw, cell)?;
        let slot = match raw.formula {
            None => Slot::CONSTANT,
            Some((Attributes([]), text)) => self.formula(text, cell, Mode::Legacy),
            Some((attributes, text)) => self.special_formula(attributes, text, cell, raw.dynamic),
        };
        let format = self.common.formats.get(raw.style).copied().unwrap_or(0);
        if slot == Slot::CONSTANT && value.is_blank() && format == 0 {
            return Ok(0);
        }
        let column = self.sheet.column_mut(cell.col);
        let gap = gap_cells(cell.row.abs_diff(column.end()));
        column.set(cell.row, value, slot);
        if format != 0 {
            column.set_format(cell.row, format);
        }
        Ok(1 + gap)
    }

    #[cold]
    fn outside_the_sheet(&self) -> Error {
        let name = self.common.directory.sheet_name(self.id);
        Error::file(message!(
            "{name} has a cell outside the sheet",
            "{name} ha una cella fuori dal foglio"
        ))
    }

    #[inline]
    fn formula(&mut self, text: &[u8], at: Cell, mode: Mode) -> Slot {
        if text.is_empty() {
            return Slot::CONSTANT;
        }
        let source = stored_source(self.common.directory, at, &self.common.settings.limits);
        let text = unescape(text, &mut self.buffer);
        let recogniser = match mode {
            Mode::Array => &mut self.recognisers[1],
            Mode::Dynamic => &mut self.recognisers[2],
            _ => &mut self.recognisers[0],
        };
        if self.respells {
            let plain = spelling::plain(&String::from_utf8_lossy(text));
            return recogniser.shape(plain.as_bytes(), source, &mut self.sheet);
        }
        recogniser.shape(text, source, &mut self.sheet)
    }

    fn special_formula(
        &mut self,
        attributes: Attributes,
        text: &[u8],
        at: Cell,
        dynamic: bool,
    ) -> Slot {
        let input = |name| Some(Cell { sheet: at.sheet, ..address(attributes.get(name)?)? });
        let slot = match (attributes.get("t"), attributes.get("si").and_then(whole)) {
            (Some(b"shared"), Some(index)) if text.is_empty() => {
                let known = self.shared.get(&index).copied();
                if known.is_none() {
                    self.orphans.push((at, index));
                }
                return known.unwrap_or(Slot::CONSTANT);
            }
            (Some(b"shared"), Some(index)) => {
                let slot = self.formula(text, at, Mode::Legacy);
                self.shared.insert(index, slot);
                return slot;
            }
            (Some(b"array"), _) if !text.is_empty() => {
                self.formula(text, at, if dynamic { Mode::Dynamic } else { Mode::Array })
            }
            (Some(b"dataTable"), _) => {
                let flags = DataTableFlags {
                    along_row: attributes.is_on("dtr"),
                    two_inputs: attributes.is_on("dt2D"),
                    input_is_deleted: attributes.is_on("del1") || attributes.is_on("del2"),
                };
                self.sheet.add_shape(Shape::table(flags.table([input("r1"), input("r2")])))
            }
            _ => return self.formula(text, at, Mode::Legacy),
        };
        let area = attributes.get("ref").and_then(|text| range(text, at.sheet));
        self.blocks.extend(area.filter(|area| area.first() == at && !area.is_cell()));
        slot
    }

    fn finish(mut self) -> Result<ReadSheet> {
        for (cell, index) in self.orphans {
            let lost = || Shape::unreadable("", missing_shared_formula(), Mode::Legacy);
            let slot = *self.shared.entry(index).or_insert_with(|| self.sheet.add_shape(lost()));
            let column = self.sheet.column_mut(cell.col);
            column.set(cell.row, column.value(cell.row).clone(), slot);
        }
        for area in self.blocks {
            self.common.budget.charge(area.size(), 0)?;
            let is_free =
                |cell: Cell| self.sheet.column_mut(cell.col).slot(cell.row).block().is_none();
            // Arrays overlap only in a damaged file.
            if !area.cells().all(is_free)
                || self.sheet.column_mut(area.left).slot(area.top).shape().is_none()
            {
                return Err(overlapping_array(&self.common.directory.address(area)));
            }
            self.sheet.claim(area);
        }
        let Self { sheet, values: Values { odd_cells, error_texts, .. }, layout, .. } = self;
        Ok(ReadSheet { sheet, odd_cells, error_texts, text_lines: layout.text_lines })
    }
}
