//! Campo Mino's workings, with both of Giorgio Abraini's ways to count.

use super::board::{Board, Look};
use super::{Field, example, steps};
use crate::games::Sheets;
use crate::games::deal::{self, Salt};
use crate::games::kit::{Block, Workings, style};
use crate::games::play::Kind;
use crate::value::Lang;

const KIND: Kind = Kind::CampoMino;
const SIDE: u32 = 4;
const MINES: u32 = 3;
const FIELD: Field = Field { width: SIDE, height: SIDE, mines: MINES };

pub fn sheets(lang: Lang, game: u32) -> Sheets {
    let look = Look {
        tab_colour: style::GREEN,
        zero: lang.pick(
            "A 0 also uncovers the ring around it. The first dig takes luck.",
            "Uno 0 scopre anche le caselle intorno. Al primo scavo serve fortuna.",
        ),
        credit: lang.pick(
            "After Giorgio Abraini's Campo Mino, on VBItalia.it",
            "Dal Campo Mino di Giorgio Abraini, su VBItalia.it",
        ),
    };
    let mut board = Board::new(lang, KIND, FIELD, game, &look);
    let intro = lang.pick(
        "Every step of the game, after Giorgio Abraini. Each formula is shown for the first cell \
         of its block and filled across the rest.",
        "Tutti i passi del gioco, secondo Giorgio Abraini. Ogni formula è quella della prima cella \
         del suo blocco, copiata nelle altre.",
    );
    let name = lang.pick("Campo Mino workings", "Calcoli Campo Mino");
    let mut w = Workings::new(name, lang, intro, SIDE, steps::CELL_WIDTH);

    example::write(&mut w);
    w.section(lang.pick("Your game", "La tua partita"));
    let indexes = steps::indexes(&mut w, FIELD);
    let positions = reserve_positions(&mut w);

    w.section(
        lang.pick(
            "First way: each square looks around",
            "Primo modo: ogni casella si guarda intorno",
        ),
    );
    let words = lang.pick(
        ("The mines", "1 on a square whose index is among the three positions."),
        ("Le mine", "1 sulle caselle il cui indice è una delle tre posizioni."),
    );
    let mines = steps::yes_or_no(&mut w, words, FIELD.shape(), |at| {
        format!("COUNTIF({positions},{})", indexes.at(at))
    });
    let tags = steps::tags(&mut w, KIND, mines);
    let added = each_mine_adds(&mut w, indexes, positions, mines);
    compare(&mut w, tags, added);

    let dug = steps::dug(&mut w, board.moves);
    let words = lang.pick(
        ("Open zeros", "1 on a zero that you dug. It opens one ring of squares, and no more."),
        ("Zeri aperti", "1 su uno zero che hai scavato. Apre un solo giro di caselle."),
    );
    let open = steps::yes_or_no(&mut w, words, FIELD.shape(), |at| {
        format!("IF({}=0,{},0)", tags.at(at), dug.at(at))
    });
    let rules = steps::outcome(&mut w, KIND, &board, [tags, dug, open]);

    deal(&mut w, &board, indexes, positions);

    let count = format!("COUNT({positions})");
    let cell =
        board.sheet.formula(board.mines, &style::cell().set_bold().set_font_size(12), &count);
    board.sheet.name("CampoMino_Mines", cell);
    board.show(w, &rules, None)
}

/// The step that shows where the mines are. [`deal`] fills it, once the rules are written.
fn reserve_positions(w: &mut Workings) -> Block {
    let words = w.sheet.lang.pick(
        (
            "The three positions",
            "The indexes of the mines. The last steps on this sheet give each square a key, and \
             the three smallest keys get the mines. MOD takes the index back out of a key.",
        ),
        (
            "Le tre posizioni",
            "Gli indici delle mine. Gli ultimi passi di questo foglio danno una chiave a ogni \
             casella, e le mine vanno alle tre più piccole. RESTO ricava \
             l'indice dalla chiave.",
        ),
    );
    let positions = w.reserve(words, (1, MINES));
    w.sheet.name("CampoMino_Positions", positions);
    positions
}

fn deal(w: &mut Workings, board: &Board, indexes: Block, positions: Block) {
    let lang = w.sheet.lang;
    w.section(lang.pick("The arithmetic of the deal", "I conti che nascondono le mine"));
    let game = board.game.step(w);
    let words = lang.pick(
        (
            "A key for each square",
            "RAND would move the mines at every dig. So stir the game number and the index: \
             square, keep the remainder, repeat. The last three digits are the index itself.",
        ),
        (
            "Una chiave per ogni casella",
            "CASUALE sposterebbe le mine a ogni scavo. Allora mescola numero di partita e indice: \
             quadrato, resto, e da capo. Le ultime tre cifre sono l'indice stesso.",
        ),
    );
    let keys = w.reserve(words, FIELD.shape());
    w.fill(keys, &steps::key_style(), |at| deal::key(game, indexes.at(at), Salt::CampoMino));
    w.fill(positions, &style::cell(), |(_, nth)| format!("MOD(SMALL({keys},{}),1000)", nth + 1));
}

