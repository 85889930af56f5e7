//! What the parser, the help and the evaluator know of a function before it runs.

use rustc_hash::FxHashMap;

use crate::value::{Lang, Message, Remedy, message, suggest};

/// How an argument is evaluated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Takes {
    /// One value. Given an array, the function is called once for each of its values.
    One,
    /// Anything; a reference stays a reference.
    Any,
    /// Like `Any`, but worked out as an array formula even in a legacy one, as in `SUMPRODUCT`.
    Array,
    /// Not before the function asks, as the branches of `IF`.
    Lazy,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Need {
    Required,
    Optional,
    OneOrMore,
    ZeroOrMore,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Returns {
    One,
    /// A range of its own making. Called on an array, it gives an array of ranges.
    Range,
    /// A value, an array or one of its arguments.
    Anything,
    /// One of its lazy arguments.
    Choice,
}

#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    /// Two for a parameter that repeats in pairs.
    pub takes: &'static [Takes],
    pub need: Need,
}

#[derive(Debug)]
pub struct Signature {
    pub name: &'static str,
    pub italian: &'static str,
    pub about: &'static str,
    /// A formula on the sample cells, and its value as a formula spells it; after `~`, rounded.
    pub example: (&'static str, &'static str),
    pub params: &'static [Param],
    pub returns: Returns,
    /// From the Analysis ToolPak: it refuses a boolean or a range where it wants one value.
    pub toolpak: bool,
    /// The name of the parameter, or `""`, whose range it takes one way in a legacy formula and
    /// another in an array formula.
    pub sees_arrays: &'static str,
}

impl Signature {
    pub fn name_in(&self, lang: Lang) -> &'static str {
        lang.pick(self.name, self.italian)
    }

    /// The parameter of the argument at `index`. The last one may repeat.
    pub fn param(&self, index: usize) -> Option<&Param> {
        self.params.get(index).or(self.params.last())
    }

    /// How the argument at `index` is evaluated.
    #[inline]
    pub fn takes(&self, index: usize) -> Takes {
        let Some(last) = self.params.len().checked_sub(1) else { return Takes::Any };
        let takes = self.params[index.min(last)].takes;
        // `takes` has one or two entries, so the mask is a remainder.
        takes[index.saturating_sub(last) & (takes.len() - 1)]
    }

    /// Whether a call may have so many arguments.
    pub fn accepts(&self, count: usize) -> bool {
        let optional = |p: &&Param| matches!(p.need, Need::Optional | Need::ZeroOrMore);
        let least = self.params.iter().rev().skip_while(optional).map(|p| p.takes.len()).sum();
        match self.params.split_last() {
            Some((Param { need: Need::OneOrMore | Need::ZeroOrMore, takes, .. }, before)) => {
                (least..=255).contains(&count)
                    && count.saturating_sub(before.len()) % takes.len() == 0
            }
            _ => (least..=self.params.len()).contains(&count),
        }
    }
}

/// Excel's functions that foglio leaves out, by what they need, in English and in Italian.
const LEFT_OUT: [([&str; 2], &str); 5] = [
    (["an add-in", "un componente aggiuntivo"], "CALL REGISTER.ID EUROCONVERT SQL.REQUEST"),
    (
        ["a network", "una rete"],
        "WEBSERVICE RTD STOCKHISTORY TRANSLATE DETECTLANGUAGE COPILOT PY FIELDVALUE IMPORTTEXT IMPORTCSV",
    ),
    (
        ["a cube", "un cubo"],
        "CUBEKPIMEMBER CUBEMEMBER CUBEMEMBERPROPERTY CUBERANKEDMEMBER CUBESET CUBESETCOUNT CUBEVALUE",
    ),
    (["a pivot cache", "una tabella pivot"], "GETPIVOTDATA"),
    (["a screen", "uno schermo"], "IMAGE"),
];

/// Why foglio has no function of some name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Missing {
    /// Excel's, and it needs something outside the workbook.
    LeftOut,
    /// Excel's, as far as can be told.
    NotWritten,
    /// A macro's, an add-in's or nobody's.
    NotExcels,
}

/// Why a call of `name`, which is no function of foglio's, cannot be calculated.
pub fn unknown_function(name: &str) -> (Message, Missing) {
    let bare = super::reference::bare(name);
    let upper = bare.to_uppercase();
    let left_out = LEFT_OUT.iter().find(|(_, names)| names.split(' ').any(|known| known == upper));
    if let Some(([english, italian], _)) = left_out {
        let cause = message!(
            "{bare} needs {english}, so foglio leaves it out",
            "{bare} richiede {italian}, perciò foglio non la calcola",
        );
        return (cause, Missing::LeftOut);
    }
    if upper.starts_with("FORECAST.ETS") || upper.starts_with("PREVISIONE.ETS") {
        let cause = message!(
            "foglio lacks {bare}, whose method Excel does not document",
            "a foglio manca {bare}, di cui Excel non documenta il metodo",
        );
        return (cause, Missing::NotWritten);
    }
    (
        message!("unknown function {bare}", "funzione sconosciuta {bare}"),
        if name.starts_with("_xlfn.") { Missing::NotWritten } else { Missing::NotExcels },
    )
}

/// The functions by name. A function's id is its place in `signatures`.
#[derive(Debug)]
pub struct FunctionNames {
    pub signatures: Vec<&'static Signature>,
    by_name: FxHashMap<(Lang, &'static str), u16>,
}

impl FunctionNames {
    pub fn new(signatures: Vec<&'static Signature>) -> Self {
        let names =
            |lang| signatures.iter().zip(0..).map(move |(s, id)| ((lang, s.name_in(lang)), id));
        Self { by_name: names(Lang::En).chain(names(Lang::It)).collect(), signatures }
    }

    pub fn find(&self, name: &str, lang: Lang) -> Option<(u16, &'static Signature)> {
        let get = |name: &str| self.by_name.get(&(lang, name)).copied();
        let id = get(name).or_else(|| get(&name.to_uppercase()))?;
        Some((id, self.signatures[usize::from(id)]))
    }

    /// What to write in place of a name that is no function's in `lang`.
    pub fn advice(&self, name: &str, lang: Lang) -> Advice {
        let Some((_, function)) = self.find(name, lang.other()) else {
            let known = self.signatures.iter().map(|function| function.name_in(lang));
            return Advice { help: suggest::did_you_mean(name, known), remedy: None };
        };
        let own = function.name_in(lang);
        let help = Some(message!("write {own}", "scrivi {own}"));
        Advice { help, remedy: Some(Remedy::PartlyLang(lang.other())) }
    }
}

/// What can be done about the name of an unknown function.
pub struct Advice {
    pub help: Option<Message>,
    /// The other language, if the name belongs to it.
    pub remedy: Option<Remedy>,
}
