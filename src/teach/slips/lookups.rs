//! Slips with `VLOOKUP` and its kin.

use super::formula::Formula;
use super::lookup_call::{Lookup, line_of};
use super::survey::{Holds, differ_by_spaces, is_same};
use crate::syntax::{Call, Cell, Expr};
use crate::teach::cells::{Axis, last_cell};
use crate::teach::parts::{as_call, name_of, spelt};
use crate::value::{Message, Scalar, message};

pub fn unsorted(formula: &Formula, part: &Expr) -> Option<Message> {
    let lookup = Lookup::of(formula, part).filter(|lookup| lookup.is_approximate)?;
    let (Lookup { keys, key, .. }, value) = (&lookup, |cell| formula.book.value(cell));
    let descents = formula.survey.descents(*keys, key);
    if descents.is_empty() || lookup.asks_for_the_last() {
        return None;
    }
    let matched = lookup.approximate_match(formula);
    let is_better = |cell: Cell| {
        value(cell).compare(key).is_le()
            && matched.is_none_or(|matched| value(cell).compare(value(matched)).is_gt())
    };
    let mut rivals = descents.iter().flatten().copied().chain(formula.survey.find(*keys, key));
    // A heading or a total at one end of sorted keys is no slip until it does harm.
    let is_inside = |[from, to]: &&[Cell; 2]| *from != keys.first() && *to != last_cell(*keys);
    let [from, to] = match rivals.any(is_better) {
        true => descents[0],
        false => *descents.iter().find(is_inside)?,
    };
    let outcome = match matched {
        None => message!("It found nothing for {}", "Per {} non ha trovato nulla", spelt(key)),
        Some(cell) if is_same(value(cell), key) => message!(
            "It matched {} only by luck",
            "Ha trovato {} solo per caso",
            lookup.found(formula, cell)
        ),
        Some(cell) => message!(
            "For {} it matched {}",
            "Per {} ha preso {}",
            spelt(key),
            lookup.found(formula, cell)
        ),
    };
    let (keys, cure) = (formula.place(*keys), lookup.exact(formula)?);
    Some(message!(
        "{} takes {keys} to be in ascending order, but {} comes before {}. {}. For an exact match \
         use {}; otherwise sort the table.",
        "{} presume che {keys} sia in ordine crescente, ma {} viene prima di {}. {}. Per una \
         corrispondenza esatta usa {}; altrimenti ordina la tabella.",
        name_of(lookup.call),
        spelt(value(from)),
        spelt(value(to)),
        outcome,
        cure
    ))
}

pub fn inexact(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let is_left_out = match call.signature.name {
        "VLOOKUP" | "HLOOKUP" => call.args.len() == 3,
        name => name == "MATCH" && call.args.len() == 2,
    };
    if !is_left_out {
        return None;
    }
    let lookup = Lookup::of(formula, part)?;
    let Lookup { keys, key: key @ Scalar::Text(text), .. } = &lookup else { return None };
    let has_other_cause = formula.survey.find_like(*keys, key, |_| true).is_some()
        || !formula.survey.descents(*keys, key).is_empty();
    if has_other_cause || lookup.asks_for_the_last() {
        return None;
    }
    let matched = lookup.approximate_match(formula)?;
    // Initials and prefixes mark where bands of names or codes start.
    let Scalar::Text(taken) = formula.book.value(matched) else { return None };
    if taken.chars().count() < text.chars().count().min(3) {
        return None;
    }
    let (keys, cure) = (formula.place(*keys), lookup.exact(formula)?);
    Some(message!(
        "{} is not in {keys}, so {} took {} in its place. For an exact match use {}.",
        "{} non è in {keys}, così {} ha preso al suo posto {}. Per una corrispondenza esatta usa {}.",
        spelt(key),
        name_of(call),
        lookup.found(formula, matched),
        cure
    ))
}

pub fn key_with_space(formula: &Formula, part: &Expr) -> Option<Message> {
    let Lookup { call, key, keys, .. } = Lookup::missing(formula, part)?;
    let cell = formula.survey.find_like(keys, &key, |other| differ_by_spaces(other, &key))?;
    Some(missed_by_space(formula, call, &key, cell))
}

