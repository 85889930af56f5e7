//! A teacher's marking sheet: which cells are inputs and which are answers, and what each is worth.

mod columns;
mod fields;

use super::KEY_TRIALS;
use super::exercise::{Exercise, Source};
use super::reach::formulas_in;
use crate::syntax::{Area, Cell, NameResolver, SheetId};
use crate::teach::{Experiment, Values};
use crate::value::{message, text};
use crate::{Error, Lang, Message, Result, Workbook};
use columns::{Column, Columns};
use fields::Role;

const SHEET_NAMES: [&str; 2] = ["Marking", "Correzione"];

pub struct Scheme {
    /// The solved copy, with a sheet of the exercise selected.
    pub solved: Workbook,
    /// The marking sheet.
    pub sheet: SheetId,
    /// That of its headers.
    pub lang: Lang,
    pub inputs: Vec<Input>,
    pub answers: Vec<Answer>,
}

/// The cells that a row is about.
pub struct Listed {
    /// As a formula writes it.
    pub reference: String,
    pub area: Area,
    /// Where the marking sheet names them.
    written_in: Cell,
}

pub struct Input {
    pub cells: Listed,
    values: Values,
}

pub struct Answer {
    pub cells: Listed,
    pub points: f64,
    pub hint: Option<String>,
}

impl Scheme {
    pub fn read(mut solved: Workbook) -> Result<Self> {
        let sheet = marking_sheet(&solved)?;
        if solved.sheet == sheet {
            let other = solved.book().own_sheets().find(|&other| other != sheet).unwrap_or(sheet);
            let name = solved.book().directory.sheet_name(other).to_string();
            solved.select_sheet(&name)?;
        }
        // Calculating leaves its traces, and the solved copy is wanted as it was opened.
        let mut calculated = solved.clone();
        calculated.calculate_what_can_be(Area::whole(sheet));
        let columns = Columns::find(&calculated, sheet)?;
        let (inputs, answers) = (Vec::new(), Vec::new());
        let mut scheme = Self { solved, sheet, lang: columns.lang, inputs, answers };
        for &row in &columns.rows {
            scheme.read_row(&mut calculated, &columns, row)?;
        }
        let name = calculated.book().directory.sheet_name(sheet);
        if scheme.answers.is_empty() {
            return Err(Error::argument(message!(
                "the sheet {name} lists no answer: add a row with the role answer",
                "il foglio {name} non elenca nessuna risposta: aggiungi una riga con il ruolo risposta"
            )));
        } else if scheme.inputs.is_empty() {
            return Err(Error::argument(message!(
                "the sheet {name} lists no input, so a typed number would pass: add a row with \
                 the role input, and values such as 1..20",
                "il foglio {name} non elenca nessun dato, quindi basterebbe scrivere un numero: \
                 aggiungi una riga con il ruolo dato, e valori come 1..20"
            )));
        }
        Ok(scheme)
    }

    fn read_row(&mut self, workbook: &mut Workbook, columns: &Columns, row: u32) -> Result<()> {
        let at = |column| columns.cell(column, row);
        let (Some(cells_at), Some(role_at)) = (at(Column::Cells), at(Column::Role)) else {
            return Ok(());
        };
        let text = |column| at(column).and_then(|cell| fields::text(workbook, cell));
        let (values, hint) = (text(Column::Values), text(Column::Hint));
        let cells = fields::cells(workbook, cells_at);
        if fields::text(workbook, role_at).is_none() && cells.is_err() && values.is_none() {
            // This row is a remark, or the total of the points.
            return Ok(());
        }
        let (role, cells) = (fields::role(workbook, role_at)?, cells?);
        self.check_place(&cells)?;
        let points_at = at(Column::Points);
        let points = points_at.map_or(Ok(None), |cell| fields::points(workbook, cell))?;
        match role {
            Role::Answer => {
                self.answers.push(Answer { cells, points: points.unwrap_or(1.0), hint });
            }
            Role::Input if points.is_some_and(|points| points > 0.0) => {
                let cause = message!(
                    "an input earns no points: clear them, or make its role answer",
                    "un dato non vale punti: cancellali, o dagli il ruolo risposta"
                );
                return Err(fault(workbook, points_at.unwrap_or(role_at), cause));
            }
            Role::Input => {
                let Some(values_at) = at(Column::Values) else {
                    let cause = message!(
                        "an input needs values to try, in a column headed Values",
                        "un dato vuole dei valori da provare, in una colonna intitolata Valori"
                    );
                    return Err(fault(workbook, role_at, cause));
                };
                let values = fields::values(workbook, values_at, self.lang)?;
                self.inputs.push(Input { cells, values });
            }
        }
        Ok(())
    }

