//! The values that one cell goes through: `1..6`, `0..1 by 0.1`, `0,1,x`, or a list of those kinds.

use crate::value::{Conventions, Lang, Scalar, message, typed};
use crate::{Error, Message, Remedy, Result, Value, Workbook};

/// Beyond this, adding 1 to a number may not change its first 15 digits.
const LARGEST: f64 = 1e15;

/// The values that one cell goes through. They are never written out, so that `1..1e12` costs nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    runs: Vec<Run>,
    /// Whether its numbers were typed as dates.
    pub(super) are_dates: bool,
}

/// One value, or `len` numbers that go on from it in steps.
#[derive(Clone, Debug, PartialEq)]
struct Run {
    /// Its place in the list.
    start: u64,
    len: u64,
    first: Scalar,
    step: f64,
    /// The factor that makes the first value and the step whole. Counting in those, the fourth
    /// value of `0..1 by 0.1` is 0.3, where adding would give 0.30000000000000004.
    units: f64,
}

impl Run {
    fn of_one(first: Scalar) -> Self {
        Self { start: 0, len: 1, first, step: 1.0, units: 1.0 }
    }

    fn get(&self, steps: u64) -> Scalar {
        let Scalar::Number(first) = self.first else { return self.first.clone() };
        if self.units == 1.0 {
            return Scalar::Number(first + steps as f64 * self.step);
        }
        let (first, step) = ((first * self.units).round(), (self.step * self.units).round());
        Scalar::Number((first + steps as f64 * step) / self.units)
    }

    /// How many steps lead nearest to a number.
    fn steps_to(&self, n: f64) -> u64 {
        let steps = (n - self.first.as_number().unwrap_or(n)) / self.step;
        (steps.round() as u64).min(self.len - 1)
    }

    /// The place of the value nearest to zero.
    fn simplest(&self) -> u64 {
        self.start + self.steps_to(0.0)
    }

    fn holds(&self, place: u64) -> bool {
        (self.start..self.start + self.len).contains(&place)
    }
}

impl Values {
    /// Reads a list such as `1..6`, `0..1 by 0.1`, `0,1,x` or `-5..5,100`. Each item reads as it does when typed
    /// in a cell of `workbook`; one in double quotes is text.
    pub fn parse(text: &str, workbook: &Workbook) -> Result<Self> {
        Self::read(text, workbook.engine.locale())
    }

    /// These values, of which there is at least one and none is an array.
    pub fn of(values: &[Value]) -> Result<Self> {
        let run =
            |(value, start): (&Value, u64)| Some(Run { start, ..Run::of_one(value.scalar()?) });
        match values.iter().zip(0..).map(run).collect::<Option<Vec<_>>>() {
            Some(runs) if !runs.is_empty() => Ok(Self { runs, are_dates: false }),
            _ => Err(Error::argument(message!(
                "give one value or more, and no array",
                "indica uno o più valori, e nessuna matrice"
            ))),
        }
    }

    pub(super) fn read(text: &str, locale: Conventions) -> Result<Self> {
        if text.trim().is_empty() {
            let cause = message!("give values, such as 1..6", "indica dei valori, come 1..6");
            return Err(Error::argument(cause));
        }
        let too_many = || Error::argument(message!("too many values", "troppi valori"));
        let (mut runs, mut start) = (Vec::new(), 0u64);
        let (mut has_dates, mut has_amounts) = (false, false);
        for item in items(text, locale)?.into_iter().map(str::trim) {
            let run = Run { start, ..read_item(item, locale)? };
            start = start.checked_add(run.len).ok_or_else(too_many)?;
            let first = item.split("..").next().unwrap_or(item).trim();
            let is_date = typed::is_date(first, locale);
            has_dates |= is_date;
            has_amounts |= !is_date && run.first.as_number().is_some();
            runs.push(run);
        }
        Ok(Self { runs, are_dates: has_dates && !has_amounts })
    }

