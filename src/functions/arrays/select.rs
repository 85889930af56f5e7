//! Picks and orders the rows or the columns of a table.

use super::lines::{Classes, Lines, integers, sort_by, table};
use crate::functions::prelude::*;

/// `list` as the rows or as the columns of `array`, whichever it has one value for each of.
fn along<'a>(array: Grid, list: Grid<'a>) -> Res<Lines<'a>> {
    let by_col = list.size() != (array.rows(), 1);
    require(!by_col || list.size() == (1, array.cols()), ErrorValue::Value)?;
    Ok(Lines { grid: list, by_col })
}

fn is_descending(order: i64) -> Res<bool> {
    require(matches!(order, 1 | -1), ErrorValue::Value).map(|()| order < 0)
}

/// A key is a place in the lines of some table, and whether it sorts downwards.
fn sorted(cx: &Cx, lines: Lines, keys: &[(Lines, usize, bool)]) -> Res<Array> {
    let seen = keys.iter().map(|key| key.0.distinct()).fold(lines.distinct(), usize::max);
    let mut order: Vec<_> = (0..seen).collect();
    for (table, place, descending) in keys.iter().rev() {
        sort_by(cx, &mut order, *descending, |line| table.get(line, *place))?;
    }
    lines.pick_with_rest(cx, order, seen)
}

fn choose(cx: &Cx, lines: Lines, numbers: Rest<Grid>) -> Res<Array> {
    let (mut picks, count) = (Vec::new(), lines.count() as i64);
    for list in numbers {
        for number in integers(cx, list?)? {
            require(number != 0 && (-count..=count).contains(&number), ErrorValue::Value)?;
            picks.push(if number < 0 { count + number } else { number - 1 } as usize);
        }
        cx.check_array_size(picks.len(), 1)?;
    }
    lines.pick(cx, &picks)
}

functions!(
    /// The rows, or the columns, for which a test is true.
    #[name("FILTER", "FILTRO")]
    #[example("FILTER(A2:B5,B2:B5>3)", "{\"pear\",5;\"apple\",4}")]
    fn filter(cx: &Cx, array: Whole, include: Whole, if_empty: Option<Whole>) -> Res<Operand> {
        let grid = table(cx, array)?;
        let tests = along(grid, table(cx, include)?)?;
        let lines = Lines { grid, ..tests };
        let mut seen = tests.distinct();
        if cx.boolean(tests.get(seen - 1, 0)) == Ok(true) {
            seen = seen.max(lines.distinct());
        }
        cx.charge_work(seen as u64)?;
        let mut picks = Vec::new();
        for line in 0..seen {
            if cx.boolean(tests.get(line, 0))? {
                picks.push(line);
            }
        }
        match if_empty {
            Some(Whole(other)) if picks.is_empty() => Ok(cx.with_arrays().values(other.clone())),
            _ => lines.pick_with_rest(cx, picks, seen).map(Into::into),
        }
    }

    /// Sorts rows by one or more of their columns: upwards for order 1, downwards for -1.
    #[name("SORT", "DATI.ORDINA")]
    #[example("SORT(A2:B4,2,-1)", "{\"pear\",5;\"apple\",4;\"apple\",3}")]
    fn sort(
        cx: &Cx,
        array: Whole,
        index: Option<Grid>,
        order: Option<Grid>,
        by_column: Option<bool>,
    ) -> Res<Array> {
        let lines = Lines { grid: table(cx, array)?, by_col: by_column.unwrap_or(false) };
        let list = |list: Option<Grid>| list.map_or(Ok(vec![1]), |list| integers(cx, list));
        let (indexes, orders) = (list(index)?, list(order)?);
        require(orders.len() == 1 || orders.len() == indexes.len(), ErrorValue::Value)?;
        let key = |(&index, &order): (&i64, &i64)| {
            require((1..=lines.length() as i64).contains(&index), ErrorValue::Value)?;
            Ok((lines, index as usize - 1, is_descending(order)?))
        };
        let keys = indexes.iter().zip(orders.iter().cycle()).map(key);
        sorted(cx, lines, &keys.collect::<Res<Vec<_>>>()?)
    }

    /// Sorts rows, or columns, by other lists: each upwards for order 1, downwards for -1.
    #[name("SORTBY", "DATI.ORDINA.PER")]
    #[example("SORTBY(A2:A5,B2:B5,-1)", "{\"pear\";\"apple\";\"apple\";\"fig\"}")]
    fn sortby(cx: &Cx, array: Whole, by_and_order: Rest<Whole>) -> Res<Array> {
        let (grid, mut keys, mut rest) = (table(cx, array)?, Vec::new(), by_and_order.flatten());
        while let Some(by) = rest.next() {
            let by = along(grid, table(cx, by)?)?;
            let descending = match rest.next() {
                None | Some(Whole(Operand::Omitted)) => false,
                Some(Whole(order)) => {
                    require(order.size() == (1, 1), ErrorValue::Value)?;
                    is_descending(cx.number(&cx.first(order.clone()))? as i64)?
                }
            };
            keys.push((by, 0, descending));
        }
        let by_col = keys[0].0.by_col;
        require(keys.iter().all(|key| key.0.by_col == by_col), ErrorValue::Value)?;
        sorted(cx, Lines { grid, by_col }, &keys)
    }

    /// The different rows, or columns, in the order they appear; or only those that appear once.
    #[name("UNIQUE", "UNICI")]
    #[example("UNIQUE(A2:A5)", "{\"apple\";\"pear\";\"fig\"}")]
    fn unique(
        cx: &Cx,
        array: Whole,
        by_column: Option<bool>,
        exactly_once: Option<bool>,
    ) -> Res<Array> {
        let lines = Lines { grid: table(cx, array)?, by_col: by_column.unwrap_or(false) };
        // One line more shows that the last is repeated.
        let seen = lines.count().min(lines.distinct() + 1);
        cx.check_array_size(seen, lines.distinct_length())?;
        let mut classes = Classes::one(seen);
        for place in 0..lines.distinct_length() {
            classes = classes.split(cx, |line| lines.get(line, place))?;
        }
        if exactly_once == Some(true) {
            let mut counts = vec![0; classes.firsts.len()];
            classes.of.iter().for_each(|&class| counts[class as usize] += 1);
            classes.firsts.retain(|&line| counts[classes.of[line] as usize] == 1);
        }
        lines.pick(cx, &classes.firsts)
    }

    /// The rows with these numbers, in this order. A negative one counts from the end.
    #[name("CHOOSEROWS", "SCEGLI.RIGA")]
    #[example("CHOOSEROWS(A1:B5,-1,2)", "{\"fig\",2;\"apple\",3}")]
    fn chooserows(cx: &Cx, array: Whole, rows: Rest<Grid>) -> Res<Array> {
        choose(cx, Lines::rows(table(cx, array)?), rows)
    }

    /// The columns with these numbers, in this order. A negative one counts from the end.
    #[name("CHOOSECOLS", "SCEGLI.COL")]
    #[example("CHOOSECOLS(A2:C3,-1,1)", "{0.5,\"apple\";0.8,\"pear\"}")]
    fn choosecols(cx: &Cx, array: Whole, columns: Rest<Grid>) -> Res<Array> {
        choose(cx, Lines { grid: table(cx, array)?, by_col: true }, columns)
    }
);
