//! What bears on calculation in an .ods file, apart from the values.

mod open_formula;

use crate::book::{Iteration, Mode};
use crate::error::{Error, Result};
use crate::files::binary::bytes::cell;
use crate::files::draft::{Draft, Formula, damaged};
use crate::files::saved_values::CELLS_PER_PLACE;
use crate::files::xlsx::package::Package;
use crate::files::xlsx::xml::{Attributes, Tag, Xml, unescape, whole};
use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId};
use crate::value::{ErrorValue, Lang};
use open_formula::Dialect;

fn text(attributes: Attributes, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(unescape(attributes.get(name)?, &mut Vec::new())).into_owned())
}

/// A number of repeats, or of rows or columns spanned.
fn count(attributes: Attributes, name: &str) -> Option<u32> {
    attributes.get(name).map(|n| whole(n).unwrap_or(u64::MAX).min(MAX_ROWS.into()) as u32)
}

/// A name, its sheet, its formula, and the cell that its references are relative to.
type Name = (String, Option<SheetId>, String, Option<String>);

#[derive(Default)]
struct Reader {
    dialect: Dialect,
    /// They are translated at the end, since the names come last.
    names: Vec<Name>,
    sheet: Option<SheetId>,
    row: u32,
    /// How many times the row is repeated.
    rows: u32,
    col: u32,
    /// The smallest range that holds the sheet's filled cells.
    used: Option<Area>,
    /// How far the row's cells go, but for the last if it is empty.
    width: u32,
}

pub fn read(bytes: &[u8], draft: &mut Draft) -> Result<()> {
    let (package, mut reader) = (Package::open(bytes, draft.limits.bytes)?, Reader::default());
    reader.dialect.is_excels =
        package.text("meta.xml").is_ok_and(|t| t.contains("MicrosoftOffice"));
    package.stream("content.xml", false, |piece| {
        let mut xml = Xml::new(piece);
        while let Some(tag) = xml.tag() {
            if matches!(tag.name, b"table-cell" | b"covered-table-cell") && !tag.closing {
                let Some(content) = xml.content(&tag) else { return Ok(tag.start) };
                reader.cell(tag.attributes, content, draft)?;
            } else {
                reader.tag(&tag, draft)?;
            }
        }
        Ok(xml.place)
    })?;
    if reader.sheet.is_some() {
        return Err(damaged("content.xml"));
    }
    let Reader { mut dialect, names, .. } = reader;
    dialect.names = names.iter().map(|name| crate::value::text::folded(&name.0)).collect();
    for (name, scope, formula, base) in names {
        draft.names.push((name, scope, dialect.translate(&formula, base.as_deref())));
    }
    for (_, formula) in &mut draft.formulas {
        if let Formula::Own(text) | Formula::Array(_, _, text) = formula
            && let Ok(original) = text
        {
            *text = dialect.translate(original, None);
        }
    }
    Ok(())
}

impl Reader {
    fn tag(&mut self, tag: &Tag, draft: &mut Draft) -> Result<()> {
        let attributes = tag.attributes;
        let is = |name, value: &str| attributes.get(name) == Some(value.as_bytes());
        match (tag.name, tag.closing) {
            (b"table", false) => {
                let name = text(attributes, "table:name");
                let sheet = name.map(|name| draft.add_sheet(&name)).transpose()?;
                (self.sheet, self.row) = (sheet.filter(|_| !tag.empty), 0);
            }
            (b"table", true) => {
                self.sheet = None;
                draft.count(self.used.take().map_or(0, Area::size) * CELLS_PER_PLACE, 0)?;
            }
            (b"table-row", false) => {
                let repeats = count(attributes, "table:number-rows-repeated").unwrap_or(1);
                (self.rows, self.col, self.width) = (repeats.min(MAX_ROWS - self.row), 0, 0);
                let filtered = is("table:visibility", "filter");
                if let Some(sheet) = self.sheet
                    && (filtered || is("table:visibility", "collapse"))
                {
                    draft.count(self.rows.into(), 0)?;
                    draft.book.sheet_mut(sheet).hidden_rows.extend(self.row..self.row + self.rows);
                    if filtered {
                        draft.book.sheet_mut(sheet).filters = vec![Area::whole(sheet)];
                    }
                }
                self.row += if tag.empty { self.rows } else { 0 };
            }
            (b"table-row", true) => {
                self.row += std::mem::take(&mut self.rows);
                draft.count(u64::from(self.width) * 2, 0)?;
            }
            (b"named-range" | b"named-expression", false) => {
                let range = text(attributes, "table:cell-range-address");
                let formula = range
                    .map(|range| format!("[{range}]"))
                    .or_else(|| text(attributes, "table:expression"));
                let base = text(attributes, "table:base-cell-address");
                if let Some((name, formula)) = text(attributes, "table:name").zip(formula) {
                    self.names.push((name, self.sheet, formula, base));
                }
                draft.count(4, 0)?;
            }
            (b"calculation-settings", false) => {
                self.dialect.wildcards = is("table:use-wildcards", "true");
                self.dialect.no_regex = is("table:use-regular-expressions", "false");
                self.dialect.matches_part =
                    is("table:search-criteria-must-apply-to-whole-cell", "false");
                draft.book.precision_as_displayed = is("table:precision-as-shown", "true");
            }
            (b"null-date", false) => {
                match attributes.get("table:date-value").and_then(<[u8]>::first_chunk) {
                    None | Some(b"1899-12-30") => {}
                    Some(b"1904-01-01") => draft.book.date1904 = true,
                    _ => {
                        return Err(Error::file(
                            "the workbook counts its dates from a day that Excel does not",
                        ));
                    }
                }
            }
            (b"iteration", false) if is("table:status", "enable") => {
                let change =
                    text(attributes, "table:minimum-difference").and_then(|n| n.parse().ok());
                let rounds = count(attributes, "table:steps").unwrap_or(100).min(32_767);
                draft.book.iteration = Some(Iteration { rounds, change: change.unwrap_or(0.001) });
            }
            _ => {}
        }
        Ok(())
    }

