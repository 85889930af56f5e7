//! Running a [`Tape`].

use super::tape::{Argument, Flat, Line, Step, Tape};
use crate::calc::fast::SpeedUp;
use crate::calc::fast::operands::put;
use crate::calc::workspace::Workspace;
use crate::calc::{Args, Cx, Engine, Operand};
use crate::syntax::{Call, Cell, Returns};
use crate::value::Scalar;

/// A tape, and what it works on.
struct Player<'a> {
    tape: &'a Tape,
    registers: &'a mut [Scalar],
    /// Room for the arguments of one call.
    values: Vec<Operand>,
}

impl Player<'_> {
    /// Takes the steps of a line. A cell that is not done leaves a note.
    #[inline(always)]
    fn take_steps(&mut self, cx: &Cx, flat: &Flat) {
        let tape = self.tape;
        for (step, result) in &tape.steps[flat.steps.clone()] {
            let result = *result as usize;
            match *step {
                Step::Read(cell) => put(&mut self.registers[result], cx.cell(cell)),
                Step::Operate { op, last, operands: [a, b] } => {
                    let (a, b) = (&self.registers[a as usize], &self.registers[b as usize]);
                    let value = cx.operate(op, a, b, last);
                    put(&mut self.registers[result], &value);
                }
                Step::Call { call, first_argument } => {
                    let arguments = &tape.arguments[first_argument as usize..];
                    match self.call(cx, &tape.calls[call as usize], arguments) {
                        Operand::One(ref value) => put(&mut self.registers[result], value),
                        other => self.registers[result] = cx.first(other),
                    }
                }
            }
        }
    }

    /// Calls a function on as many of `arguments` as it is written with.
    #[inline(always)]
    fn call(&mut self, cx: &Cx, call: &Call, arguments: &[Argument]) -> Operand {
        let values = &mut self.values[..call.args.len()];
        for (value, argument) in values.iter_mut().zip(arguments) {
            match (value, argument) {
                (Operand::One(value), &Argument::Value(from)) => {
                    put(value, &self.registers[from as usize]);
                }
                (value, &Argument::Value(from)) => {
                    *value = self.registers[from as usize].clone().into();
                }
                (value, &Argument::Range(area)) => *value = area.into(),
            }
        }
        // Without its expressions, a choice takes its branches' values as given.
        let exprs = Some(&call.args).filter(|_| call.signature.returns != Returns::Choice);
        (cx.engine.functions.get(call.id).body)(cx, &Args { values, exprs })
    }
}

impl Engine {
    /// Calculates the pending cells of a tape, as far as they need nothing else.
    pub(super) fn play(&mut self, tape: &Tape, registers: &mut [Scalar]) {
        let most_arguments = tape.calls.iter().map(|call| call.args.len()).max().unwrap_or(0);
        let mut player = Player { tape, registers, values: vec![Operand::Omitted; most_arguments] };
        let work = self.workspaces.take();
        // After a cell that was not there to be read, some register holds a stand-in.
        let mut registers_hold = true;
        for (turn, Line { cell, flat }) in tape.lines.iter().enumerate() {
            match flat {
                // A cell that has failed is not tried again before the next edit.
                _ if self.should_stop(turn + 1) || !self.faults.of_cell.is_empty() => break,
                Some(flat) if registers_hold => {
                    registers_hold = self.play_line(*cell, flat, &mut player, &work);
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
        player: &mut Player,
        work: &Workspace,
    ) -> bool {
        let cx = Cx { at: cell, arrays: false, array_formula: false, ..self.context(work) };
        player.take_steps(&cx, flat);
        let (registers, stored) = (&mut *player.registers, flat.stored as usize);
        match registers[flat.result as usize] {
            Scalar::Number(n) => put(&mut registers[stored], &Scalar::Number(n)),
            ref other => registers[stored] = cx.first(cx.as_cells_hold_it(other.clone().into())),
        }
        if !work.is_clean() {
            let (is_spoiled, notes) = (work.is_spoiled(), work.finish());
            // A branch that is not taken may have left the notes, so the evaluator decides.
            if is_spoiled || flat.has_branches {
                self.evaluate_in_order(cell, work);
                registers[stored] = self.book.value(cell).clone();
                return !is_spoiled && !self.book.is_pending(cell);
            }
            self.remember_uses(cell, notes.uses);
        }
        SpeedUp::TrialOnTape.used();
        self.store_from_tape(cell, &registers[stored]);
        true
    }

    #[inline(always)]
    fn store_from_tape(&mut self, cell: Cell, value: &Scalar) {
        if !self.kept.is_empty() {
            self.kept.remove(&cell);
        }
        self.memory.add_text(value);
        let column = self.book.column_mut(cell);
        match *value {
            _ if column.done(cell.row).is_some() => {}
            // A number is made anew, for the reason given at `put`.
            Scalar::Number(n) => drop(column.finish(cell.row, Scalar::Number(n))),
            _ => drop(column.finish(cell.row, value.clone())),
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
