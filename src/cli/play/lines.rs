//! Play without a terminal: one move a line in, the board out.

use std::io::{self, BufRead, Write};
use std::path::PathBuf;

use foglio::Result;
use foglio::generate::LAST_GAME;
use foglio::play::{At, Game, Kind};

use super::{actions, draw};
use crate::cli::output::{Status, error_line, printable};
use crate::cli::steps::USUAL_WIDTH;
use crate::cli::words::{Pick, wrong_call};

enum Move {
    Guess(Vec<String>),
    Dig(At),
    Flag(At),
    Hint,
    /// Without a place, the last move.
    Why(Option<At>),
    New(Option<u32>),
    Save(PathBuf),
    Show,
    Quit,
}

/// Plays until the input ends. A refused move is no failure, but a save that failed is.
pub fn play(game: &mut Game, input: impl BufRead, out: &mut impl Write) -> io::Result<Status> {
    let (mut status, mut last) = (Status::Fine, (0, 0));
    writeln!(out, "{}", board(game))?;
    for line in crate::cli::input::lines(input, foglio::Limits::default()) {
        let line = line.map_err(io::Error::other)?;
        let line = line.trim();
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        let asked = read(game, line);
        if matches!(asked, Ok(Move::Quit)) {
            break;
        }
        let saving = matches!(asked, Ok(Move::Save(_)));
        match asked.and_then(|asked| answer(game, asked, &mut last)) {
            Ok(text) => writeln!(out, "\n{text}")?,
            Err(refusal) => {
                if saving {
                    status = Status::Failed;
                }
                let refusal = error_line(&refusal, game.workbook().lang());
                writeln!(io::stderr(), "{}: {refusal}", printable(line))?;
            }
        }
        // A program on the other end of the pipe waits for the board before its next move.
        out.flush()?;
    }
    Ok(status)
}

fn answer(game: &mut Game, asked: Move, last: &mut At) -> Result<String> {
    match asked {
        Move::Guess(colours) => game.guess(&colours)?,
        Move::Dig(at) => {
            game.dig(at)?;
            *last = at;
        }
        Move::Flag(at) => {
            game.flag(at)?;
            *last = at;
        }
        Move::New(number) => game.restart(number)?,
        Move::Hint => return hint(game),
        Move::Why(at) => {
            if game.kind() == Kind::Mastermind {
                last.0 = game.view().turn().unwrap_or(game.view().shape().0).saturating_sub(1);
            }
            let lines = actions::why(game, at.unwrap_or(*last), USUAL_WIDTH)?;
            return Ok(lines.join("\n").trim_end().into());
        }
        Move::Save(path) => return actions::save(game, &path),
        Move::Show | Move::Quit => {}
    }
    Ok(board(game))
}

fn hint(game: &mut Game) -> Result<String> {
    let hint = match (game.kind(), game.view().start) {
        (Kind::Mastermind, _) => game.hint()?.concat(),
        (_, Some(start)) => draw::square_name(start),
        (_, None) => {
            return Err(wrong_call(
                game.workbook().lang().pick("This game has no hint.", "Qui non c'è aiuto."),
            ));
        }
    };
    Ok(format!("{}: {hint}", game.workbook().lang().pick("Hint", "Aiuto")))
}

fn board(game: &Game) -> String {
    let mut lines = vec![draw::title(game)];
    lines.extend(match game.kind() {
        Kind::Mastermind => draw::guesses(game.view(), game.workbook().lang(), None),
        _ => draw::field(game.view(), None, (3, 1)),
    });
    let mut lines: Vec<String> =
        lines.iter().map(|line| draw::text(line).trim_end().into()).collect();
    if let Some(verdict) = draw::verdict(game) {
        lines.push(verdict.text.trim().into());
    }
    lines.join("\n")
}

