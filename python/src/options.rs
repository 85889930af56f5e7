//! The keyword arguments of `foglio.Options` as the library's [`Options`].

use std::collections::BTreeMap;

use foglio::{Error, ErrorKind, Lang, Limits, Options, Workbook};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::errors::exception;
use crate::values::Given;

/// The options, and their language. An argument that is `None` is as good as left out.
pub fn read(arguments: &Bound<PyDict>) -> PyResult<(Options, Lang)> {
    let py = arguments.py();
    let (mut options, mut lang) = (Options::new(), Lang::En);
    for (name, value) in arguments.iter().filter(|(_, value)| !value.is_none()) {
        let name: String = name.extract()?;
        options = with_argument(options, &mut lang, &name, &value).map_err(|cause| {
            let message = format!("option {name}: {}", cause.value(py));
            if cause.is_instance_of::<PyTypeError>(py) {
                return PyTypeError::new_err(message);
            }
            exception(py, &Error::new(ErrorKind::Argument, message), Lang::En)
        })?;
    }
    Ok((options.lang(lang), lang))
}

fn with_argument(
    options: Options,
    lang: &mut Lang,
    name: &str,
    value: &Bound<PyAny>,
) -> PyResult<Options> {
    let raise = |error: Error| exception(value.py(), &error, Lang::En);
    let wrong = |advice: &str| raise(Error::new(ErrorKind::Argument, advice));
    Ok(match name {
        "lang" => {
            *lang = match value.extract::<String>()?.to_lowercase().as_str() {
                "en" => Lang::En,
                "it" => Lang::It,
                _ => return Err(wrong(r#"give "en" or "it""#)),
            };
            options
        }
        "locale" => options.locale(value.extract::<String>()?.parse().map_err(raise)?),
        "seed" => options.seed(value.extract()?),
        "now" => match Given::of(value)? {
            // The clock counts from 1900, as a new workbook does, whatever the file counts from.
            Given::Moment(now) => {
                options.now(Workbook::new().calendar().serial(now).map_err(raise)?)
            }
            _ => return Err(PyTypeError::new_err("give a date or a datetime")),
        },
        "threads" => options.threads(value.extract()?),
        "plain" => options.plain(value.extract()?),
        "dynamic" => options.dynamic(value.extract()?),
        "keep_going" => options.keep_going(value.extract()?),
        "limits" => {
            let mut limits = Limits::default();
            for (name, most) in value.extract::<BTreeMap<String, f64>>()? {
                match limits.named(&name) {
                    Some(limit) if most >= 0.0 => *limit = most as u64,
                    _ => return Err(wrong(&format!("there is no limit {name} of {most}"))),
                }
            }
            options.limits(limits)
        }
        "csv_delimiter" => options.csv_delimiter(value.extract()?),
        "csv_decimal" => options.csv_decimal(value.extract()?),
        "csv_day_first" => options.csv_day_first(value.extract()?),
        "csv_encoding" => options.csv_encoding(&value.extract::<String>()?),
        "csv_formulas" => options.csv_formulas(value.extract()?),
        _ => return Err(PyTypeError::new_err("there is no such option; see foglio.Options")),
    })
}
