//! `check` on public workbooks in which a formula has been pasted over with its own value.

use fancy_regex::{Captures, Regex};
use foglio::{Address, CellView, FindingKind, Lang, Options, Workbook, audit};
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use crate::common::{files_in, test_data};

/// The runs of at least three cells down a column whose formulas read alike, once their row
/// numbers are counted from their own row. This is told from the text, apart from foglio's shapes.
fn filled_down_runs(book: &mut Workbook) -> Vec<Vec<Address>> {
    let row = Regex::new(r"(?<![A-Za-z0-9_.])(\$?[A-Z]{1,3})(\d+)(?![\w(!'])").unwrap();
    let mut formulas = Vec::new();
    for sheet in book.sheet_names().into_iter().map(Address::whole_sheet).collect::<Vec<_>>() {
        let relative = |cell: CellView| {
            let (at, text) =
                (cell.address(), cell.formula(Lang::En).filter(|_| cell.block().is_none())?);
            let offset = |found: &Captures<str>| {
                format!("{}[{}]", &found[1], found[2].parse::<i64>().unwrap() - at.row() as i64)
            };
            Some((row.replace_all(&text, offset).into_owned(), at))
        };
        formulas.extend(book.cells(&sheet).unwrap().filter_map(relative));
    }
    formulas.sort_by_key(|(_, at)| (at.sheet().to_string(), at.column(), at.row()));
    let runs = formulas.chunk_by(|(above, at), (below, next)| {
        above == below && Address::new(at.sheet(), at.row() + 1, at.column()).as_ref() == Some(next)
    });
    runs.filter(|run| run.len() >= 3)
        .map(|run| run.iter().map(|(_, at)| at.clone()).collect())
        .collect()
}

fn is_found_when_overwritten(book: &Workbook, cell: &Address) -> bool {
    let mut book = book.clone();
    let value = book.get(cell).unwrap();
    book.set(cell, value).unwrap();
    let findings = audit::check(&mut book).unwrap();
    findings
        .iter()
        .any(|one| one.kind == FindingKind::Overwritten && one.range.overlap(cell).is_some())
}

/// Each try takes a run at random, and any of its cells.
#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn nineteen_in_twenty_overwritten_cells_are_found() {
    const TRIES_A_WORKBOOK: usize = 10;
    let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
    let mut below = |count: usize| (random.next_u64() % count as u64) as usize;
    // The cells found and tried, inside a run and at its ends.
    let mut counts = [[0; 2]; 2];
    for file in files_in(&test_data("workbooks/excelint")) {
        let mut book = Workbook::open_with(&file, &Options::new().seed(1)).unwrap();
        let runs = filled_down_runs(&mut book);
        for _ in 0..if runs.is_empty() { 0 } else { TRIES_A_WORKBOOK } {
            let run = &runs[below(runs.len())];
            let place = below(run.len());
            let (cell, is_at_an_end) = (&run[place], place == 0 || place + 1 == run.len());
            let is_found = is_found_when_overwritten(&book, cell);
            if !is_found {
                let (view, length) = (book.cell(cell).unwrap(), run.len());
                let (formula, value) = (view.formula(Lang::En).unwrap(), view.value().unwrap());
                println!(
                    "missed {:?} {cell}, {} of {length}: {formula} is {value}",
                    file.file_name().unwrap(),
                    place + 1
                );
            }
            let [found, tried] = &mut counts[usize::from(is_at_an_end)];
            (*found, *tried) = (*found + usize::from(is_found), *tried + 1);
        }
    }
    let [inside, ends] = counts;
    println!(
        "found {} of {} inside a run, and {} of {} at an end",
        inside[0], inside[1], ends[0], ends[1]
    );
    let (found, tried) = (inside[0] + ends[0], inside[1] + ends[1]);
    assert!(tried >= 20 * TRIES_A_WORKBOOK && found * 100 >= tried * 95);
}
