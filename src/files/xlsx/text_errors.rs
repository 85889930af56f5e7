//! Google Sheets exports a formula's error as a text, such as `#N/A`.

use rustc_hash::FxHashSet;

use crate::book::{Book, Slot};
use crate::syntax::{Cell, ExprKind, MAX_ROWS};
use crate::value::{ErrorValue, Lang, Scalar};

fn error_spelt(value: &Scalar) -> Option<ErrorValue> {
    let Scalar::Text(text) = value else { return None };
    ErrorValue::read(text, Lang::En).filter(|error| error.name(Lang::En) == text.as_str())
}

/// Makes errors again of the saved results in `cells` that spell one. A result stays text if its
/// formula holds that very text, or if a cell does from which it may have been copied.
pub fn restore(book: &mut Book, cells: &[Cell]) {
    let typed_texts = errors_typed_as_text(book);
    for &cell in cells {
        let (Some(error), Some(shape)) =
            (error_spelt(book.value(cell)), book.shape(book.anchor(cell)))
        else {
            continue;
        };
        let mut may_be_text = typed_texts.contains(&error);
        shape.expr.walk(&mut |part| {
            if let ExprKind::Value(constant) = &part.kind {
                may_be_text |= error_spelt(constant) == Some(error);
            }
        });
        if !may_be_text {
            let slot = book.slot(cell);
            book.column_mut(cell).set(cell.row, error.into(), slot);
        }
    }
}

fn errors_typed_as_text(book: &Book) -> FxHashSet<ErrorValue> {
    let mut errors = FxHashSet::default();
    for column in book.sheets.iter().flat_map(|sheet| &sheet.columns) {
        for (top, values) in column.slices(0..MAX_ROWS) {
            let spelt = (top..).zip(values).filter_map(|(row, v)| Some((row, error_spelt(v)?)));
            let typed = spelt.filter(|&(row, _)| column.slot(row) == Slot::CONSTANT);
            errors.extend(typed.map(|(_, error)| error));
        }
    }
    errors
}
