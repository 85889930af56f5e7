//! `foglio repl`

mod help;
mod prompt;

use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::{Path, PathBuf};

use foglio::{Address, CellView, Error, FormulaKind, Lang, Value, Workbook};
use serde_json::json;

use super::flags::{Common, Edits, assignment};
use super::output::{self, Failure, Outcome, Status, remark};
use super::words::{Pick, wrong_call};
use super::{eval, explain, input, show, trace};
use help::Command;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio repl workbooks/games.xlsx")]
pub struct Repl {
    /// The workbook [default: one empty sheet]
    file: Option<PathBuf>,
    #[command(flatten)]
    edits: Edits,
}

struct Session<'a> {
    common: &'a Common,
    workbook: Workbook,
    /// Where a bare `save` writes.
    file: Option<PathBuf>,
    unsaved: bool,
    /// Whether someone is there to answer a question.
    interactive: bool,
    /// The command that was just held back because it destroys something. Given again, it runs.
    held_back: Option<(Command, String)>,
    /// How many of the workbook's warnings have been printed.
    warnings: usize,
    over: bool,
}

impl Repl {
    pub fn run(self, common: &Common) -> Outcome {
        input::refuse_stream(self.file.as_deref())?;
        let mut session = Session {
            common,
            workbook: self.edits.open(self.file.as_deref(), common)?,
            file: self.file,
            unsaved: false,
            interactive: io::stdin().is_terminal(),
            held_back: None,
            warnings: 0,
            over: false,
        };
        if session.interactive {
            return prompt::converse(&mut session);
        }
        let (mut status, mut lines) =
            (Status::Fine, input::lines(io::stdin().lock(), common.limits()?));
        while !session.over {
            let line = lines.next().transpose()?.unwrap_or("quit".into());
            status = status.max(session.answer(&line)?);
        }
        Ok(status)
    }
}

