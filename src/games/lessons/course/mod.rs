//! The lessons themselves.

mod basics;
mod dates;
mod decisions;
mod mastermind;
mod mines;
mod numbers;
mod tables;
mod text;
mod totals;

use super::words::words;
use super::{Chapter, UsualMistake};

/// A page's columns, where its cells hold small numbers and where they hold names or dates.
const NARROW: u32 = 14;
const WIDE: u32 = 7;

pub fn chapters() -> Vec<Chapter> {
    vec![
        Chapter {
            title: words("First formulas", "Le prime formule"),
            lessons: vec![
                basics::reference(),
                basics::relative(),
                basics::absolute(),
                basics::sum(),
                mastermind::count(),
            ],
        },
        Chapter {
            title: words("Two games", "Due giochi"),
            lessons: vec![
                mastermind::dice(),
                mastermind::exact(),
                mastermind::misplaced(),
                mines::position(),
                mines::neighbours(),
                mines::board(),
            ],
        },
        Chapter {
            title: words("Everyday numbers", "I numeri di ogni giorno"),
            lessons: vec![
                numbers::percent(),
                numbers::average(),
                numbers::mixed(),
                decisions::if_(),
                decisions::and(),
                decisions::or(),
                totals::sum_if(),
                totals::criterion(),
            ],
        },
        Chapter {
            title: words("Tables, text and dates", "Tabelle, testi e date"),
            lessons: vec![
                tables::lookup(),
                tables::bands(),
                tables::index_match(),
                text::join(),
                text::split(),
                dates::days(),
                dates::month(),
                decisions::errors(),
            ],
        },
    ]
}

fn mistake(when: &'static str, english: &'static str, italian: &'static str) -> UsualMistake {
    UsualMistake { when, advice: words(english, italian) }
}
