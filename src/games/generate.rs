//! The workbooks of games and of lessons. Save one, or [play](crate::play) on it as it is.

use super::deal::{Dice, checked};
use crate::{Error, Lang, Options, Result, Workbook};

pub use super::deal::{FIRST_GAME, LAST_GAME};
pub use super::mines::Field;

/// The workbook of the three games, worded in `lang`, with Minesweeper on `field`.
pub fn games(lang: Lang, game: u32, field: Field, options: &Options) -> Result<Workbook> {
    let bytes = super::workbook(lang, checked(game)?, field).map_err(Error::file)?;
    Workbook::from_bytes(bytes, options)
}

/// The workbook of the lessons, worded in `lang`, as a learner is given it.
pub fn lessons(lang: Lang, options: &Options) -> Result<Workbook> {
    Workbook::from_bytes(super::lessons::workbook(lang).map_err(Error::file)?, options)
}

/// Both workbooks in both languages, each after the name of its file. Their results depend on
/// `seed` alone, and not on the machine or its clock.
pub fn files(game: u32, field: Field, seed: u64) -> Result<Vec<(&'static str, Workbook)>> {
    let options = Options::new().seed(seed).now(0.0).threads(1);
    Ok(vec![
        ("games.xlsx", games(Lang::En, game, field, &options)?),
        ("giochi.xlsx", games(Lang::It, game, field, &options)?),
        ("lessons.xlsx", lessons(Lang::En, &options)?),
        ("lezioni.xlsx", lessons(Lang::It, &options)?),
    ])
}

/// Any game number, which the options' seed fixes.
pub fn random_game(options: &Options) -> u32 {
    Dice::new(options).roll()
}
