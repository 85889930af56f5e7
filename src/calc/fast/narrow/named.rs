//! A mask that `LET` gives a name, as in `LET(mine,A:A=x,SUM(FILTER(B:B,mine)))`.
//!
//! All that it is made of is evaluated where it is named, as the plain way does. But its rows are
//! gone through only for a function that cannot be narrowed.

use std::sync::OnceLock;

use super::mask::{Part, has_comparison};
use crate::calc::fast::SpeedUp;
use crate::calc::lambda::Binding;
use crate::calc::{Cx, Operand};
use crate::syntax::{Expr, ExprKind};

pub struct NamedMask {
    part: Part,
    in_full: OnceLock<Operand>,
}

impl NamedMask {
    /// Its values in all the rows.
    pub fn value(&self, cx: &Cx) -> Operand {
        if let Some(value) = self.in_full.get() {
            return value.clone();
        }
        SpeedUp::NamedMaskInFull.used();
        let value = self.part.on_all_rows(&cx.with_arrays());
        cx.watch(&value);
        // A `LAMBDA` can carry the name beyond an attempt whose results are thrown away.
        if cx.is_spoiled() { value } else { self.in_full.get_or_init(|| value).clone() }
    }
}

impl Cx<'_> {
    /// What a name's formula comes to, if that is a mask.
    #[inline]
    pub(in crate::calc) fn bind_mask(&self, expr: &Expr) -> Option<Binding> {
        if !has_comparison(self, expr) {
            return None;
        }
        let is_long = |part: &Part| self.caches(part.length());
        let address = std::ptr::from_ref(expr).addr();
        let part = self.try_narrowing(address, || Part::new(self, expr), is_long)?;
        Some(if is_long(&part) {
            Binding::Mask(Box::new(NamedMask { part, in_full: OnceLock::new() }))
        } else {
            // What it is made of may have been costly, and is not evaluated a second time.
            Binding::Value(part.on_all_rows(self))
        })
    }

    /// The mask that an expression is the name of.
    pub(super) fn mask_named(&self, expr: &Expr) -> Option<&Part> {
        let ExprKind::Local { depth, .. } = expr.kind else { return None };
        let Binding::Mask(mask) = self.scope.get(depth)? else { return None };
        Some(&mask.part)
    }
}
