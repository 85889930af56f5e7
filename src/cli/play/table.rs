//! All that is around a game on the screen: the cursor, the clock, the buttons and the messages.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use foglio::generate::{self, FIRST_GAME, Field};
use foglio::play::{At, Game, Kind};
use foglio::{Error, Options, Result};
use ratatui::style::Style;
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::actions;
use super::draw::{self, Action, Draft, Line, Piece, plain, styled};
use crate::cli::output::error_line;
use crate::cli::words::{Pick, wrong_call};

/// Widths and heights of Minesweeper's classic fields.
const SIZES: [(u32, u32); 3] = [(9, 9), (16, 16), (30, 16)];

/// A tile's columns and lines, largest first.
const TILES: [(usize, usize); 3] = [(7, 3), (3, 1), (2, 1)];

pub enum Mode {
    Playing,
    /// An explanation, scrolled down to `top`.
    Reading {
        lines: Vec<String>,
        top: usize,
    },
    /// The file name typed so far.
    Saving(String),
    Done,
}

/// Runs from the first move to the end of the game.
enum Clock {
    Running(Instant),
    Stopped(Duration),
}

pub struct Table<'a> {
    pub game: &'a mut Game,
    /// The user's own workbook, if the game is not in one made for it.
    file: Option<PathBuf>,
    /// For the workbook of another size.
    options: Options,
    pub mode: Mode,
    cursor: At,
    /// Mastermind's next guess, which reaches the workbook when it is played.
    draft: Vec<String>,
    clock: Clock,
    message: String,
    /// The columns that text had in the last frame.
    width: usize,
}

impl<'a> Table<'a> {
    pub fn new(game: &'a mut Game, file: Option<PathBuf>, options: Options) -> Self {
        let mut table = Self {
            game,
            file,
            options,
            mode: Mode::Playing,
            cursor: (0, 0),
            draft: Vec::new(),
            clock: Clock::Stopped(Duration::ZERO),
            message: String::new(),
            width: 80,
        };
        table.begin();
        table
    }

    fn begin(&mut self) {
        self.clock = Clock::Stopped(Duration::ZERO);
        self.cursor = self.game.view().start.unwrap_or_default();
        self.next_turn();
    }

    fn restart(&mut self) -> Result<()> {
        self.game.restart(None)?;
        self.begin();
        Ok(())
    }

    fn next_turn(&mut self) {
        let view = self.game.view();
        if let Some(turn) = view.turn().filter(|_| view.playing()) {
            (self.cursor, self.draft) = ((turn, 0), view.board[turn].clone());
        }
    }

    fn is_mastermind(&self) -> bool {
        self.game.kind() == Kind::Mastermind
    }

    /// A click puts the cursor on a peg or a square, and on a square it makes the move too.
    pub fn point(&mut self, at: At, action: Action) {
        self.cursor = at;
        if !self.is_mastermind() && self.game.view().playing() {
            self.act(action);
        }
    }

    pub fn act(&mut self, action: Action) {
        self.message =
            self.try_to(action).err().map(|error| self.refusal(&error)).unwrap_or_default();
    }

    fn refusal(&self, error: &Error) -> String {
        error_line(error, self.game.workbook().lang())
    }

