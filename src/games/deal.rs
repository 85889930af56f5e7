//! The game number, and the formula that turns it into a deal.
//!
//! A game number must give the same game in every release: nothing that [`mix`] writes may change.

use std::fmt::Display;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::kit::{Block, Sheet, Span, Workings, quote, style};
use super::play::Kind;
use super::restart;
use crate::value::message;
use crate::{Error, Lang, Options, Result};

/// The game that the workbooks open on, unless another is chosen. It has no mine where a newcomer
/// is likely to dig first.
pub const FIRST_GAME: u32 = 5;
/// Games are numbered from 1 to this. A number gives the same deal in every release.
pub const LAST_GAME: u32 = 999_999;

/// The largest prime below 2^21. Its square is under 1e13, where `MOD` is exact in every program.
const PRIME: u32 = 2_097_143;

/// Keeps the three games of one number unrelated.
#[derive(Clone, Copy)]
pub enum Salt {
    Mastermind = 314_159,
    CampoMino = 271_828,
    Minesweeper = 161_803,
}

/// A whole number below [`PRIME`] that looks random. The game and the index go in again after a
/// squaring, because squaring alone sends two numbers to each result.
pub fn mix(game: impl Display, index: impl Display, salt: Salt) -> String {
    let start = format!("MOD({game}*7919+{index}*104729+{},{PRIME})", salt as u32);
    format!("MOD(MOD(MOD({start}^2+{game},{PRIME})^2+{index},{PRIME})^2+{game},{PRIME})")
}

/// [`mix`] with the index (below 1000) as its last three digits, so that no two squares tie.
pub fn key(game: impl Display, index: impl Display, salt: Salt) -> String {
    format!("{}*1000+{index}", mix(game, &index, salt))
}

/// Refuses a number that is no game's.
pub fn checked(game: u32) -> Result<u32> {
    if (1..=LAST_GAME).contains(&game) {
        return Ok(game);
    }
    Err(Error::argument(message!(
        "games are numbered from 1 to {LAST_GAME}, and there is no game {game}",
        "le partite vanno da 1 a {LAST_GAME}, e la partita {game} non esiste"
    )))
}

/// Picks game numbers at random, or repeatably under a seed.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(options: &Options) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(options.settings().seed))
    }

    pub fn roll(&mut self) -> u32 {
        (self.0.next_u64() % u64::from(LAST_GAME)) as u32 + 1
    }
}

/// The input in which the player types a game number.
pub struct GameNumber {
    pub cell: Block,
    name: String,
}

impl GameNumber {
    /// Writes the input in the first of `cols` and a live suggestion in the second.
    pub fn new(
        sheet: &mut Sheet,
        kind: Kind,
        game: u32,
        (labels, inputs): (Span, Span),
        cols: [Span; 2],
    ) -> Self {
        let texts =
            sheet.lang.pick(["Game number", "One at random"], ["Numero partita", "Uno a caso"]);
        for (cols, text) in cols.into_iter().zip(texts) {
            sheet.put(sheet.block(labels, cols), &style::label(), text);
        }
        let input = sheet.put(sheet.block(inputs, cols[0]), &style::input(), game);
        let suggestion = format!("RANDBETWEEN(1,{LAST_GAME})");
        let grey = style::centred().set_font_color(style::GREY);
        sheet.formula(sheet.block(inputs, cols[1]), &grey, &suggestion);
        Self { cell: input, name: sheet.name(&kind.defined_name("Game"), input) }
    }

    /// Refuses a new number unless `is_clear` holds.
    pub fn guard(&self, sheet: &mut Sheet, is_clear: &str) {
        restart::guard(sheet, self.cell, LAST_GAME, is_clear);
    }

    /// Says what the two cells are for.
    pub fn advice(lang: Lang) -> &'static str {
        lang.pick(
            "Any number will do. The grey one beside it is a suggestion.",
            "Va bene qualunque numero. Quello grigio accanto è un suggerimento.",
        )
    }

    /// The step that gives the number to deal from, whatever the input holds.
    pub fn step(&self, workings: &mut Workings) -> Block {
        let words = workings.sheet.lang.pick(
            (
                "The game number",
                "The whole deal comes from this number, so it is the same on every computer. \
                 With no number, the game is number 1.",
            ),
            (
                "Il numero della partita",
                "Tutta la partita nasce da questo numero, quindi è uguale su ogni computer. \
                 Senza numero, si gioca la partita 1.",
            ),
        );
        workings.step(words, (1, 1), |_| self.in_use())
    }

    /// The banner's formula `otherwise`, or a prompt while the input is not a game number.
    pub fn prompt(&self, sheet: &Sheet, otherwise: &str) -> String {
        let prompt = quote(&sheet.lang.pick(
            format!("Type a game number from 1 to {LAST_GAME}."),
            format!("Scrivi un numero di partita da 1 a {LAST_GAME}."),
        ));
        format!("IF(COUNTIF({},{})=0,{prompt},{otherwise})", self.name, self.in_use())
    }

    /// The formula of the game that is dealt: the nearest to the input, or else game 1.
    fn in_use(&self) -> String {
        format!("IF(ISNUMBER({0}),MEDIAN(1,INT({0}),{LAST_GAME}),1)", self.name)
    }
}
