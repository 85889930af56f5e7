//! Mastermind's playing sheet.

mod panels;

use rust_xlsxwriter::{Format, FormatBorder};

use super::rules::Rules;
use super::{COLOURS, PLACES, TURNS};
use crate::games::deal::GameNumber;
use crate::games::kit::{At, Block, Sheet, Span, Workings, quote, style};
use crate::games::play::Kind;
use crate::games::{banner, restart};
use crate::value::Lang;

const BOARD: u32 = style::INK;
const HOLE: u32 = 0x37474F;
const TURN: u32 = 0x78909C;
const WOOD: u32 = 0xC9A36B;

/// Discs with the digit cut out, so that no player has to tell the colours apart.
const DISCS: [&str; COLOURS as usize] = ["❶", "❷", "❸", "❹", "❺", "❻"];

/// What the player types in.
pub struct Inputs {
    pub game: GameNumber,
    pub custom: Block,
    pub guesses: Block,
}

pub struct Board {
    pub inputs: Inputs,
    pub sheet: Sheet,
    /// The defined names of the two settings that change only what is displayed.
    pegs: String,
    show_hint: String,
    rows: Rows,
    cols: Cols,
}

struct Rows {
    title: Span,
    /// The settings stand over the guesses' rows, so that Tab goes from one guess to the next.
    settings: [Settings; 2],
    turns: Span,
    hint: Span,
}

/// A row of inputs, under a row of labels.
#[derive(Clone, Copy)]
struct Settings {
    labels: Span,
    inputs: Span,
}

struct Cols {
    panel: Span,
    number: Span,
    code: Span,
    pegs: Span,
    counts: Span,
    help: Span,
}

impl Board {
    /// Lays the sheet out and writes its inputs.
    pub fn new(lang: Lang, game: u32) -> Self {
        let mut sheet = Sheet::new(Kind::Mastermind.title(lang), lang, style::RED);
        sheet.cols(1, 16);
        let panel = sheet.cols(COLOURS, 52);
        sheet.cols(1, 24);
        let (number, code) = (sheet.cols(1, 64), sheet.cols(PLACES, 44));
        let (pegs, counts) = (sheet.cols(PLACES, 26), sheet.cols(3, 60));
        sheet.cols(1, 24);
        let cols = Cols { panel, number, code, pegs, counts, help: sheet.cols(1, 216) };
        // All this must fit the 470 pixels that a screen 768 high leaves for cells.
        sheet.rows(1, 4);
        let rows = Rows {
            title: sheet.rows(1, 44),
            settings: [26, 30].map(|pixels| Settings {
                labels: sheet.rows(1, 17),
                inputs: sheet.rows(1, pixels),
            }),
            turns: sheet.rows(TURNS, 30),
            hint: sheet.rows(1, 30),
        };

        let third = |n: u32| panel.nth(2 * n).take(2);
        let [first, second] = rows.settings;
        let game = GameNumber::new(
            &mut sheet,
            Kind::Mastermind,
            game,
            (first.labels, first.inputs),
            [third(0), third(1)],
        );
        let mut setting = |name, Settings { labels, inputs }, cols, label: &str, value: &str| {
            sheet.put(sheet.block(labels, cols), &style::label(), label);
            let input = sheet.put(sheet.block(inputs, cols), &style::input(), value);
            (sheet.name(name, input), input)
        };
        let (pegs, pegs_cell) = setting(
            "Mastermind_Pegs",
            first,
            third(2),
            lang.pick("Whose pegs?", "Quali chiodini?"),
            "Luigi",
        );
        let label = lang.pick("Hint? Type x", "Aiuto? Scrivi x");
        let (show_hint, hint_cell) = setting("Mastermind_ShowHint", second, third(2), label, "");
        let message = lang.pick("Choose Luigi or Boxed.", "Scegli Luigi o Scatola.");
        sheet.allow_list(pegs_cell, &["Luigi", lang.pick("Boxed", "Scatola")], true, message);
        let message = lang.pick(
            "Type x to see the hint, or press Delete to hide it.",
            "Scrivi x per vedere l'aiuto, o premi Canc per nasconderlo.",
        );
        sheet.allow_list(hint_cell, &["x", "X"], false, message);

        let custom = custom_secret(&mut sheet, second, panel.take(PLACES));
        let guesses = sheet.block(rows.turns, cols.code);
        sheet.values(guesses, &hole().set_unlocked(), |_| "");
        sheet.allow_whole(guesses, 1, COLOURS);
        sheet.name("Mastermind_Guesses", guesses);
        sheet.select(guesses);
        let is_clear = format!("COUNTA({guesses})=0");
        game.guard(&mut sheet, &is_clear);
        restart::guard(&mut sheet, custom, COLOURS, &is_clear);
        Self { inputs: Inputs { game, custom, guesses }, sheet, pegs, show_hint, rows, cols }
    }

