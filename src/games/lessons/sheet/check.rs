//! The check that watches an answer without foglio.
//!
//! Every formula of the check reads the answer. So an answer that reads the check is a circular
//! reference, and cannot borrow the right value from it.

use super::Page;
use crate::games::kit::{Block, quote, style};
use crate::games::lessons::words::words;
use crate::games::lessons::{Allowed, NumberFormat, Words};

const PALE_GREEN: u32 = 0xC5E8C0;
const PALE_RED: u32 = 0xFFD9D6;

const WRITE_ONE: Words =
    words("Write your formula in the blue cell.", "Scrivi la tua formula nella cella azzurra.");
const WRITE_MANY: Words =
    words("Write your formulas in the blue cells.", "Scrivi le tue formule nelle celle azzurre.");
const RIGHT: Words = words(
    "Right! Now change the yellow cells: a good formula stays right.",
    "Giusto! Ora cambia le celle gialle: una buona formula resta giusta.",
);
const NOT_READY: Words = words(
    "Put a value of the right kind in every yellow cell.",
    "Metti un valore del tipo giusto in ogni cella gialla.",
);
const NO_EQUALS_SIGN: Words = words(
    "That is text. A formula starts with the sign =.",
    "Questo è testo. Una formula comincia con il segno =.",
);
const RIGHT_SO_FAR: Words = words(
    "Right so far. Now fill the other blue cells.",
    "Fin qui va bene. Ora riempi le altre celle azzurre.",
);
const AN_ERROR: Words = words(
    "The formula gives an error. Look at its spelling, its brackets and the cells that it reads.",
    "La formula dà un errore. Controlla come è scritta, le parentesi e le celle che legge.",
);
const NOT_YET: Words = words(
    "Not yet. Work it out by hand from the yellow cells, and see where your formula differs.",
    "Non ancora. Fai il conto a mano con le celle gialle e confrontalo con la tua formula.",
);

impl Page<'_> {
    pub(super) fn check(&mut self) {
        let marks = self.marks();
        let banner = self.labelled(self.lesson.verdict(), words("Check", "Verifica"));
        self.sheet.set_height(banner.rows, 42);

        let (size, ready) = (marks.cells().count(), self.inputs_are_ready());
        let (empty, right) = (count(marks, "empty"), count(marks, "right"));
        let state = format!(
            r#"IF({empty}={size},"empty",IF(AND({right}={size},{ready}),"right","wrong"))"#
        );
        let place = self.sheet.block(banner.rows, self.hidden.take(1));
        let state = self.sheet.formula(place, &style::note().set_hidden(), &state);
        self.sheet.name(&self.lesson.name("Check"), state);

        let look = style::banner().set_font_size(11).set_background_color(style::PAPER);
        self.sheet.formula(banner, &look.set_hidden(), &self.verdict(marks, state));
        let (green, amber) =
            (style::painted(style::WHITE, style::GREEN), style::painted(style::INK, style::AMBER));
        self.sheet.when(banner, &format!(r#"{state}="right""#), green);
        self.sheet.when(banner, &format!(r#"{state}="wrong""#), amber);
    }

    /// Writes the lesson's [`cell_checks`](super::Lesson::cell_checks), and colours the answer by them.
    fn marks(&mut self) -> Block {
        let (answer, solutions) = (self.block(self.lesson.answer()), self.lesson.solutions());
        let marks = self.block(self.lesson.cell_checks());
        let has_decimals = self.lesson.answer_format() == NumberFormat::Money;
        self.sheet.formulas(marks, &style::note().set_hidden(), |(row, col)| {
            let (own, right) = &solutions[(row * answer.cols.len + col) as usize];
            let mut agrees = format!("{own}={right}");
            if has_decimals {
                // Two right formulas may differ in their last digit, which marking forgives too.
                let close = format!("ABS({own}-({right}))<=ABS({own})/10^12");
                agrees = format!("IF(AND(ISNUMBER({own}),ISNUMBER({right})),{close},{agrees})");
            }
            format!(r#"IF(ISBLANK({own}),"empty",IFERROR(IF({agrees},"right","wrong"),"error"))"#)
        });
        let mark = marks.at((0, 0));
        let (green, red) =
            (style::painted(style::INK, PALE_GREEN), style::painted(style::RED, PALE_RED));
        self.sheet.when(answer, &format!(r#"{mark}="right""#), green);
        self.sheet.when(answer, &format!(r#"{mark}<>"empty""#), red);
        marks
    }

    /// A condition that holds when the inputs are fit to calculate with.
    fn inputs_are_ready(&self) -> String {
        let mut conditions = vec!["TRUE".to_string()];
        for (cells, input) in self.lesson.inputs() {
            let counter = match input.allowed {
                Allowed::Mark(_) | Allowed::WholeOrEmpty(..) => continue,
                Allowed::Choice(_) | Allowed::Text(_) => "COUNTA",
                _ => "COUNT",
            };
            conditions.push(format!("{counter}({})={}", cells.place, input.start.len()));
        }
        format!("AND({})", conditions.join(","))
    }

    /// A condition that holds when the answer looks like a formula without its `=`.
    fn lacks_equals_sign(&self) -> String {
        let own = self.block(self.lesson.answer()).address();
        match self.lesson.answer_format() {
            NumberFormat::Words => format!(r#"COUNT(FIND("(",{own}),FIND("&",{own}))>0"#),
            _ => format!("IF(ISTEXT({own}),LEN({own})>1,FALSE)"),
        }
    }

    /// The formula of the sentence that says how the answer stands.
    fn verdict(&self, marks: Block, state: Block) -> String {
        let (errors, is_single) = (count(marks, "error"), marks.shape() == (1, 1));
        let mut cases = vec![
            (format!(r#"{state}="empty""#), if is_single { WRITE_ONE } else { WRITE_MANY }),
            (format!(r#"{state}="right""#), RIGHT),
            (format!("NOT({})", self.inputs_are_ready()), NOT_READY),
            (format!("{}+{errors}=0", count(marks, "wrong")), RIGHT_SO_FAR),
        ];
        for mistake in &self.lesson.mistakes {
            cases.push((format!("IFERROR({},FALSE)", mistake.when), mistake.advice));
        }
        cases.push((format!("IFERROR({},FALSE)", self.lacks_equals_sign()), NO_EQUALS_SIGN));
        cases.push((format!("{errors}>0"), AN_ERROR));

        let said = |words: Words| quote(&words.in_lang(self.sheet.lang));
        cases.iter().rev().fold(said(NOT_YET), |otherwise, (condition, words)| {
            format!("IF({condition},{},{otherwise})", said(*words))
        })
    }
}

fn count(marks: Block, mark: &str) -> String {
    format!(r#"COUNTIF({marks},"{mark}")"#)
}
