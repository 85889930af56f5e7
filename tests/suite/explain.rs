//! `foglio explain`, as text and as JSON.

use serde_json::{Value as Json, json};

use crate::common::{Ran, foglio, test_data};

/// Runs a command on an empty sheet with some cells set.
pub fn with_cells(cells: &[&str], args: &[&str]) -> Ran {
    let sets = cells.iter().flat_map(|cell| ["--set", cell]);
    foglio(&args.iter().copied().chain(sets).collect::<Vec<_>>())
}

#[track_caller]
fn says(cells: &[&str], args: &[&str], sentences: &[&str]) -> String {
    let ran = with_cells(cells, &[&["explain"], args].concat());
    assert_eq!((ran.status, &*ran.err), (0, ""));
    let flowing = ran.out.split_whitespace().collect::<Vec<_>>().join(" ");
    for sentence in sentences {
        assert!(flowing.contains(sentence), "no `{sentence}` in\n{}", ran.out);
    }
    ran.out
}

fn steps(cells: &[&str], args: &[&str]) -> Json {
    let lines = with_cells(cells, &[&["explain", "--json"], args].concat()).json();
    lines.iter().map(|step| json!([step["expression"], step["value"]])).collect()
}

/// The formula of each step, with the marked part between `[` and `]`.
fn marked(text: &str) -> Vec<String> {
    let lines: Vec<_> = text.lines().collect();
    let step = |pair: &[&str]| {
        let marks = pair[1].find('^').filter(|_| pair[1].trim().bytes().all(|b| b == b'^'))?;
        let mut line: Vec<_> = pair[0].chars().collect();
        line.insert(pair[1].len(), ']');
        line.insert(marks, '[');
        Some(line.into_iter().skip_while(|&c| c != '=').collect())
    };
    lines.windows(2).filter_map(step).collect()
}

#[test]
fn the_formula_shrinks_with_each_part_marked() {
    let text = says(&["A1=1", "B1=3"], &["= 10 - (a1-b1) * 2"], &["Result: 14"]);
    let expected =
        ["=10-([A1]-B1)*2", "=10-(1-[B1])*2", "=10-([1-3])*2", "=10-[(-2)*2]", "=[10-(-4)]"];
    assert_eq!(marked(&text), expected);
}

#[test]
fn a_cell_stays_a_cell_where_its_value_would_mean_something_else() {
    let text = says(&["A1='5", "B2=7"], &["SUM(A1,B2)+ROW(B2)"], &["SUM skips \"5\" in A1"]);
    assert!(marked(&text).contains(&"=[SUM(A1,7)]+ROW(B2)".into()), "{text}");
    assert!(marked(&text).contains(&"=7+[ROW(B2)]".into()), "{text}");
}

#[test]
fn shows_values_matches_coercions_and_the_branch_not_taken() {
    let cells = ["A1={1,2,2,4}", "E1='5"];
    let formula = "IF(COUNTIF(A1:D1,2),E1+1,Z9*2)";
    let text = says(
        &cells,
        &[formula],
        &[
            "A1:D1 holds 4 values: 1, 2, 2, 4.",
            "2 cells match: B1, C1.",
            "The text \"5\" became the number 5. \"5\"+1 gives 6.",
            "The number 2 became TRUE. The test is TRUE, so this branch is not taken: Z9*2",
        ],
    );
    assert!(!text.contains("Z9 is empty"));
    says(&cells, &["SUMIF(A1:D1,\">9\")"], &["No cell matches."]);
    says(&cells, &["COUNTIF(A1:H1,\"<>2\")"], &["6 cells match: A1, D1, E1, 3 empty ones."]);
    says(&[], &["IF(1>2,\"a\",\"b\")"], &["FALSE, so this branch is not taken: \"a\""]);
    says(&[], &["CHOOSE(2,10,20,30)"], &["not calculated: 10, 30"]);
}

#[test]
fn speaks_italian() {
    says(
        &["A1={1\\2,5}", "C1==1/0"],
        &["--lang", "it", "SE(CONTA.SE(A1:B1;\">2\")=1;\"1,5\"*2+C1;0)"],
        &[
            "A1:B1 contiene 2 valori: 1; 2,5.",
            "1 cella corrisponde: B1.",
            "Il testo \"1,5\" diventa il numero 1,5.",
            "L'errore nasce in C1 (=1/0).",
            "Risultato: #DIV/0!",
        ],
    );
}

