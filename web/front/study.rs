//! A learner's work in the lessons.
//!
//! Work is what they typed, in English whatever they read: `{"Sum": {"C6": "=SUM(C4:G4)"}}`.

use std::collections::BTreeMap;
use std::ops::ControlFlow::Continue;

use foglio::lessons::{self, Lesson, Place};
use foglio::teach::{Exercise, Mark, Marker, Mistake};
use foglio::{Address, Error, ErrorKind, Lang, Options, Result, Value, Workbook, generate};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Foglio;
use crate::desk::Desk;
use crate::reply::{Reply, file, refuse};

type Work = BTreeMap<String, BTreeMap<String, String>>;

#[wasm_bindgen]
impl Foglio {
    /// Puts the lessons on the desk, with this work in them.
    pub fn study(&mut self, work: &str) -> Reply {
        self.reply(|foglio| {
            let options = foglio.lesson_marker()?.options().clone();
            foglio.desk = Desk::new(filled_in(work, foglio.lang, &options)?);
            Ok(Json::Null)
        })
    }

    /// Goes to a lesson. What was done in another cannot be undone from here.
    #[wasm_bindgen(js_name = beginLesson)]
    pub fn begin_lesson(&mut self, id: &str) -> Reply {
        self.reply(|foglio| {
            let lesson = find(id)?;
            foglio.desk = Desk::new(foglio.book().clone());
            foglio.desk.lesson = Some(lesson);
            Ok(Json::Null)
        })
    }

    /// The work in one lesson.
    pub fn work(&mut self, id: &str) -> Reply {
        self.reply(|foglio| Ok(json!(work_in(foglio.book(), find(id)?)?)))
    }

    /// The work in a lessons workbook.
    #[wasm_bindgen(js_name = workInFile)]
    pub fn work_in_file(&mut self, bytes: Vec<u8>) -> Reply {
        self.reply(|foglio| {
            let mut book = Workbook::from_bytes(bytes, &foglio.options())?;
            let mut work = Work::new();
            for lesson in lessons::all() {
                if book.resolve(&lesson.name("Answer")).is_ok() {
                    work.insert(lesson.id.into(), work_in(&mut book, lesson)?);
                }
            }
            if work.is_empty() {
                return Err(refuse("it holds none of the lessons", "non contiene nessuna lezione"));
            }
            Ok(json!(work))
        })
    }

    /// The lessons workbook with this work in it. A cycle is saved too, for `grade` to mark.
    #[wasm_bindgen(js_name = saveLessons)]
    pub fn save_lessons(&mut self, work: &str) -> Reply {
        self.reply_with_file(|foglio| {
            filled_in(work, foglio.lang, &foglio.options().keep_going(true))?.to_xlsx().map(file)
        })
    }

    /// Marks a lesson as `grade` does, and adds what its sheet says of its present inputs.
    #[wasm_bindgen(js_name = markLesson)]
    pub fn mark_lesson(&mut self, id: &str) -> Reply {
        self.reply(|foglio| {
            let (lesson, mut book) = (find(id)?, foglio.book().clone());
            book.select_sheet(&lesson.tab.in_lang(foglio.lang))?;
            let exercise = &foglio.lesson_marker()?.exercises()[lesson.number() - 1];
            let (mark, mistake) = match exercise.mark(&book, |_| Continue(()))? {
                Some(Mark::Wrong(mistake)) => ("wrong", review(exercise, &book, &mistake)),
                Some(mark) if mark.is_right() => ("right", Json::Null),
                _ => ("empty", Json::Null),
            };
            let mut text_in = |place: Place| {
                let first = Place { rows: 1, columns: 1, ..place };
                book.get(&first.to_string()).map(|value| value.to_string()).unwrap_or_default()
            };
            let cells = lesson.answer().cells().zip(lesson.cell_checks().cells());
            let checks: Json =
                cells.map(|(cell, check)| json!([cell.top, cell.left, text_in(check)])).collect();
            let sentence = text_in(lesson.verdict());
            Ok(json!({
                "mark": mark,
                "mistake": mistake,
                "trials": exercise.trials(),
                "isExhaustive": exercise.is_exhaustive(),
                "sentence": sentence,
                "checks": checks,
                "lit": lit(&mut book, lesson)?,
            }))
        })
    }

    fn lesson_marker(&mut self) -> Result<&Marker> {
        let marker = match self.lesson_marker.take() {
            Some(marker) => marker,
            None => Marker::lessons(&self.marking_options(), None)?,
        };
        Ok(self.lesson_marker.insert(marker))
    }
}

