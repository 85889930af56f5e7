//! Saving as .xlsx. A user's file is patched: only the cells whose content changed are written,
//! and every other part is copied still compressed. Any other workbook first gets a bare file.

mod cell;
mod compress;
mod draft;
mod loadable;
mod markup;
mod metadata;
mod names;
mod order;
mod prefix;
mod sheet;
mod skeleton;
mod stored;
pub mod withhold;

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;
use rustc_hash::FxHashSet;

pub use skeleton::new_xlsx;

use super::package::{Package, elements, number};
use super::{ListedSheet, listed_sheets};
use crate::book::{Book, Shape};
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::files::budget::Budget;
use crate::files::{Remark, WarningKind};
use crate::syntax::{Cell, NameResolver, SheetId};
use crate::value::{Lang, Message, message};
use compress::compress;
use draft::{DECLARATION, PackageDraft, TYPES, named};
use metadata::Metadata;
use sheet::Patcher;

/// How a calculated book differs from its file, apart from its results.
pub struct Changes<'a> {
    /// The cells that were set; `None` when the file has no content, so that all of them were.
    pub edited: Option<&'a FxHashSet<Cell>>,
    /// The names of the whole workbook that were defined.
    pub defined: &'a BTreeSet<String>,
    /// The formulas whose cells stay as the file has them.
    pub kept: &'a BTreeMap<Cell, Message>,
    /// The formulas of which only the result can be written.
    pub as_values: &'a FxHashSet<Cell>,
    pub settings: &'a Settings,
}

impl Changes<'_> {
    #[inline]
    fn is_edited(&self, cell: Cell) -> bool {
        self.edited.is_none_or(|edited| !edited.is_empty() && edited.contains(&cell))
    }

    /// The cells of a sheet that were set.
    fn cells(&self, book: &Book, sheet: SheetId) -> impl Iterator<Item = Cell> {
        let all = self.edited.is_none().then(|| book.sheet(sheet).filled_cells(sheet));
        let edited = self.edited.into_iter().flatten().filter(move |cell| cell.sheet == sheet);
        edited.copied().chain(all.into_iter().flatten())
    }
}

/// The .xlsx `file` brought up to date with `book`, and notes of what that cost it.
pub fn patch(file: &[u8], book: &Book, changes: &Changes) -> Result<(Vec<u8>, Vec<Remark>)> {
    let mut limits = changes.settings.limits;
    // A part may be read more than once.
    limits.bytes = limits.bytes.saturating_mul(3);
    let budget = Budget::new(&limits);
    let package = Package::open(file, &budget)?;
    let mut draft = PackageDraft::new(&package)?;
    check_headers(book, changes)?;
    write_sheets(&mut draft, book, changes)?;
    names::write_defined(&mut draft, book, changes.defined)?;
    names::add_prefixes(&mut draft, book)?;
    let mut notes = Vec::from_iter(unloadable_formula(book));
    let Some(new) = draft.finish()? else { return Ok((file.to_vec(), notes)) };
    let signed = package.links("")?.iter().any(|link| link.kind == "origin");
    if signed {
        notes.push(Remark::not_saved(message!(
            "the file's digital signature is no longer valid",
            "la firma digitale del file non è più valida"
        )));
    }
    Ok((new, notes))
}

/// A note on the first formula that Excel will not load. It came with the file, since a typed
/// one is refused, and so the file is no worse than it was.
fn unloadable_formula(book: &Book) -> Option<Remark> {
    book.own_sheets().find_map(|id| {
        let sheet = book.sheet(id);
        let fault = |shape: &Shape| loadable::check_formula(&shape.expr).err();
        let faults: Vec<_> = sheet.shapes.iter().map(fault).collect();
        if faults.iter().all(Option::is_none) {
            return None;
        }
        let with_fault = |cell| Some((cell, faults[book.slot(cell).shape()?].as_ref()?));
        let (cell, cause) = sheet.formula_cells(id).find_map(with_fault)?;
        let address = book.directory.address(cell);
        let message = message!(
            "{address}: Excel will offer to repair the file, which came with this formula: {}",
            "{address}: Excel proporrà di riparare il file, che conteneva già questa formula: {}",
            cause
        );
        Some(Remark::on_cell(WarningKind::OddCell, cell, message))
    })
}

/// The extension under which Excel opens an .xlsx file or one of its kin.
pub fn extension(file: &[u8], settings: &Settings) -> Result<&'static str> {
    const KIN: [(&str, &str); 4] = [
        ("sheet.macroEnabled.main+xml", "xlsm"),
        ("template.macroEnabled.main+xml", "xltm"),
        ("addin.macroEnabled.main+xml", "xlam"),
        ("template.main+xml", "xltx"),
    ];
    let budget = Budget::new(&settings.limits);
    let package = Package::open(file, &budget)?;
    let types = package.text_if_any(TYPES)?.unwrap_or_default();
    Ok(KIN.iter().find(|kin| types.contains(kin.0)).map_or("xlsx", |kin| kin.1))
}

