//! Making references, and asking where they are.

use std::ops::Range;

use crate::book::Mode;
use crate::functions::prelude::*;
use crate::syntax::{
    ExprKind, MAX_COLS, MAX_ROWS, Op, Sheets, Unary, column_name, parse, quote_sheet,
};

/// One of `size` places, counted from 1; 0 is all of them.
#[inline]
fn pick(index: i64, size: usize) -> Res<Range<usize>> {
    match usize::try_from(index).map_err(|_| ErrorValue::Value)? {
        0 => Ok(0..size),
        index if index <= size => Ok(index - 1..index),
        _ => Err(ErrorValue::Ref),
    }
}

/// A height or a width without its fraction, except that a part of one cell is a whole one.
fn extent(size: f64) -> i64 {
    let whole = if size != 0.0 && size.abs() < 1.0 { size.signum() } else { size };
    whole.clamp(i32::MIN.into(), i32::MAX.into()) as i64
}

/// The first and the last of `size` rows or columns from `start`; a negative size goes back.
fn span(start: i64, size: i64, end: u32) -> Res<(u32, u32)> {
    let other = start + size - size.signum();
    let inside = |place: i64| u32::try_from(place).ok().filter(|&place| size != 0 && place < end);
    inside(start.min(other)).zip(inside(start.max(other))).ok_or(ErrorValue::Ref)
}

/// The rows of a reference or of the formula's own cells, as numbers; or the columns.
fn numbers(cx: &Cx, reference: Option<Area>, down: bool) -> Res<Operand> {
    let own = || {
        let cell = cx.own_cell(if down { "ROW()" } else { "COLUMN()" })?;
        let is_array = cx.book.shape(cell).is_some_and(|shape| shape.mode == Mode::Array);
        Ok(if is_array { cx.book.filled_by(cell) } else { cell.into() })
    };
    let area = reference.map_or_else(own, Ok)?;
    let (first, rows, cols) =
        if down { (area.top as usize, area.rows(), 1) } else { (area.left.into(), 1, area.cols()) };
    if !cx.arrays || rows * cols == 1 {
        if rows * cols > 1 {
            cx.drops_values();
        }
        return Ok((first + 1).into());
    }
    Ok(cx.array(rows, cols, |row, col| first + row + col + 1)?.into())
}

fn size(operand: &Operand) -> Res<(usize, usize)> {
    match operand {
        Operand::One(value) => value.ok().map(|_| (1, 1)),
        Operand::Union(areas) if on_one_sheet(areas) => Err(ErrorValue::Ref),
        Operand::Union(_) | Operand::Lambda(_) => Err(ErrorValue::Value),
        _ => Ok(operand.size()),
    }
}

