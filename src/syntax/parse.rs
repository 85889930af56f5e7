//! The grammar of a formula.
//!
//! ```text
//! formula      = ["="] union
//! union        = infix {"," infix}
//! infix        = percent {operator percent}    from loosest: = <> < <= > >=, &, + -, * /, ^
//! percent      = signed {"%"}
//! signed       = {"+" | "-" | "@"} intersection
//! intersection = range {" " range}
//! range        = postfix {":" postfix}
//! postfix      = primary {"#" | arguments}
//! primary      = number | string | boolean | error | "{" constants "}" | "(" union ")"
//!              | [sheet "!"] (reference | name | table "[" columns "]") | function arguments
//! arguments    = "(" [infix] {"," [infix]} ")"
//! ```
//!
//! Each rule is the method of that name. `constant`, `reference`, `table` and `call` read the parts
//! of a primary, and `token` the smallest pieces.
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
    /// The formula's cell, which its references are relative to.
    pub at: Cell,
    pub limits: &'a Limits,
    /// A person typed it, so an unknown function is a mistake. In a file it is a macro.
    pub typed: bool,
    /// Its references are written as `R1C1`.
    pub r1c1: bool,
}

impl<'a> Source<'a> {
    /// For a formula that a person has typed in `at`.
    pub fn typed(resolver: &'a dyn NameResolver, lang: Lang, at: Cell, limits: &'a Limits) -> Self {
        Self { resolver, lang, at, limits, typed: true, r1c1: false }
    }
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

/// However high the `nesting` limit is set, a walk of a tree must fit on the stack.
const DEEPEST: u64 = 500;

/// [`parse`], without looking for help with an error.
pub(super) fn read(text: &str, source: Source) -> Attempt<Expr> {
    Parser { text, rest: text, source, depth: 0, locals: Vec::new() }.formula()
}

/// The tree of a formula. If it was typed in the other language, the error says so.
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
    /// What is still to be read of `text`.
    pub rest: &'a str,
    pub source: Source<'a>,
    /// The levels of brackets, calls and signs that are open.
    depth: u64,
    /// The `LET` and `LAMBDA` names in scope, innermost last.
    pub locals: Vec<Text>,
}

impl<'a> Parser<'a> {
    /// How many bytes have been read.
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
        // Most often it is a visible ASCII character.
        if let Some(&next @ b'!'..=b'~') = self.rest.as_bytes().first() {
            return (Some(next.into()), self.rest);
        }
        let rest = self.rest.trim_start_matches(token::is_space);
        (rest.chars().next(), rest)
    }

    /// Moves past spaces, and gives the next character.
    pub fn skip_spaces(&mut self) -> Option<char> {
        let next;
        (next, self.rest) = self.peek();
        next
    }

    /// Moves past `wanted` and the spaces before it, if it is there.
    pub fn eat(&mut self, wanted: char) -> bool {
        let Some(rest) = self.peek().1.strip_prefix(wanted) else { return false };
        self.rest = rest;
        true
    }

    /// The part of the tree whose text runs from `start` up to here.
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

    /// The error for a place where `what` should have come.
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
        // `{=...}` is how Excel shows an array formula, and people paste it so.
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
        let limit = self.source.limits.nesting;
        if self.depth <= limit.min(DEEPEST) {
            Ok(())
        } else if limit < DEEPEST {
            self.over_limit(self.place(), LimitExceeded(Limit::Nesting, limit))
        } else {
            // Raising the limit would not help, so that is not offered.
            self.fault(self.place(), LimitExceeded(Limit::Nesting, DEEPEST).into())
        }
    }

    /// `first`, and each operator with its operand that `next` finds. `first` alone if there is none.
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
        let operands = || rest.iter().map(|(_, operand)| operand).chain([&first]);
        if op.joins_references() && !operands().all(may_be_reference) {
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
        // Only a deep formula can run out of stack, so the others are spared the check.
        let first = if depth < 16 {
            self.percent()
        } else {
            stacker::maybe_grow(64 << 10, 1 << 20, || self.percent())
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

    fn percent(&mut self) -> Attempt<Expr> {
        let mut expr = self.signed()?;
        while self.eat('%') {
            self.deepen()?;
            expr = self.node(expr.span.start, ExprKind::Unary(Unary::Percent, Box::new(expr)));
        }
        Ok(expr)
    }

    fn signed(&mut self) -> Attempt<Expr> {
        self.deepen()?;
        let (sign, op) = match self.skip_spaces() {
            Some(c @ '+') => (c, Unary::Plus),
            Some(c @ '@') => (c, Unary::Single),
            Some(c) if !c.is_alphanumeric() && MINUS.contains(c) => (c, Unary::Minus),
            _ => return self.intersection(),
        };
        let start = self.place();
        self.eat(sign);
        let inner = self.signed()?;
        Ok(self.node(start, ExprKind::Unary(op, Box::new(inner))))
    }

    fn intersection(&mut self) -> Attempt<Expr> {
        let first = self.range()?;
        let may_intersect = may_be_reference(&first);
        self.chain(first, |p| {
            let (next, rest) = p.peek();
            let after_space = rest.len() < p.rest.len();
            let starts_reference = |c| token::is_word(c) || "$'(".contains(c);
            if may_intersect && after_space && next.is_some_and(starts_reference) {
                Ok(Some((Op::Intersect, p.range()?)))
            } else {
                Ok(None)
            }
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
        self.skip_spaces();
        let start = self.place();
        let kind = if self.eat('(') {
            let inner = self.union()?;
            if !self.eat(')') {
                return self.expected("`)`".into());
            }
            ExprKind::Brackets(Box::new(inner))
        } else if self.eat('{') {
            ExprKind::Array(Arc::new(self.array()?))
        } else if let Some(kind) = self.named()? {
            kind
        } else {
            ExprKind::Value(self.constant()?)
        };
        Ok(self.node(start, kind))
    }
}

/// Whether a part could give a reference. `#REF!` could, since it stands where one was.
fn may_be_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Value(value) => matches!(value, Scalar::Error(_)),
        ExprKind::Unary(op, _) => matches!(op, Unary::Spill | Unary::Single),
        ExprKind::Chain(_, rest) => rest[0].0.joins_references(),
        ExprKind::Array(_) | ExprKind::Omitted => false,
        _ => true,
    }
}