    fn try_to(&mut self, action: Action) -> Result<()> {
        let (lang, (rows, cols)) = (self.game.workbook().lang(), self.game.view().shape());
        let (row, col) = self.cursor;
        let turn = self.game.view().turn().filter(|_| self.game.view().playing());
        match (action, turn) {
            (Action::Step(down, right), _) => {
                let step =
                    |from: usize, by, len: usize| from.saturating_add_signed(by).min(len - 1);
                self.cursor = (step(row, down, rows), step(col, right, cols));
            }
            (Action::Go, _) if self.is_mastermind() => {
                self.game.guess(&self.draft)?;
                self.next_turn();
                self.update_clock();
            }
            // A slip of the finger should not lose the game.
            (Action::Go, _) if self.game.view().board[row][col] == "F" => {
                return Err(wrong_call(
                    lang.pick("Take the flag off first.", "Prima togli la bandiera."),
                ));
            }
            (Action::Go, _) => {
                self.game.dig(self.cursor)?;
                self.update_clock();
            }
            (Action::Flag, _) if !self.is_mastermind() => {
                self.game.flag(self.cursor)?;
                self.update_clock();
            }
            (Action::Colour(digit), Some(turn)) => {
                let place = if row == turn { col } else { 0 };
                self.draft[place] = digit.to_string();
                self.cursor = (turn, (place + 1).min(cols - 1));
            }
            (Action::Erase, Some(turn)) => {
                let place = if self.draft[col].is_empty() { col.saturating_sub(1) } else { col };
                self.draft[place].clear();
                self.cursor = (turn, place);
            }
            (Action::Hint, Some(turn)) => {
                self.draft = self.game.hint()?;
                self.draft.resize(cols, String::new());
                self.cursor = (turn, 0);
            }
            (Action::Hint, None) => self.cursor = self.game.view().start.unwrap_or(self.cursor),
            (Action::Why, _) => {
                // A row with no answer yet stands for the last that has one.
                let answered = self.game.view().turn().map_or(row, |turn| turn.saturating_sub(1));
                self.mode = Mode::Reading {
                    lines: actions::why(self.game, (row.min(answered), col), self.width)?,
                    top: 0,
                };
            }
            (Action::New, _) => self.restart()?,
            (Action::Size, _) if self.is_resizable() => {
                let now = SIZES.iter().position(|&size| size == (cols as u32, rows as u32));
                let next = SIZES[now.map_or(0, |now| (now + 1) % SIZES.len())];
                let resized =
                    generate::games(lang, FIRST_GAME, Field::new(next, None)?, &self.options)?;
                self.game.edit(|workbook| Ok(std::mem::replace(workbook, resized)))?;
                self.restart()?;
            }
            (Action::Save, _) => self.mode = Mode::Saving(self.file_name()),
            (Action::Quit, _) => self.mode = Mode::Done,
            _ => {}
        }
        Ok(())
    }

    fn is_resizable(&self) -> bool {
        self.game.kind() == Kind::Minesweeper && self.file.is_none()
    }

    fn update_clock(&mut self) {
        self.clock = match (&self.clock, self.game.view().playing()) {
            (Clock::Stopped(_), true) => Clock::Running(Instant::now()),
            (&Clock::Running(since), true) => Clock::Running(since),
            (_, false) => Clock::Stopped(self.elapsed()),
        };
    }

    fn elapsed(&self) -> Duration {
        match self.clock {
            Clock::Running(since) => since.elapsed(),
            Clock::Stopped(time) => time,
        }
    }

    fn file_name(&self) -> String {
        let title = self.game.kind().title(self.game.workbook().lang());
        let fresh =
            format!("{}-{}.xlsx", title.to_lowercase().replace(' ', "-"), self.game.view().number);
        self.file.as_ref().map_or(fresh, |file| file.display().to_string())
    }

    pub fn save(&mut self) {
        if let Mode::Saving(name) = std::mem::replace(&mut self.mode, Mode::Playing) {
            let saved = actions::save(self.game, Path::new(name.trim()));
            self.message = saved.unwrap_or_else(|error| self.refusal(&error));
        }
    }

