//! Marks an answer by giving it and a solved copy the same inputs.
//!
//! Nothing in the learner's file is believed but the answer itself and what that reads: the
//! inputs are overwritten, and the right values come from the solved copy.

use super::compare::{differing, same, search};
use super::sweep::pairs;
use super::vary::{Case, Space, Subject, Trials, Way, locate_like};
use super::vary_values::Values;
use crate::calc::Operand;
use crate::games::lessons;
use crate::syntax::{Area, Cell, Expr, NameResolver};
use crate::value::{Conventions, Lang, Scalar};
use crate::{Error, Options, Result, Workbook};

/// Up to so many combinations are all tried. Of more, so many are.
const LESSON_TRIALS: u64 = 4_000;
const KEY_TRIALS: u64 = 20_000;

pub struct Exercise {
    /// The lesson's name, or the answer's reference.
    pub name: String,
    pub trials: Trials,
    pub key: Subject,
    /// The answer's reference, and its place and its formula in the key.
    answer: (String, Area, Expr),
    /// A lesson's defined names. A file that has none of them does not hold the lesson.
    names: Option<Vec<String>>,
}

pub enum Mark {
    Right,
    Empty,
    Wrong(Box<Mistake>),
}

pub struct Mistake {
    pub case: Case,
    /// What the inputs are called in the learner's file.
    pub labels: Vec<String>,
    /// `Omitted` when the answer has no value.
    pub got: Operand,
    pub expected: Operand,
    /// In an answer of several cells, the first that is wrong, with what it got and should get.
    pub first: Option<(Cell, [Scalar; 2])>,
    /// What went wrong, where that is more than a wrong value.
    pub cause: Option<String>,
}

impl Exercise {
    /// The lessons of the workbook that `foglio generate` writes.
    pub fn lessons(options: &Options, asked: Option<u64>) -> Result<Vec<Self>> {
        let (solved, lessons) = lessons::solved().map_err(Error::file)?;
        let solved = Workbook::from_bytes(solved, options)?;
        let exercise = |lesson: lessons::Lesson| {
            let answer = lesson.name("Answer");
            let names = lesson.inputs.iter().map(|(name, _)| name).chain([&answer]).cloned();
            let names = Some(names.collect());
            let parse = |(name, values): &(String, String)| {
                Ok((name.clone(), Values::parse(values, Conventions::of(Lang::En))?))
            };
            let varied = lesson.inputs.iter().map(parse).collect::<Result<_>>()?;
            let exercise = Self::new(solved.clone(), &answer, varied, (asked, LESSON_TRIALS))?;
            Ok(Self { name: lesson.id.into(), names, ..exercise })
        };
        lessons.into_iter().map(exercise).collect()
    }

    /// A teacher's own exercise.
    pub fn of_key(
        key: Workbook,
        answer: &str,
        varied: Vec<(String, Values)>,
        asked: Option<u64>,
    ) -> Result<Self> {
        Self::new(key, answer, varied, (asked, KEY_TRIALS))
    }

    fn new(
        mut key: Workbook,
        answer: &str,
        varied: Vec<(String, Values)>,
        (asked, most): (Option<u64>, u64),
    ) -> Result<Self> {
        let (area, formula) = (key.locate(answer)?, key.parse(answer)?);
        key.check_size(area)?;
        let space = Space::new(&mut key, varied)?;
        let trials = Trials::searching(space, (asked, most, most), &key, &[]);
        let mut key = Subject::new(key, &trials.space)?;
        key.warm_up(&trials, std::slice::from_ref(&formula))?;
        if area.cells().all(|cell| !is_formula(&key.workbook, cell)) {
            return Err(Error::argument(format!("{answer} holds no formula, or is varied itself")));
        }
        Ok(Self {
            name: answer.into(),
            trials,
            key,
            answer: (answer.into(), area, formula),
            names: None,
        })
    }

    pub fn tries_every_input(&self) -> bool {
        self.trials.way == Way::Every
    }

    /// Whether the inputs move the key's answer at all. If not, a typed constant would pass.
    pub fn is_telling(&self) -> Result<bool> {
        let (mut key, mut case) = (self.key.clone(), Case::default());
        self.trials.choose(0, &mut case);
        let first = self.expected(&mut key, &case)?;
        let test = |key: &mut Subject, case: &Case| {
            Ok(differing([self.expected(key, case)?, first.clone()], same))
        };
        let found = search(&mut key, &self.trials, 1, test, drop).0.counterexample;
        found.map_or(Ok(false), |(_, results)| results.map(|_| true))
    }

    fn expected(&self, key: &mut Subject, case: &Case) -> Result<Operand> {
        key.load(&self.trials.space, case)?;
        key.workbook.evaluate(&self.answer.2)
    }

