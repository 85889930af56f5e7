//! What a sheet's XML says apart from its cells: hidden rows, widths, filters and merged cells.

use std::ops::RangeInclusive;

use super::cells::range;
use super::common::Common;
use super::xml::{Attributes, Tag, whole};
use crate::book::Sheet;
use crate::syntax::{Area, MAX_ROWS, SheetId};

/// Whether an element of a filter is one that hides rows. A filter without any is only buttons.
pub fn is_criterion(element: &[u8]) -> bool {
    matches!(
        element,
        b"filters"
            | b"customFilters"
            | b"top10"
            | b"dynamicFilter"
            | b"colorFilter"
            | b"iconFilter"
    )
}

pub struct Layout<'a> {
    common: &'a Common<'a>,
    id: SheetId,
    /// The rows and columns that are formatted as text.
    pub text_lines: Vec<Area>,
    /// The sheet's XML has come to its end.
    pub is_complete: bool,
    /// The range of the filter whose criteria may follow.
    open_filter: Option<Area>,
    /// The sheet says that it is filtered, and has shown no filter so far. That is how it stores
    /// an advanced filter.
    has_advanced_filter: bool,
    /// A custom view has filters too, which are not in force.
    is_in_view: bool,
}

impl<'a> Layout<'a> {
    pub fn new(common: &'a Common<'a>, id: SheetId) -> Self {
        Self {
            common,
            id,
            text_lines: Vec::new(),
            is_complete: false,
            open_filter: None,
            has_advanced_filter: false,
            is_in_view: false,
        }
    }

    #[inline]
    pub fn row(&mut self, attributes: Attributes, row: u32, sheet: &mut Sheet) {
        if attributes.is_on("hidden") {
            sheet.hidden_rows.insert(row);
        }
        if self.is_text(attributes, "s") && attributes.is_on("customFormat") && row < MAX_ROWS {
            self.text_lines.push(Area { top: row, bottom: row, ..Area::whole(self.id) });
        }
    }

    #[inline]
    pub fn tag(&mut self, tag: &Tag, sheet: &mut Sheet) {
        let (attributes, id) = (tag.attributes, self.id);
        let area = || range(attributes.get("ref")?, id);
        match tag.name {
            b"row" => {}
            b"mergeCell" => sheet.merged.extend(area()),
            b"sheetFormatPr" => sheet.widths.extend(width(attributes)),
            b"col" => {
                sheet.widths.extend(width(attributes));
                if self.is_text(attributes, "style") {
                    let (left, right) = columns(attributes).into_inner();
                    self.text_lines.push(Area { left, right, ..Area::whole(id) });
                }
            }
            b"customSheetViews" => self.is_in_view = !tag.closing && !tag.empty,
            b"sheetPr" if attributes.is_on("filterMode") => self.has_advanced_filter = true,
            b"autoFilter" if !self.is_in_view => {
                self.open_filter = area().filter(|_| !tag.empty);
                self.has_advanced_filter = false;
            }
            b"worksheet" => {
                self.is_complete = tag.closing || tag.empty;
                if std::mem::take(&mut self.has_advanced_filter) {
                    sheet.filters.push(Area::whole(id));
                }
            }
            name if is_criterion(name) => sheet.filters.extend(self.open_filter.take()),
            _ => {}
        }
    }

    /// Whether the attribute `name` gives a style whose number format is that for text.
    #[inline]
    fn is_text(&self, attributes: Attributes, name: &str) -> bool {
        let format = || self.common.formats.get(whole(attributes.get(name)?)? as usize).copied();
        self.common.text_format.is_some() && format() == self.common.text_format
    }
}

fn number(attributes: Attributes, name: &str) -> Option<f64> {
    fast_float2::parse(attributes.get(name)?).ok()
}

/// The columns of a `<col>`, or all for `<sheetFormatPr>`.
fn columns(attributes: Attributes) -> RangeInclusive<u16> {
    let column = |name, default: f64| (number(attributes, name).unwrap_or(default) - 1.0) as u16;
    column("min", 1.0)..=column("max", f64::MAX)
}

/// Those columns, and how many characters they hold.
fn width(attributes: Attributes) -> Option<(RangeInclusive<u16>, u8)> {
    let number = |name| number(attributes, name);
    // A stated width includes five pixels of padding, at seven to a character.
    let padded =
        number("width").or_else(|| number("defaultColWidth")).map(|width| width - 5.0 / 7.0);
    let width =
        if attributes.is_on("hidden") { 0.0 } else { padded.or_else(|| number("baseColWidth"))? };
    Some((columns(attributes), width.round() as u8))
}
