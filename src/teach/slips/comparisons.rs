//! Slips in tests: comparisons, `AND` and `OR`.

use super::formula::Formula;
use super::survey::Holds;
use super::typing::date_call;
use crate::syntax::{Expr, Op};
use crate::teach::parts::{
    as_call, as_chain, as_constant, chain, constant, contains, is_comparison, name_of, spelt,
    unbracketed,
};
use crate::value::{Message, Scalar, date, message, typed};

/// The two sides of a plain comparison, in both orders.
fn sides(part: &Expr) -> impl Iterator<Item = (&Expr, &Expr)> {
    let pair = match as_chain(part) {
        Some((left, [(_, right)])) => Some([(left, right), (right, left)]),
        _ => None,
    };
    pair.into_iter().flatten()
}

pub fn chained(formula: &Formula, part: &Expr) -> Option<Message> {
    let (first, [before @ .., (inner, middle), last @ (outer, end)]) = as_chain(part)? else {
        return None;
    };
    if !inner.compares() {
        return None;
    }
    // `A1>0=B1` is right where B1 holds TRUE or FALSE.
    let asks_for_equality = matches!(outer, Op::Equal | Op::NotEqual);
    match formula.value(end) {
        Some(Scalar::Number(_) | Scalar::Text(_)) => {}
        Some(Scalar::Bool(_)) => return None,
        _ if asks_for_equality => return None,
        _ => {}
    }
    let left = chain(first, &[before, &[(*inner, middle.clone())]].concat());
    let both =
        formula.call("AND", vec![left.clone(), chain(middle, std::slice::from_ref(last))])?;
    Some(message!(
        "{} first works out {}, and then compares that TRUE or FALSE with {}. To ask for both, \
         write {}.",
        "{} calcola prima {}, e poi confronta quel VERO o FALSO con {}. Per chiedere tutte e due \
         le cose, scrivi {}.",
        formula.text(part),
        formula.text(&left),
        formula.text(end),
        formula.text(&both)
    ))
}

/// Whether the formula also compares `subject` with this constant, as `OR(A1=5,A1="5")` does.
fn also_tries(formula: &Formula, subject: &Expr, value: Scalar) -> bool {
    contains(formula.whole, |part| {
        is_comparison(part)
            && sides(part).any(|(a, b)| a == subject && as_constant(b) == Some(&value))
    })
}

pub fn number_in_quotes(formula: &Formula, part: &Expr) -> Option<Message> {
    // In `A1+1>"5"`, the left side is all but the last link of the chain.
    let (first, rest) = as_chain(part)?;
    let long_left = match rest {
        [.., (op, before), (_, last)]
            if !op.compares() && matches!(as_constant(last), Some(Scalar::Text(_))) =>
        {
            let left = chain(first, &rest[..rest.len() - 1]);
            Some((last, Expr { span: first.span.to(before.span), ..left }))
        }
        _ => None,
    };
    let long_left = long_left.as_ref().map(|(quoted, left)| (*quoted, left));
    sides(part).chain(long_left).find_map(|(quoted, other)| {
        let quoted @ Scalar::Text(text) = as_constant(quoted)? else { return None };
        let number = typed::number(text, formula.locale())?;
        formula.value(other)?.as_number()?;
        if also_tries(formula, other, number.into()) {
            return None;
        }
        let is_date = typed::is_date(text, formula.locale());
        let cure = if is_date { moment(formula, number)? } else { constant(number) };
        Some(message!(
            "In quotes, {} is text, and {} is a number: a text never equals a number, and always \
             counts as larger. Write {}, without quotes.",
            "Tra virgolette, {} è un testo, e {} è un numero: un testo non è mai uguale a un \
             numero, e conta sempre come più grande. Scrivi {}, senza virgolette.",
            spelt(quoted),
            formula.text(other),
            formula.text(&cure)
        ))
    })
}

/// `DATE(2026,12,25)`, and `+TIME(8,30,0)` unless it is midnight.
fn moment(formula: &Formula, serial: f64) -> Option<Expr> {
    let (days, seconds) = date::split(serial, 1);
    let (year, month, day) = date::civil(days, formula.book.date1904);
    let date = date_call(formula, year, month, day)?;
    if seconds == 0 {
        return Some(date);
    }
    let time = [seconds / 3600, seconds / 60 % 60, seconds % 60].map(constant);
    Some(chain(&date, &[(Op::Add, formula.call("TIME", time.into())?)]))
}

