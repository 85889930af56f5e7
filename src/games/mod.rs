//! The generated workbooks. Rust writes their cells and never plays: every rule is a formula.

mod banner;
mod deal;
pub mod generate;
mod kit;
pub mod lessons;
mod mastermind;
mod mines;
mod moved;
pub mod play;
mod restart;
mod welcome;

use rust_xlsxwriter::XlsxError;

use crate::Lang;

/// The sheets of one game.
struct Sheets {
    board: kit::Sheet,
    workings: kit::Sheet,
    /// The cells that the player types in.
    moves: kit::Block,
}

/// The workbook of the three games, with Minesweeper on `field`. Its formulas have no results yet.
fn workbook(lang: Lang, game: u32, field: mines::Field) -> Result<Vec<u8>, XlsxError> {
    let (mastermind, codes) = mastermind::sheets(lang, game);
    let games = [mastermind, mines::campo_mino(lang, game), mines::minesweeper(lang, game, field)];
    let welcome = welcome::sheet(lang, &games);
    let [mastermind, campo_mino, minesweeper] = games;
    let sheets = vec![
        welcome,
        mastermind.board,
        campo_mino.board,
        minesweeper.board,
        mastermind.workings,
        codes,
        campo_mino.workings,
        minesweeper.workings,
    ];
    kit::workbook(lang.pick("Games made of formulas", "Giochi fatti di formule"), sheets)
}
