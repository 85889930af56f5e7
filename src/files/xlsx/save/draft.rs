//! The package being saved: the parts that changed, over those of the file that stay as they are.

use std::collections::BTreeMap;
use std::io::Cursor;

use roxmltree::{Document, Node};
use zip::ZipWriter;
use zip::write::PreparedZipFile;

use super::compress::deflate;
use crate::error::{Error, Result};
use crate::files::xlsx::package::{Link, Package, attribute, elements, links_part};
use crate::files::xlsx::workbook_part;
use crate::files::xlsx::xml::Xml;
use crate::value::message;

pub const TYPES: &str = "[Content_Types].xml";
pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

pub struct PackageDraft<'a> {
    pub package: &'a Package<'a>,
    /// The part that lists the sheets, and its links in the file.
    pub main: String,
    pub links: Vec<Link>,
    changes: BTreeMap<String, Change>,
}

enum Change {
    /// A small part, without its XML declaration.
    Text(String),
    Compressed(Box<PreparedZipFile>),
    Removed,
}

pub fn is_root(node: &Node) -> bool {
    node.parent_element().is_none()
}

/// Picks the elements of a name.
pub fn named(name: &str) -> impl Fn(&Node) -> bool + Copy {
    move |node| node.tag_name().name() == name
}

impl<'a> PackageDraft<'a> {
    pub fn new(package: &'a Package<'a>) -> Result<Self> {
        let main = workbook_part(package)?;
        Ok(Self { package, links: package.links(&main)?, main, changes: BTreeMap::new() })
    }

    /// The part of a kind that the workbook links to in the file.
    pub fn linked(&self, kind: &str) -> Option<String> {
        let wanted = |link: &&Link| link.kind == kind && self.package.has(&link.part);
        self.links.iter().find(wanted).map(|link| link.part.clone())
    }

    /// Lends `read` the root of a small part as it is now.
    pub fn read<T>(&self, part: &str, read: impl FnOnce(Node) -> T) -> Result<T> {
        match self.changes.get(part) {
            Some(Change::Text(text)) => {
                Ok(read(Document::parse(text).map_err(Error::file)?.root_element()))
            }
            _ => self.package.tree(part, |root| Ok(read(root))),
        }
    }

    /// Replaces the first element that `wanted` picks, if there is one, by what `new` makes of it.
    /// Tells whether there was.
    pub fn replace(
        &mut self,
        part: &str,
        wanted: impl Fn(&Node) -> bool,
        new: impl FnOnce(Node) -> String,
    ) -> Result<bool> {
        let text = self.read(part, |root| {
            let (old, text) = (root.descendants().find(wanted)?, root.document().input_text());
            let (before, after) = (root.range().start..old.range().start, old.range().end..);
            Some([&text[before], &new(old), &text[after]].concat())
        })?;
        let Some(text) = text else { return Ok(false) };
        self.changes.insert(part.into(), Change::Text(text));
        Ok(true)
    }

    /// Replaces each element of a name, none inside another, for which `new` gives a text.
    pub fn replace_each(
        &mut self,
        part: &str,
        name: &str,
        new: impl Fn(Node) -> Option<String>,
    ) -> Result<()> {
        let text = self.read(part, |root| {
            let (old, mut text) = (root.document().input_text(), String::new());
            let mut copied = root.range().start;
            for element in elements(root, name) {
                if let Some(new) = new(element).filter(|_| element.range().start >= copied) {
                    text += &old[copied..element.range().start];
                    text += &new;
                    copied = element.range().end;
                }
            }
            if text.is_empty() { None } else { Some(text + &old[copied..]) }
        })?;
        if let Some(text) = text {
            self.changes.insert(part.into(), Change::Text(text));
        }
        Ok(())
    }

    /// Adds `item` at the end of a list, and tells how many came before it.
    pub fn append(
        &mut self,
        part: &str,
        list: impl Fn(&Node) -> bool,
        item: &str,
    ) -> Result<usize> {
        let mut count = None;
        self.replace(part, list, |list| {
            let before = *count.insert(list.children().filter(Node::is_element).count());
            let old = if list.has_attribute("count") {
                with_attribute(list, "count", before + 1)
            } else {
                source(list).into()
            };
            let end = format!("</{}>", full_name(list));
            let open = match old.strip_suffix("/>") {
                Some(start) => format!("{start}>"),
                None => old[..old.rfind('<').unwrap_or(0)].into(),
            };
            open + &in_namespace_of(list, item) + &end
        })?;
        count.ok_or_else(|| {
            Error::file(message!(
                "{part} is damaged (a list is missing)",
                "{part} è danneggiato (manca un elenco)"
            ))
        })
    }

