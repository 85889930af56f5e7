//! A trial's cells in order, with their formulas laid flat.
//!
//! Walking a tree and finding each cell in its column costs several times the arithmetic. On the
//! tape every value has a register, and a step names the registers that it takes. The steps call
//! the plain operators and functions. A formula that is more than that is left to the evaluator.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::book::{Mode, Shape};
use crate::calc::fast::SpeedUp;
use crate::calc::workspace::Workspace;
use crate::calc::{Args, Cx, Engine, Operand};
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Op, Returns, Sheets, Takes, Unary};
use crate::value::Scalar;

type Register = u32;

enum Step {
    Read(Cell),
    /// With whether it is the formula's very last.
    Operate(Op, bool, [Register; 2]),
    Call(Box<(Call, Vec<Argument>)>),
}

enum Argument {
    Value(Register),
    Range(Area),
}

struct Line {
    cell: Cell,
    /// `None` for a formula that is left to the evaluator.
    flat: Option<Flat>,
}

struct Flat {
    steps: Range<usize>,
    /// The register of the formula's result, and that of the same as its cell holds it.
    result: Register,
    stored: Register,
    /// Whether it takes steps that the evaluator may not.
    has_branches: bool,
}

#[derive(Default)]
pub struct Tape {
    lines: Vec<Line>,
    /// Each with the register that takes its result.
    steps: Vec<(Step, Register)>,
}

struct Writer<'a> {
    engine: &'a Engine,
    tape: Tape,
    registers: Vec<Scalar>,
    /// The cells whose value is in a register by now.
    held: FxHashMap<Cell, Register>,
    /// Registers for what is needed only within a line, and how many of them this line has used.
    /// The fewer registers there are, the more of them stay in the processor's cache.
    scratch: (Vec<Register>, usize),
    /// The registers of numbers in the formulas, by their bits.
    numbers: FxHashMap<u64, Register>,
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
        let (tape, registers, held, scratch, numbers, at, in_branch, has_branches) =
            Default::default();
        let later = order.iter().copied().collect();
        let mut writer = Writer {
            engine,
            tape,
            registers,
            held,
            scratch,
            numbers,
            later,
            at,
            in_branch,
            has_branches,
        };
        order.iter().for_each(|&cell| writer.line(cell));
        (writer.tape, writer.registers)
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
        self.scratch.1 = 0;
        let start = self.tape.steps.len();
        let Some(result) = self.value(expr, true) else {
            for (step, _) in self.tape.steps.drain(start..) {
                if let Step::Read(cell) = step {
                    self.held.remove(&cell);
                }
            }
            return None;
        };
        let (steps, stored) = (start..self.tape.steps.len(), self.register(Scalar::Blank));
        self.held.insert(cell, stored);
        Some(Flat { steps, result, stored, has_branches: self.has_branches })
    }

    fn register(&mut self, value: Scalar) -> Register {
        self.registers.push(value);
        self.registers.len() as Register - 1
    }

    fn constant(&mut self, value: Scalar) -> Register {
        let Some(bits) = value.as_number().map(f64::to_bits) else { return self.register(value) };
        let register = self.numbers.get(&bits).copied().unwrap_or_else(|| self.register(value));
        *self.numbers.entry(bits).or_insert(register)
    }

    /// Adds a step whose result only this line takes.
    fn step(&mut self, step: Step) -> Register {
        if self.scratch.1 == self.scratch.0.len() {
            let register = self.register(Scalar::Blank);
            self.scratch.0.push(register);
        }
        let result = self.scratch.0[self.scratch.1];
        self.scratch.1 += 1;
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
            ExprKind::Value(value) => Some(self.constant(value.clone())),
            ExprKind::Brackets(inner) | ExprKind::Unary(Unary::Plus, inner) => {
                self.value(inner, false)
            }
            ExprKind::Unary(sign @ (Unary::Minus | Unary::Percent), inner) => {
                let (op, by) =
                    if *sign == Unary::Minus { (Op::Multiply, -1.0) } else { (Op::Divide, 100.0) };
                let operands = [self.value(inner, false)?, self.constant(by.into())];
                Some(self.step(Step::Operate(op, false, operands)))
            }
            ExprKind::Chain(first, rest) if !rest[0].0.joins_references() => {
                let mut left = self.value(first, false)?;
                for (place, (op, operand)) in rest.iter().enumerate() {
                    let operands = [left, self.value(operand, false)?];
                    left = self.step(Step::Operate(
                        *op,
                        outermost && place + 1 == rest.len(),
                        operands,
                    ));
                }
                Some(left)
            }
            ExprKind::Call(call) => self.call(call),
            _ => None,
        }
    }

    fn read(&mut self, cell: Cell) -> Option<Register> {
        if let Some(&register) = self.held.get(&cell) {
            return Some(register);
        } else if self.later.contains(&cell) || self.engine.book.is_pending(cell) {
            return None;
        }
        let register = self.register(Scalar::Blank);
        self.tape.steps.push((Step::Read(cell), register));
        self.held.insert(cell, register);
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
        Some(self.step(Step::Call(Box::new((call.clone(), args)))))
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

impl Cx<'_> {
    /// Takes some steps. A cell that is not done leaves a note.
    #[inline(always)]
    fn take_steps(&self, steps: &[(Step, Register)], registers: &mut [Scalar]) {
        for (step, result) in steps {
            registers[*result as usize] = match step {
                Step::Read(cell) => self.cell(*cell).clone(),
                &Step::Operate(op, last, [a, b]) => {
                    self.operate(op, &registers[a as usize], &registers[b as usize], last)
                }
                Step::Call(call) => self.call_on_registers(&call.0, &call.1, registers),
            };
        }
    }

    fn call_on_registers(&self, call: &Call, args: &[Argument], registers: &[Scalar]) -> Scalar {
        let mut values = SmallVec::<[Operand; 4]>::new();
        for arg in args {
            values.push(match *arg {
                Argument::Value(register) => Operand::One(registers[register as usize].clone()),
                Argument::Range(area) => Operand::Range(area),
            });
        }
        // Without its expressions, a choice takes its branches' values as given.
        let exprs = Some(&call.args).filter(|_| call.signature.returns != Returns::Choice);
        self.first((self.engine.functions.get(call.id).body)(
            self,
            &Args { values: &values, exprs },
        ))
    }
}

