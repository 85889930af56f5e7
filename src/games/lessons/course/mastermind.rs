//! Mastermind's formulas, as Luigi Avini found them.

use super::{NARROW, mistake};
use crate::games::lessons::cells::{answer, example, given, input, label, note, steps};
use crate::games::lessons::words::words;
use crate::games::lessons::{Allowed, Lesson};

const COLOUR: Allowed = Allowed::Whole(1, 6);

/// The colours that the secret in C4:F4 and the guess in C5:F5 have in common, then `rest`.
macro_rules! in_common {
    ($rest:literal) => {
        concat!(
            "SUM(MIN(COUNTIF(C4:F4,1),COUNTIF(C5:F5,1)),MIN(COUNTIF(C4:F4,2),COUNTIF(C5:F5,2)),",
            "MIN(COUNTIF(C4:F4,3),COUNTIF(C5:F5,3)),MIN(COUNTIF(C4:F4,4),COUNTIF(C5:F5,4)),",
            "MIN(COUNTIF(C4:F4,5),COUNTIF(C5:F5,5)),MIN(COUNTIF(C4:F4,6),COUNTIF(C5:F5,6)))",
            $rest
        )
    };
}

pub fn count() -> Lesson {
    Lesson {
        id: "Count",
        tab: words("5 Count", "5 Conta"),
        title: words("Count with COUNTIF", "Conta con CONTA.SE"),
        teaching: words(
            "COUNTIF takes two things, with a comma between them: where to look, and what to look \
             for. `=COUNTIF(C4:F4,2)` counts the cells of C4:F4 that hold a 2. Try it in a free \
             cell.\nWhat to look for can also come from a cell. Both games are made mostly of \
             this one function.",
            "CONTA.SE vuole due cose, separate da un punto e virgola: dove cercare e che cosa \
             cercare. `=COUNTIF(C4:F4,2)` conta le celle di C4:F4 che contengono un 2. Provala in \
             una cella libera.\nAnche ciò che cerchi può venire da una cella. I due giochi sono \
             fatti quasi solo di questa funzione.",
        ),
        task: words(
            "In C7, count how many times the code has the colour in C5. It must still be right \
             when you change C5.",
            "In C7, conta quante volte il codice contiene il colore scritto in C5. Deve restare \
             giusta anche se cambi C5.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Code", "Codice"),
            input("C4:F4", "Code", [5, 2, 5, 5], COLOUR),
            label("B5", "Colour to count", "Colore da contare"),
            input("C5", "Colour", [5], COLOUR),
            label("B7", "How many times", "Quante volte"),
            answer("C7", "COUNTIF(C4:F4,C5)"),
        ],
        highlight: None,
        hints: [
            words(
                "Start from the example, and put the address of a cell where it has the number 2.",
                "Parti dall'esempio e metti l'indirizzo di una cella al posto del numero 2.",
            ),
            words(
                "Put an address in the gap: `=COUNTIF(C4:F4,GAP)`",
                "Metti un indirizzo al posto dei puntini: `=COUNTIF(C4:F4,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C7=0",
                "It finds nothing. Write C5 without quotes, or it looks for the text \"C5\".",
                "Non trova nulla. Scrivi C5 senza virgolette, altrimenti cerca il testo \"C5\".",
            ),
            mistake(
                "C7=COUNTIF(C4:F4,2)",
                "That counts the 2s, as the example does. Count the colour in C5.",
                "Così conti i 2, come nell'esempio. Conta il colore scritto in C5.",
            ),
        ],
    }
}

