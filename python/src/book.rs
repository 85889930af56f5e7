//! The workbook inside a `foglio.Workbook`, which documents each of these calls, and lets only one
//! of them run at a time.

use std::path::PathBuf;

use foglio::{Error, Options, Verification, Warning, Workbook, audit, teach};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyDict;

use crate::errors::{WarningParts, exception, warning_parts};
use crate::scenarios::Plan;
use crate::values::{Given, Read, moment_to_python, to_python};
use crate::{functions, interrupt, options, reports};

type Object<'py> = PyResult<Bound<'py, PyAny>>;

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
    let verification = interrupt::aside(py, move |watch| {
        let mut workbook = source.open(&options)?;
        watch.over(&mut workbook);
        Verification::of_workbook(workbook)
    })?;
    reports::verification(py, &verification.map_err(|error| exception(py, &error, lang))?, lang)
}

/// Apart from its workbook, so that a function can use it in the middle of a calculation.
#[pyclass(frozen, module = "foglio._foglio")]
pub struct Calendar(foglio::Calendar);

#[pymethods]
impl Calendar {
    fn moment<'py>(&self, py: Python<'py>, serial: f64) -> PyResult<Option<Bound<'py, PyAny>>> {
        self.0.moment(serial).map(|moment| moment_to_python(py, moment)).transpose()
    }
}

#[pyclass(module = "foglio._foglio")]
pub struct Book {
    pub workbook: Workbook,
    pub has_functions: bool,
}

impl Book {
    /// Does what may take long, without the interpreter's lock.
    fn run<T: Send>(
        &mut self,
        py: Python,
        job: impl FnOnce(&mut Workbook) -> foglio::Result<T> + Send,
    ) -> PyResult<T> {
        let result = interrupt::here(py, |watch| {
            watch.over(&mut self.workbook);
            job(&mut self.workbook)
        })?;
        result.map_err(|error| self.exception(py, &error))
    }

    pub fn exception(&self, py: Python, error: &Error) -> PyErr {
        exception(py, error, self.workbook.lang())
    }

    fn parts(&self, warnings: impl IntoIterator<Item = Warning>) -> Vec<WarningParts> {
        warnings.into_iter().map(|warning| warning_parts(&warning, self.workbook.lang())).collect()
    }
}

#[pymethods]
impl Book {
    #[new]
    fn new(py: Python, source: Option<Source>, options: &Bound<PyDict>) -> PyResult<Self> {
        let (options, lang) = options::read(options)?;
        let workbook = match source {
            None => Workbook::new_with(&options),
            Some(source) => interrupt::aside(py, move |_| source.open(&options))?
                .map_err(|error| exception(py, &error, lang))?,
        };
        Ok(Self { workbook, has_functions: false })
    }

    fn copy(&self, py: Python) -> Self {
        py.detach(|| Self { workbook: self.workbook.clone(), has_functions: self.has_functions })
    }

