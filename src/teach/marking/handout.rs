//! The copy of a teacher's exercise that pupils are given.

use super::reach::{Reach, formulas_in};
use super::scheme::{Scheme, fault};
use super::telling_names::telling_names;
use crate::book::Book;
use crate::calc::Content;
use crate::files::xlsx::save::withhold::{self, Withheld};
use crate::syntax::{Cell, NameResolver, SheetId};
use crate::teach::cells::named_by;
use crate::value::{Scalar, message, text};
use crate::{Address, Error, Lang, Result, Warning, WarningKind, Workbook};

/// Excel takes no longer text than 255 units between a formula's quotes, and a character may be two.
const QUOTED_CHARACTERS: usize = 120;

/// Whether a [`handout`] has the marking sheet's hints.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hints {
    /// On a sheet of their own, where each shows once the pupil asks for it.
    OnRequest,
    /// Nowhere in the file.
    LeftOut,
}

/// An exercise as pupils get it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Handout {
    /// An .xlsx file, or an .xlsm file if the solved copy has macros.
    pub bytes: Vec<u8>,
    /// The cells that were emptied.
    pub answers: Vec<Address>,
    /// What the teacher should know of it.
    pub notes: Vec<Warning>,
}

/// A solved copy without its answers and its marking sheet, and with all else as it was. It fails
/// wherever [`Marker::of_sheet`](super::Marker::of_sheet) would, so that a mistake shows before
/// the class has done the work.
pub fn handout(solved: &Workbook, hints: Hints) -> Result<Handout> {
    let scheme = Scheme::read(solved.clone())?;
    scheme.exercises(None)?;
    let mut workbook = scheme.solved.clone();
    let areas = scheme.answers.iter().map(|answer| answer.cells.area);
    for area in areas.clone() {
        // A formula goes before the cells that it fills, which cannot be emptied on their own.
        let filled = workbook.book().sheet(area.sheet).filled_cells(area.sheet);
        let mut cells: Vec<_> = formulas_in(workbook.book(), area).collect();
        cells.extend(filled.filter(|&cell| area.contains(cell)));
        for cell in cells {
            workbook.put(cell, Content::Value(Scalar::Blank))?;
        }
    }
    if hints == Hints::OnRequest {
        add_hints(&mut workbook, &scheme)?;
    }
    let mut saved = workbook.to_xlsx()?;
    check_what_stays(&workbook, &scheme)?;

    let answers: Vec<_> = areas.map(|area| workbook.address_of(area)).collect();
    let (book, limits) = (workbook.book(), &workbook.engine.settings().limits);
    let sheet = book.directory.sheet_name(scheme.sheet);
    let rules = text::folded(&withhold::formulas_outside_cells(&saved.bytes, sheet, limits)?);
    let folded = text::folded(sheet);
    if rules.contains(&format!("{folded}!")) || rules.contains(&format!("{folded}'!")) {
        return Err(Error::argument(message!(
            "a chart, a validation or a conditional format reads the marking sheet, which pupils \
             do not get",
            "un grafico, una convalida o una formattazione condizionale legge il foglio di \
             correzione, che gli alunni non ricevono"
        )));
    }
    let names = telling_names(&workbook, &scheme, &rules);
    let withheld = Withheld { sheet, names: &names, cells: &answers };
    let (bytes, has_pivot_table) = withhold::take_out(&saved.bytes, &withheld, limits)?;
    if has_pivot_table {
        let message = message!(
            "a pivot table keeps its own copy of its data: check that it shows no answer",
            "una tabella pivot tiene una sua copia dei dati: controlla che non mostri risposte"
        );
        saved.notes.push(Warning {
            kind: WarningKind::NotSaved,
            cell: None,
            message,
            remedy: None,
        });
    }
    Ok(Handout { bytes, answers, notes: saved.notes })
}

/// Adds a sheet on which a hint shows once something is typed beside its answer's name.
fn add_hints(workbook: &mut Workbook, scheme: &Scheme) -> Result<()> {
    let hints = scheme.answers.iter().filter_map(|a| Some((&a.cells.reference, a.hint.as_ref()?)));
    let hints: Vec<_> = hints.collect();
    if hints.is_empty() {
        return Ok(());
    }
    let lang = if scheme.lang == Lang::It { Lang::It } else { workbook.lang() };
    let mut name = lang.pick("Hints", "Suggerimenti").to_string();
    while workbook.book().directory.sheet(&name).is_some() {
        name.push('_');
    }
    workbook.add_sheet(&name)?;
    let instruction = lang.pick(
        "To see a hint, type ? in column A, where its arrow points.",
        "Per vedere un suggerimento scrivi ? nella colonna A, dove punta la sua freccia.",
    );
    workbook.set(&format!("{name}!A1"), instruction)?;
    let (function, comma) = workbook.lang().pick(("IF", ','), ("SE", ';'));
    for ((reference, hint), row) in hints.into_iter().zip(3..) {
        let (label, hint) = (quoted(&format!("← {reference}")), quoted(&format!(": {hint}")));
        let formula = format!(r#"={label}&{function}(A{row}=""{comma}""{comma}{hint})"#);
        workbook.enter(&format!("{name}!B{row}"), &formula)?;
    }
    Ok(())
}

/// A formula that gives this text.
fn quoted(text: &str) -> String {
    let characters: Vec<_> = text.chars().collect();
    let piece = |piece: &[char]| format!("\"{}\"", String::from_iter(piece).replace('"', "\"\""));
    characters.chunks(QUOTED_CHARACTERS).map(piece).collect::<Vec<_>>().join("&")
}

/// The formulas that pupils get.
pub(super) fn staying(book: &Book, marking_sheet: SheetId) -> impl Iterator<Item = Cell> {
    let sheets = book.own_sheets().filter(move |&sheet| sheet != marking_sheet);
    sheets.flat_map(|sheet| book.sheet(sheet).formula_cells(sheet))
}

/// Refuses a formula that would break without the marking sheet, or show an answer.
fn check_what_stays(workbook: &Workbook, scheme: &Scheme) -> Result<()> {
    let book = workbook.book();
    for cell in staying(book, scheme.sheet) {
        let reads_an_answer = || {
            let reach = Reach::of(book, cell.into());
            scheme.answers.iter().any(|answer| reach.touches(answer.cells.area))
        };
        let cause = if named_by(book, cell).iter().any(|area| area.sheet == scheme.sheet) {
            message!(
                "its formula reads the marking sheet, which pupils do not get",
                "la sua formula legge il foglio di correzione, che gli alunni non ricevono"
            )
        } else if workbook.engine.kept.contains_key(&cell) && reads_an_answer() {
            message!(
                "foglio cannot calculate it, and its saved value could give an answer away",
                "foglio non sa calcolarla, e il suo valore salvato potrebbe svelare una risposta"
            )
        } else {
            continue;
        };
        return Err(fault(workbook, cell, cause));
    }
    Ok(())
}
