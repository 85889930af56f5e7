//! The grammar of a formula.
//!
//! ```text
//! formula   = ["="] union
//! union     = infix {"," infix}
//! infix     = signed {operator signed}       from loosest: = <> < <= > >=, &, + -, * /, ^
//! signed    = {"+" | "-" | "@"} ranges {"%"}
//! ranges    = postfix {(":" | " ") postfix}
//! postfix   = primary {"#" | arguments}
//! primary   = number | string | boolean | error | "{" constants "}" | "(" union ")"
//!           | [sheet "!"] (reference | name | table "[" columns "]") | function arguments
//! arguments = "(" [infix] {"," [infix]} ")"
//! ```
//!
//! Italian writes `;` for `,`, `,` for the decimal point, and `\` or `.` between the columns
//! of an array.

use std::sync::Arc;

use super::token::{self, MINUS, Parsed};
use super::{Cell, Expr, ExprKind, NameResolver, Op, Span, Unary};
use crate::value::{Lang, Limit, LimitExceeded, Limits, Message, Remedy, Scalar, Text, message};

/// Where a formula comes from.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub resolver: &'a dyn NameResolver,
    pub lang: Lang,
    pub at: Cell,
    pub limits: &'a Limits,
    /// A person typed it, so an unknown function is a mistake. In a file it is a macro.
    pub typed: bool,
    pub r1c1: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct SyntaxError {
    pub span: Span,
    pub message: Message,
    pub help: Option<Message>,
    pub remedy: Option<Remedy>,
    /// The formula may be right, but it refers to a file whose values are not at hand.
    pub other_file: Option<Text>,
}

pub(super) type Attempt<T> = Result<T, Box<SyntaxError>>;

pub(super) fn read(text: &str, source: Source) -> Attempt<Expr> {
    Parser { text, rest: text, source, depth: 0, locals: Vec::new() }.formula()
}

pub fn parse(text: &str, source: Source) -> Attempt<Expr> {
    read(text, source).map_err(|mut error| {
        let lang = source.lang.other();
        if source.typed && read(text, Source { lang, ..source }).is_ok() {
            let help = match lang {
                Lang::En => message!("the formula is in English", "la formula è in inglese"),
                Lang::It => message!("the formula is in Italian", "la formula è in italiano"),
            };
            (error.help, error.remedy) = (Some(help), Some(Remedy::Lang(lang)));
        }
        super::commas::add_help(&mut error, text, source);
        error
    })
}

pub(super) struct Parser<'a> {
    pub text: &'a str,
    pub rest: &'a str,
    pub source: Source<'a>,
    depth: u64,
    /// The `LET` and `LAMBDA` names in scope, innermost last.
    pub locals: Vec<Text>,
}

impl<'a> Parser<'a> {
    pub fn place(&self) -> u32 {
        (self.text.len() - self.rest.len()) as u32
    }

