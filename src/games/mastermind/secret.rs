//! Where Mastermind's secret comes from: a friend, or the game number.

use super::board::Inputs;
use super::{COLOURS, PLACES};
use crate::games::deal::{self, Salt};
use crate::games::kit::{Block, Workings, style};

/// The step that shows the secret. [`deal`] fills it, once the rules are written.
pub fn reserve(w: &mut Workings) -> Block {
    let words = w.sheet.lang.pick(
        (
            "The secret",
            "A friend's, if all four places are filled. Otherwise the game number deals it, as the \
             last steps on this sheet show.",
        ),
        (
            "Il codice segreto",
            "Quello di un amico, se ha riempito i quattro posti. Altrimenti nasce dal numero della \
             partita, come mostrano gli ultimi passi di questo foglio.",
        ),
    );
    let secret = w.reserve(words, (1, PLACES));
    w.sheet.name("Mastermind_Secret", secret);
    secret
}

pub fn deal(w: &mut Workings, inputs: &Inputs, secret: Block) {
    let lang = w.sheet.lang;
    let code = (1, PLACES);
    w.section(lang.pick("The arithmetic of the deal", "I conti che scelgono il codice"));
    let words = lang.pick(
        (
            "Luigi's dice",
            "RAND gives a fraction between 0 and 1. Times 6, rounded down, plus 1, it is a die. \
             Press F9: these dice roll again, as they do after every guess. A secret has to stay \
             still, so they cannot be the secret.",
        ),
        (
            "I dadi di Luigi",
            "CASUALE dà una frazione tra 0 e 1. Per 6, arrotondata in giù, più 1, è un dado. \
             Premi F9: i dadi rotolano di nuovo, come dopo ogni tentativo. Un codice segreto deve \
             stare fermo, quindi non possono essere loro.",
        ),
    );
    w.step(words, code, |_| format!("FLOOR(RAND()*{COLOURS},1)+1"));

    let game = inputs.game.step(w);
    let words = lang.pick(
        ("The places", "A code has four places, numbered from 0."),
        ("I posti", "Un codice ha quattro posti, numerati da 0."),
    );
    let places = w.given(words, code, |(_, place)| place);
    let words = lang.pick(
        (
            "Dice that stay still",
            "Stir the game number and the place together: square, keep the remainder after \
             dividing by a large prime, and repeat. The result looks random but never changes.",
        ),
        (
            "Dadi che stanno fermi",
            "Mescola il numero della partita e il posto: eleva al quadrato, tieni il resto della \
             divisione per un grande numero primo, e ripeti. Il risultato sembra casuale ma non \
             cambia mai.",
        ),
    );
    let mixed = w.step(words, code, |at| deal::mix(game, places.at(at), Salt::Mastermind));
    let words = lang.pick(
        ("The dealt code", "The remainder after dividing by 6, plus 1, turns each into a colour."),
        ("Il codice estratto", "Il resto della divisione per 6, più 1, fa di ognuno un colore."),
    );
    let dealt = w.step(words, code, |at| format!("MOD({},{COLOURS})+1", mixed.at(at)));

    let words = lang.pick(
        ("A friend's secret", "How many of the four secret cells on the board hold a colour."),
        ("Il codice di un amico", "Quante delle quattro celle segrete contengono un colore."),
    );
    let (custom, name) = (inputs.custom, "Mastermind_Custom");
    w.sheet.name(name, custom);
    let chosen = w.step(words, (1, 1), |_| {
        let each = (1..=COLOURS).map(|colour| format!("COUNTIF({name},{colour})"));
        format!("MIN(COUNT({name}),SUM({}))", each.collect::<Vec<_>>().join(","))
    });
    w.fill(secret, &style::cell(), |at| {
        format!("IF({chosen}={PLACES},{},{})", custom.at(at), dealt.at(at))
    });
}
