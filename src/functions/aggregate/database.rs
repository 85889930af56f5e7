//! The database functions: totals of one field of the records that meet a table of criteria.
//!
//! Both tables have headings in their first row. A record is chosen if it meets all the criteria
//! in any one row.

use std::sync::Arc;

use crate::book::{Mode, Shape};
use crate::calc::{Criterion, Key, Totals};
use crate::functions::prelude::*;
use crate::functions::statistics::moments::Spread;
use crate::syntax::{Cell, Expr, ExprKind, Form, Name, Ref, Sheets};
use crate::value::text;

/// What one cell of the criteria asks of a record.
enum Test {
    Field(usize, Criterion),
    /// A formula under a heading that is no field. It is written for the first record.
    Computed(Cell, Shape),
    Constant(bool),
}

fn is_true(value: &Scalar) -> bool {
    matches!(value, Scalar::Bool(true)) || value.as_number().is_some_and(|n| n != 0.0)
}

/// Unlike in `COUNTIF`, a text without an operator matches whatever starts with it.
fn criterion(cx: &Cx, value: &Scalar) -> Criterion {
    let plain = Criterion::new(value, cx.locale);
    match value {
        Scalar::Text(text)
            if text.is_empty() || matches!(&plain.key, Some(Key::Text(word)) if word == text) =>
        {
            let lone_tilde = (text.len() - text.trim_end_matches('~').len()) % 2 == 1;
            let pattern = format!("{text}{}*", if lone_tilde { "~" } else { "" });
            Criterion::new(&pattern.into(), cx.locale)
        }
        _ => plain,
    }
}

/// Puts in place of each name the reference that `find` has for it.
fn resolve(expr: &mut Expr, find: &dyn Fn(&Name) -> Option<Ref>) {
    let within = |expr: &mut Expr| resolve(expr, find);
    match &mut expr.kind {
        ExprKind::Name(name) => {
            if let Some(reference) = find(name) {
                expr.kind = ExprKind::Ref(reference);
            }
        }
        ExprKind::Brackets(inner) | ExprKind::Unary(_, inner) => within(inner),
        ExprKind::Chain(first, rest) => {
            within(first);
            rest.iter_mut().for_each(|(_, operand)| within(operand));
        }
        ExprKind::Call(call) => Arc::make_mut(&mut call.args).iter_mut().for_each(within),
        ExprKind::Apply(parts) => parts[1..].iter_mut().for_each(within),
        _ => {}
    }
}

impl Test {
    /// For a cell under a heading that is no field. Its formula may use headings as names.
    fn without_field(cx: &Cx, records: Grid, value: &Scalar, cell: Cell) -> Self {
        let Some(mut shape) = cx.book.shape(cell).cloned() else {
            return Self::Constant(is_true(value));
        };
        resolve(&mut shape.expr, &|name| {
            if cx.book.directory.definition(name, cell.sheet).is_some() {
                return None;
            }
            let col = column(cx, records, &name.text.clone().into()).ok()??;
            let first = records.area()?.cell(1, col);
            Some(Ref {
                sheets: Sheets::One(first.sheet),
                form: Form::Cell,
                rows: [first.row as i32 - cell.row as i32; 2],
                cols: [first.col as i16; 2],
                rows_move: [true; 2],
                cols_move: [false; 2],
            })
        });
        cx.reads_unnamed_range();
        Self::Computed(cell, shape)
    }

    fn passes(&self, cx: &Cx, records: Grid, row: usize) -> bool {
        match self {
            Self::Field(col, criterion) => criterion.matches(records.get(row, *col)),
            Self::Constant(passes) => *passes,
            Self::Computed(cell, shape) => {
                // As if it were filled down, a row for each record.
                let mut moved = if shape.mode == Mode::Legacy { *cx } else { cx.with_arrays() };
                moved.at = Cell { row: cell.row + row as u32 - 1, ..*cell };
                moved.elsewhere(&shape.expr).is_ok_and(|result| is_true(&moved.first(result)))
            }
        }
    }
}

/// The first column with this heading.
fn column(cx: &Cx, records: Grid, heading: &Scalar) -> Res<Option<usize>> {
    let Some(name) = heading.to_text(cx.locale).ok().filter(|name| !name.is_empty()) else {
        return Ok(None);
    };
    let cols = records.filled().1;
    cx.charge_work(cols as u64)?;
    let spelt = |col| records.get(0, col).to_text(cx.locale);
    Ok((0..cols).find(|&col| spelt(col).is_ok_and(|heading| text::same_name(&heading, &name))))
}

