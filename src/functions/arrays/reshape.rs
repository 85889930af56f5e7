//! Makes arrays, and cuts, joins and folds them.

use std::ops::Range;

use super::lines::{Lines, table};
use crate::functions::aggregate::gather::each_grid;
use crate::functions::logic::lambda::no_array_of_lambdas;
use crate::functions::prelude::*;
use crate::syntax::MAX_ROWS;

/// No side of one of Excel's arrays is longer than a column.
pub const LONGEST: i64 = MAX_ROWS as i64;

/// What fills the places that have no value: `#N/A` unless it is given.
pub type Padding = Option<Res<Scalar>>;

pub fn padding(given: Padding) -> Scalar {
    given.unwrap_or(Err(ErrorValue::NA)).into()
}

/// The part of `array` that `span` leaves of its rows and of its columns, given their number.
fn cut(array: Whole, counts: [Option<i64>; 2], span: fn(i64, i64) -> Range<i64>) -> Res<Operand> {
    match array.0 {
        Operand::Range(_) | Operand::Array(_) => {}
        Operand::One(value) => value.ok().map(drop)?,
        _ => return Err(ErrorValue::Value),
    }
    let side = |count: Option<i64>, size: usize| {
        let size = size as i64;
        let span = count.map_or(0..size, |count| span(count.clamp(-size, size), size));
        require(!span.is_empty(), ErrorValue::Calc).map(|()| span.start as usize..span.end as usize)
    };
    let (rows, cols) = array.0.size();
    Ok(array.0.part(side(counts[0], rows)?, side(counts[1], cols)?))
}

fn stack(cx: &Cx, arrays: Rest<Whole>, by_col: bool) -> Res<Operand> {
    let arrays: Vec<_> = arrays.flatten().map(|array| array.0).collect();
    if arrays.iter().all(|array| matches!(array, Operand::Lambda(_))) {
        // A list of functions, for GROUPBY.
        let cols = if by_col { arrays.len() as u32 } else { 1 };
        return Ok(Operand::Ranges(cols, arrays.into_iter().cloned().collect()));
    }
    let mut parts = Vec::new();
    for array in arrays {
        if let Operand::Lambda(_) = array {
            return Err(no_array_of_lambdas(cx));
        }
        each_grid(cx, array, |grid| {
            parts.push(Lines { grid, by_col });
            Ok(())
        })?;
    }
    let count = parts.iter().map(Lines::count).sum();
    let length = parts.iter().map(Lines::length).max().unwrap_or(0);
    domain(count as i64 <= LONGEST)?;
    // Side by side, whole columns end in rows that only repeat.
    let stored_length = |part: &Lines| {
        if part.length() < length { part.length() + 1 } else { part.distinct_length() }
    };
    let stored = parts.iter().map(stored_length).max().unwrap_or(0);
    let (rows, cols) = if by_col { (stored, count) } else { (count, length) };
    cx.check_array_size(rows, cols)?;
    let lines: Vec<_> =
        parts.iter().flat_map(|part| (0..part.count()).map(move |line| (part, line))).collect();
    let array = cx.array(rows, cols, |row, col| {
        let ((part, line), place) = if by_col { (lines[col], row) } else { (lines[row], col) };
        if place < part.length() { part.get(line, place).clone() } else { ErrorValue::NA.into() }
    })?;
    Ok(array.stretched(if by_col { length } else { rows }).into())
}

fn flatten(cx: &Cx, array: Whole, ignore: Option<i64>, by_col: Option<bool>) -> Res<Vec<Scalar>> {
    let (ignore, by_col) = (ignore.unwrap_or(0), by_col.unwrap_or(false));
    require((0..=3).contains(&ignore), ErrorValue::Value)?;
    let kept = |value: &&Scalar| match value {
        Scalar::Blank => ignore & 1 == 0,
        Scalar::Error(_) => ignore & 2 == 0,
        _ => true,
    };
    let mut values = Vec::new();
    each_grid(cx, array.0, |grid| {
        let (mut rows, cols) = (grid.distinct_rows(), grid.cols());
        if (0..cols).any(|col| kept(&grid.get(rows - 1, col))) {
            rows = grid.rows();
        }
        cx.charge_work(rows as u64 * cols as u64)?;
        let lines = Lines { grid, by_col };
        let (count, length) = if by_col { (cols, rows) } else { (rows, cols) };
        (0..count).try_for_each(|line| {
            values.extend((0..length).map(|place| lines.get(line, place)).filter(kept).cloned());
            domain(values.len() as i64 <= LONGEST)
        })
    })?;
    cx.check_array_size(values.len(), 1).map(|_| values)
}

