//! The toolkit that the workbooks are written with.
//!
//! A generator asks a [`Sheet`] for rows and columns, crosses them into a [`Block`], and builds each
//! formula from blocks with `format!`, so that no row is ever counted by hand. [`Workings`] lays
//! blocks out as numbered steps. Formulas are written in English, as files hold them.

mod block;
mod example;
pub mod style;
mod workings;

pub use block::{At, Block, Span};
use rust_xlsxwriter::{
    ConditionalFormatFormula, DataValidation, DocProperties, ExcelDateTime, Format, IntoExcelData,
    Url, Worksheet, XlsxError,
};
pub use workings::Workings;

use crate::value::Lang;
use crate::workbook::translate;

/// A protected worksheet without grid lines, laid out from the top left.
pub struct Sheet {
    pub lang: Lang,
    name: &'static str,
    page: Worksheet,
    next_row: u32,
    next_col: u32,
    names: Vec<(String, Block)>,
    /// The first failure, kept for [`workbook`] so that generators need no `?` on every line.
    fault: Result<(), XlsxError>,
}

impl Sheet {
    /// A sheet that prints on one landscape page.
    pub fn new(name: &'static str, lang: Lang, tab_colour: u32) -> Self {
        const A4: u8 = 9;
        let mut page = Worksheet::new();
        page.set_screen_gridlines(false).set_tab_color(tab_colour).protect();
        page.set_paper_size(A4).set_landscape().set_print_fit_to_pages(1, 1);
        page.set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2).set_print_center_horizontally(true);
        let fault = page.set_name(name).map(drop);
        Self { lang, name, page, next_row: 0, next_col: 0, names: Vec::new(), fault }
    }

    /// Anything that the toolkit has no method for.
    pub fn edit(&mut self, edit: impl FnOnce(&mut Worksheet) -> Result<&mut Worksheet, XlsxError>) {
        if self.fault.is_ok() {
            self.fault = edit(&mut self.page).map(drop);
        }
    }

    /// The next `len` rows, each `pixels` high.
    pub fn rows(&mut self, len: u32, pixels: u32) -> Span {
        let rows = Span { start: self.next_row, len };
        self.next_row += len;
        self.set_height(rows, pixels);
        rows
    }

    pub fn set_height(&mut self, rows: Span, pixels: u32) {
        for row in rows.start..=rows.last() {
            self.edit(|page| page.set_row_height_pixels(row, pixels));
        }
    }

    /// The next `len` columns, each `pixels` wide.
    pub fn cols(&mut self, len: u32, pixels: u32) -> Span {
        let cols = Span { start: self.next_col, len };
        self.next_col += len;
        let (first, last) = (cols.start as u16, cols.last() as u16);
        self.edit(|page| page.set_column_range_width_pixels(first, last, pixels));
        cols
    }

    /// Where `rows` cross `cols`.
    pub fn block(&self, rows: Span, cols: Span) -> Block {
        Block { sheet: self.name, rows, cols }
    }

    /// The cell A1.
    pub fn top(&self) -> Block {
        self.block(Span::FIRST, Span::FIRST)
    }

    /// Defines a name for the whole workbook, and returns it for use in formulas.
    pub fn name(&mut self, name: &str, block: Block) -> String {
        self.names.push((name.into(), block));
        name.into()
    }

    /// Merges the block into one cell that holds `value`, and returns that cell.
    pub fn put(&mut self, block: Block, style: &Format, value: impl IntoExcelData) -> Block {
        let (top, left, bottom, right) = corners(block);
        if block.shape() != (1, 1) {
            self.edit(|page| page.merge_range(top, left, bottom, right, "", style));
        }
        self.edit(|page| page.write_with_format(top, left, value, style));
        block.first()
    }

    /// Like [`Sheet::put`], for a formula (without its `=`).
    pub fn formula(&mut self, block: Block, style: &Format, formula: &str) -> Block {
        self.put(block, style, rust_xlsxwriter::Formula::new(self.local(formula)))
    }

    /// Like [`Sheet::put`], for a link that lands on the first cell of `target`.
    pub fn link(&mut self, block: Block, style: &Format, text: &str, target: Block) {
        let url = format!("internal:{}{}", block::prefix(target.sheet), target.address());
        self.put(block, style, Url::new(url).set_text(text));
    }

    /// Like [`Sheet::put`], for a text whose parts each have a style.
    pub fn rich_text(&mut self, block: Block, style: &Format, parts: &[(&Format, &str)]) {
        let (top, left, ..) = corners(self.put(block, style, ""));
        self.edit(|page| page.write_rich_string_with_format(top, left, parts, style));
    }

    /// Gives each cell of the block a constant; `""` leaves it empty.
    pub fn values<T>(&mut self, block: Block, style: &Format, value: impl Fn(At) -> T)
    where
        T: IntoExcelData,
    {
        for at in block.cells() {
            self.put(block.nth_row(at.0).nth_col(at.1), style, value(at));
        }
    }

    /// Gives each cell of the block a formula.
    pub fn formulas(&mut self, block: Block, style: &Format, formula: impl Fn(At) -> String) {
        for at in block.cells() {
            self.formula(block.nth_row(at.0).nth_col(at.1), style, &formula(at));
        }
    }

    /// Restyles the cells for which `condition`, written for the top left one, holds.
    /// LibreOffice applies only the first rule that holds, so each `style` must be complete.
    pub fn when(&mut self, block: Block, condition: &str, style: Format) {
        let (top, left, bottom, right) = corners(block);
        let rule = ConditionalFormatFormula::new()
            .set_rule(self.local(condition).as_str())
            .set_format(style)
            .set_stop_if_true(true);
        self.edit(|page| page.add_conditional_format(top, left, bottom, right, &rule));
    }

    /// Refuses, with `message`, what `rule` does not allow.
    pub fn validate(&mut self, block: Block, rule: DataValidation, message: &str) {
        let (top, left, bottom, right) = corners(block);
        self.edit(|page| {
            page.add_data_validation(top, left, bottom, right, &rule.set_error_message(message)?)
        });
    }

    /// Allows only whole numbers from `low` to `high`.
    pub fn allow_whole(&mut self, block: Block, low: u32, high: u32) {
        let between = rust_xlsxwriter::DataValidationRule::Between(low as i32, high as i32);
        let message = self.lang.pick(
            format!("Type a whole number from {low} to {high}."),
            format!("Scrivi un numero intero da {low} a {high}."),
        );
        self.validate(block, DataValidation::new().allow_whole_number(between), &message);
    }

    /// Allows only `choices`, and offers them in a drop-down list if `offer` is set.
    pub fn allow_list(&mut self, block: Block, choices: &[&str], offer: bool, message: &str) {
        match DataValidation::new().allow_list_strings(choices) {
            Ok(rule) => self.validate(block, rule.show_dropdown(offer), message),
            Err(fault) => self.edit(|_| Err(fault)),
        }
    }

    /// The cell that is selected when the sheet opens.
    pub fn select(&mut self, block: Block) {
        let (top, left, ..) = corners(block);
        self.edit(|page| page.set_selection(top, left, top, left));
    }

    /// Prints this block only.
    pub fn print_only(&mut self, block: Block) {
        let (top, left, bottom, right) = corners(block);
        self.edit(|page| page.set_print_area(top, left, bottom, right));
    }

    /// A formula as a user of the sheet's language would type it on this sheet.
    pub fn as_typed(&self, formula: &str) -> String {
        translate(&format!("={}", self.local(formula)), self.lang)
    }

    /// A formula without this sheet's own name in its references.
    pub fn local(&self, formula: &str) -> String {
        formula.replace(&block::prefix(self.name), "")
    }
}

/// Top, left, bottom and right.
fn corners(block: Block) -> (u32, u16, u32, u16) {
    (block.rows.start, block.cols.start as u16, block.rows.last(), block.cols.last() as u16)
}

/// Text as a formula spells it.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", text.replace('"', "\"\""))
}

/// The bytes of an .xlsx file that holds these sheets, the same every time. Results are not saved yet.
pub fn workbook(title: &str, sheets: Vec<Sheet>) -> Result<Vec<u8>, XlsxError> {
    let mut book = rust_xlsxwriter::Workbook::new();
    book.set_default_format(&style::base(), 17, 64)?;
    let created = ExcelDateTime::from_ymd(2026, 1, 1)?;
    let properties = DocProperties::new().set_title(title).set_author("foglio");
    book.set_properties(&properties.set_creation_datetime(&created));
    for sheet in sheets {
        sheet.fault?;
        book.push_worksheet(sheet.page);
        for (name, block) in sheet.names {
            book.define_name(name, &format!("={block}"))?;
        }
    }
    book.save_to_buffer()
}
