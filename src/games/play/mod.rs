//! Plays the games on their workbook. It only sets and reads defined names, and knows no rule.
//!
//! ```
//! use foglio::generate::{self, Field};
//! use foglio::play::{Game, Kind, State};
//! use foglio::{Lang, Options};
//!
//! let options = Options::new();
//! let book = generate::games(Lang::En, 1, Field::new((9, 9), None)?, &options)?;
//! let mut game = Game::new(Kind::Mastermind, book, &options)?;
//! game.guess(&["4", "2", "4", "5"])?;
//! assert_eq!(game.view().state, State::Won);
//! # Ok::<(), foglio::Error>(())
//! ```

mod view;

pub use view::{Answer, At, COUNT_COLOURS, Kind, PEG_COLOURS, State, View};

use super::deal::{self, Dice};
use crate::value::message;
use crate::{Address, Error, Lang, Options, Result, Value, Workbook};

/// What a named range displays; never empty.
type Grid = Vec<Vec<String>>;

/// One of the games, in a workbook. A move that is refused is an error, and changes nothing.
pub struct Game {
    kind: Kind,
    view: View,
    book: Workbook,
    dice: Dice,
}

impl Game {
    /// Takes the game up as it stands in `book`. The options' seed fixes the games that follow.
    pub fn new(kind: Kind, book: Workbook, options: &Options) -> Result<Self> {
        let mut game = Self { kind, view: View::default(), book, dice: Dice::new(options) };
        let (english, italian) = (kind.title(Lang::En), kind.title(Lang::It));
        game.read_view().map_err(|error| {
            error.about(message!(
                "cannot play {english} in this workbook",
                "in questo file non si può giocare a {italian}"
            ))
        })?;
        Ok(game)
    }

    /// Which game it is.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// What there is to draw.
    pub fn view(&self) -> &View {
        &self.view
    }

    /// The workbook that it is played in.
    pub fn workbook(&self) -> &Workbook {
        &self.book
    }

