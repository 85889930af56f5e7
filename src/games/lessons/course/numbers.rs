//! Prices, marks and totals.

use super::{NARROW, WIDE, mistake};
use crate::Value;
use crate::games::lessons::Allowed::{Choice, Percentage, Whole, WholeOrEmpty};
use crate::games::lessons::Lesson;
use crate::games::lessons::NumberFormat::Money;
use crate::games::lessons::cells::{answer, given, heading, input, label, note};
use crate::games::lessons::words::words;

pub fn percent() -> Lesson {
    Lesson {
        id: "Percent",
        tab: words("12 Percent", "12 Percentuali"),
        title: words("Percentages", "Le percentuali"),
        teaching: words(
            "Per cent means \"out of a hundred\". A cell that shows 15% holds the number 0.15: the \
             sign % is only how it is shown.\nSo a percentage of something is a multiplication, \
             with no 100 in it: `=200*15%` is 30, and `=200+200*15%` is 200 with 15% added.",
            "Per cento vuol dire «su cento». Una cella che mostra 15% contiene il numero 0,15: il \
             segno % è solo il modo di mostrarlo.\nLa percentuale di qualcosa è quindi una \
             moltiplicazione, senza nessun 100: `=200*15%` fa 30, e `=200+200*15%` è 200 aumentato \
             del 15%.",
        ),
        task: words(
            "A pair of shoes is in the sale. In C7, work out what you pay after the discount.",
            "Un paio di scarpe è in saldo. In C7, calcola quanto paghi dopo lo sconto.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Full price", "Prezzo pieno"),
            input("C4", "Price", [80], Whole(1, 500)).shown_as(Money),
            label("B5", "Discount", "Sconto"),
            input("C5", "Discount", [0.15], Percentage),
            label("B7", "You pay", "Paghi"),
            answer("C7", "C4-C4*C5").shown_as(Money),
        ],
        highlight: None,
        hints: [
            words(
                "The price times the discount is what you save. Take that away from the price.",
                "Il prezzo per lo sconto è ciò che risparmi. Toglilo dal prezzo.",
            ),
            words("Fill the gaps: `=C4-GAP*GAP`", "Completa: `=C4-GAP*GAP`"),
        ],
        mistakes: vec![
            mistake(
                "ROUND(C7-C4*C5,6)=0",
                "That is what you save. Now take it away from the price.",
                "Questo è ciò che risparmi. Ora toglilo dal prezzo.",
            ),
            mistake(
                "ROUND(C7-(C4-C5),6)=0",
                "The discount is a part of the price, not an amount: multiply it by the price first.",
                "Lo sconto è una parte del prezzo, non una somma: prima moltiplicalo per il prezzo.",
            ),
            mistake(
                "ROUND(C7-(C4-C4*C5/100),6)=0",
                "Do not divide by 100: a percentage is in hundredths already.",
                "Non dividere per 100: una percentuale è già in centesimi.",
            ),
        ],
    }
}

pub fn average() -> Lesson {
    Lesson {
        id: "Average",
        tab: words("13 Average", "13 Media"),
        title: words("AVERAGE and ROUND", "MEDIA e ARROTONDA"),
        teaching: words(
            "`AVERAGE(GAP)` adds up the numbers in a range and divides by how many there are. It \
             skips an empty cell, which is not the same as a 0.\nROUND takes a number and how many \
             decimals to keep: `=ROUND(3.14159,2)` is 3.14. A function can go inside another, and \
             is then worked out first: `=ROUND(SUM(C5:F5)/3,2)`.",
            "`AVERAGE(GAP)` somma i numeri di un intervallo e divide per quanti sono. Salta le \
             celle vuote, che non sono come uno 0.\nARROTONDA vuole un numero e quanti decimali \
             tenere: `=ROUND(3.14159,2)` fa 3,14. Una funzione può stare dentro un'altra, e allora \
             viene calcolata per prima: `=ROUND(SUM(C5:F5)/3,2)`.",
        ),
        task: words(
            "In C7, give the average of the marks in C5:H5, rounded to one decimal. A test that \
             was not taken does not count.",
            "In C7, calcola la media dei voti in C5:H5, arrotondata a un decimale. Una verifica \
             non svolta non conta.",
        ),
        columns: NARROW,
        cells: vec![
            heading("C4:F4", "Tests", "Verifiche"),
            heading("G4:H4", "Optional", "Facoltative"),
            label("B5", "Marks out of 10", "Voti in decimi"),
            input("C5:F5", "Marks", [7, 6, 9, 7], Whole(1, 10)),
            input("G5:H5", "Optional", [Value::Blank, Value::Blank], WholeOrEmpty(1, 10)),
            note(
                "I5:P5",
                "Type a mark for an optional test, or press Delete to empty it.",
                "Scrivi il voto di una verifica facoltativa, o premi Canc per toglierlo.",
            ),
            label("B7", "Average", "Media"),
            answer("C7", "ROUND(AVERAGE(C5:H5),1)"),
        ],
        highlight: None,
        hints: [
            words(
                "Take the average of all six cells, empty or not, and put that where ROUND wants \
                 its number.",
                "Fai la media di tutte e sei le celle, vuote o no, e mettila dove ARROTONDA vuole \
                 il suo numero.",
            ),
            words(
                "Fill the gaps: `=ROUND(AVERAGE(GAP),GAP)`",
                "Completa: `=ROUND(AVERAGE(GAP),GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "ROUND(C7,1)=ROUND(AVERAGE(C5:H5),1)",
                "That is the average. Now round it to one decimal.",
                "Questa è la media. Ora arrotondala a un decimale.",
            ),
            mistake(
                "ROUND(C7,1)=ROUND(SUM(C5:H5)/6,1)",
                "Dividing by 6 counts a test that was not taken as a 0. AVERAGE skips it.",
                "Dividendo per 6, una verifica non svolta vale 0. MEDIA invece la salta.",
            ),
            mistake(
                "ROUND(C7,1)=ROUND(AVERAGE(C5:F5),1)",
                "That leaves out the optional tests. The range goes as far as H5.",
                "Così restano fuori le verifiche facoltative. L'intervallo arriva fino a H5.",
            ),
        ],
    }
}