    fn get<'py>(&mut self, py: Python<'py>, reference: &str, dates: bool) -> Object<'py> {
        self.run(py, |workbook| Read::of(workbook, reference, dates))?.into_python(py)
    }

    fn set(&mut self, py: Python, reference: &str, value: &Bound<PyAny>) -> PyResult<()> {
        let given = Given::of(value)?;
        self.run(py, |workbook| given.put(workbook, reference))
    }

    fn enter(&mut self, py: Python, reference: &str, typed: &str) -> PyResult<()> {
        self.run(py, |workbook| workbook.enter(reference, typed))
    }

    fn eval<'py>(&mut self, py: Python<'py>, formula: &str) -> Object<'py> {
        to_python(py, &self.run(py, |workbook| workbook.eval(formula))?)
    }

    fn calculate(&mut self, py: Python) -> PyResult<()> {
        self.run(py, Workbook::calculate_all)
    }

    fn formula(&mut self, py: Python, reference: &str) -> PyResult<Option<String>> {
        self.run(py, |workbook| {
            let (range, lang) = (workbook.resolve(reference)?, workbook.lang());
            let first = range.cell(0, 0).unwrap_or(range);
            Ok(workbook.cells_uncalculated(&first)?.next().and_then(|cell| cell.formula(lang)))
        })
    }

    fn text(&mut self, py: Python, reference: &str) -> PyResult<String> {
        self.run(py, |workbook| {
            let (range, lang) = (workbook.resolve(reference)?, workbook.lang());
            let first = range.cell(0, 0).unwrap_or(range);
            workbook.calculate_range(&first)?;
            Ok(workbook.cell(&first)?.text(lang).unwrap_or_default())
        })
    }

    fn resolve(&mut self, py: Python, reference: &str) -> PyResult<String> {
        self.run(py, |workbook| Ok(workbook.resolve(reference)?.to_string()))
    }

    /// The sheet is calculated first, so that what its formulas spill counts.
    fn used_range(&mut self, py: Python, sheet: &str) -> PyResult<Option<String>> {
        self.run(py, |workbook| {
            if workbook.used_range(sheet)?.is_some() {
                workbook.calculate_range(&foglio::Address::whole_sheet(sheet))?;
            }
            Ok(workbook.used_range(sheet)?.map(|range| range.to_string()))
        })
    }

    fn calendar(&self) -> Calendar {
        Calendar(self.workbook.calendar())
    }

    fn sheets(&self) -> Vec<&str> {
        self.workbook.sheet_names()
    }

    fn selected_sheet(&self) -> &str {
        self.workbook.selected_sheet()
    }

    fn select_sheet(&mut self, py: Python, name: &str) -> PyResult<()> {
        self.workbook.select_sheet(name).map_err(|error| self.exception(py, &error))
    }

    fn add_sheet(&mut self, py: Python, name: &str) -> PyResult<()> {
        self.run(py, |workbook| workbook.add_sheet(name))
    }

    fn names<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        reports::names(py, &self.workbook.names(), self.workbook.lang())
    }

    fn tables<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        reports::tables(py, &self.workbook.tables())
    }

    fn define(&mut self, py: Python, name: &str, formula: &str) -> PyResult<()> {
        self.run(py, |workbook| workbook.define_name(name, formula))
    }

    fn register(&mut self, py: Python, name: &str, function: Py<PyAny>) -> PyResult<()> {
        let calendar = self.workbook.calendar();
        let call = move |arguments: &[_]| functions::call(&function, arguments, calendar);
        self.workbook
            .define_fallible_function(name, call)
            .map_err(|error| self.exception(py, &error))?;
        // More threads would only queue for the interpreter, and surprise a function that holds
        // something of its caller's thread, such as a database connection.
        self.workbook.use_one_thread();
        self.has_functions = true;
        Ok(())
    }

    fn warning_count(&self) -> usize {
        self.workbook.warning_count()
    }

    fn warnings(&self, most: usize) -> Vec<WarningParts> {
        self.parts(self.workbook.warning_details().take(most))
    }

    fn save(&mut self, py: Python, path: PathBuf) -> PyResult<Vec<WarningParts>> {
        let notes = self.run(py, |workbook| workbook.save_with_details(path))?;
        Ok(self.parts(notes))
    }

    fn write(&mut self, py: Python, as_csv: bool) -> PyResult<(Vec<u8>, Vec<WarningParts>)> {
        let saved = self.run(py, if as_csv { Workbook::to_csv } else { Workbook::to_xlsx })?;
        Ok((saved.bytes, self.parts(saved.notes)))
    }

    fn errors<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        reports::findings(py, &self.run(py, Workbook::errors)?, self.workbook.lang())
    }

    fn check<'py>(&mut self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        reports::findings(py, &self.run(py, audit::check)?, self.workbook.lang())
    }

    fn info<'py>(&mut self, py: Python<'py>) -> Object<'py> {
        reports::info(py, &self.run(py, audit::info)?, self.workbook.lang())
    }

    fn explain<'py>(&mut self, py: Python<'py>, formula: &str) -> Object<'py> {
        self.run(py, |workbook| reports::Explained::of(workbook, formula))?.into_python(py)
    }

    fn seek<'py>(
        &mut self,
        py: Python<'py>,
        formula: &str,
        to: &Bound<PyAny>,
        by: &str,
    ) -> Object<'py> {
        let to = Given::of(to)?;
        let goal = self.run(py, |workbook| {
            // The library refuses a target that is no number.
            let target = to.into_value(workbook.calendar())?.as_number().unwrap_or(f64::NAN);
            teach::seek(workbook, formula, target, by)
        })?;
        reports::goal(py, &goal, self.workbook.lang())
    }

    fn scenarios<'py>(&self, py: Python<'py>, plan: Plan) -> Object<'py> {
        plan.sweep(py, self)
    }

    fn statistics<'py>(&self, py: Python<'py>, plan: Plan) -> Object<'py> {
        plan.statistics(py, self)
    }
}
