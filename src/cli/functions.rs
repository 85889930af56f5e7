//! `foglio functions`

use std::io::{self, BufWriter, Write};

use foglio::{Example, FunctionHelp, Lang, Options, Result, Workbook};
use serde_json::json;

use super::flags::Common;
use super::output::{Outcome, Status};
use super::words::Pick;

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
            Some(name) => vec![FunctionHelp::find(name, lang)?],
            None if self.markdown => return reference(&mut out),
            None => FunctionHelp::all().collect(),
        };
        list.sort_by_key(|function| function.name(if common.json { Lang::En } else { lang }));
        for function in list {
            if common.json {
                writeln!(out, "{}", as_json(function))?;
            } else if self.name.is_none() {
                writeln!(out, "{:<24} {}", function.name(lang), about(function, lang))?;
            } else {
                help(&mut out, function, lang)?;
            }
        }
        out.flush()?;
        Ok(Status::Fine)
    }
}

fn as_json(function: FunctionHelp) -> serde_json::Value {
    let Example { formula, result, is_rounded, .. } = function.example(Lang::En);
    json!({
        "name": function.name(Lang::En), "italian": function.name(Lang::It),
        "about": about(function, Lang::En), "example": formula,
        "result": if is_rounded { format!("~{result}") } else { result },
        "cells": FunctionHelp::sample(Lang::En),
    })
}

fn help(out: &mut impl Write, function: FunctionHelp, lang: Lang) -> Outcome {
    let (label, other) = lang.pick(("In Italian", Lang::It), ("In inglese", Lang::En));
    writeln!(out, "{}\n{}", function.usage(lang), about(function, lang))?;
    writeln!(out, "{label}: {}\n\n  ={}", function.name(other), worked(function, lang, ""))?;
    if !function.example(lang).reads_sample {
        return Ok(Status::Fine);
    }
    writeln!(out, "\n{}", lang.pick("with these cells:", "con queste celle:"))?;
    sample(out, lang)
}

/// The help on a function as the prompt gives it, without the cells of its example.
pub fn brief(name: &str, lang: Lang) -> Result<String> {
    let function = FunctionHelp::find(name, lang)?;
    let (usage, example) = (function.usage(lang), worked(function, lang, ""));
    Ok(format!("{usage}\n{}\n  ={example}", about(function, lang)))
}

fn about(function: FunctionHelp, lang: Lang) -> String {
    function.about(lang).replace('`', "")
}

/// The example and its value, each between `quotes`.
fn worked(function: FunctionHelp, lang: Lang, quotes: &str) -> String {
    let Example { formula, result, is_rounded, .. } = function.example(lang);
    // The zeros that end a rounded number are for programs, which compare that many digits.
    let is_decimal = result.contains('.') && !result.contains('E') && result.parse::<f64>().is_ok();
    let result =
        if is_decimal { result.trim_end_matches('0').trim_end_matches('.') } else { &result };
    let gives = if is_rounded { "≈" } else { "→" };
    format!("{quotes}{formula}{quotes} {gives} {quotes}{result}{quotes}")
}

fn sample(out: &mut impl Write, lang: Lang) -> Outcome {
    let mut workbook = Workbook::new_with(&Options::new().lang(lang));
    workbook.enter("A1", &FunctionHelp::sample(lang))?;
    super::show::show(out, &mut workbook, None, super::show::Form::Values)
}

fn reference(out: &mut impl Write) -> Outcome {
    writeln!(out, "# Functions\n\nfoglio has {} functions.", FunctionHelp::all().count())?;
    writeln!(out, "This page is the output of `foglio functions --markdown`.")?;
    writeln!(
        out,
        "[Differences from Excel](differences.md) lists the functions that are left out."
    )?;
    writeln!(out, "The examples run on these cells:\n\n```text")?;
    sample(out, Lang::En)?;
    writeln!(out, "```")?;
    let mut titles: Vec<_> = FunctionHelp::all().map(|function| function.family()).collect();
    titles.dedup();
    for title in titles {
        writeln!(
            out,
            "\n## {title}\n\n| Function | Italian | Gives | Example |\n|---|---|---|---|"
        )?;
        let mut list: Vec<_> = FunctionHelp::all().filter(|f| f.family() == title).collect();
        list.sort_by_key(|function| function.name(Lang::En));
        for f in list {
            let about = f.about(Lang::En).replace('<', "&lt;").replace('*', "\\*");
            let cells = [
                format!("`{}`", f.usage(Lang::En)),
                f.name(Lang::It).into(),
                about,
                worked(f, Lang::En, "`"),
            ];
            writeln!(out, "| {} |", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))?;
        }
    }
    out.flush()?;
    Ok(Status::Fine)
}