pub fn mixed() -> Lesson {
    Lesson {
        id: "Mixed",
        tab: words("14 Table", "14 Tabella"),
        title: words("One formula for a whole table", "Una formula per tutta la tabella"),
        teaching: words(
            "Each $ holds only what comes after it. In `$C6` the column stays C, while the row \
             moves. In `D$5` the row stays 5, while the column moves. These are mixed \
             references.\nAsk of each address: when I copy to the right, should it move? And when \
             I copy down?",
            "Ogni $ blocca solo ciò che lo segue. In `$C6` la colonna resta C, mentre la riga si \
             sposta. In `D$5` la riga resta 5, mentre la colonna si sposta. Sono i riferimenti \
             misti.\nPer ogni indirizzo chiediti: se copio verso destra, deve spostarsi? E se \
             copio verso il basso?",
        ),
        task: words(
            "A hostel wants a table of what a stay costs: the price of a night times the nights. \
             Write one formula in D6 and copy it to all twelve blue cells.",
            "Un ostello vuole la tabella dei costi di un soggiorno: il prezzo di una notte per il \
             numero di notti. Scrivi una formula in D6 e copiala in tutte le dodici celle azzurre.",
        ),
        columns: NARROW,
        cells: vec![
            heading("D4:G4", "Nights", "Notti"),
            input("D5:G5", "Nights", [2, 3, 5, 7], Whole(1, 14)),
            label("B6:B8", "Price of a night, in three rooms", "Prezzo a notte, in tre camere"),
            input("C6:C8", "Prices", [18, 25, 40], Whole(10, 99)),
            answer("D6:G8", "$C6*D$5"),
        ],
        highlight: None,
        hints: [
            words(
                "The price is always in column C, but in the formula's own row. The nights are \
                 always in row 5, but in the formula's own column.",
                "Il prezzo è sempre nella colonna C, ma nella riga della formula. Le notti sono \
                 sempre nella riga 5, ma nella colonna della formula.",
            ),
            words(
                "In D6, fill the gap with an address that has one $: `=$C6*GAP`",
                "In D6, completa con un indirizzo che ha un solo $: `=$C6*GAP`",
            ),
        ],
        mistakes: vec![
            mistake(
                "COUNTIF(D6:G8,C6*D5)=12",
                "Every copy is the same: too many $. Each address needs just one.",
                "Le copie sono tutte uguali: troppi $. A ogni indirizzo ne serve uno solo.",
            ),
            mistake(
                "AND(D6=C6*D5,E6<>C6*E5,E6<>\"\")",
                "Copied to the right it goes wrong. The price must stay in column C, and the \
                 nights must move.",
                "Copiata verso destra sbaglia. Il prezzo deve restare nella colonna C, e le notti \
                 devono spostarsi.",
            ),
            mistake(
                "AND(D6=C6*D5,D7<>C7*D5,D7<>\"\")",
                "Copied down it goes wrong. The nights must stay in row 5, and the price must move.",
                "Copiata verso il basso sbaglia. Le notti devono restare nella riga 5, e il prezzo \
                 deve spostarsi.",
            ),
        ],
    }
}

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
