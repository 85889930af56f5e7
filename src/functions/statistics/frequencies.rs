//! How often numbers occur.

use super::moments::pairs;
use crate::functions::aggregate::gather::direct_value;
use crate::functions::prelude::*;

/// The numbers of a list. Where one value is given directly, it must be a number.
fn list(cx: &Cx, Whole(operand): Whole) -> Res<Vec<f64>> {
    if let Some(value) = direct_value(operand) {
        value.ok()?.as_number().ok_or(ErrorValue::Value)?;
    }
    numbers_of(cx, [operand])
}

/// The places of `numbers` from the smallest number to the largest, equal ones in their own order.
fn ascending(numbers: &[f64]) -> Vec<usize> {
    let mut places: Vec<_> = (0..numbers.len()).collect();
    places.sort_by(|&a, &b| numbers[a].total_cmp(&numbers[b]));
    places
}

/// The numbers that occur most often, and more than once, in the order in which they first do.
pub fn modes(numbers: &[f64]) -> Res<Vec<f64>> {
    let places = ascending(numbers);
    let groups = places.chunk_by(|&a, &b| numbers[a] == numbers[b]);
    let most =
        groups.clone().map(<[_]>::len).max().filter(|&most| most > 1).ok_or(ErrorValue::NA)?;
    let mut firsts: Vec<_> =
        groups.filter(|group| group.len() == most).map(|group| group[0]).collect();
    firsts.sort_unstable();
    Ok(firsts.into_iter().map(|place| numbers[place]).collect())
}

fn modes_in(cx: &Cx, args: Rest<Whole>) -> Res<Vec<f64>> {
    let mut numbers = Vec::new();
    for arg in args {
        numbers.extend(list(cx, arg?)?);
        cx.check_array_size(numbers.len().max(1), 1)?;
    }
    modes(&numbers)
}

functions!(
    /// The number that occurs most often: the first, if several do.
    #[name("MODE.SNGL", "MODA.SNGL")]
    #[example("MODE.SNGL(1,2,2,3)", "2")]
    fn mode_sngl(cx: &Cx, numbers: Rest<Whole>) -> Res<f64> {
        Ok(modes_in(cx, numbers)?[0])
    }

    /// All the numbers that occur most often, in a column.
    #[name("MODE.MULT", "MODA.MULT")]
    #[example("MODE.MULT(3,1,2,1,3)", "{3;1}")]
    fn mode_mult(cx: &Cx, numbers: Rest<Whole>) -> Res<Array> {
        let modes = modes_in(cx, numbers)?;
        cx.array(modes.len(), 1, |row, _| modes[row])
    }

    /// The older name of MODE.SNGL.
    #[name("MODE", "MODA")]
    #[example("MODE(1,2,2,3)", "2")]
    fn mode(cx: &Cx, numbers: Rest<Whole>) -> Res<f64> {
        mode_sngl(cx, numbers)
    }

    /// How many numbers fall in each bin, given by its upper bound, and how many above them all.
    #[name("FREQUENCY", "FREQUENZA")]
    #[example("FREQUENCY({1,5,6,9,20},{5,10})", "{2;2;1}")]
    fn frequency(cx: &Cx, data: Whole, bins: Whole) -> Res<Array> {
        let (data, bins) = (list(cx, data)?, list(cx, bins)?);
        let (places, mut counts) = (ascending(&bins), vec![0_usize; bins.len() + 1]);
        for number in data {
            let bin = places.get(places.partition_point(|&place| bins[place] < number));
            counts[bin.copied().unwrap_or(bins.len())] += 1;
        }
        cx.array(counts.len(), 1, |row, _| counts[row])
    }

    /// The chance of a value from lower to upper, given each value's chance.
    #[name("PROB", "PROBABILITÀ")]
    #[example("PROB({1,2,3},{0.5,0.3,0.2},2,3)", "0.5")]
    fn prob(cx: &Cx, values: Whole, chances: Whole, lower: f64, upper: Option<f64>) -> Res<f64> {
        let (pairs, wanted) = (pairs(cx, values, chances)?, lower..=upper.unwrap_or(lower));
        let all: f64 = pairs.iter().map(|pair| pair[1]).sum();
        domain((all - 1.0).abs() < 1e-7 && pairs.iter().all(|pair| pair[1] >= 0.0))?;
        Ok(pairs.iter().filter(|pair| wanted.contains(&pair[0])).map(|pair| pair[1]).sum())
    }
);
