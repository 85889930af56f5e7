//! What a cell says through the metadata part: that its formula spills (`cm`), or that its
//! `#VALUE!` stands for an error newer than 2007 (`vm`). Records are added as cells need them.

use roxmltree::Node;

use super::draft::{PackageDraft, is_root, named};
use crate::error::Result;
use crate::files::xlsx::package::{attribute, elements, flag, number};
use crate::files::xlsx::parts::rich_errors;
use crate::value::ErrorValue;

const MICROSOFT: &str = "http://schemas.microsoft.com/office";
/// The children of the metadata part, in the schema's order.
const ORDER: [&str; 6] = [
    "metadataTypes",
    "metadataStrings",
    "mdxMetadata",
    "futureMetadata",
    "cellMetadata",
    "valueMetadata",
];

pub struct Metadata {
    part: Option<String>,
    /// The parts of the rich values and of their structures.
    rich_parts: Option<[String; 2]>,
    spilling: Option<usize>,
    /// The error, if any, for each `vm` from 1 on.
    errors: Vec<Option<ErrorValue>>,
}

impl Metadata {
    pub fn read(draft: &PackageDraft) -> Result<Self> {
        let rich = draft.linked("rdRichValue").zip(draft.linked("rdRichValueStructure"));
        Ok(Self {
            part: draft.linked("sheetMetadata"),
            rich_parts: rich.map(Into::into),
            spilling: None,
            errors: rich_errors(draft.package, &draft.links)?,
        })
    }

    /// The error that a `vm` stands for.
    pub fn error(&self, vm: usize) -> Option<ErrorValue> {
        *self.errors.get(vm.checked_sub(1)?)?
    }

    /// The `cm` of a formula that spills.
    pub fn spilling(&mut self, draft: &mut PackageDraft) -> Result<usize> {
        if let (None, Some(part)) = (self.spilling, &self.part) {
            self.spilling = draft.read(part, spilling_record)?;
        }
        if let Some(cm) = self.spilling {
            return Ok(cm);
        }
        let extension = format!(
            r#"<ext uri="{{bdbb8cdc-fa1e-496e-a857-3c3f30c029c3}}"><xda:dynamicArrayProperties xmlns:xda="{MICROSOFT}/spreadsheetml/2017/dynamicarray" fDynamic="1" fCollapsed="0"/></ext>"#
        );
        let cm = self.add_record(draft, "XLDAPR", "cellMetadata", &extension)?;
        Ok(*self.spilling.insert(cm))
    }

    /// The `vm` of a newer error.
    pub fn rich_error(&mut self, draft: &mut PackageDraft, error: ErrorValue) -> Result<usize> {
        if let Some(place) = self.errors.iter().position(|known| *known == Some(error)) {
            return Ok(place + 1);
        }
        let namespace = format!("{MICROSOFT}/spreadsheetml/2017/richdata");
        let mut add = |kind: &str, root: &str| -> Result<String> {
            let name = kind.to_lowercase();
            let part = draft.free_name(&format!("richData/{name}"));
            let text = format!(r#"<{root} xmlns="{namespace}" count="0"/>"#);
            let content = format!("application/vnd.ms-excel.{name}+xml");
            let link = format!("{MICROSOFT}/2017/06/relationships/{kind}");
            draft.add(&part, text, &content, &link).map(|_| part)
        };
        let [values, structures] = match self.rich_parts.clone() {
            Some(parts) => parts,
            None => [add("rdRichValue", "rvData")?, add("rdRichValueStructure", "rvStructures")?],
        };
        let keys = r#"<s t="_error"><k n="errorType" t="i"/><k n="subType" t="i"/></s>"#;
        let structure = draft.append(&structures, is_root, keys)?;
        let value = format!(r#"<rv s="{structure}"><v>{}</v><v>0</v></rv>"#, error as usize - 1);
        let value = draft.append(&values, is_root, &value)?;
        self.rich_parts = Some([values, structures]);
        let extension = format!(
            r#"<ext uri="{{3e2802c4-a4d2-4d8b-9148-e3be6c30e623}}"><xlrd:rvb xmlns:xlrd="{namespace}" i="{value}"/></ext>"#
        );
        let vm = self.add_record(draft, "XLRICHVALUE", "valueMetadata", &extension)?;
        self.errors.resize(vm - 1, None);
        self.errors.push(Some(error));
        Ok(vm)
    }

    /// Adds to `list` a record of a kind, and tells its place from 1.
    fn add_record(
        &mut self,
        draft: &mut PackageDraft,
        kind: &str,
        list: &str,
        extension: &str,
    ) -> Result<usize> {
        let part = &self.part.clone().map_or_else(|| new_part(draft), Ok)?;
        self.part = Some(part.clone());
        let up_to = |name| &ORDER[..=ORDER.iter().position(|known| *known == name).unwrap_or(0)];
        draft.ensure(part, named("metadataTypes"), r#"<metadataTypes count="0"/>"#, &[])?;
        let on_cell = if list == "cellMetadata" { r#" cellMeta="1""# } else { "" };
        let declaration = format!(
            r#"<metadataType name="{kind}" minSupportedVersion="120000" copy="1" pasteAll="1" pasteValues="1" merge="1" splitFirst="1" rowColShift="1" clearFormats="1" clearComments="1" assign="1" coerce="1"{on_cell}/>"#
        );
        let t = match draft.read(part, |root| kind_number(root, kind))? {
            Some(t) => t,
            None => draft.append(part, named("metadataTypes"), &declaration)? + 1,
        };
        let details =
            |node: &Node| named("futureMetadata")(node) && attribute(*node, "name") == Some(kind);
        let empty = format!(r#"<futureMetadata name="{kind}" count="0"/>"#);
        draft.ensure(part, details, &empty, up_to("futureMetadata"))?;
        let v = draft.append(part, details, &format!("<bk><extLst>{extension}</extLst></bk>"))?;
        draft.ensure(part, named(list), &format!(r#"<{list} count="0"/>"#), up_to(list))?;
        Ok(draft.append(part, named(list), &format!(r#"<bk><rc t="{t}" v="{v}"/></bk>"#))? + 1)
    }
}

fn new_part(draft: &mut PackageDraft) -> Result<String> {
    let (part, (main, links)) = (draft.free_name("metadata"), draft.namespaces()?);
    let content = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheetMetadata+xml";
    let text = format!(r#"<metadata xmlns="{main}"/>"#);
    draft.add(&part, text, content, &format!("{links}/sheetMetadata")).map(|_| part)
}

fn kind_number(root: Node, kind: &str) -> Option<usize> {
    Some(elements(root, "metadataType").position(|node| attribute(node, "name") == Some(kind))? + 1)
}

/// The file's own record for a formula that spills.
fn spilling_record(root: Node) -> Option<usize> {
    let spills =
        |node| flag(node, "fDynamic") == Some(true) && flag(node, "fCollapsed") != Some(true);
    let wanted =
        (kind_number(root, "XLDAPR")?, elements(root, "dynamicArrayProperties").position(spills)?);
    let mut records = elements(root, "cellMetadata").flat_map(|list| elements(list, "bk"));
    let is_wanted = |record| {
        elements(record, "rc").any(|rc| number(rc, "t").zip(number(rc, "v")) == Some(wanted))
    };
    Some(records.position(is_wanted)? + 1)
}
