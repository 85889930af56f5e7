//! A function is one declaration. This is the macro that reads it.

use std::sync::Arc;

use super::fast::Reducer;
use super::{Cx, Lambda, Operand};
use crate::syntax::{Area, Expr, FunctionNames, Returns, Signature};
use crate::value::{Array, Scalar, Text};

/// The arguments of one call. `values` has a placeholder for a lazy one, unless there are no
/// `exprs` because the function was handed over as a value.
pub struct Args<'a> {
    pub values: &'a [Operand],
    pub exprs: Option<&'a Arc<[Expr]>>,
}

pub struct Function {
    pub signature: Signature,
    pub body: fn(&Cx, &Args) -> Operand,
}

/// All functions, handed to the engine by the folder that declares them.
pub struct FunctionTable {
    pub names: FunctionNames,
    functions: Vec<&'static Function>,
    /// What `fast` knows of each.
    pub(super) reducers: Vec<Option<(Reducer, usize)>>,
}

impl FunctionTable {
    pub fn new(functions: Vec<&'static Function>) -> Self {
        Self {
            names: FunctionNames::new(functions.iter().map(|f| &f.signature).collect()),
            reducers: functions.iter().map(|f| Reducer::of(f.signature.name)).collect(),
            functions,
        }
    }

    #[inline]
    pub(super) fn get(&self, id: u16) -> &'static Function {
        self.functions[usize::from(id)]
    }
}

/// What a function's body may return.
pub trait Output: Into<Operand> {
    const RETURNS: Returns = Returns::One;
}

impl Output for f64 {}
impl Output for i64 {}
impl Output for usize {}
impl Output for bool {}
impl Output for Text {}
impl Output for String {}
impl Output for Scalar {}

impl Output for Area {
    const RETURNS: Returns = Returns::Range;
}

impl Output for Array {
    const RETURNS: Returns = Returns::Anything;
}

impl Output for Operand {
    const RETURNS: Returns = Returns::Anything;
}

impl Output for Lambda {
    const RETURNS: Returns = Returns::Anything;
}

impl From<Lambda> for Operand {
    fn from(lambda: Lambda) -> Self {
        Self::Lambda(lambda)
    }
}

/// Declares a file's functions, as plain Rust functions and as its `FUNCTIONS` table.
///
/// The doc comment is the help. `#[name]` holds the English and the Italian name, `#[example]` a
/// formula and its value. One more attribute may follow: `#[toolpak]`, `#[arrays(parameter)]` or
/// `#[choice]`, for [`Signature::toolpak`], [`Signature::sees_arrays`] and [`Returns::Choice`].
///
/// The types of the parameters say how arguments are evaluated and coerced: see
/// [`Param`](super::Param).
macro_rules! functions {
    ($(
        $(#[doc = $about:literal])+
        #[name($name:literal, $italian:literal)]
        #[example($formula:literal, $value:literal)]
        $(#[$flag:ident $(($seeing:ident))?])?
        $visibility:vis fn $id:ident($cx:tt: &Cx $(, $param:ident: $type:ty)* $(,)?) -> Res<$output:ty> $body:block
    )+) => {
        $(
            $(#[doc = $about])+
            #[allow(clippy::too_many_arguments, reason = "Excel decides the parameters")]
            #[inline]
            $visibility fn $id($cx: &$crate::calc::Cx $(, $param: $type)*) -> $crate::value::Res<$output> $body
        )+

        pub static FUNCTIONS: &[$crate::calc::Function] = &[$($crate::calc::Function {
            signature: $crate::syntax::Signature {
                name: $name,
                italian: $italian,
                about: concat!($($about),+).trim_ascii(),
                example: ($formula, $value),
                params: &[$($crate::syntax::Param {
                    name: stringify!($param),
                    takes: <$type as $crate::calc::Param>::TAKES,
                    need: <$type as $crate::calc::Param>::NEED,
                }),*],
                returns: functions!(@returns $output $(, $flag)?),
                toolpak: functions!(@toolpak $($flag)?),
                sees_arrays: concat!($($(stringify!($seeing))?)?),
            },
            body: |cx, _args| {
                let run = || {
                    let mut _places = 0..;
                    $(let $param = $crate::calc::Param::take(cx, _args, _places.next().unwrap_or(0))?;)*
                    $id(cx $(, $param)*)
                };
                run().map_or_else(Into::into, Into::into)
            },
        }),+];
    };
    (@returns $output:ty, choice) => { $crate::syntax::Returns::Choice };
    (@returns $output:ty $(, toolpak)? $(, arrays)?) => { <$output as $crate::calc::Output>::RETURNS };
    (@toolpak toolpak) => { true };
    (@toolpak $($other:ident)?) => { false };
}

pub(crate) use functions;
