//! `check`: what it finds, where it keeps quiet, and how the command tells it.

use foglio::{ErrorKind, Finding, Lang, Workbook, audit};
use serde_json::json;

use crate::common::foglio;
use crate::fixture::{Folder, Parts};

/// Prices in A2:A9 under a heading, and B2:B9 worked out from them; and then these edits.
fn list_with(edits: &[(&str, &str)]) -> Workbook {
    let mut book = Workbook::new();
    let list = [("A1", "Price"), ("A2", "{10;20;30;40;50;60;70;80}"), ("B2:B9", "=A2*2")];
    for (cells, typed) in list.iter().chain(edits) {
        book.enter(cells, typed).unwrap();
    }
    book
}

/// Each finding as its kind and its range, with the count where that is not the whole range.
#[track_caller]
fn finds(edits: &[(&str, &str)], right: &[&str]) {
    let brief = |Finding { kind, range, count, .. }: &Finding| {
        let is_whole = *count == range.rows() * range.columns();
        let count = if is_whole { String::new() } else { format!(" x{count}") };
        format!("{} {}{count}", kind.name(), range.seen_from("Sheet1"))
    };
    let findings = audit::check(&mut list_with(edits)).unwrap();
    assert_eq!(findings.iter().map(brief).collect::<Vec<_>>(), right, "{findings:#?}");
}

#[test]
fn a_sound_list_has_no_findings() {
    finds(&[("A10:B10", "=SUM(A2:A9)"), ("C2:C9", "=B2/B$10"), ("D2:D9", "=SUM(B$2:B2)")], &[]);
}

#[test]
fn only_origins_are_listed_and_the_gravest_first() {
    let edits = [("B5", "7"), ("D1", "=1/0"), ("D2", "=D1+1"), ("F1", "=F2"), ("F2", "=F1")];
    finds(&[&edits[..], &[("G1", "=F1+1")]].concat(), &["cycle F1", "error D1", "overwritten B5"]);
}

#[test]
fn a_run_of_like_cells_is_one_finding() {
    finds(&[("D2:F9", "=$A2/0")], &["error D2:F9"]);
    finds(&[("D2:D9", "=1/(A2<>30)"), ("E2:E9", "=1/MOD(A2,20)")], &["error E3:E9 x4", "error D4"]);
    finds(&[("D2:D9", "=1/MOD(A2,40)")], &["error D5", "error D9"]);
    finds(
        &[("D2", "=1/0"), ("D3", "=NA()"), ("D4", "=2/0")],
        &["error D2", "error D3", "error D4"],
    );
    finds(&[("E1", "2"), ("D2:D9", "=A2*E1")], &["missing_dollar D3:D9"]);
    finds(&[("D12:L20", "=IF(1<$A2<30,1,0)")], &["chained_comparison D12:L20"]);
    finds(&[("D2:D9", "=IF(1<A2<30,1,0)")], &["chained_comparison D2:D9"]);
}

#[test]
fn a_typed_value_among_copies_is_overwritten() {
    for (cell, typed) in
        [("B5", "80"), ("B5", "7"), ("B2", "20"), ("B3", "40"), ("B9", "160"), ("B9", "7")]
    {
        finds(&[(cell, typed)], &[&format!("overwritten {cell}")]);
    }
    finds(&[("B5", "{1;2}")], &["overwritten B5:B6"]);
    finds(&[("C2:C9", "=A2&\"x\""), ("C4", "30x")], &["overwritten C4"]);
    finds(&[("C2:C9", "=IF(A2>30,\"dear\",\"cheap\")"), ("C4", "dear")], &["overwritten C4"]);
    finds(&[("C2:C5", "=A2+1"), ("C3", "5")], &["overwritten C3"]);
    finds(&[("D12", "100"), ("E12:K12", "=D12+5"), ("H12", "3")], &["overwritten H12"]);
}

#[test]
fn headings_starting_values_and_notes_are_not_overwritten() {
    finds(&[("B1", "2026"), ("B5", "n/a")], &[]);
    finds(&[("C1", "Number"), ("C2", "1"), ("C3:C9", "=C2+1")], &[]);
    finds(&[("C2", "500"), ("C3:C9", "=C2+A3")], &[]);
    finds(&[("A10", "=SUM(A2:A9)"), ("B10", "700")], &[]);
    // One row is typed in the other unit.
    finds(&[("B5", "80"), ("A5", "=B5/2")], &[]);
    // A typed total, of which the last part is the rest.
    finds(
        &[
            ("D12", "{1,2,3;4,5,6}"),
            ("D14:F14", "=SUM(D12:D13)"),
            ("D14", "5"),
            ("D13", "=D14-D12"),
        ],
        &[],
    );
    finds(&[("D12", "{7,7}"), ("F12:H12", "=E12")], &[]);
    // Each column of inputs lies between two of formulas.
    finds(&[("C2", "{1;2;3;4;5;6;7;8}"), ("D2:D9", "=C2*2")], &[]);
}

