//! The prompt on a terminal: line editing, history, completion and Ctrl-C.

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use foglio::Workbook;
use rustyline::completion::{Completer, FilenameCompleter, Pair};
use rustyline::error::ReadlineError;
use rustyline::history::FileHistory;
use rustyline::{CompletionType, Config, Context, Editor};

use super::{Command, Session, remark};
use crate::cli::output::{Outcome, Status, printable};
use crate::cli::words::Pick;

/// Reads lines and has the session answer them, until it is over.
pub(super) fn converse(session: &mut Session) -> Outcome {
    let config = Config::builder().completion_type(CompletionType::List).auto_add_history(true);
    let config = config.max_history_size(1000).map_err(io::Error::other)?.build();
    let mut editor = Editor::<Names, FileHistory>::with_config(config).map_err(io::Error::other)?;
    let (history, lang) = (history_file(), session.workbook.lang());
    // A first run has no history.
    if let Some(file) = &history {
        let _ = editor.load_history(file);
    }
    let interrupted = catch_interrupt()?;
    remark(lang.pick(
        "Type a formula, or A1 = 5 to fill a cell. For more, type help.",
        "Scrivi una formula, o A1 = 5 per riempire una cella. Per saperne di più, scrivi aiuto.",
    ));
    while !session.over {
        editor.set_helper(Some(Names::of(&session.workbook)));
        let sheet = session.workbook.selected_sheet();
        let line = match editor.readline(&format!("{}> ", printable(sheet))) {
            Ok(line) => line,
            Err(ReadlineError::Eof) => Command::Quit.name(lang).into(),
            Err(ReadlineError::Interrupted) => continue,
            // A key that is no UTF-8 must not cost the edits.
            Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => continue,
            Err(error) => return Err(io::Error::other(error).into()),
        };
        // The prompt works without its history too.
        if let Some(file) = &history {
            let _ = editor.append_history(file);
        }
        interrupted.store(false, Ordering::Relaxed);
        // Set for each line, since `load` replaces the workbook.
        let flag = interrupted.clone();
        session.workbook.cancel_when(move || flag.load(Ordering::Relaxed));
        session.answer(&line)?;
    }
    Ok(Status::Fine)
}

fn history_file() -> Option<PathBuf> {
    let set = |name| std::env::var_os(name).map(PathBuf::from).filter(|path| path.is_absolute());
    let state = set("XDG_STATE_HOME").or_else(|| set("LOCALAPPDATA"));
    let folder = state.or_else(|| Some(std::env::home_dir()?.join(".local/state")))?.join("foglio");
    std::fs::create_dir_all(&folder).ok().map(|()| folder.join("history"))
}

/// Ctrl-C sets the flag returned, which stops a calculation. A second one, while that is still set,
/// ends the program: that is the way out of what cannot be stopped, such as reading a pipe.
fn catch_interrupt() -> io::Result<Arc<AtomicBool>> {
    use signal_hook::consts::SIGINT;
    let interrupted = Arc::new(AtomicBool::new(false));
    signal_hook::flag::register_conditional_default(SIGINT, interrupted.clone())?;
    signal_hook::flag::register(SIGINT, interrupted.clone())?;
    Ok(interrupted)
}

/// What Tab can complete.
struct Names {
    commands: Vec<String>,
    in_formulas: Vec<String>,
    sheets: Vec<String>,
}

impl Names {
    fn of(workbook: &Workbook) -> Self {
        let lang = workbook.lang();
        let sheets = workbook.sheet_names().into_iter().map(printable).collect();
        let in_formulas = workbook.completions().iter().map(|word| printable(word)).collect();
        let commands = Command::all().map(|command| format!("{} ", command.name(lang))).collect();
        Self { commands, in_formulas, sheets }
    }

    /// Where the word at the end of `typed` starts, and what it may be.
    fn endings(&self, typed: &str) -> (usize, Vec<String>) {
        let is_word = |c: char| c.is_alphanumeric() || "._'".contains(c);
        let (start, names) = match command_in(typed) {
            Some((Command::Sheet, rest)) => (typed.len() - rest.len(), &self.sheets),
            _ if typed.matches('"').count() % 2 == 1 => return (0, Vec::new()),
            _ => (typed.trim_end_matches(is_word).len(), &self.in_formulas),
        };
        let word = typed[start..].trim_start_matches('\'').to_uppercase();
        let fits = |name: &&String| name.trim_start_matches('\'').to_uppercase().starts_with(&word);
        let commands = self.commands.iter().filter(|name| start == 0 && name.starts_with(typed));
        // `expl` is on its way to a command; `EXP` and `ex` may be functions.
        let commands: Vec<_> = commands.cloned().collect();
        let is_command = !commands.is_empty() && typed.len() > 3;
        let names = names.iter().filter(|name| !is_command && fits(name)).cloned();
        (start, commands.into_iter().chain(names).collect())
    }
}

fn command_in(line: &str) -> Option<(Command, &str)> {
    let (word, rest) = line.split_once(' ')?;
    Some((Command::named(word)?, rest.trim_start()))
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        end: usize,
        _: &Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let Some((Command::Load | Command::Save, name)) = command_in(&line[..end]) else {
            return Ok(self.endings(&line[..end]));
        };
        // Inside quotes the completer leaves spaces alone, as `load` and `save` need.
        let bare = name.trim_start_matches('"');
        let (_, files) =
            FilenameCompleter::new().complete_path(&format!("\"{bare}"), bare.len() + 1)?;
        Ok((end - name.len(), files.into_iter().map(|file: Pair| file.replacement).collect()))
    }
}

impl rustyline::hint::Hinter for Names {
    type Hint = String;
}

impl rustyline::highlight::Highlighter for Names {}

impl rustyline::validate::Validator for Names {}

impl rustyline::Helper for Names {}

#[cfg(test)]
mod tests {
    use super::*;
    use foglio::{Lang, Options};

    fn endings(lang: Lang, typed: &str) -> (usize, Vec<String>) {
        let mut workbook = Workbook::new_with(&Options::new().lang(lang));
        workbook.add_sheet("My data").unwrap();
        workbook.define_name("Zebra", "$A$1").unwrap();
        Names::of(&workbook).endings(typed)
    }

    #[test]
    fn completes_in_the_language_in_force() {
        assert_eq!(endings(Lang::En, "1+countb"), (2, vec!["COUNTBLANK(".into()]));
        assert_eq!(endings(Lang::It, "1+conta.vu"), (2, vec!["CONTA.VUOTE(".into()]));
        assert_eq!(endings(Lang::It, "1+countb"), (2, vec![]));
        assert_eq!(endings(Lang::It, "spi"), (0, vec!["spiega ".into()]));
    }

    #[test]
    fn completes_names_and_sheets_but_not_text() {
        assert_eq!(endings(Lang::En, "explain zeb"), (8, vec!["Zebra".into()]));
        assert_eq!(endings(Lang::En, "SUM(my"), (4, vec!["'My data'!".into()]));
        assert_eq!(endings(Lang::En, "sheet my d"), (6, vec!["My data".into()]));
        assert_eq!(endings(Lang::En, "LEN(\"zeb").1, Vec::<String>::new());
    }
}
