//! `foglio seek`

use crate::sweep::shell;

/// Seeks with A1, from `start`, and gives whether it found something, and the input.
fn seek(formula: &str, to: &str, start: &str) -> (bool, f64) {
    let ran = shell(&format!("seek '{formula}' --to {to} --by A1 --set A1={start} --json"));
    let line = &ran.json()[0];
    let found = line["found"].as_bool().unwrap();
    assert_eq!(ran.status, i32::from(!found), "{formula}: {}", ran.err);
    (found, line["input"].as_f64().unwrap())
}

#[test]
fn the_rate_at_which_npv_is_zero_is_irr() {
    let flows = ["-70000,12000,15000,18000,21000,26000", "-1e9,2e8,3e8,4e8", "-100,50,50", "-1,9"];
    for flows in flows {
        let irr = shell(&format!("eval 'IRR({{{flows}}})'")).out.trim().parse::<f64>().unwrap();
        for start in ["", "0.1", "5"] {
            let (found, rate) = seek(&format!("NPV(A1,{flows})"), "0", start);
            assert!(found && (rate - irr).abs() < 1e-7, "{flows} from {start}: {rate}, not {irr}");
        }
    }
    // Microsoft's example for IRR gives 8.66%.
    assert_eq!((seek(&format!("NPV(A1,{})", flows[0]), "0", "").1 * 1e4).round(), 866.0);
}

#[test]
fn solutions_are_found_past_gaps_poles_and_flat_stretches() {
    for (formula, to, start, solution) in [
        ("A1*2", "10", "", 5.0),
        ("A1*3", "-6e12", "1", -2e12),
        ("A1*1e12", "5", "", 5e-12),
        ("A1^2", "9", "1", 3.0),
        ("A1^2", "9", "-1", -3.0),
        ("SQRT(A1)", "1%", "5", 0.0001),
        ("SQRT(A1-1000)", "3", "", 1009.0),
        ("1/A1", "1000", "1", 0.001),
        ("MAX(0,A1-500)", "25", "", 525.0),
        ("A1+30", "2026-03-02", "", 46053.0),
        // A hump is no pole.
        ("A1^3-3*A1", "-18", "1.5", -3.0),
        ("A1^3", "0", "7", 0.0),
    ] {
        assert_eq!(seek(formula, to, start), (true, solution), "{formula} to {to}");
    }
    let (found, touched) = seek("(A1-3)^2", "0", "10");
    assert!(found && (touched - 3.0).abs() < 1e-6, "{touched}");
}

#[test]
fn what_has_no_solution_is_not_given_one() {
    for (formula, to, reason) in [
        ("NPV(A1,100,200,300)", "0", "no value of Sheet1!A1 that was tried"),
        ("NPV(A1,100,125)", "0", "only -2.25 reaches the goal"),
        ("100+NPV(A1,50)", "0", "only -1.5 reaches the goal"),
        ("NPV(A1,100,200,300,400)", "0", "grows without bound"),
        ("1e6+NPV(A1,100,200,300)", "1e6", "no value of"),
        ("A1^2+0.001", "0", "no value of"),
        ("1/A1", "0", "no value of"),
        ("EXP(A1)", "0", "no value of"),
        ("INT(A1)", "2.5", "jumps past the goal"),
        ("B1+1", "5", "does not change with Sheet1!A1"),
        ("A1&\"x\"", "5", "gives no number"),
    ] {
        let ran = shell(&format!("seek '{formula}' --to {to} --by A1 --set A1=0.1"));
        assert!(ran.status == 1 && ran.out.contains(reason), "{formula}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn only_one_number_can_be_changed() {
    for wrong in ["--by A1:A2", "--by A1 --set A1==5", "--by A1 --set A1=x"] {
        let ran = shell(&format!("seek A1 --to 1 {wrong}"));
        assert!(ran.status == 2 && ran.err.contains("must be one cell"), "{wrong}: {}", ran.err);
    }
    assert!(shell("seek A1 --to many --by A1").err.contains("--to many: give a number"));
    assert!(shell("seek 'A1*{1,2}' --to 1 --by A1").err.contains("gives an array"));
    assert!(shell("seek B1 --to 1 --by A1 --set B1==B1+A1").err.contains("circular"));
}

#[test]
fn it_speaks_italian() {
    let ran = shell("seek --lang it 'RADQ(A1)' --to 1,5 --by A1");
    assert_eq!(ran.out, "A1 = 2,25 dà 1,5\n");
}
