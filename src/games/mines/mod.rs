//! Campo Mino, after Giorgio Abraini, and Minesweeper: one playing sheet, two sets of rules.

mod board;
mod campo_mino;
mod example;
mod minesweeper;
mod regions;
mod steps;

use std::ops::RangeInclusive;

pub use campo_mino::sheets as campo_mino;
pub use minesweeper::sheets as minesweeper;

use crate::value::message;
use crate::{Error, Result};

/// The size of a field, and how many mines it starts with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Field {
    width: u32,
    height: u32,
    mines: u32,
}

impl Field {
    /// A square's index must stay below 1000, and a region's name below 900.
    const SIDES: RangeInclusive<u32> = 4..=30;

    /// Without `mines`, the classic sizes get their classic numbers and others one square in six.
    pub fn new((width, height): (u32, u32), mines: Option<u32>) -> Result<Self> {
        if !Self::SIDES.contains(&width) || !Self::SIDES.contains(&height) {
            let (low, high) = Self::SIDES.into_inner();
            return Err(Error::argument(message!(
                "a field is {low} to {high} squares a side, not {width}x{height}",
                "un campo ha da {low} a {high} caselle per lato, non {width}x{height}"
            )));
        }
        let mines = mines.unwrap_or(match (width, height) {
            (9, 9) => 10,
            (16, 16) => 40,
            (30, 16) | (16, 30) => 99,
            _ => width * height / 6,
        });
        let field = Self { width, height, mines };
        match field.most_mines() {
            most if (1..=most).contains(&mines) => Ok(field),
            most => Err(Error::argument(message!(
                "a {width}x{height} field takes 1 to {most} mines, not {mines}",
                "in un campo {width}x{height} stanno da 1 a {most} mine, non {mines}"
            ))),
        }
    }

    /// Rows and columns.
    fn shape(self) -> (u32, u32) {
        (self.height, self.width)
    }

    fn squares(self) -> u32 {
        self.width * self.height
    }

    /// The first square and its eight neighbours hold none.
    fn most_mines(self) -> u32 {
        self.squares() - 9
    }
}
