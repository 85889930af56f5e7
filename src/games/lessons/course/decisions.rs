//! Formulas that choose.

use super::{NARROW, WIDE, mistake};
use crate::Value;
use crate::games::lessons::Allowed::{Mark, Whole, WholeOrEmpty};
use crate::games::lessons::Lesson;
use crate::games::lessons::NumberFormat::{Money, Words};
use crate::games::lessons::cells::{answer, input, label, note};
use crate::games::lessons::words::words;

pub fn if_() -> Lesson {
    Lesson {
        id: "If",
        tab: words("15 If", "15 Se"),
        title: words("Choose with IF", "Scegli con SE"),
        teaching: words(
            "A comparison asks a question, and its answer is TRUE or FALSE. The signs are = and <> \
             (equal, different), < and > (less, more), <= and >= (at most, at least).\nIF takes a \
             question, the result for yes and the result for no: `=IF(C7>100,10,0)` is 10 when C7 \
             is more than 100, and otherwise 0. A result can also be an address or a calculation.",
            "Un confronto fa una domanda, e la risposta è VERO o FALSO. I segni sono = e <> \
             (uguale, diverso), < e > (minore, maggiore), <= e >= (al massimo, almeno).\nSE vuole \
             una domanda, il risultato per il sì e quello per il no: `=IF(C7>100,10,0)` fa 10 \
             quando C7 supera 100, altrimenti 0. Un risultato può anche essere un indirizzo o un \
             calcolo.",
        ),
        task: words(
            "Delivery costs 0 for an order of at least the amount in C4. Any other order pays the \
             fee in C5. Give the cost of delivery in C8, and copy it to the other orders.",
            "La consegna costa 0 per un ordine di almeno l'importo in C4. Gli altri ordini pagano \
             la tariffa in C5. Calcola in C8 il costo della consegna, e copia la formula per gli \
             altri ordini.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Free from", "Gratis a partire da"),
            input("C4", "Free", [50], Whole(20, 80)),
            label("B5", "Fee", "Tariffa"),
            input("C5", "Fee", [6], Whole(1, 15)),
            label("B7", "Order", "Ordine"),
            input("C7:F7", "Orders", [32, 75, 50, 49], Whole(1, 120)),
            label("B8", "Delivery", "Consegna"),
            answer("C8:F8", "IF(C7>=$C$4,0,$C$5)"),
        ],
        highlight: None,
        hints: [
            words(
                "The question is whether C7 is at least C4. Every copy reads the same C4 and C5, \
                 so they need $ (lesson 3).",
                "La domanda è se C7 vale almeno C4. Ogni copia legge le stesse C4 e C5, che quindi \
                 vogliono i $ (lezione 3).",
            ),
            words(
                "In C8, fill the gaps and copy: `=IF(C7>=$C$4,GAP,GAP)`",
                "In C8, completa e poi copia: `=IF(C7>=$C$4,GAP,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                r#"SUMPRODUCT(ISTEXT(C8:F8)*(C8:F8="0"))>0"#,
                "Between quotes, 0 is text. A number goes without them.",
                "Tra virgolette, 0 è un testo. Un numero si scrive senza.",
            ),
            mistake(
                "AND(C7<>C4,C8=IF(C7>=C4,C5,0))",
                "The other way round: the result for yes comes first, then the result for no.",
                "Al contrario: prima viene il risultato per il sì, poi quello per il no.",
            ),
            mistake(
                "SUMPRODUCT((C7:F7=C4)*(C8:F8=C5))>0",
                "An order of exactly that amount is free too. \"At least\" is >=.",
                "È gratis anche un ordine proprio di quell'importo. «Almeno» si scrive >=.",
            ),
            mistake(
                "C8=IF(C7>=C4,0,C5)",
                "The first is right, but not its copies. Hold C4 and C5 still with $.",
                "La prima è giusta, le copie no. Blocca C4 e C5 con i $.",
            ),
        ],
    }
}

