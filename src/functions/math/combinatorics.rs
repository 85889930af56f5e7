//! Factorials, ways to choose, and common divisors and multiples.

use super::arithmetic::listed_number;
use crate::functions::aggregate::gather::each_grid;
use crate::functions::prelude::*;

/// Up to here every whole number is exact.
pub const LAST_EXACT: f64 = (1u64 << 53) as f64;

/// A number that counts something: not negative, and without its fraction.
pub fn whole(number: f64) -> Res<f64> {
    domain(number >= 0.0).map(|()| number.trunc())
}

/// In how many ways `k` of `n` things can be chosen, both whole. It overflows, and stops, within
/// about a thousand steps.
pub fn choose(n: f64, k: f64) -> f64 {
    let (k, mut ways, mut step) = (k.min(n - k), 1.0, 1.0);
    while step <= k && ways < f64::INFINITY {
        let factor = n - k + step;
        // Multiplying first is exact, but may overflow when the result does not.
        ways =
            if ways < LAST_EXACT { (ways * factor / step).round() } else { ways / step * factor };
        step += 1.0;
    }
    ways
}

/// The product of `count` numbers that go down from `first` by `step`.
fn falling(first: f64, step: f64, count: f64) -> Res<f64> {
    domain(count <= 170.0)?;
    Ok((0..count as u8).rev().map(|place| first - step * f64::from(place)).product())
}

/// A number of things to choose from, or of trials, which Excel keeps below 2^31 - 1.
pub fn things(number: f64) -> Res<f64> {
    domain(number < f64::from(i32::MAX)).and(whole(number))
}

fn choice(number: f64, chosen: f64) -> Res<(f64, f64)> {
    let (n, k) = (things(number)?, whole(chosen)?);
    domain(k <= n).map(|()| (n, k))
}

/// The whole numbers in a list of the Analysis ToolPak. An empty cell is 0 inside a range, and is
/// left out when it stands alone.
fn listed<'a>(cx: &Cx<'a>, args: Rest<'a, &'a Operand>) -> Res<Vec<f64>> {
    let mut numbers = Vec::new();
    for (place, operand) in args.enumerate() {
        require(place > 0 || !matches!(operand?, Operand::Omitted), ErrorValue::NA)?;
        each_grid(cx, operand?, |grid| {
            let (before, size) = (numbers.len(), grid.rows().saturating_mul(grid.cols()));
            grid.each(|_, _, value| listed_number(cx, value).map(|n| numbers.push(n)))?;
            if size > 1 && numbers.len() - before < size {
                numbers.push(0.0);
            }
            Ok(())
        })?;
    }
    require(!numbers.is_empty(), ErrorValue::Value)?;
    numbers.into_iter().map(|n| domain(n <= LAST_EXACT).and(whole(n))).collect()
}

fn common_divisor(a: f64, b: f64) -> f64 {
    if b == 0.0 { a } else { common_divisor(b, a % b) }
}

functions!(
    /// The factorial: the product of the whole numbers from 1 up to this one.
    #[name("FACT", "FATTORIALE")]
    #[example("FACT(5)", "120")]
    fn fact(_: &Cx, number: f64) -> Res<f64> {
        whole(number).and_then(|n| falling(n, 1.0, n))
    }

    /// The product of every other whole number, from this one down.
    #[name("FACTDOUBLE", "FATT.DOPPIO")]
    #[example("FACTDOUBLE(7)", "105")]
    #[toolpak]
    fn factdouble(_: &Cx, number: f64) -> Res<f64> {
        domain(number >= -1.0)?;
        falling(number.trunc(), 2.0, (number.trunc() / 2.0).ceil())
    }

    /// In how many ways some things can be chosen, when their order does not matter.
    #[name("COMBIN", "COMBINAZIONE")]
    #[example("COMBIN(5,2)", "10")]
    fn combin(_: &Cx, number: f64, chosen: f64) -> Res<f64> {
        choice(number, chosen).map(|(n, k)| choose(n, k))
    }

    /// Like COMBIN, when a thing may be chosen more than once.
    #[name("COMBINA", "COMBINAZIONE.VALORI")]
    #[example("COMBINA(5,2)", "15")]
    fn combina(cx: &Cx, number: f64, chosen: f64) -> Res<f64> {
        let (n, k) = (whole(number)?, whole(chosen)?);
        if k == 0.0 { Ok(1.0) } else { combin(cx, n + k - 1.0, k) }
    }

    /// In how many ways some things can be chosen, when their order matters.
    #[name("PERMUT", "PERMUTAZIONE")]
    #[example("PERMUT(5,2)", "20")]
    fn permut(_: &Cx, number: f64, chosen: f64) -> Res<f64> {
        choice(number, chosen).and_then(|(n, k)| falling(n, 1.0, k))
    }

    /// Like PERMUT, when a thing may be chosen more than once.
    #[name("PERMUTATIONA", "PERMUTAZIONE.VALORI")]
    #[example("PERMUTATIONA(5,2)", "25")]
    fn permutationa(_: &Cx, number: f64, chosen: f64) -> Res<f64> {
        let (n, k) = (whole(number)?, whole(chosen)?);
        domain(n > 0.0 || k == 0.0).map(|()| n.powf(k))
    }

    /// In how many ways things can be dealt into groups of these sizes.
    #[name("MULTINOMIAL", "MULTINOMIALE")]
    #[example("MULTINOMIAL(2,3,4)", "1260")]
    fn multinomial(cx: &Cx, sizes: Rest<&Operand>) -> Res<f64> {
        let (mut dealt, mut ways) = (0.0, 1.0);
        for size in listed(cx, sizes)? {
            dealt += size;
            ways *= choose(dealt, size);
            domain(ways.is_finite())?;
        }
        Ok(ways)
    }

    /// The greatest common divisor.
    #[name("GCD", "MCD")]
    #[example("GCD(24,36)", "12")]
    fn gcd(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        Ok(listed(cx, numbers)?.into_iter().fold(0.0, common_divisor))
    }

    /// The least common multiple.
    #[name("LCM", "MCM")]
    #[example("LCM(24,36)", "72")]
    fn lcm(cx: &Cx, numbers: Rest<&Operand>) -> Res<f64> {
        let numbers = listed(cx, numbers)?;
        if numbers.contains(&0.0) {
            return Ok(0.0);
        }
        numbers.into_iter().try_fold(1.0, |multiple, n| {
            let multiple = multiple / common_divisor(multiple, n) * n;
            domain(multiple < LAST_EXACT).map(|()| multiple)
        })
    }
);
