//! `foglio play`: the games in a terminal. It sets cells and reads cells, and knows no rule.

mod draw;
mod lines;
mod screen;
mod table;

use std::io::{self, IsTerminal};

use crate::games::play::{self as game, Game, Kind};

use super::flags::{Common, Input};
use super::generate::{Deal, Number};
use super::output::{self, Outcome, Status};
use crate::{Error, Workbook};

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
    kind: Kind,
    #[command(flatten)]
    deal: Deal,
    #[command(flatten)]
    input: Input,
}

impl Play {
    pub fn run(self, common: &Common) -> Outcome {
        let (options, file) = (common.options()?, self.input.file);
        if self.deal.shapes_the_field() && (self.kind != Kind::Minesweeper || file.is_some()) {
            return Err(
                Error::argument("--size and --mines are for minesweeper, without -f").into()
            );
        }
        let book = match &file {
            Some(file) => Workbook::open_with(file, &options)?,
            None => game::fresh(common.lang, self.deal.field()?, &options)?,
        };
        let afresh = file.is_none() || self.deal.game.is_some();
        let mut game = Game::new(self.kind, book, file, options)?;
        if afresh {
            game.restart(self.deal.game.and_then(Number::chosen))?;
        }
        game.edit(|book| self.input.edits.apply(book))?;

        let status = if io::stdin().is_terminal() && io::stdout().is_terminal() {
            screen::play(&mut game).map(|()| Status::Fine)?
        } else {
            lines::play(&mut game, io::stdin().lock(), &mut io::stdout().lock())?
        };
        output::warn(game.book());
        Ok(status)
    }
}
