//! The syntax tree. References are relative to the formula's cell, so one tree serves every
//! cell that a formula is filled into.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId, Signature, TableRef};
use crate::value::{Array, Message, Scalar, Text, message};

/// A stretch of a formula's text, in bytes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this one to the end of `last`.
    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

/// A part of a formula, and where it stands in the text.
#[derive(Clone, Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// Two trees are equal however they were spaced.
impl PartialEq for Expr {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Value(Scalar),
    Array(Arc<Array>),
    /// An argument left empty.
    Omitted,
    Ref(Ref),
    Table(Box<TableRef>),
    /// A defined name.
    Name(Name),
    /// A `LET` or `LAMBDA` name being introduced; optional when in square brackets.
    Binder {
        name: Text,
        optional: bool,
    },
    /// A use of such a name. `depth` is 0 for the innermost name in scope, 1 for the next, and so on.
    Local {
        name: Text,
        depth: u16,
    },
    Brackets(Box<Expr>),
    Unary(Unary, Box<Expr>),
    /// A first operand, then operators that each apply to the result so far and to their own
    /// operand: `1*2+3*4` is `1`, `*2`, `+3*4`. So a long sum is a list, and no deep tree.
    Chain(Box<Expr>, Box<[(Op, Expr)]>),
    Call(Call),
    /// A function named without a call, as in `BYROW(A1:C3,SUM)`.
    Function(u16),
    /// A call of a `LAMBDA`. The first part gives the `LAMBDA`, and the rest are its arguments.
    Apply(Box<[Expr]>),
    /// A file's formula that could not be read.
    Unreadable(Arc<Unreadable>),
}

/// Why a file's formula could not be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Unreadable {
    pub cause: Message,
    /// The formula may be right, but it refers to this file or sheet, whose values are not at hand.
    pub other_file: Option<Text>,
}

impl Unreadable {
    /// For a reference to `name`, which is another file or a sheet of one.
    pub fn in_another_file(name: &str) -> Self {
        let cause = message!("{name} is in another file", "{name} è in un altro file");
        Self { cause, other_file: Some(name.into()) }
    }
}

impl<T: Into<Message>> From<T> for Unreadable {
    fn from(cause: T) -> Self {
        Self { cause: cause.into(), other_file: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unary {
    Plus,
    Minus,
    Percent,
    /// `@`, implicit intersection.
    Single,
    /// `#`, the range that a cell spills into.
    Spill,
}

/// An operator between two operands. [`Op::holds`] relies on the order of the first six.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// `&`
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    /// The comma in `(A1,B2)`.
    Union,
    /// The space in `A:A 1:1`.
    Intersect,
    /// The colon in `A1:INDEX(B:B,9)`. A plain `A1:B2` is one [`Ref`].
    Range,
}

impl Op {
    /// Higher binds tighter. The comparisons are the loosest.
    pub fn precedence(self) -> u8 {
        match self {
            Self::Join => 2,
            Self::Add | Self::Subtract => 3,
            Self::Multiply | Self::Divide => 4,
            Self::Power => 5,
            Self::Union => 6,
            Self::Intersect => 7,
            Self::Range => 8,
            _ => 1,
        }
    }

    /// Whether it is `=`, `<` or one of their kin.
    pub fn compares(self) -> bool {
        self.precedence() == Self::Equal.precedence()
    }

    pub fn joins_references(self) -> bool {
        matches!(self, Self::Union | Self::Intersect | Self::Range)
    }

    /// Whether this comparison is true of two values in that order.
    #[inline]
    pub fn holds(self, order: std::cmp::Ordering) -> bool {
        // One bit each for greater, equal and less: a table has no branch to mispredict.
        const TRUE_FOR: [u8; 6] = [0b010, 0b101, 0b001, 0b011, 0b100, 0b110];
        TRUE_FOR.get(self as usize).is_some_and(|bits| bits >> (order as i8 + 1) & 1 == 1)
    }
}

/// A call of a worksheet function.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function's place in [`FunctionNames::signatures`](super::FunctionNames::signatures).
    pub id: u16,
    pub signature: &'static Signature,
    pub args: Arc<[Expr]>,
}

impl PartialEq for Call {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id && self.args == other.args
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    /// The sheet that is written before it.
    pub sheet: Option<SheetId>,
    pub text: Text,
    /// `None` when the workbook had no such name as the formula was read.
    pub id: Option<u32>,
}

/// The sheets that a reference is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheets {
    /// None is written, so it is the formula's.
    Own,
    One(SheetId),
    /// The first and the last, as in `Jan:Dec!A1`.
    Span(SheetId, SheetId),
}

/// How a reference is written: `A1`, `A1:B2`, `1:2` or `A:B`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Cell,
    Range,
    Rows,
    Cols,
}

/// A reference, by its two corners. A row or column without a `$` moves with the formula, and is kept
/// as an offset from the formula's cell. One with a `$` is kept as its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ref {
    pub sheets: Sheets,
    pub form: Form,
    pub rows: [i32; 2],
    pub cols: [i16; 2],
    pub rows_move: [bool; 2],
    pub cols_move: [bool; 2],
}

impl Ref {
    /// Whether it depends on the row or the column of its formula.
    pub fn moves(&self) -> bool {
        self.rows_move.contains(&true) || self.cols_move.contains(&true)
    }

    /// The row of corner 0 or 1, seen from `at`. Offsets wrap round the sheet's edges, as those of
    /// defined names do in Excel.
    #[inline]
    pub fn row(&self, corner: usize, at: Cell) -> u32 {
        let base = if self.rows_move[corner] { at.row } else { 0 };
        base.wrapping_add_signed(self.rows[corner]) % MAX_ROWS
    }

    #[inline]
    pub fn col(&self, corner: usize, at: Cell) -> u16 {
        let base = if self.cols_move[corner] { at.col } else { 0 };
        base.wrapping_add_signed(self.cols[corner]) % MAX_COLS as u16
    }

    #[inline]
    pub fn sheet_span(&self, at: Cell) -> RangeInclusive<SheetId> {
        match self.sheets {
            Sheets::Own => at.sheet..=at.sheet,
            Sheets::One(sheet) => sheet..=sheet,
            Sheets::Span(a, b) => a.min(b)..=a.max(b),
        }
    }

    /// The first corner, seen from `at`.
    #[inline]
    pub fn cell(&self, at: Cell) -> Cell {
        Cell { sheet: *self.sheet_span(at).start(), col: self.col(0, at), row: self.row(0, at) }
    }

    /// The range on the first of the sheets, seen from `at`.
    #[inline]
    pub fn area(&self, at: Cell) -> Area {
        let other = Cell { sheet: 0, col: self.col(1, at), row: self.row(1, at) };
        Area::from(self.cell(at)).around(other.into())
    }
}

impl Expr {
    /// The parts directly inside this one, from left to right.
    pub fn children(&self) -> impl Iterator<Item = &Self> {
        let (list, chained): (&[Self], &[(Op, Self)]) = match &self.kind {
            ExprKind::Brackets(inner) | ExprKind::Unary(_, inner) => {
                (std::slice::from_ref(inner), &[])
            }
            ExprKind::Chain(first, rest) => (std::slice::from_ref(first), rest),
            ExprKind::Call(call) => (&call.args, &[]),
            ExprKind::Apply(parts) => (parts, &[]),
            _ => (&[], &[]),
        };
        list.iter().chain(chained.iter().map(|(_, operand)| operand))
    }

    /// Calls `visit` on this part and every one inside it, from left to right.
    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Self)) {
        visit(self);
        self.children().for_each(|child| child.walk(visit));
    }
}
