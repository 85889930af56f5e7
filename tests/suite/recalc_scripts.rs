//! `recalc` and `verify` on files that a script wrote, or that another region's Excel saved.

use serde_json::json;

use crate::common::Ran;
use crate::fixture::{Folder, Parts};

/// One row of formulas from A1 on, each with its saved result, and 1, 2 and 3 below A1.
fn book(formulas: &[(&str, &str)]) -> Parts {
    let cell = |(col, (formula, saved)): (char, &(&str, &str))| {
        let kind = if saved.parse::<f64>().is_ok() || saved.is_empty() { "n" } else { "str" };
        let saved = if saved.is_empty() { String::new() } else { format!("<v>{saved}</v>") };
        format!(r#"<c r="{col}1" t="{kind}"><f>{}</f>{saved}</c>"#, formula.replace('&', "&amp;"))
    };
    let cells: String = ('A'..).zip(formulas).map(cell).collect();
    let data =
        (2..5).map(|row| format!(r#"<row r="{row}"><c r="A{row}"><v>{}</v></c></row>"#, row - 1));
    Parts::with_rows(&format!(r#"<row r="1">{cells}</row>{}"#, data.collect::<String>()))
}

/// As XlsxWriter leaves it: 0 for every result, and a request to calculate on load.
fn scripted(formulas: &[&str]) -> Parts {
    let formulas: Vec<_> = formulas.iter().map(|formula| (*formula, "0")).collect();
    book(&formulas).replacing("xl/workbook.xml", "<calcPr/>", r#"<calcPr fullCalcOnLoad="1"/>"#)
}

/// The run, and the first row of what it wrote, as calamine reads the saved results.
fn recalc(parts: &Parts, flags: &[&str]) -> (Ran, Vec<String>, Folder) {
    use calamine::Reader;
    let folder = Folder::with("in.xlsx", parts.zip());
    let ran = folder.foglio(&[&["recalc", "in.xlsx", "-o", "out.xlsx"], flags].concat());
    let written = calamine::open_workbook_auto(folder.path("out.xlsx")).ok();
    let cells = written.map(|mut file| file.worksheet_range_at(0).unwrap().unwrap());
    let row = cells.iter().flat_map(|cells| cells.rows().next().unwrap()).map(ToString::to_string);
    (ran, row.collect(), folder)
}

#[test]
fn a_function_that_nobody_knows_is_a_name_error_where_nothing_was_saved() {
    let formulas = ["SUMM(A2:A4)", "A1*2", "IFERROR(SUMM(A2),7)"];
    for parts in [scripted(&formulas), book(&formulas.map(|formula| (formula, "")))] {
        let (ran, row, _) = recalc(&parts, &[]);
        assert_eq!((ran.status, row), (0, ["#NAME?", "#NAME?", "7"].map(String::from).into()));
        assert!(
            ran.err.contains("A1: unknown function SUMM") && ran.err.contains("C1"),
            "{}",
            ran.err
        );
    }
}

#[test]
fn what_excel_or_a_macro_could_calculate_is_not_caught() {
    let (ran, row, _) =
        recalc(&scripted(&["IFERROR(WEBSERVICE(\"x\"),7)", "IFERROR(_xlfn.NEWER(),7)"]), &[]);
    assert_eq!(row, ["#NAME?", "#NAME?"]);
    assert!(
        ran.err.contains("A1 is not calculated") && ran.err.contains("B1 is not"),
        "{}",
        ran.err
    );

    // Here the 0 is a result, since the file does not ask to be calculated.
    let (ran, row, _) = recalc(&book(&[("IFERROR(MyRate(),7)", "0"), ("MyRate()", "5")]), &[]);
    assert_eq!(row, ["0", "5"]);
    assert!(ran.err.contains("A1 keeps its saved value"), "{}", ran.err);
    let empty_text = Parts::with_rows(r#"<row><c r="A1" t="str"><f>MyNote()</f><v/></c></row>"#);
    let folder = Folder::with("in.xlsx", empty_text.zip());
    assert_eq!(folder.foglio(&["eval", "-f", "in.xlsx", "LEN(A1)"]).out, "0\n");
}

#[test]
fn dropped_values_get_a_warning_and_dynamic_keeps_them() {
    let formulas = ["SUM(A2:A4*2)", "_xlfn.SEQUENCE(2)*5", "SUM(ROW(A2:A4))", "SUM(A2:A4)"];
    let (ran, row, _) = recalc(&scripted(&formulas), &[]);
    assert_eq!(row, ["#VALUE!", "5", "2", "6"]);
    assert_eq!(ran.err.matches("--dynamic").count(), 3, "{}", ran.err);

    let (ran, row, folder) = recalc(&scripted(&formulas), &["--dynamic"]);
    assert_eq!((ran.err.as_str(), row), ("", ["12", "5", "9", "6"].map(String::from).into()));
    assert_eq!(folder.foglio(&["eval", "-f", "out.xlsx", "SUM(B1#)+A1"]).out, "27\n");
    assert!(Parts::unzip(&folder.read("out.xlsx")).rows().contains("<f>SUM(A2:A4)</f>"));

    // The author of a formula that Excel has calculated has seen what it gives.
    assert_eq!(recalc(&book(&[("SUM(ROW(A2:A4))", "2")]), &[]).0.err, "");
}

#[test]
fn strict_writes_and_then_lists_where_things_start() {
    let parts = scripted(&["1/0", "A1+1", "SUM(1,2", "SUMM(1)", "IFERROR(A1,3)"]);
    let (ran, row, _) = recalc(&parts, &["--strict", "--json", "--lang", "it"]);
    assert_eq!((ran.status, row[4].as_str()), (1, "3"));
    let lines = ran.json();
    let places: Vec<_> = lines.iter().map(|line| json!([line["cell"], line["kind"]])).collect();
    let right = [["Data!C1", "uncalculated"], ["Data!A1", "error"], ["Data!D1", "error"]];
    assert_eq!(json!(places), json!(right));
    let first = json!({ "file": "in.xlsx", "cell": "Data!A1", "kind": "error", "severity": "error",
        "message": "=1/0 gives #DIV/0!", "range": "Data!A1", "count": 1 });
    assert_eq!(lines[1], first);

    let (ran, ..) = recalc(&scripted(&["IFERROR(1/0,1)"]), &["--strict"]);
    assert_eq!((ran.status, ran.out.as_str()), (0, ""));
}

#[test]
fn keep_going_writes_all_but_the_cycles() {
    let parts = book(&[("B1+1", "5"), ("A1+1", ""), ("A1*10+A2", ""), ("D1", ""), ("A4*4", "")]);
    let (ran, row, _) = recalc(&parts, &[]);
    assert_eq!((ran.status, row.len()), (2, 0));
    let (ran, row, _) = recalc(&parts, &["--keep-going"]);
    assert_eq!((ran.status, row), (0, ["5", "0", "51", "0", "12"].map(String::from).into()));
    assert_eq!(ran.err.matches("circular reference").count(), 3, "{}", ran.err);
    let (ran, ..) = recalc(&parts, &["--keep-going", "--strict", "--json"]);
    assert!(ran.status == 1 && ran.json().iter().all(|line| line["kind"] == "cycle"));

    // A new file keeps the cycle's formulas too.
    let folder = Folder::with("in.csv", "1,2\n");
    folder.foglio(&["recalc", "in.csv", "-o", "out.xlsx", "--set=C1==C1+A1", "--keep-going"]);
    assert!(Parts::unzip(&folder.read("out.xlsx")).rows().contains("<f>C1+A1</f><v>0</v>"));
}

#[test]
fn cell_knows_the_file_and_the_sheet() {
    let name = r#"MID(CELL("filename",A1),FIND("[",CELL("filename",A1)),99)"#;
    let (ran, row, _) = recalc(&scripted(&[name, r#"RIGHT(CELL("filename"),4)"#]), &[]);
    assert_eq!((ran.err.as_str(), row), ("", ["[in.xlsx]Data", "Data"].map(String::from).into()));
}

#[test]
fn results_of_another_region_are_not_replaced_in_silence() {
    let german = book(&[(r#"TEXT(45000+A2,"TT.MM.JJJJ")"#, "16.03.2023"), ("A2*2", "2")]);
    // Neither the edit nor a result that is merely stale hides it.
    for flags in [&[][..], &["--set", "A2=9"]] {
        let (ran, ..) = recalc(&german, flags);
        assert!(ran.err.contains("Data!A1") && ran.err.contains("--locale de"), "{}", ran.err);
    }
    let (ran, row, folder) = recalc(&german, &["--locale", "de"]);
    assert_eq!((ran.err.as_str(), row[0].as_str()), ("", "16.03.2023"));
    assert!(folder.foglio(&["verify", "in.xlsx"]).out.contains("--locale de"));
    assert_eq!(folder.foglio(&["verify", "--json", "in.xlsx"]).json()[0]["locale"], "de");

    let american = book(&[(r#"TEXT(A2/4,"0.00")&"!""#, "0.25!"), ("A2*2", "77")]);
    assert_eq!(recalc(&american, &["--set", "A2=9"]).0.err, "");
}

#[test]
fn verify_says_that_a_file_has_no_results() {
    let folder = Folder::with("in.xlsx", scripted(&["A2+1", "A3+1"]).zip());
    let ran = folder.foglio(&["verify", "in.xlsx"]);
    assert!(
        ran.status == 1 && ran.out.contains("no saved results") && ran.out.lines().count() == 1
    );
    assert_eq!(folder.foglio(&["verify", "--json", "in.xlsx"]).json()[0]["different"], 2);
}
