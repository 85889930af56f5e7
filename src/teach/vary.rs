//! Inputs that vary, the trials made of them, and a workbook that is put through those.
//!
//! A trial's inputs and its random numbers depend on the seed and on its own number alone, so
//! any thread can run any trial.

use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::Experiment;
use super::values::Values;
use crate::calc::Content;
use crate::syntax::{Area, Cell, Expr, ExprKind};
use crate::value::{Array, Lang, Scalar, message};
use crate::{Error, Result, Workbook};

const MOST_CELLS: u64 = 100_000;
/// A sample whose size was not asked for sets at most this many cells in all.
const MOST_EDITS: u64 = 30_000_000;

/// A cell that varies.
#[derive(Clone)]
struct Input {
    cell: Cell,
    /// Which of the space's ranges it is in.
    range: usize,
    values: Arc<Values>,
}

/// Every combination of the values of some cells.
#[derive(Clone)]
pub struct Space {
    /// Each reference as it was given, and where it is.
    ranges: Vec<(String, Area)>,
    /// In row order.
    inputs: Vec<Input>,
}

/// One trial.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Case {
    /// For each input, the place of its value in its list.
    pub places: Vec<u64>,
    seed: u64,
}

impl Space {
    pub fn new(workbook: &mut Workbook, varied: Vec<(String, Values)>) -> Result<Self> {
        let (mut ranges, mut inputs) = (Vec::new(), Vec::new());
        for (range, (reference, values)) in varied.into_iter().enumerate() {
            let area = workbook.locate(&reference)?;
            if inputs.len() as u64 + area.size() > MOST_CELLS {
                return Err(Error::argument(message!(
                    "at most {MOST_CELLS} cells can vary",
                    "possono variare al massimo {MOST_CELLS} celle"
                )));
            }
            let values = Arc::new(values);
            inputs.extend(area.cells().map(|cell| Input { cell, range, values: values.clone() }));
            ranges.push((reference, area));
        }
        inputs.sort_by_key(|input| (input.cell.sheet, input.cell.row, input.cell.col));
        match inputs.windows(2).find(|pair| pair[0].cell == pair[1].cell) {
            Some(pair) => {
                let cell = workbook.address(pair[0].cell);
                Err(Error::argument(message!("{cell} is varied twice", "{cell} varia due volte")))
            }
            None => Ok(Self { ranges, inputs }),
        }
    }

    /// How many combinations there are, if they can be counted.
    pub fn size(&self) -> Option<u64> {
        self.inputs.iter().try_fold(1u64, |size, input| size.checked_mul(input.values.count()))
    }

    /// The list that an input takes its values from.
    pub fn list(&self, input: usize) -> &Values {
        &self.inputs[input].values
    }

    /// The value of each input.
    pub fn values(&self, case: &Case) -> impl Iterator<Item = Scalar> {
        self.inputs.iter().zip(&case.places).map(|(input, &place)| input.values.get(place))
    }

    /// The inputs for people, a range at a time: `A1=3, Secret={1,1,2,2}`.
    pub fn describe(&self, case: &Case, lang: Lang) -> String {
        let mut grouped = vec![Vec::new(); self.ranges.len()];
        self.inputs.iter().zip(self.values(case)).for_each(|(i, v)| grouped[i.range].push(v));
        let (empty, rest) = lang.pick(("empty", "the rest of"), ("vuoto", "il resto di"));
        let mut parts = Vec::new();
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
        edges.sort_by(Scalar::compare);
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
    }
}

/// A workbook, and where a space's inputs are in it.
#[derive(Clone)]
pub struct Subject {
    pub workbook: Workbook,
    /// Each input's cell, and the place of the value that it holds.
    cells: Vec<(Cell, Option<u64>)>,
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
        Ok(Self { workbook, cells: space.inputs.iter().map(|input| (cell(input), None)).collect() })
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
        for (((cell, held), input), &place) in
            self.cells.iter_mut().zip(&space.inputs).zip(&case.places)
        {
            if *held != Some(place) {
                self.workbook.put(*cell, Content::Value(input.values.get(place)))?;
                *held = Some(place);
            }
        }
        self.workbook.engine.reseed(case.seed);
        Ok(())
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
