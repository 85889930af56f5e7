//! Which columns of a sweep hold dates. A date is only a number, so that is told from formats.

use super::Experiment;
use super::explain::date_parts;
use super::words::Words;
use crate::files::FormatKind;
use crate::syntax::{Cell, Expr, ExprKind};
use crate::{Result, Workbook};

/// What the numbers in a column of trials stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnKind {
    /// Themselves.
    Plain,
    /// Days, with their times if they have any.
    Date,
    /// Times of day, or durations.
    Time,
}

impl ColumnKind {
    fn of_format(code: &str) -> Self {
        match FormatKind::of(code) {
            FormatKind::Date | FormatKind::DateTime => Self::Date,
            FormatKind::Time | FormatKind::Duration => Self::Time,
            FormatKind::Number | FormatKind::Digits(_) => Self::Plain,
        }
    }

    fn of_formula(workbook: &mut Workbook, formula: &Expr) -> Self {
        let (at, sheet) = (workbook.origin(), workbook.sheet);
        if date_parts(Words { workbook, sheet }, at, formula).contains(&formula.span) {
            return Self::Date;
        } else if matches!(formula.kind, ExprKind::Ref(_) | ExprKind::Name(_))
            && let Ok(Some(area)) = workbook.engine.locate(formula, at)
        {
            return Self::of_format(workbook.book().format(area.first()));
        }
        Self::Plain
    }
}

impl Experiment {
    /// The kind of each of [`Experiment::labels`], and then that of each formula.
    pub fn column_kinds(&mut self, formulas: &[impl AsRef<str>]) -> Result<Vec<ColumnKind>> {
        let parsed: Vec<_> =
            formulas.iter().map(|formula| self.workbook().parse(formula.as_ref()).ok()).collect();
        // The kind of a formula depends on the values that it reads, so a copy makes a trial.
        let mut subject = self.subject.clone();
        let trials = self.sweep_trials()?;
        subject.warm_up(&trials, &parsed.iter().flatten().cloned().collect::<Vec<_>>())?;

        let mut inputs: Vec<(ColumnKind, Vec<Cell>)> = Vec::new();
        if let Some(table) = &self.space.table {
            for column in &table.columns {
                let cells = column.target.iter().flat_map(|(_, area)| area.cells());
                inputs.push((ColumnKind::of_format(table.format(column)), cells.collect()));
            }
        }
        for (input, cell) in subject.inputs().enumerate() {
            let are_dates = self.space.list(input).are_dates;
            inputs.push((if are_dates { ColumnKind::Date } else { ColumnKind::Plain }, vec![cell]));
        }
        let (workbook, mut kinds) = (&mut subject.workbook, Vec::new());
        for (kind, cells) in inputs {
            if kind == ColumnKind::Date {
                workbook.typed_dates.extend(&cells);
            }
            // Plain numbers take their kind from the format of the cell that they go in.
            kinds.push(match (kind, cells.first()) {
                (ColumnKind::Plain, Some(&cell)) => {
                    ColumnKind::of_format(workbook.book().format(cell))
                }
                _ => kind,
            });
        }
        for formula in &parsed {
            let kind = formula.as_ref().map(|formula| ColumnKind::of_formula(workbook, formula));
            kinds.push(kind.unwrap_or(ColumnKind::Plain));
        }
        Ok(kinds)
    }
}
