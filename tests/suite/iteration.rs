//! Cycles in a file that asks for iteration, against a solver that knows nothing of foglio.

use foglio::{ErrorKind, Limits, Options, Value, Workbook};

use crate::fixture::Parts;

/// A file of one sheet. A cell is its address, its formula if it has one, and its saved value.
fn file(rounds: u32, threshold: f64, cells: &[(&str, &str, &str)]) -> Vec<u8> {
    let row_of = |at: &str| at[1..].parse::<u32>().unwrap();
    let mut cells = cells.to_vec();
    cells.sort_by_key(|cell| (row_of(cell.0), cell.0));
    let mut rows = String::new();
    for row in cells.chunk_by(|a, b| row_of(a.0) == row_of(b.0)) {
        rows += &format!(r#"<row r="{}">"#, row_of(row[0].0));
        for (at, formula, saved) in row {
            let tag = |tag, text: &str| match text {
                "" => String::new(),
                _ => format!("<{tag}>{}</{tag}>", text.replace('<', "&lt;")),
            };
            rows += &format!(r#"<c r="{at}">{}{}</c>"#, tag("f", formula), tag("v", saved));
        }
        rows += "</row>";
    }
    let settings =
        format!(r#"<calcPr iterate="1" iterateCount="{rounds}" iterateDelta="{threshold}"/>"#);
    Parts::with_rows(&rows).replacing("xl/workbook.xml", "<calcPr/>", &settings).zip()
}

fn open(bytes: Vec<u8>) -> Workbook {
    Workbook::from_bytes(bytes, &Options::new().seed(1)).unwrap()
}

fn number(book: &mut Workbook, at: &str) -> f64 {
    book.get(at).unwrap().as_number().unwrap()
}

fn saved_and_opened(book: &mut Workbook) -> Workbook {
    let folder = tempfile::tempdir().unwrap();
    book.save(folder.path().join("book.xlsx")).unwrap();
    Workbook::open(folder.path().join("book.xlsx")).unwrap()
}

#[test]
fn a_grid_equals_a_plain_solver_round_for_round() {
    const SIDE: usize = 6;
    let name = |row: usize, col: usize| format!("{}{}", char::from(b'A' + col as u8), row + 1);
    let places = || (1..=SIDE).flat_map(|row| (1..=SIDE).map(move |col| (row, col)));
    let (mut grid, mut cells) = ([[0.0; SIDE + 2]; SIDE + 2], Vec::new());
    for (row, col) in places() {
        grid[row][col] = (row * 7 + col * 3) as f64 % 5.0;
        let near = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)];
        let formula = format!("({})/4+1", near.map(|(row, col)| name(row, col)).join("+"));
        cells.push((name(row, col), formula, grid[row][col].to_string()));
    }
    let cells: Vec<_> =
        cells.iter().map(|(a, b, c)| (a.as_str(), b.as_str(), c.as_str())).collect();
    for rounds in 1.. {
        let mut change: f64 = 0.0;
        for (r, c) in places() {
            let next =
                (grid[r - 1][c] + grid[r + 1][c] + grid[r][c - 1] + grid[r][c + 1]) / 4.0 + 1.0;
            change = change.max((next - std::mem::replace(&mut grid[r][c], next)).abs());
        }
        // Once a round moves nothing by the threshold, more rounds are allowed and not taken.
        let is_settled = change < 0.01;
        let mut book = open(file(if is_settled { 999 } else { rounds }, 0.01, &cells));
        for (row, col) in places() {
            assert_eq!(number(&mut book, &name(row, col)), grid[row][col], "round {rounds}");
        }
        if is_settled {
            assert!(rounds > 20);
            break;
        }
    }
}

#[test]
fn cycles_that_feed_each_other_share_their_rounds() {
    // B1 stands before the counter and adds up 0 to 99; B3 stands after it and adds up 1 to 100.
    let cells = [("B1", "B1+A2", ""), ("A2", "A2+1", ""), ("B3", "B3+A2", ""), ("A1", "B3*2", "")];
    for first in ["A1", "B1", "A2", "B3"] {
        let mut book = open(file(100, 0.001, &cells));
        book.get(first).unwrap();
        let values = ["B1", "A2", "B3", "A1"].map(|at| number(&mut book, at));
        assert_eq!(values, [4950.0, 100.0, 5050.0, 10100.0], "{first} first");
    }
}

#[test]
fn a_cycle_may_be_switched_on_by_another_or_pass_through_a_computed_reference() {
    let mut book = open(file(
        500,
        1e-12,
        &[
            ("A2", "0.1*A3", ""),
            ("A3", "1000+A2", ""),
            ("B1", "IF(A3>1111,0.2*B2,0)", ""),
            ("B2", "1000+B1", ""),
            ("C1", "1000+0.5*OFFSET(C3,-1,0)", ""),
            ("C2", "INDIRECT(\"C\"&amp;1)", ""),
        ],
    ));
    for (at, right) in [("A3", 1000.0 / 0.9), ("B2", 1000.0 / 0.8), ("C2", 2000.0)] {
        assert!((number(&mut book, at) - right).abs() < 1e-9, "{at}");
    }
}

#[test]
fn a_settled_cycle_keeps_its_saved_values_while_a_counter_moves_on() {
    let cells = [
        ("A1", "", "1"),
        ("B1", "A1+B1/2", "1.9999"),
        ("C1", "B1*1000", "5"),
        ("D1", "D1+1", "7"),
        ("E1", "", "1"),
    ];
    let mut book = open(file(10, 0.001, &cells));
    book.set("E1", 2).unwrap();
    assert_eq!(["B1", "C1", "D1"].map(|at| number(&mut book, at)), [1.9999, 1.9999 * 1000.0, 17.0]);

    // An edit is followed however little it moves the cycle, and leaves the counter alone.
    book.set("A1", 1.0001).unwrap();
    assert_eq!(["B1", "D1"].map(|at| number(&mut book, at)), [1.0001 + 1.9999 / 2.0, 17.0]);
    let mut book = open(file(10, 0.001, &cells));
    book.set("A1", 1.0001).unwrap();
    assert!(number(&mut book, "B1") > 2.0);
}

#[test]
fn a_second_calculation_changes_nothing() {
    let cells = [("A1", "A2*3", ""), ("A2", "0.1*(A2+A3)", ""), ("A3", "1000+A2", "")];
    let mut first = open(file(100, 0.001, &cells));
    let mut second = saved_and_opened(&mut first);
    assert!((number(&mut first, "A2") - 125.0).abs() < 0.001);
    assert_eq!(second.get("A1:A3").unwrap(), first.get("A1:A3").unwrap());
}

#[test]
fn a_placeholder_is_no_settled_value() {
    let bytes = Parts::unzip(&file(100, 0.001, &[("A1", "0.0001+A1/2", "0")])).replacing(
        "xl/workbook.xml",
        "<calcPr ",
        r#"<calcPr fullCalcOnLoad="1" "#,
    );
    assert_eq!(number(&mut open(bytes.zip()), "A1"), 0.0001);
}

#[test]
fn each_round_draws_its_own_random_numbers() {
    let mut book = open(file(1000, 0.0, &[("A1", "A1+RAND()", ""), ("A2", "MAX(A2,RAND())", "")]));
    // The sum of 1,000 draws has a spread of 9, and the largest is below 0.99 once in 23,000.
    assert!((number(&mut book, "A1") - 500.0).abs() < 45.0);
    assert!(number(&mut book, "A2") > 0.99);
}

#[test]
fn a_spill_follows_a_cycle_and_can_be_part_of_one() {
    let mut book = open(file(100, 1e-9, &[("A1", "2+A1/2", ""), ("E1", "SUM(C2:C9)", "")]));
    book.enter("C1", "=SEQUENCE(ROUND(A1,0))").unwrap();
    assert_eq!(book.get("E1").unwrap(), Value::Number(9.0));
    book.enter("G1", "={1;1}+G2/2").unwrap();
    assert!((number(&mut book, "G2") - 2.0).abs() < 1e-8);
}

#[test]
fn cells_that_pass_a_limit_take_no_rounds_from_the_others() {
    let costly = ["B1", "B2", "B3", "B4"].map(|at| (at, "A1+SUM(SEQUENCE(5000))", ""));
    let cells = [&[("A1", "A1+1", ""), ("A5", "A5+1", "")], &costly[..]].concat();
    let mut limits = Limits::default();
    limits.work = 1000;
    let options = Options::new().limits(limits);
    let mut book = Workbook::from_bytes(file(2, 0.001, &cells), &options).unwrap();
    assert_eq!([number(&mut book, "A1"), number(&mut book, "A5")], [2.0, 2.0]);
    assert_eq!(book.get("B4").unwrap_err().kind(), ErrorKind::Limit);
}
