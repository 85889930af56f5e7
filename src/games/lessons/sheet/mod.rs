//! Draws a lesson as a sheet: words on top, then its cells, the check and the hint.

mod check;
mod contents;

pub use contents::{TITLE, contents, empty_contents};
use rust_xlsxwriter::DataValidationRule::Between;
use rust_xlsxwriter::{DataValidation, Format, FormatAlign, FormatBorder, Formula};

use super::allowed::DATES;
use super::words::words;
use super::{Allowed, Cells, Lesson, Passage, Place, Role, Words, all};
use crate::Value;
use crate::games::kit::{Block, Sheet, Span, quote, style};
use crate::value::Lang;

/// The pixels that a lesson's columns share.
const WIDTH: u32 = 784;
const ROW: u32 = 24;
/// High enough for the row's number to be read, since the learner goes by addresses.
const GAP: u32 = 15;
const LETTERS_ON_A_LINE: usize = 132;
const LINE_HEIGHT: u32 = 19;

struct Page<'a> {
    sheet: Sheet,
    lesson: &'a Lesson,
    labels: Span,
    cells: Span,
    /// Out of sight, for the workings of the check.
    hidden: Span,
}

pub fn unsolved(lesson: &Lesson, lang: Lang) -> Sheet {
    let mut sheet = Sheet::new(lesson.tab.plain(lang), lang, style::BLUE);
    sheet.cols(1, 16);
    let labels = sheet.cols(1, 180);
    let cells = sheet.cols(lesson.columns, WIDTH / lesson.columns);
    sheet.cols(1, 16);
    let hidden = sheet.cols(lesson.columns, 56);
    sheet.edit(|page| page.set_column_range_hidden(hidden.start as u16, hidden.last() as u16));

    let mut page = Page { sheet, lesson, labels, cells, hidden };
    page.title();
    page.paragraph(style::prose(), lesson.teaching.passages(lang));
    let mut task = vec![Passage::Prose(lang.pick("Your turn. ", "Tocca a te. ").into())];
    task.extend(lesson.task.passages(lang));
    page.paragraph(style::prose().set_bold().set_font_color(style::BLUE), task);
    page.grid();
    page.check();
    page.hints();
    page.free_cells();
    page.sheet
}

pub fn solved(lesson: &Lesson) -> Sheet {
    let mut sheet = unsolved(lesson, Lang::En);
    for (cell, solution) in lesson.solutions() {
        sheet.formula(block(lesson, Lang::En, cell), &answer_style(), &solution);
    }
    sheet
}

fn block(lesson: &Lesson, lang: Lang, place: Place) -> Block {
    let rows = Span { start: place.top, len: place.rows };
    let cols = Span { start: place.left, len: place.columns };
    Block { sheet: lesson.tab.plain(lang), rows, cols }
}

fn answer_style() -> Format {
    let edged = style::cell().set_border(FormatBorder::Medium).set_border_color(style::BLUE);
    edged.set_unlocked().set_bold().set_background_color(style::PALE_BLUE)
}

fn steps_style() -> Format {
    style::cell().set_unlocked().set_background_color(style::PAPER)
}

fn label_style() -> Format {
    let look = style::prose().set_align(FormatAlign::VerticalCenter);
    look.set_align(FormatAlign::Right).set_indent(1)
}

