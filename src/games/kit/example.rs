//! The worked example at the top of a [`Workings`]: a label, a formula's text and its cells on each line.

use rust_xlsxwriter::FormatAlign;

use super::{At, Block, Workings, style};

const ROW: u32 = 27;

impl Workings {
    /// A line of the example that holds constants.
    pub fn example_data(
        &mut self,
        label: &str,
        shape: (u32, u32),
        value: impl Fn(At) -> u32,
    ) -> Block {
        let block = self.example_line(label, shape);
        let look = style::cell().set_bold().set_background_color(style::PALE_BLUE);
        self.sheet.values(block, &look, value);
        block
    }

    /// A line of the example whose cells all hold one formula.
    pub fn example_step(
        &mut self,
        label: &str,
        shape: (u32, u32),
        formula: impl Fn(At) -> String,
    ) -> Block {
        let block = self.example_line(label, shape);
        let look = style::code().set_font_size(10).set_align(FormatAlign::VerticalCenter);
        let text = self.sheet.as_typed(&formula((0, 0)));
        self.sheet.put(self.sheet.block(block.rows, self.texts), &look, text);
        self.sheet.formulas(block, &style::cell(), formula);
        block
    }

    /// A line that ends a part of the example.
    pub fn example_result(&mut self, label: &str, formula: String) -> Block {
        let cell = self.example_step(label, (1, 1), |_| formula.clone());
        let look = style::cell().set_bold().set_background_color(style::AMBER);
        self.sheet.formula(cell, &look, &formula);
        self.sheet.rows(1, 14);
        cell
    }

    /// Leaves enough room that the game itself, with its answers, starts below the first screen.
    pub fn end_example(&mut self) {
        let text = self.sheet.lang.pick(
            "Below, the same is done for your game. Careful: that gives the answer away.",
            "Qui sotto gli stessi conti sono fatti per la tua partita. Attenzione: svelano la \
             soluzione.",
        );
        let row = self.sheet.rows(1, 150);
        let look = style::prose().set_bold().set_font_color(style::RED);
        self.sheet.put(self.sheet.block(row, self.sentences.to(self.texts)), &look, text);
    }

    fn example_line(&mut self, label: &str, (rows, cols): (u32, u32)) -> Block {
        let rows = self.sheet.rows(rows, ROW);
        let look = style::prose().set_align(FormatAlign::VerticalCenter);
        self.sheet.put(self.sheet.block(rows, self.sentences), &look, label);
        self.sheet.block(rows, self.cells.take(cols))
    }
}
