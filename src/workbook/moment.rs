//! Dates and times, for a program that has types for them. To a formula they are only numbers.

use super::{CellView, Workbook};
use crate::files::{FormatKind, format_place};
use crate::syntax::Cell;
use crate::value::date::{self, SECONDS_A_DAY};
use crate::value::message;
use crate::{Error, Result};

const DATE: &str = "yyyy-mm-dd";

/// A date, a time of day, both, or a length of time. One that is read from a workbook is rounded
/// to the millisecond, as in Excel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Moment {
    /// A year, a month and a day.
    Date(i16, i8, i8),
    /// A year, a month, a day, and the seconds since its midnight.
    DateTime(i16, i8, i8, f64),
    /// The seconds since midnight.
    Time(f64),
    /// So many seconds.
    Duration(f64),
}

impl Moment {
    fn number_format(self) -> &'static str {
        match self {
            Self::Date(..) => DATE,
            Self::DateTime(..) => "yyyy-mm-dd hh:mm:ss",
            Self::Time(_) => "hh:mm:ss",
            Self::Duration(_) => "[h]:mm:ss",
        }
    }
}

/// How a workbook numbers its days: most count from 1900, and some from 1904.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Calendar {
    date1904: bool,
}

impl Calendar {
    /// The number that formulas see for a moment. A day before the calendar's first is an error.
    pub fn serial(self, moment: Moment) -> Result<f64> {
        let (days, seconds) = match moment {
            Moment::Date(year, month, day) => (self.days(year, month, day)?, 0.0),
            Moment::DateTime(year, month, day, seconds) => (self.days(year, month, day)?, seconds),
            Moment::Time(seconds) | Moment::Duration(seconds) => (0, seconds),
        };
        Ok(days as f64 + seconds / SECONDS_A_DAY as f64)
    }

    /// The [`Moment::DateTime`] that a number stands for. There is none outside the calendar, nor
    /// on 0 January and 29 February 1900, which only spreadsheets have.
    pub fn moment(self, serial: f64) -> Option<Moment> {
        let (days, milliseconds) = date::split(serial, 1000);
        if !(serial >= 0.0 && days <= date::last_serial(self.date1904)) {
            return None;
        }
        let (year, month, day) = date::civil(days, self.date1904);
        let (year, month, day) = (year as i16, month as i8, day as i8);
        jiff::civil::Date::new(year, month, day).ok()?;
        Some(Moment::DateTime(year, month, day, milliseconds as f64 / 1000.0))
    }

    /// The moment that a number is shown as, if its format is that of a date or a time. What the
    /// format hides, such as a date's time of day, is not dropped.
    pub fn moment_shown(self, serial: f64, number_format: &str) -> Option<Moment> {
        let kind = FormatKind::of(number_format);
        match kind {
            FormatKind::Number | FormatKind::Digits(_) => None,
            FormatKind::DateTime => self.moment(serial),
            FormatKind::Date => match self.moment(serial)? {
                Moment::DateTime(year, month, day, 0.0) => Some(Moment::Date(year, month, day)),
                moment => Some(moment),
            },
            _ if serial.abs() > date::last_serial(false) as f64 => None,
            FormatKind::Time | FormatKind::Duration => {
                let day = SECONDS_A_DAY as f64;
                let seconds = (serial * day * 1000.0).round() / 1000.0;
                let is_time_of_day = kind == FormatKind::Time && (0.0..day).contains(&seconds);
                Some(if is_time_of_day { Moment::Time(seconds) } else { Moment::Duration(seconds) })
            }
        }
    }

    fn days(self, year: i16, month: i8, day: i8) -> Result<i64> {
        let first = if self.date1904 { 1904 } else { 1900 };
        if year < first || jiff::civil::Date::new(year, month, day).is_err() {
            return Err(Error::argument(message!(
                "{year:04}-{month:02}-{day:02} is not in this workbook's calendar, which starts in {first}",
                "{year:04}-{month:02}-{day:02} non è nel calendario di questa cartella di lavoro, che inizia nel {first}"
            )));
        }
        Ok(date::serial(year.into(), month.into(), day.into(), self.date1904))
    }
}

impl Workbook {
    /// What turns its numbers into dates, and back.
    pub fn calendar(&self) -> Calendar {
        Calendar { date1904: self.book().date1904 }
    }

    /// [`Workbook::set`] for a date or a time. A cell without a number format gets one that shows
    /// it, though an .xlsx file that is saved again keeps its own styles.
    ///
    /// ```
    /// use foglio::{Moment, Workbook};
    ///
    /// let mut book = Workbook::new();
    /// book.set_moment("A1", Moment::Date(2026, 1, 31))?;
    /// assert_eq!(book.get("A1")?, 46053.into());
    /// assert_eq!(book.cell("A1")?.moment(), Some(Moment::Date(2026, 1, 31)));
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn set_moment(&mut self, reference: &str, moment: Moment) -> Result<()> {
        let area = self.locate(reference)?;
        self.set(reference, self.calendar().serial(moment)?)?;
        let book = &mut self.engine.book;
        let place = format_place(book, moment.number_format());
        for cell in area.cells() {
            if book.format(cell) == "General" {
                book.column_mut(cell).set_format(cell.row, place);
            }
        }
        Ok(())
    }

    /// Whether a learner takes a cell's number for a date: its format shows one, or one was typed.
    pub(crate) fn holds_date(&self, cell: Cell) -> bool {
        self.typed_dates.contains(&cell) || FormatKind::of(self.book().format(cell)).is_date()
    }
}

impl CellView<'_> {
    /// Its number as a date or a time, if its format shows it as one, or if it has no format and
    /// a date was typed in it.
    pub fn moment(&self) -> Option<Moment> {
        let format = match self.number_format() {
            "General" if self.workbook.typed_dates.contains(&self.cell) => DATE,
            format => format,
        };
        self.workbook.calendar().moment_shown(self.value()?.as_number()?, format)
    }
}
