//! What the engine promises of any workbook, with its speed-ups and without.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use foglio::{ErrorKind, ErrorValue, Limits, Options, Value, Workbook};

use crate::fixture::Parts;

/// A fast workbook and a plain one, with these cells typed in turn.
fn both(cells: &[(&str, &str)]) -> [Workbook; 2] {
    [false, true].map(|plain| {
        let mut book = Workbook::new_with(&Options::new().seed(1).plain(plain));
        cells.iter().for_each(|(at, typed)| book.enter(at, typed).unwrap());
        book
    })
}

#[track_caller]
fn check(book: &mut Workbook, formula: &str, right: &str) {
    assert_eq!(book.eval(formula).unwrap().to_string(), right, "{formula}");
}

#[test]
fn calls_that_differ_only_in_their_function_are_told_apart() {
    for mut book in both(&[("A1:A300", "x"), ("B1:B300", "=ROW()")]) {
        check(&mut book, "INDEX(GROUPBY(A1:A300,B1:B300,SUM),1,2)", "45150");
        check(&mut book, "INDEX(GROUPBY(A1:A300,B1:B300,AVERAGE),1,2)", "150.5");
    }
}

#[test]
fn a_typed_formula_works_on_whole_ranges_wherever_they_stand() {
    let cells = [
        ("A1:A2", "=1"),
        ("C1", "=SUM(ROW(A1:A5))"),
        ("C2", "=SUM(COLUMN(INDIRECT(\"A:D\")))"),
        ("C3", "=AND(ISFORMULA(A1:A3))"),
        ("C4", "=SUM(AGGREGATE(14,6,A1:A2,A1:A2))"),
    ];
    for mut book in both(&cells) {
        check(&mut book, "C1:C4", "{15;10;FALSE;2}");
        book.define_name("Input", "Sheet1!$A$1").unwrap();
        book.enter("E1", "=Input*2").unwrap();
        check(&mut book, "E1:E2", "{2;0}");
        book.define_name("Input", "Sheet1!$A$1:$A$2").unwrap();
        check(&mut book, "E1:E2", "{2;2}");
        book.define_name("Stretches", "OFFSET(Sheet1!$A$1,0,0,{1;2})").unwrap();
        book.enter("F1", "=SUM(Stretches)").unwrap();
        check(&mut book, "F1:F2", "{1;2}");
    }
}

#[test]
fn a_spill_reaches_whatever_read_its_area_too_early() {
    let cells = [
        ("A1", "=INDIRECT(\"H2\")"),
        ("A2", "=SEQUENCE(1,OFFSET(G1,1,1))"),
        // Before H2 is spilled into, this reads itself.
        ("A3", "=OFFSET(A3,H2,0)"),
        ("A4", "=SUM(INDIRECT(\"B\"&2))"),
        ("A5", "7"),
        ("H1", "=SEQUENCE(3)"),
    ];
    for mut book in both(&cells) {
        check(&mut book, "A1:B4", "{2,0;1,2;7,0;2,0}");
    }
}

#[test]
fn a_spill_that_has_shrunk_closes_no_cycle() {
    for mut book in both(&[("B1", "3"), ("A1", "=IF(B1=3,SEQUENCE(3),A3+5)")]) {
        check(&mut book, "A1:A3", "{1;2;3}");
        book.set("B1", 1).unwrap();
        check(&mut book, "A1:A3", "{5;0;0}");
        book.enter("A1", "=SEQUENCE(3)+A2").unwrap();
        assert_eq!(book.get("A1").unwrap_err().kind(), ErrorKind::Cycle);
    }
}

#[test]
fn two_spills_whose_first_tries_close_a_cycle_still_settle() {
    // The sequence is wide only while the other spill is not there, and only then does that read it.
    for reader in ["A1", "F1"] {
        let below = reader.replace('1', "2");
        let formula = format!("=SEQUENCE(1,2-{below})");
        for mut book in both(&[("D2", "1"), (reader, "=D1:D2"), ("C1", &formula)]) {
            check(&mut book, "C1:D1", "{1,0}");
            check(&mut book, &format!("{reader}#"), "{0;1}");
        }
    }
}

#[test]
fn two_long_columns_that_need_each_other_are_a_cycle_and_no_hang() {
    for first in ["A1", "A600", "B300"] {
        for mut book in both(&[("A1:A600", "=B1+SUM(B$1:B1)"), ("B1:B600", "=MIN(A$1:A$600)")]) {
            book.set_deadline(Some(Instant::now() + Duration::from_secs(120)));
            assert_eq!(book.get(first).unwrap_err().kind(), ErrorKind::Cycle);
            assert_eq!(book.calculate_all().unwrap_err().kind(), ErrorKind::Cycle);
        }
    }
}

