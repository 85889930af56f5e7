//! An argument that holds a comparison, evaluated as far as it can be without going through the
//! rows: which rows are live, and whether the others are sure to be alike.
//!
//! `(A:A=x)*B:B` is 0 wherever A is not x, but only if neither column has an error and B has no
//! text. `bounds` tells that without going through them again.

use smallvec::{SmallVec, smallvec};

use crate::calc::fast::bounds::Reading;
use crate::calc::{Cx, Operand};
use crate::syntax::{Call, Expr, ExprKind, Form, Op, Unary};
use crate::value::{Array, Scalar};

/// Parts are gone through by recursion, so there may not be many.
const MOST_PARTS: usize = 64;
/// A product of no more than this is sure not to overflow.
const LARGEST: f64 = 1e300;

/// Whether an expression has, among its operators or as the test of an `IF`, a comparison of what
/// may be many values.
pub fn has_comparison(expr: &Expr) -> bool {
    let is_one = |expr: &Expr| match &expr.kind {
        ExprKind::Ref(reference) => reference.form == Form::Cell,
        other => matches!(other, ExprKind::Value(_)),
    };
    match &expr.kind {
        ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Minus, inner) => has_comparison(inner),
        ExprKind::Chain(_, rest) if rest[0].0.joins_references() => false,
        ExprKind::Chain(_, rest) => {
            rest.iter().any(|(op, _)| op.compares()) && !expr.children().all(is_one)
                || expr.children().any(has_comparison)
        }
        ExprKind::Call(call) => call.signature.name == "IF" && has_comparison(&call.args[0]),
        _ => false,
    }
}

/// An argument, or a part of one.
pub struct Part {
    kind: Kind,
    /// If every value is sure to read as a number: a size that none passes. For a
    /// [`Kind::Whole`], ask [`Part::bound`].
    bound: Option<f64>,
    pub gate: Option<Gate>,
    /// How many parts it is made of, itself included.
    parts: usize,
}

enum Kind {
    /// One value, an array, or a range whose cells are done.
    Whole(Operand),
    Operator(Op, Box<[Part; 2]>),
    Minus(Box<Part>),
    /// With the function's id.
    If(u16, Vec<Part>),
}

/// Outside the rows in which one of some columns equals its value, a part is the same in each row.
#[derive(Clone)]
pub struct Gate {
    tests: SmallVec<[(Operand, Scalar); 1]>,
    /// How many rows there are, and how many of them are live at most.
    pub length: usize,
    pub live: usize,
    /// Whether the dead rows are 0 or FALSE.
    is_zero: bool,
}

impl Gate {
    fn of_equality(cx: &Cx, column: &Operand, wanted: &Operand) -> Option<Self> {
        let (Operand::One(wanted), (length, 1)) = (wanted, column.size()) else { return None };
        let live = cx.rows_equal_to(cx.grid(column).ok()?, wanted, |rows, _| rows.len())?;
        Some(Self {
            tests: smallvec![(column.clone(), wanted.clone())],
            length,
            live,
            is_zero: true,
        })
    }

    /// In order, the live rows with the first and the last dead one; and the place of that first.
    /// `None` if too many are live for narrowing to pay.
    pub fn rows(&self, cx: &Cx) -> Option<(Vec<u32>, usize)> {
        let mut rows = Vec::with_capacity(self.live + 2);
        for (column, wanted) in &self.tests {
            let grid = cx.grid(column).ok().filter(|grid| self.live * 2 < grid.distinct_rows())?;
            cx.rows_equal_to(grid, wanted, |live, top| {
                rows.extend(live.iter().map(|row| row - top))
            })?;
        }
        rows.sort_unstable();
        rows.dedup();
        let live_at_top = rows.iter().zip(0..).take_while(|(row, place)| *row == place).count();
        rows.insert(live_at_top, live_at_top as u32);
        let from_bottom = rows.iter().rev().zip((0..self.length as u32).rev());
        let live_at_bottom = from_bottom.take_while(|(row, place)| *row == place).count();
        rows.insert(rows.len() - live_at_bottom, (self.length - live_at_bottom - 1) as u32);
        cx.charge_work(rows.len() as u64).ok()?;
        Some((rows, live_at_top))
    }
}

