//! Counts and totals of the cells that meet criteria. `COUNTIF` is in `basics`.

use smallvec::SmallVec;

use crate::calc::{Condition, Criterion, Matching, Order, Totals};
use crate::functions::basics::countif;
use crate::functions::prelude::*;
use crate::syntax::{MAX_COLS, MAX_ROWS};

type Pairs<'a> = Rest<'a, Condition>;

/// The totals of `values` at the places where each range meets its criterion.
fn totals_ifs(cx: &Cx, values: Option<Area>, pairs: Pairs, order: Order) -> Res<Totals> {
    let conditions: SmallVec<[Condition; 3]> = pairs.collect::<Res<_>>()?;
    Matching::new(cx, &conditions, values)?.totals(order)
}

/// For `SUMIF` and `AVERAGEIF` only the first cell of `values` counts: it takes the size of `range`.
fn totals_if(cx: &Cx, range: Area, criterion: Criterion, values: Option<Area>) -> Res<Totals> {
    let named = values.unwrap_or(range);
    let rows = range.rows().min((MAX_ROWS - named.top) as usize);
    let cols = range.cols().min(MAX_COLS as usize - usize::from(named.left));
    if rows > named.rows() || cols > named.cols() {
        cx.reads_unnamed_range();
    }
    let condition = (range.part(0..rows, 0..cols), criterion);
    Matching::new(cx, &[condition], Some(named.part(0..rows, 0..cols)))?.totals(Order::Kept)
}

functions!(
    /// Counts the places at which every range meets its criterion.
    #[name("COUNTIFS", "CONTA.PIÙ.SE")]
    #[example("COUNTIFS(A2:A5,\"apple\",B2:B5,\">3\")", "1")]
    fn countifs(cx: &Cx, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals_ifs(cx, None, range_and_criterion, Order::Any)?.filled as f64)
    }

    /// Counts the cells that are empty or hold empty text.
    #[name("COUNTBLANK", "CONTA.VUOTE")]
    #[example("COUNTBLANK(A4:A8)", "3")]
    fn countblank(cx: &Cx, range: Area) -> Res<f64> {
        countif(cx, range, Criterion::new(&Text::new().into(), cx.locale))
    }

    /// Adds up the cells that meet a criterion, or those beside them in another range.
    #[name("SUMIF", "SOMMA.SE")]
    #[example("SUMIF(A2:A5,\"apple\",B2:B5)", "7")]
    fn sumif(cx: &Cx, range: Area, criterion: Criterion, sum_range: Option<Area>) -> Res<f64> {
        Ok(totals_if(cx, range, criterion, sum_range)?.raw_sum())
    }

    /// The mean of the cells that meet a criterion, or of those beside them in another range.
    #[name("AVERAGEIF", "MEDIA.SE")]
    #[example("AVERAGEIF(B2:B5,\">3\")", "4.5")]
    fn averageif(
        cx: &Cx,
        range: Area,
        criterion: Criterion,
        average_range: Option<Area>,
    ) -> Res<f64> {
        totals_if(cx, range, criterion, average_range)?.mean()
    }

    /// Adds up a range at the places where every other range meets its criterion.
    #[name("SUMIFS", "SOMMA.PIÙ.SE")]
    #[example("SUMIFS(B2:B5,A2:A5,\"<>fig\",C2:C5,\">0.5\")", "9")]
    fn sumifs(cx: &Cx, sum_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals_ifs(cx, Some(sum_range), range_and_criterion, Order::Kept)?.raw_sum())
    }

    /// The mean of a range at the places where every other range meets its criterion.
    #[name("AVERAGEIFS", "MEDIA.PIÙ.SE")]
    #[example("AVERAGEIFS(B2:B5,A2:A5,\"apple\")", "3.5")]
    fn averageifs(cx: &Cx, average_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        totals_ifs(cx, Some(average_range), range_and_criterion, Order::Kept)?.mean()
    }

    /// The smallest number of a range at the places where every other range meets its criterion.
    #[name("MINIFS", "MIN.PIÙ.SE")]
    #[example("MINIFS(C2:C5,A2:A5,\"apple\")", "0.5")]
    fn minifs(cx: &Cx, min_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals_ifs(cx, Some(min_range), range_and_criterion, Order::Any)?.least())
    }

    /// The largest number of a range at the places where every other range meets its criterion.
    #[name("MAXIFS", "MAX.PIÙ.SE")]
    #[example("MAXIFS(C2:C5,A2:A5,\"apple\")", "0.6")]
    fn maxifs(cx: &Cx, max_range: Area, range_and_criterion: Pairs) -> Res<f64> {
        Ok(totals_ifs(cx, Some(max_range), range_and_criterion, Order::Any)?.greatest())
    }
);
