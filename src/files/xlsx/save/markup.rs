//! Text and formulas as a file's XML holds them.

use super::prefix::prefix;
use crate::book::Book;
use crate::files::xlsx::xml::Attributes;
use crate::syntax::{Cell, Expr, Printer};
use crate::value::Lang;

/// Excel opens no file with a longer formula.
const LONGEST_FORMULA: usize = 8192;

/// A formula as a file stores it, or why Excel would refuse it.
pub fn formula(book: &Book, expr: &Expr, at: Cell) -> Result<String, String> {
    let printer = Printer { stored: Some(prefix), ..book.printer(at, Lang::En) };
    let stored = printer.print(expr);
    let is_long = |text: &str| text.encode_utf16().count() > LONGEST_FORMULA;
    if is_long(&stored) && is_long(&book.printer(at, Lang::En).print(expr)) {
        return Err(format!("a file cannot hold a formula of over {LONGEST_FORMULA} characters"));
    }
    let mut out = Vec::new();
    escape(&mut out, &stored, false);
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// A name, for the value of an attribute.
pub fn quoted(name: &str) -> String {
    let mut out = Vec::new();
    escape(&mut out, name, true);
    String::from_utf8_lossy(&out).replace('"', "&quot;")
}

/// Appends text. What XML cannot hold becomes `_x0001_`; so in a value, though not in a formula,
/// the underscore of text that merely looks like that is escaped too.
pub fn escape(out: &mut Vec<u8>, text: &str, is_value: bool) {
    let looks_escaped = |rest: &[u8]| matches!(rest.get(..7), Some([_, b'x', code @ .., b'_']) if code.iter().all(u8::is_ascii_hexdigit));
    for (place, c) in text.char_indices() {
        let rest = &text.as_bytes()[place..];
        match c {
            '&' => out.extend_from_slice(b"&amp;"),
            '<' => out.extend_from_slice(b"&lt;"),
            '>' => out.extend_from_slice(b"&gt;"),
            '\r' => out.extend_from_slice(b"&#13;"),
            '\t' | '\n' => out.push(c as u8),
            '_' if is_value && looks_escaped(rest) => out.extend_from_slice(b"_x005F_"),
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
