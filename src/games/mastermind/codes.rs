//! The sheet that tries all 1,296 codes against the guesses.

use rust_xlsxwriter::{Format, FormatAlign};

use super::rules::Score;
use super::{COLOURS, PLACES, TURNS};
use crate::games::kit::{At, Block, Sheet, Span, style};
use crate::value::Lang;

const CODES: u32 = COLOURS.pow(PLACES);

/// The list starts at 1122, the eighth code in order: the first that fits is the hint, and from
/// this opening it wins in 8 guesses at most (from 1111 it takes 9).
const FIRST: u32 = 7;

pub struct Codes {
    pub sheet: Sheet,
    /// A row for each code.
    pub places: Block,
    /// A column for each turn: 1 where the code fits that guess and all before it.
    pub fits: Block,
}

pub fn sheet(lang: Lang, score: Score) -> Codes {
    let name = lang.pick("Mastermind codes", "Codici Mastermind");
    let mut sheet = Sheet::new(name, lang, style::LINE);
    sheet.cols(1, 16);
    let place_cols = sheet.cols(PLACES, 32);
    sheet.cols(1, 16);
    let colour_cols = sheet.cols(COLOURS, 32);
    let (gap, turn_cols) = (sheet.cols(1, 16), sheet.cols(TURNS, 44));
    let page = place_cols.to(turn_cols);

    let title = sheet.rows(1, 48);
    sheet.put(sheet.block(title, page), &style::title(), name);
    let intro = lang.pick(
        "Could this code be the secret? Score each guess against it, just as against the secret. \
         The code fits (1) if it gets the same exact pegs and the same colours in common, and \
         fitted every guess before. First the guesses are copied here, one in each column.",
        "Questo codice può essere quello segreto? Confronta con lui ogni tentativo, come con il \
         codice segreto. È possibile (1) se dà gli stessi chiodini bianchi e gli stessi colori in \
         comune, ed era possibile anche prima. In alto sono copiati i tentativi, uno per colonna.",
    );
    let row = sheet.rows(1, 70);
    sheet.put(sheet.block(row, page), &style::prose(), intro);
    let text_row = sheet.rows(1, 56);
    let guess = Guess::copy(&mut sheet, score, place_cols.to(gap), turn_cols);

    let (heads, numbers, list) = (sheet.rows(1, 34), sheet.rows(1, 20), sheet.rows(CODES, 20));
    let labels = lang.pick(
        ["Code", "Times it holds colour", "Still fits after guess"],
        ["Codice", "Quante volte ha il colore", "Ancora possibile dopo il tentativo"],
    );
    let bold = style::centred().set_bold().set_background_color(style::PALE_BLUE);
    for (cols, label) in [place_cols, colour_cols, turn_cols].into_iter().zip(labels) {
        sheet.put(sheet.block(heads, cols), &style::label(), label);
        sheet.values(sheet.block(numbers, cols), &bold, |(_, col)| col + 1);
    }

    let look = style::base().set_align(FormatAlign::Center);
    let places = sheet.block(list, place_cols);
    sheet.values(places, &look.clone().set_bold(), |(row, place)| {
        (row + FIRST) / COLOURS.pow(PLACES - 1 - place) % COLOURS + 1
    });
    let (colours, tally) = (sheet.block(numbers, colour_cols), sheet.block(list, colour_cols));
    sheet.formulas(tally, &look, |at| format!("COUNTIF({},{})", places.row(at), colours.at(at)));

    let fits = sheet.block(list, turn_cols);
    let fit = |at: At| {
        let agrees = guess.agrees(places, tally, at);
        let now = format!(r#"IF({}="",1,{agrees})"#, guess.exact.at(at));
        if at.1 == 0 { now } else { format!("IF({}=0,0,{now})", fits.moved(0, -1).at(at)) }
    };
    sheet.formulas(fits, &look, fit);
    sheet.when(fits, &format!("{}=0", fits.at((0, 0))), Format::new().set_font_color(style::LINE));
    let text = format!("{}: {}", fits.nth_col(1).address(), sheet.as_typed(&fit((0, 1))));
    sheet.put(sheet.block(text_row, page), &style::code(), text);

    sheet.edit(|page| Ok(page.set_portrait()));
    sheet.print_only(sheet.block(title.to(list.take(36)), page));
    Codes { sheet, places, fits }
}

/// The guesses turned into columns, so that one formula fills the whole table.
struct Guess {
    places: Block,
    tally: Block,
    exact: Block,
    shared: Block,
}

impl Guess {
    fn copy(sheet: &mut Sheet, score: Score, label_cols: Span, cols: Span) -> Self {
        let Score { guesses, tally, exact, misplaced } = score;
        let labels = sheet.lang.pick(
            ["The guess", "Times it holds each colour", "Exact pegs", "Colours in common"],
            ["Il tentativo", "Quante volte ha ogni colore", "Chiodini bianchi", "Colori in comune"],
        );
        let mut copy = |label: &str, len, source: &dyn Fn(At) -> String| {
            sheet.rows(1, 6);
            let rows = sheet.rows(len, 18);
            let right = style::centred().set_align(FormatAlign::Right).set_indent(1);
            sheet.put(sheet.block(rows, label_cols), &right, label);
            let block = sheet.block(rows, cols);
            sheet.formulas(block, &style::cell(), |(row, turn)| {
                format!(r#"IF({}="","",{})"#, exact.at((turn, 0)), source((turn, row)))
            });
            block
        };
        Self {
            places: copy(labels[0], PLACES, &|at| guesses.at(at).to_string()),
            tally: copy(labels[1], COLOURS, &|at| tally.at(at).to_string()),
            exact: copy(labels[2], 1, &|at| exact.at(at).to_string()),
            shared: copy(labels[3], 1, &|at| format!("{}+{}", exact.at(at), misplaced.at(at))),
        }
    }

    /// 1 if the code in the row of `at` gives the pegs of the guess in its column, else 0.
    fn agrees(&self, places: Block, tally: Block, at: At) -> String {
        let pair = |code: Block, guess: Block, n| (code.nth_col(n).at(at), guess.nth_row(n).at(at));
        let equal = (0..PLACES).map(|n| pair(places, self.places, n));
        let equal: Vec<_> = equal.map(|(code, guess)| format!("({code}={guess})")).collect();
        let least = (0..COLOURS).map(|n| pair(tally, self.tally, n));
        let least: Vec<_> = least.map(|(code, guess)| format!("MIN({code},{guess})")).collect();
        let (exact, shared) = (self.exact.at(at), self.shared.at(at));
        format!("IF({}={exact},IF(SUM({})={shared},1,0),0)", equal.join("+"), least.join(","))
    }
}
