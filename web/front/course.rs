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
    let passage = |passage: &Passage| json!({ "text": passage.text(), "isFormula": matches!(passage, Passage::Formula(_)) });
    words.passages(lang).iter().map(passage).collect()
}

fn block(cells: &Cells, lang: Lang) -> Json {
    let role = match cells.role {
        Role::Label(_) => "label",
        Role::Heading(_) => "heading",
        Role::Note(_) => "note",
        Role::Input(_) => "input",
        Role::Steps => "steps",
        Role::Answer { .. } => "answer",
        _ => "given",
    };
    let words = match cells.role {
        Role::Label(words) | Role::Heading(words) | Role::Note(words) => Some(words.in_lang(lang)),
        _ => None,
    };
    json!({ "role": role, "words": words, "rect": rectangle(cells.place) })
}

fn rectangle(place: Place) -> Json {
    json!({ "top": place.top, "left": place.left, "bottom": place.bottom(), "right": place.right() })
}
