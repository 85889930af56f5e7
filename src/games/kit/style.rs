//! The colours and cell styles that all the workbooks share.

use rust_xlsxwriter::{FontScheme, Format, FormatAlign, FormatBorder, FormatUnderline};

pub const WHITE: u32 = 0xFFFFFF;
pub const INK: u32 = 0x263238;
pub const GREY: u32 = 0x5F7079;
pub const LINE: u32 = 0xCFD8DC;
pub const PAPER: u32 = 0xF3F6F8;
pub const BLUE: u32 = 0x1565C0;
pub const PALE_BLUE: u32 = 0xE3F0FC;
pub const GREEN: u32 = 0x2E7D32;
pub const RED: u32 = 0xC62828;
pub const AMBER: u32 = 0xFFD54F;
pub const PALE_YELLOW: u32 = 0xFFF8D6;

/// The pegs 1 to 6, bright enough for a dark board.
pub const PEGS: [u32; 6] = [0xFF5A52, 0xFFDD33, 0x4CD964, 0x4DA6FF, 0xFF9F2E, 0xD98CFF];

/// The classic colours of 1 to 8 neighbouring mines.
pub const COUNTS: [u32; 8] =
    [0x0000FF, 0x007B00, 0xE00000, 0x00007B, 0x7B0000, 0x007B7B, 0x000000, 0x707070];

/// The font that all else builds on. Columns are measured in its digits, and every system has
/// Arial or a font of the same widths, so a sheet takes the same room everywhere.
pub fn base() -> Format {
    Format::new().set_font_name("Arial").set_font_scheme(FontScheme::None).set_font_size(10)
}

fn plain() -> Format {
    base().set_font_color(INK).set_align(FormatAlign::VerticalCenter)
}

pub fn centred() -> Format {
    plain().set_align(FormatAlign::Center)
}

pub fn title() -> Format {
    plain().set_bold().set_font_size(22)
}

pub fn heading() -> Format {
    plain().set_bold().set_font_size(12).set_font_color(BLUE)
}

/// Sentences, wrapped from the top of their block.
pub fn prose() -> Format {
    base().set_font_color(INK).set_text_wrap().set_align(FormatAlign::Top)
}

/// Credits and other small print.
pub fn note() -> Format {
    plain().set_font_size(9).set_font_color(GREY).set_text_wrap()
}

/// What stands over an input or a column.
pub fn label() -> Format {
    note().set_align(FormatAlign::Center).set_align(FormatAlign::Bottom)
}

pub fn link() -> Format {
    plain().set_font_color(BLUE).set_underline(FormatUnderline::Single)
}

/// The text of a formula.
pub fn code() -> Format {
    let code = prose().set_font_name("Consolas").set_font_family(3);
    code.set_font_size(9).set_background_color(PAPER).set_align(FormatAlign::Left).set_indent(1)
}

/// A calculated cell.
pub fn cell() -> Format {
    centred().set_border(FormatBorder::Thin).set_border_color(LINE)
}

/// A cell that the user may type in.
pub fn input() -> Format {
    let input = cell().set_unlocked().set_bold().set_font_size(12);
    input.set_background_color(PALE_YELLOW).set_border_color(0xD9B93C)
}

pub fn banner() -> Format {
    centred().set_bold().set_font_size(12).set_text_wrap().set_background_color(PALE_BLUE)
}

/// For a conditional format: `text` on `fill`.
pub fn painted(text: u32, fill: u32) -> Format {
    Format::new().set_font_color(text).set_background_color(fill)
}

/// A number format that displays `mark` in place of whatever the cell holds.
pub fn showing(mark: &str) -> String {
    vec![format!("\"{mark}\""); 4].join(";")
}
