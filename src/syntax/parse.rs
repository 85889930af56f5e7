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
use super::{Call, Cell, Expr, ExprKind, NameResolver, Op, Signature, Span, Unary};
use crate::value::{Array, Lang, LimitExceeded, Limits, Scalar, Text, typed};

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
    pub message: String,
    pub help: Option<String>,
}

pub(super) type Attempt<T> = Result<T, Box<SyntaxError>>;

pub fn parse(text: &str, source: Source) -> Attempt<Expr> {
    let read = |source| Parser { text, rest: text, source, depth: 0, locals: Vec::new() }.formula();
    read(source).map_err(|mut error| {
        let (lang, name, flag) =
            source.lang.pick((Lang::It, "Italian", "it"), (Lang::En, "English", "en"));
        if source.typed && read(Source { lang, ..source }).is_ok() {
            error.help = Some(format!("the formula is in {name}: use --lang {flag}"));
        }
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
    fn peek(&self) -> (Option<char>, &'a str) {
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
    pub fn fault<T>(&self, start: u32, message: impl ToString) -> Attempt<T> {
        let span = Span { start, end: self.place() };
        Err(Box::new(SyntaxError { span, message: message.to_string(), help: None }))
    }

    pub fn expected<T>(&mut self, what: &str) -> Attempt<T> {
        let Some(next) = self.skip_spaces() else {
            return self.fault(self.place(), format!("expected {what}, but the formula ends"));
        };
        let start = self.place();
        if self.take(token::word).is_none() {
            self.eat(next);
        }
        let found = &self.text[start as usize..self.place() as usize];
        self.fault(start, format!("expected {what}, found `{found}`"))
    }

    fn formula(&mut self) -> Attempt<Expr> {
        let longest = self.source.limits.formula_length.min(u32::MAX.into());
        if self.text.len() as u64 > longest && self.text.chars().count() as u64 > longest {
            return self.fault(0, LimitExceeded("formula_length", longest));
        }
        let braces = self.peek().1.starts_with("{=") && self.eat('{');
        self.eat('=');
        let expr = self.union()?;
        if braces && !self.eat('}') {
            return self.expected("`}`");
        }
        if self.skip_spaces().is_some() { self.expected("an operator") } else { Ok(expr) }
    }

    /// Counts one more level of brackets or signs. The count bounds every later walk of the tree.
    fn deepen(&mut self) -> Attempt<()> {
        self.depth += 1;
        let deepest = self.source.limits.nesting.min(500);
        if self.depth > deepest {
            self.fault(self.place(), LimitExceeded("nesting", deepest))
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
            return self.fault(span.start, "only references can be joined like this");
        }
        Ok(Expr { span, kind: ExprKind::Chain(Box::new(first), rest.into()) })
    }

    fn union(&mut self) -> Attempt<Expr> {
        let first = self.infix(0)?;
        let mark = self.source.lang.list_mark();
        self.chain(first, |p| Ok(if p.eat(mark) { Some((Op::Union, p.infix(0)?)) } else { None }))
    }

    /// Operators that bind tighter than `floor`. Each takes all that is on its left.
    fn infix(&mut self, floor: u8) -> Attempt<Expr> {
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
                return self.expected("`)`");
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

    fn constant(&mut self) -> Attempt<Scalar> {
        let (lang, start) = (self.source.lang, self.place());
        if let Some(n) = self.take(|i| token::number(i, lang)) {
            // Excel keeps 15 digits of what is typed.
            let digits = &self.text[start as usize..self.place() as usize];
            let cut = (self.source.typed && digits.len() > 15).then(|| typed::amount(digits, lang));
            let n = cut.flatten().unwrap_or(n);
            return if n.is_finite() {
                Ok(n.into())
            } else {
                self.fault(start, "the number is too large")
            };
        }
        if self.rest.starts_with(['"', '“', '”', '„']) {
            let text = self.take(token::string);
            self.rest = if text.is_some() { self.rest } else { "" };
            return text.map_or_else(
                || self.fault(start, "the text has no closing quote"),
                |t| Ok(t.into()),
            );
        }
        let letters = self.rest.find(|c: char| !c.is_alphabetic()).unwrap_or(self.rest.len());
        if let Some(boolean) = lang.read_bool(&self.rest[..letters]) {
            self.rest = &self.rest[letters..];
            return Ok(boolean.into());
        }
        self.take(|i| token::error(i, lang))
            .map_or_else(|| self.expected("a value"), |e| Ok(e.into()))
    }

    fn array(&mut self) -> Attempt<Array> {
        let (start, mut values, mut cols) = (self.place() - 1, Vec::new(), None);
        let between_columns = self.source.lang.pick(",", "\\.");
        for row in 1.. {
            loop {
                let negative = MINUS.chars().any(|c| self.eat(c)) || self.eat('+') && self.eat('-');
                self.skip_spaces();
                values.push(match self.constant()? {
                    Scalar::Number(n) if negative => (-n).into(),
                    _ if negative => return self.fault(start, "only a number can have a sign"),
                    value => value,
                });
                if !between_columns.chars().any(|c| self.eat(c)) {
                    break;
                }
            }
            if values.len() != row * *cols.get_or_insert(values.len()) {
                return self.fault(start, "the rows of an array must be equally long");
            } else if self.eat('}') {
                break;
            } else if !self.eat(';') {
                return self.expected("`}`");
            }
        }
        Ok(Array::new(cols.unwrap_or(1), values))
    }

    pub fn call(
        &mut self,
        start: u32,
        id: u16,
        signature: &'static Signature,
    ) -> Attempt<ExprKind> {
        let args = self.arguments(Some(signature.name))?;
        let binders = args.iter().filter(|arg| matches!(arg.kind, ExprKind::Binder { .. })).count();
        let named = match signature.name {
            "LET" => args.len() == 2 * binders + 1 && binders > 0,
            "LAMBDA" => args.len() == binders + 1,
            _ => true,
        };
        if !named || !signature.accepts(args.len()) {
            let (lang, count) = (self.source.lang, args.len());
            let plural = if count == 1 { "" } else { "s" };
            let these =
                if named { format!("{count} argument{plural}") } else { "these arguments".into() };
            let message = format!("{} does not take {these}", signature.name_in(lang));
            let help = format!("write {}", signature.usage(lang));
            return self
                .fault(start, message)
                .map_err(|e| Box::new(SyntaxError { help: Some(help), ..*e }));
        }
        Ok(ExprKind::Call(Call { id, signature, args: args.into() }))
    }

    pub fn arguments(&mut self, function: Option<&str>) -> Attempt<Vec<Expr>> {
        let (mark, scope, mut args) = (self.source.lang.list_mark(), self.locals.len(), Vec::new());
        self.eat('(');
        let mut more = !self.eat(')');
        while more {
            let is_let = function == Some("LET");
            let may_bind = function == Some("LAMBDA") || is_let && args.len() % 2 == 0;
            let (next, start) = (self.skip_spaces(), self.place());
            args.push(match may_bind.then(|| self.binder()).flatten() {
                Some(binder) => self.node(start, binder),
                None if next == Some(mark) || next == Some(')') => {
                    self.node(start, ExprKind::Omitted)
                }
                None => self.infix(0)?,
            });
            // A LET name is in scope only after its value.
            let bound = args.len().checked_sub(1 + usize::from(is_let)).map(|i| &args[i].kind);
            if let Some(ExprKind::Binder { name, .. }) = bound {
                self.locals.push(name.clone());
            }
            more = self.eat(mark);
            if !more && !self.eat(')') {
                return self.expected(&format!("`{mark}` or `)`"));
            }
        }
        self.locals.truncate(scope);
        Ok(args)
    }

    /// A lone name with another argument after it.
    fn binder(&mut self) -> Option<ExprKind> {
        let before = self.rest;
        let bracket = self.eat('[');
        let is_cell = token::reference(self.rest, self.source.at, false).is_ok();
        let name = self.take(token::word).filter(|_| !is_cell && (!bracket || self.eat(']')));
        let Some(name) = name.filter(|_| self.peek().0 == Some(self.source.lang.list_mark()))
        else {
            self.rest = before;
            return None;
        };
        let optional = bracket || name.starts_with("_xlop.");
        Some(ExprKind::Binder { name: super::reference::bare(name).into(), optional })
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
