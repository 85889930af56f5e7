//! Calculates one plan in several ways, all of which must give the same bits.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::plan::Plan;
use super::step::{SHEETS, Step};
use crate::book::Mode;
use crate::calc::{Cause, Operand};
use crate::syntax::{Area, Cell};
use crate::value::{ErrorValue, Scalar};
use crate::workbook::tests::generate::Dice;
use crate::{Limits, Options, Workbook};

/// A workbook that takes this long is taken never to end. Most take under a second, but thousands
/// of formulas that each come close to the limit on work take minutes.
const PATIENCE: Duration = Duration::from_secs(30 * 60);

pub enum Verdict {
    Agreed {
        formulas: usize,
    },
    /// Which formulas pass a limit depends on the speed-ups. The spills of those are unknown, and
    /// so is how many rounds a cycle would have taken with them.
    PassedALimit,
    Differed(String),
    NeverEnded,
}

#[derive(Debug, PartialEq)]
enum Outcome {
    /// A number by its bits.
    Number(u64),
    Value(Scalar),
    Cycle,
    Limit,
}

impl From<&Scalar> for Outcome {
    fn from(value: &Scalar) -> Self {
        value.as_number().map_or_else(|| Self::Value(value.clone()), |n| Self::Number(n.to_bits()))
    }
}

impl From<&Cause> for Outcome {
    fn from(cause: &Cause) -> Self {
        if let Cause::Limit(_) = cause { Self::Limit } else { Self::Cycle }
    }
}

fn outcome(book: &Workbook, cell: Cell) -> Outcome {
    book.engine
        .fault(cell)
        .map_or_else(|| book.book().value(cell).into(), |fault| (&fault.cause).into())
}

fn start(plan: &Plan, options: Options) -> Workbook {
    let limits =
        Limits { array: 30_000, cells: 100_000, work: 400_000, depth: 30, ..Limits::default() };
    let mut book = Workbook::new_with(&options.seed(7).now(46053.5).limits(limits));
    book.add_sheet(SHEETS[1]).unwrap();
    book.engine.book.iteration = plan.iteration;
    book.set_deadline(Some(Instant::now() + PATIENCE));
    book
}

fn filled_cells(book: &Workbook) -> impl Iterator<Item = Cell> {
    book.book().own_sheets().flat_map(|sheet| book.book().sheet(sheet).filled_cells(sheet))
}

pub fn judge(plan: &Plan) -> Verdict {
    judge_until_doubt(plan).unwrap_or_else(|verdict| verdict)
}

fn judge_until_doubt(plan: &Plan) -> Result<Verdict, Verdict> {
    let mut fast = start(plan, Options::new().threads(2));
    let mut plain = start(plan, Options::new().plain(true));
    for step in &plan.steps {
        step.apply(&mut fast);
        step.apply(&mut plain);
        if let Step::Read(area) = step {
            compare("fast and plain, between edits", &fast, &plain, Some(*area))?;
        }
    }
    for book in [&mut fast, &mut plain] {
        book.engine.calculate_all().unwrap_or_default();
    }
    compare("fast and plain", &fast, &plain, None)?;
    // An iterated cell depends on its earlier values, by design.
    if plan.iteration.is_none() {
        let fresh = read_in_any_order(plan);
        compare("after edits and afresh", &fast, &fresh, None)?;
        compare_typed_with_evaluated(plan, &mut fast)?;
    }
    let formulas = filled_cells(&fast).filter(|&cell| fast.book().shape(cell).is_some()).count();
    Ok(Verdict::Agreed { formulas })
}

/// The plan's edits with nothing calculated between them, and then read here and there.
fn read_in_any_order(plan: &Plan) -> Workbook {
    let mut dice = Dice::new(plan.steps.len() as u64);
    let mut book = start(plan, Options::new().threads(1).range_cache(dice.below(8) > 0));
    let edits = plan.steps.iter().filter(|step| !matches!(step, Step::Read(_)));
    edits.for_each(|step| step.apply(&mut book));
    let cells: Vec<_> = filled_cells(&book).collect();
    for _ in 0..dice.pick(&[3, 30, 900]).min(cells.len()) {
        book.engine.require(&[dice.pick(&cells).into()]).unwrap_or_default();
    }
    book.engine.calculate_all().unwrap_or_default();
    book
}

fn compare(what: &str, a: &Workbook, b: &Workbook, within: Option<Area>) -> Result<(), Verdict> {
    if a.engine.is_cancelled() {
        return Err(Verdict::NeverEnded);
    }
    let cells: BTreeSet<_> = filled_cells(a).chain(filled_cells(b)).collect();
    for &cell in cells.iter().filter(|cell| within.is_none_or(|area| area.contains(**cell))) {
        let outcomes = [outcome(a, cell), outcome(b, cell)];
        if outcomes[0] != outcomes[1] && !outcomes.contains(&Outcome::Limit) {
            let bears_on_others = |cell: Cell| {
                a.book().iteration.is_some()
                    || a.book().shape(cell).is_some_and(|shape| shape.mode == Mode::Dynamic)
            };
            let has_passed = |cell| [a, b].iter().any(|book| outcome(book, cell) == Outcome::Limit);
            if cells.iter().any(|&cell| bears_on_others(cell) && has_passed(cell)) {
                return Err(Verdict::PassedALimit);
            }
            return Err(differed(what, a.address(cell), outcomes));
        }
    }
    Ok(())
}

fn differed(what: &str, address: String, outcomes: [Outcome; 2]) -> Verdict {
    let [a, b] = outcomes.map(|outcome| match outcome {
        Outcome::Number(bits) => format!("{:?}", f64::from_bits(bits)),
        other => format!("{other:?}"),
    });
    Verdict::Differed(format!("{what}: {address} is {a} and {b}"))
}

/// A formula that is typed in a cell gives what it gives in no cell, unless it asks where it is.
fn compare_typed_with_evaluated(plan: &Plan, book: &mut Workbook) -> Result<(), Verdict> {
    for step in &plan.steps {
        let Step::Enter(area, ..) = step else { continue };
        let at = area.first();
        let Some(shape) = book.book().shape(at).filter(|shape| shape.typed).cloned() else {
            continue;
        };
        // A cell has no value if it failed, or if too many others passed a limit before its turn.
        let is_beyond_comparison = book.book().is_pending(at)
            || book.engine.influenced.contains_key(&at)
            || *book.book().value(at) == ErrorValue::Spill.into();
        let result = book.engine.evaluate(&shape.expr, at).ok().filter(|_| !is_beyond_comparison);
        let Some(result) = result else { continue };
        let (rows, cols) = result.size();
        for cell in at.sized(rows, cols).unwrap().around(book.book().filled_by(at)).cells() {
            let (row, col) = ((cell.row - at.row) as usize, usize::from(cell.col - at.col));
            let evaluated = match &result {
                Operand::Array(array) => array.broadcast(row, col),
                Operand::One(value) => value,
                _ => unreachable!("a formula gives a value or an array"),
            };
            let outcomes = [outcome(book, cell), evaluated.into()];
            if outcomes[0] != outcomes[1] {
                return Err(differed("typed and in no cell", book.address(cell), outcomes));
            }
        }
    }
    Ok(())
}
