//! Marks an answer by giving it and a solved copy the same inputs.
//!
//! Nothing in the learner's file is believed but the answer itself and what that reads: the
//! inputs are overwritten, and the right values come from the solved copy.

use std::ops::ControlFlow::{self, Continue};

use super::follow::{self, Verdict};
use super::{Mark, Mistake, cause};
use crate::calc::Operand;
use crate::games::lessons::Lesson;
use crate::syntax::{Area, Cell, Expr, NameResolver};
use crate::teach::cells::is_formula;
use crate::teach::compare::{differing, same, search};
use crate::teach::subject::{Subject, locate_like};
use crate::teach::vary::{Case, Trials, Way};
use crate::teach::{Experiment, Progress};
use crate::value::{Lang, Scalar, message};
use crate::{Error, Result, Workbook};

/// One answer to mark. A [`Marker`](super::Marker) makes these.
pub struct Exercise {
    pub(super) trials: Trials,
    pub(super) key: Subject,
    pub(super) answer: Answer,
    pub(super) source: Source,
}

/// Where an exercise is described.
pub(super) enum Source {
    Lesson(&'static Lesson),
    /// In a row of a marking sheet.
    Sheet {
        points: f64,
        hint: Option<String>,
    },
    /// In the arguments of a call.
    Call,
}

/// Where an answer is in one workbook.
#[derive(Clone)]
pub(super) struct Answer {
    pub reference: String,
    pub area: Area,
    /// The reference as a formula, which gives the answer's value.
    pub formula: Expr,
}

/// The solved copy and the learner's, side by side.
#[derive(Clone)]
pub(super) struct Copies {
    pub key: Subject,
    pub learner: Subject,
    /// The learner's.
    pub answer: Answer,
}

impl Exercise {
    /// Every combination is tried if there are at most `most`, and else a sample of that size.
    pub(super) fn new(
        key: &mut Experiment,
        reference: &str,
        most: u64,
        source: Source,
    ) -> Result<Self> {
        let workbook = &mut key.subject.workbook;
        let (area, formula) = (workbook.locate(reference)?, workbook.parse(reference)?);
        workbook.check_size(area)?;
        let trials = Trials::searching(key, most, most, &[]);
        key.subject.warm_up(&trials, std::slice::from_ref(&formula))?;
        if area.cells().all(|cell| !is_formula(key.workbook().book(), cell)) {
            return Err(Error::argument(message!(
                "{reference} holds no formula, or is varied itself",
                "{reference} non contiene una formula, o è tra le celle che variano"
            )));
        }
        let answer = Answer { reference: reference.into(), area, formula };
        Ok(Self { trials, key: key.subject.clone(), answer, source })
    }

    /// The lesson, unless this is a teacher's own exercise.
    pub fn lesson(&self) -> Option<&'static Lesson> {
        if let Source::Lesson(lesson) = self.source { Some(lesson) } else { None }
    }

    /// The lesson's name, or the answer's reference.
    pub fn name(&self) -> &str {
        self.lesson().map_or(&self.answer.reference, |lesson| lesson.id)
    }

    /// What a right answer earns.
    pub fn points(&self) -> f64 {
        if let Source::Sheet { points, .. } = self.source { points } else { 1.0 }
    }

    /// What an answer with this mark earns.
    pub fn earned(&self, mark: &Mark) -> f64 {
        if mark.is_right() { self.points() } else { 0.0 }
    }

    /// The marking sheet's hint, or the lesson's first.
    pub fn hint(&self, lang: Lang) -> Option<String> {
        match &self.source {
            Source::Lesson(lesson) => Some(lesson.hints[0].in_lang(lang)),
            Source::Sheet { hint, .. } => hint.clone(),
            Source::Call => None,
        }
    }

    /// On how many inputs an answer is tried.
    pub fn trials(&self) -> u64 {
        self.trials.count
    }

    /// Whether those are all the combinations that there are.
    pub fn is_exhaustive(&self) -> bool {
        self.trials.way == Way::Every
    }