    fn check_place(&self, new: &Listed) -> Result<()> {
        let (inputs, answers) = (self.inputs.iter(), self.answers.iter());
        let mut listed =
            inputs.map(|input| &input.cells).chain(answers.map(|answer| &answer.cells));
        let reference = &new.reference;
        let cause = if new.area.sheet == self.sheet {
            message!(
                "{reference} is on the marking sheet, which pupils do not get",
                "{reference} è nel foglio di correzione, che gli alunni non ricevono"
            )
        } else if let Some(old) = listed.find(|old| old.area.overlap(new.area).is_some()) {
            let row = old.written_in.row + 1;
            message!(
                "{reference} has cells that row {row} lists already",
                "{reference} ha celle già elencate alla riga {row}"
            )
        } else {
            return Ok(());
        };
        Err(fault(&self.solved, new.written_in, cause))
    }

    /// An exercise for each answer. With a `sample`, each is tried on so many random inputs.
    pub fn exercises(&self, sample: Option<u64>) -> Result<Vec<Exercise>> {
        let varied = |input: &Input| (input.cells.reference.clone(), input.values.clone());
        let largest = self.inputs.iter().map(|input| &input.cells).max_by_key(|c| c.area.size());
        let mut key =
            Experiment::new(self.solved.clone(), self.inputs.iter().map(varied).collect())
                .map_err(|error| match largest {
                    Some(cells) => blame(&self.solved, cells.written_in, error),
                    None => error,
                })?;
        key.sample = sample.map(|trials| trials.max(1));
        let exercise = |answer: &Answer| {
            let made = self.exercise(&mut key, answer);
            made.map_err(|error| blame(&self.solved, answer.cells.written_in, error))
        };
        self.answers.iter().map(exercise).collect()
    }

    fn exercise(&self, key: &mut Experiment, answer: &Answer) -> Result<Exercise> {
        let Listed { reference, area, .. } = &answer.cells;
        // Only a calculated formula is known to spill, or to be beyond foglio.
        let mut solved = self.solved.clone();
        solved.require(&[*area])?;
        let formulas: Vec<_> = formulas_in(solved.book(), *area).collect();
        let mut results = formulas.iter().map(|&cell| solved.book().filled_by(cell));
        if let Some(whole) = results.find(|&whole| area.overlap(whole) != Some(whole)) {
            let whole = solved.address(whole);
            return Err(Error::argument(message!(
                "{reference} is a part of one formula's result: list all of {whole}",
                "{reference} è una parte del risultato di una formula: elenca tutto {whole}"
            )));
        } else if formulas.is_empty() {
            return Err(Error::argument(message!(
                "{reference} holds no formula: write the solution there",
                "{reference} non contiene una formula: scrivi lì la soluzione"
            )));
        }
        let source = Source::Sheet { points: answer.points, hint: answer.hint.clone() };
        let exercise = Exercise::new(key, reference, KEY_TRIALS, source)?;
        if !exercise.depends_on_inputs()? {
            if let Some((&cell, cause)) = solved.engine.kept.first_key_value() {
                return Err(Error::argument(cause.clone()).about(solved.address(cell)));
            }
            return Err(Error::argument(message!(
                "{reference} has the same value on every input tried, so a typed constant would \
                 pass: list the cells that it reads as inputs",
                "{reference} ha lo stesso valore in ogni caso provato, quindi basterebbe scrivere \
                 una costante: elenca come dati le celle che legge"
            )));
        }
        Ok(exercise)
    }
}

fn marking_sheet(solved: &Workbook) -> Result<SheetId> {
    let is_marking = |&sheet: &SheetId| {
        let name = solved.book().directory.sheet_name(sheet).trim();
        SHEET_NAMES.iter().any(|wanted| text::same_name(wanted, name))
    };
    match solved.book().own_sheets().filter(is_marking).collect::<Vec<_>>()[..] {
        [sheet] => Ok(sheet),
        [] => Err(Error::argument(message!(
            "there is no sheet named Marking or Correzione, with the columns Cells, Role, Values, \
             Points and Hint",
            "non c'è un foglio di nome Correzione o Marking, con le colonne Celle, Ruolo, Valori, \
             Punti e Suggerimento"
        ))),
        _ => Err(Error::argument(message!(
            "there is more than one sheet named Marking or Correzione: keep one",
            "c'è più di un foglio di nome Correzione o Marking: tienine uno"
        ))),
    }
}

/// A mistake of the teacher's in a cell.
pub(super) fn fault(workbook: &Workbook, cell: Cell, cause: Message) -> Error {
    blame(workbook, cell, Error::argument(cause))
}

/// Puts an error down to a cell.
fn blame(workbook: &Workbook, cell: Cell, error: Error) -> Error {
    let address = workbook.address_of(cell);
    error.about(&address).at(Some(address))
}
