//! Mastermind, after Luigi Avini.

mod board;
mod codes;
mod example;
mod rules;
mod secret;

use super::Sheets;
use super::kit::Sheet;
use crate::value::Lang;

const COLOURS: u32 = 6;
const PLACES: u32 = 4;
const TURNS: u32 = 10;

/// The game's own sheets, and the list of all codes.
pub fn sheets(lang: Lang, game: u32) -> (Sheets, Sheet) {
    let mut board = board::Board::new(lang, game);
    let (rules, mut workings, codes) = rules::write(lang, &board.inputs);
    board.show(&rules, &mut workings);
    secret::deal(&mut workings, &board.inputs, rules.secret);
    (Sheets { board: board.sheet, workings: workings.sheet, moves: board.inputs.guesses }, codes)
}
