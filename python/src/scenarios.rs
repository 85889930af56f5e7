//! Many trials on a copy of a workbook.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use foglio::teach::{ColumnKind, Experiment, Trial, Values};
use foglio::{Error, Result, Value, Workbook};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::book::Book;
use crate::errors::{exception, first_warnings};
use crate::interrupt::{self, Watch};
use crate::reports;
use crate::values::{Given, Object, moment_to_python, to_python};

/// Reads a `_scenarios.Plan`.
#[derive(FromPyObject)]
pub struct Plan {
    formulas: Vec<String>,
    #[pyo3(from_py_with = copy_of_table)]
    table: Option<Workbook>,
    map: Vec<(String, String)>,
    vary: Vec<(String, Varied)>,
    trials: Option<u64>,
}

fn copy_of_table(table: &Bound<PyAny>) -> PyResult<Option<Workbook>> {
    let copy = |book: PyRef<Book>| book.shared.run(table.py(), |workbook| Ok(workbook.clone()));
    table.extract::<Option<PyRef<Book>>>()?.map(copy).transpose()
}

/// The values that a cell goes through.
enum Varied {
    /// As the command takes them: `1..6`.
    Written(String),
    Listed(Vec<Given>),
}

impl FromPyObject<'_, '_> for Varied {
    type Error = PyErr;

    fn extract(values: Borrowed<PyAny>) -> PyResult<Self> {
        if values.is_instance_of::<PyString>() {
            return Ok(Self::Written(values.extract()?));
        }
        Ok(Self::Listed(match Given::of(&values)? {
            Given::List(values) => values,
            one => vec![one],
        }))
    }
}

impl Varied {
    fn into_values(self, workbook: &mut Workbook, reference: &str) -> Result<Values> {
        let listed = match self {
            Self::Written(text) => return Values::parse(&text, workbook),
            Self::Listed(listed) => listed,
        };
        // The cell gets a date's format, so that its values come back as dates.
        if let Some(Given::Moment(first)) = listed.first() {
            workbook.set_moment(reference, *first)?;
        }
        let values = listed.into_iter().map(|value| value.into_value(workbook.calendar()));
        Values::of(&values.collect::<Result<Vec<_>>>()?)
    }
}

impl Plan {
    /// The labels of the inputs, and a row for each trial.
    pub fn sweep<'py>(self, py: Python<'py>, book: &Book) -> Object<'py> {
        let (labels, kinds, trials) = self.run(py, book, |experiment, formulas, watch| {
            let (kinds, mut trials) = (experiment.column_kinds(formulas)?, Vec::new());
            let failures = experiment.sweep(formulas, std::convert::identity, |batch, _| {
                let has_failed = batch.iter().any(|trial| trial.results.contains(&None));
                trials.extend(batch);
                if has_failed || watch.is_stopped() { Break(()) } else { Continue(()) }
            })?;
            fail_on_first(failures)?;
            Ok((experiment.labels(), kinds, trials))
        })?;
        let calendar = book.calendar;
        let field = |(value, kind): (Value, &ColumnKind)| {
            let moment = match (value.as_number(), kind) {
                (Some(serial), ColumnKind::Date) => calendar.moment_shown(serial, "yyyy-mm-dd"),
                (Some(serial), ColumnKind::Time) => calendar.moment_shown(serial, "[h]:mm"),
                _ => None,
            };
            match moment {
                Some(moment) => moment_to_python(py, moment),
                None => to_python(py, &value),
            }
        };
        let row = |Trial { inputs, results, .. }| {
            py.check_signals()?;
            let values = inputs.into_iter().chain(results.into_iter().flatten());
            values.zip(&kinds).map(field).collect::<PyResult<Vec<_>>>()
        };
        let rows = trials.into_iter().map(row).collect::<PyResult<Vec<_>>>()?;
        (labels, rows).into_bound_py_any(py)
    }

    /// A summary for each formula.
    pub fn statistics<'py>(self, py: Python<'py>, book: &Book) -> Object<'py> {
        let summaries = self.run(py, book, |experiment, formulas, watch| {
            let go_on = |_| if watch.is_stopped() { Break(()) } else { Continue(()) };
            let statistics = experiment.statistics(formulas, go_on)?;
            fail_on_first(statistics.failures)?;
            Ok(statistics.summaries)
        })?;
        reports::summaries(py, &summaries)?.into_bound_py_any(py)
    }

    fn run<T: Send + 'static>(
        self,
        py: Python,
        book: &Book,
        work: fn(&mut Experiment, &[String], &Watch) -> Result<T>,
    ) -> PyResult<T> {
        let Self { formulas, mut table, map, vary, trials } = self;
        let job = move |mut workbook: Workbook, watch: &Arc<Watch>| {
            watch.over(&mut workbook);
            if let Some(table) = &mut table {
                watch.over(table);
            }
            // A slip in a formula is told at once, and not after a long run of the others.
            for formula in &formulas {
                workbook.formula_kind(formula)?;
            }
            let mut varied = Vec::new();
            for (reference, values) in vary {
                let values = values.into_values(&mut workbook, &reference);
                varied.push((reference.clone(), values.map_err(|error| error.about(reference))?));
            }
            let mut experiment = match table {
                Some(table) => Experiment::of_rows(workbook, table, &map, varied)?,
                None => Experiment::new(workbook, varied)?,
            };
            if let Some(trials) = trials {
                experiment = experiment.sample(trials);
            }
            let result = work(&mut experiment, &formulas, watch)?;
            Ok((result, first_warnings(experiment.workbook())))
        };
        let (result, warnings) = if book.has_functions.load(Relaxed) {
            // Functions must run on this thread. The workbook stays borrowed, so a function that
            // reads it gets an error, and not the values from before its trial.
            book.shared.run_watched(py, |workbook, watch| job(workbook.clone(), watch))?
        } else {
            let copy = book.shared.run(py, |workbook| Ok(workbook.clone()))?;
            interrupt::on_own_thread(py, |watch| job(copy, watch))?
                .map_err(|error| exception(py, &error, book.shared.lang))?
        };
        book.shared.tell(py, warnings)?;
        Ok(result)
    }
}

fn fail_on_first(failures: Vec<Error>) -> Result<()> {
    failures.into_iter().next().map_or(Ok(()), Err)
}
