//! What kind of value something is. Nothing is coerced, and an error is a value like any other.

use crate::functions::prelude::*;

functions!(
    /// Whether a cell is empty. One that holds "" is not.
    #[name("ISBLANK", "VAL.VUOTO")]
    #[example("ISBLANK(D1)", "TRUE")]
    fn isblank(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(matches!(value, Ok(Scalar::Blank)))
    }

    /// Whether a value is a number. A text of digits is not.
    #[name("ISNUMBER", "VAL.NUMERO")]
    #[example("ISNUMBER(\"19\")", "FALSE")]
    fn isnumber(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(matches!(value, Ok(Scalar::Number(_))))
    }

    /// Whether a value is a text.
    #[name("ISTEXT", "VAL.TESTO")]
    #[example("ISTEXT(A2)", "TRUE")]
    fn istext(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(matches!(value, Ok(Scalar::Text(_))))
    }

    /// Whether a value is anything but a text, an empty cell too.
    #[name("ISNONTEXT", "VAL.NON.TESTO")]
    #[example("ISNONTEXT(B2)", "TRUE")]
    fn isnontext(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(!matches!(value, Ok(Scalar::Text(_))))
    }

    /// Whether a value is TRUE or FALSE.
    #[name("ISLOGICAL", "VAL.LOGICO")]
    #[example("ISLOGICAL(1>2)", "TRUE")]
    fn islogical(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(matches!(value, Ok(Scalar::Bool(_))))
    }

    /// Whether a value is an error.
    #[name("ISERROR", "VAL.ERRORE")]
    #[example("ISERROR(1/0)", "TRUE")]
    fn iserror(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(value.is_err())
    }

    /// Whether a value is an error other than #N/A.
    #[name("ISERR", "VAL.ERR")]
    #[example("ISERR(#N/A)", "FALSE")]
    fn iserr(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(value.is_err_and(|error| error != ErrorValue::NA))
    }

    /// Whether a value is #N/A.
    #[name("ISNA", "VAL.NON.DISP")]
    #[example("ISNA(#N/A)", "TRUE")]
    fn isna(_: &Cx, value: Res<Scalar>) -> Res<bool> {
        Ok(value == Err(ErrorValue::NA))
    }

    /// Whether something is a reference to cells.
    #[name("ISREF", "VAL.RIF")]
    #[example("ISREF(A1:B2)", "TRUE")]
    fn isref(_: &Cx, value: &Operand) -> Res<bool> {
        Ok(value.areas().is_ok_and(on_one_sheet))
    }

    /// Whether a number is even, once its fraction is dropped.
    #[name("ISEVEN", "VAL.PARI")]
    #[example("ISEVEN(2.5)", "TRUE")]
    #[toolpak]
    fn iseven(_: &Cx, number: f64) -> Res<bool> {
        Ok(number.trunc() % 2.0 == 0.0)
    }

    /// Whether a number is odd, once its fraction is dropped.
    #[name("ISODD", "VAL.DISPARI")]
    #[example("ISODD(-3)", "TRUE")]
    #[toolpak]
    fn isodd(_: &Cx, number: f64) -> Res<bool> {
        Ok(number.trunc() % 2.0 != 0.0)
    }

    /// A number as it is, 1 for TRUE, and 0 for the rest. Of a range, only the first cell counts.
    #[name("N", "NUM")]
    #[example("N(\"7\")", "0")]
    #[choice]
    fn n(cx: &Cx, value: Lazy) -> Res<Operand> {
        let values = match value.eval() {
            Operand::Range(area) => cx.cell(area.first()).clone().into(),
            other => cx.values(other),
        };
        Ok(cx.map(values, |value| match value {
            Scalar::Text(_) => 0.0.into(),
            _ => value.to_number(cx.locale).into(),
        }))
    }

    /// The error #N/A, which marks a value as missing.
    #[name("NA", "NON.DISP")]
    #[example("NA()", "#N/A")]
    fn na(_: &Cx) -> Res<Scalar> {
        Err(ErrorValue::NA)
    }

    /// 1 for a number, 2 a text, 4 a truth value, 16 an error, 64 an array, 128 a LAMBDA.
    #[name("TYPE", "TIPO")]
    #[example("TYPE(A2)", "2")]
    fn type_(cx: &Cx, value: Lazy) -> Res<i64> {
        Ok(match value.eval() {
            Operand::Lambda(_) => 128,
            Operand::Range(area) if cx.arrays && !area.is_cell() => 64,
            other => match cx.values(other) {
                Operand::One(Scalar::Text(_)) => 2,
                Operand::One(Scalar::Bool(_)) => 4,
                Operand::One(Scalar::Error(_)) => 16,
                Operand::Array(_) => 64,
                _ => 1,
            },
        })
    }

    /// The number of an error, from 1 for #NULL! on; #N/A for what is no error.
    #[name("ERROR.TYPE", "ERRORE.TIPO")]
    #[example("ERROR.TYPE(1/0)", "2")]
    fn error_type(_: &Cx, error: Res<Scalar>) -> Res<usize> {
        error.err().map(|error| error as usize).ok_or(ErrorValue::NA)
    }
);
