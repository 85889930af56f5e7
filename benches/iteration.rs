//! What going round a cycle costs, as a ratio from one run: `cargo bench --bench iteration`.

use std::io::{Cursor, Read, Write};
use std::time::Instant;

use foglio::{Options, Workbook};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROUNDS: u32 = 100;

/// A file with a formula of four cells filled over a grid of 100 by 100.
fn grid(formula: &str, settings: &str) -> Result<Vec<u8>> {
    let mut book = Workbook::new_with(&Options::new().keep_going(true));
    book.enter("C3:CX102", formula)?;
    let mut old = zip::ZipArchive::new(Cursor::new(book.to_xlsx()?.bytes))?;
    let mut new = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for index in 0..old.len() {
        let (mut part, mut text) = (old.by_index(index)?, String::new());
        part.read_to_string(&mut text)?;
        let name = String::from_utf8(part.name_raw().to_vec())?;
        new.start_file(name, zip::write::SimpleFileOptions::default())?;
        new.write_all(text.replace("<calcPr", &format!("<calcPr {settings}")).as_bytes())?;
    }
    Ok(new.finish()?.into_inner())
}

/// The seconds that calculating a file takes, at best.
fn seconds(file: Vec<u8>) -> Result<f64> {
    let (fresh, mut best) = (Workbook::from_bytes(file, &Options::new().threads(1))?, f64::MAX);
    for mut book in vec![fresh; 15] {
        let start = Instant::now();
        book.calculate_all()?;
        best = best.min(start.elapsed().as_secs_f64());
    }
    Ok(best)
}

fn main() -> Result<()> {
    let once = seconds(grid("=(C2+C1+B3+A3)/4+1", "")?)?;
    let settings = format!(r#"iterate="1" iterateCount="{ROUNDS}" iterateDelta="0""#);
    let rounds = seconds(grid("=(C2+C4+B3+D3)/4+1", &settings)?)?;
    println!("a grid without a cycle: {:.2} ms", once * 1e3);
    println!(
        "{ROUNDS} rounds of one with cycles: {:.0} ms, {:.0} times that",
        rounds * 1e3,
        rounds / once
    );
    Ok(())
}