/// The tests of each row of criteria.
fn alternatives(cx: &Cx, records: Grid, criteria: Area) -> Res<Vec<Vec<Test>>> {
    let table = cx.read(criteria)?;
    require(table.rows() > 1, ErrorValue::Value)?;
    let fields = (0..table.filled().1).map(|col| column(cx, records, table.get(0, col)));
    let fields: Vec<_> = fields.collect::<Res<_>>()?;
    let mut rows: Vec<_> = (1..table.distinct_rows().max(2)).map(|_| Vec::new()).collect();
    cx.charge_work(rows.len() as u64)?;
    table.each(|row, col, value| {
        if row > 0 {
            cx.charge_work(32)?;
            rows[row - 1].push(match fields[col] {
                Some(field) => Test::Field(field, criterion(cx, value)),
                None => Test::without_field(cx, records, value, criteria.cell(row, col)),
            });
        }
        Ok(())
    })?;
    Ok(rows)
}

/// The table, and the rows of the records that are chosen.
fn chosen<'a>(cx: &Cx<'a>, database: Area, criteria: Area) -> Res<(Grid<'a>, Vec<usize>)> {
    let records = cx.read(database)?;
    require(records.rows() > 1, ErrorValue::Value)?;
    let alternatives = alternatives(cx, records, criteria)?;
    let tests: usize = alternatives.iter().map(|tests| tests.len() + 1).sum();
    let rows = records.distinct_rows().max(2);
    cx.charge_work(rows as u64 * tests as u64)?;
    let meets = |row, tests: &Vec<Test>| tests.iter().all(|test| test.passes(cx, records, row));
    let is_chosen = |&row: &usize| alternatives.iter().any(|tests| meets(row, tests));
    Ok((records, (1..rows).filter(is_chosen).collect()))
}

/// The values in a field, given by its heading or its number, of the records that are chosen.
fn values<'a>(cx: &Cx<'a>, database: Area, field: &Scalar, criteria: Area) -> Res<Vec<&'a Scalar>> {
    let (records, rows) = chosen(cx, database, criteria)?;
    let col = match field {
        Scalar::Text(_) => column(cx, records, field)?,
        _ => (cx.number(field)? as usize).checked_sub(1).filter(|&col| col < records.cols()),
    };
    let col = col.ok_or(ErrorValue::Value)?;
    Ok(rows.into_iter().map(|row| records.get(row, col)).collect())
}

fn totals(cx: &Cx, database: Area, field: &Scalar, criteria: Area) -> Res<Totals> {
    let mut totals = Totals::NONE;
    values(cx, database, field, criteria)?.into_iter().for_each(|value| totals.add(value));
    Ok(totals)
}

fn numbers(cx: &Cx, database: Area, field: &Scalar, criteria: Area) -> Res<Vec<f64>> {
    let values = values(cx, database, field, criteria)?.into_iter();
    values.filter_map(|value| value.ok().map(Scalar::as_number).transpose()).collect()
}

/// Without a field, all chosen records count.
fn count(
    cx: &Cx,
    database: Area,
    field: &Scalar,
    criteria: Area,
    of: fn(Totals) -> u64,
) -> Res<usize> {
    if !field.is_blank() {
        return Ok(of(totals(cx, database, field, criteria)?) as usize);
    }
    let (records, rows) = chosen(cx, database, criteria)?;
    // The last row that was tested stands for the empty ones under it.
    let tested = records.distinct_rows().max(2);
    Ok(rows.len() + if rows.last() == Some(&(tested - 1)) { records.rows() - tested } else { 0 })
}

/// The result for one field, or for each of an array of them. Excel refuses a range of them.
fn by_field<T: Into<Scalar>>(
    cx: &Cx,
    field: &Operand,
    result: impl Fn(&Scalar) -> Res<T>,
) -> Res<Operand> {
    require(!cx.arrays || field.area().is_none_or(Area::is_cell), ErrorValue::Value)?;
    Ok(cx.map(cx.values(field.clone()), |field| field.ok().and_then(&result).into()))
}