    /// Moves past a token, if it is there.
    pub fn take<T>(&mut self, token: impl FnOnce(&'a str) -> Parsed<'a, T>) -> Option<T> {
        let (rest, found) = token(self.rest).ok()?;
        self.rest = rest;
        Some(found)
    }

    /// The next character that is not a space, and the text from it on.
    pub fn peek(&self) -> (Option<char>, &'a str) {
        if let Some(&next @ b'!'..=b'~') = self.rest.as_bytes().first() {
            return (Some(next.into()), self.rest);
        }
        let rest = self.rest.trim_start_matches(token::is_space);
        (rest.chars().next(), rest)
    }

    pub fn skip_spaces(&mut self) -> Option<char> {
        let next;
        (next, self.rest) = self.peek();
        next
    }

    /// Moves past `wanted` and the spaces before it, if it is there.
    pub fn eat(&mut self, wanted: char) -> bool {
        self.peek().1.strip_prefix(wanted).map(|rest| self.rest = rest).is_some()
    }

    pub fn node(&self, start: u32, kind: ExprKind) -> Expr {
        Expr { kind, span: Span { start, end: self.place() } }
    }

    /// A fault in the text from `start` up to here.
    pub fn error(&self, start: u32, message: Message) -> SyntaxError {
        let span = Span { start, end: self.place() };
        SyntaxError { span, message, help: None, remedy: None, other_file: None }
    }

    pub fn fault<T>(&self, start: u32, message: Message) -> Attempt<T> {
        Err(Box::new(self.error(start, message)))
    }

    fn over_limit<T>(&self, start: u32, exceeded: LimitExceeded) -> Attempt<T> {
        let remedy = Some(Remedy::RaiseLimit(exceeded.0.name()));
        Err(Box::new(SyntaxError { remedy, ..self.error(start, exceeded.into()) }))
    }

    pub fn expected<T>(&mut self, what: Message) -> Attempt<T> {
        let Some(next) = self.skip_spaces() else {
            let ends = message!(
                "expected {}, but the formula ends",
                "ci vuole {}, ma la formula finisce",
                what
            );
            return self.fault(self.place(), ends);
        };
        let start = self.place();
        if self.take(token::word).is_none() {
            self.eat(next);
        }
        let found = &self.text[start as usize..self.place() as usize];
        self.fault(
            start,
            message!("expected {}, found `{found}`", "ci vuole {}, ma c'è `{found}`", what),
        )
    }

    fn formula(&mut self) -> Attempt<Expr> {
        let longest = self.source.limits.formula_length.min(u32::MAX.into());
        if self.text.len() as u64 > longest && self.text.chars().count() as u64 > longest {
            return self.over_limit(0, LimitExceeded(Limit::FormulaLength, longest));
        }
        let braces = self.peek().1.starts_with("{=") && self.eat('{');
        self.eat('=');
        let expr = self.union()?;
        if braces && !self.eat('}') {
            return self.expected("`}`".into());
        }
        if self.skip_spaces().is_some() {
            self.expected(message!("an operator", "un operatore"))
        } else {
            Ok(expr)
        }
    }

    /// Counts one more level of brackets or signs. The count bounds every later walk of the tree.
    fn deepen(&mut self) -> Attempt<()> {
        self.depth += 1;
        let deepest = self.source.limits.nesting.min(500);
        if self.depth > deepest {
            self.over_limit(self.place(), LimitExceeded(Limit::Nesting, deepest))
        } else {
            Ok(())
        }
    }

    /// `first`, then operands for as long as `next` finds an operator and one of them.
    #[inline(always)]
    fn chain(
        &mut self,
        first: Expr,
        mut next: impl FnMut(&mut Self) -> Attempt<Option<(Op, Expr)>>,
    ) -> Attempt<Expr> {
        let Some(link) = next(self)? else { return Ok(first) };
        let mut rest = vec![link];
        while let Some(link) = next(self)? {
            rest.push(link);
        }
        let (op, last) = &rest[rest.len() - 1];
        let span = first.span.to(last.span);
        if op.joins_references()
            && !rest.iter().map(|link| &link.1).chain([&first]).all(may_be_reference)
        {
            let cause = message!(
                "only references can be joined like this",
                "solo i riferimenti si possono unire così"
            );
            return self.fault(span.start, cause);
        }
        Ok(Expr { span, kind: ExprKind::Chain(Box::new(first), rest.into()) })
    }

    fn union(&mut self) -> Attempt<Expr> {
        let first = self.infix(0)?;
        let mark = self.source.lang.list_mark();
        self.chain(first, |p| Ok(if p.eat(mark) { Some((Op::Union, p.infix(0)?)) } else { None }))
    }

    /// Operators that bind tighter than `floor`. Each takes all that is on its left.
    pub fn infix(&mut self, floor: u8) -> Attempt<Expr> {
        let depth = self.depth;
        let first = if depth < 16 {
            self.signed()
        } else {
            stacker::maybe_grow(64 << 10, 1 << 20, || self.signed())
        }?;
        self.depth = depth;
        self.chain(first, |p| match token::operator(p.peek().1) {
            Ok((rest, op)) if op.precedence() > floor => {
                p.rest = rest;
                Ok(Some((op, p.infix(op.precedence())?)))
            }
            _ => Ok(None),
        })
    }

    fn signed(&mut self) -> Attempt<Expr> {
        let mut expr = self.prefixed()?;
        while self.eat('%') {
            self.deepen()?;
            expr = self.node(expr.span.start, ExprKind::Unary(Unary::Percent, Box::new(expr)));
        }
        Ok(expr)
    }

    fn prefixed(&mut self) -> Attempt<Expr> {
        self.deepen()?;
        let (sign, op) = match self.skip_spaces() {
            Some(c @ '+') => (c, Unary::Plus),
            Some(c @ '@') => (c, Unary::Single),
            Some(c) if !c.is_alphanumeric() && MINUS.contains(c) => (c, Unary::Minus),
            _ => return self.intersection(),
        };
        let start = self.place();
        self.eat(sign);
        let inner = self.prefixed()?;
        Ok(self.node(start, ExprKind::Unary(op, Box::new(inner))))
    }

    fn intersection(&mut self) -> Attempt<Expr> {
        let first = self.range()?;
        let joins = may_be_reference(&first);
        self.chain(first, |p| {
            let (next, rest) = p.peek();
            let starts = next.is_some_and(|c| token::is_word(c) || "$'(".contains(c));
            let spaced = rest.len() < p.rest.len();
            Ok(if joins && spaced && starts { Some((Op::Intersect, p.range()?)) } else { None })
        })
    }

    fn range(&mut self) -> Attempt<Expr> {
        let first = self.postfix()?;
        self.chain(first, |p| Ok(if p.eat(':') { Some((Op::Range, p.postfix()?)) } else { None }))
    }

    fn postfix(&mut self) -> Attempt<Expr> {
        let depth = self.depth;
        let mut expr = self.primary()?;
        let start = expr.span.start;
        while may_be_reference(&expr) && self.rest.starts_with(['#', '(']) {
            self.deepen()?;
            let kind = if self.eat('#') {
                ExprKind::Unary(Unary::Spill, Box::new(expr))
            } else {
                ExprKind::Apply([expr].into_iter().chain(self.arguments(None)?).collect())
            };
            expr = self.node(start, kind);
        }
        self.depth = depth;
        Ok(expr)
    }

    fn primary(&mut self) -> Attempt<Expr> {
        let (next, start) = (self.skip_spaces(), self.place());
        let kind = if next == Some('(') && self.eat('(') {
            let inner = self.union()?;
            if !self.eat(')') {
                return self.expected("`)`".into());
            }
            ExprKind::Brackets(Box::new(inner))
        } else if next == Some('{') && self.eat('{') {
            ExprKind::Array(Arc::new(self.array()?))
        } else if let Some(kind) = self.named()? {
            kind
        } else {
            ExprKind::Value(self.constant()?)
        };
        Ok(self.node(start, kind))
    }
}

fn may_be_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Value(value) => matches!(value, Scalar::Error(_)),
        ExprKind::Unary(op, _) => matches!(op, Unary::Spill | Unary::Single),
        ExprKind::Chain(_, rest) => rest[0].0.joins_references(),
        ExprKind::Array(_) | ExprKind::Omitted => false,
        _ => true,
    }
}
