//! The words on both sides of Mastermind's board.

use rust_xlsxwriter::FormatAlign;

use super::{Board, hole, paint_pegs};
use crate::games::deal::GameNumber;
use crate::games::kit::style;
use crate::games::restart;

impl Board {
    /// On the left: how to play, and how to start again.
    pub(super) fn instructions(&mut self) {
        let Self { sheet, rows, cols, inputs, .. } = self;
        let lang = sheet.lang;
        sheet.put(sheet.block(rows.title, cols.panel), &style::title(), "Mastermind");
        let heading = style::heading().set_align(FormatAlign::Bottom);
        let title = lang.pick("How to play", "Come si gioca");
        sheet.put(sheet.block(rows.turns.nth(0), cols.panel), &heading, title);
        let colours = sheet.block(rows.turns.nth(1), cols.panel);
        sheet.values(colours, &hole(), |(_, col)| col + 1);
        paint_pegs(sheet, colours);
        let text = lang.pick(
            "Guess the secret code: type four colours, 1 to 6, in the lit row, with Tab after \
             each. A colour may appear more than once.\n\nEach small peg stands for one right \
             colour, in the right place or the wrong one. The pegs do not say which.",
            "Indovina il codice: scrivi quattro colori, da 1 a 6, nella riga accesa, con Tab dopo \
             ognuno. Un colore si può ripetere.\n\nOgni chiodino vale un colore giusto, al posto \
             giusto o a quello sbagliato, ma non dice quale.",
        );
        let middle = style::prose().set_align(FormatAlign::VerticalCenter);
        sheet.put(sheet.block(rows.turns.nth(2).take(4), cols.panel), &middle, text);

        sheet.put(sheet.block(rows.turns.nth(6), cols.panel), &heading, restart::heading(lang));
        let keys = lang.pick(" and press Delete", " e premi Canc");
        let steps = restart::steps(lang, inputs.guesses, keys, inputs.game.cell);
        let text = format!("{steps} {}", GameNumber::advice(lang));
        sheet.put(sheet.block(rows.turns.nth(7).take(3), cols.panel), &style::prose(), text);
        let credit = lang.pick("After Luigi Avini's Mastermind", "Dal Mastermind di Luigi Avini");
        sheet.put(sheet.block(rows.hint, cols.panel), &style::note(), credit);
    }

    /// On the right: what each setting does.
    pub(super) fn help(&mut self) {
        let topics = self.sheet.lang.pick(
            [
                (
                    "Whose pegs?\n",
                    "Luigi's are white for the right place and black for the wrong one. Choose \
                     Boxed to swap them, as the boxed game does.\n\n",
                ),
                (
                    "Codes left, and the hint\n",
                    "Of the 1,296 codes, so many still fit all your pegs. The hint shows one of \
                     them, under the last row.\n\n",
                ),
                (
                    "A friend's secret\n",
                    "Before the first guess, a friend can type four colours in the grey cells, \
                     which hide them. They replace the game number until you delete them.",
                ),
            ],
            [
                (
                    "Quali chiodini?\n",
                    "Quelli di Luigi sono bianchi per il posto giusto e neri per quello sbagliato. \
                     Scegli Scatola per scambiarli, come nel gioco in scatola.\n\n",
                ),
                (
                    "Codici rimasti e aiuto\n",
                    "Dei 1296 codici, tanti vanno ancora d'accordo con i tuoi chiodini. L'aiuto ne \
                     mostra uno, sotto l'ultima riga.\n\n",
                ),
                (
                    "Il codice di un amico\n",
                    "Prima di cominciare, un amico può scrivere quattro colori nelle celle grigie, \
                     che li nascondono. Valgono al posto del numero di partita finché non li \
                     cancelli.",
                ),
            ],
        );
        let (heading, prose) = (style::heading().set_font_size(11), style::prose());
        let parts = topics.map(|(title, text)| [(&heading, title), (&prose, text)]);
        let rows = self.rows.settings[0].inputs.to(self.rows.hint);
        self.sheet.rich_text(self.sheet.block(rows, self.cols.help), &prose, parts.as_flattened());
    }
}
