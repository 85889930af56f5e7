//! `info`

use foglio::audit::{self, KeyCells};
use foglio::{Lang, Workbook};
use serde_json::json;

use crate::common::test_data;
use crate::fixture::{Folder, LINKS, Parts};

fn loan() -> Workbook {
    let mut book = Workbook::new();
    book.add_sheet("Empty").unwrap();
    book.define_name("Rate", "Sheet1!$B$2").unwrap();
    for (cells, typed) in [
        ("A1", r#"{"Fee",5;"Interest",0.04;"Unused",9}"#),
        ("A5", r#"{"Amount","Cost";100,"";200,"";300,""}"#),
        ("B6:B8", "=ROUND(A6*Rate,2)+$B$1"),
        ("A10", "In all"),
        ("B10", "=SUM(B6:B8)"),
    ] {
        book.enter(cells, typed).unwrap();
    }
    book
}

#[test]
fn inputs_and_outputs_come_with_their_labels_and_the_likeliest_first() {
    let info = audit::info(&mut loan()).unwrap();
    let brief = |list: &[KeyCells]| -> Vec<_> {
        list.iter().map(|key| format!("{} {}", key.cells, key.label.as_ref().unwrap())).collect()
    };
    assert_eq!(brief(&info.inputs), ["Sheet1!B2 Interest", "Sheet1!B1 Fee", "Sheet1!A6:A8 Amount"]);
    assert_eq!(brief(&info.outputs), ["Sheet1!B10 In all"]);
    assert_eq!(info.inputs[0].name.as_deref(), Some("Rate"));
    assert_eq!(info.outputs[0].value, Some(39.into()));
    assert_eq!(info.functions[0].name.in_lang(Lang::It), "ARROTONDA");
}

#[test]
fn the_json_is_one_line_in_english() {
    let folder = Folder::new();
    loan().save(folder.path("loan.xlsx")).unwrap();
    let [line] = &folder.foglio(&["info", "loan.xlsx", "--json", "--lang", "it"]).json()[..] else {
        panic!("one line")
    };
    let sheets = json!([{ "name": "Sheet1", "range": "Sheet1!A1:B10", "values": 12, "formulas": 4 },
        { "name": "Empty", "range": null, "values": 0, "formulas": 0 }]);
    assert_eq!(line["sheets"], sheets);
    assert_eq!(
        line["names"],
        json!([{ "name": "Rate", "sheet": null, "formula": "=Sheet1!$B$2" }])
    );
    let functions = json!([{ "name": "ROUND", "formulas": 3 }, { "name": "SUM", "formulas": 1 }]);
    assert_eq!((&line["functions"], &line["has_macros"]), (&functions, &json!(false)));
}

#[test]
fn it_names_the_macros_and_the_files_that_are_needed() {
    let formulas = ["Tax(1)", "WEBSERVICE(1)", "[1]P!A1", "'[Old.xlsx]P'!A1", "A5", "Tax(2)"];
    let rows = formulas.map(|formula| format!("<row><c><f>{formula}</f><v>1</v></c></row>"));
    let target = format!(
        r#"<Relationships><Relationship Id="rId1" Type="{LINKS}/externalLinkPath" Target="../Prices.xlsx"/></Relationships>"#
    );
    let parts = Parts::with_rows(&rows.concat())
        .linking("externalLink", "link", "<externalLink/>")
        .with("xl/_rels/link.xml.rels", target);
    let info = audit::info(&mut parts.open()).unwrap();
    assert_eq!(info.links, ["../Prices.xlsx", "Old.xlsx"]);
    let ([tax], [web]) = (&info.macros[..], &info.unsupported[..]) else { panic!("{info:#?}") };
    assert_eq!((tax.name.in_lang(Lang::En), tax.formulas), ("Tax", 2));
    assert_eq!(web.name.in_lang(Lang::En), "WEBSERVICE");
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_model_point_is_among_the_first_inputs_of_a_public_model() {
    let mut book = Workbook::open(test_data("workbooks/lifelib/basic_term_sample.xlsx")).unwrap();
    let inputs = audit::info(&mut book).unwrap().inputs;
    for cell in ["prot_model!F5", "prot_model!F6", "prot_model!F7"] {
        assert!(inputs[..5].iter().any(|input| &*input.cells == cell), "{cell}");
    }
}
