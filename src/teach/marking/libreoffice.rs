//! The ways in which a learner's formula can work in LibreOffice and not in Excel.
//!
//! LibreOffice has no logical values: TRUE is the number 1, shown as a word. And it has its own
//! rules, and the machine's regional settings, for reading text as a number.

use super::cause::in_cell;
use crate::calc::Operand;
use crate::syntax::{Call, Cell, Expr, ExprKind, Op, Span};
use crate::teach::parts::{Steps, as_constant, name_of, watch};
use crate::teach::words::abridged;
use crate::value::{Scalar, message};
use crate::{Lang, Message, Workbook};

/// The functions that take the numbers of a range or an array, and skip its logical values.
const TOTALS: &str = "SUM SUMPRODUCT SUMSQ AVERAGE MIN MAX PRODUCT MEDIAN MODE LARGE SMALL \
                      SUBTOTAL AGGREGATE STDEV STDEV.S STDEV.P STDEVP VAR VAR.S VAR.P VARP";
/// How many values of a range are looked at.
const MOST_VALUES: usize = 10_000;

/// A value as LibreOffice holds it.
pub fn as_number(value: &Scalar) -> Scalar {
    match value {
        Scalar::Bool(b) => Scalar::Number(f64::from(*b)),
        other => other.clone(),
    }
}

/// Tells of the first part of a calculated cell's formula that takes a logical value for a number.
pub fn booleans(workbook: &Workbook, cell: Cell) -> Option<Message> {
    let watched = Watched::of(workbook, cell)?;
    let held = |expr: &Expr| watched.part(expr);
    let mut cause = None;
    watched.formula.walk(&mut |expr| {
        cause = cause.take().or_else(|| match &expr.kind {
            ExprKind::Call(call) => in_call(call, &call.args.iter().map(held).collect::<Vec<_>>()),
            ExprKind::Chain(first, rest) => {
                let mut so_far = held(first);
                for (op, operand) in rest {
                    if op.compares() && so_far.is_confused_with(&held(operand)) {
                        return Some(message!(
                            "only LibreOffice compares TRUE as 1 and FALSE as 0; in Excel they \
                             are greater than any number",
                            "solo LibreOffice confronta VERO come 1 e FALSO come 0; in Excel \
                             sono maggiori di ogni numero"
                        ));
                    }
                    so_far = watched.step(first.span.to(operand.span)).unwrap_or_default();
                }
                None
            }
            _ => None,
        });
    });
    Some(in_cell(workbook, cell, &cause?))
}

/// Tells of a text in a calculated cell's formula that another program may have read as a number.
pub fn text_as_number(workbook: &Workbook, cell: Cell) -> Option<Message> {
    let watched = Watched::of(workbook, cell)?;
    let mut text = None;
    watched.formula.walk(&mut |expr| {
        let wants_numbers = match &expr.kind {
            ExprKind::Chain(_, rest) => rest.iter().any(|(op, _)| *op != Op::Join),
            // A function that gave a text had no use for a number.
            ExprKind::Call(_) => watched.step(expr.span).is_some_and(|result| !result.has_text),
            kind => matches!(kind, ExprKind::Unary(..)),
        };
        if wants_numbers && text.is_none() {
            text = expr.children().find_map(|child| watched.part(child).numeric_text);
        }
    });
    let text = abridged(&text?.literal(Lang::En), 40);
    let cause = message!(
        "{text} is text, which LibreOffice reads as a number by its own rules and regional \
         settings; use a number or a date, not text",
        "{text} è un testo, che LibreOffice legge come numero secondo le sue regole e le \
         impostazioni locali; usa un numero o una data, non un testo"
    );
    Some(in_cell(workbook, cell, &cause))
}

/// For an answer that is TRUE where 1 is wanted, or the other way round.
pub fn boolean_for_number(workbook: &Workbook, cell: Cell) -> Message {
    let cause = message!(
        "only LibreOffice takes TRUE for 1 and FALSE for 0; in Excel they are other values",
        "solo per LibreOffice VERO è 1 e FALSO è 0; in Excel sono valori diversi"
    );
    in_cell(workbook, cell, &cause)
}

