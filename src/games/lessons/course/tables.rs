//! Looking things up.

use super::{WIDE, mistake};
use crate::games::lessons::Allowed::{Choice, Text, Whole};
use crate::games::lessons::Lesson;
use crate::games::lessons::NumberFormat::{Money, Words};
use crate::games::lessons::cells::{answer, given, heading, input, label};
use crate::games::lessons::words::words;

pub fn lookup() -> Lesson {
    // Out of order, so that a search without FALSE goes wrong.
    const DISHES: &[&str] = &["pizza", "risotto", "gelato", "sushi", "lasagne"];
    Lesson {
        id: "Lookup",
        tab: words("20 Lookup", "20 Cerca"),
        title: words("Look it up with VLOOKUP", "Cerca con CERCA.VERT"),
        teaching: words(
            "VLOOKUP goes down the first column of a table until it finds something, and gives \
             another cell of that row. It takes four things: what to find, the table, the number \
             of the column to give, and FALSE, which means \"exactly \
             this\".\n`=VLOOKUP(\"sushi\",F5:H9,2,FALSE)` gives the calories of sushi, since they \
             are in the table's second column.",
            "CERCA.VERT scende lungo la prima colonna di una tabella finché trova ciò che cerchi, \
             e dà un'altra cella di quella riga. Vuole quattro cose: che cosa cercare, la tabella, \
             il numero della colonna da dare, e FALSO, che vuol dire «proprio \
             questo».\n`=VLOOKUP(\"sushi\",F5:H9,2,FALSE)` dà le calorie del sushi, che sono nella \
             seconda colonna della tabella.",
        ),
        task: words(
            "In C7, give the price of the dish that is ordered in C5.",
            "In C7, mostra il prezzo del piatto ordinato in C5.",
        ),
        columns: WIDE,
        cells: vec![
            label("B5", "Dish ordered", "Piatto ordinato"),
            input("C5", "Dish", ["lasagne"], Choice(DISHES)),
            label("B7", "Its price", "Il suo prezzo"),
            answer("C7", "VLOOKUP(C5,F5:H9,3,FALSE)").shown_as(Money),
            heading("F4", "Dish", "Piatto"),
            given("F5:F9", DISHES.iter().copied()),
            heading("G4", "Calories", "Calorie"),
            given("G5:G9", [850, 520, 270, 430, 610]),
            heading("H4", "Price", "Prezzo"),
            input("H5:H9", "Prices", [8, 11, 4, 16, 10], Whole(1, 30)).shown_as(Money),
        ],
        highlight: None,
        hints: [
            words(
                "Start from the example. What to find is now in a cell, and the price is in \
                 another column: count from the table's first.",
                "Parti dall'esempio. Ora ciò che cerchi è in una cella, e il prezzo è in un'altra \
                 colonna: conta dalla prima della tabella.",
            ),
            words(
                "Fill the gaps: `=VLOOKUP(GAP,F5:H9,GAP,FALSE)`",
                "Completa: `=VLOOKUP(GAP,F5:H9,GAP,FALSE)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "IF(ISERROR(C7),ISNA(C7),COUNTIF(H5:H9,C7)>0)",
                "It misses the dish's row. Look for C5, start the table at column F, and end with \
                 FALSE: this menu is not in order.",
                "Non trova la riga del piatto. Cerca C5, fai partire la tabella dalla colonna F e \
                 chiudi con FALSO: il menù non è in ordine.",
            ),
            mistake(
                "COUNTIF(G5:G9,C7)>0",
                "Those are calories. The price is in the table's third column.",
                "Queste sono calorie. Il prezzo è nella terza colonna della tabella.",
            ),
            mistake(
                "ISERROR(C7)",
                "That gives an error. Is the name spelt right, and does the table reach the column \
                 that you ask for? F is its column 1.",
                "Dà un errore. Il nome è scritto bene? E la tabella arriva alla colonna che \
                 chiedi? F è la sua colonna 1.",
            ),
        ],
    }
}