impl Engine {
    /// Calculates the pending cells of a tape, as far as they need nothing else.
    pub(super) fn play(&mut self, tape: &Tape, registers: &mut [Scalar]) {
        let work = self.workspaces.take();
        // After a cell that was not there to be read, some register holds a stand-in.
        let mut registers_hold = true;
        for (turn, Line { cell, flat }) in tape.lines.iter().enumerate() {
            match flat {
                // A cell that has failed is not tried again before the next edit.
                _ if self.should_stop(turn + 1) || !self.faults.of_cell.is_empty() => break,
                Some(flat) if registers_hold => {
                    let steps = &tape.steps[flat.steps.clone()];
                    registers_hold = self.play_line(*cell, flat, steps, registers, &work);
                }
                _ => self.evaluate_in_order(*cell, &work),
            }
        }
        self.workspaces.give_back(work);
    }

    /// Whether the registers hold what they should afterwards.
    #[inline(always)]
    fn play_line(
        &mut self,
        cell: Cell,
        flat: &Flat,
        steps: &[(Step, Register)],
        registers: &mut [Scalar],
        work: &Workspace,
    ) -> bool {
        let cx = Cx { at: cell, arrays: false, array_formula: false, ..self.context(work) };
        cx.take_steps(steps, registers);
        let value = match registers[flat.result as usize] {
            Scalar::Number(n) => Scalar::Number(n),
            ref other => cx.first(cx.as_cells_hold_it(other.clone().into())),
        };
        if !work.is_clean() {
            let (is_spoiled, notes) = (work.is_spoiled(), work.finish());
            // A branch that is not taken may have left the notes, so the evaluator decides.
            if is_spoiled || flat.has_branches {
                self.evaluate_in_order(cell, work);
                registers[flat.stored as usize] = self.book.value(cell).clone();
                return !is_spoiled && !self.book.is_pending(cell);
            }
            self.remember_uses(cell, notes.uses);
        }
        SpeedUp::TrialOnTape.used();
        registers[flat.stored as usize] = value.clone();
        self.store_from_tape(cell, value);
        true
    }

    #[inline(always)]
    fn store_from_tape(&mut self, cell: Cell, value: Scalar) {
        if !self.kept.is_empty() {
            self.kept.remove(&cell);
        }
        self.memory.add_text(&value);
        let column = self.book.column_mut(cell);
        if column.done(cell.row).is_none() {
            column.finish(cell.row, value);
        }
    }

    fn evaluate_in_order(&mut self, cell: Cell, work: &Workspace) {
        if !self.book.is_pending(cell) {
            return;
        }
        let result = self.evaluate_cell(cell, work);
        if !work.is_clean() {
            let notes = work.finish();
            if !notes.needs.is_empty() || notes.cause.is_some() {
                return;
            }
            self.remember_uses(cell, notes.uses);
        }
        SpeedUp::TrialInOrder.used();
        self.store(cell, result);
    }
}
