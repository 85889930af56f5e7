//! A game in a workbook. This is all that `play` does to it: set and read its defined names.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use crate::cli::output::printable;
use crate::files;
use crate::games::{self, Dice, Field, Setup};
use crate::syntax::Cell;
use crate::teach::explain::{Note, explain};
use crate::{Error, Lang, Options, Result, Value, Workbook};

/// A row and a column of a named range, from 0.
pub type At = (usize, usize);
/// What a named range displays; never empty.
pub type Grid = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Kind {
    /// Find a code of four colours in ten guesses
    Mastermind,
    /// Three mines under 4 by 4 squares
    #[value(alias = "campo-mino")]
    Campomino,
    /// A big field, where a zero opens its whole region
    #[value(alias = "campominato")]
    Minesweeper,
}

impl Kind {
    pub fn title(self, lang: Lang) -> &'static str {
        match self {
            Self::Mastermind => "Mastermind",
            Self::Campomino => "Campo Mino",
            Self::Minesweeper => lang.pick("Minesweeper", "Campo minato"),
        }
    }

    /// One of the game's defined names.
    fn name(self, suffix: &str) -> String {
        let prefix = match self {
            Self::Mastermind => "Mastermind",
            Self::Campomino => "CampoMino",
            Self::Minesweeper => "Minesweeper",
        };
        format!("{prefix}_{suffix}")
    }
}

/// What the workbook displays after the last move.
#[derive(Default)]
pub struct View {
    pub number: String,
    pub state: String,
    /// Mastermind's guesses, or the board of a minefield.
    pub board: Grid,
    /// Exact, misplaced and remaining, for each guess.
    pub answers: Vec<[String; 3]>,
    /// Empty until the game is over.
    pub secret: Vec<String>,
    pub white_is_exact: bool,
    pub moves: Grid,
    pub mines: String,
    pub start: Option<At>,
}

impl View {
    pub fn playing(&self) -> bool {
        self.state == "playing"
    }

    /// Rows and columns of the board.
    pub fn shape(&self) -> At {
        (self.board.len(), self.board[0].len())
    }

    /// The first row that is not filled in or has no answer.
    pub fn turn(&self) -> Option<usize> {
        let mut rows = self.board.iter().zip(&self.answers);
        rows.position(|(guess, [exact, ..])| exact.is_empty() || guess.contains(&String::new()))
    }
}

const ANSWERS: [&str; 3] = ["Exact", "Misplaced", "Remaining"];

pub struct Game {
    pub kind: Kind,
    pub lang: Lang,
    pub view: View,
    /// The user's own workbook, if the game is not in one made for it.
    pub file: Option<PathBuf>,
    book: Workbook,
    options: Options,
    dice: Dice,
}

/// A new workbook of the games.
pub fn fresh(lang: Lang, field: Field, options: &Options) -> Result<Workbook> {
    games::open(games::games, lang, &Setup { game: games::FIRST_GAME, field }, options)
}

impl Game {
    /// Takes the game up as it stands in `book`.
    pub fn new(
        kind: Kind,
        book: Workbook,
        file: Option<PathBuf>,
        options: Options,
    ) -> Result<Self> {
        let (lang, dice) = (book.lang(), Dice::new(&options));
        let mut game = Self { kind, lang, view: View::default(), file, book, options, dice };
        let context = format!("cannot play {} in this workbook", kind.title(Lang::En));
        game.look().map_err(|error| error.about(context))?;
        Ok(game)
    }

    pub fn book(&self) -> &Workbook {
        &self.book
    }

