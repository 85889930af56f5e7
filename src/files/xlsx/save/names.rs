//! The defined names of a file that is saved.

use std::collections::BTreeSet;

use roxmltree::Node;

use super::draft::{PackageDraft, in_namespace_of, named, with_content};
use super::{loadable, markup, stored};
use crate::book::Book;
use crate::error::{Error, Result};
use crate::files::xlsx::package::{attribute, number};
use crate::syntax::{Cell, Expr, NameResolver, SheetId};
use crate::value::{Message, message, text};

/// The stored formula of a name, or why Excel would not load the name.
pub fn definition(book: &Book, name: &str, expr: &Expr) -> std::result::Result<String, Message> {
    if loadable::after_r1c1(name) == Some("") {
        return Err(message!(
            "Excel takes this name for a reference in the R1C1 style",
            "Excel scambia questo nome per un riferimento in stile R1C1"
        ));
    }
    loadable::check_name(name)?;
    let formula = stored::formula(book, expr, Cell::a1(0))?;
    loadable::check_formula(expr)?;
    Ok(formula)
}

/// Writes the names of the whole workbook that were `defined` since the file was read.
pub fn write_defined(
    draft: &mut PackageDraft,
    book: &Book,
    defined: &BTreeSet<String>,
) -> Result<()> {
    let ids: BTreeSet<_> =
        defined.iter().filter_map(|name| book.directory.name(SheetId::MAX, name)).collect();
    let (main, mut new) = (draft.main.clone(), String::new());
    for defined in ids.into_iter().map(|id| &book.directory.names[id as usize]) {
        let refusal = |cause| Error::file(cause).about(&defined.name);
        if book.directory.tables.iter().any(|table| text::same_name(&table.name, &defined.name)) {
            return Err(refusal(message!(
                "Excel does not open a file in which a table has this name too",
                "Excel non apre un file in cui anche una tabella ha questo nome"
            )));
        }
        let formula = definition(book, &defined.name, &defined.expr).map_err(refusal)?;
        let is_old = |node: &Node| {
            named("definedName")(node)
                && !node.has_attribute("localSheetId")
                && attribute(*node, "name").is_some_and(|old| text::same_name(old, &defined.name))
        };
        let name = markup::quoted(&defined.name);
        let item = format!(r#"<definedName name="{name}">{formula}</definedName>"#);
        if !draft.replace(&main, is_old, |old| in_namespace_of(old, &item))? {
            new += &item;
        }
    }
    add(draft, &new)
}

/// Gives the file's own names the prefixes that a script has left out.
pub fn add_prefixes(draft: &mut PackageDraft, book: &Book) -> Result<()> {
    let needs_any = book.directory.names.iter().any(|name| stored::prefixes_needed(&name.expr) > 0);
    if !needs_any || !stored::may_add_prefixes(book) {
        return Ok(());
    }
    let mended = |node: Node| {
        let scope = number(node, "localSheetId").unwrap_or(SheetId::MAX);
        let id = book.directory.name(scope, attribute(node, "name")?)?;
        let expr = &book.directory.names[id as usize].expr;
        if stored::prefixes_in(node.text()?.as_bytes()) >= stored::prefixes_needed(expr) {
            return None;
        }
        Some(with_content(node, &stored::formula(book, expr, Cell::a1(0)).ok()?))
    };
    draft.replace_each(&draft.main.clone(), "definedName", mended)
}

/// Adds `<definedName>` elements to the workbook's list.
pub fn add(draft: &mut PackageDraft, items: &str) -> Result<()> {
    let (main, after) = (draft.main.clone(), ["sheets", "functionGroups", "externalReferences"]);
    if !items.is_empty() {
        draft.ensure(&main, named("definedNames"), "<definedNames/>", &after)?;
        draft.append(&main, named("definedNames"), items)?;
    }
    Ok(())
}
