//! `foglio sweep`

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::json;

use crate::common::{Ran, command, finish, foglio};

/// Runs a command line that is quoted as for a shell.
pub fn shell(line: &str) -> Ran {
    foglio(&shlex::split(line).unwrap().iter().map(String::as_str).collect::<Vec<_>>())
}

#[test]
fn the_answers_to_1122_are_knuths_first_split() {
    let ran = shell(
        "sweep -f workbooks/games.xlsx --set 'Mastermind_Guesses={1,1,2,2}' --tally --json \
         --vary Mastermind_Custom=1..6 'INDEX(Mastermind_Exact,1)' 'INDEX(Mastermind_Misplaced,1)'",
    );
    let knuth: [&[u32]; 5] = [&[256, 256, 96, 16, 1], &[256, 208, 36], &[114, 32, 4], &[20], &[1]];
    let mut lines = Vec::new();
    for (exact, counts) in knuth.iter().enumerate() {
        let line = |(misplaced, count)| json!({ "values": [exact, misplaced], "count": count });
        lines.extend(counts.iter().enumerate().map(line));
    }
    assert_eq!((ran.status, ran.json()), (0, lines), "{}", ran.err);
}

#[test]
fn inputs_come_in_row_order_and_the_last_changes_fastest() {
    let ran = shell("sweep =C1 'A2:B2' --vary A2=7,x --vary B1=1..2 --set C1==B1/0 --json");
    let line = |b1, a2| {
        format!(
            r##"{{"inputs":{{"B1":{b1},"A2":{a2}}},"values":[{{"error":"#DIV/0!"}},[[{a2},0]]]}}"##
        )
    };
    let lines = [line(1, "7"), line(1, "\"x\""), line(2, "7"), line(2, "\"x\"")];
    assert_eq!((ran.status, ran.out), (0, lines.join("\n") + "\n"));
}

#[test]
fn an_input_on_another_sheet_is_named_with_it() {
    let ran =
        shell("sweep -f workbooks/lessons.xlsx Position_Index --vary Position_Index=3 --json");
    assert_eq!(ran.json(), [json!({ "inputs": { "'9 Position'!C4": 3 }, "values": [3] })]);
}