fn read(game: &Game, line: &str) -> Result<Move> {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let (word, rest) = (word.to_lowercase(), rest.trim());
    let (lang, (rows, cols)) = (game.workbook().lang(), game.view().shape());
    let mastermind = game.kind() == Kind::Mastermind;
    let place = |text: &str| {
        let last = draw::square_name((rows - 1, cols - 1));
        let at = match text.to_lowercase().as_str() {
            "*" | "start" | "stella" => game.view().start,
            text => square(text),
        };
        at.filter(|at| at.0 < rows && at.1 < cols).ok_or(wrong_call(lang.pick(
            format!("Name a square from a1 to {last}: `b3` digs it and `f b3` flags it."),
            format!("Indica una casella da a1 a {last}: `b3` scava e `f b3` mette la bandiera."),
        )))
    };
    let number = |most: usize| {
        rest.parse().ok().filter(|n| (1..=most).contains(n)).ok_or(wrong_call(lang.pick(
            format!("`{word}` takes a number from 1 to {most}."),
            format!("`{word}` vuole un numero da 1 a {most}."),
        )))
    };
    Ok(match (word.as_str(), rest) {
        ("quit" | "q" | "exit" | "esci", "") => Move::Quit,
        ("show" | "board" | "mostra", "") => Move::Show,
        ("hint" | "h" | "aiuto", "") => Move::Hint,
        ("new" | "nuova", "") => Move::New(None),
        ("new" | "nuova", _) => Move::New(Some(number(LAST_GAME as usize)? as u32)),
        ("save" | "salva", "") => {
            return Err(wrong_call(lang.pick("Name a file.", "Indica un file.")));
        }
        ("save" | "salva", file) => Move::Save(file.trim_matches('"').into()),
        ("why" | "perché", "") => Move::Why(None),
        ("why" | "perché", _) if mastermind => Move::Why(Some((number(rows)? - 1, 0))),
        ("why" | "perché", _) => Move::Why(Some(place(rest)?)),
        ("guess", _) if mastermind => Move::Guess(colours(rest)),
        _ if mastermind => Move::Guess(colours(line)),
        ("f" | "flag" | "bandiera", _) => Move::Flag(place(rest)?),
        ("x" | "d" | "dig" | "scava", _) => Move::Dig(place(rest)?),
        (_, "f" | "F") => Move::Flag(place(&word)?),
        (_, "x" | "X") => Move::Dig(place(&word)?),
        _ => Move::Dig(place(line)?),
    })
}

/// One colour a digit, with any separators between. Anything else makes no guess at all.
fn colours(text: &str) -> Vec<String> {
    let marks = text.chars().filter(|&c| !c.is_whitespace() && !",;-{}".contains(c));
    if marks.clone().all(|c| c.is_ascii_digit()) {
        marks.map(String::from).collect()
    } else {
        Vec::new()
    }
}

/// `b3`, or a row and a column such as `3 2`, both counted from 1.
fn square(text: &str) -> Option<At> {
    let from_one = |text: &str| text.trim().parse::<usize>().ok()?.checked_sub(1);
    let digits = text.trim_start_matches(|c: char| c.is_ascii_lowercase());
    match &text[..text.len() - digits.len()] {
        "" => {
            let (row, col) =
                text.split_once([',', ';']).or_else(|| text.split_once(char::is_whitespace))?;
            Some((from_one(row)?, from_one(col)?))
        }
        letters if letters.len() <= 2 => {
            let named = |&col: &usize| draw::letters(col) == letters;
            // Two letters name the first 702 columns.
            Some((from_one(digits)?, (0..702).find(named)?))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_are_read_by_name_or_by_row_and_column() {
        for text in ["b3", "b 3", "3 2", "3,2", "3 , 2", "3   2"] {
            assert_eq!(square(text), Some((2, 1)), "{text}");
        }
        assert_eq!(square("ad16"), Some((15, 29)));
        for text in ["", "b", "3", "b0", "0 1", "é3", "abc1", "b3 c4", "b99999999999999999999"] {
            assert_eq!(square(text), None, "{text}");
        }
    }

    #[test]
    fn a_guess_holds_digits_only() {
        for text in ["1122", "1 1 2 2", "1,1,2,2", "{1;1;2;2}"] {
            assert_eq!(colours(text), ["1", "1", "2", "2"], "{text}");
        }
        assert!(colours("=1+12").is_empty());
    }
}
