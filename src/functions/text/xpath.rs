//! XPath 1.0 for `FILTERXML`, without variables and namespace prefixes.

use roxmltree::{Document, Node};

use crate::calc::Cx;
use crate::value::{ErrorValue, Res, message};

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

/// The text of each node that `xpath` picks, in the document's order.
pub fn select(cx: &Cx, document: &Document, xpath: &str) -> Res<Vec<String>> {
    let mut parser = Parser(xpath);
    let expr = parser.expr(0).filter(|_| parser.0.trim().is_empty());
    let expr = expr.ok_or_else(|| {
        cx.unsupported(message!(
            "FILTERXML cannot read the XPath {xpath}",
            "FILTRO.XML non sa leggere l'XPath {xpath}"
        ))
    })?;
    let focus = Focus { cx, item: Item(document.root(), None), position: 1, size: 1 };
    focus.nodes(&expr)?.iter().map(|item| item.text(cx)).collect()
}

enum Expr<'a> {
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

enum Test<'a> {
    Node,
    Text,
    Comment,
    /// An element or an attribute; `*` is any.
    Name(&'a str),
}

struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    fn take(&mut self, word: &str) -> bool {
        self.0.trim_start().strip_prefix(word).map(|rest| self.0 = rest).is_some()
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
            (args.is_empty() || self.take(",")).then_some(())?;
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

/// A node, or its nth attribute.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Item<'a>(Node<'a, 'a>, Option<usize>);

impl<'a> Item<'a> {
    fn attribute(self) -> Option<roxmltree::Attribute<'a, 'a>> {
        self.0.attributes().nth(self.1?)
    }

    fn name(self) -> &'a str {
        self.attribute().map_or(self.0.tag_name().name(), |attribute| attribute.name())
    }

    fn text(self, cx: &Cx) -> Res<String> {
        let texts = self
            .0
            .descendants()
            .filter(|node| node.is_text() || *node == self.0 && node.is_comment());
        let own = || texts.filter_map(|node| node.text()).collect();
        let text: String = self.attribute().map_or_else(own, |attribute| attribute.value().into());
        cx.charge_work((4 + text.len() + self.0.descendants().len()) as u64).map(|()| text)
    }

    /// What lies along an axis, the nearest first.
    fn along(self, axis: &str) -> Option<Vec<Self>> {
        let Self(node, attribute) = self;
        let all = node.document().descendants();
        let nodes: Vec<_> = match (axis, attribute) {
            ("self", _) | ("descendant-or-self", Some(_)) => return Some(vec![self]),
            ("attribute", None) => {
                return Some((0..node.attributes().len()).map(|n| Self(node, Some(n))).collect());
            }
            ("parent", Some(_)) => vec![node],
            ("ancestor", Some(_)) | ("ancestor-or-self", _) => node.ancestors().collect(),
            (
                "attribute" | "child" | "descendant" | "following-sibling" | "preceding-sibling",
                Some(_),
            ) => Vec::new(),
            ("child", _) => node.children().collect(),
            ("parent", _) => node.parent().into_iter().collect(),
            ("ancestor", _) => node.ancestors().skip(1).collect(),
            ("descendant", _) => node.descendants().skip(1).collect(),
            ("descendant-or-self", _) => node.descendants().collect(),
            ("following-sibling", _) => node.next_siblings().skip(1).collect(),
            ("preceding-sibling", _) => node.prev_siblings().skip(1).collect(),
            ("following", _) => {
                all.skip(node.id().get_usize() + node.descendants().len()).collect()
            }
            ("preceding", _) => {
                let ends_before = |other: &Node| {
                    other.id().get_usize() + other.descendants().len() <= node.id().get_usize()
                };
                all.rev().filter(ends_before).collect()
            }
            _ => return None,
        };
        Some(nodes.into_iter().map(|node| Self(node, None)).collect())
    }

    fn passes(self, test: &Test) -> bool {
        match (test, self.attribute()) {
            (Test::Node, _) => true,
            (Test::Text, _) => {
                self.0.is_text() && !self.0.text().unwrap_or("").trim_ascii().is_empty()
            }
            (Test::Comment, _) => self.0.is_comment(),
            (Test::Name(name), _) => self.0.is_element() && (*name == "*" || *name == self.name()),
        }
    }
}

enum Value<'a> {
    Nodes(Vec<Item<'a>>),
    Number(f64),
    Text(String),
    Bool(bool),
}

