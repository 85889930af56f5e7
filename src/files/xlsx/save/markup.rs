//! Text and attributes as a file's XML holds them.

use crate::files::xlsx::xml::{Attributes, escaped_unit};

/// A name, for the value of an attribute.
pub fn quoted(name: &str) -> String {
    let mut out = Vec::new();
    escape(&mut out, name);
    String::from_utf8_lossy(&out).replace('"', "&quot;")
}

/// Appends text. What XML cannot hold becomes `_x0001_`, so the underscore of text that merely
/// looks like that is escaped too.
pub fn escape(out: &mut Vec<u8>, text: &str) {
    for (place, c) in text.char_indices() {
        let rest = &text.as_bytes()[place..];
        match c {
            '&' => out.extend_from_slice(b"&amp;"),
            '<' => out.extend_from_slice(b"&lt;"),
            '>' => out.extend_from_slice(b"&gt;"),
            '\r' => out.extend_from_slice(b"&#13;"),
            '\t' | '\n' => out.push(c as u8),
            '_' if escaped_unit(rest).is_some() => out.extend_from_slice(b"_x005F_"),
            ..' ' | '\u{fffe}' | '\u{ffff}' => out.extend(format!("_x{:04X}_", c as u32).bytes()),
            _ => out.extend_from_slice(&rest[..c.len_utf8()]),
        }
    }
}

/// Appends ` name="value"`, for a value that is escaped already.
#[inline]
pub fn attribute(out: &mut Vec<u8>, name: &[u8], value: &[u8]) {
    let quote = if value.contains(&b'"') { b'\'' } else { b'"' };
    out.push(b' ');
    out.extend_from_slice(name);
    out.extend_from_slice(&[b'=', quote]);
    out.extend_from_slice(value);
    out.push(quote);
}

/// Appends the attributes, but for those of some names.
#[inline]
pub fn attributes_except(out: &mut Vec<u8>, attributes: Attributes, names: &[&[u8]]) {
    for (name, value) in attributes.filter(|(name, _)| !names.contains(name)) {
        attribute(out, name, value);
    }
}
