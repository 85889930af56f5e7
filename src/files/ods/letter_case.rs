//! LibreOffice tells `a` from `A` when it compares texts, unless a workbook says otherwise.
//! Excel never does.

use crate::book::Book;
use crate::files::{Remark, WarningKind};
use crate::syntax::{Cell, Expr, ExprKind, Form, Op};
use crate::value::{Scalar, message, text};

/// A comparison with `=` or `<>` in a form that heeds case, if one side is sure to be a text with
/// letters. `EXACT` would take any other value for its text, such as 1 for `"1"`.
pub fn exact_comparison(left: &str, operator: &str, right: &str) -> Option<String> {
    let is_word = |side: &str| {
        let inside = side.strip_prefix('"').and_then(|side| side.strip_suffix('"'));
        inside.is_some_and(|inside| {
            !inside.replace("\"\"", "").contains('"')
                && inside.to_lowercase() != inside.to_uppercase()
                && !matches!(inside, "TRUE" | "FALSE")
                && inside.parse::<f64>().is_err()
        })
    };
    match operator {
        _ if !is_word(left) && !is_word(right) => None,
        "=" => Some(format!("EXACT({left},{right})")),
        "<>" => Some(format!("NOT(EXACT({left},{right}))")),
        _ => None,
    }
}

/// A remark on the first formula that still compares texts which, as saved, differ only in case.
pub fn doubtful_comparison(book: &Book) -> Option<Remark> {
    let cell = book.own_sheets().find_map(|id| {
        let sheet = book.sheet(id);
        let pairs: Vec<_> = sheet.shapes.iter().map(|shape| compared(&shape.expr)).collect();
        let is_doubtful = |&cell: &Cell| {
            let pairs = book.slot(cell).shape().map_or(&[][..], |shape| &pairs[shape]);
            pairs.iter().any(|pair| match pair.map(|side| saved_text(book, side, cell)) {
                [Some(left), Some(right)] => left != right && text::same_name(&left, &right),
                _ => false,
            })
        };
        sheet.formula_cells(id).find(is_doubtful)
    })?;
    let address = book.directory.address(cell);
    let message = message!(
        "{address} compares texts that differ only in letter case: this workbook tells them apart, \
         but foglio, like Excel, does not",
        "{address} confronta testi che differiscono solo per le maiuscole: questa cartella di \
         lavoro li distingue, ma foglio, come Excel, no"
    );
    Some(Remark::on_cell(WarningKind::Guessed, cell, message))
}

/// The two sides of each simple comparison in a formula.
fn compared(expr: &Expr) -> Vec<[&Expr; 2]> {
    let mut pairs = Vec::new();
    expr.walk(&mut |part| {
        if let ExprKind::Chain(left, rest) = &part.kind
            && let [(Op::Equal | Op::NotEqual, right)] = &rest[..]
        {
            pairs.push([&**left, right]);
        }
    });
    pairs
}

/// The text that a side has in the file, if that can be told without calculating.
fn saved_text(book: &Book, side: &Expr, at: Cell) -> Option<String> {
    match &side.kind {
        ExprKind::Ref(to) if to.form == Form::Cell => match book.value(to.cell(at)) {
            Scalar::Text(text) => Some(text.to_string()),
            _ => None,
        },
        ExprKind::Call(call) if call.signature.name == "UPPER" => {
            Some(saved_text(book, call.args.first()?, at)?.to_uppercase())
        }
        ExprKind::Call(call) if call.signature.name == "LOWER" => {
            Some(saved_text(book, call.args.first()?, at)?.to_lowercase())
        }
        _ => None,
    }
}
