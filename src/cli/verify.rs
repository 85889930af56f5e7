//! `foglio verify`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::flags::Common;
use super::output::{self, Outcome, Status, printable};
use crate::threads::in_order;
use crate::value::Scalar;
use crate::workbook::verify::{Difference, Verdict};
use crate::{Lang, Options, Result, Workbook};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio verify workbooks/games.xlsx")]
pub struct Verify {
    /// The workbooks
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every difference and every skipped cell, not only the first of each file
    #[arg(long)]
    all: bool,
}

/// What to print for one file, and its counts of equal, different and skipped formulas.
type Report = (String, [usize; 3]);

impl Verify {
    pub fn run(self, common: &Common) -> Outcome {
        let options = common.options()?;
        let threads = options.settings().threads.min(self.files.len());
        let options = if threads > 1 { options.threads(1) } else { options };
        let (count, mut printed) = (self.files.len() as u64, Ok(()));
        let (bar, mut status, mut totals, mut clean) =
            (output::progress(count), Status::Fine, [0; 3], 0);
        let check = |(): &mut (), job: u64, batch: &mut Vec<_>| {
            let file = &self.files[job as usize];
            batch.push((file, self.check(file, &options, common.json)));
            ControlFlow::Continue(())
        };
        let mut print = |(file, report): (&PathBuf, Result<Report>)| match report {
            Ok((text, counts)) => {
                status = status.max(if counts[1] > 0 { Status::Found } else { Status::Fine });
                clean += usize::from(counts[1] == 0);
                totals = [0, 1, 2].map(|i| totals[i] + counts[i]);
                writeln!(io::stdout(), "{text}")
            }
            Err(error) => {
                status = output::report(&error);
                let line = json!({ "file": file.to_string_lossy(), "error": error.to_string(),
                    "formulas": 0, "equal": 0, "different": 0, "skipped": 0, "differences": [] });
                if common.json { writeln!(io::stdout(), "{line}") } else { Ok(()) }
            }
        };
        in_order(&(), (count, threads), check, |batch, done| {
            printed = bar.suspend(|| batch.into_iter().try_for_each(&mut print));
            bar.set_position(done);
            if printed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        printed?;
        bar.finish_and_clear();
        if self.files.len() > 1 && !common.json {
            writeln!(
                io::stdout(),
                "{clean} of {} files without a difference; {}",
                self.files.len(),
                tally(totals)
            )?;
        }
        Ok(status)
    }

    fn check(&self, file: &Path, options: &Options, as_json: bool) -> Result<Report> {
        let mut workbook = Workbook::open_with(file, options)?;
        let verdict = workbook.verify();
        let counts = [verdict.equal(), verdict.differences.len(), verdict.skipped.len()];
        let formula = |d: &Difference, lang| {
            workbook.book().formula(workbook.book().anchor(d.cell), lang).unwrap_or_default()
        };
        if as_json {
            let difference = |d: &Difference| {
                json!({
                    "cell": workbook.address(d.cell), "formula": format!("={}", formula(d, Lang::En)),
                    "saved": output::json(&d.saved), "value": d.value.as_ref().ok().map(output::json),
                    "cause": d.value.as_ref().err(), "root": d.root,
                })
            };
            let skip = |(cell, reason): (&crate::syntax::Cell, _)| json!({ "cell": workbook.address(*cell), "reason": reason });
            let line = json!({
                "file": file.to_string_lossy(), "formulas": verdict.formulas,
                "equal": counts[0], "different": counts[1], "skipped": counts[2],
                "differences": verdict.differences.iter().map(difference).collect::<Vec<_>>(),
                "skips": verdict.skipped.iter().map(skip).collect::<Vec<_>>(),
            });
            return Ok((line.to_string(), counts));
        }
        let (lang, most) = (workbook.lang(), if self.all { usize::MAX } else { 10 });
        let shown =
            |value: &Scalar| if value.is_blank() { "nothing".into() } else { value.literal(lang) };
        let mut lines = vec![format!("{}: {}", file.display(), tally(counts))];
        for d in verdict.differences.iter().take(most) {
            let value =
                d.value.as_ref().map_or_else(|cause| format!("has no value: {cause}"), shown);
            let follows = if d.root { "" } else { " (an input differs)" };
            let (cell, saved) = (workbook.address(d.cell), shown(&d.saved));
            lines.push(format!(
                "  {cell} ={}: saved {saved}, foglio {value}{follows}",
                formula(d, lang)
            ));
        }
        lines.extend(
            (counts[1] > most)
                .then(|| format!("  and {} more; --all lists them", counts[1] - most)),
        );
        lines.extend(self.skips(&workbook, &verdict));
        Ok((lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n"), counts))
    }

    /// One line a reason.
    fn skips(&self, workbook: &Workbook, verdict: &Verdict) -> Vec<String> {
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        verdict
            .skipped
            .iter()
            .for_each(|(cell, reason)| by_reason.entry(reason).or_default().push(*cell));
        let line = |(reason, cells): (&String, Vec<_>)| {
            let listed = if self.all { cells.len() } else { cells.len().min(3) };
            let names: Vec<_> =
                cells[..listed].iter().map(|&cell| workbook.address(cell)).collect();
            let more = if listed < cells.len() {
                format!(" and {} more", cells.len() - listed)
            } else {
                String::new()
            };
            format!("  skipped {}{more}: {reason}", names.join(", "))
        };
        by_reason.into_iter().map(line).collect()
    }
}

fn tally([equal, different, skipped]: [usize; 3]) -> String {
    format!(
        "{} formulas, {equal} equal, {different} different, {skipped} skipped",
        equal + different + skipped
    )
}
