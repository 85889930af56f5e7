//! A sheet of numbered steps: a sentence, the formula's text, and the cells that hold it.

use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, IntoExcelData};

use super::{At, Block, Sheet, Span, style};
use crate::value::Lang;

const ROW: u32 = 21;
const TEXT_WIDTH: u32 = 310;
const PROSE: Font = Font { letters: 46, line_height: 17 };
const CODE: Font = Font { letters: 36, line_height: 16 };

/// How many letters surely fit on a line of `TEXT_WIDTH`, and how many pixels high the line is.
struct Font {
    letters: usize,
    line_height: u32,
}

/// Every step's block starts in the same column and has an empty border.
pub struct Workings {
    pub sheet: Sheet,
    pub(super) sentences: Span,
    pub(super) texts: Span,
    pub(super) cells: Span,
    steps: Vec<Step>,
}

struct Step {
    block: Block,
    /// The pixels that its sentence needs.
    height: u32,
}

impl Workings {
    /// A sheet for blocks of up to `cols` columns, each `pixels` wide.
    pub fn new(name: &'static str, lang: Lang, intro: &str, cols: u32, pixels: u32) -> Self {
        let mut sheet = Sheet::new(name, lang, style::LINE);
        sheet.edit(|page| Ok(page.set_portrait().set_print_fit_to_pages(1, 0)));
        sheet.cols(1, 16);
        let sentences = sheet.cols(1, TEXT_WIDTH);
        sheet.cols(1, 12);
        let texts = sheet.cols(1, TEXT_WIDTH);
        sheet.cols(1, 16);
        let cells = sheet.cols(cols, pixels);

        let title = sheet.rows(1, 42);
        sheet.put(sheet.block(title, sentences.to(texts)), &style::title(), name);
        let rows = sheet.rows(1, height(intro, Font { letters: 2 * PROSE.letters, ..PROSE }));
        sheet.put(sheet.block(rows, sentences.to(texts)), &style::prose(), intro);
        Self { sheet, sentences, texts, cells, steps: Vec::new() }
    }

    /// A bar that opens a group of steps.
    pub fn section(&mut self, title: &str) {
        self.sheet.rows(1, 10);
        let row = self.sheet.rows(1, 28);
        let bar = style::heading().set_font_color(style::WHITE).set_background_color(style::INK);
        let block = self.sheet.block(row, self.sentences.to(self.cells));
        self.sheet.put(block, &bar.set_indent(1), title);
    }

    /// A step whose cells all hold one formula.
    pub fn step(
        &mut self,
        words: (&str, &str),
        shape: (u32, u32),
        formula: impl Fn(At) -> String,
    ) -> Block {
        let block = self.reserve(words, shape);
        self.fill(block, &style::cell(), formula);
        block
    }

    /// A step whose cells hold constants.
    pub fn given<T: IntoExcelData>(
        &mut self,
        words: (&str, &str),
        shape: (u32, u32),
        value: impl Fn(At) -> T,
    ) -> Block {
        let block = self.reserve(words, shape);
        self.sheet.values(block, &style::cell().set_font_color(style::GREY), value);
        block
    }

    /// Writes a step's title and sentence, and leaves its cells for [`Workings::fill`]: for a
    /// formula that reads its own block or a later one, or that needs a style of its own.
    pub fn reserve(&mut self, (title, sentence): (&str, &str), (rows, cols): (u32, u32)) -> Block {
        let heading = self.sheet.rows(1, 32);
        let title = format!("{}. {title}", self.steps.len() + 1);
        let look = style::heading().set_align(FormatAlign::Bottom);
        self.sheet.put(self.sheet.block(heading, self.sentences), &look, title);

        let rows = self.sheet.rows(rows, ROW);
        let spare = self.sheet.rows(1, 4);
        self.sheet.put(self.sheet.block(rows.to(spare), self.sentences), &style::prose(), sentence);
        let block = self.sheet.block(rows, self.cells.take(cols));
        let needed = height(sentence, PROSE);
        self.steps.push(Step { block, height: needed });
        self.make_room(block, needed);
        block
    }

    /// Writes the formulas of a reserved step, and the text of the first beside them.
    pub fn fill(&mut self, block: Block, look: &Format, formula: impl Fn(At) -> String) {
        let label = format!("{} {}", self.sheet.lang.pick("Cell", "Cella"), block.address());
        self.show_text(block, &label, &self.sheet.as_typed(&formula((0, 0))));
        self.sheet.formulas(block, look, formula);
    }

    /// A step whose cells are `block` of another sheet, the first of which holds `formula`.
    pub fn mention(&mut self, words: (&str, &str), other: &Sheet, block: Block, formula: &str) {
        let (cell, of) = self.sheet.lang.pick(("Cell", "of the sheet"), ("Cella", "del foglio"));
        let label = format!("{cell} {} {of} {}", block.address(), block.sheet);
        let beside = self.reserve(words, (1, 1));
        self.show_text(beside, &label, &other.as_typed(formula));
    }

    fn show_text(&mut self, block: Block, label: &str, text: &str) {
        let heading = self.sheet.block(block.moved(-1, 0).rows.take(1), self.texts);
        let small = style::label().set_align(FormatAlign::Left);
        self.sheet.put(heading, &small, label);
        let beside = self.sheet.block(block.rows.take(block.rows.len + 1), self.texts);
        let edged = style::code().set_border_left(FormatBorder::Thick);
        self.sheet.put(beside, &edged.set_border_left_color(style::LINE), text);

        let step = self.steps.iter().find(|step| step.block == block);
        let sentence = step.map_or(0, |step| step.height);
        self.make_room(block, sentence.max(height(text, CODE)));
    }

    /// Stretches the spare row under a block until the texts beside it have `pixels`.
    fn make_room(&mut self, block: Block, pixels: u32) {
        let spare = pixels.saturating_sub(block.rows.len * ROW).max(4);
        self.sheet.set_height(block.rows.nth(block.rows.len), spare);
    }
}

/// Spreadsheets do not fit merged cells to their text, so the height is estimated, generously.
fn height(text: &str, Font { letters, line_height }: Font) -> u32 {
    let lines = text.lines().map(|line| line.chars().count().div_ceil(letters).max(1));
    lines.sum::<usize>() as u32 * line_height + 10
}
