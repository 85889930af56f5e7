//! Slips in how a date, a text, a name or a list is typed.

use super::formula::Formula;
use super::sizes::range_in;
use crate::syntax::{Expr, ExprKind, Name, NameResolver, Op, Takes};
use crate::teach::parts::{as_call, as_chain, as_constant, chain, constant, contains, name_of};
use crate::teach::words::abridged;
use crate::value::{Lang, Message, date, message, suggest};

pub fn date_call(formula: &Formula, year: i64, month: i64, day: i64) -> Option<Expr> {
    formula.call("DATE", vec![constant(year), constant(month), constant(day)])
}

pub fn date_as_arithmetic(formula: &Formula, part: &Expr) -> Option<Message> {
    let (first, links @ [(op, second), (same, third), after @ ..]) = as_chain(part)? else {
        return None;
    };
    let whole =
        |part| as_constant(part)?.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i64);
    let (a, b, c) = (whole(first)?, whole(second)?, whole(third)?);
    // `1/12/2000*A1` converts units, and `2000-10-5-80` is a budget.
    let goes_on = after.first().is_some_and(|(next, _)| next.precedence() == op.precedence());
    if op != same || !matches!(op, Op::Divide | Op::Subtract) || goes_on {
        return None;
    }
    let (day_first, month_first) = ([c, b, a], [c, a, b]);
    let is_date = |&[year, month, day]: &[i64; 3]| {
        (1900..2100).contains(&year)
            && (1..=12).contains(&month)
            && (1..=date::days_in_month(year, month)).contains(&day)
    };
    let written = formula.text(&chain(first, &links[..2]));
    let cure = |lang: Lang| {
        let orders = lang.pick([month_first, day_first], [day_first, month_first]);
        let [year, month, day] = orders.into_iter().chain([[a, b, c]]).find(is_date)?;
        Some(formula.text(&date_call(formula, year, month, day)?).in_lang(lang).to_string())
    };
    cure(Lang::En)?;
    let operation = match op {
        Op::Divide => message!("division", "divisione"),
        _ => message!("subtraction", "sottrazione"),
    };
    Some(message!(
        "In a formula, {} is a {} and not a date. Write {}, with the year, the month and the day.",
        "In una formula, {} è una {} e non una data. Scrivi {}, con l'anno, il mese e il giorno.",
        written,
        operation,
        Message::new(|lang| cure(lang).unwrap_or_default())
    ))
}

/// A name that stands for nothing, and so gives `#NAME?`.
fn unknown_name<'a>(formula: &Formula, part: &'a Expr) -> Option<&'a Name> {
    let ExprKind::Name(name) = &part.kind else { return None };
    let (directory, sheet) = (&formula.book.directory, name.sheet.unwrap_or(formula.at.sheet));
    let is_called =
        |other: &Expr| matches!(&other.kind, ExprKind::Apply(parts) if parts[0].span == part.span);
    let is_known = name.id.is_some() || directory.name(sheet, &name.text).is_some();
    (!is_known && !contains(formula.whole, is_called)).then_some(name)
}

/// What an unknown name was most likely meant to be.
fn meant(formula: &Formula, name: &Name) -> Option<Message> {
    if let Some(truth) = [Lang::En, Lang::It].iter().find_map(|lang| lang.read_bool(&name.text)) {
        return Some(formula.locale().lang.bool_name(truth).into());
    }
    let names = formula.book.directory.names.iter();
    let visible = names.filter(|known| known.scope.is_none_or(|sheet| sheet == formula.at.sheet));
    // `col2` is no misspelling of `col1`, but another of its series.
    let letters = |name: &str| name.to_lowercase().replace(|c: char| c.is_ascii_digit(), "");
    let known = visible.map(|known| known.name.as_str());
    let nearest = suggest::nearest(&name.text, known)?;
    (letters(nearest) != letters(&name.text)).then(|| nearest.into())
}

pub fn misspelt_name(formula: &Formula, part: &Expr) -> Option<Message> {
    let meant = meant(formula, unknown_name(formula, part)?)?;
    Some(message!(
        "Nothing is named {}, so it gives #NAME?. Did you mean {}?",
        "Niente si chiama {}, quindi dà #NOME?. Forse intendevi {}?",
        formula.text(part),
        meant
    ))
}

pub fn bare_text(formula: &Formula, part: &Expr) -> Option<Message> {
    // Where a range or a number is wanted, it is more likely a name that was never defined.
    let may_be_text = |index: usize| match &part.kind {
        ExprKind::Call(call) => matches!(call.signature.takes(index), Takes::One | Takes::Lazy),
        ExprKind::Chain(_, rest) => {
            matches!(rest[index.saturating_sub(1)].0, Op::Equal | Op::NotEqual | Op::Join)
        }
        _ => false,
    };
    let mut words = part.children().enumerate().filter_map(|(index, child)| {
        let name = unknown_name(formula, child)?;
        let is_word = name.sheet.is_none() && name.text.chars().all(char::is_alphabetic);
        (is_word && may_be_text(index) && meant(formula, name).is_none()).then_some(&name.text)
    });
    let word = abridged(words.next()?, 40);
    let more = match words.next() {
        Some(_) => {
            message!(" The same goes for the other texts.", " Lo stesso vale per gli altri testi.")
        }
        None => Message::default(),
    };
    Some(message!(
        "Without quotes, {word} is taken for a name, and gives #NAME?. A text needs quotes: \
         \"{word}\".{}",
        "Senza virgolette, {word} è preso per un nome, e dà #NOME?. Un testo va tra virgolette: \
         \"{word}\".{}",
        more
    ))
}

/// For a formula that does not parse, and would as `mended`.
pub fn use_semicolons(mended: &str) -> Message {
    let mended = abridged(mended, 200);
    message!(
        "In Italian a comma marks decimals, and a semicolon goes between arguments. Write {mended}.",
        "In italiano la virgola separa i decimali, e tra gli argomenti va il punto e virgola. \
         Scrivi {mended}."
    )
}

/// `SOMMA(1,2)` and `MAX(A1-1,0)` parse, each with one argument.
pub fn comma_as_decimal(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let [arg] = &call.args[..] else { return None };
    // A file keeps no trace of the language that its formulas were typed in.
    if formula.locale().lang != Lang::It || formula.shape.is_some_and(|shape| !shape.typed) {
        return None;
    }
    // Many wrap `SOMMA` around a product with a true decimal.
    if call.signature.name == "SUM" && as_constant(arg).is_none()
        || range_in(formula, arg).is_some()
    {
        return None;
    }
    let number = match as_chain(arg) {
        Some(_) => arg.children().find_map(with_comma)?,
        None => with_comma(arg)?,
    };
    if contains(arg, |inner| matches!(inner.kind, ExprKind::Call(_) | ExprKind::Array(_))) {
        return None;
    }
    let two = number.replace(',', ";");
    Some(message!(
        "In Italian {number} is one decimal number, so {} gets only one argument. For two, write \
         {two} with a semicolon.",
        "In italiano {number} è un solo numero decimale, così {} riceve un solo argomento. Per \
         darne due, scrivi {two} con il punto e virgola.",
        name_of(call)
    ))
}

/// A number that was typed with a decimal comma. Its span tells of zeros that its value has lost.
fn with_comma(part: &Expr) -> Option<String> {
    let number = as_constant(part).filter(|value| value.as_number().is_some())?.literal(Lang::It);
    let length = part.span.range().len();
    match number.contains(',') {
        true => Some(format!("{number:0<length$}")),
        false => (length == number.len() + 2).then(|| number + ",0"),
    }
}
