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

use foglio::{Lang, Limits, Options, Value};
use wasm_bindgen::prelude::wasm_bindgen;

/// A browser's stack is small and cannot grow. So many calls of a plain `LAMBDA` fit in it.
const DEPTH: u64 = 200;
/// WebAssembly has 4 GiB in all, and a workbook that can be undone is held twice.
const MEMORY: u64 = 1 << 30;

/// All that one part of the page has open.
#[wasm_bindgen]
pub struct Foglio {
    lang: Lang,
    /// Without the language, which can change.
    machine: Options,
    games: Vec<play::Table>,
    desk: desk::Desk,
    class: class::Class,
    /// The lessons' marker, which takes a while to make.
    tutor: Option<foglio::teach::Marker>,
}

#[wasm_bindgen]
impl Foglio {
    /// The browser gives the chance and the local time, which the library cannot ask for here.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32, year: i16, month: i8, day: i8, seconds: f64) -> Self {
        std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
        let now = Value::of_moment(year, month, day, seconds).and_then(|now| now.as_number());
        let machine = Options::new().seed(seed.into()).now(now.unwrap_or(0.0));
        let (lang, machine) = (Lang::En, machine.threads(1).limits(limits()));
        let desk = desk::Desk::new(foglio::Workbook::new_with(&machine));
        Self { lang, machine, games: Vec::new(), desk, class: Default::default(), tutor: None }
    }

    /// Goes on in another language, `en` or `it`.
    pub fn speak(&mut self, lang: &str) {
        self.lang = if lang == "it" { Lang::It } else { Lang::En };
    }

    fn options(&self) -> Options {
        self.machine.clone().lang(self.lang)
    }

    /// With the seed that `foglio grade` has, so that the same work gets the same marks.
    fn marking_options(&self) -> Options {
        self.options().seed(0)
    }
}

fn limits() -> Limits {
    let mut limits = Limits::default();
    (limits.depth, limits.memory, limits.bytes) = (DEPTH, MEMORY, MEMORY / 2);
    limits
}
