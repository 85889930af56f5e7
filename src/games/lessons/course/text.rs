//! Putting text together, and taking it apart.

use super::{WIDE, mistake};
use crate::games::lessons::Allowed::Text;
use crate::games::lessons::Lesson;
use crate::games::lessons::NumberFormat::Words;
use crate::games::lessons::cells::{answer, input, label, note};
use crate::games::lessons::words::words;

pub fn join() -> Lesson {
    const FIRST_NAMES: &[&str] = &["Ada", "Bruno", "Jo", "Margherita", "Omar", "Valentina"];
    const SURNAMES: &[&str] = &["Rossi", "Li", "Okafor", "Castiglione", "Neri"];
    Lesson {
        id: "Join",
        tab: words("23 Join", "23 Unisci"),
        title: words("Join texts with &", "Unisci i testi con &"),
        teaching: words(
            "The sign & joins texts, as + adds numbers. Text of your own goes between double \
             quotes, even a space: `=C4&\" \"&C5` is the whole name.\nLEFT takes a text and how \
             many letters to keep from its start: `=LEFT(C5,3)`. RIGHT keeps them from its end.",
            "Il segno & unisce i testi, come + somma i numeri. Un testo tuo va tra virgolette, \
             anche se è solo uno spazio: `=C4&\" \"&C5` è il nome intero.\nSINISTRA vuole un testo \
             e quante lettere tenere dal suo inizio: `=LEFT(C5,3)`. DESTRA le tiene dalla fine.",
        ),
        task: words(
            "In C7, make a user name: the first letter of the first name, a dot, then the surname, \
             with no spaces. Bruno Neri gets B.Neri.",
            "In C7, componi un nome utente: la prima lettera del nome, un punto e poi il cognome, \
             senza spazi. Bruno Neri diventa B.Neri.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "First name", "Nome"),
            input("C4", "First", ["Ada"], Text(FIRST_NAMES)),
            label("B5", "Surname", "Cognome"),
            input("C5", "Surname", ["Rossi"], Text(SURNAMES)),
            label("B7", "User name", "Nome utente"),
            answer("C7", r#"LEFT(C4,1)&"."&C5"#).shown_as(Words),
        ],
        highlight: None,
        hints: [
            words(
                "There are three pieces, so you need two &. The dot is text of your own.",
                "I pezzi sono tre, quindi servono due &. Il punto è un testo tuo.",
            ),
            words("Fill the gaps: `=LEFT(GAP,1)&GAP&GAP`", "Completa: `=LEFT(GAP,1)&GAP&GAP`"),
        ],
        mistakes: vec![
            mistake(
                "C7=LEFT(C4,1)&C5",
                "The dot is missing. Join it in, between double quotes.",
                "Manca il punto. Uniscilo in mezzo, tra virgolette.",
            ),
            mistake(
                r#"C7=C4&"."&C5"#,
                "That is the whole first name. LEFT keeps only its first letter.",
                "Questo è il nome intero. SINISTRA ne tiene solo la prima lettera.",
            ),
            mistake(
                r#"SUBSTITUTE(C7," ","")=LEFT(C4,1)&"."&C5"#,
                "Nearly: there is a space too many. Only the dot goes between the quotes.",
                "Quasi: c'è uno spazio di troppo. Tra le virgolette va solo il punto.",
            ),
        ],
    }
}

pub fn split() -> Lesson {
    const NAMES: &[&str] = &[
        "Ada Rossi",
        "Jo Li",
        "Bruno Okafor",
        "Margherita Neri",
        "Omar Castiglione",
        "Anna Annan",
        "Leo Leone",
    ];
    Lesson {
        id: "Split",
        tab: words("24 Split", "24 Dividi"),
        title: words("Take a text apart", "Dividi un testo"),
        teaching: words(
            "Names differ in length, so a formula must find where to cut. FIND says in which place \
             a piece of text is: `=FIND(\" \",\"Jo Li\")` is 3, since the space is the third \
             character.\n`=LEN(\"Jo Li\")` counts the characters: 5. `LEFT(GAP,GAP)` and \
             `RIGHT(GAP,GAP)` take a text and how many of them to keep, which can be a calculation.",
            "I nomi hanno lunghezze diverse, quindi la formula deve trovare dove tagliare. TROVA \
             dice in quale posto sta un pezzo di testo: `=FIND(\" \",\"Jo Li\")` fa 3, perché lo \
             spazio è il terzo carattere.\n`=LEN(\"Jo Li\")` conta i caratteri: 5. `LEFT(GAP,GAP)` \
             e `RIGHT(GAP,GAP)` vogliono un testo e quanti caratteri tenere, che può essere un \
             calcolo.",
        ),
        task: words(
            "From the name in C4, give the first name in C6 and the surname in C7, both without \
             the space.",
            "Dal nome in C4, ricava il nome in C6 e il cognome in C7, entrambi senza lo spazio.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Whole name", "Nome e cognome"),
            input("C4", "Name", ["Ada Rossi"], Text(NAMES)),
            note(
                "D4:I4",
                "Try your own: two words, with one space between them.",
                "Prova con il tuo: due parole, con uno spazio in mezzo.",
            ),
            label("B6", "First name", "Nome"),
            answer("C6", r#"LEFT(C4,FIND(" ",C4)-1)"#).shown_as(Words),
            label("B7", "Surname", "Cognome"),
            answer("C7", r#"RIGHT(C4,LEN(C4)-FIND(" ",C4))"#).shown_as(Words),
        ],
        highlight: None,
        hints: [
            words(
                "The first name has one character fewer than the place of the space. The surname \
                 has all the characters, less that place.",
                "Il nome ha un carattere in meno del posto dello spazio. Il cognome ha tutti i \
                 caratteri, meno quel posto.",
            ),
            words(
                "Fill the gaps: `=LEFT(C4,GAP-1)` and `=RIGHT(C4,LEN(C4)-GAP)`",
                "Completa: `=LEFT(C4,GAP-1)` e `=RIGHT(C4,LEN(C4)-GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                r#"ISERROR(FIND(" ",C4))"#,
                "The yellow cell needs two words, with a space between them.",
                "Nella cella gialla servono due parole, con uno spazio in mezzo.",
            ),
            mistake(
                r#"OR(RIGHT(C6,1)=" ",LEFT(C7,1)=" ")"#,
                "It looks right, but the space is still there. Keep one character fewer.",
                "Sembra giusto, ma lo spazio c'è ancora. Tieni un carattere in meno.",
            ),
            mistake(
                r#"C7=RIGHT(C4,FIND(" ",C4))"#,
                "FIND counts from the left, and RIGHT from the right. Take the place of the space \
                 away from the length.",
                "TROVA conta da sinistra, DESTRA da destra. Togli dalla lunghezza il posto dello \
                 spazio.",
            ),
        ],
    }
}