#[test]
fn a_range_feeds_a_cycle_only_if_one_of_its_readers_is_on_it() {
    let mut book = Workbook::new_with(&Options::new().keep_going(true));
    for (at, typed) in [
        ("A1", "=SUM(B1:B2)"),
        ("B1:B2", "=A$1+5"),
        ("C1:C2", "=SUM(B$1:B$2)+ROW()"),
        ("D1:D2", "=SUM(C$1:C$2)*ROW()"),
    ] {
        book.enter(at, typed).unwrap();
    }
    check(&mut book, "CONCAT(A1:D2)", "0013026");
}

#[test]
fn a_mask_that_let_names_gives_what_it_would_in_place() {
    // Each key from 0 to 99 stands in three rows, whose numbers are 100 apart.
    let cells = [
        ("A1:A300", "=MOD(ROW(),100)"),
        ("B1:B300", "=ROW()"),
        ("C1:C300", "=LET(mine,A$1:A$300=A1,SUM(FILTER(B$1:B$300,mine))/SUM(--mine))"),
        ("D1:D300", "=LET(mine,A$1:A$300=A1,late,mine*(B$1:B$300>150),MATCH(1,late,0))"),
        ("E1:E300", "=LET(mine,A$1:A$300=A1,ROWS(mine)+INDEX(mine,7)+SUM(1-mine))"),
    ];
    for mut book in both(&cells) {
        check(&mut book, "SUM(C1:C300)", "45150");
        check(&mut book, "SUM(D1:D300)", "60150");
        check(&mut book, "SUM(E1:E300)", "179103");
        book.enter("B300", "=NA()").unwrap();
        check(&mut book, "SUM(ISNA(C1:C300)*ROW(C1:C300))", "600");
        check(&mut book, "SUM(D1:D300)", "60150");
    }
}

#[test]
fn a_recursion_through_a_comparison_costs_no_more_than_its_depth() {
    for step in ["SUM(--(again(again,n-1)>0))+n", "LET(test,again(again,n-1)>0,test+n)"] {
        let formula = format!("LET(f,LAMBDA(again,n,IF(n=0,1,{step})),f(f,100))");
        both(&[]).iter_mut().for_each(|book| check(book, &formula, "101"));
    }
}

#[test]
fn a_lone_star_finds_empty_text_however_often_it_is_asked() {
    for mut book in both(&[("A70", "'"), ("B1:B99", "=MATCH(REPT(\"*\",ROW()),A:A,0)")]) {
        check(&mut book, "COUNTIF(B:B,70)", "99");
    }
}

#[test]
fn of_two_spills_that_cross_the_first_entered_has_the_room() {
    for mut book in both(&[("D1", "1"), ("B1", "=SEQUENCE(D1)"), ("A2", "={7,8,9}")]) {
        check(&mut book, "A2:C2", "{7,8,9}");
        book.set("D1", 2).unwrap();
        check(&mut book, "A2:C2", "{#SPILL!,2,0}");
        book.set("D1", 1).unwrap();
        check(&mut book, "A2:C2", "{7,8,9}");
    }
}

#[test]
fn a_conditional_total_needs_only_the_cells_that_match() {
    let cells = [
        ("A1:A200", "=ROW()"),
        ("B1", "1"),
        ("B2:B200", "=SUMIFS(B:B,A:A,A2-1)+1"),
        ("B201", "=SUMIFS(B:B,A:A,\">198\",B:B,\">0\")"),
        ("C1", "=SUMIF(A:A,1,C:C)"),
    ];
    for mut book in both(&cells) {
        check(&mut book, "B201", "399");
        assert_eq!(book.get("C1").unwrap_err().kind(), ErrorKind::Cycle);
    }
}

#[test]
fn a_name_is_not_calculated_again_for_each_use() {
    let [mut book, _] = both(&[("A1", "=1")]);
    book.define_name("Level_0", "Sheet1!$A$1").unwrap();
    for level in 1..=45 {
        let lower = format!("Level_{}", level - 1);
        book.define_name(&format!("Level_{level}"), &format!("{lower}+{lower}")).unwrap();
    }
    assert_eq!(book.eval("Level_45").unwrap(), Value::Number(2f64.powi(45)));
    book.set("A1", 2).unwrap();
    assert_eq!(book.eval("Level_45").unwrap(), Value::Number(2f64.powi(46)));

    // But a name that depends on its cell or on chance has a value for each.
    book.define_name("Here", "ROW()*1").unwrap();
    book.define_name("Draw", "RAND()*1").unwrap();
    book.enter("B1:B3", "=SUM(Here)").unwrap();
    check(&mut book, "B1:B3", "{1;2;3}");
    check(&mut book, "Draw=Draw", "FALSE");
}

