//! References, copying, and the first functions.

use super::{NARROW, mistake};
use crate::games::lessons::Allowed::Whole;
use crate::games::lessons::Lesson;
use crate::games::lessons::cells::{answer, given, input, label, note};
use crate::games::lessons::words::words;

pub fn reference() -> Lesson {
    Lesson {
        id: "Reference",
        tab: words("1 Cells", "1 Celle"),
        title: words("A formula reads cells", "Una formula legge le celle"),
        teaching: words(
            "Every cell has an address: its column's letter, then its row's number. The first \
             yellow cell is C4.\nA formula starts with = and calculates with addresses: `=C4+C5` \
             adds two cells, and does it again whenever one changes. Use - to subtract, * to \
             multiply and / to divide.",
            "Ogni cella ha un indirizzo: la lettera della colonna, poi il numero della riga. La \
             prima cella gialla è C4.\nUna formula comincia con = e fa i conti con gli indirizzi: \
             `=C4+C5` somma due celle, e rifà la somma ogni volta che una cambia. Usa - per \
             sottrarre, * per moltiplicare e / per dividere.",
        ),
        task: words(
            "A minefield is a grid of squares, and some hide a mine. Click C8, type a formula for \
             how many squares have no mine, and press Enter.",
            "Un campo minato è una griglia di caselle, e alcune nascondono una mina. Fai clic su \
             C8, scrivi una formula che dica quante caselle sono senza mina e premi Invio.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Width of the field", "Larghezza del campo"),
            input("C4", "Width", [8], Whole(4, 30)),
            label("B5", "Height of the field", "Altezza del campo"),
            input("C5", "Height", [5], Whole(4, 30)),
            label("B6", "Mines", "Mine"),
            input("C6", "Mines", [3], Whole(1, 15)),
            note(
                "E4:P6",
                "The Name Box, above column A, tells which cell you are in. A cell can have a name \
                 as well as an address, and then the box shows the name: click C4 and it says \
                 Reference_Width. A formula takes either. To go to a cell, type its address in the \
                 box and press Enter.",
                "La Casella del nome, sopra la colonna A, dice in quale cella sei. Oltre \
                 all'indirizzo una cella può avere un nome, e allora vedi quello: fai clic su C4 e \
                 compare Reference_Width. In una formula vanno bene entrambi. Per andare a una \
                 cella, scrivi lì il suo indirizzo e premi Invio.",
            ),
            label("B8", "Safe squares", "Caselle senza mina"),
            answer("C8", "C4*C5-C6"),
        ],
        highlight: None,
        hints: [
            words(
                "Width times height is the number of squares. Write the addresses of the yellow \
                 cells, not the numbers in them.",
                "Larghezza per altezza dà il numero delle caselle. Scrivi gli indirizzi delle \
                 celle gialle, non i numeri che contengono.",
            ),
            words(
                "Put an address in each gap: `=C4*GAP-GAP`",
                "Metti un indirizzo al posto dei puntini: `=C4*GAP-GAP`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C8=C4*C5",
                "That is every square. Now take away the mines.",
                "Queste sono tutte le caselle. Ora togli le mine.",
            ),
            mistake(
                "C8=C4+C5-C6",
                "The squares are the width times the height, not their sum. Multiply with *.",
                "Le caselle sono larghezza per altezza, non la loro somma. Moltiplica con *.",
            ),
        ],
    }
}

