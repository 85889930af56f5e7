//! The score on the public workbooks, which Excel calculated, and the Italian names.

use foglio::{Address, CellView, Limits, Options, Workbook};

use crate::common::{files_in, foglio, test_data};
use crate::recalc_peers::public_workbooks;

/// The score may not drop: lower these when it rises.
const MOST_DIFFERENT_FILES: usize = 6;
const MOST_DIFFERENT_FORMULAS: u64 = 12;
const MOST_SKIPPED_FORMULAS: u64 = 1567;

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_score_on_the_public_workbooks_holds() {
    let files = public_workbooks(&["xlsx", "xlsm"]);
    let files = files.iter().map(|file| file.to_str().unwrap());
    let ran = foglio(&["verify", "--json"].into_iter().chain(files).collect::<Vec<_>>());
    assert!(ran.status < 2, "{}", ran.err);
    let lines = ran.json();
    let total = |key: &str| lines.iter().map(|line| line[key].as_u64().unwrap()).sum::<u64>();
    let differing: Vec<_> =
        lines.iter().filter(|line| line["different"] != 0).map(|line| &line["file"]).collect();
    println!(
        "{} files; {} formulas equal, {} different, {} skipped",
        lines.len(),
        total("equal"),
        total("different"),
        total("skipped")
    );
    assert!(total("formulas") > 135_000);
    assert!(
        differing.len() <= MOST_DIFFERENT_FILES && total("different") <= MOST_DIFFERENT_FORMULAS,
        "{differing:#?}"
    );
    assert!(total("skipped") <= MOST_SKIPPED_FORMULAS);
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn fast_equals_plain_in_every_cell_of_the_public_workbooks() {
    let folders = files_in(&test_data("workbooks")).into_iter().chain([test_data("models")]);
    let files = folders.filter(|path| path.is_dir()).flat_map(|folder| files_in(&folder));
    let mut limits = Limits::default();
    limits.work = 1 << 40;
    let (mut workbooks, mut compared) = (0, 0);
    for file in files.filter(|file| file.extension().is_some_and(|extension| extension != "md")) {
        let [fast, plain] = [false, true].map(|plain| {
            let options = Options::new().seed(1).now(46053.5).limits(limits).plain(plain);
            let mut book = Workbook::open_with(&file, &options).unwrap();
            let sheets: Vec<_> = book.sheet_names().into_iter().map(Address::whole_sheet).collect();
            let mut cells = Vec::new();
            for sheet in sheets {
                // The shortest digits that give a number back tell it from every other.
                let spelt = |cell: CellView| format!("{} {:?}", cell.address(), cell.value());
                cells.extend(book.cells(&sheet).unwrap().map(spelt));
            }
            cells
        });
        let difference = fast.iter().zip(&plain).find(|(fast, plain)| fast != plain);
        assert_eq!((difference, fast.len()), (None, plain.len()), "{}", file.display());
        (workbooks, compared) = (workbooks + 1, compared + fast.len());
    }
    println!("{compared} cells of {workbooks} workbooks");
    assert!(workbooks > 440);
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn functions_have_their_italian_names() {
    let table = std::fs::read_to_string(test_data("italian-names.tsv")).unwrap();
    let names: std::collections::HashMap<_, _> =
        table.lines().filter_map(|line| line.split_once('\t')).collect();
    for function in foglio(&["functions", "--json"]).json() {
        let english = function["name"].as_str().unwrap();
        assert_eq!(function["italian"], *names.get(english).unwrap_or(&english));
    }
}