pub fn dice() -> Lesson {
    Lesson {
        id: "Dice",
        tab: words("6 Dice", "6 Dadi"),
        title: words("Dice from RAND and FLOOR", "Dadi con CASUALE e ARROTONDA.DIFETTO"),
        teaching: words(
            "`=RAND()` gives a number by chance, from 0 up to 1: it can be 0, but never 1. Times \
             10, it runs from 0 to 9.999…\nFLOOR rounds down: `=FLOOR(7.8,1)` is 7, where the 1 \
             means \"to a whole number\". So `=FLOOR(RAND()*10,1)` is one of the ten digits from \
             0 to 9, all equally likely. Luigi Avini drew the colours of his Mastermind's secret \
             in this way.\nA number that keeps changing cannot be checked. So the yellow cell C5 \
             stands in for RAND: it holds one number that RAND might give. When your formula is \
             right, try it in a free cell with `RAND()` in place of C5, and it rolls.",
            "`=RAND()` dà un numero a caso tra 0 e 1: può essere 0, ma mai 1. Moltiplicato per \
             10, va da 0 a 9,999…\nARROTONDA.DIFETTO arrotonda verso il basso: `=FLOOR(7.8,1)` fa \
             7, dove l'1 vuol dire «a un numero intero». Così `=FLOOR(RAND()*10,1)` è una delle \
             dieci cifre da 0 a 9, tutte ugualmente probabili. Luigi Avini estraeva così i colori \
             del suo Mastermind.\nUn numero che cambia sempre non si può verificare. Perciò la \
             cella gialla C5 fa le veci di CASUALE: contiene uno dei numeri che potrebbe dare. \
             Quando la formula è giusta, provala in una cella libera con `RAND()` al posto di C5: \
             il dado rotola.",
        ),
        task: words(
            "In C7, turn the number in C5 into a fair die: 1 for the lowest numbers, up to 6 for \
             the highest. Read C5, not RAND().",
            "In C7, trasforma il numero di C5 in un dado non truccato: 1 per i numeri più bassi, \
             fino a 6 per i più alti. Leggi C5, non CASUALE().",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "RAND(), live", "CASUALE(), dal vivo"),
            example("C4", "RAND()"),
            note(
                "D4:P4",
                "Only to look at. It changes whenever you type anything.",
                "Solo da guardare. Cambia ogni volta che scrivi qualcosa.",
            ),
            label("B5", "Suppose that it gave", "Supponi che abbia dato"),
            input("C5", "Random", [0.88], Allowed::Fraction),
            note(
                "D5:P5",
                "Your formula reads this one. Type others here: 0 must give 1, and 0.999 must give \
                 6.",
                "La tua formula legge questo. Scrivine altri: 0 deve dare 1, e 0,999 deve dare 6.",
            ),
            label("B7", "The die shows", "Il dado segna"),
            answer("C7", "FLOOR(C5*6,1)+1"),
        ],
        highlight: None,
        hints: [
            words(
                "Six faces need times 6, not times 10. Rounded down, that gives 0 to 5: what is \
                 left to do?",
                "Per sei facce si moltiplica per 6, non per 10. Arrotondando per difetto ottieni \
                 da 0 a 5: che cosa resta da fare?",
            ),
            words("Fill the gaps: `=FLOOR(C5*GAP,1)+GAP`", "Completa: `=FLOOR(C5*GAP,1)+GAP`"),
        ],
        mistakes: vec![
            mistake(
                "C7=INT(C5*6)",
                "One too low. Does your die go from 1 to 6? Try 0 in the yellow cell.",
                "Uno di meno. Il tuo dado va da 1 a 6? Prova con 0 nella cella gialla.",
            ),
            mistake(
                "C7<>INT(C7)",
                "A die shows whole numbers: round down.",
                "Un dado segna numeri interi: arrotonda per difetto.",
            ),
        ],
    }
}

pub fn exact() -> Lesson {
    Lesson {
        id: "Exact",
        tab: words("7 Exact", "7 Esatti"),
        title: words("Mastermind: the exact pegs", "Mastermind: i chiodini bianchi"),
        teaching: words(
            "A guess earns an exact peg for each colour that is right and in the right place. \
             With the secret 1 2 3 4, the guess 1 3 2 2 earns one, for its 1.\nA hard formula is \
             easier in steps, each in cells of its own. Luigi's first step was to subtract: two \
             colours are the same only when their difference is 0.",
            "Nel Mastermind di Luigi, un tentativo guadagna un chiodino bianco per ogni colore \
             giusto al posto giusto. Con il segreto 1 2 3 4, il tentativo 1 3 2 2 ne guadagna \
             uno, per l'1.\nUna formula difficile diventa facile a passaggi, ognuno nelle sue \
             celle. Il primo passaggio di Luigi era una sottrazione: due colori sono uguali \
             proprio quando la loro differenza è 0.",
        ),
        task: words(
            "Put the four differences in the grey cells C7:F7. Then, in C9, use them to count the \
             exact pegs.",
            "Metti le quattro differenze nelle celle grigie C7:F7. Poi, in C9, usale per contare \
             i chiodini bianchi.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Secret", "Segreto"),
            input("C4:F4", "Secret", [3, 6, 6, 1], COLOUR),
            label("B5", "Guess", "Tentativo"),
            input("C5:F5", "Guess", [3, 1, 6, 1], COLOUR),
            label("B7", "Secret minus guess", "Segreto meno tentativo"),
            steps("C7:F7"),
            note(
                "G7:P7",
                "For your first step, as in lesson 2.",
                "Per il primo passaggio, come nella lezione 2.",
            ),
            label("B9", "Exact pegs", "Chiodini bianchi"),
            answer("C9", "SUMPRODUCT(--(C4:F4=C5:F5))"),
        ],
        highlight: None,
        hints: [
            words(
                "Every exact peg leaves a 0 among the differences. Lesson 5 has a function that \
                 counts.",
                "Ogni chiodino bianco lascia uno 0 tra le differenze. Nella lezione 5 c'è una \
                 funzione che conta.",
            ),
            words(
                "Copy `=C4-C5` along the grey cells. Then fill the gaps: `=COUNTIF(GAP,GAP)`",
                "Copia `=C4-C5` nelle celle grigie. Poi completa: `=COUNTIF(GAP,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C9=SUM(C4:F4)-SUM(C5:F5)",
                "That adds the differences up. Count how many of them are 0.",
                "Così sommi le differenze. Conta invece quante sono 0.",
            ),
            mistake(
                "C9=SUMPRODUCT(--(C4:F4<>C5:F5))",
                "Those are the places that differ. Count the places that are the same.",
                "Questi sono i posti diversi. Conta quelli uguali.",
            ),
        ],
    }
}