    fn cell(&mut self, attributes: Attributes, content: &[u8], draft: &mut Draft) -> Result<()> {
        let repeats = count(attributes, "table:number-columns-repeated").unwrap_or(1);
        let (left, cols) = (self.col, repeats.min(MAX_COLS - self.col));
        (self.width, self.col) = (left, left + cols);
        let first = self.sheet.and_then(|sheet| cell(sheet, self.row, left));
        let Some(area) = first.and_then(|first| first.sized(self.rows as usize, cols as usize))
        else {
            return Ok(());
        };
        let spanned = |at: Cell, rows, cols| {
            at.sized(count(attributes, rows)? as usize, count(attributes, cols)? as usize)
        };
        let merged =
            spanned(area.first(), "table:number-rows-spanned", "table:number-columns-spanned");
        draft.book.sheet_mut(area.sheet).merged.extend(merged.filter(|area| !area.is_cell()));
        let is_filled =
            |(name, _): (&[u8], _)| name.starts_with(b"office:") || name == b"table:formula";
        if !{ attributes }.any(is_filled) {
            return Ok(());
        }
        (self.width, self.used) =
            (self.col, Some(self.used.map_or(area, |used| used.around(area))));
        // calamine copies a repeated cell's texts, in which one tag can stand for many spaces.
        let spaces =
            if memchr::memmem::find(content, b"text:c=").is_some() { spaces(content) } else { 0 };
        let size = (attributes.0.len() + content.len()) as u64 + spaces;
        draft.count(area.size(), (area.size() * 2 - 1).saturating_mul(size) / 2)?;
        // Excel saves an error as 0, and names it only in what is shown.
        if attributes.get("office:value") == Some(b"0")
            && let Some(error) = ErrorValue::read(&shown(content), Lang::En)
        {
            draft.corrections.extend(area.cells().map(|cell| (cell, error.into())));
        }
        let Some(formula) = text(attributes, "table:formula") else { return Ok(()) };
        for at in area.cells() {
            let text = Ok(formula.clone());
            let array = spanned(
                at,
                "table:number-matrix-rows-spanned",
                "table:number-matrix-columns-spanned",
            );
            draft.add_formula(
                at,
                match array {
                    Some(array) => Formula::Array(array, Mode::Array, text),
                    None => Formula::Own(text),
                },
            )?;
        }
        Ok(())
    }
}

/// A cell's last paragraph, which follows its note if it has one.
fn shown(content: &[u8]) -> String {
    let start = memchr::memmem::rfind(content, b"<text:p>").map_or(0, |tag| tag + 8);
    String::from_utf8_lossy(content[start..].strip_suffix(b"</text:p>").unwrap_or(&[])).into()
}

fn spaces(content: &[u8]) -> u64 {
    let mut xml = Xml::new(content);
    let counts = std::iter::from_fn(|| xml.tag()).filter_map(|tag| count(tag.attributes, "text:c"));
    counts.map(u64::from).sum()
}
