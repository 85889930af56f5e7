//! Choices and truth values. A choice calculates only the branch that it takes, unless an array
//! decides, which takes them all.

use crate::functions::aggregate::gather::each_grid;
use crate::functions::prelude::*;

/// The values of a branch that is taken at some places of an array.
fn branch(cx: &Cx, branch: Lazy) -> Operand {
    cx.values(branch.eval())
}

/// How many of some values are true, and how many false.
#[derive(Default)]
struct Truths {
    trues: usize,
    falses: usize,
}

impl Truths {
    /// Text in a range or an array is passed over. `#VALUE!` if nothing is left.
    fn among<'a>(cx: &Cx<'a>, args: Rest<'a, &'a Operand>) -> Res<Self> {
        let (mut truths, lang) = (Self::default(), cx.locale.lang);
        for operand in args {
            match operand? {
                Operand::One(Scalar::Text(text)) => {
                    if let Some(truth) = lang.read_bool(text) {
                        truths.add(truth);
                    }
                }
                Operand::One(value) => truths.add(cx.boolean(value)?),
                Operand::Omitted => truths.add(false),
                operand => each_grid(cx, operand, |grid| {
                    grid.each(|_, _, value| {
                        if !matches!(value, Scalar::Text(_)) {
                            truths.add(value.to_bool(lang)?);
                        }
                        Ok(())
                    })
                })?,
            }
        }
        require(truths.trues + truths.falses > 0, ErrorValue::Value)?;
        Ok(truths)
    }

    #[inline]
    fn add(&mut self, truth: bool) {
        self.trues += usize::from(truth);
        self.falses += usize::from(!truth);
    }
}

/// `value`, with `fallback` in the place of its errors. `only` is the one error that is caught, or
/// a blank for all of them: it is a value because [`Cx::combine`] can go by nothing else.
fn catch(cx: &Cx, value: Lazy, fallback: Lazy, only: Scalar) -> Operand {
    fn is_caught(value: &Scalar, only: &Scalar) -> bool {
        value.ok().is_err() && (only.is_blank() || value == only)
    }
    match cx.values(value.eval()) {
        Operand::One(value) if is_caught(&value, &only) => branch(cx, fallback),
        Operand::Array(array) if array.stored().iter().any(|value| is_caught(value, &only)) => cx
            .combine(&[Operand::Array(array), branch(cx, fallback), only.into()], |_, values| {
                let (value, fallback, only) = (values[0], values[1], values[2]);
                if is_caught(value, only) { fallback.clone() } else { value.clone() }
            }),
        value => value,
    }
}

/// The result of the first of `cases` whose test passes, else of `default`. `cases` holds tests and
/// results in turn. `subject` is what the tests are compared with, if they are not truth values.
fn first_case(
    cx: &Cx,
    subject: Option<Operand>,
    cases: &[Lazy],
    default: Option<Lazy>,
) -> Res<Operand> {
    let passes = |subject: Option<&Scalar>, test: &Scalar| match subject {
        Some(subject) => Ok(subject.ok()?.equals(test.ok()?)),
        None => cx.boolean(test),
    };
    for (place, [test, result]) in cases.as_chunks().0.iter().enumerate() {
        let test = cx.values(test.eval());
        if !matches!(test, Operand::Array(_)) && !matches!(subject, Some(Operand::Array(_))) {
            if passes(subject.clone().map(|s| cx.first(s)).as_ref(), &cx.first(test))? {
                return Ok(result.eval());
            }
            continue;
        }
        // An array decides, so all that is left is calculated, and each place makes its own choice.
        let mut parts = vec![subject.clone().unwrap_or(Operand::Omitted), test];
        parts.extend(cases[2 * place + 1..].iter().map(|&part| branch(cx, part)));
        parts.push(default.map_or(ErrorValue::NA.into(), |default| branch(cx, default)));
        return Ok(cx.zip(&parts, |values| {
            let subject = subject.is_some().then_some(values[0]);
            let (pairs, default) = values[1..].as_chunks();
            for &[test, result] in pairs {
                match passes(subject, test) {
                    Ok(true) => return result.clone(),
                    Ok(false) => {}
                    Err(error) => return error.into(),
                }
            }
            default[0].clone()
        }));
    }
    default.map(Lazy::eval).ok_or(ErrorValue::NA)
}

/// `CHOOSE` counts from 1.
fn chosen_place(cx: &Cx, index: &Scalar) -> Res<usize> {
    (cx.number(index)? as usize).checked_sub(1).ok_or(ErrorValue::Value)
}

