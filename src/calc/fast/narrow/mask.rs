//! An argument that holds a comparison, evaluated as far as it can be without going through the
//! rows: which rows are live, and whether the others are sure to be alike.
//!
//! `(A:A=x)*B:B` is 0 wherever A is not x, but only if neither column has an error and B has no
//! text. `bounds` tells that without going through them again.

use std::convert::Infallible;

use smallvec::SmallVec;

use super::gate::Gate;
use super::rows::Rows;
use crate::calc::fast::SpeedUp;
use crate::calc::fast::bounds::Reading;
use crate::calc::operators::sign_as_operator;
use crate::calc::{Cx, Operand};
use crate::syntax::{Call, Expr, ExprKind, Form, Op, Unary};
use crate::value::Scalar;

/// Parts are gone through by recursion, so there may not be many.
const MOST_PARTS: usize = 64;
/// A product of no more than this is sure not to overflow.
const LARGEST: f64 = 1e300;

/// Whether an expression has, among its operators, as the test of an `IF` or inside `INDEX(…,0)`,
/// a comparison of what may be many values. A search in them counts as one, and so does the name of
/// such a mask.
pub fn has_comparison(cx: &Cx, expr: &Expr) -> bool {
    let has_comparison = |inner| has_comparison(cx, inner);
    let is_one = |expr: &Expr| match &expr.kind {
        ExprKind::Ref(reference) => reference.form == Form::Cell,
        ExprKind::Local { .. } => cx.peek(expr).is_some(),
        other => matches!(other, ExprKind::Value(_)),
    };
    match &expr.kind {
        ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Minus, inner) => has_comparison(inner),
        ExprKind::Chain(_, rest) if rest[0].0.joins_references() => false,
        ExprKind::Chain(_, rest) => {
            rest.iter().any(|(op, _)| op.compares()) && !expr.children().all(is_one)
                || expr.children().any(has_comparison)
        }
        ExprKind::Call(call) if call.signature.name == "IF" || is_index_of_all_rows(expr) => {
            has_comparison(&call.args[0])
        }
        ExprKind::Call(call) => search_in(call).is_some_and(|call| !call.args.iter().all(is_one)),
        _ => cx.mask_named(expr).is_some(),
    }
}

/// The call that compares the texts, in `EXACT(…)`, `ISNUMBER(SEARCH(…))` or `ISNUMBER(FIND(…))`.
fn search_in(call: &Call) -> Option<&Call> {
    match (call.signature.name, call.args.first().map(|arg| &arg.kind)) {
        ("EXACT", _) => Some(call),
        ("ISNUMBER", Some(ExprKind::Call(inner))) => {
            matches!(inner.signature.name, "SEARCH" | "FIND").then_some(inner)
        }
        _ => None,
    }
}

/// `INDEX(…,0)`, with which people make a legacy formula work on arrays.
pub fn is_index_of_all_rows(expr: &Expr) -> bool {
    let ExprKind::Call(Call { signature, args, .. }) = &expr.kind else { return false };
    let is = |arg: &Expr, allowed: &[f64]| match arg.kind {
        ExprKind::Value(Scalar::Number(n)) => allowed.contains(&n),
        _ => matches!(arg.kind, ExprKind::Omitted),
    };
    signature.name == "INDEX"
        && match &args[1..] {
            [row] => is(row, &[0.0]),
            [row, col] => is(row, &[0.0]) && is(col, &[0.0, 1.0]),
            _ => false,
        }
}

/// An argument, or a part of one.
#[derive(Clone)]
pub struct Part {
    kind: Kind,
    /// If every value is sure to read as a number: a size that none passes. For a
    /// [`Kind::Whole`], ask [`Part::bound`].
    bound: Option<f64>,
    pub gate: Option<Gate>,
    /// How many parts it is made of, itself included.
    parts: usize,
}

