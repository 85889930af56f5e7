//! Mastermind's workings: the pegs, the hint and the outcome.

use super::board::Inputs;
use super::{COLOURS, PLACES, TURNS, codes, example, secret};
use crate::games::kit::{Block, Sheet, Workings, style};
use crate::games::moved;
use crate::value::Lang;

/// What the playing sheet displays.
pub struct Rules {
    pub secret: Block,
    pub score: Score,
    pub remaining: Block,
    pub hint: Block,
    pub played: Block,
    pub state: String,
}

/// Each guess, and its answer.
#[derive(Clone, Copy)]
pub struct Score {
    pub guesses: Block,
    /// How often the guess holds each colour.
    pub tally: Block,
    pub exact: Block,
    pub misplaced: Block,
}

/// The rules, their workings sheet, and the sheet of all codes.
pub fn write(lang: Lang, inputs: &Inputs) -> (Rules, Workings, Sheet) {
    let intro = lang.pick(
        "Every step of the game, after Luigi Avini. Each formula is shown for the first cell of \
         its block and filled across the rest.",
        "Tutti i passi del gioco, secondo Luigi Avini. Ogni formula è quella della prima cella del \
         suo blocco, copiata nelle altre.",
    );
    let name = lang.pick("Mastermind workings", "Calcoli Mastermind");
    let mut w = Workings::new(name, lang, intro, COLOURS, 66);
    example::write(&mut w);
    w.section(lang.pick("Your game", "La tua partita"));
    let secret = secret::reserve(&mut w);
    let (score, valid) = score(&mut w, inputs.guesses, secret);
    let codes = codes::sheet(lang, score);
    let (remaining, hint) = hint(&mut w, score, &codes);
    let moved = moved::count(&mut w, inputs.guesses, &[inputs.game.cell, inputs.custom]);
    fill_valid(&mut w, valid, score, moved);
    let (played, state) = outcome(&mut w, score, moved);
    (Rules { secret, score, remaining, hint, played, state }, w, codes.sheet)
}

