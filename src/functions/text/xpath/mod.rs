//! XPath 1.0 for `FILTERXML`, without variables and namespace prefixes.

mod item;
mod library;
mod parse;

use roxmltree::Document;

use self::item::Item;
use self::parse::Expr;
use crate::calc::Cx;
use crate::value::{ErrorValue, Res, message};

/// The text of each node that `xpath` picks, in the document's order.
pub fn select(cx: &Cx, document: &Document, xpath: &str) -> Res<Vec<String>> {
    let expr = parse::parse(xpath).ok_or_else(|| {
        cx.unsupported(message!(
            "FILTERXML cannot read the XPath {xpath}",
            "FILTRO.XML non sa leggere l'XPath {xpath}"
        ))
    })?;
    let focus = Focus { cx, item: Item(document.root(), None), position: 1, size: 1 };
    focus.nodes(&expr)?.iter().map(|item| item.text(cx)).collect()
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
                if passes {
                    items.push(item);
                }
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
}