/// Refuses an edit of these cells wherever the lesson's sheet would.
pub fn guard(lesson: &Lesson, book: &mut Workbook, edited: &Address) -> Result<()> {
    let is_edited = |cell: &Place| {
        Address::new(edited.sheet(), cell.top as usize, cell.left as usize)
            .is_some_and(|cell| edited.overlap(&cell).is_some())
    };
    let open = lesson.open_cells().into_iter().filter(|(cell, _)| is_edited(cell));
    if open.count() < edited.rows() * edited.columns() {
        return Err(refuse(
            "Only the yellow, blue and grey cells can be changed.",
            "Si possono cambiare solo le celle gialle, azzurre e grigie.",
        ));
    }
    for (cells, input) in lesson.inputs() {
        for cell in cells.place.cells().filter(is_edited) {
            if !input.allowed.admits(&book.get(&cell.to_string())?) {
                return Err(Error::new(ErrorKind::Argument, input.allowed.advice()));
            }
        }
    }
    Ok(())
}

fn find(id: &str) -> Result<&'static Lesson> {
    let lesson = lessons::all().into_iter().find(|lesson| lesson.id == id);
    lesson.ok_or_else(|| refuse("There is no such lesson.", "Questa lezione non esiste."))
}

/// The lessons workbook with some work typed in it.
fn filled_in(work: &str, lang: Lang, options: &Options) -> Result<Workbook> {
    let work: Work =
        serde_json::from_str(work).map_err(|error| Error::new(ErrorKind::File, error))?;
    let mut book = generate::lessons(lang, &options.clone().lang(Lang::En))?;
    for lesson in lessons::all() {
        let Some(typed) = work.get(lesson.id) else { continue };
        book.select_sheet(&lesson.tab.in_lang(lang))?;
        for cell in lesson.open_cells().into_iter().map(|(cell, _)| cell.to_string()) {
            // A formula that names a sheet of the other language stays, as a text to mend.
            if let Some(text) = typed.get(&cell)
                && book.enter(&cell, text).is_err()
            {
                book.set(&cell, text.as_str())?;
            }
        }
    }
    book.set_lang(lang);
    Ok(book)
}

/// The cells of a lesson that are no longer as they were at first.
fn work_in(book: &mut Workbook, lesson: &Lesson) -> Result<BTreeMap<String, String>> {
    let answer = book.resolve(&lesson.name("Answer"))?;
    if answer.seen_from(answer.sheet()) != lesson.answer().to_string() {
        let moved = refuse("its cells have been moved", "le sue celle sono state spostate");
        return Err(moved.about(answer.sheet()));
    }
    book.select_sheet(answer.sheet())?;
    let mut work = BTreeMap::new();
    for (cell, start) in lesson.open_cells() {
        let cell = cell.to_string();
        let entry = book.entry(&cell, Lang::En)?;
        let is_as_at_first = match start {
            Value::Blank => entry.is_empty(),
            start => !entry.starts_with('=') && book.get(&cell).is_ok_and(|now| now == start),
        };
        if !is_as_at_first {
            work.insert(cell, entry);
        }
    }
    Ok(work)
}

/// The cells that the lesson lights up. Its condition moves as a copy does, so it is filled into
/// spare cells far below, in a workbook that is then thrown away.
fn lit(book: &mut Workbook, lesson: &Lesson) -> Result<Json> {
    let Some(highlight) = lesson.highlight else { return Ok(json!([])) };
    let mut lit = Vec::new();
    let spare = |cell: Place| Place { top: cell.top + 100, ..cell }.to_string();
    book.set_lang(Lang::En);
    book.enter(&spare(highlight.place), &format!("={}", highlight.when))?;
    for cell in highlight.place.cells() {
        if book.get(&spare(cell)).is_ok_and(|value| value == true.into()) {
            lit.push([cell.top, cell.left]);
        }
    }
    Ok(json!(lit))
}

fn review(exercise: &Exercise, book: &Workbook, mistake: &Mistake) -> Json {
    let (lang, review) = (book.lang(), exercise.review(book, mistake));
    let without_sheet = |cell: &Address| cell.seen_from(cell.sheet()).to_string();
    let input = |(cell, text): &(Address, String)| json!([without_sheet(cell), text]);
    json!({
        "cause": mistake.cause.as_ref().map(|cause| cause.in_lang(lang)),
        "advice": mistake.advice.as_ref().map(|advice| advice.in_lang(lang)),
        "slips": Json::from_iter(mistake.slips.iter().map(|slip| slip.message.in_lang(lang))),
        "review": review.map(|review| json!({
            "cell": without_sheet(&review.cell),
            "inputs": Json::from_iter(review.inputs.iter().map(input)),
            "values": review.values,
            "steps": review.steps,
        })),
    })
}
