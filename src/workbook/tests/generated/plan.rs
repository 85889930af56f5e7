//! A workbook, as the steps that build and then edit it.
//!
//! Its sheets are cut into strips of columns, which are put in a random order. A formula reads the
//! strips before its own, so what it needs may lie anywhere in the book. Now and then it reads any
//! strip, which can make a cycle.

use std::fmt;

use super::formula::{NAMES, Writer};
use super::idioms;
use super::step::{Data, Step};
use crate::book::{DataTable, Iteration, Mode};
use crate::syntax::{Area, Cell, column_name};
use crate::workbook::tests::generate::Dice;

const STRIP_WIDTH: u16 = 3;
/// Beside the strips of the second sheet: two rows of data, and two that are filled right.
const WIDE: Area = Area { sheet: 1, left: 30, right: 30 + 339, top: 0, bottom: 3 };

#[derive(Clone)]
pub struct Plan {
    pub iteration: Option<Iteration>,
    pub steps: Vec<Step>,
}

#[derive(Clone, Copy, PartialEq)]
enum Strip {
    Data,
    FilledDown,
    /// Formulas that stand alone, in pairs that differ in one argument. Many of them spill.
    Singles,
    Spills,
}

struct Planner {
    dice: Dice,
    rows: u32,
    /// The top left cell of each strip, and what it holds.
    strips: Vec<(Cell, Strip)>,
    /// One in so many references may lead to any strip.
    wildness: usize,
    /// If there are any, the plan fills these down and nothing else, which tries them far more often.
    idioms: Option<&'static [&'static str]>,
    steps: Vec<Step>,
}

impl Plan {
    pub fn new(seed: u64) -> Self {
        let mut dice = Dice::new(seed);
        // Long enough for the caches, for batches, for splitting a total, and for threads.
        let rows = match seed % 30 {
            29 => 4200,
            0..3 => 620,
            3..9 => 200,
            9..20 => 70,
            _ => 12,
        };
        let iteration = (dice.below(8) == 0 && rows < 100)
            .then(|| Iteration { rounds: dice.pick(&[1, 3, 8]), change: dice.pick(&[1e-3, 1.0]) });
        let wildness = if iteration.is_some() { 5 } else { dice.pick(&[15, 1000, 1000]) };
        let idioms = match (rows, dice.below(6)) {
            (70 | 200, 0 | 1) | (620, 0..3) => Some(idioms::DOWN),
            (12 | 70, 2) => Some(idioms::MODEL),
            _ => None,
        };
        let (strips, steps) = Default::default();
        let mut planner = Planner { dice, rows, strips, wildness, idioms, steps };
        planner.lay_out();
        planner.build();
        (0..planner.dice.pick(&[0, 6, 20]) / (1 + rows / 600)).for_each(|_| planner.edit());
        if idioms == Some(idioms::MODEL) || rows < 100 && planner.dice.below(5) == 0 {
            planner.trials();
        }
        if rows < 100 && planner.dice.below(6) == 0 {
            planner.fill_right();
        }
        Self { iteration, steps: planner.steps }
    }
}

impl Planner {
    fn lay_out(&mut self) {
        let corner = |place: u16| Cell { sheet: place / 5, col: place % 5 * STRIP_WIDTH, row: 0 };
        let mut corners: Vec<_> = (0..if self.rows > 1000 { 4 } else { 8 }).map(corner).collect();
        while !corners.is_empty() {
            let corner = corners.swap_remove(self.dice.below(corners.len()));
            let kind = match self.strips.len() {
                0 | 1 => Strip::Data,
                _ if self.rows > 1000 || self.idioms.is_some() => Strip::FilledDown,
                _ => self.dice.pick(&[
                    Strip::FilledDown,
                    Strip::FilledDown,
                    Strip::Singles,
                    Strip::Spills,
                ]),
            };
            self.strips.push((corner, kind));
        }
    }

