use std::panic::{AssertUnwindSafe, catch_unwind};

use super::generate::{Dice, VALUES, furnished};
use crate::functions::FUNCTION_TABLE;
use crate::syntax::{Cell, Printer};
use crate::{Lang, Limits, Options, Value, Workbook};

/// A release build has the time for many more cases.
const TIMES: u64 = if cfg!(debug_assertions) { 1 } else { 20 };

/// The first cell in which two results of one size differ.
fn difference(a: &Value, b: &Value) -> Option<String> {
    let (Value::Array(a), Value::Array(b)) = (a, b) else {
        return (a != b).then(|| format!("{a:?}, {b:?}"));
    };
    let place = a.iter().flatten().zip(b.iter().flatten()).position(|(a, b)| a != b)?;
    let (row, col) = (place / a[0].len(), place % a[0].len());
    Some(format!(
        "{}: {:?}, {:?}",
        Cell { sheet: 0, col: col as u16, row: row as u32 },
        a[row][col],
        b[row][col]
    ))
}

#[test]
fn printing_then_parsing_gives_the_same_tree() {
    let english = furnished(Options::new());
    let mut italian = Workbook::new_with(&Options::new().lang(Lang::It));
    italian.engine.book = english.book().clone();
    let mut dice = Dice::new(1);
    for _ in 0..2000 * TIMES {
        let (text, at) = (
            dice.formula(3),
            Cell { sheet: 0, col: dice.below(9) as u16, row: dice.below(9) as u32 },
        );
        let tree = english.parse_at(&text, at).unwrap_or_else(|error| panic!("{text}: {error}"));
        for book in [&english, &italian] {
            let printed = book.book().printer(at, book.lang()).print(&tree);
            assert!(
                book.parse_at(&printed, at).is_ok_and(|again| again == tree),
                "{text} became {printed}"
            );
        }
        let stored = Printer { stored: Some(|_| "_xlfn."), ..english.book().printer(at, Lang::En) }
            .print(&tree);
        assert!(
            english.parse_at(&stored, at).is_ok_and(|again| again == tree),
            "{text} is stored as {stored}"
        );
    }
}

#[test]
fn a_formula_moved_with_its_inputs_gives_the_same_value() {
    let (mut dice, mut compared) = (Dice::new(2), 0);
    let knows_its_place = [
        "ROW", "COLUMN", "CELL", "OFFSET", "INDIRECT", "RAND", "FORMULA", "@", "#", "$", "!",
        "Sales", "Rate",
    ];
    while compared < 300 * TIMES {
        let formula = format!("=INDEX({},1,1)", dice.formula(2));
        let whole_rows =
            formula.as_bytes().windows(2).any(|pair| pair[0] == b':' && pair[1].is_ascii_digit());
        if whole_rows || knows_its_place.iter().any(|word| formula.contains(word)) {
            continue;
        }
        let (down, right) = (10 + dice.below(900) as u32, 10 + dice.below(900) as u16);
        let mut book = furnished(Options::new().limits(modest()));
        let (here, there) =
            (Cell { sheet: 0, col: 6, row: 0 }, Cell { sheet: 0, col: 6 + right, row: down });
        let inputs = book.get("A1:D6").unwrap();
        book.set(&Cell { col: right, ..there }.to_string(), inputs).unwrap();
        let moved =
            book.book().printer(there, Lang::En).print(&book.parse_at(&formula, here).unwrap());
        book.enter("G1", &formula).unwrap();
        book.enter(&there.to_string(), &format!("={moved}")).unwrap();
        assert_eq!(
            book.get("G1").ok(),
            book.get(&there.to_string()).ok(),
            "{formula}, moved to {there}"
        );
        compared += 1;
    }
}

/// Limits that a test reaches quickly. A function that ignores them hangs the test.
pub fn modest() -> Limits {
    Limits { array: 20_000, work: 200_000, depth: 100, ..Limits::default() }
}

#[test]
fn no_function_panics_or_hangs_on_any_mix_of_arguments() {
    let (mut book, mut dice, mut panics) =
        (furnished(Options::new().limits(modest())), Dice::new(3), Vec::new());
    let others = [
        "",
        "A1:C4",
        "B2:B4",
        "B2",
        "Z9",
        "B:B",
        "A:XFD",
        "2:2",
        "(A1,B2:C3)",
        "LAMBDA(x,x)",
        "LAMBDA(x,y,x)",
        "SUM",
        "OFFSET(A1,{0,1},0)",
    ];
    for function in
        FUNCTION_TABLE.names.signatures.iter().filter(|f| !matches!(f.name, "LET" | "LAMBDA"))
    {
        for round in 0..120 * TIMES {
            // Many functions get past their checks only with plain numbers.
            let pool = |dice: &mut Dice| match (round % 3, dice.below(4)) {
                (0, 0) => &others[..],
                (0, _) | (1, 0) => VALUES,
                (1, _) => &VALUES[..6],
                _ => &VALUES[..20],
            };
            let count = dice.arity(function);
            let args: Vec<_> = (0..count)
                .map(|_| {
                    let pool = pool(&mut dice);
                    dice.pick(pool)
                })
                .collect();
            let formula = format!("{}({})", function.name, args.join(","));
            if catch_unwind(AssertUnwindSafe(|| book.eval(&formula))).is_err() {
                panics.push(formula);
                break;
            }
        }
    }
    assert!(panics.is_empty(), "{panics:#?}");
}

#[test]
fn one_thread_equals_many() {
    let columns = [
        ("A", "=RANDBETWEEN(1,50)"),
        ("B", "=RAND()*A1"),
        ("C", "=SUM(B$1:B1)"),
        ("D", "=COUNTIF(A$1:A1,A1)&\"-\"&COUNTIF(B:B,\">\"&B1)"),
        ("E", "=IF(A1>25,F1,SUMIF(A:A,A1,B:B))"),
        ("F", "=F2+C1"),
    ];
    let all = |threads| {
        let mut book = Workbook::new_with(&Options::new().seed(5).threads(threads));
        columns
            .iter()
            .for_each(|(col, formula)| book.enter(&format!("{col}1:{col}9000"), formula).unwrap());
        book.get("A1:F9000").unwrap()
    };
    let one = all(1);
    for threads in [2, 4] {
        assert_eq!(difference(&one, &all(threads)), None);
    }
}

#[test]
fn a_total_that_the_work_limit_cut_short_is_not_remembered() {
    let mut book = Workbook::new_with(&Options::new().limits(Limits { work: 1500, ..modest() }));
    book.set("A1:B1000", 0.5).unwrap();
    assert!(book.eval("SUM(A1:A1000)+SUM(B1:B1000)").is_err());
    assert_eq!(book.eval("SUM(B1:B1000)").unwrap(), Value::Number(500.0));
}
