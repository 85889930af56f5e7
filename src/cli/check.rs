//! `foglio check`

use std::io;
use std::path::{Path, PathBuf};

use foglio::{Finding, Lang, Options, Result, Severity, Warning, WarningKind, audit, in_parallel};
use serde_json::json;

use super::flags::{Common, Edits};
use super::output::{self, Outcome, Status, printable};
use super::words::Pick;

/// The most findings of one kind that are printed for a person, unless all are asked for.
const LISTED: usize = 10;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio check workbooks/games.xlsx")]
pub struct Check {
    /// The workbooks; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Exit with 1 on a warning too
    #[arg(long)]
    strict: bool,
    /// List every finding, not only the first ten of each kind
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    edits: Edits,
}

/// What comes of one file.
struct Checked {
    findings: Vec<Finding>,
    /// The warnings that are not findings too, such as a guess at how to read the file.
    doubts: Vec<Warning>,
}

impl Check {
    pub fn run(self, common: &Common) -> Outcome {
        let (bar, lang) = (output::progress(self.files.len()), common.lang);
        let (mut status, mut written) = (Status::Fine, Ok(()));
        let check = |file: &PathBuf, options: &Options| self.check(file, options);
        in_parallel(&self.files, &common.options()?, check, |file, checked| {
            bar.suspend(|| match checked {
                Ok(Checked { findings, doubts }) => {
                    for doubt in doubts.iter().map(|doubt| output::warning_line(doubt, lang)) {
                        output::warning(&format!("{}: {doubt}", file.display()), lang);
                    }
                    let fails = |one: &Finding| self.strict || one.severity() == Severity::Error;
                    if findings.iter().any(fails) {
                        status = status.max(Status::Found);
                    }
                    let lines = if common.json {
                        findings.iter().map(|finding| as_json(file, finding)).collect()
                    } else {
                        self.as_text(file, &findings, lang)
                    };
                    written = output::write_lines(io::stdout().lock(), lines);
                }
                Err(error) => status = output::report(&error, lang),
            });
            bar.inc(1);
            output::while_written(&written)
        });
        bar.finish_and_clear();
        written?;
        Ok(status)
    }

    fn check(&self, file: &Path, options: &Options) -> Result<Checked> {
        let mut workbook = self.edits.open_with(file, options)?;
        let findings = audit::check(&mut workbook).map_err(|error| error.about(file.display()))?;
        let is_finding = |warning: &Warning| {
            matches!(warning.kind, WarningKind::KeptSavedValue | WarningKind::UnknownFunction)
        };
        let doubts = workbook.warning_details().filter(|warning| !is_finding(warning));
        Ok(Checked { findings, doubts: doubts.take(output::WARNINGS).collect() })
    }

    fn as_text(&self, file: &Path, findings: &[Finding], lang: Lang) -> Vec<String> {
        let mut lines =
            vec![printable(&format!("{}: {}", file.display(), summary(findings, lang)))];
        let most = if self.all { usize::MAX } else { LISTED };
        for alike in findings.chunk_by(|a, b| a.kind == b.kind) {
            lines.extend(alike.iter().take(most).map(|one| format!("  {}", as_text(one, lang))));
            if let more @ 1.. = alike.len().saturating_sub(most) {
                lines.push(lang.pick(
                    format!("  and {more} more of this kind; --all lists them"),
                    format!("  e altri {more} di questo tipo; --all li elenca"),
                ));
            }
        }
        lines
    }
}

/// `1 error, 2 warnings`
fn summary(findings: &[Finding], lang: Lang) -> String {
    if findings.is_empty() {
        return lang.pick("nothing found", "niente da segnalare").into();
    }
    let errors = findings.iter().filter(|finding| finding.severity() == Severity::Error).count();
    let warnings = findings.len() - errors;
    let [error, warning] = [
        (errors, lang.pick(["error", "errors"], ["errore", "errori"])),
        (warnings, lang.pick(["warning", "warnings"], ["avviso", "avvisi"])),
    ]
    .map(|(count, nouns)| format!("{count} {}", nouns[usize::from(count != 1)]));
    format!("{error}, {warning}")
}

pub fn as_text(finding: &Finding, lang: Lang) -> String {
    let severity = match finding.severity() {
        Severity::Error => lang.pick("error", "errore"),
        _ => lang.pick("warning", "avviso"),
    };
    printable(&format!("{}: {severity}: {}", finding.cell, finding.message.in_lang(lang)))
}

pub fn as_json(file: &Path, finding: &Finding) -> String {
    let Finding { kind, cell, range, count, message, .. } = finding;
    let line = json!({
        "file": file.to_string_lossy(), "cell": **cell, "kind": kind.name(),
        "severity": kind.severity().name(), "message": message.in_lang(Lang::En),
        "range": **range, "count": count,
    });
    line.to_string()
}