#[derive(Clone)]
enum Kind {
    /// One value, an array, or a range whose cells are done.
    Whole(Operand),
    Operator(Op, Box<[Part; 2]>),
    /// By the function's id.
    Call(u16, Vec<Part>),
}

impl Part {
    /// `None` if the expression has a shape that is not followed here.
    pub fn new(cx: &Cx, expr: &Expr) -> Option<Self> {
        match &expr.kind {
            _ if !has_comparison(cx, expr) => Self::whole(cx, cx.eval(expr)),
            ExprKind::Brackets(inner) => Self::new(cx, inner),
            ExprKind::Unary(sign, inner) => {
                let (op, by) = sign_as_operator(*sign)?;
                Self::operator(cx, op, [Self::value(cx, inner)?, Self::whole(cx, by.into())?])
            }
            ExprKind::Chain(first, rest) => {
                let operate = |left, (op, right): &(Op, Expr)| {
                    Self::operator(cx, *op, [left, Self::value(cx, right)?])
                };
                rest.iter().try_fold(Self::value(cx, first)?, operate)
            }
            ExprKind::Call(call) if is_index_of_all_rows(expr) => Self::all_rows(cx, call),
            ExprKind::Call(call) => match search_in(call) {
                Some(search) => Self::search(cx, call, search),
                None => Self::choice(cx, call),
            },
            _ => cx.mask_named(expr).cloned().inspect(|_| SpeedUp::NarrowedByName.used()),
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
                cx.operate_on_operands(op, &mut result, cx.values(right.clone()), false);
                return Self::whole(cx, result);
            }
            _ if op.compares() && sides.iter().any(may_have_error) => (None, None),
            (Kind::Whole(a), Kind::Whole(b)) => (Some(1.0), Gate::of_comparison(cx, a, op, b)),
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
            (Op::Multiply, Some(one), Some(other)) => (a * b, Some(one.and(other))),
            (Op::Multiply, Some(gate), None) => (a * b, Some(right.mixed_into(gate))),
            (Op::Multiply, None, gate) => (a * b, gate.map(|gate| left.mixed_into(gate))),
            (Op::Divide, ..) if by.is_some_and(|by| by.abs() >= 1.0) => (a, zero_left.cloned()),
            // Each dead row is #DIV/0!.
            (Op::Divide, _, gate) => {
                return (None, gate.map(|gate| Gate { is_zero: false, ..left.mixed_into(gate) }));
            }
            (Op::Add, Some(one), Some(other)) if one.length() == other.length() => {
                (a + b, Some(one.or(other)))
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
        let gate = test.gate.clone().filter(|gate| gate.is_zero)?;
        let branches = call.args[1..].iter().map(|branch| Self::value(cx, branch));
        let args: Vec<_> = [Some(test)].into_iter().chain(branches).collect::<Option<_>>()?;
        if args.get(2).is_some_and(|otherwise| !otherwise.is_one_value()) {
            return None;
        }
        let gate = Gate { is_zero: false, ..args[1].mixed_into(&gate) };
        Self::call(call, args, None, Some(gate))
    }

    /// An `INDEX` that leaves the rows of its first argument as they are.
    fn all_rows(cx: &Cx, call: &Call) -> Option<Self> {
        SpeedUp::NarrowedThroughIndex.used();
        let inner = Self::new(cx, &call.args[0])?;
        let (bound, gate) = (inner.bound, inner.gate.clone());
        let place = |arg| Self::whole(cx, cx.first(cx.eval(arg)).into());
        let args = [Some(inner)].into_iter().chain(call.args[1..].iter().map(place));
        Self::call(call, args.collect::<Option<_>>()?, bound, gate)
    }

    /// A call that is FALSE wherever `search`, which is that call or its argument, finds nothing.
    fn search(cx: &Cx, call: &Call, search: &Call) -> Option<Self> {
        let args = search.args.iter().map(|arg| Self::value(cx, arg));
        let args: Vec<_> = args.collect::<Option<_>>()?;
        let is_exact = search.id == call.id;
        let gate = match (&args[0].kind, &args[1].kind) {
            (Kind::Whole(a), Kind::Whole(b)) if args[2..].iter().all(Self::is_one_value) => {
                let (column, wanted) =
                    if is_exact && args[1].is_one_value() { (a, b) } else { (b, a) };
                Gate::of_search(cx, column, wanted, !is_exact)
            }
            _ => None,
        };
        if !is_exact {
            return Self::call(call, vec![Self::call(search, args, None, None)?], Some(1.0), gate);
        }
        let has_no_error = args.iter().all(|arg| arg.bound(cx, Reading::AsTheyAre).is_some());
        Self::call(call, args, has_no_error.then_some(1.0), gate.filter(|_| has_no_error))
    }

    fn call(call: &Call, args: Vec<Self>, bound: Option<f64>, gate: Option<Gate>) -> Option<Self> {
        let parts = args.iter().map(|arg| arg.parts).sum::<usize>() + 1;
        (parts <= MOST_PARTS).then(|| Self { kind: Kind::Call(call.id, args), bound, gate, parts })
    }

    fn is_one_value(&self) -> bool {
        matches!(self.kind, Kind::Whole(Operand::One(_)))
    }

    fn inner_parts(&self) -> &[Self] {
        match &self.kind {
            Kind::Whole(_) => &[],
            Kind::Operator(_, sides) => &sides[..],
            Kind::Call(_, args) => args,
        }
    }

    /// How many rows it has.
    pub fn length(&self) -> usize {
        match &self.kind {
            Kind::Whole(operand) => operand.size().0,
            _ => self.inner_parts().iter().map(Self::length).max().unwrap_or(1),
        }
    }

    /// Whether each row is one and the same number or else an error, as in `1/(A:A<>"")`.
    pub fn has_one_number(&self) -> bool {
        let Kind::Operator(Op::Divide, sides) = &self.kind else { return false };
        sides[0].is_one_value() && sides[1].is_yes_or_no()
    }

    fn is_yes_or_no(&self) -> bool {
        match &self.kind {
            Kind::Operator(Op::Multiply, sides) => sides.iter().all(Self::is_yes_or_no),
            Kind::Operator(op, _) => op.compares(),
            _ => false,
        }
    }

    /// What becomes of a gate when this part has a say in its live rows.
    fn mixed_into(&self, gate: &Gate) -> Gate {
        Gate { live_are_alike: gate.live_are_alike && self.is_one_value(), ..gate.clone() }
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

    /// Its values in some rows. `None` if something in it has another length than they are out of.
    pub fn on_rows(&self, cx: &Cx, rows: &Rows) -> Option<Operand> {
        let on_rows = |whole: &Operand| match whole.size() {
            (1, _) => Ok(cx.values(whole.clone())),
            _ => rows.of(cx, whole).ok_or(()),
        };
        self.work_out(cx, &on_rows).ok()
    }

    pub fn on_all_rows(&self, cx: &Cx) -> Operand {
        let Ok(values) = self.work_out::<Infallible>(cx, &|whole| Ok(cx.values(whole.clone())));
        values
    }

    /// Applies its operators and functions to what `values_of` gives for each [`Kind::Whole`].
    fn work_out<E>(
        &self,
        cx: &Cx,
        values_of: &impl Fn(&Operand) -> Result<Operand, E>,
    ) -> Result<Operand, E> {
        Ok(match &self.kind {
            Kind::Whole(operand) => values_of(operand)?,
            Kind::Operator(op, sides) => {
                let mut result = sides[0].work_out(cx, values_of)?;
                cx.operate_on_operands(*op, &mut result, sides[1].work_out(cx, values_of)?, false);
                result
            }
            Kind::Call(id, args) => {
                let args = args.iter().map(|arg| arg.work_out(cx, values_of));
                cx.call_with_memory(*id, &args.collect::<Result<SmallVec<[_; 3]>, E>>()?)
            }
        })
    }
}