impl Part {
    /// `None` if the expression has a shape that is not followed here.
    pub fn new(cx: &Cx, expr: &Expr) -> Option<Self> {
        match &expr.kind {
            _ if !has_comparison(expr) => Self::whole(cx, cx.eval(expr)),
            ExprKind::Brackets(inner) => Self::new(cx, inner),
            ExprKind::Unary(_, inner) => {
                let inner = Self::value(cx, inner)?;
                let (bound, gate, parts) =
                    (inner.bound(cx, Reading::AsNumbers), inner.gate.clone(), inner.parts + 1);
                Some(Self { kind: Kind::Minus(Box::new(inner)), bound, gate, parts })
            }
            ExprKind::Chain(first, rest) => {
                let operate = |left, (op, right): &(Op, Expr)| {
                    Self::operator(cx, *op, [left, Self::value(cx, right)?])
                };
                rest.iter().try_fold(Self::value(cx, first)?, operate)
            }
            ExprKind::Call(call) => Self::choice(cx, call),
            _ => None,
        }
    }

    /// As [`Part::new`], where a reference to one cell stands for its value.
    fn value(cx: &Cx, expr: &Expr) -> Option<Self> {
        match Self::new(cx, expr)? {
            Self { kind: Kind::Whole(operand), .. } if operand.size() == (1, 1) => {
                Self::whole(cx, cx.values(operand))
            }
            part => Some(part),
        }
    }

    fn whole(cx: &Cx, operand: Operand) -> Option<Self> {
        cx.grid(&operand).ok().filter(|_| !matches!(operand, Operand::Omitted))?;
        Some(Self { kind: Kind::Whole(operand), bound: None, gate: None, parts: 1 })
    }

    fn operator(cx: &Cx, op: Op, sides: [Self; 2]) -> Option<Self> {
        let [left, right] = &sides;
        let may_have_error = |side: &Self| side.bound(cx, Reading::AsTheyAre).is_none();
        let (bound, gate) = match (&left.kind, &right.kind) {
            (Kind::Whole(left), Kind::Whole(right)) if !op.compares() => {
                let mut result = cx.values(left.clone());
                cx.operate_on_arrays(op, &mut result, cx.values(right.clone()), false);
                return Self::whole(cx, result);
            }
            _ if op.compares() && sides.iter().any(may_have_error) => (None, None),
            (Kind::Whole(a), Kind::Whole(b)) if op == Op::Equal => {
                (Some(1.0), Gate::of_equality(cx, a, b).or_else(|| Gate::of_equality(cx, b, a)))
            }
            _ if op.compares() => (Some(1.0), None),
            _ => Self::arithmetic(cx, op, left, right),
        };
        let parts = left.parts + right.parts + 1;
        (parts <= MOST_PARTS).then(|| Self {
            kind: Kind::Operator(op, Box::new(sides)),
            bound,
            gate,
            parts,
        })
    }