impl Page<'_> {
    fn block(&self, place: Place) -> Block {
        block(self.lesson, self.sheet.lang, place)
    }

    fn title(&mut self) {
        let (lang, number, row) = (self.sheet.lang, self.lesson.number(), self.sheet.rows(1, 38));
        // A link needs about a hundred pixels, which is two of the narrow columns.
        let len = 98_u32.div_ceil(WIDTH / self.cells.len);
        let [advice, back, next] =
            [3, 2, 1].map(|nth| Span { start: self.cells.last() + 1 - nth * len, len });
        let heading = Span { len: advice.start - self.labels.start, ..self.labels };
        let title = format!("{number}. {}", self.lesson.title.in_lang(lang));
        self.sheet.put(self.sheet.block(row, heading), &style::title().set_font_size(17), title);

        let small = style::note().set_align(FormatAlign::Right);
        let text = lang.pick("Ctrl+click:", "Ctrl+clic:");
        self.sheet.put(self.sheet.block(row, advice), &small, text);
        let look = style::link().set_align(FormatAlign::Center);
        let text = lang.pick("All lessons", "Le lezioni");
        self.sheet.link(self.sheet.block(row, back), &look, text, contents::top(lang));
        if let Some(lesson) = all().get(number) {
            let (text, target) = (lang.pick("Next lesson", "La prossima"), lesson.answer());
            self.sheet.link(self.sheet.block(row, next), &look, text, block(lesson, lang, target));
        }
    }

    fn paragraph(&mut self, look: Format, passages: Vec<Passage>) {
        let (look, code) = (look.set_font_size(11), style::code().set_font_size(10.5).set_bold());
        let text: String = passages.iter().map(Passage::text).collect();
        let lines = text.lines().map(|line| line.chars().count().div_ceil(LETTERS_ON_A_LINE));
        let row = self.sheet.rows(1, lines.sum::<usize>() as u32 * LINE_HEIGHT + 10);
        let parts = passages.iter().map(|passage| match passage {
            Passage::Prose(text) => (&look, text.as_str()),
            Passage::Formula(text) => (&code, text.as_str()),
        });
        let place = self.sheet.block(row, self.labels.to(self.cells));
        self.sheet.rich_text(place, &look, &parts.collect::<Vec<_>>());
    }

    fn grid(&mut self) {
        let lesson = self.lesson;
        for row in 3..=lesson.free_cells().bottom() {
            let covers = |place: Place| (place.top..=place.bottom()).contains(&row);
            let used = lesson.cells.iter().any(|cells| covers(cells.place));
            self.sheet.rows(1, if used || covers(lesson.free_cells()) { ROW } else { GAP });
        }
        for cells in &lesson.cells {
            self.cells(cells);
        }
        if let Some(highlight) = lesson.highlight {
            let lit = style::painted(style::INK, style::AMBER);
            self.sheet.when(self.block(highlight.place), highlight.when, lit);
        }
        let answer = self.block(lesson.answer());
        self.sheet.name(&lesson.name("Answer"), answer);
        self.sheet.select(answer);
    }

    fn cells(&mut self, cells: &Cells) {
        let (lang, block) = (self.sheet.lang, self.block(cells.place));
        let formatted = |look: Format| look.set_num_format(cells.format.code(lang));
        match &cells.role {
            Role::Label(words) => {
                self.sheet.put(block, &label_style(), words.in_lang(lang));
            }
            Role::Heading(words) => {
                self.sheet.put(block, &style::centred().set_bold(), words.in_lang(lang));
            }
            Role::Note(words) => {
                let look = style::note().set_align(FormatAlign::Left);
                self.sheet.put(block, &look.set_indent(1), words.in_lang(lang));
            }
            Role::Given(values) => self.values(cells.place, &formatted(style::cell()), values),
            Role::Example(formula) => {
                self.sheet.formula(block, &formatted(style::cell()), formula);
            }
            Role::Input(input) => {
                let look = formatted(style::input().set_shrink());
                self.values(cells.place, &look, &input.start);
                self.sheet.name(&self.lesson.name(input.name), block);
                self.validate(block, input.allowed);
            }
            Role::Steps => self.sheet.values(block, &formatted(steps_style()), |_| ""),
            Role::Answer { .. } => {
                self.sheet.values(block, &formatted(answer_style().set_shrink()), |_| "")
            }
        }
    }

    fn values(&mut self, place: Place, look: &Format, values: &[Value]) {
        for (cell, value) in place.cells().zip(values) {
            match value.as_number() {
                Some(number) => self.sheet.put(self.block(cell), look, number),
                None => self.sheet.put(self.block(cell), look, value.to_string()),
            };
        }
    }

    fn validate(&mut self, block: Block, allowed: Allowed) {
        let (advice, rule, cell) = (allowed.advice(), DataValidation::new(), block.address());
        let advice = advice.in_lang(self.sheet.lang);
        let rule = match allowed {
            Allowed::Whole(low, high) | Allowed::WholeOrEmpty(low, high) => {
                rule.allow_whole_number(Between(low, high))
            }
            Allowed::Date(..) => rule.allow_whole_number(Between(DATES.0, DATES.1)),
            Allowed::Percentage => rule.allow_decimal_number(Between(0.0, 1.0)),
            Allowed::Fraction => {
                rule.allow_custom(Formula::new(format!("AND(ISNUMBER({cell}),{cell}>=0,{cell}<1)")))
            }
            Allowed::Text(_) => rule.allow_custom(Formula::new(format!("ISTEXT({cell})"))),
            Allowed::Choice(choices) => return self.sheet.allow_list(block, choices, true, advice),
            Allowed::Mark(mark) => {
                // Excel matches a list to the letter, so it holds the capital too.
                let cases = [mark.to_uppercase(), mark.to_lowercase()];
                return self.sheet.allow_list(block, &[&cases[0], &cases[1]], false, advice);
            }
        };
        self.sheet.validate(block, rule, advice);
    }

    /// Writes a label on the left of `place`, and returns the cells of `place`.
    fn labelled(&mut self, place: Place, label: Words) -> Block {
        let (block, text) = (self.block(place), label.plain(self.sheet.lang));
        self.sheet.put(self.sheet.block(block.rows, self.labels), &label_style(), text);
        block
    }

    fn hints(&mut self) {
        let label = words(
            "Stuck? Type 1 for a hint, or 2 for a bigger one",
            "Un aiuto? Scrivi 1, o 2 per uno più grande",
        );
        let ask = self.labelled(self.lesson.hint_request(), label);
        self.sheet.set_height(ask.rows, 40);
        self.sheet.put(ask, &steps_style().set_bold(), "");
        self.sheet.name(&self.lesson.name("ShowHint"), ask);

        let [first, second] = self.lesson.hints.map(|hint| quote(&hint.in_lang(self.sheet.lang)));
        let hint = format!(r#"IF({ask}="","",IF({ask}=2,{second},{first}))"#);
        let place = self.sheet.block(ask.rows, self.cells.nth(1).to(self.cells));
        let look = label_style().set_align(FormatAlign::Left).set_hidden();
        let hint = self.sheet.formula(place, &look, &hint);
        self.sheet.name(&self.lesson.name("Hint"), hint);
    }

    fn free_cells(&mut self) {
        let label = words(
            "Free cells, for trying things and for steps of your own",
            "Celle libere, per le tue prove e i tuoi passaggi",
        );
        let free = self.labelled(self.lesson.free_cells(), label);
        self.sheet.values(free, &steps_style(), |_| "");
        let rows = Span::FIRST.to(free.rows);
        self.sheet.print_only(self.sheet.block(rows, self.labels.to(self.cells)));
        self.sheet.edit(|page| Ok(page.set_print_headings(true)));
    }
}
