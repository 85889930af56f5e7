//! An edit does what typing does, and saving it loses nobody else's.

use foglio::{Options, Value, Workbook};
use rust_xlsxwriter::{Format, Table};

use crate::fixture::{Folder, Parts};

/// A1, column B but for B2, and row 9 are formatted as text. C1:D2 is merged, and F1:F3 a table.
fn form() -> Workbook {
    let (mut file, text) = (rust_xlsxwriter::Workbook::new(), Format::new().set_num_format("@"));
    let sheet = file.add_worksheet();
    sheet.write_blank(0, 0, &text).unwrap();
    sheet.set_column_format(1, &text).unwrap().set_row_format(8, &text).unwrap();
    sheet.write_with_format(1, 1, 1, &Format::new().set_bold()).unwrap();
    sheet.merge_range(0, 2, 1, 3, "", &Format::new()).unwrap();
    sheet.add_table(0, 5, 2, 5, &Table::new().set_name("Sales")).unwrap();
    Workbook::from_bytes(file.save_to_buffer().unwrap(), &Options::new()).unwrap()
}

#[test]
fn a_cell_formatted_as_text_takes_what_is_typed_as_text() {
    let mut book = form();
    for cell in ["A1", "B5", "H9"] {
        for (typed, text) in [("007", "007"), ("=1+1", "=1+1"), ("=1+", "=1+"), ("'5", "5")] {
            book.enter(cell, typed).unwrap();
            assert_eq!(book.get(cell).unwrap(), text.into(), "{cell}");
        }
        book.set(cell, 7).unwrap();
        assert_eq!(book.get(cell).unwrap(), 7.into());
    }
    book.enter("A2:B3", "007").unwrap();
    assert_eq!(book.get("A2:B3").unwrap().to_string(), r#"{7,7;7,"007"}"#);
}

#[test]
fn merged_cells_take_what_is_typed_once() {
    let mut book = form();
    for (range, typed, sum) in
        [("C1:D2", "5", 5), ("D2", "6", 6), ("C1:E2", "=ROW()*10", 40), ("D2:E2", "", 10)]
    {
        book.enter(range, typed).unwrap();
        assert_eq!(book.eval("SUM(C1:E2)").unwrap(), sum.into(), "{range}");
        assert_eq!(book.get("D2").unwrap(), Value::Blank);
    }
}

#[test]
fn a_table_that_is_not_extended_is_named_once() {
    for (cell, is_named) in [("F4", true), ("G2", true), ("F3", false), ("F5", false)] {
        let mut book = form();
        book.enter(cell, "").unwrap();
        assert!(book.warnings().is_empty());
        book.enter(cell, "10").unwrap();
        book.set(cell, 11).unwrap();
        let warnings = book.warnings();
        assert_eq!(warnings.len(), usize::from(is_named), "{cell}");
        assert!(warnings.iter().all(|line| line.contains(cell) && line.contains("table Sales")));
    }
}

#[test]
fn a_file_that_changed_since_it_was_opened_is_not_overwritten() {
    let file = |n| Parts::with_rows(&format!("<row><c><v>{n}</v></c></row>")).zip();
    let folder = Folder::with("book.xlsx", file(1));
    let mut book = Workbook::open(folder.path("book.xlsx")).unwrap();
    for n in [5, 6] {
        book.set("B1", n).unwrap();
        book.save(folder.path("book.xlsx")).unwrap();
    }
    folder.write("book.xlsx", file(2));
    let error = book.save(folder.path("./book.xlsx")).unwrap_err();
    assert!(error.to_string().contains("changed since it was opened"), "{error}");
    assert!(folder.read("book.xlsx") == file(2));
    book.save(folder.path("other.xlsx")).unwrap();
    std::fs::remove_file(folder.path("book.xlsx")).unwrap();
    book.save(folder.path("book.xlsx")).unwrap();
}
