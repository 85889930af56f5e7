//! The page that the lessons open on, which also shows how far the learner is.

use rust_xlsxwriter::FormatAlign;

use super::{answer_style, block, steps_style};
use crate::games::kit::{Block, Sheet, Span, quote, style};
use crate::games::lessons::words::words;
use crate::games::lessons::{Chapter, Words, chapters};
use crate::value::Lang;

pub const TITLE: Words = words("From a cell to a game", "Da una cella a un gioco");

/// The rows that the chapters share, in three columns.
const ROWS: u32 = 14;

/// The first cell of the contents.
pub fn top(lang: Lang) -> Block {
    Block { sheet: lang.pick("Lessons", "Lezioni"), rows: Span::FIRST, cols: Span::FIRST }
}

pub fn empty_contents(lang: Lang) -> Sheet {
    Sheet::new(top(lang).sheet, lang, style::INK)
}

pub fn contents(lang: Lang) -> Sheet {
    let mut sheet = empty_contents(lang);
    let columns = [305, 240, 240].map(|pixels| {
        sheet.cols(1, 20);
        sheet.cols(1, pixels).to(sheet.cols(1, 80))
    });
    let page = columns[0].to(columns[2]);

    let row = sheet.rows(1, 48);
    sheet.put(sheet.block(row, page), &style::title(), TITLE.plain(lang));
    let intro = lang.pick(
        "You need no experience. Take the first five lessons, then write the formulas of two games, \
         or go straight on to everyday data. Click a lesson to open it: in LibreOffice, \
         Ctrl+click. If a bar at the top asks you to, click Enable Editing. There are no macros.",
        "Non serve sapere nulla. Segui le prime cinque lezioni, poi scrivi le formule di due \
         giochi, oppure passa subito ai dati di ogni giorno. Fai clic su una lezione per aprirla: \
         in LibreOffice, Ctrl+clic. Se una barra in alto lo chiede, scegli Abilita modifica. Non \
         ci sono macro.",
    );
    let row = sheet.rows(1, 46);
    sheet.put(sheet.block(row, page), &style::prose().set_font_size(11), intro);

    let rows = sheet.rows(ROWS, 26);
    let (mut column, mut row) = (0, 0);
    for chapter in chapters() {
        let len = chapter.lessons.len() as u32 + 1;
        if row + len > ROWS {
            (column, row) = (column + 1, 0);
        }
        let place = sheet.block(rows.nth(row).take(len), columns[column]);
        list(&mut sheet, chapter, place);
        row += len + 1;
    }
    legend(&mut sheet, rows.nth(row).to(rows), [columns[1], columns[2]]);

    let credits = lang.pick(
        "Mastermind is after Luigi Avini's workbook, and Campo Mino after Giorgio Abraini's \
         lesson on VBItalia.it. Play both in games.xlsx. Written by foglio.",
        "Mastermind viene dal foglio di Luigi Avini, Campo Mino dalla lezione di Giorgio Abraini \
         su VBItalia.it. Si giocano in giochi.xlsx. Scritto da foglio.",
    );
    let row = sheet.rows(1, 30);
    sheet.put(sheet.block(row, page), &style::note(), credits);
    sheet
}

/// A heading, then a link and a state for each lesson.
fn list(sheet: &mut Sheet, chapter: &Chapter, place: Block) {
    let lang = sheet.lang;
    sheet.put(place.nth_row(0), &style::heading(), chapter.title.plain(lang));
    let [right, wrong, empty] =
        lang.pick(["right", "not yet", "to do"], ["giusta", "non ancora", "da fare"]).map(quote);
    for (lesson, row) in chapter.lessons.iter().zip(1..) {
        let (row, check) = (place.nth_row(row), lesson.name("Check"));
        let text = format!("{}. {}", lesson.number(), lesson.title.plain(lang));
        sheet.link(row.nth_col(0), &style::link(), &text, block(lesson, lang, lesson.answer()));
        let state = format!(r#"IF({check}="right",{right},IF({check}="wrong",{wrong},{empty}))"#);
        sheet.formula(row.nth_col(1), &style::cell().set_font_color(style::GREY), &state);
    }
    let states = Block { rows: place.rows.nth(1).to(place.rows), ..place.nth_col(1) };
    let first = states.at((0, 0));
    sheet.when(states, &format!("{first}={right}"), style::painted(style::WHITE, style::GREEN));
    sheet.when(states, &format!("{first}={wrong}"), style::painted(style::INK, style::AMBER));
}

fn legend(sheet: &mut Sheet, rows: Span, [left, right]: [Span; 2]) {
    let texts = sheet.lang.pick(
        [
            "Yellow: values to play with",
            "Blue: your answer goes here",
            "Grey: free for your own steps",
        ],
        [
            "Giallo: valori con cui giocare",
            "Azzurro: qui va la tua risposta",
            "Grigio: libero per i tuoi passaggi",
        ],
    );
    let looks = [style::input(), answer_style(), steps_style()];
    for ((look, text), row) in looks.into_iter().zip(texts).zip(0..) {
        let look = look.set_locked().unset_bold().set_font_size(10);
        sheet.put(sheet.block(rows.nth(row), left), &look, text);
    }
    let advice = sheet.lang.pick(
        "Each lesson checks your answer as you type, on the values that it sees. Your teacher can \
         try it on thousands of others, so write a formula, never just the number. Any formula \
         that works is right, in one cell or in many steps.",
        "Ogni lezione verifica subito la tua risposta, sui valori che vede. L'insegnante può \
         provarla su migliaia di altri: scrivi una formula, mai solo il numero. Ogni formula che \
         funziona è giusta, in una cella o in tanti passaggi.",
    );
    sheet.put(sheet.block(rows, right), &style::prose().set_align(FormatAlign::Left), advice);
}