functions! {
    /// The sum of a field, in the records that meet the criteria.
    #[name("DSUM", "DB.SOMMA")]
    #[example("DSUM(A1:C5,\"Count\",A1:A2)", "7")]
    #[arrays(field)]
    fn dsum(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| Ok(totals(cx, database, field, criteria)?.ok()?.sum()))
    }

    /// The mean of a field, in the records that meet the criteria.
    #[name("DAVERAGE", "DB.MEDIA")]
    #[example("DAVERAGE(A1:C5,\"Count\",A1:A2)", "3.5")]
    #[arrays(field)]
    fn daverage(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| totals(cx, database, field, criteria)?.ok()?.mean())
    }

    /// The smallest number of a field, in the records that meet the criteria.
    #[name("DMIN", "DB.MIN")]
    #[example("DMIN(A1:C5,\"Count\",A1:A2)", "3")]
    #[arrays(field)]
    fn dmin(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| Ok(totals(cx, database, field, criteria)?.ok()?.least()))
    }

    /// The largest number of a field, in the records that meet the criteria.
    #[name("DMAX", "DB.MAX")]
    #[example("DMAX(A1:C5,\"Count\",A1:A2)", "4")]
    #[arrays(field)]
    fn dmax(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| Ok(totals(cx, database, field, criteria)?.ok()?.greatest()))
    }

    /// How many records meet the criteria and have a number in a field.
    #[name("DCOUNT", "DB.CONTA.NUMERI")]
    #[example("DCOUNT(A1:C5,\"Count\",A1:A2)", "2")]
    #[arrays(field)]
    fn dcount(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| count(cx, database, field, criteria, |totals| totals.numbers))
    }

    /// How many records meet the criteria and have a value in a field.
    #[name("DCOUNTA", "DB.CONTA.VALORI")]
    #[example("DCOUNTA(A1:C5,\"Count\",A1:A2)", "2")]
    #[arrays(field)]
    fn dcounta(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| count(cx, database, field, criteria, |totals| totals.filled))
    }

    /// The product of a field, in the records that meet the criteria.
    #[name("DPRODUCT", "DB.PRODOTTO")]
    #[example("DPRODUCT(A1:C5,\"Count\",A1:A2)", "12")]
    #[arrays(field)]
    fn dproduct(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            let numbers = numbers(cx, database, field, criteria)?;
            Ok(numbers.into_iter().reduce(|a, b| a * b).unwrap_or(0.0))
        })
    }

    /// The sample variance of a field, in the records that meet the criteria.
    #[name("DVAR", "DB.VAR")]
    #[example("DVAR(A1:C5,\"Count\",A1:A2)", "0.5")]
    #[arrays(field)]
    fn dvar(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            Spread::of(&numbers(cx, database, field, criteria)?).sample_variance()
        })
    }

    /// The population variance of a field, in the records that meet the criteria.
    #[name("DVARP", "DB.VAR.POP")]
    #[example("DVARP(A1:C5,\"Count\",A1:A2)", "0.25")]
    #[arrays(field)]
    fn dvarp(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            Spread::of(&numbers(cx, database, field, criteria)?).population_variance()
        })
    }

    /// The sample standard deviation of a field, in the records that meet the criteria.
    #[name("DSTDEV", "DB.DEV.ST")]
    #[example("DSTDEV(A1:C5,\"Count\",A1:A2)", "0.707106781186548")]
    #[arrays(field)]
    fn dstdev(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            Spread::of(&numbers(cx, database, field, criteria)?).sample_variance().map(f64::sqrt)
        })
    }

    /// The population standard deviation of a field, in the records that meet the criteria.
    #[name("DSTDEVP", "DB.DEV.ST.POP")]
    #[example("DSTDEVP(A1:C5,\"Count\",A1:A2)", "0.5")]
    #[arrays(field)]
    fn dstdevp(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            Spread::of(&numbers(cx, database, field, criteria)?).population_variance().map(f64::sqrt)
        })
    }

    /// The value of a field in the one record that meets the criteria.
    #[name("DGET", "DB.VALORI")]
    #[example("DGET(A1:C5,\"Count\",A1:B2)", "3")]
    #[arrays(field)]
    fn dget(cx: &Cx, database: Area, field: &Operand, criteria: Area) -> Res<Operand> {
        by_field(cx, field, |field| {
            let found = values(cx, database, field, criteria)?;
            let mut found = found.into_iter().filter(|value| !value.is_blank());
            let value = found.next().ok_or(ErrorValue::Value)?;
            domain(found.next().is_none()).map(|()| value.clone())
        })
    }
}
