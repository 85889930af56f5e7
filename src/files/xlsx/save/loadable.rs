//! What Excel asks of a formula or a name. It offers to repair a file that has any other.

use crate::syntax::{Call, Expr, ExprKind, Form, Sheets, Unary};
use crate::value::{ErrorValue, Message, Scalar, message};

const LONGEST_CONSTANT: usize = 255;
const LONGEST_NAME: usize = 255;
/// The outermost call is not nested, so it does not count.
const MOST_NESTED_CALLS: usize = 64;
const MOST_ARGUMENTS: usize = 255;
const MOST_LET_NAMES: usize = 126;
const MOST_TOKEN_BYTES: usize = 16_384;

/// The functions whose result may stand where a reference is wanted. In doubt a function is
/// listed, since to refuse a good formula is the greater harm.
const MAY_GIVE_REFERENCE: &str = "CHOOSE CHOOSECOLS CHOOSEROWS DROP IF IFERROR IFNA IFS INDEX \
    INDIRECT LAMBDA LET OFFSET REDUCE SWITCH TAKE TRIMRANGE XLOOKUP";

/// Why Excel would not load this formula, if it would not. Its length depends on its cell, and is
/// checked when it is printed.
pub fn check_formula(expr: &Expr) -> Result<(), Message> {
    check_part(expr, 0)?;
    let mut bytes = 0;
    expr.walk(&mut |part| bytes += token_bytes(part));
    if bytes > MOST_TOKEN_BYTES {
        return Err(message!(
            "a file cannot hold a formula that takes Excel over {MOST_TOKEN_BYTES} bytes",
            "un file non può contenere una formula che in Excel occupa oltre {MOST_TOKEN_BYTES} byte"
        ));
    }
    Ok(())
}

/// `outer_calls` is the number of calls that `expr` is inside.
fn check_part(expr: &Expr, outer_calls: usize) -> Result<(), Message> {
    let is_call = matches!(expr.kind, ExprKind::Call(_) | ExprKind::Apply(_));
    if is_call && outer_calls > MOST_NESTED_CALLS {
        return Err(message!(
            "a file cannot hold a formula with over {MOST_NESTED_CALLS} levels of nested functions",
            "un file non può contenere una formula con oltre {MOST_NESTED_CALLS} livelli di \
             funzioni annidate"
        ));
    }
    match &expr.kind {
        ExprKind::Value(value) => check_constant(value)?,
        ExprKind::Array(array) => array.stored().iter().try_for_each(check_constant)?,
        ExprKind::Call(call) => check_call(call)?,
        ExprKind::Apply(parts) if parts.len() - 1 > MOST_ARGUMENTS => {
            return Err(message!(
                "a file cannot hold a call with over {MOST_ARGUMENTS} arguments",
                "un file non può contenere una chiamata con oltre {MOST_ARGUMENTS} argomenti"
            ));
        }
        ExprKind::Binder { name, .. } => check_name(name)?,
        ExprKind::Chain(_, rest) if rest[0].0.joins_references() => check_operands(expr)?,
        ExprKind::Unary(Unary::Spill, _) => check_operands(expr)?,
        _ => {}
    }
    expr.children().try_for_each(|child| check_part(child, outer_calls + usize::from(is_call)))
}

fn check_constant(value: &Scalar) -> Result<(), Message> {
    match value {
        Scalar::Text(text) if text.encode_utf16().count() > LONGEST_CONSTANT => Err(message!(
            "a file cannot hold a text of over {LONGEST_CONSTANT} characters in a formula; \
             join shorter ones with &",
            "un file non può contenere un testo di oltre {LONGEST_CONSTANT} caratteri in una \
             formula; uniscine di più corti con &"
        )),
        _ => Ok(()),
    }
}

fn check_call(call: &Call) -> Result<(), Message> {
    let (english, italian) = (call.signature.name, call.signature.italian);
    if english == "LET" && call.args.len() / 2 > MOST_LET_NAMES {
        return Err(message!(
            "a file cannot hold a LET with over {MOST_LET_NAMES} names",
            "un file non può contenere un LET con oltre {MOST_LET_NAMES} nomi"
        ));
    }
    for (index, argument) in call.args.iter().enumerate() {
        if wants_reference(english, index) && !may_be_reference(argument) {
            let place = index + 1;
            return Err(message!(
                "Excel wants a reference, not a value, as argument {place} of {english}",
                "Excel vuole un riferimento, non un valore, come argomento {place} di {italian}"
            ));
        }
    }
    Ok(())
}

