//! The workbooks of games and of lessons. Save one, or [play](crate::play) on it as it is.

use super::{Dice, FILES, Setup, open};
use crate::value::message;
use crate::{Error, Lang, Options, Result, Workbook};

pub use super::Field;

/// The game that the workbooks open on, unless another is chosen.
pub const FIRST_GAME: u32 = super::FIRST_GAME;
/// Games are numbered from 1 to this. A number gives the same deal in every release.
pub const LAST_GAME: u32 = super::LAST_GAME;

/// The workbook of the three games, worded in `lang`, with Minesweeper on `field`.
pub fn games(lang: Lang, game: u32, field: Field, options: &Options) -> Result<Workbook> {
    open(super::games, lang, &Setup { game: checked(game)?, field }, options)
}

/// The workbook of the lessons, worded in `lang`, as a learner is given it.
pub fn lessons(lang: Lang, options: &Options) -> Result<Workbook> {
    let setup = Setup { game: FIRST_GAME, field: Field::new((9, 9), None)? };
    open(super::lessons::workbook, lang, &setup, options)
}

/// Both workbooks in both languages, each after the name of its file. Their results depend on
/// `seed` alone, and not on the machine or its clock.
pub fn files(game: u32, field: Field, seed: u64) -> Result<Vec<(&'static str, Workbook)>> {
    let (setup, options) = (Setup { game: checked(game)?, field }, Options::new());
    let options = options.seed(seed).now(0.0).threads(1);
    let file = |&(name, lang, writer)| Ok((name, open(writer, lang, &setup, &options)?));
    FILES.iter().map(file).collect()
}

/// Any game number, which the options' seed fixes.
pub fn random_game(options: &Options) -> u32 {
    Dice::new(options).roll()
}

pub(super) fn checked(game: u32) -> Result<u32> {
    if (1..=LAST_GAME).contains(&game) {
        return Ok(game);
    }
    Err(Error::argument(message!(
        "games are numbered from 1 to {LAST_GAME}, and there is no game {game}",
        "le partite vanno da 1 a {LAST_GAME}, e la partita {game} non esiste"
    )))
}