pub fn and() -> Lesson {
    Lesson {
        id: "And",
        tab: words("16 And", "16 E"),
        title: words("Two conditions: AND", "Due condizioni: E"),
        teaching: words(
            "AND is TRUE only when every question in it is: `=AND(C4>0,C4<10)`. It is also how to \
             say \"between\". A spreadsheet takes 0<C4<10 without complaint, but it does not mean \
             what it does in mathematics.\nAND fits where IF wants its question. A result that is \
             text goes between double quotes: `=IF(C4>17,\"adult\",\"child\")`.",
            "La funzione E dà VERO solo se sono vere tutte le sue domande: `=AND(C4>0,C4<10)`. È \
             anche il modo di dire «compreso tra». Un foglio elettronico accetta 0<C4<10 senza \
             protestare, ma non vuol dire quello che vuol dire in matematica.\nE può stare dove SE \
             vuole la domanda. Un risultato che è un testo va tra virgolette: \
             `=IF(C4>17,\"adulto\",\"minore\")`.",
        ),
        task: words(
            "A youth ticket is for ages 14 to 25, both included. In C5, show OK if this person may \
             have one and NO if not. Then copy it for the others.",
            "Il biglietto giovani vale dai 14 ai 25 anni compresi. In C5, mostra OK se questa \
             persona può averlo e NO se non può. Poi copia la formula per le altre.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Age", "Età"),
            input("C4:G4", "Ages", [19, 9, 14, 25, 26], Whole(1, 99)),
            label("B5", "Youth ticket", "Biglietto giovani"),
            answer("C5:G5", r#"IF(AND(C4>=14,C4<=25),"OK","NO")"#).shown_as(Words),
        ],
        highlight: None,
        hints: [
            words(
                "There are two questions, and each names the cell: is C4 at least 14, and is C4 at \
                 most 25?",
                "Le domande sono due, e ognuna nomina la cella: C4 vale almeno 14? E C4 vale al \
                 massimo 25?",
            ),
            words(
                "In C5, fill the gaps and copy: `=IF(AND(GAP,GAP),\"OK\",\"NO\")`",
                "In C5, completa e poi copia: `=IF(AND(GAP,GAP),\"OK\",\"NO\")`",
            ),
        ],
        mistakes: vec![
            mistake(
                "ISLOGICAL(C5)",
                "That is the question. Put it inside an IF, to get OK or NO.",
                "Questa è la domanda. Mettila dentro un SE, per ottenere OK o NO.",
            ),
            mistake(
                r#"OR(COUNTIF(C5:G5,"OK")=5,COUNTIF(C5:G5,"NO")=5)"#,
                "Everyone gets the same. 14<=C4<=25 does not work: ask two questions, inside AND.",
                "Tutti hanno la stessa risposta. 14<=C4<=25 non funziona: fai due domande, dentro E.",
            ),
            mistake(
                r#"SUMPRODUCT(((C4:G4=14)+(C4:G4=25))*(C5:G5="NO"))>0"#,
                "14 and 25 are included: use >= and <=.",
                "14 e 25 sono compresi: usa >= e <=.",
            ),
        ],
    }
}

pub fn or() -> Lesson {
    Lesson {
        id: "Or",
        tab: words("17 Or", "17 O"),
        title: words("One is enough: OR", "Ne basta una: O"),
        teaching: words(
            "OR is TRUE when at least one question in it is: `=OR(C4=1,C4=2,C4=3)`. Each question \
             is written out in full, with its own cell and its own sign.\nA question can be about \
             text, which goes between double quotes: `=C5=\"x\"`. Capitals make no difference.",
            "La funzione O dà VERO se è vera almeno una delle sue domande: `=OR(C4=1,C4=2,C4=3)`. \
             Ogni domanda si scrive per intero, con la sua cella e il suo segno.\nUna domanda può \
             riguardare un testo, che va tra virgolette: `=C5=\"x\"`. Le maiuscole non contano.",
        ),
        task: words(
            "A cinema ticket costs 5 for anyone who is under 12, or 65 or over, or has a card. \
             Everyone else pays 9. Give the price in C6, and copy it for the others.",
            "Il biglietto del cinema costa 5 per chi ha meno di 12 anni, o almeno 65, o ha la \
             tessera. Tutti gli altri pagano 9. Calcola il prezzo in C6, e copia la formula per \
             gli altri.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Age", "Età"),
            input("C4:G4", "Ages", [8, 12, 30, 44, 65], Whole(1, 99)),
            label("B5", "Card", "Tessera"),
            input("C5:G5", "Cards", ["", "", "x", "", ""], Mark("x")),
            note("H5:P5", "x means yes.", "x vuol dire sì."),
            label("B6", "Price", "Prezzo"),
            answer("C6:G6", r#"IF(OR(C4<12,C4>=65,C5="x"),5,9)"#),
        ],
        highlight: None,
        hints: [
            words(
                "Three questions go inside OR: two about the age in C4, and one about the card in \
                 C5.",
                "Dentro O vanno tre domande: due sull'età in C4 e una sulla tessera in C5.",
            ),
            words(
                "In C6, fill the gaps and copy: `=IF(OR(C4<12,GAP,GAP),GAP,GAP)`",
                "In C6, completa e poi copia: `=IF(OR(C4<12,GAP,GAP),GAP,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "COUNTIF(C6:G6,9)=5",
                "Nobody gets the lower price. Nobody is both under 12 and over 65: one reason is \
                 enough, so use OR.",
                "Nessuno ha il prezzo ridotto. Nessuno ha meno di 12 anni e più di 65: basta un \
                 motivo, quindi usa O.",
            ),
            mistake(
                r#"SUMPRODUCT((C5:G5="x")*(C6:G6=9))>0"#,
                "Someone with a card pays the full price. Ask about row 5 too.",
                "Qualcuno con la tessera paga il prezzo intero. Fai una domanda anche sulla riga 5.",
            ),
            mistake(
                r#"SUMPRODUCT((C4:G4=65)*(C6:G6=9)+(C4:G4=12)*(C5:G5="")*(C6:G6=5))>0"#,
                "Look at the edges: 12 is not under 12, and 65 is \"65 or over\".",
                "Guarda i confini: 12 non è «meno di 12», mentre 65 è «almeno 65».",
            ),
        ],
    }
}

