//! Looking at the workbook on the desk.

use foglio::teach::{Direction, Link, Node, explain, trace};
use foglio::{Address, FunctionHelp, Lang, Value, Workbook};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Foglio;
use crate::reply::{self, Reply, area, span};

const MOST_COMPLETIONS: usize = 8;
const MOST_FINDINGS: usize = 500;
/// A cell shows no more characters than this, however wide it is.
const LONGEST_SHOWN: usize = 400;

#[wasm_bindgen]
impl Foglio {
    /// The filled cells of a range, as a grid draws them.
    pub fn cells(&mut self, sheet: &str, range: &str) -> Reply {
        self.read(sheet, |book| {
            let cells: Vec<_> = book.cells(range)?.map(|cell| cell.address()).collect();
            cells.iter().map(|cell| drawn(book, cell)).collect()
        })
    }

    /// What the name box and the formula bar show of a cell, and why it fails if it does.
    pub fn cell(&mut self, sheet: &str, cell: &str) -> Reply {
        self.read(sheet, |book| {
            let (lang, address) = (book.lang(), book.resolve(cell)?);
            let entry = book.entry(cell, lang)?;
            let view = book.cell(cell)?;
            let is_calculated = view.formula(lang).is_some() || view.block().is_some();
            Ok(json!({
                "entry": entry,
                "name": name_of(book, &address),
                "isCalculated": is_calculated,
                "failure": book.get(cell).err().map(|error| error.in_lang(lang)),
            }))
        })
    }

    pub fn locate(&mut self, sheet: &str, reference: &str) -> Reply {
        self.read(sheet, |book| book.resolve(reference).map(|address| area(&address)))
    }

    /// What is known of a formula that is being typed, cut in two at the caret.
    pub fn typing(&mut self, sheet: &str, before: &str, after: &str) -> Reply {
        self.read(sheet, |book| {
            let (lang, text) = (book.lang(), format!("{before}{after}"));
            let typing = book.typing(&text, before.len());
            let references = typing.references.iter().map(|(bytes, address)| {
                let span = span(&text, bytes);
                json!({ "span": span, "area": area(address) })
            });
            let completions = typing.completions.iter().take(MOST_COMPLETIONS).map(|word| {
                let function =
                    word.strip_suffix('(').and_then(|name| FunctionHelp::find(name, lang).ok());
                json!({ "word": word, "about": function.map_or("", |help| help.about(lang)) })
            });
            let call = typing.call.as_ref().map(|call| {
                let about = call.function.about(lang);
                json!({ "usage": call.usage, "about": about })
            });
            Ok(json!({
                "references": Json::from_iter(references),
                "call": call,
                "word": span(&text, &typing.word),
                "completions": Json::from_iter(completions),
                "wantsValue": typing.wants_value,
            }))
        })
    }

    /// The value of a formula that is in no cell, as `foglio eval` gives it.
    pub fn evaluate(&mut self, formula: &str) -> Reply {
        self.reply(|foglio| {
            let value = foglio.book().eval(formula)?;
            Ok(json!({ "text": value.in_lang(foglio.lang), "value": reply::value(&value) }))
        })
    }

    /// The page that `explain --html` writes.
    pub fn steps(&mut self, sheet: &str, formula: &str) -> Reply {
        self.read(sheet, |book| Ok(explain(book, formula)?.to_html(book).into()))
    }

    pub fn trace(&mut self, sheet: &str, cell: &str, dependents: bool) -> Reply {
        let direction = if dependents { Direction::Dependents } else { Direction::Precedents };
        let link = |link: &Link| {
            let Link { to, is_repeated, is_circular, .. } = link;
            json!({ "to": to, "isRepeated": is_repeated, "isCircular": is_circular })
        };
        let node = |node: &Node| {
            json!({
                "name": node.address.seen_from(sheet),
                "area": area(&node.address),
                "value": node.value,
                "formula": node.formula,
                "links": Json::from_iter(node.links.iter().map(link)),
                "more": node.more,
            })
        };
        self.read(sheet, |book| Ok(trace(book, cell, direction)?.nodes.iter().map(node).collect()))
    }

    /// What `foglio check` finds, the gravest first.
    pub fn findings(&mut self) -> Reply {
        self.reply(|foglio| {
            let all = foglio::audit::check(foglio.book())?;
            let listed = all.iter().take(MOST_FINDINGS).map(|finding| {
                json!({
                    "name": *finding.cell,
                    "area": area(&finding.range),
                    "severity": finding.severity().name(),
                    "message": finding.message.in_lang(foglio.lang),
                })
            });
            Ok(json!({ "listed": Json::from_iter(listed), "count": all.len() }))
        })
    }
}

fn drawn(book: &mut Workbook, address: &Address) -> foglio::Result<Json> {
    let (lang, cell) = (book.lang(), book.cell(address)?);
    let (value, is_formula) = (cell.value(), cell.formula(lang).is_some());
    let mut text = cell.text(lang).unwrap_or("?".into());
    if let Some(number @ Value::Number(_)) = &value
        && cell.number_format() == "General"
        && !is_formula
        && cell.block().is_none()
    {
        // A date that was typed has no format to show it, but is best shown as it was typed.
        let entry = book.entry(address, lang)?;
        if entry != number.literal(lang) {
            text = entry;
        }
    }
    Ok(json!({
        "row": address.row(),
        "column": address.column(),
        "text": text.chars().take(LONGEST_SHOWN).collect::<String>(),
        "kind": match value {
            Some(Value::Number(_)) => "number",
            Some(Value::Bool(_)) => "boolean",
            Some(Value::Error(_)) | None => "error",
            Some(_) => "text",
        },
        "isFormula": is_formula,
    }))
}

/// A defined name that stands for just this cell.
fn name_of(book: &Workbook, cell: &Address) -> Option<String> {
    let is_cell = |formula: &str| formula.replace('$', "").strip_prefix('=') == Some(cell);
    let mut names = book.names().into_iter();
    names.find(|name| is_cell(name.formula.in_lang(Lang::En))).map(|name| name.name)
}
