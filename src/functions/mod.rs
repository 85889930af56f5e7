//! The worksheet functions, in folders named as Excel groups them.
//!
//! A function is one declaration inside `functions!`: see [`crate::calc::functions`] for its
//! parts and [`crate::calc::Param`] for the types of its parameters. Start with `basics`.

mod aggregate;
mod arrays;
mod basics;
mod dates;
mod distributions;
mod engineering;
mod finance;
mod information;
mod logic;
mod lookup;
mod math;
mod statistics;
mod text;

use std::sync::LazyLock;

use crate::calc::{Function, FunctionTable};

/// What every family needs.
mod prelude {
    pub(super) use super::aggregate::gather::{Numbers, numbers_of};
    pub(super) use crate::calc::{
        Cx, Grid, Lambda, Lazy, Operand, OrBlank, Rest, Whole, functions,
    };
    pub(super) use crate::syntax::Area;
    pub(super) use crate::value::{Array, ErrorValue, Res, Scalar, Text, message};

    /// `#NUM!` unless the arguments are in the function's domain.
    pub(super) fn domain(holds: bool) -> Res<()> {
        if holds { Ok(()) } else { Err(ErrorValue::Num) }
    }

    /// `error` unless the condition holds.
    pub(super) fn require(holds: bool, error: ErrorValue) -> Res<()> {
        if holds { Ok(()) } else { Err(error) }
    }

    /// Whether the ranges of a reference are all on one sheet, unlike those of `Jan:Dec!A1`.
    pub(super) fn on_one_sheet(areas: &[Area]) -> bool {
        areas.iter().all(|area| area.sheet == areas[0].sheet)
    }
}

/// The functions of each file, under the heading that they have in the reference.
pub static FAMILIES: &[(&str, &[Function])] = &[
    ("The four that play Mastermind", basics::FUNCTIONS),
    ("Counting and totalling", aggregate::conditional::FUNCTIONS),
    ("Counting and totalling", aggregate::totals::FUNCTIONS),
    ("Counting and totalling", aggregate::subtotals::FUNCTIONS),
    ("Maths", math::random::FUNCTIONS),
    ("Maths", math::rounding::FUNCTIONS),
    ("Maths", math::arithmetic::FUNCTIONS),
    ("Maths", math::trigonometry::FUNCTIONS),
    ("Maths", math::combinatorics::FUNCTIONS),
    ("Maths", math::numerals::FUNCTIONS),
    ("Maths", math::matrices::FUNCTIONS),
    ("Statistics", statistics::ranks::FUNCTIONS),
    ("Statistics", statistics::descriptive::FUNCTIONS),
    ("Statistics", statistics::frequencies::FUNCTIONS),
    ("Statistics", statistics::correlation::FUNCTIONS),
    ("Statistics", statistics::regression::FUNCTIONS),
    ("Statistics", statistics::inference::FUNCTIONS),
    ("Distributions", distributions::normal::FUNCTIONS),
    ("Distributions", distributions::continuous::FUNCTIONS),
    ("Distributions", distributions::sampling::FUNCTIONS),
    ("Distributions", distributions::discrete::FUNCTIONS),
    ("Logic", logic::choices::FUNCTIONS),
    ("Lookup and reference", lookup::lookups::FUNCTIONS),
    ("Lookup and reference", lookup::references::FUNCTIONS),
    ("Text", text::strings::FUNCTIONS),
    ("Text", text::split::FUNCTIONS),
    ("Text", text::values::FUNCTIONS),
    ("Text", text::regex::FUNCTIONS),
    ("Text", text::web::FUNCTIONS),
    ("Text", text::asian::FUNCTIONS),
    ("Dates and times", dates::calendar::FUNCTIONS),
    ("Dates and times", dates::working_days::FUNCTIONS),
    ("Finance", finance::annuities::FUNCTIONS),
    ("Finance", finance::cash_flows::FUNCTIONS),
    ("Finance", finance::depreciation::FUNCTIONS),
    ("Finance", finance::coupons::FUNCTIONS),
    ("Finance", finance::bonds::FUNCTIONS),
    ("Finance", finance::bills::FUNCTIONS),
    ("Engineering", engineering::bases::FUNCTIONS),
    ("Engineering", engineering::complex::FUNCTIONS),
    ("Engineering", engineering::bessel::FUNCTIONS),
    ("Engineering", engineering::units::FUNCTIONS),
    ("Databases", aggregate::database::FUNCTIONS),
    ("Information", information::kinds::FUNCTIONS),
    ("Information", information::cells::FUNCTIONS),
    ("Dynamic arrays", arrays::select::FUNCTIONS),
    ("Dynamic arrays", arrays::reshape::FUNCTIONS),
    ("Dynamic arrays", arrays::groups::FUNCTIONS),
    ("LET and LAMBDA", logic::lambda::FUNCTIONS),
];

/// What the examples find in A1:C5.
pub const SAMPLE: &str =
    r#"{"Fruit","Count","Price";"apple",3,0.5;"pear",5,0.8;"apple",4,0.6;"fig",2,1.5}"#;

pub static FUNCTION_TABLE: LazyLock<FunctionTable> =
    LazyLock::new(|| FunctionTable::new(FAMILIES.iter().flat_map(|family| family.1).collect()));
