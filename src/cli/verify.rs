//! `foglio verify`

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use foglio::{
    Difference, Lang, Options, Remedy, Result, Skipped, Value, Verification, Warning, in_parallel,
};
use serde_json::json;

use super::flags::{Common, Names};
use super::input;
use super::output::{self, Outcome, Status, printable};
use super::words::Pick;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio verify workbooks/games.xlsx")]
pub struct Verify {
    /// The workbooks; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every difference and every skipped cell, not only the first of each file
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    names: Names,
}

/// Formulas, by how they compare with their saved results.
#[derive(Clone, Copy, Default)]
struct Counts {
    equal: usize,
    different: usize,
    skipped: usize,
}

impl Counts {
    fn of(verification: &Verification) -> Self {
        let (different, skipped) = (verification.differences().len(), verification.skipped().len());
        Self { equal: verification.equal(), different, skipped }
    }

    fn add(&mut self, other: Self) {
        self.equal += other.equal;
        self.different += other.different;
        self.skipped += other.skipped;
    }

    fn formulas(self) -> usize {
        self.equal + self.different + self.skipped
    }

    fn in_words(self, lang: Lang) -> String {
        let (all, Self { equal, different, skipped }) = (self.formulas(), self);
        lang.pick(
            format!("{all} formulas, {equal} equal, {different} different, {skipped} skipped"),
            format!("{all} formule, {equal} uguali, {different} diverse, {skipped} saltate"),
        )
    }
}

impl Verify {
    pub fn run(self, common: &Common) -> Outcome {
        let (options, lang, files) = (common.options()?, common.lang, self.files.len());
        let (bar, mut status) = (output::progress(files), Status::Fine);
        let (mut totals, mut clean, mut printed) = (Counts::default(), 0, Ok(()));
        let check = |file: &PathBuf, options: &Options| {
            let mut workbook = input::open(file, options)?;
            self.names.define(&mut workbook).map_err(|error| error.about(file.display()))?;
            let verification = Verification::of_workbook(workbook)?;
            let report = if common.json {
                as_json(file, &verification).to_string()
            } else {
                self.as_text(file, &verification, lang)
            };
            Ok((report, Counts::of(&verification)))
        };
        let mut print = |file: &Path, checked: Result<(String, Counts)>| match checked {
            Ok((report, counts)) => {
                if counts.different == 0 {
                    clean += 1;
                } else {
                    status = status.max(Status::Found);
                }
                totals.add(counts);
                writeln!(io::stdout(), "{report}")
            }
            Err(error) => {
                status = output::report(&error, lang);
                let error = output::error_line(&error, Lang::En);
                let line = json!({ "file": file.to_string_lossy(), "error": error,
                    "formulas": 0, "equal": 0, "different": 0, "skipped": 0, "differences": [] });
                if common.json { writeln!(io::stdout(), "{line}") } else { Ok(()) }
            }
        };
        in_parallel(&self.files, &options, check, |file, checked| {
            printed = bar.suspend(|| print(file, checked));
            bar.inc(1);
            output::while_written(&printed)
        });
        bar.finish_and_clear();
        printed?;
        if files > 1 && !common.json {
            let summary = lang.pick(
                format!("{clean} of {files} files without a difference"),
                format!("{clean} file su {files} senza differenze"),
            );
            writeln!(io::stdout(), "{summary}; {}", totals.in_words(lang))?;
        }
        Ok(status)
    }

    fn as_text(&self, file: &Path, verification: &Verification, lang: Lang) -> String {
        let (counts, most) = (Counts::of(verification), if self.all { usize::MAX } else { 10 });
        if !verification.has_saved_results() {
            let (file, formulas) = (file.display(), counts.formulas());
            return printable(&lang.pick(
                format!("{file}: {formulas} formulas, and no saved results to compare; recalc writes them"),
                format!("{file}: {formulas} formule, e nessun risultato salvato da confrontare; li scrive recalc"),
            ));
        }
        let mut lines = vec![format!("{}: {}", file.display(), counts.in_words(lang))];
        if let Some(warning) = verification.other_locale() {
            lines.push(format!("  {}", output::warning_line(warning, lang)));
        }
        lines.extend(verification.differences().take(most).map(|found| difference(&found, lang)));
        if let more @ 1.. = counts.different.saturating_sub(most) {
            lines.push(lang.pick(
                format!("  and {more} more; --all lists them"),
                format!("  e altre {more}; --all le elenca"),
            ));
        }
        lines.extend(self.skips(verification, lang));
        lines.iter().map(|line| printable(line)).collect::<Vec<_>>().join("\n")
    }

    /// One line a reason.
    fn skips(&self, verification: &Verification, lang: Lang) -> Vec<String> {
        let mut by_reason = BTreeMap::<_, Vec<_>>::new();
        for Skipped { cell, reason, .. } in verification.skipped() {
            by_reason.entry(reason).or_default().push(cell.to_string());
        }
        let mut lines = Vec::new();
        for (reason, cells) in by_reason {
            let listed = if self.all { cells.len() } else { cells.len().min(3) };
            let more = match cells.len() - listed {
                0 => String::new(),
                more => lang.pick(format!(" and {more} more"), format!(" e altre {more}")),
            };
            let (skipped, names) = (lang.pick("skipped", "saltate"), cells[..listed].join(", "));
            lines.push(format!("  {skipped} {names}{more}: {}", reason.in_lang(lang)));
        }
        lines
    }
}

fn difference(difference: &Difference, lang: Lang) -> String {
    let Difference { cell, formula, saved, value, is_root, .. } = difference;
    let shown = |value: &Value| match value {
        Value::Blank => lang.pick("nothing", "niente").into(),
        _ => value.literal(lang),
    };
    let (formula, saved) = (formula.in_lang(lang), shown(saved));
    let value = match value {
        Ok(value) => shown(value),
        Err(cause) => {
            let none = lang.pick("has no value", "non ha un valore");
            format!("{none}: {}", output::error_line(cause, lang))
        }
    };
    let follows =
        if *is_root { "" } else { lang.pick(" (an input differs)", " (cambia un suo dato)") };
    format!(
        "  {cell} {formula}: {} {saved}, foglio {value}{follows}",
        lang.pick("saved", "salvato")
    )
}

fn as_json(file: &Path, verification: &Verification) -> serde_json::Value {
    let difference = |Difference { cell, formula, saved, value, is_root, .. }| {
        json!({
            "cell": *cell, "formula": formula.in_lang(Lang::En),
            "saved": output::json(&saved), "value": value.as_ref().ok().map(output::json),
            "cause": value.err().map(|cause| output::error_line(&cause, Lang::En)), "root": is_root,
        })
    };
    let skip =
        |skip: Skipped| json!({ "cell": *skip.cell, "reason": skip.reason.in_lang(Lang::En) });
    let counts = Counts::of(verification);
    let mut line = json!({
        "file": file.to_string_lossy(), "formulas": counts.formulas(),
        "equal": counts.equal, "different": counts.different, "skipped": counts.skipped,
        "differences": verification.differences().map(difference).collect::<Vec<_>>(),
        "skips": verification.skipped().map(skip).collect::<Vec<_>>(),
    });
    if let Some(Warning { remedy: Some(Remedy::Locale(name)), .. }) = verification.other_locale() {
        line["locale"] = json!(name);
    }
    line
}
