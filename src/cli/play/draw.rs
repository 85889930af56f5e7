//! A game as lines of text. The screen adds colours and clicks to them; the line mode prints them bare.

use foglio::play::{Answer, At, COUNT_COLOURS, Game, PEG_COLOURS, State, View};
use foglio::{Address, Lang};
use ratatui::style::{Color, Style};

use crate::cli::words::Pick;

/// What a key or a click asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Moves the cursor down and to the right.
    Step(isize, isize),
    /// A click on a square or a peg.
    Point(At),
    /// Digs, or plays the guess.
    Go,
    Flag,
    Colour(u32),
    Erase,
    Hint,
    Why,
    New,
    /// Starts Minesweeper on the next size of field.
    Size,
    Save,
    Quit,
}

/// A part of a line in one style.
#[derive(Clone)]
pub struct Piece {
    pub text: String,
    pub style: Style,
    pub click: Option<Action>,
}

pub type Line = Vec<Piece>;

pub fn plain(text: impl Into<String>) -> Piece {
    styled(text, Style::new())
}

pub fn styled(text: impl Into<String>, style: Style) -> Piece {
    Piece { text: text.into(), style, click: None }
}

/// The nearest of the 256 colours that every terminal has.
fn colour(rgb: u32) -> Color {
    let level = |shift: u32| ((rgb >> shift) as u8).saturating_sub(35) / 40;
    Color::Indexed(16 + 36 * level(16) + 6 * level(8) + level(0))
}

pub fn painted(text: u32, fill: u32) -> Style {
    Style::new().fg(colour(text)).bg(colour(fill)).bold()
}

const BLACK: u32 = 0;
const WHITE: u32 = 0xFFFFFF;
const GREY: u32 = 0x5F7079;
const GREEN: u32 = 0x2E7D32;
const RED: u32 = 0xC62828;
const AMBER: u32 = 0xFFD54F;
const FAINT: Style = Style::new().dim();

/// The game's name and number, and what there is to count.
pub fn title(game: &Game) -> Line {
    let (lang, view) = (game.workbook().lang(), game.view());
    let mut facts = format!("   {} {}", lang.pick("game", "partita"), view.number);
    if !view.moves.is_empty() {
        let flags = view.board.iter().flatten().filter(|square| *square == "F").count();
        let [mines_word, flags_word] = lang.pick(["mines", "flags"], ["mine", "bandiere"]);
        facts += &format!("   {mines_word} {}   {flags_word} {flags}", view.mines);
    }
    vec![styled(game.kind().title(lang), Style::new().bold()), plain(facts)]
}

/// How the game ended, if it has.
pub fn verdict(game: &Game) -> Option<Piece> {
    let lang = game.workbook().lang();
    let (text, fill) = match &game.view().state {
        State::Won => (lang.pick("You won!", "Hai vinto!"), GREEN),
        State::Lost => (lang.pick("You lost.", "Hai perso."), RED),
        State::Other(other) => (other.as_str(), GREY),
        _ => return None,
    };
    Some(styled(format!(" {text} "), painted(WHITE, fill)))
}

/// A square's name, such as `b3`.
pub fn square_name((row, col): At) -> String {
    format!("{}{}", letters(col), row + 1)
}

pub fn letters(col: usize) -> String {
    Address::column_name(col).unwrap_or_default().to_lowercase()
}

/// `mark` in the middle of `width` columns, between brackets if it is under the cursor.
fn tile(mark: &str, width: usize, style: Style, cursor: bool, click: Action) -> Piece {
    let text = match (cursor, width) {
        (true, 3..) => format!("[{mark:^0$}]", width - 2),
        (true, _) => format!(">{mark}"),
        (false, 3..) => format!("{mark:^width$}"),
        (false, _) => format!("{mark:>width$}"),
    };
    Piece { text, style, click: Some(click) }
}

/// A minefield whose tiles are `width` columns by `height` lines.
pub fn field(view: &View, cursor: Option<At>, (width, height): (usize, usize)) -> Vec<Line> {
    let (rows, cols) = view.shape();
    let mut head = vec![plain("   ")];
    let label = |col| if width > 2 { letters(col) } else { String::new() };
    head.extend((0..cols).map(|col| styled(format!("{:^width$}", label(col)), FAINT)));
    let mut lines = vec![head];
    for (row, part) in (0..rows).flat_map(|row| (0..height).map(move |part| (row, part))) {
        let middle = part == height / 2;
        let number = if middle { (row + 1).to_string() } else { String::new() };
        let mut line = vec![styled(format!("{number:>2} "), FAINT)];
        line.extend((0..cols).map(|col| {
            let at = (row, col);
            let (mark, mut style) = square(view, at);
            if cursor == Some(at) && mark != "M" {
                style = style.bg(colour(0xFFFF5F));
            }
            let mark = if middle { mark } else { "" };
            tile(mark, width, style, middle && cursor == Some(at), Action::Point(at))
        }));
        lines.push(line);
    }
    lines
}

