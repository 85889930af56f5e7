//! Campo Mino's formulas, after Giorgio Abraini's lesson.

use super::{NARROW, mistake};
use crate::games::lessons::Allowed::{Mark, Whole};
use crate::games::lessons::cells::{answer, given, heading, input, label, note};
use crate::games::lessons::words::words;
use crate::games::lessons::{Highlight, Lesson, Place};

pub fn position() -> Lesson {
    Lesson {
        id: "Position",
        tab: words("9 Position", "9 Posizione"),
        title: words("Row and column from INT and MOD", "Riga e colonna con INT e RESTO"),
        teaching: words(
            "Campo Mino's field is 4 by 4. Giorgio Abraini numbers its squares from 0 to 15, row \
             by row, so that one random number places a mine. Rows and columns count from 0 \
             too.\nPut 17 eggs in boxes of 6. INT drops the decimals, so `=INT(17/6)` gives the \
             full boxes: 2. MOD is the remainder of a division, so `=MOD(17,6)` gives the eggs \
             left over: 5.",
            "Il campo di Campo Mino è 4 per 4. Giorgio Abraini dà alle caselle un indice da 0 a \
             15, riga per riga, così basta un numero a caso per mettere una mina. Anche righe e \
             colonne si contano da 0.\nMetti 17 uova in scatole da 6. INT toglie i decimali, \
             quindi `=INT(17/6)` dà le scatole piene: 2. RESTO è il resto di una divisione, \
             quindi `=MOD(17,6)` dà le uova che avanzano: 5.",
        ),
        task: words(
            "From the number in C4, work out the mine's row in C6 and its column in C7.",
            "Dall'indice in C4, ricava la riga della mina in C6 e la sua colonna in C7.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4", "The mine's number", "Indice della mina"),
            input("C4", "Index", [11], Whole(0, 15)),
            label("B6", "Its row", "La sua riga"),
            answer("C6", "INT(C4/4)"),
            label("B7", "Its column", "La sua colonna"),
            answer("C7", "MOD(C4,4)"),
            heading("H4", "col. 0", "col. 0"),
            heading("I4", "col. 1", "col. 1"),
            heading("J4", "col. 2", "col. 2"),
            heading("K4", "col. 3", "col. 3"),
            heading("G5", "row 0", "riga 0"),
            heading("G6", "row 1", "riga 1"),
            heading("G7", "row 2", "riga 2"),
            heading("G8", "row 3", "riga 3"),
            given("H5:K8", 0..16),
            note("L5:P8", "The field, to check by eye.", "Il campo, per controllare a occhio."),
        ],
        highlight: Some(Highlight { place: Place::of("H5:K8"), when: "H5=$C$4" }),
        hints: [
            words(
                "A row is a box of 4 squares. The mine's row is how many full rows come before \
                 it, and its column is what is left over.",
                "Una riga è una scatola da 4 caselle. La riga della mina è il numero di righe \
                 piene che la precedono, e la colonna è ciò che avanza.",
            ),
            words(
                "The row is `=INT(GAP/GAP)` and the column `=MOD(GAP,GAP)`, with the same two \
                 things in the gaps.",
                "La riga è `=INT(GAP/GAP)` e la colonna `=MOD(GAP,GAP)`, con le stesse due cose \
                 al posto dei puntini.",
            ),
        ],
        mistakes: vec![
            mistake(
                "AND(COUNT(C6:C7)=2,C6=MOD(C4,4),C7=INT(C4/4))",
                "The other way round: INT gives the row, and MOD the column.",
                "Al contrario: INT dà la riga, RESTO la colonna.",
            ),
            mistake(
                "OR(C6=INT(C4/4)+1,C7=MOD(C4,4)+1)",
                "One too many. Round down, and count rows and columns from 0.",
                "Uno di troppo. Arrotonda per difetto, e conta righe e colonne da 0.",
            ),
        ],
    }
}

