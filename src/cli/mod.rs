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

/// Lets a formula start with a minus sign: no flag's name holds a digit or a bracket.
fn shield_formula(arg: OsString) -> OsString {
    let is_formula = |text: &&str| {
        let name = text.split('=').next().unwrap_or_default();
        let has_value = name.starts_with("-f") && name.contains('.')
            || name.starts_with("-o") && name.contains('.');
        name.starts_with('-')
            && !has_value
            && name.contains(|c: char| !c.is_ascii_alphabetic() && c != '-')
    };
    arg.to_str().filter(is_formula).map_or_else(|| arg.clone(), |text| format!(" {text}").into())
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
