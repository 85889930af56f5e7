//! What scripts rely on: output, JSON and exit statuses.

use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::common::{command, finish, foglio, project, run};
use crate::fixture::Folder;

#[test]
fn json_holds_each_kind_of_value() {
    let ran = foglio(&[
        "eval",
        "--json",
        "--lang",
        "it",
        "1,5",
        "\"a\"",
        "VERO",
        "#N/D",
        "{1\\2;3\\4}",
        "{7}",
        "A1",
        "-2^2",
    ]);
    let values = [
        json!(1.5),
        json!("a"),
        json!(true),
        json!({"error": "#N/A"}),
        json!([[1, 2], [3, 4]]),
        json!(7),
        json!(0),
        json!(4),
    ];
    assert_eq!((ran.status, ran.json()), (0, values.into()));
}

#[test]
fn a_failing_formula_does_not_stop_the_rest() {
    let ran = run(&mut command(&["eval", "--json"]), "1+\nNOSUCH(1)\r\n\n=2\n");
    assert_eq!((ran.status, ran.out.as_str()), (2, "null\nnull\n2\n"));
}

#[test]
fn a_formula_may_start_with_a_minus_and_a_file_may_follow_its_flag() {
    assert_eq!(foglio(&["eval", "-floor(2.5,1)", "-odd(1.5)*0.5"]).out, "-2\n-1.5\n");
    let folder = Folder::with("copy(2).csv", "7\n");
    assert_eq!(folder.foglio(&["eval", "-fcopy(2).csv", "-A1"]).out, "-7\n");
}

#[test]
fn a_fault_is_underlined_and_a_name_suggested() {
    let ran = foglio(&["eval", "1+COUNTFI(A1:A2,1)"]);
    assert!(ran.err.contains("1 | 1+COUNTFI(A1:A2,1)\n  |   ^^^^^^^\n"), "{}", ran.err);
    assert!(ran.err.contains("did you mean COUNTIF?"));
    assert!(foglio(&["eval", "--lang", "it", "CONTASE(A1;1)"]).err.contains("CONTA.SE"));
}

#[test]
fn set_takes_what_one_would_type() {
    let sets = [
        "A1=5",
        "A2='5",
        "A3='",
        "A4=TRUE",
        "A5==A1*2",
        "A6=12%",
        "A7=2026-01-31",
        "A8=x=y",
        "A9=1",
        "A9=",
        "B1:C2=7",
        "B1:C2={1,2}",
    ];
    let sets: Vec<_> = sets.iter().flat_map(|set| ["--set", set]).collect();
    let ran = foglio(
        &[&["eval", "--json", "TRANSPOSE(A1:A8)", "ISBLANK(A9)", "B1:C2"], &sets[..]].concat(),
    );
    assert_eq!(
        ran.json(),
        [json!([[5, "5", "", true, 10, 0.12, 46053, "x=y"]]), json!(true), json!([[1, 2], [7, 7]])]
    );
    for wrong in ["A1", "Nothing=1", "A1:B1={1,2,3}", "A1==1+"] {
        assert_eq!(foglio(&["eval", "1", "--set", wrong]).status, 2, "{wrong}");
    }
}

#[test]
fn the_seed_and_the_clock_repeat() {
    let dice = |seed| foglio(&["eval", "--seed", seed, "RAND()", "RAND()"]).out;
    assert_eq!(dice("1"), dice("1"));
    assert_ne!(dice("1"), dice("2"));
    assert_ne!(dice("1").lines().next(), dice("1").lines().last());
    assert_eq!(foglio(&["eval", "--now", "2026-01-31T12:00", "NOW()"]).out, "46053.5\n");
}

#[test]
fn luigis_dice_show_every_face_in_italian() {
    let mut eval = command(&["eval", "--seed", "1"]);
    let ran =
        run(eval.env("FOGLIO_LANG", "it"), &"ARROTONDA.DIFETTO(CASUALE()*6;1)+1\n".repeat(200));
    let faces: std::collections::BTreeSet<_> = ran.out.lines().collect();
    assert_eq!(faces, ["1", "2", "3", "4", "5", "6"].into());
}