    /// `None` when the workbook does not hold this lesson. It fails only if the key does.
    pub fn mark(&self, workbook: &Workbook) -> Result<Option<Mark>> {
        let defined =
            |name: &String| workbook.book().directory.name(workbook.sheet, name).is_some();
        if self.names.as_ref().is_some_and(|names| !names.iter().any(defined)) {
            return Ok(None);
        }
        let (learner, area, formula) = match self.find_in(workbook.clone()) {
            Ok(Some(found)) => found,
            Ok(None) => return Ok(Some(Mark::Empty)),
            Err(error) => {
                let mut case = Case::default();
                self.trials.choose(0, &mut case);
                return self.failed(case, self.key.labels(), &error).map(Some);
            }
        };
        // A lesson's own check compares text as `=` does, and the mark must agree with it.
        let agree: fn([&Scalar; 2]) -> bool = match self.names {
            Some(_) => |[a, b]| same([a, b]) || a.equals(b),
            None => same,
        };
        let test = |(key, learner): &mut (Subject, Subject), case: &Case| {
            learner.load(&self.trials.space, case)?;
            Ok(differing([learner.workbook.evaluate(&formula)?, self.expected(key, case)?], agree))
        };
        let (labels, mut both) = (learner.labels(), (self.key.clone(), learner));
        let (finding, copies) = search(&mut both, &self.trials, 1, test, drop);
        let (case, [got, expected]) = match finding.counterexample {
            None => return Ok(Some(Mark::Right)),
            Some((case, Ok(results))) => (case, results),
            Some((case, Err(error))) => return self.failed(case, labels, &error).map(Some),
        };
        let wrong = area.cells().zip(pairs(&got, &expected)).find(|(_, pair)| !agree(*pair));
        let first =
            wrong.filter(|_| !area.is_cell()).map(|(cell, pair)| (cell, pair.map(Scalar::clone)));
        let cause = copies.iter().find_map(|(_, learner)| cause(&learner.workbook, area));
        Ok(Some(Mark::Wrong(Box::new(Mistake { case, labels, got, expected, first, cause }))))
    }

    /// The learner's inputs and answer, unless that is empty.
    fn find_in(&self, mut workbook: Workbook) -> Result<Option<(Subject, Area, Expr)>> {
        let (reference, model, _) = &self.answer;
        if self.names.is_some() {
            // The check knows the right value, and only the cycle stops an answer that reads it.
            workbook.engine.book.iteration = None;
        }
        // The first sheet may have been renamed, and is then still the first.
        let (key, first) = (&self.key.workbook, self.key.workbook.sheet == 0);
        let selected = workbook.select_sheet(key.book().directory.sheet_name(key.sheet));
        selected.or_else(|missing| if first { Ok(()) } else { Err(missing) })?;
        let area = locate_like(&mut workbook, reference, *model)?;
        if area.cells().all(|cell| is_empty(&workbook, cell)) {
            return Ok(None);
        }
        let formula = workbook.parse(reference)?;
        Ok(Some((Subject::new(workbook, &self.trials.space)?, area, formula)))
    }

    /// The mark of an answer that has no value.
    fn failed(&self, case: Case, labels: Vec<String>, why: &Error) -> Result<Mark> {
        let expected =
            self.expected(&mut self.key.clone(), &case).map_err(|e| e.about("the key"))?;
        let (got, cause) = (Operand::Omitted, Some(why.message().in_lang(Lang::En).into()));
        Ok(Mark::Wrong(Box::new(Mistake { case, labels, got, expected, first: None, cause })))
    }
}

fn is_formula(workbook: &Workbook, cell: Cell) -> bool {
    workbook.book().shape(workbook.book().anchor(cell)).is_some()
}

fn is_empty(workbook: &Workbook, cell: Cell) -> bool {
    !is_formula(workbook, cell) && workbook.book().value(cell).display(Lang::En).trim().is_empty()
}

/// What the teacher should know of a wrong answer, beside its value.
fn cause(workbook: &Workbook, answer: Area) -> Option<String> {
    let lang = workbook.lang();
    let kept = workbook.engine.kept.first_key_value();
    let kept = kept.map(|(cell, cause)| {
        format!("{}: {}", workbook.address(*cell), cause.in_lang(crate::Lang::En))
    });
    kept.or_else(|| {
        let cell = answer.cells().find(|&cell| !is_formula(workbook, cell))?;
        let fault = match is_empty(workbook, cell) {
            true => lang.pick("is empty", "è vuota"),
            false => lang
                .pick("holds a typed value, not a formula", "contiene un valore, non una formula"),
        };
        Some(format!("{} {fault}", workbook.address(cell)))
    })
}
