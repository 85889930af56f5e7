//! Counts and totals of the cells that meet criteria.

use smallvec::SmallVec;

use super::matching::{Condition, totals};
use crate::calc::Totals;
use crate::functions::prelude::*;
use crate::syntax::{MAX_COLS, MAX_ROWS};

type Pairs<'a> = Rest<'a, (Area, Res<&'a Scalar>)>;

fn conditions<'a>(cx: &Cx<'a>, pairs: Pairs) -> Res<SmallVec<[Condition<'a>; 3]>> {
    pairs
        .map(|pair| pair.and_then(|(area, criterion)| Condition::new(cx, area, criterion)))
        .collect()
}

/// For `SUMIF` and `AVERAGEIF` only the first cell of `values` counts: it takes the size of `range`.
fn totals_if(cx: &Cx, range: Area, criterion: Res<&Scalar>, values: Option<Area>) -> Res<Totals> {
    let named = values.unwrap_or(range);
    let rows = range.rows().min((MAX_ROWS - named.top) as usize);
    let cols = range.cols().min(MAX_COLS as usize - usize::from(named.left));
    let values = named.part(0..rows, 0..cols);
    if rows > named.rows() || cols > named.cols() {
        cx.reads_unnamed_range();
    }
    totals(cx, &[Condition::new(cx, range.part(0..rows, 0..cols), criterion)?], Some(values), true)
}

fn count(cx: &Cx, conditions: &[Condition]) -> Res<f64> {
    Ok(match conditions {
        [only] if !cx.is_observed() => only.count(cx),
        _ => totals(cx, conditions, None, false)?.filled,
    } as f64)
}

functions!(
    /// Counts the cells of a range that meet a criterion, such as 3, ">3", "<>red" or "b*".
    #[name("COUNTIF", "CONTA.SE")]
    #[example("COUNTIF(A2:A5,\"apple\")", "2")]
    fn countif(cx: &Cx, range: Area, criterion: Res<&Scalar>) -> Res<f64> {
        match criterion {
            // A number among a few cells, as in the games, is counted without further ado.
            Ok(Scalar::Number(n)) if range.rows() <= 32 && !cx.is_observed() => {
                let (mut count, cells) = (0, cx.read(range)?);
                let is_wanted = |value: &&Scalar| match value {
                    Scalar::Number(other) => other == n,
                    Scalar::Text(_) => value.to_number(cx.locale) == Ok(*n),
                    _ => false,
                };
                cells.slices(|values| count += values.iter().filter(is_wanted).count());
                Ok(count as f64)
            }
            _ => count(cx, &[Condition::new(cx, range, criterion)?]),
        }
    }

    /// Counts the places at which every range meets its criterion.
    #[name("COUNTIFS", "CONTA.PIÙ.SE")]
    #[example("COUNTIFS(A2:A5,\"apple\",B2:B5,\">3\")", "1")]
    fn countifs(cx: &Cx, range_and_criterion: Pairs) -> Res<f64> {
        count(cx, &conditions(cx, range_and_criterion)?)
    }

    /// Counts the cells that are empty or hold empty text.
    #[name("COUNTBLANK", "CONTA.VUOTE")]
    #[example("COUNTBLANK(A4:A8)", "3")]
    fn countblank(cx: &Cx, range: Area) -> Res<f64> {
        countif(cx, range, Ok(&Text::new().into()))
    }

    /// Adds up the cells that meet a criterion, or those beside them in another range.
    #[name("SUMIF", "SOMMA.SE")]
    #[example("SUMIF(A2:A5,\"apple\",B2:B5)", "7")]
    fn sumif(cx: &Cx, range: Area, criterion: Res<&Scalar>, sum_range: Option<Area>) -> Res<f64> {
        Ok(totals_if(cx, range, criterion, sum_range)?.sum())
    }

    /// The mean of the cells that meet a criterion, or of those beside them in another range.
    #[name("AVERAGEIF", "MEDIA.SE")]
    #[example("AVERAGEIF(B2:B5,\">3\")", "4.5")]
    fn averageif(
        cx: &Cx,
        range: Area,
        criterion: Res<&Scalar>,
        average_range: Option<Area>,
    ) -> Res<f64> {
        totals_if(cx, range, criterion, average_range)?.mean()
    }

    /// Adds up a range at the places where every other range meets its criterion.
    #[name("SUMIFS", "SOMMA.PIÙ.SE")]
    #[example("SUMIFS(B2:B5,A2:A5,\"<>fig\",C2:C5,\">0.5\")", "9")]
    fn sumifs(cx: &Cx, sum_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals(cx, &conditions(cx, range_and_criterion)?, Some(sum_range), true)?.sum())
    }

    /// The mean of a range at the places where every other range meets its criterion.
    #[name("AVERAGEIFS", "MEDIA.PIÙ.SE")]
    #[example("AVERAGEIFS(B2:B5,A2:A5,\"apple\")", "3.5")]
    fn averageifs(cx: &Cx, average_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        totals(cx, &conditions(cx, range_and_criterion)?, Some(average_range), true)?.mean()
    }

    /// The smallest number of a range at the places where every other range meets its criterion.
    #[name("MINIFS", "MIN.PIÙ.SE")]
    #[example("MINIFS(C2:C5,A2:A5,\"apple\")", "0.5")]
    fn minifs(cx: &Cx, min_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals(cx, &conditions(cx, range_and_criterion)?, Some(min_range), false)?.least())
    }

    /// The largest number of a range at the places where every other range meets its criterion.
    #[name("MAXIFS", "MAX.PIÙ.SE")]
    #[example("MAXIFS(C2:C5,A2:A5,\"apple\")", "0.6")]
    fn maxifs(cx: &Cx, max_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals(cx, &conditions(cx, range_and_criterion)?, Some(max_range), false)?.greatest())
    }
);
