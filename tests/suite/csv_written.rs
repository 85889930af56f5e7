//! The style of a CSV file that is written, and a file for each sheet.

use foglio::Workbook;
use serde_json::json;

use crate::fixture::{Folder, Parts, assert_fine, assert_refused};

#[test]
fn flags_choose_the_delimiter_the_decimal_mark_and_the_order_of_dates() {
    let folder = Folder::with("in.csv", "a.b,1.5,2026-01-31,2026-01-31 06:30,TRUE\n");
    for (flags, right) in [
        ("--out-delimiter tab", "a.b\t1.5\t2026-01-31\t2026-01-31 06:30:00\tTRUE\n"),
        ("--out-decimal , --out-dates dmy", "a.b;1,5;31/01/2026;31/01/2026 06:30:00;TRUE\n"),
        ("--out-decimal , --out-delimiter ,", "a.b,\"1,5\",2026-01-31,2026-01-31 06:30:00,TRUE\n"),
        (
            "--lang it --out-decimal . --out-dates mdy",
            "a.b,1.5,01/31/2026,01/31/2026 06:30:00,VERO\n",
        ),
    ] {
        let args = ["recalc", "in.csv", "-o", "out.csv"].into_iter().chain(flags.split(' '));
        assert_fine(&folder.foglio(&args.collect::<Vec<_>>()));
        assert_eq!(folder.text("out.csv"), right);
        assert_eq!(folder.foglio(&["eval", "-f", "out.csv", "B1+C1"]).out, "46054.5\n");
    }
    assert_refused(
        &folder.foglio(&["recalc", "in.csv", "-o-", "--out-delimiter=x"]),
        "cannot separate",
    );
}

#[test]
fn each_sheet_gets_a_file_that_any_system_can_name() {
    let (folder, mut book) = (Folder::new(), Workbook::new());
    for sheet in ["a|b", "a<b", "CON", "Empty"] {
        book.add_sheet(sheet).unwrap();
    }
    book.enter("'a<b'!A1:B1", "=COLUMN()/4").unwrap();
    book.save(folder.path("in.xlsx")).unwrap();
    let ran = folder.foglio(&["recalc", "in.xlsx", "-o", "out", "--all-sheets", "--json"]);
    let files: Vec<_> = ran.json().iter().map(|line| line["file"].clone()).collect();
    let right = ["Sheet1", "a_b", "a_b 3", "_CON", "Empty"].map(|name| format!("out/{name}.csv"));
    assert_eq!((json!(files), folder.text("out/a_b 3.csv")), (json!(right), "0.25,0.5\n".into()));

    assert_refused(
        &folder.foglio(&["recalc", "in.xlsx", "-o", "x.csv", "--all-sheets"]),
        "a folder",
    );
    let with_cycle = ["recalc", "in.xlsx", "-o", "new", "--all-sheets", "--set=Empty!A1==A1"];
    assert_refused(&folder.foglio(&with_cycle), "circular");
    assert_eq!(folder.names(), ["in.xlsx", "out"]);
}

#[test]
fn a_sheets_name_cannot_lead_out_of_the_folder() {
    let parts = Parts::with_rows("").replacing("xl/workbook.xml", "\"Data\"", "\"../up\"");
    let folder = Folder::new();
    assert_eq!(
        parts.open().save_sheets(folder.path("out")).unwrap(),
        [folder.path("out/_.._up.csv")]
    );
}
