//! Values on their way from Python to a workbook, and back.

use foglio::{Address, Calendar, Moment, Value, Workbook};
use pyo3::IntoPyObjectExt;
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{
    PyBool, PyDate, PyDateAccess, PyDateTime, PyDelta, PyDeltaAccess, PyFloat, PyInt, PyList,
    PyString, PyTime, PyTimeAccess, PyType, PyTzInfoAccess,
};

pub type Object<'py> = PyResult<Bound<'py, PyAny>>;
pub type Objects<'py> = PyResult<Vec<Bound<'py, PyAny>>>;

const SECONDS_A_DAY: f64 = 86_400.0;

static ERROR_VALUE: PyOnceLock<Py<PyType>> = PyOnceLock::new();
static TO_BUILTIN: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

fn error_value_class(py: Python<'_>) -> PyResult<&Bound<'_, PyType>> {
    ERROR_VALUE.import(py, "foglio._values", "ErrorValue")
}

/// What Python gave for a cell or a range.
pub enum Given {
    Value(Value),
    Moment(Moment),
    List(Vec<Given>),
}

impl Given {
    pub fn of(object: &Bound<PyAny>) -> PyResult<Self> {
        Self::nested(object, 0)
    }

    /// Only the built-in types are known here. `_values.to_builtin` converts any other.
    fn nested(object: &Bound<PyAny>, depth: usize) -> PyResult<Self> {
        Ok(if object.is_none() {
            Self::Value(Value::Blank)
        } else if let Ok(number) = object.cast::<PyFloat>() {
            Self::Value(number.value().into())
        } else if let Ok(truth) = object.cast::<PyBool>() {
            Self::Value(truth.is_true().into())
        } else if let Ok(whole) = object.cast::<PyInt>() {
            Self::Value(exactly(whole)?.into())
        } else if let Ok(text) = object.cast::<PyString>() {
            Self::Value(text.to_str()?.into())
        } else if let Ok(list) = object.cast::<PyList>() {
            if depth == 2 {
                return Err(PyTypeError::new_err("a cell cannot hold a list: give a list of rows"));
            }
            let items = list.iter().map(|item| Self::nested(&item, depth + 1));
            Self::List(items.collect::<PyResult<_>>()?)
        } else if let Some(moment) = moment_of(object)? {
            Self::Moment(moment)
        } else if object.is_instance(error_value_class(object.py())?)? {
            let name: String = object.getattr("value")?.extract()?;
            Self::Value(Value::Error(name.parse().map_err(|_| PyValueError::new_err(name))?))
        } else {
            let to_builtin = TO_BUILTIN.import(object.py(), "foglio._values", "to_builtin")?;
            Self::nested(&to_builtin.call1((object,))?, depth)?
        })
    }

    /// A list of single values is one row.
    pub fn into_value(self, calendar: Calendar) -> foglio::Result<Value> {
        match self {
            Self::Value(value) => Ok(value),
            Self::Moment(moment) => calendar.serial(moment).map(Value::Number),
            Self::List(items) => {
                let convert = |item: Self| item.into_value(calendar);
                let row = |row: Vec<Self>| row.into_iter().map(convert).collect();
                let rows = rows_of(items, false).into_iter().map(row);
                Ok(Value::Array(rows.collect::<Result<_, _>>()?))
            }
        }
    }

    /// [`Workbook::set`], but dates stay dates, and a list of single values runs down a column.
    pub fn put(self, workbook: &mut Workbook, reference: &str) -> foglio::Result<()> {
        let items = match self {
            Self::Value(value) => return workbook.set(reference, value),
            Self::Moment(moment) => return workbook.set_moment(reference, moment),
            Self::List(items) => items,
        };
        let target = workbook.resolve(reference)?;
        let rows = rows_of(items, target.columns() == 1 && target.rows() > 1);
        let mut moments = Vec::new();
        for (row, items) in rows.iter().enumerate() {
            for (column, item) in items.iter().enumerate() {
                if let Self::Moment(moment) = item {
                    let (row, column) = (target.row() + row, target.column() + column);
                    moments.push((Address::new(target.sheet(), row, column), *moment));
                }
            }
        }
        // The numbers go in first and in one step, so that rows which do not fit change nothing.
        // Setting each date again then gives its cell a format.
        let all = Self::List(rows.into_iter().map(Self::List).collect());
        workbook.set(&target, all.into_value(workbook.calendar())?)?;
        for (cell, moment) in moments {
            if let Some(cell) = cell {
                workbook.set_moment(&cell, moment)?;
            }
        }
        Ok(())
    }
}

fn rows_of(items: Vec<Given>, runs_down: bool) -> Vec<Vec<Given>> {
    if !runs_down && !items.iter().any(|item| matches!(item, Given::List(_))) {
        return vec![items];
    }
    let row = |item| if let Given::List(row) = item { row } else { vec![item] };
    items.into_iter().map(row).collect()
}

/// A long identifier must not lose its last digits unnoticed.
fn exactly(whole: &Bound<PyInt>) -> PyResult<f64> {
    let number: f64 = whole.extract()?;
    if number.abs() >= 2f64.powi(53) && !whole.as_any().eq(number)? {
        let advice = "give it as a str to keep them, or as a float to round it";
        return Err(PyValueError::new_err(format!(
            "{whole} has more digits than a cell's number holds: {advice}"
        )));
    }
    Ok(number)
}

/// Subclasses are left to `_values.to_builtin`: pandas' missing value `NaT` is a `datetime` too.
fn moment_of(object: &Bound<PyAny>) -> PyResult<Option<Moment>> {
    let (moment, zone) = if let Ok(at) = object.cast_exact::<PyDateTime>() {
        let (year, seconds) = (at.get_year() as i16, seconds_of(at));
        (Moment::DateTime(year, at.get_month() as i8, at.get_day() as i8, seconds), at.get_tzinfo())
    } else if let Ok(day) = object.cast_exact::<PyDate>() {
        (Moment::Date(day.get_year() as i16, day.get_month() as i8, day.get_day() as i8), None)
    } else if let Ok(time) = object.cast_exact::<PyTime>() {
        (Moment::Time(seconds_of(time)), time.get_tzinfo())
    } else if let Ok(span) = object.cast_exact::<PyDelta>() {
        let rest = f64::from(span.get_seconds()) + f64::from(span.get_microseconds()) / 1e6;
        (Moment::Duration(f64::from(span.get_days()) * SECONDS_A_DAY + rest), None)
    } else {
        return Ok(None);
    };
    if zone.is_some() {
        let advice = "convert it to the zone you mean, then drop its tzinfo";
        return Err(PyValueError::new_err(format!(
            "{object} has a time zone, and a workbook has none: {advice}"
        )));
    }
    Ok(Some(moment))
}

fn seconds_of(time: &impl PyTimeAccess) -> f64 {
    let minutes = f64::from(time.get_hour()) * 60.0 + f64::from(time.get_minute());
    minutes * 60.0 + f64::from(time.get_second()) + f64::from(time.get_microsecond()) / 1e6
}

pub fn to_python<'py>(py: Python<'py>, value: &Value) -> Object<'py> {
    match value {
        Value::Number(number) => number.into_bound_py_any(py),
        Value::Text(text) => text.into_bound_py_any(py),
        Value::Bool(truth) => truth.into_bound_py_any(py),
        Value::Error(error) => error_value_class(py)?.call1((error.to_string(),)),
        Value::Array(rows) => {
            let row = |row: &Vec<Value>| row.iter().map(|value| to_python(py, value)).collect();
            rows.iter().map(row).collect::<PyResult<Vec<Vec<_>>>>()?.into_bound_py_any(py)
        }
        _ => Ok(py.None().into_bound(py)),
    }
}

