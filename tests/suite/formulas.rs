//! The tables in `tests/formulas`, and the example of every function.
//!
//! A table's lines are `REF := what to type`, `FORMULA => value`, `lang it`, `locale de`, or a
//! `# comment`. An empty line starts a new English workbook. The value is spelt as in an English
//! formula. Its numbers must agree to 12 digits or, after a `~`, to the last decimal written.
//! `! words` wants a refusal whose message has those words. The clock stands at noon on
//! 31 January 2026.

use foglio::{Lang, Options, Value, Workbook};

use crate::common::{files_in, foglio, project};

fn agree(got: &Value, want: &Value, within: Option<f64>) -> bool {
    match (got, want) {
        (Value::Number(a), Value::Number(b)) => (a - b).abs() <= within.unwrap_or(1e-12 * b.abs()),
        (Value::Array(a), Value::Array(b)) => {
            let mut pairs = a.iter().flatten().zip(b.iter().flatten());
            (a.len(), a[0].len()) == (b.len(), b[0].len())
                && pairs.all(|(a, b)| agree(a, b, within))
        }
        _ => got == want,
    }
}

/// Half a unit in the last place of the most precise number in `text`.
fn half_unit(text: &str) -> f64 {
    let place = |number: &str| {
        let (mantissa, exponent) = number.split_once(['E', 'e']).unwrap_or((number, "0"));
        exponent.parse().unwrap_or(0)
            - mantissa.split_once('.').map_or(0, |(_, decimals)| decimals.len() as i32)
    };
    0.5001 * 10f64.powi(text.split(['{', ',', ';', '}']).map(place).min().unwrap())
}

/// What is wrong, if anything.
fn check(workbook: &mut Workbook, formula: &str, want: &str) -> Option<String> {
    let got = workbook.eval(formula);
    let right = match (want.strip_prefix("! "), &got) {
        (Some(words), Err(error)) => error.to_string().contains(words),
        (None, Ok(value)) => {
            let wanted = Workbook::new().eval(want.trim_start_matches('~')).expect(want);
            agree(value, &wanted, want.strip_prefix('~').map(half_unit))
        }
        _ => false,
    };
    let got = got.map_or_else(|error| error.to_string(), |value| format!("{value:?}"));
    (!right).then(|| format!("{formula} gave {got}, not {want}"))
}

fn workbook(options: Options) -> Workbook {
    Workbook::new_with(&options.seed(1).now(46053.5))
}

#[test]
fn tables() {
    let (mut faults, mut checked) = (Vec::new(), 0);
    for file in files_in(&project("tests/formulas")) {
        let mut book = workbook(Options::new());
        for (line, number) in std::fs::read_to_string(&file).unwrap().lines().zip(1..) {
            let place = format!("{}:{number}", file.file_name().unwrap().display());
            if line.starts_with("# ") {
                continue;
            } else if line.is_empty() {
                book = workbook(Options::new());
            } else if line == "lang it" {
                book = workbook(Options::new().lang(Lang::It));
            } else if let Some(name) = line.strip_prefix("locale ") {
                book = workbook(Options::new().locale(name.parse().unwrap()));
            } else if let Some((formula, want)) = line.rsplit_once(" => ") {
                if let Some(fault) = check(&mut book, formula, want) {
                    faults.push(format!("{place}: {fault}"));
                }
                checked += 1;
            } else {
                let (reference, typed) = line.split_once(" :=").expect(&place);
                book.enter(reference, typed.strip_prefix(' ').unwrap_or(typed)).expect(&place);
            }
        }
    }
    assert!(checked > 0 && faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn examples() {
    let functions = foglio(&["functions", "--json"]).json();
    let fault = |function: &serde_json::Value| {
        let [name, example, result] =
            ["name", "example", "result"].map(|key| function[key].as_str().unwrap());
        assert!(example.contains(&format!("{name}(")), "the example of {name} does not call it");
        let mut book = workbook(Options::new());
        book.enter("A1", function["cells"].as_str().unwrap()).unwrap();
        check(&mut book, example, result)
    };
    let faults: Vec<_> = functions.iter().filter_map(fault).collect();
    assert!(!functions.is_empty() && faults.is_empty(), "\n{}", faults.join("\n"));
}
