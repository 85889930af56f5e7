//! The workbook that a grid shows: opening, editing and saving it.

use foglio::lessons::Lesson;
use foglio::{Address, History, Options, Result, Workbook};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::reply::{Reply, area, file, readings};
use crate::{Foglio, study};

/// A workbook may have a warning for each of a million cells, so only the first ones are listed.
const MOST_WARNINGS: usize = 50;

pub struct Desk {
    history: History,
    /// The lesson whose rules hold for edits, if the workbook is the lessons'.
    pub lesson: Option<&'static Lesson>,
    /// It changes at each edit of a lesson, so that random numbers are new, as in a spreadsheet.
    seed: u64,
}

impl Desk {
    /// Calculates first, so that no undo has to do it all again.
    pub fn new(mut book: Workbook) -> Self {
        // A cell that fails is shown as such.
        let _ = book.calculate_all();
        Self { history: History::new(book), lesson: None, seed: 0 }
    }
}

#[wasm_bindgen]
impl Foglio {
    /// Opens a file, or without one an empty workbook. `readings` are names and values in turn.
    pub fn open(&mut self, bytes: Option<Vec<u8>>, readings: Vec<String>) -> Reply {
        self.reply(|foglio| {
            let mut options = foglio.options();
            for [name, value] in readings.as_chunks().0 {
                options = read_as(options, name, value)?;
            }
            foglio.desk = Desk::new(match bytes {
                Some(bytes) => Workbook::from_bytes(bytes, &options)?,
                None => Workbook::new_with(&options),
            });
            Ok(Json::Null)
        })
    }

    /// Calculates what the edits so far have reached, and tells how the workbook stands.
    pub fn calculate(&mut self) -> Reply {
        self.reply(|foglio| {
            let desk = &mut foglio.desk;
            let (can_undo, can_redo) = (desk.history.can_undo(), desk.history.can_redo());
            if desk.lesson.is_some() {
                desk.seed += 1;
                desk.history.workbook().set_seed(desk.seed);
            }
            let (lang, book) = (foglio.lang, foglio.book());
            // A cell that fails is shown as such, and tells why when it is selected.
            let _ = book.calculate_all();
            let mut sheets = Vec::new();
            for name in book.sheet_names() {
                let used = book.used_range(name)?;
                sheets.push(json!({ "name": name, "used": used.as_ref().map(area) }));
            }
            let warnings = book.warning_details().take(MOST_WARNINGS).map(|warning| {
                let message = warning.message.in_lang(lang);
                json!({ "message": message, "readings": readings(warning.remedy) })
            });
            Ok(json!({
                "sheets": sheets,
                "warnings": Json::from_iter(warnings),
                "warningCount": book.warning_count(),
                "canUndo": can_undo,
                "canRedo": can_redo,
            }))
        })
    }

    /// Types each text in its range, as one edit.
    pub fn enter(&mut self, sheet: String, ranges: Vec<String>, texts: Vec<String>) -> Reply {
        self.edit(sheet, move |book| {
            let enter = |(range, text): (&String, &String)| {
                book.enter(range, text).and_then(|()| book.resolve(range))
            };
            ranges.iter().zip(&texts).map(enter).collect()
        })
    }

    pub fn copy(&mut self, source_sheet: String, from: String, sheet: String, to: String) -> Reply {
        self.edit(sheet, move |book| {
            let to = book.resolve(&to)?;
            book.select_sheet(&source_sheet)?;
            Ok(vec![book.copy(&from, &to)?])
        })
    }

    #[wasm_bindgen(js_name = pasteText)]
    pub fn paste_text(&mut self, sheet: String, range: String, text: String) -> Reply {
        self.edit(sheet, move |book| Ok(vec![book.paste_text(&range, &text)?]))
    }

    #[wasm_bindgen(js_name = copyText)]
    pub fn copy_text(&mut self, sheet: &str, range: &str) -> Reply {
        self.read(sheet, |book| Ok(book.copy_text(range)?.into()))
    }

    pub fn undo(&mut self) -> Reply {
        self.reply(|foglio| foglio.desk.history.undo().map(|()| json!([])))
    }

    pub fn redo(&mut self) -> Reply {
        self.reply(|foglio| foglio.desk.history.redo().map(|()| json!([])))
    }

    /// The workbook as `recalc` writes it, or one sheet's values.
    pub fn save(&mut self, sheet: &str, as_csv: bool) -> Reply {
        self.reply_with_file(|foglio| {
            let book = foglio.book();
            book.select_sheet(sheet)?;
            if as_csv { book.to_csv() } else { book.to_xlsx() }.map(file)
        })
    }

    /// The workbook in the page's language, from which an undo may have taken it back.
    pub(crate) fn book(&mut self) -> &mut Workbook {
        let book = self.desk.history.workbook();
        book.set_lang(self.lang);
        book
    }

    /// Replies with what `look` finds, once this sheet is selected.
    pub(crate) fn read(
        &mut self,
        sheet: &str,
        look: impl FnOnce(&mut Workbook) -> Result<Json>,
    ) -> Reply {
        self.reply(|foglio| {
            let book = foglio.book();
            book.select_sheet(sheet)?;
            look(book)
        })
    }

    /// Makes one edit that can be undone, and gives the ranges that it has filled.
    fn edit(
        &mut self,
        sheet: String,
        edit: impl Fn(&mut Workbook) -> Result<Vec<Address>> + Send + 'static,
    ) -> Reply {
        let (lang, lesson) = (self.lang, self.desk.lesson);
        let whole = move |book: &mut Workbook| {
            book.set_lang(lang);
            book.select_sheet(&sheet)?;
            let filled = edit(book)?;
            if let Some(lesson) = lesson {
                filled.iter().try_for_each(|range| study::guard(lesson, book, range))?;
            }
            Ok(filled.iter().map(area).collect())
        };
        self.reply(|foglio| foglio.desk.history.edit(whole))
    }
}

/// The options with one of the choices that `reply::readings` offers.
fn read_as(options: Options, name: &str, value: &str) -> Result<Options> {
    let mark = value.chars().next().unwrap_or(',');
    Ok(match name {
        "delimiter" => options.csv_delimiter(mark),
        "decimal" => options.csv_decimal(mark),
        "dates" => options.csv_day_first(value == "dmy"),
        "encoding" => options.csv_encoding(value),
        "locale" => options.locale(value.parse()?),
        "cycles" => options.keep_going(true),
        "dynamic" => options.dynamic(true),
        _ => options,
    })
}
