//! The generated workbooks. Rust writes their cells and never plays: every rule is a formula.

mod banner;
mod deal;
pub mod generate;
pub mod kit;
pub mod lessons;
mod mastermind;
mod mines;
mod moved;
pub mod play;
mod restart;
mod welcome;

pub use deal::{Dice, FIRST_GAME, LAST_GAME};
pub use mines::Field;
use rust_xlsxwriter::XlsxError;

use crate::{Error, Lang, Options, Workbook};

/// What the games start with.
#[derive(Clone, Copy, Debug)]
pub struct Setup {
    pub game: u32,
    /// Minesweeper's field.
    pub field: Field,
}

/// Writes a workbook whose formulas have no results yet.
pub type Writer = fn(Lang, &Setup) -> Result<Vec<u8>, XlsxError>;

/// Every file that `foglio generate` writes.
pub const FILES: &[(&str, Lang, Writer)] = &[
    ("games.xlsx", Lang::En, games),
    ("giochi.xlsx", Lang::It, games),
    ("lessons.xlsx", Lang::En, lessons::workbook),
    ("lezioni.xlsx", Lang::It, lessons::workbook),
];

/// What `writer` writes, read back into the engine.
pub fn open(
    writer: Writer,
    lang: Lang,
    setup: &Setup,
    options: &Options,
) -> crate::Result<Workbook> {
    Workbook::from_bytes(writer(lang, setup).map_err(Error::file)?, options)
}

/// The workbook of the three games.
pub fn games(lang: Lang, setup: &Setup) -> Result<Vec<u8>, XlsxError> {
    let (mastermind, codes) = mastermind::sheets(lang, setup.game);
    let games = [mastermind, mines::campo_mino(lang, setup.game), mines::minesweeper(lang, setup)];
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

/// One game, written.
struct Sheets {
    board: kit::Sheet,
    workings: kit::Sheet,
    /// The cells that the player types in.
    moves: kit::Block,
}

/// The names of a game's playing sheet and of its workings.
#[derive(Clone, Copy)]
struct Tabs {
    play: &'static str,
    workings: &'static str,
}

impl Tabs {
    fn mastermind(lang: Lang) -> Self {
        Self {
            play: "Mastermind",
            workings: lang.pick("Mastermind workings", "Calcoli Mastermind"),
        }
    }

    fn campo_mino(lang: Lang) -> Self {
        Self {
            play: "Campo Mino",
            workings: lang.pick("Campo Mino workings", "Calcoli Campo Mino"),
        }
    }

    fn minesweeper(lang: Lang) -> Self {
        Self {
            play: lang.pick("Minesweeper", "Campo minato"),
            workings: lang.pick("Minesweeper workings", "Calcoli Campo minato"),
        }
    }
}