impl Value<'_> {
    fn holds(&self) -> bool {
        match self {
            Self::Nodes(items) => !items.is_empty(),
            Self::Number(n) => *n != 0.0 && !n.is_nan(),
            Self::Text(text) => !text.is_empty(),
            Self::Bool(b) => *b,
        }
    }

    fn text(&self, cx: &Cx) -> Res<String> {
        match self {
            Self::Nodes(items) => items.first().map_or(Ok(String::new()), |item| item.text(cx)),
            Self::Number(n) => Ok(n.to_string()),
            Self::Text(text) => Ok(text.clone()),
            Self::Bool(b) => Ok(b.to_string()),
        }
    }

    fn number(&self, cx: &Cx) -> Res<f64> {
        Ok(match self {
            Self::Number(n) => *n,
            Self::Bool(b) => f64::from(*b),
            _ => Some(self.text(cx)?)
                .filter(|text| !text.contains(char::is_alphabetic))
                .and_then(|text| text.trim().parse().ok())
                .unwrap_or(f64::NAN),
        })
    }

    /// What a comparison with `other` tries, one by one.
    fn members(self, cx: &Cx, other_is_bool: bool) -> Res<Vec<Self>> {
        match self {
            Self::Nodes(_) if other_is_bool => Ok(vec![Self::Bool(self.holds())]),
            Self::Nodes(items) => items.iter().map(|item| item.text(cx).map(Self::Text)).collect(),
            one => Ok(vec![one]),
        }
    }
}

/// The node that an expression is about, and its place among those being filtered.
#[derive(Clone, Copy)]
struct Focus<'a> {
    cx: &'a Cx<'a>,
    item: Item<'a>,
    position: usize,
    size: usize,
}

