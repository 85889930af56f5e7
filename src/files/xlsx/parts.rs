//! The small parts of an .xlsx file that bear on calculation.

use roxmltree::Node;
use rustc_hash::FxHashMap;

use super::cells::{address, range};
use super::package::{Link, Package, attribute, elements, flag, number};
use super::xml::unescape_units;
use crate::book::{Book, Slot};
use crate::error::Result;
use crate::syntax::{SheetId, Table};
use crate::value::{ErrorValue, Lang, Scalar, format};

/// A defined name: its name, its sheet if it has one, and its formula.
pub type Definition = (String, Option<SheetId>, String);

/// Adds the number formats to the book, and tells which one each style has.
pub fn formats(root: Node, book: &mut Book) -> Vec<u16> {
    let list = |name| {
        elements(root, name).take(1).flat_map(|list| list.children().filter(Node::is_element))
    };
    let custom = |node| Some((number::<u32>(node, "numFmtId")?, attribute(node, "formatCode")?));
    let (codes, mut places): (FxHashMap<_, _>, _) =
        (list("numFmts").filter_map(custom).collect(), FxHashMap::default());
    places.insert("General", 0);
    let place = |style| {
        let id = number(style, "numFmtId").unwrap_or(0);
        let code = codes.get(&id).copied().or_else(|| format::builtin(id)).unwrap_or("General");
        *places.entry(code).or_insert_with(|| {
            book.formats.push(code.into());
            u16::try_from(book.formats.len() - 1).unwrap_or(0)
        })
    };
    list("cellXfs").map(place).collect()
}

/// A table, and whether a filter has criteria on it.
pub fn table(root: Node, sheet: SheetId) -> Option<(Table, bool)> {
    let name = |node| unescape_units(attribute(node, "name").unwrap_or_default()).into_owned();
    let is_criterion = |node: Node| super::layout::is_criterion(node.tag_name().name().as_bytes());
    let table = Table {
        name: attribute(root, "displayName").map_or_else(|| name(root), Into::into),
        area: range(attribute(root, "ref")?.as_bytes(), sheet)?,
        has_header: number(root, "headerRowCount") != Some(0),
        has_totals: number(root, "totalsRowCount").is_some_and(|rows: u32| rows > 0),
        columns: elements(root, "tableColumn").map(name).collect(),
    };
    Some((table, root.descendants().any(is_criterion)))
}

/// Adds the values saved from another file as sheets named like `[1]Prices`, and gives its names.
pub fn external(root: Node, file: usize, book: &mut Book) -> Vec<Definition> {
    let names: Vec<_> =
        elements(root, "sheetName").filter_map(|node| attribute(node, "val")).collect();
    for data in elements(root, "sheetData").filter(|data| flag(*data, "refreshError") != Some(true))
    {
        let name = number(data, "sheetId").and_then(|index: usize| names.get(index));
        let Some(sheet) = name.and_then(|name| book.add_sheet(&format!("[{file}]{name}"))) else {
            continue;
        };
        for node in elements(data, "cell") {
            let text = elements(node, "v").next().and_then(|v| v.text()).unwrap_or_default();
            let value = match attribute(node, "t") {
                Some("str" | "s") => unescape_units(text).as_ref().into(),
                Some("b") => (text == "1").into(),
                Some("e") => ErrorValue::read(text, Lang::En).unwrap_or(ErrorValue::Ref).into(),
                _ => text.parse().map_or(Scalar::Blank, Scalar::number),
            };
            if let Some(cell) = attribute(node, "r").and_then(|r| address(r.as_bytes())) {
                book.sheet_mut(sheet).column_mut(cell.col).set(cell.row, value, Slot::CONSTANT);
            }
        }
    }
    let scope = book.add_sheet(&format!("[{file}]"));
    let definition = |node| {
        // A name whose range was not saved gets one on a sheet that is not there.
        let target = attribute(node, "refersTo").unwrap_or("'?'!A1").trim_start_matches('=');
        let (quote, rest) = target.split_at(usize::from(target.starts_with('\'')));
        let formula =
            if rest.starts_with('#') { rest.into() } else { format!("{quote}[{file}]{rest}") };
        Some((attribute(node, "name")?.trim_start_matches("_xlnm.").into(), Some(scope?), formula))
    };
    elements(root, "definedName").filter_map(definition).collect()
}

/// Errors newer than 2007 are saved as `#VALUE!`, with a `vm` that leads through three parts to
/// the real one. This gives the error, if any, for each `vm`.
pub fn rich_errors(package: &Package, links: &[Link]) -> Result<Vec<Option<ErrorValue>>> {
    let part = |kind| links.iter().find(|link| link.kind == kind).map(|link| link.part.as_str());
    let parts = (part("sheetMetadata"), part("rdRichValue"), part("rdRichValueStructure"));
    let (Some(metadata), Some(values), Some(structures)) = parts else { return Ok(Vec::new()) };
    let type_key =
        |s: Node| elements(s, "k").position(|key| attribute(key, "n") == Some("errorType"));
    let keys: Vec<_> =
        package.tree(structures, |root| Ok(elements(root, "s").map(type_key).collect()))?;
    let errors: Vec<_> = package.tree(values, |root| {
        let error = |value| {
            let key = (*keys.get(number::<usize>(value, "s")?)?)?;
            ErrorValue::from_code(
                usize::from(elements(value, "v").nth(key)?.text()?.parse::<u8>().ok()?) + 1,
            )
        };
        Ok(elements(root, "rv").map(error).collect())
    })?;
    package.tree(metadata, |root| {
        let values: Vec<Option<usize>> =
            elements(root, "rvb").map(|node| number(node, "i")).collect();
        let error = |record| *errors.get((*values.get(number::<usize>(record, "v")?)?)?)?;
        Ok(elements(root, "valueMetadata").flat_map(|all| elements(all, "rc")).map(error).collect())
    })
}
