//! A call of `VLOOKUP` or one of its kin, taken apart.

use super::formula::Formula;
use crate::calc::Operand;
use crate::syntax::{Area, Call, Cell, Expr, ExprKind, Form, Ref, Sheets, column_name};
use crate::teach::cells::Axis;
use crate::teach::parts::{as_call, constant, contains, node, spelt};
use crate::value::text::Pattern;
use crate::value::{Message, Scalar, message};

/// A lookup of one number or text in a range.
pub struct Lookup<'a> {
    pub call: &'a Call,
    pub key: Scalar,
    pub table: Area,
    /// The column or the row that is searched.
    pub keys: Area,
    /// It takes the keys to be in ascending order, and settles for the nearest.
    pub is_approximate: bool,
}

impl<'a> Lookup<'a> {
    pub fn of(formula: &Formula, part: &'a Expr) -> Option<Self> {
        let call = as_call(part)?;
        let table = formula.named_area(&call.args[1])?;
        let option = |index: usize, default: f64| match call.args.get(index) {
            None => Some(default),
            Some(arg) if arg.kind == ExprKind::Omitted => Some(0.0),
            Some(arg) => formula.value(arg)?.to_number(formula.locale()).ok(),
        };
        let longer = if table.rows() >= table.cols() { Axis::Down } else { Axis::Across };
        let (axis, is_approximate) = match call.signature.name {
            "VLOOKUP" => (Axis::Down, option(3, 1.0)? != 0.0),
            "HLOOKUP" => (Axis::Across, option(3, 1.0)? != 0.0),
            "LOOKUP" => (longer, true),
            _ if table.rows() > 1 && table.cols() > 1 => return None,
            "MATCH" => (longer, option(2, 1.0).filter(|kind| *kind >= 0.0)? > 0.0),
            "XLOOKUP" if option(4, 0.0)? == 0.0 => (longer, false),
            "XMATCH" if option(2, 0.0)? == 0.0 => (longer, false),
            _ => return None,
        };
        let key = formula.value(&call.args[0]).filter(|key| match key {
            Scalar::Text(text) => !text.trim().is_empty() && !Pattern::is_needed(text),
            _ => key.as_number().is_some(),
        })?;
        Some(Self { call, key, table, keys: line_of(table, 0, axis), is_approximate })
    }

    /// A lookup whose key is not among the keys, and that is not tried again in another spelling.
    pub fn missing(formula: &Formula, part: &'a Expr) -> Option<Self> {
        if formula.sound_lookup.get() == Some(part.span) {
            return None;
        }
        let lookup = Self::of(formula, part)?;
        let is_second_try = |other: &Expr| {
            as_call(other).is_some_and(|other| {
                let [own, others] = [&lookup.call.args, &other.args];
                other.id == lookup.call.id
                    && others[1] == own[1]
                    && others[0] != own[0]
                    && contains(&others[0], |inner| *inner == own[0])
            })
        };
        if formula.survey.find(lookup.keys, &lookup.key).is_some() {
            formula.sound_lookup.set(Some(part.span));
            return None;
        }
        if contains(formula.whole, is_second_try) { None } else { Some(lookup) }
    }

    /// Where the approximate search ends. `MATCH` itself is asked, so that the two cannot disagree.
    pub fn approximate_match(&self, formula: &Formula) -> Option<Cell> {
        let Area { sheet, left, right, top, bottom } = self.keys;
        let keys = Ref {
            sheets: Sheets::One(sheet),
            form: Form::Range,
            rows: [top as i32, bottom as i32],
            cols: [left as i16, right as i16],
            rows_move: [false; 2],
            cols_move: [false; 2],
        };
        let call =
            formula.call("MATCH", vec![constant(self.key.clone()), node(ExprKind::Ref(keys))])?;
        let result = formula.workbook.engine.observe(&call, formula.at, None, &|_| {});
        let Operand::One(Scalar::Number(place)) = result else { return None };
        let place = place as usize - 1;
        Some(if left == right { self.keys.cell(place, 0) } else { self.keys.cell(0, place) })
    }

    /// A key past all others, as in `MATCH(9E+99,A:A)`, asks for the last value whatever the order.
    pub fn asks_for_the_last(&self) -> bool {
        let written = &self.call.args[0];
        let is_typed = !matches!(written.kind, ExprKind::Ref(_) | ExprKind::Table(_));
        let is_max = |part: &Expr| as_call(part).is_some_and(|call| call.signature.name == "MAX");
        match &self.key {
            Scalar::Number(n) => {
                *n >= 1e15 || is_typed && *n >= 99_999.0 || contains(written, is_max)
            }
            Scalar::Text(text) => ["zz", "ω"].iter().any(|z| text.to_lowercase().starts_with(z)),
            _ => false,
        }
    }

    /// The same lookup, made exact.
    pub fn exact(&self, formula: &Formula) -> Option<Message> {
        let (name, args) = (self.call.signature.name, &self.call.args);
        let cure = match name {
            "LOOKUP" => return Some(message!("XLOOKUP", "CERCA.X")),
            "MATCH" => formula.call(name, [&args[..2], &[constant(0.0)]].concat()),
            _ => formula.call(name, [&args[..3], &[constant(false)]].concat()),
        };
        Some(formula.text(&cure?))
    }

    /// `row 4 ("pear" in A4)`
    pub fn found(&self, formula: &Formula, cell: Cell) -> Message {
        let (value, place) = (spelt(formula.book.value(cell)), formula.place(cell));
        let (row, column) = (cell.row + 1, column_name(cell.col));
        match self.keys.cols() {
            1 => message!("row {row} ({} in {place})", "la riga {row} ({} in {place})", value),
            _ => message!(
                "column {column} ({} in {place})",
                "la colonna {column} ({} in {place})",
                value
            ),
        }
    }
}

/// A table's column at `index`, or its row.
pub fn line_of(table: Area, index: usize, axis: Axis) -> Area {
    match axis {
        Axis::Down => table.part(0..table.rows(), index..index + 1),
        Axis::Across => table.part(index..index + 1, 0..table.cols()),
    }
}
