//! The library's errors and warnings as the classes of `foglio/_errors.py`.

use std::error::Error as _;

use foglio::{Error, ErrorKind, Lang, Remedy, Warning, WarningKind, Workbook};
use pyo3::prelude::*;

use crate::functions::Raised;

/// A workbook may have a warning for each of a million cells, so only the first ones are issued.
pub const MOST_WARNINGS: usize = 20;

/// The exception for an error. What a Python function raised becomes its `__cause__`.
pub fn exception(py: Python, error: &Error, lang: Lang) -> PyErr {
    let class = match error.kind() {
        ErrorKind::Syntax | ErrorKind::Argument => "InputError",
        ErrorKind::File => "FileError",
        _ => "Error",
    };
    let arguments = (words(error, lang), error.kind().name(), error.cell().map(|cell| &**cell));
    let made = py.import("foglio._errors").and_then(|module| module.call_method1(class, arguments));
    let exception = match made {
        Ok(exception) => PyErr::from_value(exception),
        Err(failure) => return failure,
    };
    if let Some(raised) = error.source().and_then(|source| source.downcast_ref::<Raised>()) {
        exception.set_cause(py, Some(raised.exception.clone_ref(py)));
    }
    exception
}

pub fn words(error: &Error, lang: Lang) -> String {
    with_hint(&error.in_lang(lang), error.remedy(), lang)
}

/// A warning's message, kind and cell.
pub type WarningParts = (String, &'static str, Option<String>);

pub fn warning_parts(warning: &Warning, lang: Lang) -> WarningParts {
    let kind = match warning.kind {
        WarningKind::KeptSavedValue => "kept_saved_value",
        WarningKind::Guessed => "guessed",
        WarningKind::OddCell => "odd_cell",
        WarningKind::NotSaved => "not_saved",
        WarningKind::OutsideTable => "outside_table",
        WarningKind::UnknownFunction => "unknown_function",
        WarningKind::DroppedValues => "dropped_values",
        WarningKind::OtherLocale => "other_locale",
        _ => "other",
    };
    let message = with_hint(warning.message.in_lang(lang), warning.remedy, lang);
    (message, kind, warning.cell.as_ref().map(ToString::to_string))
}

/// The warnings to issue, and one beyond them to show that there are more.
pub fn first_warnings(workbook: &Workbook) -> Vec<WarningParts> {
    let first = workbook.warning_details().take(MOST_WARNINGS + 1);
    first.map(|warning| warning_parts(&warning, workbook.lang())).collect()
}

/// A message, and after it the keyword argument that its remedy stands for.
fn with_hint(message: &str, remedy: Option<Remedy>, lang: Lang) -> String {
    let argument = match remedy {
        Some(Remedy::RaiseLimit(name)) => format!(r#"limits={{"{name}": ...}}"#),
        Some(Remedy::Lang(Lang::It) | Remedy::PartlyLang(Lang::It)) => r#"lang="it""#.into(),
        Some(Remedy::Lang(_) | Remedy::PartlyLang(_)) => r#"lang="en""#.into(),
        Some(Remedy::CsvComma) => "csv_delimiter=..., csv_decimal=...".into(),
        Some(Remedy::CsvDecimal { .. }) => r#"csv_decimal="." / ",""#.into(),
        Some(Remedy::CsvDates { .. }) => "csv_day_first=True / False".into(),
        Some(Remedy::CsvEncoding) => "csv_encoding=...".into(),
        Some(Remedy::Locale(name)) => format!(r#"locale="{name}""#),
        Some(Remedy::Dynamic) => "dynamic=True".into(),
        Some(Remedy::Sample) => "trials=...".into(),
        Some(Remedy::MapColumns) => "map={...}".into(),
        _ => return message.into(),
    };
    let verb = if lang == Lang::It { "prova" } else { "try" };
    format!("{message} ({verb} {argument})")
}