    /// The ways to fill a window of `width` by `height`, best first.
    pub fn layouts(&mut self, (width, height): (usize, usize)) -> Vec<Vec<Line>> {
        let (lang, view) = (self.game.workbook().lang(), &self.game.view());
        let width = width.saturating_sub(1).max(1);
        self.width = width;
        if let Mode::Reading { lines, top } = &mut self.mode {
            let lines: Vec<Line> = lines.iter().flat_map(|line| fold(line, width)).collect();
            let room = height.saturating_sub(1);
            *top = lines.len().saturating_sub(room).min(*top);
            let mut page: Vec<Line> = lines.into_iter().skip(*top).take(room).collect();
            let keys =
                lang.pick("↑↓ scroll, any other key goes back", "↑↓ scorri, un altro tasto torna");
            page.push(vec![styled(keys, Style::new().reversed())]);
            return vec![page];
        }
        let boards = if self.is_mastermind() {
            let draft = Draft { colours: &self.draft, cursor: self.cursor };
            let mut board = draw::guesses(view, lang, Some(draft));
            board.extend([Line::new(), draw::colours()]);
            vec![board]
        } else {
            TILES.map(|tile| draw::field(view, Some(self.cursor), tile)).to_vec()
        };
        let mut title = draw::title(self.game);
        let seconds = self.elapsed().as_secs();
        title.push(plain(format!("   {:02}:{:02}", seconds / 60, seconds % 60)));
        let whole = |board| [vec![title.clone(), Line::new()], board, self.foot(width)].concat();
        boards.into_iter().map(whole).collect()
    }

    /// Two lines for the verdict and a message, so that neither moves the board, then the buttons.
    fn foot(&self, width: usize) -> Vec<Line> {
        let lang = self.game.workbook().lang();
        let message = match &self.mode {
            Mode::Saving(name) => {
                let prompt = lang.pick("Save as (Esc cancels)", "Salva come (Esc annulla)");
                fold(&format!("{prompt}: {name}_"), width)
            }
            _ => fold(&self.message, width),
        };
        let mut lines = [vec![draw::verdict(self.game).into_iter().collect()], message].concat();
        lines.drain(..lines.len() - 2);

        let mut used = width;
        for (key, label, action) in self.buttons() {
            let (key, label) = (format!(" {key} "), format!(" {label} "));
            if used + key.width() + label.width() > width {
                lines.push(Line::new());
                used = 0;
            }
            used += key.width() + label.width();
            let pieces = [styled(key, Style::new().reversed()), plain(label)];
            let line = lines.len() - 1;
            lines[line].extend(pieces.map(|piece| Piece { click: Some(action), ..piece }));
        }
        lines
    }

    fn buttons(&self) -> Vec<(&'static str, &'static str, Action)> {
        let pick = |english, italian| self.game.workbook().lang().pick(english, italian);
        let mut buttons = if self.is_mastermind() {
            vec![
                ("1-6", pick("colour", "colore"), Action::Step(0, 0)),
                (pick("Enter", "Invio"), pick("guess", "prova"), Action::Go),
                ("h", pick("hint", "aiuto"), Action::Hint),
            ]
        } else {
            vec![
                ("←↑↓→", pick("move", "muovi"), Action::Step(0, 0)),
                ("x", pick("dig", "scava"), Action::Go),
                ("f", pick("flag", "bandiera"), Action::Flag),
            ]
        };
        buttons.push(("w", pick("why", "perché"), Action::Why));
        buttons.push(("n", pick("new", "nuova"), Action::New));
        if self.is_resizable() {
            buttons.push(("z", pick("size", "misura"), Action::Size));
        }
        buttons.push(("s", pick("save", "salva"), Action::Save));
        buttons.push(("q", pick("quit", "esci"), Action::Quit));
        buttons
    }
}

/// `text` cut into lines of at most `width` columns; always at least one.
fn fold(text: &str, width: usize) -> Vec<Line> {
    let (mut lines, mut line, mut used) = (Vec::new(), String::new(), 0);
    for letter in text.chars().filter(|letter| !letter.is_control()) {
        let wide = letter.width().unwrap_or(0);
        if used + wide > width {
            lines.push(vec![plain(std::mem::take(&mut line))]);
            used = 0;
        }
        line.push(letter);
        used += wide;
    }
    lines.push(vec![plain(line)]);
    lines
}