    /// The bound and the gate of `left op right`.
    fn arithmetic(cx: &Cx, op: Op, left: &Self, right: &Self) -> (Option<f64>, Option<Gate>) {
        let bound = |side: &Self| side.bound(cx, Reading::AsNumbers);
        let (Some(a), Some(b)) = (bound(left), bound(right)) else { return (None, None) };
        let [zero_left, zero_right] =
            [left, right].map(|side| side.gate.as_ref().filter(|g| g.is_zero));
        let by = match &right.kind {
            Kind::Whole(Operand::One(value)) => value.as_number(),
            _ => None,
        };
        let (bound, gate) = match (op, zero_left, zero_right) {
            (Op::Multiply, ..) => (
                a * b,
                zero_left.into_iter().chain(zero_right).min_by_key(|gate| gate.live).cloned(),
            ),
            (Op::Divide, ..) if by.is_some_and(|by| by.abs() >= 1.0) => (a, zero_left.cloned()),
            // Each dead row is #DIV/0!.
            (Op::Divide, _, gate) => {
                return (None, gate.map(|gate| Gate { is_zero: false, ..gate.clone() }));
            }
            (Op::Add, Some(one), Some(other)) if one.length == other.length => {
                let tests = one.tests.iter().chain(&other.tests).cloned().collect();
                (a + b, Some(Gate { tests, live: one.live + other.live, ..*one }))
            }
            (Op::Add | Op::Subtract, gate, _) => (a + b, gate.filter(|_| by == Some(0.0)).cloned()),
            _ => return (None, None),
        };
        if bound < LARGEST { (Some(bound), gate) } else { (None, None) }
    }

    /// An `IF` whose test is FALSE in the dead rows, and whose last branch is the same in all rows.
    fn choice(cx: &Cx, call: &Call) -> Option<Self> {
        // In a legacy formula the test is one cell, and then only one branch may be evaluated.
        if !cx.array_formula {
            return None;
        }
        let test = Self::value(cx, &call.args[0])?;
        let gate = Gate { is_zero: false, ..test.gate.clone().filter(|gate| gate.is_zero)? };
        let branches = call.args[1..].iter().map(|branch| Self::value(cx, branch));
        let args: Vec<_> = [Some(test)].into_iter().chain(branches).collect::<Option<_>>()?;
        let is_one = |part: &Self| matches!(part.kind, Kind::Whole(Operand::One(_)));
        let parts = args.iter().map(|arg| arg.parts).sum::<usize>() + 1;
        (args.get(2).is_none_or(is_one) && parts <= MOST_PARTS).then(|| Self {
            kind: Kind::If(call.id, args),
            bound: None,
            gate: Some(gate),
            parts,
        })
    }

    fn bound(&self, cx: &Cx, reading: Reading) -> Option<f64> {
        let Kind::Whole(operand) = &self.kind else { return self.bound };
        cx.bound(cx.grid(operand).ok()?, reading)
    }

    /// Whether `SUMPRODUCT` gets 0 for a row in which one of these is 0.
    pub fn are_safe_factors<'p>(cx: &Cx, parts: impl ExactSizeIterator<Item = &'p Self>) -> bool {
        let is_alone = parts.len() == 1;
        let bounds = parts.map(|part| part.bound(cx, Reading::AsTheyAre));
        is_alone || bounds.product::<Option<f64>>().is_some_and(|bound| bound < LARGEST)
    }

    /// Its values in some rows, out of `length`. `None` if something in it has another length.
    pub fn on_rows(&self, cx: &Cx, rows: &[u32], length: usize) -> Option<Operand> {
        Some(match &self.kind {
            Kind::Whole(operand) if operand.size().0 == 1 => cx.values(operand.clone()),
            Kind::Whole(operand) => {
                let grid = cx.grid(operand).ok().filter(|grid| grid.rows() == length)?;
                let mut values =
                    Vec::with_capacity(cx.check_array_size(rows.len(), grid.cols()).ok()?);
                for &row in rows {
                    values.extend((0..grid.cols()).map(|col| grid.get(row as usize, col).clone()));
                }
                Array::new(grid.cols(), values).into()
            }
            Kind::Operator(op, sides) => {
                let mut result = sides[0].on_rows(cx, rows, length)?;
                cx.operate_on_arrays(*op, &mut result, sides[1].on_rows(cx, rows, length)?, false);
                result
            }
            Kind::Minus(inner) => cx.negated(inner.on_rows(cx, rows, length)?),
            Kind::If(id, args) => {
                let args = args.iter().map(|arg| arg.on_rows(cx, rows, length));
                cx.call_with(*id, &args.collect::<Option<SmallVec<[_; 3]>>>()?).ok()?
            }
        })
    }
}
