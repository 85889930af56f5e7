//! What `recalc` and `Workbook::save` write.

use foglio::{ErrorValue, Value, Workbook};

use crate::fixture::{Folder, LINKS, MAIN, Parts, SHEET, TYPES, assert_fine, assert_refused};

/// The file after `recalc`, which must be well formed, verify, and not change a second time.
pub fn recalc(parts: &Parts, sets: &[&str]) -> Parts {
    let folder = Folder::with("in.xlsx", parts.zip());
    let sets: Vec<_> = sets.iter().flat_map(|set| ["--set", set]).collect();
    assert_fine(&folder.foglio(&[&["recalc", "in.xlsx", "-o", "out.xlsx"], &sets[..]].concat()));
    checked(&folder)
}

fn checked(folder: &Folder) -> Parts {
    assert_fine(&folder.foglio(&["verify", "out.xlsx"]));
    assert_fine(&folder.foglio(&["recalc", "out.xlsx", "-o", "again.xlsx"]));
    assert!(folder.read("out.xlsx") == folder.read("again.xlsx"));
    let parts = Parts::unzip(&folder.read("out.xlsx"));
    for name in parts.0.keys().filter(|name| name.ends_with(".xml") || name.ends_with(".rels")) {
        roxmltree::Document::parse(&parts.text(name)).unwrap();
    }
    parts
}

pub fn refused(parts: &Parts, args: &[&str], cause: &str) {
    let folder = Folder::with("in.xlsx", parts.zip());
    assert_refused(&folder.foglio(&[&["recalc", "in.xlsx"], args].concat()), cause);
    assert_eq!(folder.names(), ["in.xlsx"]);
}