pub fn misplaced() -> Lesson {
    Lesson {
        id: "Misplaced",
        tab: words("8 Misplaced", "8 Fuori posto"),
        title: words("Mastermind: the misplaced pegs", "Mastermind: i chiodini neri"),
        teaching: words(
            "A right colour in the wrong place earns a misplaced peg, but no place earns twice. \
             With the secret 1 2 3 4, the guess 1 3 2 2 earns one exact peg and two misplaced: \
             the 3, and only one of the 2s, because the secret has only one.\nLuigi's idea: count \
             each colour in the secret and in the guess. The smaller count is how many of it they \
             share, in any place.",
            "Un colore giusto al posto sbagliato vale un chiodino nero, ma nessun posto conta due \
             volte. Con il segreto 1 2 3 4, il tentativo 1 3 2 2 ha un chiodino bianco e due \
             neri: il 3 e uno solo dei 2, perché il segreto ne ha uno solo.\nL'idea di Luigi: \
             conta ogni colore nel segreto e nel tentativo. Il conto minore dice quanti ne hanno \
             in comune, in qualunque posto.",
        ),
        task: words(
            "Fill the grey rows. Then, in C13, count the misplaced pegs. Careful: are all the \
             colours in common misplaced?",
            "Riempi le righe grigie. Poi, in C13, conta i chiodini neri. Attenzione: i colori in \
             comune sono tutti fuori posto?",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Secret", "Segreto"),
            input("C4:F4", "Secret", [1, 2, 2, 5], COLOUR),
            label("B5", "Guess", "Tentativo"),
            input("C5:F5", "Guess", [2, 2, 1, 1], COLOUR),
            label("B7", "Colour", "Colore"),
            given("C7:H7", 1..=6),
            label("B8", "Times in the secret", "Volte nel segreto"),
            steps("C8:H8"),
            note(
                "I8:P8",
                "Count the colour above (lesson 5). To copy it, put $ on the range (lesson 3).",
                "Conta il colore qui sopra (lezione 5). Per copiare, usa i $ (lezione 3).",
            ),
            label("B9", "Times in the guess", "Volte nel tentativo"),
            steps("C9:H9"),
            label("B10", "The smaller of the two", "Il minore dei due"),
            steps("C10:H10"),
            note(
                "I10:P10",
                "Of the two counts above it (lesson 4).",
                "Dei due conti qui sopra (lezione 4).",
            ),
            label("B11", "Secret minus guess", "Segreto meno tentativo"),
            steps("C11:F11"),
            note(
                "G11:P11",
                "To find the exact pegs (lesson 7).",
                "Per trovare i chiodini bianchi (lezione 7).",
            ),
            label("B13", "Misplaced pegs", "Chiodini neri"),
            answer("C13", in_common!("-SUMPRODUCT(--(C4:F4=C5:F5))")),
        ],
        highlight: None,
        hints: [
            words(
                "Start the first grey row with `=COUNTIF($C$4:$F$4,C7)` and the second in the \
                 same way. In C10 put `=MIN(C8,C9)`. Copy all three to the right.",
                "Comincia la prima riga grigia con `=COUNTIF($C$4:$F$4,C7)` e la seconda allo \
                 stesso modo. In C10 metti `=MIN(C8,C9)`. Copiale tutte e tre verso destra.",
            ),
            words(
                "Add up the smaller counts, then take away the exact pegs: \
                 `=SUM(GAP)-COUNTIF(GAP,0)`",
                "Somma i conti minori, poi togli i chiodini bianchi: `=SUM(GAP)-COUNTIF(GAP,0)`",
            ),
        ],
        mistakes: vec![
            mistake(
                in_common!("=C13"),
                "Nearly: those are all the colours in common, and some of them are in the right \
                 place.",
                "Quasi: questi sono tutti i colori in comune, e alcuni sono al posto giusto.",
            ),
            mistake(
                "AND(COUNT(C8:H8)=6,COUNT(C9:H9)=6,OR(SUM(C8:H8)<>4,SUM(C9:H9)<>4))",
                "Each row of counts should add up to 4. Did the range move when you copied it? \
                 Hold it with $.",
                "Ogni riga di conti deve dare 4 in tutto. L'intervallo si è spostato nella copia? \
                 Bloccalo con i $.",
            ),
        ],
    }
}
