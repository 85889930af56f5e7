//! How a game knows what it shows.

use super::{Explanation, Note, explain};
use crate::Result;
use crate::games::play::{At, Game};

/// The steps of the formulas behind a square, or behind the answer to the guess in its row, each
/// after the defined name that it is part of. The ranges that they read are listed only once the
/// game is over, since they would give it away.
pub fn explain_move(game: &mut Game, at: At) -> Result<Vec<(String, Explanation)>> {
    let playing = game.view().playing();
    let hidden = game.workbook().lang().pick(
        "What these cells hold stays hidden until the game ends.",
        "Il contenuto di queste celle resta nascosto fino alla fine della partita.",
    );
    let mut explanations = Vec::new();
    for (name, cell) in game.cells_behind(at)? {
        let mut explanation = game.edit(|workbook| explain(workbook, &cell))?;
        for step in explanation.steps.iter_mut().filter(|_| playing) {
            if step.used.iter().any(|range| range.rows() > 1 || range.columns() > 1) {
                step.notes = vec![Note::Sentence(hidden.into())];
            }
            // A page of the steps would draw these cells, and their neighbours too.
            (step.used, step.matched) = Default::default();
        }
        explanation.cell.take_if(|_| playing);
        explanations.push((name, explanation));
    }
    Ok(explanations)
}
