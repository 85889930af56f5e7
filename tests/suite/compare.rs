//! `foglio compare`

use serde_json::{Value as Json, json};

use crate::sweep::shell;

/// With the secret in A1:D1 and the guess in A2:D2.
const LUIGIS_SUM: &str = "MIN(COUNTIF(A1:D1,1),COUNTIF(A2:D2,1))+MIN(COUNTIF(A1:D1,2),COUNTIF(A2:D2,2))\
    +MIN(COUNTIF(A1:D1,3),COUNTIF(A2:D2,3))+MIN(COUNTIF(A1:D1,4),COUNTIF(A2:D2,4))\
    +MIN(COUNTIF(A1:D1,5),COUNTIF(A2:D2,5))+MIN(COUNTIF(A1:D1,6),COUNTIF(A2:D2,6))";
const MISPLACED: &str =
    "4-SUM(ABS(COUNTIF(A1:D1,{1,2,3,4,5,6})-COUNTIF(A2:D2,{1,2,3,4,5,6})))/2-SUM(--(A1:D1=A2:D2))";

fn compare(line: &str) -> (i32, Json) {
    let ran = shell(&format!("compare {line} --json --seed 1"));
    assert_eq!(ran.json().len(), 1, "{}", ran.err);
    (ran.status, ran.json().remove(0))
}

fn two_right_formulas_are_equal(colours: u32) {
    let luigi = format!("{LUIGIS_SUM}-(A1=A2)-(B1=B2)-(C1=C2)-(D1=D2)");
    let equal = json!({ "equal": true, "tried": colours.pow(8), "inputs": null, "values": null });
    assert_eq!(compare(&format!("'{luigi}' '{MISPLACED}' --vary A1:D2=1..{colours}")), (0, equal));
}

#[test]
fn two_right_formulas_are_equal_on_three_colours() {
    two_right_formulas_are_equal(3);
}

#[test]
#[ignore = "long in a debug build"]
fn two_right_formulas_are_equal_on_all_1_679_616_pairs() {
    two_right_formulas_are_equal(6);
}

#[test]
fn luigis_sum_without_the_subtraction_fails_on_the_simplest_pair() {
    let ones = json!({ "A1": 1, "B1": 1, "C1": 1, "D1": 1, "A2": 1, "B2": 1, "C2": 1, "D2": 1 });
    for sample in ["", "--trials 100"] {
        let (status, line) =
            compare(&format!("'{LUIGIS_SUM}' '{MISPLACED}' --vary A1:D2=1..6 {sample}"));
        assert_eq!((status, &line["equal"]), (1, &json!(false)));
        assert_eq!((&line["inputs"], &line["values"]), (&ones, &json!([4, 0])));
    }
}

#[test]
fn a_counterexample_is_made_simple() {
    for (line, inputs) in [
        ("A1 'ABS(A1)' --vary A1=-50..50", json!({ "A1": -1 })),
        ("'A1*A1>1e18' FALSE --vary A1=0..1e12", json!({ "A1": 1_000_000_001 })),
        ("'A1>1000' 'A1>=1000' --vary A1=-1e12..1e12", json!({ "A1": 1000 })),
        ("'A1>B1' 'A1>=B1' --vary A1:B1=5..1e12", json!({ "A1": 5, "B1": 5 })),
        (
            "'COUNT(A1:B1)' 'COUNTA(A1:B1)' --vary A1:B1=,1,x,y --trials 99",
            json!({ "A1": null, "B1": "x" }),
        ),
    ] {
        assert_eq!(compare(line).1["inputs"], inputs, "{line}");
    }
}

#[test]
fn one_input_in_a_multitude_is_found_on_any_number_of_threads() {
    for threads in [1, 2, 8] {
        let found = json!({ "equal": false, "tried": 17_777, "inputs": { "A1": 17_777 }, "values": [true, false] });
        let line = format!("'MOD(A1,17777)=0' FALSE --vary A1=1..1e6 --threads {threads}");
        assert_eq!(compare(&line), (1, found));
    }
}

#[test]
fn a_sample_may_be_drawn_from_values_of_every_kind() {
    for values in [r#"FALSE,"",,a,b,-99..1e9"#, r#""",FALSE,-99..1e9,"#] {
        for numbers in ["3+7+11", "33+7+11+90+45+21+60+70+80+52+17+26"] {
            let line = format!("'A1&({numbers})' 'A1&({numbers})' --vary 'A1={values}' --trials 5");
            assert_eq!(compare(&line).0, 0, "{line}");
        }
    }
}

#[test]
fn it_says_whether_it_tried_every_input() {
    let ran = shell("compare 'A1*0.1*3' 'A1*0.3' --vary A1=1..99");
    assert_eq!((ran.status, ran.out.as_str()), (0, "Equal on every input: all 99 were tried.\n"));
    let ran = shell("compare 'A1+B1' 'B1+A1' --vary A1:B1=1..1e15 --trials 500");
    assert_eq!(
        (ran.status, ran.out.as_str()),
        (0, "Equal on a sample of 500 inputs. Others may differ.\n")
    );
}

#[test]
fn empty_cells_are_named_in_words() {
    let ran = shell("compare 'COUNTA(A1:B2,C1)' 0 --vary C1=,1 --vary A1:B2=,x");
    assert!(
        ran.out.starts_with("Different with C1 empty, B2=\"x\", the rest of A1:B2 empty\n"),
        "{}",
        ran.out
    );
}

#[test]
fn kinds_sizes_and_errors_are_told_apart() {
    for pair in [
        "1 TRUE",
        "1 '\"1\"'",
        "'{1,1}' '{1;1}'",
        "'{1,2}' '{1,3}'",
        "1/0 'NA()'",
        "'A:A+1' 'B:B+1'",
    ] {
        assert_eq!(compare(&format!("{pair} --vary A9=0..1")).0, 1, "{pair}");
    }
    for pair in ["1/0 'A9/0'", "'A:A*2' 'A:A+A:A'"] {
        assert_eq!(compare(&format!("{pair} --vary A9=0..1")).0, 0, "{pair}");
    }
}

#[test]
fn a_formula_without_a_value_is_a_failure_not_a_difference() {
    for line in ["'SUMM(A1)' A1", "B1 A1 --set B1==B1"] {
        let ran = shell(&format!("compare {line} --vary A1=1..2"));
        assert!(ran.status == 2 && ran.out.is_empty() && !ran.err.is_empty(), "{line}");
    }
}
