//! The worked example that Mastermind's workings open on.

use super::{COLOURS, PLACES};
use crate::games::kit::Workings;

const SECRET: [u32; 4] = [4, 2, 2, 6];
const GUESS: [u32; 4] = [2, 2, 4, 4];

pub fn write(w: &mut Workings) {
    let lang = w.sheet.lang;
    let (code, colours, one) = ((1, PLACES), (1, COLOURS), (1, 1));
    w.section(lang.pick("An example: scoring one guess", "Un esempio: i chiodini di un tentativo"));

    let label =
        lang.pick("A secret (not that of your game)", "Un codice (non quello della tua partita)");
    let secret = w.example_data(label, code, |(_, place)| SECRET[place as usize]);
    let label = lang.pick("A guess", "Un tentativo");
    let guess = w.example_data(label, code, |(_, place)| GUESS[place as usize]);
    let label = lang.pick("Secret minus guess", "Codice meno tentativo");
    let gaps = w.example_step(label, code, |at| format!("{}-{}", secret.at(at), guess.at(at)));
    let label = lang.pick("Exact pegs: count the zeros", "Chiodini bianchi: conta gli zeri");
    let exact = w.example_result(label, format!("COUNTIF({gaps},0)"));

    let each = w.example_data(lang.pick("Each colour", "Ogni colore"), colours, |(_, col)| col + 1);
    let label = lang.pick("How often it is in the secret", "Quante volte è nel codice");
    let in_secret =
        w.example_step(label, colours, |at| format!("COUNTIF({secret},{})", each.at(at)));
    let label = lang.pick("How often it is in the guess", "Quante volte è nel tentativo");
    let in_guess = w.example_step(label, colours, |at| format!("COUNTIF({guess},{})", each.at(at)));
    let label = lang.pick("In common: the smaller count", "In comune: il conto minore");
    let shared = w.example_step(label, colours, |at| {
        format!("MIN({},{})", in_secret.at(at), in_guess.at(at))
    });
    let label = lang.pick("All the colours in common", "Tutti i colori in comune");
    let common = w.example_step(label, one, |_| format!("SUM({shared})"));
    let label = lang.pick(
        "Misplaced pegs: those that are not exact",
        "Chiodini neri: quelli che non sono bianchi",
    );
    w.example_result(label, format!("{common}-{exact}"));
    w.end_example();
}
