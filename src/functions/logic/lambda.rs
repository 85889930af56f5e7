//! Names for values, functions of one's own, and the functions that call them over an array.

use smallvec::SmallVec;

use crate::functions::arrays::lines::table;
use crate::functions::arrays::reshape::LONGEST;
use crate::functions::prelude::*;

pub fn no_array_of_lambdas(cx: &Cx) -> ErrorValue {
    cx.unsupported(message!(
        "foglio cannot keep a LAMBDA in an array",
        "foglio non può tenere una LAMBDA in una matrice"
    ))
}

/// What `function` gives for one place of an array, where there is no room for another array.
pub fn call_for_one(cx: &Cx, function: &Lambda, args: &[Operand]) -> Res<Scalar> {
    match function.call(&cx.with_arrays(), args)? {
        Operand::Lambda(_) => Err(no_array_of_lambdas(cx)),
        result if result.size() == (1, 1) => Ok(cx.first(result)),
        _ => Err(ErrorValue::Calc),
    }
}

/// Like [`Cx::array`], but a fault is the result of the whole and ends the work.
pub fn try_array(
    cx: &Cx,
    (rows, cols): (usize, usize),
    mut value: impl FnMut(usize, usize) -> Res<Scalar>,
) -> Res<Array> {
    let mut outcome = Ok(());
    let array = cx.array(rows, cols, |row, col| {
        outcome.and_then(|()| value(row, col)).inspect_err(|&fault| outcome = Err(fault))
    });
    outcome.and(array)
}

/// One place of `grid`. That of a range is a reference, so a function can ask for its row.
fn item(grid: Grid, row: usize, col: usize) -> Operand {
    match grid.area() {
        Some(area) => Operand::Range(area.cell(row, col).into()),
        None => grid.get(row, col).clone().into(),
    }
}

fn start(initial: Whole) -> Option<Operand> {
    Some(initial.0).filter(|initial| !matches!(initial, Operand::Omitted)).cloned()
}

fn by_line(cx: &Cx, array: Whole, function: &Lambda, by_col: bool) -> Res<Array> {
    let (rows, cols) = table(cx, Whole(array.0))?.size();
    try_array(cx, if by_col { (1, cols) } else { (rows, 1) }, |row, col| {
        let (rows, cols) = if by_col { (0..rows, col..col + 1) } else { (row..row + 1, 0..cols) };
        let line = array.0.part(rows, cols);
        if let Operand::Array(line) = &line {
            cx.charge_work(line.stored().len() as u64)?;
        }
        call_for_one(cx, function, &[line])
    })
}

