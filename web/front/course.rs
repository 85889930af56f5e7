//! The lessons, as the page draws them.

use foglio::Lang;
use foglio::lessons::{self, Cells, Lesson, Passage, Place, Role, Words};
use serde_json::{Value as Json, json};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Foglio;
use crate::reply::Reply;

#[wasm_bindgen]
impl Foglio {
    /// The chapters, with their lessons.
    pub fn course(&mut self) -> Reply {
        let lang = self.lang;
        let chapters = lessons::chapters().iter().map(|chapter| {
            let lessons = chapter.lessons.iter().map(|own| lesson(own, lang));
            json!({ "title": chapter.title.in_lang(lang), "lessons": Json::from_iter(lessons) })
        });
        self.reply(|_| Ok(chapters.collect()))
    }
}

fn lesson(lesson: &Lesson, lang: Lang) -> Json {
    json!({
        "id": lesson.id,
        "number": lesson.number(),
        "sheet": lesson.tab.in_lang(lang),
        "title": lesson.title.in_lang(lang),
        "teaching": passages(lesson.teaching, lang),
        "task": passages(lesson.task, lang),
        "hints": lesson.hints.map(|hint| passages(hint, lang)),
        "blocks": Json::from_iter(lesson.cells.iter().map(|cells| block(cells, lang))),
        "answer": rectangle(lesson.answer()),
        "free": rectangle(lesson.free_cells()),
    })
}

fn passages(words: Words, lang: Lang) -> Json {
    let passage = |passage: &Passage| {
        let is_formula = matches!(passage, Passage::Formula(_));
        json!({ "text": passage.text(), "isFormula": is_formula })
    };
    words.passages(lang).iter().map(passage).collect()
}

fn block(cells: &Cells, lang: Lang) -> Json {
    let (role, words) = match cells.role {
        Role::Label(words) => ("label", Some(words)),
        Role::Heading(words) => ("heading", Some(words)),
        Role::Note(words) => ("note", Some(words)),
        Role::Input(_) => ("input", None),
        Role::Steps => ("steps", None),
        Role::Answer { .. } => ("answer", None),
        _ => ("given", None),
    };
    let words = words.map(|words| words.in_lang(lang));
    json!({ "role": role, "words": words, "rect": rectangle(cells.place) })
}

fn rectangle(place: Place) -> Json {
    let Place { top, left, .. } = place;
    json!({ "top": top, "left": left, "bottom": place.bottom(), "right": place.right() })
}