functions!(
    /// The cell at a row and a column of a range or an array; 0 stands for all of them.
    #[name("INDEX", "INDICE")]
    #[example("INDEX(A2:C5,2,3)", "0.8")]
    fn index(
        _: &Cx,
        range: Whole,
        row: i64,
        column: OrBlank<i64>,
        area: Option<i64>,
    ) -> Res<Operand> {
        let chosen = match (range.0, area.unwrap_or(1).max(0) as usize) {
            (Operand::One(Scalar::Error(error)), _) => return Err(*error),
            (Operand::Union(areas), _) if !on_one_sheet(areas) => return Err(ErrorValue::Value),
            (_, 0) => return Err(ErrorValue::Value),
            (Operand::Union(areas), place) => {
                &Operand::Range(*areas.get(place - 1).ok_or(ErrorValue::Ref)?)
            }
            (whole, 1) => whole,
            _ => return Err(ErrorValue::Ref),
        };
        let (rows, cols) = chosen.size();
        let (row, column) = match column.0 {
            Some(column) => (row, column),
            None if rows == 1 => (0, row),
            None if cols > 1 && row > 0 && chosen.area().is_some() => return Err(ErrorValue::Ref),
            None => (row, 0),
        };
        require(row >= 0 && column >= 0, ErrorValue::Value)?;
        Ok(chosen.part(pick(row, rows)?, pick(column, cols)?))
    }

    /// The range so many rows and columns away from another, of the same or a given size.
    #[name("OFFSET", "SCARTO")]
    #[example("OFFSET(A1,2,1)", "5")]
    fn offset(
        cx: &Cx,
        start: Area,
        rows: i64,
        columns: i64,
        height: Option<f64>,
        width: Option<f64>,
    ) -> Res<Area> {
        cx.reads_unnamed_range();
        let height = height.map_or(start.rows() as i64, extent);
        let width = width.map_or(start.cols() as i64, extent);
        let (top, bottom) = span(i64::from(start.top) + rows, height, MAX_ROWS)?;
        let (left, right) = span(i64::from(start.left) + columns, width, MAX_COLS)?;
        Ok(Area { sheet: start.sheet, left: left as u16, right: right as u16, top, bottom })
    }

    /// The range that a text names, written as A1 or, if the second argument is FALSE, as R1C1.
    #[name("INDIRECT", "INDIRETTO")]
    #[example("INDIRECT(\"A\"&3)", "\"pear\"")]
    fn indirect(cx: &Cx, text: Text, a1: OrBlank<bool>) -> Res<Area> {
        cx.reads_unnamed_range();
        cx.charge_work(64 + text.len() as u64)?;
        require(!text.starts_with(['=', '{', ' ']), ErrorValue::Ref)?;
        let expr = parse(&text, cx.source(a1.0 == Some(false))).map_err(|_| ErrorValue::Ref)?;
        // The text may name cells, but not calculate.
        let mut plain = true;
        expr.walk(&mut |part| {
            plain &= match &part.kind {
                ExprKind::Ref(reference) => !matches!(reference.sheets, Sheets::Span(..)),
                ExprKind::Chain(_, rest) => rest[0].0 == Op::Range,
                ExprKind::Name(_) | ExprKind::Table(_) | ExprKind::Unary(Unary::Spill, _) => true,
                _ => false,
            }
        });
        require(plain, ErrorValue::Ref)?;
        cx.elsewhere(&expr)?.area().ok_or(ErrorValue::Ref)
    }

    /// The number of a reference's row, or of the formula's own.
    #[name("ROW", "RIF.RIGA")]
    #[example("ROW(C4)", "4")]
    #[arrays(reference)]
    fn row(cx: &Cx, reference: Option<Area>) -> Res<Operand> {
        numbers(cx, reference, true)
    }

    /// The number of a reference's column, or of the formula's own.
    #[name("COLUMN", "RIF.COLONNA")]
    #[example("COLUMN(C4)", "3")]
    #[arrays(reference)]
    fn column(cx: &Cx, reference: Option<Area>) -> Res<Operand> {
        numbers(cx, reference, false)
    }

    /// How many rows a range or an array has.
    #[name("ROWS", "RIGHE")]
    #[example("ROWS(A2:C5)", "4")]
    fn rows(_: &Cx, range: Whole) -> Res<usize> {
        Ok(size(range.0)?.0)
    }

    /// How many columns a range or an array has.
    #[name("COLUMNS", "COLONNE")]
    #[example("COLUMNS(A2:C5)", "3")]
    fn columns(_: &Cx, range: Whole) -> Res<usize> {
        Ok(size(range.0)?.1)
    }

    /// How many ranges a reference is made of.
    #[name("AREAS", "AREE")]
    #[example("AREAS((A1:A3,C1))", "2")]
    fn areas(_: &Cx, reference: &Operand) -> Res<usize> {
        Ok(reference.areas()?.len())
    }

    /// The address of a cell as text. The kind, 1 to 4, says which parts are fixed.
    #[name("ADDRESS", "INDIRIZZO")]
    #[example("ADDRESS(2,3)", "\"$C$2\"")]
    fn address(
        cx: &Cx,
        row: i64,
        column: i64,
        kind: Option<i64>,
        a1: Option<bool>,
        sheet: Option<Text>,
    ) -> Res<Scalar> {
        let (kind, a1) = (kind.unwrap_or(1), a1.unwrap_or(true));
        require((1..=4).contains(&kind), ErrorValue::Value)?;
        let part = |letter, n: i64, fixed: bool, end: u32| match (a1, fixed) {
            (false, false) if n == 0 => Ok(format!("{letter}")),
            (false, false) if n.abs() < end.into() => Ok(format!("{letter}[{n}]")),
            (false, true) if (1..=end.into()).contains(&n) => Ok(format!("{letter}{n}")),
            (true, _) if (1..=end.into()).contains(&n) => {
                let name = if letter == 'R' { n.to_string() } else { column_name(n as u16 - 1) };
                Ok(format!("{}{name}", if fixed { "$" } else { "" }))
            }
            _ => Err(ErrorValue::Value),
        };
        let (row, column) =
            (part('R', row, kind <= 2, MAX_ROWS)?, part('C', column, kind % 2 == 1, MAX_COLS)?);
        let sheet = sheet.map(|name| quote_sheet(&name) + "!").unwrap_or_default();
        cx.text(&if a1 { sheet + &column + &row } else { sheet + &row + &column })
    }
);
