//! The cells of a marking sheet's row, read as teachers type them.

use super::{Listed, blame, fault};
use crate::games::lessons::NumberFormat;
use crate::syntax::{Cell, ExprKind, NameResolver, quote_sheet};
use crate::teach::Values;
use crate::teach::marking::wording::format_of;
use crate::value::{Conventions, Scalar, message, suggest};
use crate::{Lang, Result, Value, Workbook};

pub enum Role {
    Input,
    Answer,
}

const INPUT: [&str; 6] = ["input", "inputs", "dato", "dati", "ingresso", "variabile"];
const ANSWER: [&str; 5] = ["answer", "answers", "risposta", "risposte", "risultato"];

/// What a cell shows, unless that is nothing.
pub fn text(workbook: &Workbook, cell: Cell) -> Option<String> {
    let text = workbook.book().value(cell).display(Lang::En).trim().to_string();
    Some(text).filter(|text| !text.is_empty())
}

/// A header or a role without what may follow it, as in `Points:` or `Hint (optional)`.
pub fn word(text: &str) -> &str {
    text.split([':', '(']).next().unwrap_or_default().trim()
}

pub fn role(workbook: &Workbook, cell: Cell) -> Result<Role> {
    let text = text(workbook, cell).unwrap_or_default();
    let is_among = |words: &[&str]| words.iter().any(|w| w.eq_ignore_ascii_case(word(&text)));
    if is_among(&INPUT) {
        return Ok(Role::Input);
    } else if is_among(&ANSWER) {
        return Ok(Role::Answer);
    }
    let advice = suggest::did_you_mean(&text, INPUT.into_iter().chain(ANSWER))
        .unwrap_or_else(|| message!("write input or answer", "scrivi dato o risposta"));
    let cause = if text.is_empty() {
        message!("the role is missing; {}", "manca il ruolo; {}", advice)
    } else {
        message!("{text} is no role; {}", "{text} non è un ruolo; {}", advice)
    };
    Err(fault(workbook, cell, cause))
}

/// A cell, a range or a defined name, as text or as a formula that points there.
pub fn cells(workbook: &mut Workbook, cell: Cell) -> Result<Listed> {
    let points_there = workbook.book().shape(cell).is_some_and(|shape| {
        matches!(shape.expr.kind, ExprKind::Ref(_) | ExprKind::Name(_) | ExprKind::Table(_))
    });
    let formula = workbook.book().formula(cell, workbook.lang()).filter(|_| points_there);
    let Some(written) = formula.or_else(|| text(workbook, cell)) else {
        let cause = message!(
            "name the cells that this row is about, as in B2 or B2:B9",
            "indica le celle di cui parla questa riga, come B2 o B2:B9"
        );
        return Err(fault(workbook, cell, cause));
    };
    let reference = with_sheet_quoted(workbook, written.trim_start_matches('='));
    let area = workbook.locate(&reference).map_err(|error| blame(workbook, cell, error))?;
    Ok(Listed { reference, area, written_in: cell })
}

/// A cell swallows the first quote of `'My shop'!A1`, a teacher may leave out both, and
/// LibreOffice shows `$Shop.A1`.
fn with_sheet_quoted(workbook: &Workbook, written: &str) -> String {
    let directory = &workbook.book().directory;
    let respelt = |mark: char| {
        let (sheet, cells) = written.rsplit_once(mark)?;
        let sheet = sheet.trim_start_matches('$').trim_matches(['\'', '‘', '’']).replace("''", "'");
        let sheet = directory.sheet_name(directory.sheet(&sheet)?);
        Some(format!("{}!{cells}", quote_sheet(sheet)))
    };
    if directory.name(workbook.sheet, written).is_some() {
        return written.into();
    }
    respelt('!').or_else(|| respelt('.')).unwrap_or_else(|| written.into())
}

pub fn points(workbook: &Workbook, cell: Cell) -> Result<Option<f64>> {
    let Some(text) = text(workbook, cell).filter(|text| text != "-") else { return Ok(None) };
    let number = text.replace(',', ".").parse::<f64>().ok();
    if number.is_some_and(|points| (0.0..1e15).contains(&points)) {
        return Ok(number);
    }
    let cause = message!(
        "{text} is no number of points; write one such as 2 or 0.5",
        "{text} non è un numero di punti; scrivine uno come 2 o 0,5"
    );
    Err(fault(workbook, cell, cause))
}

/// The list is read in the language of the headers, so that the marks do not depend on the
/// language of whoever marks.
pub fn values(workbook: &Workbook, cell: Cell, of_headers: Lang) -> Result<Values> {
    let text = text(workbook, cell).unwrap_or_default();
    // A spreadsheet turns `1-20` into a date as it is typed.
    let is_date = format_of(workbook, cell) == NumberFormat::Date;
    if let (Scalar::Number(n), false) = (workbook.book().value(cell), is_date) {
        return Values::of(&[Value::Number(*n)]);
    }
    let has_decimal_point = text.replace("..", "").contains('.');
    let lang = if text.contains(';') && !has_decimal_point { Lang::It } else { of_headers };
    let values = Values::read(&text, Conventions { lang, ..workbook.engine.locale() })
        .map_err(|error| blame(workbook, cell, error.with_remedy(None)))?;
    if values.count() == 1 {
        let cause = message!(
            "this is one value; write a run with two dots, as in 1..20, or a list, as in 0,5,10",
            "questo è un valore solo; scrivi un intervallo con due punti, come 1..20, o un \
             elenco, come 0;5;10"
        );
        return Err(fault(workbook, cell, cause));
    }
    Ok(values)
}
