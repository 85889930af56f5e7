//! The zip of an .xlsx file: its parts, and the links between them.

use std::io::{Cursor, Read};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use roxmltree::{Document, Node};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::pieces::{Pieces, damaged_part, utf16_of};
use crate::error::{Error, Result};
use crate::files::budget::Budget;
use crate::files::refusals::damaged_by;
use crate::threads;
use crate::value::{Limit, LimitExceeded, message};

const PIECE: usize = 128 << 10;
/// A part that is read whole takes many times its size in memory.
const LARGEST_TREE: usize = 48 << 20;
/// What a tree takes for each tag with the text after it, and for each attribute.
const NODE_BYTES: usize = 150;

pub struct Package<'a> {
    pub archive: ZipArchive<Cursor<&'a [u8]>>,
    /// The place of each part in the archive, by its name in lower case.
    indexes: FxHashMap<String, usize>,
    budget: &'a Budget<'a>,
    inflated: AtomicU64,
}

/// A link from one part to another.
pub struct Link {
    pub id: String,
    /// The last word of its type, such as `worksheet`.
    pub kind: String,
    pub part: String,
    /// As it is written, which is how a link names another file.
    pub target: String,
}

impl Link {
    /// Whether it leads to a VBA project, or to a sheet of Excel 4 macros.
    pub fn is_to_macros(&self) -> bool {
        matches!(&*self.kind, "vbaProject" | "xlMacrosheet" | "xlIntlMacrosheet")
    }
}

fn normal(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_lowercase()
}

impl<'a> Package<'a> {
    pub fn open(bytes: &'a [u8], budget: &'a Budget<'a>) -> Result<Self> {
        let most_bytes = budget.limits.bytes;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged_by)?;
        if archive.decompressed_size().is_some_and(|size| size > most_bytes.into()) {
            return Err(LimitExceeded(Limit::Bytes, most_bytes).into());
        }
        let name = |index| Some((normal(&archive.name_for_index(index)?.ok()?), index));
        let indexes = (0..archive.len()).filter_map(name).collect();
        Ok(Self { archive, indexes, budget, inflated: AtomicU64::new(0) })
    }

    /// The place of a part in the archive.
    pub fn index(&self, part: &str) -> Option<usize> {
        self.indexes.get(&normal(part)).copied()
    }

    pub fn has(&self, part: &str) -> bool {
        self.index(part).is_some()
    }

    /// The names of all parts, in lower case.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.indexes.keys().map(String::as_str)
    }

    /// The size that a part claims to have once decompressed.
    pub fn size(&self, part: &str) -> u64 {
        let size = |index| self.archive.clone().by_index_raw(index).map(|file| file.size()).ok();
        self.index(part).and_then(size).unwrap_or(0)
    }

    /// Gives `take` the bytes of a part a piece at a time, until it returns `None` or a buffer
    /// for the next.
    fn inflate(&self, part: &str, mut take: impl FnMut(Vec<u8>) -> Option<Vec<u8>>) -> Result<()> {
        let damaged = |error: &dyn std::fmt::Display| damaged_part(part, error);
        let missing = || Error::file(message!("{part} is missing", "manca {part}"));
        let most_bytes = self.budget.limits.bytes;
        let (mut archive, mut piece) = (self.archive.clone(), Vec::new());
        let index = self.index(part).ok_or_else(missing)?;
        let mut file = archive.by_index(index).map_err(|e| damaged(&e))?;
        let room = (file.size() as usize).saturating_add(1).clamp(512, PIECE);
        loop {
            let mut filled = 0;
            piece.resize(room, 0);
            while let length @ 1.. = file.read(&mut piece[filled..]).map_err(|e| damaged(&e))? {
                filled += length;
                if filled == room {
                    break;
                }
            }
            piece.truncate(filled);
            if self.inflated.fetch_add(filled as u64, Ordering::Relaxed) > most_bytes {
                return Err(LimitExceeded(Limit::Bytes, most_bytes).into());
            }
            let Some(next) = take(piece).filter(|_| filled == room) else { return Ok(()) };
            piece = next;
        }
    }

    /// Lends `read` the bytes of a part a piece at a time. It tells how many it has used, and
    /// gets the others again at the start of the next piece. With `beside`, another thread
    /// decompresses meanwhile.
    pub fn stream(
        &self,
        part: &str,
        beside: bool,
        read: impl FnMut(&[u8]) -> Result<usize>,
    ) -> Result<()> {
        let mut pieces = Pieces::new(part, read);
        if beside && self.size(part) > 4 * PIECE as u64 {
            let ((full, inflated), (empty, spare)) = (mpsc::sync_channel(8), mpsc::channel());
            let pass =
                move |piece| full.send(piece).ok().map(|()| spare.try_recv().unwrap_or_default());
            let feed = |piece: Vec<u8>| pieces.feed(&piece).map(|()| _ = empty.send(piece));
            let both = threads::beside(
                || self.inflate(part, pass),
                || inflated.into_iter().try_for_each(feed),
            );
            if let Some((inflated, fed)) = both {
                return inflated.and(fed).and_then(|()| pieces.finish());
            }
        }
        let mut fed = Ok(());
        self.inflate(part, |piece| {
            fed = pieces.feed(&piece);
            if fed.is_ok() { Some(piece) } else { None }
        })?;
        fed.and_then(|()| pieces.finish())
    }

    /// The whole text of a small part.
    pub fn text(&self, part: &str) -> Result<String> {
        let mut bytes = Vec::new();
        self.inflate(part, |piece| {
            bytes.extend_from_slice(&piece);
            if bytes.len() <= LARGEST_TREE { Some(piece) } else { None }
        })?;
        if bytes.len() > LARGEST_TREE {
            return Err(Error::file(message!(
                "{part} is too large for what it should hold",
                "{part} è troppo grande per ciò che dovrebbe contenere"
            )));
        }
        Ok(utf16_of(&bytes).unwrap_or(encoding_rs::UTF_8).decode(&bytes).0.into_owned())
    }

    /// [`Package::text`] of a part that a file need not have.
    pub fn text_if_any(&self, part: &str) -> Result<Option<String>> {
        if self.has(part) { self.text(part).map(Some) } else { Ok(None) }
    }

    /// Whether the part that names the program which saved the file has these words.
    pub fn is_saved_by(&self, program: &str) -> bool {
        self.text("docProps/app.xml").is_ok_and(|app| app.contains(program))
    }

    /// Lends `read` the root element of a small part.
    pub fn tree<T>(&self, part: &str, read: impl FnOnce(Node) -> Result<T>) -> Result<T> {
        let text = self.text(part)?;
        if nesting(text.as_bytes()) > 100 {
            return Err(Error::file(message!(
                "{part} is nested too deeply",
                "{part} ha troppi livelli di annidamento"
            )));
        }
        let nodes = memchr::memchr2_iter(b'<', b'=', text.as_bytes()).count();
        self.budget.check_room(text.len() as u64 + nodes as u64 * NODE_BYTES as u64)?;
        let document = Document::parse(text.trim_start()).map_err(|e| damaged_part(part, &e))?;
        read(document.root_element())
    }

    /// The names of the other files that a workbook with these links refers to.
    pub fn linked_files(&self, links: &[Link]) -> Vec<String> {
        // A damaged list costs only a name, so it is no reason to refuse the workbook.
        let file = |link: &Link| {
            let own_links = self.links(&link.part).ok()?;
            Some(own_links.into_iter().min_by_key(|link| link.id.clone())?.target)
        };
        links.iter().filter(|link| link.kind == "externalLink").filter_map(file).collect()
    }

    /// The links from a part; from `""`, those of the package itself.
    pub fn links(&self, part: &str) -> Result<Vec<Link>> {
        let (folder, list) =
            (part.rsplit_once('/').map_or("", |(folder, _)| folder), links_part(part));
        let link = |node: Node| {
            let (target, mut path) = (node.attribute("Target")?.replace('\\', "/"), Vec::new());
            let base = if target.starts_with('/') { "" } else { folder };
            for step in base.split('/').chain(target.split('/')) {
                match step {
                    "" | "." => {}
                    ".." => _ = path.pop(),
                    _ => path.push(step),
                }
            }
            let kind = node.attribute("Type")?.rsplit('/').next()?.into();
            Some(Link {
                id: node.attribute("Id")?.into(),
                kind,
                part: path.join("/"),
                target: node.attribute("Target")?.into(),
            })
        };
        if !self.has(&list) {
            return Ok(Vec::new());
        }
        self.tree(&list, |root| Ok(root.children().filter_map(link).collect()))
    }
}

