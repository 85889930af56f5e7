//! Taking a sheet out of an .xlsx file, with the copies that other parts keep of it and of some
//! cells that were emptied.

use std::collections::BTreeSet;

use roxmltree::Node;

use super::draft::{PackageDraft, in_namespace_of, with_attribute};
use crate::error::{Error, Result};
use crate::files::budget::Budget;
use crate::files::xlsx::cells::range;
use crate::files::xlsx::package::{Link, Package, attribute, elements, number};
use crate::files::xlsx::{ListedSheet, listed_sheets};
use crate::syntax::Area;
use crate::value::{Limits, message, text};
use crate::{Address, DefinedName};

/// What a file is to hold no trace of.
pub struct Withheld<'a> {
    pub sheet: &'a str,
    pub names: &'a [DefinedName],
    /// Cells that are empty already.
    pub cells: &'a [Address],
}

/// The formulas of the charts, and those of the validations and conditional formats on every sheet
/// but `except`, a line each.
pub fn formulas_outside_cells(file: &[u8], except: &str, limits: &Limits) -> Result<String> {
    let budget = Budget::new(limits);
    let package = Package::open(file, &budget)?;
    let draft = PackageDraft::new(&package)?;
    let sheets = draft.read(&draft.main, |root| listed_sheets(root, &draft.links))?;
    let staying = reachable(&package, &[part_of(&sheets, except)?.1])?;
    let is_formula = |node: &Node| {
        matches!(node.tag_name().name(), "f" | "formula" | "formula1" | "formula2")
            && node.parent_element().is_some_and(|parent| parent.tag_name().name() != "c")
    };
    let mut formulas = String::new();
    for link in staying.iter().filter(|link| link.kind == "worksheet" || link.kind == "chart") {
        draft.read(&link.part, |root| {
            let texts = root.descendants().filter(is_formula).filter_map(|node| node.text());
            formulas.extend(texts.flat_map(|formula| [formula, "\n"]));
        })?;
    }
    Ok(formulas)
}

/// The new file, and whether it has a pivot table, whose copy of its data is left as it is.
pub fn take_out(file: &[u8], withheld: &Withheld, limits: &Limits) -> Result<(Vec<u8>, bool)> {
    // A part is read several times.
    let limits = Limits { bytes: limits.bytes.saturating_mul(8), ..*limits };
    let budget = Budget::new(&limits);
    let package = Package::open(file, &budget)?;
    let mut draft = PackageDraft::new(&package)?;
    let sheets = draft.read(&draft.main, |root| listed_sheets(root, &draft.links))?;
    let (place, sheet_part) = part_of(&sheets, withheld.sheet)?;

    // The thumbnail is a picture of the solved sheet, and the chain lists its formulas' cells.
    let (all, mut leaving) = (reachable(&package, &[])?, vec![sheet_part]);
    let is_telling = |kind: &str| kind == "thumbnail" || kind == "calcChain";
    leaving.extend(all.iter().filter(|link| is_telling(&link.kind)).map(|link| &*link.part));
    let staying = reachable(&package, &leaving)?;
    for from in [String::new(), draft.main.clone()] {
        for link in package.links(&from)?.iter().filter(|link| leaving.contains(&&*link.part)) {
            draft.unlink(&from, &link.id)?;
        }
    }
    for link in all.iter().filter(|link| staying.iter().all(|other| other.part != link.part)) {
        draft.discard(&link.part)?;
    }

    drop_names(&mut draft, withheld.names, &sheets, place)?;
    unlist_sheet(&mut draft, place)?;
    for ListedSheet { name, part } in sheets.iter().filter(|sheet| sheet.name != withheld.sheet) {
        let emptied = withheld.cells.iter().filter(|cells| cells.sheet() == name);
        let emptied: Vec<_> = emptied.map(|cells| cells.area_on(0)).collect();
        let links = part.as_ref().map_or(Ok(Vec::new()), |part| package.links(part))?;
        for table in links.iter().filter(|link| link.kind == "table") {
            drop_column_formulas(&mut draft, &table.part, &emptied)?;
        }
    }
    let of_kind = |wanted: &'static str| {
        staying.iter().filter(move |link| link.kind == wanted).map(|link| link.part.as_str())
    };
    // A spreadsheet program fills these in again.
    for (kind, copies) in [
        ("chart", ["numCache", "strCache"]),
        ("extended-properties", ["HeadingPairs", "TitlesOfParts"]),
    ] {
        for part in of_kind(kind) {
            for copy in copies {
                draft.replace_each(part, copy, |_| Some(String::new()))?;
            }
        }
    }
    empty_unused_strings(&mut draft, of_kind("worksheet"))?;
    let has_pivot_table = of_kind("pivotCacheDefinition").next().is_some();
    Ok((draft.finish()?.unwrap_or_else(|| file.to_vec()), has_pivot_table))
}

/// A worksheet's place among the sheets, and its part.
fn part_of<'a>(sheets: &'a [ListedSheet], name: &str) -> Result<(usize, &'a str)> {
    let place = sheets.iter().position(|sheet| sheet.name == name);
    place.and_then(|place| Some((place, sheets[place].part.as_deref()?))).ok_or_else(|| {
        Error::file(message!("{name} is no worksheet", "{name} non è un foglio di lavoro"))
    })
}

