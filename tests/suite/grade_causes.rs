//! A pupil who saw the right result is told why the answer is wrong.

use std::ops::ControlFlow::Continue;

use foglio::teach::{Mark, Marker};
use foglio::{Lang, Options, Workbook};

use crate::common::{foglio, test_data};
use crate::exercise::with_sheet;
use crate::fixture::{Folder, Parts};
use crate::games_office::recalculate;

/// The task is to count the twos in A1:A2, which are saved as 2 and 2. Beside each formula for C1
/// is a part of its cause. LibreOffice gives 2 for each, with `=A1=2` and `=A2=2` in B1:B2.
const RIGHT_IN_LIBREOFFICE: [(&str, &str); 11] = [
    ("SUM(B1:B2)", "Data!C1: only LibreOffice adds TRUE as 1; Excel's SUM"),
    ("SUMPRODUCT(A1:A2=2)", "only LibreOffice adds TRUE as 1; Excel's SUMPRODUCT"),
    ("SUMIF(A1:A2,2,B1:B2)", "only LibreOffice adds TRUE as 1; Excel's SUMIF"),
    ("COUNT(B1:B2)", "only LibreOffice counts TRUE and FALSE as numbers"),
    ("COUNTIF(B1:B2,1)", "only LibreOffice matches TRUE with 1"),
    ("COUNTIF(B1:B2,\">0\")", "only LibreOffice matches TRUE with 1"),
    ("MATCH(1,B1:B2,0)+1", "Excel's MATCH tells them apart"),
    ("IF(B1=1,1,0)+IF(B2=1,1,0)", "only LibreOffice compares TRUE as 1"),
    ("(1<A1<3)+(1<A2<3)", "only LibreOffice compares TRUE as 1"),
    ("2-SUM(B1:B2)+2*(B1+B2)-2*B1*B2", "only LibreOffice adds TRUE as 1"),
    ("A1", "it is right for the inputs now on the sheet"),
];

fn saved_with(formula: &str, result: u32) -> Parts {
    let formula = formula.replace('&', "&amp;").replace('<', "&lt;");
    let helper = |row| {
        format!(r#"<c r="A{row}"><v>2</v></c><c r="B{row}" t="b"><f>A{row}=2</f><v>1</v></c>"#)
    };
    let answer = format!(r#"<c r="C1"><f>{formula}</f><v>{result}</v></c>"#);
    Parts::with_rows(&format!(
        r#"<row r="1">{}{answer}</row><row r="2">{}</row>"#,
        helper(1),
        helper(2)
    ))
}

fn cause(solution: &str, pupil: &Workbook) -> Option<String> {
    let rows = ["Cells|Role|Values", "A1:A2|input|0..3", "C1|answer"];
    let solved = with_sheet(saved_with(solution, 0).open(), "Marking", &rows);
    let marker = Marker::of_sheet(&solved, &Options::new(), None).unwrap();
    let marks = marker.mark(pupil, |_| Continue(())).unwrap();
    let Some(Mark::Wrong(mistake)) = &marks[0] else { panic!("{marks:?}") };
    let cause = mistake.cause.as_ref()?;
    assert_ne!(cause.in_lang(Lang::It), cause.in_lang(Lang::En));
    Some(cause.in_lang(Lang::En).into())
}

const COUNT_TWOS: &str = "COUNTIF(A1:A2,2)";

#[test]
fn a_result_that_was_saved_right_gets_its_cause() {
    let others = [
        ("\"1.000,5\"/500.25", "Data!C1: \"1.000,5\" is text, which LibreOffice reads as a number"),
        ("A1+A2", "Data!C1 was saved as 2, but by Excel's rules it gives 4"),
        ("RANDBETWEEN(0,2)", "right only by chance"),
    ];
    for (formula, told) in RIGHT_IN_LIBREOFFICE.into_iter().chain(others) {
        let cause = cause(COUNT_TWOS, &saved_with(formula, 2).open()).expect(formula);
        assert!(cause.contains(told), "{formula}: {cause}");
    }
}

#[test]
fn a_logical_value_is_no_number_outside_libreoffice() {
    let cause = cause("IF(A1=2,1,0)", &saved_with("A1=2", 1).open()).unwrap();
    assert!(cause.starts_with("Data!C1: only LibreOffice takes TRUE for 1"), "{cause}");
}

#[test]
fn a_result_that_never_looked_right_gets_none() {
    assert_eq!(cause(COUNT_TWOS, &saved_with("A1+A2", 4).open()), None);
    assert_eq!(cause(COUNT_TWOS, &saved_with("SUM(B1:B2)", 0).open()), None);
}

#[test]
#[ignore = "needs LibreOffice"]
fn libreoffice_does_give_those_results() {
    let (folder, mut files) = (Folder::new(), Vec::new());
    for (place, (formula, _)) in RIGHT_IN_LIBREOFFICE.iter().enumerate() {
        files.push(folder.path(&format!("{place}.xlsx")));
        std::fs::write(&files[place], saved_with(formula, 0).zip()).unwrap();
    }
    recalculate(&folder.path(""), &files);
    for (place, (formula, told)) in RIGHT_IN_LIBREOFFICE.into_iter().enumerate() {
        let pupil = Workbook::open(folder.path(&format!("out/{place}.xlsx"))).unwrap();
        let cause = cause(COUNT_TWOS, &pupil).expect(formula);
        assert!(cause.contains(told), "{formula}: {cause}");
    }
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn a_lesson_that_adds_booleans_stays_wrong_and_is_told_why() {
    let file = test_data("faults/files/pupil-adds-booleans.ods");
    let line = &foglio(&["grade", "--json", file.to_str().unwrap()]).json()[6];
    assert_eq!((&line["lesson"], &line["result"]), (&"Exact".into(), &"wrong".into()));
    assert!(line["cause"].as_str().unwrap().contains("only LibreOffice adds TRUE as 1"), "{line}");
}
