//! Cells, names, files, errors and help.

use std::borrow::Cow;
use std::ops::ControlFlow::{Break, Continue};

use foglio::{
    Address, CsvStyle, ErrorKind, FormulaKind, FunctionHelp, Lang, Limits, Remedy, Value,
    Verification, WarningKind, Workbook, in_parallel,
};
use rust_xlsxwriter::{Format, Formula, Table, TableColumn, Worksheet};

use crate::{fixed, typed};

/// An .xlsx file of one sheet, from another writer.
fn file(fill: impl FnOnce(&mut Worksheet)) -> Vec<u8> {
    let mut writer = rust_xlsxwriter::Workbook::new();
    fill(writer.add_worksheet());
    writer.save_to_buffer().unwrap()
}

#[test]
fn an_address_goes_wherever_text_does() {
    let mut book = typed(&[]);
    book.add_sheet("It's mine").unwrap();
    let range = Address::new("It's mine", 1, 26).unwrap().sized(2, 1).unwrap();
    assert_eq!(&*range, "'It''s mine'!AA2:AA3");
    book.set(&range, [[1], [2]]).unwrap();
    assert_eq!(book.get(&range.cell(1, 0).unwrap()).unwrap(), 2.into());
    assert_eq!(book.resolve("'it''s MINE'!$AA$2:$AA$3").unwrap(), range);
    assert_eq!((range.seen_from("It's mine"), range.seen_from("Sheet1")), ("AA2:AA3", &*range));

    let (owned, borrowed) = (String::from("A1"), Cow::from("A1"));
    book.set(&owned, 5).unwrap();
    assert_eq!(book.get(&borrowed).unwrap(), 5.into());
}

#[test]
fn an_address_stays_on_the_sheet() {
    let last = Address::new("S", 1_048_575, 16_383).unwrap();
    assert_eq!(&*last, "S!XFD1048576");
    let beyond = [
        Address::new("S", 1_048_576, 0),
        Address::new("S", 0, 16_384),
        Address::new("S", usize::MAX, 0),
        last.sized(2, 1),
        last.sized(0, 1),
        last.cell(0, 1),
        last.overlap(&Address::whole_sheet("Other")),
    ];
    assert_eq!(beyond, [const { None }; 7]);
}

