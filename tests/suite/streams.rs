//! `-` for standard input and output.
#![cfg(unix)]

use crate::common::Ran;
use crate::fixture::{Folder, Parts, assert_fine, assert_refused};

fn folder() -> Folder {
    let row = r#"<row r="1"><c r="A1"><v>4</v></c><c r="B1"><f>8/A1</f><v>2</v></c></row>"#;
    let folder = Folder::with("in.xlsx", Parts::with_rows(row).zip());
    folder.write("words", "name\nAda\nBob\n");
    folder
}

/// Runs foglio with its standard streams sent as the shell's `redirections` say.
fn with(folder: &Folder, redirections: &str, args: &str) -> Ran {
    folder.foglio_after(&format!("exec {redirections}"), &args.split(' ').collect::<Vec<_>>())
}

#[test]
fn every_command_reads_a_workbook_from_standard_input() {
    let folder = folder();
    for (args, shown) in [
        ("eval -f - B1*5", "10"),
        ("show -", "4  2"),
        ("verify -", "1 equal"),
        ("check -", "nothing found"),
        ("info -", "A1:B1"),
        ("explain -f - B1", "8/4"),
        ("explain -f - B1 --html -", "<html"),
        ("trace -f - B1", "A1"),
        ("sweep -f - B1 --vary A1=1,8", "8,1"),
    ] {
        let ran = with(&folder, "<in.xlsx", args);
        assert!(ran.status == 0 && ran.out.contains(shown), "{args}: {}{}", ran.out, ran.err);
    }
    assert_eq!(with(&folder, "<words", "eval -f - COUNTA(Data[name])").out, "2\n");
    let scenarios = with(&folder, "<words", "sweep LEN(A1) --rows - --map name=A1");
    assert!(scenarios.out.ends_with("Ada,3\nBob,3\n"), "{}", scenarios.err);
    assert_eq!(folder.names(), ["in.xlsx", "words"]);
}

#[test]
fn standard_input_is_not_read_twice_nor_without_end() {
    let folder = folder();
    for args in ["eval -f -", "repl -", "play mastermind -f -"] {
        assert_refused(&with(&folder, "<in.xlsx", args), "cannot hold both");
    }
    assert_refused(&with(&folder, "</dev/zero", "info - --limit bytes=1e5"), "--limit bytes");
    assert_refused(&with(&folder, "</dev/null", "info -"), "standard input: ");
}

#[test]
fn recalc_writes_on_standard_output_the_kind_that_it_read() {
    let folder = folder();
    assert_fine(&with(&folder, "<in.xlsx >out", "recalc - -o - --set A1=1"));
    assert!(Parts::unzip(&folder.read("out")).rows().contains("<f>8/A1</f><v>8</v>"));
    assert_eq!(with(&folder, "<words", "recalc - -o -").out, "name\nAda\nBob\n");
    assert_fine(&with(&folder, "<words >out", "recalc - -o - --to xlsx"));
    assert!(folder.read("out").starts_with(b"PK"));
    assert_refused(&with(&folder, "<words", "recalc - -o x.xlsx --to csv"), "--to goes with -o -");
}

#[test]
fn findings_keep_out_of_the_file_on_standard_output() {
    let ran = with(&folder(), "<in.xlsx", "recalc - -o - --to csv --set A1=0 --strict");
    assert_eq!((ran.status, &*ran.out), (1, "0,#DIV/0!\n"));
    assert_eq!(ran.err, "Data!B1: error: =8/A1 gives #DIV/0!\n");
}
