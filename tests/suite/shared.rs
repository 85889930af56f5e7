//! The score on the public workbooks, which Excel calculated, and the Italian names.

use crate::common::{files_in, foglio, test_data};

/// The score may not drop: lower these when it rises.
const MOST_DIFFERENT_FILES: usize = 7;
const MOST_DIFFERENT_FORMULAS: u64 = 14;
const MOST_SKIPPED_FORMULAS: u64 = 1567;

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_score_on_the_public_workbooks_holds() {
    let folders = files_in(&test_data("workbooks")).into_iter().filter(|path| path.is_dir());
    let files: Vec<_> = folders
        .flat_map(|folder| files_in(&folder))
        .map(|file| file.display().to_string())
        .collect();
    let files = files
        .iter()
        .map(String::as_str)
        .filter(|file| file.ends_with(".xlsx") || file.ends_with(".xlsm"));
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
fn functions_have_their_italian_names() {
    let table = std::fs::read_to_string(test_data("italian-names.tsv")).unwrap();
    let names: std::collections::HashMap<_, _> =
        table.lines().filter_map(|line| line.split_once('\t')).collect();
    for function in foglio(&["functions", "--json"]).json() {
        let english = function["name"].as_str().unwrap();
        assert_eq!(function["italian"], *names.get(english).unwrap_or(&english));
    }
}
