//! A wrong answer, laid out for the learner who gave it.

use super::wording::format_of;
use super::{Exercise, Mistake};
use crate::syntax::Cell;
use crate::teach::cells::is_formula;
use crate::teach::explain;
use crate::{Address, Value, Workbook};

/// What a learner needs to see their mistake, in their workbook's language.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Review {
    /// The cell that goes wrong.
    pub cell: Address,
    /// What they typed there.
    pub typed: String,
    /// Each input's cell, with what to type in it to make the answer fail.
    pub inputs: Vec<(Address, String)>,
    /// What the cell then gives and what it should, if it has a value.
    pub values: Option<[String; 2]>,
    /// The [page](crate::teach::Explanation::to_html) that steps through its formula on those inputs.
    pub steps: Option<String>,
}

impl Exercise {
    /// Looks into a mistake that marking found in `workbook`. `None` if the answer's cells are gone.
    pub fn review(&self, workbook: &Workbook, mistake: &Mistake) -> Option<Review> {
        let (copies, lang) = (self.copies(workbook).ok()??, workbook.lang());
        let cell = copies.wrong_cell(mistake);
        let input = |((own, of_key), (_, value)): ((Cell, Cell), &(String, Value))| {
            let text = match value {
                Value::Blank | Value::Text(_) => value.to_string(),
                _ => format_of(&copies.key.workbook, of_key).literal(value, lang),
            };
            (workbook.address_of(own), text)
        };
        let cells = copies.learner.inputs().zip(copies.key.inputs());
        let shown = mistake.shown.as_ref();
        Some(Review {
            cell: workbook.address_of(cell),
            typed: typed(workbook, cell),
            inputs: cells.zip(&mistake.scenario.cells).map(input).collect(),
            values: shown.map(|pair| pair.each_ref().map(|value| value.in_lang(lang).into())),
            steps: steps(self.replay(&copies, &mistake.case), cell),
        })
    }
}

/// What the learner typed in a cell.
pub(super) fn typed(workbook: &Workbook, cell: Cell) -> String {
    let (book, lang) = (workbook.book(), workbook.lang());
    let formula = workbook.view(book.anchor(cell)).formula(lang);
    formula.unwrap_or_else(|| book.value(cell).display(lang).to_string())
}

/// `None` if the cell has no formula, or that has no value.
fn steps(mut failing: Workbook, cell: Cell) -> Option<String> {
    if !is_formula(failing.book(), cell) {
        return None;
    }
    let address = failing.address_of(cell);
    failing.select_sheet(address.sheet()).ok()?;
    Some(explain(&mut failing, &address).ok()?.to_html(&mut failing))
}