#[test]
fn results_are_of_their_types() {
    for (formula, kind, value) in [
        ("1+2", "", "<v>3</v>"),
        ("1/3", "", "<v>0.3333333333333333</v>"),
        ("-1.5E-300", "", "<v>-1.5e-300</v>"),
        ("B9", "", "<v>0</v>"),
        (r#""007""#, r#" t="str""#, "<v>007</v>"),
        (r#""TRUE""#, r#" t="str""#, "<v>TRUE</v>"),
        (r#""""#, r#" t="str""#, "<v></v>"),
        (r#"" &lt;è&amp;""#, r#" t="str""#, r#"<v xml:space="preserve"> &lt;è&amp;</v>"#),
        (
            r#"CHAR(1)&amp;CHAR(13)&amp;"_x"&amp;"0041_""#,
            r#" t="str""#,
            "<v>_x0001_&#13;_x005F_x0041_</v>",
        ),
        ("1=1", r#" t="b""#, "<v>1</v>"),
        ("1/0", r#" t="e""#, "<v>#DIV/0!</v>"),
    ] {
        let row = |kind, value| {
            format!(r#"<row r="1"><c r="A1" s="2"{kind}><f>{formula}</f>{value}</c></row>"#)
        };
        for stale in [
            row("", ""),
            row("", "<v/>"),
            row(r#" t="str""#, "<v>old</v>"),
            row(r#" t="e""#, "<v>#N/A</v>"),
        ] {
            assert_eq!(recalc(&Parts::with_rows(&stale), &[]).rows(), row(kind, value));
        }
    }
}

#[test]
fn all_else_keeps_its_bytes() {
    let sheet = |result| {
        format!(
            "<!-- <c> --><sheetData>\n <row ht='9'><c><v>0.10000000000000001</v></c>\n  <c><f>A1</f><v>1.0E-1</v></c>\
             <c><f ca=\"1\">A1*10</f><v>{result}</v></c></row></sheetData><extLst><x:f xmlns:x=\"x\">A1</x:f></extLst>"
        )
    };
    let file = |result| {
        Parts::with_sheet(&sheet(result)).with("unknown/part.bin", [0, 255, 1]).linking(
            "calcChain",
            "calcChain",
            "<calcChain/>",
        )
    };
    assert_eq!(recalc(&file(7), &[]).differences(&file(1)), [""; 0]);
}

#[test]
fn a_large_sheet_is_the_same_on_any_number_of_threads() {
    let row =
        |r, result: &str| format!(r#"<row r="{r}"><c r="A{r}"><f>ROW()*2</f>{result}</c></row>"#);
    let folder = Folder::with(
        "in.xlsx",
        Parts::with_rows(&(1..9000).map(|r| row(r, "")).collect::<String>()).zip(),
    );
    assert_fine(&folder.foglio(&["recalc", "in.xlsx", "-o", "one.xlsx", "--threads", "1"]));
    assert_fine(&folder.foglio(&["recalc", "in.xlsx", "-o", "out.xlsx", "--threads", "4"]));
    assert!(folder.read("one.xlsx") == folder.read("out.xlsx"));
    let right: String = (1..9000).map(|r| row(r, &format!("<v>{}</v>", r * 2))).collect();
    assert!(checked(&folder).rows() == right);
}

#[test]
fn a_spill_grows_into_missing_cells_and_rows() {
    let file = Parts::with_sheet(concat!(
        r#"<dimension ref="A1:D3"/><cols><col min="3" max="3" style="5"/></cols><sheetData>"#,
        r#"<row r="1" spans="1:2"><c r="B1" cm="1"><f t="array" ref="B1">_xlfn.SEQUENCE(5,2)</f><v>0</v></c></row>"#,
        r#"<row r="3" spans="1:4"><c r="A3"><v>9</v></c><c r="C3" s="1"/><c r="D3"><v>9</v></c></row>"#,
        r#"<row r="4" s="7" customFormat="1"/></sheetData>"#,
    ));
    let right = Parts::with_sheet(concat!(
        r#"<dimension ref="A1:D5"/><cols><col min="3" max="3" style="5"/></cols><sheetData>"#,
        r#"<row r="1"><c r="B1" cm="1"><f t="array" ref="B1:C5">_xlfn.SEQUENCE(5,2)</f><v>1</v></c><c r="C1" s="5"><v>2</v></c></row>"#,
        r#"<row r="2"><c r="B2"><v>3</v></c><c r="C2" s="5"><v>4</v></c></row>"#,
        r#"<row r="3" spans="1:4"><c r="A3"><v>9</v></c><c r="B3"><v>5</v></c><c r="C3" s="1"><v>6</v></c><c r="D3"><v>9</v></c></row>"#,
        r#"<row r="4" s="7" customFormat="1"><c r="B4" s="7"><v>7</v></c><c r="C4" s="7"><v>8</v></c></row>"#,
        r#"<row r="5"><c r="B5"><v>9</v></c><c r="C5" s="5"><v>10</v></c></row></sheetData>"#,
    ));
    assert_eq!(recalc(&file, &[]).text(SHEET), right.text(SHEET));
}

/// A1 is 3, and B1 spills that many rows.
fn spill() -> Parts {
    Parts::with_rows(concat!(
        r#"<row r="1"><c r="A1"><v>3</v></c><c r="B1" cm="1"><f t="array" ref="B1:B3">_xlfn.SEQUENCE(A1)</f><v>1</v></c></row>"#,
        r#"<row r="2"><c r="B2"><v>2</v></c></row><row r="3"><c r="B3" s="4"><f ca="1"/><v>3</v></c></row>"#,
    ))
}

#[test]
fn a_spill_shrinks_or_vanishes() {
    let shrunk = recalc(&spill(), &["A1=2"]).rows();
    assert!(
        shrunk.contains(r#"ref="B1:B2""#) && shrunk.contains(r#"<c r="B3" s="4"></c>"#),
        "{shrunk}"
    );
    assert_eq!(
        recalc(&spill(), &["B1="]).rows(),
        concat!(
            r#"<row r="1"><c r="A1"><v>3</v></c><c r="B1"></c></row>"#,
            r#"<row r="2"><c r="B2"></c></row><row r="3"><c r="B3" s="4"></c></row>"#
        )
    );
}

/// Excel saves them as `#VALUE!`, and says in further parts which they are.
#[test]
fn newer_errors_are_saved_as_excel_saves_them() {
    let blocked = recalc(&spill(), &["B2=x"]);
    assert!(
        blocked
            .rows()
            .contains(r#"t="e" vm="1"><f t="array" ref="B1">_xlfn.SEQUENCE(A1)</f><v>#VALUE!</v>"#)
    );
    assert!(
        blocked.text("xl/richData/rdrichvalue.xml").contains(r#"count="1"><rv s="0"><v>8</v>"#)
    );
    let both = recalc(&blocked, &["D1==FILTER(A1:A2,{0;0})", "E1=#SPILL!"]);
    assert!(both.text("xl/richData/rdrichvalue.xml").contains(r#"<rv s="1"><v>13</v>"#));
    let metadata = both.text("xl/metadata.xml");
    let order = [
        "<metadataTypes",
        r#"Metadata name="XLRICHVALUE""#,
        r#"Metadata name="XLDAPR""#,
        "<cellM",
        "<valueM",
    ];
    assert!(order.map(|tag| metadata.find(tag).unwrap()).is_sorted(), "{metadata}");
    assert!(both.rows().contains(r#"<c r="E1" t="e" vm="1"><v>#VALUE!</v>"#));
    let mut book = Workbook::from_bytes(both.zip(), &Default::default()).unwrap();
    assert_eq!(book.get("E1").unwrap(), ErrorValue::Spill.into());
    assert!(recalc(&both, &["B2=", "E1=", "D1="]).rows().find("vm=").is_none());
}

#[test]
fn edits_are_stored_as_excel_stores_them() {
    for (typed, stored) in [
        ("12%", "><v>0.12</v>"),
        ("2026-01-31", "><v>46053</v>"),
        ("true", r#" t="b"><v>1</v>"#),
        ("'=1+1", r#" t="inlineStr"><is><t>=1+1</t></is>"#),
        ("'", r#" t="inlineStr"><is><t></t></is>"#),
        ("=sum(B1:B2)<1", r#" t="b"><f>SUM(B1:B2)&lt;1</f><v>1</v>"#),
        ("=CONCAT(1,2)", r#" t="str"><f>_xlfn.CONCAT(1,2)</f><v>12</v>"#),
        ("=SORT(5)", r#" cm="1"><f t="array" ref="A1">_xlfn._xlws.SORT(5)</f><v>5</v>"#),
        (
            "=LET(x,{2,3},SUM(x))",
            r#" cm="1"><f t="array" ref="A1">_xlfn.LET(_xlpm.x,{2,3},SUM(_xlpm.x))</f><v>5</v>"#,
        ),
    ] {
        for (sheet, style) in [
            ("<sheetData/>", ""),
            (
                r#"<sheetData><row r="1"><c r="A1" s="3" t="str"><f>1</f></c></row></sheetData>"#,
                r#" s="3""#,
            ),
        ] {
            let saved = recalc(&Parts::with_sheet(sheet), &[&format!("A1={typed}")]);
            assert_eq!(saved.rows(), format!(r#"<row r="1"><c r="A1"{style}{stored}</c></row>"#));
            assert_eq!(saved.text(TYPES).contains("sheetMetadata"), stored.contains("cm="));
        }
    }
}

fn shared(formula: &str) -> Parts {
    let rows = format!(
        r#"<row r="1"><c r="A1"><f t="shared" ref="A1:A2" si="0">{formula}</f><v>1</v></c></row><row r="2"><c r="A2"><f t="shared" si="0"/><v>1</v></c></row>"#
    );
    Parts::with_rows(&rows).linking(
        "calcChain",
        "calcChain",
        r#"<calcChain><c r="A1" i="1"/></calcChain>"#,
    )
}

#[test]
fn a_shared_formula_outlives_its_first_cell() {
    let saved = recalc(&shared("B1+$B$1+1"), &["A1=5"]);
    assert_eq!(
        saved.rows(),
        r#"<row r="1"><c r="A1"><v>5</v></c></row><row r="2"><c r="A2"><f>B2+$B$1+1</f><v>1</v></c></row>"#
    );
    assert!(
        !String::from_utf8_lossy(&saved.0.into_values().flatten().collect::<Vec<_>>())
            .contains("calcChain")
    );
    let other = recalc(&shared("B1+1"), &["B2=4"]);
    assert!(
        other.rows().contains(r#"<f t="shared" si="0"/><v>5</v>"#)
            && other.0.contains_key("xl/calcChain.xml")
    );
    refused(&shared("B1+*"), &["--set", "A1=5", "-o", "out.xlsx"], "Data!A2");
}

#[test]
fn a_cell_that_cannot_be_calculated_stays_as_it_is() {
    let row = |result| {
        format!(
            r#"<row r="1"><c r="A1"><f>Macro(1)</f><v>4.0</v></c><c r="B1"><f>A1*2</f><v>{result}</v></c></row>"#
        )
    };
    let folder = Folder::with("in.xlsx", Parts::with_rows(&row(0)).zip());
    let ran = folder.foglio(&["recalc", "in.xlsx", "-o", "out.xlsx"]);
    assert!(ran.status == 0 && ran.err.contains("Data!A1 keeps its saved value"), "{}", ran.err);
    assert_eq!(checked(&folder).rows(), row(8));
}

#[test]
fn a_namespace_prefix_is_followed() {
    let sheet = |rows| {
        format!(r#"<x:worksheet xmlns:x="{MAIN}"><x:sheetData>{rows}</x:sheetData></x:worksheet>"#)
    };
    let file = Parts::with_rows("")
        .with(SHEET, sheet(r#"<x:row r="1"><x:c r="A1"><x:f>A2</x:f></x:c></x:row>"#));
    let right = r#"<x:row r="1"><x:c r="A1"><x:f>A2</x:f><x:v>3</x:v></x:c></x:row><x:row r="2"><x:c r="A2"><x:v>3</x:v></x:c></x:row>"#;
    assert_eq!(recalc(&file, &["A2=3"]).text(SHEET), sheet(right));
}

#[test]
fn added_sheets_and_names_are_saved() {
    let workbook = format!(
        r#"<x:workbook xmlns:x="{MAIN}" xmlns:q="{LINKS}"><x:sheets><x:sheet name="Data" sheetId="4" q:id="rId1"/></x:sheets><x:calcPr/></x:workbook>"#
    );
    let folder =
        Folder::with("out.xlsx", Parts::with_rows("").with("xl/workbook.xml", workbook).zip());
    let edit = |change: &dyn Fn(&mut Workbook) -> foglio::Result<()>| {
        let mut book = Workbook::open(folder.path("out.xlsx")).unwrap();
        change(&mut book).unwrap();
        assert_eq!(book.save(folder.path("out.xlsx")).unwrap(), [""; 0]);
        (checked(&folder).text("xl/workbook.xml"), Workbook::open(folder.path("out.xlsx")).unwrap())
    };
    let (xml, mut book) = edit(&|book| {
        book.add_sheet("R&\"D")?;
        book.add_sheet("Empty")?;
        book.set("'R&\"D'!B2", 4)?;
        book.define_name("Rate", "'R&\"D'!$B$2")?;
        book.define_name("Twice", "LAMBDA(x,2*x)")?;
        book.enter("A1", "=Twice(Rate)")
    });
    assert!(
        xml.contains(r#"sheetId="6""#)
            && xml.contains("</x:sheets><x:definedNames><x:definedName "),
        "{xml}"
    );
    assert_eq!(
        (book.get("A1").unwrap(), book.sheet_names()),
        (8.into(), vec!["Data", "R&\"D", "Empty"])
    );
    let (xml, mut book) = edit(&|book| book.define_name("RATE", "10"));
    assert_eq!((xml.matches(" name=").count(), book.get("A1").unwrap()), (5, 20.into()));
}

#[test]
fn a_workbook_started_empty_is_saved() {
    let (folder, mut book) = (Folder::new(), Workbook::new());
    book.set("A1:B1", [["5", "=x"]]).unwrap();
    book.define_name("Size", "2").unwrap();
    book.enter("A2", "=SEQUENCE(Size)").unwrap();
    assert_eq!(book.save(folder.path("out.xlsx")).unwrap(), [""; 0]);
    assert!(checked(&folder).rows().contains(r#"<c r="A3"><v>2</v></c>"#));
    let mut book = Workbook::open(folder.path("out.xlsx")).unwrap();
    assert_eq!(book.get("A1:B1").unwrap(), Value::from([["5", "=x"]]));
    assert_eq!(book.eval("SUM(A2#)*Size").unwrap(), 6.into());
}

#[test]
fn what_excel_would_not_open_is_not_written() {
    let empty = Parts::with_rows("");
    refused(
        &empty,
        &["-o", "out.xlsx", "--set", "A1==B1", "--set", "B1==A1"],
        "circular reference",
    );
    refused(
        &empty,
        &["-o", "out.xlsx", "--set", "A1==SEQUENCE(9)", "--limit", "array=8"],
        "array limit",
    );
    refused(&empty, &["-o", "out.xlsx", "--set", &format!("A1={}", "x".repeat(32_768))], "Data!A1");
    refused(&empty, &["-o", "out.xlsx", "--set", &format!("A1==1{}", "+1".repeat(5000))], "8192");
    for name in ["out.xls", "out.XLSB", "out.ods", "out.pdf", "out.xlsm"] {
        refused(&empty, &["-o", name], "end the name in .xlsx");
    }
    let macros = empty.clone().replacing(
        TYPES,
        "openxmlformats-officedocument.spreadsheetml.sheet.",
        "ms-excel.sheet.macroEnabled.",
    );
    refused(&macros, &["-o", "out.xlsx"], "end the name in .xlsm");
    let table = r#"<table displayName="Sales" ref="A1:A2"><tableColumn name="Price"/></table>"#;
    refused(&empty.with_table(table), &["-o", "out.xlsx", "--set", "A1=Cost"], "table Sales");
}

#[test]
fn a_csv_gets_one_sheets_values() {
    let mut file = rust_xlsxwriter::Workbook::new();
    file.add_worksheet();
    let sheet = file.add_worksheet();
    let format = |code| rust_xlsxwriter::Format::new().set_num_format(code);
    sheet.write_row(1, 1, ["=1+1", "@x", "-2", "a,\"b\"\nc"]).unwrap();
    sheet
        .write_row(2, 0, ["=19.99*3", "=-2", "=1>2", "=1/0"].map(rust_xlsxwriter::Formula::new))
        .unwrap();
    for (col, (n, code)) in (0..).zip([
        (46053.0, "d mmm"),
        (46053.5, "d/m/yy"),
        (1.25, "h:mm"),
        (7.0, "000"),
        (0.5, "0%"),
    ]) {
        sheet.write_with_format(3, col, n, &format(code)).unwrap();
    }
    let folder = Folder::with("in.xlsx", file.save_to_buffer().unwrap());
    let ran = folder.foglio(&["recalc", "in.xlsx", "--sheet", "Sheet2", "-o", "out.csv"]);
    assert!(ran.status == 0 && ran.err.contains("only the sheet Sheet2"), "{}", ran.err);
    let right = ",,,,\n,'=1+1,'@x,'-2,\"a,\"\"b\"\"\nc\"\n59.97,-2,FALSE,#DIV/0!,\n2026-01-31,2026-01-31 12:00:00,30:00:00,007,0.5\n";
    assert_eq!(folder.text("out.csv"), right);
    assert_fine(&folder.foglio(&["recalc", "out.csv", "--csv-formulas", "-o", "out.csv"]));
    assert_eq!(folder.text("out.csv"), right);
    assert_fine(&folder.foglio(&["recalc", "out.csv", "-o", "out.tsv"]));
    assert!(folder.text("out.tsv").contains("\n59.97\t-2\tFALSE\t"));
    assert_fine(&folder.foglio(&["recalc", "out.csv", "--lang", "it", "-o", "it.csv"]));
    assert!(folder.text("it.csv").contains("\n59,97;-2;FALSO;"));
}

#[test]
fn a_csv_becomes_a_new_xlsx_with_a_note() {
    let folder = Folder::with("in.csv", "day,n\n2026-01-31,=A2+1\n");
    let ran = folder.foglio(&["recalc", "in.csv", "--csv-formulas", "-o", "out.xlsx"]);
    assert!(ran.status == 0 && ran.err.contains("note: this is a new .xlsx file"), "{}", ran.err);
    let parts = checked(&folder);
    assert!(
        parts
            .rows()
            .contains(r#"<c r="A2" s="1"><v>46053</v></c><c r="B2"><f>A2+1</f><v>46054</v></c>"#)
    );
    assert!(parts.text("xl/styles.xml").contains("yyyy-mm-dd"));
    let long = "day\n".to_string() + &"2026-01-31\n".repeat(2000);
    folder.write("in.csv", &long);
    assert_fine(&folder.foglio(&["recalc", "in.csv", "-o", "out.xlsx"]));
    assert_fine(&folder.foglio(&["recalc", "out.xlsx", "-o", "out.csv"]));
    assert!(folder.text("out.csv") == long);
}