fn wrap(cx: &Cx, list: Grid, length: i64, pad: Padding, by_col: bool) -> Res<Array> {
    require(list.rows() == 1 || list.cols() == 1, ErrorValue::Value)?;
    domain((1..=LONGEST).contains(&length))?;
    let (list, pad) = (Lines { grid: list, by_col: list.rows() == 1 }, padding(pad));
    // Excel does not pad a lone value.
    let length = if list.count() == 1 { 1 } else { length as usize };
    let count = list.count().div_ceil(length);
    let (rows, cols) = if by_col { (length, count) } else { (count, length) };
    cx.array(rows, cols, |row, col| {
        let place = if by_col { col * length + row } else { row * length + col };
        if place < list.count() { list.get(place, 0) } else { &pad }.clone()
    })
}

functions!(
    /// Numbers that go up by a step, row by row.
    #[name("SEQUENCE", "SEQUENZA")]
    #[example("SEQUENCE(2,3,10,5)", "{10,15,20;25,30,35}")]
    fn sequence(
        cx: &Cx,
        rows: Option<i64>,
        columns: Option<i64>,
        start: Option<f64>,
        step: Option<f64>,
    ) -> Res<Array> {
        let (rows, cols) = (rows.unwrap_or(1), columns.unwrap_or(1));
        require(rows.min(cols) >= 0 && rows.max(cols) <= LONGEST, ErrorValue::Value)?;
        // Excel adds step after step, so the rounding errors add up too.
        let (mut next, step) = (start.unwrap_or(1.0), step.unwrap_or(1.0));
        cx.array(rows as usize, cols as usize, |_, _| {
            let number = next;
            next += step;
            number
        })
    }

    /// Turns rows into columns.
    #[name("TRANSPOSE", "MATR.TRASPOSTA")]
    #[example("TRANSPOSE(B2:B4)", "{3,5,4}")]
    fn transpose(cx: &Cx, array: Grid) -> Res<Array> {
        cx.array(array.cols(), array.rows(), |row, col| array.get(col, row).clone())
    }

    /// The first rows and columns, or for a negative number the last.
    #[name("TAKE", "INCLUDI")]
    #[example("TAKE(A1:C5,-1,2)", "{\"fig\",2}")]
    fn take(_: &Cx, array: Whole, rows: Option<i64>, columns: Option<i64>) -> Res<Operand> {
        cut(array, [rows, columns], |n, size| if n < 0 { size + n..size } else { 0..n })
    }

    /// All but the first rows and columns, or for a negative number the last.
    #[name("DROP", "ESCLUDI")]
    #[example("DROP(A1:C5,4,-1)", "{\"fig\",2}")]
    fn drop_(_: &Cx, array: Whole, rows: Option<i64>, columns: Option<i64>) -> Res<Operand> {
        cut(array, [rows, columns], |n, size| if n < 0 { 0..size + n } else { n..size })
    }

    /// A range without its empty outer rows and columns: 1 the leading, 2 the trailing, 3 both.
    #[name("TRIMRANGE", "TRIMRANGE")]
    #[example("ROWS(TRIMRANGE(A:C))", "5")]
    fn trimrange(cx: &Cx, range: Whole, rows: Option<i64>, columns: Option<i64>) -> Res<Operand> {
        let grid = table(cx, Whole(range.0))?;
        let (mut starts, mut ends) = ([grid.rows(), grid.cols()], [0, 0]);
        grid.each(|row, col, _| {
            starts = [starts[0].min(row), starts[1].min(col)];
            ends = [row + 1, ends[1].max(col + 1)];
            Ok(())
        })?;
        let side = |trim: Option<i64>, side: usize, size: usize| {
            let trim = trim.unwrap_or(3);
            require((0..=3).contains(&trim), ErrorValue::Value)?;
            let start = if trim & 1 == 0 { 0 } else { starts[side] };
            let end = if trim & 2 == 0 { size } else { ends[side] };
            require(start < end, ErrorValue::Ref).map(|()| start..end)
        };
        Ok(range.0.part(side(rows, 0, grid.rows())?, side(columns, 1, grid.cols())?))
    }

    /// Grows an array to a size, with #N/A or another value in the new places.
    #[name("EXPAND", "ESPANDI")]
    #[example("EXPAND({1,2},2,3,0)", "{1,2,0;0,0,0}")]
    fn expand(
        cx: &Cx,
        array: Grid,
        rows: Option<i64>,
        columns: Option<i64>,
        pad_with: Padding,
    ) -> Res<Array> {
        let side = |wanted: Option<i64>, size: usize| {
            let wanted = wanted.unwrap_or(size as i64);
            require(wanted >= size as i64, ErrorValue::Value)?;
            domain(wanted <= LONGEST).map(|()| wanted as usize)
        };
        let pad = padding(pad_with);
        cx.array(side(rows, array.rows())?, side(columns, array.cols())?, |row, col| {
            if row < array.rows() && col < array.cols() { array.get(row, col) } else { &pad }
                .clone()
        })
    }

    /// Puts arrays one below the other. Narrow ones are filled out with #N/A.
    #[name("VSTACK", "VSTACK")]
    #[example("VSTACK(A2:B2,A5:B5)", "{\"apple\",3;\"fig\",2}")]
    fn vstack(cx: &Cx, arrays: Rest<Whole>) -> Res<Operand> {
        stack(cx, arrays, false)
    }

    /// Puts arrays side by side. Short ones are filled out with #N/A.
    #[name("HSTACK", "HSTACK")]
    #[example("HSTACK(A2:A3,C2:C3)", "{\"apple\",0.5;\"pear\",0.8}")]
    fn hstack(cx: &Cx, arrays: Rest<Whole>) -> Res<Operand> {
        stack(cx, arrays, true)
    }

    /// All the values in one column. It can ignore blanks (1), errors (2) or both (3).
    #[name("TOCOL", "A.COL")]
    #[example("TOCOL(B2:D3,1)", "{3;0.5;5;0.8}")]
    fn tocol(cx: &Cx, array: Whole, ignore: Option<i64>, by_column: Option<bool>) -> Res<Array> {
        flatten(cx, array, ignore, by_column).map(|values| Array::new(1, values))
    }

    /// All the values in one row. It can ignore blanks (1), errors (2) or both (3).
    #[name("TOROW", "A.RIGA")]
    #[example("TOROW(B2:C3,0,TRUE)", "{3,5,0.5,0.8}")]
    fn torow(cx: &Cx, array: Whole, ignore: Option<i64>, by_column: Option<bool>) -> Res<Array> {
        flatten(cx, array, ignore, by_column).map(|values| Array::new(values.len(), values))
    }

    /// Folds a list into rows of a length.
    #[name("WRAPROWS", "A.CAPO.RIGA")]
    #[example("WRAPROWS({1,2,3,4,5},3,0)", "{1,2,3;4,5,0}")]
    fn wraprows(cx: &Cx, list: Grid, length: i64, pad_with: Padding) -> Res<Array> {
        wrap(cx, list, length, pad_with, false)
    }

    /// Folds a list into columns of a length.
    #[name("WRAPCOLS", "A.CAPO.COL")]
    #[example("WRAPCOLS({1,2,3,4,5},3,0)", "{1,4;2,5;3,0}")]
    fn wrapcols(cx: &Cx, list: Grid, length: i64, pad_with: Padding) -> Res<Array> {
        wrap(cx, list, length, pad_with, true)
    }
);
