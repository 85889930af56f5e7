//! .xls, .xlsb and .ods files. calamine reads the saved values. Its formulas lose array constants,
//! spans of sheets, array ranges and more, so a pass of foglio's own reads those, and the names.
//! It goes first, so as to refuse a file with which calamine would fill the memory.

use super::draft::Draft;
use super::{ods, saved_values, xls, xlsb};
use crate::book::Book;
use crate::calc::Settings;
use crate::error::Result;

pub fn read_xls(bytes: &[u8], settings: &Settings) -> Result<Book> {
    let mut draft = Draft::new(&settings.limits);
    xls::read(bytes, &mut draft)?;
    saved_values::of_xls(bytes, &mut draft)?;
    draft.finish()
}

pub fn read_xlsb(bytes: &[u8], settings: &Settings) -> Result<Book> {
    let mut draft = Draft::new(&settings.limits);
    let nameless = xlsb::read(bytes, &mut draft)?;
    saved_values::of_xlsb(&nameless, &mut draft)?;
    draft.finish()
}

pub fn read_ods(bytes: &[u8], settings: &Settings) -> Result<Book> {
    let mut draft = Draft::new(&settings.limits);
    ods::read(bytes, &mut draft)?;
    saved_values::of_ods(bytes, &mut draft)?;
    draft.finish()
}
