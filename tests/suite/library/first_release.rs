//! The examples of the first release's guide. They must keep passing as they are.

#[test]
fn calculating_a_file() -> foglio::Result<()> {
    use foglio::{Value, Workbook};

    let mut book = Workbook::open("workbooks/games.xlsx")?;
    book.set("Mastermind_Custom", [[1, 2, 3, 4]])?;
    book.set("Mastermind_Guesses", [[1, 3, 2, 2]])?;
    assert_eq!(book.eval("INDEX(Mastermind_Misplaced,1)")?, Value::Number(2.0));
    assert_eq!(book.get("Mastermind_State")?.as_text(), Some("playing"));
    Ok::<(), foglio::Error>(())
}

#[test]
fn starting_from_nothing() -> foglio::Result<()> {
    use foglio::{Lang, Options, Workbook};

    let mut book = Workbook::new_with(&Options::new().lang(Lang::It).seed(1));
    book.add_sheet("Prezzi")?;
    book.set("Prezzi!A1:A3", [[10], [20], [30]])?;
    book.define_name("Iva", "22%")?;
    book.enter("Prezzi!B1:B3", "=ARROTONDA(A1*(1+Iva);2)")?;
    assert_eq!(book.get("Prezzi!B1:B3")?.to_string(), "{12.2;24.4;36.6}");
    Ok::<(), foglio::Error>(())
}

#[test]
fn errors_and_warnings() -> foglio::Result<()> {
    use foglio::{ErrorKind, ErrorValue, Value, Workbook};

    let mut book = Workbook::new();
    assert_eq!(book.eval("1/0")?, Value::Error(ErrorValue::Div0));

    book.enter("A1", "=A1+1")?;
    let error = book.get("A1").unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Cycle);
    assert_eq!(error.to_string(), "circular reference: Sheet1!A1 -> Sheet1!A1");
    Ok::<(), foglio::Error>(())
}