/// The part that lists the links from this one.
pub fn links_part(part: &str) -> String {
    match part.rsplit_once('/') {
        Some((folder, file)) => format!("{folder}/_rels/{file}.rels"),
        None => format!("_rels/{part}.rels"),
    }
}

/// How deep the elements go. The tree parser recurses, so it must not be given just anything.
fn nesting(bytes: &[u8]) -> usize {
    let (mut xml, mut depth) = (super::xml::Xml::new(bytes), 0usize);
    let step = |tag: super::xml::Tag| {
        depth = if tag.closing { depth.saturating_sub(1) } else { depth + usize::from(!tag.empty) };
        depth
    };
    std::iter::from_fn(|| xml.tag()).map(step).max().unwrap_or(0)
}

/// The elements of a name inside `node`, at any depth and in any namespace.
pub fn elements<'a, 't>(node: Node<'a, 't>, name: &'a str) -> impl Iterator<Item = Node<'a, 't>> {
    node.descendants().filter(move |node| node.tag_name().name() == name)
}

/// An attribute in any namespace.
pub fn attribute<'a>(node: Node<'a, '_>, name: &str) -> Option<&'a str> {
    node.attributes().find(|attribute| attribute.name() == name).map(|attribute| attribute.value())
}

pub fn number<T: std::str::FromStr>(node: Node, name: &str) -> Option<T> {
    attribute(node, name)?.trim().parse().ok()
}

pub fn flag(node: Node, name: &str) -> Option<bool> {
    attribute(node, name).map(|value| matches!(value, "1" | "true"))
}
