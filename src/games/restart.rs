//! Starting again: clear the moves, then type a number.
//!
//! A formula cannot tell which deal a move was made on, so old moves would be played on a new deal
//! and give it away. The cells that choose the deal therefore refuse a value while there are moves.

use rust_xlsxwriter::{DataValidation, Formula};

use super::kit::{Block, Sheet};
use crate::value::Lang;

pub fn heading(lang: Lang) -> &'static str {
    lang.pick("A new game", "Una nuova partita")
}

/// The one sentence that says how, wherever it is said.
pub fn advice(lang: Lang) -> &'static str {
    lang.pick(
        "For a new game, clear your moves, then type a number.",
        "Per una nuova partita, cancella le mosse, poi scrivi un numero.",
    )
}

/// The two steps in full. `keys` ends the sentence that tells the player to select `moves`.
pub fn steps(lang: Lang, moves: Block, keys: &str, number: Block) -> String {
    let (moves, number) = (moves.range(), number.address());
    lang.pick(
        format!("1. Clear your moves: select {moves}{keys}.\n2. Then type a number in {number}."),
        format!(
            "1. Cancella le mosse: seleziona {moves}{keys}.\n2. Poi scrivi un numero in {number}."
        ),
    )
}

/// Lets `inputs` take a whole number from 1 to `most`, and only while `is_clear` holds.
pub fn guard(sheet: &mut Sheet, inputs: Block, most: u32, is_clear: &str) {
    let cell = inputs.address();
    let whole = format!("{cell}=INT({cell}),{cell}>=1,{cell}<={most}");
    let rule =
        Formula::new(sheet.local(&format!("IF(ISNUMBER({cell}),AND({whole},{is_clear}),FALSE)")));
    let message = sheet.lang.pick(
        format!(
            "First clear your moves, or they would give the new game away. Then type a whole \
             number from 1 to {most}."
        ),
        format!(
            "Prima cancella le mosse, altrimenti svelerebbero la nuova partita. Poi scrivi un \
             numero intero da 1 a {most}."
        ),
    );
    // Excel would skip a rule that ignores blanks as soon as one of the moves is empty.
    sheet.validate(inputs, DataValidation::new().allow_custom(rule).ignore_blank(false), &message);
}