    fn build(&mut self) {
        (0..NAMES.len()).for_each(|name| self.define(name));
        for _ in 0..3 {
            let cell = self.any_cell(0);
            self.steps.push(Step::HideRow(cell));
        }
        for strip in 0..self.strips.len() {
            let (corner, kind) = self.strips[strip];
            let whole = corner.sized(self.rows as usize, STRIP_WIDTH.into()).unwrap();
            match kind {
                Strip::Data if strip == 0 && self.idioms.is_some() => {
                    let first = self.dice.pick(&[Data::Whole, Data::Fractions, Data::Labels]);
                    let third = self.dice.pick(&[Data::Fractions, Data::Fractions, Data::Patchy]);
                    for (column, data) in whole.columns().zip([first, Data::FewKeys, third]) {
                        self.steps.push(Step::Fill(column, data, self.dice.below(1000) as u64));
                    }
                }
                Strip::Data => whole.columns().for_each(|column| self.fill(column)),
                Strip::FilledDown => {
                    whole
                        .columns()
                        .for_each(|column| self.fill_down(strip, Area { top: 1, ..column }));
                }
                Strip::Singles | Strip::Spills => {
                    // Single cells cost little, so where there is room they try many functions.
                    let pairs = if kind == Strip::Singles { self.rows.min(150) / 4 } else { 3 };
                    (0..pairs).for_each(|_| self.singles(strip));
                    self.block(strip);
                }
            }
        }
    }

    fn edit(&mut self) {
        let strip = self.dice.below(self.strips.len());
        let (cell, length) = (self.any_cell(strip), self.dice.pick(&[1, 1, 1, 3, 80]));
        let area = Area { bottom: (cell.row + length).min(self.rows) - 1, ..cell.into() };
        match (self.dice.below(12), self.strips[strip].1) {
            (0, _) => self.steps.push(Step::Clear(area)),
            (1, Strip::Data) => self.steps.push(Step::Reseed(self.dice.below(9) as u64)),
            (1, _) => {
                let name = self.dice.below(NAMES.len());
                self.define(name);
            }
            (2..5, _) | (_, Strip::Data) => self.fill(area),
            (_, Strip::FilledDown) if cell.row > 0 => self.fill_down(strip, area),
            _ => self.singles(strip),
        }
        let strip = self.dice.below(self.strips.len());
        let (cell, size) = (self.any_cell(strip), self.dice.pick(&[1, 1, 300]));
        self.steps.push(Step::Read(cell.sized(size, size).unwrap()));
    }

    /// The same inputs change again and again, now and then with an edit in between.
    fn trials(&mut self) {
        let inputs = [self.strips[0].0, self.any_cell(0)];
        let strip = self.dice.below(self.strips.len());
        let wanted = self.strips[strip].0.sized(self.dice.pick(&[9, 80]), self.dice.pick(&[1, 15]));
        let wanted = if self.dice.below(2) == 0 { wanted } else { Some(Area::whole(0)) };
        for _ in 0..7 {
            let (count, seed) = (self.dice.pick(&[1, 1, 1, 1, 2]), self.dice.below(1000) as u64);
            self.steps.push(Step::Trial(inputs[..count].to_vec(), seed));
            self.steps.extend(wanted.map(Step::Read));
            if self.dice.below(12) == 0 {
                self.edit();
            }
        }
    }

    /// Time runs across, and then one of the values is changed.
    fn fill_right(&mut self) {
        let width = self.dice.pick(&[80, 80, WIDE.cols()]);
        let line = |row: usize| WIDE.part(row..row + 1, 0..width);
        (0..2).for_each(|row| self.fill(line(row)));
        let [first, last] = [WIDE.left, line(0).right].map(column_name);
        for row in 2..4 {
            let (from, to) = match self.dice.below(3) {
                0 => (format!("${first}"), format!("${last}")),
                1 => (format!("${first}"), first.clone()),
                _ => (first.clone(), format!("${last}")),
            };
            let formula = (self.dice.pick(idioms::ACROSS))
                .replace("{line}", &format!("{from}{0}:{to}{0}", row - 1))
                .replace("{beside}", &format!("{from}{row}:{to}{row}"))
                .replace("{cell}", &format!("{first}{}", row - 1));
            self.steps.push(Step::Enter(line(row), formula, None));
        }
        self.steps.push(Step::Read(WIDE));
        let changed = line(self.dice.below(2)).cell(0, self.dice.below(width));
        self.fill(changed.into());
    }

    /// The first rows are the likeliest, so that spills and edits meet each other.
    fn any_cell(&mut self, strip: usize) -> Cell {
        let (corner, rows) = (self.strips[strip].0, self.dice.pick(&[8, self.rows as usize]));
        let col = corner.col + self.dice.below(STRIP_WIDTH.into()) as u16;
        Cell { col, row: self.dice.below(rows) as u32, ..corner }
    }

