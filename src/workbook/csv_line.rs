//! Values as a line of CSV.

use super::{Value, Workbook};
use crate::files::csv::{self, CsvStyle};

/// A value in a line of CSV, and what it stands for. Anything but a number is written as it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum CsvField<'a> {
    /// Itself.
    Value(&'a Value),
    /// A day, with its time if it has one.
    Date(&'a Value),
    /// A time of day, or a duration.
    Time(&'a Value),
}

impl<'a> From<&'a Value> for CsvField<'a> {
    fn from(value: &'a Value) -> Self {
        Self::Value(value)
    }
}

impl CsvStyle {
    /// One line with its line break, of values or of [`CsvField`]s. An array is the text of its
    /// constant. Text that a spreadsheet would run as a formula gets a `'` in front.
    pub fn line<'a>(self, fields: impl IntoIterator<Item = impl Into<CsvField<'a>>>) -> String {
        csv::line(fields.into_iter().map(|field| self.spell(field.into())), self)
    }

    fn spell(self, field: CsvField) -> String {
        let (value, moment) = match field {
            CsvField::Value(value) => (value, None),
            CsvField::Date(value) => (value, value.as_number().and_then(|n| self.date(n))),
            CsvField::Time(value) => (value, value.as_number().and_then(|n| self.time(n))),
        };
        moment.unwrap_or_else(|| match value {
            Value::Text(text) => csv::guarded(text),
            _ => value.in_lang(self.lang_of(value.as_number().is_some())),
        })
    }
}

impl Workbook {
    /// The style of its [`Options`](crate::Options), for lines of its own values: it knows whether
    /// their dates count from 1904.
    pub fn csv_style(&self) -> CsvStyle {
        let mut style = self.csv_style;
        style.date1904 = self.book().date1904;
        style
    }
}