pub fn neighbours() -> Lesson {
    Lesson {
        id: "Neighbours",
        tab: words("10 Neighbours", "10 Vicini"),
        title: words("Count the neighbours", "Conta le mine vicine"),
        teaching: words(
            "A square's number tells how many of the eight squares around it hold a mine, corners \
             included.\nCOUNTIF can look for text, which goes between double quotes: \
             `=COUNTIF(C4:E4,\"M\")` counts the mines in the top row. A range can be a whole \
             rectangle, named by its top left and bottom right corners, or just one cell.",
            "Il numero di una casella dice quante delle otto caselle attorno contengono una mina, \
             angoli compresi.\nCONTA.SE può cercare un testo, che va tra virgolette: \
             `=COUNTIF(C4:E4,\"M\")` conta le mine della prima riga. Un intervallo può essere un \
             intero rettangolo, indicato dagli angoli in alto a sinistra e in basso a destra, o \
             una cella sola.",
        ),
        task: words(
            "In C8, count the mines around D5. A mine on D5 itself, if there is one, is not its \
             own neighbour.",
            "In C8, conta le mine attorno a D5. Una mina proprio su D5, se c'è, non conta tra le \
             vicine.",
        ),
        columns: NARROW,
        cells: vec![
            label("B4:B6", "A square and its eight neighbours", "Una casella e le sue otto vicine"),
            input("C4:E6", "Field", ["M", "", "", "", "M", "M", "", "M", ""], Mark("M")),
            note(
                "F4:P4",
                "Type M to lay a mine. Press Delete to lift it.",
                "Scrivi M per mettere una mina. Premi Canc per toglierla.",
            ),
            label("B8", "Mines around the middle", "Mine attorno al centro"),
            answer("C8", r#"COUNTIF(C4:E6,"M")-COUNTIF(D5,"M")"#),
        ],
        highlight: Some(Highlight { place: Place::of("D5"), when: "TRUE" }),
        hints: [
            words(
                "Count the mines on all nine squares, then take away those on the middle one: 1 \
                 or 0.",
                "Conta le mine su tutte e nove le caselle, poi togli quelle della casella al \
                 centro: 1 oppure 0.",
            ),
            words(
                "Fill the gaps: `=COUNTIF(GAP,\"M\")-COUNTIF(GAP,\"M\")`",
                "Completa: `=COUNTIF(GAP,\"M\")-COUNTIF(GAP,\"M\")`",
            ),
        ],
        mistakes: vec![
            mistake(
                r#"C8=COUNTIF(C4:E6,"M")"#,
                "Nearly: that counts the mine in the middle too.",
                "Quasi: così conti anche la mina al centro.",
            ),
            mistake(
                r#"AND(D5="",C8=COUNTIF(C4:E6,"M")-1)"#,
                "There is no mine in the middle now, so there is none to take away.",
                "Ora al centro non c'è una mina, quindi non c'è niente da togliere.",
            ),
        ],
    }
}

pub fn board() -> Lesson {
    let tags = [1, -1, 1, 0, 2, 2, 2, 0, 2, -1, 1, 0, -1, 2, 1, 0];
    let moves = ["x", "", "", "x", "", "", "x", "", "", "x", "", "", "", "", "", ""];
    Lesson {
        id: "Board",
        tab: words("11 Board", "11 Campo"),
        title: words("IF and the board", "SE e il campo di gioco"),
        teaching: words(
            "IF chooses. It takes a question, the result for yes and the result for no: \
             `=IF(C5=0,\"clear\",\"careful\")`. The result `\"\"`, two quotes with nothing \
             inside, makes a cell look empty. To choose among three things, put a second IF in \
             place of a result.\nEach square has a hidden tag: -1 for a mine, or else the count \
             of lesson 10.",
            "SE fa una scelta. Vuole una domanda, il risultato per il sì e quello per il no: \
             `=IF(C5=0,\"via libera\",\"attenzione\")`. Il risultato `\"\"`, due virgolette senza \
             niente dentro, fa sembrare vuota la cella. Per scegliere fra tre cose, metti un \
             secondo SE al posto di un risultato.\nCome i pulsanti di Giorgio, ogni casella ha un \
             Tag nascosto: -1 per una mina, altrimenti il conto della lezione 10.",
        ),
        task: words(
            "Write one formula in M5 and copy it to all 16 blue cells. A square without an x \
             shows nothing. One with an x shows M if it is a mine, and its tag if not. Then dig: \
             you have made a game.",
            "Scrivi una formula in M5 e copiala in tutte le 16 celle azzurre. Una casella senza x \
             non mostra nulla. Una con la x mostra M se è una mina, altrimenti il suo Tag. Poi \
             scava: hai fatto un gioco.",
        ),
        columns: NARROW,
        cells: vec![
            heading("C4:F4", "Tags: -1 is a mine", "I Tag: -1 è una mina"),
            input("C5:F8", "Tags", tags, Whole(-1, 8)),
            heading("H4:K4", "Moves: x digs", "Mosse: x scava"),
            input("H5:K8", "Moves", moves, Mark("x")),
            heading("M4:P4", "What the player sees", "Ciò che vede chi gioca"),
            answer("M5:P8", r#"IF(H5="x",IF(C5=-1,"M",C5),"")"#),
        ],
        highlight: None,
        hints: [
            words(
                "Ask first whether H5 is \"x\". Only if it is, ask whether C5 is -1. No $ is \
                 needed: each copy reads its own square.",
                "Chiedi prima se H5 è \"x\". Solo se lo è, chiedi se C5 è -1. Non servono i $: \
                 ogni copia legge la sua casella.",
            ),
            words(
                "Fill the gaps: `=IF(H5=\"x\",IF(GAP=-1,GAP,GAP),\"\")`",
                "Completa: `=IF(H5=\"x\",IF(GAP=-1,GAP,GAP),\"\")`",
            ),
        ],
        mistakes: vec![
            mistake(
                "COUNTIF(M5:P8,-1)>0",
                "Nearly: a mine that is dug should show M, not -1.",
                "Quasi: una mina scavata deve mostrare M, non -1.",
            ),
            mistake(
                r#"SUMPRODUCT((H5:K8="")*(LEN(M5:P8)>0))>0"#,
                "A square without an x shows something. Give it the result \"\".",
                "Una casella senza x mostra qualcosa. Dalle il risultato \"\".",
            ),
        ],
    }
}
