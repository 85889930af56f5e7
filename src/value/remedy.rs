//! Which option would help with an error or a warning.

use super::Lang;

/// The choice that would help with an error or a warning: most often one of the
/// [`Options`](crate::Options).
///
/// A message says what is wrong and stops there, because each program has its own name for the
/// choice: a flag, a keyword argument or a button. The program adds that from this value.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Remedy {
    /// A higher value for the field of [`Limits`](crate::Limits) that has this name.
    RaiseLimit(&'static str),
    /// This language, in which the whole text can be read.
    Lang(Lang),
    /// This language, to which a part of the text belongs. Rewriting that part would do as well.
    PartlyLang(Lang),
    /// A CSV file's delimiter or its decimal mark, since a comma in it could be either.
    CsvComma,
    /// A CSV file's decimal mark, on which a number in it depends.
    CsvDecimal {
        /// The number if a point marks decimals.
        with_point: f64,
        /// The number if a comma does.
        with_comma: f64,
    },
    /// The order of a CSV file's dates.
    CsvDates {
        /// The order in which they were read for now.
        day_first: bool,
    },
    /// A CSV file's encoding.
    CsvEncoding,
    /// The locale of this name.
    Locale(&'static str),
    /// Taking plain formulas as typed in Excel 365, so that they spill.
    Dynamic,
    /// Trying a sample of the inputs, in place of every combination.
    Sample,
    /// Varying the cells that an answer reads.
    VaryInputs,
    /// Saying in which cell each column of a table of scenarios goes.
    MapColumns,
}
