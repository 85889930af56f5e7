//! `foglio sweep` with `--rows` and `--stats`, and its dates.

use foglio::{Value, Workbook};
use serde_json::json;

use crate::common::{Ran, test_data};
use crate::sweep::shell;

/// Sweeps the rows of `table` through a model of `Price` in A1, A2, and `Total` in A3.
fn sweep_rows(table: &str, rest: &str) -> Ran {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), Workbook::new());
    model.enter("A3", "=A1*A2").unwrap();
    for (name, cells) in [("Price", "$A$1"), ("Total", "$A$3"), ("All", "$A$1:$A$3")] {
        model.define_name(name, &format!("Sheet1!{cells}")).unwrap();
    }
    model.save(folder.path().join("model.xlsx")).unwrap();
    std::fs::write(folder.path().join("rows.csv"), table).unwrap();
    let folder = folder.path().display();
    shell(&format!("sweep -f '{folder}/model.xlsx' --rows '{folder}/rows.csv' {rest}"))
}

#[test]
fn columns_go_by_name_or_by_map_and_the_others_pass_through() {
    let table = "id,price,how many\n007,2.5,4\n=x,3,\n";
    let ran = sweep_rows(table, "Total --map 'how many=A2'");
    assert_eq!(ran.out, "id,price,how many,Total\n007,2.5,4,10\n'=x,3,,0\n", "{}", ran.err);
    let ran = sweep_rows(table, "Total --map 'how many=A2' --json");
    let inputs = json!({ "id": "007", "price": 2.5, "how many": 4 });
    assert_eq!(ran.json()[0], json!({ "inputs": inputs, "values": [10] }));
}

#[test]
fn a_table_as_people_save_it_gives_the_same() {
    for table in [
        "price,n\n2.5,4\n3,1\n",
        "\u{feff}PRICE ;N\r\n2,5;4\r\n3;1\r\n",
        "Price\n\nprice,n\n\n2.5,4\n,\n3,1\n\n",
        ",Cases for May,\n,price,n\n,2.5,4\n,3,1",
    ] {
        let ran = sweep_rows(table, "Total --map n=A2 --json");
        let values: Vec<_> = ran.json().iter().map(|line| line["values"][0].clone()).collect();
        assert_eq!(values, [10, 3], "{table:?}: {}", ran.err);
    }
}

#[test]
fn each_row_meets_each_varied_value() {
    let ran = sweep_rows("price\n10\n20\n", "Total --vary 'A2=0.1..0.3 by 0.2'");
    assert_eq!(ran.out, "price,A2,Total\n10,0.1,1\n10,0.3,3\n20,0.1,2\n20,0.3,6\n", "{}", ran.err);
}

#[test]
fn a_table_that_does_not_fit_is_told_why() {
    for (table, rest, cause) in [
        ("a,b\n1,2\n", "", "none of the headings (a, b) is a defined name"),
        ("price,count\n1,2\n", "--map cuont=A2", "has no column cuont; did you mean"),
        ("price,Price\n1,2\n", "", "A1 and B1 have the same heading"),
        ("price,n\n1,2\n", "--map n=A1", "Sheet1!A1 is varied twice"),
        ("price,n\n1,2\n", "--map n=A2 --map N=B2", "is given two places"),
        ("price,all\n1,2\n", "", "the name of a whole range"),
        ("price,n\n", "", "no rows under its headings"),
        ("price,n\n1,2\n", "--map n=nowhere", "column n: "),
        ("price\n1\n\n2\n", "--set 'B1==IF(A1=2,B1)' B1", "with row 4: circular"),
    ] {
        let ran = sweep_rows(table, &format!("Total {rest}"));
        assert!(ran.status == 2 && ran.err.contains(cause), "{table:?}: {}", ran.err);
    }
    let ran = sweep_rows("price,total\n1,2\n", "Total");
    assert!(ran.err.contains("the column total replaces the formula in Sheet1!A3"), "{}", ran.err);
}

