//! Inputs that vary, and the trials made of them.
//!
//! A trial's inputs and its random numbers depend on the seed and on its own number alone, so
//! any thread can run any trial.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use super::Experiment;
use super::rows::InputRows;
use super::values::Values;
use crate::syntax::{Area, Cell, Expr, ExprKind};
use crate::value::{Array, Lang, Scalar, message};
use crate::{Error, Result, Workbook};

const MOST_CELLS: u64 = 100_000;
/// A sample whose size was not asked for sets at most this many cells in all.
const MOST_EDITS: u64 = 30_000_000;

/// A cell that varies.
#[derive(Clone)]
pub struct Input {
    pub cell: Cell,
    /// Which of the space's ranges it is in.
    pub range: usize,
    values: Arc<Values>,
}

/// Every combination of the values of some cells, with each row of a table if there is one.
#[derive(Clone)]
pub struct Space {
    pub table: Option<Arc<InputRows>>,
    /// Each reference as it was given, and where it is.
    pub ranges: Vec<(String, Area)>,
    /// In row order.
    pub inputs: Vec<Input>,
}

/// One trial.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    /// For each input, the place of its value in its list.
    pub places: Vec<u64>,
    /// The place of its row among those of the table.
    pub row: u64,
    pub seed: u64,
}

impl Space {
    pub fn new(
        workbook: &mut Workbook,
        table: Option<InputRows>,
        varied: Vec<(String, Values)>,
    ) -> Result<Self> {
        let (mut ranges, mut inputs, mut taken) = (Vec::new(), Vec::new(), FxHashSet::default());
        for (_, area) in table.iter().flat_map(|table| &table.columns).flat_map(|c| &c.target) {
            take(*area, &mut taken, workbook)?;
        }
        for (range, (reference, values)) in varied.into_iter().enumerate() {
            let area = workbook.locate(&reference)?;
            take(area, &mut taken, workbook)?;
            let values = Arc::new(values);
            inputs.extend(area.cells().map(|cell| Input { cell, range, values: values.clone() }));
            ranges.push((reference, area));
        }
        inputs.sort_by_key(|input| (input.cell.sheet, input.cell.row, input.cell.col));
        Ok(Self { table: table.map(Arc::new), ranges, inputs })
    }

    /// How many combinations there are, if they can be counted.
    pub fn size(&self) -> Option<u64> {
        self.inputs
            .iter()
            .try_fold(self.rows(), |size, input| size.checked_mul(input.values.count()))
    }

    fn rows(&self) -> u64 {
        self.table.as_ref().map_or(1, |table| table.count())
    }

    /// The list that an input takes its values from.
    pub fn list(&self, input: usize) -> &Values {
        &self.inputs[input].values
    }

    /// The value in each column of the table, and then that of each input.
    pub fn values(&self, case: &Case) -> impl Iterator<Item = Scalar> {
        let row = self
            .table
            .iter()
            .flat_map(|table| table.columns.iter().map(|column| table.value(case.row, column)));
        row.chain(self.varied(case))
    }

    fn varied(&self, case: &Case) -> impl Iterator<Item = Scalar> {
        self.inputs.iter().zip(&case.places).map(|(input, &place)| input.values.get(place))
    }

    /// The inputs for people, a range at a time: `A1=3, Secret={1,1,2,2}`.
    pub fn describe(&self, case: &Case, lang: Lang) -> String {
        let mut grouped = vec![Vec::new(); self.ranges.len()];
        for (input, value) in self.inputs.iter().zip(self.varied(case)) {
            grouped[input.range].push(value);
        }
        let (empty, rest) = lang.pick(("empty", "the rest of"), ("vuoto", "il resto di"));
        let mut parts = Vec::new();
        if let Some(table) = &self.table {
            parts.push(format!("{} {}", lang.pick("row", "la riga"), table.row_number(case.row)));
        }
        for ((reference, area), values) in self.ranges.iter().zip(grouped) {
            if values.iter().all(Scalar::is_blank) {
                parts.push(format!("{reference} {empty}"));
            } else if values.iter().any(Scalar::is_blank) {
                // An array constant has no way to spell an empty cell.
                let filled = area.cells().zip(values).filter(|(_, value)| !value.is_blank());
                parts.extend(filled.map(|(cell, value)| format!("{cell}={}", value.literal(lang))));
                parts.push(format!("{rest} {reference} {empty}"));
            } else if let [value] = &values[..] {
                parts.push(format!("{reference}={}", value.literal(lang)));
            } else {
                parts
                    .push(format!("{reference}={}", Array::new(area.cols(), values).literal(lang)));
            }
        }
        parts.join(", ")
    }
}

