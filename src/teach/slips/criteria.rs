//! Slips in the criteria of `COUNTIF` and its kin.

use super::formula::Formula;
use super::lookups;
use super::survey::{Holds, differ_by_spaces};
use crate::calc::{Criterion, Key};
use crate::syntax::{Area, Call, Expr, ExprKind, Op};
use crate::teach::parts::{as_call, as_constant, contains, spelt};
use crate::value::{Message, Scalar, message};

/// The arguments of a function with criteria, by what they are for.
pub struct Conditions<'a> {
    /// Each range, followed by its criterion.
    pub pairs: &'a [[Expr; 2]],
    /// The range that is totalled, if it is named apart.
    pub values: Option<&'a Expr>,
}

impl<'a> Conditions<'a> {
    pub fn of(call: &'a Call) -> Option<Self> {
        let (pairs, values) = match call.signature.name {
            "COUNTIF" | "COUNTIFS" => (&call.args[..], None),
            "SUMIF" | "AVERAGEIF" => (&call.args[..2], call.args.get(2)),
            "SUMIFS" | "AVERAGEIFS" | "MINIFS" | "MAXIFS" => (&call.args[1..], call.args.first()),
            _ => return None,
        };
        Some(Self { pairs: pairs.as_chunks().0, values })
    }
}

/// A range as columns, unless it is one row.
fn lines(area: Area) -> Vec<Area> {
    const MOST_COLUMNS: usize = 30;
    if area.rows() == 1 { vec![area] } else { area.columns().take(MOST_COLUMNS).collect() }
}

pub fn reference_in_quotes(formula: &Formula, part: &Expr) -> Option<Message> {
    Conditions::of(as_call(part)?)?.pairs.iter().find_map(|[range, criterion]| {
        let written @ Scalar::Text(text) = as_constant(criterion)? else { return None };
        let Criterion { op, key: Some(Key::Text(rest)), .. } =
            Criterion::new(written, formula.locale())
        else {
            return None;
        };
        let area = formula.named_area(range)?;
        let holds = |value: &Scalar| {
            lines(area).into_iter().any(|line| formula.survey.find(line, value).is_some())
        };
        // `Q1` and `B12` are also quarters and vitamins.
        if holds(&rest.clone().into()) {
            return None;
        }
        let meant =
            formula.workbook.parse_at(rest.trim_start_matches(['&', ' ']), formula.at).ok()?;
        let is_meant = match op {
            Op::Equal | Op::NotEqual => holds(formula.book.done(formula.named_cell(&meant)?)?),
            _ => {
                let is_live = |part: &Expr| match &part.kind {
                    ExprKind::Name(name) => name.id.is_some(),
                    kind => matches!(kind, ExprKind::Ref(_) | ExprKind::Call(_)),
                };
                contains(&meant, is_live) && formula.survey.count(area, Holds::Number) > 0
            }
        };
        if !is_meant {
            return None;
        }
        let (sign, meant) = (&text[..text.len() - rest.len()], formula.text(&meant));
        let cure = match sign {
            "" | "=" => meant.clone(),
            _ => message!("\"{sign}\"&{}", "\"{sign}\"&{}", meant),
        };
        Some(message!(
            "Inside the quotes of {}, {} is only text, and its value is not used. Write {}.",
            "Dentro le virgolette di {}, {} è solo un testo, e il suo valore non viene usato. \
             Scrivi {}.",
            spelt(written),
            meant,
            cure
        ))
    })
}

pub fn missed_by_space(formula: &Formula, part: &Expr) -> Option<Message> {
    let call = as_call(part)?;
    Conditions::of(call)?.pairs.iter().find_map(|[range, criterion]| {
        let key @ Scalar::Text(_) = formula.plain_value(criterion)? else { return None };
        let criterion = || Criterion::new(key, formula.locale());
        let is_missed =
            |other: &Scalar| differ_by_spaces(other, key) && !criterion().matches(other);
        let mut lines = lines(formula.named_area(range)?).into_iter();
        let cell = lines.find_map(|line| formula.survey.find_like(line, key, is_missed))?;
        Some(lookups::missed_by_space(formula, call, key, cell))
    })
}