    /// Gives the root the child `empty`, unless `wanted` finds one. The schema puts it after
    /// the children named in `after`, and before all others.
    pub fn ensure(
        &mut self,
        part: &str,
        wanted: impl Fn(&Node) -> bool,
        empty: &str,
        after: &[&str],
    ) -> Result<()> {
        let earlier = |node: &Node| after.contains(&node.tag_name().name());
        let (exists, next) = self.read(part, |root| {
            let mut children = root.children().filter(Node::is_element);
            let last = children.clone().rfind(earlier).map(|last| last.range().start);
            let next = children.find(|child| Some(child.range().start) > last);
            (root.children().any(|child| wanted(&child)), next.map(|next| next.id()))
        })?;
        let insert =
            |next: Node| in_namespace_of(next.document().root_element(), empty) + source(next);
        if !exists && !self.replace(part, |node| Some(node.id()) == next, insert)? {
            self.append(part, is_root, empty)?;
        }
        Ok(())
    }

    /// The first of `name`, `name1`, `name2`... that is no part yet, beside the workbook's.
    pub fn free_name(&self, name: &str) -> String {
        let folder = &self.main[..self.main.rfind('/').map_or(0, |slash| slash + 1)];
        let (mut part, mut number) = (format!("{folder}{name}.xml"), 0);
        while self.package.has(&part) || self.changes.contains_key(&part) {
            number += 1;
            part = format!("{folder}{name}{number}.xml");
        }
        part
    }