fn square(view: &View, at @ (row, col): At) -> (&str, Style) {
    let odd = (row + col) % 2;
    let (covered, uncovered) = ([0x87AFD7, 0x5F87D7][odd], [0xFFFFFF, 0xD7D7D7][odd]);
    let shown = view.board[row][col].as_str();
    match shown {
        "" if view.start == Some(at) => ("*", painted(BLACK, AMBER)),
        "" => (".", painted(0x00005F, covered)),
        "F" => (shown, painted(RED, 0xFFD7AF)),
        "M" if view.moves[row][col].eq_ignore_ascii_case("x") => (shown, painted(WHITE, RED)),
        "M" => (shown, painted(WHITE, BLACK)),
        "0" => (shown, painted(0x878787, uncovered).not_bold()),
        _ => (shown, painted(numbered(COUNT_COLOURS, shown).unwrap_or(BLACK), uncovered)),
    }
}

/// The colour for a digit, counting from 1.
fn numbered(colours: &[u32], digit: &str) -> Option<u32> {
    colours.get(digit.parse::<usize>().ok()?.checked_sub(1)?).copied()
}

fn peg(digit: &str, cursor: bool, click: Action) -> [Piece; 2] {
    let style = numbered(PEG_COLOURS, digit).map_or(Style::new(), |fill| painted(BLACK, fill));
    [tile(if digit.is_empty() { "." } else { digit }, 3, style, cursor, click), plain(" ")]
}

/// The look of a small peg.
fn wood(peg: &str) -> Style {
    painted(if peg == "○" { WHITE } else { BLACK }, 0xAF875F)
}

/// The guess that is being put together in the next row, and where the cursor is.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub colours: &'a [String],
    pub cursor: At,
}

/// Mastermind's board. Without a `draft`, only the rows that were played are drawn.
pub fn guesses(view: &View, lang: Lang, draft: Option<Draft>) -> Vec<Line> {
    let (rows, places) = view.shape();
    let (exact_peg, misplaced_peg) =
        if view.white_is_exact { ("○", "●") } else { ("●", "○") };
    let [exact, misplaced, left] = lang.pick(
        ["right place", "wrong place", "codes left"],
        ["posto giusto", "posto errato", "codici"],
    );
    let columns = |answer: &Answer| -> String {
        let widths = [exact.len() + 7, misplaced.len() + 7, left.len()];
        let column = |(text, width)| format!("{:^width$}", format!("{text:>3}"));
        [&answer.exact, &answer.misplaced, &answer.remaining]
            .into_iter()
            .zip(widths)
            .map(column)
            .collect()
    };

    let mut head = vec![plain("    ")];
    for place in 0..places {
        let digit = view.secret.get(place).map_or("?", String::as_str);
        head.extend(peg(digit, false, Action::Step(0, 0)));
    }
    head.push(plain(" ".repeat(2 * places + 3)));
    for (peg, label) in [(exact_peg, exact), (misplaced_peg, misplaced)] {
        head.extend([styled(format!(" {peg} "), wood(peg)), plain(format!(" {label}   "))]);
    }
    head.push(plain(left));
    let mut lines = vec![head];

    let turn = view.turn().unwrap_or(rows);
    for row in 0..if draft.is_some() { rows } else { turn } {
        let next = draft.filter(|_| row == turn && view.playing());
        let mark = if next.is_some() { '>' } else { ' ' };
        let mut line = vec![plain(format!("{mark}{:>2} ", row + 1))];
        let digits = next.map_or(&view.board[row][..], |draft| draft.colours);
        for (place, digit) in digits.iter().enumerate() {
            let cursor = draft.is_some_and(|draft| draft.cursor == (row, place));
            line.extend(peg(digit, cursor, Action::Point((row, place))));
        }
        let (answer, count) = (&view.answers[row], |text: &str| text.parse().unwrap_or(0));
        let pegs = std::iter::repeat_n(exact_peg, count(&answer.exact));
        let pegs = pegs.chain(std::iter::repeat_n(misplaced_peg, count(&answer.misplaced)));
        let pegs = pegs.chain(std::iter::repeat(" ")).take(places);
        let click = Some(Action::Point((row, 0)));
        line.push(plain(" "));
        line.extend(pegs.map(|peg| Piece { click, ..styled(format!(" {peg}"), wood(peg)) }));
        line.extend([styled(" ", wood(" ")), plain(" "), plain(columns(answer))]);
        lines.push(line);
    }
    lines
}

/// The colours to click on.
pub fn colours() -> Line {
    let pegs =
        (1..=PEG_COLOURS.len() as u32).flat_map(|n| peg(&n.to_string(), false, Action::Colour(n)));
    std::iter::once(plain("    ")).chain(pegs).collect()
}

pub fn text(line: &Line) -> String {
    line.iter().map(|piece| piece.text.as_str()).collect()
}
