//! A formula as a file stores it.

use super::loadable::after_r1c1;
use super::markup::escape;
use super::prefix::prefix;
use crate::book::Book;
use crate::files::common_rules::stored_source;
use crate::syntax::{Cell, Expr, ExprKind, NameResolver, Printer, SheetId, Sheets, Unary, parse};
use crate::value::{Lang, Limits, Message, message};

/// Excel opens no file with a longer formula.
const LONGEST_FORMULA: usize = 8192;

/// The formula's text, escaped for XML, or why Excel would refuse it.
pub fn formula(book: &Book, expr: &Expr, at: Cell) -> Result<String, Message> {
    let printer = Printer { stored: Some(prefix), ..book.printer(at, Lang::En) };
    let mut stored = printer.print(expr);
    let is_long = |text: &str| text.encode_utf16().count() > LONGEST_FORMULA;
    if is_long(&stored) && is_long(&book.printer(at, Lang::En).print(expr)) {
        return Err(message!(
            "a file cannot hold a formula of over {LONGEST_FORMULA} characters",
            "un file non può contenere una formula di oltre {LONGEST_FORMULA} caratteri"
        ));
    }
    if !sheets_to_quote(book, expr).is_empty() {
        quote_sheets(book, &mut stored, at);
    }
    let mut out = Vec::new();
    escape(&mut out, &stored);
    Ok(String::from_utf8_lossy(&out).into_owned())
}

/// Whether Excel reads a sheet's name only in quotes, although foglio reads it without.
fn needs_quotes(name: &str) -> bool {
    // Excel stumbles already on a name that starts like `C1` or `R2C3`.
    let starts_like_r1c1 = after_r1c1(name)
        .is_some_and(|rest| name[..name.len() - rest.len()].contains(|c: char| c.is_ascii_digit()));
    starts_like_r1c1
        || Lang::En.read_bool(name).is_some()
        || !name.starts_with(|c: char| c.is_alphabetic() || c == '_')
        || !name.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '.')
}

/// Where the references to such sheets start, from left to right.
fn sheets_to_quote(book: &Book, expr: &Expr) -> Vec<usize> {
    let needs = |sheet: SheetId| {
        let name = book.directory.sheet_name(sheet);
        let own_name = name.split_once(']').map_or(name, |(_, own_name)| own_name);
        !own_name.is_empty() && needs_quotes(own_name)
    };
    let mut starts = Vec::new();
    expr.walk(&mut |part| {
        let is_needed = match &part.kind {
            ExprKind::Name(name) => name.sheet.is_some_and(needs),
            ExprKind::Ref(to) => match to.sheets {
                Sheets::Own => false,
                Sheets::One(sheet) => needs(sheet),
                Sheets::Span(first, last) => needs(first) || needs(last),
            },
            _ => false,
        };
        if is_needed {
            starts.push(part.span.start as usize);
        }
    });
    starts
}

fn quote_sheets(book: &Book, stored: &mut String, at: Cell) {
    let source = stored_source(&book.directory, at, &Limits::DEFAULT);
    let Ok(expr) = parse(stored, source) else { return };
    for start in sheets_to_quote(book, &expr).into_iter().rev() {
        if !stored[start..].starts_with('\'')
            && let Some(length) = stored[start..].find('!')
        {
            stored.insert(start + length, '\'');
            stored.insert(start, '\'');
        }
    }
}

/// How many prefixes the formula has when it is stored as it should be.
pub fn prefixes_needed(expr: &Expr) -> usize {
    let mut count = 0;
    expr.walk(&mut |part| {
        count += match &part.kind {
            ExprKind::Call(call) => prefixes_in(prefix(call.signature.name).as_bytes()),
            ExprKind::Binder { .. }
            | ExprKind::Local { .. }
            | ExprKind::Function(_)
            | ExprKind::Unary(Unary::Single | Unary::Spill, _) => 1,
            _ => 0,
        }
    });
    count
}

/// How many prefixes a file's text of a formula has.
pub fn prefixes_in(text: &[u8]) -> usize {
    text.windows(3).filter(|start| start == b"_xl").count()
}

/// In a file that Excel saved with macros, a call without its prefix is meant for a macro.
pub fn may_add_prefixes(book: &Book) -> bool {
    !book.has_macros || book.asks_recalculation
}
