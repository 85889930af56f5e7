//! Noticing a cut and paste.
//!
//! Formulas follow a cell that is cut and pasted, and lose the cell that it lands on. The game
//! would then score the wrong cells, so it checks that each is still in its own row and column.

use super::kit::{At, Block, Span, Workings};

/// The steps that count the moved cells among `moves` and the `settings`. Returns the count.
pub fn count(w: &mut Workings, moves: Block, settings: &[Block]) -> Block {
    let lang = w.sheet.lang;
    w.section(lang.pick("Is the board whole?", "Il tavolo è intero?"));
    let words = lang.pick(
        (
            "Moves out of place",
            "Formulas follow a cell that is cut and pasted. 1 if this one has left its row or its \
             column, or if another was pasted over it.",
        ),
        (
            "Mosse spostate",
            "Le formule seguono una cella tagliata e incollata. 1 se questa ha lasciato la sua \
             riga o la sua colonna, o se un'altra le è stata incollata sopra.",
        ),
    );
    let moves = w.step(words, moves.shape(), |at| is_moved(moves, at));

    let words = lang.pick(
        ("Settings out of place", "The same for the cells that choose the deal."),
        ("Impostazioni spostate", "Lo stesso per le celle che scelgono la partita."),
    );
    let each: Vec<_> = settings
        .iter()
        .flat_map(|&block| block.cells().map(move |at| is_moved(block, at)))
        .collect();
    let settings = w.step(words, (1, each.len() as u32), |(_, nth)| each[nth as usize].clone());

    let words = lang.pick(
        ("Cells out of place", "Unless this is 0, nothing is scored and the board says why."),
        ("Celle spostate", "Se non è 0, nessuna mossa conta e il tavolo spiega perché."),
    );
    w.step(words, (1, 1), |_| format!("SUM({moves},{settings})"))
}

/// The formula that is 1 if a cell has moved. Column A and row 1 are locked and cannot move, so
/// they tell the row and the column that the cell belongs in.
fn is_moved(block: Block, at: At) -> String {
    let left = Block { cols: Span::FIRST, ..block }.at(at);
    let top = Block { rows: Span::FIRST, ..block }.at(at);
    let cell = block.at(at);
    format!("IFERROR(IF(AND(ROW({cell})=ROW({left}),COLUMN({cell})=COLUMN({top})),0,1),1)")
}
