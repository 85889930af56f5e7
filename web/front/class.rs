//! Marking a class.

use std::ops::ControlFlow::Continue;

use foglio::teach::{
    Exercise, Gradebook, Hints, Mark, Marker, Marks, Progress, handout, page_names,
};
use foglio::{Error, Lang, Result, Workbook};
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
    /// Each file so far, with its marks or why it has none.
    pupils: Vec<(String, Result<Marks>)>,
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
            foglio.class = Class { marker: Some(marker), pupils: Vec::new() };
            Ok(warnings)
        })
    }

    /// Marks one more file, and gives its feedback page if it could be marked.
    #[wasm_bindgen(js_name = markFile)]
    pub fn mark_file(&mut self, path: &str, bytes: Vec<u8>) -> Reply {
        self.reply(|foglio| {
            let marked = mark(foglio.class.marker()?, path, bytes);
            let page = json!(marked.as_ref().ok().map(|(_, page)| page));
            foglio.class.pupils.push((path.into(), marked.map(|(marks, _)| marks)));
            Ok(page)
        })
    }

    /// Lists a file that could not be marked, for a reason of the page's.
    #[wasm_bindgen(js_name = passOver)]
    pub fn pass_over(&mut self, path: &str, reason: &str) {
        self.class.pupils.push((path.into(), Err(Error::new(foglio::ErrorKind::File, reason))));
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
        for (path, marks) in &self.pupils {
            gradebook.add(path, marks.as_ref().ok().cloned());
        }
        let exercises = gradebook.exercises();
        let column = |(place, exercise): (usize, &Exercise)| {
            let lesson = exercise.lesson();
            json!({
                "heading": lesson.map_or(exercise.name().into(), |lesson| lesson.number().to_string()),
                "title": lesson.map(|lesson| lesson.title.in_lang(lang)),
                "right": gradebook.count_right(place),
            })
        };
        let pages = page_names(&self.pupils.iter().map(|(path, _)| path).collect::<Vec<_>>());
        let row = |((path, marks), page): (&(String, Result<Marks>), String)| match marks {
            Ok(marks) => json!({
                "file": path,
                "page": page,
                "score": marker.score(marks).in_lang(lang),
                "marks": Json::from_iter(marks.iter().take(exercises.len()).map(|mark| sign(mark.as_ref(), lang))),
            }),
            Err(error) => json!({ "file": path, "failure": error.in_lang(lang) }),
        };
        Ok(json!({
            "columns": Json::from_iter(exercises.iter().enumerate().map(column)),
            "rows": Json::from_iter(self.pupils.iter().zip(pages).map(row)),
            "csv": gradebook.to_csv(lang),
        }))
    }
}

fn mark(marker: &Marker, path: &str, bytes: Vec<u8>) -> Result<(Marks, String)> {
    let (workbook, mut told) = (Workbook::from_bytes(bytes, marker.options())?, 0);
    let marks = marker.mark(&workbook, |Progress { done, total, .. }| {
        if done - told.min(done) > total / 20 {
            told = done;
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
