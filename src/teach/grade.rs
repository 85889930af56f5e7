//! Marks an answer by giving it and a solved copy the same inputs.
//!
//! Nothing in the learner's file is believed but the answer itself and what that reads: the
//! inputs are overwritten, and the right values come from the solved copy.

use std::ops::ControlFlow::{self, Continue};

use super::compare::{differing, same, search};
use super::results::pairs;
use super::vary::{Case, Subject, Trials, Way, locate_like};
use super::{Experiment, Progress, Scenario};
use crate::calc::Operand;
use crate::games::lessons::{Lesson, NumberFormat};
use crate::syntax::{Area, Cell, Expr, NameResolver};
use crate::value::{Lang, Scalar, message};
use crate::{Address, Error, ErrorKind, Message, Remedy, Result, Value, Workbook};

/// One answer to mark. A [`Marker`](super::Marker) makes these.
pub struct Exercise {
    name: String,
    trials: Trials,
    key: Subject,
    answer: Answer,
    lesson: Option<&'static Lesson>,
}

/// Where an answer is in one workbook.
struct Answer {
    reference: String,
    area: Area,
    /// The reference as a formula, which gives the answer's value.
    formula: Expr,
}

/// What an answer earns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Mark {
    /// It agrees with the key on every input tried.
    Right,
    /// It was not attempted.
    Empty,
    /// It does not agree.
    Wrong(Box<Mistake>),
}

/// Inputs on which an answer goes wrong.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mistake {
    /// The inputs, labelled as in the learner's file.
    pub scenario: Scenario,
    /// What the answer gives, if it has a value.
    pub got: Option<Value>,
    /// What the key gives.
    pub expected: Value,
    /// In an answer of several cells, the first that is wrong.
    pub cell: Option<Address>,
    /// What went wrong, where that is more than a wrong value.
    pub cause: Option<Message>,
    /// The option that would help with that cause, if one would.
    pub remedy: Option<Remedy>,
    /// All this in a line: `gives 3 instead of 4 with A1=2`.
    pub summary: Message,
}

impl Exercise {
    /// Up to `most` combinations are all tried. Of more, so many are.
    pub(super) fn new(key: &mut Experiment, reference: &str, most: u64) -> Result<Self> {
        let workbook = &mut key.subject.workbook;
        let (area, formula) = (workbook.locate(reference)?, workbook.parse(reference)?);
        workbook.check_size(area)?;
        let trials = Trials::searching(key, most, most, &[]);
        key.subject.warm_up(&trials, std::slice::from_ref(&formula))?;
        if area.cells().all(|cell| !is_formula(key.workbook(), cell)) {
            return Err(Error::argument(message!(
                "{reference} holds no formula, or is varied itself",
                "{reference} non contiene una formula, o è tra le celle che variano"
            )));
        }
        let answer = Answer { reference: reference.into(), area, formula };
        Ok(Self { name: reference.into(), trials, key: key.subject.clone(), answer, lesson: None })
    }

    pub(super) fn into_lesson(self, lesson: &'static Lesson) -> Self {
        Self { name: lesson.id.into(), lesson: Some(lesson), ..self }
    }

