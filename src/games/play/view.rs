//! The three games, and what their workbook displays.

use crate::Lang;
use crate::games::kit::style;

/// A row and a column of a board, from 0.
pub type At = (usize, usize);

/// The colours of Mastermind's pegs from 1 on, as `0xRRGGBB`.
pub const PEG_COLOURS: &[u32] = &style::PEGS;
/// The colours of a square's count of mines from 1 on, as `0xRRGGBB`.
pub const COUNT_COLOURS: &[u32] = &style::COUNTS;

/// Which game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Find a code of four colours in ten guesses.
    Mastermind,
    /// Three mines under 4 by 4 squares.
    CampoMino,
    /// A big field, where a zero opens its whole region.
    Minesweeper,
}

impl Kind {
    /// Its name for people.
    pub fn title(self, lang: Lang) -> &'static str {
        match self {
            Self::Mastermind => "Mastermind",
            Self::CampoMino => "Campo Mino",
            Self::Minesweeper => lang.pick("Minesweeper", "Campo minato"),
        }
    }

    /// One of its defined names: `Mastermind_State` for `State`.
    pub fn defined_name(self, part: &str) -> String {
        let prefix = match self {
            Self::Mastermind => "Mastermind",
            Self::CampoMino => "CampoMino",
            Self::Minesweeper => "Minesweeper",
        };
        format!("{prefix}_{part}")
    }
}

/// How a game stands.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum State {
    /// It takes moves.
    #[default]
    Playing,
    /// The player has won.
    Won,
    /// The player has lost.
    Lost,
    /// The workbook says this instead, as one with changed formulas may.
    Other(String),
}

/// What the workbook displays after the last move. It is all text, as cells show it, because a
/// user's own copy may hold anything.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// The game number.
    pub number: String,
    /// Whether it goes on.
    pub state: State,
    /// Mastermind's guesses, a row each. Or a minefield's squares: empty while covered, `F` for
    /// a flag, `M` for a mine, and else the count of the mines around.
    pub board: Vec<Vec<String>>,
    /// Mastermind's answer to each row.
    pub answers: Vec<Answer>,
    /// Mastermind's code. It is empty until the game is over.
    pub secret: Vec<String>,
    /// Whether a white peg stands for a colour in its right place, and not a black one.
    pub white_is_exact: bool,
    /// What was typed in a minefield's squares: `x` to dig, and `f` to flag.
    pub moves: Vec<Vec<String>>,
    /// How many mines a minefield has.
    pub mines: String,
    /// Minesweeper's safe first square.
    pub start: Option<At>,
}

/// The answer to a guess in Mastermind. Before the guess it is empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answer {
    /// How many colours are in their right place.
    pub exact: String,
    /// How many are in the code, but in another place.
    pub misplaced: String,
    /// How many codes still fit.
    pub remaining: String,
}

impl View {
    /// Whether the game takes moves.
    pub fn playing(&self) -> bool {
        self.state == State::Playing
    }

    /// Rows and columns of the board.
    pub fn shape(&self) -> At {
        (self.board.len(), self.board.first().map_or(0, Vec::len))
    }

    /// Mastermind's first row that is not filled in or has no answer.
    pub fn turn(&self) -> Option<usize> {
        let mut rows = self.board.iter().zip(&self.answers);
        rows.position(|(guess, answer)| answer.exact.is_empty() || guess.contains(&String::new()))
    }
}
