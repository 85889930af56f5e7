//! Minesweeper's workings.

use super::board::{Board, Look};
use super::{Field, example, regions, steps};
use crate::games::deal::{self, Salt};
use crate::games::kit::{Block, Workings, style};
use crate::games::play::Kind;
use crate::games::{Sheets, restart};
use crate::value::Lang;

const KIND: Kind = Kind::Minesweeper;

pub fn sheets(lang: Lang, game: u32, field: Field) -> Sheets {
    let look = Look {
        tab_colour: style::BLUE,
        zero: lang.pick(
            "A 0 opens its whole region. The ★ is always a 0: start there.",
            "Uno 0 apre tutta la sua zona. La ★ è sempre uno 0: parti da lì.",
        ),
        credit: lang.pick(
            "Grown from Giorgio Abraini's Campo Mino",
            "Nato dal Campo Mino di Giorgio Abraini",
        ),
    };
    let mut board = Board::new(lang, KIND, field, game, &look);
    let input = board.sheet.put(board.mines, &style::input(), field.mines);
    restart::guard(&mut board.sheet, input, field.most_mines(), &board.is_clear);
    let wanted = board.sheet.name("Minesweeper_Mines", input);

    let intro = lang.pick(
        "Every step of the game. Each formula is shown for the first cell of its block and filled \
         across the rest.",
        "Tutti i passi del gioco. Ogni formula è quella della prima cella del suo blocco, copiata \
         nelle altre.",
    );
    let name = lang.pick("Minesweeper workings", "Calcoli Campo minato");
    let mut w = Workings::new(name, lang, intro, field.width, steps::CELL_WIDTH);
    example::write(&mut w);
    w.section(lang.pick("Your game", "La tua partita"));
    let mines = reserve_mines(&mut w, field);
    let tags = steps::tags(&mut w, KIND, mines);
    let regions = regions::find(&mut w, tags);
    let dug = steps::dug(&mut w, board.moves);
    let open = regions::open(&mut w, regions, dug);
    let rules = steps::outcome(&mut w, KIND, &board, [tags, dug, open]);
    w.section(lang.pick("The arithmetic of the deal", "I conti che nascondono le mine"));
    let game = board.game.step(&mut w);
    let start = deal(&mut w, field, game, &wanted, mines);
    board.show(w, &rules, Some(&start))
}

/// The step with 1 on each mine. [`deal`] fills it, once the rules are written.
fn reserve_mines(w: &mut Workings, field: Field) -> Block {
    let words = w.sheet.lang.pick(
        (
            "The mines",
            "1 on a mine. The last steps on this sheet give the squares keys, and the smallest \
             keys get the mines. COUNTIF counts the keys below this one: with 10 mines, a square \
             is a mine if fewer than 10 are.",
        ),
        (
            "Le mine",
            "1 su una mina. Gli ultimi passi di questo foglio danno una chiave alle caselle, e le \
             mine vanno alle più piccole. CONTA.SE conta le chiavi minori di questa: con 10 mine, \
             la casella è una mina se sono meno di 10.",
        ),
    );
    let mines = w.reserve(words, field.shape());
    steps::light(w, mines, "=1");
    mines
}

/// Fills `mines`, and returns the name of the square to start on.
fn deal(w: &mut Workings, field: Field, game: Block, wanted: &str, mines: Block) -> String {
    let lang = w.sheet.lang;
    let Field { width, height, mines: usual } = field;
    let words = lang.pick(
        ("How many mines", "The number that you asked for, kept within what the field can hold."),
        ("Quante mine", "Il numero che hai chiesto, entro i limiti di ciò che sta nel campo."),
    );
    let count = w.step(words, (1, 1), |_| {
        format!("IF(ISNUMBER({wanted}),MEDIAN(1,INT({wanted}),{}),{usual})", field.most_mines())
    });
    let indexes = steps::indexes(w, field);

    let words = lang.pick(
        (
            "The star",
            "RAND would change the field at every dig. So stir the game number instead: square, \
             keep the remainder, repeat. One last remainder picks the square to start on.",
        ),
        (
            "La stella",
            "CASUALE cambierebbe il campo a ogni scavo. Allora mescola il numero della partita: \
             quadrato, resto, e da capo. Un ultimo resto sceglie la casella di partenza.",
        ),
    );
    let squares = field.squares();
    let start = w.step(words, (1, 1), |_| {
        format!("MOD({},{squares})", deal::mix(game, squares, Salt::Minesweeper))
    });
    let words = lang.pick(
        (
            "Squares kept clear",
            "1 on the star and on its eight neighbours. At an edge the block wraps round to the \
             far side, so that every square is kept clear equally often.",
        ),
        (
            "Caselle lasciate libere",
            "1 sulla stella e sulle otto vicine. Sul bordo il blocco continua dal lato opposto, \
             così ogni casella resta libera con la stessa frequenza.",
        ),
    );
    let clear = steps::yes_or_no(w, words, field.shape(), |at| {
        let index = indexes.at(at);
        let row = format!("MOD(INT({index}/{width})-INT({start}/{width})+1,{height})");
        format!("IF(AND({row}<3,MOD({index}-{start}+1,{width})<3),1,0)")
    });

    let words = lang.pick(
        (
            "A key for each other square",
            "Stir the game number with the square's index. The last three digits are the index \
             itself, so no two keys are equal.",
        ),
        (
            "Una chiave per le altre caselle",
            "Mescola il numero della partita con l'indice della casella. Le ultime tre cifre sono \
             l'indice stesso, così non ci sono due chiavi uguali.",
        ),
    );
    let keys = w.reserve(words, field.shape());
    w.fill(keys, &steps::key_style(), |at| {
        format!(
            r#"IF({}=1,"",{})"#,
            clear.at(at),
            deal::key(game, indexes.at(at), Salt::Minesweeper)
        )
    });
    w.fill(mines, &style::cell(), |at| {
        format!(r#"IF({0}="",0,IF(COUNTIF({keys},"<"&{0})<{count},1,0))"#, keys.at(at))
    });
    w.sheet.name("Minesweeper_Start", start)
}
