//! A CSV file with a header row, as the table `Data`.

use foglio::{Options, Workbook};

use crate::fixture::Parts;

const SALES: &str = "item,unit price,sold\nfig,2,10\npear,3,20\nplum,4,30\n";

fn open(text: &str) -> Workbook {
    Workbook::from_reader(text.as_bytes(), &Options::new().csv_formulas(true)).unwrap()
}

#[track_caller]
fn gives(text: &str, formula: &str, right: &str) {
    assert_eq!(open(text).eval(formula).unwrap().to_string(), right, "{text}");
}

#[test]
fn columns_have_the_names_of_the_header() {
    gives(SALES, "SUMPRODUCT(Data[Unit Price],data[sold])", "200");
    gives(SALES, "VLOOKUP(\"pear\",Data,3,FALSE)", "20");
    gives(SALES, "Data[#Headers]", r#"{"item","unit price","sold"}"#);
    gives("land,2025,2026\nIT,1,2\nFR,3,4\n", "SUM(Data[2026])", "6");
    gives(",x,X , \n0,1,2,3\n1,4,5,6\n", "HSTACK(Data[Column1],Data[x],Data[X2])", "{0,1,2;1,4,5}");
    gives(",name,town\nfirst,Ada,Rome\nsecond,Bob,Pisa\n", "Data[town]", r#"{"Rome";"Pisa"}"#);
    gives("a,b\n2,=Data[@a]*SUM(Data[a])\n3,\n", "B2", "10");
    assert!(open(SALES).eval("Data[sould]").unwrap_err().to_string().contains("sold"));
}

#[test]
fn titles_totals_and_notes_are_no_part_of_it() {
    for (before, after) in [
        ("Sales of 2026\n\n", ""),
        ("Sales,,\nPrinted:,2026-01-31,\n,,\n", ""),
        ("\n\n", "\n\n"),
        ("", "Total,,60\n"),
        ("", "\nSource: the till\nProvisional\n"),
    ] {
        gives(&format!("{before}{SALES}{after}"), "HSTACK(ROWS(Data),SUM(Data[sold]))", "{3,60}");
    }
    gives("Sales\n\nsold\n10\n20\n", "SUM(Data[sold])", "30");
}

#[test]
fn a_file_without_a_header_has_no_table() {
    for text in ["1,2\n3,4\n", "fig,2\npear,3\n", "1\n2\n"] {
        assert!(open(text).tables().is_empty(), "{text}");
    }
}

#[test]
fn it_is_in_the_way_of_no_edit() {
    let mut book = open("a,b\n1,\n2,\n");
    for (cell, typed) in [("A1", "renamed"), ("B2", "=A2:A3*10"), ("C1", "c"), ("A4", "3")] {
        book.enter(cell, typed).unwrap();
    }
    assert_eq!((book.get("B3").unwrap(), book.warnings().len()), (20.into(), 0));
    book.enter("E1", "=SUM(Data)+SUM(Data[a])").unwrap();
    book.define_name("Data", "100").unwrap();
    assert_eq!(book.get("E1").unwrap(), 103.into());
    book.to_xlsx().unwrap();
}

#[test]
fn a_saved_formula_has_its_range() {
    let mut book = open(SALES);
    book.enter("D2:D4", "=Data[@sold]/SUM(Data[sold])").unwrap();
    let saved = Parts::unzip(&book.to_xlsx().unwrap().bytes);
    assert!(saved.rows().contains("Sheet1!$C2/SUM(Sheet1!$C$2:$C$4)"), "{}", saved.rows());
    assert_eq!(saved.open().get("D4").unwrap(), 0.5.into());
    assert!(saved.open().tables().is_empty());
}
