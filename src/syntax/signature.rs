//! What the parser, the help and the evaluator know of a function before it runs.

use rustc_hash::FxHashMap;

use crate::value::Lang;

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
}

impl Signature {
    pub fn name_in(&self, lang: Lang) -> &'static str {
        lang.pick(self.name, self.italian)
    }

    /// How the argument at `index` is evaluated.
    #[inline]
    pub fn takes(&self, index: usize) -> Takes {
        let Some(last) = self.params.len().checked_sub(1) else { return Takes::Any };
        let takes = self.params[index.min(last)].takes;
        takes[index.saturating_sub(last) & (takes.len() - 1)]
    }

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

    /// `SUMIF(range, criterion, [sum_range])`
    pub fn usage(&self, lang: Lang) -> String {
        let mark = format!("{} ", lang.list_mark());
        let param = |p: &Param| {
            let name = p.name.trim_matches('_').replace("_and_", &mark);
            match p.need {
                Need::Required => name,
                Need::Optional => format!("[{name}]"),
                Need::OneOrMore => format!("{name}{mark}..."),
                Need::ZeroOrMore => format!("[{name}{mark}...]"),
            }
        };
        let params: Vec<_> = self.params.iter().map(param).collect();
        format!("{}({})", self.name_in(lang), params.join(&mark))
    }
}

/// Excel's functions that foglio leaves out, by what they need.
const LEFT_OUT: [(&str, &str); 4] = [
    (
        "a network",
        "WEBSERVICE RTD STOCKHISTORY TRANSLATE DETECTLANGUAGE COPILOT PY FIELDVALUE IMPORTTEXT IMPORTCSV",
    ),
    (
        "a cube",
        "CUBEKPIMEMBER CUBEMEMBER CUBEMEMBERPROPERTY CUBERANKEDMEMBER CUBESET CUBESETCOUNT CUBEVALUE",
    ),
    ("a pivot cache", "GETPIVOTDATA"),
    ("a screen", "IMAGE"),
];

/// Why a call of `name`, which is no function of foglio's, cannot be calculated; and whether
/// that is for want of something outside the workbook, such as a macro.
pub fn unknown_function(name: &str) -> (String, bool) {
    let bare = super::reference::bare(name);
    match LEFT_OUT.iter().find(|group| group.1.split(' ').any(|f| f.eq_ignore_ascii_case(bare))) {
        Some((need, _)) => (format!("{bare} needs {need}, so foglio leaves it out"), true),
        None if ["FORECAST.ETS", "PREVISIONE.ETS"]
            .iter()
            .any(|ets| bare.to_uppercase().starts_with(ets)) =>
        {
            (format!("foglio lacks {bare}, whose method Excel does not document"), false)
        }
        None => (format!("unknown function {bare}"), !name.starts_with("_xlfn.")),
    }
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
    pub fn advice(&self, name: &str, lang: Lang) -> Option<String> {
        let (other, flag) = lang.pick((Lang::It, "it"), (Lang::En, "en"));
        let translate = |(_, function): (_, &Signature)| {
            format!("write {}, or use --lang {flag}", function.name_in(lang))
        };
        let guess = || self.nearest(name, lang).map(|nearest| format!("did you mean {nearest}?"));
        self.find(name, other).map(translate).or_else(guess)
    }

    /// The name that a misspelt one most likely stands for.
    fn nearest(&self, name: &str, lang: Lang) -> Option<&'static str> {
        let name = name.to_uppercase();
        let distance = |known: &str| {
            let unlikeness = (1.0 - strsim::jaro_winkler(&name, known)) * 1e3;
            (strsim::osa_distance(&name, known), unlikeness as u32)
        };
        let nearest =
            self.signatures.iter().map(|s| s.name_in(lang)).min_by_key(|n| distance(n))?;
        (distance(nearest).0 <= name.len().div_ceil(3).min(4)).then_some(nearest)
    }
}
