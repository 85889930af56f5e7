//! Tools for learners and teachers. They show why a formula gives its value, and put it to the test.
//!
//! Each returns data, for a program to draw as it likes.

pub(crate) mod cells;
mod column_kinds;
mod compare;
mod experiment;
mod explain;
mod html;
mod marking;
mod moves;
pub(crate) mod parts;
mod results;
mod rows;
mod seek;
pub(crate) mod slips;
mod statistics;
mod subject;
mod sweep;
mod trace;
mod values;
mod vary;
pub(crate) mod words;

pub use column_kinds::ColumnKind;
pub use compare::{Comparison, Counterexample};
pub use experiment::{Experiment, Progress, Scenario};
pub use explain::{Explanation, Note, Step, explain, explain_values};
pub use marking::{
    Exercise, Gradebook, Handout, Hints, Mark, Marker, Marks, Mistake, Pupil, Review, Score,
    handout, page_names,
};
pub use moves::explain_move;
pub use seek::{Goal, seek};
pub use slips::{Slip, SlipKind, slips};
pub use statistics::{Statistics, Summary};
pub use sweep::{Outcome, Tally, Trial};
pub use trace::{Direction, Link, Node, Trace, trace};
pub use values::Values;
