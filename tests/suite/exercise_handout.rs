//! `foglio exercise`

use std::process::Command;

use foglio::teach::{Hints, handout};
use foglio::{Options, Value, Workbook};
use rust_xlsxwriter::{
    Chart, ChartType, DataValidation, Format, Formula, Note, Table, TableColumn, TableFunction,
};

use crate::common::run;
use crate::exercise::{SCHEME, SHOP, shop, with_sheet};
use crate::fixture::{Folder, Parts, TYPES, assert_fine, assert_refused};
use crate::games_office::recalculate;

/// A solved copy that has its answers, 7777 times a number, in every place that a file can.
fn solved() -> Vec<u8> {
    let mut book = rust_xlsxwriter::Workbook::new();
    let marking = book.add_worksheet().set_name("Marking").unwrap();
    let rows = [
        ["Cells", "Role", "Values", "Hint", "My notes"],
        ["A2:A3", "input", "1..5", "", "SECRET remark"],
        ["B2:B4", "answer", "", "use \"times\"", ""],
        ["Prize", "answer", "", "", ""],
    ];
    marking.write_row_matrix(0, 0, rows).unwrap();
    marking.insert_note(0, 0, &Note::new("SECRET note")).unwrap();

    let sheet = book.add_worksheet().set_name("My shop").unwrap();
    sheet.write_column(1, 0, [1, 2]).unwrap();
    let cost =
        TableColumn::new().set_header("Cost").set_formula("Table1[[#This Row],[Pieces]]*7777");
    let columns =
        [TableColumn::new().set_header("Pieces"), cost.set_total_function(TableFunction::Sum)];
    sheet.add_table(0, 0, 3, 1, &Table::new().set_columns(&columns).set_total_row(true)).unwrap();
    sheet.set_formula_result(1, 1, "7777");
    let yellow = Format::new().set_background_color(0xFFFF00);
    sheet.write_with_format(0, 3, Formula::new("Solution").set_result("7778"), &yellow).unwrap();
    sheet.write(1, 3, Formula::new("B2&\" euro\"").set_result("7777 euro")).unwrap();
    let limit = DataValidation::new().allow_custom(Formula::new("A2<Limit"));
    sheet.add_data_validation(1, 0, 2, 0, &limit).unwrap();
    let mut chart = Chart::new(ChartType::Column);
    chart.add_series().set_values(("My shop", 1, 1, 2, 1));
    sheet.insert_chart(6, 0, &chart).unwrap();
    for (name, formula) in [
        ("Solution", "='My shop'!$A$2*7777+1"),
        ("Scheme", "=Marking!$A$1:$E$4"),
        ("Marking!Own", "=1"),
        ("'My shop'!Pieces", "='My shop'!$A$2:$A$3"),
        ("Prize", "='My shop'!$D$1"),
        ("Limit", "='My shop'!$A$3*10"),
        ("Tax", "=22/100"),
    ] {
        book.define_name(name, formula).unwrap();
    }
    let chain =
        format!(r#"<calcChain xmlns="{}"><c r="D1" i="2"/></calcChain>"#, crate::fixture::MAIN);
    Parts::unzip(&book.save_to_buffer().unwrap()).linking("calcChain", "calcChain", &chain).zip()
}

fn everything_in(file: &[u8]) -> String {
    let parts = Parts::unzip(file);
    parts.0.keys().flat_map(|part| [part.clone(), parts.text(part)]).collect()
}

#[test]
fn nothing_in_the_handout_gives_an_answer_away() {
    let folder = Folder::with("solved.xlsx", solved());
    assert_fine(&folder.foglio(&["exercise", "solved.xlsx", "-o", "out.xlsx", "--no-hints"]));
    let (before, after) = (everything_in(&solved()), everything_in(&folder.read("out.xlsx")));
    for trace in [
        "7777",
        "7778",
        "SECRET",
        "Marking",
        "Solution",
        "1..5",
        "times",
        "calcChain",
        "comments",
        "SUBTOTAL",
        "\"sum\"",
        "sheet1.xml",
    ] {
        assert!(before.contains(trace) && !after.contains(trace), "{trace}");
    }
    let [old, new] = [solved(), folder.read("out.xlsx")].map(|file| Parts::unzip(&file));
    assert_eq!(old.text("xl/styles.xml"), new.text("xl/styles.xml"));
    assert!(new.text("xl/worksheets/sheet2.xml").contains(r#"<c r="D1" s="1"></c>"#));
    for declared in new.text(TYPES).split("PartName=\"/").skip(1) {
        assert!(new.0.contains_key(declared.split('"').next().unwrap()), "{declared}");
    }

    let mut book = Workbook::open(folder.path("out.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["My shop"]);
    let names: Vec<_> = book.names().into_iter().map(|name| name.name).collect();
    assert_eq!(names, ["Limit", "Pieces", "Prize", "Tax"]);
    assert_eq!(book.eval("A1&SUM(Pieces)&COUNTA(B2:B4,D1)").unwrap(), "Pieces30".into());
    let marks =
        folder.foglio(&["grade", "out.xlsx", "solved.xlsx", "--key", "solved.xlsx", "--csv"]);
    assert_eq!(marks.out, "file,points,B2:B4,Prize\nout.xlsx,0,0,0\nsolved.xlsx,2,1,1\n");
}

#[test]
fn a_hint_shows_once_it_is_asked_for() {
    let long = "è \"così\" ".repeat(60);
    let rows =
        ["Celle|Ruolo|Valori|Aiuto", "Shop!A1|dato|1..9", &format!("Shop!B1|risposta||{long}")];
    let made = handout(&with_sheet(shop(SHOP), "Correzione", &rows), Hints::OnRequest).unwrap();
    let mut book = Workbook::from_bytes(made.bytes, &Options::new()).unwrap();
    assert_eq!(book.sheet_names(), ["Sheet1", "Shop", "Suggerimenti"]);
    assert_eq!(book.get("Suggerimenti!B3").unwrap(), "← Shop!B1".into());
    book.set("Suggerimenti!A3", "?").unwrap();
    let shown = format!("← Shop!B1: {}", long.trim());
    assert_eq!(book.get("Suggerimenti!B3").unwrap(), shown.as_str().into());
}

#[test]
fn an_answer_that_spills_goes_whole() {
    let spilling = || shop("A1 4 | B1 =A1*{1;2;3}");
    let solved = |cells| with_sheet(spilling(), "Marking", &[SCHEME[0], SCHEME[1], cells]);
    let made = handout(&solved("Shop!B1:B3|answer"), Hints::LeftOut).unwrap();
    let mut book = Workbook::from_bytes(made.bytes, &Options::new()).unwrap();
    assert_eq!(book.eval("COUNTA(Shop!B1:B3)").unwrap(), Value::Number(0.0));
    let part = handout(&solved("Shop!B2:B3|answer"), Hints::LeftOut).unwrap_err();
    assert!(part.to_string().ends_with("list all of Shop!B1:B3"), "{part}");
}

#[test]
fn a_formula_that_needs_the_marking_sheet_is_refused() {
    let mut solved = with_sheet(shop(SHOP), "Marking", SCHEME);
    solved.enter("Shop!E1", "=SUM(Marking!D:D)").unwrap();
    let error = handout(&solved, Hints::LeftOut).unwrap_err();
    assert!(
        error.to_string().starts_with("Shop!E1: its formula reads the marking sheet"),
        "{error}"
    );
}

#[test]
fn the_solved_copy_is_never_overwritten() {
    let folder = Folder::with("solved.xlsx", solved());
    let before = folder.read("solved.xlsx");
    assert_refused(
        &folder.foglio(&["exercise", "solved.xlsx", "-o", "./solved.xlsx"]),
        "solved copy",
    );
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("solved.xlsx", folder.path("link.xlsx")).unwrap();
        assert_refused(
            &folder.foglio(&["exercise", "solved.xlsx", "-o", "link.xlsx"]),
            "solved copy",
        );
    }
    assert_refused(&folder.foglio(&["exercise", "solved.xlsx", "-o", "out.ods"]), ".xlsx");
    assert!(folder.read("solved.xlsx") == before);
}

#[test]
#[ignore = "needs LibreOffice, and Python with openxml-audit"]
fn the_handout_is_valid_and_libreoffice_opens_it() {
    let folder = Folder::with("solved.xlsx", solved());
    assert_fine(&folder.foglio(&["exercise", "solved.xlsx", "-o", "handout.xlsx"]));
    let mut python = Command::new("python3");
    python.args(["-c", crate::recalc_schema::NEW_FAULTS]).current_dir(folder.path(""));
    let judged = run(&mut python, "solved.xlsx\thandout.xlsx\n");
    assert_eq!((judged.status, judged.out.as_str()), (0, ""), "{}", judged.err);
    recalculate(&folder.path(""), &[folder.path("handout.xlsx")]);
    let mut book = Workbook::open(folder.path("out/handout.xlsx")).unwrap();
    assert_eq!(book.sheet_names(), ["My shop", "Hints"]);
    assert_eq!(book.eval("A1&SUM(Pieces)&COUNTA(B2:B4,D1)").unwrap(), "Pieces30".into());
}
