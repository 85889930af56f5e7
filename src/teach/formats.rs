//! How the columns of a sweep should look. A date is only a number, so that is told from formats.

use super::Experiment;
use super::explain::date_parts;
use super::words::Words;
use crate::syntax::{Cell, ExprKind};
use crate::value::format::Format;
use crate::{Lang, Result};

const DATE: &str = "yyyy-mm-dd";
const GENERAL: &str = "General";

impl Experiment {
    /// A number format for each of [`Experiment::labels`], and then for each formula. It is that of
    /// a date or a time where the values are such, and `General` elsewhere.
    pub fn formats(&mut self, formulas: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let parsed: Vec<_> = formulas.iter().map(|f| self.workbook().parse(f.as_ref())).collect();
        let trials = self.sweep_trials()?;
        self.subject.warm_up(&trials, &parsed.iter().flatten().cloned().collect::<Vec<_>>())?;

        // Each input has the format of its values, or else that of its cell.
        let mut inputs: Vec<(String, Vec<Cell>)> = Vec::new();
        if let Some(table) = &self.space.table {
            for column in &table.columns {
                let cells = column.target.iter().flat_map(|(_, area)| area.cells());
                inputs.push((table.format(column).into(), cells.collect()));
            }
        }
        for (input, cell) in self.subject.inputs().enumerate() {
            let format = if self.space.list(input).are_dates { DATE } else { GENERAL };
            inputs.push((format.into(), vec![cell]));
        }
        let (workbook, mut formats) = (&mut self.subject.workbook, Vec::new());
        for (own, cells) in inputs {
            if Format::parse(&own, Lang::En).is_some_and(|format| format.shows_date()) {
                workbook.typed_dates.extend(&cells);
            }
            let of_cell = || moment_format(workbook.book().format(*cells.first()?));
            formats.push(moment_format(&own).or_else(of_cell).unwrap_or(GENERAL).to_string());
        }
        for formula in &parsed {
            let Ok(formula) = formula else {
                formats.push(GENERAL.into());
                continue;
            };
            let (at, sheet) = (workbook.origin(), workbook.sheet);
            let is_reference = matches!(formula.kind, ExprKind::Ref(_) | ExprKind::Name(_));
            let area = if is_reference { workbook.engine.locate(formula, at).ok() } else { None };
            let of_cell =
                area.flatten().and_then(|area| moment_format(workbook.book().format(area.first())));
            let is_date =
                date_parts(Words { workbook, sheet }, at, formula).contains(&formula.span);
            formats.push(of_cell.unwrap_or(if is_date { DATE } else { GENERAL }).into());
        }
        Ok(formats)
    }
}

/// The format, if it shows a date or a time.
fn moment_format(code: &str) -> Option<&str> {
    let format = Format::parse(code, Lang::En)?;
    (format.shows_date() || format.shows_time()).then_some(code)
}