functions!(
    /// One value if a test is true, another if it is false.
    #[name("IF", "SE")]
    #[example("IF(2>1,\"yes\",\"no\")", "\"yes\"")]
    #[choice]
    fn if_(cx: &Cx, test: Lazy, if_true: Lazy, if_false: Option<Lazy>) -> Res<Operand> {
        let otherwise = || if_false.map_or(false.into(), Lazy::eval);
        Ok(match test.decide() {
            Operand::One(test) if cx.boolean(&test)? => if_true.eval(),
            Operand::One(_) | Operand::Omitted => otherwise(),
            tests => {
                let all = cx.with_arrays();
                let parts = [tests, all.values(if_true.eval()), all.values(otherwise())];
                cx.combine(&parts, |cx, values| match cx.boolean(values[0]) {
                    Ok(true) => values[1].clone(),
                    Ok(false) => values[2].clone(),
                    Err(error) => error.into(),
                })
            }
        })
    }

    /// The value that goes with the first test that is true.
    #[name("IFS", "PIÙ.SE")]
    #[example("IFS(1>2,\"a\",2>1,\"b\")", "\"b\"")]
    #[choice]
    fn ifs(cx: &Cx, test_and_value: Rest<(Lazy, Lazy)>) -> Res<Operand> {
        let cases: Vec<_> = test_and_value.flatten().flat_map(<[_; 2]>::from).collect();
        first_case(cx, None, &cases, None)
    }

    /// The result that goes with the first case equal to a value. A last one alone is the default.
    #[name("SWITCH", "SWITCH")]
    #[example("SWITCH(2,1,\"one\",2,\"two\",\"many\")", "\"two\"")]
    #[choice]
    fn switch(cx: &Cx, value: Lazy, case: Lazy, result_and_case: Rest<Lazy>) -> Res<Operand> {
        let cases: Vec<_> = [case].into_iter().chain(result_and_case.flatten()).collect();
        let (cases, default) = cases.split_at(cases.len() / 2 * 2);
        first_case(cx, Some(cx.values(value.eval())), cases, default.first().copied())
    }

    /// The value at a place in a list.
    #[name("CHOOSE", "SCEGLI")]
    #[example("CHOOSE(2,\"a\",\"b\",\"c\")", "\"b\"")]
    #[choice]
    fn choose(cx: &Cx, index: Lazy, values: Rest<Lazy>) -> Res<Operand> {
        let mut values = values.flatten();
        match index.decide() {
            indexes @ Operand::Array(_) => {
                let all = cx.with_arrays();
                let parts: Vec<_> =
                    [indexes].into_iter().chain(values.map(|v| all.values(v.eval()))).collect();
                Ok(cx.combine(&parts, |cx, row| {
                    let pick = |place| {
                        row[1..].get(place).map(|&v: &&Scalar| v.clone()).ok_or(ErrorValue::Value)
                    };
                    chosen_place(cx, row[0]).and_then(pick).into()
                }))
            }
            index => values
                .nth(chosen_place(cx, &cx.first(index))?)
                .map(Lazy::eval)
                .ok_or(ErrorValue::Value),
        }
    }

    /// A value, or another if it is an error.
    #[name("IFERROR", "SE.ERRORE")]
    #[example("IFERROR(1/0,\"none\")", "\"none\"")]
    #[choice]
    fn iferror(cx: &Cx, value: Lazy, if_error: Lazy) -> Res<Operand> {
        Ok(catch(cx, value, if_error, Scalar::Blank))
    }

    /// A value, or another if it is #N/A.
    #[name("IFNA", "SE.NON.DISP.")]
    #[example("IFNA(#N/A,0)", "0")]
    #[choice]
    fn ifna(cx: &Cx, value: Lazy, if_na: Lazy) -> Res<Operand> {
        Ok(catch(cx, value, if_na, ErrorValue::NA.into()))
    }

    /// Whether all the values are true.
    #[name("AND", "E")]
    #[example("AND(2>1,3>4)", "FALSE")]
    fn and(cx: &Cx, tests: Rest<&Operand>) -> Res<bool> {
        Ok(Truths::among(cx, tests)?.falses == 0)
    }

    /// Whether any of the values is true.
    #[name("OR", "O")]
    #[example("OR(2>1,3>4)", "TRUE")]
    fn or(cx: &Cx, tests: Rest<&Operand>) -> Res<bool> {
        Ok(Truths::among(cx, tests)?.trues > 0)
    }

    /// Whether an odd number of the values is true.
    #[name("XOR", "XOR")]
    #[example("XOR(2>1,4>3)", "FALSE")]
    fn xor(cx: &Cx, tests: Rest<&Operand>) -> Res<bool> {
        Ok(Truths::among(cx, tests)?.trues % 2 == 1)
    }

    /// The opposite truth value.
    #[name("NOT", "NON")]
    #[example("NOT(2>1)", "FALSE")]
    fn not(_: &Cx, test: bool) -> Res<bool> {
        Ok(!test)
    }

    /// The value TRUE.
    #[name("TRUE", "VERO")]
    #[example("TRUE()", "TRUE")]
    fn true_(_: &Cx) -> Res<bool> {
        Ok(true)
    }

    /// The value FALSE.
    #[name("FALSE", "FALSO")]
    #[example("FALSE()", "FALSE")]
    fn false_(_: &Cx) -> Res<bool> {
        Ok(false)
    }
);