impl<'a> Focus<'a> {
    fn nodes(self, expr: &Expr) -> Res<Vec<Item<'a>>> {
        if let Value::Nodes(items) = self.eval(expr)? { Ok(items) } else { Err(ErrorValue::Value) }
    }

    fn eval(self, expr: &Expr) -> Res<Value<'a>> {
        self.cx.charge_work(4)?;
        let mut items = match expr {
            Expr::Number(n) => return Ok(Value::Number(*n)),
            Expr::Text(text) => return Ok(Value::Text((*text).into())),
            Expr::Call(name, args) => return self.call(name, args),
            Expr::Operator("|", sides) => [self.nodes(&sides[0])?, self.nodes(&sides[1])?].concat(),
            Expr::Operator(sign, sides) => {
                return self.operate(sign, self.eval(&sides[0])?, self.eval(&sides[1])?);
            }
            Expr::Root => vec![Item(self.item.0.document().root(), None)],
            Expr::Here => vec![self.item],
            Expr::Filter(inner, predicates) => self.filter(self.nodes(inner)?, predicates)?,
            Expr::Step(from, axis, test, predicates) => {
                let mut found = std::collections::BTreeSet::new();
                for item in self.nodes(from)? {
                    let mut items = item.along(axis).ok_or_else(|| {
                        self.cx.unsupported(message!(
                            "the XPath axis {axis} in FILTERXML",
                            "l'asse XPath {axis} in FILTRO.XML"
                        ))
                    })?;
                    self.cx.charge_work(4 + 4 * items.len() as u64)?;
                    items.retain(|item| item.passes(test));
                    found.extend(self.filter(items, predicates)?);
                }
                found.into_iter().collect()
            }
        };
        items.sort();
        items.dedup();
        Ok(Value::Nodes(items))
    }

    fn filter(self, mut items: Vec<Item<'a>>, predicates: &[Expr]) -> Res<Vec<Item<'a>>> {
        for predicate in predicates {
            let size = items.len();
            for (position, item) in (1..).zip(std::mem::take(&mut items)) {
                let passes = match (Self { item, position, size, ..self }).eval(predicate)? {
                    Value::Number(n) => n == position as f64,
                    other => other.holds(),
                };
                items.extend(passes.then_some(item));
            }
        }
        Ok(items)
    }

    fn operate(self, sign: &str, a: Value<'a>, b: Value<'a>) -> Res<Value<'a>> {
        let cx = self.cx;
        let arithmetic =
            |operate: fn(f64, f64) -> f64| Ok(Value::Number(operate(a.number(cx)?, b.number(cx)?)));
        match sign {
            "or" => Ok(Value::Bool(a.holds() || b.holds())),
            "and" => Ok(Value::Bool(a.holds() && b.holds())),
            "+" => arithmetic(|a, b| a + b),
            "-" => arithmetic(|a, b| a - b),
            "*" => arithmetic(|a, b| a * b),
            "div" => arithmetic(|a, b| a / b),
            "mod" => arithmetic(|a, b| a % b),
            _ => self.compare(sign, a, b).map(Value::Bool),
        }
    }

    /// Whether the comparison holds for any pair of members.
    fn compare(self, sign: &str, a: Value<'a>, b: Value<'a>) -> Res<bool> {
        let cx = self.cx;
        let bools = [&a, &b].map(|side| matches!(side, Value::Bool(_)));
        let (left, right) = (a.members(cx, bools[1])?, b.members(cx, bools[0])?);
        cx.charge_work((left.len() * right.len()) as u64)?;
        for (a, b) in left.iter().flat_map(|a| right.iter().map(move |b| (a, b))) {
            let equality = matches!(sign, "=" | "!=");
            let order = match (a, b) {
                _ if equality && bools.contains(&true) => Some(a.holds().cmp(&b.holds())),
                (Value::Text(a), Value::Text(b)) if equality => Some(a.cmp(b)),
                _ => a.number(cx)?.partial_cmp(&b.number(cx)?),
            };
            let holds = |order: std::cmp::Ordering| {
                sign.contains(['<', '=', '>'][(order as i8 + 1) as usize])
            };
            if order.is_some_and(holds) != (sign == "!=") {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn call(self, name: &str, args: &[Expr]) -> Res<Value<'a>> {
        let cx = self.cx;
        let mut values = args.iter().map(|arg| self.eval(arg)).collect::<Res<Vec<_>>>()?;
        if values.is_empty() {
            values.push(Value::Nodes(vec![self.item]));
        }
        let text = |place: usize| values[place].text(cx);
        let round = |place: usize| values[place].number(cx).map(|n| (n + 0.5).floor());
        Ok(match (name, values.as_slice()) {
            ("position", _) => Value::Number(self.position as f64),
            ("last", _) => Value::Number(self.size as f64),
            ("true" | "false", _) => Value::Bool(name == "true"),
            ("boolean" | "not", [value]) => Value::Bool(value.holds() != (name == "not")),
            ("count", [Value::Nodes(items)]) => Value::Number(items.len() as f64),
            ("sum", [Value::Nodes(items)]) => Value::Number(
                items
                    .iter()
                    .map(|item| Value::Text(item.text(cx)?).number(cx))
                    .sum::<Res<f64>>()?,
            ),
            ("name" | "local-name", [Value::Nodes(items)]) => {
                Value::Text(items.first().map_or("", |item| item.name()).into())
            }
            ("number", [value]) => Value::Number(value.number(cx)?),
            ("floor", [value]) => Value::Number(value.number(cx)?.floor()),
            ("ceiling", [value]) => Value::Number(value.number(cx)?.ceil()),
            ("round", [_]) => Value::Number(round(0)?),
            ("string", [_]) | ("concat", [_, _, ..]) => {
                Value::Text((0..values.len()).map(text).collect::<Res<_>>()?)
            }
            ("string-length", [_]) => Value::Number(text(0)?.chars().count() as f64),
            ("normalize-space", [_]) => {
                Value::Text(text(0)?.split_ascii_whitespace().collect::<Vec<_>>().join(" "))
            }
            ("contains", [_, _]) => Value::Bool(text(0)?.contains(&text(1)?)),
            ("starts-with", [_, _]) => Value::Bool(text(0)?.starts_with(&text(1)?)),
            ("substring-before", [_, _]) => {
                Value::Text(text(0)?.split_once(&text(1)?).unwrap_or_default().0.into())
            }
            ("substring-after", [_, _]) => {
                Value::Text(text(0)?.split_once(&text(1)?).unwrap_or_default().1.into())
            }
            ("substring", [_, _] | [_, _, _]) => {
                let kept = round(1)?..if values.len() == 3 {
                    round(1)? + round(2)?
                } else {
                    f64::INFINITY
                };
                Value::Text(
                    text(0)?
                        .chars()
                        .zip(1..)
                        .filter(|(_, at)| kept.contains(&f64::from(*at)))
                        .map(|(c, _)| c)
                        .collect(),
                )
            }
            ("translate", [_, _, _]) => {
                let (text, from, to) = (text(0)?, text(1)?, text(2)?);
                cx.charge_work((text.len() * from.len()) as u64 / 16)?;
                let translated = |c| {
                    from.chars().position(|old| old == c).map_or(Some(c), |at| to.chars().nth(at))
                };
                Value::Text(text.chars().filter_map(translated).collect())
            }
            _ => {
                return Err(cx.unsupported(message!(
                    "the XPath function {name}, with these arguments, in FILTERXML",
                    "la funzione XPath {name}, con questi argomenti, in FILTRO.XML",
                )));
            }
        })
    }
}
