//! The values that one cell goes through: `1..6`, `0,1,x`, or a list of both kinds.

use crate::value::{Conventions, Lang, Scalar, message, typed};
use crate::{Error, Message, Remedy, Result, Value, Workbook};

/// Beyond this, adding 1 to a number may not change its first 15 digits.
const LARGEST: f64 = 1e15;

/// The values that one cell goes through. They are never written out, so that `1..1e12` costs nothing.
#[derive(Clone, Debug, PartialEq)]
pub struct Values {
    runs: Vec<Run>,
}

/// One value, or `len` numbers that go up by 1 from it.
#[derive(Clone, Debug, PartialEq)]
struct Run {
    /// Its place in the list.
    start: u64,
    len: u64,
    first: Scalar,
}

impl Run {
    /// The place of the value nearest to zero.
    fn simplest(&self) -> u64 {
        let to_zero = -self.first.as_number().unwrap_or(0.0).round();
        self.start + (to_zero as u64).min(self.len - 1)
    }

    fn holds(&self, place: u64) -> bool {
        (self.start..self.start + self.len).contains(&place)
    }
}

impl Values {
    /// Reads a list such as `1..6`, `0,1,x` or `-5..5,100`. Each item reads as it does when typed
    /// in a cell of `workbook`; one in double quotes is text.
    pub fn parse(text: &str, workbook: &Workbook) -> Result<Self> {
        Self::read(text, workbook.engine.locale())
    }

    /// These values, of which there is at least one and none is an array.
    pub fn of(values: &[Value]) -> Result<Self> {
        let run =
            |(value, start): (&Value, u64)| Some(Run { start, len: 1, first: value.scalar()? });
        match values.iter().zip(0..).map(run).collect::<Option<Vec<_>>>() {
            Some(runs) if !runs.is_empty() => Ok(Self { runs }),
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
        for item in items(text, locale)? {
            let (first, len) = read(item.trim(), locale)?;
            runs.push(Run { start, len, first });
            start = start.checked_add(len).ok_or_else(too_many)?;
        }
        Ok(Self { runs })
    }

    pub(super) fn count(&self) -> u64 {
        self.runs.last().map_or(0, |run| run.start + run.len)
    }

    fn run_at(&self, place: u64) -> &Run {
        &self.runs[self.runs.partition_point(|run| run.start <= place) - 1]
    }

    pub(super) fn get(&self, place: u64) -> Scalar {
        let run = self.run_at(place);
        match run.first {
            Scalar::Number(first) => Scalar::Number(first + (place - run.start) as f64),
            ref other => other.clone(),
        }
    }

    /// The place of a value, if it is one of these.
    pub(super) fn find(&self, value: &Scalar) -> Option<u64> {
        self.runs.iter().find_map(|run| match (&run.first, value) {
            (Scalar::Number(first), Scalar::Number(n)) => {
                let steps = n - first;
                (steps.fract() == 0.0 && (0.0..run.len as f64).contains(&steps))
                    .then(|| run.start + steps as u64)
            }
            (first, _) => (first == value).then_some(run.start),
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
    let is_number = |part| typed::number(part, locale).is_some();
    match locale.lang {
        Lang::En if by_semicolon.len() > 1 => {
            let cause = message!(
                "separate the values with commas, put text that holds a ; in double quotes",
                "separa i valori con virgole, metti tra virgolette un testo che contiene un ;"
            );
            Err(Error::argument(cause).with_remedy(Remedy::PartlyLang(Lang::It)))
        }
        // An Italian comma is a decimal mark, wherever it can be one.
        Lang::It if by_semicolon.len() > 1 || text.split("..").all(is_number) => Ok(by_semicolon),
        _ => Ok(by_comma),
    }
}

/// An item's first value, and how many it has.
fn read(item: &str, locale: Conventions) -> Result<(Scalar, u64)> {
    let wrong =
        |cause: Message| Err(Error::argument(message!("`{item}` {}", "`{item}` {}", cause)));
    if let Some(text) = item.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) {
        return Ok((text.replace("\"\"", "\"").into(), 1));
    } else if item.len() > 1 && item.starts_with(['=', '{']) {
        return wrong(message!(
            "is not a value: list them as in 0,1,x, or put text in double quotes",
            "non è un valore: elencali come in 0;1;x, o metti il testo tra virgolette"
        ));
    }
    let Some((from, to)) = item.split_once("..").filter(|_| !item.starts_with('\'')) else {
        return Ok((typed::value(item, locale), 1));
    };
    let number = |text: &str| typed::number(text.trim(), locale);
    match number(from).zip(number(to).filter(|_| !to.starts_with('.'))) {
        None => wrong(message!(
            "needs a number on each side of the two dots, as in 1..6",
            "vuole un numero da ogni lato dei due punti, come in 1..6"
        )),
        // In 0..100:10 the user means a step, and not 100 hours and 10 minutes.
        Some(_) if is_bare_time(from) != is_bare_time(to) => wrong(message!(
            "has a time on one side only; values go up by 1, so list any others, as in 0,10,20",
            "ha un orario da un lato solo; i valori salgono di 1, quindi elenca gli altri, come in 0;10;20"
        )),
        Some((low, high)) if low > high => wrong(message!(
            "runs backwards: write {to}..{from}",
            "va all'indietro: scrivi {to}..{from}"
        )),
        Some((low, high)) if low < -LARGEST || high > LARGEST => {
            wrong(message!("goes beyond 1E+15", "va oltre 1E+15"))
        }
        // The margin keeps the last value of 0.1..4.1, whose ends are a hair under 4 apart.
        Some((low, high)) => Ok((Scalar::number(low), (high - low + 1e-9) as u64 + 1)),
    }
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
