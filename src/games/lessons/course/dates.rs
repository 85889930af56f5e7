//! Calculating with dates.

use super::{WIDE, mistake};
use crate::games::lessons::Allowed::{Date, Whole};
use crate::games::lessons::cells::{answer, input, label};
use crate::games::lessons::words::words;
use crate::games::lessons::{Lesson, NumberFormat};
use crate::value::date::serial;

fn date(year: i64, month: i64, day: i64) -> i32 {
    serial(year, month, day, false) as i32
}

pub fn days() -> Lesson {
    let february = Date(date(2026, 2, 1), date(2026, 2, 28));
    let spring = Date(date(2026, 3, 1), date(2026, 5, 31));
    Lesson {
        id: "Days",
        tab: words("25 Days", "25 Giorni"),
        title: words("Count the days", "Conta i giorni"),
        teaching: words(
            "A date is a number in disguise: it counts the days since the start of 1900. So \
             `=C4+7` is the date a week after C4, and `=C6-C4` is the number of days from one date \
             to the other, whatever the months in between.\n`=MAX(0,GAP)` keeps a result from \
             going below zero, since it gives the larger of the two.",
            "Una data è un numero travestito: conta i giorni dall'inizio del 1900. Perciò `=C4+7` \
             è la data una settimana dopo C4, e `=C6-C4` è il numero di giorni da una data \
             all'altra, qualunque mese ci sia in mezzo.\n`=MAX(0,GAP)` impedisce a un risultato di \
             scendere sotto zero, perché dà il più grande dei due.",
        ),
        task: words(
            "A library lends a book for the days in C5. In C8, give how many days late it came \
             back, or 0 if it was on time or early.",
            "Una biblioteca presta un libro per i giorni scritti in C5. In C8, calcola con quanti \
             giorni di ritardo è tornato, oppure 0 se era in tempo o in anticipo.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Borrowed on", "Preso il"),
            input("C4", "Borrowed", [date(2026, 2, 20)], february),
            label("B5", "Days allowed", "Giorni concessi"),
            input("C5", "Allowed", [14], Whole(1, 60)),
            label("B6", "Returned on", "Restituito il"),
            input("C6", "Returned", [date(2026, 3, 10)], spring),
            label("B8", "Days late", "Giorni di ritardo"),
            answer("C8", "MAX(0,C6-C4-C5)").shown_as(NumberFormat::Days),
        ],
        highlight: None,
        hints: [
            words(
                "Work out how many days the book was away, and take away the days allowed. Then \
                 type 30 in C5: is your answer 0?",
                "Calcola per quanti giorni il libro è stato fuori, e togli i giorni concessi. Poi \
                 scrivi 30 in C5: la tua risposta è 0?",
            ),
            words("Fill the gaps: `=MAX(0,GAP-GAP-GAP)`", "Completa: `=MAX(0,GAP-GAP-GAP)`"),
        ],
        mistakes: vec![
            mistake(
                "C8=C6-C4",
                "That is how long the book was away. Now take away the days allowed.",
                "Questi sono i giorni in cui il libro è stato fuori. Ora togli quelli concessi.",
            ),
            mistake(
                "C8=C6-C4-C5",
                "A book that is early is 0 days late. MAX keeps the result from going below zero.",
                "Un libro in anticipo ha 0 giorni di ritardo. MAX non fa scendere il risultato \
                 sotto zero.",
            ),
            mistake(
                "OR(C8=C4+C5-C6,C8=MAX(0,C4+C5-C6))",
                "The other way round: take the earlier date away from the later one.",
                "Al contrario: togli la data che viene prima da quella che viene dopo.",
            ),
        ],
    }
}

pub fn month() -> Lesson {
    Lesson {
        id: "Month",
        tab: words("26 Months", "26 Mesi"),
        title: words("Years, months and DATE", "Anni, mesi e DATA"),
        teaching: words(
            "Months differ in length, so adding 30 days will not do. `YEAR(C4)`, `MONTH(C4)` and \
             `DAY(C4)` take a date apart, and DATE puts one together from a year, a month and a \
             day: `=DATE(2026,12,25)`.\nDATE carries over by itself: month 13 is January of the \
             next year.",
            "I mesi hanno lunghezze diverse, quindi aggiungere 30 giorni non basta. `YEAR(C4)`, \
             `MONTH(C4)` e `DAY(C4)` smontano una data, e DATA ne compone una da un anno, un mese \
             e un giorno: `=DATE(2026,12,25)`.\nDATA fa il riporto da sola: il mese 13 è gennaio \
             dell'anno dopo.",
        ),
        task: words(
            "A gym's first payment is due on the first day of the month after you join. In C6, \
             give that date.",
            "In palestra la prima quota si paga il primo giorno del mese dopo l'iscrizione. In C6, \
             calcola quella data.",
        ),
        columns: WIDE,
        cells: vec![
            label("B4", "Joined on", "Iscrizione"),
            input("C4", "Joined", [date(2026, 12, 17)], Date(date(2026, 1, 1), date(2028, 12, 31))),
            label("B6", "First payment", "Prima quota"),
            answer("C6", "DATE(YEAR(C4),MONTH(C4)+1,1)").shown_as(NumberFormat::Date),
        ],
        highlight: None,
        hints: [
            words(
                "Give DATE the year of C4, one more than the month of C4, and a day that is always \
                 the same.",
                "Dai a DATA l'anno di C4, il mese di C4 più uno, e un giorno che è sempre lo \
                 stesso.",
            ),
            words(
                "Fill the gaps: `=DATE(YEAR(C4),GAP+1,GAP)`",
                "Completa: `=DATE(YEAR(C4),GAP+1,GAP)`",
            ),
        ],
        mistakes: vec![
            mistake(
                "C6=DATE(YEAR(C4),MONTH(C4),1)",
                "That is the first of the same month. Add 1 to the month, outside the brackets of \
                 MONTH.",
                "Questo è il primo dello stesso mese. Aggiungi 1 al mese, fuori dalle parentesi di \
                 MESE.",
            ),
            mistake(
                "OR(C6=C4+30,C6=C4+31,C6=DATE(YEAR(C4),MONTH(C4)+1,DAY(C4)))",
                "That is about a month later. The payment is always on day 1.",
                "Questo è circa un mese dopo. La quota si paga sempre il giorno 1.",
            ),
        ],
    }
}
