//! `foglio grade`

mod files;
mod report;

use std::io::{self, Write};
use std::ops::ControlFlow::Continue;
use std::path::{Path, PathBuf};

use foglio::teach::{Experiment, Gradebook, Mark, Marker, Marks, page_names};
use foglio::{Options, Result, in_parallel};

use super::flags::Common;
use super::input;
use super::output::{self, Outcome, Status};
use super::sweep::Varying;
use super::words::{file_error, message, wrong_call};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio grade workbooks/lessons.xlsx")]
pub struct Grade {
    /// The learners' workbooks, folders of them, or wildcards such as class/*.xlsx
    #[arg(required = true, value_name = "FILE_OR_FOLDER")]
    files: Vec<PathBuf>,
    /// The solved copy of your own exercise, with a sheet named Marking or Correzione
    #[arg(long, value_name = "SOLVED")]
    key: Option<PathBuf>,
    /// Print a gradebook as CSV: a row a pupil, with the points of each answer
    #[arg(long)]
    csv: bool,
    /// Write a web page for each pupil in this folder
    #[arg(long, value_name = "DIR")]
    feedback: Option<PathBuf>,
    /// In place of that sheet: the cell, range or defined name of an answer; repeat it for several
    #[arg(long, value_name = "REF", requires_all = ["key", "vary"])]
    answer: Vec<String>,
    #[command(flatten)]
    varying: Varying,
    /// The sheet of references that name none [default: the first]
    #[arg(long, value_name = "NAME", requires = "key")]
    sheet: Option<String>,
}

/// What comes of one file.
struct Marked {
    marks: Marks,
    /// Whether its page was written, if one was asked for.
    page: Result<()>,
}

impl Grade {
    pub fn run(self, common: &Common) -> Outcome {
        if self.csv && common.json {
            let cause =
                message!("give --csv or --json, not both", "indica --csv o --json, non entrambi");
            return Err(wrong_call(cause).into());
        }
        // With a fixed seed, the same files get the same marks.
        let marker = self.marker(&common.options()?.seed(common.seed.unwrap_or(0)))?;
        let (files, errors) = files::find(&self.files, self.key.as_deref());
        let report = |error: &_| output::report(error, common.lang);
        let mut status = errors.iter().map(report).max().unwrap_or(Status::Fine);
        let class: Vec<_> = files.iter().zip(self.pages(&files)?).collect();

        let bar = output::progress(files.len());
        let (mut gradebook, mut written) = (Gradebook::new(&marker), Ok(()));
        let work = |(file, page): &(&PathBuf, Option<PathBuf>), options: &Options| {
            mark(file, page.as_deref(), &marker, options)
        };
        in_parallel(&class, marker.options(), work, |(file, _), marked| {
            bar.inc(1);
            status = status.max(match &marked {
                Err(error) | Ok(Marked { page: Err(error), .. }) => bar.suspend(|| report(error)),
                Ok(marked) if marked.marks.iter().flatten().any(is_wrong) => Status::Found,
                Ok(_) => Status::Fine,
            });
            let file = file.to_string_lossy();
            match marked.ok().map(|marked| marked.marks) {
                Some(marks) if common.json => {
                    written = bar.suspend(|| report::write_json(&file, &marker, &marks));
                }
                marks => gradebook.add(&file, marks),
            }
            output::while_written(&written)
        });
        bar.finish_and_clear();
        written?;
        if self.csv {
            write!(io::stdout(), "{}", gradebook.to_csv(common.csv_style()?))?;
        } else if gradebook.pupils().iter().any(|pupil| pupil.marks.is_some()) {
            write!(io::stdout(), "{}", report::text(&marker, &gradebook, common.lang))?;
        }
        Ok(status)
    }

    fn marker(&self, options: &Options) -> Result<Marker> {
        if self.answer.is_empty() && !self.varying.vary.is_empty() {
            return Err(wrong_call(message!(
                "--vary needs --key and --answer: the lessons and a marking sheet have their own inputs",
                "--vary vuole --key e --answer: le lezioni e un foglio di correzione hanno già i loro dati"
            )));
        }
        let Some(path) = &self.key else { return Marker::lessons(options, self.varying.trials) };
        let key = input::open_at(path, self.sheet.as_deref(), options)?;
        let marker = if self.answer.is_empty() {
            let marker = Marker::of_sheet(&key, options, self.varying.trials);
            marker.inspect(|marker| marker.key().into_iter().for_each(output::warn))
        } else {
            let lists = self.varying.lists(&key)?;
            Experiment::new(key, lists).and_then(|key| {
                let mut key = self.varying.sampled(key);
                let marker = Marker::of_key(&mut key, &self.answer, options);
                output::warn(key.workbook());
                marker
            })
        };
        marker.map_err(|error| error.about(path.display()))
    }

    /// Where each file's page goes, in a folder that then exists.
    fn pages(&self, files: &[PathBuf]) -> Result<Vec<Option<PathBuf>>> {
        let Some(folder) = &self.feedback else { return Ok(vec![None; files.len()]) };
        std::fs::create_dir_all(folder).map_err(|e| file_error(e).about(folder.display()))?;
        let files: Vec<_> = files.iter().map(|file| file.to_string_lossy()).collect();
        Ok(page_names(&files).iter().map(|name| Some(folder.join(name))).collect())
    }
}

fn is_wrong(mark: &Mark) -> bool {
    matches!(mark, Mark::Wrong(_))
}

fn mark(file: &Path, page: Option<&Path>, marker: &Marker, options: &Options) -> Result<Marked> {
    let workbook = input::open(file, options)?;
    let marks = marker.mark(&workbook, |_| Continue(())).map_err(|e| e.about(file.display()))?;
    if marks.iter().all(Option::is_none) {
        let cause = message!(
            "it holds none of the lessons; for your own exercise, give --key",
            "non contiene nessuna lezione; per un tuo esercizio, indica --key"
        );
        return Err(file_error(cause).about(file.display()));
    }
    let write = |path: &Path| {
        let page = marker.feedback(&files::name(file), &workbook, &marks);
        std::fs::write(path, page).map_err(|error| file_error(error).about(path.display()))
    };
    Ok(Marked { page: page.map_or(Ok(()), write), marks })
}
