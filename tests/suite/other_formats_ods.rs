//! .ods files, made here tag by tag.

use crate::fixture::Parts;
use crate::other_formats::{check, open, zipped};

pub fn ods(content: &[u8]) -> Vec<u8> {
    zipped(&[
        ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content),
    ])
}

pub const ODS: &str = r##"<office:spreadsheet><table:table table:name="My sheet">
<table:table-row table:number-rows-repeated="2">
 <table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="3"/>
 <table:table-cell table:formula="of:=SUM([.A1:.B2];2)" office:value-type="float" office:value="99"/>
</table:table-row>
<table:table-row table:visibility="collapse">
 <table:table-cell office:value-type="date" office:date-value="2026-01-31T12:00:00"/>
 <table:table-cell office:value-type="time" office:time-value="PT36H00M00S"/>
 <table:table-cell office:value-type="string"><text:p>a<text:s text:c="2"/>&amp;</text:p></table:table-cell>
</table:table-row>
<table:table-row>
 <table:table-cell table:formula="of:=[.A1:.B1]*{1;2}" office:value-type="float" office:value="99"
  table:number-matrix-rows-spanned="1" table:number-matrix-columns-spanned="2"/>
 <table:table-cell office:value-type="float" office:value="99"/>
 <table:table-cell table:formula="of:=Left+SUBTOTAL(103;[.C1:.C3])" office:value-type="float" office:value="99"/>
 <table:table-cell table:formula="of:=ORG.OPENOFFICE.ROT13(1)" office:value-type="float" office:value="0"><text:p>#N/A</text:p></table:table-cell>
</table:table-row></table:table>
<table:named-expressions><table:named-range table:name="Left" table:base-cell-address="$'My sheet'.$B$9"
 table:cell-range-address="$'My sheet'.A9"/></table:named-expressions></office:spreadsheet>"##;

#[test]
fn ods_has_repeats_dates_arrays_and_relative_names() {
    let mut book = open(&ods(ODS.as_bytes()));
    check(&mut book, &[("A1:C4", r#"{3,3,14;3,3,14;46053.5,1.5,"a  &";3,6,8}"#), ("D4", "#N/A")]);
    let warnings = book.warnings();
    assert!(matches!(&warnings[..], [only] if only.contains("D4") && only.contains("ROT13")));
}

/// A workbook of one row.
pub fn ods_row(settings: &str, cells: &str, names: &str) -> Vec<u8> {
    let table = format!(
        r#"<table:table table:name="S"><table:table-row>{cells}</table:table-row></table:table>"#
    );
    ods(format!("<office:spreadsheet>{settings}{table}{names}</office:spreadsheet>").as_bytes())
}

fn ods_formula(formula: &str) -> String {
    format!(r#"<table:table-cell table:formula="of:={}"/>"#, formula.replace('"', "&quot;"))
}

/// The values are those of OpenFormula's definitions and of LibreOffice's help on `REGEX`.
#[test]
fn ods_calls_that_excel_lacks_are_calculated() {
    for (formula, value) in [
        ("ROUND(2.5)&amp;ROUNDUP(2.1)&amp;ROUNDDOWN(2.9)", "\"332\""),
        ("IF(1=2)", "FALSE"),
        ("NORMDIST(0;0;1)+LOGNORMDIST(1)+LOGINV(0.5)", "2"),
        ("POISSON(1;2)=POISSON(1;2;1)", "TRUE"),
        // Of the eleven days from a Wednesday on, five are a Friday, a Saturday or a Sunday.
        ("NETWORKDAYS(45000;45010;;{1;0;0;0;0;1;1})", "6"),
        (r#"ORG.LIBREOFFICE.REGEX("123456ABCDEF";"[:digit:]";"Z")"#, r#""Z23456ABCDEF""#),
        (r#"ORG.LIBREOFFICE.REGEX("123456ABCDEF";"[126]";"";"g")"#, r#""345ABCDEF""#),
        (r#"ORG.LIBREOFFICE.REGEX("axbxcxd";".x";;2)"#, r#""bx""#),
        (r#"ORG.LIBREOFFICE.REGEX("axbxcxd";".x";;4)"#, "#N/A"),
        (r#"ORG.LIBREOFFICE.REGEX("axbxcxd";"(.)x";"$1y";2)"#, r#""axbycxd""#),
        (r#"ORG.LIBREOFFICE.REGEX("axb";"q")"#, "#N/A"),
        ("Tax2020*2", "44"),
    ] {
        let name = r#"<table:named-expression table:name="Tax2020" table:expression="of:=22"/>"#;
        let mut book = open(&ods_row("", &ods_formula(formula), name));
        check(&mut book, &[("A1", value)]);
        assert_eq!(book.warnings().len(), 1, "{formula}");
    }
}

#[test]
fn an_ods_files_calculation_settings_hold() {
    let text = |text| format!(r#"<table:table-cell office:string-value="{text}"/>"#);
    let cells =
        [text("a"), text("A"), ods_formula("[.A1]=\"A\""), ods_formula("[.A1]=[.B1]")].concat();
    let mut heeds_case = open(&ods_row("", &cells, ""));
    check(&mut heeds_case, &[("C1", "FALSE")]);
    assert!(heeds_case.warnings()[0].starts_with("S!D1 compares texts"));

    let settings = r#"<table:calculation-settings table:case-sensitive="false"><table:iteration
        table:status="enable" table:maximum-difference="1e-12"/></table:calculation-settings>"#;
    let mut book = open(&ods_row(settings, &(cells + &ods_formula("[.E1]/2+1")), ""));
    check(&mut book, &[("C1", "TRUE"), ("ROUND(E1,9)", "2")]);
    assert!(book.warnings().is_empty());
}

#[test]
fn an_ods_file_says_how_a_text_names_a_sheet() {
    let cells =
        [r#"<table:table-cell office:string-value="S!A1"/>"#, &ods_formula("INDIRECT([.A1])")];
    let file = Parts::unzip(&ods_row("", &cells.concat(), ""));
    let mut book = file.open();
    book.get("B1").unwrap();
    assert!(book.warnings()[0].contains("INDIRECT may differ"));
    let settings = r#"<settings><config-item name="SyntaxStringRef">2</config-item></settings>"#;
    check(&mut file.with("settings.xml", settings).open(), &[("B1", r#""S!A1""#)]);
}

#[test]
fn an_ods_cells_text_leaves_out_its_notes_and_drawings() {
    let cell = r#"<table:table-cell office:value-type="string">
        <office:annotation><text:p>note</text:p></office:annotation>
        <draw:frame><text:p>box</text:p></draw:frame>
        <text:p>a<text:span>b</text:span><text:tab/></text:p><text:p/><text:p>c</text:p></table:table-cell>"#;
    assert_eq!(open(&ods_row("", cell, "")).get("A1").unwrap(), "ab\t\n\nc".into());
}