#[test]
fn a_file_that_cannot_be_read_gets_a_message() {
    let folder = tempfile::tempdir().unwrap();
    let games = std::fs::read(project("workbooks/games.xlsx")).unwrap();
    let files: [(_, &[u8], _); 3] = [
        ("empty", b"", "empty"),
        ("cut", &games[..games.len() / 2], "cut short"),
        ("junk", b"\0\x01\x02\xff", "not a spreadsheet"),
    ];
    for (name, bytes, words) in files {
        let path = folder.path().join(format!("{name}.xlsx"));
        std::fs::write(&path, bytes).unwrap();
        let ran = foglio(&["eval", "-f", path.to_str().unwrap(), "1"]);
        assert!(
            ran.status == 2 && ran.err.contains(words) && ran.err.contains(name),
            "{}",
            ran.err
        );
    }
    assert_eq!(foglio(&["show", "missing.xlsx"]).status, 2);
}

#[test]
fn deep_brackets_are_refused() {
    for (depth, limit) in [(100_000, "formula_length"), (5_000, "nesting")] {
        let ran =
            run(&mut command(&["eval"]), &format!("{}1{}", "(".repeat(depth), ")".repeat(depth)));
        assert!(ran.status == 2 && ran.err.contains(limit), "{}", ran.err);
    }
    assert_eq!(foglio(&["eval", &vec!["1"; 4000].join("+")]).out, "4000\n");
}

#[test]
fn a_chain_of_a_million_cells_calculates() {
    assert_eq!(foglio(&["eval", "--set", "A1:A1000000==A2+1", "A1"]).out, "1000000\n");
}

#[test]
fn a_cycle_names_its_cells_and_spares_the_rest() {
    let ran = foglio(&[
        "eval",
        "--set",
        "A1==B1",
        "--set",
        "B1==SUM(C:C)",
        "--set",
        "C5==A1",
        "--set",
        "D1==2",
        "A1",
        "D1",
    ]);
    assert!(ran.err.contains("Sheet1!A1 -> Sheet1!B1 -> Sheet1!C5 -> Sheet1!A1"), "{}", ran.err);
    assert_eq!((ran.status, ran.out.as_str()), (2, "\n2\n"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut child = command(&["eval", "ROW(1:200000)"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    let ran = finish(child);
    assert_eq!((ran.status, &*ran.err), (0, ""));
}

#[test]
fn every_command_has_an_example_and_completions() {
    let help = foglio(&["--help"]).out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    let script = foglio(&["completions", "bash"]).out;
    assert!(names.contains(&"eval"));
    for name in names {
        let help = foglio(&[name, "--help"]).out;
        let example = help.split_once("Example").map_or("", |parts| parts.1);
        assert!(example.contains(&format!("foglio {name}")) && script.contains(name), "{name}");
    }
}

#[test]
fn show_gives_json_for_each_filled_cell_in_any_language() {
    let folder = Folder::with("in.csv", "x\n");
    let shown = |lang, formula| {
        folder.foglio(&["show", "in.csv", "--json", "--lang", lang, "--set", formula]).out
    };
    let wanted = r#"{"cell":"Sheet1!A1","value":"x","text":"x","formula":null}
{"cell":"Sheet1!B3","value":1.5,"text":"1.5","formula":"=SUM(1,0.5)"}
"#;
    assert_eq!(shown("en", "B3==SUM(1,0.5)"), wanted);
    assert_eq!(shown("it", "B3==SOMMA(1;0,5)"), wanted);
}

#[test]
fn errors_are_italian_and_still_name_their_flag() {
    let ran = foglio(&["eval", "--lang", "it", "--limit", "array=5", "SEQUENZA(9)", "SUM(1,2,3)"]);
    assert!(ran.err.starts_with("errore: ") && ran.err.contains("(alzalo con --limit array=N)"));
    assert!(ran.err.contains("aiuto: ") && ran.err.contains("usa --lang en"), "{}", ran.err);
}
