//! Rust's results as JavaScript's values.

use std::ops::Range;

use foglio::{Address, Error, ErrorKind, Lang, Message, Remedy, Result, Saved, Value, Warning};
use js_sys::{Array, JSON, Uint8Array};
use serde_json::{Value as Json, json};
use wasm_bindgen::JsValue;

use crate::Foglio;

/// What a call gives, or the refusal that it throws.
pub type Reply = std::result::Result<JsValue, JsValue>;

impl Foglio {
    /// Does some work, and puts its failure into the words of the page's language.
    pub(crate) fn reply(&mut self, work: impl FnOnce(&mut Self) -> Result<Json>) -> Reply {
        let json = work(self).map_err(|error| refusal(&error, self.lang))?;
        JSON::parse(&json.to_string())
    }

    /// [`Foglio::reply`] for a file: its bytes, and what it could not take.
    pub(crate) fn reply_with_file(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<(Vec<u8>, Vec<Warning>)>,
    ) -> Reply {
        let (bytes, notes) = work(self).map_err(|error| refusal(&error, self.lang))?;
        let notes = notes.iter().map(|note| JsValue::from_str(note.message.in_lang(self.lang)));
        Ok(Array::of2(&Uint8Array::from(&*bytes), &notes.collect::<Array>()).into())
    }
}

pub fn file(saved: Saved) -> (Vec<u8>, Vec<Warning>) {
    (saved.bytes, saved.notes)
}

pub fn refuse(english: &str, italian: &str) -> Error {
    let words = Message::new(|lang| if lang == Lang::It { italian } else { english }.into());
    Error::new(ErrorKind::Argument, words)
}

/// What a call throws: plain data, by which the worker tells it from a crash.
fn refusal(error: &Error, lang: Lang) -> JsValue {
    let misreading = error.misreading();
    let refused = json!({
        "message": error.message().in_lang(lang),
        "help": misreading.and_then(|at| at.help.as_ref()).map(|help| help.in_lang(lang)),
        "span": misreading.map(|at| span(&at.formula, &at.span)),
        "readings": match error.kind() {
            ErrorKind::Cycle => json!([["cycles", ""]]),
            _ => readings(error.remedy()),
        },
    });
    JSON::parse(&refused.to_string()).unwrap_or_else(|thrown| thrown)
}

/// The other ways to read a file that a remedy suggests, as `desk::read_as` takes them.
pub fn readings(remedy: Option<Remedy>) -> Json {
    let choices = match remedy {
        Some(Remedy::CsvComma) => vec![("delimiter", ","), ("decimal", ","), ("decimal", ".")],
        Some(Remedy::CsvDecimal { .. }) => vec![("decimal", "."), ("decimal", ",")],
        Some(Remedy::CsvDates { day_first }) => {
            vec![("dates", if day_first { "mdy" } else { "dmy" })]
        }
        Some(Remedy::CsvEncoding) => {
            ["windows-1252", "windows-1250", "windows-1251"].map(|name| ("encoding", name)).into()
        }
        Some(Remedy::Locale(name)) => vec![("locale", name)],
        Some(Remedy::Dynamic) => vec![("dynamic", "")],
        _ => Vec::new(),
    };
    json!(choices)
}

/// A range of bytes in a text, as the UTF-16 positions that JavaScript uses.
pub fn span(text: &str, bytes: &Range<usize>) -> [usize; 2] {
    [bytes.start, bytes.end].map(|end| text.get(..end).unwrap_or(text).encode_utf16().count())
}

pub fn area(address: &Address) -> Json {
    json!({
        "sheet": address.sheet(),
        "top": address.row(),
        "left": address.column(),
        "bottom": address.row() + address.rows() - 1,
        "right": address.column() + address.columns() - 1,
    })
}

pub fn value(value: &Value) -> Json {
    match value {
        Value::Number(number) => json!(number),
        Value::Text(text) => json!(text),
        Value::Bool(boolean) => json!(boolean),
        Value::Error(error) => json!({ "error": error.to_string() }),
        Value::Array(rows) => {
            rows.iter().map(|row| Json::from_iter(row.iter().map(self::value))).collect()
        }
        _ => Json::Null,
    }
}
