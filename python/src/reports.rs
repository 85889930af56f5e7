//! The library's reports as the classes of `foglio/_reports.py`, whose fields are given in order.

use std::ops::ControlFlow::Continue;

use foglio::audit::{FunctionUse, Info, KeyCells};
use foglio::teach::{self, Goal, Slip, Summary};
use foglio::{DefinedName, Finding, Lang, Table, Value, Verification, Workbook};
use pyo3::call::PyCallArgs;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::errors::{warning_parts, words};
use crate::values::{AsPython, Object, Objects};

/// A recursive formula may take millions of steps.
const MOST_STEPS: usize = 1000;
/// The width of an explanation's text.
const COLUMNS: usize = 100;

fn make<'py>(py: Python<'py>, class: &str, fields: impl PyCallArgs<'py>) -> Object<'py> {
    py.import("foglio._reports")?.call_method1(class, fields)
}

fn all<'py, T>(items: impl IntoIterator<Item = T>, one: impl Fn(T) -> Object<'py>) -> Objects<'py> {
    items.into_iter().map(one).collect()
}

pub fn findings<'py>(py: Python<'py>, findings: &[Finding], lang: Lang) -> Objects<'py> {
    all(findings, |found| {
        let (kind, severity) = (found.kind.name(), found.severity().name());
        let message = found.message.in_lang(lang);
        make(py, "Finding", (&*found.cell, kind, severity, message, &*found.range, found.count))
    })
}

pub fn names<'py>(py: Python<'py>, names: &[DefinedName], lang: Lang) -> Objects<'py> {
    all(names, |name| make(py, "Name", (&name.name, name.formula.in_lang(lang), &name.sheet)))
}

pub fn tables<'py>(py: Python<'py>, tables: &[Table]) -> Objects<'py> {
    all(tables, |table| make(py, "Table", (&table.name, &*table.address, &table.columns)))
}

pub fn info<'py>(py: Python<'py>, info: &Info, lang: Lang) -> Object<'py> {
    let sheets = all(&info.sheets, |sheet| {
        make(py, "Sheet", (&sheet.name, sheet.range.as_deref(), sheet.values, sheet.formulas))
    })?;
    let key_cells = |list: &[KeyCells]| {
        all(list, |key| {
            let value = key.value.as_ref().map(AsPython);
            make(py, "KeyCell", (&*key.cells, &key.name, &key.label, value))
        })
    };
    let counts = |list: &[FunctionUse]| {
        list.iter().map(|used| (used.name.in_lang(lang), used.formulas)).into_py_dict(py)
    };
    let fields = (
        sheets,
        names(py, &info.names, lang)?,
        tables(py, &info.tables)?,
        key_cells(&info.inputs)?,
        key_cells(&info.outputs)?,
        counts(&info.functions)?,
        counts(&info.unsupported)?,
        counts(&info.macros)?,
        info.has_macros,
        &info.links,
        info.iterates,
    );
    make(py, "Info", fields)
}

/// The report, and the warnings that go with it.
pub fn verification<'py>(py: Python<'py>, verified: &Verification, lang: Lang) -> Object<'py> {
    let differences = all(verified.differences(), |found| {
        let (formula, saved) = (found.formula.in_lang(lang), AsPython(&found.saved));
        let value = found.value.as_ref().ok().map(AsPython);
        let cause = found.value.as_ref().err().map(|error| words(error, lang));
        make(py, "Difference", (&*found.cell, formula, saved, value, cause, found.is_root))
    })?;
    let reasons = verified
        .skipped()
        .map(|skip| (skip.cell.to_string(), skip.reason.in_lang(lang).to_owned()));
    let fields =
        (verified.equal(), differences, reasons.into_py_dict(py)?, verified.has_saved_results());
    let warnings = Vec::from_iter(verified.other_locale().map(|told| warning_parts(told, lang)));
    Ok((make(py, "Verification", fields)?, warnings).into_pyobject(py)?.into_any())
}

pub fn goal<'py>(py: Python<'py>, goal: &Goal, lang: Lang) -> Object<'py> {
    let reason = goal.reason.as_ref().map(|reason| reason.in_lang(lang));
    make(py, "Goal", (goal.found, goal.input, AsPython(&goal.value), reason))
}

pub fn summaries<'py>(py: Python<'py>, summaries: &[Summary]) -> Objects<'py> {
    all(summaries, |Summary { count, others, mean, stdev, min, max, percentiles, .. }| {
        let percentiles = percentiles.iter().copied().into_py_dict(py)?;
        make(py, "Summary", (count, others, mean, stdev, min, max, percentiles))
    })
}

/// A formula's evaluation as the command prints it, as a page, and as data.
pub struct Explained {
    text: String,
    page: String,
    steps: Vec<(String, Value, Vec<Slip>)>,
    lang: Lang,
}

impl Explained {
    pub fn of(workbook: &mut Workbook, formula: &str) -> foglio::Result<Self> {
        // The words come from a copy, so that they and the data draw the same random numbers.
        let (mut copy, mut steps) = (workbook.clone(), Vec::new());
        teach::explain_values(workbook, formula, |expression, value, slips| {
            // Past the limit each step replaces the one before, so the whole formula stays last.
            steps.truncate(MOST_STEPS - 1);
            steps.push((expression.into(), value.into(), slips.to_vec()));
            Continue(())
        })?;
        let explanation = teach::explain(&mut copy, formula)?;
        let text = crate::cli::steps::lines(&explanation, COLUMNS, false).join("\n");
        Ok(Self { text, page: explanation.to_html(&mut copy), steps, lang: workbook.lang() })
    }

    pub fn into_python(self, py: Python<'_>) -> Object<'_> {
        let steps = all(&self.steps, |(expression, value, slips)| {
            let slip = |slip: &Slip| make(py, "Slip", (slip.kind.name(), slip.in_lang(self.lang)));
            make(py, "Step", (expression, AsPython(value), all(slips, slip)?))
        })?;
        make(py, "Explanation", (steps, self.text, self.page))
    }
}
