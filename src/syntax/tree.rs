//! The syntax tree. References are relative to the formula's cell, so one tree serves every
//! cell that a formula is filled into.

use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use super::{Area, Cell, MAX_COLS, MAX_ROWS, SheetId, Signature};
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

    pub fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}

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
    Name(Name),
    /// A `LET` or `LAMBDA` name being introduced; optional when in square brackets.
    Binder {
        name: Text,
        optional: bool,
    },
    /// A use of such a name, `depth` bindings out from here.
    Local {
        name: Text,
        depth: u16,
    },
    Brackets(Box<Expr>),
    Unary(Unary, Box<Expr>),
    /// Operators applied from left to right. A list, so that a long sum is no deep tree.
    Chain(Box<Expr>, Box<[(Op, Expr)]>),
    Call(Call),
    /// A function named without a call, as in `BYROW(A1:C3,SUM)`.
    Function(u16),
    /// A call of a `LAMBDA`, which comes before its arguments.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Union,
    Intersect,
    Range,
}

impl Op {
    /// Higher binds tighter.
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

#[derive(Clone, Debug)]
pub struct Call {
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
    pub sheet: Option<SheetId>,
    pub text: Text,
    /// `None` when the workbook had no such name as the formula was read.
    pub id: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheets {
    Own,
    One(SheetId),
    /// A 3-D reference.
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

/// Two corners. A row or column that moves is an offset from the formula's cell, else an index.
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

    /// Offsets wrap round the sheet's edges, as those of defined names do in Excel.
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

/// A table of a workbook.
#[derive(Clone, Debug)]
pub struct Table {
    pub name: String,
    /// With its header and totals rows.
    pub area: Area,
    pub has_header: bool,
    pub has_totals: bool,
    pub columns: Vec<String>,
}

/// A structured reference, such as `Sales[[#Totals],[Price]]`.
#[derive(Clone, Debug, PartialEq)]
pub struct TableRef {
    pub table: String,
    /// Places in [`TableRef::ITEMS`].
    pub items: Vec<usize>,
    /// None, one, or the first and the last.
    pub columns: Vec<String>,
    /// `None` when the table has no such rows.
    pub area: Option<Area>,
}

impl TableRef {
    pub const THIS_ROW: usize = 4;
    pub const ITEMS: [(&str, &str); 5] = [
        ("#All", "#Tutti"),
        ("#Headers", "#Intestazioni"),
        ("#Data", "#Dati"),
        ("#Totals", "#Totali"),
        ("#This Row", "#Questa riga"),
    ];

    pub fn is_this_row(&self) -> bool {
        self.items == [Self::THIS_ROW]
    }

    /// The same cells as a plain reference, if there are any.
    pub fn as_reference(&self) -> Option<Ref> {
        let (area, moves) = (self.area?, self.is_this_row());
        Some(Ref {
            sheets: Sheets::One(area.sheet),
            form: if moves && area.cols() == 1 { Form::Cell } else { Form::Range },
            rows: if moves { [0; 2] } else { [area.top as i32, area.bottom as i32] },
            cols: [area.left as i16, area.right as i16],
            rows_move: [moves; 2],
            cols_move: [false; 2],
        })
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
