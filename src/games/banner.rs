//! The line over every game that says how it stands.

use super::kit::{Block, Sheet, quote, style};
use super::restart;

/// The formulas of what the banner says in each state of a game.
pub struct Says {
    pub won: String,
    pub lost: String,
    pub playing: String,
}

/// `state` is the name of the game's state.
pub fn write(sheet: &mut Sheet, block: Block, state: &str, Says { won, lost, playing }: Says) {
    let broken = quote(sheet.lang.pick(
        "A cell was cut and pasted, or dragged, so the game cannot be scored. Press Ctrl+Z until \
         this message goes, or open a fresh copy of the file.",
        "Una cella è stata tagliata e incollata, o trascinata, e la partita non vale più. Premi \
         Ctrl+Z finché questo avviso sparisce, o apri una copia nuova del file.",
    ));
    let again = quote(restart::advice(sheet.lang));
    let over = format!(r#"IF({state}="won",{won},{lost})&CHAR(10)&{again}"#);
    let text = format!(r#"IF({state}="broken",{broken},IF({state}="playing",{playing},{over}))"#);
    sheet.formula(block, &style::banner(), &text);
    for (outcome, text, fill) in [
        ("won", style::WHITE, style::GREEN),
        ("lost", style::WHITE, style::RED),
        ("broken", style::INK, style::AMBER),
    ] {
        sheet.when(block, &format!(r#"{state}="{outcome}""#), style::painted(text, fill));
    }
}
