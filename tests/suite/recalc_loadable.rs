//! `recalc` writes nothing that Excel would offer to repair, or would not understand.

use foglio::Workbook;

use crate::fixture::{Folder, Parts, SHEET, assert_fine};
use crate::recalc::{recalc, refused};

fn nested(levels: usize) -> String {
    format!("{}1{}", "ABS(".repeat(levels), ")".repeat(levels))
}

fn with_names(count: usize) -> String {
    format!("LET({}1)", (0..count).map(|n| format!("v_{n},1,")).collect::<String>())
}

#[test]
fn a_typed_formula_past_excels_limits_is_refused() {
    let long = "a".repeat(256);
    for (formula, cause) in [
        (format!("LEN(\"{long}\")"), "255 characters"),
        (format!("LEN({{\"{long}\"}})"), "255 characters"),
        (nested(66), "64 levels"),
        (with_names(127), "126 names"),
        (format!("LAMBDA(x,x)(1{})", ",1".repeat(255)), "255 arguments"),
        (format!("B1{}", "+B1".repeat(2500)), "16384 bytes"),
        ("COUNTIF(B2:B3*1,1)".into(), "argument 1 of COUNTIF"),
        ("SUMIFS(B2:B3,B2:B3,1,YEAR(B2:B3),1)".into(), "argument 4 of SUMIFS"),
        ("RANK(1,{1,2})".into(), "argument 2 of RANK"),
        ("SUM(B1:ABS(B2))".into(), "reference operator"),
    ] {
        let set = format!("A1=={formula}");
        for wanted in [cause, "Data!A1"] {
            refused(&Parts::with_rows(""), &["-o", "out.xlsx", "--set", &set], wanted);
        }
    }
}

#[test]
fn a_formula_at_excels_limits_is_saved() {
    for formula in [
        format!("LEN(\"{}\")", "a".repeat(255)),
        nested(64),
        with_names(126),
        "COUNTIF(INDEX(B1:C3,0,1),1)+SUMIF(IF(1,B1:B2),1,(C1:C2))+ROW(OFFSET(B1,1,1))".into(),
    ] {
        assert!(recalc(&Parts::with_rows(""), &[&format!("A1=={formula}")]).rows().contains("<f"));
    }
}

#[test]
fn such_a_formula_that_came_with_the_file_gets_a_note() {
    let file = Parts::with_rows("<row><c><f>COUNTIF({1,2},1)</f></c></row>");
    let folder = Folder::with("in.xlsx", file.zip());
    let ran = folder.foglio(&["recalc", "in.xlsx", "-o", "out.xlsx"]);
    assert_fine(&ran);
    assert!(ran.err.contains("Data!A1: Excel will offer to repair"), "{}", ran.err);
}

#[test]
fn a_name_that_excel_would_not_load_is_refused() {
    let table = r#"<table displayName="Sales" ref="A1:A2"><tableColumn name="Price"/></table>"#;
    let (file, folder) = (Parts::with_rows("").with_table(table), Folder::new());
    for (name, formula, cause) in [
        ("R2C3", "1", "R1C1"),
        ("c", "1", "R1C1"),
        (&"n".repeat(256), "1", "255 characters"),
        ("Deep", &nested(66), "64 levels"),
    ] {
        let mut book = file.open();
        book.define_name(name, formula).unwrap();
        let error = book.save(folder.path("out.xlsx")).unwrap_err().to_string();
        assert!(error.starts_with(name) && error.contains(cause), "{error}");
    }
}

#[test]
fn sheet_names_have_the_quotes_that_excel_needs() {
    let folder = Folder::new();
    for (name, quote) in [
        ("C1_dati", "'"),
        ("R2C3x", "'"),
        ("r5.b", "'"),
        ("TRUE", "'"),
        ("Costs", ""),
        ("RC_a", ""),
    ] {
        let mut book = Workbook::new();
        book.add_sheet(name).unwrap();
        book.enter("A1", &format!("=\"{name}!\"&SUM('{name}'!A1:B2,'{name}'!C3)")).unwrap();
        book.save(folder.path("out.xlsx")).unwrap();
        let sheet = format!("{quote}{name}{quote}");
        let stored = format!("\"{name}!\"&amp;SUM({sheet}!A1:B2,{sheet}!C3)");
        let rows = Parts::unzip(&folder.read("out.xlsx")).rows();
        assert!(rows.contains(&stored), "{rows}");
    }
}

#[test]
fn rows_and_cells_out_of_order_are_sorted() {
    let file = Parts::with_rows(
        r#"<row r="3" ht="9"><c r="B3"><v>3</v></c><c><f>A1+B3</f></c><c r="A3"><v>0</v></c></row>
        <row r="1"><c r="A1"><v>1</v></c></row><row r="3" ht="9"><c r="A3"><v>5</v></c></row>"#,
    );
    assert_eq!(
        recalc(&file, &["A1=7", "A2=2"]).rows(),
        r#"<row r="1"><c r="A1"><v>7</v></c></row><row r="2"><c r="A2"><v>2</v></c></row>"#
            .to_owned()
            + r#"<row r="3" ht="9"><c r="A3"><v>5</v></c><c r="B3"><v>3</v></c>"#
            + r#"<c r="C3"><f>A1+B3</f><v>10</v></c></row>"#
    );
}

#[test]
fn newer_functions_get_the_prefixes_that_a_script_left_out() {
    let file = Parts::with_rows(
        r#"<row r="1"><c r="A1"><f t="shared" si="0" ref="A1:B1">LET(x,C1,x+1)</f></c>
        <c r="B1"><f t="shared" si="0"/></c></row>
        <row r="2"><c r="A2"><f t="array" ref="A2:B2">_xlfn.SORT({2,1},,,TRUE)</f></c>
        <c r="C2"><f>_xlfn.CONCAT( 1, 2 )</f></c><c r="D2"><f>Twice(4)</f></c></row>"#,
    )
    .with_names(r#"<definedName name="Twice" comment="a>b">LAMBDA(n,2*n)</definedName>"#);
    let saved = recalc(&file, &[]);
    for stored in [
        r#"<f t="shared" si="0" ref="A1:B1">_xlfn.LET(_xlpm.x,C1,_xlpm.x+1)</f><v>1</v>"#,
        r#"<f t="shared" si="0"/><v>1</v>"#,
        r#"<f t="array" ref="A2:B2">_xlfn._xlws.SORT({2,1},,,TRUE)</f><v>1</v>"#,
        "<f>_xlfn.CONCAT( 1, 2 )</f>",
        "<f>Twice(4)</f><v>8</v>",
    ] {
        assert!(saved.rows().contains(stored), "{stored} in {}", saved.rows());
    }
    let name = r#"comment="a>b">_xlfn.LAMBDA(_xlpm.n,2*_xlpm.n)</definedName>"#;
    assert!(saved.text("xl/workbook.xml").contains(name));
}

#[test]
fn a_macro_that_is_named_like_a_newer_function_gets_no_prefix() {
    let file = Parts::with_rows("<row><c t=\"str\"><f>CONCAT(1,2)</f><v>12</v></c></row>");
    assert!(recalc(&file, &[]).text(SHEET).contains("_xlfn."));
    assert!(
        !recalc(&file.linking("vbaProject", "macros", "<a/>"), &[]).text(SHEET).contains("_xlfn.")
    );
}
