//! A workbook whose inputs vary: what a sweep, a comparison and an exercise start from.

use std::ops::ControlFlow;

use super::rows::InputRows;
use super::subject::Subject;
use super::values::Values;
use super::vary::{Case, Space};
use super::words::one_line;
use crate::value::message;
use crate::{Error, ErrorKind, Lang, Message, Result, Value, Workbook};

/// A workbook, and the values that some of its cells are to go through.
///
/// ```
/// use std::ops::ControlFlow::Continue;
/// use foglio::{Lang, Workbook};
/// use foglio::teach::{Experiment, Values};
///
/// let book = Workbook::new();
/// let dice = vec![("A1:B1".into(), Values::parse("1..6", &book)?)];
/// let tally = Experiment::new(book, dice)?.tally(&["A1=B1"], |_| Continue(()))?;
/// let counts: Vec<_> = tally.outcomes.iter().map(|outcome| outcome.count).collect();
/// assert_eq!(counts, [30, 6]);
/// # Ok::<(), foglio::Error>(())
/// ```
#[derive(Clone)]
pub struct Experiment {
    pub(super) subject: Subject,
    pub(super) space: Space,
    pub(super) sample: Option<u64>,
    /// The workbook's own, which each trial replaces.
    pub(super) seed: u64,
    /// The workbook's own, which go to the trials instead.
    pub(super) threads: usize,
}

/// How far long work has come. A callback that gets this stops the work by breaking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The trials so far.
    pub done: u64,
    /// The trials in all, unless the work ends early.
    pub total: u64,
}

/// The inputs of one trial.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scenario {
    /// Each varied cell's label, as in [`Experiment::labels`], and its value.
    pub cells: Vec<(String, Value)>,
    /// The same for people, a range at a time: `A1=3, Secret={1,1,2,2}`.
    pub description: Message,
}

impl Experiment {
    /// Each cell of each reference takes, on its own, each of that reference's values.
    pub fn new(mut workbook: Workbook, varied: Vec<(String, Values)>) -> Result<Self> {
        let space = Space::new(&mut workbook, None, varied)?;
        Self::of_space(workbook, space)
    }

    /// One trial for each row of a table, which is the selected sheet of `table`; or, with `varied`
    /// cells, one for each row and each combination of theirs.
    ///
    /// `map` pairs a column's heading with the reference that takes its values. A heading that is a
    /// defined name of `workbook` needs no pair. Other columns pass through, among the inputs.
    /// Letter case, empty rows and a title above the headings make no difference.
    ///
    /// ```
    /// use std::ops::ControlFlow::Continue;
    /// use foglio::teach::Experiment;
    /// use foglio::{Options, Workbook};
    ///
    /// let table = Workbook::from_bytes("case,price\nlow,4\nhigh,8\n", &Options::new())?;
    /// let map = [("price".into(), "A1".into())];
    /// let mut experiment = Experiment::of_rows(Workbook::new(), table, &map, vec![])?;
    /// assert_eq!(experiment.labels(), ["case", "price"]);
    /// let statistics = experiment.statistics(&["A1*10"], |_| Continue(()))?;
    /// assert_eq!(statistics.summaries[0].mean, Some(60.0));
    /// # Ok::<(), foglio::Error>(())
    /// ```
    pub fn of_rows(
        mut workbook: Workbook,
        table: Workbook,
        map: &[(String, String)],
        varied: Vec<(String, Values)>,
    ) -> Result<Self> {
        let table = InputRows::new(&mut workbook, table, map)?;
        let space = Space::new(&mut workbook, Some(table), varied)?;
        Self::of_space(workbook, space)
    }

    fn of_space(workbook: Workbook, space: Space) -> Result<Self> {
        let settings = workbook.engine.settings();
        let (seed, threads) = (settings.seed, settings.threads);
        // An iterated cycle starts from the trial before, so the trials must keep their order.
        let threads = if workbook.book().iteration.is_some() { 1 } else { threads };
        Ok(Self { subject: Subject::new(workbook, &space)?, space, sample: None, seed, threads })
    }

    /// Tries so many random combinations, and at least one, in place of all of them.
    pub fn sample(self, trials: u64) -> Self {
        Self { sample: Some(trials.max(1)), ..self }
    }

    /// What each input is called. First come a table's headings, and then the varied cells in row
    /// order: `A1` on the selected sheet, and `Data!A1` on another.
    pub fn labels(&self) -> Vec<String> {
        let columns = self.space.table.iter().flat_map(|table| &table.columns);
        columns.map(|column| column.heading.clone()).chain(self.subject.labels()).collect()
    }

    /// The workbook, which has the warnings of every trial so far.
    pub fn workbook(&self) -> &Workbook {
        &self.subject.workbook
    }
}

impl Scenario {
    pub(super) fn of(labels: Vec<String>, space: &Space, case: &Case) -> Self {
        let values = space.values(case).map(|value| Value::of(&value));
        Self {
            cells: labels.into_iter().zip(values).collect(),
            description: Message::new(|lang| one_line(&space.describe(case, lang))),
        }
    }

    /// Says that an error arose with these inputs.
    pub(super) fn blame(&self, error: Error) -> Error {
        if self.description.in_lang(Lang::En).is_empty() {
            return error;
        }
        error.about(message!("with {}", "con {}", self.description))
    }
}

/// An error if the caller asked to stop.
pub(super) fn unless_stopped(flow: ControlFlow<()>) -> Result<()> {
    match flow {
        ControlFlow::Continue(()) => Ok(()),
        ControlFlow::Break(()) => Err(Error::new(
            ErrorKind::Cancelled,
            message!("the work was stopped", "il lavoro è stato interrotto"),
        )),
    }
}