    /// The lesson, unless this is a teacher's own exercise.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        self.lesson
    }

    /// The lesson's name, or the answer's reference.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// On how many inputs an answer is tried.
    pub fn trials(&self) -> u64 {
        self.trials.count
    }

    /// Whether those are all the combinations that there are.
    pub fn is_exhaustive(&self) -> bool {
        self.trials.way == Way::Every
    }

    /// Whether the inputs move the key's answer at all. If not, a typed constant would pass.
    pub(super) fn is_telling(&self) -> Result<bool> {
        let mut key = self.key.clone();
        let first = self.expected(&mut key, &self.first_case())?;
        let test = |key: &mut Subject, case: &Case| {
            Ok(differing([self.expected(key, case)?, first.clone()], same))
        };
        let (finding, _) = search(&mut key, &self.trials, 1, test, |_| Continue(()))?;
        finding.counterexample.map_or(Ok(false), |(_, results)| results.map(|_| true))
    }

    fn first_case(&self) -> Case {
        let mut case = Case::default();
        self.trials.choose(0, &mut case);
        case
    }

    fn expected(&self, key: &mut Subject, case: &Case) -> Result<Operand> {
        key.load(&self.trials.space, case)?;
        key.workbook.evaluate(&self.answer.formula)
    }

    /// `None` when the workbook does not hold this lesson. It fails only if the key does, or if
    /// it is stopped.
    pub fn mark(
        &self,
        workbook: &Workbook,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Mark>> {
        if self.lesson.is_some_and(|lesson| !holds(workbook, lesson)) {
            return Ok(None);
        }
        let (learner, answer) = match self.find_in(workbook.clone()) {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(Some(Mark::Empty)),
            Err(error) => {
                return self.failed(&self.first_case(), self.key.labels(), error).map(Some);
            }
        };
        // A lesson's own check compares text as `=` does, and the mark must agree with it.
        let agree: fn([&Scalar; 2]) -> bool = match self.lesson {
            Some(_) => |[a, b]| same([a, b]) || a.equals(b),
            None => same,
        };
        let test = |(key, learner): &mut (Subject, Subject), case: &Case| {
            learner.load(&self.trials.space, case)?;
            Ok(differing(
                [learner.workbook.evaluate(&answer.formula)?, self.expected(key, case)?],
                agree,
            ))
        };
        let (labels, mut both) = (learner.labels(), (self.key.clone(), learner));
        let (finding, copies) = search(&mut both, &self.trials, 1, test, progress)?;
        let (case, [got, expected]) = match finding.counterexample {
            None => return Ok(Some(Mark::Right)),
            Some((case, Ok(results))) => (case, results),
            Some((case, Err(error))) => return self.failed(&case, labels, error).map(Some),
        };
        let wrong = answer.area.cells().zip(pairs(&got, &expected)).find(|(_, pair)| !agree(*pair));
        let wrong = wrong.filter(|_| !answer.area.is_cell());
        let scenario = self.scenario(labels, &case);
        let cause = copies.iter().find_map(|(_, learner)| cause(&learner.workbook, answer.area));
        let results = [&got, &expected].map(Value::of_result);
        let format = self.lesson.map_or(NumberFormat::General, Lesson::answer_format);
        let summary = match wrong {
            Some((cell, values)) => {
                let summary = summarise(&values.map(Value::of), format, &scenario, cause.as_ref());
                message!("{cell} {}", "{cell} {}", summary)
            }
            None => summarise(&results, format, &scenario, cause.as_ref()),
        };
        let (cell, [got, expected]) = (wrong.map(|(cell, _)| workbook.address_of(cell)), results);
        let mistake =
            Mistake { scenario, got: Some(got), expected, cell, cause, remedy: None, summary };
        Ok(Some(Mark::Wrong(Box::new(mistake))))
    }

    fn scenario(&self, labels: Vec<String>, case: &Case) -> Scenario {
        let mut scenario = Scenario::of(labels, &self.trials.space, case);
        if let Some(lesson) = self.lesson
            && let Some(description) = describe_as_typed(lesson, &scenario)
        {
            scenario.description = description;
        }
        scenario
    }

    /// The learner's inputs and answer, unless that is empty.
    fn find_in(&self, mut workbook: Workbook) -> Result<Option<(Subject, Answer)>> {
        let reference = &self.answer.reference;
        if self.lesson.is_some() {
            // The check knows the right value, and only the cycle stops an answer that reads it.
            workbook.engine.book.iteration = None;
        }
        // The first sheet may have been renamed, and is then still the first.
        let (key, first) = (&self.key.workbook, self.key.workbook.sheet == 0);
        let selected = workbook.select_sheet(key.selected_sheet());
        selected.or_else(|missing| if first { Ok(()) } else { Err(missing) })?;
        let area = locate_like(&mut workbook, reference, self.answer.area)?;
        if area.cells().all(|cell| is_empty(&workbook, cell)) {
            return Ok(None);
        }
        let answer =
            Answer { reference: reference.clone(), area, formula: workbook.parse(reference)? };
        // The threads are better spent on other learners than on one small trial.
        workbook.engine.use_one_thread();
        Ok(Some((Subject::new(workbook, &self.trials.space)?, answer)))
    }

    /// The mark of an answer that has no value.
    fn failed(&self, case: &Case, labels: Vec<String>, why: Error) -> Result<Mark> {
        if why.kind() == ErrorKind::Cancelled {
            return Err(why);
        }
        let expected = self.expected(&mut self.key.clone(), case);
        let expected =
            expected.map_err(|error| error.about(message!("the key", "la soluzione")))?;
        Ok(Mark::Wrong(Box::new(Mistake {
            scenario: self.scenario(labels, case),
            got: None,
            expected: Value::of_result(&expected),
            cell: None,
            cause: Some(why.message().clone()),
            remedy: why.remedy().filter(|_| why.kind() == ErrorKind::Limit),
            summary: why.message().clone(),
        })))
    }
}