    pub(super) fn count(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.start + run.len)
    }

    fn run_at(&self, place: u64) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.start <= place) - 1]
    }

    pub(super) fn get(&self, place: u64) -> Scalar {
        let run = self.run_at(place);
        run.get(place - run.start)
    }

    /// The place of a value, if it is one of these.
    pub(super) fn find(&self, value: &Scalar) -> Option<u64> {
        self.runs.iter().find_map(|run| {
            let steps = value.as_number().map_or(0, |n| run.steps_to(n));
            (run.get(steps) == *value).then_some(run.start + steps)
        })
    }

    /// The first and the last value of each item.
    pub(super) fn edges(&self) -> impl Iterator<Item = Scalar> {
        self.runs.iter().flat_map(|run| [run.start, run.start + run.len - 1].map(|p| self.get(p)))
    }

    /// Some places whose values are simpler than that of `place`, the simplest first: earlier in
    /// the list, or nearer to zero in the same item.
    pub(super) fn simpler(&self, place: u64) -> Vec<u64> {
        let own = self.run_at(place);
        let mut places = Vec::new();
        for run in self.runs.iter().take_while(|run| run.start < own.start).take(32).chain([own]) {
            let zero = run.simplest();
            let near = zero.saturating_sub(12)..=zero.saturating_add(12);
            places.extend(near.filter(|&near| run.holds(near)));
        }
        // Half the way to zero, a quarter of it, and so on: repeated, this finds a threshold.
        let way = i128::from(own.simplest()) - i128::from(place);
        places.extend((0..64).map(|halvings| (i128::from(place) + way / (1 << halvings)) as u64));
        let rank = |place: &u64| {
            let run = self.run_at(*place);
            (run.start, place.abs_diff(run.simplest()), *place < run.simplest())
        };
        places.retain(|other| rank(other) < rank(&place));
        places.sort_unstable_by_key(rank);
        places.dedup();
        places
    }
}

fn items(text: &str, locale: Conventions) -> Result<Vec<&str>> {
    let split = |mark| {
        let mut quoted = false;
        let at_mark = move |c| {
            quoted ^= c == '"';
            c == mark && !quoted
        };
        text.split(at_mark).collect::<Vec<_>>()
    };
    let (by_comma, by_semicolon) = (split(','), split(';'));
    let is_number = |part: &str| typed::number(part.trim(), locale).is_some();
    let (span, step) = split_step(text);
    let is_one_item = span.split("..").chain(step).all(is_number);
    match locale.lang {
        Lang::En if by_semicolon.len() > 1 => {
            let cause = message!(
                "separate the values with commas, put text that holds a ; in double quotes",
                "separa i valori con virgole, metti tra virgolette un testo che contiene un ;"
            );
            Err(Error::argument(cause).with_remedy(Remedy::PartlyLang(Lang::It)))
        }
        // An Italian comma is a decimal mark, wherever it can be one.
        Lang::It if by_semicolon.len() > 1 || is_one_item => Ok(by_semicolon),
        _ => Ok(by_comma),
    }
}

/// `0..1 by 0.1` as its span and its step.
fn split_step(item: &str) -> (&str, Option<&str>) {
    let lower = item.to_ascii_lowercase();
    let word = [" by ", " passo "].into_iter().find_map(|word| Some((lower.find(word)?, word)));
    match word {
        Some((at, word)) if item[..at].contains("..") => {
            (&item[..at], Some(&item[at + word.len()..]))
        }
        _ => (item, None),
    }
}

fn read_item(item: &str, locale: Conventions) -> Result<Run> {
    let wrong =
        |cause: Message| Err(Error::argument(message!("`{item}` {}", "`{item}` {}", cause)));
    if let Some(text) = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return Ok(Run::of_one(text.replace("\"\"", "\"").into()));
    } else if item.len() > 1 && item.starts_with(['=', '{']) {
        return wrong(message!(
            "is not a value: list them as in 0,1,x, or put text in double quotes",
            "non è un valore: elencali come in 0;1;x, o metti il testo tra virgolette"
        ));
    }
    let (span, stated) = split_step(item);
    let Some((from, to)) = span.split_once("..").filter(|_| !item.starts_with('\'')) else {
        return Ok(Run::of_one(typed::value(item, locale)));
    };
    let number = |text: &str| typed::number(text.trim(), locale);
    let Some(step) = stated.map_or(Some(1.0), number).filter(|step| *step != 0.0) else {
        return wrong(message!(
            "needs a step that is a number other than 0, as in 0..1 by 0.1",
            "vuole un passo che sia un numero diverso da 0, come in 0..1 passo 0,1"
        ));
    };
    match number(from).zip(number(to).filter(|_| !to.starts_with('.'))) {
        None => wrong(message!(
            "needs a number on each side of the two dots, as in 1..6",
            "vuole un numero da ogni lato dei due punti, come in 1..6"
        )),
        // In 0..100:10 the user means a step, and not 100 hours and 10 minutes.
        Some(_) if is_bare_time(from) != is_bare_time(to) => wrong(message!(
            "has a time on one side only; write a step as in 0..100 by 10",
            "ha un orario da un lato solo; scrivi il passo come in 0..100 passo 10"
        )),
        Some((first, last)) if (last - first) / step < 0.0 => wrong(message!(
            "runs backwards: write {to}..{from}",
            "va all'indietro: scrivi {to}..{from}"
        )),
        Some((first, last)) if first.abs().max(last.abs()) > LARGEST => {
            wrong(message!("goes beyond 1E+15", "va oltre 1E+15"))
        }
        Some((first, last))
            if stated.is_some() && first.abs().max(last.abs()) > LARGEST * step.abs() =>
        {
            wrong(message!(
                "has a step too small for the 15 digits of a number",
                "ha un passo troppo piccolo per le 15 cifre di un numero"
            ))
        }
        Some((first, last)) => {
            let units = if stated.is_some() { units_of([first, step]) } else { 1.0 };
            // The margin keeps the last value of 0.1..4.1, whose ends are a hair under 4 apart.
            let steps = (last * units - first * units) / (step * units);
            let rounding = (first * f64::EPSILON / step).abs().min(0.25);
            let margin = 1e-9 + if stated.is_some() { rounding } else { 0.0 };
            let len = (steps + margin) as u64 + 1;
            Ok(Run { len, step, units, ..Run::of_one(Scalar::number(first)) })
        }
    }
}

