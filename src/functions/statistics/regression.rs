//! Least squares with one or several x variables.

use crate::functions::math::matrices::{charge_products, dot, entries, subtract};
use crate::functions::prelude::*;

/// A variable is redundant when the others explain all but this share of its size.
const REDUNDANT: f64 = 1e-13;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Curve {
    Line,
    /// A line through the logarithms of y.
    Exponential,
}

impl Curve {
    fn restore(self, y: f64) -> f64 {
        if self == Self::Line { y } else { y.exp() }
    }
}

/// The values of each x variable, and the shape that the matching y values have.
type Variables = (Vec<Vec<f64>>, (usize, usize));

/// Where the values of one x variable stand.
#[derive(Clone, Copy)]
enum Layout {
    /// There is one variable, in any shape.
    Single,
    Columns,
    Rows,
}

/// An error among the values is `#VALUE!`, like text or an empty cell.
fn numbers(grid: Grid) -> Res<Vec<f64>> {
    entries(grid).or(Err(ErrorValue::Value))
}

impl Layout {
    fn variables(self, grid: Grid) -> Res<Variables> {
        let (values, (rows, cols)) = (numbers(grid)?, grid.size());
        let column = |col: usize| values[col..].iter().step_by(cols).copied().collect();
        Ok(match self {
            Self::Single => (vec![values], (rows, cols)),
            Self::Columns => ((0..cols).map(column).collect(), (rows, 1)),
            Self::Rows => (values.chunks(cols).map(Vec::from).collect(), (1, cols)),
        })
    }
}

/// What is left of an x variable once those chosen before it are taken out.
struct Direction {
    values: Vec<f64>,
    /// How much of each variable it is made of.
    recipe: Vec<f64>,
    /// The sum of the squares of `values`, and the sum below which they are only rounding error.
    squares: f64,
    noise: f64,
}

#[derive(Clone)]
struct Equation {
    curve: Curve,
    layout: Layout,
    slopes: Vec<f64>,
    /// `None` when the line is forced through the origin.
    intercept: Option<f64>,
}

impl Equation {
    fn at(&self, cx: &Cx, (variables, (rows, cols)): Variables) -> Res<Array> {
        require(variables.len() == self.slopes.len(), ErrorValue::Ref)?;
        cx.array(rows, cols, |row, col| {
            let terms =
                variables.iter().zip(&self.slopes).map(|(x, slope)| x[row * cols + col] * slope);
            self.curve.restore(terms.sum::<f64>() + self.intercept.unwrap_or(0.0))
        })
    }
}

struct Fit {
    equation: Equation,
    known: Variables,
    means: Vec<f64>,
    /// One for each variable that is not redundant.
    directions: Vec<Direction>,
    explained: f64,
    residuals: Vec<f64>,
}

impl Fit {
    fn new(cx: &Cx, curve: Curve, y: Grid, x: Option<Grid>, constant: Option<bool>) -> Res<Self> {
        let layout = match (y.size(), x.unwrap_or(y).size()) {
            (a, b) if a == b => Layout::Single,
            ((a, 1), (b, _)) if a == b => Layout::Columns,
            ((1, a), (_, b)) if a == b => Layout::Rows,
            _ => return Err(ErrorValue::Ref),
        };
        let mut residuals = numbers(y)?;
        let known = match x {
            Some(x) => layout.variables(x)?,
            None => (vec![(1..=residuals.len()).map(|n| n as f64).collect()], y.size()),
        };
        if curve == Curve::Exponential {
            domain(residuals.iter().all(|&y| y > 0.0))?;
            residuals.iter_mut().for_each(|y| *y = y.ln());
        }
        let (count, constant) = (known.0.len(), constant.unwrap_or(true));
        cx.check_array_size(count, count)?;
        charge_products(cx, [residuals.len() + count, count, 4 * count])?;
        let centre = |values: &mut [f64]| {
            let mean =
                if constant { values.iter().sum::<f64>() / values.len() as f64 } else { 0.0 };
            values.iter_mut().for_each(|value| *value -= mean);
            mean
        };
        let (mean, mut means, mut waiting) = (centre(&mut residuals), Vec::new(), Vec::new());
        for (place, mut values) in known.0.iter().cloned().enumerate() {
            let noise = dot(&values, &values) * REDUNDANT * REDUNDANT;
            domain(noise.is_finite())?;
            means.push(centre(&mut values));
            let recipe = (0..count).map(|other| f64::from(other == place)).collect();
            waiting.push(Direction { squares: dot(&values, &values), values, recipe, noise });
        }
        let (directions, mut slopes, mut explained) = (orthogonal(waiting), vec![0.0; count], 0.0);
        for direction in &directions {
            let weight = dot(&residuals, &direction.values) / direction.squares;
            subtract(&mut residuals, weight, &direction.values);
            subtract(&mut slopes, -weight, &direction.recipe);
            explained += weight * weight * direction.squares;
        }
        let intercept = constant.then(|| mean - dot(&slopes, &means));
        let equation = Equation { curve, layout, slopes, intercept };
        Ok(Self { equation, known, means, directions, explained, residuals })
    }