/// Excel calls a file damaged when a table's header is not the name of its column.
fn check_headers(book: &Book, changes: &Changes) -> Result<()> {
    for table in book.directory.tables.iter().filter(|table| table.has_header) {
        let renamed = |(cell, name): &(Cell, &String)| {
            changes.edited.is_some_and(|edited| edited.contains(cell))
                && (book.shape(*cell).is_some() || book.value(*cell).display(Lang::En) != **name)
        };
        if let Some((cell, _)) = table.area.cells().zip(&table.columns).find(renamed) {
            let name = &table.name;
            let cause = message!(
                "this heads a column of the table {name}, which foglio cannot rename",
                "questa è l'intestazione di una colonna della tabella {name}, che foglio non può \
                 rinominare"
            );
            return Err(Error::file(cause).about(book.directory.address(cell)));
        }
    }
    Ok(())
}

fn write_sheets(draft: &mut PackageDraft, book: &Book, changes: &Changes) -> Result<()> {
    let (package, mut metadata) = (draft.package, Metadata::read(draft)?);
    let parts = draft.read(&draft.main, |root| listed_sheets(root, &draft.links))?;
    let mut reshaped = false;
    for (place, sheet) in book.own_sheets().enumerate() {
        let (name, has_edits) =
            (book.directory.sheet_name(sheet), changes.cells(book, sheet).next().is_some());
        let (part, new) = match parts.get(place) {
            _ if place < parts.len() && !has_edits && book.sheet(sheet).shapes.is_empty() => {
                continue;
            }
            Some(ListedSheet { part: Some(part), .. }) => (part.clone(), None),
            Some(_) => {
                return Err(Error::file(message!(
                    "{name} is no worksheet, so it cannot hold cells",
                    "{name} non è un foglio di lavoro, quindi non può contenere celle"
                )));
            }
            None => add_sheet(draft, name).map(|(part, text)| (part, Some(text)))?,
        };
        let beside = changes.settings.threads > 1
            && (package.size(&part) > 100_000 || changes.edited.is_none());
        // Patches `whole` in the place of the file's own part, if it is given.
        let mut patch = |whole: Option<&[u8]>| {
            compress(&draft.entry_name(&part), beside, |sink| {
                let mut patcher = Patcher::new(book, sheet, changes, draft, &mut metadata, sink);
                match whole {
                    Some(whole) => patcher.piece(whole).map(drop)?,
                    None => package.stream(&part, false, |bytes| patcher.piece(bytes))?,
                }
                patcher.finish()
            })
        };
        let (mut patched, mut file) = patch(new.as_ref().map(String::as_bytes))?;
        if patched.is_none()
            && let Some(sorted) = order::sorted(&whole_part(package, &part, changes.settings)?)
        {
            (patched, file) = patch(Some(&sorted))?;
        }
        let patched = patched.ok_or_else(|| {
            Error::file(message!(
                "{part} is damaged (it has cells outside its rows)",
                "{part} è danneggiato (ha celle fuori dalle sue righe)"
            ))
        })?;
        reshaped |= patched.reshaped;
        if patched.changed {
            draft.set(&part, file);
        }
    }
    // Excel repairs a file whose chain lists a cell without a formula, and rebuilds a missing one.
    if reshaped { draft.remove("calcChain") } else { Ok(()) }
}

/// A sheet's XML in one piece, to be sorted.
fn whole_part(package: &Package, part: &str, settings: &Settings) -> Result<Vec<u8>> {
    // Sorting holds it twice, and an index of its cells.
    Budget::new(&settings.limits).check_room(package.size(part).saturating_mul(6))?;
    let mut whole = Vec::new();
    package.stream(part, false, |piece| {
        whole.extend_from_slice(piece);
        Ok(piece.len())
    })?;
    Ok(whole)
}

/// Adds an empty sheet, and tells its part and its XML.
fn add_sheet(draft: &mut PackageDraft, name: &str) -> Result<(String, String)> {
    let (part, (namespace, links)) = (draft.free_name("worksheets/added"), draft.namespaces()?);
    let text = format!(r#"<worksheet xmlns="{namespace}"><sheetData/></worksheet>"#);
    let content = "application/vnd.openxmlformats-officedocument.spreadsheetml.worksheet+xml";
    let link = draft.add(&part, text.clone(), content, &format!("{links}/worksheet"))?;
    let last = |root: Node| {
        elements(root, "sheet").filter_map(|sheet| number::<u32>(sheet, "sheetId")).max()
    };
    let (id, name) =
        (u64::from(draft.read(&draft.main, last)?.unwrap_or(0)) + 1, markup::quoted(name));
    let item = format!(r#"<sheet xmlns:r="{links}" name="{name}" sheetId="{id}" r:id="{link}"/>"#);
    draft.append(&draft.main.clone(), named("sheets"), &item)?;
    Ok((part, DECLARATION.to_string() + &text))
}