/// Adds the cells of a range to those that vary.
fn take(area: Area, taken: &mut FxHashSet<Cell>, workbook: &Workbook) -> Result<()> {
    if taken.len() as u64 + area.size() > MOST_CELLS {
        return Err(Error::argument(message!(
            "at most {MOST_CELLS} cells can vary",
            "possono variare al massimo {MOST_CELLS} celle"
        )));
    }
    match area.cells().find(|&cell| !taken.insert(cell)).map(|cell| workbook.address(cell)) {
        Some(cell) => {
            Err(Error::argument(message!("{cell} is varied twice", "{cell} varia due volte")))
        }
        None => Ok(()),
    }
}

/// How the trials choose their inputs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Way {
    /// Every combination in turn, the last cell changing fastest.
    Every,
    /// At random, all combinations equally likely.
    Sample,
    /// Half as `Sample`; half from a few values at a time, so that ties and edges come up often.
    Probe,
}

pub struct Trials {
    pub space: Space,
    pub way: Way,
    pub count: u64,
    seed: u64,
    /// The values at which a formula is likeliest to go wrong.
    edges: Vec<Scalar>,
}

impl Trials {
    pub fn new(space: Space, way: Way, count: u64, seed: u64) -> Self {
        // Neighbouring seeds must not share trials.
        let seed = Xoshiro256PlusPlus::seed_from_u64(seed).next_u64();
        Self { space, way, count, seed, edges: Vec::new() }
    }

    /// For finding a mistake: every combination if there are at most `most` and the experiment
    /// asks for no sample, else a probe of `sample` trials, which favours the numbers in `formulas`
    /// and in the workbook's own.
    pub fn searching(experiment: &Experiment, most: u64, sample: u64, formulas: &[Expr]) -> Self {
        let (space, asked, seed) = (experiment.space.clone(), experiment.sample, experiment.seed);
        if let Some(size) = space.size().filter(|&size| size <= most && asked.is_none()) {
            return Self::new(space, Way::Every, size, seed);
        }
        let workbook = experiment.workbook();
        let shapes = workbook.book().sheets.iter().flat_map(|sheet| &sheet.shapes);
        let mut numbers = vec![0.0];
        for formula in formulas.iter().chain(shapes.map(|shape| &shape.expr)) {
            formula.walk(&mut |part| match &part.kind {
                ExprKind::Value(Scalar::Number(n)) => numbers.extend([*n, -*n]),
                // A criterion, such as ">=60".
                ExprKind::Value(Scalar::Text(text)) => {
                    numbers.extend(text.trim_start_matches(['<', '>', '=']).parse::<f64>());
                }
                _ => {}
            });
        }
        let mut lists: Vec<&Values> = space.inputs.iter().map(|input| &*input.values).collect();
        lists.dedup_by(|a, b| std::ptr::eq(*a, *b));
        let near = numbers.into_iter().flat_map(|n| [n - 1.0, n, n + 1.0]).map(Scalar::number);
        let mut edges: Vec<_> = near.chain(lists.iter().flat_map(|list| list.edges())).collect();
        // An empty cell equals 0, "" and FALSE alike, which is no order to sort by. Here it is a 0.
        let sorted_as = |edge: &Scalar| if edge.is_blank() { 0.0.into() } else { edge.clone() };
        edges.sort_by(|a, b| sorted_as(a).compare(&sorted_as(b)));
        edges.dedup();
        edges.retain(|edge| lists.iter().any(|list| list.find(edge).is_some()));
        let sample = sample.min(MOST_EDITS / (space.inputs.len() as u64).max(1));
        Self { edges, ..Self::new(space, Way::Probe, asked.unwrap_or(sample), seed) }
    }

    /// Makes `case` the trial of this number.
    pub fn choose(&self, trial: u64, case: &mut Case) {
        let inputs = &self.space.inputs;
        case.seed = self.seed.wrapping_add(trial);
        case.places.resize(inputs.len(), 0);
        if self.way == Way::Every {
            let mut rest = trial;
            for (input, place) in inputs.iter().zip(&mut case.places).rev() {
                (rest, *place) = (rest / input.values.count(), rest % input.values.count());
            }
            case.row = rest;
            return;
        }
        let mut random = Xoshiro256PlusPlus::seed_from_u64(!case.seed);
        let mut below = |n: u64| ((u128::from(random.next_u64()) * u128::from(n)) >> 64) as u64;
        let mut favoured = Vec::new();
        if self.way == Way::Probe && trial % 2 == 1 && !inputs.is_empty() {
            for _ in 0..=below(4) {
                let list = &inputs[below(inputs.len() as u64) as usize].values;
                favoured.push(match below(3) {
                    0 => list.get(below(list.count())),
                    _ => self.edges[below(self.edges.len() as u64) as usize].clone(),
                });
            }
        }
        for (input, place) in inputs.iter().zip(&mut case.places) {
            let value = favoured.get(below(favoured.len() as u64) as usize);
            let found = value.filter(|_| below(8) > 0).and_then(|value| input.values.find(value));
            *place = found.unwrap_or_else(|| below(input.values.count()));
        }
        case.row = below(self.space.rows());
    }
}
