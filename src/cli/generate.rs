//! `foglio generate`

use std::io::{self, Write};
use std::path::PathBuf;

use foglio::Result;
use foglio::generate::{self, FIRST_GAME, Field, LAST_GAME};

use super::flags::Common;
use super::output::{Outcome, Status};
use super::words::file_error;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  foglio generate big --size 30x16 --game random")]
pub struct Generate {
    /// The folder to write them in
    #[arg(default_value = "workbooks")]
    dir: PathBuf,
    #[command(flatten)]
    deal: Deal,
}

// The flags that choose a game.
#[derive(clap::Args)]
pub struct Deal {
    /// The game number, 1 to 999999, or `random`
    #[arg(long, value_name = "N|random", value_parser = game)]
    pub game: Option<Number>,
    /// Minesweeper's width and height, each 4 to 30 [default: 9x9]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<(u32, u32)>,
    /// Minesweeper's mines [default: 10 on 9x9, 40 on 16x16, 99 on 30x16, else 1 square in 6]
    #[arg(long, value_name = "N")]
    mines: Option<u32>,
}

#[derive(Clone, Copy)]
pub enum Number {
    Chosen(u32),
    Random,
}

impl Number {
    pub fn chosen(self) -> Option<u32> {
        if let Self::Chosen(number) = self { Some(number) } else { None }
    }
}

fn game(text: &str) -> std::result::Result<Number, String> {
    match text.parse() {
        Ok(number @ 1..=LAST_GAME) => Ok(Number::Chosen(number)),
        _ if text.eq_ignore_ascii_case("random") => Ok(Number::Random),
        _ => Err(format!("give a whole number from 1 to {LAST_GAME}, or `random`")),
    }
}

fn size(text: &str) -> std::result::Result<(u32, u32), &'static str> {
    let sides = text.split_once(['x', 'X', '×']);
    let sides = sides.and_then(|(width, height)| width.parse().ok().zip(height.parse().ok()));
    sides.ok_or("give a width and a height, such as 16x16")
}

impl Deal {
    pub fn field(&self) -> Result<Field> {
        Field::new(self.size.unwrap_or((9, 9)), self.mines)
    }

    pub fn shapes_the_field(&self) -> bool {
        self.size.is_some() || self.mines.is_some()
    }
}

impl Generate {
    pub fn run(self, common: &Common) -> Outcome {
        let game = match self.deal.game {
            None => FIRST_GAME,
            Some(Number::Chosen(number)) => number,
            Some(Number::Random) => generate::random_game(&common.options()?),
        };
        let field = self.deal.field()?;
        std::fs::create_dir_all(&self.dir)
            .map_err(|fault| file_error(fault).about(self.dir.display()))?;
        let mut paths = Vec::new();
        for (name, mut workbook) in generate::files(game, field, common.seed.unwrap_or(0))? {
            let path = self.dir.join(name);
            workbook.save(&path)?;
            paths.push(path);
        }
        // Listed last, so that a closed pipe cannot leave some of them unwritten.
        paths.iter().try_for_each(|path| writeln!(io::stdout(), "{}", path.display()))?;
        Ok(Status::Fine)
    }
}
