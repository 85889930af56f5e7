//! The ways in which programs other than Excel write .xlsx files.

use foglio::Workbook;

use crate::fixture::{Folder, Parts, SHEET, assert_fine};
use crate::recalc::recalc;

fn shown(book: &mut Workbook, formula: &str) -> String {
    book.eval(formula).unwrap().to_string()
}

#[test]
fn an_odd_cell_is_named_and_the_others_are_read() {
    for (cell, value, warning) in [
        ("<c><v>1,5</v></c>", "1,5", Some("`1,5`")),
        (r#"<c t="text"><v>a</v></c>"#, "a", Some("`a`")),
        (r#"<c t="b"><v>maybe</v></c>"#, "maybe", Some("`maybe`")),
        (r#"<c t="d"><v>soon</v></c>"#, "soon", Some("`soon`")),
        (r#"<c t="s"><v>7</v></c>"#, "#N/A", Some("missing")),
        ("<c><v>#DIV/0!</v></c>", "#DIV/0!", None),
        ("<c><is><t>a</t></is></c>", "a", None),
        (r#"<c r="$A$1"><v>3</v></c>"#, "3", None),
        ("<c><f>1+2</f><v>None</v></c>", "3", None),
    ] {
        let mut book = Parts::with_rows(&format!("<row>{cell}<c><v>4</v></c></row>")).open();
        assert_eq!([shown(&mut book, "A1"), shown(&mut book, "B1*4")], [value, "16"]);
        let warnings = book.warnings();
        assert_eq!(warnings.len(), usize::from(warning.is_some()), "{cell}");
        assert!(warnings.iter().all(|w| w.contains("Data!A1") && w.contains(warning.unwrap())));
    }
    let warnings = Parts::with_rows(&"<row><c><v>x</v></c></row>".repeat(500)).open().warnings();
    assert!(warnings.len() == 11 && warnings[10].ends_with("490"), "{warnings:?}");
}

#[test]
fn dates_and_times_in_iso_form() {
    for (text, serial) in [
        ("2026-01-31", 46053.0),
        ("2026-01-31T12:00:00.000Z", 46053.5),
        ("2026-01-31T12:00:00+02:00", 46053.5),
        ("1899-12-30T06:00:00.000Z", 0.25),
        ("1899-12-31T06:00:00", 0.25),
        ("1900-01-01T00:00:00", 1.0),
        ("1900-02-29", 60.0),
        ("1900-03-01", 61.0),
        ("06:00:00", 0.25),
        ("T18:00:00", 0.75),
        ("PT36H", 1.5),
        ("46053", 46053.0),
    ] {
        let mut book =
            Parts::with_rows(&format!(r#"<row><c t="d"><v>{text}</v></c></row>"#)).open();
        assert_eq!(book.get("A1").unwrap(), serial.into(), "{text}");
    }
}

#[test]
fn built_in_names_and_escapes_in_formulas() {
    let formulas = [
        "ROWS(_xlnm.Print_Area)",
        "LEN(\"a_x0001_b\")",
        "LEN(\"_x005F_x0041_\")",
        "LEN(\"_xlnm.\")",
        "Twice",
    ];
    let cells: String = formulas.map(|formula| format!("<c><f>{formula}</f></c>")).concat();
    let file = Parts::with_rows(&format!("<row>{cells}</row>")).with_names(
        r#"<definedName name="_xlnm.Print_Area" localSheetId="0">Data!$A$5:$A$8</definedName>
        <definedName name="Twice">2*ROWS(Data!_xlnm.Print_Area)</definedName>"#,
    );
    assert_eq!(shown(&mut file.open(), "A1:E1"), "{4,3,7,6,8}");
    let saved = recalc(&file, &["A2==LEN(\"a\u{1}b_x0041_\")"]);
    assert_eq!(shown(&mut saved.open(), "A2"), "10");
}

#[test]
fn parts_in_utf16_are_read_and_saved() {
    let row = |n| format!(r#"<row><c t="inlineStr"><is><t>è😀{n}</t></is></c></row>"#);
    let rows: String = (1..=3000).map(row).collect();
    let plain = Parts::with_rows(&(rows + r#"<row><c t="s"><v>0</v></c><c><f>1+1</f></c></row>"#))
        .linking("sharedStrings", "strings", "<sst><si><t>ü</t></si></sst>");
    for (mark, bytes) in
        [("\u{feff}", u16::to_le_bytes as fn(u16) -> [u8; 2]), ("", u16::to_be_bytes)]
    {
        let mut file = plain.clone();
        for part in [SHEET, "xl/strings.xml", "xl/workbook.xml"] {
            let text =
                format!(r#"{mark}<?xml version="1.0" encoding="UTF-16"?>{}"#, file.text(part));
            file = file.with(part, text.encode_utf16().flat_map(bytes).collect::<Vec<_>>());
        }
        let intact = "SUM(--(A1:A3000=\"è😀\"&ROW(A1:A3000)))&A3001";
        assert_eq!(shown(&mut file.open(), intact), "3000ü");
        let folder = Folder::with("in.xlsx", file.zip());
        assert_fine(&folder.foglio(&["recalc", "in.xlsx", "-o", "out.xlsx"]));
        let saved = Parts::unzip(&folder.read("out.xlsx"));
        assert!(saved.rows().contains("<v>2</v>") && !saved.text(SHEET).contains("UTF-16"));
        assert_eq!(shown(&mut saved.open(), intact), "3000ü");
    }
}

#[test]
fn only_a_filter_with_criteria_makes_hidden_rows_filtered() {
    let data = r#"<sheetData><row/><row><c><v>1</v></c></row><row hidden="1"><c><v>2</v></c></row></sheetData>"#;
    let filter = |columns| format!(r#"<autoFilter ref="A1:A3">{columns}</autoFilter>"#);
    let criteria =
        filter(r#"<filterColumn colId="0"><filters><filter val="1"/></filters></filterColumn>"#);
    let button = filter(r#"<filterColumn colId="0" hiddenButton="1"/>"#);
    let view = format!(
        "<customSheetViews><customSheetView>{criteria}</customSheetView></customSheetViews>"
    );
    let total = |file: Parts| shown(&mut file.open(), "SUBTOTAL(9,A2:A3)");
    for (after, right) in
        [(r#"<autoFilter ref="A1:A3"/>"#, "3"), (&button, "3"), (&view, "3"), (&criteria, "1")]
    {
        assert_eq!(total(Parts::with_sheet(&format!("{data}{after}"))), right, "{after}");
    }
    for (inside, right) in [(&button, "3"), (&criteria, "1")] {
        let table =
            format!(r#"<table name="T" ref="A1:A3">{inside}<tableColumn name="n"/></table>"#);
        assert_eq!(total(Parts::with_sheet(data).with_table(&table)), right, "{inside}");
    }
    let advanced = format!(r#"<sheetPr filterMode="1"/>{data}"#);
    assert_eq!(total(Parts::with_sheet(&advanced)), "1");
}

#[test]
fn errors_that_google_sheets_exports_as_text() {
    let cell = |formula, result| format!(r#"<c t="str"><f>{formula}</f><v>{result}</v></c>"#);
    let cells =
        [cell("1/0", "#DIV/0!"), cell("NA()", "#N/A"), cell("IFERROR(1/0,\"#N/A\")", "#N/A")];
    let google = Parts::with_rows(&format!("<row>{}</row>", cells.concat()));
    let excel =
        google.clone().with("docProps/app.xml", "<Application>Microsoft Excel</Application>");
    let different = |file: Parts| {
        let ran = Folder::with("in.xlsx", file.zip()).foglio(&["verify", "--json", "in.xlsx"]);
        ran.json()[0]["different"].as_u64()
    };
    assert_eq!([different(google), different(excel)], [Some(0), Some(2)]);
}
