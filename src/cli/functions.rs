//! `foglio functions`

use std::io::{self, BufWriter, Write};

use serde_json::json;

use super::flags::Common;
use super::output::{Outcome, Status};
use crate::functions::{FAMILIES, FUNCTION_TABLE, SAMPLE};
use crate::syntax::{ExprKind, Signature, unknown_function};
use crate::workbook::translate;
use crate::{Error, Lang, Options, Workbook};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio functions COUNTIF")]
pub struct Functions {
    /// In English or Italian
    name: Option<String>,
    /// Print the function reference in Markdown
    #[arg(long, conflicts_with = "name")]
    markdown: bool,
}

impl Functions {
    pub fn run(self, common: &Common) -> Outcome {
        let (mut out, lang) = (BufWriter::new(io::stdout().lock()), common.lang);
        let mut list = match &self.name {
            Some(name) => vec![find(name, lang)?],
            None if self.markdown => return reference(&mut out),
            None => FUNCTION_TABLE.names.signatures.clone(),
        };
        list.sort_by_key(|function| function.name_in(if common.json { Lang::En } else { lang }));
        for f in list {
            let (example, result) = f.example;
            if common.json {
                let about = about(f, Lang::En);
                writeln!(
                    out,
                    "{}",
                    json!({ "name": f.name, "italian": f.italian, "about": about, "example": example, "result": result, "cells": SAMPLE })
                )?;
            } else if self.name.is_none() {
                writeln!(out, "{:<24} {}", f.name_in(lang), about(f, lang))?;
            } else {
                let other = lang
                    .pick(format!("In Italian: {}", f.italian), format!("In inglese: {}", f.name));
                writeln!(
                    out,
                    "{}\n{}\n{other}\n\n  ={}",
                    f.usage(lang),
                    about(f, lang),
                    worked(f, lang, "")
                )?;
                if reads_cells(example)? {
                    writeln!(out, "\n{}", lang.pick("with these cells:", "con queste celle:"))?;
                    sample(&mut out, lang)?;
                }
            }
        }
        out.flush()?;
        Ok(Status::Fine)
    }
}

pub fn find(name: &str, lang: Lang) -> Result<&'static Signature, Error> {
    let names = &FUNCTION_TABLE.names;
    let found = [lang, Lang::En, Lang::It].into_iter().find_map(|lang| names.find(name, lang));
    found.map(|found| found.1).ok_or_else(|| {
        let (cause, advice) = (unknown_function(name).0, names.advice(name, lang));
        let message = match advice.help {
            Some(help) => crate::value::message!("{}; {}", "{}; {}", cause, help),
            None => cause,
        };
        Error::argument(message).with_remedy(advice.remedy)
    })
}

pub fn about(function: &Signature, lang: Lang) -> String {
    function.about_in(lang).replace('`', "")
}

/// The example and its value, each between `quotes`. A `~` marks a value that is rounded.
pub fn worked(function: &Signature, lang: Lang, quotes: &str) -> String {
    let (example, result) = function.example;
    let (verb, result) = result.strip_prefix('~').map_or(("→", result), |rounded| ("≈", rounded));
    format!(
        "{quotes}{}{quotes} {verb} {quotes}{}{quotes}",
        translate(example, lang),
        translate(result, lang)
    )
}

fn reads_cells(example: &str) -> Result<bool, Error> {
    let mut found = false;
    Workbook::new()
        .parse(example)?
        .walk(&mut |part| found |= matches!(part.kind, ExprKind::Ref(_)));
    Ok(found)
}

fn sample(out: &mut impl Write, lang: Lang) -> Outcome {
    let mut workbook = Workbook::new_with(&Options::new().lang(lang));
    workbook.enter("A1", &translate(SAMPLE, lang))?;
    super::show::show(out, &mut workbook, None, false)
}

fn reference(out: &mut impl Write) -> Outcome {
    writeln!(
        out,
        "# Functions\n\nfoglio has {} functions.",
        FUNCTION_TABLE.names.signatures.len()
    )?;
    writeln!(out, "This page is the output of `foglio functions --markdown`.")?;
    writeln!(
        out,
        "[Differences from Excel](differences.md) lists the functions that are left out."
    )?;
    writeln!(out, "The examples run on these cells:\n\n```text")?;
    sample(out, Lang::En)?;
    writeln!(out, "```")?;
    let mut titles: Vec<_> = FAMILIES.iter().map(|family| family.0).collect();
    titles.dedup();
    for title in titles {
        writeln!(
            out,
            "\n## {title}\n\n| Function | Italian | Gives | Example |\n|---|---|---|---|"
        )?;
        let mut list: Vec<_> = FAMILIES
            .iter()
            .filter(|f| f.0 == title)
            .flat_map(|f| f.1)
            .map(|f| &f.signature)
            .collect();
        list.sort_by_key(|function| function.name);
        for f in list {
            let about = f.about.replace('<', "&lt;").replace('*', "\\*");
            let cells = [
                format!("`{}`", f.usage(Lang::En)),
                f.italian.into(),
                about,
                worked(f, Lang::En, "`"),
            ];
            writeln!(out, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;
        }
    }
    out.flush()?;
    Ok(Status::Fine)
}