#[test]
fn csv_has_dates_where_json_has_their_numbers() {
    let line = "sweep A1+1 'DAY(A1)' --vary 'A1=2026-01-24..2026-01-31 by 7'";
    let dates = "A1,A1+1,DAY(A1)\n2026-01-24,2026-01-25,24\n2026-01-31,2026-02-01,31\n";
    assert_eq!(shell(line).out, dates);
    assert_eq!(shell(&format!("{line} --json")).json()[0]["values"], json!([46047, 24]));
    let ran =
        shell("sweep 'DATE(2026,A1,1)' --vary A1=2 --tally --out-dates dmy --out-delimiter ';'");
    assert_eq!(ran.out, "DATE(2026,A1,1);count\n01/02/2026;1\n");
    let ran = sweep_rows("price,due,at\n1,2026-03-01,8:30\n", "'EOMONTH(B1,0)' --map due=B1");
    assert_eq!(ran.out.lines().nth(1), Some("1,2026-03-01,08:30:00,2026-03-31"), "{}", ran.err);
}

#[test]
fn statistics_are_those_of_the_numbers() {
    let ran = shell("sweep A1 'A1>8' 'IF(A1=1,5,NA())' --vary A1=1..11 --stats --json");
    let lines = ran.json();
    let whole = json!({ "formula": "A1", "count": 11, "others": 0, "mean": 6, "stdev": 11f64.sqrt(),
        "min": 1, "p5": 1.5, "p25": 3.5, "p50": 6, "p75": 8.5, "p95": 10.5, "max": 11 });
    assert_eq!(lines[0], whole);
    assert_eq!(lines[1]["mean"], 3.0 / 11.0);
    assert_eq!((&lines[2]["others"], &lines[2]["stdev"]), (&json!(10), &json!(null)));
    let ran = shell("sweep '\"x\"' --trials 2 --stats");
    assert_eq!(ran.out.lines().nth(1), Some("\"\"\"x\"\"\",0,2,,,,,,,,,"));
    assert!(shell("sweep A1 --vary A1=1..2e7 --stats").err.contains("at most 10000000 results"));
}

#[test]
#[ignore = "needs FOGLIO_TEST_DATA"]
fn ten_thousand_rows_through_an_actuarial_model_equal_fresh_calculations() {
    let model = test_data("workbooks/lifelib/basic_term_sample.xlsx");
    let inputs = |row: i32| [1000 * (1 + row % 997), 20 + row % 37, [10, 15, 20][row as usize % 3]];
    let rows = (0..10_000).map(|row| inputs(row).map(|n| n.to_string()).join(",") + "\n");
    let table = tempfile::NamedTempFile::with_suffix(".csv").unwrap();
    std::fs::write(&table, "sum,age,term\n".to_string() + &rows.collect::<String>()).unwrap();
    let ran = shell(&format!(
        "sweep -f '{}' --sheet prot_model --rows '{}' --map sum=F5 --map age=F6 --map term=F7 \
         --json B11",
        model.display(),
        table.path().display(),
    ));
    let lines = ran.json();
    assert_eq!((ran.status, lines.len()), (0, 10_000), "{}", ran.err);
    assert_ne!(lines[0]["values"], lines[1]["values"]);
    for row in (0..10_000).step_by(499) {
        let mut fresh = Workbook::open_with(&model, &foglio::Options::new().plain(true)).unwrap();
        fresh.select_sheet("prot_model").unwrap();
        fresh.set("F5:F7", inputs(row).map(|n| [n])).unwrap();
        // serde_json may miss a number's last bit as it reads it.
        let line = ran.out.lines().nth(row as usize).unwrap();
        let swept = line.rsplit('[').next().unwrap().trim_end_matches("]}").parse().unwrap();
        assert_eq!(fresh.get("B11").unwrap(), Value::Number(swept), "row {row}");
    }
}
