//! The types that a function's parameters can have.
//!
//! | Type | Takes |
//! |---|---|
//! | `f64`, `i64`, `bool`, `Text` | one value, coerced; `i64` drops the fraction |
//! | `Scalar`, `&Scalar` | one value as it is |
//! | `Criterion` | one value, read as a test such as `">3"`; an error is a test like any other |
//! | `Res<T>` | `T`, or the error that would have been the result |
//! | `Grid` | the values of a range or an array, or one value |
//! | `Area` | a reference, unread |
//! | `&Operand` | anything, unread |
//! | `Whole` | the same, worked out as an array formula |
//! | `Lambda` | a `LAMBDA` or the name of a function |
//! | `Lazy` | nothing until it is asked |
//! | `Option<T>` | `None` when left out or left empty |
//! | `OrBlank<T>` | `None` when left out; a blank when left empty |
//! | `Rest<T>`, `Rest<(T, U)>` | all further arguments; in an `Option` there may be none |
//!
//! Where one value is taken, an array makes the function run once for each of its values. An
//! error in an argument is the result, unless the type is `Res<T>`, `&Operand` or `Whole`.

use std::marker::PhantomData;
use std::sync::Arc;

use super::{Args, Criterion, Cx, Event, Grid, Lambda, Operand};
use crate::syntax::{Area, Expr, ExprKind, Need, Takes};
use crate::value::{BLANK, ErrorValue, Res, Scalar, Text};

pub trait Param<'a>: Sized {
    const TAKES: &'static [Takes] = &[Takes::One];
    const NEED: Need = Need::Required;

    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self>;
}

impl Args<'_> {
    /// The argument of a parameter that takes one value.
    #[inline]
    pub fn one(&self, index: usize) -> &Scalar {
        if let Operand::One(value) = &self.values[index] { value } else { &BLANK }
    }
}

macro_rules! params {
    ($($type:ty, $takes:ident, |$cx:tt, $args:ident, $index:ident| $take:expr;)*) => {$(
        impl<'a> Param<'a> for $type {
            const TAKES: &'static [Takes] = &[Takes::$takes];

            #[inline]
            fn take($cx: &'a Cx<'a>, $args: &'a Args<'a>, $index: usize) -> Res<Self> {
                $take
            }
        }
    )*};
}

params! {
    f64, One, |cx, args, index| cx.number(args.one(index));
    // Kept well inside the type, so that no sum or difference of arguments overflows.
    i64, One, |cx, args, index| cx.number(args.one(index)).map(|n| n.clamp(-1e18, 1e18) as i64);
    bool, One, |cx, args, index| cx.boolean(args.one(index));
    Text, One, |cx, args, index| cx.string(args.one(index));
    Scalar, One, |_, args, index| args.one(index).ok().cloned();
    &'a Scalar, One, |_, args, index| args.one(index).ok();
    Criterion, One, |cx, args, index| Ok(Criterion::new(args.one(index), cx.locale));
    &'a Operand, Any, |_, args, index| Ok(&args.values[index]);
    Whole<'a>, Array, |_, args, index| Ok(Whole(&args.values[index]));
    Area, Any, |_, args, index| match args.values[index].areas()? {
        [area] => Ok(*area),
        _ => Err(ErrorValue::Value),
    };
    Grid<'a>, Array, |cx, args, index| {
        let grid = cx.grid(&args.values[index])?;
        if let Operand::One(value) = &args.values[index] {
            value.ok()?;
        }
        // So the function may go through it row by row.
        cx.check_array_size(grid.rows(), grid.cols()).map(|_| grid)
    };
    Lambda, Any, |_, args, index| match &args.values[index] {
        Operand::Lambda(lambda) => Ok(lambda.clone()),
        other => other.areas().and(Err(ErrorValue::Value)),
    };
    Lazy<'a>, Lazy, |cx, args, index| Ok(Lazy { cx, args, index });
}

pub struct Whole<'a>(pub &'a Operand);

#[derive(Clone, Copy)]
pub struct Lazy<'a> {
    cx: &'a Cx<'a>,
    args: &'a Args<'a>,
    index: usize,
}

impl<'a> Lazy<'a> {
    /// A reference stays a reference, and an argument left empty is 0.
    #[inline]
    pub fn eval(self) -> Operand {
        match self.args.exprs.map(|exprs| &exprs[self.index]) {
            Some(Expr { kind: ExprKind::Omitted, .. }) => 0.0.into(),
            Some(expr) => {
                self.cx.tell(Event::Chosen(expr.span));
                self.cx.eval(expr)
            }
            None => self.args.values[self.index].clone(),
        }
    }

    /// The value or array that decides a choice. In a legacy formula that is one cell of a
    /// range even inside `SUMPRODUCT`.
    #[inline(always)]
    pub fn decide(self) -> Operand {
        let same = self.cx.arrays == self.cx.array_formula;
        let cx = if same { self.cx } else { &Cx { arrays: self.cx.array_formula, ..*self.cx } };
        let given = || cx.values(self.args.values[self.index].clone());
        self.args.exprs.map_or_else(given, |exprs| cx.value(&exprs[self.index]))
    }

    /// All the arguments of the call, as they are written.
    pub fn written(self) -> Res<&'a Arc<[Expr]>> {
        self.args.exprs.ok_or(ErrorValue::Value)
    }
}

impl<'a, T: Param<'a>> Param<'a> for Res<T> {
    const TAKES: &'static [Takes] = T::TAKES;

    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        Ok(T::take(cx, args, index))
    }
}

impl<'a, T: Param<'a>> Param<'a> for Option<T> {
    const TAKES: &'static [Takes] = T::TAKES;
    const NEED: Need =
        if matches!(T::NEED, Need::OneOrMore) { Need::ZeroOrMore } else { Need::Optional };

    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        match args.values.get(index) {
            None => Ok(None),
            Some(Operand::Omitted) if T::NEED == Need::Required && T::TAKES[0] != Takes::Lazy => {
                Ok(None)
            }
            Some(_) => T::take(cx, args, index).map(Some),
        }
    }
}

pub struct OrBlank<T>(pub Option<T>);

impl<'a, T: Param<'a>> Param<'a> for OrBlank<T> {
    const TAKES: &'static [Takes] = T::TAKES;
    const NEED: Need = Need::Optional;

    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        (index < args.values.len()).then(|| T::take(cx, args, index)).transpose().map(Self)
    }
}

impl<'a, T: Param<'a>, U: Param<'a>> Param<'a> for (T, U) {
    const TAKES: &'static [Takes] = &[T::TAKES[0], U::TAKES[0]];

    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        Ok((T::take(cx, args, index)?, U::take(cx, args, index + 1)?))
    }
}

/// An iterator over the remaining arguments.
pub struct Rest<'a, T> {
    cx: &'a Cx<'a>,
    args: &'a Args<'a>,
    index: usize,
    item: PhantomData<T>,
}

impl<'a, T: Param<'a>> Param<'a> for Rest<'a, T> {
    const TAKES: &'static [Takes] = T::TAKES;
    const NEED: Need = Need::OneOrMore;

    #[inline]
    fn take(cx: &'a Cx<'a>, args: &'a Args<'a>, index: usize) -> Res<Self> {
        Ok(Self { cx, args, index, item: PhantomData })
    }
}

impl<'a, T: Param<'a>> Iterator for Rest<'a, T> {
    type Item = Res<T>;

    #[inline]
    fn next(&mut self) -> Option<Res<T>> {
        let index = self.index;
        self.index += T::TAKES.len();
        (self.index <= self.args.values.len()).then(|| T::take(self.cx, self.args, index))
    }
}
