//! The playing sheet of Campo Mino and of Minesweeper.
//!
//! The player types in the left field, where conditional number formats display the board in the
//! very cells that hold the moves. An emptied cell displays nothing, and not every program has such
//! formats, so the right field holds the same as plain values.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder};

use super::Field;
use super::steps::Rules;
use crate::games::deal::GameNumber;
use crate::games::kit::{Block, Sheet, Workings, quote, style};
use crate::games::play::Kind;
use crate::games::{Sheets, banner, restart};
use crate::value::Lang;

const COVERED: u32 = 0x8FB4D9;
const UNCOVERED: u32 = 0xF1EEE6;
const FAINT: u32 = 0xBDB7A8;
/// The covered squares of the field that is only to be read.
const COVERED_COPY: u32 = 0xDDE2E5;

/// The most pixels that a field takes each way, unless its squares would get too small.
const FIELD_PIXELS: u32 = 333;

/// What differs between the two games' sheets.
pub struct Look {
    pub tab_colour: u32,
    /// What digging a zero does.
    pub zero: &'static str,
    pub credit: &'static str,
}

pub struct Board {
    pub sheet: Sheet,
    pub game: GameNumber,
    pub moves: Block,
    /// The cell for the number of mines, which each game fills in its own way.
    pub mines: Block,
    /// A condition that holds while there is no dig and no flag.
    pub is_clear: String,
    /// The right field.
    copy: Block,
    banner: Block,
    status: Block,
    tile: Format,
}