#[test]
fn a_typed_date_is_shown_as_a_date_and_a_typed_number_is_not() {
    let explained = |typed| foglio(&["explain", "--set", typed, "A1+7"]).out;
    assert!(explained("A1=2026-12-25").contains("2026-12-25"));
    assert!(!explained("A1=46381").contains("2026"));
}

#[test]
fn a_date_is_shown_as_a_date() {
    let folder = tempfile::tempdir().unwrap();
    let (file, page) = (folder.path().join("days.csv"), folder.path().join("days.html"));
    std::fs::write(&file, "2026-12-25,7\n2026-01-06,1\n").unwrap();
    let [file, page] = [&file, &page].map(|path| path.to_str().unwrap());
    says(
        &[],
        &["-f", file, "MAX(A1:A2)+B1-A2", "--html", page],
        &[
            "A1:A2 holds 2 values: 2026-12-25, 2026-01-06.",
            "DATE(2026,12,25)+7 gives the date 2027-01-01 (the number 46388).",
            "A2 holds the date 2026-01-06 (the number 46028).",
            "Result: 360",
        ],
    );
    assert!(std::fs::read_to_string(page).unwrap().contains(">2026-01-06</td>"));
    let italian = ["--lang", "it", "DATA(2026;12;25)+0,5"];
    says(&[], &italian, &["Risultato: la data 25/12/2026 12:00 (il numero 46381,5)"]);
}

#[test]
fn finds_where_an_error_was_born() {
    let cells = ["A1==1/0", "A2==1/Z1", "A3==A2+1", "A4==IFERROR(A1,0)+ISERROR(A1)+SUM(A3:B3)"];
    says(&cells, &["A4*2"], &["The error in A4 starts in A2 (=1/Z1)."]);
    says(&["A1==1/0", "A2==IFERROR(A1,2/0)"], &["-A2"], &["The error starts in A2"]);
    says(&["A1==1/0", "A2:A20000==A1"], &["-A20000"], &["A20000 starts in A1 (=1/0)"]);
    let text = says(&[], &["(1/0+1)*2"], &["1/0 gives the error #DIV/0!. The error starts here."]);
    assert_eq!(text.matches("starts here").count(), 1);
}

#[test]
fn a_lone_cell_stands_for_its_formula() {
    let cells = ["A1:A3==ROW()", "B1:B3==A1*10", "C1==A1:A3*2", "D2==@A1:A3"];
    assert_eq!(steps(&cells, &["B2"]), json!([["A2", 2], ["A2*10", 20]]));
    says(&cells, &["C3"], &["The formula in C1 fills all of C1:C3.", "{2;4;6} C3 holds 6."]);
    says(&cells, &["D2"], &["that of A2", "implicit intersection"]);
    says(&["A1=={1,2}", "B1=x"], &["A1"], &["A1 holds the error #SPILL!."]);
}

#[test]
fn json_is_innermost_first_and_the_same_in_every_language() {
    let expected = json!([
        ["A1:B1", [[1.5, 0]]],
        ["SUM(A1:B1,1)", 2.5],
        ["1/0", {"error": "#DIV/0!"}],
        ["ISERROR(1/0)", true],
        ["(SUM(A1:B1,1))*ISERROR(1/0)", 2.5],
    ]);
    assert_eq!(steps(&["A1=1.5"], &["=(sum(A1:B1, 1))*ISERROR(1/0)"]), expected);
    let italian = ["--lang", "it", "(SOMMA(A1:B1;1))*VAL.ERRORE(1/0)"];
    assert_eq!(steps(&["A1=1,5"], &italian), expected);
}

#[test]
fn a_range_that_is_only_named_shows_fresh_values() {
    assert_eq!(steps(&["A1:A2==ROW()*2"], &["ROWS(A1:A2)"])[0], json!(["A1:A2", [[2], [4]]]));
    says(&["A1==A1", "A2=3"], &["ROWS(A1:A2)"], &["2 values: ?, 3.", "Result: 2"]);
}

