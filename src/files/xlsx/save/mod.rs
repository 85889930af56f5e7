//! Saving as .xlsx. A user's file is patched: only the cells whose content changed are written,
//! and every other part is copied still compressed. Any other workbook first gets a bare file.

mod cell;
mod draft;
mod markup;
mod metadata;
mod prefix;
mod sheet;
mod skeleton;

use std::collections::{BTreeMap, BTreeSet};

use roxmltree::Node;
use rustc_hash::FxHashSet;

pub use skeleton::new_xlsx;

use super::package::{Package, attribute, elements, number};
use super::sheet_parts;
use crate::book::Book;
use crate::calc::Settings;
use crate::error::{Error, Result};
use crate::files::Remark;
use crate::syntax::{Cell, NameResolver, SheetId};
use crate::value::{Lang, message};
use draft::{DECLARATION, Draft, TYPES, compress, in_namespace_of, named};
use metadata::Metadata;
use sheet::Patcher;

/// How a calculated book differs from its file, apart from its results.
pub struct Changes<'a> {
    /// The cells that were set; `None` when the file has no content, so that all of them were.
    pub edited: Option<&'a FxHashSet<Cell>>,
    /// The names of the whole workbook that were defined.
    pub defined: &'a BTreeSet<String>,
    /// The formulas whose cells stay as the file has them.
    pub kept: &'a BTreeMap<Cell, crate::value::Message>,
    /// The formulas of which only the result can be written.
    pub as_values: &'a FxHashSet<Cell>,
    pub settings: &'a Settings,
}

impl Changes<'_> {
    #[inline]
    fn is_edited(&self, cell: Cell) -> bool {
        self.edited.is_none_or(|edited| !edited.is_empty() && edited.contains(&cell))
    }

    fn cells(&self, book: &Book, sheet: SheetId) -> impl Iterator<Item = Cell> {
        let all = self.edited.is_none().then(|| book.sheet(sheet).filled_cells(sheet));
        let edited = self.edited.into_iter().flatten().filter(move |cell| cell.sheet == sheet);
        edited.copied().chain(all.into_iter().flatten())
    }
}

/// The .xlsx `file` brought up to date with `book`, and notes of what that cost it.
pub fn patch(file: &[u8], book: &Book, changes: &Changes) -> Result<(Vec<u8>, Vec<Remark>)> {
    let package = Package::open(file, changes.settings.limits.bytes.saturating_mul(2))?;
    let mut draft = Draft::new(&package)?;
    check_headers(book, changes)?;
    write_sheets(&mut draft, book, changes)?;
    write_names(&mut draft, book, changes.defined)?;
    let Some(new) = draft.finish()? else { return Ok((file.to_vec(), Vec::new())) };
    let signed = package.links("")?.iter().any(|link| link.kind == "origin");
    let mut notes = Vec::new();
    if signed {
        notes.push(Remark::not_saved(message!(
            "the file's digital signature is no longer valid",
            "la firma digitale del file non è più valida"
        )));
    }
    Ok((new, notes))
}

/// The extension under which Excel opens an .xlsx file or one of its kin.
pub fn extension(file: &[u8], settings: &Settings) -> Result<&'static str> {
    const KIN: [(&str, &str); 4] = [
        ("sheet.macroEnabled.main+xml", "xlsm"),
        ("template.macroEnabled.main+xml", "xltm"),
        ("addin.macroEnabled.main+xml", "xlam"),
        ("template.main+xml", "xltx"),
    ];
    let package = Package::open(file, settings.limits.bytes)?;
    let types = package.index(TYPES).map(|_| package.text(TYPES)).transpose()?.unwrap_or_default();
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
            let cause = format!(
                "this heads a column of the table {}, which foglio cannot rename",
                table.name
            );
            return Err(Error::file(cause).about(book.directory.address(cell)));
        }
    }
    Ok(())
}

fn write_sheets(draft: &mut Draft, book: &Book, changes: &Changes) -> Result<()> {
    let (package, mut metadata) = (draft.package, Metadata::read(draft)?);
    let parts = draft.read(&draft.main, |root| sheet_parts(root, &draft.links))?;
    let mut reshaped = false;
    for (place, sheet) in book.own_sheets().enumerate() {
        let (name, has_edits) =
            (book.directory.sheet_name(sheet), changes.cells(book, sheet).next().is_some());
        let (part, new) = match parts.get(place) {
            _ if place < parts.len() && !has_edits && book.sheet(sheet).shapes.is_empty() => {
                continue;
            }
            Some((_, Some(part))) => (part.clone(), None),
            Some(_) => {
                return Err(Error::file(format!(
                    "{name} is no worksheet, so it cannot hold cells"
                )));
            }
            None => add_sheet(draft, name).map(|(part, text)| (part, Some(text)))?,
        };
        let beside = changes.settings.threads > 1
            && (package.size(&part) > 100_000 || changes.edited.is_none());
        let ((changed, formulas), file) = compress(&draft.entry_name(&part), beside, |sink| {
            let mut patcher = Patcher::new((book, changes, sheet), draft, &mut metadata, sink);
            match &new {
                Some(text) => patcher.piece(text.as_bytes()).map(drop)?,
                None => package.stream(&part, false, |bytes| patcher.piece(bytes))?,
            }
            patcher.finish()
        })?;
        reshaped |= formulas;
        if changed {
            draft.set(&part, file);
        }
    }
    // Excel repairs a file whose chain lists a cell without a formula, and rebuilds a missing one.
    if reshaped { draft.remove("calcChain") } else { Ok(()) }
}

/// Adds an empty sheet, and tells its part and its XML.
fn add_sheet(draft: &mut Draft, name: &str) -> Result<(String, String)> {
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

fn write_names(draft: &mut Draft, book: &Book, defined: &BTreeSet<String>) -> Result<()> {
    let ids: BTreeSet<_> =
        defined.iter().filter_map(|name| book.directory.name(SheetId::MAX, name)).collect();
    let (main, mut new) = (draft.main.clone(), String::new());
    for defined in ids.into_iter().map(|id| &book.directory.names[id as usize]) {
        let formula = markup::formula(book, &defined.expr, Cell::a1(0))
            .map_err(|cause| Error::file(cause).about(&defined.name))?;
        let is_old = |node: &Node| {
            named("definedName")(node)
                && !node.has_attribute("localSheetId")
                && attribute(*node, "name")
                    .is_some_and(|old| crate::value::text::same_name(old, &defined.name))
        };
        let item = format!(
            r#"<definedName name="{}">{formula}</definedName>"#,
            markup::quoted(&defined.name)
        );
        if !draft.replace(&main, is_old, |old| in_namespace_of(old, &item))? {
            new += &item;
        }
    }
    add_names(draft, &new)
}

fn add_names(draft: &mut Draft, items: &str) -> Result<()> {
    let (main, after) = (draft.main.clone(), ["sheets", "functionGroups", "externalReferences"]);
    if !items.is_empty() {
        draft.ensure(&main, named("definedNames"), "<definedNames/>", &after)?;
        draft.append(&main, named("definedNames"), items)?;
    }
    Ok(())
}