fn in_call(call: &Call, args: &[Held]) -> Option<Message> {
    let (name, function) = (call.signature.name, name_of(call));
    let skips = |arg: &Held| arg.has_boolean && arg.is_list;
    // A criterion such as ">0" stands for numbers.
    let misses = |pair: &[Held]| match pair {
        [range, criterion] => {
            range.is_confused_with(criterion) || range.has_boolean && criterion.has_digits
        }
        _ => false,
    };
    let (is_skipped, is_missed) = match name {
        "COUNT" | "ISNUMBER"
            if args.iter().any(skips) || name != "COUNT" && args.first()?.has_boolean =>
        {
            return Some(message!(
                "only LibreOffice counts TRUE and FALSE as numbers; Excel's {} does not",
                "solo LibreOffice conta VERO e FALSO come numeri; {} di Excel no",
                function
            ));
        }
        "SUMIF" | "AVERAGEIF" => (args.get(2).is_some_and(skips), args.chunks(2).any(misses)),
        "SUMIFS" | "AVERAGEIFS" | "MINIFS" | "MAXIFS" => {
            (skips(args.first()?), args[1..].chunks(2).any(misses))
        }
        "COUNTIF" | "COUNTIFS" => (false, args.chunks(2).any(misses)),
        "MATCH" | "XMATCH" | "LOOKUP" | "XLOOKUP" | "VLOOKUP" | "HLOOKUP" => {
            (false, args.first()?.is_confused_with(args.get(1)?))
        }
        _ => (TOTALS.split(' ').any(|total| total == name) && args.iter().any(skips), false),
    };
    if is_skipped {
        Some(message!(
            "only LibreOffice adds TRUE as 1; Excel's {} skips TRUE and FALSE, so multiply them \
             by 1 first",
            "solo LibreOffice somma VERO come 1; {} di Excel salta VERO e FALSO, quindi prima \
             moltiplicali per 1",
            function
        ))
    } else if is_missed {
        Some(message!(
            "only LibreOffice matches TRUE with 1 and FALSE with 0; Excel's {} tells them apart",
            "solo per LibreOffice VERO corrisponde a 1 e FALSO a 0; {} di Excel li distingue",
            function
        ))
    } else {
        None
    }
}

/// The kinds of value that a part of a formula came to.
#[derive(Default)]
struct Held {
    /// Whether it is a reference or an array, and not one plain value.
    is_list: bool,
    has_boolean: bool,
    has_number: bool,
    has_text: bool,
    /// Whether some text has a digit.
    has_digits: bool,
    /// The first text that is made of digits and marks, as numbers and dates are.
    numeric_text: Option<Scalar>,
}

impl Held {
    fn of(workbook: &Workbook, operand: &Operand) -> Self {
        let mut held = Self { is_list: !matches!(operand, Operand::One(_)), ..Self::default() };
        match operand {
            Operand::One(value) => held.add(value),
            Operand::Array(array) => {
                array.stored().iter().take(MOST_VALUES).for_each(|v| held.add(v))
            }
            _ => {
                let cells =
                    operand.areas().unwrap_or_default().iter().flat_map(|area| area.cells());
                cells.take(MOST_VALUES).for_each(|cell| held.add(workbook.book().value(cell)));
            }
        }
        held
    }

    fn add(&mut self, value: &Scalar) {
        match value {
            Scalar::Bool(_) => self.has_boolean = true,
            Scalar::Number(_) => self.has_number = true,
            Scalar::Text(text) => {
                let has_digits = text.contains(|c: char| c.is_ascii_digit());
                let is_other = |c: char| c.is_alphabetic() || "<>=".contains(c);
                if has_digits && !text.contains(is_other) {
                    self.numeric_text.get_or_insert_with(|| value.clone());
                }
                self.has_text = true;
                self.has_digits |= has_digits;
            }
            _ => {}
        }
    }

    /// Whether one side has logical values where the other has only numbers.
    fn is_confused_with(&self, other: &Self) -> bool {
        let one_way = |a: &Self, b: &Self| a.has_boolean && b.has_number && !b.has_boolean;
        one_way(self, other) || one_way(other, self)
    }
}

/// A calculated cell's formula, and what each of its parts came to.
struct Watched<'a> {
    workbook: &'a Workbook,
    formula: &'a Expr,
    steps: Steps,
}

impl<'a> Watched<'a> {
    fn of(workbook: &'a Workbook, cell: Cell) -> Option<Self> {
        let shape = workbook.book().shape(cell).filter(|_| !workbook.book().is_pending(cell))?;
        let steps = watch(workbook, &shape.expr, cell, Some(&shape.mode));
        Some(Self { workbook, formula: &shape.expr, steps })
    }

    fn step(&self, span: Span) -> Option<Held> {
        Some(Held::of(self.workbook, self.steps.get(&span)?))
    }

    fn part(&self, part: &Expr) -> Held {
        match as_constant(part) {
            Some(value) => Held::of(self.workbook, &Operand::One(value.clone())),
            None => self.step(part.span).unwrap_or_default(),
        }
    }
}
