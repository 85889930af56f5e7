//! A trial's cells in order, with their formulas laid flat.
//!
//! Walking a tree and finding each cell in its column costs several times the arithmetic. On the
//! tape every value has a register, and a step names the registers that it takes. The steps call
//! the plain operators and functions. A formula that is more than that is left to the evaluator.
//!
//! This file writes the tape, and `play` runs it.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::book::{Mode, Shape};
use crate::calc::Engine;
use crate::calc::operators::sign_as_operator;
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Op, Returns, Sheets, Takes, Unary};
use crate::value::Scalar;

pub type Register = u32;

pub enum Step {
    Read(Cell),
    Operate {
        op: Op,
        /// Whether it is the formula's very last.
        last: bool,
        operands: [Register; 2],
    },
    /// By their places in the tape's lists.
    Call {
        call: u32,
        first_argument: u32,
    },
}

pub enum Argument {
    Value(Register),
    Range(Area),
}

pub struct Line {
    pub cell: Cell,
    /// `None` for a formula that is left to the evaluator.
    pub flat: Option<Flat>,
}

pub struct Flat {
    pub steps: Range<usize>,
    /// The register of the formula's result, and that of the same as its cell holds it.
    pub result: Register,
    pub stored: Register,
    /// Whether it takes steps that the evaluator may not.
    pub has_branches: bool,
}

#[derive(Default)]
pub struct Tape {
    pub lines: Vec<Line>,
    /// Each with the register that takes its result.
    pub steps: Vec<(Step, Register)>,
    /// A filled-down formula has each of its calls here once.
    pub calls: Vec<Call>,
    pub arguments: Vec<Argument>,
}

/// Hands out the registers.
#[derive(Default)]
struct Registers {
    values: Vec<Scalar>,
    /// Those of the cells that have been read or calculated by now.
    of_cells: FxHashMap<Cell, Register>,
    /// Those of the numbers in the formulas, by their bits.
    of_numbers: FxHashMap<u64, Register>,
    /// Those for what is needed only within a line. The lines share them, so that they stay in the
    /// processor's cache.
    scratch: Vec<Register>,
    scratch_in_use: usize,
}

impl Registers {
    fn add(&mut self, value: Scalar) -> Register {
        self.values.push(value);
        self.values.len() as Register - 1
    }

    fn for_cell(&mut self, cell: Cell) -> Register {
        let register = self.add(Scalar::Blank);
        self.of_cells.insert(cell, register);
        register
    }

    fn for_constant(&mut self, value: Scalar) -> Register {
        let Some(bits) = value.as_number().map(f64::to_bits) else { return self.add(value) };
        let register = self.of_numbers.get(&bits).copied().unwrap_or_else(|| self.add(value));
        *self.of_numbers.entry(bits).or_insert(register)
    }

    fn for_step(&mut self) -> Register {
        if self.scratch_in_use == self.scratch.len() {
            let register = self.add(Scalar::Blank);
            self.scratch.push(register);
        }
        self.scratch_in_use += 1;
        self.scratch[self.scratch_in_use - 1]
    }
}

struct Writer<'a> {
    engine: &'a Engine,
    tape: Tape,
    registers: Registers,
    /// The places of the tape's calls, by the address of their arguments.
    known_calls: FxHashMap<(u16, usize), u32>,
    /// The cells that come later, or are being written.
    later: FxHashSet<Cell>,
    at: Cell,
    /// Whether this is within a branch. All branches are calculated, so they must be cheap.
    in_branch: bool,
    has_branches: bool,
}

impl Tape {
    /// The tape of cells that have just been calculated in this order, and its registers.
    pub fn new(engine: &Engine, order: &[Cell]) -> (Self, Vec<Scalar>) {
        let mut writer = Writer {
            engine,
            tape: Self::default(),
            registers: Registers::default(),
            known_calls: FxHashMap::default(),
            later: order.iter().copied().collect(),
            at: Cell::default(),
            in_branch: false,
            has_branches: false,
        };
        order.iter().for_each(|&cell| writer.line(cell));
        (writer.tape, writer.registers.values)
    }
}

