//! The four functions that play Mastermind, as Luigi Avini found: `RANDBETWEEN` draws the secret,
//! and `COUNTIF`, `MIN` and `SUM` answer a guess. Every other function is declared the same way.

use super::aggregate::gather::total;
use super::prelude::*;
use crate::calc::{Counting, Criterion, Event, Order};
use crate::value::BLANK;

/// One of the whole numbers from `low` to `high`, all equally likely.
pub fn draw_between(cx: &Cx, low: f64, high: f64) -> f64 {
    (low + (cx.random() * (high - low + 1.0)).floor()).min(high)
}

functions!(
    /// A random whole number between two bounds, both included.
    #[name("RANDBETWEEN", "CASUALE.TRA")]
    #[example("RANDBETWEEN(1,6)<=6", "TRUE")]
    #[toolpak]
    fn randbetween(cx: &Cx, bottom: f64, top: f64) -> Res<f64> {
        require(bottom <= top, ErrorValue::Num)?;
        // With no whole number between the bounds, Excel gives the next one up.
        Ok(draw_between(cx, bottom.ceil(), top.floor().max(bottom.ceil())))
    }

    /// Counts the cells of a range that meet a criterion, such as 3, ">3", "<>red" or "b*".
    #[name("COUNTIF", "CONTA.SE")]
    #[example("COUNTIF(A2:A5,\"apple\")", "2")]
    pub fn countif(cx: &Cx, range: Area, criterion: Criterion) -> Res<f64> {
        let cells = cx.read(range)?;
        if let Some(count) = cx.count_quickly(cells, &criterion) {
            return Ok(count as f64);
        }
        // Only the filled cells are visited, so a whole column is cheap. The blanks are all alike,
        // and are tested once.
        let (mut count, mut blanks) = (0, range.size());
        cells.for_each(|row, col, value| {
            blanks -= 1;
            if criterion.matches(value) {
                // For `explain`, which shows the cells that were counted.
                cx.tell(Event::Matched(range.cell(row, col)));
                count += 1;
            }
        });
        if criterion.matches(&BLANK) {
            count += blanks;
        }
        Ok(count as f64)
    }

    /// The smallest number, or 0 if there is none.
    #[name("MIN", "MIN")]
    #[example("MIN(3,1,2)", "1")]
    fn min(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        let totals = total(cx, numbers, Counting::Numbers(Order::Any))?;
        // An error among the values is the result.
        Ok(totals.ok()?.least())
    }

    /// Adds up numbers. Text and booleans in a range do not count.
    #[name("SUM", "SOMMA")]
    #[example("SUM(1,2,{3,4})", "10")]
    fn sum(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        let totals = total(cx, numbers, Counting::Numbers(Order::Kept))?;
        Ok(totals.ok()?.sum())
    }
);