    fn writer(&mut self, strip: usize, at: Cell) -> Writer<'_> {
        let columns = |strips: &[(Cell, Strip)]| -> Vec<Cell> {
            let of = |&(corner, _): &(Cell, Strip)| {
                (0..STRIP_WIDTH).map(move |col| Cell { col: corner.col + col, ..corner })
            };
            strips.iter().flat_map(of).collect()
        };
        let (earlier, all) = (columns(&self.strips[..strip]), columns(&self.strips));
        Writer::new(&mut self.dice, at, self.rows, [earlier, all], self.wildness)
    }

    fn define(&mut self, name: usize) {
        let formula = self.writer(2, Cell::a1(0)).definition(name);
        self.steps.push(Step::Define(NAMES[name], formula));
    }

    fn fill(&mut self, area: Area) {
        let (data, seed) = (Data::pick(&mut self.dice), self.dice.below(1000));
        self.steps.push(Step::Fill(area, data, seed as u64));
    }

    fn fill_down(&mut self, strip: usize, area: Area) {
        if let Some(idioms) = self.idioms {
            let formula = self.writer(strip, area.first()).everyday(idioms);
            let is_typed = idioms == idioms::DOWN && self.dice.below(4) > 0;
            return self.steps.push(Step::Enter(
                area,
                formula,
                (!is_typed).then_some(Mode::Legacy),
            ));
        }
        let formula = self.writer(strip, area.first()).filled_down();
        let mode = self.dice.pick(&[true, false]).then_some(Mode::Legacy);
        // Many are made one value, since a column of spills only block each other, and slowly.
        let wrap = self
            .dice
            .pick(&["SUM", "COUNTA", "@", "", ""][..if area.rows() > 200 { 3 } else { 5 }]);
        let formula = if wrap.is_empty() { formula } else { format!("{wrap}({formula})") };
        self.steps.push(Step::Enter(area, formula, mode));
    }

    fn singles(&mut self, strip: usize) {
        let mut cells = [self.any_cell(strip), self.any_cell(strip)];
        if self.strips[strip].1 == Strip::Spills {
            // Up here they meet each other, and the formulas that look for them.
            cells.iter_mut().for_each(|cell| cell.row %= 5);
        } else {
            cells.iter_mut().for_each(|cell| cell.row = self.dice.below(self.rows as usize) as u32);
        }
        let formulas = match self.strips[strip].1 {
            Strip::Spills => cells.map(|cell| self.writer(strip, cell).spill()),
            _ => self.writer(strip, cells[0]).twins(),
        };
        let mode = self.dice.pick(&[0, 0, 0, 1, 2]);
        let mode = [None, Some(Mode::Legacy), Some(Mode::Dynamic)][mode].clone();
        for (cell, formula) in cells.into_iter().zip(formulas) {
            self.steps.push(Step::Enter(cell.into(), formula, mode.clone()));
        }
    }

    /// An array formula, or a data table over the strip's own formulas.
    fn block(&mut self, strip: usize) {
        let corner = Cell { row: 8, ..self.strips[strip].0 };
        if self.dice.below(4) > 0 {
            let area = corner.sized(1 + self.dice.below(3), 1 + self.dice.below(2)).unwrap();
            let formula = self.writer(strip, corner).spill();
            return self.steps.push(Step::Enter(area, formula, Some(Mode::Array)));
        }
        let head = Cell { col: corner.col + 1, ..corner };
        let formula = self.writer(strip, head).filled_down();
        self.steps.push(Step::Enter(head.into(), format!("SUM({formula})"), None));
        // Long enough, now and then, for a plan and for threads.
        let trials = if self.rows <= 70 { self.dice.pick(&[2, 2, 16]) } else { 2 };
        self.fill(Cell { row: 9, ..corner }.sized(trials, 1).unwrap());
        let inputs = [self.strips[0].0, self.any_cell(0)];
        let table = DataTable { row_input: None, column_input: Some(self.dice.pick(&inputs)) };
        self.steps.push(Step::DataTable(Cell { row: 9, ..head }.sized(trials, 1).unwrap(), table));
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(iteration) = self.iteration {
            writeln!(f, "{iteration:?}")?;
        }
        self.steps.iter().try_for_each(|step| writeln!(f, "{step}"))
    }
}
