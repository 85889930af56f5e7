//! The page that the workbook opens on.

use rust_xlsxwriter::FormatAlign;

use super::kit::{Sheet, style};
use super::{Sheets, restart};
use crate::value::Lang;

pub fn sheet(lang: Lang, games: &[Sheets; 3]) -> Sheet {
    let mut sheet = Sheet::new(lang.pick("How to play", "Come si gioca"), lang, style::INK);
    sheet.cols(1, 24);
    let buttons = sheet.cols(1, 190);
    sheet.cols(1, 16);
    let (words, links) = (sheet.cols(1, 560), sheet.cols(1, 130));
    let page = buttons.to(links);
    let middle = style::prose().set_align(FormatAlign::VerticalCenter).set_font_size(11);

    let row = sheet.rows(1, 52);
    let title = lang.pick("Three games made of formulas", "Tre giochi fatti di formule");
    sheet.put(sheet.block(row, page), &style::title(), title);
    let row = sheet.rows(1, 42);
    let intro = lang.pick(
        "Click a game to play: in LibreOffice, Ctrl+click. Or use the tabs below, or Ctrl+Page Down.\n\
         If a bar at the top asks you to, click Enable Editing first. There are no macros.",
        "Fai clic su un gioco: in LibreOffice, Ctrl+clic. Oppure usa le schede in basso, o Ctrl+Pag giù.\n\
         Se una barra in alto lo chiede, prima scegli Abilita modifica. Non ci sono macro.",
    );
    sheet.put(sheet.block(row, page), &middle, intro);

    for (game, (colour, rules)) in games.iter().zip(descriptions(lang)) {
        sheet.rows(1, 14);
        let row = sheet.rows(1, 68);
        // LibreOffice paints every link dark blue, so the buttons are pale.
        let button = style::banner().set_font_color(0x000080).set_background_color(colour);
        sheet.link(
            sheet.block(row, buttons),
            &button.set_font_size(17),
            game.moves.sheet,
            game.moves,
        );
        sheet.put(sheet.block(row, words), &middle, rules);
        let text = lang.pick("How it works", "Come funziona");
        let link = style::link().set_align(FormatAlign::Center);
        sheet.link(sheet.block(row, links), &link, text, game.workings.top());
    }

    sheet.rows(1, 14);
    for (heading, text) in tips(lang) {
        let row = sheet.rows(1, 46);
        sheet.put(sheet.block(row, buttons), &style::heading(), heading);
        sheet.put(sheet.block(row, words.to(links)), &middle, text);
    }
    let row = sheet.rows(1, 36);
    let credits = lang.pick(
        "Mastermind is after Luigi Avini's workbook, and Campo Mino after Giorgio Abraini's \
         lesson on VBItalia.it. Written by foglio.",
        "Mastermind viene dal foglio di Luigi Avini, Campo Mino dalla lezione di Giorgio Abraini \
         su VBItalia.it. Scritto da foglio.",
    );
    sheet.put(sheet.block(row, page), &style::note(), credits);
    sheet
}

/// Each game's colour and its rules.
fn descriptions(lang: Lang) -> [(u32, &'static str); 3] {
    let mastermind = lang.pick(
        "Find a secret code of four colours in ten guesses. Type the colours as numbers from 1 \
         to 6, and small pegs tell you how close you are.",
        "Scopri in dieci tentativi un codice segreto di quattro colori. Scrivi i colori con i \
         numeri da 1 a 6: i chiodini ti dicono quanto sei vicino.",
    );
    let campo_mino = lang.pick(
        "Three mines hide under sixteen squares. Type x on a square to dig it: its number says \
         how many mines touch it. Uncover every safe square.",
        "Tre mine si nascondono sotto sedici caselle. Scrivi x su una casella per scavare: il \
         numero dice quante mine la toccano. Scopri tutte le caselle libere.",
    );
    let minesweeper = lang.pick(
        "The same on a big field, where an empty square opens a whole region. Start on the star, \
         which is always safe, and type f to flag a mine.",
        "Lo stesso su un campo grande, dove una casella vuota apre tutta una zona. Parti dalla \
         stella, che è sempre sicura, e scrivi f per segnare una mina.",
    );
    [(0xFFC9C4, mastermind), (0xC5E8C0, campo_mino), (0xBBDCFA, minesweeper)]
}

fn tips(lang: Lang) -> [(&'static str, String); 2] {
    let race = lang.pick(
        "The same number gives the same game to everyone, so you can race a friend.",
        "Lo stesso numero dà a tutti la stessa partita: puoi sfidare un amico.",
    );
    let inside = lang.pick(
        "Each grey tab opens on a worked example. Further down it shows every formula, and gives \
         away the answers. The sheets are protected against slips, with no password.",
        "Ogni scheda grigia si apre su un esempio svolto. Più in basso mostra ogni formula, e svela \
         le soluzioni. I fogli sono protetti dalle sviste, senza password.",
    );
    [
        (restart::heading(lang), format!("{} {race}", restart::advice(lang))),
        (lang.pick("Look inside", "Guarda dentro"), inside.into()),
    ]
}
