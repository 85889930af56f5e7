//! The nodes of a document, and the axes between them.

use roxmltree::Node;

use super::parse::Test;
use crate::calc::Cx;
use crate::value::Res;

/// A node, or its nth attribute.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Item<'a>(pub Node<'a, 'a>, pub Option<usize>);

impl<'a> Item<'a> {
    fn attribute(self) -> Option<roxmltree::Attribute<'a, 'a>> {
        self.0.attributes().nth(self.1?)
    }

    pub fn name(self) -> &'a str {
        self.attribute().map_or(self.0.tag_name().name(), |attribute| attribute.name())
    }

    pub fn text(self, cx: &Cx) -> Res<String> {
        let texts = self
            .0
            .descendants()
            .filter(|node| node.is_text() || *node == self.0 && node.is_comment());
        let own = || texts.filter_map(|node| node.text()).collect();
        let text: String = self.attribute().map_or_else(own, |attribute| attribute.value().into());
        cx.charge_work((4 + text.len() + self.0.descendants().len()) as u64).map(|()| text)
    }

    /// What lies along an axis, the nearest first.
    pub fn along(self, axis: &str) -> Option<Vec<Self>> {
        let Self(node, attribute) = self;
        let all = node.document().descendants();
        let nodes: Vec<_> = match (axis, attribute) {
            ("self", _) | ("descendant-or-self", Some(_)) => return Some(vec![self]),
            ("attribute", None) => {
                return Some((0..node.attributes().len()).map(|n| Self(node, Some(n))).collect());
            }
            ("parent", Some(_)) => vec![node],
            ("ancestor-or-self", Some(_)) => {
                return Some([vec![self], self.along("ancestor")?].concat());
            }
            ("ancestor", Some(_)) | ("ancestor-or-self", None) => node.ancestors().collect(),
            // An element's attributes come before its children.
            ("following", Some(_)) => all.skip(node.id().get_usize() + 1).collect(),
            (
                "attribute" | "child" | "descendant" | "following-sibling" | "preceding-sibling",
                Some(_),
            ) => Vec::new(),
            ("child", _) => node.children().collect(),
            ("parent", _) => node.parent().into_iter().collect(),
            ("ancestor", _) => node.ancestors().skip(1).collect(),
            ("descendant", _) => node.descendants().skip(1).collect(),
            ("descendant-or-self", _) => node.descendants().collect(),
            ("following-sibling", _) => node.next_siblings().skip(1).collect(),
            ("preceding-sibling", _) => node.prev_siblings().skip(1).collect(),
            ("following", _) => {
                all.skip(node.id().get_usize() + node.descendants().len()).collect()
            }
            ("preceding", _) => {
                let ends_before = |other: &Node| {
                    other.id().get_usize() + other.descendants().len() <= node.id().get_usize()
                };
                all.rev().filter(ends_before).collect()
            }
            _ => return None,
        };
        Some(nodes.into_iter().map(|node| Self(node, None)).collect())
    }

    pub fn passes(self, test: &Test) -> bool {
        // The spaces that only lay out the XML are no node.
        if self.0.is_text() && self.0.text().unwrap_or("").trim_ascii().is_empty() {
            return false;
        }
        match test {
            Test::Node => true,
            Test::Text => self.0.is_text(),
            Test::Comment => self.0.is_comment(),
            Test::Name(name) => self.0.is_element() && (*name == "*" || *name == self.name()),
        }
    }
}
