//! What the .xlsx reader and `verify` make of the things that files hold.

use foglio::{ErrorKind, Options, Workbook};
use serde_json::json;

use crate::fixture::{Folder, Parts};

/// A file of sheets `A`, `B` and so on. `book` goes inside `<workbook>`, and each of `parts` is
/// the kind of its link and its XML. A table is on the first sheet.
fn file(sheets: &[&str], book: &str, parts: &[(&str, &str)]) -> Vec<u8> {
    let link = |kind: &str, name: &str| {
        format!(r#"<Relationship Id="{name}" Type="x/{kind}" Target="/xl/{name}.xml"/>"#)
    };
    let (mut files, mut listed, mut links) = (Vec::new(), String::new(), String::new());
    for (xml, name) in sheets.iter().zip('A'..) {
        listed += &format!(r#"<sheet name="{name}" r:id="{name}"/>"#);
        links += &link("worksheet", &name.to_string());
        files.push((
            format!("xl/{name}.xml"),
            format!("<worksheet><sheetData>{xml}</sheetData></worksheet>"),
        ));
    }
    for (kind, xml) in parts {
        links += &link(kind, kind);
        files.push((format!("xl/{kind}.xml"), xml.to_string()));
    }
    files.push((
        "xl/workbook.xml".into(),
        format!(r#"<workbook xmlns:r="r"><sheets>{listed}</sheets>{book}</workbook>"#),
    ));
    for list in ["xl/_rels/workbook.xml.rels", "xl/_rels/A.xml.rels"] {
        files.push((list.into(), format!("<Relationships>{links}</Relationships>")));
    }
    Parts(files.into_iter().map(|(name, xml)| (name, xml.into())).collect()).zip()
}

/// Cells from `A1=5 B1==A1*2|10`: an address, then a number or a formula with its saved result.
fn cells(list: &str) -> String {
    let cell = |cell: &str| {
        let (address, content) = cell.split_once('=').unwrap();
        match content
            .strip_prefix('=')
            .map(|formula| formula.split_once('|').unwrap_or((formula, "")))
        {
            Some((formula, saved)) => {
                format!(r#"<c r="{address}"><f>{formula}</f><v>{saved}</v></c>"#)
            }
            None => format!(r#"<c r="{address}"><v>{content}</v></c>"#),
        }
    };
    list.split(' ').map(cell).collect()
}

fn open(sheets: &[&str], book: &str, parts: &[(&str, &str)]) -> Workbook {
    Workbook::from_bytes(file(sheets, book, parts), &Options::new()).unwrap()
}

fn shown(book: &mut Workbook, reference: &str) -> String {
    book.get(reference).unwrap().to_string()
}

fn verify(bytes: &[u8]) -> (i32, serde_json::Value) {
    let ran = Folder::with("in.xlsx", bytes).foglio(&["verify", "--json", "in.xlsx"]);
    (ran.status, ran.json().remove(0))
}

#[test]
fn xml_reads_the_same_however_it_is_written() {
    let sheet = "<x:row>\n <x:c t='s' ><x:v>0</x:v></x:c><!-- <c> --><x:c t=\"inlineStr\"><x:is><x:r><x:t>a&lt;</x:t></x:r>\
        <x:r><x:t><![CDATA[&b]]></x:t></x:r></x:is></x:c><x:c t='d'><x:v>2026-01-31T12:00:00</x:v></x:c>\
        <x:c t='str' r='D1'><x:f>A1&amp;B1</x:f></x:c></x:row>";
    let strings = "<sst><si><t>&#233;_x0041_</t><rPh><t>guide</t></rPh></si></sst>";
    assert_eq!(
        shown(&mut open(&[sheet], "", &[("sharedStrings", strings)]), "A1:D1"),
        r#"{"éA","a<&b",46053.5,"éAa<&b"}"#
    );
}

#[test]
fn a_sheet_of_many_pieces_loses_no_cell() {
    let row =
        |r| format!(r#"<row r="{r}">{}</row>"#, cells(&format!("A{r}={r} B{r}==A{r}*{}", r % 3)));
    let sheet: String = (1..=30_000).map(row).collect();
    for threads in [1, 2] {
        let mut book =
            Workbook::from_bytes(file(&[&sheet], "", &[]), &Options::new().threads(threads))
                .unwrap();
        assert_eq!(
            book.eval("SUM(B:B)").unwrap().as_number(),
            Some((1..=30_000).map(|r| f64::from(r * (r % 3))).sum())
        );
    }
}

#[test]
fn text_that_only_looks_like_a_moved_reference_makes_a_new_shape() {
    let mut book =
        open(&[&cells(r#"A1=1 A2=2 B1==A1&amp;"A1"&amp;$A$1 B2==A2&amp;"A2"&amp;$A$2"#)], "", &[]);
    assert_eq!(shown(&mut book, "B1:B2"), r#"{"1A11";"2A22"}"#);
}

#[test]
fn legacy_array_and_dynamic_formulas_differ() {
    let formulas = r#"<c r="C1"><f t="array" ref="C1:C4">A1:A3*2</f></c><c r="D1" cm="1"><f t="array" ref="D1:D5">A1:A2</f></c>
        <c r="D5"><v>99</v></c><c r="E2"><f t="shared" si="0"/></c><c r="E3"><f t="shared" si="0" ref="E2:E3">A$1:A$3+A3</f></c>"#;
    let mut book = open(&[&(cells("A1=1 A2=2 A3=3") + formulas)], "", &[]);
    assert_eq!(shown(&mut book, "C1:C4"), "{2;4;6;#N/A}");
    assert_eq!(book.eval("SUM(D:D)").unwrap().to_string(), "3");
    assert_eq!(shown(&mut book, "E2:E3"), "{4;6}");
    assert_eq!(book.set("C2", 0).unwrap_err().kind(), ErrorKind::Argument);
}

#[test]
fn names_have_scopes_and_references_span_sheets() {
    let names = r#"<definedName name="n">A!$A$1</definedName><definedName name="N" localSheetId="1">B!$A$1*2</definedName>
        <definedName name="above">A!A1048576</definedName><definedName name="ping">pong+1</definedName><definedName name="pong">ping</definedName>"#;
    let mut book =
        open(&[&cells("A1=1 A2==above+n+B!n"), &cells("A1=10 A2==n+SUM(A:B!A1)")], names, &[]);
    assert_eq!((shown(&mut book, "A!A2"), shown(&mut book, "B!A2")), ("22".into(), "31".into()));
    book.set("A1", 2).unwrap();
    assert_eq!(shown(&mut book, "A2"), "24");
    assert_eq!(book.eval("ping").unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn structured_references_follow_their_table() {
    let table = r#"<table displayName="T" ref="A1:B4" totalsRowCount="1"><tableColumn name="n"/><tableColumn name="n 2"/></table>"#;
    let sheet =
        cells("A2=3 A3=4 B2==T[[#This_Row],[n]]^2 B3==T[[#This_Row],[n]]^2 B4==SUM(T[n_2])")
            .replace('_', " ");
    let mut book = open(&[&sheet], "", &[("table", table)]);
    assert_eq!(shown(&mut book, "T[[#Totals],[n 2]]"), "25");
    book.set("A3", 1).unwrap();
    assert_eq!(book.eval("B4&ROWS(T)&ROWS(T[#All])").unwrap().to_string(), "1024");
}

#[test]
fn a_data_table_tries_each_input() {
    let table = r#"<c r="D2"><f t="dataTable" ref="D2:E3" dt2D="1" r1="A1" r2="A2"/></c>"#;
    let mut book =
        open(&[&(cells("A1=1 A2=1 A3=0 C1==A1*A2+A3 D1=2 E1=3 C2=10 C3=20") + table)], "", &[]);
    assert_eq!(shown(&mut book, "C1:E3"), "{1,2,3;10,20,30;20,40,60}");
    book.set("A3", 1).unwrap();
    assert_eq!(shown(&mut book, "E3"), "61");
}

#[test]
fn a_data_table_that_needs_another_keeps_its_saved_values() {
    let tables = r#"<c r="D2"><f t="dataTable" ref="D2:D3" r1="A1"/><v>20</v></c>
        <c r="G2"><f t="dataTable" ref="G2:G3" r1="A1"/><v>71</v></c><c r="G3"><v>72</v></c>"#;
    let sheet = cells("A1=1 D1==A1*10 C2=2 C3=4 G1==SUM(D2:D3)+A1 F2=1 F3=2") + tables;
    for first in ["D2", "G2"] {
        let mut book = open(&[&sheet], "", &[]);
        book.get(first).unwrap();
        assert_eq!(shown(&mut book, "G1:G3"), "{61;71;72}");
        assert_eq!(shown(&mut book, "D2:D3"), "{20;40}");
        let warnings: Vec<_> = book.warnings().iter().map(ToString::to_string).collect();
        let [warning] = &warnings[..] else { panic!("{warnings:?}") };
        assert!(warning.contains("G2") && warning.contains("results of another"), "{warning}");
    }
}

#[test]
fn the_files_settings_hold() {
    let sheet = cells("A1==B1/2+1|500 B1==A1|500 C1==YEAR(0) D1==1/3 E1==D1*3")
        .replace(r#"r="D1""#, r#"r="D1" s="1""#);
    let settings =
        r#"<workbookPr date1904="1"/><calcPr iterate="1" iterateDelta="1e-9" fullPrecision="0"/>"#;
    let styles = r#"<styleSheet><cellXfs><xf/><xf numFmtId="2"/></cellXfs></styleSheet>"#;
    let mut book = open(&[&sheet], settings, &[("styles", styles)]);
    assert_eq!(book.eval("ROUND(A1:E1,6)").unwrap().to_string(), "{2,2,1904,0.33,0.99}");
    assert_eq!(open(&[&sheet], "", &[]).get("A1").unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn other_files_give_their_saved_values() {
    let link = r#"<externalLink><sheetName val="P"/><definedName name="top" refersTo="='P'!$A$1"/>
        <sheetData sheetId="0"><cell r="A1"><v>7</v></cell></sheetData></externalLink>"#;
    let sheet = cells("A1==[1]P!A1+[1]!top|0 A2==[2]Q!A1|5");
    let mut book =
        open(&[&sheet], r#"<externalReference r:id="externalLink"/>"#, &[("externalLink", link)]);
    assert_eq!((shown(&mut book, "A1:A2"), book.sheet_names()), ("{14;5}".into(), vec!["A"]));
}

#[test]
fn a_macros_cell_keeps_its_saved_value_with_a_warning() {
    let mut book = open(&[&cells("A1==IFERROR(MyMacro(1),0)|41 A2==A1+1|0")], "", &[]);
    assert_eq!(shown(&mut book, "A2"), "42");
    assert_eq!(book.warnings(), ["A!A1 keeps its saved value: unknown function MyMacro"]);
}

#[test]
fn verify_names_an_altered_result_first_and_lets_it_leak_nowhere() {
    let (status, line) = verify(&file(&[&cells("A1==B1+1|7 B1==C1*2|999 C1=3")], "", &[]));
    assert_eq!(
        (status, &line["equal"], &line["differences"][0]["cell"]),
        (1, &json!(1), &json!("A!B1"))
    );
    // As if the input had been changed since: the root comes before what follows from it.
    let (_, line) = verify(&file(&[&cells("A1==B1+1|7 B1==C1*2|6 C1=4")], "", &[]));
    let order: Vec<_> =
        line["differences"].as_array().unwrap().iter().map(|d| (&d["cell"], &d["root"])).collect();
    assert_eq!(order, [(&json!("A!B1"), &json!(true)), (&json!("A!A1"), &json!(false))]);
}

#[test]
fn verify_skips_only_what_the_file_cannot_decide() {
    let sheet = cells(
        r#"A1==RAND()|0.5 A2==SUM(INDIRECT("A1"))|0.5 A3==TODAY()|1 A4==MyMacro()|1 A5==IF(1,2,A1)|2 A6==_xlfn.NEWER(1)|1"#,
    );
    let (status, line) = verify(&file(&[&sheet], "", &[]));
    assert_eq!(
        (status, ["equal", "different", "skipped"].map(|key| line[key].as_u64().unwrap())),
        (1, [1, 1, 4])
    );
    assert_eq!(line["skips"][1], json!({"cell": "A!A2", "reason": "depends on chance"}));
}