    /// Writes all that the rules calculate.
    pub fn show(&mut self, rules: &Rules, w: &mut Workings) {
        self.instructions();
        self.help();
        self.banner(rules);
        self.codes(rules);
        self.answers(rules, w);
    }

    fn banner(&mut self, rules: &Rules) {
        let Self { sheet, rows, cols, inputs, .. } = self;
        let (lang, played) = (sheet.lang, rules.played);
        let won = lang.pick(
            format!(r#""You won! You found the code at guess "&{played}&".""#),
            format!(r#""Hai vinto! Codice trovato al tentativo "&{played}&".""#),
        );
        let lost =
            quote(lang.pick("You lost. The secret is shown below.", "Hai perso. Ecco il codice."));
        let [guess, fresh, begun] = lang
            .pick(
                ["Guess ", " of 10: type four colours.", " needs four colours, each from 1 to 6."],
                [
                    "Tentativo ",
                    " di 10: scrivi quattro colori.",
                    ": servono quattro colori da 1 a 6.",
                ],
            )
            .map(quote);
        let typed = format!("COUNTA({})>{PLACES}*{played}", inputs.guesses);
        let turn = format!("{guess}&({played}+1)&IF({typed},{begun},{fresh})");
        let playing = inputs.game.prompt(sheet, &turn);
        let block = sheet.block(rows.title, cols.number.to(cols.help));
        banner::write(sheet, block, &rules.state, banner::Says { won, lost, playing });
    }

    /// The column of big pegs: the secret, the guesses and the hint.
    fn codes(&mut self, rules: &Rules) {
        let Self { sheet, rows, cols, inputs, show_hint, .. } = self;
        let (lang, state) = (sheet.lang, &rules.state);
        let [Settings { inputs: top, .. }, Settings { labels, inputs: secret_row }] = rows.settings;
        sheet.put(sheet.block(top.to(labels), cols.number.to(cols.code)), &on_board(), "");

        let secret = sheet.block(secret_row, cols.code);
        sheet.put(sheet.block(secret_row, cols.number), &on_board(), lang.pick("Secret", "Codice"));
        sheet.formulas(secret, &on_board().set_font_size(18), |at| {
            format!(r#"IF(OR({state}="won",{state}="lost"),{},"?")"#, rules.secret.at(at))
        });
        let hint = sheet.block(rows.hint, cols.code);
        let label = quote(lang.pick("Hint", "Aiuto"));
        let asked = |then: String| format!(r#"IF(COUNTA({show_hint})=0,"",{then})"#);
        sheet.formula(sheet.block(rows.hint, cols.number), &on_board(), &asked(label));
        sheet.formulas(hint, &on_board().set_font_size(18), |at| {
            asked(rules.hint.at(at).to_string())
        });
        sheet.put(sheet.block(rows.hint, cols.pegs.to(cols.counts)), &on_board(), "");

        let numbers = sheet.block(rows.turns, cols.number);
        sheet.values(numbers, &on_board(), |(turn, _)| turn + 1);
        let exact = sheet.block(rows.turns, cols.counts.take(1));
        let lit = format!(r#"AND({}="?",{}=COUNT({exact})+1)"#, secret.first(), numbers.at((0, 0)));
        for pegs in [secret, inputs.guesses, hint] {
            paint_pegs(sheet, pegs);
        }
        sheet.when(inputs.guesses, &lit, style::painted(style::WHITE, TURN));
        sheet.when(numbers, &lit, style::painted(style::AMBER, BOARD).set_num_format(r#""► "0"#));
    }

    /// The small pegs, and the counts beside them.
    fn answers(&mut self, rules: &Rules, w: &mut Workings) {
        let Self { sheet, rows, cols, pegs, .. } = self;
        let lang = sheet.lang;
        let [Settings { inputs: top, .. }, Settings { labels, inputs: key }] = rows.settings;
        sheet.put(sheet.block(top.to(key), cols.pegs), &on_board(), "");
        let heads = lang.pick(
            ["Right place", "Wrong place", "Codes left"],
            ["Posto giusto", "Posto sbagliato", "Codici rimasti"],
        );
        let counts = [rules.score.exact, rules.score.misplaced, rules.remaining];
        for (n, (head, count)) in (0..).zip(heads.into_iter().zip(counts)) {
            let col = cols.counts.nth(n);
            let small = on_board().set_font_size(9).set_text_wrap();
            sheet.put(sheet.block(top.to(labels), col), &small, head);
            let column = sheet.block(rows.turns, col);
            sheet.formulas(column, &on_board(), |at| count.at(at).to_string());
        }

        let legend = sheet.block(key, cols.counts.take(2));
        let (exact_peg, misplaced_peg) = (legend.nth_col(0), legend.nth_col(1));
        let luigi = format!(r#"COUNTA({pegs})=COUNTIF({pegs},"Luigi")"#);
        sheet.formula(exact_peg, &peg(), &format!(r#"IF({luigi},"○","●")"#));
        sheet.formula(misplaced_peg, &peg(), &format!(r#"IF({exact_peg}="○","●","○")"#));
        sheet.put(sheet.block(key, cols.counts.nth(2)), &on_board(), "");

        let (exact, misplaced) = (rules.score.exact, rules.score.misplaced);
        let answers = sheet.block(rows.turns, cols.pegs);
        let answer = |at: At| {
            let (exact, misplaced) = (exact.at(at), misplaced.at(at));
            let row = format!("REPT({exact_peg},{exact})&REPT({misplaced_peg},{misplaced})");
            format!(r#"IF({exact}="","",MID({row},{},1))"#, at.1 + 1)
        };
        sheet.formulas(answers, &peg(), answer);
        let words = lang.pick(
            (
                "The pegs on the board",
                "REPT writes one peg for each exact colour, then one for each misplaced. MID gives \
                 each hole its own. Luigi's white pegs are the exact ones; the boxed game's are black.",
            ),
            (
                "I chiodini sul tavolo",
                "RIPETI scrive un chiodino per ogni colore esatto, poi uno per ognuno fuori posto, e \
                 ogni foro prende il suo. Per Luigi gli esatti sono bianchi; nel gioco in scatola \
                 sono neri.",
            ),
        );
        w.mention(words, sheet, answers, &answer((0, 0)));
        for block in [legend, answers] {
            let white = style::painted(style::WHITE, WOOD).set_num_format(style::showing("●"));
            sheet.when(block, &format!(r#"{}="○""#, block.at((0, 0))), white);
        }
    }
}

/// Four cells that show only whether they are filled, even in the formula bar.
fn custom_secret(sheet: &mut Sheet, Settings { labels, inputs }: Settings, cols: Span) -> Block {
    let label =
        sheet.lang.pick("Or a friend types a secret here", "O un amico scrive qui un codice");
    sheet.put(sheet.block(labels, cols), &style::label(), label);
    let custom = sheet.block(inputs, cols);
    sheet.values(
        custom,
        &style::input()
            .set_background_color(style::LINE)
            .set_border_color(style::GREY)
            .set_hidden()
            .set_num_format(";;;"),
        |_| "",
    );
    let filled = Format::new().set_num_format(style::showing("●"));
    sheet.when(custom, &format!(r#"{}<>"""#, custom.at((0, 0))), filled);
    custom
}

fn paint_pegs(sheet: &mut Sheet, block: Block) {
    for (digit, (colour, disc)) in (1..).zip(style::PEGS.into_iter().zip(DISCS)) {
        let look = Format::new().set_font_color(colour).set_num_format(style::showing(disc));
        sheet.when(block, &format!("{}={digit}", block.at((0, 0))), look);
    }
}

fn on_board() -> Format {
    style::centred().set_font_size(11).set_font_color(style::WHITE).set_background_color(BOARD)
}

fn hole() -> Format {
    let hole = on_board().set_font_size(18).set_background_color(HOLE);
    hole.set_border(FormatBorder::Medium).set_border_color(BOARD)
}

fn peg() -> Format {
    let peg = style::centred().set_font_size(18).set_font_color(0x000000);
    let peg = peg.set_background_color(WOOD).set_border_color(BOARD);
    peg.set_border_top(FormatBorder::Medium).set_border_bottom(FormatBorder::Medium)
}