functions!(
    /// Gives names to values, then calculates a formula that uses them.
    #[name("LET", "LET")]
    #[example("LET(x,3,x*x)", "9")]
    fn let_(cx: &Cx, name: Lazy, _value: Lazy, _more_and_formula: Rest<Lazy>) -> Res<Operand> {
        Ok(cx.bind(name.written()?))
    }

    /// Makes a function from its parameters and a formula.
    #[name("LAMBDA", "LAMBDA")]
    #[example("LAMBDA(x,y,x-y)(9,4)", "5")]
    fn lambda(cx: &Cx, parameter: Lazy, _more_and_formula: Option<Rest<Lazy>>) -> Res<Lambda> {
        Ok(cx.closure(parameter.written()?))
    }

    /// Whether a parameter of a LAMBDA was given no value.
    #[name("ISOMITTED", "ISOMITTED")]
    #[example("LAMBDA(x,[y],IF(ISOMITTED(y),x,x+y))(4)", "4")]
    fn isomitted(_: &Cx, parameter: &Operand) -> Res<bool> {
        Ok(matches!(parameter, Operand::Omitted))
    }

    /// Calls a function on each value of an array, or on the values that go together in several.
    #[name("MAP", "MAP")]
    #[example("MAP(B2:B3,C2:C3,LAMBDA(n,price,n*price))", "{1.5;4}")]
    fn map(cx: &Cx, array: Whole, more_and_function: Rest<Whole>) -> Res<Array> {
        let mut args: Vec<_> = [array].into_iter().chain(more_and_function.flatten()).collect();
        let function = match args.pop().map(|last| last.0) {
            Some(Operand::Lambda(function)) => function,
            Some(Operand::One(Scalar::Error(error))) => return Err(*error),
            _ => return Err(ErrorValue::Value),
        };
        let grids = args.iter().map(|array| cx.grid(array.0)).collect::<Res<Vec<_>>>()?;
        let largest = |side: fn(&Grid) -> usize| grids.iter().map(side).max().unwrap_or(1);
        try_array(cx, (largest(|grid| grid.rows()), largest(|grid| grid.cols())), |row, col| {
            cx.charge_work(grids.len() as u64)?;
            if grids.iter().any(|grid| row >= grid.rows() || col >= grid.cols()) {
                return Ok(ErrorValue::NA.into());
            }
            let items: SmallVec<[_; 4]> = grids.iter().map(|&grid| item(grid, row, col)).collect();
            call_for_one(cx, function, &items)
        })
    }

    /// Folds an array into one result: a function takes the result so far and the next value.
    #[name("REDUCE", "REDUCE")]
    #[example("REDUCE(0,B2:B5,LAMBDA(total,n,total+n*n))", "54")]
    fn reduce(cx: &Cx, initial: Whole, array: Whole, function: Lambda) -> Res<Operand> {
        let (grid, mut so_far) = (cx.grid(array.0)?, start(initial));
        for place in 0..cx.check_array_size(grid.rows(), grid.cols())? {
            let next = item(grid, place / grid.cols(), place % grid.cols());
            so_far = Some(match so_far {
                Some(so_far) => function.call(&cx.with_arrays(), &[so_far, next])?,
                None => next,
            });
        }
        so_far.ok_or(ErrorValue::Calc)
    }

    /// Like REDUCE, but gives the result after each value.
    #[name("SCAN", "SCAN")]
    #[example("SCAN(0,B2:B5,SUM)", "{3;8;12;14}")]
    fn scan(cx: &Cx, initial: Whole, array: Whole, function: Lambda) -> Res<Array> {
        let (grid, mut so_far) = (cx.grid(array.0)?, start(initial));
        try_array(cx, grid.size(), |row, col| {
            let value = match so_far.take() {
                Some(so_far) => call_for_one(cx, &function, &[so_far, item(grid, row, col)])?,
                None => grid.get(row, col).clone(),
            };
            so_far = Some(value.clone().into());
            Ok(value)
        })
    }

    /// Calls a function on each row, and gives a column of the results.
    #[name("BYROW", "BYROW")]
    #[example("BYROW(B2:C3,SUM)", "{3.5;5.8}")]
    fn byrow(cx: &Cx, array: Whole, function: Lambda) -> Res<Array> {
        by_line(cx, array, &function, false)
    }

    /// Calls a function on each column, and gives a row of the results.
    #[name("BYCOL", "BYCOL")]
    #[example("BYCOL(B2:C5,LAMBDA(column,MAX(column)))", "{5,1.5}")]
    fn bycol(cx: &Cx, array: Whole, function: Lambda) -> Res<Array> {
        by_line(cx, array, &function, true)
    }

    /// An array whose values a function makes from their row and column.
    #[name("MAKEARRAY", "MAKEARRAY")]
    #[example("MAKEARRAY(2,3,LAMBDA(row,col,row*col))", "{1,2,3;2,4,6}")]
    fn makearray(cx: &Cx, rows: i64, columns: i64, function: Lambda) -> Res<Array> {
        require(rows.min(columns) >= 1 && rows.max(columns) <= LONGEST, ErrorValue::Value)?;
        try_array(cx, (rows as usize, columns as usize), |row, col| {
            call_for_one(cx, &function, &[(row + 1).into(), (col + 1).into()])
        })
    }
);
