//! What a program with a grid and a formula bar calls.

use foglio::{History, Lang, Value, Workbook, generate, lessons};

use crate::{fixed, typed};

fn entries<const N: usize>(book: &mut Workbook, cells: [&str; N]) -> [String; N] {
    cells.map(|cell| book.entry(cell, book.lang()).unwrap())
}

#[test]
fn an_entry_gives_the_same_cell_again_in_either_language() {
    let texts = ["=SUM(1.5,B1)", "'5", "'=1", "'TRUE", "plain", "2026-01-31", "0.125", ""];
    let italian = ["=SOMMA(1,5;B1)", "'5", "'=1", "TRUE", "plain", "31/01/2026", "0,125", ""];
    for (english, italian) in texts.into_iter().zip(italian) {
        let mut book = typed(&[("A1", english)]);
        let value = book.get("A1").unwrap();
        book.set_lang(Lang::It);
        assert_eq!(entries(&mut book, ["A1"]), [italian]);
        book.enter("A1", italian).unwrap();
        assert_eq!(book.get("A1").unwrap(), value, "{italian}");
    }
}

#[test]
fn another_language_reads_text_anew() {
    let mut book = typed(&[("A1", "=\"1,5\"+0")]);
    assert!(matches!(book.get("A1").unwrap(), Value::Error(_)));
    book.set_lang(Lang::It);
    assert_eq!(book.get("A1").unwrap(), 1.5.into());
}

#[test]
fn a_half_written_formula_has_references_a_call_and_completions() {
    let mut book = typed(&[]);
    book.define_name("Rate", "$F$1").unwrap();
    let text = "=IF(LOG10(A1)>\"B2,(\",SUM(Rate,{1,2},$C$1:D9),cou";
    let typing = book.typing(text, text.len());
    let found = typing.references.iter().map(|(bytes, to)| (&text[bytes.clone()], &**to));
    let wanted = [("A1", "Sheet1!A1"), ("Rate", "Sheet1!F1"), ("$C$1:D9", "Sheet1!C1:D9")];
    assert!(found.eq(wanted), "{:?}", typing.references);
    assert_eq!((&text[typing.word], &*typing.completions[0]), ("cou", "COUNT("));
    assert_eq!(typing.call.unwrap().function.name(Lang::En), "IF");

    let mut wants_value = |text: &str| book.typing(text, usize::MAX).wants_value;
    assert!(["=", "=1+ ", "=SUM(", "=SUM(A1,", "=A1:"].into_iter().all(&mut wants_value));
    assert!(!["", "1+", "=A1", "=\"a+", "=SUM(1)"].into_iter().any(wants_value));
}

#[test]
fn the_argument_under_the_caret_is_named_even_where_it_repeats() {
    let mut book = typed(&[]);
    book.set_lang(Lang::It);
    let mut lit = |text: &str| book.typing(text, text.len()).call.map(|call| call.usage[1].clone());
    assert_eq!(lit("=somma.più.se(A:A;(1,5").unwrap(), "intervallo");
    assert_eq!(lit("=SOMMA.PIÙ.SE(A:A;B:B;1;C:C;").unwrap(), "criterio");
    assert_eq!(lit("=RADQ(1;").unwrap(), "");
    assert_eq!(lit("=RADQ(1)"), None);
}

#[test]
fn copies_move_repeat_and_overlap_as_in_excel() {
    let mut book = typed(&[("B2", "=SUM(A1:A2,$A$1,A$9)"), ("C2", "7"), ("E1", "=SEQUENCE(2)")]);
    assert_eq!(&*book.copy("B2:C2", "C2:F3").unwrap(), "Sheet1!C2:F3");
    assert_eq!(entries(&mut book, ["D2", "E3"]), ["7", "=SUM(D2:D3,$A$1,D$9)"]);
    book.copy("B2", "B1").unwrap();
    assert_eq!(entries(&mut book, ["B1"]), ["=SUM(#REF!,$A$1,A$9)"]);
    assert!(book.copy("B1:B2", "A1048576").is_err());

    book.add_sheet("Other").unwrap();
    book.enter("H1", "=SEQUENCE(2)").unwrap();
    book.calculate_range("H1:H2").unwrap();
    book.copy("H1:H2", "Other!A1").unwrap();
    book.copy("H2", "Other!B1").unwrap();
    assert_eq!(book.get("Other!A2").unwrap(), 2.into());
    assert_eq!(entries(&mut book, ["Other!A2", "Other!B1"]), ["", "2"]);
}

#[test]
fn clipboard_text_goes_in_and_comes_out() {
    let mut book = typed(&[]);
    assert_eq!(&*book.paste_text("B2", "1\t\"a\tb\"\r\n=B2+1\t\r\n").unwrap(), "Sheet1!B2:C3");
    assert_eq!(book.copy_text("B2:C3").unwrap(), "1\t\"a\tb\"\n2\t\n");
    book.paste_text("E1:E2", "x\n").unwrap();
    assert_eq!(entries(&mut book, ["E1", "E2"]), ["x", "x"]);
}

#[test]
fn edits_are_undone_redone_and_never_left_half_made() {
    let mut history = History::new(typed(&[("A1", "1"), ("B1", "=A1*2")]));
    history.edit(|book| book.enter("A1", "5")).unwrap();
    assert!(history.edit(|book| book.paste_text("A1", "9\t=(")).is_err());
    assert_eq!(history.workbook().get("B1").unwrap(), 10.into());
    history.undo().unwrap();
    assert_eq!((history.workbook().get("B1").unwrap(), history.can_undo()), (2.into(), false));
    history.redo().unwrap();
    assert_eq!(history.workbook().get("B1").unwrap(), 10.into());
    history.undo().unwrap();
    history.edit(|book| book.enter("A1", "3")).unwrap();
    assert!(!history.can_redo());
}

#[test]
fn a_lesson_tells_what_its_sheet_holds_takes_and_checks() {
    let mut book = generate::lessons(Lang::En, &fixed()).unwrap();
    for lesson in lessons::all() {
        book.select_sheet(&lesson.tab.in_lang(Lang::En)).unwrap();
        for (cell, start) in lesson.open_cells() {
            assert_eq!(book.get(&cell.to_string()).unwrap(), start, "{} {cell}", lesson.id);
        }
        for (_, input) in lesson.inputs() {
            assert!(input.start.iter().all(|value| input.allowed.admits(value)), "{}", lesson.id);
            assert!(!input.allowed.admits(&1e6.into()) && !input.allowed.admits(&true.into()));
        }
        for cell in lesson.cell_checks().cells() {
            assert_eq!(book.get(&cell.to_string()).unwrap(), "empty".into());
        }
    }
}
