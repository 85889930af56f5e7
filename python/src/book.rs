//! The workbook inside a `foglio.Workbook`, which documents each of these calls.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use foglio::{Address, Calendar, Options, Verification, Warning, Workbook, audit, teach};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::{WarningParts, exception, warning_parts};
use crate::scenarios::Plan;
use crate::shared::Shared;
use crate::values::{Given, Object, Objects, Read, moment_to_python, to_python};
use crate::{functions, interrupt, options, reports};

/// A file, or its content.
#[derive(FromPyObject)]
pub enum Source {
    Bytes(PyBackedBytes),
    Path(PathBuf),
}

impl Source {
    fn open(self, options: &Options) -> foglio::Result<Workbook> {
        match self {
            Self::Bytes(bytes) => Workbook::from_bytes(&*bytes, options),
            Self::Path(path) => Workbook::open_with(path, options),
        }
    }
}

#[pyfunction]
pub fn verify<'py>(py: Python<'py>, source: Source, options: &Bound<PyDict>) -> Object<'py> {
    let (options, lang) = options::read(options)?;
    let verification = interrupt::on_own_thread(py, move |watch| {
        let mut workbook = source.open(&options)?;
        watch.over(&mut workbook);
        Verification::of_workbook(workbook)
    })?;
    reports::verification(py, &verification.map_err(|error| exception(py, &error, lang))?, lang)
}

#[pyclass(frozen, module = "foglio._foglio")]
pub struct Book {
    pub shared: Shared,
    /// Apart from the workbook, so that a function can use it in the middle of a calculation.
    pub calendar: Calendar,
    pub has_functions: AtomicBool,
}

impl Book {
    fn of(py: Python, workbook: Workbook, has_functions: bool) -> PyResult<Self> {
        let (calendar, has_functions) = (workbook.calendar(), has_functions.into());
        Ok(Self { shared: Shared::new(py, workbook)?, calendar, has_functions })
    }

    fn parts(&self, warnings: impl IntoIterator<Item = Warning>) -> Vec<WarningParts> {
        warnings.into_iter().map(|warning| warning_parts(&warning, self.shared.lang)).collect()
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python, source: Option<Source>, options: &Bound<PyDict>) -> PyResult<Self> {
        let (options, lang) = options::read(options)?;
        let workbook = match source {
            None => Workbook::new_with(&options),
            Some(source) => interrupt::on_own_thread(py, move |_| source.open(&options))?
                .map_err(|error| exception(py, &error, lang))?,
        };
        let book = Self::of(py, workbook, false)?;
        // An empty job issues the warnings that reading the file has left.
        book.shared.run(py, |_| Ok(()))?;
        Ok(book)
    }

    fn copy(&self, py: Python) -> PyResult<Self> {
        let workbook = self.shared.run(py, |workbook| Ok(workbook.clone()))?;
        Self::of(py, workbook, self.has_functions.load(Relaxed))
    }