#[test]
fn another_formula_among_copies_is_odd() {
    for (cell, typed) in [("B5", "=A5*3"), ("B5", "=A4*2"), ("B5", "=70+10"), ("B9", "=A8*2")] {
        finds(&[(cell, typed)], &[&format!("odd_formula {cell}")]);
    }
    finds(&[("E1", "2"), ("B2:B9", "=A2*$E$1"), ("B5", "=A5*2")], &["odd_formula B5"]);
    finds(&[("B5", "=2*A5")], &[]);
    finds(&[("B4", "=A4*3"), ("B7", "=A7*5")], &[]);
    finds(&[("B5", "=SUM(B2:B4)")], &[]);
    finds(&[("C2:C9", "=B2*2"), ("B5:C5", "=A5*3")], &[]);
}

#[test]
fn a_total_that_leaves_out_an_end_of_its_list_is_short() {
    finds(&[("A10:B10", "=SUM(A2:A8)")], &["short_range A10:B10"]);
    finds(&[("A10", "=SUM(A2:A8)"), ("A11", "=AVERAGE(A2:A9)")], &["short_range A10"]);
    finds(&[("E1", "=ROUND(AVERAGE(A2:A7),1)")], &["short_range E1"]);
    finds(&[("A10", "=SUBTOTAL(9,A3:A9)")], &["short_range A10"]);
    finds(&[("D12", "{1,2,3,4}"), ("H12", "=SUM(D12:F12)")], &["short_range H12"]);

    finds(&[("E1", "=SUM(A2:A5)"), ("E2", "=SUM(A6:A9)")], &[]);
    finds(&[("A1", "2026"), ("A10", "=SUM(A2:A9)")], &[]);
    finds(&[("A10", "=SUM(A2:A8)-A9")], &[]);
    finds(&[("C4:C9", "=AVERAGE(A2:A4)")], &[]);
}

#[test]
fn a_finding_says_what_the_formula_would_give() {
    let findings = audit::check(&mut list_with(&[("B5", "7.5")])).unwrap();
    let said = [Lang::En, Lang::It].map(|lang| findings[0].message.in_lang(lang));
    assert!(said[0].starts_with("7.5 is typed") && said[0].ends_with("would give 80 here."));
    assert!(said[1].starts_with("7,5 è scritto") && said[1].contains("=A4*2 in B4"), "{said:?}");
}

#[test]
fn a_check_can_be_cancelled_after_the_calculation() {
    let mut book = list_with(&[]);
    book.calculate_all().unwrap();
    book.cancel_when(|| true);
    assert_eq!(audit::check(&mut book).unwrap_err().kind(), ErrorKind::Cancelled);
}

#[test]
fn an_error_fails_the_command_and_a_warning_only_when_strict() {
    let folder = Folder::new();
    for (name, edit) in [("good", "=A5*2"), ("odd", "7"), ("bad", "=A5*2/0")] {
        list_with(&[("B5", edit)]).save(folder.path(&format!("{name}.xlsx"))).unwrap();
    }
    let status = |args: &[&str]| folder.foglio(&[&["check"], args].concat()).status;
    assert_eq!([status(&["good.xlsx", "--strict"]), status(&["odd.xlsx"])], [0, 0]);
    assert_eq!([status(&["odd.xlsx", "--strict"]), status(&["good.xlsx", "bad.xlsx"])], [1, 1]);

    let ran =
        folder.foglio(&["check", "--json", "--lang", "it", "none.xlsx", "bad.xlsx", "odd.xlsx"]);
    let error = json!({ "file": "bad.xlsx", "cell": "Sheet1!B5", "kind": "error", "severity": "error",
        "message": "=A5*2/0 gives #DIV/0!", "range": "Sheet1!B5", "count": 1 });
    let lines = ran.json();
    assert!(ran.status == 2 && ran.err.contains("none.xlsx"));
    assert_eq!((&lines[0], &lines.last().unwrap()["severity"]), (&error, &json!("warning")));
}

#[test]
fn the_cells_that_call_one_macro_are_one_finding() {
    let row = |n| format!(r#"<row r="{n}"><c r="A{n}"><f>Tax({n})</f><v>1</v></c></row>"#);
    let folder =
        Folder::with("in.xlsx", Parts::with_rows(&(1..=3).map(row).collect::<String>()).zip());
    let ran = folder.foglio(&["check", "in.xlsx"]);
    let right =
        "in.xlsx: 1 error, 0 warnings\n  Data!A1: error: unknown function Tax (3 cells in A1:A3)\n";
    assert_eq!((ran.status, &*ran.out, &*ran.err), (1, right, ""));
}

#[test]
fn the_generated_workbooks_have_no_findings() {
    let files =
        ["games", "giochi", "lessons", "lezioni"].map(|name| format!("workbooks/{name}.xlsx"));
    let args = ["check", "--strict", "--json"].into_iter().chain(files.iter().map(String::as_str));
    let ran = foglio(&args.collect::<Vec<_>>());
    assert_eq!((ran.status, &*ran.out), (0, ""));
}
