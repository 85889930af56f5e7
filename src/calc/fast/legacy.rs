//! A typed formula that cannot meet an array is kept as a legacy one, as Excel keeps it in a file.
//! That spares it the bookkeeping of spills, and lets it be calculated on demand and in batches.

use super::SpeedUp;
use crate::book::{Book, Directory, Mode, Shape};
use crate::calc::Engine;
use crate::syntax::{Expr, ExprKind, Form, Name, Returns, SheetId, Sheets, Takes, Unary};

/// The shape of a formula that is typed in Excel 365, on `sheet`.
pub fn typed_shape(expr: Expr, directory: &Directory, sheet: SheetId) -> Shape {
    let mode = Reader { directory, sheet, names_deep: 0 }.mode(&expr);
    Shape { typed: true, ..Shape::new(expr, mode) }
}

/// Lets those of a file's plain formulas spill that would, had they been typed in Excel 365.
pub fn take_formulas_as_typed(book: &mut Book) {
    review(book, |shape| shape.original.is_none());
}

/// Makes dynamic those of some legacy shapes that can meet an array.
fn review(book: &mut Book, is_chosen: impl Fn(&Shape) -> bool) {
    for (sheet, content) in (0..).zip(&mut book.sheets) {
        let reader = Reader { directory: &book.directory, sheet, names_deep: 0 };
        for shape in content.shapes.iter_mut().filter(|s| s.mode == Mode::Legacy && is_chosen(s)) {
            shape.mode = reader.mode(&shape.expr);
        }
    }
}

impl Engine {
    /// How a formula is evaluated. The plain interpreter takes no typed formula for a legacy one.
    #[inline]
    pub(in crate::calc) fn mode_of<'a>(&self, shape: &'a Shape) -> &'a Mode {
        if shape.typed && self.settings.plain { &Mode::Dynamic } else { &shape.mode }
    }

    /// A name that was one cell may have become a range, and the formulas that use it may spill.
    pub(in crate::calc) fn review_typed_shapes(&mut self) {
        review(&mut self.book, |shape| shape.typed);
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    directory: &'a Directory,
    sheet: SheetId,
    names_deep: u8,
}

impl Reader<'_> {
    fn mode(self, expr: &Expr) -> Mode {
        if !self.is_one_value(expr) {
            return Mode::Dynamic;
        }
        SpeedUp::TypedAsLegacy.used();
        Mode::Legacy
    }

    /// Whether a name's formula passes `test`. Names inside names are followed only so far.
    fn of_name(self, name: &Name, test: fn(Self, &Expr) -> bool) -> bool {
        let deeper = Self { names_deep: self.names_deep + 1, ..self };
        let defined = self.directory.definition(name, self.sheet);
        self.names_deep < 2 && defined.is_some_and(|defined| test(deeper, &defined.expr))
    }

    /// Whether `expr` is sure to be one value or one cell, and the same in a legacy formula.
    fn is_one_value(self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Ref(r) => r.form == Form::Cell && !matches!(r.sheets, Sheets::Span(..)),
            ExprKind::Table(table) => table.is_this_row() && table.columns.len() == 1,
            ExprKind::Array(_) | ExprKind::Unary(Unary::Spill, _) => false,
            ExprKind::Name(name) => self.of_name(name, Self::is_one_value),
            ExprKind::Brackets(inner) => self.is_one_value(inner),
            ExprKind::Chain(_, rest) if rest[0].0.joins_references() => false,
            ExprKind::Call(call) => {
                matches!(call.signature.returns, Returns::One | Returns::Choice)
                    && self.means_the_same(expr)
            }
            _ => self.means_the_same(expr),
        }
    }

    /// Whether `expr` comes to the same in a legacy formula, be that a value, an array or a range.
    fn means_the_same(self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Value(_) | ExprKind::Omitted | ExprKind::Array(_) => true,
            ExprKind::Ref(_) | ExprKind::Table(_) => true,
            // A name may be an array of ranges, which makes an array of any function that takes it.
            ExprKind::Name(name) => self.of_name(name, Self::means_the_same),
            ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Single | Unary::Spill, inner) => {
                self.means_the_same(inner)
            }
            ExprKind::Chain(_, rest) if rest[0].0.joins_references() => {
                expr.children().all(|part| self.means_the_same(part))
            }
            ExprKind::Unary(..) | ExprKind::Chain(..) => {
                expr.children().all(|part| self.is_one_value(part))
            }
            ExprKind::Call(call) => {
                let signature = call.signature;
                let sees_arrays =
                    |index| signature.param(index).is_some_and(|p| p.name == signature.sees_arrays);
                call.args.iter().enumerate().all(|(index, arg)| match signature.takes(index) {
                    Takes::Any | Takes::Array if !sees_arrays(index) => self.means_the_same(arg),
                    _ => self.is_one_value(arg),
                })
            }
            _ => false,
        }
    }
}