pub fn relative() -> Lesson {
    Lesson {
        id: "Relative",
        tab: words("2 Copy", "2 Copia"),
        title: words("Copy a formula", "Copia una formula"),
        teaching: words(
            "In Mastermind you guess a secret code of four colours, written as numbers from 1 to \
             6. You need the same calculation four times, but you type it once.\nWhen you copy a \
             formula, its addresses move with it: `=C4+C5`, copied one cell to the right, becomes \
             `=D4+D5`. They are called relative references.",
            "A Mastermind devi indovinare un codice segreto di quattro colori, scritti con i \
             numeri da 1 a 6. Lo stesso calcolo serve quattro volte, ma lo scrivi una \
             sola.\nQuando copi una formula, i suoi indirizzi si spostano con lei: `=C4+C5`, \
             copiata una cella a destra, diventa `=D4+D5`. Si chiamano riferimenti relativi.",
        ),
        task: words(
            "In C7, take the guess's first colour away from the secret's. Then click C7, press \
             Ctrl+C, drag over D7:F7 (the other three blue cells) and press Ctrl+V. Where do you \
             get a 0?",
            "In C7, togli il primo colore del tentativo da quello del segreto. Poi fai clic su \
             C7, premi Ctrl+C, trascina il mouse su D7:F7 (le altre tre celle azzurre) e premi \
             Ctrl+V. Dove ottieni 0?",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Secret", "Segreto"),
            input("C4:F4", "Secret", [4, 2, 6, 1], Whole(1, 6)),
            label("B5", "Guess", "Tentativo"),
            input("C5:F5", "Guess", [1, 2, 4, 5], Whole(1, 6)),
            label("B7", "Secret minus guess", "Segreto meno tentativo"),
            answer("C7:F7", "C4-C5"),
        ],
        highlight: None,
        hints: [
            words(
                "Each blue cell reads the two yellow cells of its own column. A result below zero \
                 is fine, and 0 means that the two colours are the same.",
                "Ogni cella azzurra legge le due celle gialle della sua colonna. Un risultato \
                 negativo va bene, e 0 vuol dire che i due colori sono uguali.",
            ),
            words(
                "In C7, fill the gap and copy: `=C4-GAP`",
                "In C7, completa e poi copia: `=C4-GAP`",
            ),
        ],
        mistakes: vec![
            mistake(
                "AND(C7=C5-C4,C7<>0)",
                "The other way round: the secret minus the guess.",
                "Al contrario: il segreto meno il tentativo.",
            ),
            mistake(
                "COUNTIF(C7:F7,C4-C5)=4",
                "All four give the first result. Copy the cell, not the text of its formula, and \
                 use addresses without $.",
                "Tutte e quattro danno il primo risultato. Copia la cella, non il testo della \
                 formula, e usa indirizzi senza $.",
            ),
        ],
    }
}

pub fn absolute() -> Lesson {
    Lesson {
        id: "Absolute",
        tab: words("3 Dollar", "3 Dollaro"),
        title: words("Hold a reference still with $", "Blocca un riferimento con $"),
        teaching: words(
            "Sometimes every copy of a formula must read the same cell. A $ before the letter and \
             before the number holds an address still: `=C7+$C$4`, copied one cell to the right, \
             becomes `=D7+$C$4`. Only the address without $ has moved. The other is called an \
             absolute reference.",
            "A volte ogni copia di una formula deve leggere la stessa cella. Un $ davanti alla \
             lettera e uno davanti al numero tengono fermo l'indirizzo: `=C7+$C$4`, copiata una \
             cella a destra, diventa `=D7+$C$4`. Si è spostato solo l'indirizzo senza $. L'altro \
             si chiama riferimento assoluto.",
        ),
        task: words(
            "Every win is worth the points in C4. Write Ada's score in C8, then copy it to the \
             other three players.",
            "Ogni vittoria vale i punti scritti in C4. Calcola in C8 il punteggio di Ada, poi \
             copia la formula per gli altri tre giocatori.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Points for a win", "Punti per una vittoria"),
            input("C4", "Points", [5], Whole(1, 20)),
            note(
                "D4:P4",
                "The Name Box calls this cell Absolute_Points. That name stays still too, as $C$4 \
                 does.",
                "La Casella del nome la chiama Absolute_Points. Anche quel nome sta fermo, come \
                 $C$4.",
            ),
            label("B6", "Player", "Giocatore"),
            given("C6:F6", ["Ada", "Bruno", "Carla", "Dino"]),
            label("B7", "Wins", "Vittorie"),
            input("C7:F7", "Wins", [3, 1, 4, 2], Whole(0, 9)),
            label("B8", "Score", "Punteggio"),
            answer("C8:F8", "C7*$C$4"),
        ],
        highlight: None,
        hints: [
            words(
                "Multiply the wins by the points. The wins should move from player to player; C4 \
                 should stay.",
                "Moltiplica le vittorie per i punti. Le vittorie cambiano da un giocatore \
                 all'altro; C4 deve restare ferma.",
            ),
            words(
                "In C8, fill the gap and copy: `=GAP*$C$4`",
                "In C8, completa e poi copia: `=GAP*$C$4`",
            ),
        ],
        mistakes: vec![
            mistake(
                "COUNTIF(C8:F8,C7*C4)=4",
                "Everyone has Ada's score. The wins must move, so they take no $.",
                "Tutti hanno il punteggio di Ada. Le vittorie devono spostarsi, quindi niente $.",
            ),
            mistake(
                "C8=C7*C4",
                "The first is right, but not its copies. Click a red cell and read its formula: \
                 which address should not have moved?",
                "La prima è giusta, le copie no. Fai clic su una cella rossa e leggi la formula: \
                 quale indirizzo non doveva spostarsi?",
            ),
        ],
    }
}