#[test]
fn csv_keeps_text_as_text() {
    let ran = shell(r#"sweep '=-LEN(A1)' 'A1&""' --vary 'A1="=1+1",@x,"a,""b",-2,'"#);
    let lines = [
        "A1,'-LEN(A1),\"A1&\"\"\"\"\"",
        "'=1+1,-4,'=1+1",
        "'@x,-2,'@x",
        r#""a,""b",-4,"a,""b""#,
        "-2,-2,'-2",
        ",0,",
    ];
    assert_eq!(ran.out.lines().collect::<Vec<_>>(), lines);
}

#[test]
fn italian_goes_in_and_comes_out() {
    let ran = shell("sweep --lang it 'SOMMA(A1;1)' 'A1>1' --vary 'A1=0,5;2'");
    assert_eq!(ran.out, "A1;\"SOMMA(A1;1)\";A1>1\n0,5;1,5;FALSO\n2;3;VERO\n");
}

#[test]
fn a_die_is_fair_and_is_rolled_anew_in_each_trial() {
    for source in [
        "'FLOOR(RAND()*6,1)+1'",
        "B1+1 --set 'B1==INT(A1*6)' --set 'A1==RAND()'",
        "A1 --vary A1=1..6",
    ] {
        let lines = shell(&format!("sweep {source} --trials 6000 --tally --seed 7 --json")).json();
        assert!(lines.iter().map(|line| line["values"][0].as_u64().unwrap()).eq(1..=6), "{source}");
        let counts: Vec<_> = lines.iter().map(|line| line["count"].as_f64().unwrap()).collect();
        assert_eq!(counts.iter().sum::<f64>(), 6000.0);
        // Five degrees of freedom pass 20.5 once in a thousand.
        let chi_squared: f64 = counts.iter().map(|count| (count - 1000.0).powi(2) / 1000.0).sum();
        assert!(chi_squared < 20.5, "{source}: {counts:?}");
    }
}

#[test]
fn the_seed_decides_the_output_and_the_threads_do_not() {
    let sweep = |flags: &str| {
        let formulas = "'RAND()' B1 'IF(A1>3,C1)' --set 'B1==RAND()+A1' --set 'C1==RAND()'";
        shell(&format!("sweep {formulas} --vary A1=1..6 --trials 5000 {flags}")).out
    };
    let one = sweep("--seed 1 --threads 1");
    assert_eq!(one.lines().count(), 5001);
    assert!(one == sweep("--seed 1 --threads 2") && one == sweep("--seed 1 --threads 9"));
    let other = sweep("--seed 2");
    let shared: std::collections::HashSet<_> = one.lines().skip(1).collect();
    assert!(!other.lines().any(|line| shared.contains(line)));
}

#[test]
fn a_tally_keeps_kinds_and_cases_apart_and_sorts_as_a_sheet_does() {
    let ran = shell(r#"sweep A1 --vary 'A1=b,10,"1",TRUE,#N/A,B,1,9,b,#DIV/0!' --tally"#);
    assert_eq!(ran.out, "A1,count\n1,1\n9,1\n10,1\n1,1\nB,1\nb,2\nTRUE,1\n#DIV/0!,1\n#N/A,1\n");
    assert_eq!(shell("sweep 'IF(A1,0.1+0.2,0.3)' --vary A1=0,1 --tally --json").json().len(), 1);
}

#[test]
fn a_huge_space_is_refused_or_sampled() {
    let ran = shell("sweep 'SUM(A1:Z9)' --vary A1:Z9=1..1e12");
    assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains("--trials"), "{}", ran.err);
    assert_eq!(shell("sweep 'SUM(A1:Z9)' --vary A1:Z9=1..1e12 --trials 3 --json").json().len(), 3);
}

#[test]
fn a_wrong_call_names_its_cause() {
    for (flags, cause) in [
        ("", "nothing varies"),
        ("--vary A1", "REF=VALUES"),
        ("--vary A1=6..1", "write 1..6"),
        ("--vary Nowhere=1..2", "Nowhere"),
        ("--vary A1:B1=1..2 --vary B1=3", "B1 is varied twice"),
        ("--vary A:A=1,2 --trials 1", "cells can vary"),
        ("--trials 0", "--trials"),
    ] {
        let ran = shell(&format!("sweep A1 {flags}"));
        assert!(
            ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{flags}: {}",
            ran.err
        );
    }
}

#[test]
fn a_formula_that_fails_does_not_stop_the_others() {
    let ran = shell("sweep 'SUM(' B1 A1 --set 'B1==IF(A1=2,B1,0)' --vary A1=1..3 --json");
    let values: Vec<_> = ran.json().iter().map(|line| line["values"].clone()).collect();
    assert_eq!(values, [json!([null, 0, 1]), json!([null, null, 2]), json!([null, 0, 3])]);
    assert!(ran.status == 2 && ran.err.contains("with A1=2: circular reference"), "{}", ran.err);
}

#[test]
fn a_passed_limit_ends_the_sweep() {
    let ran = shell("sweep 'SUM(SEQUENCE(A1))' --vary A1=1..1e7 --limit array=5 --json");
    assert_eq!((ran.status, ran.json().len()), (2, 6));
    assert!(ran.err.contains("with A1=6"), "{}", ran.err);
}

#[test]
fn output_streams_and_a_closed_pipe_ends_it_quietly() {
    let mut sweep = command(&["sweep", "RAND()", "--trials", "1000000000000000"]);
    let mut child = sweep.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(10).count(), 10);
    let ran = finish(child);
    assert_eq!((ran.status, &*ran.err), (0, ""));
}
