//! The steps that Campo Mino and Minesweeper have in common.

use rust_xlsxwriter::Format;

use super::Field;
use super::board::Board;
use crate::games::kit::{At, Block, Workings, style};
use crate::games::moved;
use crate::games::play::Kind;

/// What the playing sheet displays.
pub struct Rules {
    pub tags: Block,
    /// What the player knows of each square.
    pub board: Block,
    /// How many safe squares are still covered.
    pub left: Block,
    pub state: String,
}

/// Nine of these fit a small screen. A key of ten digits shrinks to fit.
pub const CELL_WIDTH: u32 = 52;

pub fn indexes(w: &mut Workings, field: Field) -> Block {
    let words = w.sheet.lang.pick(
        ("The squares", "Each square has an index, row by row from 0."),
        (
            "Le caselle",
            "Come i pulsanti di Giorgio, ogni casella ha un indice, riga per riga da 0.",
        ),
    );
    w.given(words, field.shape(), |(row, col)| row * field.width + col)
}

pub fn key_style() -> Format {
    style::cell().set_font_size(8).set_num_format("0").set_shrink()
}

/// Each square looks at its neighbours in `mines`, which holds 1 on a mine.
pub fn tags(w: &mut Workings, kind: Kind, mines: Block) -> Block {
    let words = w.sheet.lang.pick(
        (
            "Each square counts its neighbours",
            "A mine's tag is -1. Any other square counts the mines in the 3 by 3 block around it. \
             The empty cells around the field let the edges use the same formula.",
        ),
        (
            "Ogni casella conta le vicine",
            "Il Tag di una mina è -1. Ogni altra casella conta le mine nel blocco 3 per 3 che la \
             circonda. Grazie alle celle vuote intorno al campo, sui bordi la formula è la stessa.",
        ),
    );
    let tags = w.step(words, mines.shape(), |at| {
        format!("IF({}=1,-1,COUNTIF({},1))", mines.at(at), mines.around(at))
    });
    w.sheet.name(&kind.defined_name("Tags"), tags);
    light(w, tags, "=-1");
    tags
}

pub fn dug(w: &mut Workings, moves: Block) -> Block {
    let lang = w.sheet.lang;
    w.section(lang.pick("Digging", "Scavare"));
    let words = lang.pick(
        ("Squares dug", "1 where you typed x. COUNTIF takes a capital X too."),
        ("Caselle scavate", "1 dove hai scritto x. CONTA.SE accetta anche la X maiuscola."),
    );
    yes_or_no(w, words, moves.shape(), |at| format!(r#"COUNTIF({},"x")"#, moves.at(at)))
}

/// A step whose cells hold 1 or 0, with the ones lit.
pub fn yes_or_no(
    w: &mut Workings,
    words: (&str, &str),
    shape: (u32, u32),
    formula: impl Fn(At) -> String,
) -> Block {
    let block = w.step(words, shape, formula);
    light(w, block, "=1");
    block
}

/// Lights the cells that pass `test`, so that a pattern stands out.
pub fn light(w: &mut Workings, block: Block, test: &str) {
    let condition = format!("{}{test}", block.at((0, 0)));
    w.sheet.when(block, &condition, style::painted(style::INK, style::AMBER));
}

/// The last steps. `open` holds 1 on each zero that uncovers the ring around it.
pub fn outcome(
    w: &mut Workings,
    kind: Kind,
    board: &Board,
    [tags, dug, open]: [Block; 3],
) -> Rules {
    let lang = w.sheet.lang;
    let words = lang.pick(
        (
            "Squares shown",
            "A safe square is shown if you dug it, or if an open zero is in the 3 by 3 block \
             around it. MIN turns any total above 1 into 1.",
        ),
        (
            "Caselle scoperte",
            "Una casella libera si scopre se l'hai scavata, o se nel blocco 3 per 3 intorno c'è \
             uno zero aperto. MIN riduce a 1 ogni totale più grande.",
        ),
    );
    let shown = yes_or_no(w, words, tags.shape(), |at| {
        format!("IF({}=-1,0,MIN(1,SUM({},{})))", tags.at(at), dug.at(at), open.around(at))
    });

    let moved = moved::count(w, board.moves, &[board.game.cell, board.mines]);

    w.section(lang.pick("Won or lost", "Vittoria o sconfitta"));
    let words = lang.pick(
        ("Safe squares left", "All the safe squares, less those that are shown."),
        ("Caselle libere rimaste", "Tutte le caselle libere, meno quelle già scoperte."),
    );
    let left = w.step(words, (1, 1), |_| format!(r#"COUNTIF({tags},">=0")-SUM({shown})"#));
    let words = lang.pick(
        ("The state", "Dig a mine and you lose. Leave no safe square covered and you win."),
        ("Lo stato", "Se scavi una mina perdi (lost). Se scopri ogni casella libera vinci (won)."),
    );
    let state = w.step(words, (1, 1), |_| {
        let unexploded = format!(r#"IF({left}=0,"won","playing")"#);
        format!(r#"IF({moved}>0,"broken",IF(SUMIF({tags},-1,{dug})>0,"lost",{unexploded}))"#)
    });
    let state = w.sheet.name(&kind.defined_name("State"), state);

    let words = lang.pick(
        (
            "The board",
            "A shown square displays its tag. Once the game is lost, every mine displays M. Any \
             other square displays its flag, or nothing. The playing sheet copies this, and its \
             conditional formats add the colours.",
        ),
        (
            "Il campo",
            "Una casella scoperta mostra il suo Tag. A partita persa ogni mina mostra M. Le altre \
             mostrano la bandiera, o niente. Il foglio di gioco copia questo blocco, e la \
             formattazione condizionale lo colora.",
        ),
    );
    // No branch reads the tag of a covered square in mid-game, so explaining one spoils nothing.
    let known = w.step(words, tags.shape(), |at| {
        let flag = format!(r#"IF(COUNTIF({},"f")=1,"F","")"#, board.moves.at(at));
        let mine = format!(r#"IF({state}="lost",{},0)=-1"#, tags.at(at));
        format!(r#"IF({}=1,{},IF({mine},"M",{flag}))"#, shown.at(at), tags.at(at))
    });
    w.sheet.name(&kind.defined_name("Board"), known);
    Rules { tags, board: known, left, state }
}