#[test]
fn a_data_table_draws_anew_for_each_cell() {
    let rows = r#"<row r="1"><c r="B1"><f>RAND()</f></c></row>
        <row r="2"><c r="B2"><f t="dataTable" ref="B2:B9" r1="D1"/></c></row>"#;
    let mut book = Workbook::from_bytes(Parts::with_rows(rows).zip(), &Options::new()).unwrap();
    check(&mut book, "ROWS(UNIQUE(B1:B9))", "9");
}

#[test]
fn what_cannot_be_calculated_goes_back_to_its_saved_value() {
    let rows =
        r#"<row r="1"><c r="A1"><v>0</v></c><c r="B1"><f>IF(A1,Macro(),5)</f><v>42</v></c></row>"#;
    let mut book = Workbook::from_bytes(Parts::with_rows(rows).zip(), &Options::new()).unwrap();
    check(&mut book, "B1", "5");
    book.set("A1", 1).unwrap();
    check(&mut book, "B1", "42");
}

#[test]
fn a_new_sheet_reaches_the_formulas_that_can_tell() {
    for mut book in both(&[("A1", "=SHEETS()"), ("A2", "=ISREF(INDIRECT(\"Two!A1\"))")]) {
        check(&mut book, "A1:A2", "{1;FALSE}");
        book.add_sheet("Two").unwrap();
        check(&mut book, "A1:A2", "{2;TRUE}");
    }
}

#[test]
fn randbetween_keeps_to_its_bounds() {
    let [mut book, _] = both(&[]);
    for (bounds, extremes) in
        [("1,6", "{1,6}"), ("-3,-1", "{-3,-1}"), ("0.2,2.9", "{1,2}"), ("4,4", "{4,4}")]
    {
        book.enter("A1:A500", &format!("=RANDBETWEEN({bounds})")).unwrap();
        check(&mut book, "HSTACK(MIN(A:A),MAX(A:A))", extremes);
        check(&mut book, "SUM(MOD(A1:A500,1))", "0");
    }
    check(&mut book, "RANDBETWEEN(2,1)", "#NUM!");
    check(&mut book, "RANDBETWEEN(\"x\",1)", "#VALUE!");
}

/// Pearson's statistic of some counts that should all be the same.
fn chi_squared(counts: &[f64]) -> f64 {
    let expected = counts.iter().sum::<f64>() / counts.len() as f64;
    counts.iter().map(|count| (count - expected).powi(2) / expected).sum()
}

#[test]
fn randbetween_is_fair_from_cell_to_cell_and_from_seed_to_seed() {
    let [mut book, _] = both(&[("A1:B3600", "=RANDBETWEEN(1,6)")]);
    let (mut beside, mut below, mut by_seed) = ([0.0; 36], [0.0; 36], [0.0; 6]);
    let face = |book: &mut Workbook, column: char, row: u32| {
        book.get(&format!("{column}{row}")).unwrap().as_number().unwrap() as usize - 1
    };
    for row in 1..=3600 {
        beside[face(&mut book, 'A', row) * 6 + face(&mut book, 'B', row)] += 1.0;
    }
    for row in (1..3600).step_by(2) {
        below[face(&mut book, 'A', row) * 6 + face(&mut book, 'A', row + 1)] += 1.0;
    }
    for seed in 0..3000 {
        book.set_seed(seed);
        by_seed[face(&mut book, 'A', 1)] += 1.0;
    }
    // A fair die goes past these bounds once in a thousand times, with 35 and 5 degrees of freedom.
    assert!(
        chi_squared(&beside) < 66.6 && chi_squared(&below) < 66.6 && chi_squared(&by_seed) < 20.5
    );
}

#[test]
fn a_cancelled_calculation_can_go_on_from_wherever_it_stopped() {
    let cells = [
        ("A1:A3000", "=A2+1"),
        ("B1", "=SEQUENCE(2,1,A1)"),
        ("C1", "=REDUCE(B2,SEQUENCE(9000),LAMBDA(a,b,a+1))"),
    ];
    let mut times_stopped = 0;
    for patience in 0..40 {
        let ([mut book, _], asked) = (both(&cells), Arc::new(AtomicUsize::new(0)));
        book.cancel_when(move || asked.fetch_add(1, Ordering::Relaxed) >= patience);
        if let Err(error) = book.get("C1") {
            assert_eq!(error.kind(), ErrorKind::Cancelled);
            times_stopped += 1;
        }
        book.cancel_when(|| false);
        check(&mut book, "C1", "12001");
    }
    assert!(times_stopped > 25);
}

