//! `foglio grade`

use std::io::{self, Write};
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use foglio::lessons::FIRST_EDITION;
use foglio::teach::{Exercise, Experiment, Mark, Marker};
use foglio::{Lang, Options, Result, Workbook, in_parallel};
use serde_json::json;

use super::columns::{Entry, aligned, left, right};
use super::flags::Common;
use super::hints::with_flag;
use super::output::{self, Outcome, Status, printable};
use super::sweep::{Varying, json_inputs};
use super::words::{Pick, file_error, message, wrong_call};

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
        // With a fixed seed, the same files get the same marks.
        let marker = self.marker(&common.options()?.seed(common.seed.unwrap_or(0)))?;
        let (exercises, bar) = (marker.exercises(), output::progress(self.files.len()));
        let (mut status, mut class, mut written) = (Status::Fine, Vec::new(), Ok(()));
        let work = |file: &PathBuf, options: &Options| mark(file, &marker, options);
        in_parallel(&self.files, marker.options(), work, |file, marks| {
            bar.inc(1);
            status = status.max(match &marks {
                Ok(marks) if marks.iter().any(|m| matches!(m, Some(Mark::Wrong(_)))) => {
                    Status::Found
                }
                Ok(_) => Status::Fine,
                Err(error) => bar.suspend(|| output::report(error, common.lang)),
            });
            match marks {
                Ok(marks) if common.json => {
                    written = bar.suspend(|| write_json(file, exercises, marks))
                }
                marks => class.push((printable(&file.to_string_lossy()), marks.ok())),
            }
            output::while_written(&written)
        });
        bar.finish_and_clear();
        written?;
        if !common.json && class.iter().any(|(_, marks)| marks.is_some()) {
            let exercises = &exercises[..trim_to_edition(&mut class)];
            let report =
                Report { exercises, class, numbered: self.key.is_none(), lang: common.lang };
            writeln!(io::stdout(), "{}", [report.table(), report.mistakes()].concat().join("\n"))?;
        }
        Ok(status)
    }

    fn marker(&self, options: &Options) -> Result<Marker> {
        let Some(path) = &self.key else {
            return match self.varying.vary.is_empty() {
                true => Marker::lessons(options, self.varying.trials),
                false => Err(wrong_call(message!(
                    "--vary needs --key and --answer: the lessons have their own inputs",
                    "--vary vuole --key e --answer: le lezioni hanno già i loro dati"
                ))),
            };
        };
        let mut key = Workbook::open_with(path, options)?;
        self.sheet.iter().try_for_each(|sheet| key.select_sheet(sheet))?;
        let lists = self.varying.lists(&key)?;
        let marker = Experiment::new(key, lists).and_then(|key| {
            let mut key = self.varying.sampled(key);
            let marker = Marker::of_key(&mut key, &self.answer, options);
            output::warn(key.workbook());
            marker
        });
        marker.map_err(|error| error.about(path.display()))
    }
}

fn mark(file: &Path, marker: &Marker, options: &Options) -> Result<Marks> {
    let marks = marker.mark(&Workbook::open_with(file, options)?, |_| Continue(()));
    let marks = marks.and_then(|marks| match marks.iter().any(Option::is_some) {
        true => Ok(marks),
        false => Err(file_error(message!(
            "it holds none of the lessons; for your own exercise, give --key, --answer and --vary",
            "non contiene nessuna lezione; per un tuo esercizio, indica --key, --answer e --vary"
        ))),
    });
    marks.map_err(|error| error.about(file.display()))
}

/// Drops the later lessons if every file is of the first edition, and returns how many marks are left.
fn trim_to_edition(class: &mut [(String, Option<Marks>)]) -> usize {
    let mut read: Vec<_> = class.iter_mut().filter_map(|(_, marks)| marks.as_mut()).collect();
    if read.iter().all(|marks| marks.iter().skip(FIRST_EDITION).all(Option::is_none)) {
        read.iter_mut().for_each(|marks| marks.truncate(FIRST_EDITION));
    }
    read.first().map_or(0, |marks| marks.len())
}

fn write_json(file: &Path, exercises: &[Exercise], marks: Marks) -> io::Result<()> {
    for (exercise, mark) in exercises.iter().zip(marks) {
        let result = match mark {
            None => continue,
            Some(Mark::Right) => "right",
            Some(Mark::Empty) => "empty",
            Some(_) => "wrong",
        };
        let mut line =
            json!({ "file": file.to_string_lossy(), "lesson": exercise.name(), "result": result });
        if let Some(Mark::Wrong(mistake)) = mark {
            line["inputs"] = json_inputs(mistake.scenario.cells);
            line["got"] = mistake.got.as_ref().map(output::json).into();
            line["expected"] = output::json(&mistake.expected);
            if let Some(cause) = &mistake.cause {
                line["cause"] = with_flag(cause.in_lang(Lang::En), mistake.remedy, Lang::En).into();
            }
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
            true => right(format!("{:>2}", place + 1)),
            false => right(printable(self.exercises[place].name())),
        };
        let sign = |mark: &Option<Mark>| match mark {
            Some(Mark::Right) => right("✓"),
            Some(Mark::Empty) => right("-"),
            Some(_) => right("✗"),
            None => right(""),
        };
        let total = lang.pick("right", "giuste");
        let row = |name: &str, cells: Vec<Entry>, end: &str| {
            [vec![left(name)], cells, vec![left(end)]].concat()
        };
        // The first column is as wide as its last label, whether or not that is printed.
        let mut rows =
            vec![row(&" ".repeat(total.len()), places.clone().map(heading).collect(), total)];
        for (name, marks) in &self.class {
            let Some(marks) = marks else {
                let failed = left(lang.pick("could not be marked", "impossibile da correggere"));
                rows.push(vec![left(name), Entry { runs_on: true, ..failed }]);
                continue;
            };
            let (earned, held) =
                (marks.iter().filter(is_right).count(), marks.iter().flatten().count());
            let score = format!("{:>5}", format!("{earned}/{held}"));
            rows.push(row(name, marks.iter().map(sign).collect(), &score));
        }
        if self.class.len() > 1 {
            let read = || self.class.iter().filter_map(|(_, marks)| marks.as_ref());
            let count = |place: usize| {
                right(read().map(|marks| &marks[place]).filter(is_right).count().to_string())
            };
            rows.push(row(total, places.map(count).collect(), ""));
        }
        let mut lines: Vec<_> = aligned(&rows).collect();
        lines.push(String::new());
        lines.push(
            lang.pick("✓ right   ✗ wrong   - empty", "✓ giusta   ✗ sbagliata   - vuota").into(),
        );
        lines.extend(self.exercises.first().filter(|_| !self.numbered).map(|exercise| {
            let count = exercise.trials();
            match exercise.is_exhaustive() {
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
                let summary =
                    with_flag(mistake.summary.in_lang(self.lang), mistake.remedy, self.lang);
                lines.push(format!("  {number}{}: {summary}", exercise.name()));
            }
        }
        lines.iter().map(|line| printable(line)).collect()
    }
}
