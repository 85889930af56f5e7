//! XPath's own functions.

use super::parse::Expr;
use super::{Focus, Value};
use crate::value::{Res, message};

impl<'a> Focus<'a> {
    pub(super) fn call(self, name: &str, args: &[Expr]) -> Res<Value<'a>> {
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
                let end = if values.len() == 3 { round(1)? + round(2)? } else { f64::INFINITY };
                let (text, kept) = (text(0)?, round(1)?..end);
                let chars = text.chars().zip(1..).filter(|(_, at)| kept.contains(&f64::from(*at)));
                Value::Text(chars.map(|(c, _)| c).collect())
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