/// The power of ten, or else the seconds of a day, by which some numbers become whole. 1 if none does.
fn units_of(numbers: [f64; 2]) -> f64 {
    let makes_whole = |units: &f64| {
        numbers.iter().all(|n| (n * units).abs() < LARGEST && (n * units).round() / units == *n)
    };
    (0..15).map(|power| 10f64.powi(power)).chain([86_400.0]).find(makes_whole).unwrap_or(1.0)
}

/// Whether a text is a time without a date, such as `8:30`.
fn is_bare_time(text: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || ":.,".contains(c);
    text.contains(':') && text.trim().trim_start_matches('-').chars().all(is_part)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(text: &str, lang: Lang) -> String {
        let values = Values::read(text, Conventions::of(lang)).unwrap();
        let all: Vec<_> = (0..values.count()).map(|p| values.get(p).literal(Lang::En)).collect();
        all.join("|")
    }

    #[test]
    fn items_read_as_they_do_in_a_cell() {
        assert_eq!(listed("-1..2", Lang::En), "-1|0|1|2");
        assert_eq!(listed("0.5..2.5, x,,TRUE,5%", Lang::En), "0.5|1.5|2.5|\"x\"||TRUE|0.05");
        assert_eq!(listed("'5,',\"a,b;c..d\",#N/A", Lang::En), "\"5\"|\"\"|\"a,b;c..d\"|#N/A");
        assert_eq!(Values::read("0.1..4.1", Conventions::of(Lang::En)).unwrap().count(), 5);
    }

    #[test]
    fn steps_land_on_the_numbers_that_one_would_type() {
        assert_eq!(listed("0..0.5 by 0.1", Lang::En), "0|0.1|0.2|0.3|0.4|0.5");
        assert_eq!(listed("-0.3..0.1 BY 0.1, 7", Lang::En), "-0.3|-0.2|-0.1|0|0.1|7");
        assert_eq!(listed("10..1 by -4", Lang::En), "10|6|2");
        assert_eq!(listed("1%..2% by 0.5%", Lang::En), "0.01|0.015|0.02");
        assert_eq!(listed("6:00..18:00 by 6:00", Lang::En), "0.25|0.5|0.75");
        assert_eq!(listed("1e9..1000000000.3 by 0.1", Lang::En).split('|').count(), 4);
        assert_eq!(listed("0..1 passo 0,5", Lang::It), "0|0.5|1");
        assert_eq!(listed("step by step", Lang::En), "\"step by step\"");
    }

    #[test]
    fn an_italian_comma_is_a_decimal_mark_where_it_can_be() {
        assert_eq!(listed("0,5;VERO;1..2", Lang::It), "0.5|TRUE|1|2");
        assert_eq!(listed("0,5..1,5", Lang::It), "0.5|1.5");
        assert_eq!(listed("2,5", Lang::It), "2.5");
        assert_eq!(listed("0,1,x", Lang::It), "0|1|\"x\"");
    }

    #[test]
    fn what_would_be_misread_is_refused() {
        for text in [
            "",
            "6..1",
            "1..",
            "a..z",
            "1...6",
            "1;2",
            "=A1",
            "{1,2}",
            "0..1e300",
            "0..100:10",
            "0:10..100",
            "0..1 by 0",
            "0..1 by x",
            "0..1 by -1",
            "0..1 by 1e-300",
        ] {
            assert!(Values::read(text, Conventions::of(Lang::En)).is_err(), "{text}");
        }
    }

    #[test]
    fn simpler_is_nearer_to_zero() {
        let values = Values::read("-5..5", Conventions::of(Lang::En)).unwrap();
        let minus_two = values.find(&Scalar::Number(-2.0)).unwrap();
        let simpler: Vec<_> = values.simpler(minus_two).iter().map(|&p| values.get(p)).collect();
        assert_eq!(simpler, [0.0, 1.0, -1.0, 2.0].map(Scalar::Number));
    }
}
