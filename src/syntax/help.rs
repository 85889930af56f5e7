//! A function's help, in both languages. The English is its declaration's own.

use super::{Need, Signature};
use crate::value::Lang;

const ITALIAN: &str = include_str!("../functions/italian.txt");

/// One line of [`ITALIAN`].
struct Entry {
    name: &'static str,
    params: &'static str,
    about: &'static str,
}

fn entries() -> impl Iterator<Item = Entry> {
    ITALIAN.lines().filter(|line| !line.starts_with('#')).map(|line| {
        let mut fields = line.split('|').map(str::trim);
        let mut next = || fields.next().unwrap_or_default();
        Entry { name: next(), params: next(), about: next() }
    })
}

impl Signature {
    /// `None` for English, and for a function whose help is not translated.
    fn translation(&self, lang: Lang) -> Option<Entry> {
        match lang {
            Lang::En => None,
            Lang::It => entries().find(|entry| entry.name == self.name),
        }
    }

    /// What the function gives; in English where there is no translation.
    pub fn about_in(&self, lang: Lang) -> &'static str {
        self.translation(lang).map_or(self.about, |entry| entry.about)
    }

    /// `SUMIF(range, criterion, [sum_range])`
    pub fn usage(&self, lang: Lang) -> String {
        let mark = format!("{} ", lang.list_mark());
        let names: Vec<_> = match self.translation(lang) {
            Some(entry) => entry.params.split(' ').map(|name| name.replace('+', &mark)).collect(),
            None => {
                let names = self.params.iter().map(|param| param.name.trim_matches('_'));
                names.map(|name| name.replace("_and_", &mark)).collect()
            }
        };
        let params = self.params.iter().zip(names).map(|(param, name)| match param.need {
            Need::Required => name,
            Need::Optional => format!("[{name}]"),
            Need::OneOrMore => format!("{name}{mark}..."),
            Need::ZeroOrMore => format!("[{name}{mark}...]"),
        });
        format!("{}({})", self.name_in(lang), params.collect::<Vec<_>>().join(&mark))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::functions::FUNCTION_TABLE;

    fn function(name: &str) -> &'static Signature {
        FUNCTION_TABLE.names.find(name, Lang::En).expect(name).1
    }

    #[test]
    fn every_entry_fits_its_function() {
        let names: Vec<_> = entries().map(|entry| entry.name).collect();
        assert!(names.len() >= 100 && names.is_sorted_by(|a, b| a < b));
        for entry in entries() {
            let function = function(entry.name);
            let parts = |lang| function.usage(lang).split(' ').count();
            let count = entry.params.split_whitespace().count();
            assert_eq!(
                (count, parts(Lang::It)),
                (function.params.len(), parts(Lang::En)),
                "{}",
                entry.name
            );
            assert!(entry.about.ends_with('.'), "{}", entry.name);
        }
    }

    #[test]
    fn help_is_italian_where_it_can_be() {
        let usage = "SOMMA.PIÙ.SE(intervallo_somma; intervallo; criterio; ...)";
        assert_eq!(function("SUMIFS").usage(Lang::It), usage);
        assert_eq!(function("SQRT").about_in(Lang::It), "La radice quadrata.");
        assert_eq!(function("BESSELK").about_in(Lang::It), function("BESSELK").about);
    }
}