#[test]
fn the_last_step_is_what_eval_gives() {
    let cells = ["A1==RAND()", "A2=={1,2}", "A3==A1+RAND()", "A4=={1,2}", "B4=x"];
    let formulas = [
        "5",
        "\"a\"",
        "-1",
        "{1,2}",
        "(3)",
        "Z9",
        "Z8:Z9",
        "RAND()+RAND()",
        "A1",
        "A2",
        "B2",
        "A3",
        "A4",
        "LAMBDA(x,x)",
        "(A1,A2)",
        "0.3-0.1-0.2",
        "IF(TRUE,)",
        "nobody",
    ];
    for formula in formulas {
        let last =
            |command| with_cells(&cells, &[command, "--json", "--seed", "7", formula]).json();
        assert_eq!(last("explain").last().unwrap()["value"], last("eval")[0], "{formula}");
    }
}

#[test]
fn what_is_long_is_abridged() {
    let sum = vec!["A1"; 2000].join("+");
    let endless = "LET(f,LAMBDA(f,n,IF(n<2,n,f(f,n-1)+f(f,n-2))),f(f,15))";
    for (formula, sentence) in [
        (&*sum, "Result: 2000"),
        ("SUM(A:A)", "1048576 values: 1, 2, 3,"),
        ("COUNTIF(A:XFD,\">0\")", "5000 cells match: A1, A2,"),
        ("REDUCE(0,A1:A5000,LAMBDA(sum,n,sum+n))", "The LAMBDA ran 5000 times"),
        (endless, "Result: 610"),
    ] {
        let text = says(&["A1:A5000==ROW()"], &[formula], &[sentence]);
        assert!(text.lines().count() < 700, "{formula}");
        assert!(text.lines().all(|line| line.chars().count() <= 100), "{formula}");
    }
}

#[test]
fn work_that_needs_the_range_cache_still_gets_its_result() {
    let args = ["--limit", "work=1e5", "SUM(COUNTIF(A1:A1000,A1:A1000))"];
    says(&["A1:A1000==ROW()"], &args, &["too much work", "Result: 1000"]);
    assert_eq!(steps(&["A1:A1000==ROW()"], &args), json!([[args[2], 1000]]));
}

#[test]
fn a_cells_text_cannot_steer_the_terminal() {
    let text = says(&["A1=a\x1b[2Jb\nc"], &["A1&\"\x07\""], &["\"a [2Jb c\""]);
    assert!(!text.contains(['\x1b', '\x07']));
}

#[test]
fn a_wrong_formula_or_a_cycle_is_a_failure() {
    for (formula, cause) in [("1+", "expected"), ("SUMM(1)", "SUM"), ("A1", "circular")] {
        let ran = with_cells(&["A1==A1+1"], &["explain", formula]);
        assert!(ran.status == 2 && ran.out.is_empty() && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn the_last_step_is_what_eval_gives_on_every_shared_case() {
    let cases = std::fs::read_to_string(test_data("cases/cases.jsonl")).unwrap();
    assert!(cases.lines().count() > 100);
    let mut failures = Vec::new();
    for case in cases.lines().map(|line| serde_json::from_str::<Json>(line).unwrap()) {
        let (lang, formula) = (case["lang"].as_str().unwrap(), case["formula"].as_str().unwrap());
        let typed = |(cell, value): (&String, &Json)| match value {
            Json::Object(_) => format!("{cell}=={}", value["formula"].as_str().unwrap()),
            Json::String(text) => format!("{cell}='{text}"),
            Json::Bool(b) if lang == "it" => {
                format!("{cell}={}", if *b { "VERO" } else { "FALSO" })
            }
            _ if lang == "it" => format!("{cell}={value}").replace('.', ","),
            _ => format!("{cell}={value}"),
        };
        let cells: Vec<_> = case["cells"].as_object().unwrap().iter().map(typed).collect();
        let (cells, formula): (Vec<_>, _) =
            (cells.iter().map(String::as_str).collect(), format!("={formula}"));
        let run = |command: &[&str]| {
            with_cells(&cells, &[command, &["--lang", lang, "--seed", "1", &formula]].concat())
        };
        let (eval, steps) = (run(&["eval", "--json"]), run(&["explain", "--json"]).json());
        let same = steps.last().map(|step| &step["value"]) == eval.json().first();
        if eval.status != 0 || !same || run(&["explain"]).status != 0 {
            failures.push(format!("{}: {}{}{:?}", case["id"], eval.out, eval.err, steps.last()));
        }
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
