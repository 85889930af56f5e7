//! The web functions that need no network.

use std::fmt::Write;

use super::xpath;
use crate::functions::prelude::*;
use crate::value::typed;

const LONGEST_XPATH: usize = 1024;

functions!(
    /// A text made safe for a part of a web address.
    #[name("ENCODEURL", "CODIFICA.URL")]
    #[example("ENCODEURL(\"a b/è\")", "\"a%20b%2F%C3%A8\"")]
    fn encodeurl(cx: &Cx, text: Text) -> Res<Scalar> {
        let mut out = String::new();
        for byte in text.bytes() {
            if byte.is_ascii_alphanumeric() || b"-_.".contains(&byte) {
                out.push(byte.into());
            } else {
                _ = write!(out, "%{byte:02X}");
            }
        }
        cx.text(&out)
    }

    /// The values that an XPath picks from XML, as a column.
    #[name("FILTERXML", "FILTRO.XML")]
    #[example("FILTERXML(\"<t><s>a</s><s>2</s></t>\",\"//s\")", "{\"a\";2}")]
    fn filterxml(cx: &Cx, xml: Text, xpath: Text) -> Res<Array> {
        require(xpath.chars().count() <= LONGEST_XPATH, ErrorValue::Value)?;
        cx.charge_work(xml.len() as u64)?;
        // Both the XML and the path are read by recursion, as deep as they nest.
        let stack = 1024 * xml.matches('<').count() + 8192 * xpath.len() + (64 << 10);
        let texts = stacker::maybe_grow(stack, 2 * stack, || {
            let document = roxmltree::Document::parse(&xml).map_err(|_| ErrorValue::Value)?;
            xpath::select(cx, &document, &xpath)
        })?;
        require(!texts.is_empty(), ErrorValue::Value)?;
        cx.array(texts.len(), 1, |row, _| match texts[row].trim_ascii() {
            "" => ErrorValue::Value.into(),
            text if text.starts_with('\'') => text.into(),
            text => typed::value(text, cx.locale),
        })
    }
);
