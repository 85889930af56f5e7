//! The rules on whole workbooks.

use std::path::PathBuf;
use std::time::Instant;

use super::{Inspector, Slip};
use crate::games::generate::{self, Field};
use crate::games::lessons;
use crate::syntax::Cell;
use crate::{Lang, Options, Workbook};

/// How many formulas a calculated workbook has, and their slips.
fn inspect(workbook: &Workbook) -> (usize, Vec<(Cell, Slip)>) {
    let (book, mut inspector) = (workbook.book(), Inspector::new(workbook));
    let (mut formulas, mut found) = (0, Vec::new());
    for cell in book.own_sheets().flat_map(|sheet| book.sheet(sheet).formula_cells(sheet)) {
        formulas += 1;
        found.extend(inspector.slips_in(cell).into_iter().map(|slip| (cell, slip)));
    }
    (formulas, found)
}

fn describe(workbook: &Workbook, (cell, slip): &(Cell, Slip)) -> String {
    let (place, formula) = (workbook.address(*cell), workbook.book().formula(*cell, Lang::En));
    let (kind, message) = (slip.kind.name(), slip.message.in_lang(Lang::En));
    format!("{kind}\t{place}\t={}\t{message}", formula.unwrap())
}

#[track_caller]
fn has_no_slips(workbook: &mut Workbook) {
    workbook.calculate_all().unwrap();
    let (formulas, found) = inspect(workbook);
    let found: Vec<_> = found.iter().take(20).map(|found| describe(workbook, found)).collect();
    assert!(formulas > 50 && found.is_empty(), "{formulas} formulas:\n{}", found.join("\n"));
}

#[test]
fn the_solved_lessons_have_no_slips() {
    let solved = lessons::solved(&lessons::all()).unwrap();
    has_no_slips(&mut Workbook::from_bytes(solved, &Options::new().seed(1)).unwrap());
}

#[test]
fn the_generated_workbooks_have_no_slips() {
    let field = Field::new((9, 9), None).unwrap();
    for (name, mut workbook) in generate::files(generate::FIRST_GAME, field, 0).unwrap() {
        has_no_slips(&mut workbook);
        if workbook.set("Mastermind_Guesses", [[1, 3, 2, 2], [4, 4, 5, 6]]).is_ok() {
            println!("{name}, with a game under way");
            has_no_slips(&mut workbook);
        }
    }
}

/// Prints a line for each finding, and the time that the rules take beside the calculation.
#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_rules_seldom_speak_on_public_workbooks() {
    let data = PathBuf::from(std::env::var_os("FOGLIO_TEST_DATA").expect("set FOGLIO_TEST_DATA"));
    let inside =
        |folder: PathBuf| folder.read_dir().into_iter().flatten().map(|f| f.unwrap().path());
    let mut files: Vec<_> = inside(data.join("workbooks")).flat_map(inside).collect();
    files.retain(|file| file.extension().is_some_and(|end| end == "xlsx" || end == "xlsm"));
    files.sort();
    let (mut all_formulas, mut all_found) = (0, 0);
    for file in files {
        let (name, started) = (file.strip_prefix(&data).unwrap().display(), Instant::now());
        let mut workbook = Workbook::open_with(&file, &Options::new().threads(1)).unwrap();
        if let Err(error) = workbook.calculate_all() {
            println!("# {name}: {error}");
        }
        let calculation = started.elapsed();
        let (formulas, found) = inspect(&workbook);
        let rules = started.elapsed() - calculation;
        println!(
            "# {name}: {formulas} formulas, read and calculated in {calculation:?}, rules {rules:?}"
        );
        found.iter().for_each(|found| println!("{name}\t{}", describe(&workbook, found)));
        (all_formulas, all_found) = (all_formulas + formulas, all_found + found.len());
    }
    println!("# {all_found} findings in {all_formulas} formulas");
    assert!(all_found * 100 < all_formulas);
}
