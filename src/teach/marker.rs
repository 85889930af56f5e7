//! The exercises that a class is marked on.

use std::ops::ControlFlow;

use super::grade::{Exercise, Mark};
use super::{Experiment, Progress, Values};
use crate::games::lessons;
use crate::value::{Conventions, message};
use crate::{Error, Lang, Limits, Options, Remedy, Result, Workbook};

/// Up to so many combinations are all tried. Of more, so many are.
const LESSON_TRIALS: u64 = 4_000;
const KEY_TRIALS: u64 = 20_000;
/// A lesson's answer is calculated thousands of times, and no fair one takes a hundredth of this.
const LESSON_WORK: u64 = 1_000_000;

/// Marks learners' workbooks. With a seed in the options, the same files get the same marks.
pub struct Marker {
    exercises: Vec<Exercise>,
    options: Options,
}

impl Marker {
    /// For the [lessons workbook](crate::generate::lessons). With a `sample`, each answer is tried
    /// on so many random inputs.
    pub fn lessons(options: &Options, sample: Option<u64>) -> Result<Self> {
        let settings = options.settings();
        let mut options = options.clone().now((settings.clock.now)());
        if settings.limits.work == Limits::DEFAULT.work {
            options = options.limits(Limits { work: LESSON_WORK, ..settings.limits });
        }
        // A sample favours the numbers in its key's formulas. So a lesson has a key of its own, but
        // those of the first edition share one, and are tried on the inputs that they always were.
        let (all, mut exercises) = (lessons::all(), Vec::new());
        let (first_edition, later) = all.split_at(lessons::FIRST_EDITION);
        for group in std::iter::once(first_edition).chain(later.chunks(1)) {
            let solved = lessons::solved(group).map_err(Error::file)?;
            let solved = Workbook::from_bytes(solved, &options)?;
            for lesson in group {
                let mut varied = Vec::new();
                for (_, input) in lesson.inputs() {
                    let values = Values::read(&input.allowed.tried(), Conventions::of(Lang::En))?;
                    varied.push((lesson.name(input.name), values));
                }
                let mut key = Experiment::new(solved.clone(), varied)?;
                key.sample = sample.map(|trials| trials.max(1));
                let exercise = Exercise::new(&mut key, &lesson.name("Answer"), LESSON_TRIALS)?;
                exercises.push(exercise.into_lesson(lesson));
            }
        }
        Ok(Self { exercises, options })
    }

    /// For a teacher's own exercise. `key` holds the solved copy, opened with `options`, and each
    /// of `answers` is a reference to cells that the learner fills in.
    pub fn of_key(
        key: &mut Experiment,
        answers: &[impl AsRef<str>],
        options: &Options,
    ) -> Result<Self> {
        let mut exercises = Vec::new();
        for answer in answers.iter().map(AsRef::as_ref) {
            let exercise = Exercise::new(key, answer, KEY_TRIALS)?;
            if !exercise.is_telling()? {
                let cause = message!(
                    "{answer} has the same value on every input tried, so a typed constant would pass",
                    "{answer} ha lo stesso valore in ogni caso provato, quindi basterebbe scrivere una costante"
                );
                return Err(Error::argument(cause).with_remedy(Remedy::VaryInputs));
            }
            exercises.push(exercise);
        }
        let now = (key.workbook().engine.settings().clock.now)();
        Ok(Self { exercises, options: options.clone().now(now) })
    }

    /// The options to open a learner's file with, so that it shares the key's clock and limits.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What is marked, in order.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// A mark for each exercise; `None` for a lesson that the workbook does not hold.
    pub fn mark(
        &self,
        workbook: &Workbook,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Vec<Option<Mark>>> {
        let total = self.exercises.iter().map(Exercise::trials).fold(0, u64::saturating_add);
        let (mut marks, mut before) = (Vec::new(), 0u64);
        for exercise in &self.exercises {
            let overall =
                |own: Progress| progress(Progress { done: before.saturating_add(own.done), total });
            marks.push(exercise.mark(workbook, overall)?);
            before = before.saturating_add(exercise.trials());
        }
        Ok(marks)
    }
}