impl Session<'_> {
    /// Carries out a line. Only a closed pipe is more than a message.
    fn answer(&mut self, line: &str) -> Outcome {
        let outcome = match self.obey(line.trim()) {
            Err(Failure::Error(error)) if self.common.json => Ok(report_as_json(&error, line)),
            Err(Failure::Error(error)) => Ok(output::report(&error, self.common.lang)),
            outcome => outcome,
        };
        let warnings = self.workbook.warning_count();
        if warnings > std::mem::replace(&mut self.warnings, warnings) {
            output::warn(&self.workbook);
        }
        outcome
    }

    fn obey(&mut self, line: &str) -> Outcome {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (rest, held_back) = (rest.trim(), self.held_back.take());
        let Some(command) = Command::named(word) else { return self.cell_or_formula(line) };
        let (lang, call) = (self.workbook.lang(), Some((command, rest.to_string())));
        if rest.is_empty() && command.needs_argument() {
            let write = lang.pick("write", "scrivi");
            return Err(wrong_call(format!("{write} {}", command.usage(lang))).into());
        }
        if let Some(loss) = self.loss(command, rest).filter(|_| held_back != call) {
            let again = lang.pick(
                format!("{loss}; type {line} again to go ahead"),
                format!("{loss}; scrivi di nuovo {line} per procedere"),
            );
            if self.interactive {
                remark(&again);
                self.held_back = call;
                return Ok(Status::Fine);
            }
            output::warning(&loss, lang);
        }
        let flag = |name| rest.split_whitespace().any(|word| word == name);
        let without = |flags: &[&str]| {
            rest.split(' ').filter(|word| !flags.contains(word)).collect::<Vec<_>>().join(" ")
        };
        match command {
            Command::Explain => return explain::print(&mut self.workbook, rest, self.common.json),
            Command::Trace => {
                let cell = without(&["--dependents", "--dot"]);
                return trace::print(
                    &mut self.workbook,
                    &cell,
                    flag("--dependents"),
                    flag("--dot"),
                );
            }
            Command::Show => {
                let (range, mut out) = (without(&["--formulas"]), BufWriter::new(io::stdout()));
                let range = Some(range.trim()).filter(|range| !range.is_empty());
                let form = show::Form::of(self.common.json, flag("--formulas"));
                return show::show(&mut out, &mut self.workbook, range, form);
            }
            Command::Sheet if rest.is_empty() => {
                let names = self.workbook.sheet_names().into_iter().map(output::printable);
                writeln!(io::stdout(), "{}", names.collect::<Vec<_>>().join("\n"))?
            }
            Command::Sheet => self.workbook.select_sheet(unquoted(rest))?,
            Command::Load => {
                self.workbook = Workbook::open_with(path(rest), &self.common.options()?)?;
                (self.file, self.unsaved, self.warnings) = (Some(path(rest)), false, 0);
            }
            Command::Save => self.save(rest)?,
            Command::Help => writeln!(io::stdout(), "{}", help::text(rest, lang)?)?,
            Command::Quit => self.over = true,
        }
        Ok(Status::Fine)
    }

    /// What a command would destroy.
    fn loss(&self, command: Command, rest: &str) -> Option<String> {
        let lang = self.workbook.lang();
        let is_other_file = |file: PathBuf| file.exists() && self.file != Some(file);
        match command {
            Command::Quit | Command::Load if self.unsaved => Some(
                lang.pick(
                    "your edits have not been saved",
                    "le tue modifiche non sono state salvate",
                )
                .into(),
            ),
            Command::Save if self.interactive && is_other_file(path(rest)) => {
                Some(format!("{rest} {}", lang.pick("already exists", "esiste già")))
            }
            _ => None,
        }
    }

    fn save(&mut self, name: &str) -> Result<(), Error> {
        let lang = self.workbook.lang();
        let file = if name.is_empty() { self.file.clone() } else { Some(path(name)) };
        let unnamed = lang.pick("name a file: save mine.xlsx", "indica un file: salva mio.xlsx");
        let file = file.ok_or_else(|| wrong_call(unnamed))?;
        output::note(&self.workbook.save_with_details(&file)?, lang);
        if self.interactive {
            remark(&format!("{} {}", lang.pick("saved", "salvato"), file.display()));
        }
        // A CSV file keeps the values of one sheet, which may not be all that was typed.
        let is_csv = matches!(&*input::extension(&file), "csv" | "tsv");
        if !is_csv || self.is_one_sheet_of_values()? {
            (self.file, self.unsaved) = (Some(file), false);
        }
        Ok(())
    }

    fn is_one_sheet_of_values(&mut self) -> Result<bool, Error> {
        let (sheets, lang) = (self.workbook.sheet_names().len(), self.workbook.lang());
        let sheet = Address::whole_sheet(self.workbook.selected_sheet());
        let mut cells = self.workbook.cells_uncalculated(&sheet)?;
        Ok(sheets == 1 && cells.all(|cell| cell.formula(lang).is_none()))
    }

    /// `A1 = 5` types in a cell. Anything else is a formula, `=A1=5` and `A1+1=5` included.
    fn cell_or_formula(&mut self, line: &str) -> Outcome {
        let is_reference = |text| {
            matches!(self.workbook.formula_kind(text), Ok(FormulaKind::Cells | FormulaKind::Name))
        };
        match assignment(line).filter(|(left, _)| is_reference(left)) {
            Some((reference, typed)) => self.enter(reference.trim(), typed.trim()),
            None if line.is_empty() => Ok(Status::Fine),
            None => {
                let mut out = BufWriter::new(io::stdout().lock());
                let printed = eval::print(&mut out, &mut self.workbook, line, self.common.json)?;
                out.flush()?;
                Ok(printed.map(|()| Status::Fine)?)
            }
        }
    }

    fn enter(&mut self, reference: &str, typed: &str) -> Outcome {
        let range = self.workbook.resolve(reference)?;
        self.workbook.enter(reference, typed)?;
        self.unsaved = true;
        let is_text = |cell: CellView| cell.value() == Some(Value::Text(typed.into()));
        let stayed_text = self.workbook.cells_uncalculated(&range)?.next().is_some_and(is_text);
        let kind = self.workbook.formula_kind(typed);
        if stayed_text
            && matches!(kind, Ok(FormulaKind::Calculation | FormulaKind::Cells))
            && typed.contains(|c: char| c.is_ascii_digit() || c == '(')
        {
            remark(&self.workbook.lang().pick(
                format!("note: this is now text; for a formula, write {reference} = ={typed}"),
                format!("nota: ora è un testo; per una formula scrivi {reference} = ={typed}"),
            ));
        }
        Ok(Status::Fine)
    }
}

/// An error goes where it always does, on standard error, so that the results keep their lines.
fn report_as_json(error: &Error, line: &str) -> Status {
    let report = json!({
        "error": output::error_line(error, Lang::En), "kind": error.kind().name(),
        "input": line.trim(), "cell": error.cell().map(|cell| &**cell),
    });
    remark(&report.to_string());
    Status::Failed
}

fn unquoted(text: &str) -> &str {
    let inside = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    inside('"').or_else(|| inside('\'')).unwrap_or(text)
}

/// A file's name as one would give it to a shell, which is not there to expand it.
fn path(text: &str) -> PathBuf {
    let name = unquoted(text);
    let in_home = name.strip_prefix("~/").zip(std::env::home_dir());
    in_home.map_or_else(|| Path::new(name).into(), |(rest, home)| home.join(rest))
}
