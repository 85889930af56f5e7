//! `foglio grade`

use std::io::{self, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use serde_json::json;
use unicode_width::UnicodeWidthStr;

use super::flags::Common;
use super::output::{self, Outcome, Status, printable};
use super::sweep::{Varying, json_inputs, literal};
use crate::calc::Operand;
use crate::teach::grade::{Exercise, Mark, Mistake};
use crate::threads::in_order;
use crate::{Error, Lang, Limits, Options, Result, Workbook};

/// A lesson's answer is calculated thousands of times, and no fair one takes a hundredth of this.
const LESSON_WORK: u64 = 1_000_000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio grade workbooks/lessons.xlsx")]
pub struct Grade {
    /// The learners' workbooks
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The solved copy of your own exercise
    #[arg(long, value_name = "FILE", requires_all = ["answer", "vary"])]
    key: Option<PathBuf>,
    /// The cell, range or defined name that holds an answer; repeat it for several
    #[arg(long, value_name = "REF", requires = "key")]
    answer: Vec<String>,
    #[command(flatten)]
    varying: Varying,
    /// The sheet of references that name none [default: the first]
    #[arg(long, value_name = "NAME", requires = "key")]
    sheet: Option<String>,
}

/// One file's mark in each exercise; `None` for a lesson that it does not hold.
type Marks = Vec<Option<Mark>>;

impl Grade {
    pub fn run(self, common: &Common) -> Outcome {
        // The same files get the same marks, and the key and the answers share one clock.
        let settings = common.options()?.settings();
        let mut options =
            common.options()?.seed(common.seed.unwrap_or(0)).now((settings.now)()).threads(1);
        if self.key.is_none() && settings.limits.work == Limits::DEFAULT.work {
            options = options.limits(Limits { work: LESSON_WORK, ..settings.limits });
        }
        let exercises = self.exercises(&options)?;
        let (bar, mut status, mut class) =
            (output::progress(self.files.len() as u64), Status::Fine, Vec::new());
        let work = |(): &mut (), index, batch: &mut Vec<_>| {
            let file = self.files[index as usize].as_path();
            batch.push((file, mark(file, &exercises, &options)));
            Continue(())
        };
        let mut written = Ok(());
        in_order(&(), (self.files.len() as u64, settings.threads), work, |batch, done| {
            bar.set_position(done);
            written = bar.suspend(|| {
                batch.into_iter().try_for_each(|(file, marks)| {
                    let found = marks.as_ref().map_or_else(output::report, |marks| {
                        let wrong = marks.iter().any(|mark| matches!(mark, Some(Mark::Wrong(_))));
                        if wrong { Status::Found } else { Status::Fine }
                    });
                    status = status.max(found);
                    match marks {
                        Ok(marks) if common.json => write_json(file, &exercises, &marks),
                        marks => {
                            class.push((printable(&file.to_string_lossy()), marks.ok()));
                            Ok(())
                        }
                    }
                })
            });
            if written.is_ok() { Continue(()) } else { Break(()) }
        });
        bar.finish_and_clear();
        written?;
        if !common.json && class.iter().any(|(_, marks)| marks.is_some()) {
            let report = Report {
                exercises: &exercises,
                class,
                numbered: self.key.is_none(),
                lang: common.lang,
            };
            writeln!(io::stdout(), "{}", [report.table(), report.mistakes()].concat().join("\n"))?;
        }
        Ok(status)
    }

    fn exercises(&self, options: &Options) -> Result<Vec<Exercise>> {
        let Some(path) = &self.key else {
            return match self.varying.vary.is_empty() {
                true => Exercise::lessons(options, self.varying.trials),
                false => Err(Error::argument(
                    "--vary needs --key and --answer: the lessons have their own inputs",
                )),
            };
        };
        let mut key = Workbook::open_with(path, options)?;
        self.sheet.iter().try_for_each(|sheet| key.select_sheet(sheet))?;
        let lists = self.varying.lists(&key)?;
        let exercise = |answer: &String| {
            let exercise =
                Exercise::of_key(key.clone(), answer, lists.clone(), self.varying.trials)?;
            output::warn(&exercise.key.workbook);
            if !exercise.is_telling()? {
                return Err(Error::argument(format!(
                    "{answer} has the same value on every input tried, so a typed constant would \
                     pass: --vary the cells that it reads"
                )));
            }
            Ok(exercise)
        };
        self.answer
            .iter()
            .map(|answer| exercise(answer).map_err(|e| e.about(path.display())))
            .collect()
    }
}

fn mark(file: &Path, exercises: &[Exercise], options: &Options) -> Result<Marks> {
    let workbook = Workbook::open_with(file, options)?;
    let marks = exercises.iter().map(|exercise| exercise.mark(&workbook));
    let none =
        "it holds none of the lessons; for your own exercise, give --key, --answer and --vary";
    let marks = marks.collect::<Result<Marks>>().and_then(|marks| {
        if marks.iter().any(Option::is_some) { Ok(marks) } else { Err(Error::file(none)) }
    });
    marks.map_err(|error| error.about(file.display()))
}

fn write_json(file: &Path, exercises: &[Exercise], marks: &Marks) -> io::Result<()> {
    for (exercise, mark) in exercises.iter().zip(marks) {
        let result = match mark {
            None => continue,
            Some(Mark::Right) => "right",
            Some(Mark::Empty) => "empty",
            Some(Mark::Wrong(_)) => "wrong",
        };
        let mut line =
            json!({ "file": file.to_string_lossy(), "lesson": exercise.name, "result": result });
        if let Some(Mark::Wrong(mistake)) = mark {
            line["inputs"] = json_inputs(&mistake.labels, &exercise.trials.space, &mistake.case);
            line["got"] = output::json_result(&mistake.got);
            line["expected"] = output::json_result(&mistake.expected);
            mistake.cause.iter().for_each(|cause| line["cause"] = json!(cause));
        }
        writeln!(io::stdout(), "{line}")?;
    }
    Ok(())
}

struct Report<'a> {
    exercises: &'a [Exercise],
    /// Each file's name, and its marks if it could be read.
    class: Vec<(String, Option<Marks>)>,
    /// Whether the exercises go by their numbers, as the lessons' tabs do.
    numbered: bool,
    lang: Lang,
}