/// For an operator that works on references.
fn check_operands(expr: &Expr) -> Result<(), Message> {
    if expr.children().all(may_be_reference) {
        return Ok(());
    }
    Err(message!(
        "Excel wants a reference, not a value, beside a reference operator",
        "Excel vuole un riferimento, non un valore, accanto a un operatore di riferimento"
    ))
}

/// Whether the format's grammar has nothing but a reference for the argument at `index`.
fn wants_reference(function: &str, index: usize) -> bool {
    match function {
        "AREAS" | "COLUMN" | "COUNTBLANK" | "COUNTIF" | "FORMULATEXT" | "ISFORMULA" | "OFFSET"
        | "PHONETIC" | "ROW" => index == 0,
        "CELL" | "RANK" | "RANK.AVG" | "RANK.EQ" => index == 1,
        "AVERAGEIF" | "SUMIF" | "DAVERAGE" | "DCOUNT" | "DCOUNTA" | "DGET" | "DMAX" | "DMIN"
        | "DPRODUCT" | "DSTDEV" | "DSTDEVP" | "DSUM" | "DVAR" | "DVARP" | "COUNTIFS" => {
            index.is_multiple_of(2)
        }
        "AVERAGEIFS" | "MAXIFS" | "MINIFS" | "SUMIFS" => index == 0 || index % 2 == 1,
        "SUBTOTAL" => index >= 1,
        "AGGREGATE" => index >= 4,
        _ => false,
    }
}

fn may_be_reference(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Value(value) => *value == ErrorValue::Ref.into(),
        ExprKind::Array(_) => false,
        ExprKind::Brackets(inner) => may_be_reference(inner),
        ExprKind::Unary(op, _) => matches!(op, Unary::Spill | Unary::Single),
        ExprKind::Chain(_, rest) => rest[0].0.joins_references(),
        ExprKind::Call(call) => {
            MAY_GIVE_REFERENCE.split(' ').any(|name| name == call.signature.name)
        }
        _ => true,
    }
}

/// The least that a part takes, without the parts inside it, among the tokens of [MS-XLSB].
fn token_bytes(part: &Expr) -> usize {
    match &part.kind {
        ExprKind::Value(Scalar::Text(text)) => 3 + 2 * text.chars().count(),
        ExprKind::Value(Scalar::Number(n)) if n.fract() != 0.0 || *n > 65_535.0 => 9,
        ExprKind::Value(Scalar::Number(_)) | ExprKind::Call(_) => 3,
        ExprKind::Ref(to) => {
            let cells = if to.form == Form::Cell { 7 } else { 13 };
            cells + if to.sheets == Sheets::Own { 0 } else { 2 }
        }
        ExprKind::Name(_) | ExprKind::Binder { .. } | ExprKind::Local { .. } => 5,
        ExprKind::Chain(_, rest) => rest.len(),
        _ => 1,
    }
}

/// Why Excel would not load a defined name or a parameter of this spelling, if it would not.
pub fn check_name(name: &str) -> Result<(), Message> {
    if name.encode_utf16().count() > LONGEST_NAME {
        return Err(message!(
            "a file cannot hold a name of over {LONGEST_NAME} characters",
            "un file non può contenere un nome di oltre {LONGEST_NAME} caratteri"
        ));
    }
    Ok(())
}

/// What follows the R1C1 reference at the start of `name`, if it starts with one: `R`, `C2`, `R1C1`.
pub fn after_r1c1(name: &str) -> Option<&str> {
    fn after(text: &str, letters: [char; 2]) -> &str {
        let without_number = |rest| str::trim_start_matches(rest, |c: char| c.is_ascii_digit());
        text.strip_prefix(letters).map_or(text, without_number)
    }
    Some(after(after(name, ['R', 'r']), ['C', 'c'])).filter(|rest| rest.len() < name.len())
}
