//! What going round a cycle costs, as a ratio from one run: `cargo bench --bench iteration`.

use std::io::{Cursor, Read, Write};
use std::time::Instant;

use foglio::{Options, Workbook};
use rust_xlsxwriter::utility::row_col_to_cell;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const ROUNDS: u32 = 100;

/// A file with a grid of 100 by 100 cells, each 1 more than the mean of those so far from it.
fn grid(steps: [(i32, i16); 4], settings: &str) -> Result<Vec<u8>> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let sheet = book.add_worksheet();
    for (row, col) in (2..102u32).flat_map(|row| (2..102u16).map(move |col| (row, col))) {
        let cell = |(down, right)| {
            row_col_to_cell(row.saturating_add_signed(down), col.saturating_add_signed(right))
        };
        sheet.write_formula(row, col, format!("=({})/4+1", steps.map(cell).join("+")).as_str())?;
    }
    let mut old = zip::ZipArchive::new(Cursor::new(book.save_to_buffer()?))?;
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
    let once = seconds(grid([(-1, 0), (-2, 0), (0, -1), (0, -2)], "")?)?;
    let settings = format!(r#"iterate="1" iterateCount="{ROUNDS}" iterateDelta="0""#);
    let rounds = seconds(grid([(-1, 0), (1, 0), (0, -1), (0, 1)], &settings)?)?;
    println!("a grid without a cycle: {:.2} ms", once * 1e3);
    println!(
        "{ROUNDS} rounds of one with cycles: {:.0} ms, {:.0} times that",
        rounds * 1e3,
        rounds / once
    );
    Ok(())
}
