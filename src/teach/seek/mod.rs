//! Goal Seek: the input at which a formula has a wanted value.

mod root;

use super::cells::is_formula;
use crate::calc::{Content, Operand};
use crate::value::{Scalar, message};
use crate::{Error, Message, Result, Value, Workbook};
use root::Ending;

/// What [`seek`] came to.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Goal {
    /// Whether the formula has the wanted value.
    pub found: bool,
    /// The input that gives it, or else the one that came nearest.
    pub input: f64,
    /// What the formula gives there.
    pub value: Value,
    /// Why nothing was found, unless something was.
    pub reason: Option<Message>,
}

/// Changes the number in `cell` until `formula` gives `target`.
///
/// It looks outwards from the cell's present value, so of several solutions it finds a near one.
/// The cell keeps the solution. If there is none, or the search fails, it is as it was.
///
/// ```
/// use foglio::Workbook;
///
/// let mut book = Workbook::new();
/// book.set("A1", 1)?;
/// assert_eq!(foglio::teach::seek(&mut book, "A1^2", 6.25, "A1")?.input, 2.5);
/// assert!(!foglio::teach::seek(&mut book, "A1^2", -1.0, "A1")?.found);
/// # Ok::<(), foglio::Error>(())
/// ```
pub fn seek(workbook: &mut Workbook, formula: &str, target: f64, cell: &str) -> Result<Goal> {
    let (expr, area) = (workbook.parse(formula)?, workbook.locate(cell)?);
    let (address, cell) = (workbook.address(area), area.first());
    let before = workbook.book().value(cell).clone();
    let holds_formula = is_formula(workbook.book(), cell);
    if !area.is_cell() || holds_formula || !matches!(before, Scalar::Number(_) | Scalar::Blank) {
        return Err(Error::argument(message!(
            "{address} cannot be changed to reach a goal: it must be one cell, with a number or empty",
            "{address} non si può cambiare per raggiungere un obiettivo: deve essere una sola cella, con un numero o vuota"
        )));
    } else if !target.is_finite() {
        return Err(Error::argument(message!(
            "the goal must be a number",
            "l'obiettivo deve essere un numero"
        )));
    }
    // The tries are made on a copy, so that they leave no trace in a cycle or among the warnings.
    let mut copy = workbook.clone();
    let mut result_at = |input: f64| {
        copy.put(cell, Content::Value(input.into()))?;
        match copy.evaluate(&expr)? {
            Operand::One(value) => Ok(value),
            _ => Err(Error::argument(message!(
                "{formula} gives an array, and a goal needs one number",
                "{formula} dà una matrice, e un obiettivo vuole un solo numero"
            ))),
        }
    };
    let miss = |input| Ok(result_at(input)?.as_number().map(|result| result - target));
    let (input, ending) = root::find(miss, before.as_number().unwrap_or(0.0), target.abs())?;
    let value = Value::of(&result_at(input)?);
    if ending == Ending::Found {
        workbook.put(cell, Content::Value(input.into()))?;
    }
    // The workbook gets the warnings of the cells that the formula reads.
    workbook.evaluate(&expr)?;
    let reason = match ending {
        Ending::Found => None,
        Ending::NoNumber => Some(message!(
            "the formula gives no number for any value of {address} that was tried",
            "la formula non dà un numero per nessun valore provato di {address}"
        )),
        Ending::Constant => Some(message!(
            "the formula does not change with {address}",
            "la formula non cambia con {address}"
        )),
        Ending::Jump => Some(message!(
            "the formula jumps past the goal without reaching it",
            "la formula salta oltre l'obiettivo senza raggiungerlo"
        )),
        Ending::PastAPole(solution) => {
            let solution = Message::new(|lang| Value::Number(solution).in_lang(lang));
            Some(message!(
                "only {} reaches the goal, past a point where the formula grows without bound; start from there if that is meant",
                "solo {} raggiunge l'obiettivo, oltre un punto in cui la formula cresce senza limite; parti da lì se è ciò che cerchi",
                solution
            ))
        }
        Ending::OutOfReach => Some(message!(
            "no value of {address} that was tried reaches the goal",
            "nessun valore provato di {address} raggiunge l'obiettivo"
        )),
    };
    Ok(Goal { found: reason.is_none(), input, value, reason })
}