    /// Changes the workbook, and reads what it then displays.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Workbook) -> Result<()>) -> Result<()> {
        edit(&mut self.book)?;
        self.look()
    }

    /// Starts again in a new workbook with another field.
    pub fn resize(&mut self, field: Field) -> Result<()> {
        self.book = fresh(self.lang, field, &self.options)?;
        self.restart(None)
    }

    /// Clears the moves and deals the game `number`, or any game.
    pub fn restart(&mut self, number: Option<u32>) -> Result<()> {
        let (kind, number) = (self.kind, number.unwrap_or_else(|| self.dice.roll()));
        self.edit(|book| {
            book.set(&kind.name("Game"), f64::from(number))?;
            if kind == Kind::Mastermind {
                book.set("Mastermind_Guesses", Value::Blank)?;
                book.set("Mastermind_Custom", Value::Blank)
            } else {
                book.set(&kind.name("Moves"), ".")
            }
        })
    }

    /// Writes a guess in the next row. The workbook decides whether it counts.
    pub fn guess(&mut self, colours: &[String]) -> Result<()> {
        self.must_be_playing()?;
        let refusal = self.lang.pick(
            "A guess is four colours, each from 1 to 6.",
            "Un tentativo è fatto di quattro colori, da 1 a 6.",
        );
        let full = self.lang.pick("No row is left.", "Non ci sono più righe.");
        let turn = self.view.turn().ok_or_else(|| Error::argument(full))?;
        if colours.len() != self.view.shape().1 {
            return Err(Error::argument(refusal));
        }
        self.write_row(turn, colours)?;
        if self.view.turn() == Some(turn) {
            self.write_row(turn, &vec![String::new(); colours.len()])?;
            return Err(Error::argument(refusal));
        }
        Ok(())
    }

    fn write_row(&mut self, turn: usize, colours: &[String]) -> Result<()> {
        for (place, colour) in colours.iter().enumerate() {
            self.put("Guesses", (turn, place), colour)?;
        }
        self.look()
    }

    pub fn hint(&mut self) -> Result<Vec<String>> {
        Ok(self.read("Hint")?.concat())
    }

    pub fn dig(&mut self, at: At) -> Result<()> {
        self.must_be_playing()?;
        self.mark(at, "x")
    }

    /// Plants a flag on a covered square, or takes it away.
    pub fn flag(&mut self, at: At) -> Result<()> {
        self.must_be_playing()?;
        match self.view.board[at.0][at.1].as_str() {
            "" => self.mark(at, "f"),
            "F" => self.mark(at, "."),
            _ => Err(Error::argument(
                self.lang.pick("That square is uncovered.", "La casella è già scoperta."),
            )),
        }
    }

    fn mark(&mut self, at: At, mark: &str) -> Result<()> {
        self.put("Moves", at, mark)?;
        self.look()
    }

    fn must_be_playing(&self) -> Result<()> {
        let over = self.lang.pick("The game is over.", "La partita è finita.");
        if self.view.playing() { Ok(()) } else { Err(Error::argument(over)) }
    }

    /// The steps of the formulas behind a square, or behind the answer to the guess in its row.
    /// The ranges that they read are listed only once the game is over: they would give it away.
    pub fn why(&mut self, (row, col): At, width: usize) -> Result<Vec<String>> {
        let cells = if self.kind == Kind::Mastermind {
            ANSWERS.map(|answer| (answer, (row, 0))).to_vec()
        } else if self.view.playing() && matches!(self.view.board[row][col].as_str(), "" | "F") {
            vec![("Board", (row, col))]
        } else {
            vec![("Tags", (row, col)), ("Board", (row, col))]
        };
        let hidden = self.lang.pick(
            "What these cells hold stays hidden until the game ends.",
            "Il contenuto di queste celle resta nascosto fino alla fine della partita.",
        );
        let mut lines = Vec::new();
        for (suffix, at) in cells {
            let cell = self.cell(suffix, at)?;
            let address = self.book.address(cell);
            let mut explanation = explain(&mut self.book, &address)?;
            for step in explanation.steps.iter_mut().filter(|_| self.view.playing()) {
                if step.used.iter().any(|area| !area.is_cell()) {
                    step.notes = vec![Note::Sentence(hidden.into())];
                }
            }
            lines.push(format!("== {} ==", self.kind.name(suffix)));
            lines.extend(explanation.lines(width, false));
            lines.push(String::new());
        }
        Ok(lines)
    }

    /// Saves the game as a workbook, but never over a file that holds something other than this game.
    pub fn save(&mut self, path: &Path) -> Result<String> {
        let path = &match files::extension(path).as_str() {
            "xlsx" | "xlsm" => path.to_owned(),
            _ => path.with_added_extension("xlsx"),
        };
        let shown = path.display();
        let taken = path.metadata().is_ok_and(|file| file.len() > 0);
        let state = self.kind.name("State");
        if taken && Workbook::open(path).and_then(|mut other| other.locate(&state)).is_err() {
            return Err(Error::argument(self.lang.pick(
                format!("{shown} exists and is not a saved game: choose another name."),
                format!("{shown} esiste già e non è una partita salvata: scegli un altro nome."),
            )));
        }
        self.book.save(path)?;
        Ok(self.lang.pick(format!("Saved in {shown}."), format!("Salvato in {shown}.")))
    }

    fn cell(&mut self, suffix: &str, (row, col): At) -> Result<Cell> {
        let name = self.kind.name(suffix);
        let area = self.book.locate(&name)?;
        let inside = row < area.rows() && col < area.cols();
        inside
            .then(|| area.cell(row, col))
            .ok_or_else(|| Error::argument(format!("{name} is too small")))
    }

    fn put(&mut self, suffix: &str, at: At, typed: &str) -> Result<()> {
        let cell = self.cell(suffix, at)?;
        self.book.enter(&self.book.address(cell), typed)
    }

    fn read(&mut self, suffix: &str) -> Result<Grid> {
        let text = |value: &Value| printable(&value.to_string());
        Ok(match self.book.get(&self.kind.name(suffix))? {
            Value::Array(rows) => rows.iter().map(|row| row.iter().map(text).collect()).collect(),
            value => vec![vec![text(&value)]],
        })
    }

    fn look(&mut self) -> Result<()> {
        let kind = self.kind;
        let mut read = |suffix| self.read(suffix);
        let one = |grid: Grid| grid[0][0].clone();
        let (state, number) = (one(read("State")?), one(read("Game")?));
        let mut view = View { state, number, ..View::default() };
        if kind == Kind::Mastermind {
            view.board = read("Guesses")?;
            let columns = [read(ANSWERS[0])?, read(ANSWERS[1])?, read(ANSWERS[2])?];
            let answer = |turn: usize| {
                columns
                    .each_ref()
                    .map(|all: &Grid| all.get(turn).map(|row| row[0].clone()).unwrap_or_default())
            };
            view.answers = (0..view.board.len()).map(answer).collect();
            let pegs = one(read("Pegs")?);
            view.white_is_exact = pegs.is_empty() || pegs.eq_ignore_ascii_case("Luigi");
            if !view.playing() {
                view.secret = read("Secret")?.concat();
            }
        } else {
            (view.board, view.moves, view.mines) =
                (read("Board")?, read("Moves")?, one(read("Mines")?));
            let (rows, cols) = view.shape();
            if (view.moves.len(), view.moves[0].len()) != (rows, cols) {
                return Err(Error::argument("its moves and its board differ in size"));
            }
            if kind == Kind::Minesweeper {
                let index = one(read("Start")?).parse::<usize>().ok().filter(|&i| i < rows * cols);
                view.start = index.map(|index| (index / cols, index % cols));
            }
        }
        self.view = view;
        Ok(())
    }
}
