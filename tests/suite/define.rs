//! `--define`

use crate::common::foglio;
use crate::fixture::{Folder, Parts, assert_fine, assert_refused};

const TWICE: &str = "--define=Twice=LAMBDA(x,x*2)";

fn calling_twice() -> Parts {
    Parts::with_rows(
        r#"<row r="1"><c r="A1"><v>4</v></c><c r="B1"><f>Twice(A1)</f><v>8</v></c></row>"#,
    )
}

#[test]
fn names_are_defined_in_order_and_before_the_edits() {
    let names =
        ["--define", "Rate=5%", "--define", "Gross=LAMBDA(x,x*(1+Rate))", "--define", "Net=$A$1"];
    let ran = foglio(
        &[&["eval", "--set", "Net=200", "--set", "B2==Gross(Net)", "B2"], &names[..]].concat(),
    );
    assert_eq!(ran.out, "210\n");
    assert_eq!(
        foglio(&["eval", "--lang", "it", "--define", "Tre==SOMMA(1,5;1,5)", "Tre"]).out,
        "3\n"
    );
    assert_refused(&foglio(&["eval", "--define", "Rate", "1"]), "write NAME=FORMULA");
    assert_refused(&foglio(&["eval", "--define", "A1=2", "1"]), "cannot be a name");
    assert_refused(&foglio(&["eval", "--define", "Rate=1+", "1"]), "--define Rate");
}

#[test]
fn a_lambda_stands_in_for_a_macro_in_every_command() {
    let folder = Folder::with("in.xlsx", calling_twice().zip());
    let ran = folder.foglio(&["eval", "-f", "in.xlsx", "--set", "A1=5", "B1", TWICE]);
    assert_eq!((&*ran.out, &*ran.err), ("10\n", ""));
    assert_fine(&folder.foglio(&["check", "in.xlsx", TWICE]));
    assert_eq!(folder.foglio(&["verify", "in.xlsx", "--json", TWICE]).json()[0]["equal"], 1);
    assert_eq!(folder.foglio(&["verify", "in.xlsx", "--define=Twice=LAMBDA(x,x)"]).status, 1);
}

#[test]
fn the_name_is_saved_unless_it_would_hide_the_files_own_macro() {
    let with_macros = calling_twice().linking("vbaProject", "macros", "");
    for (parts, is_saved) in [(calling_twice(), true), (with_macros, false)] {
        let folder = Folder::with("in.xlsx", parts.zip());
        let args = ["recalc", "in.xlsx", "-o", "out.xlsx", "--set=A1=5", "--define=Rate=4%", TWICE];
        assert_fine(&folder.foglio(&args));
        let saved = Parts::unzip(&folder.read("out.xlsx"));
        let names = saved.text("xl/workbook.xml");
        assert!(saved.rows().contains("<f>Twice(A1)</f><v>10</v>") && names.contains("\"Rate\""));
        assert_eq!(names.contains("\"Twice\""), is_saved);
    }
}
