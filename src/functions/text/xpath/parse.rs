//! From an XPath's text to its tree.

/// From the loosest to the tightest. Of two that start alike, the longer comes first.
const OPERATORS: [&[&str]; 7] = [
    &["or"],
    &["and"],
    &["!=", "="],
    &["<=", ">=", "<", ">"],
    &["+", "-"],
    &["*", "div", "mod"],
    &["|"],
];

pub enum Expr<'a> {
    Number(f64),
    Text(&'a str),
    Root,
    Here,
    Operator(&'static str, Box<[Expr<'a>; 2]>),
    Call(&'a str, Vec<Expr<'a>>),
    /// From some nodes, along an axis, to those that pass a test and the predicates.
    Step(Box<Expr<'a>>, &'a str, Test<'a>, Vec<Expr<'a>>),
    Filter(Box<Expr<'a>>, Vec<Expr<'a>>),
}

pub enum Test<'a> {
    Node,
    Text,
    Comment,
    /// An element or an attribute; `*` is any.
    Name(&'a str),
}

/// `None` unless all of `xpath` is one expression.
pub fn parse(xpath: &str) -> Option<Expr<'_>> {
    let mut parser = Parser(xpath);
    parser.expr(0).filter(|_| parser.0.trim().is_empty())
}

/// What is left of the text.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn take(&mut self, word: &str) -> bool {
        let Some(rest) = self.0.trim_start().strip_prefix(word) else { return false };
        self.0 = rest;
        true
    }

    fn run(&mut self, wanted: impl Fn(char) -> bool) -> &'a str {
        let (text, run);
        text = self.0.trim_start();
        (run, self.0) = text.split_at(text.find(|c| !wanted(c)).unwrap_or(text.len()));
        run
    }

    fn name(&mut self) -> &'a str {
        self.run(|c| c.is_alphanumeric() || "-_.".contains(c))
    }

    /// An expression whose operators are of `level` or tighter.
    fn expr(&mut self, level: usize) -> Option<Expr<'a>> {
        let mut left = if self.take("-") {
            Expr::Operator("-", Box::new([Expr::Number(0.0), self.expr(OPERATORS.len() - 1)?]))
        } else {
            self.path()?
        };
        let all = || {
            (level..OPERATORS.len())
                .flat_map(|level| OPERATORS[level].iter().map(move |sign| (level, *sign)))
        };
        while let Some((level, sign)) = all().find(|(_, sign)| self.take(sign)) {
            left = Expr::Operator(sign, Box::new([left, self.expr(level + 1)?]));
        }
        Some(left)
    }

    fn path(&mut self) -> Option<Expr<'a>> {
        let mut path = match self.0.trim_start() {
            rest if rest.starts_with('/') => Expr::Root,
            _ => self.start()?,
        };
        loop {
            if self.take("//") {
                path = Expr::Step(path.into(), "descendant-or-self", Test::Node, Vec::new());
            } else if !self.take("/") || matches!(path, Expr::Root) && self.0.trim().is_empty() {
                return Some(path);
            }
            path = self.step(path)?;
        }
    }

    /// A constant, a call, an expression in brackets or the first step of a relative path.
    fn start(&mut self) -> Option<Expr<'a>> {
        let before = self.0;
        if let Some(quote) = ["'", "\""].into_iter().find(|quote| self.take(quote)) {
            let text;
            (text, self.0) = self.0.split_once(quote)?;
            return Some(Expr::Text(text));
        }
        if let Ok(number) = self.run(|c| c.is_ascii_digit() || c == '.').parse() {
            return Some(Expr::Number(number));
        }
        self.0 = before;
        let name = self.name();
        if matches!(name, "node" | "text" | "comment") || !self.take("(") {
            self.0 = before;
            return self.step(Expr::Here);
        }
        let mut args = Vec::new();
        while !self.take(")") {
            if !args.is_empty() && !self.take(",") {
                return None;
            }
            args.push(self.expr(0)?);
        }
        if !name.is_empty() {
            return Some(Expr::Call(name, args));
        }
        let [inner] = <[Expr; 1]>::try_from(args).ok()?;
        let predicates = self.predicates()?;
        Some(if predicates.is_empty() { inner } else { Expr::Filter(inner.into(), predicates) })
    }

    fn step(&mut self, from: Expr<'a>) -> Option<Expr<'a>> {
        if let Some((_, axis)) =
            [("..", "parent"), (".", "self")].into_iter().find(|(dots, _)| self.take(dots))
        {
            return Some(Expr::Step(from.into(), axis, Test::Node, self.predicates()?));
        }
        let before = self.0;
        let mut axis = self.name();
        if !self.take("::") {
            self.0 = before;
            axis = if self.take("@") { "attribute" } else { "child" };
        }
        let name = if self.take("*") { "*" } else { self.name() };
        let test = match (name, self.take("(") && self.take(")")) {
            ("node", true) => Test::Node,
            ("text", true) => Test::Text,
            ("comment", true) => Test::Comment,
            ("", _) | (_, true) => return None,
            _ => Test::Name(name),
        };
        Some(Expr::Step(from.into(), axis, test, self.predicates()?))
    }

    fn predicates(&mut self) -> Option<Vec<Expr<'a>>> {
        let mut predicates = Vec::new();
        while self.take("[") {
            predicates.push(self.expr(0).filter(|_| self.take("]"))?);
        }
        Some(predicates)
    }
}