pub fn errors() -> Lesson {
    let people = [4.into(), 0.into(), 3.into(), Value::Blank];
    Lesson {
        id: "Errors",
        tab: words("27 Errors", "27 Errori"),
        title: words("When a formula gives an error", "Quando una formula dà errore"),
        teaching: words(
            "An error value says what went wrong: `#DIV/0!` is a division by zero or by an empty \
             cell, `#N/A` a search that found nothing, `#VALUE!` text where a number was needed, \
             and `#NAME?` a misspelt name.\nIFERROR takes a calculation, and what to show if it \
             fails: `=IFERROR(1/0,\"none\")`. It hides your own slips too, so get the calculation \
             right first, and wrap it afterwards.",
            "Un valore di errore dice che cosa è andato storto: `#DIV/0!` è una divisione per zero \
             o per una cella vuota, `#N/A` una ricerca che non ha trovato nulla, `#VALUE!` un \
             testo dove serviva un numero, `#NAME?` un nome scritto male.\nSE.ERRORE vuole un \
             calcolo, e che cosa mostrare se non riesce: `=IFERROR(1/0,\"niente\")`. Nasconde \
             anche le tue sviste, quindi prima fai funzionare il calcolo, e solo dopo racchiudilo.",
        ),
        task: words(
            "In C6, share the bill among the people at the table. Where there is nobody, show a \
             dash, \"-\", and no error. Then copy it for the other tables.",
            "In C6, dividi il conto tra le persone al tavolo. Dove non c'è nessuno mostra un \
             trattino, \"-\", invece di un errore. Poi copia la formula per gli altri tavoli.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Bill", "Conto"),
            input("C4:F4", "Bills", [62, 20, 45, 18], Whole(1, 200)).shown_as(Money),
            label("B5", "People", "Persone"),
            input("C5:F5", "People", people, WholeOrEmpty(0, 8)),
            label("B6", "Each pays", "A testa"),
            answer("C6:F6", r#"IFERROR(C4/C5,"-")"#).shown_as(Money),
        ],
        highlight: None,
        hints: [
            words(
                "Write the division alone, copy it, and see where it fails. Then put IFERROR round \
                 it. Do not round the result.",
                "Scrivi solo la divisione, copiala e guarda dove non riesce. Poi racchiudila in \
                 SE.ERRORE. Non arrotondare il risultato.",
            ),
            words(
                "In C6, fill the gaps and copy: `=IFERROR(GAP/GAP,\"-\")`",
                "In C6, completa e poi copia: `=IFERROR(GAP/GAP,\"-\")`",
            ),
        ],
        mistakes: vec![
            mistake(
                "AND(C6=C4/C5,SUMPRODUCT(--ISERROR(C6:F6))>0)",
                "The division is right, and fails where there is nobody. Now put IFERROR round it.",
                "La divisione è giusta, e non riesce dove non c'è nessuno. Ora racchiudila in \
                 SE.ERRORE.",
            ),
            mistake(
                r#"COUNTIF(C6:F6,"-")=4"#,
                "Every table has a dash: IFERROR is hiding a slip. Take it off and look at the error.",
                "Ogni tavolo ha un trattino: SE.ERRORE nasconde una svista. Toglilo e guarda \
                 l'errore.",
            ),
            mistake(
                "COUNTIF(C6:F6,0)>0",
                "A 0 would say that the meal is free. Show the text \"-\".",
                "Uno 0 direbbe che il pasto è gratis. Mostra il testo \"-\".",
            ),
        ],
    }
}