    fn get<'py>(&self, py: Python<'py>, reference: &str, dates: bool) -> Object<'py> {
        self.shared.run(py, |workbook| Read::of(workbook, reference, dates))?.into_python(py)
    }

    fn set(&self, py: Python, reference: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let given = Given::of(value)?;
        self.shared.run(py, |workbook| given.put(workbook, reference))
    }

    fn enter(&self, py: Python, reference: &str, typed: &str) -> PyResult<()> {
        self.shared.run(py, |workbook| workbook.enter(reference, typed))
    }

    fn eval<'py>(&self, py: Python<'py>, formula: &str) -> Object<'py> {
        to_python(py, &self.shared.run(py, |workbook| workbook.eval(formula))?)
    }

    fn calculate(&self, py: Python) -> PyResult<()> {
        self.shared.run(py, Workbook::calculate_all)
    }

    fn formula(&self, py: Python, reference: &str) -> PyResult<Option<String>> {
        self.shared.run(py, |workbook| {
            let (first, lang) = (top_left(workbook, reference)?, workbook.lang());
            Ok(workbook.cells_uncalculated(&first)?.next().and_then(|cell| cell.formula(lang)))
        })
    }

    fn text(&self, py: Python, reference: &str) -> PyResult<String> {
        self.shared.run(py, |workbook| {
            let (first, lang) = (top_left(workbook, reference)?, workbook.lang());
            // `cell` alone would pass over a failure, such as a cycle.
            workbook.calculate_range(&first)?;
            Ok(workbook.cell(&first)?.text(lang).unwrap_or_default())
        })
    }

    fn resolve(&self, py: Python, reference: &str) -> PyResult<String> {
        self.shared.run(py, |workbook| Ok(workbook.resolve(reference)?.to_string()))
    }

    /// The sheet is calculated first, so that what its formulas spill counts.
    fn used_range(&self, py: Python, sheet: &str) -> PyResult<Option<String>> {
        self.shared.run(py, |workbook| {
            if workbook.used_range(sheet)?.is_some() {
                workbook.calculate_range(&Address::whole_sheet(sheet))?;
            }
            Ok(workbook.used_range(sheet)?.map(|range| range.to_string()))
        })
    }

    fn moment<'py>(&self, py: Python<'py>, serial: f64) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.calendar.moment(serial).map(|moment| moment_to_python(py, moment)).transpose()
    }

    fn sheets(&self, py: Python) -> PyResult<Vec<String>> {
        self.shared
            .run(py, |workbook| Ok(workbook.sheet_names().into_iter().map(Into::into).collect()))
    }

    fn selected_sheet(&self, py: Python) -> PyResult<String> {
        self.shared.run(py, |workbook| Ok(workbook.selected_sheet().into()))
    }

    fn select_sheet(&self, py: Python, name: &str) -> PyResult<()> {
        self.shared.run(py, |workbook| workbook.select_sheet(name))
    }

    fn add_sheet(&self, py: Python, name: &str) -> PyResult<()> {
        self.shared.run(py, |workbook| workbook.add_sheet(name))
    }

    fn names<'py>(&self, py: Python<'py>) -> Objects<'py> {
        reports::names(py, &self.shared.run(py, |workbook| Ok(workbook.names()))?, self.shared.lang)
    }

    fn tables<'py>(&self, py: Python<'py>) -> Objects<'py> {
        reports::tables(py, &self.shared.run(py, |workbook| Ok(workbook.tables()))?)
    }

    fn define(&self, py: Python, name: &str, formula: &str) -> PyResult<()> {
        self.shared.run(py, |workbook| workbook.define_name(name, formula))
    }

    fn register(&self, py: Python, name: &str, function: Py<PyAny>) -> PyResult<()> {
        let calendar = self.calendar;
        let call = move |arguments: &[_]| functions::call(&function, arguments, calendar);
        self.shared.run(py, |workbook| {
            workbook.define_fallible_function(name, call)?;
            // More threads would only queue for the interpreter, and surprise a function that holds
            // something of its caller's thread, such as a database connection.
            workbook.use_one_thread();
            self.has_functions.store(true, Relaxed);
            Ok(())
        })
    }

    fn warnings(&self, py: Python) -> PyResult<Vec<WarningParts>> {
        self.shared.run(py, |workbook| Ok(self.parts(workbook.warning_details())))
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<Vec<WarningParts>> {
        let notes = self.shared.run(py, |workbook| workbook.save_with_details(path))?;
        Ok(self.parts(notes))
    }

    fn write(&self, py: Python, as_csv: bool) -> PyResult<(Vec<u8>, Vec<WarningParts>)> {
        let saved =
            self.shared.run(py, if as_csv { Workbook::to_csv } else { Workbook::to_xlsx })?;
        Ok((saved.bytes, self.parts(saved.notes)))
    }

    fn errors<'py>(&self, py: Python<'py>) -> Objects<'py> {
        reports::findings(py, &self.shared.run(py, Workbook::errors)?, self.shared.lang)
    }

    fn check<'py>(&self, py: Python<'py>) -> Objects<'py> {
        reports::findings(py, &self.shared.run(py, audit::check)?, self.shared.lang)
    }

    fn info<'py>(&self, py: Python<'py>) -> Object<'py> {
        reports::info(py, &self.shared.run(py, audit::info)?, self.shared.lang)
    }

    fn explain<'py>(&self, py: Python<'py>, formula: &str) -> Object<'py> {
        self.shared.run(py, |workbook| reports::Explained::of(workbook, formula))?.into_python(py)
    }

    fn seek<'py>(
        &self,
        py: Python<'py>,
        formula: &str,
        to: &Bound<PyAny>,
        by: &str,
    ) -> Object<'py> {
        let to = Given::of(to)?;
        let goal = self.shared.run(py, |workbook| {
            // The library refuses a target that is no number.
            let target = to.into_value(workbook.calendar())?.as_number().unwrap_or(f64::NAN);
            teach::seek(workbook, formula, target, by)
        })?;
        reports::goal(py, &goal, self.shared.lang)
    }

    fn scenarios<'py>(&self, py: Python<'py>, plan: Plan) -> Object<'py> {
        plan.sweep(py, self)
    }

    fn statistics<'py>(&self, py: Python<'py>, plan: Plan) -> Object<'py> {
        plan.statistics(py, self)
    }
}

fn top_left(workbook: &mut Workbook, reference: &str) -> foglio::Result<Address> {
    let range = workbook.resolve(reference)?;
    Ok(range.cell(0, 0).unwrap_or(range))
}
