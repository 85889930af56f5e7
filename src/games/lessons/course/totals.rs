//! Totals and counts of what meets a condition.

use super::{NARROW, WIDE, mistake};
use crate::games::lessons::Allowed::{Choice, Whole};
use crate::games::lessons::Lesson;
use crate::games::lessons::cells::{answer, given, input, label};
use crate::games::lessons::words::words;

pub fn sum_if() -> Lesson {
    const FRIENDS: &[&str] = &["Ada", "Bruno", "Carla"];
    let payers = ["Bruno", "Carla", "Ada", "Bruno", "Ada", "Carla"];
    Lesson {
        id: "SumIf",
        tab: words("18 Totals", "18 Totali"),
        title: words("Totals with SUMIF", "Totali con SOMMA.SE"),
        teaching: words(
            "SUMIF is COUNTIF with a third thing: where to look, what to look for, and what to add \
             up. `=SUMIF(C4:H4,\"Ada\",C5:H5)` finds each Ada in row 4, and adds up the amounts \
             under them.",
            "SOMMA.SE è CONTA.SE con una cosa in più: dove cercare, che cosa cercare e che cosa \
             sommare. `=SUMIF(C4:H4,\"Ada\",C5:H5)` trova ogni Ada nella riga 4, e somma gli \
             importi che ci sono sotto.",
        ),
        task: words(
            "Three friends share the costs of a trip. In C8, give what the friend named in C7 has \
             paid in all. Then copy it for the other two.",
            "Tre amici dividono le spese di una gita. In C8, calcola quanto ha pagato in tutto chi \
             è scritto in C7. Poi copia la formula per gli altri due.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Who paid", "Chi ha pagato"),
            input("C4:H4", "Payers", payers, Choice(FRIENDS)),
            label("B5", "How much", "Quanto"),
            input("C5:H5", "Amounts", [12, 30, 8, 25, 14, 6], Whole(1, 99)),
            label("B7", "Friend", "Amico"),
            given("C7:E7", FRIENDS.iter().copied()),
            label("B8", "Paid in all", "In tutto"),
            answer("C8:E8", "SUMIF($C$4:$H$4,C7,$C$5:$H$5)"),
        ],
        highlight: None,
        hints: [
            words(
                "Read the name from C7, so that it changes in each copy. The two ranges must not \
                 change, so they need $ (lesson 3).",
                "Leggi il nome da C7, così cambia in ogni copia. I due intervalli non devono \
                 cambiare, quindi vogliono i $ (lezione 3).",
            ),
            words(
                "In C8, fill the gaps and copy: `=SUMIF($C$4:$H$4,GAP,GAP)`",
                "In C8, completa e poi copia: `=SUMIF($C$4:$H$4,GAP,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "AND(COUNT(C8:E8)>0,SUM(C8:E8)=0)",
                "It adds up nothing. The names come first, then the name to look for, then the \
                 amounts.",
                "Non somma nulla. Prima vanno i nomi, poi il nome da cercare, poi gli importi.",
            ),
            mistake(
                "COUNTIF(C8:E8,SUMIF(C4:H4,C7,C5:H5))=3",
                "Everyone has Ada's total. Read the name from C7, without $.",
                "Tutti hanno il totale di Ada. Leggi il nome da C7, senza $.",
            ),
            mistake(
                "C8=SUMIF(C4:H4,C7,C5:H5)",
                "The first is right, but the ranges moved in its copies. Hold both with $.",
                "La prima è giusta, ma nelle copie gli intervalli si sono spostati. Bloccali \
                 entrambi con i $.",
            ),
        ],
    }
}

pub fn criterion() -> Lesson {
    Lesson {
        id: "Criterion",
        tab: words("19 Above", "19 Soglia"),
        title: words("Count above a limit", "Conta sopra una soglia"),
        teaching: words(
            "What COUNTIF and SUMIF look for can be a comparison, written as text: \
             `=COUNTIF(C4:I4,\"<20\")` counts the numbers below 20.\nBetween quotes, an address is \
             only letters. To use a cell's value, close the quotes and join it on with &: if C5 \
             holds 25, then `\"<\"&C5` is the text <25.",
            "Ciò che CONTA.SE e SOMMA.SE cercano può essere un confronto, scritto come testo: \
             `=COUNTIF(C4:I4,\"<20\")` conta i numeri minori di 20.\nTra virgolette, un indirizzo \
             è solo testo. Per usare il valore di una cella, chiudi le virgolette e attaccalo con \
             &: se C5 contiene 25, `\"<\"&C5` è il testo <25.",
        ),
        task: words(
            "In C7, count the days that were warmer than the limit in C5. A day exactly at the \
             limit does not count.",
            "In C7, conta i giorni più caldi della soglia in C5. Un giorno proprio uguale alla \
             soglia non conta.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "A week's temperatures", "Gradi in una settimana"),
            input("C4:I4", "Temperatures", [22, 25, 28, 31, 27, 19, 26], Whole(-10, 45)),
            label("B5", "Limit", "Soglia"),
            input("C5", "Limit", [25], Whole(-10, 45)),
            label("B7", "Warmer days", "Giorni più caldi"),
            answer("C7", r#"COUNTIF(C4:I4,">"&C5)"#),
        ],
        highlight: None,
        hints: [
            words(
                "Warmer is >. Only that sign goes between the quotes; then come & and the address.",
                "Più caldo è >. Tra le virgolette va solo quel segno; poi vengono & e l'indirizzo.",
            ),
            words(
                "Fill the gaps: `=COUNTIF(GAP,\">\"&GAP)`",
                "Completa: `=COUNTIF(GAP,\">\"&GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C7=0",
                "It finds nothing. Is C5 inside the quotes? Close them after the sign, and join C5 \
                 on with &.",
                "Non trova nulla. C5 è dentro le virgolette? Chiudile dopo il segno, e attacca C5 \
                 con &.",
            ),
            mistake(
                r#"C7=COUNTIF(C4:I4,">="&C5)"#,
                "That counts the days at the limit too. Use > rather than >=.",
                "Così conti anche i giorni uguali alla soglia. Usa > invece di >=.",
            ),
            mistake(
                r#"C7=COUNTIF(C4:I4,"<"&C5)"#,
                "Those are the colder days. Turn the sign round.",
                "Questi sono i giorni più freddi. Gira il segno.",
            ),
        ],
    }
}