impl Writer<'_> {
    fn line(&mut self, cell: Cell) {
        match self.engine.book.shape(cell).filter(|_| self.later.contains(&cell)) {
            Some(Shape { mode: Mode::Legacy, expr, .. }) => {
                let flat = self.flatten(cell, expr);
                self.tape.lines.push(Line { cell, flat });
            }
            Some(Shape { mode: Mode::Array, .. }) => {
                self.tape.lines.push(Line { cell, flat: None })
            }
            _ => {}
        }
        self.later.remove(&cell);
    }

    fn flatten(&mut self, cell: Cell, expr: &Expr) -> Option<Flat> {
        (self.at, self.in_branch, self.has_branches) = (cell, false, false);
        self.registers.scratch_in_use = 0;
        let start = self.tape.steps.len();
        let Some(result) = self.value(expr, true) else {
            for (step, _) in self.tape.steps.drain(start..) {
                if let Step::Read(cell) = step {
                    self.registers.of_cells.remove(&cell);
                }
            }
            return None;
        };
        let (steps, stored) = (start..self.tape.steps.len(), self.registers.for_cell(cell));
        Some(Flat { steps, result, stored, has_branches: self.has_branches })
    }

    /// Adds a step whose result only this line takes.
    fn step(&mut self, step: Step) -> Register {
        let result = self.registers.for_step();
        self.tape.steps.push((step, result));
        result
    }

    /// The range that an expression merely names.
    fn range(&self, expr: &Expr) -> Option<Area> {
        let named = match &expr.kind {
            ExprKind::Brackets(inner) => return self.range(inner),
            ExprKind::Name(name) => {
                &self.engine.book.directory.definition(name, self.at.sheet)?.expr
            }
            _ => expr,
        };
        let ExprKind::Ref(reference) = &named.kind else { return None };
        (!matches!(reference.sheets, Sheets::Span(..))).then(|| reference.area(self.at))
    }

    /// The register that gets the one value of an expression.
    fn value(&mut self, expr: &Expr, outermost: bool) -> Option<Register> {
        if let Some(area) = self.range(expr) {
            return self.read(area.first()).filter(|_| area.is_cell());
        }
        match &expr.kind {
            ExprKind::Value(value) => Some(self.registers.for_constant(value.clone())),
            ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Plus, inner) => {
                self.value(inner, false)
            }
            ExprKind::Unary(sign, inner) => {
                let (op, by) = sign_as_operator(*sign)?;
                let operands = [self.value(inner, false)?, self.registers.for_constant(by.into())];
                Some(self.step(Step::Operate { op, last: false, operands }))
            }
            ExprKind::Chain(first, rest) if !rest[0].0.joins_references() => {
                let mut left = self.value(first, false)?;
                for (place, (op, operand)) in rest.iter().enumerate() {
                    let operands = [left, self.value(operand, false)?];
                    let last = outermost && place + 1 == rest.len();
                    left = self.step(Step::Operate { op: *op, last, operands });
                }
                Some(left)
            }
            ExprKind::Call(call) => self.call(call),
            _ => None,
        }
    }

    fn read(&mut self, cell: Cell) -> Option<Register> {
        if let Some(&register) = self.registers.of_cells.get(&cell) {
            return Some(register);
        } else if self.later.contains(&cell) || self.engine.book.is_pending(cell) {
            return None;
        }
        let register = self.registers.for_cell(cell);
        self.tape.steps.push((Step::Read(cell), register));
        Some(register)
    }

    fn call(&mut self, call: &Call) -> Option<Register> {
        let (signature, in_branch) = (call.signature, self.in_branch);
        let gives_one = matches!(signature.returns, Returns::One | Returns::Choice);
        if !gives_one || signature.toolpak || !signature.sees_arrays.is_empty() {
            return None;
        }
        let mut args = Vec::new();
        for (index, arg) in call.args.iter().enumerate() {
            let takes = signature.takes(index);
            self.in_branch = in_branch || takes == Takes::Lazy && index > 0;
            self.has_branches |= self.in_branch;
            args.push(match (takes, self.range(arg)) {
                (Takes::Lazy, _) if signature.returns != Returns::Choice => return None,
                (Takes::One | Takes::Lazy, _) => Argument::Value(self.value(arg, false)?),
                (_, Some(area)) if area.is_cell() || !in_branch => Argument::Range(area),
                (_, None) if !may_give_reference(arg) => Argument::Value(self.value(arg, false)?),
                _ => return None,
            });
        }
        self.in_branch = in_branch;
        let Tape { calls, arguments, .. } = &mut self.tape;
        let first_argument = arguments.len() as u32;
        arguments.append(&mut args);
        let call =
            *self.known_calls.entry((call.id, call.args.as_ptr().addr())).or_insert_with(|| {
                calls.push(call.clone());
                calls.len() as u32 - 1
            });
        Some(self.step(Step::Call { call, first_argument }))
    }
}

/// A choice passes on a reference, which `SUM` takes in another way than its value.
fn may_give_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Brackets(inner) => may_give_reference(inner),
        ExprKind::Call(call) => call.signature.returns == Returns::Choice,
        _ => false,
    }
}