pub fn sum() -> Lesson {
    Lesson {
        id: "Sum",
        tab: words("4 Sum", "4 Somma"),
        title: words("SUM and MIN", "SOMMA e MIN"),
        teaching: words(
            "C4:G4 is a range: all the cells from C4 to G4. A function has a name, and works on \
             what you put between its brackets: `=MAX(C4:G4)` is the largest number in the \
             range.\nIn the same way, `SUM(GAP)` adds the numbers up and `MIN(GAP)` finds the \
             smallest. One formula can use several functions.",
            "C4:G4 è un intervallo: tutte le celle da C4 a G4. Una funzione ha un nome e lavora \
             su ciò che metti tra le sue parentesi: `=MAX(C4:G4)` è il numero più grande \
             dell'intervallo.\nAllo stesso modo `SUM(GAP)` somma i numeri e `MIN(GAP)` trova il \
             più piccolo. Una formula può usare più funzioni.",
        ),
        task: words(
            "In this tournament your worst game does not count. In C6, give the total of the \
             other four, whichever game was the worst.",
            "In questo torneo la tua partita peggiore non conta. In C6, calcola il totale delle \
             altre quattro, qualunque sia stata la peggiore.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "Points in five games", "Punti in cinque partite"),
            input("C4:G4", "Scores", [7, 9, 3, 8, 6], Whole(0, 10)),
            label("B6", "Total without the worst", "Totale senza la peggiore"),
            answer("C6", "SUM(C4:G4)-MIN(C4:G4)"),
        ],
        highlight: None,
        hints: [
            words(
                "Add up all five, then subtract the smallest. Let a function find it, since it is \
                 not always in the same cell.",
                "Somma tutte e cinque, poi sottrai la più piccola. Falla trovare a una funzione, \
                 perché non è sempre nella stessa cella.",
            ),
            words(
                "The same range goes in both gaps: `=SUM(GAP)-MIN(GAP)`",
                "Al posto dei puntini va lo stesso intervallo: `=SUM(GAP)-MIN(GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C6=SUM(C4:G4)",
                "That is all five games. Now take away the worst.",
                "Queste sono tutte e cinque le partite. Ora togli la peggiore.",
            ),
            mistake(
                "C6=SUM(C4:G4)-MAX(C4:G4)",
                "That leaves out the best game. The worst has the fewest points.",
                "Così togli la partita migliore. La peggiore è quella con meno punti.",
            ),
        ],
    }
}
