//! What a player can ask for beside a move, on the screen and in the line mode alike.

use std::path::Path;

use foglio::play::{At, Game};
use foglio::teach::explain_move;
use foglio::{Result, Workbook};

use crate::cli::words::{Pick, message, wrong_call};
use crate::cli::{input, steps};

/// The steps of the formulas behind a square or a guess.
pub fn why(game: &mut Game, at: At, width: usize) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (name, explanation) in explain_move(game, at)? {
        lines.push(format!("== {name} =="));
        lines.extend(steps::lines(&explanation, width, false));
        lines.push(String::new());
    }
    Ok(lines)
}

/// Saves the game as a workbook, but never over a file that holds something other than this game.
pub fn save(game: &mut Game, path: &Path) -> Result<String> {
    let is_named = matches!(&*input::extension(path), "xlsx" | "xlsm");
    let path = &if is_named { path.to_owned() } else { path.with_added_extension("xlsx") };
    let (shown, state) = (path.display(), game.kind().defined_name("State"));
    let taken = path.metadata().is_ok_and(|file| file.len() > 0);
    if taken && Workbook::open(path).and_then(|mut other| other.resolve(&state)).is_err() {
        return Err(wrong_call(message!(
            "{shown} exists and is not a saved game: choose another name.",
            "{shown} esiste già e non è una partita salvata: scegli un altro nome."
        )));
    }
    game.edit(|workbook| workbook.save(path))?;
    Ok(game.workbook().lang().pick(format!("Saved in {shown}."), format!("Salvato in {shown}.")))
}
