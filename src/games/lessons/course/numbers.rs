//! Prices and marks.

use super::{NARROW, WIDE, mistake};
use crate::Value;
use crate::games::lessons::Allowed::{Percentage, Whole, WholeOrEmpty};
use crate::games::lessons::Lesson;
use crate::games::lessons::NumberFormat::Money;
use crate::games::lessons::cells::{answer, heading, input, label, note};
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
