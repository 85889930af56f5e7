//! Inputs made to exhaust a machine. Each gets an answer or a refusal within 1 GB of address space.
#![cfg(target_os = "linux")]

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::common::Ran;
use crate::fixture::{Folder, Parts, SHEET, assert_fine, assert_refused};

/// The limit on processor time is only a watchdog.
fn capped(folder: &Folder, args: &[&str]) -> Ran {
    folder.foglio_after("ulimit -v 1000000; ulimit -t 120; ulimit -c 0", args)
}

fn eval(formula: &str) -> Ran {
    capped(&Folder::new(), &["eval", formula])
}

fn eval_in(file: Vec<u8>, formula: &str) -> Ran {
    capped(&Folder::with("in.xlsx", file), &["eval", "-f", "in.xlsx", formula])
}

/// A workbook whose sheet holds `filler` over and over, and whose zip says the sheet's true size.
fn bomb(filler: &str, bytes: usize) -> Vec<u8> {
    let (mut zip, block) =
        (zip::ZipWriter::new(Cursor::new(Vec::new())), filler.repeat((1 << 20) / filler.len()));
    for (name, content) in Parts::with_rows("|").0 {
        zip.start_file(&name, SimpleFileOptions::default().compression_level(Some(2))).unwrap();
        for (place, half) in content.split(|&b| b == b'|').enumerate() {
            (0..place * (bytes >> 20)).for_each(|_| zip.write_all(block.as_bytes()).unwrap());
            zip.write_all(half).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

/// Makes both of the zip's headers of the sheet claim this size.
fn claiming(size: u32, mut file: Vec<u8>) -> Vec<u8> {
    let names: Vec<_> = memchr::memmem::find_iter(&file, SHEET).collect();
    assert_eq!(names.len(), 2);
    for at in [names[0] - 8, names[1] - 22] {
        file[at..at + 4].copy_from_slice(&size.to_le_bytes());
    }
    file
}

#[test]
fn a_zip_that_expands_past_a_limit() {
    let folder = Folder::with("true.xlsx", bomb("<row><c><v>1</v></c></row>", 2 << 20));
    folder.write("lying.xlsx", claiming(100, folder.read("true.xlsx")));
    let read = |name, limit| capped(&folder, &["eval", "-f", name, "A1", "--limit", limit]);
    assert_eq!(read("true.xlsx", "bytes=1e9").out, "1\n");
    assert_refused(&read("true.xlsx", "bytes=1e6"), "bytes limit of 1000000 is passed");
    assert_refused(&read("true.xlsx", "bytes=3e6"), "expands over 100 times");
    assert_refused(&read("true.xlsx", "cells=1000"), "--limit cells=N");
    assert_refused(&read("lying.xlsx", "bytes=1e9"), "damaged");
    assert_refused(
        &eval_in(claiming(4_000_000_000, Parts::with_rows("").zip()), "A1"),
        "bytes limit",
    );
}

#[test]
#[ignore = "compresses gigabytes"]
fn a_small_zip_that_expands_to_gigabytes() {
    let text = format!(r#"<row><c t="str"><v>{}</v></c></row>"#, "x".repeat(30_000));
    let file = bomb(&text, 3 << 30);
    assert_refused(&eval_in(claiming(1 << 20, file.clone()), "A1"), "damaged");
    assert_refused(&eval_in(file, "A1"), "bytes limit");
    assert_refused(&eval_in(bomb(&text, 1000 << 20), "A1"), "expands over 100 times");
}

#[test]
fn entities_are_never_expanded() {
    let level = |n| format!("<!ENTITY e{n} \"{}\">", format!("&e{};", n - 1).repeat(10));
    let entities =
        format!("<!DOCTYPE x [<!ENTITY e0 \"ha\">{}]>", (1..=12).map(level).collect::<String>());
    let file = Parts::with_rows(r#"<row><c t="inlineStr"><is><t>&e12;</t></is></c></row>"#);
    let in_sheet = file.clone().replacing(SHEET, "<worksheet", &format!("{entities}<worksheet"));
    assert_refused(&eval_in(in_sheet.zip(), "A1"), "DTD");
    let part = "xl/workbook.xml";
    let in_workbook = file
        .replacing(part, "<workbook", &format!("{entities}<workbook"))
        .replacing(part, "Data", "&e12;");
    assert_refused(&eval_in(in_workbook.zip(), "A1"), "DTD");
}

#[test]
fn a_cell_in_the_far_corner() {
    let rows = r#"<row r="1"><c r="A1"><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><f>A1+1</f></c></row>"#;
    let folder = Folder::with("in.xlsx", Parts::with_rows(rows).zip());
    assert_eq!(capped(&folder, &["eval", "-f", "in.xlsx", "SUM(A:XFD)"]).out, "3\n");
    assert_fine(&capped(&folder, &["recalc", "in.xlsx", "-o", "out.xlsx"]));
    assert!(Parts::unzip(&folder.read("out.xlsx")).rows().contains("<v>2</v>"));
    assert_refused(&capped(&folder, &["recalc", "in.xlsx", "-o", "out.csv"]), "cells limit");
    assert_refused(&capped(&folder, &["show", "in.xlsx"]), "too large to print");
    assert_eq!(capped(&folder, &["show", "in.xlsx", "--json"]).json().len(), 2);
}

#[test]
fn a_sheet_that_lies_about_its_size() {
    for size in ["A1:XFD1048576", "A1", "ZZZZ99999999999"] {
        let sheet = format!(
            r#"<dimension ref="{size}"/><sheetData><row r="9" spans="1:99999999"><c r="C9"><v>7</v></c></row></sheetData>"#
        );
        assert_eq!(eval_in(Parts::with_sheet(&sheet).zip(), "SUM(A:XFD)").out, "7\n");
    }
    let strings = r#"<sst count="4000000000" uniqueCount="4000000000"><si><t>x</t></si></sst>"#;
    let file = Parts::with_rows(r#"<row><c t="s"><v>0</v></c></row>"#).linking(
        "sharedStrings",
        "sharedStrings",
        strings,
    );
    assert_eq!(eval_in(file.zip(), "A1").out, "x\n");
    let array = Parts::with_rows(r#"<row><c><f t="array" ref="A1:XFD1048576">1</f></c></row>"#);
    assert_refused(&eval_in(array.zip(), "A1"), "cells limit");
    assert_refused(
        &eval_in(Parts::with_rows(r#"<row><c r="A1048577"><v>1</v></c></row>"#).zip(), "A1"),
        "outside the sheet",
    );
}

#[test]
fn huge_arrays_and_texts() {
    assert_refused(&eval("SEQUENCE(1e6,1e4)"), "--limit array=N");
    assert_refused(&eval("A:XFD*2"), "--limit array=N");
    assert_eq!(eval(r#"REPT("x",1e9)"#).out, "#VALUE!\n");
}

#[test]
#[ignore = "fills half a gigabyte"]
fn more_than_the_memory_limit() {
    let long_texts = r#"--set=A1:A100000==REPT("x",32000)&ROW()"#;
    let columns = "ROWS(LET(a,SEQUENCE(1e6,2),f,LAMBDA(f,n,b,IF(n,f(f,n-1,b+1)+b,b)),f(f,40,a)))";
    for args in [
        &[long_texts, "COUNTA(A:A)"][..],
        &["--set=A1:AZ1==SEQUENCE(1e6)", "COUNT(1:1)"],
        &[r#"--set=A1:J1==REPT("x",30000+COLUMN())&SEQUENCE(3000)"#, "COUNTA(1:1)"],
        &["--set=A1:P1000000=1", "--set=Q1:AF1000000=1", "--set=AG1:AV1000000=1", "A1"],
        &[columns],
    ] {
        let ran = capped(&Folder::new(), &[&["eval", "--limit=memory=5e8"], args].concat());
        assert_refused(&ran, "--limit memory=N");
    }
}

#[test]
fn a_line_without_an_end() {
    for command in ["eval", "repl"] {
        let ran = Folder::new().foglio_after("ulimit -v 1000000; exec </dev/zero", &[command]);
        assert_refused(&ran, "a line of the input is longer");
    }
}

#[test]
#[ignore = "long in a debug build"]
fn a_column_of_formulas_that_each_pass_a_limit() {
    let fill = "--set=A1:A100000==LET(f,LAMBDA(g,n,g(g,n+1)),f(f,ROW()))";
    assert_refused(&capped(&Folder::new(), &["eval", fill, "SUM(A:A)"]), "--limit depth=N");
}

#[test]
fn endless_recursion() {
    for formula in ["LET(f,LAMBDA(g,n,g(g,n+1)),f(f,1))", "LET(f,LAMBDA(g,g(g)+g(g)),f(f))"] {
        assert_refused(&eval(formula), "--limit depth=N");
    }
    let doubling = "LET(f,LAMBDA(g,n,IF(n=0,1,g(g,n-1)+g(g,n-1))),f(f,99))";
    assert_refused(
        &capped(&Folder::new(), &["eval", doubling, "--limit", "work=1e6"]),
        "--limit work=N",
    );
}

#[test]
fn a_pattern_of_a_hundred_stars() {
    let count = |end| format!("COUNTIF(A1:A9,\"{}{end}\")", "*a".repeat(100));
    let ran = capped(
        &Folder::new(),
        &["eval", "--set", "A1:A9==REPT(\"a\",30000)", &count("b"), &count("*")],
    );
    assert_eq!(ran.out, "0\n9\n");
}

#[test]
fn names_that_refer_to_each_other() {
    let names =
        r#"<definedName name="Hen">Egg+1</definedName><definedName name="Egg">Hen+1</definedName>"#;
    let file = Parts::with_rows("<row><c><f>Hen</f></c></row>").with_names(names);
    for formula in ["A1", "Egg"] {
        assert_refused(&eval_in(file.zip(), formula), "is defined by itself");
    }
}

#[test]
fn each_limit_is_named_and_can_be_changed() {
    let folder = Folder::with("in.csv", "1,2,3\n");
    for (limit, formula) in [
        ("bytes", "1"),
        ("cells", "1"),
        ("formula_length", "1+1"),
        ("nesting", "((((1))))"),
        ("array", "SUM(A1:C1*2)"),
        ("depth", "LET(f,LAMBDA(g,n,IF(n,g(g,n-1))),f(f,5))"),
        ("work", "SUM(SEQUENCE(99))"),
    ] {
        let with = |n| {
            folder.foglio(&["eval", "-f", "in.csv", formula, "--limit", &format!("{limit}={n}")])
        };
        assert_refused(&with(2), &format!("--limit {limit}=N"));
        assert_fine(&with(9999));
    }
    assert_eq!(
        folder.foglio(&["eval", "LEN(REPT(\"x\",40000))", "--limit", "text=40000"]).out,
        "40000\n"
    );
}
