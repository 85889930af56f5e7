//! The games. Each goes on while another is played.

use foglio::generate::{self, FIRST_GAME, Field};
use foglio::play::{Answer, COUNT_COLOURS, Game, Kind, PEG_COLOURS, State};
use foglio::teach::explain_move;
use foglio::{Result, Workbook};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Foglio;
use crate::reply::{Reply, file, refuse};

const KINDS: [(&str, Kind); 3] = [
    ("mastermind", Kind::Mastermind),
    ("campomino", Kind::CampoMino),
    ("minesweeper", Kind::Minesweeper),
];

pub struct OpenGame {
    game: Game,
    /// What its workbook was generated for; `None` for a user's own file.
    field: Option<Field>,
}

#[wasm_bindgen]
impl Foglio {
    /// Deals the game `number`, or any game. The size and the mines are Minesweeper's.
    pub fn deal(
        &mut self,
        name: &str,
        number: Option<u32>,
        width: u32,
        height: u32,
        mines: Option<u32>,
    ) -> Reply {
        self.reply(|foglio| {
            let (kind, field) = (kind_of(name)?, Field::new((width, height), mines)?);
            let fits = |open: &&mut OpenGame| open.game.kind() == kind && open.field == Some(field);
            if let Some(open) = foglio.games.iter_mut().find(fits) {
                open.game.restart(number)?;
                return Ok(view(&open.game));
            }
            // With the same seed, each new workbook would deal the same games.
            let options = foglio.options().seed(js_sys::Math::random().to_bits());
            let book = generate::games(foglio.lang, FIRST_GAME, field, &options)?;
            let mut game = Game::new(kind, book, &options)?;
            game.restart(number)?;
            Ok(foglio.keep_open(OpenGame { game, field: Some(field) }))
        })
    }

    /// Takes up a saved game: the one of this name if it has moves, and else any that has.
    pub fn resume(&mut self, name: &str, bytes: Vec<u8>) -> Reply {
        self.reply(|foglio| {
            let options = foglio.options();
            let book = Workbook::from_bytes(bytes, &options)?;
            let mut game = Game::new(kind_of(name)?, book.clone(), &options)?;
            if !has_moves(&game) {
                let others = KINDS.iter().map(|&(_, kind)| Game::new(kind, book.clone(), &options));
                game = others.flatten().find(has_moves).unwrap_or(game);
            }
            Ok(foglio.keep_open(OpenGame { game, field: None }))
        })
    }

    pub fn guess(&mut self, name: &str, colours: Vec<String>) -> Reply {
        self.play(name, |game| game.guess(&colours).map(|()| view(game)))
    }

    pub fn dig(&mut self, name: &str, row: usize, column: usize) -> Reply {
        self.play(name, |game| game.dig((row, column)).map(|()| view(game)))
    }

    pub fn flag(&mut self, name: &str, row: usize, column: usize) -> Reply {
        self.play(name, |game| game.flag((row, column)).map(|()| view(game)))
    }

    #[wasm_bindgen(js_name = fittingCode)]
    pub fn fitting_code(&mut self, name: &str) -> Reply {
        self.play(name, |game| Ok(json!(game.hint()?)))
    }

    #[wasm_bindgen(js_name = safeSquare)]
    pub fn safe_square(&mut self, name: &str) -> Reply {
        self.play(name, |game| Ok(json!(game.safe_square()?)))
    }

    /// The formula that shows a square, or that counts a row's exact pegs.
    #[wasm_bindgen(js_name = formulaBehind)]
    pub fn formula_behind(&mut self, name: &str, row: usize, column: usize) -> Reply {
        self.play(name, |game| {
            let kind = game.kind();
            let name = kind.defined_name(if kind == Kind::Mastermind { "Exact" } else { "Board" });
            game.edit(|book| match book.resolve(&name)?.cell(row, column) {
                Some(cell) => Ok(json!(book.entry(&cell, book.lang())?)),
                None => Ok(json!("")),
            })
        })
    }

    /// For each formula behind a square or a row: the end of its defined name, and a page of steps.
    pub fn why(&mut self, name: &str, row: usize, column: usize) -> Reply {
        self.play(name, |game| {
            let explanations = explain_move(game, (row, column))?;
            let prefix = game.kind().defined_name("");
            game.edit(|book| {
                let pages = explanations
                    .iter()
                    .map(|(name, steps)| json!([name.strip_prefix(&prefix), steps.to_html(book)]));
                Ok(pages.collect())
            })
        })
    }

    #[wasm_bindgen(js_name = saveGame)]
    pub fn save_game(&mut self, name: &str) -> Reply {
        self.reply_with_file(|foglio| foglio.game(name)?.edit(Workbook::to_xlsx).map(file))
    }

    fn play(&mut self, name: &str, work: impl FnOnce(&mut Game) -> Result<Json>) -> Reply {
        self.reply(|foglio| work(foglio.game(name)?))
    }

    fn game(&mut self, name: &str) -> Result<&mut Game> {
        let kind = kind_of(name)?;
        let game =
            self.games.iter_mut().map(|open| &mut open.game).find(|game| game.kind() == kind);
        game.ok_or_else(|| refuse("Start a new game first.", "Prima comincia una nuova partita."))
    }

    /// Replaces the open game of the same kind, and gives the view of this one.
    fn keep_open(&mut self, open: OpenGame) -> Json {
        let view = view(&open.game);
        self.games.retain(|other| other.game.kind() != open.game.kind());
        self.games.push(open);
        view
    }
}

fn kind_of(name: &str) -> Result<Kind> {
    match KINDS.iter().find(|(known, _)| *known == name) {
        Some(&(_, kind)) => Ok(kind),
        None => Err(refuse("There is no such game.", "Questo gioco non esiste.")),
    }
}

fn has_moves(game: &Game) -> bool {
    game.view().board.iter().flatten().any(|square| !square.is_empty())
}

fn view(game: &Game) -> Json {
    let view = game.view();
    let answers = view.answers.iter().map(|answer| {
        let Answer { exact, misplaced, remaining, .. } = answer;
        json!({ "exact": exact, "misplaced": misplaced, "remaining": remaining })
    });
    let colours = if game.kind() == Kind::Mastermind { PEG_COLOURS } else { COUNT_COLOURS };
    json!({
        "game": KINDS.iter().find(|(_, kind)| *kind == game.kind()).map(|(name, _)| name),
        "number": view.number,
        "state": match view.state {
            State::Playing => "playing",
            State::Won => "won",
            State::Lost => "lost",
            _ => "broken",
        },
        "board": view.board,
        "colours": Json::from_iter(colours.iter().map(|colour| format!("#{colour:06x}"))),
        "answers": Json::from_iter(answers),
        "turn": view.turn().filter(|_| view.playing()),
        "secret": view.secret,
        "whiteIsExact": view.white_is_exact,
        "moves": view.moves,
        "mines": view.mines,
        "start": view.start,
    })
}