    /// Marks this answer on its own. `None` when the workbook does not hold this lesson. It fails
    /// only if the key does, or if it is stopped.
    pub fn mark(
        &self,
        workbook: &Workbook,
        progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Mark>> {
        self.mark_after(&[], workbook, progress)
    }

    /// [`Exercise::mark`], forgiving what comes from the `flawed` earlier answers.
    pub(super) fn mark_after(
        &self,
        flawed: &[&Self],
        workbook: &Workbook,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Option<Mark>> {
        if self.lesson().is_some_and(|lesson| !has_lesson(workbook, lesson)) {
            return Ok(None);
        }
        let opened = match self.copies(workbook) {
            Ok(Some(copies)) => copies,
            Ok(None) => return Ok(Some(Mark::Empty)),
            Err(error) => {
                let mistake = self.without_value(self.first_case(), self.key.labels(), error)?;
                return Ok(Some(Mark::Wrong(mistake.into())));
            }
        };
        let mut copies = opened.clone();
        let test = |copies: &mut Copies, case: &Case| self.test(copies, case);
        let (searched, _) = search(&mut copies, &self.trials, 1, test, &mut progress)?;
        let Some((mut case, mut results)) = searched.counterexample else {
            return Ok(Some(Mark::Right));
        };
        // The total does not count the further searches, so progress stands still during them.
        let waiting = |_| progress(Progress { done: searched.tried, total: self.trials.count });
        match follow::judge(self, flawed, &opened, waiting)? {
            Verdict::Follows(earlier) => return Ok(Some(Mark::FollowsThrough(earlier))),
            Verdict::FailsByItself(own) => {
                if let Some(found) = self.test(&mut copies, &own).transpose() {
                    (case, results) = (own, found);
                }
            }
            Verdict::Unrelated => {}
        }
        let failing = self.replay(&opened, &case);
        let mut mistake = match results {
            Ok(results) => {
                let cause = cause::of(self, &opened, &failing);
                self.with_wrong_value(case, &opened, &results, cause)
            }
            Err(error) => self.without_value(case, opened.learner.labels(), error)?,
        };
        mistake.advice = cause::usual_mistake(self, &opened, &failing);
        mistake.slips = cause::slips_behind(failing, opened.wrong_cell(&mistake), flawed);
        Ok(Some(Mark::Wrong(mistake.into())))
    }

    /// The learner's workbook beside the key, unless its answer is empty.
    pub(super) fn copies(&self, workbook: &Workbook) -> Result<Option<Copies>> {
        let (mut workbook, reference) = (workbook.clone(), &self.answer.reference);
        if self.lesson().is_some() {
            // An answer could copy the right value from the live check. That is a cycle, so long as
            // the file does not iterate.
            workbook.engine.book.iteration = None;
        }
        // The first sheet may have been renamed, and is then still the first.
        let selected = workbook.select_sheet(self.key.workbook.selected_sheet());
        if self.key.workbook.sheet != 0 {
            selected?;
        }
        let area = locate_like(&mut workbook, reference, self.answer.area)?;
        if area.cells().all(|cell| is_empty(&workbook, cell)) {
            return Ok(None);
        }
        let answer =
            Answer { reference: reference.clone(), area, formula: workbook.parse(reference)? };
        // The threads are better spent on other learners than on one small trial.
        workbook.engine.use_one_thread();
        let learner = Subject::new(workbook, &self.trials.space)?;
        Ok(Some(Copies { key: self.key.clone(), learner, answer }))
    }

    /// The learner's workbook with the inputs of a trial, and its answer calculated if it can be.
    pub(super) fn replay(&self, opened: &Copies, case: &Case) -> Workbook {
        let mut learner = opened.learner.clone();
        // Where an input cannot be set, the mark tells so, and the workbook is shown as it is.
        let _ = learner.load(&self.trials.space, case);
        learner.workbook.calculate_what_can_be(opened.answer.area);
        learner.workbook
    }

    fn test(&self, copies: &mut Copies, case: &Case) -> Result<Option<[Operand; 2]>> {
        self.load(copies, case)?;
        self.difference(copies)
    }

    pub(super) fn load(&self, copies: &mut Copies, case: &Case) -> Result<()> {
        copies.learner.load(&self.trials.space, case)?;
        copies.key.load(&self.trials.space, case)
    }

    /// What the learner's answer and the key's now give, unless they agree.
    pub(super) fn difference(&self, copies: &mut Copies) -> Result<Option<[Operand; 2]>> {
        let got = copies.learner.workbook.evaluate(&copies.answer.formula)?;
        let expected = copies.key.workbook.evaluate(&self.answer.formula)?;
        Ok(differing([got, expected], self.agreement()))
    }

    /// A lesson's own check compares text as `=` does, and the mark must agree with it.
    pub(super) fn agreement(&self) -> fn([&Scalar; 2]) -> bool {
        match self.source {
            Source::Lesson(_) => |[a, b]| same([a, b]) || a.equals(b),
            _ => same,
        }
    }

    /// Whether the inputs move the key's answer at all. If not, a typed constant would pass.
    pub(super) fn depends_on_inputs(&self) -> Result<bool> {
        self.varies(self.key.clone(), &self.answer)
    }

    /// Whether the inputs move an answer of either copy.
    pub(super) fn varies(&self, mut copy: Subject, answer: &Answer) -> Result<bool> {
        let value = |copy: &mut Subject, case: &Case| {
            copy.load(&self.trials.space, case)?;
            copy.workbook.evaluate(&answer.formula)
        };
        let first = value(&mut copy, &self.first_case())?;
        let test = |copy: &mut Subject, case: &Case| {
            Ok(differing([value(copy, case)?, first.clone()], same))
        };
        let (searched, _) = search(&mut copy, &self.trials, 1, test, |_| Continue(()))?;
        searched.counterexample.map_or(Ok(false), |(_, results)| results.map(|_| true))
    }

    fn first_case(&self) -> Case {
        let mut case = Case::default();
        self.trials.choose(0, &mut case);
        case
    }
}

impl Copies {
    /// The cell of the learner's answer that a mistake is about.
    pub fn wrong_cell(&self, mistake: &Mistake) -> Cell {
        let own = mistake.cell.as_ref().and_then(|cell| self.learner.workbook.area_of(cell));
        own.unwrap_or(self.answer.area).first()
    }
}

/// A file that has none of a lesson's defined names, as one older than the lesson, does not hold it.
fn has_lesson(workbook: &Workbook, lesson: &Lesson) -> bool {
    let mut parts = lesson.inputs().map(|(_, input)| input.name).chain(["Answer"]);
    parts.any(|part| workbook.book().directory.name(workbook.sheet, &lesson.name(part)).is_some())
}

pub(super) fn is_empty(workbook: &Workbook, cell: Cell) -> bool {
    !is_formula(workbook.book(), cell)
        && workbook.book().value(cell).display(Lang::En).trim().is_empty()
}
