//! The `foglio` command, one file a subcommand. It only reads input and draws output: all that
//! it does is a public call of the library.

mod check;
mod columns;
mod compare;
mod eval;
mod exercise;
mod explain;
mod flags;
mod functions;
mod generate;
mod grade;
mod hints;
mod info;
mod input;
mod output;
mod play;
mod recalc;
mod repl;
mod seek;
mod show;
pub mod steps;
mod sweep;
mod trace;
mod verify;
mod words;

use std::ffi::OsString;
use std::io::Write;

use clap::{CommandFactory, Parser, Subcommand};

use output::{Failure, Outcome, Status};

/// Calculates spreadsheet formulas as Excel does, explains them, and plays games made of them.
#[derive(Parser)]
#[command(name = "foglio", version, after_help = "Example:\n  foglio eval 'SUM(1,2,3)'")]
struct Cli {
    #[command(flatten)]
    common: flags::Common,
    #[command(subcommand)]
    command: Command,
}

// Only the command that runs has its flags built, which shortens the start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Writes the workbooks, in English and in Italian
    Generate(generate::Generate),
    /// Plays a game in the terminal, on the workbook's own formulas
    Play(play::Play),
    /// Prints the value of each formula
    Eval(eval::Eval),
    /// Prints a calculated sheet as a table, with its number formats
    Show(show::Show),
    /// Lists the functions, or gives one's help and example
    Functions(functions::Functions),
    /// Calculates from scratch and compares with the results saved in each file
    Verify(verify::Verify),
    /// Lists what is wrong or suspect in each file, where it starts
    Check(check::Check),
    /// Describes a workbook: its sheets, names, likely inputs and outputs, and what it needs
    Info(info::Info),
    /// Shows a formula's evaluation step by step
    Explain(explain::Explain),
    /// Shows what a cell depends on, or what depends on it
    Trace(trace::Trace),
    /// An interactive prompt: set cells, try formulas, explain them and save
    Repl(repl::Repl),
    /// Evaluates formulas over every combination of inputs, random ones or a table of them, as CSV
    Sweep(sweep::Sweep),
    /// Finds the input at which a formula has a wanted value, as Goal Seek does
    Seek(seek::Seek),
    /// Looks for an input on which two formulas differ
    Compare(compare::Compare),
    /// Writes the pupils' copy of your solved exercise, without its answers and its marking sheet
    Exercise(exercise::Exercise),
    /// Marks filled-in lesson workbooks, or an exercise of your own against its solved copy
    Grade(grade::Grade),
    /// Writes a workbook with fresh results, and all else as it was
    Recalc(recalc::Recalc),
    /// Prints a script that completes foglio's commands and flags in a shell
    #[command(after_help = "Example:\n  source <(foglio completions bash)")]
    Completions { shell: clap_complete::Shell },
}

impl Cli {
    fn run(self) -> Outcome {
        let common = &self.common;
        match self.command {
            Command::Generate(command) => command.run(common),
            Command::Play(command) => command.run(common),
            Command::Eval(command) => command.run(common),
            Command::Show(command) => command.run(common),
            Command::Functions(command) => command.run(common),
            Command::Verify(command) => command.run(common),
            Command::Check(command) => command.run(common),
            Command::Info(command) => command.run(common),
            Command::Explain(command) => command.run(common),
            Command::Trace(command) => command.run(common),
            Command::Repl(command) => command.run(common),
            Command::Sweep(command) => command.run(common),
            Command::Seek(command) => command.run(common),
            Command::Compare(command) => command.run(common),
            Command::Exercise(command) => command.run(common),
            Command::Grade(command) => command.run(common),
            Command::Recalc(command) => command.run(common),
            Command::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "foglio", &mut script);
                std::io::stdout().write_all(&script)?;
                Ok(Status::Fine)
            }
        }
    }
}

/// Lets a formula start with a minus sign, by putting a space before it. No flag's name holds a
/// digit or a bracket.
fn shield_formula(arg: OsString) -> OsString {
    let Some(text) = arg.to_str() else { return arg };
    let name = text.split('=').next().unwrap_or_default();
    let is_flag_name = name.chars().all(|c| c.is_ascii_alphabetic() || c == '-');
    if name.starts_with('-') && !is_flag_name && !is_flag_with_file(name) {
        return format!(" {text}").into();
    }
    arg
}

/// Tells `-fbook.xlsx` and `-ocopy(2).csv` from the formula `-floor(2.5,1)`.
fn is_flag_with_file(text: &str) -> bool {
    let Some((_, ending)) = text.rsplit_once('.') else { return false };
    let is_call = text.contains('(') && !ending.chars().all(|c| c.is_ascii_alphabetic());
    (text.starts_with("-f") || text.starts_with("-o")) && !is_call
}

/// Runs the command and gives its exit status. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments.into_iter().map(shield_formula)) {
        Ok(cli) => cli,
        // The help and the version come this way too.
        Err(error) => {
            let _ = error.print();
            return error.exit_code() as u8;
        }
    };
    let lang = cli.common.lang;
    let status = match cli.run() {
        Ok(status) => status,
        Err(Failure::ClosedPipe) => Status::Fine,
        Err(Failure::Error(error)) => output::report(&error, lang),
    };
    status as u8
}