    /// The coefficients from the last variable to the constant and, with `stats`, four more rows.
    fn table(&self, cx: &Cx, stats: Option<bool>) -> Res<Array> {
        let Equation { curve, slopes, intercept, .. } = &self.equation;
        let (count, used) = (self.residuals.len() as f64, self.directions.len() as f64);
        let freedom = count - used - f64::from(intercept.is_some());
        let residual = if freedom > 0.0 { dot(&self.residuals, &self.residuals) } else { 0.0 };
        let (variance, total) = (residual / freedom.max(1.0), self.explained + residual);
        let error = |base: f64, part: &dyn Fn(&[f64]) -> f64| {
            let shares = self.directions.iter().map(|d| part(&d.recipe).powi(2) / d.squares);
            (variance * (base + shares.sum::<f64>())).sqrt()
        };
        let summary = [
            [if total == 0.0 { 1.0 } else { self.explained / total }, variance.sqrt()],
            [self.explained / used / variance, freedom],
            [self.explained, residual],
        ];
        let rows = if stats == Some(true) { 5 } else { 1 };
        cx.array(rows, slopes.len() + 1, |row, col| {
            match (row, slopes.len().checked_sub(col + 1)) {
                (0, Some(x)) => Some(curve.restore(slopes[x])),
                (0, None) => Some(curve.restore(intercept.unwrap_or(0.0))),
                (1, Some(x)) => Some(error(0.0, &|recipe| recipe[x])),
                (1, None) => intercept.map(|_| error(1.0 / count, &|r| dot(r, &self.means))),
                _ => summary[row - 2].get(col).copied(),
            }
            .ok_or(ErrorValue::NA)
        })
    }
}

fn predict(
    cx: &Cx,
    curve: Curve,
    y: Grid,
    x: Option<Grid>,
    new_x: Option<Grid>,
    constant: Option<bool>,
) -> Res<Array> {
    let fit = || Fit::new(cx, curve, y, x, constant);
    let Some(new_x) = new_x else { return fit().and_then(|fit| fit.equation.at(cx, fit.known)) };
    let known: Vec<_> = [y].into_iter().chain(x).collect();
    let equation =
        cx.remembered_for_grids((curve, constant), &known, |cx, &(curve, constant), known| {
            Ok(Fit::new(cx, curve, known[0], known.get(1).copied(), constant)?.equation)
        })?;
    equation.at(cx, equation.layout.variables(new_x)?)
}

/// Modified Gram-Schmidt, taking the largest that is left first and dropping the redundant.
fn orthogonal(mut waiting: Vec<Direction>) -> Vec<Direction> {
    let mut chosen = Vec::new();
    loop {
        waiting.retain(|direction| direction.squares > direction.noise);
        let by_size = |a: &usize, b: &usize| waiting[*a].squares.total_cmp(&waiting[*b].squares);
        let Some(largest) = (0..waiting.len()).rev().max_by(by_size) else { return chosen };
        let next = waiting.remove(largest);
        for other in &mut waiting {
            let overlap = dot(&other.values, &next.values) / next.squares;
            subtract(&mut other.values, overlap, &next.values);
            subtract(&mut other.recipe, overlap, &next.recipe);
            other.squares = dot(&other.values, &other.values);
        }
        chosen.push(next);
    }
}

functions!(
    /// The least-squares slopes, from the last x to the first, and the intercept. With stats, four
    /// more rows: their standard errors; r² and the error of y; F and its degrees of freedom; the
    /// explained and the residual sum of squares.
    #[name("LINEST", "REGR.LIN")]
    #[example("LINEST({3,5,7},{1,2,3})", "{2,1}")]
    fn linest(
        cx: &Cx,
        known_y: Grid,
        known_x: Option<Grid>,
        constant: Option<bool>,
        stats: Option<bool>,
    ) -> Res<Array> {
        Fit::new(cx, Curve::Line, known_y, known_x, constant)?.table(cx, stats)
    }

    /// Like LINEST, for the m and b of the curve y = b*m^x.
    #[name("LOGEST", "REGR.LOG")]
    #[example("LOGEST({6,12,24},{1,2,3})", "{2,3}")]
    fn logest(
        cx: &Cx,
        known_y: Grid,
        known_x: Option<Grid>,
        constant: Option<bool>,
        stats: Option<bool>,
    ) -> Res<Array> {
        Fit::new(cx, Curve::Exponential, known_y, known_x, constant)?.table(cx, stats)
    }

    /// The values of the least-squares line at new x.
    #[name("TREND", "TENDENZA")]
    #[example("TREND({3,5,7},{1,2,3},{4,5})", "{9,11}")]
    fn trend(
        cx: &Cx,
        known_y: Grid,
        known_x: Option<Grid>,
        new_x: Option<Grid>,
        constant: Option<bool>,
    ) -> Res<Array> {
        predict(cx, Curve::Line, known_y, known_x, new_x, constant)
    }

    /// The values of the best exponential curve at new x.
    #[name("GROWTH", "CRESCITA")]
    #[example("GROWTH({6,12,24},{1,2,3},{4,5})", "{48,96}")]
    fn growth(
        cx: &Cx,
        known_y: Grid,
        known_x: Option<Grid>,
        new_x: Option<Grid>,
        constant: Option<bool>,
    ) -> Res<Array> {
        predict(cx, Curve::Exponential, known_y, known_x, new_x, constant)
    }
);