pub fn bands() -> Lesson {
    Lesson {
        id: "Bands",
        tab: words("21 Bands", "21 Fasce"),
        title: words("Find the right band", "Trova la fascia giusta"),
        teaching: words(
            "A table of bands lists only where each band starts. With TRUE as its fourth thing, \
             VLOOKUP does not need to find the very number: it stops at the last row that is not \
             above it.\n`=VLOOKUP(7,F5:G9,1,TRUE)` is 5, because 7 kg is in the band that starts \
             at 5. This works only if the first column goes up in order.",
            "Una tabella di fasce dice solo dove comincia ogni fascia. Con VERO come quarta cosa, \
             CERCA.VERT non ha bisogno di trovare proprio quel numero: si ferma all'ultima riga \
             che non lo supera.\n`=VLOOKUP(7,F5:G9,1,TRUE)` fa 5, perché 7 kg sta nella fascia che \
             comincia da 5. Funziona solo se la prima colonna è in ordine crescente.",
        ),
        task: words(
            "In C7, give the postage for a parcel of the weight in C5.",
            "In C7, mostra quanto costa spedire un pacco del peso scritto in C5.",
        ),
        columns: WIDE,
        cells: vec![
            label("B5", "Weight in kg", "Peso in kg"),
            input("C5", "Weight", [12], Whole(0, 30)),
            label("B7", "Postage", "Spedizione"),
            answer("C7", "VLOOKUP(C5,F5:G9,2,TRUE)").shown_as(Money),
            heading("F4", "From kg", "Da kg"),
            given("F5:F9", [0, 2, 5, 10, 20]),
            heading("G4", "Postage", "Spedizione"),
            input("G5:G9", "Prices", [4, 7, 9, 14, 22], Whole(1, 40)).shown_as(Money),
        ],
        highlight: None,
        hints: [
            words(
                "Start from the example. The weight is now in a cell, and you want the table's \
                 other column.",
                "Parti dall'esempio. Ora il peso è in una cella, e ti serve l'altra colonna della \
                 tabella.",
            ),
            words(
                "Fill the gaps: `=VLOOKUP(GAP,GAP,GAP,TRUE)`",
                "Completa: `=VLOOKUP(GAP,GAP,GAP,TRUE)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "ISNA(C7)",
                "With FALSE it looks for that very weight, which is not in the table. Use TRUE.",
                "Con FALSO cerca proprio quel peso, che nella tabella non c'è. Usa VERO.",
            ),
            mistake(
                "C7=VLOOKUP(C5,F5:G9,1,TRUE)",
                "That is where the band starts. The postage is in the second column.",
                "Questo è l'inizio della fascia. Il prezzo è nella seconda colonna.",
            ),
        ],
    }
}

pub fn index_match() -> Lesson {
    const NAMES: &[&str] = &["Ada", "Bruno", "Carla", "Dino", "Elena", "Farid", "Gaia", "Hugo"];
    const LOCKERS: &[&str] = &["D-04", "B-07", "E-02", "A-09", "C-11"];
    Lesson {
        id: "Match",
        tab: words("22 Match", "22 Confronta"),
        title: words("INDEX with MATCH", "INDICE con CONFRONTA"),
        teaching: words(
            "VLOOKUP cannot give what is on the left of the column that it searches. Two functions \
             together can.\nMATCH says in which place of a list something is: \
             `=MATCH(\"B-07\",G5:G9,0)` is 2, where the 0 means \"exactly this\". INDEX gives what \
             is in a place of a list: `=INDEX(F5:F9,2)` is the second name.",
            "CERCA.VERT non può dare ciò che sta a sinistra della colonna in cui cerca. Due \
             funzioni insieme ci riescono.\nCONFRONTA dice in quale posto di un elenco si trova \
             qualcosa: `=MATCH(\"B-07\",G5:G9,0)` fa 2, dove lo 0 vuol dire «proprio questo». \
             INDICE dà ciò che sta in un posto di un elenco: `=INDEX(F5:F9,2)` è il secondo nome.",
        ),
        task: words(
            "Someone has found the key of the locker in C5. In C7, give the name of its owner.",
            "Qualcuno ha trovato la chiave dell'armadietto scritto in C5. In C7, mostra il nome di \
             chi l'ha persa.",
        ),
        columns: WIDE,
        cells: vec![
            label("B5", "Key found", "Chiave trovata"),
            input("C5", "Key", ["C-11"], Choice(LOCKERS)),
            label("B7", "Its owner", "È di"),
            answer("C7", "INDEX(F5:F9,MATCH(C5,G5:G9,0))").shown_as(Words),
            heading("F4", "Name", "Nome"),
            input("F5:F9", "Names", NAMES[..5].iter().copied(), Text(NAMES)),
            heading("G4", "Locker", "Armadietto"),
            given("G5:G9", LOCKERS.iter().copied()),
        ],
        highlight: None,
        hints: [
            words(
                "First, in a free cell, find the place of C5 among the lockers. Then ask INDEX for \
                 the name in that place.",
                "Prima, in una cella libera, trova il posto di C5 tra gli armadietti. Poi chiedi a \
                 INDICE il nome che sta in quel posto.",
            ),
            words(
                "Fill the gaps: `=INDEX(GAP,MATCH(GAP,GAP,0))`",
                "Completa: `=INDEX(GAP,MATCH(GAP,GAP,0))`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C7=MATCH(C5,G5:G9,0)",
                "That is the place. Now give it to INDEX, with the list of names.",
                "Questo è il posto. Ora dallo a INDICE, con l'elenco dei nomi.",
            ),
            mistake(
                "IF(ISERROR(C7),ISNA(C7),COUNTIF(F5:F9,C7)>0)",
                "It misses the locker's row. MATCH searches G5:G9 and ends with 0, and both lists \
                 start in row 5.",
                "Non trova la riga dell'armadietto. CONFRONTA cerca in G5:G9 e finisce con 0, e i \
                 due elenchi partono dalla riga 5.",
            ),
        ],
    }
}