/// A file that has none of a lesson's defined names, as one older than the lesson, does not hold it.
fn holds(workbook: &Workbook, lesson: &Lesson) -> bool {
    let mut parts = lesson.inputs().map(|(_, input)| input.name).chain(["Answer"]);
    parts.any(|part| workbook.book().directory.name(workbook.sheet, &lesson.name(part)).is_some())
}

/// The inputs of a lesson that has a date or a percentage among its single cells, written so that
/// the learner can type them in.
fn describe_as_typed(lesson: &Lesson, scenario: &Scenario) -> Option<Message> {
    let is_special = |format| matches!(format, NumberFormat::Date | NumberFormat::Percent);
    let are_single = lesson.inputs().count() == scenario.cells.len();
    if !are_single || !lesson.inputs().any(|(cells, _)| is_special(cells.format)) {
        return None;
    }
    Some(Message::new(|lang| {
        let parts = lesson.inputs().zip(&scenario.cells).map(|((cells, input), (_, value))| {
            format!("{}={}", lesson.name(input.name), cells.format.literal(value, lang))
        });
        parts.collect::<Vec<_>>().join(", ")
    }))
}

fn summarise(
    results: &[Value; 2],
    format: NumberFormat,
    scenario: &Scenario,
    cause: Option<&Message>,
) -> Message {
    let [got, expected] =
        results.each_ref().map(|value| Message::new(|lang| format.literal(value, lang)));
    let summary = message!(
        "gives {} instead of {} with {}",
        "dà {} invece di {} con {}",
        got,
        expected,
        scenario.description
    );
    match cause {
        Some(cause) => message!("{} ({})", "{} ({})", summary, cause),
        None => summary,
    }
}

fn is_formula(workbook: &Workbook, cell: Cell) -> bool {
    workbook.book().shape(workbook.book().anchor(cell)).is_some()
}

fn is_empty(workbook: &Workbook, cell: Cell) -> bool {
    !is_formula(workbook, cell) && workbook.book().value(cell).display(Lang::En).trim().is_empty()
}

/// What the teacher should know of a wrong answer, beside its value.
fn cause(workbook: &Workbook, answer: Area) -> Option<Message> {
    if let Some((&cell, cause)) = workbook.engine.kept.first_key_value() {
        let cell = workbook.address(cell);
        return Some(message!("{cell}: {}", "{cell}: {}", cause));
    }
    let typed = answer.cells().find(|&cell| !is_formula(workbook, cell))?;
    let cell = workbook.address(typed);
    Some(if is_empty(workbook, typed) {
        message!("{cell} is empty", "{cell} è vuota")
    } else {
        message!(
            "{cell} holds a typed value, not a formula",
            "{cell} contiene un valore, non una formula"
        )
    })
}
