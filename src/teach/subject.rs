//! A workbook that is put through trials.

use smallvec::SmallVec;

use super::vary::{Case, Input, Space, Trials};
use crate::syntax::{Area, Cell, Expr};
use crate::value::message;
use crate::{Error, Result, Workbook};

/// A workbook, and where a space's inputs are in it.
#[derive(Clone)]
pub struct Subject {
    pub workbook: Workbook,
    /// Each input's cell, and the place of the value that it holds.
    cells: Vec<(Cell, Option<u64>)>,
    /// Where the table's columns go, each with its place among them.
    columns: Vec<(usize, Area)>,
}

impl Subject {
    /// The space may be that of another copy of the workbook, where a name is in another place.
    pub fn new(mut workbook: Workbook, space: &Space) -> Result<Self> {
        let locate =
            |(reference, area): &(String, Area)| locate_like(&mut workbook, reference, *area);
        let areas = space.ranges.iter().map(locate).collect::<Result<Vec<_>>>()?;
        let cell = |Input { cell, range, .. }: &Input| {
            let from = space.ranges[*range].1;
            areas[*range].cell((cell.row - from.top) as usize, usize::from(cell.col - from.left))
        };
        let cells = space.inputs.iter().map(|input| (cell(input), None)).collect();
        let mut columns = Vec::new();
        for (place, column) in space.table.iter().flat_map(|table| &table.columns).enumerate() {
            if let Some((reference, area)) = &column.target {
                columns.push((place, locate_like(&mut workbook, reference, *area)?));
            }
        }
        Ok(Self { workbook, cells, columns })
    }

    /// Where each input is.
    pub fn inputs(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().map(|&(cell, _)| cell)
    }

    /// What each input is called: `A1` on the selected sheet, `Data!A1` on another.
    pub fn labels(&self) -> Vec<String> {
        let label = |&(cell, _): &(Cell, _)| {
            if cell.sheet == self.workbook.sheet {
                cell.to_string()
            } else {
                self.workbook.address(cell)
            }
        };
        self.cells.iter().map(label).collect()
    }

    /// Sets the inputs that change, and draws the random numbers anew.
    pub fn load(&mut self, space: &Space, case: &Case) -> Result<()> {
        let mut inputs = SmallVec::<[_; 8]>::new();
        if let Some(table) = &space.table {
            for &(place, area) in &self.columns {
                let value = table.value(case.row, &table.columns[place]);
                inputs.extend(area.cells().map(|cell| (cell, value.clone())));
            }
        }
        for (input, ((cell, held), &place)) in self.cells.iter_mut().zip(&case.places).enumerate() {
            if held.replace(place) != Some(place) {
                inputs.push((*cell, space.list(input).get(place)));
            }
        }
        let started = self.workbook.start_trial(&inputs, case.seed);
        started.inspect_err(|_| self.cells.iter_mut().for_each(|(_, held)| *held = None))
    }

    /// Readies the workbook for being copied. What no input reaches is calculated here, once for
    /// all the copies.
    pub fn warm_up(&mut self, trials: &Trials, formulas: &[Expr]) -> Result<()> {
        let mut case = Case::default();
        trials.choose(0, &mut case);
        self.load(&trials.space, &case)?;
        for formula in formulas {
            // The first trial will tell of a failure.
            let _ = self.workbook.evaluate(formula);
        }
        self.workbook.engine.use_one_thread();
        Ok(())
    }

    /// Takes over the warnings of a copy.
    pub fn absorb(&mut self, copy: Self) {
        self.workbook.engine.kept.extend(copy.workbook.engine.kept);
    }
}

/// Where a reference is in this workbook, which must give it the shape of `model`.
pub fn locate_like(workbook: &mut Workbook, reference: &str, model: Area) -> Result<Area> {
    let area = workbook.locate(reference)?;
    let (rows, cols) = (model.rows(), model.cols());
    if (area.rows(), area.cols()) == (rows, cols) {
        return Ok(area);
    }
    let address = workbook.address(area);
    Err(Error::argument(message!(
        "{reference} is {address}, and should be {rows} by {cols} cells",
        "{reference} è {address}, e dovrebbe essere di {rows} celle per {cols}"
    )))
}