#[test]
fn cells_come_row_by_row_with_their_formulas() {
    let mut book = typed(&[("C2", "=SEQUENCE(2)/2"), ("B3", "x"), ("D2", "=D2")]);
    let values: Vec<_> = book.cells_uncalculated("A1:Z9").unwrap().map(|c| c.value()).collect();
    assert_eq!(values, [None, None, Some("x".into())]);

    let cells = book.cells(&Address::whole_sheet("Sheet1")).unwrap();
    let seen = cells.map(|c| (c.address().to_string(), c.text(Lang::It), c.formula(Lang::It)));
    let wanted = [
        ("Sheet1!C2", Some("0,5"), Some("=SEQUENZA(2)/2")),
        ("Sheet1!D2", None, Some("=D2")),
        ("Sheet1!B3", Some("x"), None),
        ("Sheet1!C3", Some("1"), None),
    ];
    let wanted = wanted.map(|(at, text, f)| (at.into(), text.map(Into::into), f.map(Into::into)));
    assert_eq!(seen.collect::<Vec<_>>(), wanted);
    assert_eq!(&*book.cell("C3").unwrap().block().unwrap(), "Sheet1!C2:C3");
    assert_eq!(&*book.used_range("Sheet1").unwrap().unwrap(), "Sheet1!B2:D3");
    assert_eq!(book.used_range("Nowhere").unwrap_err().kind(), ErrorKind::Argument);
    assert_eq!(book.calculate_all().unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn a_file_gives_its_formats_names_and_tables() {
    let bytes = file(|sheet| {
        sheet.write_with_format(1, 0, 0.125, &Format::new().set_num_format("0.0%")).unwrap();
        let table =
            Table::new().set_name("Sales").set_columns(&[TableColumn::new().set_header("Share")]);
        sheet.add_table(0, 0, 1, 0, &table).unwrap();
    });
    let mut book = Workbook::from_bytes(bytes, &fixed()).unwrap();
    book.define_name("Half", "SUM(0.25,0.25)").unwrap();
    assert_eq!(book.cell("Sales[Share]").unwrap().text(Lang::En).unwrap(), "12.5%");
    let ([name], [table]) = (&book.names()[..], &book.tables()[..]) else { panic!("one of each") };
    assert_eq!((&*name.name, name.formula.in_lang(Lang::It)), ("Half", "=SOMMA(0,25;0,25)"));
    assert_eq!(
        (&*table.name, &*table.address, &*table.columns[0]),
        ("Sales", "Sheet1!A1:A2", "Share")
    );
}

#[test]
fn saved_bytes_are_read_again() {
    let mut book = typed(&[("A1", "2"), ("B1", "=A1^3")]);
    book.add_sheet("Other").unwrap();
    let verification = Verification::of_bytes(book.to_xlsx().unwrap().bytes, &fixed()).unwrap();
    assert_eq!((verification.equal(), verification.differences().len()), (1, 0));
    let csv = book.to_csv().unwrap();
    assert_eq!((&csv.bytes[..], csv.notes[0].kind), (&b"2,8\n"[..], WarningKind::NotSaved));
}

#[test]
fn verifying_tells_roots_and_skips_and_a_macro_is_a_warning() {
    let bytes = file(|sheet| {
        let formulas = [("1+1", "3"), ("A1*2", "6"), ("RAND()", "0.5"), ("Macro(1)", "7")];
        for (row, (formula, saved)) in (0..).zip(formulas) {
            sheet.write_formula(row, 0, Formula::new(formula).set_result(saved)).unwrap();
        }
    });
    let verification = Verification::of_bytes(bytes, &fixed()).unwrap();
    let found = verification.differences().map(|d| (d.saved, d.value.unwrap(), d.is_root));
    assert_eq!(
        found.collect::<Vec<_>>(),
        [(3.into(), 2.into(), true), (6.into(), 4.into(), false)]
    );
    let chance = verification.skipped().next().unwrap();
    assert_eq!((&*chance.cell, chance.reason.in_lang(Lang::It)), ("Sheet1!A3", "dipende dal caso"));
    let warning = verification.workbook().warning_details().next().unwrap();
    assert_eq!(
        (warning.kind, warning.cell.as_deref()),
        (WarningKind::KeptSavedValue, Some("Sheet1!A4"))
    );
    assert_eq!(verification.workbook().warnings(), [warning.to_string()]);
}

#[test]
fn an_error_has_a_cell_and_a_remedy_and_names_no_flag() {
    let mut limits = Limits::default();
    limits.array = 10;
    let mut book = Workbook::new_with(&fixed().limits(limits));
    book.enter("B2", "=SUM(SEQUENCE(99))").unwrap();
    let limit = book.eval("B2+1").unwrap_err();
    assert_eq!(limit.cell().map(|cell| &**cell), Some("Sheet1!B2"));
    assert_eq!(limit.remedy(), Some(Remedy::RaiseLimit("array")));

    let italian = book.eval("1+SOMMA(1;2)").unwrap_err();
    assert_eq!(italian.remedy(), Some(Remedy::Lang(Lang::It)));
    assert_eq!(italian.misreading().unwrap().span, 2..7);
    for error in [limit, italian] {
        assert!(!error.to_string().contains("--"), "{error}");
        assert_ne!(error.in_lang(Lang::It), error.to_string());
    }
}

#[test]
fn formulas_are_translated_both_ways() {
    let (english, italian) = ("=IF(TRUE,Sheet1!A1*Rate,1.5)", "=SE(VERO;Sheet1!A1*Rate;1,5)");
    for (from, formula, to, wanted) in
        [(Lang::En, english, Lang::It, italian), (Lang::It, italian, Lang::En, english)]
    {
        let mut book = Workbook::new_with(&fixed().lang(from));
        book.define_name("Rate", "5%").unwrap();
        assert_eq!(book.translate(formula, to).unwrap(), wanted);
        assert_eq!(book.translate("1+", to).unwrap_err().kind(), ErrorKind::Syntax);
    }
    assert_eq!(typed(&[]).formula_kind("A1:B2").unwrap(), FormulaKind::Cells);
}

#[test]
fn a_function_is_found_in_either_language_and_its_example_runs() {
    let help = FunctionHelp::find("conta.se", Lang::En).unwrap();
    assert_eq!((help.name(Lang::En), help.name(Lang::It)), ("COUNTIF", "CONTA.SE"));
    let (example, mut book) = (help.example(Lang::It), Workbook::new_with(&fixed().lang(Lang::It)));
    book.enter("A1", &FunctionHelp::sample(Lang::It)).unwrap();
    assert_eq!(book.eval(&example.formula).unwrap().literal(Lang::It), example.result);
    let misspelt = FunctionHelp::find("COUNTFI", Lang::En).unwrap_err();
    assert_eq!(misspelt.to_string(), "unknown function COUNTFI; did you mean COUNTIF?");
}

#[test]
fn a_whole_column_is_read_a_row_at_a_time() {
    let mut rows = typed(&[("A1", "4")]).eval_rows("A:B+1").unwrap();
    assert_eq!((rows.len(), rows.next().unwrap()), (1 << 20, vec![5.into(), 1.into()]));
}

#[test]
fn a_line_of_csv_keeps_text_as_text() {
    let values: [Value; 5] =
        [(-1.5).into(), "=1+1".into(), "a;\"b".into(), Value::Blank, [[1], [2]].into()];
    assert_eq!(CsvStyle::new(Lang::It).line(&values), "-1,5;'=1+1;\"a;\"\"b\";;\"{1;2}\"\n");
}

#[test]
fn a_moment_is_a_serial_number() {
    assert_eq!(Value::of_moment(2026, 1, 31, 43_200.0), Some(46_053.5.into()));
    assert_eq!(Value::of_moment(2026, 2, 30, 0.0), None);
}

#[test]
fn parallel_results_come_in_order_until_they_are_refused() {
    let (items, mut seen): (Vec<u32>, _) = ((0..1000).collect(), Vec::new());
    in_parallel(
        &items,
        &fixed().threads(3),
        |n, _| n * 2,
        |_, double| {
            seen.push(double);
            if double < 8 { Continue(()) } else { Break(()) }
        },
    );
    assert_eq!(seen, [0, 2, 4, 6, 8]);
}