fn each_mine_adds(w: &mut Workings, indexes: Block, positions: Block, mines: Block) -> Block {
    let lang = w.sheet.lang;
    let each_mine = positions.shape();
    w.section(lang.pick("Second way: each mine adds one", "Secondo modo: ogni mina aggiunge uno"));
    let words = lang.pick(
        ("Each mine's row", "Divide the index by 4 and drop the fraction. Rows go from 0 to 3."),
        (
            "La riga di ogni mina",
            "Dividi l'indice per 4 e togli i decimali. Le righe vanno da 0 a 3.",
        ),
    );
    let rows = w.step(words, each_mine, |at| format!("INT({}/{SIDE})", positions.at(at)));
    let words = lang.pick(
        ("Each mine's column", "The remainder of the same division."),
        ("La colonna di ogni mina", "Il resto della stessa divisione."),
    );
    let cols = w.step(words, each_mine, |at| format!("MOD({},{SIDE})", positions.at(at)));

    let edges = lang.pick(
        [
            ("Top of its ring", "One row up, but IF stops at the edge of the field."),
            ("Bottom of its ring", "One row down, or the edge."),
            ("Left of its ring", "One column to the left, or the edge."),
            ("Right of its ring", "One column to the right, or the edge."),
        ],
        [
            ("Il bordo in alto", "Una riga più su, ma SE si ferma al limite del campo."),
            ("Il bordo in basso", "Una riga più giù, o il limite."),
            ("Il bordo a sinistra", "Una colonna a sinistra, o il limite."),
            ("Il bordo a destra", "Una colonna a destra, o il limite."),
        ],
    );
    let mut clamp = |words, line: Block, edge: u32, step: &str| {
        w.step(words, each_mine, |at| format!("IF({0}={edge},{edge},{0}{step})", line.at(at)))
    };
    let (top, bottom) = (clamp(edges[0], rows, 0, "-1"), clamp(edges[1], rows, SIDE - 1, "+1"));
    let (left, right) = (clamp(edges[2], cols, 0, "-1"), clamp(edges[3], cols, SIDE - 1, "+1"));

    let rings: Vec<Block> = (0..MINES)
        .map(|mine| {
            let title =
                format!("{} {}", lang.pick("The ring of mine", "Il giro della mina"), mine + 1);
            let sentence = lang.pick(
                "1 on each square whose row and column lie within this mine's four limits.",
                "1 sulle caselle con riga e colonna comprese tra i quattro bordi di questa mina.",
            );
            let [top, bottom, left, right] = [top, bottom, left, right].map(|b| b.nth_col(mine));
            steps::yes_or_no(w, (&title, sentence), FIELD.shape(), |at| {
                let row = format!("INT({}/{SIDE})", indexes.at(at));
                let col = format!("MOD({},{SIDE})", indexes.at(at));
                format!("IF(AND({row}>={top},{row}<={bottom},{col}>={left},{col}<={right}),1,0)")
            })
        })
        .collect();
    let words = lang.pick(
        ("Add the rings up", "Each square gets one from every ring that covers it. A mine is -1."),
        ("Somma i giri", "Ogni casella riceve uno da ogni giro che la copre. Una mina vale -1."),
    );
    let added = w.step(words, FIELD.shape(), |at| {
        let ones: Vec<_> = rings.iter().map(|ring| ring.at(at).to_string()).collect();
        format!("IF({}=1,-1,SUM({}))", mines.at(at), ones.join(","))
    });
    steps::light(w, added, "=-1");
    added
}

fn compare(w: &mut Workings, looked: Block, added: Block) {
    let lang = w.sheet.lang;
    let words = lang.pick(
        ("First way minus second", "Where the two ways give the same tag, 0 is left."),
        ("Primo modo meno secondo", "Dove i due modi danno lo stesso Tag resta 0."),
    );
    let gaps = w.step(words, FIELD.shape(), |at| format!("{}-{}", looked.at(at), added.at(at)));
    let words = lang.pick(
        ("Do they agree?", "They do if all sixteen differences are 0."),
        ("Sono d'accordo?", "Sì, se tutte le sedici differenze sono 0."),
    );
    let (yes, no) = lang.pick(("agree", "differ"), ("uguali", "diversi"));
    w.step(words, (1, 1), |_| {
        format!(r#"IF(COUNTIF({gaps},0)={},"{yes}","{no}")"#, FIELD.squares())
    });
}
