//! The table of slips.

use super::formula::Formula;
use super::{comparisons, copies, criteria, lookups, sizes, totals, typing};
use crate::Message;
use crate::syntax::{Expr, ExprKind};
use crate::teach::parts::is_comparison;
use Parts::{Calls, CallsAndOperators, Comparisons, Names, Operators};

pub struct Rule {
    pub kind: SlipKind,
    pub looks_at: Parts,
    pub is_about: Topic,
    pub find: fn(&Formula, &Expr) -> Option<Message>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Topic {
    /// How the formula is written, which is as wrong in a branch that is not taken.
    Writing,
    /// Where its ranges lie, which the first few copies of a run show for them all.
    Ranges,
    /// What it reads, which is another matter in each copy.
    Values,
}

/// The parts of a formula that a rule is asked about.
pub enum Parts {
    /// The calls of these functions.
    Calls(&'static [&'static str]),
    /// Operators in a row, as in `A1*2+1`.
    Operators,
    /// Those that end in a comparison.
    Comparisons,
    CallsAndOperators,
    Names,
}

impl Parts {
    pub fn includes(&self, part: &Expr) -> bool {
        match (self, &part.kind) {
            (Calls(names), ExprKind::Call(call)) => names.contains(&call.signature.name),
            (Comparisons, _) => is_comparison(part),
            (Operators | CallsAndOperators, ExprKind::Chain(..))
            | (CallsAndOperators, ExprKind::Call(_))
            | (Names, ExprKind::Name(_)) => true,
            _ => false,
        }
    }
}

macro_rules! rules {
    ($($(#[$doc:meta])* $kind:ident $name:literal: $about:ident, $parts:expr, $find:path;)*) => {
        /// The kinds of [`Slip`](super::Slip).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum SlipKind {
            $($(#[$doc])* $kind),*
        }

        impl SlipKind {
            /// Every kind.
            pub const ALL: &[Self] = &[$(Self::$kind),*];

            /// Its name in JSON, such as `unsorted_lookup`, which never changes.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$kind => $name),*
                }
            }
        }

        pub const RULES: &[Rule] = &[$(
            Rule { kind: SlipKind::$kind, looks_at: $parts, is_about: Topic::$about, find: $find }
        ),*];
    };
}

const LOOKUPS: Parts = Calls(&["VLOOKUP", "HLOOKUP", "MATCH", "LOOKUP", "XLOOKUP", "XMATCH"]);
const TABLE_LOOKUPS: Parts = Calls(&["VLOOKUP", "HLOOKUP"]);
const WITH_CRITERIA: Parts = Calls(&[
    "COUNTIF",
    "SUMIF",
    "AVERAGEIF",
    "COUNTIFS",
    "SUMIFS",
    "AVERAGEIFS",
    "MINIFS",
    "MAXIFS",
]);
const TOTALS: Parts = Calls(&["SUM", "AVERAGE", "COUNT", "MIN", "MAX", "MEDIAN", "PRODUCT"]);
const SUMS: Parts = Calls(&["SUM", "AVERAGE", "SUMPRODUCT"]);
const LOGIC: Parts = Calls(&["AND", "OR"]);

rules! {
    /// An approximate lookup in keys that are not in ascending order.
    UnsortedLookup "unsorted_lookup": Values, LOOKUPS, lookups::unsorted;
    /// A lookup that was not told to be exact takes another text for one that is missing.
    InexactLookup "inexact_lookup": Values, LOOKUPS, lookups::inexact;
    /// A lookup misses a key that differs only by a space.
    KeyWithSpace "key_with_space": Values, LOOKUPS, lookups::key_with_space;
    /// A lookup misses a key that is a number on one side and text on the other.
    KeyAsText "key_as_text": Values, LOOKUPS, lookups::key_as_text;
    /// The key is in the table, but not in its first column or row.
    KeyNotInFirstColumn "key_not_in_first_column": Values, TABLE_LOOKUPS, lookups::key_elsewhere;
    /// The number of a column, or of a row, is past the table.
    ColumnPastTable "column_past_table": Values, TABLE_LOOKUPS, lookups::past_table;
    /// `">B1"` for `">"&B1`.
    ReferenceInQuotes "reference_in_quotes": Writing, WITH_CRITERIA, criteria::reference_in_quotes;
    /// A criterion misses a cell that differs only by a space.
    CriterionWithSpace "criterion_with_space": Values, WITH_CRITERIA, criteria::missed_by_space;
    /// Ranges that go together have different sizes.
    UnequalRanges "unequal_ranges": Ranges, CallsAndOperators, sizes::unequal;
    /// `1<A1<10`.
    ChainedComparison "chained_comparison": Writing, Comparisons, comparisons::chained;
    /// `A1>"5"`, where the cell holds a number.
    NumberInQuotes "number_in_quotes": Values, Comparisons, comparisons::number_in_quotes;
    /// `LEFT(A1,1)=5`, or `A1>5` where the cell holds `"7"`.
    TextComparedWithNumber "text_compared_with_number": Values, Comparisons, comparisons::text_with_number;
    /// `(A1>5)=1`.
    BooleanComparedWithNumber "boolean_compared_with_number": Values, Comparisons, comparisons::boolean_with_number;
    /// `OR(A1="a","b")`.
    ValueForTest "value_for_test": Writing, LOGIC, comparisons::value_for_test;
    /// `AND` or `OR` of cells that hold only text.
    TextForTest "text_for_test": Values, LOGIC, comparisons::text_for_test;
    /// A total skips a number that is stored as text.
    NumberAsText "number_as_text": Values, CallsAndOperators, totals::number_as_text;
    /// A sum skips TRUE, which only LibreOffice adds as 1.
    BooleansInSum "booleans_in_sum": Values, SUMS, totals::booleans;
    /// `SUM(A1,A9)` for `SUM(A1:A9)`.
    EndsForRange "ends_for_range": Values, TOTALS, totals::ends_for_range;
    /// `AVERAGE(A1+B1)`.
    PlusForList "plus_for_list": Writing, TOTALS, totals::plus_for_list;
    /// `A1+B1+C1/3`.
    AverageWithoutBrackets "average_without_brackets": Writing, Operators, totals::bare_average;
    /// A reference that should have stayed has moved with a copy of its formula.
    MissingDollar "missing_dollar": Ranges, CallsAndOperators, copies::missing_dollar;
    /// `25/12/2026`.
    DateAsArithmetic "date_as_arithmetic": Writing, Operators, typing::date_as_arithmetic;
    /// `IF(A1>5,yes,no)`.
    TextWithoutQuotes "text_without_quotes": Writing, CallsAndOperators, typing::bare_text;
    /// A name that is nearly a defined one, or TRUE in the other language.
    MisspeltName "misspelt_name": Writing, Names, typing::misspelt_name;
    /// Commas between the arguments of an Italian formula.
    CommaForSemicolon "comma_for_semicolon": Writing, TOTALS, typing::comma_as_decimal;
}
