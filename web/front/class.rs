//! Marking a class.

use std::ops::ControlFlow::Continue;

use foglio::teach::{
    Exercise, Gradebook, Hints, Mark, Marker, Marks, Progress, handout, page_names,
};
use foglio::{Error, ErrorKind, Lang, Result, Workbook};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Foglio;
use crate::reply::{Reply, refuse};

#[wasm_bindgen]
extern "C" {
    /// The worker's own, which tells the page how far the call has come, from 0 to 1.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f64);
}

#[derive(Default)]
pub struct Class {
    marker: Option<Marker>,
    files: Vec<HandedIn>,
}

/// A pupil's file, with its marks or why it has none.
struct HandedIn {
    path: String,
    marks: Result<Marks>,
}

#[wasm_bindgen]
impl Foglio {
    /// Starts on a class, with the solved copy of an exercise, or without one for the lessons.
    #[wasm_bindgen(js_name = beginClass)]
    pub fn begin_class(&mut self, key: Option<Vec<u8>>) -> Reply {
        self.reply(|foglio| {
            let options = foglio.marking_options();
            let marker = match key {
                Some(key) => {
                    Marker::of_sheet(&Workbook::from_bytes(key, &options)?, &options, None)?
                }
                None => Marker::lessons(&options, None)?,
            };
            let warnings = marker.key().into_iter().flat_map(Workbook::warning_details);
            let warnings =
                warnings.map(|warning| json!(warning.message.in_lang(foglio.lang))).collect();
            foglio.class = Class { marker: Some(marker), files: Vec::new() };
            Ok(warnings)
        })
    }

    /// Marks one more file, and gives its feedback page if it could be marked.
    #[wasm_bindgen(js_name = markFile)]
    pub fn mark_file(&mut self, path: &str, bytes: Vec<u8>) -> Reply {
        self.reply(|foglio| {
            let marked = mark(foglio.class.marker()?, path, bytes);
            let page = json!(marked.as_ref().ok().map(|(_, page)| page));
            let marks = marked.map(|(marks, _)| marks);
            foglio.class.files.push(HandedIn { path: path.into(), marks });
            Ok(page)
        })
    }

    /// Lists a file without marks, because it could not be read or crashed a worker.
    #[wasm_bindgen(js_name = passOver)]
    pub fn pass_over(&mut self, path: &str, reason: &str) {
        let marks = Err(Error::new(ErrorKind::File, reason));
        self.class.files.push(HandedIn { path: path.into(), marks });
    }

    /// The marks so far.
    pub fn gradebook(&mut self) -> Reply {
        self.reply(|foglio| foglio.class.table(foglio.lang))
    }

    /// The pupils' copy of a solved exercise.
    pub fn handout(&mut self, key: Vec<u8>) -> Reply {
        self.reply_with_file(|foglio| {
            let solved = Workbook::from_bytes(key, &foglio.marking_options())?;
            handout(&solved, Hints::OnRequest).map(|handout| (handout.bytes, handout.notes))
        })
    }
}

impl Class {
    fn marker(&self) -> Result<&Marker> {
        self.marker
            .as_ref()
            .ok_or_else(|| refuse("Choose the files again.", "Scegli di nuovo i file."))
    }

    fn table(&self, lang: Lang) -> Result<Json> {
        let marker = self.marker()?;
        let mut gradebook = Gradebook::new(marker);
        for HandedIn { path, marks } in &self.files {
            gradebook.add(path, marks.as_ref().ok().cloned());
        }
        let exercises = gradebook.exercises();
        let column = |(place, exercise): (usize, &Exercise)| {
            let lesson = exercise.lesson();
            let number = lesson.map(|lesson| lesson.number().to_string());
            json!({
                "heading": number.as_deref().unwrap_or(exercise.name()),
                "title": lesson.map(|lesson| lesson.title.in_lang(lang)),
                "right": gradebook.count_right(place),
            })
        };
        let pages = page_names(&self.files.iter().map(|file| &file.path).collect::<Vec<_>>());
        let signs = |marks: &Marks| -> Json {
            marks.iter().take(exercises.len()).map(|mark| sign(mark.as_ref(), lang)).collect()
        };
        let row = |(HandedIn { path, marks }, page): (&HandedIn, String)| match marks {
            Ok(marks) => json!({
                "file": path,
                "page": page,
                "score": marker.score(marks).in_lang(lang),
                "marks": signs(marks),
            }),
            Err(error) => json!({ "file": path, "failure": error.in_lang(lang) }),
        };
        Ok(json!({
            "columns": Json::from_iter(exercises.iter().enumerate().map(column)),
            "rows": Json::from_iter(self.files.iter().zip(pages).map(row)),
            "csv": gradebook.to_csv(lang),
        }))
    }
}

/// A file's marks, and its feedback page.
fn mark(marker: &Marker, path: &str, bytes: Vec<u8>) -> Result<(Marks, String)> {
    let workbook = Workbook::from_bytes(bytes, marker.options())?;
    let mut reported = 0;
    let marks = marker.mark(&workbook, |Progress { done, total, .. }| {
        if done > reported + total / 20 {
            reported = done;
            report_progress(done as f64 / total as f64);
        }
        Continue(())
    })?;
    if marks.iter().all(Option::is_none) {
        return Err(refuse(
            "it holds none of the lessons; for your own exercise, choose its solved copy as the key",
            "non contiene nessuna lezione; per un tuo esercizio, scegli la copia risolta come soluzione",
        ));
    }
    let page = marker.feedback(path.rsplit('/').next().unwrap_or(path), &workbook, &marks);
    Ok((marks, page))
}

fn sign(mark: Option<&Mark>, lang: Lang) -> Json {
    match mark {
        None => json!({ "mark": "absent" }),
        Some(Mark::Wrong(mistake)) => {
            json!({ "mark": "wrong", "why": mistake.summary.in_lang(lang) })
        }
        Some(Mark::FollowsThrough(_)) => json!({ "mark": "follows" }),
        Some(Mark::Right) => json!({ "mark": "right" }),
        Some(_) => json!({ "mark": "empty" }),
    }
}
