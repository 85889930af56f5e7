//! Marks a class's work, and makes what goes out to the class and what goes back to it.

mod cause;
mod exercise;
mod feedback;
mod follow;
mod gradebook;
mod handout;
mod libreoffice;
mod mark;
mod page_names;
mod reach;
mod review;
mod scheme;
mod telling_names;
mod wording;

use std::ops::ControlFlow;

pub use exercise::Exercise;
pub use gradebook::{Gradebook, Pupil};
pub use handout::{Handout, Hints, handout};
pub use mark::{Mark, Marks, Mistake, Score};
pub use page_names::page_names;
pub use review::Review;

use super::{Experiment, Progress, Values};
use crate::games::lessons;
use crate::value::{Conventions, message};
use crate::{Error, Lang, Limits, Options, Remedy, Result, Workbook};
use exercise::Source;
use scheme::Scheme;

/// An answer is tried on every combination up to this many, and else on a sample of this size.
const LESSON_TRIALS: u64 = 4_000;
const KEY_TRIALS: u64 = 20_000;
/// A lesson's answer is calculated thousands of times, and no fair one takes a hundredth of this.
const LESSON_WORK: u64 = 1_000_000;

/// Marks learners' workbooks. With a seed in the options, the same files get the same marks.
pub struct Marker {
    exercises: Vec<Exercise>,
    /// The places of the exercises in the order in which they are marked.
    order: Vec<usize>,
    options: Options,
}

impl Marker {
    /// One that marks in the order of the list.
    fn new(exercises: Vec<Exercise>, options: Options) -> Self {
        Self { order: (0..exercises.len()).collect(), exercises, options }
    }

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
                let (answer, source) = (lesson.name("Answer"), Source::Lesson(lesson));
                exercises.push(Exercise::new(&mut key, &answer, LESSON_TRIALS, source)?);
            }
        }
        Ok(Self::new(exercises, options))
    }

    /// For a solved copy, opened with `options`, whose sheet `Marking` or `Correzione` lists the
    /// inputs, the answers and their points. One mistake is then counted once: see
    /// [`Mark::FollowsThrough`].
    pub fn of_sheet(solved: &Workbook, options: &Options, sample: Option<u64>) -> Result<Self> {
        let scheme = Scheme::read(solved.clone())?;
        let exercises = scheme.exercises(sample)?;
        let options = options.clone().now((solved.engine.settings().clock.now)());
        Ok(Self { order: follow::order(&exercises), exercises, options })
    }

    /// For a solved copy without such a sheet. `key` holds it, opened with `options`, and each of
    /// `answers` is a reference to cells that the learner fills in. Each is marked on its own.
    pub fn of_key(
        key: &mut Experiment,
        answers: &[impl AsRef<str>],
        options: &Options,
    ) -> Result<Self> {
        let mut exercises = Vec::new();
        for answer in answers.iter().map(AsRef::as_ref) {
            let exercise = Exercise::new(key, answer, KEY_TRIALS, Source::Call)?;
            if !exercise.depends_on_inputs()? {
                let cause = message!(
                    "{answer} has the same value on every input tried, so a typed constant would pass",
                    "{answer} ha lo stesso valore in ogni caso provato, quindi basterebbe scrivere una costante"
                );
                return Err(Error::argument(cause).with_remedy(Remedy::VaryInputs));
            }
            exercises.push(exercise);
        }
        let now = (key.workbook().engine.settings().clock.now)();
        Ok(Self::new(exercises, options.clone().now(now)))
    }

    /// The options to open a learner's file with, so that it shares the key's clock and limits.
    pub fn options(&self) -> &Options {
        &self.options
    }

    /// What is marked, in order.
    pub fn exercises(&self) -> &[Exercise] {
        &self.exercises
    }

    /// Whether the answers have their points from a marking sheet. Any other is worth one point.
    pub fn has_points(&self) -> bool {
        self.exercises.iter().any(|exercise| matches!(exercise.source, Source::Sheet { .. }))
    }

    /// The solved copy, which has the warnings of its calculation.
    pub fn key(&self) -> Option<&Workbook> {
        self.exercises.last().map(|exercise| &exercise.key.workbook)
    }

    /// Marks a workbook. Give it as it was opened: the results saved in it tell what the learner saw.
    pub fn mark(
        &self,
        workbook: &Workbook,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Marks> {
        let total = self.exercises.iter().map(Exercise::trials).fold(0, u64::saturating_add);
        let (mut marks, mut before) = (vec![None; self.exercises.len()], 0u64);
        let mut flawed = Vec::new();
        for &place in &self.order {
            let exercise = &self.exercises[place];
            let overall =
                |own: Progress| progress(Progress { done: before.saturating_add(own.done), total });
            marks[place] = exercise.mark_after(&flawed, workbook, overall)?;
            if self.has_points() && marks[place] != Some(Mark::Right) {
                flawed.push(exercise);
            }
            before = before.saturating_add(exercise.trials());
        }
        Ok(marks)
    }

    /// The points of one workbook's marks.
    pub fn score(&self, marks: &[Option<Mark>]) -> Score {
        let mut score = Score::default();
        for (exercise, mark) in self.exercises.iter().zip(marks) {
            if let Some(mark) = mark {
                score.earned += exercise.earned(mark);
                score.possible += exercise.points();
            }
        }
        score
    }
}
