//! .ods files. foglio reads their values too: calamine gives up on the whole file at one odd
//! cell, and holds each sheet as a full rectangle.

mod calls;
mod letter_case;
mod open_formula;
mod reference;
mod values;

use super::Found;
use super::binary::bytes::cell;
use super::budget::Budget;
use super::common_rules::iteration;
use super::draft::{Draft, Formula, unlike_a_cell};
use super::refusals::damaged;
use super::xlsx::package::{Package, attribute, elements};
use super::xlsx::xml::{Attributes, Tag, Xml, unescape, whole};
use crate::book::{Book, Mode};
use crate::error::{Error, Result};
use crate::syntax::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId};
use crate::value::{message, text::folded};
use open_formula::Dialect;

/// The text of an attribute.
fn text(attributes: Attributes, name: &str) -> Option<String> {
    Some(String::from_utf8_lossy(unescape(attributes.get(name)?, &mut Vec::new())).into_owned())
}

/// A number of repeats, or of rows or columns spanned.
fn count(attributes: Attributes, name: &str) -> Option<u32> {
    attributes.get(name).map(|n| whole(n).unwrap_or(u64::MAX).min(MAX_ROWS.into()) as u32)
}

struct Name {
    name: String,
    scope: Option<SheetId>,
    formula: String,
    /// The cell that its references are relative to.
    base: Option<String>,
}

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
}

pub fn read(bytes: &[u8], budget: &Budget, found: &mut Found) -> Result<Book> {
    let (package, mut reader) = (Package::open(bytes, budget)?, Reader::default());
    let mut draft = Draft::new(budget);
    // LibreOffice writes its lists of modules even where there are none.
    let is_module = |part: &str| {
        (part.starts_with("basic/") || part.starts_with("scripts/"))
            && !part.ends_with('/')
            && !part.ends_with("script-lb.xml")
            && !part.ends_with("script-lc.xml")
    };
    draft.book.has_macros = package.names().any(is_module);
    let is_excels = package.text("meta.xml").is_ok_and(|meta| meta.contains("MicrosoftOffice"));
    reader.dialect.has_excels_references = is_excels || asks_for_excels_references(&package);
    package.stream("content.xml", false, |piece| {
        let mut xml = Xml::new(piece);
        while let Some(tag) = xml.tag() {
            if matches!(tag.name, b"table-cell" | b"covered-table-cell") && !tag.closing {
                let Some(content) = xml.content(&tag) else { return Ok(tag.start) };
                reader.cell(tag.attributes, content, &mut draft)?;
            } else {
                reader.tag(&tag, &mut draft)?;
            }
        }
        Ok(xml.place)
    })?;
    if reader.sheet.is_some() {
        return Err(damaged("content.xml"));
    }
    let Reader { mut dialect, names, .. } = reader;
    translate(&mut dialect, names, &mut draft);
    let book = draft.finish(found)?;
    if !dialect.ignores_case {
        found.remarks.extend(letter_case::doubtful_comparison(&book));
    }
    Ok(book)
}

/// Whether LibreOffice was set to read `Sheet!A1` in a text, as it is for a converted workbook.
fn asks_for_excels_references(package: &Package) -> bool {
    const EXCEL_A1: &str = "2";
    let setting = |root: roxmltree::Node| {
        let mut items = elements(root, "config-item");
        let item = items.find(|item| attribute(*item, "name") == Some("SyntaxStringRef"));
        Ok(item.and_then(|item| item.text()) == Some(EXCEL_A1))
    };
    package.tree("settings.xml", setting).unwrap_or(false)
}

/// Gives the draft its names, and turns its formulas into Excel's.
fn translate(dialect: &mut Dialect, names: Vec<Name>, draft: &mut Draft) {
    dialect.names = names.iter().map(|defined| (folded(&defined.name), None)).collect();
    for Name { name, .. } in &names {
        if let Some(new) = unlike_a_cell(name, |new| dialect.names.contains_key(&folded(new))) {
            dialect.names.insert(folded(name), Some(new.clone()));
            draft.renamed.push((name.clone(), new));
        }
    }
    for Name { name, scope, formula, base } in names {
        let name = dialect.names[&folded(&name)].clone().unwrap_or(name);
        draft.names.push((name, scope, dialect.translate(&formula, base.as_deref())));
    }
    for (_, formula) in &mut draft.formulas {
        if let Formula::Own(text) | Formula::Array(_, _, text) = formula
            && let Ok(original) = text
        {
            *text = dialect.translate(original, None);
        }
    }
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
            (b"table", true) => self.sheet = None,
            (b"table-row", false) => {
                let repeats = count(attributes, "table:number-rows-repeated").unwrap_or(1);
                (self.rows, self.col) = (repeats.min(MAX_ROWS - self.row), 0);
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
            (b"table-row", true) => self.row += std::mem::take(&mut self.rows),
            (b"named-range" | b"named-expression", false) => {
                let range = text(attributes, "table:cell-range-address");
                let formula = range
                    .map(|range| format!("[{range}]"))
                    .or_else(|| text(attributes, "table:expression"));
                let base = text(attributes, "table:base-cell-address");
                if let Some((name, formula)) = text(attributes, "table:name").zip(formula) {
                    self.names.push(Name { name, scope: self.sheet, formula, base });
                }
                draft.count(4, attributes.0.len() as u64)?;
            }
            (b"calculation-settings", false) => {
                self.dialect.ignores_case = is("table:case-sensitive", "false");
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
                        return Err(Error::file(message!(
                            "the workbook counts its dates from a day that Excel does not",
                            "la cartella di lavoro conta le date da un giorno diverso da quelli di Excel"
                        )));
                    }
                }
            }
            (b"iteration", false) if is("table:status", "enable") => {
                // The standard has the first of these, and some programs write the second.
                let names = ["table:maximum-difference", "table:minimum-difference"];
                let change = names.iter().find_map(|name| text(attributes, name)?.parse().ok());
                draft.book.iteration = Some(iteration(count(attributes, "table:steps"), change));
            }
            _ => {}
        }
        Ok(())
    }

    fn cell(&mut self, attributes: Attributes, content: &[u8], draft: &mut Draft) -> Result<()> {
        let repeats = count(attributes, "table:number-columns-repeated").unwrap_or(1);
        let (left, cols) = (self.col, repeats.min(MAX_COLS - self.col));
        self.col = left + cols;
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
        if let Some(merged) = merged.filter(|area| !area.is_cell()) {
            draft.budget.charge(0, 2 * size_of::<Area>() as u64)?;
            draft.book.sheet_mut(area.sheet).merged.push(merged);
        }
        let is_filled =
            |(name, _): (&[u8], _)| name.starts_with(b"office:") || name == b"table:formula";
        if !attributes.into_iter().any(is_filled) {
            return Ok(());
        }
        values::store(area, attributes, content, draft)?;
        let Some(formula) = text(attributes, "table:formula") else { return Ok(()) };
        for at in area.cells() {
            let text = Ok(formula.clone());
            let array = spanned(
                at,
                "table:number-matrix-rows-spanned",
                "table:number-matrix-columns-spanned",
            );
            let formula = match array {
                Some(array) => Formula::Array(array, Mode::Array, text),
                None => Formula::Own(text),
            };
            draft.add_formula(at, formula)?;
        }
        Ok(())
    }
}