pub fn text_with_number(formula: &Formula, part: &Expr) -> Option<Message> {
    sides(part).find_map(|(subject, other)| {
        let number @ Scalar::Number(_) = formula.plain_value(other)? else { return None };
        let cuts_text = as_call(subject)
            .is_some_and(|call| ["LEFT", "MID", "RIGHT"].contains(&call.signature.name));
        if !cuts_text && formula.named_cell(subject).is_none() {
            return None;
        }
        let value = formula.value(subject)?;
        // `A1=0` and `A1>0` are common ways to ask whether a cell is filled, with anything.
        let asks_if_filled = !cuts_text && *number == 0.0.into();
        if Holds::of(&value, formula.locale()) != Some(Holds::NumberAsText)
            || asks_if_filled
            || also_tries(formula, subject, number.display(formula.locale().lang).into())
        {
            return None;
        }
        Some(message!(
            "{0} is the text {1}: a text never equals a number such as {2}, and always counts as \
             larger. Compare VALUE({0}) instead.",
            "{0} è il testo {1}: un testo non è mai uguale a un numero come {2}, e conta sempre \
             come più grande. Confronta invece VALORE({0}).",
            formula.text(subject),
            spelt(&value),
            spelt(number)
        ))
    })
}

pub fn boolean_with_number(formula: &Formula, part: &Expr) -> Option<Message> {
    sides(part).find_map(|(subject, other)| {
        let number @ Scalar::Number(_) = as_constant(other)? else { return None };
        let is_test = is_comparison(unbracketed(subject))
            || as_call(subject).is_some_and(|c| ["AND", "OR", "NOT"].contains(&c.signature.name));
        // An `IF` without its last argument leaves FALSE among numbers, so only TRUE tells.
        if !is_test && formula.plain_value(subject) != Some(&Scalar::Bool(true)) {
            return None;
        }
        Some(message!(
            "{0} is TRUE or FALSE, which in Excel never equals a number such as {1}; only \
             LibreOffice takes TRUE for 1. Use {0} itself as the test.",
            "{0} è VERO o FALSO, che in Excel non è mai uguale a un numero come {1}; solo \
             LibreOffice prende VERO per 1. Usa {0} da solo come test.",
            formula.text(subject),
            spelt(number)
        ))
    })
}

pub fn value_for_test(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let is_bare = |arg: &&Expr| match as_constant(arg) {
        Some(text @ Scalar::Text(_)) => text.to_bool(formula.locale().lang).is_err(),
        // A 0 or a 1 that leaves the outcome to the other tests is a switch, left there on purpose.
        Some(Scalar::Number(n)) => *n != f64::from(call.signature.name == "AND"),
        _ => false,
    };
    let bare = call.args.iter().find(is_bare)?;
    let mut before = call.args.iter().take_while(|arg| arg.span != bare.span);
    let model = before.find_map(|arg| as_chain(arg).filter(|_| is_comparison(arg)));
    let cure = match model {
        Some((first, [rest @ .., (op, _)])) => {
            chain(first, &[rest, &[(*op, bare.clone())]].concat())
        }
        _ => chain(&subject_beside(formula, part)?, &[(Op::Equal, bare.clone())]),
    };
    Some(message!(
        "Each argument of {} must be a whole test, and {} alone is compared with nothing. Write it \
         out, as in {}.",
        "Ogni argomento di {} deve essere un test completo, e {} da solo non viene confrontato con \
         nulla. Scrivilo per intero, come in {}.",
        name_of(call),
        formula.text(bare),
        formula.text(&cure)
    ))
}

/// The `A1` of `A1=OR("a","b")`.
fn subject_beside(formula: &Formula, call: &Expr) -> Option<Expr> {
    let mut subject = None;
    formula.whole.walk(&mut |part| {
        if is_comparison(part)
            && let Some((other, _)) = sides(part).find(|(_, side)| side.span == call.span)
        {
            subject = Some(other.clone());
        }
    });
    subject
}

pub fn text_for_test(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    call.args.iter().find_map(|arg| {
        let area = formula.named_area(arg)?;
        let cell = *formula.survey.cells(area, Holds::OtherText, 1).first()?;
        let counted = [Holds::Number, Holds::True, Holds::False];
        if counted.into_iter().any(|holds| formula.survey.count(area, holds) > 0) {
            return None;
        }
        let (text, place) = (formula.book.value(cell), formula.place(cell));
        let cure = chain(arg, &[(Op::Equal, constant(text.clone()))]);
        Some(message!(
            "{} skips text, such as {} in {place}, so {} tests nothing. Make it a comparison, as \
             in {}.",
            "{} salta i testi, come {} in {place}, quindi {} non verifica nulla. Fanne un \
             confronto, come in {}.",
            name_of(call),
            spelt(text),
            formula.text(arg),
            formula.text(&cure)
        ))
    })
}