impl Board {
    /// Lays the sheet out and writes its inputs.
    pub fn new(lang: Lang, kind: Kind, field: Field, game: u32, look: &Look) -> Self {
        let pixels = (FIELD_PIXELS / field.height).min(FIELD_PIXELS / field.width).clamp(22, 86);
        let mut sheet = Sheet::new(kind.title(lang), lang, look.tab_colour);
        sheet.cols(1, 16);
        let panel = sheet.cols(3, 104);
        sheet.cols(1, 14);
        // LibreOffice draws columns a little wider than Excel: this is near square in both.
        let width = pixels - pixels / 24;
        let (edge, left) = (sheet.cols(1, 10), sheet.cols(field.width, width));
        let framed = edge.to(sheet.cols(1, 10));
        sheet.cols(1, 30);
        let right = sheet.cols(field.width, width);
        // The banner needs room for two sentences, however narrow the field is.
        let wide = match 600_u32.checked_sub(2 * field.width * width) {
            Some(missing) => framed.to(sheet.cols(1, missing + 20)),
            None => framed.to(right),
        };
        sheet.rows(1, 4);
        let (title, labels, inputs) = (sheet.rows(1, 44), sheet.rows(1, 17), sheet.rows(1, 26));
        let heads = sheet.rows(1, 28);
        let rows = sheet.rows(field.height, pixels);
        let below = sheet.rows(1, 10);
        // Keeps room for the instructions beside a low field.
        let spare = sheet.rows(1, FIELD_PIXELS.saturating_sub(field.height * pixels).max(20));

        sheet.put(sheet.block(title, panel), &style::title(), kind.title(lang));
        let cols = [panel.nth(0), panel.nth(1)];
        let game = GameNumber::new(&mut sheet, kind, game, (labels, inputs), cols);
        sheet.put(sheet.block(labels, panel.nth(2)), &style::label(), lang.pick("Mines", "Mine"));
        let heading = style::heading().set_align(FormatAlign::Bottom);
        sheet.put(sheet.block(heads, panel), &heading, lang.pick("How to play", "Come si gioca"));
        let (moves, copy) = (sheet.block(rows, left), sheet.block(rows, right));
        let beside = sheet.block(rows.to(spare), panel);
        instructions(&mut sheet, beside, look, moves, &game);

        let frame =
            style::centred().set_bold().set_font_size(12).set_background_color(style::AMBER);
        sheet.put(sheet.block(heads, framed), &frame, lang.pick("▼ Type here ▼", "▼ Scrivi qui ▼"));
        for (rows, cols) in [(rows, edge), (rows, framed.nth(framed.len - 1)), (below, framed)] {
            sheet.put(sheet.block(rows, cols), &frame, "");
        }
        let text = lang.pick("A copy, only to read", "Una copia, solo da leggere");
        sheet.put(sheet.block(heads, right), &style::centred().set_font_color(style::GREY), text);

        let tile = style::centred().set_bold().set_font_size(pixels * 4 / 9);
        let tile = tile.set_background_color(COVERED).set_border(FormatBorder::Medium);
        let tile = tile.set_border_color(style::WHITE);
        sheet.values(moves, &tile.clone().set_unlocked(), |_| ".");
        let message = lang.pick(
            "Type x to dig, f for a flag, or a dot to cover the square again.",
            "Scrivi x per scavare, f per una bandiera, o un punto per ricoprire la casella.",
        );
        sheet.allow_list(moves, &["x", "f", ".", "X", "F"], false, message);
        sheet.name(&kind.defined_name("Moves"), moves);
        sheet.select(moves);
        let is_clear = format!(r#"COUNTIF({moves},"x")+COUNTIF({moves},"f")=0"#);
        game.guard(&mut sheet, &is_clear);
        Self {
            mines: sheet.block(inputs, panel.nth(2)),
            banner: sheet.block(title, wide),
            status: sheet.block(labels.to(inputs), wide),
            sheet,
            game,
            moves,
            is_clear,
            copy,
            tile,
        }
    }

    /// Writes all that the rules calculate. `start` names the index of a square that is a zero.
    pub fn show(mut self, w: Workings, rules: &Rules, start: Option<&str>) -> Sheets {
        let (state, width) = (&rules.state, self.copy.cols.len);
        let flat = self.tile.clone().set_background_color(COVERED_COPY);
        self.sheet.formulas(self.copy, &flat.set_border(FormatBorder::Thin), |at @ (row, col)| {
            let known = rules.board.at(at);
            let covered = match start {
                Some(start) => format!(r#"IF({start}={},"★","")"#, row * width + col),
                None => r#""""#.into(),
            };
            let unflagged = format!(r#"IF({known}<>"",{known},IF({state}="won","⚑",{covered}))"#);
            format!(r#"IF({state}="broken","",IF({known}="F","⚑",{unflagged}))"#)
        });
        for block in [self.moves, self.copy] {
            self.paint(block, state);
        }
        let dot = style::painted(COVERED, COVERED).set_num_format(style::showing(" "));
        self.sheet.when(self.moves, &format!(r#"{}=".""#, self.moves.at((0, 0))), dot);
        self.messages(rules, start);
        Sheets { board: self.sheet, workings: w.sheet, moves: self.moves }
    }

    fn paint(&mut self, block: Block, state: &str) {
        let (square, typed) = (self.copy.at((0, 0)), self.moves.at((0, 0)));
        let mut rule = |condition: String, mark: &str, text, fill| {
            let look = style::painted(text, fill).set_num_format(style::showing(mark));
            self.sheet.when(block, &condition, look);
        };
        for (count, colour) in (0..).zip([FAINT].into_iter().chain(style::COUNTS)) {
            rule(format!(r#"{square}&""="{count}""#), &count.to_string(), colour, UNCOVERED);
        }
        let dug = format!(r#"AND({square}="M",COUNTIF({typed},"x")=1)"#);
        rule(dug, "M", style::WHITE, style::RED);
        rule(format!(r#"{square}="M""#), "M", style::WHITE, style::INK);
        rule(format!(r#"{state}="won""#), "⚑", style::WHITE, style::GREEN);
        rule(format!(r#"{square}="⚑""#), "⚑", style::RED, 0xFFE0B2);
        rule(format!(r#"{square}="★""#), "★", style::INK, style::AMBER);
    }

    fn messages(&mut self, rules: &Rules, start: Option<&str>) {
        let (sheet, moves, board) = (&mut self.sheet, self.moves, rules.board);
        let lang = sheet.lang;
        let [won, lost, first, star, next, left, flags, of] = lang
            .pick(
                [
                    "You won! Every safe square is uncovered.",
                    "Boom! You dug a mine and lost.",
                    "Type x on a square in the yellow frame to dig it.",
                    "To start, type x on the ★, in cell ",
                    "Keep going: x digs, f plants a flag.",
                    "Safe squares left: ",
                    "      Flags: ",
                    " of ",
                ],
                [
                    "Hai vinto! Hai scoperto tutte le caselle libere.",
                    "Bum! Hai scavato una mina e hai perso.",
                    "Per scavare, scrivi x su una casella nella cornice gialla.",
                    "Per cominciare, scrivi x sulla ★, nella cella ",
                    "Avanti: x scava, f mette una bandiera.",
                    "Caselle libere rimaste: ",
                    "      Bandiere: ",
                    " su ",
                ],
            )
            .map(quote);
        let typo = quote(lang.pick(
            "A square takes only x, f or a dot.",
            "In una casella vanno solo x, f o un punto.",
        ));
        let known = ["x", "f", "."].map(|mark| format!(r#"COUNTIF({moves},"{mark}")"#)).join(",");
        let opening = start.map_or(first, |start| {
            let (corner, width) = (moves.first(), moves.cols.len);
            let row = format!("ROW({corner})+INT({start}/{width})");
            format!(r#"{star}&ADDRESS({row},COLUMN({corner})+MOD({start},{width}),4)&".""#)
        });
        let prompt = format!("IF(COUNT({board})=0,{opening},{next})");
        let prompt = format!("IF(COUNTA({moves})>SUM({known}),{typo},{prompt})");
        let playing = self.game.prompt(sheet, &prompt);
        banner::write(sheet, self.banner, &rules.state, banner::Says { won, lost, playing });

        let planted = format!(r#"COUNTIF({board},"F")&{of}&COUNTIF({},-1)"#, rules.tags);
        let status =
            format!(r#"{left}&{}&IF({}="playing",{flags}&{planted},"")"#, rules.left, rules.state);
        let status = format!(r#"IF({}="broken","",{status})"#, rules.state);
        sheet.formula(self.status, &style::centred().set_font_size(11).set_text_wrap(), &status);
    }
}

fn instructions(sheet: &mut Sheet, block: Block, look: &Look, moves: Block, game: &GameNumber) {
    let lang = sheet.lang;
    let rules = lang.pick(
        "In the yellow frame, type x on a square and press Enter to dig it. Its number says how \
         many mines touch it, corners included. Type f to flag a mine. Uncover every safe square \
         to win.",
        "Nella cornice gialla, scrivi x su una casella e premi Invio per scavare. Il numero dice \
         quante mine la toccano, anche in diagonale. Scrivi f per segnare una mina. Vinci se \
         scopri tutte le caselle libere.",
    );
    let keys = lang.pick(
        ", type a dot and press Ctrl+Enter (Alt+Enter in LibreOffice)",
        ", scrivi un punto e premi Ctrl+Invio (Alt+Invio in LibreOffice)",
    );
    let delete = lang.pick(
        "Delete clears too, but then some numbers appear only in the copy.",
        "Anche Canc cancella, ma poi alcuni numeri si vedono solo nella copia.",
    );
    let steps = restart::steps(lang, moves, keys, game.cell);
    let rules = format!("{rules}\n{}\n\n", look.zero);
    let again = format!("\n{steps} {}\n{delete}\n\n", GameNumber::advice(lang));
    let plain = style::prose();
    let parts = [
        (&plain, rules.as_str()),
        (&style::heading(), restart::heading(lang)),
        (&plain, again.as_str()),
        (&style::note(), look.credit),
    ];
    sheet.rich_text(block, &plain, &parts);
}