    /// Adds a part that the workbook links to, and tells the id of the link.
    pub fn add(&mut self, part: &str, text: String, content: &str, link: &str) -> Result<String> {
        self.changes.insert(part.into(), Change::Text(text));
        let declared = |node: &Node| declares(node, part);
        self.replace(TYPES, declared, |_| String::new())?;
        let item = format!(r#"<Override PartName="/{part}" ContentType="{content}"/>"#);
        self.append(TYPES, is_root, &item)?;
        let list = links_part(&self.main);
        let id = self.read(&list, |root| {
            let is_free =
                |id: &String| root.children().all(|link| link.attribute("Id") != Some(id));
            (1..=u32::MAX).map(|n| format!("rId{n}")).find(is_free).unwrap_or_default()
        })?;
        let target = &part[self.main.rfind('/').map_or(0, |slash| slash + 1)..];
        let item = format!(r#"<Relationship Id="{id}" Type="{link}" Target="{target}"/>"#);
        self.append(&list, is_root, &item).map(|_| id)
    }

    /// Removes the part of a kind that the workbook links to, and every mention of it.
    pub fn remove(&mut self, kind: &str) -> Result<()> {
        let Some(link) = self.links.iter().find(|link| link.kind == kind) else { return Ok(()) };
        let (id, part) = (link.id.clone(), link.part.clone());
        self.unlink(&self.main.clone(), &id)?;
        self.discard(&part)
    }

    /// Removes a link from a part; from `""`, one of the package itself.
    pub fn unlink(&mut self, from: &str, id: &str) -> Result<()> {
        let is_it = |node: &Node| node.attribute("Id") == Some(id);
        self.replace(&links_part(from), is_it, |_| String::new()).map(drop)
    }

    /// Removes a part that nothing links to, and its own list of links.
    pub fn discard(&mut self, part: &str) -> Result<()> {
        for part in [part.into(), links_part(part)] {
            self.replace(TYPES, |node| declares(node, &part), |_| String::new())?;
            self.changes.insert(part, Change::Removed);
        }
        Ok(())
    }

    /// The namespaces of the workbook and of its links, which differ in a Strict file.
    pub fn namespaces(&self) -> Result<(String, String)> {
        self.read(&self.main, |root| {
            let id = elements(root, "sheet")
                .flat_map(|sheet| sheet.attributes())
                .find(|a| a.name() == "id");
            let text =
                |namespace: Option<&str>| super::markup::quoted(namespace.unwrap_or_default());
            (text(root.tag_name().namespace()), text(id.and_then(|id| id.namespace())))
        })
    }

    pub fn set(&mut self, part: &str, file: PreparedZipFile) {
        self.changes.insert(part.into(), Change::Compressed(Box::new(file)));
    }

    /// The name of a part as the archive spells it.
    pub fn entry_name(&self, part: &str) -> String {
        let spelt = |index| Some(self.package.archive.name_for_index(index)?.ok()?.to_string());
        self.package.index(part).and_then(spelt).unwrap_or_else(|| part.into())
    }

    /// The new file, or `None` if nothing changed.
    pub fn finish(mut self) -> Result<Option<Vec<u8>>> {
        if self.changes.is_empty() {
            return Ok(None);
        }
        let (mut archive, mut out) =
            (self.package.archive.clone(), ZipWriter::new(Cursor::new(Vec::new())));
        let (mut replaced, mut added) = (BTreeMap::new(), Vec::new());
        for (part, change) in std::mem::take(&mut self.changes) {
            let file = match change {
                Change::Text(text) => {
                    let whole = (DECLARATION.to_string() + &text).into_bytes();
                    Some(deflate(&self.entry_name(&part), [whole]).map_err(Error::file)?)
                }
                Change::Compressed(file) => Some(*file),
                Change::Removed => None,
            };
            match self.package.index(&part) {
                Some(index) => _ = replaced.insert(index, file),
                None => added.extend(file),
            }
        }
        let write = || {
            out.set_raw_comment(archive.comment().into())?;
            for index in 0..archive.len() {
                match replaced.remove(&index) {
                    Some(Some(file)) => out.add_prepared_file(file)?,
                    // It was removed.
                    Some(None) => {}
                    None => out.raw_copy_file(archive.by_index_raw(index)?)?,
                }
            }
            added.into_iter().try_for_each(|file| out.add_prepared_file(file))?;
            out.finish()
        };
        write().map(|file| Some(file.into_inner())).map_err(Error::file)
    }
}

fn declares(node: &Node, part: &str) -> bool {
    attribute(*node, "PartName")
        .is_some_and(|name| name.trim_start_matches('/').eq_ignore_ascii_case(part))
}

fn source<'t>(node: Node<'_, 't>) -> &'t str {
    &node.document().input_text()[node.range()]
}

/// An element's name with its prefix.
fn full_name<'t>(node: Node<'_, 't>) -> &'t str {
    source(node)[1..]
        .split(|c: char| c.is_whitespace() || c == '/' || c == '>')
        .next()
        .unwrap_or_default()
}

/// Gives the tags of `xml` that have no prefix the one that `parent` has.
pub fn in_namespace_of(parent: Node, xml: &str) -> String {
    let Some((prefix, _)) = full_name(parent).split_once(':') else { return xml.into() };
    let tag = |rest: &str| {
        let (slash, rest) = rest.split_at(usize::from(rest.starts_with('/')));
        let has_prefix = rest.split([' ', '>']).next().is_some_and(|name| name.contains(':'));
        if has_prefix { format!("<{slash}{rest}") } else { format!("<{slash}{prefix}:{rest}") }
    };
    xml.split('<').skip(1).map(tag).collect()
}

/// The source of an element that holds only text, with another text, which is escaped already.
pub fn with_content(node: Node, content: &str) -> String {
    let mut xml = Xml::new(source(node).as_bytes());
    xml.tag();
    format!("{}{content}</{}>", &source(node)[..xml.place], full_name(node))
}

/// An element's source, with an attribute set.
pub fn with_attribute(node: Node, name: &str, value: impl std::fmt::Display) -> String {
    let (text, whole) = (node.document().input_text(), node.range());
    let name_end = whole.start + 1 + full_name(node).len();
    let (old, space) =
        node.attribute_node(name).map_or((name_end..name_end, " "), |old| (old.range(), ""));
    format!(
        "{}{space}{name}=\"{value}\"{}",
        &text[whole.start..old.start],
        &text[old.end..whole.end]
    )
}