/// Lets a value be a field of one of the package's reports.
pub struct AsPython<'a>(pub &'a Value);

impl<'py> IntoPyObject<'py> for AsPython<'_> {
    type Target = PyAny;
    type Output = Bound<'py, PyAny>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Self::Output> {
        to_python(py, self.0)
    }
}

pub fn moment_to_python(py: Python<'_>, moment: Moment) -> Object<'_> {
    let clock = |seconds: f64| {
        let micros = (seconds * 1e6).round() as u64;
        let (hour, minute) = (micros / 3_600_000_000, micros / 60_000_000 % 60);
        (hour as u8, minute as u8, (micros / 1_000_000 % 60) as u8, (micros % 1_000_000) as u32)
    };
    Ok(match moment {
        Moment::Date(year, month, day) => {
            PyDate::new(py, year.into(), month as u8, day as u8)?.into_any()
        }
        Moment::DateTime(year, month, day, seconds) => {
            let (year, month, day) = (year.into(), month as u8, day as u8);
            let (hour, minute, second, micros) = clock(seconds);
            PyDateTime::new(py, year, month, day, hour, minute, second, micros, None)?.into_any()
        }
        Moment::Time(seconds) => {
            let (hour, minute, second, micros) = clock(seconds);
            PyTime::new(py, hour, minute, second, micros, None)?.into_any()
        }
        Moment::Duration(seconds) => py.get_type::<PyDelta>().call1((0, seconds))?,
        _ => return Err(PyTypeError::new_err(format!("Python has no type for {moment:?}"))),
    })
}

/// A range's values, and which of them are dates or times, by row and column.
pub struct Read {
    value: Value,
    moments: Vec<(usize, usize, Moment)>,
}

impl Read {
    pub fn of(workbook: &mut Workbook, reference: &str, with_dates: bool) -> foglio::Result<Self> {
        let value = workbook.get(reference)?;
        let mut moments = Vec::new();
        match value {
            Value::Number(_) if with_dates => {
                moments.extend(workbook.cell(reference)?.moment().map(|moment| (0, 0, moment)));
            }
            Value::Array(_) if with_dates => {
                let range = workbook.resolve(reference)?;
                for cell in workbook.cells_uncalculated(reference)? {
                    if let Some(moment) = cell.moment() {
                        let at = cell.address();
                        let (row, column) = (at.row() - range.row(), at.column() - range.column());
                        moments.push((row, column, moment));
                    }
                }
            }
            _ => {}
        }
        Ok(Self { value, moments })
    }

    pub fn into_python(self, py: Python<'_>) -> Object<'_> {
        if let (Value::Number(_), [(.., moment)]) = (&self.value, &self.moments[..]) {
            return moment_to_python(py, *moment);
        }
        let rows = to_python(py, &self.value)?;
        for (row, column, moment) in self.moments {
            rows.get_item(row)?.set_item(column, moment_to_python(py, moment)?)?;
        }
        Ok(rows)
    }
}