/// Says that `call` does not take `cell` for `key`.
pub fn missed_by_space(formula: &Formula, call: &Call, key: &Scalar, cell: Cell) -> Message {
    let (place, held) = (formula.place(cell), formula.book.value(cell));
    let is_odd = |c: char| c.is_whitespace() && c != ' ';
    let has_odd = |value: &Scalar| matches!(value, Scalar::Text(text) if text.contains(is_odd));
    let cure = if has_odd(key) || has_odd(held) {
        message!(
            "It is a special one, such as a no-break space: type the text again.",
            "È uno spazio speciale, come quello unificatore: riscrivi il testo."
        )
    } else {
        message!(
            "Delete the extra space, or take it out with TRIM.",
            "Cancella lo spazio in più, o toglilo con ANNULLA.SPAZI."
        )
    };
    message!(
        "{} looks for {}, but {place} holds {}, which differs only by a space. {}",
        "{} cerca {}, ma {place} contiene {}, che è diverso solo per uno spazio. {}",
        name_of(call),
        spelt(key),
        spelt(held),
        cure
    )
}

pub fn key_as_text(formula: &Formula, part: &Expr) -> Option<Message> {
    let Lookup { call, key, keys, .. } = Lookup::missing(formula, part)?;
    let cell = formula.survey.find_like(keys, &key, |other| other.rank() != key.rank())?;
    let (place, held) = (formula.place(cell), spelt(formula.book.value(cell)));
    let (name, written) = (name_of(call), formula.text(&call.args[0]));
    Some(match key {
        Scalar::Text(_) => message!(
            "{} looks for the text {}, but {place} holds the number {}, and the two are never \
             equal. Make the key a number, as VALUE({}) does.",
            "{} cerca il testo {}, ma {place} contiene il numero {}, e i due non sono mai uguali. \
             Trasforma la chiave in un numero, come fa VALORE({}).",
            name,
            spelt(&key),
            held,
            written
        ),
        _ => message!(
            "{} looks for the number {}, but {place} holds the text {}, and the two are never \
             equal. Type the table's keys again as numbers, or look for the text.",
            "{} cerca il numero {}, ma {place} contiene il testo {}, e i due non sono mai uguali. \
             Riscrivi come numeri le chiavi della tabella, oppure cerca il testo.",
            name,
            spelt(&key),
            held
        ),
    })
}

pub fn key_elsewhere(formula: &Formula, part: &Expr) -> Option<Message> {
    const MOST_LINES: usize = 30;
    let Lookup { call, key, keys, table, is_approximate } = Lookup::missing(formula, part)?;
    let (survey, axis) = (formula.survey, axis_of(call));
    // A number among the results is a coincidence if the keys are numbers too.
    let is_number = key.as_number().is_some();
    if is_number && survey.count(keys, Holds::Number) > 0
        || is_approximate && !is_number && survey.count(keys, Holds::Number) == 0
        || survey.find_like(keys, &key, |_| true).is_some()
    {
        return None;
    }
    let mut others = 1..axis.pick(table.cols(), table.rows()).min(MOST_LINES);
    let cell = others.find_map(|index| survey.find(line_of(table, index, axis), &key))?;
    let (keys, place) = (formula.place(keys), formula.place(cell));
    Some(message!(
        "{0} searches only the table's first {1}, {keys}, but {2} is in {place}. Start the table \
         at that {1}, or use INDEX with MATCH.",
        "{0} cerca solo nella prima {1} della tabella, {keys}, ma {2} è in {place}. Fai partire la \
         tabella da quella {1}, oppure usa INDICE con CONFRONTA.",
        name_of(call),
        line_name(call),
        spelt(&key)
    ))
}

pub fn past_table(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    let table = formula.named_area(&call.args[1])?;
    let wanted = formula.value(&call.args[2])?.as_number()?.trunc();
    let count = axis_of(call).pick(table.cols(), table.rows());
    if wanted <= count as f64 {
        return None;
    }
    let table = formula.place(table);
    Some(message!(
        "{0} asks for {1} {2}, but {table} has only {count}. Count from the table's own first \
         {1}, or make the table larger.",
        "{0} chiede la {1} {2}, ma {table} ne ha solo {count}. Conta dalla prima {1} della \
         tabella, oppure allarga la tabella.",
        name_of(call),
        line_name(call),
        spelt(&wanted.into())
    ))
}

/// The way in which `VLOOKUP` or `HLOOKUP` searches.
fn axis_of(call: &Call) -> Axis {
    if call.signature.name == "VLOOKUP" { Axis::Down } else { Axis::Across }
}

fn line_name(call: &Call) -> Message {
    axis_of(call).pick(message!("column", "colonna"), message!("row", "riga"))
}