impl Report<'_> {
    fn table(&self) -> Vec<String> {
        let (lang, places) = (self.lang, 0..self.exercises.len());
        let is_right = |mark: &&Option<Mark>| matches!(mark, Some(Mark::Right));
        let heading = |place: usize| match self.numbered {
            true => format!("{:>2}", place + 1),
            false => printable(&self.exercises[place].name),
        };
        let headings: Vec<_> = places.clone().map(heading).collect();
        let total = lang.pick("right", "giuste");
        let widest = self.class.iter().map(|(name, _)| name.width()).fold(total.len(), usize::max);
        let row = |name: &str, cells: Vec<String>, end: &str| {
            let cell =
                |(cell, heading): (&String, &String)| format!("  {cell:>0$}", heading.width());
            let cells: String = cells.iter().zip(&headings).map(cell).collect();
            format!("{name}{}{cells}  {end}", " ".repeat(widest - name.width())).trim_end().into()
        };
        let sign = |mark: &Option<Mark>| match mark {
            Some(Mark::Right) => "✓".into(),
            Some(Mark::Wrong(_)) => "✗".into(),
            Some(Mark::Empty) => "-".into(),
            None => String::new(),
        };
        let mut lines = vec![row("", headings.clone(), total)];
        lines.extend(self.class.iter().map(|(name, marks)| match marks {
            Some(marks) => {
                let score = format!(
                    "{}/{}",
                    marks.iter().filter(is_right).count(),
                    marks.iter().flatten().count()
                );
                row(name, marks.iter().map(sign).collect(), &format!("{score:>5}"))
            }
            None => {
                row(name, Vec::new(), lang.pick("could not be marked", "impossibile da correggere"))
            }
        }));
        if self.class.len() > 1 {
            let read = || self.class.iter().filter_map(|(_, marks)| marks.as_ref());
            let count = |place: usize| {
                read().map(|marks| &marks[place]).filter(is_right).count().to_string()
            };
            lines.push(row(total, places.map(count).collect(), ""));
        }
        lines.push(String::new());
        lines.push(
            lang.pick("✓ right   ✗ wrong   - empty", "✓ giusta   ✗ sbagliata   - vuota").into(),
        );
        lines.extend(self.exercises.first().filter(|_| !self.numbered).map(|exercise| {
            let count = exercise.trials.count;
            match exercise.tries_every_input() {
                true => lang.pick(
                    format!("Tried on all {count} inputs."),
                    format!("Provati tutti e {count} i casi."),
                ),
                false => lang.pick(
                    format!("Tried on a sample of {count} inputs."),
                    format!("Provato un campione di {count} casi."),
                ),
            }
        }));
        lines
    }

    /// A counterexample for each wrong answer.
    fn mistakes(&self) -> Vec<String> {
        let mut lines = Vec::new();
        for (name, marks) in &self.class {
            let mut heading = vec![String::new(), name.clone()];
            for (place, mark) in marks.iter().flatten().enumerate() {
                let (exercise, Some(Mark::Wrong(mistake))) = (&self.exercises[place], mark) else {
                    continue;
                };
                let number = if self.numbered { format!("{} ", place + 1) } else { String::new() };
                lines.append(&mut heading);
                lines.push(format!(
                    "  {number}{}: {}",
                    exercise.name,
                    self.tell(exercise, mistake)
                ));
            }
        }
        lines.iter().map(|line| printable(line)).collect()
    }

    fn tell(&self, exercise: &Exercise, mistake: &Mistake) -> String {
        let lang = self.lang;
        let (subject, got, expected) = match (&mistake.first, &mistake.got, &mistake.cause) {
            (_, Operand::Omitted, Some(cause)) => return cause.clone(),
            (Some((cell, [got, expected])), ..) => {
                (format!("{cell} "), got.literal(lang), expected.literal(lang))
            }
            (_, got, _) => (String::new(), literal(got, lang), literal(&mistake.expected, lang)),
        };
        let inputs = exercise.trials.space.describe(&mistake.case, lang);
        let cause = mistake.cause.as_ref().map(|cause| format!(" ({cause})")).unwrap_or_default();
        lang.pick(
            format!("{subject}gives {got} instead of {expected} with {inputs}{cause}"),
            format!("{subject}dà {got} invece di {expected} con {inputs}{cause}"),
        )
    }
}