#[test]
fn a_deadline_stops_even_a_single_long_formula() {
    let mut limits = Limits::default();
    limits.work = u64::MAX;
    let mut book = Workbook::new_with(&Options::new().limits(limits));
    // No two calls have the same arguments, so none is spared.
    book.define_name("Forks", "LAMBDA(n,k,IF(n=0,1,Forks(n-1,2*k)+Forks(n-1,2*k+1)))").unwrap();
    book.set_deadline(Some(Instant::now()));
    assert_eq!(book.eval("Forks(22,1)").unwrap_err().kind(), ErrorKind::Cancelled);
    book.set_deadline(None);
    check(&mut book, "Forks(3,1)", "8");
}

#[test]
fn the_seed_and_the_clock_can_be_set_again() {
    let [mut book, _] = both(&[("A1", "=RAND()"), ("A2", "=TODAY()"), ("A3", "=YEAR(\"3/15\")")]);
    let first = book.get("A1").unwrap();
    book.set_seed(2);
    assert_ne!(book.get("A1").unwrap(), first);
    book.set_seed(1);
    book.set_now(36526.5).unwrap();
    assert_eq!(book.get("A1").unwrap(), first);
    check(&mut book, "A2:A3", "{36526;2000}");
}

#[test]
fn a_clock_out_of_range_is_refused() {
    for serial in [-1.0, 2_958_466.0, f64::NAN] {
        let options = Options::new().now(serial);
        assert_eq!(Workbook::from_bytes("a,b", &options).unwrap_err().kind(), ErrorKind::Argument);
        assert!(
            Workbook::new_with(&options).eval("NOW()").unwrap_err().to_string().contains("1900")
        );
        assert!(Workbook::new().set_now(serial).is_err());
    }
}

#[test]
fn a_closure_stands_in_for_a_macro() {
    let rows =
        r#"<row r="1"><c r="A1"><f>1+1</f></c><c r="B1"><f>Flip(A1:A2)</f><v>42</v></c></row>"#;
    let mut book = Workbook::from_bytes(Parts::with_rows(rows).zip(), &Options::new()).unwrap();
    let flip = |args: &[Value]| match args {
        [Value::Array(rows)] => Value::Array(vec![rows.concat()]),
        [Value::Error(error)] => error.to_string().into(),
        _ => ErrorValue::NA.into(),
    };
    book.define_function("flip", flip).unwrap();
    check(&mut book, "B1", "2");
    assert!(book.warnings().is_empty());
    book.enter("C1", "=FLIP({1;2})").unwrap();
    check(&mut book, "C1:D1", "{1,2}");
    check(&mut book, "Flip(1/0)&\"\"", "#DIV/0!");
    for taken in ["SUM", "A1", "two words"] {
        assert_eq!(book.define_function(taken, flip).unwrap_err().kind(), ErrorKind::Argument);
    }
}

#[test]
fn the_memory_limit_counts_what_is_held_and_not_what_has_been() {
    let mut limits = Limits::default();
    limits.memory = 4_000_000;
    let mut book = Workbook::new_with(&Options::new().limits(limits));
    let is_refused =
        |result: foglio::Result<Value>| result.unwrap_err().to_string().contains("memory");
    // Arrays of 800 kB each: one after another, then six at once.
    check(&mut book, "SUM(MAP(SEQUENCE(9),LAMBDA(n,ROWS(SEQUENCE(5e4)))))", "450000");
    assert!(is_refused(book.eval("LET(a,SEQUENCE(5e4),b,a&1,c,a&2,d,a&3,ROWS(d))")));
    assert!(is_refused(book.eval("ROWS(REPT(\"x\",SEQUENCE(9000)))")));
    // One long text in many cells, then a text for each.
    book.enter("A1", "=REPT(\"x\",30000)").unwrap();
    book.enter("B1:B999", "=$A$1").unwrap();
    check(&mut book, "COUNTA(B:B)", "999");
    book.enter("B1:B999", "=$A$1&ROW()").unwrap();
    assert!(is_refused(book.eval("COUNTA(B:B)")));
    book.enter("B1:B999", "=LEN($A$1)").unwrap();
    book.enter("A1", "x").unwrap();
    check(&mut book, "SUM(B:B)", "999");
}