/// A link to each part that can be reached without passing through those that are `avoided`.
fn reachable(package: &Package, avoided: &[&str]) -> Result<Vec<Link>> {
    let (mut parts, mut waiting) = (Vec::new(), package.links("")?);
    let mut seen: BTreeSet<_> = avoided.iter().filter_map(|part| package.index(part)).collect();
    while let Some(link) = waiting.pop() {
        if package.index(&link.part).is_some_and(|index| seen.insert(index)) {
            waiting.extend(package.links(&link.part)?);
            parts.push(link);
        }
    }
    Ok(parts)
}

/// Removes `names` and those of the sheet in this place. The later sheets' own move up with them.
fn drop_names(
    draft: &mut PackageDraft,
    names: &[DefinedName],
    sheets: &[ListedSheet],
    place: usize,
) -> Result<()> {
    let main = draft.main.clone();
    draft.replace_each(&main, "definedName", |node| {
        let scope = number::<usize>(node, "localSheetId");
        let sheet = scope.and_then(|scope| sheets.get(scope)).map(|sheet| &sheet.name);
        let own = attribute(node, "name")?.trim_start_matches("_xlnm.");
        let is_this =
            |name: &DefinedName| name.sheet.as_ref() == sheet && text::same_name(&name.name, own);
        if scope == Some(place) || names.iter().any(is_this) {
            return Some(String::new());
        }
        scope.filter(|&scope| scope > place).map(|s| with_attribute(node, "localSheetId", s - 1))
    })?;
    let if_empty = |list: Node| list.first_element_child().is_none().then(String::new);
    draft.replace_each(&main, "definedNames", if_empty)
}

/// Takes the sheet in this place off the workbook's list, and keeps a visible one in front.
fn unlist_sheet(draft: &mut PackageDraft, place: usize) -> Result<()> {
    let main = draft.main.clone();
    let is_it = |node: &Node| {
        node.tag_name().name() == "sheet"
            && node.prev_siblings().skip(1).filter(Node::is_element).count() == place
    };
    draft.replace(&main, is_it, |_| String::new())?;
    let is_visible = |sheet: Node| attribute(sheet, "state").is_none_or(|state| state == "visible");
    let first_visible = draft.read(&main, |root| elements(root, "sheet").position(is_visible))?;
    let first_visible = first_visible.ok_or_else(|| {
        Error::file(message!("every other sheet is hidden", "tutti gli altri fogli sono nascosti"))
    })?;
    for tab in ["activeTab", "firstSheet"] {
        draft.replace_each(&main, "workbookView", |view| {
            let old = number::<usize>(view, tab).unwrap_or(0);
            let new = if old == place { first_visible } else { old - usize::from(old > place) };
            (new != old).then(|| with_attribute(view, tab, new))
        })?;
    }
    Ok(())
}

/// A table remembers the formula of each column and of its total.
fn drop_column_formulas(draft: &mut PackageDraft, table: &str, emptied: &[Area]) -> Result<()> {
    // Whether a column's total, or else any of its other cells, was emptied.
    let is_emptied = |column: Node, of_total: bool| {
        let root = column.document().root_element();
        let whole = range(attribute(root, "ref")?.as_bytes(), 0)?;
        let place = column.prev_siblings().skip(1).filter(Node::is_element).count();
        let totals = number::<usize>(root, "totalsRowCount").unwrap_or(0).min(1);
        let body = whole.rows() - totals;
        let rows = if of_total { body..whole.rows() } else { 0..body };
        if rows.is_empty() || place >= whole.cols() {
            return None;
        }
        let cells = whole.part(rows, place..place + 1);
        emptied.iter().find_map(|area| area.overlap(cells))
    };
    for (formula, of_total) in [("calculatedColumnFormula", false), ("totalsRowFormula", true)] {
        draft.replace_each(table, formula, |node| {
            is_emptied(node.parent_element()?, of_total).map(|_| String::new())
        })?;
    }
    draft.replace_each(table, "tableColumn", |column| {
        is_emptied(column, true).map(|_| with_attribute(column, "totalsRowFunction", "none"))
    })
}

/// Cells refer to a shared string by its place, so one that none uses stays, without its text.
fn empty_unused_strings<'a>(
    draft: &mut PackageDraft,
    sheets: impl Iterator<Item = &'a str>,
) -> Result<()> {
    let Some(strings) = draft.linked("sharedStrings") else { return Ok(()) };
    let mut used = BTreeSet::<usize>::new();
    for sheet in sheets {
        draft.read(sheet, |root| {
            let cells = elements(root, "c").filter(|cell| cell.attribute("t") == Some("s"));
            let values = cells.flat_map(|cell| elements(cell, "v"));
            used.extend(values.filter_map(|value| value.text()?.trim().parse::<usize>().ok()));
        })?;
    }
    let next = std::cell::Cell::new(0);
    draft.replace_each(&strings, "si", |string| {
        let place = next.replace(next.get() + 1);
        (!used.contains(&place)).then(|| in_namespace_of(string, "<si><t></t></si>"))
    })
}
