//! The library as the browser page calls it. Each call takes plain arguments, and gives plain data
//! whose shape `page/engine/replies.ts` describes.

#![cfg(target_family = "wasm")]

mod class;
mod course;
mod desk;
mod inspect;
mod play;
mod reply;
mod study;

use foglio::{Lang, Limits, Options, Value, Workbook};
use wasm_bindgen::prelude::wasm_bindgen;

/// A browser's stack is small and cannot grow. So many calls of a plain `LAMBDA` fit in it.
const DEPTH: u64 = 200;
/// WebAssembly has 4 GiB in all, and a workbook that can be undone is held twice.
const MEMORY: u64 = 1 << 30;

/// All that one part of the page has open.
#[wasm_bindgen]
pub struct Foglio {
    lang: Lang,
    /// The seed, the clock and the limits. `options` adds the language, which can change.
    base_options: Options,
    games: Vec<play::OpenGame>,
    desk: desk::Desk,
    class: class::Class,
    /// Made when it is first needed, since that takes a while.
    lesson_marker: Option<foglio::teach::Marker>,
}

#[wasm_bindgen]
impl Foglio {
    /// The browser gives the seed and the local time, which the library cannot ask for here.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, year: i16, month: i8, day: i8, seconds: f64) -> Self {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        let now = Value::of_moment(year, month, day, seconds).and_then(|now| now.as_number());
        let options =
            Options::new().seed(seed.into()).now(now.unwrap_or(0.0)).threads(1).limits(limits());
        Self {
            lang: Lang::En,
            desk: desk::Desk::new(Workbook::new_with(&options)),
            base_options: options,
            games: Vec::new(),
            class: Default::default(),
            lesson_marker: None,
        }
    }

    /// Goes on in another language, `en` or `it`.
    pub fn speak(&mut self, lang: &str) {
        self.lang = if lang == "it" { Lang::It } else { Lang::En };
    }

    fn options(&self) -> Options {
        self.base_options.clone().lang(self.lang)
    }

    /// With the seed that `foglio grade` has, so that the same work gets the same marks.
    fn marking_options(&self) -> Options {
        self.options().seed(0)
    }
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    limits.depth = DEPTH;
    limits.memory = MEMORY;
    limits.bytes = MEMORY / 2;
    limits
}