/// The pegs, and the step that says which guesses count, which is left for [`fill_valid`].
fn score(w: &mut Workings, guesses: Block, secret: Block) -> (Score, Block) {
    let lang = w.sheet.lang;
    let (each_turn, each_colour) = ((TURNS, 1), (TURNS, COLOURS));
    w.section(lang.pick("Counting colours", "Contare i colori"));
    let words = lang.pick(
        ("The colours", "One column for each of the six colours."),
        ("I colori", "Una colonna per ognuno dei sei colori."),
    );
    let colours = w.given(words, (1, COLOURS), |(_, col)| col + 1);
    let words = lang.pick(
        ("Colours in the secret", "COUNTIF says how many times the secret holds each colour."),
        ("Colori nel codice", "CONTA.SE dice quante volte il codice contiene ogni colore."),
    );
    let in_secret =
        w.step(words, (1, COLOURS), |at| format!("COUNTIF({secret},{})", colours.at(at)));
    let words = lang.pick(
        ("Colours in each guess", "The same for the guesses, one row for each."),
        ("Colori in ogni tentativo", "Lo stesso per i tentativi, una riga per ciascuno."),
    );
    let tally =
        w.step(words, each_colour, |at| format!("COUNTIF({},{})", guesses.row(at), colours.at(at)));
    let words = lang.pick(
        (
            "Guesses that count",
            "1 when the row holds four colours, every row above it counts, and none of them has \
             won. The steps below leave the other rows empty.",
        ),
        (
            "Tentativi validi",
            "1 quando la riga ha quattro colori, tutte le righe sopra sono valide e nessuna ha \
             vinto. I passi seguenti lasciano vuote le altre righe.",
        ),
    );
    let valid = w.reserve(words, each_turn);
    let if_valid = |at, formula: String| format!(r#"IF({}=1,{formula},"")"#, valid.at(at));

    w.section(lang.pick("Right colour, right place", "Colore giusto al posto giusto"));
    let words = lang.pick(
        ("Secret minus guess", "Subtract place by place. Where the colours are equal, 0 is left."),
        ("Codice meno tentativo", "Sottrai posto per posto. Dove i colori sono uguali resta 0."),
    );
    let gaps = w.step(words, (TURNS, PLACES), |at| {
        if_valid(at, format!("{}-{}", secret.at(at), guesses.at(at)))
    });
    let words = lang.pick(
        ("Exact pegs", "Count the zeros: each is a right colour in the right place."),
        ("Chiodini bianchi", "Conta gli zeri: ognuno è un colore giusto al posto giusto."),
    );
    let exact = w.step(words, each_turn, |at| if_valid(at, format!("COUNTIF({},0)", gaps.row(at))));
    w.sheet.name("Mastermind_Exact", exact);

    w.section(lang.pick("Right colour, wrong place", "Colore giusto al posto sbagliato"));
    let words = lang.pick(
        (
            "Colours in common",
            "If the secret has two reds and the guess three, they share two: the MIN of the two \
             counts, colour by colour.",
        ),
        (
            "Colori in comune",
            "Se il codice ha due rossi e il tentativo tre, ne hanno in comune due: il MIN dei due \
             conteggi, colore per colore.",
        ),
    );
    let shared = w.step(words, each_colour, |at| {
        if_valid(at, format!("MIN({},{})", in_secret.at(at), tally.at(at)))
    });
    let words = lang.pick(
        (
            "Misplaced pegs",
            "SUM gives all the colours in common, wherever they stand. That still includes the \
             exact pegs, so they must be subtracted: the step that is easiest to forget.",
        ),
        (
            "Chiodini neri",
            "SOMMA dà tutti i colori in comune, dovunque siano. Ci sono dentro anche i chiodini \
             bianchi, che vanno quindi sottratti: è il passo più facile da dimenticare.",
        ),
    );
    let misplaced = w.step(words, each_turn, |at| {
        if_valid(at, format!("SUM({})-{}", shared.row(at), exact.at(at)))
    });
    w.sheet.name("Mastermind_Misplaced", misplaced);
    (Score { guesses, tally, exact, misplaced }, valid)
}

fn fill_valid(w: &mut Workings, valid: Block, score: Score, moved: Block) {
    let Score { guesses, tally, exact, .. } = score;
    w.fill(valid, &style::cell(), |at| {
        let whole = format!("COUNT({})={PLACES},SUM({})={PLACES}", guesses.row(at), tally.row(at));
        let in_turn = format!("SUM({0})=ROWS({0})-1", valid.above(at));
        let not_won = format!("COUNTIF({},{PLACES})=0", exact.above(at));
        format!("IF({moved}>0,0,IF(AND({whole},{in_turn},{not_won}),1,0))")
    });
}

/// How many codes are left after each guess, and one of them.
fn hint(w: &mut Workings, score: Score, codes: &codes::Codes) -> (Block, Block) {
    let lang = w.sheet.lang;
    w.section(lang.pick("The hint", "Il suggerimento"));
    let words = lang.pick(
        (
            "Codes left",
            "The next sheet lists all 1,296 codes, with a 1 for each that would have given the \
             same pegs so far. Add up the column of this guess.",
        ),
        (
            "Codici rimasti",
            "Il foglio seguente elenca tutti i 1296 codici, con un 1 per quelli che finora \
             avrebbero dato gli stessi chiodini. Somma la colonna di questo tentativo.",
        ),
    );
    let remaining = w.step(words, (TURNS, 1), |at| {
        format!(r#"IF({}="","",SUM({}))"#, score.exact.at(at), codes.fits.nth_col(at.0))
    });
    w.sheet.name("Mastermind_Remaining", remaining);
    let words = lang.pick(
        (
            "A code that fits",
            "The first code in the list that fits every guess. Play it each turn and you win in \
             eight guesses at most.",
        ),
        (
            "Un codice possibile",
            "Il primo codice dell'elenco che va d'accordo con ogni tentativo. Se lo giochi a ogni \
             turno vinci in otto tentativi al massimo.",
        ),
    );
    let hint = w.step(words, (1, PLACES), |at| {
        format!("INDEX({},MATCH(1,{},0))", codes.places.col(at), codes.fits.nth_col(TURNS - 1))
    });
    w.sheet.name("Mastermind_Hint", hint);
    (remaining, hint)
}

/// How many guesses were played, and the name of the game's state.
fn outcome(w: &mut Workings, Score { exact, .. }: Score, moved: Block) -> (Block, String) {
    let lang = w.sheet.lang;
    w.section(lang.pick("Won or lost", "Vittoria o sconfitta"));
    let words = lang.pick(
        ("Guesses played", "COUNT skips the rows that were left empty."),
        ("Tentativi giocati", "CONTA.NUMERI salta le righe rimaste vuote."),
    );
    let played = w.step(words, (1, 1), |_| format!("COUNT({exact})"));
    let words = lang.pick(
        ("The state", "Four exact pegs win. Ten guesses without them lose."),
        (
            "Lo stato",
            "Con quattro chiodini bianchi vinci (won). Dopo dieci tentativi perdi (lost).",
        ),
    );
    let state = w.step(words, (1, 1), |_| {
        let unsolved = format!(r#"IF({played}={TURNS},"lost","playing")"#);
        format!(r#"IF({moved}>0,"broken",IF(COUNTIF({exact},{PLACES})>0,"won",{unsolved}))"#)
    });
    (played, w.sheet.name("Mastermind_State", state))
}
