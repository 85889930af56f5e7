//! `foglio play`: the games in a terminal. It sets cells and reads cells, and knows no rule.

mod actions;
mod draw;
mod lines;
mod screen;
mod table;

use std::io::{self, IsTerminal};

use foglio::Workbook;
use foglio::generate::{self, FIRST_GAME};
use foglio::play::{Game, Kind};

use super::flags::{Common, Input};
use super::generate::{Deal, Number};
use super::output::{self, Outcome, Status};
use super::words::{message, wrong_call};

const HELP: &str = "\
Example:
  foglio play minesweeper --size 16x16

On a terminal, the keys are under the board and the mouse works too.
Otherwise it reads one move a line, and prints the board after each:
  1122, 1 1 2 2     guess in Mastermind
  b3, x b3, 3 2     dig a square: by name, or by row and column from 1
  f b3              plant or remove a flag
  start             dig Minesweeper's safe first square, marked *
  hint              print a code that still fits, or that square
  why [b3 | 2]      explain the last move, a square or a guess
  new [N]           start another game
  save FILE         save the game as a workbook
  show, quit        print the board again, or stop";

#[derive(clap::Args)]
#[command(after_help = HELP, mut_arg("file", |file| file.help(
    "Continue the game in this copy of the workbook; with --game, start afresh in it"
)))]
pub struct Play {
    /// Which game
    #[arg(value_name = "GAME", ignore_case = true)]
    kind: Choice,
    #[command(flatten)]
    deal: Deal,
    #[command(flatten)]
    input: Input,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Choice {
    /// Find a code of four colours in ten guesses
    Mastermind,
    /// Three mines under 4 by 4 squares
    #[value(alias = "campo-mino")]
    Campomino,
    /// A big field, where a zero opens its whole region
    #[value(alias = "campominato")]
    Minesweeper,
}

impl Play {
    pub fn run(self, common: &Common) -> Outcome {
        let (options, file) = (common.options()?, self.input.file);
        super::input::refuse_stream(file.as_deref())?;
        let kind = match self.kind {
            Choice::Mastermind => Kind::Mastermind,
            Choice::Campomino => Kind::CampoMino,
            Choice::Minesweeper => Kind::Minesweeper,
        };
        if self.deal.shapes_the_field() && (kind != Kind::Minesweeper || file.is_some()) {
            return Err(wrong_call(message!(
                "--size and --mines are for minesweeper, without -f",
                "--size e --mines valgono per minesweeper, senza -f"
            ))
            .into());
        }
        let book = match &file {
            Some(file) => Workbook::open_with(file, &options)?,
            None => generate::games(common.lang, FIRST_GAME, self.deal.field()?, &options)?,
        };
        let afresh = file.is_none() || self.deal.game.is_some();
        let mut game = Game::new(kind, book, &options)?;
        if afresh {
            game.restart(self.deal.game.and_then(Number::chosen))?;
        }
        game.edit(|book| self.input.edits.apply(book))?;

        let status = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            screen::play(table::Table::new(&mut game, file, options)).map(|()| Status::Fine)?
        } else {
            lines::play(&mut game, io::stdin().lock(), &mut io::stdout().lock())?
        };
        output::warn(game.workbook());
        Ok(status)
    }
}