    /// Changes, saves or replaces the workbook, and reads what it then displays.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&mut Workbook) -> Result<T>) -> Result<T> {
        let result = edit(&mut self.book)?;
        self.read_view().map(|()| result)
    }

    /// Clears the moves and deals the game `number`, or any game.
    pub fn restart(&mut self, number: Option<u32>) -> Result<()> {
        let (kind, number) = (self.kind, number.unwrap_or_else(|| self.dice.roll()));
        let number = deal::checked(number)?;
        self.edit(|book| {
            book.set(&kind.defined_name("Game"), f64::from(number))?;
            if kind == Kind::Mastermind {
                book.set("Mastermind_Guesses", Value::Blank)?;
                book.set("Mastermind_Custom", Value::Blank)
            } else {
                book.set(&kind.defined_name("Moves"), ".")
            }
        })
    }

    /// Types a guess in Mastermind's next row. The workbook decides whether it counts.
    pub fn guess(&mut self, colours: &[impl AsRef<str>]) -> Result<()> {
        self.must_be_playing()?;
        let refusal = Error::argument(message!(
            "A guess is four colours, each from 1 to 6.",
            "Un tentativo è fatto di quattro colori, da 1 a 6."
        ));
        let full = || Error::argument(message!("No row is left.", "Non ci sono più righe."));
        let turn = self.view.turn().ok_or_else(full)?;
        if colours.len() != self.view.shape().1 {
            return Err(refusal);
        }
        let mut before = Vec::new();
        for place in 0..colours.len() {
            let cell = self.cell("Guesses", (turn, place))?;
            before.push((self.book.get(&cell)?, cell));
        }
        if self.write_row(turn, colours).is_err() || self.view.turn() == Some(turn) {
            self.edit(|book| before.into_iter().try_for_each(|(old, cell)| book.set(&cell, old)))?;
            return Err(refusal);
        }
        Ok(())
    }

    /// A code that fits Mastermind's answers so far.
    pub fn hint(&mut self) -> Result<Vec<String>> {
        Ok(self.read("Hint")?.concat())
    }

    /// A covered square of a minefield that holds no mine: the first square while that is covered,
    /// and else one beside an uncovered square, if there is such a one.
    pub fn safe_square(&mut self) -> Result<Option<At>> {
        let (tags, board) = (self.read("Tags")?, &self.view.board);
        let is_covered = |(row, col): At| matches!(&*board[row][col], "" | "F");
        let is_safe = |(row, col): At| {
            tags.get(row).and_then(|tags| tags.get(col)).is_some_and(|tag| tag != "-1")
        };
        let (rows, cols) = self.view.shape();
        let squares = (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col)));
        let (covered, uncovered): (Vec<At>, Vec<At>) = squares.partition(|&at| is_covered(at));
        let is_apart = |at: At| {
            uncovered.iter().all(|other| at.0.abs_diff(other.0).max(at.1.abs_diff(other.1)) > 1)
        };
        let safe = covered.into_iter().filter(|&at| is_safe(at));
        Ok(safe.min_by_key(|&at| (Some(at) != self.view.start, is_apart(at))))
    }

    /// Digs a square of a minefield.
    pub fn dig(&mut self, at: At) -> Result<()> {
        self.must_be_playing()?;
        self.mark(at, "x")
    }

    /// Plants a flag on a covered square, or takes it away.
    pub fn flag(&mut self, at: At) -> Result<()> {
        self.must_be_playing()?;
        match self.square(at)? {
            "" => self.mark(at, "f"),
            "F" => self.mark(at, "."),
            _ => Err(Error::argument(message!(
                "That square is uncovered.",
                "La casella è già scoperta."
            ))),
        }
    }

    /// The cells whose formulas give a square, or the answer to the guess in its row, each after
    /// its defined name. What lies under a covered square is left out until the game is over.
    pub(crate) fn cells_behind(&mut self, at: At) -> Result<Vec<(String, Address)>> {
        let (parts, at) = if self.kind == Kind::Mastermind {
            (&["Exact", "Misplaced", "Remaining"][..], (at.0, 0))
        } else if self.view.playing() && matches!(self.square(at)?, "" | "F") {
            (&["Board"][..], at)
        } else {
            (&["Tags", "Board"][..], at)
        };
        parts.iter().map(|part| Ok((self.kind.defined_name(part), self.cell(part, at)?))).collect()
    }

    fn square(&self, (row, col): At) -> Result<&str> {
        let square = self.view.board.get(row).and_then(|squares| squares.get(col));
        let outside = || message!("There is no such square.", "Questa casella non esiste.");
        square.map(String::as_str).ok_or_else(|| Error::argument(outside()))
    }

    fn write_row(&mut self, turn: usize, colours: &[impl AsRef<str>]) -> Result<()> {
        for (place, colour) in colours.iter().enumerate() {
            let cell = self.cell("Guesses", (turn, place))?;
            self.book.enter(&cell, colour.as_ref())?;
        }
        self.read_view()
    }

    fn mark(&mut self, at: At, mark: &str) -> Result<()> {
        self.square(at)?;
        let cell = self.cell("Moves", at)?;
        self.edit(|book| book.enter(&cell, mark))
    }

    fn must_be_playing(&self) -> Result<()> {
        if self.view.playing() {
            return Ok(());
        }
        Err(Error::argument(message!("The game is over.", "La partita è finita.")))
    }

    fn cell(&mut self, part: &str, (row, col): At) -> Result<Address> {
        let name = self.kind.defined_name(part);
        let small = || Error::argument(message!("{name} is too small", "{name} è troppo piccolo"));
        self.book.resolve(&name)?.cell(row, col).ok_or_else(small)
    }

    fn read(&mut self, part: &str) -> Result<Grid> {
        let text = |value: &Value| value.to_string().replace(char::is_control, " ");
        Ok(match self.book.get(&self.kind.defined_name(part))? {
            Value::Array(rows) => rows.iter().map(|row| row.iter().map(text).collect()).collect(),
            value => vec![vec![text(&value)]],
        })
    }

    fn read_one(&mut self, part: &str) -> Result<String> {
        Ok(self.read(part)?[0][0].clone())
    }

    fn read_view(&mut self) -> Result<()> {
        let state = match self.read_one("State")?.as_str() {
            "playing" => State::Playing,
            "won" => State::Won,
            "lost" => State::Lost,
            other => State::Other(other.into()),
        };
        let view = View { state, number: self.read_one("Game")?, ..View::default() };
        self.view = match self.kind {
            Kind::Mastermind => self.read_guesses(view)?,
            Kind::CampoMino | Kind::Minesweeper => self.read_field(view)?,
        };
        Ok(())
    }

    fn read_guesses(&mut self, mut view: View) -> Result<View> {
        view.board = self.read("Guesses")?;
        let columns = [self.read("Exact")?, self.read("Misplaced")?, self.read("Remaining")?];
        for turn in 0..view.board.len() {
            let of_turn =
                |rows: &Grid| rows.get(turn).map(|row| row[0].clone()).unwrap_or_default();
            let [exact, misplaced, remaining] = columns.each_ref().map(of_turn);
            view.answers.push(Answer { exact, misplaced, remaining });
        }
        let pegs = self.read_one("Pegs")?;
        view.white_is_exact = pegs.is_empty() || pegs.eq_ignore_ascii_case("Luigi");
        if !view.playing() {
            view.secret = self.read("Secret")?.concat();
        }
        Ok(view)
    }

    fn read_field(&mut self, mut view: View) -> Result<View> {
        (view.board, view.moves) = (self.read("Board")?, self.read("Moves")?);
        view.mines = self.read_one("Mines")?;
        let (rows, cols) = view.shape();
        if (view.moves.len(), view.moves[0].len()) != (rows, cols) {
            return Err(Error::argument(message!(
                "its moves and its board differ in size",
                "le mosse e il campo hanno misure diverse"
            )));
        }
        if self.kind == Kind::Minesweeper {
            let index = self.read_one("Start")?.parse::<usize>().ok().filter(|&i| i < rows * cols);
            view.start = index.map(|index| (index / cols, index % cols));
        }
        Ok(view)
    }
}
